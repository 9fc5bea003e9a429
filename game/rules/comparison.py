"""Comparison: the navmesh's path and the grid's, from the player or their group to the cursor."""

import math
import time
from dataclasses import dataclass, replace

import trinav

from .play import Play
from .setting import Point

MESH_METHODS = ("funnel", "exact", "centroid")
GRID_METHODS = ("astar", "jump", "dijkstra", "smooth")
#: In tiles.
CELL_SIZES = (0.25, 0.5, 1, 2)
MOST_CELLS = 20_000_000
#: On a large map, the paths are found less often than every frame, so as to take this share of the time.
SHARE_OF_TIME = 0.25


@dataclass
class Choices:
    """What the player has asked to see. It lasts from one level to the next."""

    is_on: bool = False
    mesh_method: str = MESH_METHODS[0]
    grid_method: str = GRID_METHODS[0]
    cell_size: float = 1
    triangles: bool = False
    cells: bool = False
    portals: bool = False
    expanded: bool = False
    scheduler: bool = False


class Ghost:
    """Walks a grid path at the player's speed."""

    def __init__(self, path: trinav.Path) -> None:
        self.path = path
        self.walked = 0.0
        self.position = path.points[0]
        self.faces_left = False

    def walk(self, distance: float) -> None:
        self.walked += distance
        before, self.position = self.position, self.path.point_at(self.walked)
        if self.position[0] != before[0]:
            self.faces_left = self.position[0] < before[0]


class Comparison:
    """Keeps `results` up to date with `trinav.compare`, on the world as it is now."""

    def __init__(self, play: Play, choices: Choices) -> None:
        self.play, self.choices = play, choices
        #: The navmesh's outcome and the grid's, while the comparison is on.
        self.results: list[trinav.Outcome] = []
        self.ghost: Ghost | None = None
        # Until the mouse moves, the paths lead to somewhere that the map names.
        places = play.setting.find("goal", "exit")
        self._goal = places[0].position if places else play.mesh.random_point(play.rng)
        self._rest = 0.0
        self._measured_with: Choices | None = None

    @property
    def cell_size(self) -> float | None:
        """In the map's pixels, or None for the map's own tiles."""
        level = self.play.setting.level
        left, top, right, bottom = level.bounds
        if level.tile_size and self.choices.cell_size == 1:
            return None
        finest = math.sqrt((right - left) * (bottom - top) / MOST_CELLS)
        return max(min(level.tile_size or (16, 16)) * self.choices.cell_size, finest)

    @property
    def grid(self) -> trinav.Grid:
        return self.play.world.grid(self.play.setting.radius, self.cell_size)

    def race_to(self, goal: Point) -> None:
        """Sends a ghost along the grid's path, as the player starts along the navmesh's."""
        if self.choices.is_on:
            self._goal = goal
            self._measure()
            path = self.results[1].path
            self.ghost = Ghost(path) if path else None

    def update(self, dt: float, cursor: Point | None) -> None:
        if not self.choices.is_on:
            self.results, self.ghost = [], None
            return
        self._goal = cursor or self._goal
        self._rest -= dt or 1 / 60
        if self._rest <= 0 or not self.results or self.choices != self._measured_with:
            self._measure()
        if self.ghost:
            self.ghost.walk(self.play.speed_at(self.ghost.position) * dt)
            if self.ghost.walked >= self.ghost.path.length:
                self.ghost = None

    def _measure(self) -> None:
        started = time.perf_counter()
        outcomes = trinav.compare(
            self.play.world,
            self.play.leader.position,
            self.play.mesh.nearest(self._goal) or self._goal,
            radius=self.play.setting.radius,
            cell_size=self.cell_size,
            methods=[self.choices.mesh_method, self.choices.grid_method],
            record=self.choices.expanded,
            partial=True,
        )
        self.results, self._measured_with = list(outcomes.values()), replace(self.choices)
        self._rest = min((time.perf_counter() - started) / SHARE_OF_TIME, 1)
