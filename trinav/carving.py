"""Joins areas, and cuts obstacles out of a floor, in time that grows in step with their number."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from .rings import Geometries, Rings, as_complex
from .shapes import polygons_of, repaired

#: A vertex that turns its ring by less than this, in radians, is on a straight line.
_STRAIGHT = 1e-11


def joined(areas: Sequence[BaseGeometry] | Geometries) -> BaseGeometry:
    """The union of valid areas."""
    return areas[0] if len(areas) == 1 else _tidied(_union(areas), ())


def carve(
    floor: BaseGeometry,
    obstacles: Sequence[BaseGeometry] | Geometries,
    tolerance: float,
    pinned: Sequence[BaseGeometry] = (),
) -> BaseGeometry:
    """The floor less the obstacles, without slivers thinner than `tolerance` or vertices on straight lines.

    A vertex stays, even on a straight line, where another ring or one of the `pinned` shapes touches it.
    """
    if not len(obstacles) or floor.is_empty:
        return floor
    rooms, walls = shapely.get_parts(floor), _union(obstacles)
    # Room by room, because an overlay tries each hole against every room.
    room, wall = shapely.STRtree(walls).query(rooms)
    touched, group = np.unique(room, return_inverse=True)
    if not len(touched):
        return floor
    cut = shapely.difference(rooms[touched], shapely.multipolygons(walls[wall], indices=group))
    pieces = shapely.get_parts([polygons_of(piece) for piece in cut])
    pieces = pieces[2 * shapely.area(pieces) > tolerance * shapely.length(pieces)]
    others = np.delete(rooms, touched)
    pieces = shapely.get_parts(_tidied(pieces, [*others, *pinned]))
    return _as_one(np.r_[others, pieces])


def _union(areas: Sequence[BaseGeometry] | Geometries) -> Geometries:
    """The polygons of the union. Only areas that meet go through an overlay."""
    parts: Geometries = shapely.get_parts(np.array(areas, object))
    parts = parts[~shapely.is_empty(parts)]
    if not len(parts):
        return np.empty(0, object)
    first, second = shapely.STRtree(parts).query(parts)
    clusters = np.arange(len(parts))
    while (clusters[first] != clusters[second]).any():
        np.minimum.at(clusters, clusters[first], clusters[second])
        while (clusters != clusters[clusters]).any():
            clusters = clusters[clusters]
    is_alone = np.bincount(clusters)[clusters] == 1
    order = np.flatnonzero(~is_alone)[np.argsort(clusters[~is_alone], kind="stable")]
    groups = np.split(parts[order], np.flatnonzero(np.diff(clusters[order])) + 1) if len(order) else []
    unions = np.array([polygons_of(shapely.union_all(group)) for group in groups], object)
    polygons: Geometries = np.r_[parts[is_alone], shapely.get_parts(unions)]
    return polygons


def _tidied(polygons: Geometries, pinned: Sequence[BaseGeometry]) -> BaseGeometry:
    """The polygons as one area, without the vertices that lie on a straight line and touch nothing."""
    if not len(polygons):
        return shapely.Polygon()
    rings = Rings(polygons)
    count = len(rings.points)
    rings.drop_repeats()
    following = rings.following()
    leaving = rings.points[following] - rings.points
    arriving = np.empty_like(leaving)
    arriving[following] = leaving
    cross = arriving[:, 0] * leaving[:, 1] - arriving[:, 1] * leaving[:, 0]
    is_spare = np.abs(cross) < _STRAIGHT * (arriving * leaving).sum(axis=1)
    if is_spare.any():
        places = as_complex(rings.points)
        corners = np.r_[places[~is_spare], as_complex(shapely.get_coordinates(np.array(pinned, object)))]
        is_spare[is_spare] = ~np.isin(places[is_spare], corners)
        rings.keep(~is_spare)
    return _as_one(polygons) if len(rings.points) == count else repaired(_as_one(rings.areas()))


def _as_one(polygons: Geometries) -> BaseGeometry:
    return polygons[0] if len(polygons) == 1 else shapely.MultiPolygon(list(polygons))
