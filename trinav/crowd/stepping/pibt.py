"""Chooses the next cells of the steppers that stand, by priority inheritance with backtracking (Okumura, 2022).

Each stepper chooses once in a tick. One that wants a taken cell has its holder choose first.
"""

from __future__ import annotations

from ..._core.buffers import floats, ints
from . import states
from .lanes import Lanes
from .others import Others
from .stepper import Stepper

NO_MOVE, BY_LINK = states.NO_MOVE, states.BY_LINK
STEERED, GOING = states.Mode.STEERED, states.Mode.GOING
GO_ON, HOLD_BACK, BACK_OUT = states.Advice.GO_ON, states.Advice.HOLD_BACK, states.Advice.BACK_OUT
NO_FORK, TIRED = states.Advice.NO_FORK, states.TIRED
ANY, STANDING, FIRM = states.Heeded.ANY, states.Heeded.STANDING, states.Heeded.FIRM
AT_LINK = states.News.AT_LINK
#: The most steppers that one pushes in a row.
_LONGEST_PUSH = 128
#: What counts against a cell, in straight moves: that it has a holder, and that it is on the path of the pusher.
_HELD, _IN_THE_WAY = 0.9, 2.5
#: One that is slower than this share of a stepper's speed is overtaken.
_SLOW = 0.7
#: How much one that queues, and is pushed, likes each move that takes it farther from its lane.
_CLEARING = 0.2
#: How many moves from a lane a stepper may be, and queue for it.
_LONGEST_QUEUE = 32
_ROUNDING = 1e-9


class Pibt:
    """`tick` numbers the present tick."""

    def __init__(self, others: Others) -> None:
        self.tick = 0
        self._others = others
        self._lanes = Lanes(others)
        #: Eight for each depth of pushing: directions, the best first, and their scores.
        self._options = ints(8 * (_LONGEST_PUSH + 1))
        self._scores = floats(8 * (_LONGEST_PUSH + 1))
        self._seed = 1

    def begin_tick(self, time: float) -> None:
        self.tick += 1
        self._lanes.time = time

    def step_freely(self, stepper: Stepper, wish: int) -> bool:
        """Begins the step of one that has a wish if nothing is in its way, and says whether it did."""
        if wish == BY_LINK or stepper.jam is not None or stepper.forced or stepper.trip.mode != GOING:
            return False
        if not self._is_clear(stepper, wish) or self._lanes.advise(stepper, wish) != GO_ON:
            return False
        stepper.chosen = self.tick
        stepper.begin_step(wish)
        return True

    def lead(self, stepper: Stepper, wish: int) -> bool:
        """Begins the step of one that has a wish, if it can, and says whether it did."""
        if stepper.chosen == self.tick:
            self._check_end(stepper)
            return False
        stepper.chosen = self.tick
        if wish == BY_LINK:
            return self._take_link(stepper)
        if stepper.jam is not None:
            return self._follow_script(stepper, wish, 0)
        if stepper.forced or stepper.trip.mode == STEERED:
            return self._try(stepper, wish, 0)
        cell = stepper.cell + stepper.cells.offsets[wish]
        advice = self._lanes.advise(stepper, wish)
        if advice == GO_ON and self._is_clear(stepper, wish):
            stepper.begin_step(wish)
            return True
        other = stepper.other_in(cell)
        if advice == HOLD_BACK:
            self._queue_up(stepper, self._lanes.entrance)
        elif other is not None and self._is_in_queue_behind(stepper, other):
            self._queue_up(stepper, other.lane)
        elif stepper.is_booked(cell) or (other is not None and other.jam is not None):
            stepper.trip.excused_at = self._lanes.time
            if self._try_each(stepper, self._rank(stepper, None, 0, False), 0):
                return True
        elif advice == NO_FORK:
            stepper.trip.swaps += 1
        elif advice == GO_ON:
            self._check_end(stepper)
            if self._try_each(stepper, self._rank(stepper, None, 0, False), 0):
                return True
            if other is not None and stepper.trip.wasted < TIRED and not other.stands_firm(stepper):
                stepper.trip.swaps += other.origin < 0 and self._lanes.is_deadlocked(stepper, cell)
                return False
        elif stepper.trip.wasted < TIRED:
            stepper.trip.swaps += self._lanes.is_deadlocked(stepper, cell)
            return self._back_out(stepper, wish, None, 0)
        stepper.chosen = 0  # it lays no claim to its cell, so those who choose later may push it
        return False

    def stand_aside(self, stepper: Stepper) -> None:
        """Steps any way but the one that it wishes, as if it were pushed."""
        stepper.is_asked_aside = False
        if stepper.can_step() and stepper.jam is None and not stepper.forced:
            stepper.chosen = self.tick
            self._try_each(stepper, self._rank(stepper, stepper, 0, True), 0)

    def _queue_up(self, stepper: Stepper, lane: int) -> None:
        stepper.lane, stepper.queued, stepper.trip.excused_at = lane, self.tick, self._lanes.time

    def _is_in_queue_behind(self, stepper: Stepper, other: Stepper) -> bool:
        return (
            other.queued >= self.tick - 1
            and stepper.guide.find(other.lane, _LONGEST_QUEUE) > stepper.guide.head
        )

    def _follow_script(self, stepper: Stepper, wish: int, depth: int) -> bool:
        """Whoever is before it in its next cell goes first, so that a file sets off as one."""
        cell = stepper.cell + stepper.cells.offsets[wish]
        other = stepper.other_in(cell)
        if stepper.is_booked(cell) or not stepper.cells.allows(stepper.cell, wish):
            return False
        if other is not None and other.script and other.chosen != self.tick and other.can_step():
            other.chosen = self.tick
            if depth < _LONGEST_PUSH:
                self._follow_script(other, other.wish(), depth + 1)
        if not self._is_free(stepper, wish):
            return False
        stepper.begin_step(wish)
        return True

    def _give_way(self, stepper: Stepper, pusher: Stepper, depth: int) -> bool:
        if stepper.chosen == self.tick or stepper.jam is not None or not stepper.can_step():
            return False
        if stepper.stands_firm(pusher):
            return False
        wish = stepper.wish()
        if wish == BY_LINK and self._can_come_out(stepper, stepper.guide.cell(stepper.guide.head + 1)):
            return False  # it takes the link when its own turn comes
        stepper.chosen = self.tick
        if pusher.yields_to is not None and stepper.yields_to is None and not stepper.forced:
            stepper.yields_to, stepper.yielded_at = pusher.yields_to, pusher.yielded_at
            stepper.yield_ends = pusher.yield_ends
        if stepper.forced:
            return self._try(stepper, wish, depth)
        may_swap = 0 <= wish < BY_LINK and stepper.cell + stepper.cells.offsets[wish] != pusher.cell
        advice = self._lanes.advise(stepper, wish) if may_swap else GO_ON
        if advice == BACK_OUT:
            return self._back_out(stepper, wish, pusher, depth) or self._try(stepper, wish, depth)
        if advice == HOLD_BACK or stepper.queued >= self.tick - 1:
            count = self._rank(stepper, pusher, depth, True)
            return self._try_each(stepper, count, depth) or (may_swap and self._try(stepper, wish, depth))
        return self._try_each(stepper, self._rank(stepper, pusher, depth, False), depth)

    def _back_out(self, stepper: Stepper, wish: int, pusher: Stepper | None, depth: int) -> bool:
        """Steps any way but the one that it wishes. Unless it is pushed, its partner follows."""
        partner, here = self._lanes.partner, stepper.cell
        assert partner is not None
        count = self._rank(stepper, partner if pusher is None else pusher, depth, True)
        if not self._try_each(stepper, count, depth):
            return False
        stepper.trip.wasted += 1
        stepper.trip.swaps += 1
        direction = partner.cells.direction(partner.cell, here)
        is_ready = (
            pusher is None and partner.jam is None and partner.chosen != self.tick and partner.can_step()
        )
        if is_ready and partner.cells.allows(partner.cell, direction) and self._is_free(partner, direction):
            partner.chosen = self.tick
            partner.begin_step(direction)
        return True

    def _check_end(self, stepper: Stepper) -> None:
        trip = stepper.trip
        trip.is_end_taken = trip.end >= 0 and (
            stepper.other_in(trip.end) is not None
            or self._others.covering(stepper, trip.end, STANDING) is not None
        )

    def _rank(self, stepper: Stepper, pusher: Stepper | None, depth: int, is_backing: bool) -> int:
        """Lists its options, and counts them. Unless it is pushed, they all lead nearer."""
        cells, guide, trip, count = stepper.cells, stepper.guide, stepper.trip, 0
        moves, wish = cells.costs.moves_from(stepper.cell), guide.direction(guide.head)
        if pusher is None:  # a short cut would lead one that is on a detour back to what it goes round
            is_on_detour = trip.detours > 0 or trip.goes_round
            moves &= 1 << wish | (0 if is_on_detour else guide.leading_moves(cells))
        left = 0.0 if guide.is_empty else guide.cost(guide.head)
        # One that is in range makes room for a rival only by going farther in.
        stays_in = (
            pusher is not None
            and not is_backing
            and trip.is_rival_of(pusher.trip)
            and pusher.trip.has_range()
        )
        for direction in range(8):
            cell = stepper.cell + cells.offsets[direction]
            if not moves >> direction & 1 or (is_backing and direction == wish):
                continue
            is_still_in = (
                pusher is not None and not is_backing and stepper.overlap(cell, pusher, pusher.wanted) > 0
            )
            if is_still_in and pusher is not None and not self._edges_out(stepper, cell, pusher):
                continue
            if pusher is not None and pusher is not stepper and stepper.overlap(cell, pusher, pusher.cell):
                continue
            rest = left
            if not guide.is_empty:
                rest = guide.cost(guide.head + 1) if direction == wish else guide.cost_from(cells, cell)
            score = cells.costs.move_cost(stepper.cell, direction) + rest - left
            is_nearer = direction == wish or (
                rest < left - _ROUNDING and score <= cells.costs.moves[direction]
            )
            if stays_in and trip.area is not None:
                if cell not in trip.area:
                    continue
            elif (pusher is None or stays_in) and not is_nearer:
                continue
            if is_backing and stepper.queued >= self.tick - 1:  # it leaves the mouth of the lane clear
                score = -_CLEARING * score
            self._insert(8 * depth, count, direction, score + self._penalty(stepper, pusher, cell))
            count += 1
        return count

    def _edges_out(self, stepper: Stepper, cell: int, pusher: Stepper) -> bool:
        """Where either is large: whether a move takes it farther from the line along which the pusher comes."""
        direction = pusher.cells.direction(pusher.cell, pusher.wanted)
        if direction == NO_MOVE:  # it comes out of a link
            return stepper.overlap(cell, pusher, pusher.wanted) <= stepper.overlap(
                stepper.cell, pusher, pusher.wanted
            )
        run, rise = pusher.cells.vectors[3 * direction], pusher.cells.vectors[3 * direction + 1]
        x, y = stepper.cells.centre(cell)
        before = (stepper.end_x - pusher.end_x) * rise - (stepper.end_y - pusher.end_y) * run
        return abs((x - pusher.end_x) * rise - (y - pusher.end_y) * run) > abs(before) + _ROUNDING

    def _penalty(self, stepper: Stepper, pusher: Stepper | None, cell: int) -> float:
        self._seed = (self._seed * 1103515245 + 12345) & 0x7FFFFFFF
        penalty = self._seed * 1e-12
        if stepper.other_in(cell) is not None or self._follows_slower(stepper, cell):
            penalty += _HELD
        if pusher is not None and pusher is not stepper and stepper.guide.find(cell, 2) < 0:
            if stepper.parts + pusher.parts > 2:
                penalty += 0.0 if self._edges_out(stepper, cell, pusher) else 2.0 * _IN_THE_WAY
            elif pusher.guide.find(cell, 4) >= 0:
                penalty += _IN_THE_WAY
        return penalty

    def _insert(self, first: int, count: int, direction: int, score: float) -> None:
        slot = first + count
        while slot > first and self._scores[slot - 1] > score:
            self._scores[slot], self._options[slot] = self._scores[slot - 1], self._options[slot - 1]
            slot -= 1
        self._scores[slot], self._options[slot] = score, direction

    def _try_each(self, stepper: Stepper, count: int, depth: int) -> bool:
        for slot in range(8 * depth, 8 * depth + count):  # noqa: SIM110 (a generator cannot be compiled here)
            if self._try(stepper, self._options[slot], depth):
                return True
        return False

    def _try(self, stepper: Stepper, direction: int, depth: int) -> bool:
        if self._is_barred(stepper, direction):
            return False
        cell = stepper.cell + stepper.cells.offsets[direction]
        other = stepper.other_in(cell)
        if other is not None:
            is_tired = depth == 0 and stepper.trip.wasted >= TIRED
            is_large = stepper.parts + other.parts > 2
            if is_tired and (is_large or other.trip.mode == GOING or other.trip.has_post):
                return False
            if not self._clear(stepper, cell, depth) or stepper.would_cross(direction):
                # Where one is large, others may have moved without making room enough.
                stepper.trip.wasted += depth == 0 and is_large and other.origin >= 0 and other.share == 0.0
                return False
            stepper.trip.wasted += depth == 0
        stepper.begin_step(direction)
        return True

    def _clear(self, stepper: Stepper, cell: int, depth: int) -> bool:
        """Has all who are in a cell give way."""
        stepper.wanted = cell
        while (other := stepper.other_in(cell)) is not None:
            if depth >= _LONGEST_PUSH or not self._give_way(other, stepper, depth + 1):
                return False
        return True

    def _is_barred(self, stepper: Stepper, direction: int) -> bool:
        if stepper.would_cross(direction) or stepper.is_booked(
            stepper.cell + stepper.cells.offsets[direction]
        ):
            return True
        if self._others.count == 0:
            return False
        presses = self._lanes.time < stepper.presses_until or stepper.trip.mode == STEERED
        return self._others.barring(stepper, direction, FIRM if presses else ANY) is not None

    def _is_free(self, stepper: Stepper, direction: int) -> bool:
        cell = stepper.cell + stepper.cells.offsets[direction]
        return stepper.other_in(cell) is None and not self._is_barred(stepper, direction)

    def _is_clear(self, stepper: Stepper, direction: int) -> bool:
        cell = stepper.cell + stepper.cells.offsets[direction]
        return self._is_free(stepper, direction) and not self._follows_slower(stepper, cell)

    def _follows_slower(self, stepper: Stepper, cell: int) -> bool:
        leader = stepper.leaver(cell)
        return leader is not None and leader.speed() < _SLOW * stepper.speed()

    def _can_come_out(self, stepper: Stepper, cell: int) -> bool:
        has_room = stepper.has_room(stepper.cells, stepper.board, cell)
        return has_room and self._others.covering(stepper, cell, ANY) is None

    def _take_link(self, stepper: Stepper) -> bool:
        """Its far end must be empty, so whoever stands there is sent off first. Beside one who stays will do."""
        cells, far = stepper.cells, stepper.guide.cell(stepper.guide.head + 1)
        self._check_end(stepper)
        other = stepper.other_in(far)
        if other is None:
            is_taken = self._others.covering(stepper, far, STANDING) is not None
        else:
            stays = (
                other.stands_firm(stepper) or other.trip.is_rival_of(stepper.trip) or other.wish() == BY_LINK
            )
            is_taken = not self._clear(stepper, far, 0) and stays and other.origin < 0 and other.exit < 0
        for direction in range(-1, 8 if is_taken else 0):
            cell = far if direction < 0 else far + cells.offsets[direction]
            is_open = direction < 0 or cells.allows(far, direction)
            if is_open and self._can_come_out(stepper, cell):
                stepper.wanted = far
                stepper.hold_exit(cell)
                stepper.news |= AT_LINK
                stepper.trip.note_step(cells, far)
                if cell != far:
                    stepper.trip.note_step(cells, cell)
                return True
        stepper.chosen = 0
        return False
