"""ExitSearch: the shortest walk over one floor to any place on a smaller floor."""

from __future__ import annotations

import heapq
import math

from ..._core.arguments import Point
from ..data.filtered_mesh import FilteredMesh
from ..data.triangulation import Triangulation
from ..query.nearest_triangles import NearestTriangles
from ..query.point_location import Location
from ..query.raycast import Ray
from .triangular_expansion import TriangularExpansion

FAR = float("inf")
#: In lattice units: how far inside its own floor an exit is aimed at. The two floors are rounded differently.
INSET = 64.0


class ExitSearch:
    """It is Dijkstra's search over corners, each of which looks for the nearest edge of the smaller floor in sight.

    All ground that can be walked on `filtered` must cost the same.
    """

    def __init__(self, filtered: FilteredMesh) -> None:
        self.filtered = filtered
        self.nearby = NearestTriangles(filtered)
        self.start = Location(filtered, self.nearby)
        #: In pixels: the outcome of the `find` since `start_at` depends on nothing that is farther from the start.
        self.looked = 0.0
        self._expansion = TriangularExpansion(filtered)
        self._ray = Ray(filtered)
        # The best walk yet: its length in lattice units, its last corner or -1, and the half-edge that it ends on.
        self._best = FAR
        self._corner = self._exit = -1
        self._parents: dict[int, int] = {}

    def start_at(self, point: Point) -> bool:
        """Says whether the point is on this floor. Only then may `find` be called."""
        self.filtered.catch_up()
        self.looked = 0.0
        return self.start.put(point)

    def find(self, end: Location, around: NearestTriangles) -> list[Point] | None:
        """The walk, or None. `end` and `around` are of the smaller floor, and `end` is left where the walk ends."""
        if end.put(self.start.point):
            return [end.point]
        end.start_nearby(around, True)
        triangle = around.next_open(FAR)
        if triangle < 0:
            self.looked = FAR
            return None
        walls: list[int] = []
        limit = 1.5 * around.distance + 4.0 * INSET
        self.start.start_nearby(self.nearby, False)
        reach = self.nearby.farthest(self.start.triangle)
        while True:
            reach = max(reach, self._flood(limit))
            is_last = self.nearby.is_spent() and limit >= reach
            if triangle < 0:
                triangle = around.next_open(min(limit, reach))
            while triangle >= 0:
                for edge in range(3 * triangle, 3 * triangle + 3):
                    if end.filtered.is_wall[edge]:
                        walls.append(edge)
                triangle = around.next_open(min(limit, reach))
            if self._has_reached(end.mesh, walls) and self._search(
                end.mesh, walls, FAR if is_last else limit
            ):
                self.looked = self._best * self.filtered.mesh.unit
                return self._walk(end, around)
            if is_last:
                self.looked = reach * self.filtered.mesh.unit
                return None
            limit *= 2.0

    def _flood(self, limit: float) -> float:
        """Spreads that far from the start, and gives the distance to the farthest vertex that it has newly met."""
        reach = 0.0
        triangle = self.nearby.next_triangle(limit)
        while triangle >= 0:
            reach = max(reach, self.nearby.farthest(triangle))
            triangle = self.nearby.next_triangle(limit)
        return reach

    def _has_reached(self, other: Triangulation, walls: list[int]) -> bool:
        for edge in walls:
            x, y = _beside(other, edge, self.start.x, self.start.y)
            if self.nearby.has_reached(self.filtered.mesh.locate(x, y)):
                return True
        return False

    def _search(self, other: Triangulation, walls: list[int], limit: float) -> bool:
        mesh, expansion = self.filtered.mesh, self._expansion
        self._best, self._exit, self._parents = limit, -1, {}
        waiting = [(0.0, -1, -1)]  # the length, the state or -1 for the start, and the corner before
        while waiting and waiting[0][0] < self._best:
            length, state, parent = heapq.heappop(waiting)
            corner = state >> 1
            if corner in self._parents:
                continue
            self._parents[corner] = parent
            x = self.start.x if state < 0 else mesh.xy[2 * corner]
            y = self.start.y if state < 0 else mesh.xy[2 * corner + 1]
            if not self._try_exits(other, walls, corner, x, y, length):
                continue
            expansion.narrow(x, y, x + 1, y, 2.0 * (self._best - length) + INSET)
            if state < 0:
                expansion.look_from_location(self.start, -1)
            else:
                expansion.look_from_state(state)
            for index in range(expansion.count):
                if length + expansion.costs[index] < self._best:
                    heapq.heappush(
                        waiting, (length + expansion.costs[index], expansion.states[index], corner)
                    )
        return self._exit >= 0

    def _try_exits(
        self, other: Triangulation, walls: list[int], corner: int, x: int, y: int, length: float
    ) -> bool:
        """Takes the nearest in sight, if that is the best yet. Says whether one out of sight may be better."""
        hidden = FAR
        for edge in walls:
            total = length + other.distance(edge, x, y)
            if total < self._best:
                end_x, end_y = _beside(other, edge, x, y)
                if corner < 0:
                    triangle = self._ray.shoot(self.start, end_x, end_y)
                else:
                    triangle = self._ray.trace(self.filtered.wedge[corner] // 3, x, y, end_x, end_y)
                if triangle >= 0:
                    self._best, self._corner, self._exit = total, corner, edge
                else:
                    hidden = min(hidden, total)
        return hidden < self._best

    def _walk(self, end: Location, around: NearestTriangles) -> list[Point]:
        points = []
        corner = self._corner
        while corner >= 0:
            points.append(self.filtered.mesh.point(corner))
            corner = self._parents[corner]
        points.append(self.start.point)
        around.begin(points[0][0], points[0][1], end.triangle, True)
        end.put_nearest_on(self._exit, around)
        points.reverse()
        return points if end.point == points[len(points) - 1] else [*points, end.point]


def _beside(mesh: Triangulation, edge: int, x: int, y: int) -> tuple[int, int]:
    """A lattice point just inside a half-edge's triangle, where the half-edge is nearest to a point."""
    share = min(max(mesh.share_along(edge, x, y), 0.0), 1.0)
    foot_x, foot_y = mesh.pixel_along(edge, share, 0), mesh.pixel_along(edge, share, 1)
    run = rise = 0.0
    for side in range(edge // 3 * 3, edge // 3 * 3 + 3):
        run += mesh.pixel_along(side, 0.0, 0) - foot_x
        rise += mesh.pixel_along(side, 0.0, 1) - foot_y
    share = INSET * mesh.unit / max(math.fabs(run) + math.fabs(rise), 3.0 * INSET * mesh.unit)
    return mesh.lattice_x(foot_x + run * share), mesh.lattice_y(foot_y + rise * share)
