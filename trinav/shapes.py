"""Turns the shapes that users pass in into valid shapely areas."""

from __future__ import annotations

import reprlib
from collections.abc import Iterable
from typing import Any, TypeAlias

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from .points import LARGEST

#: A list of points, a `pygame.Rect` or `FRect`, `(x, y, width, height)`, or a shapely geometry.
Shape: TypeAlias = Any
Bounds: TypeAlias = tuple[float, float, float, float]

#: A wall of no width would separate nothing, so lines get this thickness, in pixels.
THIN_WALL = 1 / 16


def as_geometry(shape: Shape, name: str) -> BaseGeometry:
    """The shape as shapely geometry with finite coordinates. It may still be flat or cross itself."""
    if isinstance(shape, BaseGeometry):
        _check_finite(shapely.get_coordinates(shape), name)
        return shapely.force_2d(shape) if shape.has_z else shape
    try:
        numbers = np.array([tuple(item) if isinstance(item, Iterable) else item for item in shape])
    except (TypeError, ValueError):
        numbers = np.array(None)
    is_rect = numbers.shape == (4,)
    if numbers.dtype.kind not in "iuf" or not (is_rect or numbers.size == 0 or numbers.shape[1:] == (2,)):
        raise TypeError(
            f"{name} must be a list of (x, y) points, a pygame.Rect or a shapely geometry, "
            f"not {reprlib.repr(shape)}"
        )
    numbers = numbers.astype(float)
    _check_finite(numbers, name)
    if is_rect:
        x, y, width, height = numbers
        return shapely.box(x, y, x + width, y + height)
    if len(numbers) < 3:
        return shapely.LineString(numbers) if len(numbers) == 2 else shapely.MultiPoint(numbers)
    return shapely.Polygon(np.vstack([numbers, numbers[:1]]))


def as_area(shape: Shape, name: str) -> BaseGeometry:
    """The shape as a valid polygon or multipolygon. Lines become thin walls; points are empty."""
    geometry = as_geometry(shape, name)
    if geometry.geom_type in ("Polygon", "MultiPolygon") and geometry.is_valid:
        return geometry
    areas = []
    for part in simple_parts(geometry):
        for piece in simple_parts(shapely.make_valid(part, method="structure")):
            if piece.geom_type == "Polygon":
                areas.append(piece)
            elif piece.length > 0:
                areas.append(
                    piece.buffer(THIN_WALL / 2, cap_style="square", join_style="mitre", mitre_limit=2)
                )
    return shapely.union_all(areas) if areas else shapely.Polygon()


def simple_parts(geometry: BaseGeometry) -> list[BaseGeometry]:
    """The points, lines and polygons in a geometry, however deep its collections nest."""
    if not hasattr(geometry, "geoms"):
        return [] if geometry.is_empty else [geometry]
    return [piece for part in shapely.get_parts(geometry) for piece in simple_parts(part)]


def polygons_of(geometry: BaseGeometry) -> BaseGeometry:
    """The geometry without the stray lines and points that an overlay leaves where areas only touch."""
    if geometry.geom_type in ("Polygon", "MultiPolygon"):
        return geometry
    return shapely.MultiPolygon(
        [part for part in simple_parts(geometry) if isinstance(part, shapely.Polygon)]
    )


def _check_finite(numbers: np.ndarray[Any, Any], name: str) -> None:
    if not (np.abs(numbers) <= LARGEST).all():
        raise ValueError(f"{name} has a coordinate that is not finite or is beyond ±{LARGEST:g}")
