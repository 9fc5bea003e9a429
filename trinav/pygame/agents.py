"""Draws paths and agents."""

from __future__ import annotations

import math
from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise, repeat
from typing import Any

import numpy as np
import pygame
from numpy.typing import NDArray

from .._core.arguments import PointLike, as_number, as_points
from ..crowd.agent import Agent
from ..ledges.trail import trail_of
from ..path import Path
from ..world.world import World
from .view import Color, View

AGENT_COLOR = (0, 114, 178)
#: Discs up to this radius, in pixels, are drawn once and then copied.
_LARGEST_STAMP = 64


def draw_path(
    surface: pygame.Surface,
    path: Path | Iterable[PointLike] | None,
    offset: PointLike = (0, 0),
    zoom: float = 1,
    *,
    color: Color = (213, 94, 0),
    width: int = 2,
) -> None:
    """Draws a path or a list of points, with dots at its points, arcs for jumps and thin lines for links."""
    view = View(surface, offset, zoom)
    width = min(math.ceil(as_number(width, "width", 0, False)), max(surface.get_size()))
    points = [] if path is None else as_points(path, "a path's points")
    links = {(path._found[at], path._found[at + 1]) for at in path.links} if isinstance(path, Path) else ()
    trail = trail_of(path) if isinstance(path, Path) else None
    arcs = {} if trail is None else {(line[0], line[-1]): line for line in trail.lines()}
    for ends in pairwise(points):
        for a, b in pairwise(arcs.get(ends, ends)):
            view.line(color, a, b, 1 if ends in links else width)
    for point in points:
        view.circle(color, point, width + 1)


def draw_agent(
    surface: pygame.Surface,
    agent: Agent,
    offset: PointLike = (0, 0),
    zoom: float = 1,
    *,
    color: Color = AGENT_COLOR,
) -> None:
    """Draws an agent's body, the way it faces and what is left of its path."""
    view = View(surface, offset, zoom)
    if not isinstance(agent, Agent):
        raise TypeError(f"agent must be a trinav.Agent, as world.add_agent() gives, not {agent!r}")
    for a, b in pairwise(agent.waypoints):
        view.line(color, a, b, 1)
    x, y = agent.position
    angle = math.radians(agent.heading)
    if agent.size is None:
        view.circle(color, (x, y), max(agent.radius * view.zoom, 2))
    else:
        _draw_boxes(view, color, np.array([(x, y)]), np.array([agent.size]))
    across, down = agent.size or (2 * agent.radius, 2 * agent.radius)
    view.line("white", (x, y), (x + across / 2 * math.cos(angle), y + down / 2 * math.sin(angle)), 1)


def draw_agents(
    surface: pygame.Surface,
    world: World,
    offset: PointLike = (0, 0),
    zoom: float = 1,
    *,
    color: Color = AGENT_COLOR,
    image: pygame.Surface | None = None,
) -> None:
    """Draws all of a world's agents, quickly enough for thousands: as their bodies, or as `image`, unscaled."""
    view = View(surface, offset, zoom)
    if not isinstance(world, World):
        raise TypeError(f"world must be a trinav.World, not {world!r}")
    if not isinstance(image, pygame.Surface | None):
        raise TypeError(f"image must be a pygame.Surface, as pygame.image.load() gives, not {image!r}")
    with world._lock:
        positions, radii, boxes = world.positions, world.radii, world.sizes
    if image is not None:
        _stamp(view, image, positions)
        return
    if (is_box := boxes[:, 0] > 0).any():
        _draw_boxes(view, color, positions[is_box], boxes[is_box])
        positions, radii = positions[~is_box], radii[~is_box]
    sizes = np.maximum(np.rint(radii * view.zoom), 1)
    for size in np.unique(sizes).tolist():
        if size <= _LARGEST_STAMP:
            _stamp(view, disc(int(size), tuple(pygame.Color(color))), positions[sizes == size])
        else:
            for position in positions[sizes == size].tolist():
                view.circle(color, position, size)


@lru_cache(maxsize=256)
def disc(radius: int, color: tuple[int, ...]) -> pygame.Surface:
    """A picture of a disc. It is shared, so copy it before drawing on it."""
    image = pygame.Surface((2 * radius, 2 * radius), depth=32)
    clear = (color[0] ^ 128, color[1], color[2])
    image.fill(clear)
    pygame.draw.circle(image, color, (radius, radius), radius)
    image.set_colorkey(clear, pygame.RLEACCEL)
    return image


def _draw_boxes(view: View, color: Color, centres: NDArray[np.float64], sizes: NDArray[np.float64]) -> None:
    lows, highs = centres - sizes / 2, centres + sizes / 2
    shown, limit, color = view.shows(lows, highs), view.surface.get_size(), pygame.Color(color)
    lows, highs = (np.clip(np.rint(view.pixels(each[shown])), 0, limit) for each in (lows, highs))
    for rect in np.hstack([lows, np.maximum(highs - lows, 1)]).astype(int).tolist():
        view.surface.fill(color, rect)


def _stamp(view: View, image: pygame.Surface, centres: NDArray[np.float64]) -> None:
    half = np.array(image.get_size()) / (2 * view.zoom)
    corners = centres - half
    pixels = np.rint(view.pixels(corners[view.shows(corners, centres + half)])).astype(int)
    places = zip(pixels[:, 0].tolist(), pixels[:, 1].tolist(), strict=True)
    copies: Any = zip(repeat(image), places, strict=False)  # pygame's stubs ask for a sequence
    view.surface.blits(copies, False)
