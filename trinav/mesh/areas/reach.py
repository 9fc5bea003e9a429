"""Reach: what can be walked to from a point, as a shape or as a random place in it."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any

import shapely

from ..._core.arguments import Point
from ...features import Link
from ...geometry.parts import polygons_of
from ..query.nearest_point import NearestPoint
from ..query.triangle_union import TriangleUnion
from .reach_flood import ReachFlood

#: Views meet on a slanted border only to within rounding. Gaps of twice this many lattice units are closed.
SEAM = 2.0
#: A sample that is only just reached can leave a speck beside the area. Parts below this share of it are dropped.
SPECK = 1e-7
#: A random point is drawn again if an earlier view has it too, but no more often than this.
MOST_DRAWS = 1000


class Reach:
    """Its arguments are not checked, and the mesh must be up to date."""

    def __init__(self, nearest_point: NearestPoint) -> None:
        self.nearest_point = nearest_point
        self._flood = ReachFlood(nearest_point)
        self._outlines = self._flood.outlines
        # The ring and the point that `_add_up` stopped at.
        self._ring = self._index = 0

    def area(self, start: Point, cost: float, links: tuple[Link, ...]) -> Any:
        flood = self._flood
        if not self.nearest_point.snap(flood.start, start):
            return shapely.Polygon()
        flood.run(cost, links, False)
        views = []
        for ring in range(self._outlines.ring_count()):
            views.append(self._outlines.polygon(ring))
        interior = flood.interior.triangles
        if len(views) < 2 and not interior.size:
            return views[0] if views else shapely.Polygon()
        inside = TriangleUnion(flood.mesh).of(interior.items[: interior.size]) if interior.size else None
        if inside is not None and not views:
            return inside.geoms[0] if len(inside.geoms) == 1 else inside
        try:
            area = _united(views, inside, flood.mesh.unit)
        except shapely.errors.GEOSException:  # rounding has made a sliver of a view cross itself
            valid = shapely.make_valid(views, method="structure", keep_collapsed=False)
            area = _united(valid, inside, flood.mesh.unit)
        if flood.nodes.blocks.size:
            for margin in (SEAM * flood.mesh.unit, -SEAM * flood.mesh.unit):
                area = shapely.buffer(area, margin, join_style="mitre")
            parts = shapely.get_parts(area)
            parts = parts[shapely.area(parts) > SPECK * area.area]
            area = parts[0] if len(parts) == 1 else shapely.MultiPolygon(list(parts))
        return polygons_of(area)

    def random_point(self, near: Point, within: float, draw: Callable[[], float]) -> Point:
        """Picks a point of the views by area. It counts only in the first view that has it, so all are as likely."""
        flood = self._flood
        if not self.nearest_point.snap(flood.start, near):
            raise ValueError(
                f"the body cannot stand at near={near}; mesh.nearest(point) gives a place where it can"
            )
        point = flood.start.point
        flood.run(within, (), True)
        outlines = self._outlines
        for _ in range(MOST_DRAWS):
            share = draw()
            away = math.sqrt(draw())
            across = draw()
            if not outlines.ring_count():
                break
            self._add_up(share * self._add_up(float("inf")))
            eye_x = outlines.eyes[2 * self._ring]
            eye_y = outlines.eyes[2 * self._ring + 1]
            slot = 2 * self._index
            x = outlines.points[slot] + across * (outlines.points[slot + 2] - outlines.points[slot])
            y = outlines.points[slot + 1] + across * (outlines.points[slot + 3] - outlines.points[slot + 1])
            x = eye_x + away * (x - eye_x)
            y = eye_y + away * (y - eye_y)
            point = (x, y)
            if not self._is_in_ring_before(self._ring, x, y):
                break
        return point

    def _add_up(self, most: float) -> float:
        """Adds twice the area of each triangle between an eye and a side of its ring, until the sum is above `most`."""
        outlines = self._outlines
        total = 0.0
        for ring in range(outlines.ring_count()):
            eye_x = outlines.eyes[2 * ring]
            eye_y = outlines.eyes[2 * ring + 1]
            for index in range(outlines.starts.items[ring], outlines.starts.items[ring + 1] - 1):
                total += (outlines.points[2 * index] - eye_x) * (outlines.points[2 * index + 3] - eye_y)
                total -= (outlines.points[2 * index + 1] - eye_y) * (outlines.points[2 * index + 2] - eye_x)
                self._ring = ring
                self._index = index
                if total > most:
                    return total
        return total

    def _is_in_ring_before(self, last: int, x: float, y: float) -> bool:
        outlines = self._outlines
        for ring in range(last):
            is_inside = False
            for index in range(outlines.starts.items[ring], outlines.starts.items[ring + 1] - 1):
                rise = outlines.points[2 * index + 1] - y
                next_rise = outlines.points[2 * index + 3] - y
                if (rise > 0.0) != (next_rise > 0.0):
                    turn = (outlines.points[2 * index] - x) * next_rise - (
                        outlines.points[2 * index + 2] - x
                    ) * rise
                    if (turn > 0.0) == (next_rise > 0.0):
                        is_inside = not is_inside
            if is_inside:
                return True
        return False


def _united(views: Any, inside: Any, unit: float) -> Any:
    """The interior comes last, as it may be far larger than all the views.

    The union is rounded to the lattice. In floating point, edges that nearly coincide can make it fill a whole hole.
    """
    area = shapely.union_all(views, grid_size=unit)
    return area if inside is None else shapely.union(inside, polygons_of(area), grid_size=unit)
