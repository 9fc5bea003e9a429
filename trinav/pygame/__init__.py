"""Sprites and debug drawing, for pygame and pygame-ce. Nothing else in trinav imports either.

Each drawing function takes a camera: a map point is drawn at `(point - offset) * zoom`.
"""

try:
    import pygame as _pygame  # noqa: F401
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        "trinav.pygame needs pygame: run `pip install pygame-ce` or `pip install pygame`", name="pygame"
    ) from error

from .agents import draw_agent, draw_agents, draw_path
from .grids import draw_grid
from .ledges import draw_ledges
from .maps import draw_level, draw_mesh
from .shapes import draw_shape
from .sprite import AgentSprite

__all__ = [
    "AgentSprite",
    "draw_agent",
    "draw_agents",
    "draw_grid",
    "draw_ledges",
    "draw_level",
    "draw_mesh",
    "draw_path",
    "draw_shape",
]
