"""World: a level, its meshes and grids, a scheduler and the agents, tied together."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from .._core.arguments import PointLike
from .._core.lock import is_free
from .._core.read_only import read_only
from ..crowd.director import Director
from ..geometry.shapes import Shape
from ..grid import Grid
from ..level import Level
from ..mesh.navmesh import NavMesh
from ..path import Path
from ..scene.scene import Scene
from ..scheduling.scheduler import Scheduler
from .edits import Doors, Obstacle, Register, TerrainArea
from .ids import WORLD
from .level_change import LevelChange
from .pathfinders import Pathfinders
from .pickling import blank
from .save_methods import SaveMethods
from .sight_methods import SightMethods
from .views import Views


@read_only("level", cure="call replace_level()")
@read_only("scheduler", "doors", cure="make another World")
class World(SaveMethods, SightMethods, LevelChange):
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
        self._prepare_saving()
        self.level = level
        self.scheduler = Scheduler(budget_ms, budget_steps)
        self._lock = self.scheduler._lock = self._scene.lock  # one lock, so that no two can deadlock
        self.doors = Doors(self._scene)
        self._obstacles = Register[Obstacle, None]()
        for patch, removable in zip(self._scene.removables, level.removables, strict=True):
            Obstacle(self._scene, patch, self._obstacles, True, removable.source)
        self._terrain = Register[TerrainArea, None]()
        self._note_fixtures()
        self._pathfinders = Pathfinders(self._scene, self.scheduler)
        self._views = Views(self._pathfinders)
        self._director = Director(self._scene, self.scheduler, self._pathfinders)
        self._director.services.sees = self._views.line_of_sight
        for radius in radii:
            self._pathfinders.mesh(radius, wait=True)

    _set_up = __init__  # for `load`, whatever arguments a subclass takes

    def navmesh(self, radius: float = 0) -> NavMesh:
        """The mesh for that radius. Radii are rounded up, so 5.3 and 6 share one. Edits apply to it."""
        return self._pathfinders.mesh(radius)

    def grid(
        self,
        radius: float = 0,
        cell_size: float | None = None,
        diagonal: bool = True,
        costs: tuple[float, float] | None = None,
        entry_costs: bool = False,
    ) -> Grid:
        """The `Grid` with those options. Radii are rounded up, so 5.3 and 6 share one. Edits apply to it."""
        return self._pathfinders.grid(radius, cell_size, diagonal, costs, entry_costs)

    def find_path(self, start: PointLike, goal: PointLike, radius: float = 0, **options: Any) -> Path | None:
        """The shortest path, at once and outside the budget. It takes the options of `NavMesh.find_path`."""
        return self.navmesh(radius).find_path(start, goal, **options)

    def would_block(
        self, shape: Shape, starts: PointLike | Iterable[PointLike], goal: PointLike, radius: float = 0
    ) -> bool:
        """Whether an obstacle of that shape would cut any of `starts` off from `goal`. Nothing changes."""
        return self.navmesh(radius).would_block(shape, starts, goal)

    def __del__(self) -> None:
        """Frees the meshes now. Agents are in reference cycles, which would hold them until a full collection."""
        director = vars(self).get("_director")
        # The collector may call this at any moment, even in the middle of an agent's own method.
        if director is None or director.services.heir or not is_free(self._lock):
            return
        with self._lock:
            self._pathfinders.let_go()
            if director.dismiss():
                self._views.forget()
                heir = director.services.heir = self._scene.shared[WORLD] = blank(World)
                vars(heir).update(vars(self))

    def __repr__(self) -> str:
        return f"<World, {len(self.agents)} agents, {len(self.obstacles)} obstacles, {len(self.doors)} doors>"
