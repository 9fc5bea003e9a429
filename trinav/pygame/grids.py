"""Draws a grid's cells."""

from __future__ import annotations

import numpy as np
import pygame
from numpy.typing import NDArray

from .._core.arguments import PointLike
from ..grid import Grid
from ..grid.cells.jump_table import DIRECTIONS
from ..grid.cells.raster import CLOSED, CUT
from .view import Color, View

_CLOSED_ALPHA, _LINE_ALPHA, _WALL_ALPHA = 110, 170, 255
# In the screen's pixels.
_SMALLEST_RULED = 4


def draw_grid(
    surface: pygame.Surface,
    grid: Grid,
    offset: PointLike = (0, 0),
    zoom: float = 1,
    *,
    color: Color = (214, 120, 40),
) -> None:
    """Tints the closed cells, and rules the lines between cells where those are large enough to tell apart.

    A line is bolder where it cannot be crossed although both of its cells are open, as at a thin wall.
    """
    view = View(surface, offset, zoom)
    if not isinstance(grid, Grid):
        raise TypeError(f"grid must be a trinav.Grid, such as world.grid(radius), not {grid!r}")
    width, height = surface.get_size()
    if not (width and height):
        return
    with grid._context.lock:
        shades = np.append(np.where(grid.open, np.uint8(0), np.uint8(_CLOSED_ALPHA)), np.uint8(0))
        under = grid._context.current_layout().indices_under(
            view.left, view.top, 1 / view.zoom, width, height
        )
        walled = _walled(grid, under)
    alpha = shades.take(under)
    if grid.cell_size * view.zoom >= _SMALLEST_RULED:
        alpha[:, 1:][under[:, 1:] != under[:, :-1]] = _LINE_ALPHA
        alpha[1:][under[1:] != under[:-1]] = _LINE_ALPHA
        alpha[walled] = _WALL_ALPHA
    overlay = pygame.Surface((width, height), pygame.SRCALPHA)
    overlay.fill(color)
    pygame.surfarray.pixels_alpha(overlay)[:] = alpha.T
    surface.blit(overlay, (0, 0))


def _walled(grid: Grid, under: NDArray[np.intc]) -> NDArray[np.bool_]:
    """The pixels on each side of the edges that no move crosses between open cells. `under` has each pixel's tile."""
    layout, usual = grid._context.current_layout(), grid._context.usual
    assert usual is not None
    walled = np.zeros(under.shape, bool)
    flags = np.asarray(usual.filtered.table.flags)
    if flags.max() <= CLOSED:
        return walled
    numbers = layout.by_tile(np.arange(layout.count, dtype=np.intc)).ravel()
    for before, after in (np.s_[:, :-1], np.s_[:, 1:]), (np.s_[:-1], np.s_[1:]):
        is_edge = (under[before] != under[after]) & (under[before] >= 0) & (under[after] >= 0)
        ends = numbers[under[before][is_edge]], numbers[under[after][is_edge]]
        first, last = np.minimum(*ends), np.maximum(*ends)
        is_cut = np.zeros(len(first), bool)
        for direction in (0, 2, 3) if layout.is_hexagonal else (0, 2):
            across, down = DIRECTIONS[direction]
            is_cut |= (last - first == across + down * layout.width) & (flags[first] & CUT << direction > 0)
        is_edge[is_edge] = is_cut & ((flags[first] | flags[last]) & CLOSED == 0)
        walled[before] |= is_edge
        walled[after] |= is_edge
    return walled
