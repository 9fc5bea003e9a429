"""Route: the waypoints of one body in a flat array, and how far along them it is."""

from __future__ import annotations

import math
from array import array
from typing import Any

from ..._core.arguments import Point
from ..._core.buffers import Floats
from .states import Condition, Trip

SOUND, STALE, MISSING = Condition.SOUND, Condition.STALE, Condition.MISSING
NEVER = float("inf")


class Route:
    """Waypoints numbered from 0 to `last`. Leg `i` leads from waypoint `i` to waypoint `i + 1`."""

    def __init__(self) -> None:
        self.trip: int = Trip.TO_GOAL
        #: Counts the times that it was replaced, so that work on an earlier one can be told apart.
        self.version = 0
        #: For each waypoint: x, y, the distance left to walk from it, and 1 if a link starts there.
        self.rows: Floats = _zeros(16)
        #: The goal that it was searched for.
        self.goal_x = self.goal_y = 0.0
        #: What it cost, and whether it reached that goal.
        self.cost = 0.0
        self.complete = True
        #: The order ends this far before its end.
        self.stop_short = 0.0
        #: How far the body has been moved since it last looked for its aim.
        self.unseen = 0.0
        self.clear()

    def clear(self) -> None:
        self.load([(0.0, 0.0)], {}, 1)
        self.condition: int = MISSING
        #: Whether its end is the end of the order.
        self.final = False

    def load(self, points: list[Point], links: dict[int, Any], first: int) -> None:
        """Takes new waypoints, and aims at the one numbered `first`."""
        self.version += 1
        self.last = len(points) - 1
        if len(self.rows) < 4 * len(points):
            self.rows = _zeros(8 * len(points))
        for index in range(self.last + 1):
            self.rows[4 * index], self.rows[4 * index + 1] = points[index]
            self.rows[4 * index + 3] = 0.0
        self.links = links
        for index in links:
            self.rows[4 * index + 3] = 1.0
        self.last_link = max(links) if links else -1
        #: The waypoints before this one lead round bodies, so the walls alone cannot tell whether to skip one.
        self.detour_end = 0
        self.condition = SOUND
        #: Whether the straight line from the body to its aim is known to be clear.
        self.sighted = False
        self._measure()
        self.head_for(first)

    def head_for(self, waypoint: int) -> None:
        """Aims at a waypoint, which lies `beyond` from the end. Past the last, it is no longer `active`."""
        self.next = waypoint
        self.rate = 0.0  # what a pixel of the present leg costs, or 0 until that is needed
        self.active = waypoint <= self.last
        waypoint = min(waypoint, self.last)
        self.aim_x = self.x(waypoint)
        self.aim_y = self.y(waypoint)
        self.beyond = self.left(waypoint)

    def x(self, index: int) -> float:
        return self.rows[4 * index]

    def y(self, index: int) -> float:
        return self.rows[4 * index + 1]

    def left(self, index: int) -> float:
        """The distance to walk from a waypoint to the end."""
        return self.rows[4 * index + 2]

    def is_link(self, leg: int) -> bool:
        return self.rows[4 * leg + 3] != 0.0

    def is_on_last_stretch(self) -> bool:
        """Whether only walking is left before the end of the order."""
        return self.final and self.next > self.last_link

    def end_at(self, index: int, x: float, y: float) -> None:
        """Moves a waypoint that is still ahead, and drops those after it."""
        self.last = index
        self.rows[4 * index] = x
        self.rows[4 * index + 1] = y
        self.rows[4 * index + 3] = 0.0
        self._measure()
        self.head_for(min(self.next, index))

    def rejoin_at(self, x: float, y: float) -> None:
        """Aims at a point that is in sight, and leads on to the present aim. It replaces the last waypoint passed."""
        index = self.next - 1
        self.rows[4 * index] = x
        self.rows[4 * index + 1] = y
        self.rows[4 * index + 2] = self.beyond + length(self.aim_x - x, self.aim_y - y)
        self.head_for(index)
        self.sighted = True

    def is_stale(self) -> bool:
        return self.condition >= STALE

    def worsen(self, condition: int) -> None:
        self.condition = max(self.condition, condition)

    def points_from(self, first: int) -> list[Point]:
        return [(self.x(index), self.y(index)) for index in range(first, self.last + 1)]

    def distance_to(self, from_x: float, from_y: float, x: float, y: float) -> float:
        """How near to (x, y) a body at the first point will come, up to its next link."""
        nearest = length(x - from_x, y - from_y)
        for index in range(self.next, self.last + 1):
            nearest = min(nearest, line_distance(from_x, from_y, self.x(index), self.y(index), x, y))
            if self.is_link(index):
                break
            from_x, from_y = self.x(index), self.y(index)
        return nearest

    def _measure(self) -> None:
        left = 0.0
        self.rows[4 * self.last + 2] = 0.0
        for index in range(self.last - 1, -1, -1):
            if not self.is_link(index):
                left += length(self.x(index + 1) - self.x(index), self.y(index + 1) - self.y(index))
            self.rows[4 * index + 2] = left


def length(x: float, y: float) -> float:
    """The length of a vector. Unlike `math.hypot`, it is the same compiled and interpreted."""
    return math.sqrt(x * x + y * y)


def line_distance(from_x: float, from_y: float, to_x: float, to_y: float, x: float, y: float) -> float:
    """The distance from (x, y) to the straight line between two points."""
    run = to_x - from_x
    rise = to_y - from_y
    share = ((x - from_x) * run + (y - from_y) * rise) / max(run * run + rise * rise, 1e-200)
    share = min(max(share, 0.0), 1.0)
    return length(from_x + share * run - x, from_y + share * rise - y)


def _zeros(count: int) -> Any:
    return array("d", bytes(8 * count))
