"""How steppers and walkers make way for each other.

A stepper that holds up a walker gets off that one's route, and stays off it until the walker has passed. Where it
cannot, or a walker stands in its way and there is no way round, it presses on, and the walker makes way. In a lane,
and wherever that does not help, the two are planned for as a jam.
"""

from __future__ import annotations

from ..body.body import Body
from ..body.route import length
from ..body.states import State
from . import states
from .detours import Detours
from .others import Others, can_be_escorted, makes_way
from .stepper import Stepper

BY_LINK = states.BY_LINK
STEERED, GOING = states.Mode.STEERED, states.Mode.GOING
HELD, DRIVEN, TIRED = State.HELD, State.DRIVEN, states.TIRED
#: In seconds: how long it goes on heeding a walker whose way it is out of, and one that does not get on.
_HEED, _HEED_STALLED = 0.5, 2.0
#: The seconds for which a walker that it yields to may get nowhere, before it calls for a plan.
_STALLED, _STALLED_IN_THE_OPEN = 0.6, 1.2
#: In the time of its steps: how long it waits for a walker before it presses, and how long it then may press.
_WAIT, _PRESS = 2.0, 8.0
#: One that has got no nearer for this many steps makes no way for as many, so that a stream cannot keep it out.
_TURN = 60.0
#: How many pushes a spell of pressing counts for.
_PRESS_COST = 4
#: How often it presses in vain on walkers within so many steps of one place.
_MOST_PRESSES, _CORNER = 3, 3.0


def heed_walkers(stepper: Stepper, others: Others, detours: Detours, now: float) -> None:
    """For any stepper, in each tick: begins or ends its yielding, and finds it a refuge."""
    walker = stepper.yields_to
    if walker is None:
        if _may_yield(stepper, now):
            walker = others.held_up_by(stepper)
            if walker is not None and not (
                _is_tight(stepper, walker) and _calls_for_plan(stepper, walker, now)
            ):
                stepper.yields_to, stepper.yielded_at, stepper.yield_ends = walker, now, now + _HEED_STALLED
        return
    if walker.progress.stalled > (_STALLED if _is_tight(stepper, walker) else _STALLED_IN_THE_OPEN):
        _calls_for_plan(stepper, walker, now)
    if walker.progress.stalled == 0.0 and walker.state != HELD:
        stepper.yield_ends = now + _HEED_STALLED
    is_bound = walker.is_going() or walker.state == HELD
    if not is_bound or now > min(stepper.yield_ends, stepper.yielded_at + _HEED):
        _stop_yielding(stepper, now, now > stepper.yield_ends)
    elif stepper.origin >= 0 or stepper.forced:
        stepper.yielded_at = now
    elif stepper.jam is None and others.is_on_route(stepper, stepper.cell, walker):
        stepper.yielded_at = now
        if detours.has_time() and not detours.find_refuge(stepper, walker):
            _stop_yielding(stepper, now, True)


def must_wait(stepper: Stepper, wish: int, others: Others, now: float) -> bool:
    """Whether one that yields would step back into the walker's way."""
    walker = stepper.yields_to
    if walker is None or stepper.forced or stepper.jam is not None or wish == BY_LINK:
        return False
    if not others.is_on_route(stepper, stepper.cell + stepper.cells.offsets[wish], walker):
        return False
    stepper.yielded_at = stepper.trip.excused_at = now
    return True


def consider_pressing(stepper: Stepper, walker: Body, has_no_way_round: bool, now: float) -> None:
    """For one whose next step a walker bars."""
    step = stepper.step_time()
    if stepper.barred_at < now - step:
        stepper.barred_since = now
    stepper.barred_at = now
    is_due = has_no_way_round or now - stepper.barred_since > _WAIT * step
    is_hard = stepper.trip.wasted >= _MOST_PRESSES * _PRESS_COST or _is_tight(stepper, walker)
    if is_due and is_hard and _calls_for_plan(stepper, walker, now):
        return
    if length(walker.x - stepper.cornered_x, walker.y - stepper.cornered_y) > _CORNER * stepper.cells.pitch:
        stepper.failed_presses = 0
    is_rested = now > stepper.presses_until + _PRESS * step and stepper.failed_presses < _MOST_PRESSES
    if is_due and is_rested and stepper.trip.wasted < TIRED and makes_way(walker, stepper.body):
        stepper.presses_until = now + _PRESS * step
        stepper.trip.wasted += _PRESS_COST


def asks_guest(stepper: Stepper, body: Body) -> bool:
    """Asks a stepper of another map, which it meets on a ramp, to stand aside. Says whether it may.

    Of two that are going, the one farther left may, so that a whole row gives way in one direction.
    """
    guest: Stepper | None = getattr(body.pilot, "stepper", None) if body.state == DRIVEN else None
    if guest is None or body is stepper.trip.target or body.speed == 0.0 or stepper.trip.wasted >= TIRED:
        return False
    if guest.trip.mode == GOING:
        may_ask = (stepper.body.x, stepper.body.y) < (body.x, body.y)
    else:
        may_ask = not (guest.trip.mode == STEERED or body.pinned or body.team != stepper.body.team)
    stepper.trip.wasted += may_ask and not guest.is_asked_aside
    guest.is_asked_aside |= may_ask
    return may_ask


def give_up_pressing(stepper: Stepper, walker: Body) -> None:
    """For one whose time to press on a walker has run out."""
    stepper.cornered_x, stepper.cornered_y = walker.x, walker.y
    stepper.failed_presses += 1


def keep_pressing(stepper: Stepper, now: float) -> None:
    """For one that has finished a step against a walker."""
    stepper.presses_until = now + _PRESS * stepper.step_time()


def _is_tight(stepper: Stepper, walker: Body) -> bool:
    """Whether either is in a lane."""
    return stepper.cells.is_lane(stepper.cell) or stepper.cells.is_lane(stepper.cells.at(walker.x, walker.y))


def _calls_for_plan(stepper: Stepper, walker: Body, now: float) -> bool:
    return stepper.parts == 1 and can_be_escorted(walker, stepper) and stepper.call_for_plan(now)


def _may_yield(stepper: Stepper, now: float) -> bool:
    trip, body = stepper.trip, stepper.body
    if (
        stepper.is_buried
        or stepper.exit >= 0
        or stepper.jam is not None
        or stepper.forced
        or stepper.speed() == 0.0
    ):
        return False
    if trip.mode == STEERED or now < stepper.presses_until or now < stepper.yield_ends:
        return False
    if trip.mode != GOING:
        return not body.pinned
    return int((now - trip.gained_at) / (_TURN * stepper.step_time())) % 2 == 0


def _stop_yielding(stepper: Stepper, now: float, has_failed: bool) -> None:
    """If it has failed, it leaves it to the walker for a while."""
    if stepper.push_speed == 0.0 and stepper.cells.is_open(stepper.cell):
        stepper.forced = []
    stepper.yields_to = None
    stepper.yield_ends = now + _HEED_STALLED if has_failed else now
