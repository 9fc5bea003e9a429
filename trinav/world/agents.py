"""Agents: everything that a world asks of its crowd."""

from __future__ import annotations

import copyreg
import reprlib
from collections.abc import Callable, Iterable, Mapping
from types import MappingProxyType
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray

from .._core.arguments import Point
from .._core.handle import blank
from ..crowd.agent import Agent
from ..crowd.director import Director
from ..crowd.events import Event
from ..crowd.formations import as_formation
from ..crowd.goals import as_goal
from ..crowd.groups import group_tasks
from ..crowd.stepping_agent import SteppingAgent, agent_class
from ..level import Level
from ..scene.scene import Scene
from ..scheduling.scheduler import Scheduler
from ..storage.plain_data import Names, Record
from .ids import WORLD
from .pathfinders import Pathfinders
from .saved_agents import DEFAULTS, AgentLoader, AgentSaver


class Agents:
    """Its caller holds the world's lock."""

    def __init__(
        self, scheduler: Scheduler, pathfinders: Pathfinders, sees: Callable[[Point, Point], bool]
    ) -> None:
        self._director = Director(pathfinders.scene, scheduler, pathfinders)
        self._director.services.sees = sees

    def update(self, dt: float) -> list[Event]:
        return [Event(*report) for report in self._director.update(dt)]

    def add_agent(self, position: Point, data: Any, options: dict[str, Any]) -> Agent:
        return agent_class(options["method"])(self._director.services, position, data, **options)

    def move_group(self, agents: Iterable[Agent], goal: Any, formation: Any, queue: bool) -> None:
        if not isinstance(agents, Iterable):
            raise TypeError(f"agents must be a list of agents, not {reprlib.repr(agents)}")
        members = []
        for given in agents:
            agent = getattr(given, "agent", given)
            if not isinstance(agent, Agent):
                raise TypeError(f"each of agents must be a trinav.Agent, not {reprlib.repr(given)}")
            if agent._services is not self._director.services:
                raise ValueError(f"{agent!r} is in another world")
            members.append(agent)
        members = list(dict.fromkeys(members))
        goal, formation = as_goal(goal), as_formation(formation, len(members))
        for agent in members:
            agent._check_present()
        for task in group_tasks([agent._pilot for agent in members], goal, formation, queue):
            task.pilot.agent._give(task, queue)

    def agents(self) -> tuple[Agent, ...]:
        return self._director.crowd.agents()

    def positions(self) -> NDArray[np.float64]:
        return self._director.crowd.pairs(False)

    def velocities(self) -> NDArray[np.float64]:
        return self._director.crowd.pairs(True)

    def headings(self) -> NDArray[np.float64]:
        return self._director.crowd.headings()

    def radii(self) -> NDArray[np.float64]:
        return self._director.crowd.radii()

    def near(self, point: Point, distance: float) -> list[Agent]:
        return [body.pilot.agent for body in self._director.crowd.near(*point, distance)]

    def save(self, names: Names, find: Callable[[str], Any]) -> dict[str, Any]:
        return AgentSaver(self._director.services, names, find).save()

    def load(
        self,
        save: Record,
        objects: Mapping[str, Any],
        blank: Callable[[type[Agent], Record], Agent],
        find: Callable[[str], Any],
    ) -> None:
        AgentLoader(self._director.services, objects, blank, find).load(save)

    def change_scene(self, scene: Scene) -> None:
        self._director.change_scene(scene)

    def dismiss(self, make_heir: Callable[[], object]) -> None:
        services = self._director.services
        if not services.heir and self._director.dismiss():
            services.heir = services.scene.shared[WORLD] = make_heir()


def removed_agent(position: Any, heading: float, options: dict[str, Any]) -> Agent:
    """An agent that is in no world."""
    scene, scheduler = Scene(Level(shapely.box(0, 0, 100, 100))), Scheduler()
    services = Director(scene, scheduler, Pathfinders(scene, scheduler)).services
    agent = Agent(services, (50.0, 50.0), None, **DEFAULTS)
    agent.remove()
    agent._body.x, agent._body.y = position
    agent.heading = heading
    for name, value in options.items():
        agent._settings[name] = getattr(Agent, name).check(value, name)
    return agent


def _reduce(agent: Agent) -> tuple[Any, ...]:
    """As `pickling` describes."""
    fields = {name: value for name, value in vars(agent).items() if name[0] != "_" and name != "data"}
    world = agent._services.scene.shared.get(WORLD)
    if world is not None and not agent.removed:
        return blank, (type(agent),), {**fields, "_world": world}
    settings = agent._settings.items()
    options = {name: dict(each) if type(each) is MappingProxyType else each for name, each in settings}
    return (
        removed_agent,
        (agent.position, agent.heading, options),
        {**fields, "_id": agent.id, "data": agent.data},
    )


for _kind in Agent, SteppingAgent:
    copyreg.pickle(_kind, _reduce)
