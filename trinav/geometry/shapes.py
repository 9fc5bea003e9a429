"""Checks the shapes that users pass in, and turns them into shapely geometry."""

from __future__ import annotations

import reprlib
from collections.abc import Iterable
from numbers import Real
from typing import Any, TypeAlias

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from .._core.arguments import LARGEST, NOT_COORDINATES
from .parts import Bounds
from .repair import THIN_WALL, areas_of, least_width, wall_thickness

#: A list of points, a `pygame.Rect` or `FRect`, `(x, y, width, height)`, or a shapely geometry.
Shape: TypeAlias = Any


def as_geometry(shape: Shape, name: str) -> BaseGeometry:
    """The shape as shapely geometry with finite coordinates. It may still be flat or cross itself."""
    if isinstance(shape, BaseGeometry):
        _check_finite(shapely.get_coordinates(shape), name)
        return shapely.force_2d(shape) if shape.has_z else shape
    try:
        numbers = np.array([item if isinstance(item, Real) else tuple(item) for item in shape])
    except (TypeError, ValueError):
        numbers = np.array(None)
    if numbers.dtype == object and all(isinstance(number, Real) for number in numbers.flat):
        numbers = np.clip(numbers, -2 * LARGEST, 2 * LARGEST).astype(float)  # fractions and vast integers
    is_rect = numbers.shape == (4,)
    is_points = numbers.shape == (0,) or numbers.shape[1:] == (2,)
    if numbers.dtype.kind not in "iuf" or not (is_rect or is_points) or isinstance(shape, NOT_COORDINATES):
        raise TypeError(
            f"{name} must be a list of (x, y) points, a pygame.Rect or a shapely geometry, "
            f"not {reprlib.repr(shape)}"
        )
    numbers = numbers.astype(float)
    _check_finite(numbers, name)
    if is_rect:
        x, y, width, height = numbers
        return shapely.box(x, y, x + width, y + height)
    if len(numbers) == 2 and isinstance(shape, tuple):
        a, b, c, d = (f"{number:g}" for number in numbers.flat)
        raise ValueError(
            f"{name} could be a rectangle or a line; write ({a}, {b}, {c}, {d}) for a rectangle, "
            f"or the list [({a}, {b}), ({c}, {d})] for a thin wall"
        )
    if len(numbers) < 3:
        return shapely.LineString(numbers) if len(numbers) == 2 else shapely.MultiPoint(numbers)
    return shapely.Polygon(np.vstack([numbers, numbers[:1]]))


def as_area(shape: Shape, name: str, level_bounds: Bounds | None = None) -> BaseGeometry:
    """The shape as a valid polygon or multipolygon. Lines become thin walls; points are empty.

    With `level_bounds`, a thin wall's thickness suits a level of that size.
    """
    geometry = as_geometry(shape, name)
    if level_bounds is None:
        return areas_of([geometry], THIN_WALL, 0 if geometry.is_empty else least_width(geometry.bounds))[0]
    return areas_of([geometry], wall_thickness(level_bounds), least_width(level_bounds))[0]


def as_geometries(shapes: Iterable[Shape] | Shape, name: str) -> list[BaseGeometry]:
    """Each of some shapes as geometry. One shape, given in place of a list, counts as a list of one."""
    if isinstance(shapes, BaseGeometry):
        return [as_geometry(shapes, name)]
    try:
        items = list(shapes)
    except TypeError:
        raise TypeError(f"the {name}s must be a list of shapes, not {reprlib.repr(shapes)}") from None
    if items and all(isinstance(item, Real) or _is_point(item) for item in items):
        items = [shapes if isinstance(shapes, tuple) else items]
    if all(isinstance(item, BaseGeometry) for item in items):  # which can be checked all at once
        points = shapely.get_coordinates(np.array(items, object))
        if (np.abs(points) <= LARGEST).all() and not shapely.has_z(items).any():
            return items
    return [as_geometry(item, f"{name} {number}") for number, item in enumerate(items)]


def as_bounds(bounds: Bounds) -> Bounds:
    """(left, top, right, bottom) as floats. They may be infinite."""
    try:
        left, top, right, bottom = (edge + 0.0 for edge in bounds)
        if left <= right and top <= bottom:
            return left, top, right, bottom
    except (TypeError, ValueError, OverflowError):
        raise TypeError(f"bounds must be (left, top, right, bottom), not {reprlib.repr(bounds)}") from None
    raise ValueError(f"bounds must be (left, top, right, bottom), in that order, not {reprlib.repr(bounds)}")


def _is_point(item: Any) -> bool:
    try:
        x, y = item
    except (TypeError, ValueError):
        return False
    return isinstance(x, Real) and isinstance(y, Real)


def _check_finite(numbers: np.ndarray[Any, Any], name: str) -> None:
    if not (np.abs(numbers) <= LARGEST).all():
        raise ValueError(f"{name} has a coordinate that is not finite or is beyond ±{LARGEST:g}")
