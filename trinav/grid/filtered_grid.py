"""FilteredGrid: a scene as cells, for one body size and one set of forbidden terrain, kept up with each edit."""

from __future__ import annotations

import statistics

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from ..geometry.parts import polygons_of
from ..scene.scene import Edit, Scene
from .cell_layout import CellLayout, Window
from .endpoints import Endpoints
from .islands import Islands
from .jump_table import JumpTable
from .landmarks import Landmarks
from .links import Links
from .raster import CLOSED, Raster
from .wall_index import WallIndex

# Walls are cut at the edges of a box this far outside a window, where no map would have a wall of its own.
_SEAM = 0.318309886
# Python runs, and so can notice Ctrl-C, after this many walls.
_BATCH = 4096
# √2 to 30 binary places. Its sums are exact, so paths of one length tie exactly, whatever their order.
_ROOT_TWO = round(2**30.5) / 2**30
# Landmarks take 32 bytes a cell, and are made for maps with at least this many walls to an open cell.
_CLUTTER = 0.15
_MOST_LANDMARK_CELLS = 1_100_000


class FilteredGrid:
    """Makes the jump table, walls, islands, ends and links, and redoes them around each edit."""

    def __init__(
        self,
        scene: Scene,
        layout: CellLayout,
        radius: float,
        diagonal: bool,
        costs: tuple[float, float] | None,
        forbidden: frozenset[int],
    ) -> None:
        self._scene = scene
        self._layout = layout
        self.forbidden = forbidden
        #: Of a straight move and of a diagonal one.
        self.base_costs = costs or (1.0, _ROOT_TWO)
        # A body wider than the map fits nowhere, however much wider it is.
        self._widest = min(layout.width, layout.height) / 2
        radius = min(radius / layout.cell_size, self._widest)
        self._clearance = max(radius - 4 * layout.epsilon, 0.0)
        self.table = JumpTable(layout, diagonal)
        self.walls = WallIndex(self.table, self._clearance)
        self.islands = Islands(self.table)
        self.ends = Endpoints(self.table, self.walls, radius)
        self.links = Links(scene.links, self.table, self.ends, self.islands)
        #: The jump table's flags, in rows.
        self.flags: NDArray[np.uint8] = np.asarray(self.table.flags).reshape(layout.height, layout.width)
        # The flags that the floor alone gives, and that forbidden terrain does.
        self._floor_flags = self.flags.copy()
        self._terrain_flags = np.zeros(self.flags.shape, np.uint8)
        self._obstacle_walls: dict[int, list[int]] = {}

        floor = layout.walls_of(scene.floor_within(), True)
        self.walls.add(floor, self._clearance, True)
        self._floor_flags[layout.whole.cells] = self._draw(floor, layout.whole, self._clearance, True)
        if forbidden:
            shores = layout.walls_of(self._area_of(forbidden), False)
            self.walls.add(shores, 0, False)
            self._terrain_flags[layout.whole.cells] = self._draw(shores, layout.whole, 0, False)
        self.flags[:] = self._floor_flags | self._terrain_flags
        self.landmarks = self._make_landmarks(len(floor))
        for patch in scene.obstacles:
            self._add_obstacle(patch.key, patch.shape)
        if len(scene.obstacles) or self.landmarks is None:
            self._redo(layout.whole)
        self.links.refresh()

    def edited(self, edit: Edit) -> None:
        if edit.patch is not None:
            window = self._around(edit.patch.shape)
            if edit.kind == "block":
                self._add_obstacle(edit.patch.key, edit.patch.shape)
            elif edit.kind == "unblock":
                for wall in self._obstacle_walls.pop(edit.patch.key):
                    self.walls.remove(wall)
            else:
                self._redo_floor(window)
                self.landmarks = None
            self._redo(window)
        self.links.refresh()

    def _make_landmarks(self, walls: int) -> Landmarks | None:
        """Landmarks on the main island, before any obstacle stands there, if the map is one where they pay."""
        if len(self._scene.floors) or self.flags.size > _MOST_LANDMARK_CELLS:
            return None
        cells = np.flatnonzero(self.flags & CLOSED == 0)
        if not 0 < _CLUTTER * len(cells) <= walls:
            return None
        self._refresh(self._layout.whole)
        island = statistics.mode(map(self.islands.of, cells[:: len(cells) // 100 + 1].tolist()))
        landmarks = Landmarks(self.table, *self.base_costs)
        for corner in range(4):
            landmarks.measure(corner, self.islands, island)
        return landmarks

    def _add_obstacle(self, key: int, shape: BaseGeometry) -> None:
        self._obstacle_walls[key] = self.walls.add(
            self._layout.walls_of(shape, False), self._clearance, False
        )

    def _redo_floor(self, window: Window) -> None:
        # The false walls where the floor is clipped lie too far out to close anything in the window.
        nearby = self._scene.floor_within(self._layout.bounds(window, self._clearance + 3))
        floor = self._layout.walls_of(nearby, True)
        self._floor_flags[window.cells] = self._draw(floor, window, self._clearance, True)
        left, top, right, bottom = window
        self.walls.replace_floor(floor, left - _SEAM, top - _SEAM, right + _SEAM, bottom + _SEAM)

    def _redo(self, window: Window) -> None:
        self.flags[window.cells] = self._floor_flags[window.cells] | self._terrain_flags[window.cells]
        if patches := self._scene.obstacles.near(self._layout.bounds(window, self._clearance + 2)):
            walls = self._layout.walls_of([patch.shape for patch in patches], False)
            self.flags[window.cells] |= self._draw(walls, window, self._clearance, False)
        self._refresh(window)

    def _refresh(self, window: Window) -> None:
        self.table.refresh(*window)
        self.islands.refresh(*window)

    def _around(self, shape: BaseGeometry) -> Window:
        """The cells whose flags the shape has a say in."""
        return self._layout.window(shape.bounds, self._clearance + 2)

    def _draw(
        self, walls: NDArray[np.float64], window: Window, clearance: float, is_floor: bool
    ) -> NDArray[np.uint8]:
        raster = Raster(window, self._layout.epsilon, is_floor)
        if is_floor and clearance > self._widest - 0.5:
            walls = walls[:0]  # which leaves all closed
        for first in range(0, len(walls), _BATCH):
            raster.fill(walls[first : first + _BATCH])
            raster.stroke(walls[first : first + _BATCH], clearance)
        return raster.flags()

    def _area_of(self, kinds: frozenset[int]) -> BaseGeometry:
        """Where terrain of these kinds is not covered by later terrain."""
        shapes = np.array([terrain.shape for terrain in self._scene.terrain])
        chosen = np.isin([terrain.kind for terrain in self._scene.terrain], list(kinds))
        tree = shapely.STRtree(shapes)
        parts = []
        for number in np.flatnonzero(chosen):
            near = tree.query(shapes[number])
            later = shapes[near[(near > number) & ~chosen[near]]]
            parts.append(
                shapes[number].difference(shapely.union_all(later)) if len(later) else shapes[number]
            )
        return polygons_of(shapely.union_all(parts))
