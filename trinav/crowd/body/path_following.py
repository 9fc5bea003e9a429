"""Path following, the first stage of a step: how a body would move along its route if it were alone."""

from __future__ import annotations

import math

from .body import Body
from .route import Route, length
from .states import Condition, State
from .transitions import enter_link

HELD, CROSSING, STEERED, STALE = State.HELD, State.CROSSING, State.STEERED, Condition.STALE
NEVER = float("inf")

#: A body that is off its route looks for its aim after this many sizes, and in each step within this many of it.
_LOOK_EVERY, _LOOK_WITHIN = 3.0, 2.0
#: In sizes: how near a corner it tries for the next. On a detour it must come nearer, as it cannot see the bodies.
_BY_CORNER, _BY_DETOUR_CORNER = 4.0, 0.7
#: In sizes: how far past a corner it has lost its route, and from how far it goes back to a leg without a search.
_LOST, _REJOIN = 2.0, 6.0
#: Ground is costlier only beyond this factor, and a line only by this many sizes: a border's rounding is less.
_COSTLIER, _COSTLIER_BY = 1.05, 0.5
#: A road is crowded for a body with more strain than this, or that sees enough others within this many sizes.
_CROWDED_STRAIN, _CROWDED_SIGHT = 0.1, 4.0


def intend(body: Body, dt: float) -> None:
    """Sets the wish and the stride for a step."""
    is_going = body.route.active and body.state != HELD and body.state != CROSSING
    if is_going:
        if not body.route.sighted and _should_look(body, dt):
            look(body)
            if body.route.sighted and _gap(body) < body.size and body.route.is_link(body.route.next):
                enter_link(body)  # in a crowd, nobody gets to the very point
        if math.fabs(body.route.aim_x - body.x) + math.fabs(body.route.aim_y - body.y) <= 1e-9 * body.size:
            ride(body, 0.0)
    if is_going and body.route.active and body.state != CROSSING and _gap(body) > 0.0:
        _wish_for_aim(body, dt)
        return
    body.wish_x = body.wish_y = body.ahead_x = body.ahead_y = body.stride = 0.0
    body.straight = False
    if body.state == STEERED:
        _obey_steering(body, dt)


def walk(body: Body, dt: float) -> None:
    """Takes the step that it intends."""
    if body.straight:
        ride(body, body.stride)
        body.velocity_x = body.wish_x
        body.velocity_y = body.wish_y
    else:
        body.drift(body.wish_x, body.wish_y, dt)


def ride(body: Body, distance: float) -> None:
    """Moves that far along the route, round any corners, and stops at a link. Its aim must be `sighted`."""
    route = body.route
    while route.active and body.state != CROSSING:
        run = route.aim_x - body.x
        rise = route.aim_y - body.y
        gap = math.sqrt(run * run + rise * rise)
        if gap > distance + 1e-9 * body.size:
            body.x += run * distance / gap
            body.y += rise * distance / gap
            return
        distance = max(distance - gap, 0.0)
        x, y = body.x, body.y
        body.x = route.aim_x
        body.y = route.aim_y
        route.sighted = True
        if route.is_link(route.next):
            enter_link(body)
        else:
            route.head_for(route.next + 1)
        if distance == 0.0 or not route.active:
            body.mover.arrive(x, y, body.x, body.y)
            route.sighted = body.x == body.mover.x and body.y == body.mover.y
            body.x = body.mover.x
            body.y = body.mover.y
            return


def look(body: Body) -> None:
    """Finds the way back onto the route after the body was moved off it, or else calls the route stale."""
    route = body.route
    if not route.active:
        return
    route.unseen = 0.0
    direct = body.cost_to(route.aim_x, route.aim_y)
    while route.next < route.last and not route.is_link(route.next):
        overshoot = _overshoot(body, route)
        if direct < NEVER and not _is_by_aim(body, overshoot):
            break
        onward = body.cost_to(route.x(route.next + 1), route.y(route.next + 1))
        if onward == NEVER or _is_costly(body, route, route.next + 1, onward):
            if overshoot > _LOST * body.size and route.next >= route.detour_end:
                route.worsen(STALE)  # there may be a better way than back
            break
        route.head_for(route.next + 1)
        direct = onward
    route.sighted = direct < NEVER
    if not route.sighted or _is_costly(body, route, route.next, direct):
        _fall_back(body, route)


def would_stray(body: Body, run: float, rise: float) -> bool:
    """Whether a move would take a body over ground that is costlier than plain, and than this leg of its route."""
    route = body.route
    if not route.active or route.next == 0 or route.is_link(route.next - 1):
        return False
    if route.rate == 0.0:
        x, y = route.x(route.next - 1), route.y(route.next - 1)
        span = length(route.aim_x - x, route.aim_y - y)
        route.rate = body.mover.cost(-1, x, y, route.aim_x, route.aim_y) / span if span > 0.0 else NEVER
    cost = body.cost_to(body.x + run, body.y + rise)
    if _COSTLIER * max(route.rate, 1.0) * length(run, rise) + 1e-3 * body.size < cost < NEVER:
        return True
    if route.rate <= _COSTLIER or cost <= _COSTLIER * length(run, rise):
        return False
    # The leg may only be the way out of costly ground, which is no reason to be driven deeper in.
    onward = body.mover.cost(body.triangle, body.x + run, body.y + rise, route.aim_x, route.aim_y)
    return body.cost_to(route.aim_x, route.aim_y) + length(run, rise) < onward < NEVER


def _wish_for_aim(body: Body, dt: float) -> None:
    gap = _gap(body)
    run = body.ahead_x = (body.route.aim_x - body.x) / gap
    rise = body.ahead_y = (body.route.aim_y - body.y) / gap
    left = NEVER
    if body.route.final and body.route.next > body.route.last_link:
        left = max(gap + body.route.beyond - body.route.stop_short, 0.0)
    pace = min(body.speed, body.pace)
    if body.acceleration < NEVER:
        pace = _eased_pace(body, dt, pace, NEVER if body.goal.is_waypoint else left)
    body.straight = body.route.sighted
    if body.turn_rate < NEVER:
        pace = min(_turn(body, dt, gap, pace), gap / dt)
        run = body.heading_x
        rise = body.heading_y
    body.stride = pace * dt
    if body.stride > left:
        body.stride = left
        pace = left / dt
    body.wish_x = run * pace
    body.wish_y = rise * pace


def _obey_steering(body: Body, dt: float) -> None:
    run = body.steer_x - body.velocity_x
    rise = body.steer_y - body.velocity_y
    change = length(run, rise)
    lag = max(1.0 - body.acceleration * dt / change, 0.0) if change > 0.0 else 0.0
    body.wish_x = body.steer_x - run * lag
    body.wish_y = body.steer_y - rise * lag
    body.stride = length(body.wish_x, body.wish_y) * dt


def _gap(body: Body) -> float:
    run = body.route.aim_x - body.x
    rise = body.route.aim_y - body.y
    return math.sqrt(run * run + rise * rise)


def _should_look(body: Body, dt: float) -> bool:
    near = body.speed * dt + _LOOK_WITHIN * body.size
    if body.route.unseen + body.speed * dt > _LOOK_EVERY * body.size:
        return True
    return math.fabs(body.route.aim_x - body.x) < near and math.fabs(body.route.aim_y - body.y) < near


def _is_by_aim(body: Body, overshoot: float) -> bool:
    """Whether it is near enough to its aim to make for the next waypoint, if the walls let it."""
    if body.route.next < body.route.detour_end:
        return _gap(body) < (_BY_CORNER if overshoot > 0.0 else _BY_DETOUR_CORNER) * body.size
    return overshoot > 0.0 or _gap(body) < _BY_CORNER * body.size


def _overshoot(body: Body, route: Route) -> float:
    """How far it is beyond its aim, along the next leg."""
    run = route.x(route.next + 1) - route.aim_x
    rise = route.y(route.next + 1) - route.aim_y
    return ((body.x - route.aim_x) * run + (body.y - route.aim_y) * rise) / max(length(run, rise), 1e-300)


def _is_costly(body: Body, route: Route, waypoint: int, cost: float) -> bool:
    """Whether a straight line of that cost to a waypoint meets rougher ground than the route does."""
    if not body.mover.filtered.weighted or waypoint == 0 or route.is_link(waypoint - 1):
        return False
    x, y = route.x(waypoint), route.y(waypoint)
    span = route.left(waypoint - 1) - route.left(waypoint)
    planned = body.mover.cost(-1, route.x(waypoint - 1), route.y(waypoint - 1), x, y)
    if span <= 0.0 or planned == NEVER:
        return False
    extra = length(x - body.x, y - body.y) - span
    rate = planned / span
    if (
        body.steering.strain > _CROWDED_STRAIN or 0.0 < body.steering.sight < _CROWDED_SIGHT
    ):  # a full road is no better than plain ground
        rate = max(rate, 1.0)
        planned = rate * span
    return (
        cost
        > planned + extra * (max(rate, 1.0) if extra > 0.0 else min(rate, 1.0)) + _COSTLIER_BY * body.size
    )


def _fall_back(body: Body, route: Route) -> None:
    """Goes back to the leg that it was pushed off, or the corner that it was pushed behind, if that is near."""
    if route.next > 0 and not route.is_link(route.next - 1):
        start_x, start_y = route.x(route.next - 1), route.y(route.next - 1)
        span = max(length(route.aim_x - start_x, route.aim_y - start_y), 1e-100)
        run = (route.aim_x - start_x) / span
        rise = (route.aim_y - start_y) / span
        along = (body.x - start_x) * run + (body.y - start_y) * rise
        # It rejoins the leg a little ahead if it can, unless that might mean more of costly ground.
        for lead in range(0 if body.mover.filtered.weighted else 2, -1, -2):
            share = min(max(along + lead * body.size, 0.0), span)
            x = start_x + share * run
            y = start_y + share * rise
            is_near = (
                0.0 < length(x - body.x, y - body.y) < _REJOIN * body.size and body.cost_to(x, y) < NEVER
            )
            # The leg may have been bent or edited since it was found.
            if is_near and body.mover.cost(-1, x, y, route.aim_x, route.aim_y) < NEVER:
                route.rejoin_at(x, y)
                return
    route.worsen(STALE)


def _eased_pace(body: Body, dt: float, top: float, left: float) -> float:
    """The speed within the limit on acceleration, from which it can still brake for its end, or to its target's."""
    pace = length(body.velocity_x, body.velocity_y)
    change = body.acceleration * dt
    braking = math.sqrt(2.0 * body.acceleration * left + 0.25 * change * change) - 0.5 * change
    target = body.goal.target
    if target is not None:
        braking += max(target.moved_x * body.ahead_x + target.moved_y * body.ahead_y, 0.0)
    return max(min(top, pace + change, max(braking, change)), pace - change)


def _turn(body: Body, dt: float, gap: float, pace: float) -> float:
    """Turns toward the aim within the limit, and gives a pace at which it will neither circle nor lose it."""
    scale = length(body.heading_x, body.heading_y)
    cosine = (body.heading_x * body.ahead_x + body.heading_y * body.ahead_y) / scale
    sine = (body.heading_x * body.ahead_y - body.heading_y * body.ahead_x) / scale
    most = body.turn_rate * dt
    if math.fabs(math.atan2(sine, cosine)) <= most:
        body.heading_x = body.ahead_x
        body.heading_y = body.ahead_y
        return pace
    angle = math.atan2(body.heading_y, body.heading_x) + math.copysign(most, sine)
    body.heading_x = math.cos(angle)
    body.heading_y = math.sin(angle)
    body.straight = False
    body.progress.stalled -= dt  # turning on the spot is not being stuck
    pace = min(pace * max(cosine, 0.0), 0.5 * body.turn_rate * gap)
    x = body.x + body.heading_x * pace * dt
    y = body.y + body.heading_y * pace * dt
    return pace if body.mover.cost(body.triangle, x, y, body.route.aim_x, body.route.aim_y) < NEVER else 0.0
