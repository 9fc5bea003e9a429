"""Draws thousands of walkers: NumPy works out what goes where, and one call blits them all."""

import numpy as np

import trinav

from . import sprites
from .canvas import FEET, Canvas

STEPS = 4  # frames to an outfit


def draw_crowd(canvas: Canvas, world: trinav.World, skip: int) -> None:
    """Draws the world's agents but the first `skip`, with nearer ones in front."""
    facing_right, facing_left = (sprites.frames("folk", canvas.scale, mirrored) for mirrored in (False, True))
    images = facing_right + facing_left
    side = images[0].get_width()
    corners = world.positions[skip:] * canvas.zoom - (canvas.left + side / 2, canvas.top + side * FEET)
    shown = np.flatnonzero(((corners > -side) & (corners < canvas.surface.get_size())).all(axis=1))
    shown = shown[np.argsort(corners[shown, 1])]
    velocities = world.velocities[skip:][shown] * canvas.zoom / canvas.scale
    step = np.where(np.hypot(*velocities.T) > 4, (int(canvas.time * 9) + shown // 7) % STEPS, 0)
    frames = shown * STEPS % len(facing_right) + step + (velocities[:, 0] < -2) * len(facing_right)
    # Pairs are made one at a time: thousands of lists a frame would keep the garbage collector busy.
    places = zip(*corners[shown].astype(int).T.tolist(), strict=True)
    canvas.surface.blits(zip(map(images.__getitem__, frames.tolist()), places, strict=True), False)
