"""Turns the shapes that users pass in into valid shapely areas."""

from __future__ import annotations

import reprlib
from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias

import numpy as np
import shapely
from numpy.typing import NDArray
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


def as_area(shape: Shape, name: str, thickness: float = THIN_WALL) -> BaseGeometry:
    """The shape as a valid polygon or multipolygon. Lines become thin walls; points are empty."""
    return areas_of([as_geometry(shape, name)], thickness)[0]


def wall_thickness(bounds: Bounds) -> float:
    """How thick a line must be in a level of this size: enough for a mesh to keep, and too little to see."""
    extent = max(bounds[2] - bounds[0], bounds[3] - bounds[1])
    return min(max(THIN_WALL, extent / 2**22), extent / 2**8)


def areas_of(geometries: Sequence[BaseGeometry], thickness: float) -> NDArray[np.object_]:
    """Each geometry as a valid area, in which lines and hair-thin polygons are walls of this thickness."""
    areas = np.array(geometries, object)
    is_sound = shapely.is_valid(areas) & (shapely.get_type_id(areas) == shapely.GeometryType.POLYGON)
    is_sound &= ~_is_hair(areas, thickness)
    for number in np.flatnonzero(~is_sound):
        areas[number] = _as_area(areas[number], thickness)
    return areas


def repaired(area: BaseGeometry) -> BaseGeometry:
    """The area, made valid if rounding has pushed one of its vertices across an edge."""
    if area.is_valid:
        return area
    return polygons_of(shapely.make_valid(area, method="structure", keep_collapsed=False))


def _is_hair(polygons: Any, thickness: float) -> Any:
    """Whether polygons are far thinner than a wall, as well as far longer than they are thin."""
    length = shapely.length(polygons)
    return shapely.area(polygons) < length * np.minimum(thickness / 8, length / 2**12)


def _as_area(geometry: BaseGeometry, thickness: float) -> BaseGeometry:
    parts = simple_parts(geometry)
    if geometry.geom_type == "MultiPolygon" and geometry.is_valid and not _is_hair(parts, thickness).any():
        return geometry
    areas, lines = [], []
    for part in parts:
        if part.geom_type != "Polygon":
            lines.append(part)
            continue
        for polygon in simple_parts(repaired(part)):
            areas.append(polygon)
            if _is_hair(polygon, thickness):
                lines.append(polygon.exterior)
        if not part.is_valid:  # It may have spikes, or be flat.
            lines += [
                line for line in simple_parts(shapely.make_valid(part)) if line.geom_type == "LineString"
            ]
    areas += [
        line.buffer(thickness / 2, cap_style="square", join_style="mitre", mitre_limit=2)
        for line in lines
        if line.length > 0
    ]
    return polygons_of(shapely.union_all(areas)) if areas else shapely.Polygon()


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
