"""Traces the outline of a grid of cells."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from .._core.buffers import as_ints, ints
from ..errors import MapError
from .contour_tracing import join_runs, walk_rings

#: In a map, or in the block that bounds an infinite one.
MOST_CELLS = 8192 * 8192
#: An outline may have no more. A cave of 4,096 × 4,096 cells has about two million.
MOST_CORNERS = 16_000_000


def outline(
    inside: NDArray[np.bool_],
    transform: Callable[[NDArray[np.float64]], NDArray[np.float64]] | None = None,
    every_column: bool = False,
) -> BaseGeometry:
    """The area of the true cells, where `inside[y, x]` covers the square from (x, y) to (x + 1, y + 1).

    It is a valid multipolygon with vertices only at its corners, or with `every_column` also at each whole x.
    `transform` moves the (n, 2) array of vertices.
    """
    stride = inside.shape[1] + 2
    # Flat, with a border. Point p is the top left of cell p + stride + 1, and the bottom right of cell p.
    cells = np.pad(inside, 1).reshape(-1)
    changes = cells[1:] != cells[:-1]
    corners, is_pinch = _corners(cells, changes, stride)
    if not len(corners):
        return shapely.MultiPolygon()
    region_of = _regions(changes, stride)
    order, ring_starts = _rings(corners, is_pinch, cells, stride, region_of)

    # A ring's first corner is a top left one. The floor is inside that of a shell, and above that of a hole.
    firsts = corners[order[ring_starts]]
    is_shell = cells[firsts + stride + 1]
    rings = np.argsort(region_of(firsts + 1 + is_shell * stride), kind="stable")
    sizes = np.diff(ring_starts, append=len(order))[rings]
    offsets = np.r_[0, np.cumsum(sizes + 1)]
    steps = np.arange(offsets[-1]) - offsets[:-1].repeat(sizes + 1)
    steps[offsets[1:] - 1] = 0  # each ring ends where it began
    path = corners[order[ring_starts[rings].repeat(sizes + 1) + steps]]
    if every_column:
        path, offsets = _with_every_column(path, offsets, stride)
    points = np.column_stack(np.divmod(path, stride)[::-1]).astype(float)
    polygons = np.r_[np.flatnonzero(is_shell[rings]), len(rings)]
    return shapely.from_ragged_array(
        shapely.GeometryType.MULTIPOLYGON,
        transform(points) if transform else points,
        (offsets, polygons, np.array([0, len(polygons) - 1])),
    )[0]


def _corners(
    cells: NDArray[np.bool_], changes: NDArray[np.bool_], stride: int
) -> tuple[NDArray[np.intp], NDArray[np.bool_]]:
    """The corners in reading order. A pinch, where two cells touch diagonally, is listed twice."""
    upper, lower = changes[:-stride], changes[stride:]
    pinches = upper & lower & (cells[: -stride - 1] != cells[stride:-1])
    is_corner = (upper != lower) | pinches
    _check_corners(np.count_nonzero(is_corner) + np.count_nonzero(pinches))
    corners = np.flatnonzero(is_corner)
    corners = corners.repeat(1 + pinches[corners])
    return corners, pinches[corners]


def _regions(changes: NDArray[np.bool_], stride: int) -> Callable[[NDArray[Any]], NDArray[np.intc]]:
    """A function that numbers true cells by the region, joined through edges, that they are in."""
    ends = np.flatnonzero(changes) + 1
    starts = np.ascontiguousarray(ends[::2])
    regions = ints(len(starts))
    join_runs(as_ints(starts), as_ints(ends[1::2]), stride, regions)
    return lambda cells: np.asarray(regions)[np.searchsorted(starts, cells, "right") - 1]


def _rings(
    corners: NDArray[np.intp],
    is_pinch: NDArray[np.bool_],
    cells: NDArray[np.bool_],
    stride: int,
    region_of: Callable[[NDArray[Any]], NDArray[np.intc]],
) -> tuple[NDArray[np.intc], NDArray[np.intc]]:
    """The corners' numbers, ring by ring, and where each ring starts among them.

    Corners pair off along each row, and down each column. Of a pinch's two, the first has the edge to
    the left. No ring may touch itself, so rings turn around the true cells of a pinch where those are of two
    regions, and around the false cells where they are of one.
    """
    pairs = np.flatnonzero(is_pinch)[::2]
    pinches = corners[pairs]
    falls = cells[pinches]  # whether the true cells are the top left and bottom right ones
    is_one_region = region_of(pinches + ~falls) == region_of(pinches + stride + falls)
    swapped = pairs[falls == is_one_region]  # where the edge from the left turns down
    upper_first = np.arange(len(corners))
    upper_first[swapped] += 1
    upper_first[swapped + 1] -= 1
    by_column = upper_first[np.argsort((corners % stride).astype(np.min_scalar_type(stride)), kind="stable")]
    vertical = np.empty(len(corners), np.intc)
    vertical[by_column[::2]] = by_column[1::2]
    vertical[by_column[1::2]] = by_column[::2]
    order, ring_starts = ints(len(corners)), ints(len(corners) // 4)
    count = walk_rings(as_ints(vertical), order, ring_starts)
    return np.asarray(order), np.asarray(ring_starts)[:count]


def _with_every_column(
    path: NDArray[np.intp], offsets: NDArray[np.intp], stride: int
) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The rings with each level edge cut into pieces of one cell."""
    across = np.diff(path % stride, append=0)
    across[offsets[1:] - 1] = 0
    counts = np.maximum(np.abs(across), 1)
    starts = np.r_[0, np.cumsum(counts)]
    _check_corners(starts[-1])
    steps = np.arange(starts[-1]) - starts[:-1].repeat(counts)
    return path.repeat(counts) + steps * np.sign(across).repeat(counts), starts[offsets]


def _check_corners(count: int | np.integer[Any]) -> None:
    if count > MOST_CORNERS:
        raise MapError(
            f"too many vertices in the cells' outline: {count:,}, where the limit is {MOST_CORNERS:,}"
        )
