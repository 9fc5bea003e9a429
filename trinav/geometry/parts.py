"""Takes shapely geometries apart."""

from __future__ import annotations

from typing import TypeAlias

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

#: (left, top, right, bottom)
Bounds: TypeAlias = tuple[float, float, float, float]


def edges_of(lines: NDArray[np.object_]) -> NDArray[np.float64]:
    """The edges of some lines or rings, as an (n, 2, 2) array."""
    points, line = shapely.get_coordinates(lines, return_index=True)
    return np.asarray(points[np.flatnonzero(line[:-1] == line[1:])[:, None] + np.arange(2)])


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
