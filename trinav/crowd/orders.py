"""The life of an order: how a body takes a goal and a route, keeps up with a target, and ends."""

from __future__ import annotations

from . import codes
from .body import Body
from .waypoints import Waypoints, length

IDLE, WALKING, CROSSING, REMOVED = codes.IDLE, codes.WALKING, codes.CROSSING, codes.REMOVED
ARRIVED, UNREACHABLE, STUCK = codes.ARRIVED, codes.UNREACHABLE, codes.STUCK
NEVER = float("inf")

#: The seconds without progress after which a body that has nobody near it is stuck.
_PATIENCE = 1.5
#: How often in a row a body sets off back to its place, where a try that fails counts three times. Two might
#: otherwise go on displacing each other for ever.
_MOST_RETURNS = 21
#: A new route to the same goal that is longer by fewer sizes than this is put down to jostling.
_JOSTLE = 3.0


def halt(body: Body) -> None:
    """Drops the order, and all that went with it."""
    body.mode = IDLE
    body.route = None
    body.target = None
    body.on_route = body.final = body.wants_path = body.caught = body.thwarted = False
    body.posted = body.returning = False
    body.coast = 0.0
    body.velocity_x = body.velocity_y = 0.0
    body.place_x = body.place_y = NEVER


def begin(body: Body) -> None:
    """Sets off on a new order. Any route that it has serves until a better one comes."""
    if body.mode != CROSSING:
        body.mode = WALKING
    body.caught = body.thwarted = body.told_stuck = body.posted = body.returning = False
    body.returns = 0
    body.contact = body.coast = body.lean = 0.0
    if body.rested > 8.0 * body.beat():
        body.flock = 0.0
    restart_progress(body)


def restart_progress(body: Body) -> None:
    """Forgets how long the body has been held up, and what it has tried."""
    body.best = NEVER
    body.stalled = body.blocked = body.detour = body.handicap = 0.0
    body.patience = _PATIENCE
    body.detours = 0


def aim_at(body: Body, x: float, y: float, may_head_straight: bool) -> bool:
    """Takes a goal. Where the route can be bent to end there, it does that and says so."""
    body.goal_x = x
    body.goal_y = y
    route = body.route
    before = body.remaining()
    bent = False
    if body.mode == CROSSING:
        body.final = False
    elif route is not None and body.on_route and body.next < route.last:
        corner = route.last - 1
        bent = (
            route.whole
            and route.complete
            and not route.is_link(corner)
            and length(x - route.goal_x, y - route.goal_y) <= _slack(body)
            and _is_plain(body, route.x(corner), route.y(corner), x, y)
        )
        if bent:
            route.end_at(route.last, x, y)
    elif may_head_straight and _is_plain(body, body.x, body.y, x, y):
        bent = True
        if route is None or not route.whole or not route.complete or route.is_link(route.last - 1):
            route = body.route = Waypoints([(body.x, body.y), (x, y)], {}, NEVER, True)
        route.end_at(route.last, x, y)
        body.next = route.last
        body.sighted = True
    if route is not None and body.mode != CROSSING:
        body.head_for(body.next)
        body.best += body.remaining() - before
        # A goal that is off the floor cannot be bent to, so one that keeps moving must be let off lightly.
        near = length(x - route.goal_x, y - route.goal_y) <= body.size
        _set_end(body, route, bent or (route.whole and near and body.mover.locate(-1, x, y) < 0))
    return bent


def adopt(body: Body, route: Waypoints, first: int, goal_x: float, goal_y: float) -> None:
    """Takes a route, from its waypoint `first`. Its start and that goal may be out of date by now."""
    before = body.remaining()
    is_same_goal = body.route is not None and body.route.goal_x == goal_x and body.route.goal_y == goal_y
    route.goal_x = goal_x
    route.goal_y = goal_y
    body.route = route
    body.mode = WALKING
    body.wants_path = False
    body.head_for(first)
    added = body.remaining() - before
    if is_same_goal and 0.0 < added < _JOSTLE * body.size:
        # Winning back what being jostled has cost it is no progress, or it could circle for ever unnoticed.
        body.patience = max(body.patience, 2.0 * _JOSTLE * body.beat())
    else:
        body.best += added
    body.sighted = body.x == route.x(0) and body.y == route.y(0)
    if not body.sighted:
        body.look()
    _set_end(body, route, True)
    if goal_x != body.goal_x or goal_y != body.goal_y:
        bent = aim_at(body, body.goal_x, body.goal_y, True)
        body.wants_path |= not bent or body.target is None


def chase(body: Body, target: Body) -> None:
    """Keeps the goal on a target, and asks for a path only once the route no longer leads near enough."""
    if target.mode == REMOVED:
        halt(body)
        body.news |= UNREACHABLE
        return
    moved = length(target.x - body.goal_x, target.y - body.goal_y)
    if moved == 0.0 or body.mode == CROSSING:
        body.wants_path |= _is_near_stale_end(body)
        return
    gap = length(target.x - body.x, target.y - body.y)
    if body.mode == IDLE:
        held_off = body.thwarted or length(body.goal_x - body.x, body.goal_y - body.y) > 1.01 * body.within
        if held_off and moved < 2.0 * body.size:
            return
        body.mode = WALKING
        body.contact = 0.0
        restart_progress(body)
    if body.caught and body.rested > 1.0 and gap > body.within + 4.0 * body.size:
        body.caught = body.told_stuck = False
    bent = aim_at(body, target.x, target.y, True)
    route = body.route
    if route is None:
        body.wants_path = True
    elif length(target.x - route.goal_x, target.y - route.goal_y) > _slack(body):
        body.wants_path |= not (bent and is_unbeatable(body))
    else:
        body.wants_path |= _is_near_stale_end(body)


def is_unbeatable(body: Body) -> bool:
    """Whether a route that was just bent is a straight line, with no terrain or link that could do better."""
    return body.beyond == 0.0 and body.sighted and not body.mover.filtered.weighted and not body.has_links


def review(body: Body, dt: float) -> None:
    """Sees, after a step, whether a walking body is there, or has got nowhere for too long."""
    if not body.on_route:
        if body.final:
            finish(body, is_content(body))
        elif not body.asking:
            body.wants_path = True
        return
    remaining = body.remaining()
    if (
        remaining <= body.stop_short + 1e-9 * body.size
        and body.stop_short > 0.0
        and body.is_on_last_stretch()
    ):
        if not body.sighted:
            body.look()
        if body.sighted and body.mode == WALKING:
            finish(body, True)
            return
    if remaining < body.best - 0.25 * min(body.size, body.stride / dt):
        if body.stalled > 0.0:
            restart_progress(body)
        body.best = remaining
    elif body.speed > 0.0:
        body.stalled += dt
        if body.returning and body.stalled > 10.0 * body.beat():
            body.returns += 2
            _come_to_rest(body)
        elif body.stalled > body.patience and not body.told_stuck and not body.returning:
            body.told_stuck = True
            body.news |= STUCK


def finish(body: Body, arrived: bool) -> None:
    """Ends the order where the body stands, and reports how it went unless it already has."""
    route = body.route
    if route is not None:
        body.place_x = route.x(route.last)
        body.place_y = route.y(route.last)
    body.posted = arrived and body.target is None and body.x == body.place_x and body.y == body.place_y
    if not body.returning:
        if arrived and not body.caught:
            body.news |= ARRIVED
        elif not arrived and not body.thwarted:
            body.news |= UNREACHABLE
        body.caught = arrived
        body.thwarted = not arrived
    body.rested = 0.0
    _come_to_rest(body)


def is_content(body: Body) -> bool:
    """Whether the end of a body's route counts as arriving."""
    return body.route is not None and (body.route.complete or _shortfall(body, body.route) <= body.within)


def go_back(body: Body) -> None:
    """Sets off, without a word, to the place where it stood before it gave way."""
    body.returns += 1
    body.calm = 0.0
    body.posted = body.returns <= _MOST_RETURNS
    if body.posted:
        body.route = None
        body.final = False
        body.mode = WALKING
        body.returning = True
        body.within = body.contact = body.coast = 0.0
        restart_progress(body)
        body.wants_path = not aim_at(body, body.place_x, body.place_y, True)


def _is_near_stale_end(body: Body) -> bool:
    """Whether a follower has got all that it can from a route to where its target was. Others may stand there."""
    if body.final or body.mode != WALKING:
        return False
    return body.remaining() < body.within + 4.0 * body.size or body.is_held_up()


def _come_to_rest(body: Body) -> None:
    body.mode = IDLE
    body.on_route = body.wants_path = body.returning = False
    body.calm = body.coast = body.lean = 0.0
    body.is_standing = True


def _set_end(body: Body, route: Waypoints, final: bool) -> None:
    body.final = final
    body.stop_short = max(body.within - _shortfall(body, route), 0.0)


def _shortfall(body: Body, route: Waypoints) -> float:
    return length(body.goal_x - route.x(route.last), body.goal_y - route.y(route.last))


def _slack(body: Body) -> float:
    """How far a goal may stray before its route is searched afresh. The farther off, the less it matters."""
    return max(2.0 * body.size, 0.15 * body.remaining())


def _is_plain(body: Body, x: float, y: float, end_x: float, end_y: float) -> bool:
    """Whether a straight line is clear, and too short or too smooth for terrain to matter."""
    span = length(end_x - x, end_y - y)
    cost = body.mover.cost(body.triangle, x, y, end_x, end_y)
    return cost < NEVER and (span < 4.0 * body.size or cost <= 1.001 * span)
