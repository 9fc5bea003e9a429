"""Joins areas, and cuts obstacles out of a floor, in time proportional to their number."""

from __future__ import annotations

import contextlib
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from .parts import polygons_of
from .repair import is_thinner
from .rings import Geometries, Rings, as_complex
from .snapping import weld

#: A vertex that turns its ring by less than this, in radians, is on a straight line.
_STRAIGHT = 1e-11
#: Areas are a pile where each overlaps more than this many.
_PILE = 32


def weld_groups(
    groups: Sequence[Iterable[BaseGeometry]],
    tolerance: float,
    errors: Sequence[Sequence[float]] | None = None,
) -> list[Geometries]:
    """Welds valid areas within and between groups. Each group covers what it did, perhaps in fewer areas.

    `errors` has, for each area of each group, what `weld` takes.
    """
    areas = [np.fromiter(group, object) for group in groups]
    given = (
        (np.zeros(len(group)) for group in areas) if errors is None else (np.array(e, float) for e in errors)
    )
    thinned, their_errors = zip(
        *(_thinned(*pair, tolerance) for pair in zip(areas, given, strict=True)), strict=True
    )
    welded = weld(np.concatenate(thinned), tolerance, np.concatenate(their_errors))
    return np.split(welded, np.cumsum([len(group) for group in thinned])[:-1])


def joined(areas: Sequence[BaseGeometry] | Geometries) -> BaseGeometry:
    """The union of valid areas."""
    return areas[0] if len(areas) == 1 else _as_one(_union(areas))


def carve(
    floors: Sequence[BaseGeometry] | Geometries,
    obstacles: Sequence[BaseGeometry] | Geometries,
    tolerance: float,
    pinned: Sequence[BaseGeometry] = (),
) -> BaseGeometry:
    """The floors less the obstacles, without slivers thinner than `tolerance` or vertices on straight lines.

    A vertex stays, even on a straight line, where another ring or one of the `pinned` shapes touches it.
    """
    rooms, walls = shapely.get_parts(joined(floors)), _union(obstacles)
    # Room by room, because an overlay tries each hole against every room.
    room, wall = shapely.STRtree(walls).query(rooms)
    if len(room):
        touched, group = np.unique(room, return_inverse=True)
        cut = shapely.difference(rooms[touched], shapely.multipolygons(walls[wall], indices=group))
        rooms[touched] = [polygons_of(piece) for piece in cut]
        rooms = shapely.get_parts(rooms)
    return _tidied(rooms[~shapely.is_empty(rooms) & ~is_thinner(rooms, tolerance)], pinned, tolerance)


def _is_pile(areas: Geometries) -> bool:
    """Whether, going by a sample, the areas' boxes overlap so much that it would not do to list the pairs."""
    if len(areas) <= 4 * _PILE:
        return False
    sample = areas[:: len(areas) // (4 * _PILE)]
    hits = np.bincount(shapely.STRtree(areas).query(sample)[0], minlength=len(sample))
    return bool(hits.sum() - hits.max() > _PILE * len(sample))


def _thinned(
    areas: Geometries, errors: NDArray[np.float64], tolerance: float
) -> tuple[Geometries, NDArray[np.float64]]:
    """The areas, or for a pile of them, the unions of small batches; and the errors of those."""
    while _is_pile(areas):
        batches = np.array_split(np.arange(len(areas)), len(areas) // _PILE)
        unions = (shapely.union_all(weld(areas[some], tolerance, errors[some])) for some in batches)
        areas, errors = (
            np.fromiter(map(polygons_of, unions), object),
            np.array([errors[some].max() for some in batches]),
        )
    return areas, errors


def _union(areas: Sequence[BaseGeometry] | Geometries) -> Geometries:
    """The polygons of the union. Only areas that meet go through an overlay."""
    given = np.array(areas, object)
    parts, source = shapely.get_parts(given[~shapely.is_empty(given)], return_index=True)
    if not len(parts):
        return np.empty(0, object)
    if _is_pile(parts):
        return np.asarray(shapely.get_parts(polygons_of(shapely.union_all(parts))))
    pairs = shapely.STRtree(parts).query(parts)
    first, second = pairs[:, source[pairs[0]] != source[pairs[1]]]
    clusters = np.arange(len(parts))
    while (clusters[first] != clusters[second]).any():
        np.minimum.at(clusters, clusters[first], clusters[second])
        while (clusters != clusters[clusters]).any():
            clusters = clusters[clusters]
    is_alone = np.bincount(clusters)[clusters] == 1
    order = np.flatnonzero(~is_alone)[np.argsort(clusters[~is_alone], kind="stable")]
    groups = np.split(parts[order], np.flatnonzero(np.diff(clusters[order])) + 1) if len(order) else []
    unions = np.array([_merged(group) for group in groups], object)
    polygons: Geometries = np.r_[parts[is_alone], shapely.get_parts(unions)]
    return polygons


def _merged(polygons: Geometries) -> BaseGeometry:
    """The union. Where many polygons only share whole edges, as tiles do, those edges can just be dropped."""
    if len(polygons) > _PILE:
        with contextlib.suppress(shapely.errors.GEOSException):
            union = shapely.coverage_union_all(polygons)
            # An overlap or an edge that is only partly shared leaves it invalid, or short of some polygon.
            areas = shapely.area(polygons)
            if union.is_valid and abs(union.area - areas.sum()) < 1e-3 * areas.min():
                return polygons_of(union)
    return polygons_of(shapely.union_all(polygons))


def _tidied(polygons: Geometries, pinned: Sequence[BaseGeometry], tolerance: float) -> BaseGeometry:
    """The polygons as one area, without the vertices that make no corner and touch nothing."""
    rings = Rings(polygons)
    sizes = np.bincount(rings.area)
    pins = as_complex(shapely.get_coordinates(np.array(pinned, object)))
    rings.drop_repeats()
    # An overlay can give one corner twice, a rounding error apart.
    is_twin = np.abs(rings.leaving()).max(axis=1) < tolerance / 1024
    bent = rings.area[is_twin]
    _drop_unless_touched(rings, is_twin, pins)
    leaving = rings.leaving()
    arriving = np.empty_like(leaving)
    arriving[rings.following()] = leaving
    cross = arriving[:, 0] * leaving[:, 1] - arriving[:, 1] * leaving[:, 0]
    is_straight = np.abs(cross) < _STRAIGHT * (arriving * leaving).sum(axis=1)
    bent = np.r_[bent, rings.area[is_straight & (leaving.all(axis=1) | arriving.all(axis=1))]]
    _drop_unless_touched(rings, is_straight, pins)
    changed = np.flatnonzero(np.bincount(rings.area) != sizes)
    if not len(changed):
        return _as_one(polygons)
    tidy = polygons.copy()
    tidy[changed] = rings.areas()[changed]
    area = _as_one(tidy)
    # A slanted edge that loses a vertex may move across another, and a repair could join two rooms.
    return _as_one(polygons) if np.isin(changed, bent).any() and not area.is_valid else area


def _drop_unless_touched(rings: Rings, is_spare: NDArray[np.bool_], pins: NDArray[Any]) -> None:
    if is_spare.any():
        places = as_complex(rings.points)
        stays = ~is_spare
        stays[is_spare] = np.isin(places[is_spare], np.r_[places[stays], pins])
        rings.keep(stays)


def _as_one(polygons: Geometries) -> BaseGeometry:
    if not len(polygons):
        return shapely.Polygon()
    return polygons[0] if len(polygons) == 1 else shapely.multipolygons(polygons)
