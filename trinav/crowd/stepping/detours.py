"""Detours: a short search round those who make no way, or for a free cell near a goal that others fill."""

from __future__ import annotations

from ..._core.buffers import floats, ints
from ..._core.heap import Heap
from ..body.body import Body
from . import states
from .others import Others
from .stepper import Stepper

BY_LINK, STANDING = states.BY_LINK, states.Heeded.STANDING
FOUND, AS_NEAR_AS_CAN_BE = states.Outcome.FOUND, states.Outcome.AS_NEAR_AS_CAN_BE
SHUT_IN, TOO_FAR = states.Outcome.SHUT_IN, states.Outcome.TOO_FAR
NEVER = float("inf")
#: A search keeps within this many cells of the stepper, and expands no more than this many; fewer at a crowded goal.
_REACH, _MOST_CELLS, _MOST_AT_GOAL = 15, 250, 60
_SIDE = 2 * _REACH + 1
_MIDDLE = _REACH * _SIDE + _REACH
#: The cells that all searches together may expand in one update.
_MOST_WORK = 1500
#: A refuge that somebody holds counts as this many moves farther.
_HELD = 3.0
#: Where either is large, a stepper goes round another after this many pushes that got it no nearer.
_PUSHES_IN_VAIN = 3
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

    def has_time(self) -> bool:
        return self.work < _MOST_WORK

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
        if stepper.parts + other.parts > 2 and stepper.trip.wasted >= _PUSHES_IN_VAIN:
            return True
        return other.stands_firm(stepper) or (
            stepper.trip.has_range() and other.trip.is_rival_of(stepper.trip)
        )

    def go_round(self, stepper: Stepper, is_behind_rival: bool, may_search: bool) -> int:
        """Mends the guide path of one whose next cell is taken, and gives an `Outcome`."""
        guide, cells = stepper.guide, stepper.cells
        join = guide.last + 1 if is_behind_rival else self._first_free_stop(stepper)
        is_crowded = join > guide.last
        aim = guide.cell(min(join, guide.last))
        if not may_search:
            return AS_NEAR_AS_CAN_BE if is_crowded else TOO_FAR
        self._begin()
        best, least, is_cramped = _MIDDLE, cells.span(stepper.cell, aim), False
        for _ in range(_MOST_AT_GOAL if is_crowded else _MOST_CELLS):
            place = self._next()
            if place < 0:
                break
            cell = self._cell(stepper, place)
            if cell == aim or (stepper.trip.area is not None and cell in stepper.trip.area):
                if cell != aim:
                    guide.begin(cell)
                    stepper.trip.end = cell
                self._lead_to(stepper, place, min(join, guide.last))
                return FOUND
            score = cells.span(cell, aim) + _WALK * self._costs[place]
            if is_crowded and score < least and cells.walk(cell, aim, True) < NEVER:
                best, least = place, score
            if self._is_inside(place):
                self._expand(stepper, place, cell, aim)
            else:
                is_cramped = True
        if not is_crowded:
            return TOO_FAR if is_cramped or self._heap.size else SHUT_IN
        if best == _MIDDLE:
            return AS_NEAR_AS_CAN_BE
        cell = self._cell(stepper, best)
        cells.walk(cell, aim, True)
        guide.lead_in(cells, guide.last)
        self._lead_to(stepper, best, guide.head)
        return FOUND

    def find_refuge(self, stepper: Stepper, walker: Body) -> bool:
        """Sends a stepper to the nearest cell off a walker's route, or else far back along it. Says whether it did."""
        self._begin()
        best, least = -1, NEVER
        for _ in range(_MOST_CELLS):
            place = self._next()
            if place < 0 or self._costs[place] >= least:
                break
            cell, cost = self._cell(stepper, place), self._costs[place]
            if not self._is_inside(place):
                cost += _REACH
            else:
                self._expand(stepper, place, cell, -1)
                if self._others.is_on_route(stepper, cell, walker):
                    continue
            cost += _HELD * (stepper.other_in(cell) is not None)
            if cost < least:
                best, least = place, cost
        if best >= 0:
            self._trace(stepper, best)
            stepper.forced = stepper.cells.trail_from(stepper.cell)[::-1]
        return best >= 0

    def _begin(self) -> None:
        self._search = self._search % 1_000_000_000 + 1
        self._heap.size = 0
        self._reach(_MIDDLE, 0, 0.0, 0.0)

    def _cell(self, stepper: Stepper, place: int) -> int:
        return stepper.cell + place % _SIDE - _REACH + (place // _SIDE - _REACH) * stepper.cells.width

    def _is_inside(self, place: int) -> bool:
        return 0 < place % _SIDE < _SIDE - 1 and 0 < place // _SIDE < _SIDE - 1

    def _first_free_stop(self, stepper: Stepper) -> int:
        """Past the last, if there is none."""
        guide = stepper.guide
        for stop in range(guide.head + 1, guide.last + 1):
            cell, direction = guide.cell(stop), guide.direction(stop)
            is_taken = (
                self.is_taken(stepper, cell) or self._others.covering(stepper, cell, STANDING) is not None
            )
            if not (
                is_taken
                or (0 <= direction < BY_LINK and self._others.bars_move(stepper, cell, direction, STANDING))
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
            if not (
                self.is_taken(stepper, other) or self._others.bars_move(stepper, cell, direction, STANDING)
            ):
                self._reach(onward, direction, cost, 0.0 if aim < 0 else cells.span(other, aim))

    def _reach(self, place: int, direction: int, cost: float, estimate: float) -> None:
        self._marks[place], self._entries[place], self._costs[place] = self._search, direction, cost
        self._heap.push(cost + 1.001 * estimate, place)

    def _lead_to(self, stepper: Stepper, place: int, stop: int) -> None:
        """Makes the way to a place the beginning of the guide path, up to the stop that is there."""
        self._trace(stepper, place)
        stepper.guide.lead_in(stepper.cells, stop)

    def _trace(self, stepper: Stepper, place: int) -> None:
        """Fills the cells' `trail` with the way to a place."""
        trail = stepper.cells.trail
        trail.size = 0
        while place != _MIDDLE:
            trail.push(self._entries[place])
            place -= self._offsets[self._entries[place]]
        for index in range(trail.size // 2):
            other = trail.size - 1 - index
            trail.items[index], trail.items[other] = trail.items[other], trail.items[index]
