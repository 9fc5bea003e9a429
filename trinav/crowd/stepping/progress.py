"""What a stepper makes of its trip whenever it stands: whether it is there, is getting on, or must go round."""

from __future__ import annotations

from . import states
from .detours import Detours
from .others import Others
from .stepper import Stepper

NO_MOVE, BY_LINK = states.NO_MOVE, states.BY_LINK
IDLE, STEERED, GOING = states.Mode.IDLE, states.Mode.STEERED, states.Mode.GOING
QUEUED, SETTLED = states.Mode.QUEUED, states.Mode.SETTLED
ARRIVED, UNREACHABLE, STUCK = states.News.ARRIVED, states.News.UNREACHABLE, states.News.STUCK
STRANDED = states.News.STRANDED
FOUND, AS_NEAR_AS_CAN_BE, TOO_FAR = (
    states.Outcome.FOUND,
    states.Outcome.AS_NEAR_AS_CAN_BE,
    states.Outcome.TOO_FAR,
)
NEVER = float("inf")
#: One that has got no nearer for this many seconds, and for the time of this many steps, is stuck.
_PATIENCE, _PATIENT_STEPS = 3.0, 20.0
#: The seconds before it looks again for a detour that it did not find.
_LOOK_AGAIN = 0.4
#: The cells that the searches for detours may expand in one update.
_DETOUR_WORK = 1500
#: A steered one takes no direction whose cosine to its own is less. That is about 65 degrees.
_LEAST_COSINE = 0.4
_ROUNDING = 1e-9


def review(stepper: Stepper, others: Others, now: float) -> int:
    """Brings one that stands up to date, and gives its wish."""
    trip = stepper.trip
    if stepper.forced:
        trip.gained_at = now
    elif trip.mode == GOING:
        if stepper.checked_at != now:
            see_if_there(stepper, now)
        if trip.mode == GOING:
            _watch_progress(stepper, now)
    elif trip.mode == STEERED:
        trip.steering = _steering(stepper, others)
    elif trip.target is not None:
        _keep_up(stepper, now)
    elif trip.has_post and stepper.cell == trip.end:
        trip.began = now
    return stepper.wish()


def see_if_there(stepper: Stepper, now: float) -> None:
    """Ends the walk of one that is going, if it may end in its cell."""
    trip, guide = stepper.trip, stepper.guide
    stepper.checked_at = now
    if trip.target is not None:
        trip.aim_at(stepper.cells, trip.target.x, trip.target.y)
    if guide.is_empty:
        return
    if guide.cost(guide.head) < trip.least - _ROUNDING:
        trip.least, trip.gained_at, trip.wasted = guide.cost(guide.head), now, 0
    if _is_near_enough(stepper):
        _finish(stepper, True, now)
    elif guide.head == guide.last and not trip.is_cut:
        _finish(stepper, trip.is_complete, now)


def held_up(stepper: Stepper, wish: int, detours: Detours, others: Others, now: float) -> None:
    """Sees to one that could not step. If whoever is in its way will not move, it looks for a way round."""
    trip = stepper.trip
    if wish == BY_LINK or trip.mode == STEERED:
        return
    if stepper.push_speed > 0.0:
        stepper.forced, stepper.push_speed = [], 0.0
        return
    cell = stepper.cell + stepper.cells.offsets[wish]
    other, body = stepper.other_in(cell), others.barring(stepper, wish, True)
    is_kept_out = detours.is_taken(stepper, cell)
    if body is None and not is_kept_out:
        return
    if stepper.forced:
        stepper.news |= STRANDED
    elif trip.target is not None and (
        body is trip.target or (other is not None and other.body is trip.target)
    ):
        _finish(stepper, True, now)
    elif now >= trip.detour_at and detours.work < _DETOUR_WORK:
        is_behind_rival = other is not None and is_kept_out and other.trip.is_rival_of(trip)
        _go_round(stepper, detours.go_round(stepper, is_behind_rival), now)


def _go_round(stepper: Stepper, outcome: int, now: float) -> None:
    trip = stepper.trip
    if outcome == FOUND:
        trip.least = max(trip.least, stepper.guide.cost(stepper.guide.head))
        return
    trip.detour_at = now + _LOOK_AGAIN
    if trip.mode == SETTLED:
        trip.lose_path()
    elif outcome == AS_NEAR_AS_CAN_BE and not trip.is_cut:
        if trip.target is not None and trip.is_complete:
            trip.mode = QUEUED
        else:
            _finish(stepper, trip.is_complete, now)
    elif outcome == TOO_FAR:
        trip.goes_round = trip.needs_path = True


def _is_near_enough(stepper: Stepper) -> bool:
    trip, guide = stepper.trip, stepper.guide
    if trip.target is not None and trip.target.pilot is not None and trip.is_complete and not trip.is_cut:
        is_beside = guide.last - guide.head <= 1 and guide.direction(guide.head) != BY_LINK
        if is_beside:
            return True
    return trip.has_range() and trip.is_in_range(stepper.cells, stepper.cell)


def _finish(stepper: Stepper, has_arrived: bool, now: float) -> None:
    trip = stepper.trip
    news = ARRIVED if has_arrived else UNREACHABLE
    stepper.news |= news & ~trip.told
    trip.mode, trip.told, trip.began, trip.way = SETTLED, news, now, 0.0
    trip.rested_in = stepper.cell
    if trip.target is None:
        trip.has_post = stepper.cell == trip.end and trip.area is None
        stepper.guide.is_empty = not trip.has_post
        trip.least, trip.wasted = 0.0, 0
        if has_arrived:
            trip.is_complete, trip.needs_path = True, False


def _watch_progress(stepper: Stepper, now: float) -> None:
    trip = stepper.trip
    if stepper.guide.direction(stepper.guide.head) == NO_MOVE:
        trip.gained_at = now
    elif now - trip.gained_at > max(_PATIENCE, _PATIENT_STEPS * stepper.cells.pitch / stepper.speed()):
        stepper.news |= STUCK & ~trip.told
        trip.told |= STUCK


def _keep_up(stepper: Stepper, now: float) -> None:
    """Sets a follower that rests going again, if it has a reason."""
    trip, guide = stepper.trip, stepper.guide
    assert trip.target is not None
    has_changed = trip.aim_at(stepper.cells, trip.target.x, trip.target.y) or stepper.cell != trip.rested_in
    is_due = trip.mode == QUEUED and now >= trip.detour_at
    if guide.is_empty or not (has_changed or is_due):
        return
    trip.rested_in = stepper.cell
    if trip.mode == QUEUED or not _is_near_enough(stepper) or trip.told != ARRIVED:
        trip.resume(now)
        see_if_there(stepper, now)


def _steering(stepper: Stepper, others: Others) -> int:
    """The direction that is open to it and nearest to its own, which the trip's point gives as a unit vector."""
    cells, trip = stepper.cells, stepper.trip
    best, most = NO_MOVE, _LEAST_COSINE
    for direction in range(8):
        along = cells.vectors[3 * direction] * trip.x + cells.vectors[3 * direction + 1] * trip.y
        if along > most * cells.vectors[3 * direction + 2] and cells.allows(stepper.cell, direction):
            other = stepper.other_in(stepper.cell + cells.offsets[direction])
            if (other is None or not other.stands_firm(stepper)) and others.barring(
                stepper, direction, True
            ) is None:
                best, most = direction, along / cells.vectors[3 * direction + 2]
    return best
