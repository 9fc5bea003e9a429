"""Which tiles a grid has: those of the map, and more where floor lies beyond them."""

from __future__ import annotations

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..._core.arguments import Point
from ...geometry.tiling import COLUMNS, Tiling
from ...level import Level

#: The most cells that a grid may have, which is 8,192 × 4,096.
MOST_CELLS = 2**25


def tiling_for(level: Level, cell_size: float | None) -> tuple[Tiling, float]:
    """The cells of a grid, and its `cell_size`."""
    left, top, right, bottom = level.bounds
    if cell_size is None and level.tile_size:
        (width, height), cell_size = level.tile_size, min(level.tile_size)
        if level._tiling is not None:
            return level._tiling, cell_size
    else:
        width = height = cell_size = cell_size or max(right - left, bottom - top) / 128
    return Tiling.of_parallelograms((left, top), (width, 0.0), (0.0, height)), cell_size


def is_upright(tiling: Tiling) -> bool:
    """Whether the tiles are squares or oblongs, in level rows."""
    return not (tiling.stagger or tiling.across[1] or tiling.down[0])


def extent_of(tiling: Tiling, points: NDArray[np.float64], epsilon: float) -> tuple[float, ...]:
    """The first column and row of the tiles for a floor with these corners, and the column and row after them."""
    places = _along_axes(tiling, points - tiling.centre)
    low, high = places.min(axis=0), places.max(axis=0)
    if tiling.stagger:  # Staggered rows overlap, so only the tiles that may lie wholly on the floor count.
        reach = np.abs(_along_axes(tiling, np.array(tiling.corners))).max(axis=0) - 8 * epsilon
        first, last = np.ceil(low + reach), np.floor(high - reach)
        first[0], last[0] = (first[0] + tiling.shifts_even) // 2, (last[0] + tiling.shifts_even) // 2
        order = -1 if tiling.stagger == COLUMNS else 1
        first, after = first[::order], last[::order] + 1
    else:
        first, after = np.floor(low + 0.5 + epsilon), np.ceil(high + 0.5 - epsilon)
    corner, size = np.reshape(tiling.region, (2, 2))
    if size.all():
        first, after = np.minimum(first, corner), np.maximum(after, corner + size)
    return (*first.tolist(), *np.maximum(after, first + 1).tolist())


def tiles_under_box(tiling: Tiling, size: Point, most_u: int, most_v: int) -> NDArray[np.float64]:
    """The tiles that an upright box overlaps from the centre of one, as (v, first u, last u) for each row."""
    corners = np.array(tiling.corners)
    # They overlap unless a side of the box or of the tile parts them.
    axes = np.vstack([np.eye(2), np.diff(corners[: len(corners) // 2 + 1], axis=0)[:, ::-1] * (1, -1)])
    room = ((corners @ axes.T).max(axis=0) + np.abs(axes) @ size / 2) * (1 - 1e-9)
    v = np.arange(-most_v, most_v + 1)
    by_u, by_v = axes @ tiling.across, v[:, None] * (axes @ tiling.down)
    with np.errstate(divide="ignore", invalid="ignore"):
        limits = (-room - by_v) / by_u, (room - by_v) / by_u
    first = np.maximum(np.ceil(np.minimum(*limits).max(axis=1)), -most_u)
    last = np.minimum(np.floor(np.maximum(*limits).min(axis=1)), most_u)
    return np.column_stack([v, first, last]).compress(first <= last, axis=0)


def check_size(across: float, down: float, cell_size: float) -> None:
    """Refuses a grid of too many cells."""
    if max(across / cell_size, 1) * max(down / cell_size, 1) > MOST_CELLS:
        fitting = 1.01 * max(math.sqrt(across * down / MOST_CELLS), max(across, down) / MOST_CELLS)
        raise ValueError(
            f"cell_size {cell_size:g} gives {across / cell_size:,.6g} × {down / cell_size:,.6g} cells, "
            f"and the limit is {MOST_CELLS:,}; use a cell_size of {fitting:.3g} or more, or a NavMesh"
        )


def _along_axes(tiling: Tiling, offsets: NDArray[Any]) -> NDArray[np.float64]:
    """Pixels as (u, v), or on a staggered map as (half tiles along a row, rows)."""
    (across_x, across_y), (down_x, down_y) = tiling.across, tiling.down
    area = across_x * down_y - across_y * down_x
    x, y = offsets.T
    u, v = (x * down_y - y * down_x) / area, (y * across_x - x * across_y) / area
    if not tiling.stagger:
        return np.column_stack([u, v])
    return np.column_stack([2 * u + v, v] if len(tiling.corners) == 6 else [u - v, u + v])
