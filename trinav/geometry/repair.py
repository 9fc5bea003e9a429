"""Makes valid areas of shapes that are flat, are too thin or cross themselves."""

from __future__ import annotations

import itertools
import math
from collections.abc import Sequence
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from .._core.arguments import LARGEST
from ..errors import MapError
from .parts import Bounds, edges_of, polygons_of, simple_parts

#: A wall of no width would separate nothing, so lines get this thickness, in pixels.
THIN_WALL = 1 / 16
#: Polygons of more vertices than this are traced, not drawn, and are too slow to search for spikes.
_CLOSELY_CHECKED = 1000
#: How often a shape may cross itself. A slip of the hand gives a few; a scribble's number grows as a square.
_MOST_CROSSINGS = 5000


def least_width(bounds: Bounds) -> float:
    """The thinnest thing that a level of this size keeps: wide enough to outlast a mesh's rounding."""
    return max(bounds[2] - bounds[0], bounds[3] - bounds[1]) / 2**22


def wall_thickness(bounds: Bounds) -> float:
    """How thick a line is in a level of this size: THIN_WALL, unless the level is tiny or vast."""
    least = least_width(bounds)
    return min(max(THIN_WALL, 2 * least), least * 2**14)


def are_sound(geometries: Sequence[BaseGeometry] | NDArray[np.object_], epsilon: float) -> NDArray[np.bool_]:
    """Whether each geometry is a polygon that `areas_of` would leave as it is."""
    shapes = np.array(geometries, object)
    with np.errstate(all="ignore"):
        is_sound = shapely.is_valid(shapes) & (shapely.get_type_id(shapes) == shapely.GeometryType.POLYGON)
        is_sound[is_sound] = ~_may_have_slivers(shapes[is_sound], epsilon)
    return np.asarray(is_sound)


def areas_of(geometries: Sequence[BaseGeometry], thickness: float, epsilon: float) -> NDArray[np.object_]:
    """Each geometry as a valid area. Lines, and parts thinner than `epsilon`, become walls of `thickness`."""
    areas = np.array(geometries, object)
    for number in np.flatnonzero(~are_sound(areas, epsilon)):
        areas[number] = _as_area(areas[number], thickness, epsilon)
    return areas


def repaired(area: BaseGeometry) -> BaseGeometry:
    """The ground that the polygons of a geometry enclose, as a valid area, however their edges cross."""
    if not area.is_valid:
        area = shapely.make_valid(area, method="structure", keep_collapsed=False)
    return polygons_of(area)


def filled(drawn: BaseGeometry) -> BaseGeometry:
    """Like `repaired`, but slower, and sure to keep every lobe where edges nearly retrace each other."""
    if drawn.is_valid or not isinstance(drawn, shapely.Polygon):
        return repaired(drawn)
    _check_crossings(drawn.boundary)
    # Edges that nearly coincide are cut reliably only on a grid. This one is too fine to matter otherwise.
    grid = 2.0 ** (math.frexp(max(*map(abs, drawn.bounds), 1 / LARGEST))[1] - 42)
    with np.errstate(all="ignore"):  # GEOS divides by zero on its way to a sound result
        faces = shapely.get_parts(shapely.polygonize([shapely.union_all(drawn.boundary, grid_size=grid)]))
    spots = shapely.get_coordinates(shapely.point_on_surface(faces))
    shell, *holes = (_is_wound_around(ring, spots) for ring in shapely.get_rings(drawn))
    return polygons_of(shapely.union_all(faces[shell & ~np.any(holes, axis=0)]))


def _check_crossings(lines: BaseGeometry) -> None:
    """Refuses a scribble, without counting much further than the limit."""
    ends = edges_of(shapely.get_parts(lines))
    if len(ends) ** 2 <= 2 * _MOST_CROSSINGS:
        return
    edges = shapely.linestrings(ends)
    tree = shapely.STRtree(edges)
    seen = 0
    for first in range(0, len(edges), 16):
        with np.errstate(all="ignore"):
            seen += tree.query(edges[first : first + 16], "crosses").shape[1]
        if seen > 2 * _MOST_CROSSINGS:  # each is seen from both of its edges
            x, y = ends[0, 0]
            raise MapError(
                f"the shape that starts at ({x:g}, {y:g}) crosses itself more than {_MOST_CROSSINGS:,} times; "
                "list its points in order around its outline"
            )


def _is_wound_around(ring: BaseGeometry, spots: NDArray[np.float64]) -> NDArray[np.bool_]:
    x, y = spots.T
    windings = np.zeros(len(spots), int)
    for (ax, ay), (bx, by) in itertools.pairwise(shapely.get_coordinates(ring).tolist()):
        side = (bx - ax) * (y - ay) - (by - ay) * (x - ax)
        windings += (ay <= y) & (y < by) & (side > 0)
        windings -= (by <= y) & (y < ay) & (side < 0)
    return np.asarray(windings != 0)


def is_thinner(polygons: Any, width: float) -> Any:
    """Whether each polygon's mean width is less than `width`."""
    return 2 * shapely.area(polygons) < width * shapely.length(polygons)


def _may_have_slivers(polygons: Any, epsilon: float) -> Any:
    """Whether each polygon is thinner than `epsilon`, as a whole or between some vertex and an edge."""
    small = np.where(shapely.get_num_coordinates(polygons) <= _CLOSELY_CHECKED, polygons, np.array(None))
    return is_thinner(polygons, epsilon) | (shapely.minimum_clearance(small) < epsilon)


def _as_area(geometry: BaseGeometry, thickness: float, epsilon: float) -> BaseGeometry:
    parts = simple_parts(geometry)
    if geometry.geom_type == "MultiPolygon" and geometry.is_valid and not is_thinner(parts, epsilon).any():
        return geometry
    polygons = [part for part in parts if part.geom_type == "Polygon"]
    areas = [filled(polygon) for polygon in polygons]
    lines = [part for part in parts if part.geom_type != "Polygon"]
    with np.errstate(all="ignore"):
        for line in lines:
            if not line.is_simple:
                _check_crossings(line)
        for polygon, area in zip(polygons, areas, strict=True):
            # Shrinking and growing again leaves out the spikes, the necks and whatever is flat.
            body = area.buffer(-epsilon / 2, join_style="mitre").buffer(
                epsilon, join_style="mitre", mitre_limit=1000
            )
            lines.append(shapely.line_merge(polygon.boundary.difference(repaired(body))))
        areas += [
            line.buffer(thickness / 2, cap_style="square", join_style="mitre", mitre_limit=2)
            for line in lines
            if line.length > 0
        ]
        return polygons_of(shapely.union_all([repaired(area) for area in areas]))
