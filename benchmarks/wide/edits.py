"""Rows for edits. Meshes and grids take an edit in when they are next used, so each is followed by a query."""

import copy
from collections.abc import Callable, Iterator
from typing import Any

import trinav

from ..loading import TILE
from .agents import crowd
from .queries import RANGE
from .site import RADIUS, Ask, Row, Site, mean, once, using

FOLLOWERS: dict[str, Ask] = {
    "contains": lambda s, a, b: s.mesh.contains(a),
    "a mesh path": lambda s, a, b: s.mesh.find_path(a, b),
    "a grid path": lambda s, a, b: s.grid.find_path(a, b),
}
EDITS: dict[str, Callable[[trinav.World, Any, Any], Any]] = {
    "World.add_obstacle, Obstacle.remove": lambda world, a, b: world.add_obstacle((*a, 20, 20)),
    "A long fence on and off": lambda world, a, b: world.add_obstacle([a, b]),
    "World.add_terrain, TerrainArea.remove": lambda world, a, b: world.add_terrain((*a, 48, 48), 2),
    "World.add_link, Link.remove": lambda world, a, b: world.add_link(a, b, 100),
    "World.add_door, Door.remove": lambda world, a, b: world.add_door((*a, 4, 32)),
}


def undone() -> Iterator[Row]:
    """Edits that leave the site as it was."""
    for name, edit in EDITS.items():
        for query, ask in FOLLOWERS.items():
            yield mean(f"{name}, {query}", _on_and_off(edit, ask))
    for query, ask in {
        "a random point": lambda s, a, b: s.mesh.random_point(s.rng),
        "a view": lambda s, a, b: s.world.visible_area(a, RANGE),
        "a grid view": lambda s, a, b: s.grid.field_of_view(a, RANGE),
        "an island": lambda s, a, b: s.mesh.island(a),
    }.items():
        yield mean(
            f"A crate on and off, {query}", _on_and_off(EDITS["World.add_obstacle, Obstacle.remove"], ask)
        )
    for query, ask in FOLLOWERS.items():
        for name, (make, change) in _changes().items():
            yield _changed(f"{name}, {query}", make, change, ask)


def _on_and_off(edit: Callable[[trinav.World, Any, Any], Any], ask: Ask) -> Ask:
    def job(site: Site, a: Any, b: Any) -> None:
        handle = edit(site.world, a, b)
        ask(site, *next(site.fresh_pairs))
        handle.remove()

    return job


def _changes() -> dict[str, tuple[Any, Any]]:
    crate, _, mud, link, door = EDITS.values()
    return {
        "Obstacle.move_to": (crate, lambda it, a: it.move_to((*a, 20, 20))),
        "TerrainArea.move_to": (mud, lambda it, a: it.move_to((*a, 48, 48))),
        "Door.toggle": (door, lambda it, a: it.toggle()),
        "Door.open or Door.close": (door, lambda it, a: it.close() if it.is_open else it.open()),
        "Link.enabled, set": (link, lambda it, a: setattr(it, "enabled", not it.enabled)),
    }


def _changed(name: str, make: Any, change: Any, ask: Ask) -> Row:
    def measure(site: Site) -> Any:
        def job(handle: Any, a: Any, _: Any) -> None:
            change(handle, a)
            ask(site, *next(site.fresh_pairs))

        return using(name, lambda s: make(s.world, *s.pairs[0]), job)[1](site)

    return name, measure


def whole_worlds() -> Iterator[Row]:
    """Saving and loading."""
    yield crowd("World.save, 100 agents", 100, lambda s, a, b: s.world.save())
    yield crowd("World.load, with the save", 100, lambda s, a, b: trinav.World.load(s.level, s.world.save()))
    yield crowd("deepcopy of a world", 100, lambda s, a, b: copy.deepcopy(s.world))


def lasting() -> Iterator[Row]:
    """Edits that cannot be undone."""
    yield once("World.replace_level, a mesh path", _replace_level)
    for query, ask in FOLLOWERS.items():
        yield mean(
            f"World.add_floor, {query}",
            lambda s, a, b, ask=ask: (s.world.add_floor((a[0], b[1], TILE, TILE)), ask(s, a, b)),
        )


def _replace_level(site: Site) -> None:
    site.world.replace_level(copy.copy(site.level))
    site.world.find_path(*site.pairs[0], RADIUS)
