"""Settling: when a body whose goal is taken counts as having arrived beside those who took it."""

from __future__ import annotations

import math

from .body import Body
from .manners import holds_goal_of, is_standing
from .neighbours import Neighbours
from .orders import finish, is_content
from .route import Route, length

NEVER = float("inf")

#: The share of a disc that a settled flock is expected to fill.
_PACKING = 0.6
#: For how many beats a body works its way inward before it settles where it is.
_PATIENCE = 10.0


def shares_goal(body: Body, other: Body) -> bool:
    """Whether a neighbour stands between a body and its goal because it was sent there too, or stands on it."""
    route = body.route
    if route is None or not body.is_on_last_stretch() or not is_standing(other):
        return False
    x, y = route.x(route.last), route.y(route.last)
    distance = length(body.x - x, body.y - y)
    if length(other.x - x, other.y - y) >= distance:
        return False
    reach = 2.0 * (body.radius + other.radius)
    if length(other.place_x - x, other.place_y - y) > reach and not holds_goal_of(other, body):
        return False
    return body.remaining() < distance + reach or body.cost_to(other.x, other.y) < NEVER


def settle(body: Body, route: Route, neighbours: Neighbours, dt: float) -> None:
    """Ends the walk of a body that touches the flock at its goal, if it is as near as it can expect to get."""
    body.contact += dt
    x, y = route.x(route.last), route.y(route.last)
    anchor = body.target if body.target is not None and body.target.radius > 0.0 else None
    if anchor is None:
        for index in range(neighbours.find(x, y, body.radius, 16)):
            other = neighbours.body(neighbours.found[index])
            if other is not body and holds_goal_of(other, body):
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
