"""VisibilityPolygon: all that is in view of a point, whole or within a cone."""

from __future__ import annotations

import math
from typing import Any

import shapely

from ..._core.arguments import Point
from ..data import lattice
from ..data.filtered_mesh import FilteredMesh
from ..data.triangulation import following
from ..query.fan import Fan
from ..query.nearest_triangles import NearestTriangles
from ..query.point_location import Location
from ..search.triangular_expansion import TriangularExpansion
from .view_outlines import ViewOutlines

EPSILON = lattice.EPSILON
#: The length of the rays along a cone's sides. It is the longest whose cross products fit in 64 bits.
RAY = 2.0**30
#: A cone of more degrees than this is the whole view, since its two rays could round to one.
WHOLE = 360.0 - 1e-6
RADIANS = math.atan(1.0) / 45.0


class VisibilityPolygon:
    """Its arguments are not checked. No change of cost may be in range."""

    def __init__(self, filtered: FilteredMesh) -> None:
        self.filtered = filtered
        self.mesh = filtered.mesh
        self._eye = Location(filtered, NearestTriangles(filtered))
        self._fan = Fan(filtered)
        self._expansion = TriangularExpansion(filtered)
        self._outlines = ViewOutlines(self._expansion)

    def seen_from(self, point: Point, distance: float, heading: float, angle: float) -> Any:
        """The view as shapely geometry, or None if the point is off the floor. Angles are in degrees."""
        self.filtered.catch_up()
        eye = self._eye
        if not eye.put(point):
            return None
        fan = self._fan
        fan.begin(eye.x, eye.y)
        for index in range(eye.touching()):
            fan.add_triangle(self.filtered.touching[index])
        radius = distance * self.mesh.scale
        self._expansion.begin_trace(eye.x, eye.y, radius)
        if radius >= 1.0 and angle > WHOLE:
            fan.sort()
            for index in range(fan.count):
                trace_edge(self._expansion, fan, fan.edges[index])
        elif radius >= 1.0 and fan.count:
            heading = math.fmod(heading, 360.0)
            self._trace_cone((heading - angle / 2.0) * RADIANS, (heading + angle / 2.0) * RADIANS)
        outlines = self._outlines
        outlines.clear()
        outlines.add(eye.x, eye.y, radius)
        if outlines.ring_count() == 1:
            if angle <= WHOLE and self._is_clear_of_walls():
                outlines.move_eye(point[0], point[1])
            return outlines.polygon(0)
        parts = []
        for index in range(outlines.ring_count()):
            parts.append(outlines.polygon(index))
        return shapely.MultiPolygon(parts) if parts else shapely.Polygon()

    def _trace_cone(self, right_angle: float, left_angle: float) -> None:
        right_x = _rounded(RAY * math.cos(right_angle))
        right_y = _rounded(RAY * math.sin(right_angle))
        left_x = _rounded(RAY * math.cos(left_angle))
        left_y = _rounded(RAY * math.sin(left_angle))
        fan = self._fan
        fan.sort_from(right_x, right_y)
        edge = fan.edges[fan.count - 1]
        if self._is_inside(edge, right_x, right_y):
            x = fan.ray_x(following(edge))
            y = fan.ray_y(following(edge))
            if fan.is_before(left_x, left_y, x, y):
                x = left_x
                y = left_y
            self._expansion.trace(edge, right_x, right_y, x, y)
        for index in range(fan.count):
            edge = fan.edges[index]
            if not fan.is_before(fan.ray_x(edge), fan.ray_y(edge), left_x, left_y):
                break
            if self._is_inside(edge, left_x, left_y):
                self._expansion.trace(edge, fan.ray_x(edge), fan.ray_y(edge), left_x, left_y)
            else:
                trace_edge(self._expansion, fan, edge)

    def _is_inside(self, edge: int, x: int, y: int) -> bool:
        """Whether a ray passes between the ends of an edge of the fan."""
        fan = self._fan
        after = following(edge)
        return fan.ray_x(edge) * y > fan.ray_y(edge) * x and x * fan.ray_y(after) > y * fan.ray_x(after)

    def _is_clear_of_walls(self) -> bool:
        """Whether a cone's tip can have the caller's own digits, with no risk that its outline crosses itself."""
        for index in range(self._fan.count):
            if self.mesh.distance(self._fan.edges[index], self._eye.x, self._eye.y) <= EPSILON:
                return False
        return self._eye.strictly_inside


def trace_edge(expansion: TriangularExpansion, fan: Fan, edge: int) -> None:
    """Traces the whole cone through an edge of a fan."""
    after = following(edge)
    expansion.trace(edge, fan.ray_x(edge), fan.ray_y(edge), fan.ray_x(after), fan.ray_y(after))


def _rounded(number: float) -> int:
    return int(math.floor(number + 0.5))  # noqa: RUF046 - compiled, floor gives a double
