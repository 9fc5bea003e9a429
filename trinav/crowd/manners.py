"""Manners: what a body wishes once it has seen who is around it.

Collision avoidance alone jams wherever somebody has to step back. So whoever has less far to go has right of
way; one who is in its way makes way, and borrows its rank to clear those behind; and opposing traffic keeps
to the right.
"""

from __future__ import annotations

import math

from . import codes
from .body import Body
from .route import length

IDLE, WALKING, STEERED = codes.IDLE, codes.WALKING, codes.STEERED
NEVER = float("inf")

#: Added to the rank of one who got nowhere with right of way, and of one who is only going back to its place.
_HANDICAP = 1e9
_RETURNING = 1e12


def claim(body: Body) -> None:
    """Sets the rank and the urge that a body has in its own right."""
    body.leader = None
    body.urge_x = body.wish_x
    body.urge_y = body.wish_y
    if body.mode == STEERED:
        body.rank = -_HANDICAP
    elif body.mode == WALKING and body.on_route:
        body.rank = body.remaining() + body.handicap + (_RETURNING if body.returning else 0.0)
    else:
        body.rank = NEVER


def is_firm(body: Body) -> bool:
    """Whether a body never makes way."""
    return body.mode == STEERED or body.speed == 0.0 or (body.pinned and body.mode != WALKING)


def presses(other: Body, body: Body, run: float, rise: float) -> bool:
    """Whether a close neighbour is held up by a body, which lies in that direction from it."""
    if other.leader is None and other.mode != STEERED and other.strain < 0.3:
        return False
    closing = other.urge_x * run + other.urge_y * rise
    if closing <= 0.15 * length(other.urge_x, other.urge_y):
        return False
    leader = other if other.leader is None else other.leader
    if leader is body or leader.target is body:
        return False
    return closing > body.wish_x * run + body.wish_y * rise and not holds_goal_of(body, leader)


def holds_goal_of(body: Body, other: Body) -> bool:
    """Whether a body has settled where the route of another ends."""
    route = other.route
    if route is None or other.mode != WALKING or not is_standing(body):
        return False
    x, y = route.x(route.last), route.y(route.last)
    apart = 0.95 * (body.radius + other.radius)
    if body.posted and length(body.place_x - x, body.place_y - y) >= apart:
        return False
    return length(body.x - x, body.y - y) < apart


def is_standing(body: Body) -> bool:
    """Whether a body is at rest, or keeps arriving at a goal that moves."""
    if body.mode == WALKING:
        return body.rested < 4.0 * body.beat() and not body.returning
    return body.mode == IDLE or (body.steer_x == 0.0 and body.steer_y == 0.0)


def make_way(body: Body, other: Body, run: float, rise: float) -> None:
    """Wishes to back off from a neighbour, in that direction, and to step out of its lane."""
    urge = length(other.urge_x, other.urge_y)
    right_x = -other.urge_y / urge
    right_y = other.urge_x / urge
    side = _roomier_side(body, other, right_x, right_y)
    lack = (other.urge_x - body.wish_x) * run + (other.urge_y - body.wish_y) * rise
    x = body.wish_x + lack * run + side * right_x * 0.7 * urge
    y = body.wish_y + lack * rise + side * right_y * 0.7 * urge
    scale = min(body.speed / max(length(x, y), 1e-300), 1.0)
    body.wish_x = body.urge_x = x * scale
    body.wish_y = body.urge_y = y * scale
    body.straight = False
    body.leader = other if other.leader is None else other.leader
    body.rank = other.rank + 0.01 * body.size


def _roomier_side(body: Body, other: Body, right_x: float, right_y: float) -> float:
    """1 to step to the other's right, -1 to its left: the nearer side, unless a wall leaves too little room."""
    apart = body.radius + other.radius
    offset = (body.x - other.x) * right_x + (body.y - other.y) * right_y
    side = 1.0 if offset > 0.1 * apart else -1.0
    if body.is_clear_for(apart) or math.fabs(offset) > 0.5 * apart:
        return side
    near = side * offset + _room(body, side * right_x, side * right_y, apart)
    if near > 0.5 * apart:
        return side
    far = -side * offset + _room(body, -side * right_x, -side * right_y, apart)
    return -side if far > near + 0.2 * apart else side


def _room(body: Body, run: float, rise: float, most: float) -> float:
    """How far a body can move in a direction."""
    if body.walker.slide(body.triangle, body.x, body.y, body.x + run * most, body.y + rise * most) < 0:
        return 0.0
    return (body.walker.x - body.x) * run + (body.walker.y - body.y) * rise


def veer(body: Body, slope: float) -> None:
    """Turns the wish to the right, by `slope` sideways for each step forward."""
    scale = 1.0 / math.sqrt(1.0 + slope * slope)
    x = (body.wish_x - slope * body.wish_y) * scale
    body.wish_y = (body.wish_y + slope * body.wish_x) * scale
    body.wish_x = x
    body.straight = False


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
