"""Draws the pictures of recipes.md by running its code: `python -m docs.draw_recipes`."""

import re
from collections import defaultdict
from pathlib import Path
from types import CodeType
from typing import Any

import pygame

import trinav
import trinav.pygame as debug

from .pages import blocks

PAGE = Path(__file__).with_name("recipes.md")
#: Pictures are drawn this many times too large and then shrunk, which smooths their edges.
ZOOM = 3
COLOURS = [(0, 114, 178), (213, 94, 0)]

Trails = dict[trinav.Agent, list[tuple[float, float]]]


def run(setup: CodeType, recipe: CodeType) -> tuple[dict[str, Any], Trails]:
    """The names that a recipe leaves, and where each agent was in each frame."""
    names: dict[str, Any] = {}
    trails: Trails = defaultdict(list)
    exec(setup, names)
    play = names["play"]

    def play_and_watch(world: trinav.World, seconds: float) -> list[trinav.Event]:
        events = []
        for _ in range(round(seconds * 60)):
            for agent in world.agents:
                trails[agent].append(agent.position)
            events += play(world, 1 / 60)
        return events

    names["play"] = play_and_watch
    exec(recipe, names)
    return names, trails


def draw(names: dict[str, Any], trails: Trails) -> pygame.Surface:
    """The world as the recipe left it, with its grid, cone or selection box if it has one."""
    world = names["world"]
    surface = pygame.Surface([ZOOM * side for side in world.level.size], depth=32)
    debug.draw_level(surface, world, zoom=ZOOM)
    if "grid" in names:
        debug.draw_grid(surface, names["grid"], zoom=ZOOM, color=(58, 62, 78))
    for name in names.keys() & {"cone", "box"}:
        debug.draw_shape(surface, names[name], zoom=ZOOM, color=(255, 200, 40, 110))
    for number, (agent, trail) in enumerate(trails.items()):
        colour = COLOURS[number if len(trails) == len(COLOURS) else 0]
        points = [pygame.Vector2(point) * ZOOM for point in trail]
        pygame.draw.lines(surface, colour, False, points, ZOOM + 1)
        pygame.draw.circle(surface, colour, points[0], agent.radius * ZOOM, ZOOM + 1)
        pygame.draw.circle(surface, colour, points[-1], agent.radius * ZOOM)
    return pygame.transform.smoothscale(surface, world.level.size)


def main(folder: Path) -> None:
    """Draws each recipe whose section shows a picture."""
    setup, *recipes = blocks(PAGE)
    _, *sections = PAGE.read_text(encoding="utf-8").split("\n## ")
    for recipe, section in zip(recipes, sections, strict=True):
        names, trails = run(setup, recipe)
        for file in re.findall(r"\]\(images/(.+?)\)", section):
            pygame.image.save(draw(names, trails), folder / file)


if __name__ == "__main__":
    main(PAGE.parent / "images")
