"""NearestPoint: moves a point that is too near a wall to the nearest place where the body fits."""

from __future__ import annotations

from ..._core.arguments import Point
from ...scene import query_filter
from ...scene.body_outline import BodyOutline
from ..data.filtered_mesh import FilteredMesh
from .nearest_triangles import NearestTriangles
from .point_location import Location
from .raycast import Ray

PLAIN = query_filter.PLAIN
#: In lattice units: more than a point is moved to get it onto the floor.
ROUNDING = 64.0


class NearestPoint:
    """`filtered` is shrunk by `margin`, and `bare` is not. That need not be classified."""

    def __init__(self, filtered: FilteredMesh, bare: FilteredMesh, margin: BodyOutline) -> None:
        self.filtered = filtered
        self.bare = bare
        self._inner = margin.inner_radius * self.filtered.mesh.scale
        self._outer = margin.outer_radius * self.filtered.mesh.scale
        #: Scratch for any one call that is over before the next begins.
        self.nearby = NearestTriangles(filtered)
        self._bare_start = Location(bare, NearestTriangles(bare))
        self._bare_ray = Ray(bare)

    def snap(self, location: Location, point: Point) -> bool:
        """Puts the location at the point, or in sight of it and no more than two radii away. Says if it could."""
        if location.put(point):
            return True
        if self._outer <= 0.0:
            return False
        is_forbidden = self.filtered.mesh.kind[location.triangle] >= PLAIN
        location.start_nearby(self.nearby, True)
        while not is_forbidden and self.nearby.next_open(2.001 * self._outer) >= 0:
            location.put_nearest_on(self.nearby.edge, self.nearby)
            # A body that stands less than its radius away covers the point, so no wall is between them.
            if self.nearby.distance <= self._inner:
                return True
            self.bare.catch_up()
            self.bare.classify_near(point, (self.nearby.distance + ROUNDING) * self.filtered.mesh.unit)
            if not self._bare_start.put(point):
                break
            if self._bare_ray.shoot(self._bare_start, location.x, location.y) >= 0:
                return True
        return False

    def nudge(self, location: Location, point: Point) -> bool:
        """As `snap`, but only to a place where the body still covers the point, so that it passes through nothing."""
        return self._put_within(location, point, self._inner)

    def leap(self, location: Location, point: Point) -> bool:
        """As `snap`, but at any distance and through anything."""
        return self._put_within(location, point, float("inf"))

    def places(self, location: Location, points: list[Point], start: Location | None) -> list[Point]:
        """Where each point stands, leaving out those that cannot, and those that are not joined to a start."""
        places = []
        for point in points:
            if self.snap(location, point) and (start is None or location.is_joined_to(start)):
                places.append(location.point)
        return places

    def _put_within(self, location: Location, point: Point, limit: float) -> bool:
        if location.put(point):
            return True
        location.start_nearby(self.nearby, True)
        if self.nearby.next_open(limit) < 0:
            return False
        location.put_nearest_on(self.nearby.edge, self.nearby)
        return True
