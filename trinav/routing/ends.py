"""Where a gate is crossed: the floor at each end of a link, and the points of a ramp."""

from __future__ import annotations

import math

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from .._core.arguments import Point
from ..geometry.parts import polygons_of
from ..scene.scene import Scene

#: An end in a wall moves to the floor by this many tiles at most. A level without tiles has tiles of this size.
_DEEPEST, _USUAL_TILE = 2.0, 32.0
#: It ends this many tiles inside the floor, so that it is in the cell beside the wall.
_INSIDE = 1e-4
#: A ramp is tried at points this many tiles apart, and at no more than this many along each axis.
_RAMP_STEP, _MOST_ACROSS = 2.0, 5
#: The most points on a ramp's outline that are tried for a better crossing.
_MOST_ON_OUTLINE = 400


def floor_at(scene: Scene, point: Point) -> Point:
    """The point, or the nearest floor if it lies a little way into a wall, as an exit on a door's picture does."""
    if shapely.contains_xy(scene.level.walkable, *point):
        return point
    (x, y), tile = point, _tile(scene)
    reach = _DEEPEST * tile
    floor = scene.floor_within((x - reach, y - reach, x + reach, y + reach)).buffer(-_INSIDE * tile)
    if floor.is_empty:
        return point
    x, y = shapely.get_coordinates(shapely.shortest_line(floor, shapely.Point(point)))[0].tolist()
    return (x, y) if math.dist((x, y), point) <= reach else point


class Landing:
    """The part of a ramp that is floor in both its maps, and the points at which the graph crosses it."""

    def __init__(self, shape: BaseGeometry, first: Scene, second: Scene) -> None:
        area = shape
        for scene in first, second:
            area = polygons_of(shapely.intersection(area, scene.floor_within(shape.bounds)))
        self.area = area
        self.bounds = (0.0, 0.0, -1.0, -1.0) if area.is_empty else area.bounds
        self.is_box = area.area >= (1 - 1e-9) * area.envelope.area
        shapely.prepare(area)
        step = _RAMP_STEP * _tile(first)
        self.points = [
            point for part in shapely.get_parts(area) if part.area for point in _points(part, step)
        ]
        outline = shapely.get_coordinates(shapely.segmentize(area, max(area.length / _MOST_ON_OUTLINE, 1e-9)))
        self._outline = outline @ (1, 1j)

    def holds(self, point: Point) -> bool:
        return bool(shapely.intersects_xy(self.area, *point))

    def beyond(self, start: Point, way: Point, distance: float) -> Point:
        """The point that lies that far past the ramp, in some direction from a point on it."""
        (x, y), scale = start, max(math.hypot(*way), 1e-300)
        run, rise, across = way[0] / scale, way[1] / scale, math.dist(self.bounds[:2], self.bounds[2:])
        line = shapely.LineString([start, (x + across * run, y + across * rise)])
        inside = shapely.get_coordinates(shapely.intersection(line, self.area)).tolist()
        length = distance + max([math.dist(start, point) for point in inside], default=0.0)
        return (x + length * run, y + length * rise)

    def between(self, before: Point, after: Point) -> Point:
        """The point through which the way from one point to another is shortest, walls or no walls."""
        line = shapely.LineString([before, after]) if before != after else shapely.Point(before)
        inside = shapely.get_parts(shapely.intersection(line, self.area))
        if len(inside) and not inside[0].is_empty:
            x, y = max(inside, key=lambda part: part.length).centroid.coords[0]
            return (x, y)
        lengths = np.abs(self._outline - complex(*before)) + np.abs(self._outline - complex(*after))
        best = complex(self._outline[lengths.argmin()])
        return (best.real, best.imag)


def _points(part: BaseGeometry, step: float) -> list[Point]:
    """An odd number along each axis, so that one lies in the middle, where the widest body fits."""
    left, top, right, bottom = part.bounds
    counts = [min(int(side / step) | 1, _MOST_ACROSS) for side in (right - left, bottom - top)]
    longer = int(bottom - top > right - left)
    counts[longer] = max(counts[longer], 3)
    xs = [left + (right - left) * (n + 0.5) / counts[0] for n in range(counts[0])]
    ys = [top + (bottom - top) * (n + 0.5) / counts[1] for n in range(counts[1])]
    points = [(x, y) for x in xs for y in ys if shapely.contains_xy(part, x, y)]
    return points or [part.representative_point().coords[0]]


def _tile(scene: Scene) -> float:
    return max(scene.level.tile_size or (_USUAL_TILE,))
