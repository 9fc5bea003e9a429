"""Rows for agents: each order alone, and the frames of crowds that carry them out."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

import trinav

from .queries import RANGE
from .site import RADIUS, Ask, Row, Site, Timing, mean, using

#: Gives an order to an agent, which may be about a point or about the first agent.
Order = Callable[[trinav.Agent, Any, trinav.Agent], object]

ORDERS: dict[str, Order] = {
    "go_to": lambda agent, goal, leader: agent.go_to(goal),
    "follow": lambda agent, goal, leader: agent.go_to(goal) if agent is leader else agent.follow(leader),
    "patrol": lambda agent, goal, leader: agent.patrol([goal, agent.position]),
    "wander": lambda agent, goal, leader: agent.wander(agent.position, RANGE),
    "flee": lambda agent, goal, leader: agent.flee(leader.position, 4 * RANGE),
}


def orders() -> Iterator[Row]:
    """Calls on one agent."""

    def row(name: str, ask: Callable[[trinav.Agent, Any, Any], object]) -> Row:
        return using(name, lambda s: s.world.add_agent(s.starts[0], RADIUS), ask)

    for method in ("exact", "steps"):
        yield mean(
            f"World.add_agent, Agent.remove, {method}",
            lambda s, a, b, m=method: s.world.add_agent(a, RADIUS, method=m).remove(),
        )
    yield row("Agent.go_to, Agent.stop", lambda agent, a, b: (agent.go_to(a), agent.stop()))
    yield row("Agent.pause, Agent.resume", lambda agent, a, b: (agent.pause(), agent.resume()))
    yield row("Agent.steer", lambda agent, a, b: agent.steer(a))
    yield row("Agent.push", lambda agent, a, b: agent.push((a[0] % 20 - 10, a[1] % 20 - 10)))
    yield row("Agent.facing", lambda agent, a, b: agent.facing())
    yield row("Agent.position, set", lambda agent, a, b: setattr(agent, "position", a))
    yield "Agent.cross, with its walk and its link", _cross


def _cross(site: Site) -> Timing:
    world = site.world
    link = world.add_link(*(site.mesh.nearest(point) for point in site.pairs[0]))
    agent = world.add_agent(link.a, RADIUS, wait_at_links=True)

    def cross(*_: object) -> None:
        agent.position = link.a
        agent.go_to(link.b)
        for _ in range(5):
            if any(event.kind == "link" for event in world.update(1 / 60)):
                agent.cross()

    timing = site.each(cross)
    agent.remove()
    link.remove()
    return timing


def crowds() -> Iterator[Row]:
    """Frames from the giving of the orders on, so they include the searches."""
    for count in (1, 1000, 10_000):
        yield crowd(f"World.update, {count:,} walk", count, _update)
    for name, order in ORDERS.items():
        yield crowd(f"A frame of 100, Agent.{name}", 100, _update, order)
    for name, order in ORDERS.items():
        yield crowd(f"A frame of 100 that step, {name}", 100, _update, order, "steps")
    yield crowd("A frame of 100 on the grid", 100, _update, method="grid")
    yield crowd("World.move_group, 100, and a frame", 100, _move_group)
    yield crowd("World.agents_near, 1,000 agents", 1000, lambda s, a, b: s.world.agents_near(a, 50))
    yield crowd("World.positions, 1,000 agents", 1000, lambda s, a, b: s.world.positions)


def _update(site: Site, *_: object) -> None:
    site.world.update(1 / 60)


def _move_group(site: Site, goal: Any, _: object) -> None:
    site.world.move_group(site.world.agents, goal)
    site.world.update(1 / 60)


def crowd(name: str, count: int, ask: Ask, order: Order = ORDERS["go_to"], method: str = "exact") -> Row:
    """A row that is timed among agents which have just got an order. It is blank where they would not fit."""

    def measure(site: Site) -> Timing | None:
        if count > np.count_nonzero(~site.blocked):
            return None
        agents = [site.world.add_agent(start, RADIUS, 60, method) for start, _ in site.pairs[:count]]
        for agent, (_, goal) in zip(agents, site.pairs, strict=False):
            order(agent, goal, agents[0])
        timing = site.each(ask)
        for agent in agents:
            agent.remove()
        return timing

    return name, measure
