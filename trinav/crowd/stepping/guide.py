"""Guide: the cells from a stepper to its goal, which stand in for a field of distances over the whole map.

The cost from a cell beside the guide path is that of a straight walk onto it, plus the rest of it. A stepper that
leaves the path takes that walk as its new beginning, so the path always starts in its cell.
"""

from __future__ import annotations

from ..._core.buffers import floats, grown, ints
from ...grid.access import route_of
from ...grid.cells.links import Hop
from ...path import Path
from . import states
from .cells import Cells

NO_MOVE, BY_LINK = states.NO_MOVE, states.BY_LINK
NEVER = float("inf")
#: A straight walk may join the path at any of this many stops, or at the one that is this far along.
_NEAR, _FAR = 4, 16
#: The stops for which room is left at each end.
_SLACK = 8
_ROUNDING = 1e-9


class Guide:
    """Its stops are numbered from `head` to `last`. Those numbers change whenever the path does."""

    def __init__(self) -> None:
        self.is_empty = True
        self.head = self.last = 0
        #: For each stop: its cell, and the direction to the next.
        self._stops = ints(2)
        #: For each stop: the cost and the length in pixels up to it, from no place in particular.
        self._sums = floats(2)
        #: The stop at which the latest `cost_from` joined the path.
        self._join = 0

    def cell(self, stop: int) -> int:
        return self._stops[2 * stop]

    def direction(self, stop: int) -> int:
        return NO_MOVE if self.is_empty or stop >= self.last else self._stops[2 * stop + 1]

    def cost(self, stop: int) -> float:
        """From that stop to the end, as `length` is."""
        return self._sums[2 * self.last] - self._sums[2 * stop]

    def length(self, stop: int) -> float:
        return self._sums[2 * self.last + 1] - self._sums[2 * stop + 1]

    def find(self, cell: int, most: int) -> int:
        """The stop at a cell, if it is among that many, or -1."""
        for stop in range(self.head, self.head if self.is_empty else min(self.head + most, self.last + 1)):
            if self._stops[2 * stop] == cell:
                return stop
        return -1

    def cells(self) -> list[int]:
        return [] if self.is_empty else [self._stops[2 * stop] for stop in range(self.head, self.last + 1)]

    # Making and mending it.

    def begin(self, cell: int) -> None:
        """Makes it a path of one stop."""
        self.is_empty = False
        self.head = self.last = 0
        self._stops[0] = cell
        self._sums[0] = self._sums[1] = 0.0

    def load(self, cells: Cells, path: Path, start: int) -> bool:
        """Takes a grid's path, from a cell on or near its beginning. If it cannot, it is left empty."""
        route = route_of(path)
        self.is_empty = True
        if route.layout is not cells.layout:
            return False
        stops = route.every_stop()
        self._stops, self._sums = ints(2 * (len(stops) + 2 * _SLACK)), floats(2 * (len(stops) + 2 * _SLACK))
        self.begin(stops[0])
        for index in range(1, len(stops)):
            if isinstance(stops[index - 1], Hop):
                self._append(stops[index], BY_LINK, cells.costs.hop_cost(stops[index - 1]), 0.0)
            elif not isinstance(stops[index], Hop):
                self._append_move(cells, cells.direction(self.cell(self.last), stops[index]))
        stop = self.find(start, self.last + 1)
        if stop >= 0:
            self.head = stop
        else:
            self.start_from(cells, start)
        return not self.is_empty

    def cost_from(self, cells: Cells, cell: int) -> float:
        """The cost to the end from a cell near the head. It is infinite if no straight walk joins the path."""
        least = NEVER
        for turn in range(_NEAR + 2):
            stop = min(self.head + (_NEAR - turn if turn <= _NEAR else _FAR), self.last)
            rest = self.cost(stop)
            if cells.span(cell, self.cell(stop)) + rest < least - _ROUNDING:
                cost = cells.walk(cell, self.cell(stop), True) + rest
                if cost < least - _ROUNDING:
                    least, self._join = cost, stop
        return least

    def start_from(self, cells: Cells, cell: int) -> None:
        """Moves the head to a cell near it. If that cannot be done, it is left empty."""
        if self.is_empty:
            return
        if self.head < self.last and self._stops[2 * self.head + 2] == cell:
            self.head += 1
        elif self.cost_from(cells, cell) < NEVER:
            cells.walk(cell, self.cell(self._join), True)
            self.lead_in(cells, self._join)
        else:
            self.is_empty = True

    def lead_in(self, cells: Cells, stop: int) -> None:
        """Replaces all before a stop by the cells' `trail`, which ends there."""
        self.head = stop
        if stop < cells.trail.size:
            self._make_room(cells.trail.size)
        for index in range(cells.trail.size - 1, -1, -1):
            direction, at = cells.trail.items[index], 2 * self.head - 2
            self._stops[at] = self._stops[at + 2] - cells.offsets[direction]
            self._stops[at + 1] = direction
            self._sums[at] = self._sums[at + 2] - cells.costs.move_cost(self._stops[at], direction)
            self._sums[at + 1] = self._sums[at + 3] - cells.vectors[3 * direction + 2]
            self.head -= 1

    def lead_out(self, cells: Cells, stop: int) -> None:
        """Replaces all after a stop by the cells' `trail`, which starts there."""
        self.last = stop
        for index in range(cells.trail.size):
            self._append_move(cells, cells.trail.items[index])

    def end_at(self, cells: Cells, cell: int) -> bool:
        """Moves the end to a cell near it, and says whether it could."""
        least, best = NEVER, -1
        for turn in range(_NEAR + 2):
            stop = max(self.last - (_FAR if turn == 0 else _NEAR + 1 - turn), self.head)
            before = -self.cost(stop)
            if before + cells.span(self.cell(stop), cell) < least - _ROUNDING:
                cost = before + cells.walk(self.cell(stop), cell, True)
                if cost < least - _ROUNDING:
                    least, best = cost, stop
        if best >= 0:
            cells.walk(self.cell(best), cell, True)
            self.lead_out(cells, best)
        return best >= 0

    def cut_at_break(self, cells: Cells) -> bool:
        """Ends it before the first move that can no longer be made, and says whether there was one."""
        for stop in range(self.head, self.last):
            cell, direction = self._stops[2 * stop], self._stops[2 * stop + 1]
            if direction == BY_LINK:
                is_sound = cells.hop(cell, self.cell(stop + 1)) is not None
            else:
                is_sound = cells.costs.moves_from(cell) >> direction & 1 != 0
            if not is_sound:
                self.last = stop
                return True
        return False

    def has_link(self) -> bool:
        for stop in range(self.head, self.last):  # noqa: SIM110 (a generator cannot be compiled here)
            if self._stops[2 * stop + 1] == BY_LINK:
                return True
        return False

    def _append_move(self, cells: Cells, direction: int) -> None:
        cell = self.cell(self.last)
        cost = cells.costs.move_cost(cell, direction)
        self._append(cell + cells.offsets[direction], direction, cost, cells.vectors[3 * direction + 2])

    def _append(self, cell: int, direction: int, cost: float, length: float) -> None:
        if 2 * self.last + 4 > len(self._stops):
            self._make_room(0)
        at = 2 * self.last
        self._stops[at + 1], self._stops[at + 2] = direction, cell
        self._sums[at + 2], self._sums[at + 3] = self._sums[at] + cost, self._sums[at + 1] + length
        self.last += 1

    def _make_room(self, before: int) -> None:
        """Moves the stops so that there is room for that many before the head, and for some at both ends."""
        head, count = before + _SLACK, self.last - self.head + 1
        self._stops = grown(self._stops, 2 * (head + count + count // 4 + _SLACK))
        self._sums = grown(self._sums, len(self._stops))
        for turn in range(2 * count):
            index = turn if head < self.head else 2 * count - 1 - turn
            self._stops[2 * head + index] = self._stops[2 * self.head + index]
            self._sums[2 * head + index] = self._sums[2 * self.head + index]
        self.head, self.last = head, head + count - 1
