"""Polygon: a valid area as flat arrays. Ordinary shapes become one without a call to shapely."""

from __future__ import annotations

import math
from array import array
from typing import Any

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from .._core.buffers import Floats, Ints
from .flat_rings import rings_of
from .parts import Bounds
from .repair import least_width, wall_thickness
from .shapes import Shape, as_area

#: A ring with more vertices is checked by shapely, because the check here is quadratic.
_MOST_VERTICES = 64


class Polygon:
    """Rings with the inside on their left, where the cross product is positive. It never changes."""

    #: x and y of each vertex, ring after ring, with no ring's first vertex repeated.
    xy: Floats
    #: For each ring, the number of the vertex after its last.
    ends: Ints
    bounds: Bounds
    _geometry: BaseGeometry | None

    @property
    def geometry(self) -> BaseGeometry:
        """As shapely geometry, which is made when first needed."""
        if self._geometry is None:
            self._geometry = shapely.Polygon(np.reshape(self.xy, (-1, 2)))
        return self._geometry

    def is_hole(self, ring: int) -> bool:
        """A hole belongs to the latest ring before it that is none."""
        first = self.ends[ring - 1] if ring else 0
        area = 0.0
        for at in range(first + 1, self.ends[ring] - 1):
            area += _turn(self, first, at, at + 1)
        return area < 0.0


def polygon_of(area: BaseGeometry) -> Polygon:
    """The polygon of a valid area that is not empty."""
    polygon = Polygon.__new__(Polygon)
    polygon.xy, polygon.ends = rings_of(shapely.orient_polygons(area))
    polygon.bounds = area.bounds
    polygon._geometry = area
    return polygon


class ShapeReader:
    """Checks the shapes that users give for one level."""

    def __init__(self, level_bounds: Bounds) -> None:
        self._level_bounds = level_bounds
        self._least = least_width(level_bounds)
        self._thickness = wall_thickness(level_bounds)

    def read(self, shape: Shape, name: str) -> Polygon:
        """The shape as an area that is not empty. `name` is what an error calls it."""
        numbers = self._plain_ring(shape)
        polygon = None if numbers is None else self._from_ring(numbers, shape)
        if polygon is not None:
            return polygon
        area = as_area(shape, name, self._level_bounds)
        if area.is_empty:
            raise ValueError(f"{name} covers nothing; give a polygon, a line, or a rect with a size")
        return polygon_of(area)

    def of_areas(self, areas: list[BaseGeometry]) -> list[Polygon | None]:
        """The polygons of many valid areas at once, but None for each that is not one short, sound ring."""
        if not areas:
            return []
        parts = shapely.get_geometry(areas, 0)
        counts = shapely.get_num_coordinates(areas)
        is_plain = (counts == shapely.get_num_coordinates(shapely.get_exterior_ring(parts))) & (counts > 3)
        counts = counts * (is_plain & (counts <= _MOST_VERTICES))
        numbers = shapely.get_coordinates(parts[counts > 0]).ravel().tolist()
        return [
            self._from_ring(numbers[2 * (end - count) : 2 * end - 2], part) if count else None
            for part, count, end in zip(parts, counts.tolist(), np.cumsum(counts).tolist(), strict=True)
        ]

    def _from_ring(self, numbers: list[float], shape: Any) -> Polygon | None:
        xy: Any = array("d", numbers)
        polygon = Polygon.__new__(Polygon)
        polygon.xy = xy
        if not self._accepts(polygon):
            return None
        ends: Any = array("i", [len(numbers) // 2])
        polygon.ends = ends
        polygon._geometry = shape if isinstance(shape, shapely.Polygon) else None
        return polygon

    def _plain_ring(self, shape: Any) -> list[float] | None:
        """The coordinates of a rect, a line or a short ring. None leaves the shape to the full check."""
        if isinstance(shape, shapely.Polygon):
            points = shapely.get_coordinates(shape)
            if shape.has_z or shapely.get_num_interior_rings(shape) or not 3 < len(points) <= _MOST_VERTICES:
                return None
            return points[: len(points) - 1].ravel().tolist()  # type: ignore[no-any-return]
        if (
            not (isinstance(shape, (tuple, list)) or hasattr(shape, "colliderect"))
            or len(shape) > _MOST_VERTICES
        ):
            return None
        numbers: list[Any] = []
        for item in shape:
            if isinstance(item, (tuple, list)) and len(item) == 2:
                numbers += item
            else:
                numbers.append(item)
        for number in numbers:
            if type(number) not in (int, float, np.float64, np.int64) or not -1e11 < number < 1e11:
                return None
        if len(numbers) == len(shape) == 4:
            x, y, width, height = numbers
            return [x + width, y, x + width, y + height, x, y + height, x, y]
        if len(numbers) != 2 * len(shape) or len(shape) < 2 or (len(shape) == 2 and isinstance(shape, tuple)):
            return None
        return numbers if len(shape) > 2 else self._thin_wall(numbers[0], numbers[1], numbers[2], numbers[3])

    def _thin_wall(self, ax: float, ay: float, bx: float, by: float) -> list[float] | None:
        length = math.sqrt((bx - ax) * (bx - ax) + (by - ay) * (by - ay))
        if length == 0.0:
            return None
        run = (bx - ax) / length * self._thickness / 2.0
        rise = (by - ay) / length * self._thickness / 2.0
        ax, ay, bx, by = ax - run, ay - rise, bx + run, by + rise
        return [ax + rise, ay - run, bx + rise, by - run, bx - rise, by + run, ax - rise, ay + run]

    def _accepts(self, polygon: Polygon) -> bool:
        """Whether the ring is simple and nowhere too thin. If so, this orients it and finds its bounds."""
        xy = polygon.xy
        count = len(xy) // 2
        left = right = xy[0]
        top = bottom = xy[1]
        area = 0.0
        for a in range(count):
            b = (a + 1) % count
            left, right = min(left, xy[2 * a]), max(right, xy[2 * a])
            top, bottom = min(top, xy[2 * a + 1]), max(bottom, xy[2 * a + 1])
            area += _turn(polygon, 0, a, b)
            for c in range(count):
                d = (c + 1) % count
                if c != a and c != b and not self._is_clear(polygon, a, b, c):
                    return False
                crosses = _turn(polygon, a, b, c) * _turn(polygon, a, b, d) < 0.0
                if crosses and _turn(polygon, c, d, a) * _turn(polygon, c, d, b) < 0.0:
                    return False
        if not max(-left, right, -top, bottom) < 1e11:
            return False
        for a in range(count // 2 if area < 0.0 else 0):
            b = count - 1 - a
            xy[2 * a], xy[2 * b] = xy[2 * b], xy[2 * a]
            xy[2 * a + 1], xy[2 * b + 1] = xy[2 * b + 1], xy[2 * a + 1]
        polygon.bounds = (left, top, right, bottom)
        return True

    def _is_clear(self, polygon: Polygon, a: int, b: int, c: int) -> bool:
        """Whether vertex c is at least the least width from the edge between a and b."""
        run = polygon.xy[2 * b] - polygon.xy[2 * a]
        rise = polygon.xy[2 * b + 1] - polygon.xy[2 * a + 1]
        x = polygon.xy[2 * c] - polygon.xy[2 * a]
        y = polygon.xy[2 * c + 1] - polygon.xy[2 * a + 1]
        squared = run * run + rise * rise
        share = min(max((x * run + y * rise) / squared, 0.0), 1.0) if squared > 0.0 else 0.0
        x -= share * run
        y -= share * rise
        return x * x + y * y >= self._least * self._least


def _turn(polygon: Polygon, a: int, b: int, c: int) -> float:
    """Positive where going from vertex a through b to c turns left."""
    x = polygon.xy[2 * a]
    y = polygon.xy[2 * a + 1]
    run = polygon.xy[2 * b] - x
    rise = polygon.xy[2 * b + 1] - y
    return run * (polygon.xy[2 * c + 1] - y) - rise * (polygon.xy[2 * c] - x)
