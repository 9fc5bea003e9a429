"""The methods of `World` that add, move and find agents."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._core.arguments import PointLike, as_number, as_point
from ..crowd.agent import Agent
from ..crowd.director import Director
from ..crowd.events import Event
from ..scene.query_filter import TerrainCosts
from ..scene.scene import Scene


class AgentMethods:
    """A part of `World`."""

    _lock: Any
    _scene: Scene
    _director: Director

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
        terrain: TerrainCosts | None = None,
        links: bool = True,
        wait_at_links: bool = False,
        acceleration: float | None = None,
        turn_rate: float | None = None,
        cell_size: float | None = None,
        priority: float = 0,
    ) -> Agent:
        """A new agent, on the nearest floor to `position`. `Agent` describes the options."""
        with self._lock:
            return Agent(
                self._director,
                as_point(position, "position"),
                data,
                radius=radius,
                speed=speed,
                method=method,
                avoidance=avoidance,
                pinned=pinned,
                terrain=terrain,
                links=links,
                wait_at_links=wait_at_links,
                acceleration=acceleration,
                turn_rate=turn_rate,
                cell_size=cell_size,
                priority=priority,
            )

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
    def radii(self) -> NDArray[np.float64]:
        """A new array of the radii of `agents`."""
        with self._lock:
            return self._director.crowd.radii()

    def agents_near(self, point: PointLike, distance: float) -> list[Agent]:
        """The agents whose centres are within `distance` of a point, walls or no walls, nearest first."""
        x, y = as_point(point, "point")
        distance = as_number(distance, "distance", 0)
        with self._lock:
            return self._director.crowd.near(x, y, distance)
