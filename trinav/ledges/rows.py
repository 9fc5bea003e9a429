"""Rows: the transits of each ledge side by side in one array, as the search reads them.

Here and in the search, an x is given as the seconds of a walk from the map's left edge.
"""

from __future__ import annotations

from typing import Any

from .._core.buffers import Floats, Ints, grown, ints, singles
from .parts import Transit
from .space import Space

#: In seconds: more than any way takes. It stands for infinity, which the sums of the search could not bear.
FAR = _FAR = 1e9


class Rows:
    """Those of the arrivals, or if it `is_forward` of the departures. A ledge's are written when first asked for."""

    def __init__(self, space: Space, ledges: list[Any], is_forward: bool, count: int) -> None:
        self.origin, self.pace = space.left, 1.0 / space.physique.speed
        self._ledges, self._is_forward = ledges, is_forward
        #: How many transits the graph has.
        self.count = count
        #: For each: its seconds, its ranges on this ledge and the other, its reach, the other's number, and `is_tight`.
        self.values: Floats = singles(0)
        #: For each ledge's number: where its first row is, or -1; and its transits. The garbage collector
        #: soon learns to pass by a tuple of them.
        self.firsts: Ints = ints(0)
        self.transits: list[Any] = []
        self._used = 0

    def note_change(self, number: int, added: int) -> None:
        """The ledge with that number has so many more transits."""
        self.count += added
        if number < len(self.firsts):
            self.firsts[number] = -1

    def prepare(self, number: int) -> None:
        """Makes `firsts` and `transits` right for the ledge with that number."""
        if number < len(self.firsts) and self.firsts[number] >= 0:
            return
        ledge = self._ledges[number]
        transits = ledge.departures if self._is_forward else tuple(ledge.arrivals)
        if self._used + 8 * len(transits) > len(self.values):
            # The rows that edits have left behind are dropped with all the others.
            self.values, self.firsts, self._used = grown(singles(0), 12 * self.count), ints(0), 0
        if number >= len(self.firsts):
            self.firsts = grown(self.firsts, len(self._ledges), -1)
            self.transits += [None] * (len(self.firsts) - len(self.transits))
        self.firsts[number], self.transits[number] = self._used, transits
        for transit in transits:
            self._write(transit)

    def _write(self, transit: Transit) -> None:
        at, origin, pace = self._used, self.origin, self.pace
        start, end = (at + 1, at + 3) if self._is_forward else (at + 3, at + 1)
        self.values[at] = transit.seconds
        self.values[start] = (transit.start_left - origin) * pace
        self.values[start + 1] = (transit.start_right - origin) * pace
        self.values[end] = (transit.end_left - origin) * pace
        self.values[end + 1] = (transit.end_right - origin) * pace
        self.values[at + 5] = min(transit.reach * pace, _FAR)
        self.values[at + 6] = transit.target if self._is_forward else transit.source
        self.values[at + 7] = transit.is_tight
        self._used += 8
