"""World: a level, its meshes and grids, a scheduler and the agents, tied together."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from .._core.arguments import PointLike, as_number, as_point
from .._core.read_only import read_only
from ..crowd.agent import Agent
from ..crowd.director import Director
from ..crowd.events import Event
from ..geometry.shapes import Shape
from ..grid import Grid
from ..level import Level
from ..mesh.navmesh import NavMesh
from ..path import Path
from ..scene.query_filter import TerrainCosts
from ..scene.scene import Scene
from ..scheduling.scheduler import Scheduler
from .edits import Doors, Obstacle, as_patch
from .line_of_sight import is_in_sight
from .pathfinders import Pathfinders


@read_only("level", "scheduler", "doors", cure="make another World")
class World:
    """What most games need: add agents, send them places, and call `update` once a frame.

    Args:
        level: What `load_map` gives.
        budget_ms: The time that searches may take in each update.
        radii: The sizes of agent to prepare for now, on the loading screen. Others are prepared when first
            needed.
        budget_steps: An amount of work in place of `budget_ms`, so that a simulation repeats exactly.

    Attributes:
        level: The level, which edits leave as it was.
        scheduler: Runs the agents' searches, and takes your own too.
        doors: The map's doors, by name.
    """

    def __init__(
        self,
        level: Level,
        budget_ms: float = 2,
        radii: Iterable[float] = (),
        budget_steps: int | None = None,
    ) -> None:
        if not isinstance(radii, Iterable):
            raise TypeError(f"radii must be a list of numbers, such as [6, 12], not {radii!r}")
        self._scene = Scene(level)
        self.level = level
        self.scheduler = Scheduler(budget_ms, budget_steps)
        self._lock = self.scheduler._lock = self._scene.lock  # one lock, so that no two can deadlock
        self.doors = Doors(self._scene, level.doors)
        self._obstacles: dict[Obstacle, None] = {}
        self._pathfinders = Pathfinders(self._scene, self.scheduler)
        self._director = Director(self._scene, self.scheduler, self._pathfinders)
        for radius in radii:
            self._pathfinders.mesh(radius, wait=True)

    def update(self, dt: float) -> list[Event]:
        """Searches within the budget, moves the agents on by `dt` seconds, and gives what happened."""
        dt = as_number(dt, "dt", 0)
        with self._lock:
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

    def navmesh(self, radius: float = 0) -> NavMesh:
        """The mesh for that radius, rounded up to the ladder of sizes. It keeps up with every edit."""
        return self._pathfinders.mesh(radius)

    def grid(self, radius: float = 0, cell_size: float | None = None) -> Grid:
        """The grid for that radius, rounded up to the ladder of sizes. It keeps up with every edit."""
        return self._pathfinders.grid(radius, cell_size)

    def find_path(self, start: PointLike, goal: PointLike, radius: float = 0, **options: Any) -> Path | None:
        """The shortest path, at once and outside the budget. It takes the options of `NavMesh.find_path`."""
        return self.navmesh(radius).find_path(start, goal, **options)

    def line_of_sight(self, a: PointLike, b: PointLike) -> bool:
        """Whether no wall, closed door or obstacle is between two points.

        Terrain and agents hide nothing, and neither does an obstacle or door that holds one of the points.
        """
        ends = as_point(a, "a"), as_point(b, "b")
        with self._lock:
            return is_in_sight(self._scene, self._pathfinders.sight(), *ends)

    @property
    def obstacles(self) -> tuple[Obstacle, ...]:
        """The obstacles that were added and not removed. Doors are in `doors`."""
        with self._lock:
            return tuple(self._obstacles)

    @property
    def floors(self) -> tuple[BaseGeometry, ...]:
        """The shapes that `add_floor` has made walkable."""
        with self._lock:
            return tuple(shape for _, shape in self._scene.floors.items())

    def add_obstacle(self, shape: Shape) -> Obstacle:
        """Blocks a shape, which may overlap walls and other obstacles."""
        return Obstacle(self._scene, shape, self._obstacles)

    def add_floor(self, shape: Shape) -> None:
        """Makes a shape walkable for good, such as a broken wall. Obstacles that stand on it still block."""
        self._scene.add_floor(as_patch(self._scene, shape, "a floor's shape"))

    def would_block(
        self, shape: Shape, starts: PointLike | Iterable[PointLike], goal: PointLike, radius: float = 0
    ) -> bool:
        """Whether an obstacle of that shape would cut any of `starts` off from `goal`. Nothing changes."""
        return self.navmesh(radius).would_block(shape, starts, goal)

    def __repr__(self) -> str:
        return f"<World, {len(self.agents)} agents, {len(self.obstacles)} obstacles, {len(self.doors)} doors>"
