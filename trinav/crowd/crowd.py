"""Crowd: the agents of one map, and the ways of moving that they use."""

from __future__ import annotations

import reprlib
import weakref
from collections.abc import Callable, Iterable
from typing import Any, Protocol

from .._core.arguments import Point
from .._core.handle import WORLD
from ..place import Place
from ..scene.scene import Scene
from ..storage.plain_data import Record
from .agent import Agent
from .body import transitions
from .ground import Ground
from .jumping.jumpers import Jumpers
from .locomotion import Listener, Locomotion, Way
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
_WAYS: dict[str, Callable[[Ground], Way]] = {"jumping": Jumpers, "stepping": Steppers, "walking": Walkers}


class Travel(Protocol):
    """What joins the crowds of an atlas."""

    members: dict[Agent, Member]

    def locomotion(self, crowd: Crowd, member: Member) -> Locomotion: ...


class Crowd:
    """Its caller holds the world's lock."""

    def __init__(self, ground: Ground, travel: Travel | None = None) -> None:
        self.ground = ground
        self.travel = travel
        #: In the order in which they were added.
        self.members: dict[Agent, Member] = {}
        #: Those of all its atlas's maps.
        self.everyone = self.members if travel is None else travel.members
        self._is_closed = False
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
            isinstance(own := getattr(thing, "agent", None), Agent) and own in self.everyone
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
        if self._is_closed:
            raise ValueError(
                "this map was removed from its atlas, or the atlas is gone; it takes no more agents"
            )
        agenda, body = Agenda(agent), member.body
        member.host, member.agenda, member.source = self, agenda, source
        self._wake()
        agenda.locomotion = (
            self.travel.locomotion(self, member) if self.travel else self.locomotion(member, agenda)
        )
        try:
            agenda.locomotion.fit() if record is None else agenda.locomotion.load_place(record)
        except BaseException:
            member.leave(Remains())
            raise
        body.was_x, body.was_y = body.x, body.y
        self.admit(agent, member)
        self.everyone[agent] = member

    def locomotion(self, member: Member, listener: Listener) -> Locomotion:
        """One on this map, which is yet to be fitted."""
        if member.source is not None:
            return Tracker(self.ground, member.body, member.options, listener, member.source)
        return self._way(way_of(member.options)).locomotion(member.body, member.options, listener)

    def admit(self, agent: Agent, member: Member) -> None:
        self._wake()
        self.ground.bodies.add(member.body)
        self.members[agent], self._agents = member, None
        member.host, member.map = self, self.ground.name

    def release(self, member: Member, local: Locomotion) -> None:
        """Lets go of one that goes on in another map."""
        del self.members[member.agenda.agent]
        self._agents, local.is_ready = None, False
        local.remove()
        transitions.unplace(member.body)
        member.body.push_time = member.body.push_x = member.body.push_y = 0.0
        self.ground.bodies.discard(member.body)

    def remove(self, member: Member) -> None:
        del self.members[member.agenda.agent]
        self.everyone.pop(member.agenda.agent, None)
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
            if agent not in self.everyone:
                raise ValueError(f"{agent!r} {'was removed' if agent.removed else 'is in another world'}")
            agendas[agent] = self.everyone[agent].movable()
        goal = as_goal(goal)
        if type(goal) is not Place and self.ground.name is not None:
            goal = Place(self.ground.name, goal)
        for agenda in agendas.values() if type(goal) is Place else ():
            agenda.locomotion.check_map(goal.map)
        move_group(list(agendas.values()), goal, as_formation(formation, len(agendas)), interrupt, queue)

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
        self._is_closed = True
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

    def _wake(self) -> None:
        commons = self.ground.commons
        if self not in commons.busy:
            commons.busy[self] = None
            self.ground.scene.frame = commons.clock.frame

    def _way(self, name: str) -> Way:
        if name not in self._ways:
            made = {**self._ways, name: _WAYS[name](self.ground)}
            self._ways = {each: made[each] for each in _WAYS if each in made}
        return self._ways[name]
