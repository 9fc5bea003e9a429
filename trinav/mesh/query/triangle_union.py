"""TriangleUnion: the area that some of a mesh's triangles cover, found by following its edge."""

from __future__ import annotations

from typing import Any

import numpy as np
import shapely

from ..._core.buffers import Ints, grown, ints
from ..._core.stack import IndexSet, Stack
from ..data.triangulation import Triangulation, following, preceding


class TriangleUnion:
    """Each part of triangles that are joined by edges is a polygon. None may lie at the frame."""

    def __init__(self, mesh: Triangulation) -> None:
        self.mesh = mesh
        self._part = IndexSet()
        self._followed = IndexSet()  # half-edges
        # The vertices of each ring, the first one twice; where each ring ends; and the same for each polygon's rings.
        self._vertices, self._ring_ends, self._polygon_ends = Stack(), Stack(), Stack()

    def of(self, triangles: Ints) -> Any:
        """A valid multipolygon in pixels, with its vertices on the lattice."""
        left: Ints = grown(ints(0), len(self.mesh.kind))
        for index in range(len(triangles)):
            left[triangles[index]] = 1
        self._vertices.size = self._ring_ends.size = self._polygon_ends.size = self._followed.size = 0
        self._ring_ends.push(0)
        self._polygon_ends.push(0)
        for index in range(len(triangles)):
            if left[triangles[index]]:
                self._add_polygon(self._take_part(triangles[index], left))
        units = np.reshape(self.mesh.xy, (-1, 2))[_items(self._vertices)]
        ends = _items(self._ring_ends), _items(self._polygon_ends), np.array([0, self._polygon_ends.size - 1])
        kind = shapely.GeometryType.MULTIPOLYGON
        return shapely.from_ragged_array(kind, self.mesh.lattice.to_pixels(units), ends)[0]

    def _take_part(self, seed: int, left: Ints) -> int:
        """Fills `_part`, and gives a half-edge of it that starts at its leftmost vertex."""
        mesh, part = self.mesh, self._part
        part.size = head = left[seed] = 0
        part.add(seed)
        leftmost = 3 * seed
        while head < part.size:
            for edge in range(3 * part.items[head], 3 * part.items[head] + 3):
                if mesh.xy[2 * mesh.origin[edge]] < mesh.xy[2 * mesh.origin[leftmost]]:
                    leftmost = edge
                if left[mesh.twin[edge] // 3]:
                    left[mesh.twin[edge] // 3] = 0
                    part.add(mesh.twin[edge] // 3)
            head += 1
        return leftmost

    def _add_polygon(self, leftmost: int) -> None:
        """The outer ring comes first. It leaves the leftmost vertex where the triangles that point left end."""
        mesh, part = self.mesh, self._part
        edge = leftmost
        while mesh.xy[2 * mesh.origin[following(edge)]] >= mesh.xy[2 * mesh.origin[edge]]:
            edge = mesh.twin[preceding(edge)]
        self._add_ring(self._turn_to_part(edge))
        for index in range(part.size):
            for edge in range(3 * part.items[index], 3 * part.items[index] + 3):
                if not part.has(mesh.twin[edge] // 3) and not self._followed.has(edge):
                    self._add_ring(edge)
        self._polygon_ends.push(self._ring_ends.size - 1)

    def _add_ring(self, edge: int) -> None:
        while self._followed.add(edge):
            self._vertices.push(self.mesh.origin[edge])
            edge = self._turn_to_part(self.mesh.twin[edge])
        self._vertices.push(self.mesh.origin[edge])
        self._ring_ends.push(self._vertices.size)

    def _turn_to_part(self, edge: int) -> int:
        """Turns about a half-edge's start, through what is outside. So at a pinch, each hole has a ring of its own."""
        while not self._part.has(edge // 3):
            edge = self.mesh.twin[preceding(edge)]
        return edge


def _items(stack: Stack) -> Any:
    return np.array(stack.items[: stack.size], np.intp)
