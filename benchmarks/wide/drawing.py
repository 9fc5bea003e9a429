"""Rows for `trinav.pygame`, in a window of 1,280 × 720 that scrolls."""

from collections.abc import Callable, Iterator
from typing import Any

import trinav.pygame as debug

from .agents import crowd
from .queries import RANGE
from .site import RADIUS, Ask, Row, Site, mean, using


def rows() -> Iterator[Row]:
    """Each drawing function, and a sprite."""
    yield mean("draw_level", _drawn(debug.draw_level, lambda s: s.world))
    yield mean("draw_mesh", _drawn(debug.draw_mesh, lambda s: s.mesh))
    yield mean("draw_grid", _drawn(debug.draw_grid, lambda s: s.grid))
    yield mean("draw_path", _drawn(debug.draw_path, lambda s: s.path))
    yield mean(
        "draw_shape, a view", _drawn(debug.draw_shape, lambda s: s.world.visible_area(s.starts[0], RANGE))
    )
    yield mean("draw_shape, the floor", _drawn(debug.draw_shape, lambda s: s.level.walkable))
    yield crowd("draw_agent", 1, _drawn(debug.draw_agent, lambda s: s.world.agents[0]))
    yield crowd("draw_agents, 1,000 agents", 1000, _drawn(debug.draw_agents, lambda s: s.world))
    for name, draw, thing in [
        ("draw_level", debug.draw_level, lambda s: s.world),
        ("draw_mesh", debug.draw_mesh, lambda s: s.mesh),
        ("draw_grid", debug.draw_grid, lambda s: s.grid),
    ]:
        yield mean(f"{name}, after an edit", _after_edit(_drawn(draw, thing)))
    yield using("AgentSprite, AgentSprite.update, AgentSprite.kill", lambda s: s.world, _sprite)


def _drawn(draw: Callable[..., None], thing: Callable[[Site], Any]) -> Ask:
    def ask(site: Site, point: Any, _: Any) -> None:
        x, y = site.starts[0]
        draw(site.screen, thing(site), (x - 640 + point[0] % 64, y - 360 + point[1] % 64))

    return ask


def _after_edit(ask: Ask) -> Ask:
    def job(site: Site, a: Any, b: Any) -> None:
        x, y = site.starts[0]
        crate = site.world.add_obstacle((x + a[0] % 64, y + a[1] % 64, 20, 20))
        ask(site, a, b)
        crate.remove()

    return job


def _sprite(world: Any, point: Any, _: Any) -> None:
    sprite = debug.AgentSprite(world.add_agent(point, RADIUS))
    sprite.update()
    sprite.kill()
