"""Rows: the transits of each ledge side by side in one array, as the search reads them.

Here and in the search, an x is given as the seconds of a walk from the map's left edge.
"""

from __future__ import annotations

from .._core.buffers import Floats, Ints, grown, ints, singles
from .parts import Ledge, Transit
from .space import Space

#: In seconds: more than any way takes. It stands for infinity, which the sums of the search could not bear.
FAR = _FAR = 1e9


class Rows:
    """Those of the arrivals, or if it `is_forward` of the departures. A ledge's are written when first asked for."""

    def __init__(self, space: Space, is_forward: bool, count: int) -> None:
        self.origin, self.pace, self.is_forward = space.left, 1.0 / space.physique.speed, is_forward
        #: How many transits the graph has.
        self.count = count
        #: For each: its seconds, its ranges on this ledge and the other, its reach, the other's number, and `is_tight`.
        self.values: Floats = singles(0)
        #: For each ledge's number, where its rows begin in `values`, or -1.
        self._firsts: Ints = ints(0)
        self._used = 0

    def note_change(self, number: int, added: int) -> None:
        """The ledge with that number has so many more transits."""
        self.count += added
        if number < len(self._firsts):
            self._firsts[number] = -1

    def first_of(self, ledge: Ledge, transits: list[Transit]) -> int:
        """Where its rows begin, which are in the order of its transits."""
        number = ledge.number
        if number < len(self._firsts) and self._firsts[number] >= 0:
            return self._firsts[number]
        if self._used + 8 * len(transits) > len(self.values):
            # The rows that edits have left behind are dropped with all the others.
            self.values, self._firsts, self._used = grown(singles(0), 12 * self.count), ints(0), 0
        if number >= len(self._firsts):
            self._firsts = grown(self._firsts, number + 1, -1)
        self._firsts[number] = self._used
        for transit in transits:
            self._write(transit)
        return self._firsts[number]

    def _write(self, transit: Transit) -> None:
        at, origin, pace = self._used, self.origin, self.pace
        start, end = (at + 1, at + 3) if self.is_forward else (at + 3, at + 1)
        self.values[at] = transit.seconds
        self.values[start] = (transit.start_left - origin) * pace
        self.values[start + 1] = (transit.start_right - origin) * pace
        self.values[end] = (transit.end_left - origin) * pace
        self.values[end + 1] = (transit.end_right - origin) * pace
        self.values[at + 5] = min(transit.reach * pace, _FAR)
        self.values[at + 6] = transit.target if self.is_forward else transit.source
        self.values[at + 7] = transit.is_tight
        self._used += 8
