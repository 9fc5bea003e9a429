"""Makes shapes that nearly touch share their vertices, so that no sliver of floor is left between them.

Rounding leaves such gaps wherever shapes are turned, projected or saved as text. A gap is always narrowest at
a vertex. So near vertices merge, and a vertex near another shape's edge becomes a vertex of that edge:

    ────────────      ─────●──────
         ●                ╱ ╲
        ╱ ╲

Shared vertices stay shared under any later scaling or rounding. Whatever is near nothing stays as it is.
"""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from ..errors import MapError
from .repair import areas_of
from .rings import Geometries, Rings, as_complex

#: How many times vertices may touch edges, beyond what shapes that lie side by side account for.
_MOST_CONTACTS = 2**22


def weld(
    areas: Sequence[BaseGeometry] | Geometries, tolerance: float, errors: NDArray[np.float64]
) -> Geometries:
    """The valid areas, welded to one another wherever they come within `tolerance`.

    `errors` says how far each may be from its true place. Two are also welded within the sum of their errors.
    """
    welded = np.array(areas, object)
    if len(welded) < 2:
        return welded
    rings = Rings(welded)
    if not len(rings.points):
        return welded
    owner, following = rings.area, rings.following()
    error = errors[owner]
    suspects = _crowded_edges(rings.points, rings.points[following], owner, max(tolerance, 2 * errors.max()))
    vertices, edges = _near_pairs(rings.points, following, owner, suspects, tolerance, error)
    if not len(vertices):
        return welded
    before = rings.points
    rings.points = _merged(before, vertices, error[vertices], error[edges], tolerance)
    moved = (rings.points != before).any(axis=1)
    cut = _insert(rings, following, vertices, edges)
    changed = np.unique(np.r_[owner[moved], owner[cut]])
    if len(changed):
        rings.drop_repeats()
        welded[changed] = rings.areas()[changed]
        for broken in changed[~shapely.is_valid(welded[changed])]:
            # A needle may have been pressed flat, and must still be in the way.
            welded[broken] = areas_of([welded[broken]], 2 * tolerance, tolerance / 1024)[0]
    return welded


def _crowded_edges(
    starts: NDArray[np.float64], ends: NDArray[np.float64], owner: NDArray[np.intp], tolerance: float
) -> NDArray[np.intp]:
    """The edges that share a square of a coarse grid with another area's. Only those need the exact test."""
    spans = ends - starts
    lengths = np.abs(spans).max(axis=1)
    step = max(lengths.mean(), 4 * tolerance)
    counts = (lengths / step).astype(np.intp) + 1
    edge = np.arange(len(starts)).repeat(counts)
    along = (np.arange(len(edge)) - (np.cumsum(counts) - counts)[edge] + 0.5) / counts[edge]
    middles = starts[edge] + spans[edge] * along[:, None] - starts.min(axis=0)
    reach = np.abs(spans[edge]) / (2 * counts[edge, None]) + 2 * tolerance
    # Each piece of an edge is at most a square wide, so the corners of its box find all of its squares.
    low, high = (((middles + side * reach) / (2 * step) + 1).astype(np.int64) for side in (-1, 1))
    slots = 4 * len(edge) + 1
    squares = [(x * 73_856_093 + y) % slots for x in (low[:, 0], high[:, 0]) for y in (low[:, 1], high[:, 1])]
    owner = owner[edge]
    one_owner, is_shared = np.empty(slots, np.intp), np.zeros(slots, bool)
    for square in squares:
        one_owner[square] = owner
    for square in squares:
        is_shared[square[one_owner[square] != owner]] = True
    is_crowded = np.zeros(len(starts), bool)
    for square in squares:
        is_crowded[edge[is_shared[square]]] = True
    return np.flatnonzero(is_crowded)


def _near_pairs(
    points: NDArray[np.float64],
    following: NDArray[np.intp],
    owner: NDArray[np.intp],
    suspects: NDArray[np.intp],
    tolerance: float,
    error: NDArray[np.float64],
) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Each near vertex and edge of different areas. An edge has the number of its first vertex."""
    starts, ends = points[suspects], points[following[suspects]]
    tree = shapely.STRtree(shapely.linestrings(np.stack([starts, ends], axis=1)))
    reach = np.maximum(tolerance, error[suspects] + error.max())[:, None]
    boxes = shapely.linestrings(np.stack([starts - reach, starts + reach], axis=1))
    pairs = [np.empty((2, 0), np.intp)]
    count = 0
    batch = max(_MOST_CONTACTS // max(len(suspects), 1), 256)  # which bounds the memory that a query takes
    for first in range(0, len(suspects), batch):
        box, edge = tree.query(boxes[first : first + batch])
        pair = suspects[np.stack([first + box, edge])]
        vertices, edges = pair = pair[:, owner[pair[0]] != owner[pair[1]]]
        span, offset = points[following[edges]] - points[edges], points[vertices] - points[edges]
        miss = offset - span * np.clip(_along(offset, span), 0, 1)[:, None]
        pairs.append(
            pair[:, (miss * miss).sum(axis=1) <= np.maximum(tolerance, error[vertices] + error[edges]) ** 2]
        )
        count += pairs[-1].shape[1]
        if count > _MOST_CONTACTS + 16 * len(suspects):
            x, y = points[pairs[-1][0, -1]]
            raise MapError(f"too many shapes lie on one another, as at ({x:g}, {y:g}); remove the copies")
    vertices, edges = np.concatenate(pairs, axis=1)
    return vertices, edges


def _merged(
    points: NDArray[np.float64],
    touching: NDArray[np.intp],
    own_error: NDArray[np.float64],
    other_error: NDArray[np.float64],
    tolerance: float,
) -> NDArray[np.float64]:
    """The points, with near ones among `touching` made equal. Each of those comes with the error of what it touches."""
    places, place_of = np.unique(as_complex(points[touching]), return_inverse=True)
    spots = np.column_stack([places.real, places.imag])
    error, reach = np.full(len(spots), np.inf), np.full(len(spots), tolerance)
    np.minimum.at(error, place_of, own_error)
    # Both of a pair may move by their errors to whole numbers.
    np.maximum.at(reach, place_of, 2 * (own_error + other_error))
    # Whole numbers win, so that a shape comes to a wall of cells, and does not bend the wall to itself.
    whole = np.round(spots)
    spots = np.where(np.abs(spots - whole) <= np.maximum(tolerance, error)[:, None], whole, spots)
    # Of spots that merge, the one with the least error stays.
    order = np.argsort(error, kind="stable")
    spots, reach = spots[order], reach[order, None]
    tree = shapely.STRtree(shapely.points(spots))
    spot, neighbour = tree.query(shapely.linestrings(np.stack([spots - reach, spots + reach], axis=1)))
    first = np.arange(len(spots))
    np.minimum.at(first, spot, neighbour)
    merged = points.copy()
    merged[touching] = spots[first[first]][np.argsort(order)[place_of]]
    return merged


def _insert(
    rings: Rings, following: NDArray[np.intp], vertices: NDArray[np.intp], edges: NDArray[np.intp]
) -> NDArray[np.intp]:
    """Puts each vertex into its edge, where it needs to be. Gives the edges that were cut."""
    points = rings.points
    along = _along(points[vertices] - points[edges], points[following[edges]] - points[edges])
    is_inner = (along > 0) & (along < 1)
    # What lies exactly on a level or upright edge stays on it under any rounding, unless the edge is bent.
    is_exact = ((points[vertices] == points[edges]) & (points[edges] == points[following[edges]])).any(axis=1)
    is_inner &= np.isin(edges, edges[is_inner & ~is_exact])
    vertices, edges, along = vertices[is_inner], edges[is_inner], along[is_inner]
    order = np.lexsort((along, edges))
    rings.points = np.insert(points, edges[order] + 1, points[vertices[order]], axis=0)
    rings.ring = np.insert(rings.ring, edges[order] + 1, rings.ring[edges[order]])
    return edges


def _along(offset: NDArray[np.float64], span: NDArray[np.float64]) -> NDArray[np.float64]:
    """How far along each span the offset lies, as a fraction of it."""
    squared = (span * span).sum(axis=1)
    fractions: NDArray[np.float64] = (offset * span).sum(axis=1) / np.where(squared > 0, squared, 1)
    return fractions
