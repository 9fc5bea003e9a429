"""Guide: the cells from a stepper to its goal, which stand in for a field of distances over the whole map.

The cost from a cell beside the guide path is that of a straight walk onto it, plus the rest of it. A stepper that
leaves the path takes that walk as its new beginning, so the path always starts in its cell.
"""

from __future__ import annotations

from ..._core.buffers import floats, grown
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
#: An array that is up to this many stops too long is used again.
_KEPT = 64
_ROUNDING = 1e-9


class Guide:
    """Its stops are numbered from `head` to `last`. Those numbers change whenever the path does."""

    def __init__(self) -> None:
        self.is_empty = True
        self.head = self.last = 0
        #: For each stop: its cell, the direction to the next, and the cost and the length in pixels up to it. Those two
        #: count from no place in particular. They are in one array so that a step reads one line of memory.
        self._rows = floats(4)
        #: The cost up to the last stop.
        self._total = 0.0
        #: The stop at which the latest `cost_from` joined the path.
        self._join = 0

    def cell(self, stop: int) -> int:
        cell = int(self._rows[4 * stop])
        return cell  # noqa: RET504 (the typed local makes it a C cast)

    def direction(self, stop: int) -> int:
        direction = int(self._rows[4 * stop + 1])
        return NO_MOVE if self.is_empty or stop >= self.last else direction

    def cost(self, stop: int) -> float:
        """From that stop to the end, as `length` is."""
        return self._total - self._rows[4 * stop + 2]

    def length(self, stop: int) -> float:
        return self._rows[4 * self.last + 3] - self._rows[4 * stop + 3]

    def find(self, cell: int, most: int) -> int:
        """The stop at a cell, if it is among that many, or -1."""
        for stop in range(self.head, self.head if self.is_empty else min(self.head + most, self.last + 1)):
            if self._rows[4 * stop] == cell:
                return stop
        return -1

    def cells(self) -> list[int]:
        return [] if self.is_empty else [self.cell(stop) for stop in range(self.head, self.last + 1)]

    # Making and mending it.

    def begin(self, cell: int) -> None:
        """Makes it a path of one stop."""
        self.is_empty = False
        self.head = self.last = 0
        self._rows[0] = cell
        self._rows[2] = self._rows[3] = self._total = 0.0

    def load(self, cells: Cells, path: Path, start: int) -> bool:
        """Takes a grid's path, from a cell on or near its beginning. If it cannot, it is left empty."""
        route = route_of(path)
        self.is_empty = True
        if route.layout is not cells.layout:
            return False
        stops = route.every_stop()
        if not len(stops) + _SLACK <= len(self._rows) // 4 <= 2 * len(stops) + _KEPT:
            self._rows = floats(4 * (len(stops) + 2 * _SLACK))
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

    def step_on(self, direction: int) -> bool:
        """Moves the head to the next stop if that lies in a direction, and says whether it does."""
        if self.direction(self.head) != direction:
            return False
        self.head += 1
        return True

    def cost_from(self, cells: Cells, cell: int) -> float:
        """The cost to the end from a cell near the head. It is infinite if no straight walk joins the path."""
        least, stop = NEVER, min(self.head + _NEAR, self.last)
        # On plain floor, a walk to a later stop is never the longer way.
        while stop >= self.head and (least == NEVER or cells.costs.weighted):
            least = self._join_at(cells, cell, stop, least)
            stop -= 1
        far = min(self.head + _FAR, self.last)
        if far > self.head + _NEAR and cells.span(cell, self.cell(far)) + self.cost(far) < least - _ROUNDING:
            least = self._join_at(cells, cell, far, least)
        return least

    def _join_at(self, cells: Cells, cell: int, stop: int, least: float) -> float:
        cost = cells.walk(cell, self.cell(stop), True) + self.cost(stop)
        if cost >= least - _ROUNDING:
            return least
        self._join = stop
        return cost

    def leading_moves(self, cells: Cells) -> int:
        """A bit for each direction that may lead nearer from the head."""
        here = self.cell(self.head)
        near, far = self.cell(min(self.head + _NEAR, self.last)), self.cell(min(self.head + _FAR, self.last))
        return cells.moves_toward(here, near) | cells.moves_toward(here, far)

    def start_from(self, cells: Cells, cell: int) -> None:
        """Moves the head to a cell near it. If that cannot be done, it is left empty."""
        if self.is_empty:
            return
        if self.head < self.last and self.cell(self.head + 1) == cell:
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
            direction, at = cells.trail.items[index], 4 * self.head - 4
            cell = self.cell(self.head) - cells.offsets[direction]
            self._rows[at], self._rows[at + 1] = cell, direction
            self._rows[at + 2] = self._rows[at + 6] - cells.costs.move_cost(cell, direction)
            self._rows[at + 3] = self._rows[at + 7] - cells.vectors[3 * direction + 2]
            self.head -= 1

    def lead_out(self, cells: Cells, stop: int) -> None:
        """Replaces all after a stop by the cells' `trail`, which starts there."""
        self._end(stop)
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
            cell, direction = self.cell(stop), self.direction(stop)
            if direction == BY_LINK:
                is_sound = cells.hop(cell, self.cell(stop + 1)) is not None
            else:
                is_sound = cells.costs.moves_from(cell) >> direction & 1 != 0
            if not is_sound:
                self._end(stop)
                return True
        return False

    def _append_move(self, cells: Cells, direction: int) -> None:
        cell = self.cell(self.last)
        cost = cells.costs.move_cost(cell, direction)
        self._append(cell + cells.offsets[direction], direction, cost, cells.vectors[3 * direction + 2])

    def _append(self, cell: int, direction: int, cost: float, length: float) -> None:
        if 4 * self.last + 8 > len(self._rows):
            self._make_room(0)
        at = 4 * self.last
        self._rows[at + 1], self._rows[at + 4] = direction, cell
        self._rows[at + 6], self._rows[at + 7] = self._rows[at + 2] + cost, self._rows[at + 3] + length
        self._end(self.last + 1)

    def _end(self, stop: int) -> None:
        self.last, self._total = stop, self._rows[4 * stop + 2]

    def _make_room(self, before: int) -> None:
        """Moves the stops so that there is room for that many before the head, and for some at both ends."""
        head, count = before + _SLACK, self.last - self.head + 1
        if 4 * (head + count + _SLACK) > len(self._rows):
            self._rows = grown(self._rows, 4 * (head + count + _SLACK))
        for turn in range(4 * count):
            index = turn if head < self.head else 4 * count - 1 - turn
            self._rows[4 * head + index] = self._rows[4 * self.head + index]
        self.head, self.last = head, head + count - 1
