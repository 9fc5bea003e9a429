"""Traffic: all the steppers of one map, and the loops over them. Python hears only of those that have news."""

from __future__ import annotations

import math
from operator import attrgetter

from . import states
from .detours import Detours
from .giving_way import (
    asks_guest,
    consider_pressing,
    give_up_pressing,
    heed_walkers,
    keep_pressing,
    must_wait,
)
from .others import Others, makes_way
from .pibt import Pibt
from .progress import held_up, review, see_if_there
from .stepper import Stepper

NO_MOVE = states.NO_MOVE
STEERED, GOING = states.Mode.STEERED, states.Mode.GOING
NEVER = float("inf")
#: An update is cut into ticks of at most one step: no more than this many, and fewer for many steppers.
_MOST_TICKS, _FEWEST_TICKS, _TICK_WORK = 1024, 4, 60000
#: In a rank, which is in seconds: what each factor of e in mass counts for, and the most that a long way does.
_BY_MASS, _BY_WAY = 1e7, 1e-3
#: After this many moves in vain, a stepper that is halted waits where it is. Two could else turn back for ever.
_MOST_WASTED = 2 * states.TIRED
_ROUNDING = 1e-9
_RANK, _MASS = attrgetter("rank"), attrgetter("body.mass")


class Traffic:
    """`time` moves on with each tick."""

    def __init__(self) -> None:
        #: The heavier first, and else in the order of adding, which is that of their memory.
        self.steppers: list[Stepper] = []
        self.moving: list[Stepper] = []
        self.others = Others()
        self.detours = Detours(self.others)
        self.time = 0.0
        self._pibt = Pibt(self.others)
        self._waiting: list[Stepper] = []
        self._has_yielders = False
        self._fetched = 0.0
        self._reporting: list[Stepper] = []

    def let_go(self) -> None:
        """Forgets all its steppers and the bodies round them."""
        for each in self.steppers, self.moving, self._waiting:
            each.clear()
        self.others.look([], type(None), [])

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
            elif stepper.cells.has_keys:
                stepper.look_for_door()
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
            trip.needs_path = trip.is_doubtful = True

    def begin_update(self, dt: float) -> int:
        """Gives the number of ticks to cut it into."""
        self.detours.work = 0
        haste, mass, is_sorted = 0.0, NEVER, True
        for stepper in self.steppers:
            is_sorted, mass = is_sorted and stepper.body.mass <= mass, stepper.body.mass
            if stepper.origin < 0:
                self._fetched += stepper.fetch()
            speed = stepper.speed()
            if speed > haste * stepper.cells.pitch:
                haste = speed / stepper.cells.pitch
        if not is_sorted:
            self.steppers.sort(key=_MASS, reverse=True)
        most = min(max(_TICK_WORK // (len(self.steppers) + 1), _FEWEST_TICKS), _MOST_TICKS)
        return int(min(haste * dt + 1.0 - _ROUNDING, most)) or 1

    def tick(self, dt: float) -> list[Stepper]:
        """Moves everybody on by no more than a step, and gives those that have news."""
        self.time += dt
        self._pibt.begin_tick(self.time)
        self._glide(0, dt)
        first = len(self.moving)
        if self.others.count or self._has_yielders:
            self._make_way()
        # Most have a free cell ahead, and need no rank. They go after those who are waiting, and before those who push.
        waiting, self._waiting = self._waiting, []
        self._choose_by_rank(waiting)
        pushing = []
        for stepper in self.steppers:
            if not stepper.can_step():
                if stepper.origin < 0 or stepper.speed() == 0.0:
                    stepper.trip.gained_at = self.time
            elif not stepper.is_waiting:
                wish = review(stepper, self.others, self.time)
                is_free = stepper.yields_to is None and stepper.chosen != self._pibt.tick
                if wish != NO_MOVE and not (is_free and self._pibt.step_freely(stepper, wish)):
                    pushing.append(stepper)
            if stepper.news:
                self._reporting.append(stepper)
        self._choose_by_rank(pushing)
        self._glide(first, dt)
        reporting, self._reporting = self._reporting, []
        return reporting

    def _make_way(self) -> None:
        """Those who are getting out of a walker's way choose before all others."""
        self._has_yielders = False
        for stepper in self.steppers:
            if stepper.is_asked_aside and stepper.origin < 0:
                self._pibt.stand_aside(stepper)
            heed_walkers(stepper, self.others, self.detours, self.time)
            self._has_yielders |= stepper.yields_to is not None
            if stepper.yields_to is not None and stepper.forced and stepper.can_step():
                self._choose(stepper)

    def _choose(self, stepper: Stepper) -> None:
        wish = review(stepper, self.others, self.time)
        if wish == NO_MOVE:
            return
        if stepper.yields_to is not None and must_wait(stepper, wish, self.others, self.time):
            return
        if not self._pibt.lead(stepper, wish):
            held_up(stepper, wish, self.detours, self.others, self.time)
            self._keep_waiting(stepper)

    def _keep_waiting(self, stepper: Stepper) -> None:
        if not stepper.is_waiting:
            stepper.is_waiting = True
            self._waiting.append(stepper)

    def end_update(self, dt: float) -> None:
        """Tells the bodies how they have moved."""
        for stepper in self.steppers:
            if not stepper.is_stirred:
                continue
            body = stepper.body
            is_resting = stepper.trip.mode != GOING or (body.x == body.was_x and body.y == body.was_y)
            if is_resting and stepper.origin < 0 and stepper.exit < 0 and not stepper.is_buried:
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

    def _choose_by_rank(self, steppers: list[Stepper]) -> None:
        """The heavier is first; then whoever set off earlier; and then whoever has farther to go."""
        for stepper in steppers:
            stepper.is_waiting = False
            stepper.rank = stepper.trip.began - _BY_WAY * (1.0 - 1.0 / (1.0 + stepper.trip.way))
            if stepper.body.mass != 1.0:
                stepper.rank -= _BY_MASS * math.log(stepper.body.mass)
        if len(steppers) > 1:
            steppers.sort(key=_RANK)
        for stepper in steppers:
            if stepper.can_step():
                self._choose(stepper)
            if stepper.news:
                self._reporting.append(stepper)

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
        if stepper.was_halted and not presses:
            give_up_pressing(stepper, walker)
        stepper.was_halted = presses and makes_way(walker, stepper.body)
        stepper.is_stirred = True
        if not stepper.was_halted and stepper.jam is None and not asks_guest(stepper, walker):
            may_turn = self.others.stands(walker) and self.others.halting(stepper, 0.0) is None
            if may_turn and stepper.trip.wasted < _MOST_WASTED and stepper.turn_back():
                stepper.trip.wasted += 1
            else:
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
