"""Keys: an agent opens a door that it may pass as it comes to it, and leaves it open."""

from __future__ import annotations

import math
from itertools import pairwise

import shapely
from shapely.geometry.base import BaseGeometry

from ..._core.arguments import Point
from ...scene.body_outline import BodyOutline
from ...scene.query_filter import QueryFilter
from ..body.body import Body
from ..body.states import State
from ..locomotion import Locomotion
from .places import grown_by_box

#: How far around itself a body looks for doors, in sizes.
_SIGHT = 40.0
#: A door opens for this inner share of a disc, or of a box, so that one that only brushes it leaves it shut.
_DISC_CORE, _BOX_CORE = 0.9, 0.999


def open_doors(walker: Locomotion, keys: QueryFilter, way: list[Point]) -> None:
    """Opens those that a body is in, or is about to go through on that way. Notes how far off the next one is."""
    body = walker.body
    reach = _SIGHT * body.size + sum([math.dist(a, b) for a, b in pairwise(way)])
    x, y = walker.position
    gap = reach
    here = shapely.Point(x, y)
    for patch in walker.ground.scene.closed_doors.near((x - reach, y - reach, x + reach, y + reach)):
        if keys.passes(patch.door):
            distance = patch.shape.distance(here)
            if distance < reach - (_SIGHT - 2) * body.size and _meets(patch.shape, walker.outline, way):
                patch.owner().open()
                walker.listener.report("door", None, patch.owner())
                continue
            gap = min(gap, distance)
    body.door_gap = gap - 2 * body.size


def _meets(door: BaseGeometry, outline: BodyOutline, way: list[Point]) -> bool:
    line = shapely.LineString(way) if len(way) > 1 else shapely.Point(way[0])
    if outline.size is None:
        return bool(door.distance(line) <= _DISC_CORE * outline.radius)
    return bool(door.intersects(grown_by_box(line, outline.size, _BOX_CORE)))


def way_ahead(body: Body, dt: float) -> list[Point]:
    """Where a body will walk in that time, and a little farther."""
    way = [(body.x, body.y)]
    if body.push_time:
        onward = [(body.x + body.push_x, body.y + body.push_y)]
        left = math.hypot(body.push_x, body.push_y) * dt / body.push_time + body.size
    elif body.state == State.STEERED:
        onward = [(body.x + 1e3 * body.steer_x, body.y + 1e3 * body.steer_y)]
        left = math.hypot(body.steer_x, body.steer_y) * dt + body.size
    else:
        route = body.route
        onward = route.points_from(route.next) if body.is_going() else []
        onward = onward[
            : min([leg - route.next + 1 for leg in route.links if leg >= route.next], default=len(onward))
        ]
        left = min(body.speed * dt + body.size, body.remaining() - route.stop_short)
    for x, y in onward:
        (from_x, from_y), span = way[-1], math.dist(way[-1], (x, y))
        if span > left:
            return (
                [*way, (from_x + (x - from_x) * left / span, from_y + (y - from_y) * left / span)]
                if left > 0
                else way
            )
        way.append((x, y))
        left -= span
    return way
