"""NearestTriangles: visits the triangles around a point, nearest first."""

from __future__ import annotations

import math

from ..._core.buffers import Ints, grown_sparse, ints
from ..._core.heap import Heap
from ..data.filtered_mesh import FilteredMesh


class NearestTriangles:
    """A disc that grows around a point. It can stop at walls, or spread through them."""

    def __init__(self, filtered: FilteredMesh) -> None:
        self.filtered = filtered
        self.mesh = filtered.mesh
        #: The centre, in lattice units.
        self.x = 0.0
        self.y = 0.0
        #: The half-edge through which the latest triangle was entered, and how far that is from the centre.
        self.edge = -1
        self.distance = 0.0
        self._through_walls = False
        self._rim = Heap()  # half-edges that lead to triangles not yet visited
        self._visit: Ints = ints(0)  # for each triangle, the number of the latest search to reach it
        self._number = 0

    def begin(self, x: float, y: float, triangle: int, through_walls: bool) -> None:
        """Starts at a point in pixels, from the triangle that holds it or, off the frame, the nearest one."""
        if len(self._visit) < len(self.mesh.kind) or self._number == 0x7FFFFFFF:
            self._visit = grown_sparse(ints(0), len(self.mesh.kind) * 9 // 8)
            self._number = 0
        self._number += 1
        self.x = (x - self.mesh.left) * self.mesh.scale
        self.y = (y - self.mesh.top) * self.mesh.scale
        self._through_walls = through_walls
        self._rim.size = 0
        self._enter(triangle)

    def next_triangle(self, limit: float) -> int:
        """The next triangle, or -1 if there is none within `limit` units."""
        while self._rim.size and self._rim.keys[0] <= limit:
            self.distance = self._rim.keys[0]
            self.edge = self._rim.pop()
            if not self.has_reached(self.edge // 3):
                self._enter(self.edge // 3)
                return self.edge // 3
        return -1

    def next_open(self, limit: float) -> int:
        """The next open triangle, or -1 if there is none within `limit` units."""
        while True:
            triangle = self.next_triangle(limit)
            if triangle < 0 or self.filtered.is_open(triangle):
                return triangle

    def share_of(self, edge: int) -> float:
        """Where a half-edge is nearest to the centre: 0 at its start, 1 at its end."""
        return min(max(self.mesh.share_along(edge, self.x, self.y), 0.0), 1.0)

    def has_reached(self, triangle: int) -> bool:
        return self._visit[triangle] == self._number

    def is_spent(self) -> bool:
        return self._rim.size == 0

    def farthest(self, triangle: int) -> float:
        """How far the triangle's farthest vertex is from the centre."""
        most = 0.0
        for edge in range(3 * triangle, 3 * triangle + 3):
            run = self.mesh.xy[2 * self.mesh.origin[edge]] - self.x
            rise = self.mesh.xy[2 * self.mesh.origin[edge] + 1] - self.y
            most = max(most, math.sqrt(run * run + rise * rise))
        return most

    def _enter(self, triangle: int) -> None:
        self._visit[triangle] = self._number
        for edge in range(3 * triangle, 3 * triangle + 3):
            twin = self.mesh.twin[edge]
            if (
                twin >= 0
                and not self.has_reached(twin // 3)
                and (self._through_walls or not self.filtered.is_wall[edge])
            ):
                self._rim.push(self.mesh.distance(twin, self.x, self.y), twin)
