"""Traffic: all the steppers of one map, and the loops over them. Python hears only of those that have news."""

from __future__ import annotations

import math
from operator import attrgetter

from . import states
from .detours import Detours
from .giving_way import consider_pressing, heed_walkers, keep_pressing, must_wait
from .others import Others, makes_way
from .pibt import Pibt
from .progress import held_up, review, see_if_there
from .stepper import Stepper

NO_MOVE = states.NO_MOVE
STEERED, GOING = states.Mode.STEERED, states.Mode.GOING
NEVER = float("inf")
#: An update is cut into ticks of at most one step: no more than this many, and fewer for many steppers.
_MOST_TICKS, _FEWEST_TICKS, _TICK_WORK = 1024, 4, 60000
#: The ticks between two sortings by rank.
_SORT_EVERY = 8
#: In a rank, which is in seconds: what each factor of e in mass counts for, and the most that a long way does.
_BY_MASS, _BY_WAY = 1e7, 1e-3
_ROUNDING = 1e-9
_RANK = attrgetter("rank")


class Traffic:
    """`time` moves on with each tick."""

    def __init__(self) -> None:
        #: By rank, as of the latest sorting.
        self.steppers: list[Stepper] = []
        self.moving: list[Stepper] = []
        self.others = Others()
        self.detours = Detours(self.others)
        self.time = 0.0
        self._pibt = Pibt(self.others)
        self._sort_at = 0
        self._has_yielders = False
        self._reporting: list[Stepper] = []

    def wanting_paths(self) -> list[Stepper]:
        wanting = []
        for stepper in self.steppers:
            trip = stepper.trip
            if trip.needs_path and not trip.is_asking and trip.search_at <= self.time and not stepper.forced:
                wanting.append(stepper)
        return wanting

    def notice(self, boxes: list[tuple[float, float, float, float, bool]]) -> list[Stepper]:
        """Checks paths against edits, and gives those who may have lost their footing.

        Each edit is a box of pixels, and whether it can have made a better way.
        """
        unsure = []
        for stepper in self.steppers:
            if not stepper.has_footing():
                unsure.append(stepper)
            if stepper.layout is stepper.cells.layout:
                self._notice(stepper, boxes)
        return unsure

    def _notice(self, stepper: Stepper, boxes: list[tuple[float, float, float, float, bool]]) -> None:
        trip, guide, cells = stepper.trip, stepper.guide, stepper.cells
        is_near = may_gain = False
        # No part of a path, or of a better one, lies outside the ellipse that its ends and its cost give.
        most, x, y = NEVER, 0.0, 0.0
        if not guide.is_empty and trip.is_complete and not (trip.is_cut or cells.has_shortcuts()):
            x, y = cells.centre(guide.cell(guide.last))
            most = guide.cost(guide.head) * cells.costs.scale + 4.0 * (cells.breadth + 1) * cells.pitch
        for left, top, right, bottom, opens in boxes:
            way = _gap(stepper.end_x, stepper.end_y, left, top, right, bottom) + _gap(
                x, y, left, top, right, bottom
            )
            if way <= most or trip.area is not None:
                is_near, may_gain = True, may_gain or opens
        if is_near and not guide.is_empty and guide.cut_at_break(cells):
            if trip.is_bound():
                trip.is_cut, trip.needs_path, trip.search_at = True, True, self.time
            else:
                trip.lose_path()
        if may_gain and trip.is_bound():
            trip.needs_path = True

    def begin_update(self, dt: float) -> int:
        """Gives the number of ticks to cut it into."""
        self.detours.work = 0
        haste = 0.0
        for stepper in self.steppers:
            speed = stepper.speed()
            if speed > haste * stepper.cells.pitch:
                haste = speed / stepper.cells.pitch
        most = min(max(_TICK_WORK // (len(self.steppers) + 1), _FEWEST_TICKS), _MOST_TICKS)
        return int(min(haste * dt + 1.0 - _ROUNDING, most)) or 1

    def tick(self, dt: float) -> list[Stepper]:
        """Moves everybody on by no more than a step, and gives those that have news."""
        self.time += dt
        self._pibt.begin_tick(self.time)
        if self._pibt.tick >= self._sort_at:
            self._sort()
        self._glide(0, dt)
        first = len(self.moving)
        if self.others.count or self._has_yielders:
            self._make_way()
        for stepper in self.steppers:
            if stepper.can_step():
                self._choose(stepper)
            elif stepper.origin < 0 or stepper.speed() == 0.0:
                stepper.trip.gained_at = self.time
            if stepper.news:
                self._reporting.append(stepper)
        self._glide(first, dt)
        reporting, self._reporting = self._reporting, []
        return reporting

    def _make_way(self) -> None:
        """Those who are getting out of a walker's way choose before all others."""
        self._has_yielders = False
        for stepper in self.steppers:
            heed_walkers(stepper, self.others, self.detours, self.time)
            self._has_yielders |= stepper.yields_to is not None
            if stepper.yields_to is not None and stepper.forced and stepper.can_step():
                self._choose(stepper)

    def _choose(self, stepper: Stepper) -> None:
        wish = review(stepper, self.others, self.time)
        if wish == NO_MOVE or stepper.chosen == self._pibt.tick:
            return
        if stepper.yields_to is not None and must_wait(stepper, wish, self.others, self.time):
            return
        if not self._pibt.lead(stepper, wish):
            held_up(stepper, wish, self.detours, self.others, self.time)

    def end_update(self, dt: float) -> None:
        """Tells the bodies how they have moved."""
        for stepper in self.steppers:
            if not stepper.is_stirred:
                continue
            body = stepper.body
            if stepper.origin < 0 and stepper.exit < 0 and not stepper.is_buried:
                stepper.come_to_rest()
            body.moved_x, body.moved_y = (body.x - body.was_x) / dt, (body.y - body.was_y) / dt
            body.was_x, body.was_y = body.x, body.y
            pace = math.sqrt(body.moved_x * body.moved_x + body.moved_y * body.moved_y)
            stepper.is_stirred = pace > 0.0
            pace = 0.0 if stepper.origin < 0 else min(pace, stepper.speed())
            body.velocity_x, body.velocity_y = (
                pace * stepper.run / stepper.length,
                pace * stepper.rise / stepper.length,
            )
            body.stride = pace * dt
            wish = stepper.speed() / stepper.length if stepper.was_halted and stepper.origin >= 0 else 0.0
            body.wish_x, body.wish_y = wish * stepper.run, wish * stepper.rise

    def _sort(self) -> None:
        """The heavier is first; then whoever set off earlier; and then whoever has farther to go."""
        self._sort_at = self._pibt.tick + _SORT_EVERY
        is_sorted, before = True, -NEVER
        for stepper in self.steppers:
            trip = stepper.trip
            stepper.rank = trip.began - _BY_WAY * (1.0 - 1.0 / (1.0 + trip.way))
            if stepper.body.mass != 1.0:
                stepper.rank -= _BY_MASS * math.log(stepper.body.mass)
            is_sorted, before = is_sorted and before <= stepper.rank, stepper.rank
        if not is_sorted:
            self.steppers.sort(key=_RANK)

    def _glide(self, first: int, dt: float) -> None:
        """Moves on those from that place in `moving`. One that has just ended a step has only its spare time."""
        moving, kept, tick = self.moving, first, self._pibt.tick
        for index in range(first, len(moving)):
            stepper = moving[index]
            if stepper.origin >= 0:
                self._advance(stepper, stepper.spare if stepper.finished == tick else dt)
            if stepper.origin >= 0:
                moving[kept] = stepper
                kept += 1
            else:
                stepper.is_listed = False
            if stepper.news:
                self._reporting.append(stepper)
        del moving[kept:]

    def _is_halted(self, stepper: Stepper, share: float) -> bool:
        """Whether a body keeps it from that share of its step. It then presses on, or turns back."""
        walker = self.others.halting(stepper, share)
        if walker is None:
            if stepper.was_halted and share >= 1.0 - _ROUNDING:
                stepper.was_halted = False
                keep_pressing(stepper, self.time)
            return False
        presses = self.time < stepper.presses_until or stepper.trip.mode == STEERED
        stepper.was_halted = presses and makes_way(walker, stepper.body)
        stepper.is_stirred = True
        if not stepper.was_halted:
            may_turn = self.others.stands(walker) and self.others.halting(stepper, 0.0) is None
            if not (may_turn and stepper.turn_back()):
                consider_pressing(stepper, walker, False, self.time)
        return True

    def _advance(self, stepper: Stepper, dt: float) -> None:
        speed = stepper.speed()
        share = max(min(stepper.share + speed * dt / stepper.length, stepper.most_share()), stepper.share)
        if self.others.count > 0 and self._is_halted(stepper, share):
            return
        stepper.set_share(min(share, 1.0))
        if share >= 1.0 - _ROUNDING:
            stepper.spare = max(share - 1.0, 0.0) * stepper.length / speed if speed > 0.0 else 0.0
            stepper.finished = self._pibt.tick
            stepper.set_share(1.0)
            stepper.end_step()
            if stepper.trip.mode == GOING and stepper.jam is None:
                see_if_there(stepper, self.time)


def _gap(x: float, y: float, left: float, top: float, right: float, bottom: float) -> float:
    run, rise = max(left - x, x - right, 0.0), max(top - y, y - bottom, 0.0)
    return math.sqrt(run * run + rise * rise)
