"""Pushing: a knock-back slides along walls, passes through those who give way, and stops at those who do not."""

from __future__ import annotations

import math

from ..body import states
from ..body.body import Body
from ..body.route import length
from ..body.states import News, State
from .spatial_hash import SpatialHash

CROSSING, LANDED = State.CROSSING, News.LANDED
NEVER = float("inf")
_PILED, _INSTANT = states.PILED, states.INSTANT

#: Near a firm body a push goes in pieces of this many sizes, each of which counts as straight.
_PIECE = 0.25
#: What is left after this many pieces is dropped.
_MOST_PIECES = 2000
#: No level is wider than this, in pixels.
_FARTHEST = 1e9


def carry(body: Body, near: SpatialHash, dt: float) -> None:
    """Takes a step of a push that takes time. Meanwhile the body does not walk."""
    x, y = body.x, body.y
    share = dt / body.push_time if body.push_time > dt + _INSTANT else 1.0
    sweep(body, share * body.push_x, share * body.push_y, near, 0.0)
    body.push_x *= 1.0 - share
    body.push_y *= 1.0 - share
    body.push_time *= 1.0 - share
    body.velocity_x = (body.x - x) / dt
    body.velocity_y = (body.y - y) / dt
    body.stride = length(body.x - x, body.y - y)
    body.wish_x = body.wish_y = body.ahead_x = body.ahead_y = body.steering.coast = 0.0
    body.pressure = NEVER
    if share == 1.0:
        body.velocity_x = body.velocity_y = body.stride = 0.0
        body.news |= LANDED


def sweep(body: Body, run: float, rise: float, near: SpatialHash, slack: float) -> None:
    """Moves a body by an offset. Each of the others lies within `slack` of where `near` has it."""
    total = left = length(run, rise)
    count = _find_firm(body, near, min(total, _FARTHEST) + slack) if body.solid and total > 0.0 else 0
    if count == 0:
        body.shift(run, rise)
        return
    for _ in range(_MOST_PIECES):
        piece = left
        for index in range(count):
            other = near.bodies[near.found[index]]
            gap = length(other.x - body.x, other.y - body.y) - other.radius - body.radius
            piece = min(piece, max(gap, _PIECE * body.size))
        x, y = body.x, body.y
        if body.mover.slide(body.triangle, x, y, x + run * piece / total, y + rise * piece / total) < 0:
            return
        move_x, move_y = body.mover.x - x, body.mover.y - y
        share = 1.0
        for index in range(count):
            share = min(share, _share_before(body, near.bodies[near.found[index]], move_x, move_y))
        if share < 1.0:
            body.shift(share * move_x, share * move_y)
            return
        body.shift(run * piece / total, rise * piece / total)
        left -= piece
        if left <= 0.0 or length(move_x, move_y) < 1e-6 * piece:
            return


def _find_firm(body: Body, near: SpatialHash, distance: float) -> int:
    """Puts those within that distance who would stop a body into `near.found`, and counts them."""
    count = 0
    for index in range(near.find(body.x, body.y, body.radius + distance, body.layer, near.count)):
        other = near.bodies[near.found[index]]
        is_firm = other.pinned or other.team != body.team or other.is_firm()
        if is_firm and other is not body and other.solid and other.state != CROSSING:
            near.found[count] = near.found[index]
            count += 1
    return count


def _share_before(body: Body, other: Body, run: float, rise: float) -> float:
    """The share of a straight move that a body can make before it touches another. One that it lies on is ignored."""
    x, y = other.x - body.x, other.y - body.y
    apart = body.radius + other.radius
    closing = x * run + y * rise
    if closing <= 1e-9 * apart * length(run, rise) or length(x, y) < _PILED * apart:
        return 1.0
    squared = run * run + rise * rise
    room = closing * closing - squared * (x * x + y * y - apart * apart)
    return 1.0 if room <= 0.0 else max((closing - math.sqrt(room)) / squared, 0.0)
