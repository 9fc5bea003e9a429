"""Places: where a body can stand at a goal that is a shape, or a point inside a building."""

from __future__ import annotations

import math
from itertools import pairwise
from typing import Any

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from ..._core.arguments import Point
from ...geometry.parts import simple_parts
from ...mesh.query.move_along_surface import SurfaceMover
from ...path import Path, make_path
from ...scene.body_outline import BodyOutline

#: The most places along one outline, or inside one area.
_MOST_PLACES = 400
#: A body stands at something solid as if it were this much larger, so that rounding leaves it on the floor.
_CLEAR = 1.05
#: In sizes: the distance between two places along an outline; and that for a second try, in a narrow way.
_STEP, _FINE_STEP = 0.8, 0.05
#: How many of them are searched for, besides the nearest.
_MOST_TRIES = 7
#: A building's outline lies within this many sizes of the point, and fills this share of the circle round it.
_LARGEST_BUILDING, _COMPACT = 80.0, 0.2


class Site:
    """A shape as a goal for bodies of one size. Agents that are sent to the same shape share one."""

    def __init__(
        self, shape: BaseGeometry, mover: SurfaceMover, outline: BodyOutline, size: float, within: float
    ) -> None:
        """`outline` is the mesh's, and `within` the stopping distance."""
        self.shape = shape
        self._mover, self._size = mover, size
        inner = _inner_part(shape, size)
        #: Anywhere in this will do, if a body can stand there.
        self._zone = shape.buffer(0.99 * within) if within > _CLEAR * outline.radius else inner
        self.places = self._on_floor(self._zone)
        if not self.places:  # it is solid
            if outline.size is None:
                self._zone = shape.buffer(max(_CLEAR * outline.radius, 1e-3 * size), quad_segs=4)
            else:
                self._zone = grown_by_box(shape, outline.size, _CLEAR)
            self.places = self._on_floor(self._zone) or self._on_floor(self._zone, _FINE_STEP)
        self._reach = self._zone
        if not self.places:
            self.places = [shape.representative_point().coords[0]]
            self._zone = shapely.Polygon()
        #: Whether a body can stand at it at all.
        self.has_room = not self._zone.is_empty
        self._array = np.array(self.places) @ (1, 1j)
        #: Places that follow one another with no wall in between have the same number here.
        self._stretches = np.cumsum(
            [0, *[mover.cost(-1, *a, *b) == math.inf for a, b in pairwise(self.places)]]
        )
        self._extent = math.dist(shape.bounds[:2], shape.bounds[2:])

    def bounds(self, rate: float, start: Point) -> list[tuple[float, Point]]:
        """A place on each side of the shape, and of each wall across it, with the least that a path there can cost."""
        nearest = self._nearest_to(start)
        gaps = np.abs(self._array - complex(*start))
        spacing = max(4 * self._size, 0.3 * self._extent)
        bounds, tried = [(rate * math.dist(start, nearest), nearest)], complex(*nearest)
        untried = gaps.copy()
        untried[self._stretches == self._stretches[np.abs(self._array - tried).argmin()]] = math.inf
        for _ in range(_MOST_TRIES):
            gaps[np.abs(self._array - tried) < spacing] = math.inf
            if gaps[best := int(gaps.argmin())] == math.inf:
                break
            bounds.append((rate * float(gaps[best]), self.places[best]))
            tried = self._array[best]
            untried[self._stretches == self._stretches[best]] = math.inf
        for _ in range(_MOST_TRIES if self._stretches[-1] else 0):
            if untried[best := int(untried.argmin())] == math.inf:
                break
            bounds.append((rate * float(untried[best]), self.places[best]))
            untried[self._stretches == self._stretches[best]] = math.inf
        return bounds

    def holds(self, point: Point) -> bool:
        """Whether a body there is at the shape. The way to it may be too narrow for any of the places to lie in it."""
        return bool(shapely.intersects_xy(self._reach, *point))

    def judge(self, path: Path) -> tuple[float, Path]:
        """Leads a path from one of its last corners to the place that is nearest to that, if that is cheaper."""
        points, links, cost = path.points, path.links, self._mover.cost
        best, spent = path, path.cost
        for corner in range(len(points) - 2, max(len(points) - 6, *links, -1), -1):
            spent -= cost(-1, *points[corner], *points[corner + 1])
            place = self._nearest_to(points[corner])
            total = spent + cost(-1, *points[corner], *place)
            if 0 <= total < best.cost - 1e-6 * self._size:
                way = [*points[: corner + 1], place]
                length = sum(
                    [math.dist(a, b) for leg, (a, b) in enumerate(pairwise(way)) if leg not in links]
                )
                best = make_path(way, length, total, True, links or None, None)
        return best.cost, best

    def _nearest_to(self, point: Point) -> Point:
        """As the crow flies."""
        if self.has_room:
            x, y = shapely.get_coordinates(shapely.shortest_line(self._zone, shapely.points(point)))[
                0
            ].tolist()
            if self._mover.locate(-1, x, y) >= 0:
                return (x, y)
        return self.places[int(np.abs(self._array - complex(*point)).argmin())]

    def _on_floor(self, zone: BaseGeometry, spacing: float = _STEP) -> list[Point]:
        """Points along a zone's outline, and farther apart inside it."""
        if zone.is_empty:
            return []
        points: list[Any] = []
        step = max(spacing * self._size, zone.length / _MOST_PLACES)
        for part in shapely.get_parts(zone.boundary if zone.area else zone)[:_MOST_PLACES]:
            if part.length:
                points += _along(part, step)
            else:
                points += shapely.get_coordinates(part).tolist()
        if zone.area:
            left, top, right, bottom = zone.bounds
            step = max(2.2 * self._size, math.sqrt((right - left) * (bottom - top) / _MOST_PLACES), step)
            xs, ys = np.meshgrid(np.arange(left, right, step), np.arange(top, bottom, step))
            points += np.stack([xs, ys], -1)[shapely.contains_xy(zone, xs, ys)].tolist()
        return [(x, y) for x, y in points if self._mover.locate(-1, x, y) >= 0]


def grown_by_box(shape: BaseGeometry, size: Point, scale: float) -> BaseGeometry:
    """All that an upright box of `scale` times that size covers, with its centre anywhere on a shape."""
    corners = 0.5 * scale * np.array(size) * [(1, 1), (1, -1), (-1, 1), (-1, -1)]
    pieces = []
    for part in simple_parts(shape):
        pieces += [part] if part.area else []
        for line in shapely.get_rings(part) if part.area else [part]:
            points = shapely.get_coordinates(line)
            edges = np.stack([points, np.concatenate([points[1:], points[-1:]])], 1)
            pieces += list(
                shapely.convex_hull(shapely.multipoints((edges[:, :, None] + corners).reshape(-1, 8, 2)))
            )
    return shapely.union_all(pieces)


def building_at(mover: SurfaceMover, point: Point, outside: Point, size: float) -> BaseGeometry | None:
    """The outline on the mesh of the compact block that holds a point, if it is one and not a long wall.

    `outside` is the place on the mesh that is nearest to the point.
    """
    reach = 20.0 * size
    while reach <= _LARGEST_BUILDING * size:
        count = mover.walls_near(-1, *outside, reach)
        walls = np.array(mover.walls[: 4 * count]).reshape(-1, 2, 2)
        for area in shapely.get_parts(shapely.polygonize(shapely.linestrings(walls))) if count else ():
            if shapely.contains_xy(area, *point):
                circle = math.pi * shapely.minimum_bounding_radius(area) ** 2
                return area if area.area > _COMPACT * circle and not area.interiors else None
        reach *= 2.0
    return None


def _along(line: BaseGeometry, step: float) -> list[Any]:
    """Points that far apart. Shapely would walk the line from its start for each."""
    xs, ys = shapely.get_coordinates(line).T
    walked = np.concatenate([[0.0], np.cumsum(np.sqrt(np.diff(xs) ** 2 + np.diff(ys) ** 2))])
    marks = np.arange(0, walked[-1], step)
    return list(
        zip(np.interp(marks, walked, xs).tolist(), np.interp(marks, walked, ys).tolist(), strict=True)
    )


def _inner_part(shape: BaseGeometry, size: float) -> BaseGeometry:
    """Where a body is well inside an area: by its own size, or less if the area is narrow."""
    for margin in (size, 0.25 * size, 0.02 * size) if shape.area else ():
        if not (inner := shape.buffer(-margin)).is_empty:
            return inner
    return shape
