"""CellLayout: where a grid's cells lie on the map, and the terrain of each."""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from .._core.arguments import Point
from ..geometry.parts import Bounds, edges_of
from ..scene.query_filter import PLAIN
from ..scene.scene import Scene
from .raster import Raster

#: The most cells that a grid may have, which is 8,192 × 4,096.
MOST_CELLS = 2**25


class Window(NamedTuple):
    """A block of cells. `right` and `bottom` lie just outside it."""

    left: int
    top: int
    right: int
    bottom: int

    @property
    def cells(self) -> tuple[slice, slice]:
        """The block's index in a 2-D array."""
        return slice(self.top, self.bottom), slice(self.left, self.right)


class CellLayout:
    """Cells from the level's top left corner, over the whole level and any floor that was added to it."""

    def __init__(self, scene: Scene, cell_size: float) -> None:
        areas = [scene.level.walkable, *(patch.shape for patch in scene.floors)]
        corners = np.reshape([scene.level.bounds, *shapely.bounds(areas)], (-1, 2))
        self.cell_size = cell_size
        #: Lengths below this, in cells, are rounding errors.
        self.epsilon = max(1e-7, 16 * math.ulp(np.abs(corners).max()) / cell_size)
        across, down = np.ptp(corners, axis=0).tolist()
        if max(across / cell_size, 1) * max(down / cell_size, 1) > MOST_CELLS:
            fitting = 1.01 * max(math.sqrt(across * down / MOST_CELLS), max(across, down) / MOST_CELLS)
            raise ValueError(
                f"cell_size {cell_size:g} gives {across / cell_size:,.6g} × {down / cell_size:,.6g} cells, "
                f"and the limit is {MOST_CELLS:,}; use a cell_size of {fitting:.3g} or more, or a NavMesh"
            )
        if self.epsilon > 0.01:
            raise ValueError(
                f"cell_size {cell_size:g} is too small to tell cells apart this far from (0, 0); "
                "use larger cells, or move the map nearer"
            )
        offsets = (corners - corners[0]) / cell_size
        first = np.floor(offsets.min(axis=0) + self.epsilon)
        columns, rows = np.maximum(np.ceil(offsets.max(axis=0) - self.epsilon) - first, 1)
        self.origin: Point = tuple((corners[0] + first * cell_size).tolist())
        self.width = int(columns) + 2
        self.height = int(rows) + 2
        self.whole = Window(1, 1, self.width - 1, self.height - 1)
        #: The kind of ground at each cell's centre. None where the level has no terrain.
        self.kinds = self._paint(scene) if scene.terrain else None

    def walls_of(self, area: BaseGeometry | list[BaseGeometry], is_floor: bool) -> NDArray[np.float64]:
        """The edges as rows of (ax, ay, bx, by), each with its free side where cross(b - a, p - a) > 0."""
        rings = shapely.get_rings(shapely.get_parts(shapely.orient_polygons(area, exterior_cw=not is_floor)))
        return self.to_cells(edges_of(rings)).reshape(-1, 4)

    def to_cells(self, points: NDArray[np.float64]) -> NDArray[np.float64]:
        cells: NDArray[np.float64] = (points - self.origin) / self.cell_size + 1
        return cells

    def holds(self, bounds: Bounds) -> bool:
        """Whether the cells cover all of `bounds`."""
        low, high = self.to_cells(np.reshape(bounds, (2, 2)))
        return bool((low + self.epsilon >= 1).all() and (high - self.epsilon <= self.whole[2:]).all())

    def window(self, bounds: Bounds, margin: float) -> Window:
        """The map's cells within `margin` cells of `bounds`, and at least one."""
        low, high = self.to_cells(np.reshape(bounds, (2, 2))).tolist()
        left = min(max(math.floor(low[0] - margin), 1), self.width - 2)
        top = min(max(math.floor(low[1] - margin), 1), self.height - 2)
        right = min(max(math.ceil(high[0] + margin), left + 1), self.width - 1)
        bottom = min(max(math.ceil(high[1] + margin), top + 1), self.height - 1)
        return Window(left, top, right, bottom)

    def bounds(self, window: Window, margin: float) -> Bounds:
        """The pixels within `margin` cells of the window."""
        (x, y), size = self.origin, self.cell_size
        return (
            x + (window.left - 1 - margin) * size,
            y + (window.top - 1 - margin) * size,
            x + (window.right - 1 + margin) * size,
            y + (window.bottom - 1 + margin) * size,
        )

    def _paint(self, scene: Scene) -> NDArray[np.intc]:
        kinds = np.full((self.height, self.width), PLAIN, np.intc)
        for terrain in scene.terrain:
            if not terrain.shape.is_empty:
                window = self.window(terrain.shape.bounds, 0)
                raster = Raster(window, self.epsilon, False)
                raster.fill(self.walls_of(terrain.shape, False))
                kinds[window.cells][raster.flags() != 0] = terrain.kind
        return kinds
