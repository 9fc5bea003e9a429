"""Landmarks: the times to and from a few far places, which bound the time between any two places from below.

If the start is 20 s from a landmark and a ledge is 12 s from it, the start is at least 8 s from that ledge. The first
half of the landmarks have the times to them, and the others the times from them.
"""

from __future__ import annotations

from .._core.buffers import Floats, Ints, floats, grown, ints, singles
from .rows import FAR

_FAR = FAR
#: How many there are, and how many of each kind a search consults: those that say most about its whole way.
COUNT = _COUNT = 32
_HALF = _COUNT // 2
_CONSULTED = 3
#: Estimates are raised by this factor, so that of ways that are equally quick only one is followed.
_TIE_BREAK = 1.00001


class Landmarks:
    """Their labels are the three numbers of a `Field`. Where there is no way, the time is `FAR`."""

    def __init__(self, ledge_count: int) -> None:
        self.ledge_count, self.made = ledge_count, 0
        #: For each ledge and landmark: one label that stands for all, and where those are in `_labels` if it has more.
        #: It is never under the time to a landmark, nor over the time from one.
        self.bounds: Floats = singles(4 * _COUNT * ledge_count, _FAR)
        #: For each of those others: the label, and where the next is. `FAR` ends the list.
        self._labels: Floats = singles(0)
        self._used = 0

    def add(
        self, landmark: int, number: int, middle: float, least: float, falling: float, rising: float
    ) -> None:
        """One label of a landmark's field, for the ledge with that number and that middle."""
        at = 4 * (_COUNT * number + landmark)
        old_least, old_falling, old_rising = self.bounds[at], self.bounds[at + 1], self.bounds[at + 2]
        if old_least != _FAR:
            if self.bounds[at + 3] == _FAR:
                self._list(at, old_least, old_falling, old_rising)
            self._list(at, least, falling, rising)
            old_time = max(old_least, old_falling - middle, old_rising + middle)
            if landmark >= _HALF:
                least, falling, rising = (
                    min(least, old_least),
                    min(falling, old_falling),
                    min(rising, old_rising),
                )
            elif old_time <= max(least, falling - middle, rising + middle):
                return
        self.bounds[at], self.bounds[at + 1], self.bounds[at + 2] = least, falling, rising

    def time(self, landmark: int, number: int, x: float) -> float:
        """Between a landmark and a place on the ledge with that number."""
        at = 4 * (_COUNT * number + landmark)
        least, after = _FAR, self.bounds[at + 3]
        if after == _FAR:
            return self.about(at, x, x)
        while after != _FAR:
            at = 4 * int(after)
            least = min(
                least, _greatest(self._labels[at], self._labels[at + 1] - x, self._labels[at + 2] + x)
            )
            after = self._labels[at + 3]
        return least

    def about(self, at: int, left: float, right: float) -> float:
        """The time by one of `bounds`: from the worst place of a range, or with its ends swapped from the best."""
        return _greatest(self.bounds[at], self.bounds[at + 1] - left, self.bounds[at + 2] + right)

    def _list(self, head: int, least: float, falling: float, rising: float) -> None:
        at = 4 * self._used
        if at + 4 > len(self._labels):
            self._labels = grown(self._labels, 2 * at + 4 * self.ledge_count)
        self._labels[at], self._labels[at + 1], self._labels[at + 2] = least, falling, rising
        self._labels[at + 3] = self.bounds[head + 3]
        self.bounds[head + 3] = self._used
        self._used += 1


class Estimate:
    """For one search: bounds on the time from its start to anywhere."""

    def __init__(self) -> None:
        self._x = self._walks = 0.0
        self._landmarks: Landmarks | None = None
        #: Those that it consults, in two halves. For each: four times its number, the start's time, and its bound.
        self._offsets: Ints = ints(2 * _CONSULTED)
        self._times: Floats = floats(2 * _CONSULTED)
        self._bounds: Floats = floats(2 * _CONSULTED)

    def start_at(self, x: float, walks: bool) -> None:
        """Unless it `walks`, the distance sideways says nothing, as there are links."""
        self._x, self._walks, self._landmarks = x, 1.0 if walks else 0.0, None

    def consult(self, landmarks: Landmarks, start: int, goal: int, goal_x: float) -> bool:
        """Picks its landmarks. Says False if they show that there is no way."""
        for slot in range(2 * _CONSULTED):
            self._bounds[slot], self._offsets[slot] = -_FAR, 0
            self._times[slot] = -_FAR if slot < _CONSULTED else 4.0 * _FAR
        for landmark in range(_COUNT):
            time = landmarks.about(4 * (_COUNT * start + landmark), self._x, self._x)
            goal_time = landmarks.about(4 * (_COUNT * goal + landmark), goal_x, goal_x)
            more, less = (goal_time, time) if landmark >= _HALF else (time, goal_time)
            if less > 0.5 * _FAR:
                continue
            if more > 0.5 * _FAR:
                return False
            first = _CONSULTED if landmark >= _HALF else 0
            slot = first + _CONSULTED - 1
            if more - less > self._bounds[slot]:
                while slot > first and more - less > self._bounds[slot - 1]:
                    self._bounds[slot], self._offsets[slot] = self._bounds[slot - 1], self._offsets[slot - 1]
                    slot -= 1
                self._bounds[slot], self._offsets[slot] = more - less, 4 * landmark
        for slot in range(2 * _CONSULTED):
            if self._bounds[slot] > -_FAR:
                self._times[slot] = landmarks.time(self._offsets[slot] // 4, start, self._x)
        self._landmarks = landmarks
        return True

    def of(self, number: int, left: float, right: float) -> float:
        """No place of a range on the ledge with that number is reached in less time."""
        most = self._walks * _greatest(left - self._x, self._x - right, 0.0)
        marks = self._landmarks
        if marks is not None and number < marks.ledge_count:
            for slot in range(_CONSULTED):
                to = marks.about(4 * _COUNT * number + self._offsets[slot], left, right)
                away = marks.about(4 * _COUNT * number + self._offsets[_CONSULTED + slot], right, left)
                most = _greatest(most, self._times[slot] - to, away - self._times[_CONSULTED + slot])
        return _TIE_BREAK * most


def _greatest(first: float, second: float, third: float) -> float:
    """As `max`, to within rounding, and with no branch."""
    other = 0.5 * (second + third + abs(second - third))
    return 0.5 * (first + other + abs(first - other))
