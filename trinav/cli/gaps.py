"""Finds the gaps that a body is too wide for.

A neck is a line across the floor, from a jutting corner to a wall, that is shorter than any line beside it.
It is shut if the body can stand nowhere on it. Shut necks cut the floor into pieces. Those with no room for
the body, joined by their necks, make a gap if they have two mouths or more; with one they are only a nook.

    ######|#####|######
     room |     | room       one gap, with two mouths
    ######|#####|######
"""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from .._core.arguments import Point
from ..geometry.parts import edges_of, simple_parts

Floats = NDArray[np.float64]

#: The mesh cuts corners straight, which can shut a neck of up to 2√2 radii.
_WIDEST = 2.83
_CORNERS_AT_ONCE = 512


class Gap(NamedTuple):
    """A gap's narrowest place."""

    position: Point
    width: float


def narrow_gaps(floor: BaseGeometry, standing: BaseGeometry, radius: float) -> list[Gap]:
    """The gaps between places to stand, widest first. `standing` is where the body's centre can be."""
    if radius == 0 or standing.is_empty:
        return []
    epsilon = radius / 1000
    shapely.prepare([floor, standing])
    necks = _necks(floor, _WIDEST * radius, epsilon)
    necks = necks[~shapely.intersects(standing, shapely.linestrings(necks))]
    if not len(necks):
        return []
    cuts = shapely.union_all(shapely.buffer(shapely.linestrings(necks), epsilon, cap_style="square"))
    pieces = np.array(simple_parts(floor.difference(cuts)))
    has_room = shapely.intersects(standing, pieces)
    rooms = shapely.multipolygons(pieces[has_room])
    shapely.prepare(rooms)
    narrows = simple_parts(
        shapely.union_all([cuts, *shapely.buffer(pieces[~has_room], epsilon, quad_segs=1)])
    )

    middles, spans = necks.mean(axis=1), necks[:, 1] - necks[:, 0]
    widths = np.hypot(*spans.T)
    aside = spans[:, ::-1] * (1, -1) * (3 * epsilon / widths[:, None])
    mouths = sum(shapely.contains_xy(rooms, *(middles + side * aside).T).astype(int) for side in (1, -1))
    narrow, neck = shapely.STRtree(shapely.points(middles)).query(narrows, "intersects")
    is_gap = np.bincount(narrow, np.take(mouths, neck)) >= 2
    narrowest: dict[int, Gap] = {}
    for index in np.argsort(widths[neck], kind="stable"):
        if is_gap[narrow[index]]:
            x, y = middles[neck[index]].tolist()
            narrowest.setdefault(narrow[index], Gap((x, y), float(widths[neck[index]])))
    return list(narrowest.values())[::-1]


def _necks(floor: BaseGeometry, longest: float, epsilon: float) -> Floats:
    """The two ends of each neck, as an (n, 2, 2) array."""
    rings = shapely.get_rings(simple_parts(shapely.orient_polygons(floor)))
    walls = edges_of(rings)  # the floor is to the left of each
    sizes = shapely.get_num_coordinates(rings) - 1
    previous = np.arange(len(walls)) - 1
    previous[np.cumsum(sizes) - sizes] += sizes
    along = walls[:, 1] - walls[:, 0]
    along /= np.hypot(*along.T)[:, None].clip(1e-300)
    jutting = np.flatnonzero(_cross(along[previous], along) < 0)
    tree = shapely.STRtree(shapely.linestrings(walls))
    found = [np.empty((0, 2, 2))]
    for batch in np.array_split(jutting, len(jutting) // _CORNERS_AT_ONCE + 1):
        which, wall = tree.query(shapely.points(walls[batch, 0]), "dwithin", longest)
        corner = batch[which]
        start = walls[corner, 0]
        reach = np.hypot(*(walls[wall, 1] - walls[wall, 0]).T)
        share = _dot(start - walls[wall, 0], along[wall])
        span = walls[wall, 0] + along[wall] * share.clip(0, reach)[:, None] - start
        # No point beside either end may be nearer. A neck that ends on a corner counts for the wall that it starts.
        is_neck = (_dot(span, along[corner]) <= epsilon) & (_dot(span, along[previous[corner]]) >= -epsilon)
        is_neck &= (share < reach - epsilon) & (
            (share > epsilon) | (_dot(span, along[previous[wall]]) <= epsilon)
        )
        is_neck &= np.hypot(*span.T) > 4 * epsilon
        start, span = start[is_neck], span[is_neck]
        inner = shapely.linestrings(np.stack([start + 0.01 * span, start + 0.99 * span], axis=1))
        found.append(np.stack([start, start + span], axis=1)[shapely.contains_properly(floor, inner)])
    necks = np.concatenate(found)
    _, once = np.unique(np.rint(necks.mean(axis=1) / epsilon), axis=0, return_index=True)
    return necks[once]


def _dot(a: Floats, b: Floats) -> Any:
    return (a * b).sum(axis=1)


def _cross(a: Floats, b: Floats) -> Any:
    return a[:, 0] * b[:, 1] - a[:, 1] * b[:, 0]
