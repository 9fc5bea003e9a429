"""What a stepper makes of its trip whenever it stands: whether it is there, is getting on, or must go round."""

from __future__ import annotations

from ..body.body import Body
from ..body.route import length
from . import states
from .detours import Detours
from .giving_way import asks_guest, consider_pressing
from .others import Others, makes_way
from .stepper import Stepper

NO_MOVE, BY_LINK = states.NO_MOVE, states.BY_LINK
IDLE, STEERED, GOING = states.Mode.IDLE, states.Mode.STEERED, states.Mode.GOING
QUEUED, SETTLED = states.Mode.QUEUED, states.Mode.SETTLED
ARRIVED, UNREACHABLE, STUCK = states.News.ARRIVED, states.News.UNREACHABLE, states.News.STUCK
STRANDED, SHUT_IN = states.News.STRANDED, states.Outcome.SHUT_IN
FOUND, AS_NEAR_AS_CAN_BE, TOO_FAR = (
    states.Outcome.FOUND,
    states.Outcome.AS_NEAR_AS_CAN_BE,
    states.Outcome.TOO_FAR,
)
ANY, FIRM = states.Heeded.ANY, states.Heeded.FIRM
#: One that has got no nearer for this many seconds, and for the time of this many steps, is stuck.
_PATIENCE, _PATIENT_STEPS = 3.0, 20.0
#: In a throng that gets on, it waits up to this many times as long.
_IN_THRONG = 20.0
#: One calls for a plan after this many steps back in lanes, or this many pushes that got it no nearer.
_MANY_SWAPS, _MANY_PUSHES = 8, 20
#: The seconds before it looks again for a detour that it did not find.
_LOOK_AGAIN = 0.4
#: How many detours in a row it takes that get it no nearer.
_MOST_DETOURS = 12
#: It is past what it went round once it is this many moves nearer than it was.
_PAST = 2.0
#: One that is held up for the time of this many steps joins the flock at its goal, or has a large one shunted.
_WEDGED = 6.0
#: A steered one takes no direction whose cosine to its own is less. That is about 65 degrees.
_LEAST_COSINE = 0.4
_ROUNDING = 1e-9


def review(stepper: Stepper, others: Others, now: float) -> int:
    """Brings one that stands up to date, and gives its wish."""
    trip = stepper.trip
    if stepper.forced or stepper.jam is not None:
        trip.excused_at = now
        if stepper.yields_to is None:
            trip.gained_at = now
        return stepper.wish()
    is_jammed = (trip.swaps >= _MANY_SWAPS or trip.wasted >= _MANY_PUSHES) and 0 <= stepper.wish() < BY_LINK
    if is_jammed or (now - trip.gained_at > _WEDGED * stepper.step_time() and _may_shunt(stepper)):
        stepper.call_for_plan(now)
    if trip.mode == GOING:
        if stepper.checked_at != now:
            see_if_there(stepper, now)
        if trip.mode == GOING:
            _watch_progress(stepper, now)
    elif trip.mode == STEERED:
        trip.steering = _steering(stepper, others)
    elif trip.target is not None:
        _keep_up(stepper, now)
    elif trip.has_post and stepper.cell == trip.end:
        trip.began = trip.gained_at = now
        if now - trip.excused_at > _PATIENCE:
            trip.wasted = trip.swaps = trip.detours = trip.plans = 0
    elif trip.has_post:
        trip.excused_at = now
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
        trip.least, trip.gained_at = guide.cost(guide.head), now
        if trip.least < trip.record - _ROUNDING:
            trip.record, trip.wasted, trip.plans = trip.least, 0, 0
        if trip.detours > 0 and trip.least < trip.detour_cost - _PAST:
            trip.detours = 0
    if _is_near_enough(stepper):
        _finish(stepper, True, now)
    elif guide.head == guide.last and not trip.is_cut:
        if trip.is_complete or not trip.is_doubtful:
            _finish(stepper, trip.is_complete, now)
        else:
            trip.search_at = now


def held_up(stepper: Stepper, wish: int, detours: Detours, others: Others, now: float) -> None:
    """Sees to one that could not step. If whoever is in its way will not move, it looks for a way round."""
    trip = stepper.trip
    if wish == BY_LINK or trip.mode == STEERED or stepper.jam is not None:
        return
    cell = stepper.cell + stepper.cells.offsets[wish]
    other, body = stepper.other_in(cell), others.barring(stepper, wish, ANY) if others.count else None
    if other is not None and other.exit >= 0 and stepper.guide.direction(stepper.guide.head + 1) == BY_LINK:
        return  # it queues for the link at which the other waits
    is_kept_out = other is not None and detours.is_taken(stepper, cell)
    if body is not None and asks_guest(stepper, body):
        return
    if stepper.forced:
        _leave_forced_way(stepper, is_kept_out, other is not None and other.origin >= 0, body, now)
    elif body is not None and not (is_kept_out or others.stands(body)):
        consider_pressing(stepper, body, False, now)
    elif body is None and not is_kept_out:
        if now - trip.gained_at > _WEDGED * stepper.step_time() and _is_in_flock(stepper):
            _do_without(stepper, AS_NEAR_AS_CAN_BE, now)
    elif trip.target is not None and (
        body is trip.target or (other is not None and other.body is trip.target and other.exit < 0)
    ):
        _finish(stepper, True, now)
    elif now >= trip.detour_at and detours.has_time():
        is_behind_rival = other is not None and is_kept_out and other.trip.is_rival_of(trip)
        outcome = _go_round(stepper, detours, is_behind_rival)
        if outcome == AS_NEAR_AS_CAN_BE and trip.target is not None and trip.is_complete:
            is_done = is_behind_rival or _touches_large_target(stepper, trip.target)
            outcome = outcome if is_done else SHUT_IN
        if outcome == AS_NEAR_AS_CAN_BE and _may_shunt(stepper):
            outcome = SHUT_IN
        if body is not None and outcome != FOUND and outcome != AS_NEAR_AS_CAN_BE:
            consider_pressing(stepper, body, True, now)
        if outcome != FOUND:
            _do_without(stepper, outcome, now)


def _may_shunt(stepper: Stepper) -> bool:
    """Whether the one in its way would make way if there were room, and either of the two is large."""
    wish = stepper.wish()
    other = stepper.other_in(stepper.cell + stepper.cells.offsets[wish]) if 0 <= wish < BY_LINK else None
    if other is None or stepper.parts + other.parts == 2:
        return False
    return not (other.stands_firm(stepper) or other.trip.is_rival_of(stepper.trip))


def _is_in_flock(stepper: Stepper) -> bool:
    """Whether others fill its goal, and one of those is right beside it."""
    trip = stepper.trip
    for direction in range(8 if trip.mode == GOING and (trip.is_end_taken or trip.has_range()) else 0):
        if stepper.cells.allows(stepper.cell, direction):
            other = stepper.other_in(stepper.cell + stepper.cells.offsets[direction])
            if other is not None and other.trip.is_rival_of(trip):
                return True
    return False


def _leave_forced_way(
    stepper: Stepper, is_kept_out: bool, is_passing: bool, body: Body | None, now: float
) -> None:
    """A push ends at whoever does not make way. One that yields looks for another refuge."""
    if stepper.push_speed > 0.0:
        if not is_passing:
            stepper.forced, stepper.push_speed = [], 0.0
    elif stepper.yields_to is not None and is_kept_out:
        stepper.forced = []
    elif body is not None and makes_way(body, stepper.body):
        consider_pressing(stepper, body, True, now)
    elif stepper.yields_to is None and (is_kept_out or body is not None):
        stepper.news |= STRANDED


def _go_round(stepper: Stepper, detours: Detours, is_behind_rival: bool) -> int:
    """Gives an `Outcome`. After some detours that all led back to where it had been, it takes no more."""
    trip, guide = stepper.trip, stepper.guide
    if guide.cost(guide.head) < trip.detour_cost - _ROUNDING:
        trip.detour_cost, trip.detours = guide.cost(guide.head), 0
    outcome = detours.go_round(stepper, is_behind_rival, trip.detours < _MOST_DETOURS)
    if outcome == FOUND:
        trip.detours += 1
        trip.least = max(trip.least, guide.cost(guide.head))
    return outcome


def _do_without(stepper: Stepper, outcome: int, now: float) -> None:
    trip = stepper.trip
    trip.detour_at = now + _LOOK_AGAIN
    if trip.mode == SETTLED:
        if now >= stepper.presses_until:
            trip.lose_path()
    elif outcome == AS_NEAR_AS_CAN_BE and not (trip.is_cut or (trip.is_doubtful and not trip.is_complete)):
        if trip.target is not None and trip.is_complete and not _touches_large_target(stepper, trip.target):
            trip.mode = QUEUED
        else:
            _finish(stepper, trip.is_complete, now)
    elif outcome == TOO_FAR and now >= stepper.presses_until:
        trip.goes_round = trip.needs_path = True


def _touches_large_target(stepper: Stepper, target: Body) -> bool:
    """Where either is larger than a cell, whether less than a step lies between the two."""
    pitch = stepper.cells.pitch
    apart = 0.5 * pitch * stepper.cells.breadth + target.radius
    return apart > pitch and length(target.x - stepper.end_x, target.y - stepper.end_y) <= apart + pitch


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
    patience = max(_PATIENCE, _PATIENT_STEPS * stepper.step_time())
    has_way_on = now > trip.detour_at + _LOOK_AGAIN
    if has_way_on and 0.25 * patience < now - trip.gained_at < _IN_THRONG * patience:
        _heed_throng(stepper)
    if now - max(trip.gained_at, trip.excused_at) > patience:
        if trip.is_complete:
            stepper.news |= STUCK & ~trip.told
            trip.told |= STUCK
        elif not (trip.is_doubtful or trip.is_cut):  # it has no way, and others let it get no nearer
            _finish(stepper, False, now)


def _heed_throng(stepper: Stepper) -> None:
    """It only waits its turn while those beside it get on, or wait for others who do."""
    trip = stepper.trip
    for direction in range(8):
        if stepper.cells.allows(stepper.cell, direction):
            other = stepper.other_in(stepper.cell + stepper.cells.offsets[direction])
            if other is not None and other.trip.mode == GOING and other.speed() > 0.0:
                trip.excused_at = max(trip.excused_at, other.trip.gained_at, other.trip.excused_at)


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
                stepper, direction, FIRM
            ) is None:
                best, most = direction, along / cells.vectors[3 * direction + 2]
    return best
