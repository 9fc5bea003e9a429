"""Reach: what can be walked to from a point, as a shape or as a random place in it."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import shapely

from ..._core.arguments import Point
from ...features import Link
from ..data.triangulation import preceding
from ..query.nearest_point import NearestPoint
from .reach_flood import ReachFlood
from .reach_outline import ReachOutline
from .visibility_polygon import VisibilityPolygon

#: A random point is drawn again if it is out of reach, but no more often than this.
MOST_DRAWS = 1000


class Reach:
    """Its arguments are not checked, and the mesh must be up to date."""

    def __init__(self, nearest_point: NearestPoint) -> None:
        self.nearest_point = nearest_point
        self._flood = ReachFlood(nearest_point)
        self._outline = ReachOutline(self._flood)
        self._view = VisibilityPolygon(nearest_point.filtered)
        # The box that `_add_up` stopped at: its triangle's longest half-edge, and its extent along and off that.
        self._half = 0
        self._first = self._length = self._near = self._depth = 0.0

    def area(self, start: Point, cost: float, links: tuple[Link, ...]) -> Any:
        flood = self._flood
        if not self.nearest_point.snap(flood.start, start):
            return shapely.Polygon()
        flood.run(cost, links, True)
        if flood.is_all_in_view():
            area = self._view.seen_from(
                flood.start.point, cost / flood.windows.weight(flood.start.triangle), 0.0, 360.0
            )
        else:
            area = self._outline.trace()
        flood.windows.release()
        return area

    def random_point(self, near: Point, within: float, draw: Callable[[], float]) -> Point:
        """Draws points from a box around the near part of each triangle, until one is in it and in reach."""
        flood = self._flood
        mesh = flood.mesh
        if not self.nearest_point.snap(flood.start, near):
            raise ValueError(
                f"the body cannot stand at near={near}; mesh.nearest(point) gives a place where it can"
            )
        point = flood.start.point
        flood.run(within, (), False)
        total = self._add_up(float("inf"))
        for _ in range(MOST_DRAWS if total > 0.0 else 0):
            share = draw()
            self._add_up(share * total)
            edge = flood.windows.edge(self._half)
            share = draw()
            along = self._first + share * self._length
            share = draw()
            away = (self._near + share * self._depth) * (1.0 if self._half == edge.half else -1.0)
            x = edge.x + along * edge.run - away * edge.rise
            y = edge.y + along * edge.rise + away * edge.run
            if mesh.holds(self._half // 3, int(x + 0.5), int(y + 0.5)):
                flood.light(self._half // 3)
                number = flood.beams.cheapest(x, y)
                if number >= 0 and flood.beams.cost_at(number, x, y) <= flood.windows.limit:
                    point = (mesh.left + x * mesh.unit, mesh.top + y * mesh.unit)
                    break
        flood.windows.release()
        return point

    def _add_up(self, most: float) -> float:
        """Adds the areas of the triangles' boxes, until the sum is above `most`."""
        flood = self._flood
        mesh, windows = flood.mesh, flood.windows
        total = 0.0
        for index in range(flood.triangles.size):
            self._half = first = 3 * flood.triangles.items[index]
            for half in range(first + 1, first + 3):
                if windows.edge(half).length > windows.edge(self._half).length:
                    self._half = half
            edge = windows.edge(self._half)
            apex = 2 * mesh.origin[preceding(self._half)]
            height = mesh.side(self._half, mesh.xy[apex], mesh.xy[apex + 1]) / edge.length
            away = mesh.side(self._half, flood.start.x, flood.start.y) / edge.length
            along = (flood.start.x - edge.x) * edge.run + (flood.start.y - edge.y) * edge.rise
            self._first = max(along - windows.limit, 0.0)
            self._length = max(min(along + windows.limit, edge.length) - self._first, 0.0)
            self._near = max(away - windows.limit, 0.0)
            self._depth = max(min(away + windows.limit, height) - self._near, 0.0)
            total += self._length * self._depth
            if total > most:
                break
        return total
