"""What is left of a view when some polygons cast their shadows over it."""

from __future__ import annotations

import math
from collections.abc import Sequence

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from .._core.arguments import Point
from .parts import polygons_of

#: In radians. A narrower sector is a rounding error, and would be a spike in the outline.
_NARROWEST = 1e-9
#: The outline has a vertex in each of these directions, so that where nothing is in the way it stays far out.
_COMPASS = np.linspace(-math.pi, math.pi, 9)


def unshadowed(view: BaseGeometry, eye: Point, polygons: Sequence[BaseGeometry]) -> BaseGeometry:
    """The part of a view that is neither in nor behind the polygons. They must not overlap, nor hold the eye."""
    left, top, right, bottom = np.subtract(view.bounds, (*eye, *eye))
    tails, heads = _facing_edges(polygons, eye)
    low, high = np.minimum(tails, heads), np.maximum(tails, heads)
    is_near = (low <= (right, bottom)).all(axis=1) & (high >= (left, top)).all(axis=1)
    if not is_near.any():
        return view
    far = 2 * math.hypot(max(-left, right), max(-top, bottom))
    lit = shapely.polygons(_outline(tails[is_near], heads[is_near], far) + eye)
    return polygons_of(
        shapely.intersection(view, lit if lit.is_valid else polygons_of(shapely.make_valid(lit)))
    )


def _facing_edges(
    polygons: Sequence[BaseGeometry], eye: Point
) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """The ends of the edges that face the eye, as offsets from it. The angle grows from tail to head."""
    rings, owners = shapely.get_rings(np.array(polygons, object), return_index=True)
    # Each ring is read in the direction that has the polygon on its right.
    is_shell = np.diff(owners, prepend=-1) > 0
    is_reversed = shapely.is_ccw(rings) == is_shell
    points, ring_of = shapely.get_coordinates(rings, return_index=True)
    first = np.flatnonzero(ring_of[:-1] == ring_of[1:])
    turn = is_reversed[ring_of[first]]
    tails, heads = points[first + turn] - eye, points[first + ~turn] - eye
    faces = tails[:, 0] * heads[:, 1] > tails[:, 1] * heads[:, 0]
    return tails[faces], heads[faces]


def _outline(tails: NDArray[np.float64], heads: NDArray[np.float64], far: float) -> NDArray[np.float64]:
    """The ring of what the origin sees. The edges' ends part the plane into sectors, each with one nearest edge."""
    starts, ends = np.arctan2(tails[:, 1], tails[:, 0]), np.arctan2(heads[:, 1], heads[:, 0])
    angles = np.sort(np.concatenate([starts, ends, _COMPASS]))
    angles = angles[np.diff(angles, prepend=-math.inf) > _NARROWEST]
    middles = (angles[:-1] + angles[1:]) / 2
    # Every pair of an edge and a sector that it spans. An edge spans less than half a turn.
    first = np.searchsorted(middles, starts)
    counts = np.searchsorted(middles, ends) - first + len(middles) * (starts - ends > math.pi / 2)
    counts = np.maximum(counts, 0)
    edges = np.repeat(np.arange(len(tails)), counts)
    sectors = (np.arange(len(edges)) + np.repeat(first + counts - np.cumsum(counts), counts)) % len(middles)

    def distances(edges: NDArray[np.intp], angles: NDArray[np.float64]) -> NDArray[np.float64]:
        (x, y), (run, rise) = tails[edges].T, (heads[edges] - tails[edges]).T
        along = np.maximum(np.cos(angles) * rise - np.sin(angles) * run, 1e-100)
        ends = np.maximum(np.hypot(x, y), np.hypot(x + run, y + rise))
        return np.minimum((x * rise - y * run) / along, ends)  # type: ignore[no-any-return]

    order = np.lexsort((distances(edges, middles[sectors]), sectors))
    order = order[np.diff(sectors[order], prepend=-1) > 0]
    nearest = np.full(len(middles), -1)
    nearest[sectors[order]] = edges[order]
    # Sectors in a row that have one edge need no vertex between them.
    changes = np.flatnonzero((np.diff(nearest, prepend=-2) != 0) | (nearest < 0))
    sides = np.stack([angles[changes], angles[np.append(changes[1:], len(middles))]], axis=1).ravel()
    nearest = np.repeat(nearest[changes], 2)
    reach = np.where(nearest < 0, far, distances(nearest, sides))
    ring = np.stack([reach * np.cos(sides), reach * np.sin(sides)], axis=1)
    is_apart = np.hypot(*(ring - np.roll(ring, 1, axis=0)).T) > 4 * _NARROWEST * reach
    return ring[is_apart]  # type: ignore[no-any-return]
