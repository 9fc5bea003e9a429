"""WayOut: finds the nearest place to stand that is not behind a wall, however far off it is."""

from __future__ import annotations

from collections.abc import Callable

from ..._core.arguments import Point
from ..data.filtered_mesh import FilteredMesh
from ..query.nearest_point import NearestPoint
from ..query.nearest_triangles import NearestTriangles
from ..query.point_location import Location
from ..query.polyline import Polyline
from .triangle_astar import TriangleAStar

FAR = float("inf")


class WayOut:
    """`uncovered` gives the bare mesh without its obstacles."""

    def __init__(self, nearest_point: NearestPoint, uncovered: Callable[[], FilteredMesh]) -> None:
        self._nearest_point = nearest_point
        self._uncovered = uncovered
        self._on_floor = _SideSearch(nearest_point.filtered, nearest_point.bare)
        self._under_obstacle: _SideSearch | None = None

    def snap_anywhere(self, location: Location, point: Point) -> bool:
        """As `NearestPoint.snap`, but at any distance. Only a point inside a wall may come out on any side of it."""
        if self._nearest_point.snap(location, point):
            return True
        location.put(point)
        if self._on_floor.start_at(point):
            return self._on_floor.find(location)
        if self._under_obstacle is None:
            self._under_obstacle = _SideSearch(location.filtered, self._uncovered())
        if self._under_obstacle.start_at(point):
            return self._under_obstacle.find(location)
        nearby = self._nearest_point.nearby
        location.start_nearby(nearby, True)
        if nearby.next_open(FAR) < 0:
            return False
        location.put_nearest_on(nearby.edge, nearby)
        return True


class _SideSearch:
    """Places to stand are on `filtered`. The walls that must not be crossed are those of `bare`."""

    def __init__(self, filtered: FilteredMesh, bare: FilteredMesh) -> None:
        self.filtered = filtered
        self.nearby = NearestTriangles(filtered)
        self._bare_nearby = NearestTriangles(bare)
        self._bare_start = Location(bare, self._bare_nearby)
        self._bare_goal = Location(bare, self._bare_nearby)
        self._triangle_astar = TriangleAStar(bare)
        self._polyline = Polyline()

    def start_at(self, point: Point) -> bool:
        """Says whether the point is on the bare floor. Only then may `find` be called."""
        self._bare_start.filtered.catch_up()
        return self._bare_start.put(point)

    def find(self, location: Location) -> bool:
        """Moves a location from the start, corner by corner, to a place to stand. Says whether there is one."""
        for _ in range(64):
            if not self._grow_disc(location):
                return False
            if not (self._bare_goal.put(location.point) and self._bare_goal.is_joined_to(self._bare_start)):
                break
            self._triangle_astar.begin(self._bare_start, self._bare_goal, False)
            self._triangle_astar.advance(0x7FFFFFFF)
            self._polyline.begin(self._bare_nearby.mesh, self._bare_start)
            self._triangle_astar.add_turns(self._polyline)
            if self._polyline.count == 1:
                break
            self._bare_start.put(self._bare_nearby.filtered.beside(self._polyline.vertices[1]))
            if location.put(self._bare_start.point):
                break
        else:
            return self._grow_disc(location)
        return True

    def _grow_disc(self, location: Location) -> bool:
        """Grows a disc until it holds a place to stand that the point is joined to inside the disc."""
        bare = self._bare_nearby
        self._bare_start.start_nearby(bare, False)
        location.start_nearby(self.nearby, True)
        reach = bare.farthest(self._bare_start.triangle)
        behind_walls: dict[int, int] = {}  # for a bare triangle, the edge of the nearest place in it
        while True:
            found = self.nearby.next_open(reach if bare.is_spent() else FAR) >= 0
            triangle = bare.next_triangle(self.nearby.distance if found else FAR)
            while triangle >= 0:
                if triangle in behind_walls:
                    location.put_nearest_on(behind_walls[triangle], self.nearby)
                    return True
                reach = max(reach, bare.farthest(triangle))
                triangle = bare.next_triangle(self.nearby.distance if found else FAR)
            if not found:
                return False
            edge = self.nearby.edge
            x, y = self._beside(edge, self.nearby.share_of(edge))
            triangle = bare.mesh.locate_pixel(x, y)
            if bare.has_reached(triangle):
                location.put_nearest_on(self.nearby.edge, self.nearby)
                return True
            behind_walls.setdefault(triangle, edge)

    def _beside(self, edge: int, share: float) -> Point:
        """A point just inside a half-edge's triangle. One on the half-edge itself may be located in a wall."""
        mesh = self.filtered.mesh
        x, y = mesh.pixel_along(edge, share, 0), mesh.pixel_along(edge, share, 1)
        run = rise = 0.0
        for side in range(edge // 3 * 3, edge // 3 * 3 + 3):
            run += mesh.pixel_along(side, 0.0, 0) - x
            rise += mesh.pixel_along(side, 0.0, 1) - y
        nudge = 64.0 * mesh.unit / max(abs(run) + abs(rise), 192.0 * mesh.unit)
        return x + run * nudge, y + rise * nudge
