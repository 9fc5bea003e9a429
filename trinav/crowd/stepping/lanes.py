"""Lanes: ways of one cell's width, in which steppers cannot pass each other.

A lane is used in one direction at a time. Two that meet in one in the wrong order back out to a fork and swap there
(Okumura, 2023).
"""

from __future__ import annotations

from . import states
from .others import Others
from .stepper import Stepper

NO_MOVE, BY_LINK = states.NO_MOVE, states.BY_LINK
GOING = states.Mode.GOING
NO_FORK, ANY = states.Advice.NO_FORK, states.Heeded.ANY
GO_ON, HOLD_BACK, BACK_OUT = states.Advice.GO_ON, states.Advice.HOLD_BACK, states.Advice.BACK_OUT
#: The most cells of a lane that are looked along.
_LONGEST_LANE = 256
#: In the time of its steps: the longest that one waits for a lane, and how long one in a lane may get no nearer and
#: still be waited for.
_LONGEST_WAIT, _HALTED = 200.0, 16.0
#: How many moves before a lane one waits for it. It looks that far only for so many seconds after anybody has waited.
_MOUTH, _BUSY = 4, 1.0


class Lanes:
    """It gives advice to one stepper at a time."""

    def __init__(self, others: Others) -> None:
        self._others = others
        self.time = self._is_busy_until = 0.0
        #: The first cell of the lane that the latest advice was to wait for.
        self.entrance = -1
        self.partner: Stepper | None = None
        #: The last of the cells that `_exits` counted.
        self._exit = -1

    def advise(self, stepper: Stepper, direction: int) -> int:
        """For one that wants to step that way along its guide path."""
        here = stepper.cell
        cell = here + stepper.cells.offsets[direction]
        self.partner = None
        if stepper.parts > 1:
            return GO_ON
        if self._exits(stepper, here, cell) > 1:
            return self._look_ahead(stepper) if self.time < self._is_busy_until else GO_ON
        other = stepper.holder(cell)
        if (
            other is not None
            and not other.stands_firm(stepper)
            and self._must_swap(stepper, other, here, cell)
        ):
            if self._has_fork(stepper, cell, here):
                self.partner = other
                return BACK_OUT if other.origin < 0 else GO_ON
            may_push = stepper.trip.mode == GOING and other.trip.mode != GOING
            return GO_ON if may_push or self._has_fork(stepper, here, cell) else NO_FORK
        if self._exits(stepper, cell, here) < 2:
            return GO_ON
        for side in range(8):
            other = stepper.holder(here + stepper.cells.offsets[side])
            is_behind = other is not None and side != direction and other.wish() == (side + 4) & 7
            if is_behind and other is not None and self._must_swap(other, stepper, here, cell):
                self.partner = other
                return BACK_OUT
        return self._hold_back(stepper, here, cell)

    def _look_ahead(self, stepper: Stepper) -> int:
        """One that is to wait for a lane leaves room at its mouth for those who come out."""
        guide = stepper.guide
        if stepper.cells.is_lane(stepper.cell):
            return GO_ON
        for stop in range(guide.head + 2, min(guide.head + _MOUTH, guide.last) + 1):
            if guide.direction(stop - 1) == BY_LINK:
                break
            if stepper.cells.is_lane(guide.cell(stop)):
                return self._hold_back(stepper, guide.cell(stop - 1), guide.cell(stop))
        return GO_ON

    def _hold_back(self, stepper: Stepper, mouth: int, cell: int) -> int:
        if self._steps_since_gain(stepper) > _LONGEST_WAIT or not self._has_oncoming(stepper, mouth, cell):
            return GO_ON
        self.entrance, self._is_busy_until = cell, self.time + _BUSY
        return HOLD_BACK

    def is_deadlocked(self, stepper: Stepper, cell: int) -> bool:
        """Whether one that cannot enter a cell is at a lane, and has got no nearer for long."""
        if self._steps_since_gain(stepper) < _HALTED:
            return False
        return self._exits(stepper, stepper.cell, cell) < 2 or self._exits(stepper, cell, stepper.cell) < 2

    def _steps_since_gain(self, stepper: Stepper) -> float:
        return (self.time - stepper.trip.gained_at) * stepper.speed() / stepper.cells.pitch

    def _exits(self, stepper: Stepper, behind: int, cell: int) -> int:
        """Counts the ways on from a cell, up to 2, but for niches in which somebody has its post."""
        cells, count = stepper.cells, 0
        moves = cells.costs.moves_from(cell)
        for direction in range(8):
            other = cell + cells.offsets[direction]
            if moves >> direction & 1 and other != behind:
                onward = cells.costs.moves_from(other)
                if onward & (onward - 1) == 0:
                    holder = stepper.holder(other)
                    if holder is not None and holder.trip.has_post and holder.trip.end == other:
                        continue
                self._exit = other
                count += 1
                if count == 2:
                    break
        return count

    def _must_swap(self, pusher: Stepper, other: Stepper, behind: int, cell: int) -> bool:
        """Whether pushing the other along the lane that starts at `cell` would never get the two past each other."""
        mine, theirs = pusher.guide.find(cell, 3), other.guide.find(cell, 2)
        if mine < 0:
            return False
        inside = 0
        for _ in range(_LONGEST_LANE):
            exits = self._exits(pusher, behind, cell)
            if exits > 1:
                return False
            inside += pusher.other_in(cell) is not None
            if exits == 0 or not 0 <= pusher.guide.direction(mine) < BY_LINK:
                break
            behind, cell, mine = cell, self._exit, mine + 1
            if pusher.guide.cell(mine) != cell:
                return False
            is_along = 0 <= theirs < other.guide.last and other.guide.cell(theirs + 1) == cell
            theirs = theirs + 1 if is_along else -1
        else:
            return False
        if other.guide.is_empty:
            return not self._has_room(pusher, behind, cell, inside)
        if mine == pusher.guide.last and theirs == other.guide.last:
            return False  # both end in that cell, as at a link to another map, so their order does not matter
        return not (0 <= theirs < other.guide.last and other.guide.cell(theirs + 1) != behind)

    def _has_room(self, stepper: Stepper, behind: int, cell: int, count: int) -> bool:
        """Whether that many can be pushed beyond a cell."""
        for _ in range(_LONGEST_LANE):
            exits = self._exits(stepper, behind, cell)
            if exits != 1 or count == 0:
                return exits > 1 or count == 0
            behind, cell = cell, self._exit
            count -= stepper.other_in(cell) is None
        return True

    def _has_fork(self, stepper: Stepper, behind: int, cell: int) -> bool:
        """Whether going along a lane leads to a place where two can pass."""
        for _ in range(_LONGEST_LANE):
            exits = self._exits(stepper, behind, cell)
            if exits != 1:
                return exits > 1
            behind, cell = cell, self._exit
        return True

    def _has_oncoming(self, stepper: Stepper, behind: int, cell: int) -> bool:
        """Whether somebody in the lane that starts at a cell is on the way out at this end."""
        mouth = behind
        for _ in range(_LONGEST_LANE):
            if self._exits(stepper, behind, cell) > 1:
                return False
            onward = self._exit if self._exits(stepper, behind, cell) else -1
            other = stepper.holder(cell)
            if (
                other is not None
                and other.trip.mode == GOING
                and other.body.speed > 0.0
                and self._steps_since_gain(other) < _HALTED
            ):
                leaves = other.guide.find(mouth, _LONGEST_LANE)
                if leaves >= 0 and other.guide.cell(other.guide.head + 1) == behind:
                    return True
            if self._has_oncoming_walker(stepper, mouth, cell):
                return True
            if onward < 0:
                return False
            behind, cell = cell, onward
        return False

    def _has_oncoming_walker(self, stepper: Stepper, mouth: int, cell: int) -> bool:
        walker = self._others.covering(stepper, cell, ANY)
        if walker is None or not walker.is_going() or walker.is_held_up():
            return False
        return self._others.is_on_route(stepper, mouth, walker)
