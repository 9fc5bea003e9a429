"""Arrival, the last stage of a step: whether a body is there, is held back, or should go back to its post."""

from __future__ import annotations

import math

from ..body import states, transitions
from ..body.body import Body
from ..body.path_following import look
from ..body.replanning import head_for_post, is_in_range
from ..body.route import length
from ..body.states import Condition, News, State, Trip
from ..body.transitions import end_trip, finish, go_back, hold, report, resume
from .neighbourhood import Neighbourhood
from .right_of_way import has_range, holds_goal_of, is_rival, stands_firm
from .spatial_hash import SpatialHash

WALKING, HELD, ARRIVED, UNREACHABLE = State.WALKING, State.HELD, State.ARRIVED, State.UNREACHABLE
TO_GOAL, TO_POST, ASIDE, INWARD = Trip.TO_GOAL, Trip.TO_POST, Trip.ASIDE, Trip.INWARD
STUCK, SOUND, DOUBTFUL = News.STUCK, Condition.SOUND, Condition.DOUBTFUL
_RETURNS = transitions.RETURNS
NEVER = float("inf")

#: The share of a disc that a settled flock is expected to fill.
_PACKING = 0.6
#: For how many beats a body works its way inward before it settles where it is.
_PATIENCE = 10.0
#: A stopping distance of up to this many sizes is a way to say "at that point", where a flock may settle.
_NEAR = 6.0
#: The least distance from its point at which a body may settle, as a multiple of two radii.
_FIRST_RING = 1.3
#: Getting this share of a step nearer is progress, so that one that creeps on in a queue is not stuck.
_PROGRESS = 0.25
#: In sizes: how far off a blocker still holds a body, and how early a waypoint counts for one that is off its route.
_STILL_BLOCKING, _EARLY = 1.5, 3.0
#: In beats: how long it must be calm before a body goes back to its post, and before its tries are renewed.
_CALM, _LONG_CALM = 6.0, 200.0
#: One that is driven this many sizes from its post goes back although others still pass.
_DRIVEN_OFF = 3.0
#: In beats: how long it tries in vain to get back; and how long if it was in a jam, which takes longer to clear.
_POST_PATIENCE, _POST_PATIENCE_IN_JAM = 20.0, 100.0
#: In beats: with how much patience left a body looks whether the throng gets on, and the longest that it waits in one.
_WEARY, _IN_THRONG = 100.0, 1200.0
#: For how many beats one that is stuck goes on trying before it rests.
_LAST_EFFORT = 150.0
_STUCK_TIME, _MOST_SETBACKS, _FAILURE = states.STUCK_TIME, states.MOST_SETBACKS, states.FAILURE


def review(body: Body, neighbours: SpatialHash, dt: float) -> None:
    """Sees, after a step along its route, whether a body is there, or has got nowhere for too long."""
    if not body.route.active:
        if body.route.final and (body.state == WALKING or body.route.trip != TO_GOAL):
            if _may_have_way_on(body):
                body.progress.search_at = 0.0
                body.goal.setbacks += _FAILURE  # the edits may never cease
            else:
                _end_walk(body)
        return
    remaining = body.remaining()
    if (
        body.route.trip == TO_GOAL
        and (body.goal.within > 0.0 or body.goal.is_waypoint)
        and _is_near_enough(body, remaining)
    ):
        finish(body, True)
        return
    progress = body.progress
    if remaining < progress.best - _PROGRESS * min(body.size, body.stride / dt):
        if progress.stalled > 0.0:
            progress.restart()
        progress.best = remaining
        if remaining < body.goal.nearest - body.size and body.route.trip == TO_GOAL and body.route.final:
            body.goal.nearest = remaining
            body.goal.setbacks = 0
    elif body.speed > 0.0:
        progress.stalled += dt
        if progress.patience - progress.stalled < _WEARY * body.beat() and body.is_held_up():
            _heed_throng(body, neighbours, dt)
        if body.route.trip == TO_GOAL and progress.stalled > progress.patience:
            if not (body.goal.told & STUCK or _is_in_queue(body, neighbours)):
                _report_failure(body)
            if progress.stalled > progress.patience + _LAST_EFFORT * body.beat():
                body.goal.setbacks = max(body.goal.setbacks, _MOST_SETBACKS)
        elif body.route.trip == TO_POST and progress.stalled > _patience_for_post(body):
            body.goal.returns -= 2
            end_trip(body)
        elif body.route.trip == INWARD and body.is_held_up():
            end_trip(body)


def is_at_goal_of(other: Body, body: Body) -> bool:
    """Whether a neighbour is between a body and its point because it was sent there too, or stands on it."""
    route = body.route
    if has_range(body) or route.trip >= ASIDE or not route.is_on_last_stretch():
        return False
    x, y = route.x(route.last), route.y(route.last)
    distance = length(body.x - x, body.y - y)
    apart = body.radius + other.radius
    if not holds_goal_of(other, body):
        if route.trip != TO_GOAL or length(other.x - x, other.y - y) >= distance:
            return False
        if not _has_settled(other) or length(other.goal.x - body.goal.x, other.goal.y - body.goal.y) > apart:
            return False
    return body.remaining() < distance + 2.0 * apart or body.cost_to(other.x, other.y) < NEVER


def settle(body: Body, neighbours: SpatialHash, dt: float) -> None:
    """Ends the walk of a body that touches the flock at its goal, if it is as near as it can expect to get."""
    body.goal.contact += dt
    x, y = body.route.x(body.route.last), body.route.y(body.route.last)
    anchor = None
    for index in range(neighbours.find(x, y, body.radius, body.layer, 16)):
        other = neighbours.bodies[neighbours.found[index]]
        if other is not body and holds_goal_of(other, body):
            anchor = other
    if anchor is None:
        return
    area = anchor.goal.flock + anchor.radius * anchor.radius + body.radius * body.radius
    expected = max(math.sqrt(area / _PACKING), _FIRST_RING * (anchor.radius + body.radius))
    if length(body.x - x, body.y - y) <= expected or body.goal.contact > _PATIENCE * body.beat():
        anchor.goal.flock += body.radius * body.radius
        _end_walk(body)


def rest_against(body: Body, blocker: Body) -> None:
    """Stops a body that has found no way round one who will not move for it."""
    goal = body.goal
    if body.route.trip == TO_POST:
        goal.returns -= 2
        end_trip(body)
    elif body.route.trip == TO_GOAL:
        is_queue = is_rival(blocker, body)
        is_point = goal.target is None and goal.shape is None and goal.within <= _NEAR * body.size
        is_filled = is_queue and (is_point or not body.route.complete) and _has_settled(blocker)
        if is_filled and body.route.is_on_last_stretch():
            _end_walk(body)
            return
        if not is_queue or (blocker.state == HELD and blocker.goal.told & STUCK):
            if body.progress.stalled <= _STUCK_TIME and not body.is_worn_out():
                return
            _report_failure(body)
        if body.state == WALKING:
            body.progress.blocker = blocker
            hold(body)


def rest_worn_out(body: Body, neighbourhood: Neighbourhood) -> None:
    """Stops a body that has tried everything, against the one who is most in its way."""
    blocker = -1
    most = -NEVER
    for index in range(neighbourhood.count):
        gap = neighbourhood.distance[index] - neighbourhood.apart[index]
        ahead = neighbourhood.run[index] * body.ahead_x + neighbourhood.rise[index] * body.ahead_y
        if gap < body.size and ahead - gap > most:
            blocker = neighbourhood.other[index]
            most = ahead - gap
    if blocker >= 0:
        body.goal.setbacks += _FAILURE
        rest_against(body, neighbourhood.neighbours.bodies[blocker])


def watch_blocker(body: Body) -> None:
    """Sets a held body going as soon as the one that it rests against has left."""
    blocker = body.progress.blocker
    if blocker is not None and blocker.solid and blocker.layer == body.layer:
        gap = length(blocker.x - body.x, blocker.y - body.y) - blocker.radius - body.radius
        is_staying = blocker.is_standing() or body.is_worn_out()
        if gap < _STILL_BLOCKING * body.size and is_staying and stands_firm(blocker, body):
            return
    body.progress.dead_ends = 0
    resume(body)


def keep_post(body: Body, neighbourhood: Neighbourhood, dt: float) -> None:
    """Sends a body that gave way back to its post, once nobody has walked by for a while."""
    goal = body.goal
    if body.state != ARRIVED or goal.returns <= 0 or body.route.trip != TO_GOAL:
        return
    goal.calm += dt
    if body.x == goal.post_x and body.y == goal.post_y:
        if goal.calm > _LONG_CALM * body.beat():
            goal.returns = _RETURNS
        return
    away = length(body.x - goal.post_x, body.y - goal.post_y)
    leader = body.steering.leader
    if leader is not None and leader.progress.stalled > 0.0:
        goal.calm = 0.0
        return
    for index in range(neighbourhood.count):
        other = neighbourhood.neighbours.bodies[neighbourhood.other[index]]
        if other.stride > 0.0 and other.state == ARRIVED:
            if other.remaining() > away:
                return
        elif other.stride > 0.0:
            goal.calm = 0.0
            if other.progress.stalled > 0.0:
                return
    if goal.calm == 0.0 and away > _DRIVEN_OFF * body.size:
        goal.returns = (
            _RETURNS  # rather than be driven ever farther, it makes its way back against the stream
        )
    elif goal.calm <= _CALM * body.beat() or body.pinned:
        return
    go_back(body)
    head_for_post(body)


def _is_near_enough(body: Body, remaining: float) -> bool:
    route = body.route
    if body.goal.target is not None and is_in_range(body):
        return True
    if not route.is_on_last_stretch() or not _is_content(body):
        return False
    early = 1e-9 * body.size
    if (
        body.goal.is_waypoint
    ):  # so that no part of a step is lost there, and no crowd queues for the very point
        early += min(body.stride, body.size) if route.sighted else _EARLY * body.size
    if remaining > route.stop_short + early:
        return route.detour_end > 0 and body.goal.within > 0.0 and is_in_range(body)
    if not route.sighted:
        look(body)
    return route.sighted


def _heed_throng(body: Body, near: SpatialHash, dt: float) -> None:
    """Takes on the patience that those beside it have left. So it waits its turn in a throng whose front gets on."""
    progress = body.progress
    for index in range(near.find(body.x, body.y, body.radius + _STILL_BLOCKING * body.size, body.layer, 16)):
        other = near.bodies[near.found[index]]
        if other.state == WALKING and other.stride > 0.0:
            # A little is lost in passing it on, or two could keep each other waiting for ever.
            left = other.progress.patience - other.progress.stalled - body.beat() - dt
            progress.patience = max(progress.patience, min(progress.stalled + left, _IN_THRONG * body.beat()))


def _is_in_queue(body: Body, near: SpatialHash) -> bool:
    """Whether it is beside one who has the same goal, is nearer to that, and is not stuck."""
    x, y = body.goal.x, body.goal.y
    for index in range(near.find(body.x, body.y, body.radius + _STILL_BLOCKING * body.size, body.layer, 16)):
        other = near.bodies[near.found[index]]
        is_nearer = length(other.x - x, other.y - y) < length(body.x - x, body.y - y)
        if is_nearer and is_rival(other, body) and (other.state == ARRIVED or not other.goal.told & STUCK):
            return True
    return False


def _report_failure(body: Body) -> None:
    """Only one that has a way is stuck. One that has none is as near as it can get."""
    if _is_content(body):
        report(body, STUCK)
    elif body.route.final and body.route.condition == SOUND:
        finish(body, False)


def _may_have_way_on(body: Body) -> bool:
    """Whether one whose route has ended short of its goal should search again first, because of an edit."""
    if body.route.trip != TO_GOAL or body.route.condition != DOUBTFUL or body.is_worn_out():
        return False
    is_beside = (
        body.goal.target is None
        and body.goal.within == 0.0
        and (body.x != body.goal.x or body.y != body.goal.y)
    )
    return is_beside or not _is_content(body)


def _end_walk(body: Body) -> None:
    if body.route.trip == TO_GOAL:
        finish(body, _is_content(body))
    elif body.route.trip == TO_POST:
        if body.route.active:  # somebody else stands there
            body.goal.returns = 0
        end_trip(body)
    elif body.route.trip == INWARD:
        end_trip(body)


def _is_content(body: Body) -> bool:
    """Whether the end of a body's route counts as arriving."""
    route, goal = body.route, body.goal
    return route.complete or length(goal.x - route.x(route.last), goal.y - route.y(route.last)) <= goal.within


def _has_settled(body: Body) -> bool:
    """Whether it stands at its goal, or keeps arriving at one that moves."""
    if body.state == WALKING:
        return body.has_lingered()
    return body.route.trip == TO_GOAL and (body.state == ARRIVED or body.state == UNREACHABLE)


def _patience_for_post(body: Body) -> float:
    return (_POST_PATIENCE if body.steering.precedence == NEVER else _POST_PATIENCE_IN_JAM) * body.beat()
