"""Spots: where jumpers rest. They pass through each other, but each comes to rest on a spot of its own."""

from __future__ import annotations

from typing import Any

from ..._core.buffers import Ints, ints
from ...ledges.graph import Graph
from ...ledges.parts import Ledge

NEVER = float("inf")
#: How many places, half a body apart, are looked at on each side.
_PLACES = 64
#: How many spots are looked at in a second: about a millisecond's worth in a frame.
_LOOKS = 3e6


class Spot:
    """One jumper's. It has none while `x` is infinite."""

    def __init__(self) -> None:
        self.x = NEVER
        self.y = self.half_width = 0.0
        self.layer = 0
        self.is_listed = False


class Spots:
    """Those of one map."""

    def __init__(self) -> None:
        self._spots: list[Any] = []
        #: For each place, from the left: how many rest there.
        self._taken: Ints = ints(2 * _PLACES + 1)
        #: How many more spots it may look at in this frame. Once that is used up, those who want one wait.
        self.allowance = 0.0

    def begin_frame(self, dt: float) -> None:
        self.allowance = _LOOKS * max(dt, 1.0 / 60.0)

    def take(self, spot: Spot, graph: Graph, ledge: Ledge, x: float, side: int) -> None:
        """Gives it the nearest free place to an x on that floor, or else the emptiest. With no `side`, that x."""
        physique = graph.physique
        spot.x, spot.y, spot.half_width = NEVER, ledge.y_at(x), physique.half_width
        if side != 0 and self._count(spot, x, ledge.slope != 0.0, physique.half_height):
            reach = _PLACES * physique.half_width
            left, right = (
                graph.toward(ledge, x - reach).nearest(x - reach),
                graph.toward(ledge, x + reach).nearest(x + reach),
            )
            best, fewest = 0, self._taken[_PLACES]
            for number in range(2 * _PLACES):
                place = (number // 2 + 1) * (-side if number % 2 else side)
                if left <= x + place * physique.half_width <= right and self._taken[_PLACES + place] < fewest:
                    best, fewest = place, self._taken[_PLACES + place]
            x += best * physique.half_width
            if fewest > 0:  # they cannot all stand clear, but no two stand just alike
                x = min(
                    max(
                        x + physique.half_width * ((0.618 * len(self._spots) + 0.37 * fewest) % 1.0 - 0.5),
                        left,
                    ),
                    right,
                )
        spot.x = x
        if not spot.is_listed:
            spot.is_listed = True
            self._spots.append(spot)

    def is_free(self, spot: Spot, graph: Graph, x: float, y: float) -> bool:
        """Whether nobody but the owner of that spot rests at a place."""
        physique = graph.physique
        for other in self._spots:
            is_level = (
                other is not spot and other.layer == spot.layer and abs(other.y - y) < physique.half_height
            )
            if is_level and abs(other.x - x) < 0.95 * (physique.half_width + other.half_width):
                return False
        return True

    def _count(self, spot: Spot, x: float, is_sloped: bool, half_height: float) -> bool:
        """Fills `_taken`, and says whether anybody rests at the x itself. Forgets those who have left."""
        step, kept = spot.half_width, 0
        for place in range(2 * _PLACES + 1):
            self._taken[place] = 0
        for other in self._spots:
            if other.x == NEVER:
                other.is_listed = False
                continue
            self._spots[kept] = other
            kept += 1
            run, wide = other.x - x, 0.999 * (step + other.half_width)
            tall = half_height + (1.2 * abs(run) if is_sloped else 0.0)
            if other.layer == spot.layer and abs(run) < _PLACES * step and abs(other.y - spot.y) < tall:
                first = int(max((run - wide) / step + _PLACES + 1.0, 0.0))
                for place in range(first, int(min((run + wide) / step + _PLACES, 2.0 * _PLACES)) + 1):
                    self._taken[place] += 1
        del self._spots[kept:]
        self.allowance -= kept
        return self._taken[_PLACES] > 0
