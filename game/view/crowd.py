"""Draws thousands of walkers: NumPy works out what goes where, and one call blits them all."""

import numpy as np

import trinav

from . import sprites
from .canvas import FEET, Canvas

STEPS = 4  # frames to an outfit


def draw_crowd(canvas: Canvas, world: trinav.World, skip: trinav.Agent) -> None:
    """Draws the world's agents but for one, with nearer ones in front."""
    facing_right, facing_left = (sprites.frames("folk", canvas.scale, mirrored) for mirrored in (False, True))
    images = facing_right + facing_left
    side = images[0].get_width()
    positions = world.positions
    shown = canvas.in_view(positions, margin=side)
    shown = shown[(positions[shown] != skip.position).any(axis=1)]
    velocities = world.velocities[shown] * canvas.zoom / canvas.scale
    step = np.where(np.hypot(*velocities.T) > 4, (int(canvas.time * 9) + shown // 7) % STEPS, 0)
    frames = shown * STEPS % len(facing_right) + step + (velocities[:, 0] < -2) * len(facing_right)
    canvas.stamp([images[frame] for frame in frames.tolist()], positions[shown], (side / 2, side * FEET))
