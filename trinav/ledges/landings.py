"""Landings: collects the transits that a sweep finds, and keeps those that no other one beats."""

from __future__ import annotations

from typing import Any

from .parts import Ledge, Transit, new_transit


class Landings:
    """Each new transit gets the `source`, `gait` and `is_tight` that are set at the time."""

    def __init__(self, speed: float) -> None:
        self._pace = 1.0 / speed
        #: Counts the sweeps.
        self.count = 0
        self.source, self.gait, self.is_tight = -1, 0, True
        self._found: list[Transit] = []

    def begin(self, source: int) -> None:
        self.count += 1
        self.source, self._found = source, []

    def make(self, ledge: Ledge, seconds: float, reach: float, note: Any) -> Transit:
        """One to `offer`, once its ranges are set."""
        transit = new_transit(self.gait, self.source, ledge.number, seconds, reach, note)
        transit.is_tight = self.is_tight
        return transit

    def offer(self, transit: Transit, ledge: Ledge) -> None:
        at = transit.earlier = ledge.landing if ledge.landed_in == self.count else -1
        while at >= 0:
            other = self._found[at]
            if not other.is_gone and self._beats(other, transit):
                return
            at = other.earlier
        at = transit.earlier
        while at >= 0:
            other = self._found[at]
            other.is_gone = other.is_gone or self._beats(transit, other)
            at = other.earlier
        ledge.landed_in, ledge.landing = self.count, len(self._found)
        self._found.append(transit)

    def finish(self) -> list[Transit]:
        found, self._found = self._found, []
        return [transit for transit in found if not transit.is_gone]

    def _beats(self, one: Transit, other: Transit) -> bool:
        """Whether it is as quick for every move of another. The time is convex, so the extreme moves decide."""
        most, reach = other.seconds + 1e-9, other.reach
        if one.seconds > most or (one.is_tight and not other.is_tight):
            return False
        for side in range(2):
            start = other.start_right if side else other.start_left
            end = other.end_right if side else other.end_left
            if (
                self._time(one, start, max(other.end_left, start - reach)) > most
                or self._time(one, start, min(other.end_right, start + reach)) > most
                or self._time(one, max(other.start_left, end - reach), end) > most
                or self._time(one, min(other.start_right, end + reach), end) > most
            ):
                return False
        return True

    def _time(self, transit: Transit, start: float, end: float) -> float:
        """From an x on the first ledge to one on the second, with the walks."""
        takeoff = min(max(start, transit.start_left), transit.start_right)
        landing = min(max(end, transit.end_left), transit.end_right)
        walk = abs(start - takeoff) + abs(end - landing) + max(abs(takeoff - landing) - transit.reach, 0.0)
        return transit.seconds + walk * self._pace
