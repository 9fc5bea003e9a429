"""Rows for bodies other than discs that walk: boxes, the game's own, and jumpers, who see the map from the side."""

from collections.abc import Iterator
from types import SimpleNamespace
from typing import Any

import trinav
import trinav.pygame

from .site import Row, Site, mean, once, using

BOX, JUMPER, SPEED = (12, 8), (10, 14), 120


def _ledges(site: Site) -> trinav.Ledges:
    return trinav.World(site.level).ledges(JUMPER, SPEED, trinav.Jumping())


def _hundred(site: Site, **options: Any) -> trinav.World:
    world = trinav.World(site.level)
    for start, goal in site.pairs[:100]:
        world.add_agent(start, **options).go_to(goal)
    return world


def rows() -> Iterator[Row]:
    """Most have a world of their own, so that its meshes and ledges take no budget from other rows."""
    yield once("NavMesh, for a box", lambda s: trinav.NavMesh(s.level, size=BOX))
    yield using("A path for a box", lambda s: trinav.NavMesh(s.level, size=BOX), trinav.NavMesh.find_path)
    for name, options in ("boxes", {"size": BOX}), ("jumpers", {"size": JUMPER, "jumping": trinav.Jumping()}):
        yield using(
            f"A frame of 100 {name}",
            lambda s, o=options: _hundred(s, **o),
            lambda it, a, b: it.update(1 / 60),
        )
    yield mean("World.track", lambda s, a, b: s.world.track(SimpleNamespace(position=a), radius=5).remove())
    yield mean("Jumping", lambda s, a, b: trinav.Jumping())
    yield mean(
        "World.add_platform, Platform.remove", lambda s, a, b: s.world.add_platform((*a, 48, 4)).remove()
    )
    yield mean("World.add_ladder, Ladder.remove", lambda s, a, b: s.world.add_ladder((*a, 16, 64)).remove())
    yield once("World.ledges, to its first path", lambda s: _ledges(s).find_path(*s.pairs[0]))
    yield using("Ledges.find_path", _ledges, trinav.Ledges.find_path)
    yield using("Ledges.floors", _ledges, lambda it, a, b: it.floors())
    for name in "ground_under", "reachable", "unreachable", "traps":
        yield using(f"Ledges.{name}", _ledges, lambda it, a, b, name=name: getattr(it, name)(a))
    yield using(
        "draw_ledges", lambda s: (s.screen, _ledges(s)), lambda it, a, b: trinav.pygame.draw_ledges(*it)
    )
