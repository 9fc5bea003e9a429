"""Detours: a short search round those who make no way, or for a free cell near a goal that others fill."""

from __future__ import annotations

from ..._core.buffers import floats, ints
from ..._core.heap import Heap
from . import states
from .others import Others
from .stepper import Stepper

BY_LINK = states.BY_LINK
FOUND, AS_NEAR_AS_CAN_BE = states.Outcome.FOUND, states.Outcome.AS_NEAR_AS_CAN_BE
SHUT_IN, TOO_FAR = states.Outcome.SHUT_IN, states.Outcome.TOO_FAR
NEVER = float("inf")
#: A search keeps within this many cells of the stepper, and expands no more than this many; fewer at a crowded goal.
_REACH, _MOST_CELLS, _MOST_AT_GOAL = 15, 250, 60
_SIDE = 2 * _REACH + 1
#: What a move toward a place at a crowded goal counts for, against one move between that place and the goal.
_WALK = 0.05


class Detours:
    """A* in a window round the stepper. `work` counts the cells that it has expanded."""

    def __init__(self, others: Others) -> None:
        self.work = 0
        self._others = others
        self._heap = Heap()
        self._search = 0
        #: By place in the window: the search that reached it, negative once expanded; the direction in; the cost.
        self._marks = ints(_SIDE * _SIDE)
        self._entries = ints(_SIDE * _SIDE)
        self._costs = floats(_SIDE * _SIDE)
        #: By direction: what is added to a place.
        self._offsets = ints(8)
        for direction, offset in enumerate((1, _SIDE + 1, _SIDE, _SIDE - 1)):
            self._offsets[direction], self._offsets[direction + 4] = offset, -offset

    def is_taken(self, stepper: Stepper, cell: int) -> bool:
        """Whether somebody stands there who makes no way for it, or who has got to its goal first."""
        for index in range(stepper.parts):
            other = stepper.holder(stepper.part(cell, index))
            if other is not None and other is not stepper and self.keeps_out(other, stepper):
                return True
        return False

    def keeps_out(self, other: Stepper, stepper: Stepper) -> bool:
        if other.origin >= 0 and other.speed() > 0.0:
            return False
        return other.stands_firm(stepper) or (
            stepper.trip.has_range() and other.trip.is_rival_of(stepper.trip)
        )

    def go_round(self, stepper: Stepper, is_behind_rival: bool) -> int:
        """Mends the guide path of one whose next cell is taken, and gives an `Outcome`."""
        guide, cells = stepper.guide, stepper.cells
        join = guide.last + 1 if is_behind_rival else self._first_free_stop(stepper)
        is_crowded = join > guide.last
        aim = guide.cell(min(join, guide.last))
        middle = _REACH * _SIDE + _REACH
        self._search = self._search % 1_000_000_000 + 1
        self._heap.size = 0
        self._reach(middle, 0, 0.0, 0.0)
        best, least, is_cramped = middle, cells.span(stepper.cell, aim), False
        for _ in range(_MOST_AT_GOAL if is_crowded else _MOST_CELLS):
            place = self._next()
            if place < 0:
                break
            cell = stepper.cell + place % _SIDE - _REACH + (place // _SIDE - _REACH) * cells.width
            if cell == aim or (stepper.trip.area is not None and cell in stepper.trip.area):
                if cell != aim:
                    guide.begin(cell)
                    stepper.trip.end = cell
                self._lead_to(stepper, place, min(join, guide.last))
                return FOUND
            score = cells.span(cell, aim) + _WALK * self._costs[place]
            if is_crowded and score < least and cells.walk(cell, aim, True) < NEVER:
                best, least = place, score
            if 0 < place % _SIDE < _SIDE - 1 and 0 < place // _SIDE < _SIDE - 1:
                self._expand(stepper, place, cell, aim)
            else:
                is_cramped = True
        if not is_crowded:
            return TOO_FAR if is_cramped or self._heap.size else SHUT_IN
        if best == middle:
            return AS_NEAR_AS_CAN_BE
        cell = stepper.cell + best % _SIDE - _REACH + (best // _SIDE - _REACH) * cells.width
        cells.walk(cell, aim, True)
        guide.lead_in(cells, guide.last)
        self._lead_to(stepper, best, guide.head)
        return FOUND

    def _first_free_stop(self, stepper: Stepper) -> int:
        """Past the last, if there is none."""
        guide = stepper.guide
        for stop in range(guide.head + 1, guide.last + 1):
            cell, direction = guide.cell(stop), guide.direction(stop)
            is_taken = self.is_taken(stepper, cell) or self._others.covering(stepper, cell, True) is not None
            if not (
                is_taken or (0 <= direction < BY_LINK and self._others.bars_move(stepper, cell, direction))
            ):
                return stop
        return guide.last + 1

    def _next(self) -> int:
        while self._heap.size:
            place = self._heap.pop()
            if self._marks[place] == self._search:
                self._marks[place] = -self._search
                self.work += 1
                return place
        return -1

    def _expand(self, stepper: Stepper, place: int, cell: int, aim: int) -> None:
        cells = stepper.cells
        moves = cells.costs.moves_from(cell)
        for direction in range(8):
            onward, other = place + self._offsets[direction], cell + cells.offsets[direction]
            if not moves >> direction & 1 or self._marks[onward] == -self._search:
                continue
            cost = self._costs[place] + cells.costs.move_cost(cell, direction)
            if self._marks[onward] == self._search and cost >= self._costs[onward]:
                continue
            if not (self.is_taken(stepper, other) or self._others.bars_move(stepper, cell, direction)):
                self._reach(onward, direction, cost, cells.span(other, aim))

    def _reach(self, place: int, direction: int, cost: float, estimate: float) -> None:
        self._marks[place], self._entries[place], self._costs[place] = self._search, direction, cost
        self._heap.push(cost + 1.001 * estimate, place)

    def _lead_to(self, stepper: Stepper, place: int, stop: int) -> None:
        """Makes the way to a place the beginning of the guide path, up to the stop that is there."""
        trail = stepper.cells.trail
        trail.size = 0
        while place != _REACH * _SIDE + _REACH:
            trail.push(self._entries[place])
            place -= self._offsets[self._entries[place]]
        for index in range(trail.size // 2):
            other = trail.size - 1 - index
            trail.items[index], trail.items[other] = trail.items[other], trail.items[index]
        stepper.guide.lead_in(stepper.cells, stop)
