"""Draws a grid's cells."""

from __future__ import annotations

import numpy as np
import pygame

from .._core.arguments import PointLike
from ..grid import Grid
from .view import Color, View

_CLOSED_ALPHA, _LINE_ALPHA = 110, 170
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
    """Tints the closed cells, and rules the lines between cells where those are large enough to tell apart."""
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
    alpha = shades.take(under)
    if grid.cell_size * view.zoom >= _SMALLEST_RULED:
        alpha[:, 1:][under[:, 1:] != under[:, :-1]] = _LINE_ALPHA
        alpha[1:][under[1:] != under[:-1]] = _LINE_ALPHA
    overlay = pygame.Surface((width, height), pygame.SRCALPHA)
    overlay.fill(color)
    pygame.surfarray.pixels_alpha(overlay)[:] = alpha.T
    surface.blit(overlay, (0, 0))
