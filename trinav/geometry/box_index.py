"""BoxIndex: a changing set of shapes that can be looked up by place."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import Any

from .parts import Bounds


class BoxIndex:
    """Anything with `bounds`, under int keys. A look-up costs what lies near the box, however many there are.

    Each size of shape has a grid whose cells are as large, and a shape is in the cell of its top left corner.
    """

    def __init__(self) -> None:
        self._shapes: dict[int, Any] = {}
        self._grids: dict[float, dict[tuple[float, float], dict[int, Any]]] = {}  # by the side of a cell

    def __len__(self) -> int:
        return len(self._shapes)

    def __iter__(self) -> Iterator[Any]:
        """In the order of adding."""
        return iter(list(self._shapes.values()))

    def __contains__(self, key: int) -> bool:
        return key in self._shapes

    def add(self, key: int, shape: Any) -> None:
        side, cell = _cell_of(shape.bounds)
        self._shapes[key] = self._grids.setdefault(side, {}).setdefault(cell, {})[key] = shape

    def pop(self, key: int) -> Any:
        shape = self._shapes.pop(key)
        side, cell = _cell_of(shape.bounds)
        grid = self._grids[side]
        del grid[cell][key]
        if not grid[cell]:
            del grid[cell]
            if not grid:
                del self._grids[side]
        return shape

    def near(self, bounds: Bounds) -> list[Any]:
        """The shapes whose bounding boxes meet a box, in the order of their keys."""
        left, top, right, bottom = bounds
        keys = []
        for side, grid in self._grids.items():
            first_x, first_y = math.floor(left / side) - 1.0, math.floor(top / side) - 1.0
            columns, rows = (
                math.floor(right / side) - first_x + 1.0,
                math.floor(bottom / side) - first_y + 1.0,
            )
            if columns * rows > len(grid):
                cells: list[Any] = list(grid.values())
            else:
                cells = [
                    grid.get((first_x + x, first_y + y))
                    for x in range(int(columns))
                    for y in range(int(rows))
                ]
            for cell in cells:
                for key in cell or ():
                    box = cell[key].bounds
                    if box[0] <= right and box[1] <= bottom and box[2] >= left and box[3] >= top:
                        keys.append(key)
        keys.sort()
        return [self._shapes[key] for key in keys]


def _cell_of(bounds: Bounds) -> tuple[float, tuple[float, float]]:
    left, top, right, bottom = bounds
    size = max(right - left, bottom - top, 1e-9 * (math.fabs(left) + math.fabs(top)), 1e-30)
    side = 1.0
    while side < size:
        side *= 4.0
    while side > 4.0 * size:
        side /= 4.0
    return side, (math.floor(left / side) + 0.0, math.floor(top / side) + 0.0)
