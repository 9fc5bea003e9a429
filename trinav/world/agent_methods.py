"""The methods of `World` that add, move and find agents."""

from __future__ import annotations

import reprlib
from collections.abc import Hashable, Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._core.arguments import PointLike, as_number, as_point
from ..crowd.agent import Agent
from ..crowd.director import Director
from ..crowd.events import Event
from ..crowd.formations import as_formation
from ..crowd.goals import as_goal
from ..crowd.groups import group_tasks
from ..crowd.stepping_agent import agent_class
from ..scene.query_filter import Keys, TerrainCosts
from ..scene.scene import Scene
from .ids import Ids


class AgentMethods:
    """A part of `World`."""

    _lock: Any
    _scene: Scene
    _director: Director
    _ids: Ids

    def update(self, dt: float) -> list[Event]:
        """Searches within the budget, moves the agents on by `dt` seconds, and gives what happened."""
        dt = as_number(dt, "dt", 0)
        with self._lock:
            self._scene.frame += 1
            return [Event(*report) for report in self._director.update(dt)]

    def add_agent(
        self,
        position: PointLike,
        radius: float = 6,
        speed: float = 120,
        method: str = "exact",
        data: Any = None,
        *,
        avoidance: bool = True,
        pinned: bool = False,
        team: Hashable = None,
        mass: float = 1,
        layer: Hashable = 0,
        opens: Keys = (),
        terrain: TerrainCosts | None = None,
        links: bool = True,
        wait_at_links: bool = False,
        acceleration: float | None = None,
        turn_rate: float | None = None,
        cell_size: float | None = None,
        priority: float = 0,
        diagonal: bool = True,
    ) -> Agent:
        """A new agent, on the nearest floor to `position`. `Agent` describes the options."""
        with self._lock:
            agent = agent_class(method)(
                self._director.services,
                as_point(position, "position"),
                data,
                radius=radius,
                speed=speed,
                method=method,
                avoidance=avoidance,
                pinned=pinned,
                team=team,
                mass=mass,
                layer=layer,
                opens=opens,
                terrain=terrain,
                links=links,
                wait_at_links=wait_at_links,
                acceleration=acceleration,
                turn_rate=turn_rate,
                cell_size=cell_size,
                priority=priority,
                diagonal=diagonal,
            )
            return self._ids.number(agent, "agent")

    def move_group(
        self, agents: Iterable[Agent], goal: Any, formation: Any = "keep", queue: bool = False
    ) -> None:
        """Sends agents to a goal together: on one search, in formation, and at the pace of the slowest.

        `formation` is "keep", "line", "box", "loose", or an offset from the goal for each agent. Each agent
        reports for itself. `goal` and `queue` are as for `Agent.go_to`.
        """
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
        with self._lock:
            for agent in members:
                agent._check_present()
            tasks = group_tasks([agent._pilot for agent in members], goal, formation, bool(queue))
            for task in tasks:
                task.pilot.agent._give(task, bool(queue))

    @property
    def agents(self) -> tuple[Agent, ...]:
        """The agents, in the order in which they were added."""
        with self._lock:
            return self._director.crowd.agents()

    @property
    def positions(self) -> NDArray[np.float64]:
        """A new (n, 2) array of the positions of `agents`."""
        with self._lock:
            return self._director.crowd.pairs(False)

    @property
    def velocities(self) -> NDArray[np.float64]:
        """A new (n, 2) array of the velocities of `agents`."""
        with self._lock:
            return self._director.crowd.pairs(True)

    @property
    def headings(self) -> NDArray[np.float64]:
        """A new array of the headings of `agents`, in degrees."""
        with self._lock:
            return self._director.crowd.headings()

    @property
    def radii(self) -> NDArray[np.float64]:
        """A new array of the radii of `agents`."""
        with self._lock:
            return self._director.crowd.radii()

    def agents_near(self, point: PointLike, distance: float, *, team: Hashable = ...) -> list[Agent]:
        """The agents whose centres are within `distance` of a point, walls or no walls, nearest first.

        With `team`, only those of that team.
        """
        x, y = as_point(point, "point")
        distance = as_number(distance, "distance", 0)
        with self._lock:
            agents = [body.pilot.agent for body in self._director.crowd.near(x, y, distance)]
            return agents if team is ... else [agent for agent in agents if agent.team == team]
