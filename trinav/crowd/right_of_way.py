"""Right of way: what a body wishes once it has seen who is around it.

Collision avoidance alone jams wherever somebody has to step back. So whoever has less far to go has right of
way, and one who is in its way makes way, and borrows its rank to clear those behind.
"""

from __future__ import annotations

from . import codes
from .body import Body
from .lanes import room, veer
from .waypoints import Waypoints, length

WALKING, STEERED = codes.WALKING, codes.STEERED
NEVER = float("inf")

#: Added to the rank of one who got nowhere with right of way, and of one who is only going back to its place.
_HANDICAP = 1e9
_RETURNING = 1e12
#: How far a demand for room is passed on. Without a limit it could circle among those who pass it on.
_LONGEST_CHAIN = 16


def claim(body: Body) -> None:
    """Sets the rank and the urge that a body has in its own right."""
    body.leader = None
    body.hops = 0
    body.urge_x = body.wish_x
    body.urge_y = body.wish_y
    if body.mode == STEERED:
        body.rank = -_HANDICAP
    elif body.mode == WALKING and body.on_route:
        body.rank = body.remaining() + body.handicap + (_RETURNING if body.returning else 0.0)
        if body.acceleration < NEVER or body.turn_rate < NEVER:  # held up, it wishes for no more than a crawl
            body.urge_x = body.ahead_x * body.speed
            body.urge_y = body.ahead_y * body.speed
        if body.target is not None and body.target.mode == WALKING and body.target.rank < _HANDICAP:
            body.rank += max(body.target.rank, 0.0)  # it must not stand in the way of the one it follows
    else:
        body.rank = NEVER


def presses(other: Body, body: Body, run: float, rise: float) -> bool:
    """Whether a close neighbour is held up by a body, which lies in that direction from it."""
    closing = other.urge_x * run + other.urge_y * rise
    if closing <= 0.15 * length(other.urge_x, other.urge_y) + 0.01 * min(other.speed, body.speed) + 1e-100:
        return False
    leader = other if other.leader is None else other.leader
    if leader is body or leader.target is body or other.hops >= _LONGEST_CHAIN:
        return False
    if leader.leader is not None or not leader.solid or (leader.mode != WALKING and leader.mode != STEERED):
        return False
    if body.x == body.place_x and body.y == body.place_y and leader.is_all_but_there():
        return False
    return closing > body.wish_x * run + body.wish_y * rise and not holds_goal_of(body, leader)


def holds_goal_of(body: Body, other: Body) -> bool:
    """Whether a body has settled where the route of another ends."""
    route = other.route
    if route is None or other.mode != WALKING or not body.is_standing or body.target is other:
        return False
    x, y = route.x(route.last), route.y(route.last)
    apart = 0.95 * (body.radius + other.radius)
    if not body.is_firm() and apart <= length(body.place_x - x, body.place_y - y) < NEVER:
        return False  # it was sent elsewhere, and is only here by being jostled
    return length(body.x - x, body.y - y) < apart


def make_way(body: Body, other: Body, run: float, rise: float) -> None:
    """Wishes to back off from a neighbour, in that direction, and to step out of its lane."""
    urge = length(other.urge_x, other.urge_y)
    right_x = -other.urge_y / urge
    right_y = other.urge_x / urge
    side = _roomier_side(body, other, right_x, right_y)
    leader = other if other.leader is None else other.leader
    lack = (other.urge_x - body.wish_x) * run + (other.urge_y - body.wish_y) * rise
    x = body.wish_x + lack * run + side * right_x * 0.8 * urge
    y = body.wish_y + lack * rise + side * right_y * 0.8 * urge
    if leader.stalled > 3.0 * leader.beat() and leader.route is not None and not leader.detours & 2:
        # At a bend in a narrow way, backing off leads into the wall. The way out is the leader's own.
        waypoint = _waypoint_beyond(body, leader, leader.route)
        onward_x = leader.route.x(waypoint) - body.x
        onward_y = leader.route.y(waypoint) - body.y
        gap = length(onward_x, onward_y)
        if waypoint > leader.next and onward_x * run + onward_y * rise > -0.2 * gap:
            x = onward_x * body.speed / gap
            y = onward_y * body.speed / gap
    scale = min(body.speed / max(length(x, y), 1e-300), 1.0)
    body.wish_x = body.urge_x = x * scale
    body.wish_y = body.urge_y = y * scale
    body.straight = False
    body.leader = leader
    body.hops = other.hops + 1
    body.rank = other.rank + 0.01 * body.size
    if body.returning and leader.stalled > 6.0 * leader.beat() and not leader.returning:
        body.stalled = NEVER  # so that it puts off going back


def _waypoint_beyond(body: Body, leader: Body, route: Waypoints) -> int:
    """The first of the leader's waypoints that a body has yet to pass."""
    waypoint = min(leader.next, route.last)
    x, y = leader.x, leader.y
    while waypoint < route.last and not route.is_link(waypoint):
        run = route.x(waypoint) - x
        rise = route.y(waypoint) - y
        x, y = route.x(waypoint), route.y(waypoint)
        if (x - body.x) * run + (y - body.y) * rise > 0.2 * body.size * length(run, rise):
            break
        waypoint += 1
    return waypoint


def _roomier_side(body: Body, other: Body, right_x: float, right_y: float) -> float:
    """1 to step to the other's right, -1 to its left, or 0 where walls leave room on neither side."""
    apart = body.radius + other.radius
    offset = (body.x - other.x) * right_x + (body.y - other.y) * right_y
    oncoming = body.ahead_x * right_y - body.ahead_y * right_x < -0.5
    side = 1.0 if offset > (0.6 if oncoming else 0.0) * apart else -1.0
    enough = (0.5 if oncoming else 0.8) * apart  # one who comes the other way does its half
    if body.is_clear_for(apart) or side * offset > enough:
        return side
    near = side * offset + room(body, body.x, body.y, side * right_x, side * right_y, apart)
    if near > enough:
        return side
    far = -side * offset + room(body, body.x, body.y, -side * right_x, -side * right_y, 2.0 * apart)
    if far > near + 0.2 * apart:
        return -side
    return side if near + far > 0.5 * apart else 0.0


def work_loose(body: Body, dt: float) -> None:
    """Gives up right of way where that has not helped, and tries round the left and the right in turn."""
    if body.detour > 0.0:
        body.detour -= dt
        veer(body, -4.0 if body.detours & 1 else 4.0)
        body.urge_x = body.wish_x
        body.urge_y = body.wish_y
        return
    body.blocked = body.blocked + dt if body.strain > 0.8 else 0.0
    if body.blocked > 8.0 * body.beat():
        body.blocked = 0.0
        body.handicap += _HANDICAP
        body.detours += 1
        body.detour = min(2.0 + 2.0 * body.detours, 16.0) * body.beat()
