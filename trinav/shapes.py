"""Turns the shapes that users pass in into valid shapely areas."""

from __future__ import annotations

import itertools
import math
import reprlib
from collections.abc import Iterable, Sequence
from numbers import Real
from typing import Any, TypeAlias

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from .errors import MapError
from .points import LARGEST, NOT_COORDINATES

#: A list of points, a `pygame.Rect` or `FRect`, `(x, y, width, height)`, or a shapely geometry.
Shape: TypeAlias = Any
Bounds: TypeAlias = tuple[float, float, float, float]

#: A wall of no width would separate nothing, so lines get this thickness, in pixels.
THIN_WALL = 1 / 16
#: Polygons of more vertices than this are traced, not drawn, and are too slow to search for spikes.
_CLOSELY_CHECKED = 1000
#: How often a shape may cross itself. A slip of the hand gives a few; a scribble's number grows as a square.
_MOST_CROSSINGS = 5000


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


def least_width(bounds: Bounds) -> float:
    """The thinnest thing that a level of this size keeps: wide enough to outlast a mesh's rounding."""
    return max(bounds[2] - bounds[0], bounds[3] - bounds[1]) / 2**22


def wall_thickness(bounds: Bounds) -> float:
    """How thick a line is in a level of this size: THIN_WALL, unless the level is tiny or vast."""
    least = least_width(bounds)
    return min(max(THIN_WALL, 2 * least), least * 2**14)


def are_sound(geometries: Sequence[BaseGeometry] | NDArray[np.object_], hair: float) -> NDArray[np.bool_]:
    """Whether each geometry is a polygon that `areas_of` would leave as it is."""
    shapes = np.array(geometries, object)
    with np.errstate(all="ignore"):
        is_sound = shapely.is_valid(shapes) & (shapely.get_type_id(shapes) == shapely.GeometryType.POLYGON)
        is_sound[is_sound] = ~_may_have_hairs(shapes[is_sound], hair)
    return np.asarray(is_sound)


def areas_of(geometries: Sequence[BaseGeometry], thickness: float, hair: float) -> NDArray[np.object_]:
    """Each geometry as a valid area. Lines, and parts thinner than `hair`, become walls of `thickness`."""
    areas = np.array(geometries, object)
    for number in np.flatnonzero(~are_sound(areas, hair)):
        areas[number] = _as_area(areas[number], thickness, hair)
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


def _may_have_hairs(polygons: Any, hair: float) -> Any:
    """Whether each polygon is thinner than `hair`, as a whole or between some vertex and an edge."""
    small = np.where(shapely.get_num_coordinates(polygons) <= _CLOSELY_CHECKED, polygons, np.array(None))
    return is_thinner(polygons, hair) | (shapely.minimum_clearance(small) < hair)


def _as_area(geometry: BaseGeometry, thickness: float, hair: float) -> BaseGeometry:
    parts = simple_parts(geometry)
    if geometry.geom_type == "MultiPolygon" and geometry.is_valid and not is_thinner(parts, hair).any():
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
            body = area.buffer(-hair / 2, join_style="mitre").buffer(
                hair, join_style="mitre", mitre_limit=1000
            )
            lines.append(shapely.line_merge(polygon.boundary.difference(repaired(body))))
        areas += [
            line.buffer(thickness / 2, cap_style="square", join_style="mitre", mitre_limit=2)
            for line in lines
            if line.length > 0
        ]
        return polygons_of(shapely.union_all([repaired(area) for area in areas]))


def _is_point(item: Any) -> bool:
    try:
        x, y = item
    except (TypeError, ValueError):
        return False
    return isinstance(x, Real) and isinstance(y, Real)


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


def _check_finite(numbers: np.ndarray[Any, Any], name: str) -> None:
    if not (np.abs(numbers) <= LARGEST).all():
        raise ValueError(f"{name} has a coordinate that is not finite or is beyond ±{LARGEST:g}")
