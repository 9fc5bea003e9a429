"""WayOut: from a point that something covers to an open cell, crossing only what holds that point."""

from __future__ import annotations

import math

from ..._core.arguments import Point
from ..._core.buffers import floats, ints
from ..._core.heap import Heap
from .endpoints import Endpoints
from .jump_table import JumpTable
from .occupancy import Occupancy
from .raster import CLOSED

# The first window reaches this many cells from the point, besides the body's own size.
_FIRST_REACH = 6
# Answers of `_search`.
_NO_ROOM, _TOO_NEAR = -1, -2
_UNREACHED = 1e300


class WayOut:
    """Draws all other walls in a window round the point, and searches it. The window doubles until that settles it."""

    def __init__(self, occupancy: Occupancy, table: JumpTable, ends: Endpoints) -> None:
        self.occupancy, self.table, self.ends = occupancy, table, ends
        self.walls, self.layout = self.occupancy.walls, self.occupancy.layout
        self.heap = Heap()
        self.shunned: frozenset[int] | None = None
        #: The window's first column and row, and its size. Its own outermost cells are never left.
        self.left = self.top = self.width = self.height = 0
        #: By place in the window: a raster's flags, the least distance so far, and the place before, or -1.
        self.flags, self.distances, self.parents = ints(1), floats(1), ints(1)

    def find(self, point: Point, by_line: bool, shunned: frozenset[int] | None) -> list[int] | None:
        """The cells of the shortest way, or `by_line` of one to the cell that is nearest in a straight line.

        It is empty if the point's own side has no room, and None if the point is in a wall of the map. The way
        enters no cell that is `shunned`.
        """
        self.shunned = shunned
        layout, walls = self.layout, self.walls
        cell = layout.cell_at_pixel(point[0], point[1])
        if cell >= 0 and self.table.is_open_for(cell, walls.keys):
            return [cell]
        x, y = layout.plane_x(point[0]), layout.plane_y(point[1])
        if self.ends.stand_on_floor(x, y):
            cell = self.ends.nearest_in_sight(False)
            return [cell] if cell >= 0 else []
        walls.ignore(walls.owners_at(x, y))
        try:
            return self._leave(by_line) if self.ends.stand_on_floor(x, y) else None
        finally:
            walls.ignore(None)

    def _leave(self, by_line: bool) -> list[int]:
        reach = _FIRST_REACH + int(2 * self.walls.body.reach)
        self._draw(reach)
        first = self._first_place()
        if first < 0:  # as in a passage that is narrower than a cell
            cell = self.ends.nearest_in_sight(False)
            return [cell] if cell >= 0 else []
        cell = self._cell(first)
        while (place := self._search(self._place(cell), by_line)) == _TOO_NEAR:
            reach *= 2
            self._draw(reach)
        cells = []
        while place >= 0:
            cells.append(self._cell(place))
            place = self.parents[place]
        cells.reverse()
        return cells

    def _draw(self, reach: int) -> None:
        layout, raster = self.layout, self.occupancy.raster
        column = int(min(max(layout.u_at(self.ends.x, self.ends.y), 0.0), layout.width - 1.0))
        row = int(min(max(layout.v_at(self.ends.x, self.ends.y), 0.0), layout.height - 1.0))
        self.left, self.top = max(column - reach, 0), max(row - reach, 0)
        self.width = min(column + reach + 1, layout.width) - self.left
        self.height = min(row + reach + 1, layout.height) - self.top
        self.flags = ints(self.width * self.height)
        self.occupancy.draw_walls(self.left, self.top, self.left + self.width, self.top + self.height, True)
        while raster.has_drawing():
            for at in range(0, raster.collect(), 4):
                start = (raster.runs[at] - self.top) * self.width - self.left
                for place in range(start + raster.runs[at + 1], start + raster.runs[at + 2]):
                    self.flags[place] = raster.runs[at + 3]
        for place in range(len(self.flags)):
            column, row = self.left + place % self.width, self.top + place // self.width
            if not (0 < column < layout.width - 1 and 0 < row < layout.height - 1):
                self.flags[place] = CLOSED

    def _first_place(self) -> int:
        """The nearest in sight of the point that no other wall closes, or -1."""
        self.heap.size = 0
        for place in range(len(self.flags)):
            if not self.flags[place] & CLOSED:
                self.heap.push(self._gap(place, self.ends.x, self.ends.y), place)
        while self.heap.size:
            place = self.heap.pop()
            if self.walls.is_clear(self.ends.x, self.ends.y, self._x(place), self._y(place), False):
                return place
        return -1

    def _search(self, first: int, by_line: bool) -> int:
        """Dijkstra's search, which gives the place of the first open cell, or else _NO_ROOM or _TOO_NEAR."""
        table, heap = self.table, self.heap
        self.distances, self.parents = floats(len(self.flags), _UNREACHED), ints(len(self.flags), -1)
        self.distances[first] = 0.0
        heap.size = 0
        heap.push(0.0, first)
        while heap.size:
            place = heap.pop()
            if table.is_open_for(self._cell(place), self.walls.keys):
                return place
            if not (0 < place % self.width < self.width - 1 and 0 < place // self.width < self.height - 1):
                return _TOO_NEAR
            for direction in range(8):
                table.beside[direction] = self.flags[self._beside(place, direction)]
            moves = table.moves_among(self.flags[place])
            self.walls.work += 4
            for direction in range(8):
                other = self._beside(place, direction)
                if moves >> direction & 1 and not (self.shunned and self._cell(other) in self.shunned):
                    if by_line:
                        distance = self._gap(other, self.ends.x, self.ends.y)
                    else:
                        distance = self.distances[place] + self._gap(other, self._x(place), self._y(place))
                    if other != first and distance < self.distances[other] - self.layout.epsilon:
                        self.distances[other], self.parents[other] = distance, place
                        heap.push(distance, other)
        return _NO_ROOM

    def _beside(self, place: int, direction: int) -> int:
        return place + self.table.across[direction] + self.table.down[direction] * self.width

    def _cell(self, place: int) -> int:
        return (self.top + place // self.width) * self.layout.width + self.left + place % self.width

    def _place(self, cell: int) -> int:
        return (cell // self.layout.width - self.top) * self.width + cell % self.layout.width - self.left

    def _x(self, place: int) -> float:
        return self.layout.centre_x(self.left + place % self.width, self.top + place // self.width)

    def _y(self, place: int) -> float:
        return self.layout.centre_y(self.left + place % self.width, self.top + place // self.width)

    def _gap(self, place: int, x: float, y: float) -> float:
        across, down = self._x(place) - x, self._y(place) - y
        return math.sqrt(across * across + down * down)
