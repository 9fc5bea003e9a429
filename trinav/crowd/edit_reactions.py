"""What an edit of the world means for one body. Each takes the edit's bounding box."""

from __future__ import annotations

from . import codes
from .body import Body
from .waypoints import Waypoints, length

CROSSING, OFF_FLOOR = codes.CROSSING, codes.OFF_FLOOR
NEVER = float("inf")


class Box:
    """Where an edit was made."""

    def __init__(self, left: float, top: float, right: float, bottom: float) -> None:
        self.left = left
        self.top = top
        self.right = right
        self.bottom = bottom

    def distance(self, x: float, y: float) -> float:
        return length(max(self.left - x, x - self.right, 0.0), max(self.top - y, y - self.bottom, 0.0))

    def is_near(self, x: float, y: float, end_x: float, end_y: float, margin: float) -> bool:
        """Whether a segment's own box comes within `margin`."""
        return (
            min(x, end_x) <= self.right + margin
            and max(x, end_x) >= self.left - margin
            and min(y, end_y) <= self.bottom + margin
            and max(y, end_y) >= self.top - margin
        )


def notice_closing(body: Body, box: Box) -> None:
    """Something in the box now blocks. It may be on top of the body, or across its route."""
    margin = 2.0 * body.size  # covers the rounding up of the radius, and the corners of a grown obstacle
    if box.is_near(body.clear_x, body.clear_y, body.clear_x, body.clear_y, margin + body.clearance):
        body.clearance = 0.0
    if body.mode != CROSSING and box.is_near(body.x, body.y, body.x, body.y, margin):
        body.triangle = body.mover.locate(body.triangle, body.x, body.y)
        if body.triangle < 0:
            body.news |= OFF_FLOOR
    route = body.route
    if route is None or not body.on_route:
        return
    x, y = body.x, body.y
    for index in range(body.next, route.last + 1):
        end_x, end_y = route.x(index), route.y(index)
        if index > body.next and route.is_link(index - 1):
            if not route.links[index - 1].enabled or body.mover.locate(-1, end_x, end_y) < 0:
                _cut(body, route, index - 1, x, y)
                return
        elif box.is_near(x, y, end_x, end_y, margin) and body.mover.cost(-1, x, y, end_x, end_y) == NEVER:
            share = _clear_share(body, x, y, end_x - x, end_y - y)
            _cut(body, route, index, x + share * (end_x - x), y + share * (end_y - y))
            return
        x, y = end_x, end_y


def notice_opening(body: Body, box: Box) -> None:
    """Something in the box is now open. The body asks for a path if a better one might lead through it."""
    route = body.route
    if body.thwarted or (route is not None and body.on_route and not route.complete):
        body.wants_path = True
    elif route is not None and body.on_route and not body.returning:
        filtered = body.mover.filtered
        way = box.distance(body.x, body.y) + box.distance(body.goal_x, body.goal_y) - 4.0 * body.size
        if body.has_links:
            body.wants_path = True
        elif filtered.weighted:
            body.wants_path |= way * filtered.least_weight < route.cost
        else:
            body.wants_path |= body.next < route.last and way < body.remaining() + body.size


def _cut(body: Body, route: Waypoints, index: int, x: float, y: float) -> None:
    """Lets the body walk on as far as a point, while it waits for a new path."""
    before = body.remaining()
    route.end_at(index, x, y)
    route.whole = body.final = False
    body.head_for(body.next)
    body.best += body.remaining() - before
    body.wants_path = True


def _clear_share(body: Body, x: float, y: float, run: float, rise: float) -> float:
    """Roughly how much of a blocked line is clear."""
    clear, blocked = 0.0, 1.0
    for _ in range(6):
        share = 0.5 * (clear + blocked)
        if body.mover.cost(-1, x, y, x + share * run, y + share * rise) < NEVER:
            clear = share
        else:
            blocked = share
    return clear
