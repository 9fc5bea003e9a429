"""Waypoints: a path in flat arrays, which a body can shorten or bend while it walks."""

from __future__ import annotations

import math
from array import array
from typing import Any

from .._core.arguments import Point
from .._core.buffers import Floats


class Waypoints:
    """Waypoints numbered from 0 to `last`. Leg `i` leads from waypoint `i` to waypoint `i + 1`."""

    def __init__(self, points: list[Point], links: dict[int, Any], cost: float, complete: bool) -> None:
        self.last = len(points) - 1
        #: For each waypoint: x, y, the distance left to walk from it, and 1 if a link starts there.
        rows: Any = array("d", bytes(32 * len(points)))
        self.rows: Floats = rows
        for index in range(self.last + 1):
            self.rows[4 * index], self.rows[4 * index + 1] = points[index]
        self.links = links
        for leg in links:
            rows[4 * leg + 3] = 1.0
        self.last_link = max(links) if links else -1
        self.cost = cost
        #: False if it ends short of a goal that cannot be reached.
        self.complete = complete
        #: False once an obstacle has cut it short.
        self.whole = True
        #: The goal that it was searched for.
        self.goal_x = self.x(self.last)
        self.goal_y = self.y(self.last)
        self._measure()

    def x(self, index: int) -> float:
        return self.rows[4 * index]

    def y(self, index: int) -> float:
        return self.rows[4 * index + 1]

    def left(self, index: int) -> float:
        """The distance to walk from a waypoint to the end."""
        return self.rows[4 * index + 2]

    def is_link(self, leg: int) -> bool:
        return self.rows[4 * leg + 3] != 0.0

    def end_at(self, index: int, x: float, y: float) -> None:
        """Moves a waypoint, and drops those after it."""
        self.last = index
        self.rows[4 * index] = x
        self.rows[4 * index + 1] = y
        self.rows[4 * index + 3] = 0.0
        self._measure()

    def points_from(self, first: int) -> list[Point]:
        return [(self.x(index), self.y(index)) for index in range(first, self.last + 1)]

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
