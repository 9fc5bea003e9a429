"""Estimate: the least that the rest of a way may cost, which draws a search toward its target."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import TypeAlias

from ..._core.arguments import Point, as_number
from ..._core.buffers import floats
from ..cells.jump_table import JumpTable
from .costs import MoveCosts
from .landmarks import Landmarks
from .move_rules import EUCLIDEAN, NONE

#: Estimates the cost between two points, in the units of `path.cost`.
Heuristic: TypeAlias = Callable[[Point, Point], float]

# Of two nodes that tie, the one nearer to the goal goes first.
LEAN = _LEAN = 1 + 2.0**-36
_FAR = 1e300
_NONE, _EUCLIDEAN = NONE, EUCLIDEAN
_MOST_SHORTCUTS = 8


class Estimate:
    """The greater of two bounds: the distance over plain floor, lowered for links and roads, and the landmarks'."""

    table: JumpTable
    move_costs: MoveCosts

    def __init__(self) -> None:
        self.heuristic: Heuristic | None = None
        self.target = self.target_x = self.target_y = 0
        self.is_backward = False
        #: On plain floor, the estimate is `by_line` times the straight line, or else as in `MoveRules.terms`.
        self.by_line = 0.0
        self.terms = floats(8)
        #: Whether there is any estimate, and whether that one is among them.
        self.is_guided = self.is_plain = False
        #: Whether nothing lowers it.
        self.is_simple = False
        #: (x, y, least cost onward) for the entrances of the links that may lead to the target most cheaply.
        self.shortcuts = floats(3 * _MOST_SHORTCUTS)
        self.shortcut_count = 0
        #: No estimate is higher, because another link might lead to the target that cheaply.
        self.ceiling = 0.0
        #: A way over cheap terrain costs at least the estimate to the middle of that terrain, plus `from_cheap`.
        self.cheap_x = self.cheap_y = self.from_cheap = 0.0
        self.landmarks: Landmarks | None = None

    def clear(self) -> None:
        self.heuristic = self.landmarks = None
        self.is_guided = self.is_simple = False

    def aim(
        self,
        move_costs: MoveCosts,
        target: int,
        estimate: int,
        heuristic: Heuristic | None,
        links: bool,
        is_backward: bool,
    ) -> None:
        """Chooses a built-in estimate, or the user's own."""
        self.move_costs, self.table, self.is_backward = move_costs, move_costs.table, is_backward
        self.target, self.target_x, self.target_y = (
            target,
            target % self.table.width,
            target // self.table.width,
        )
        self.is_plain, self.shortcut_count, self.ceiling = True, 0, _FAR
        self.heuristic = heuristic
        self.is_guided = estimate != _NONE or heuristic is not None
        self.by_line = self.move_costs.by_line if estimate == _EUCLIDEAN else 0.0
        for at in range(8):
            self.terms[at] = self.move_costs.terms[8 * estimate + at]
        if self.is_guided and links and self.move_costs.links.hops:
            self._allow_for_hops()
        self.from_cheap = -_FAR
        if self.move_costs.least_weight < 1 and not self.shortcut_count and self.ceiling >= _FAR:
            self._allow_for_cheap_terrain()
        is_lowered = self.shortcut_count or self.ceiling < _FAR or self.move_costs.least_weight < 1
        self.is_simple = self.is_guided and heuristic is None and not is_lowered

    def _allow_for_cheap_terrain(self) -> None:
        """A way saves nothing unless it passes the box around the cheap cells."""
        move_costs = self.move_costs
        across = (move_costs.cheap_right - move_costs.cheap_left) / 2.0
        down = (move_costs.cheap_bottom - move_costs.cheap_top) / 2.0
        self.cheap_x, self.cheap_y = move_costs.cheap_left + across, move_costs.cheap_top + down
        reach = max(self._span(across, down), self._span(across, -down))
        onward = self._span(self.target_x - self.cheap_x, self.target_y - self.cheap_y)
        self.from_cheap = onward - 2 * reach - move_costs.savings

    def _allow_for_hops(self) -> None:
        """Lowers the estimate to what links can do: one by one for the best few, then by a ceiling."""
        width, hops = self.table.width, self.move_costs.links.hops
        most = min(_MOST_SHORTCUTS, 256 // (len(hops) + 1))
        while True:
            best, least = -1, self.ceiling
            for hop in hops:
                if hop.back.is_on if self.is_backward else hop.is_on:
                    entrance, cell = hop.entrance.cell, hop.exit.cell
                    onward = hop.length * self.move_costs.by_link + self._plain_estimate(
                        cell % width, cell // width
                    )
                    if onward < least and onward < self._plain_estimate(entrance % width, entrance // width):
                        best, least = entrance, onward
            if best < 0 or self.shortcut_count == most:
                break
            at = 3 * self.shortcut_count
            self.shortcuts[at], self.shortcuts[at + 1] = best % width, best // width
            self.shortcuts[at + 2] = least
            self.shortcut_count += 1
        self.ceiling = least

    def drop_weak_bound(self, source: int, bound: float) -> None:
        """Saves the time of the plain estimate, where at the source it is far below the landmarks' `bound`."""
        if bound > 0 and self.move_costs.least_weight < 1:
            self.is_plain = (
                self._scaled_estimate(source % self.table.width, source // self.table.width) > 0.8 * bound
            )

    def of(self, cell: int, x: int, y: int) -> float:
        if self.is_simple and self.landmarks is None:
            return self._span(x - self.target_x, y - self.target_y) * _LEAN
        if not self.is_guided:
            return 0.0
        if self.heuristic is not None:
            return self._plain_estimate(x, y)
        if self.landmarks is None:
            return self._scaled_estimate(x, y) * _LEAN
        count = self.landmarks.count
        here, there, most = count * cell, count * self.target, 0
        for landmark in range(count):
            gap = self.landmarks.costs[here + landmark] - self.landmarks.costs[there + landmark]
            most = max(most, gap, -gap)
        estimate = most * (self.landmarks.unit * _LEAN)
        if self.is_simple:
            return max(estimate, self._span(x - self.target_x, y - self.target_y) * _LEAN)
        return max(estimate, self._scaled_estimate(x, y) * _LEAN) if self.is_plain else estimate

    def _scaled_estimate(self, x: int, y: int) -> float:
        estimate = self._plain_estimate(x, y)
        if self.move_costs.least_weight == 1:
            return estimate
        by_cheap = estimate - self.move_costs.savings
        if self.from_cheap > -_FAR:
            by_cheap = max(by_cheap, self._span(x - self.cheap_x, y - self.cheap_y) + self.from_cheap)
        return min(estimate, max(by_cheap, estimate * self.move_costs.least_weight))

    def _plain_estimate(self, x: int, y: int) -> float:
        """With links, and as if there were no terrain."""
        if self.heuristic is not None:
            estimate = self._ask_user(y * self.table.width + x)
        else:
            estimate = self._span(x - self.target_x, y - self.target_y)
        for shortcut in range(self.shortcut_count):
            at = 3 * shortcut
            way = self._span(x - self.shortcuts[at], y - self.shortcuts[at + 1]) + self.shortcuts[at + 2]
            estimate = min(estimate, way)
        return min(estimate, self.ceiling)

    def _span(self, u: float, v: float) -> float:
        if self.by_line > 0:
            across = u * self.table.layout.across_x + v * self.table.layout.down_x
            down = u * self.table.layout.across_y + v * self.table.layout.down_y
            return self.by_line * math.sqrt(across * across + down * down)
        return (self._term(0, u, v) + self._term(2, u, v)) + (self._term(4, u, v) + self._term(6, u, v))

    def _term(self, at: int, u: float, v: float) -> float:
        return math.fabs(u * self.terms[at] + v * self.terms[at + 1])

    def _ask_user(self, cell: int) -> float:
        assert self.heuristic is not None
        answer = self.heuristic(self.table.layout.centre(cell), self.table.layout.centre(self.target))
        return as_number(answer, "the heuristic's answer", 0) / self.move_costs.scale
