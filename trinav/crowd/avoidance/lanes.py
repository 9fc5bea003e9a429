"""Lanes: which way a body veers to get by others, well before avoidance would force it to."""

from __future__ import annotations

import math

from ..body.body import Body
from .neighbourhood import Neighbourhood
from .spatial_hash import SpatialHash

NEVER = float("inf")

#: In sizes: how far ahead a body scouts, and how far to the right of an oncoming crowd's middle it keeps.
_RANGE, _LANE = 15.0, 4.2
#: How many sizes farther to the right it keeps for each of them.
_WIDENING = 0.08
#: So many who press for room are a plug, if they are most of those ahead.
_PLUG = 10
#: The most that it veers for that, as a slope.
_STEEPEST = 1.2
#: In sizes: the least way ahead that is worth scouting; how far to its right a crowd no longer matters; over how long
#: a way it gets into its lane; and how much later it scouts again where the bodies have no common direction.
_WORTH_SCOUTING, _FAR_RIGHT, _MERGING, _LATER = 8.0, 12.0, 5.0, 6.0
#: So many who come the other way are a stream. No more than this many are looked at.
_STREAM, _MOST_SCOUTED = 3, 200
#: The cosine beyond which two directions are the same or opposite; and a wider limit for one who is close ahead.
_PARALLEL, _ONCOMING = 0.7, 0.5
#: One who comes the other way is passed on the right, unless it is this share of two radii to the right itself.
_WRONG_SIDE = 0.6
#: One who is below this share of a body's speed is overtaken.
_SLOWER = 0.85


def scout(body: Body, near: SpatialHash) -> None:
    """Looks far ahead for a stream of oncoming bodies, and sets the lean that takes it to their right.

    Two crowds that meet across the whole width of a corridor form a plug. Two that have each closed up to
    the right beforehand pass at full speed. A plug, such as two streams form at a corner, is passed on the right too.
    """
    body.steering.lean = 0.0
    body.steering.unscouted = 0.0
    remaining = body.remaining()
    if remaining < _WORTH_SCOUTING * body.size:
        return
    ahead_x, ahead_y = body.ahead_x, body.ahead_y
    reach = min(_RANGE * body.size, 0.5 * remaining)
    oncoming = crossing = pressing = 0
    right = 0.0
    found = near.find(
        body.x + reach * ahead_x, body.y + reach * ahead_y, 0.9 * reach, body.layer, _MOST_SCOUTED
    )
    for index in range(found):
        other = near.found[index]
        agreement = near.ahead_x[other] * ahead_x + near.ahead_y[other] * ahead_y
        pressing += near.pressure[other] < NEVER
        if agreement < -_PARALLEL:
            oncoming += 1
            right += (near.y[other] - body.y) * ahead_x - (near.x[other] - body.x) * ahead_y
        else:
            crossing += agreement < _PARALLEL and not near.standing[other]
    if oncoming >= _STREAM and (oncoming > 2 * crossing or (pressing >= _PLUG and 2 * pressing > found)):
        right /= oncoming * body.size
        if right < _FAR_RIGHT:
            body.steering.lean = min(max((right + _LANE + _WIDENING * oncoming) / _MERGING, 0.0), _STEEPEST)
    elif crossing > 0:
        body.steering.unscouted = -_LATER * body.size


def keep_right(body: Body, neighbourhood: Neighbourhood) -> None:
    """Veers from those who come the other way in its lane, and round those who stand or are slower."""
    near = neighbourhood.neighbours
    ahead_x, ahead_y = body.ahead_x, body.ahead_y
    remaining = body.remaining() - body.route.stop_short
    slope = 0.0
    for index in range(neighbourhood.count):
        ahead = neighbourhood.run[index] * ahead_x + neighbourhood.rise[index] * ahead_y
        right = neighbourhood.rise[index] * ahead_x - neighbourhood.run[index] * ahead_y
        apart = neighbourhood.apart[index]
        if (ahead <= 0.0) | (math.fabs(right) >= apart) | (ahead > remaining):
            continue
        other = neighbourhood.other[index]
        side = 0.0
        weight = 1.0
        agreement = near.ahead_x[other] * ahead_x + near.ahead_y[other] * ahead_y
        if agreement < -_ONCOMING:
            side = 1.0 if right < _WRONG_SIDE * apart else 0.0
            weight = min(2.0 * near.mass[other] / (body.mass + near.mass[other]), 1.0)
        elif ahead + apart < remaining and _is_to_be_passed(body, neighbourhood, other, agreement):
            if not body.is_clear_for(ahead + apart):
                side = _open_side(body, near.x[other], near.y[other], -ahead_y, ahead_x, apart)
            if side == 0.0:
                side = -1.0 if right > 0.0 else 1.0
        needed = weight * side * (apart + side * right) / max(ahead, 0.5 * apart)
        if math.fabs(needed) > math.fabs(slope):
            slope = needed
    if slope != 0.0:
        veer(body, slope)


def _is_to_be_passed(body: Body, neighbourhood: Neighbourhood, index: int, agreement: float) -> bool:
    """Whether to go round one who is ahead. In a throng it is better to wait, or to ask for room."""
    near = neighbourhood.neighbours
    if not near.standing[index] and (agreement < _PARALLEL or near.pressure[index] < NEVER):
        return False
    if near.standing[index]:
        is_on_detour = body.route.next <= body.route.detour_end and body.route.detour_end > 0
        if is_on_detour or neighbourhood.count > 2:
            return False
    elif near.speed[index] >= _SLOWER * min(body.speed, body.pace):
        return False
    return near.bodies[index] is not body.goal.target


def _open_side(body: Body, x: float, y: float, right_x: float, right_y: float, apart: float) -> float:
    """1 or -1 if walls leave room to pass somebody at (x, y) only on the right or the left, and else 0."""
    right = room(body, x, y, right_x, right_y, apart)
    left = room(body, x, y, -right_x, -right_y, apart)
    if min(right, left) > 0.95 * apart or math.fabs(right - left) < 0.05 * apart:
        return 0.0
    return math.copysign(1.0, right - left)


def room(body: Body, x: float, y: float, run: float, rise: float, most: float) -> float:
    """How far a body could move from a point in a direction, up to `most`."""
    if body.mover.slide(body.triangle, x, y, x + run * most, y + rise * most) < 0:
        return 0.0
    return (body.mover.x - x) * run + (body.mover.y - y) * rise


def veer(body: Body, slope: float) -> None:
    """Turns the wish to the right, by `slope` sideways for each step forward."""
    scale = 1.0 / math.sqrt(1.0 + slope * slope)
    x = (body.wish_x - slope * body.wish_y) * scale
    body.wish_y = (body.wish_y + slope * body.wish_x) * scale
    body.wish_x = x
    body.straight = False
