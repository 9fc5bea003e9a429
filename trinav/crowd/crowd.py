"""Crowd: the agents of one map, and the ways of moving that they use."""

from __future__ import annotations

import reprlib
import weakref
from collections.abc import Callable, Iterable
from typing import Any

from .._core.arguments import Point
from .._core.handle import WORLD
from ..scene.scene import Scene
from ..storage.plain_data import Record
from .agent import Agent
from .ground import Ground
from .locomotion import Way
from .member import Member, Remains
from .options import way_of, with_defaults
from .orders.agenda import Agenda
from .orders.formations import as_formation
from .orders.goals import as_goal
from .orders.groups import move_group
from .stepping.steppers import Steppers
from .tracking import Source, Tracker
from .walking.walkers import Walkers

#: Each way of moving, in the order in which they move in an update.
_WAYS: dict[str, Callable[[Ground], Way]] = {"stepping": Steppers, "walking": Walkers}


class Crowd:
    """Its caller holds the world's lock."""

    def __init__(self, ground: Ground) -> None:
        self.ground = ground
        #: In the order in which they were added.
        self.members: dict[Agent, Member] = {}
        #: A way of moving costs nothing until an agent uses it.
        self._ways: dict[str, Way] = {}
        self._agents: tuple[Agent, ...] | None = None

    def add_agent(self, position: Point, data: Any, options: dict[str, Any]) -> Agent:
        member = Member(position, with_defaults(options))
        agent = Agent(member, self.ground.commons.lock, data)
        self.add(agent, member)
        return agent

    def track(self, thing: Any, name: str | None, data: Any, options: dict[str, Any]) -> Agent:
        """An agent for one of the game's objects. Those who follow or flee from that object then heed the agent."""
        if isinstance(thing, Agent) or (
            isinstance(own := getattr(thing, "agent", None), Agent) and own in self.members
        ):
            raise ValueError(
                f"{reprlib.repr(thing)} has an agent already; track() is for an object that has none"
            )
        target = self.ground.commons.targets.find(thing)
        if target is not None and target.reader is not None:
            raise ValueError(
                f"{reprlib.repr(thing)} is tracked already; keep the agent that track() gave, or remove it"
            )
        source = Source(thing, name, gives_size=not options.keys() & Tracker.FITTED)
        position, outline = source.read()
        options = with_defaults(options) | (outline._asdict() if outline else {})
        member = Member(position, options, None if target is None else target.body)
        agent = Agent(member, self.ground.commons.lock, data)
        self.add(agent, member, source=source)
        return agent

    def add(
        self, agent: Agent, member: Member, record: Record | None = None, source: Source | None = None
    ) -> None:
        """Stands a new agent on the floor, or where a save has it. If that raises, nothing has changed."""
        agenda, body = Agenda(agent), member.body
        if source is None:
            agenda.locomotion = self._way(way_of(member.options)).locomotion(body, member.options, agenda)
        else:
            agenda.locomotion = Tracker(self.ground, body, member.options, agenda, source)
        member.host, member.agenda = self, agenda
        try:
            agenda.locomotion.fit() if record is None else agenda.locomotion.load_place(record)
        except BaseException:
            member.leave(Remains())
            raise
        body.was_x, body.was_y = body.x, body.y
        self.ground.bodies.add(body)
        self.members[agent], self._agents = member, None

    def remove(self, member: Member) -> None:
        del self.members[member.agenda.agent]
        self._agents = None
        member.agenda.stop()
        member.leave(Remains(waypoints=[(member.body.x, member.body.y)], cell=member.agenda.locomotion.cell))

    def world(self) -> object:
        return self.ground.scene.shared.get(WORLD)

    def agents(self) -> tuple[Agent, ...]:
        if self._agents is None:
            self._agents = tuple(self.members)
        return self._agents

    def near(self, point: Point, distance: float) -> list[Agent]:
        return [body.pilot.listener.agent for body in self.ground.bodies.near(*point, distance)]

    def move_group(
        self, agents: Iterable[Agent], goal: Any, formation: Any, interrupt: bool, queue: bool
    ) -> None:
        if not isinstance(agents, Iterable):
            raise TypeError(f"agents must be a list of agents, not {reprlib.repr(agents)}")
        agendas = {}
        for given in agents:
            agent = getattr(given, "agent", given)
            if not isinstance(agent, Agent):
                raise TypeError(f"each of agents must be a trinav.Agent, not {reprlib.repr(given)}")
            if agent not in self.members:
                raise ValueError(f"{agent!r} {'was removed' if agent.removed else 'is in another world'}")
            agendas[agent] = self.members[agent].movable()
        move_group(
            list(agendas.values()), as_goal(goal), as_formation(formation, len(agendas)), interrupt, queue
        )

    def notice_targets(self) -> None:
        for body in self.ground.bodies.end_watches():
            body.pilot.listener.target_moved()

    def plan(self, dt: float) -> None:
        for way in self._ways.values():
            way.plan(dt)

    def move(self, dt: float) -> None:
        for way in self._ways.values():
            way.move(dt)

    def change_scene(self, scene: Scene) -> None:
        """Stands everybody on the map's next level, which the pathfinders show already."""
        self.ground.scene = scene
        for way in self._ways.values():
            way.change_scene()

    def dismiss(self) -> None:
        """Undoes the reference cycles of a world that the game has dropped. The agents that it holds can be read."""
        members = [(weakref.ref(agent), member) for agent, member in self.members.items()]
        for _, member in members:
            member.agenda.agent = None
        self.members.clear()
        self._agents = None
        remains = [Remains() if agent() is None else member.snapshot() for agent, member in members]
        for (_, member), left in zip(members, remains, strict=True):
            velocity = member.body.velocity_x, member.body.velocity_y
            member.leave(left)
            member.body.velocity_x, member.body.velocity_y = velocity
        for way in self._ways.values():
            way.dismiss()
        self._ways = {}

    def _way(self, name: str) -> Way:
        if name not in self._ways:
            made = {**self._ways, name: _WAYS[name](self.ground)}
            self._ways = {each: made[each] for each in _WAYS if each in made}
        return self._ways[name]
