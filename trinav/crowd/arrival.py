"""Arrival: arriving beside those who have taken the goal, and going back to it after giving way."""

from __future__ import annotations

import math

from . import codes
from .body import Body
from .neighbourhood import Neighbourhood
from .orders import finish, go_back, is_content
from .right_of_way import holds_goal_of
from .spatial_hash import SpatialHash
from .waypoints import Waypoints, length

IDLE = codes.IDLE
NEVER = float("inf")

#: The share of a disc that a settled flock is expected to fill.
_PACKING = 0.6
#: For how many beats a body works its way inward before it settles where it is.
_PATIENCE = 10.0


def shares_goal(body: Body, other: Body) -> bool:
    """Whether a standing neighbour is between a body and its goal because it was sent there too, or stands on it."""
    route = body.route
    if route is None or other is body.target or not body.is_on_last_stretch():
        return False
    x, y = route.x(route.last), route.y(route.last)
    distance = length(body.x - x, body.y - y)
    reach = 2.0 * (body.radius + other.radius)
    if not holds_goal_of(other, body):
        if _is_shut_out(body):
            return True
        is_nearer = length(other.x - x, other.y - y) < distance
        if not is_nearer or length(other.place_x - x, other.place_y - y) > reach:
            return False
    return body.remaining() < distance + reach or body.cost_to(other.x, other.y) < NEVER


def settle(body: Body, route: Waypoints, neighbours: SpatialHash, dt: float) -> None:
    """Ends the walk of a body that touches the flock at its goal, if it is as near as it can expect to get."""
    body.contact += dt
    x, y = route.x(route.last), route.y(route.last)
    anchor = body.target if body.target is not None and body.target.radius > 0.0 else None
    if anchor is None:
        for index in range(neighbours.find(x, y, body.radius, 16)):
            other = neighbours.bodies[neighbours.found[index]]
            if other is not body and (
                holds_goal_of(other, body) or (other.is_standing and _is_shut_out(body))
            ):
                anchor = other
    if anchor is None:
        if body.within > 0.0 and body.contact > 4.0 * _PATIENCE * body.beat():
            finish(body, is_content(body))
        return
    area = anchor.flock + anchor.radius * anchor.radius + body.radius * body.radius
    expected = max(math.sqrt(area / _PACKING), 1.3 * (anchor.radius + body.radius))
    if length(body.x - x, body.y - y) <= expected or body.contact > _PATIENCE * body.beat():
        anchor.flock += body.radius * body.radius
        finish(body, is_content(body))


def keep_post(body: Body, neighbourhood: Neighbourhood, dt: float) -> None:
    """Sends a body that gave way back to its place, once nobody has walked by for a while."""
    if not body.posted or body.mode != IDLE:
        return
    body.calm += dt
    if body.x == body.place_x and body.y == body.place_y:
        if body.calm > 200.0 * body.beat():
            body.returns = 0
        return
    if body.leader is not None and body.leader.stalled > 0.0:
        body.calm = 0.0
        return
    for index in range(neighbourhood.count):
        other = neighbourhood.neighbours.bodies[neighbourhood.other[index]]
        if other.stride > 0.0 and other.mode != IDLE and not other.returning:
            body.calm = 0.0
            if other.stalled > 0.0:
                return
    if body.calm == 0.0 and length(body.x - body.place_x, body.y - body.place_y) > 3.0 * body.size:
        body.returns = 0  # rather than be driven ever farther, it makes its way back against the stream
        go_back(body)
    elif body.calm > 6.0 * body.beat() and not body.pinned:
        go_back(body)


def _is_shut_out(body: Body) -> bool:
    """Whether a body has long been near its goal and got no nearer, as where others have no room to yield."""
    is_stalled = body.stalled > 4.0 * _PATIENCE * body.beat()
    return is_stalled and not body.returning and body.remaining() < 12.0 * body.size
