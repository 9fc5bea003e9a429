"""Field: the quickest ways to a goal, found backward from it, and only as far as they are asked for.

It is Dijkstra's search over ranges and not points. A label says that the goal is so many seconds from any x of a
range, and from the rest of that ledge by the walk to the range. A ledge keeps each label that no other one beats.
"""

from __future__ import annotations

from typing import Any

from .._core.arguments import Point
from .._core.heap import Heap
from .graph import Graph
from .parts import Ledge, Transit

NEVER = float("inf")
#: In seconds: a label that is quicker than another by less than this is not kept; and what a tight move counts for
#: besides its time, with those who are wary of it.
_SLACK, _RISK = 1e-4, 20.0
#: The seconds of a way that only gets near the goal are raised by this, once for each ledge that is nearer.
DETACHED = 1e5
#: A heap takes as long to make as a short search does, so one is kept.
_IDLE_HEAPS: list[Heap] = []


class Label:
    """From `left` to `right` on `ledge`, take `transit` and go on by `onward`. At the goal, both are None."""

    ledge: Ledge
    left: float
    right: float
    seconds: float
    transit: Transit | None
    onward: Label | None
    #: The next label of the same ledge.
    sibling: Label | None
    is_beaten: bool

    def takeoff(self, x: float) -> float:
        return min(max(x, self.left), self.right)

    def time_from(self, x: float, speed: float) -> float:
        return self.seconds + max(self.left - x, x - self.right, 0.0) / speed


def new_label(ledge: Ledge, left: float, right: float, seconds: float, transit: Any, onward: Any) -> Label:
    """It is in no field."""
    label = Label.__new__(Label)
    label.ledge, label.left, label.right, label.seconds = ledge, left, right, seconds
    label.transit, label.onward = transit, onward
    label.sibling, label.is_beaten = None, False
    return label


class Field:
    """The graph may change while it is at work. Its ways may then be out of date, but are all ways that were."""

    def __init__(self, graph: Graph, is_wary: bool = False, avoided: Any = None) -> None:
        """`avoided` holds transits that are not to be taken."""
        self._graph, self._pace = graph, 1.0 / graph.physique.speed
        self._risk = _RISK if is_wary else 0.0
        self._avoided = avoided or None
        self._firsts: list[Any] = [None] * len(graph.ledges)
        self._labels: list[Label] = []
        self._open = _IDLE_HEAPS.pop() if _IDLE_HEAPS else Heap()
        #: For A*: the start's ledge and x, and the least time from there that has been found.
        self._start, self._start_x, self._limit = -1, 0.0, NEVER
        #: The landmarks that it consults, and the time from the start to each.
        self._first: Field | None = None
        self._second: Field | None = None
        self._third: Field | None = None
        self._first_time = self._second_time = self._third_time = 0.0
        self._toward = NEVER
        self._near: Point | None = None

    def head_for(self, start: Ledge, x: float, goal: Ledge, goal_x: float, landmarks: list[Field]) -> bool:
        """Makes it A* for one start, before its first goal. Says False if the landmarks show that there is no way."""
        self._start, self._start_x = start.number, x
        self._toward = NEVER if self._graph.has_links else x
        first = second = third = 0.0
        for landmark in landmarks:
            time, left = landmark.at_most(start.number, x, x), landmark.at_most(goal.number, goal_x, goal_x)
            if left == NEVER:
                continue
            if time == NEVER:
                return False
            # The three that say most about the whole way are consulted.
            if time - left > third:
                self._third, self._third_time, third = landmark, time, time - left
            if third > second:
                self._second, self._third, second, third = self._third, self._second, third, second
                self._second_time, self._third_time = self._third_time, self._second_time
            if second > first:
                self._first, self._second, first, second = self._second, self._first, second, first
                self._first_time, self._second_time = self._second_time, self._first_time
        return True

    def at_most(self, number: int, left: float, right: float) -> float:
        """The goal is no farther than this from any place of a range on the ledge with that number."""
        least = NEVER
        label = self._firsts[number] if number < len(self._firsts) else None
        while label is not None:
            least = min(least, label.seconds + max(label.left - left, right - label.right, 0.0) * self._pace)
            label = label.sibling
        return least

    def is_done(self) -> bool:
        return self._open.size == 0

    def add_goal(self, ledge: Ledge, left: float, right: float) -> None:
        self._add(ledge.number, left, right, 0.0, None, None)

    def settle_for_near(self, x: float, y: float) -> None:
        """From where there is no way to a goal, it is to give the way to the place that is nearest to a point."""
        self._near = (x, y)

    def best(self, ledge: Ledge, x: float) -> Label | None:
        """The quickest so far, from an x on a ledge."""
        best, least = None, NEVER
        label = self._firsts[ledge.number] if 0 <= ledge.number < len(self._firsts) else None
        while label is not None:
            seconds = label.seconds + max(label.left - x, x - label.right, 0.0) * self._pace
            if seconds < least and label.ledge is ledge:
                best, least = label, seconds
            label = label.sibling
        return best

    def knows(self, ledge: Ledge | None, x: float) -> bool:
        """Whether `best` is final: for that place, or with None for all."""
        if ledge is None:
            return self.is_done()
        if self._open.size == 0:
            return self._near is None or self.best(ledge, x) is not None
        best = self.best(ledge, x)
        return best is not None and best.time_from(x, self._graph.physique.speed) <= self._open.keys[0]

    def advance(self, steps: float, ledge: Ledge | None, x: float) -> int:
        """Works until it `knows` the way from there, or for about that many steps. Gives the number used."""
        work = 0
        while work < 16.0 * steps and not self.knows(ledge, x):
            if self._open.size == 0:
                work += self._add_near_goals()
                continue
            label = self._labels[self._open.pop()]
            work += 4
            if not label.is_beaten:
                work += self._expand(label)
        return work // 16 + 1

    def _add_near_goals(self) -> int:
        assert self._near is not None
        (x, y), self._near = self._near, None
        ranked = []
        for ledge in self._graph.ledges:
            if ledge is not None and self.best(ledge, x) is None:
                ranked.append(((ledge.nearest(x) - x) ** 2 + (ledge.y - y) ** 2, ledge.number))
        ranked.sort()
        for rank, (_, number) in enumerate(ranked):
            ledge = self._graph.ledges[number]
            self._add(number, ledge.nearest(x), ledge.nearest(x), DETACHED * (rank + 1), None, None)
        return 16 * len(ranked)

    def _expand(self, label: Label) -> int:
        arrivals = label.ledge.arrivals
        for transit in arrivals:
            if self._avoided is not None and transit in self._avoided:
                continue
            left = min(max(label.left, transit.end_left), transit.end_right)
            right = max(min(label.right, transit.end_right), transit.end_left)
            walk = max(label.left - right, left - label.right, 0.0)
            seconds = (
                label.seconds
                + transit.seconds
                + walk * self._pace
                + (self._risk if transit.is_tight else 0.0)
            )
            left = min(max(left - transit.reach, transit.start_left), transit.start_right)
            right = max(min(right + transit.reach, transit.start_right), left)
            self._add(transit.source, left, right, seconds, transit, label)
        return len(arrivals)

    def _add(self, number: int, left: float, right: float, seconds: float, transit: Any, onward: Any) -> None:
        firsts, pace = self._firsts, self._pace
        if self.at_most(number, left, right) <= seconds + _SLACK:
            return
        key = seconds + self._estimate(number, left, right)
        if key >= self._limit:
            return
        if number == self._start:
            self._limit = min(
                self._limit, seconds + max(left - self._start_x, self._start_x - right, 0.0) * pace
            )
        while number >= len(firsts):
            firsts.append(None)
        label = last = new_label(self._graph.ledges[number], left, right, seconds, transit, onward)
        other, firsts[number] = firsts[number], label
        while other is not None:
            if seconds + max(left - other.left, other.right - right, 0.0) * pace <= other.seconds:
                other.is_beaten = True
            else:
                last.sibling = other
                last = other
            other = other.sibling
        last.sibling = None
        self._open.push(key, len(self._labels))
        self._labels.append(label)

    def _estimate(self, number: int, left: float, right: float) -> float:
        """No place of a range is reached from the start in less time."""
        seconds = (
            0.0 if self._toward == NEVER else max(left - self._toward, self._toward - right, 0.0) * self._pace
        )
        if self._first is not None:
            seconds = max(seconds, self._first_time - self._first.at_most(number, left, right))
        if self._second is not None:
            seconds = max(seconds, self._second_time - self._second.at_most(number, left, right))
        if self._third is not None:
            seconds = max(seconds, self._third_time - self._third.at_most(number, left, right))
        return seconds

    def __del__(self) -> None:
        self._unlink()

    def _unlink(self) -> None:
        """Those who go on along a way must not hold all the other labels, nor any hold each other."""
        while self._labels:  # from the last, so that a long way is not freed by recursion
            label = self._labels.pop()
            label.sibling = None
        if len(_IDLE_HEAPS) == 0:
            self._open.size = 0
            _IDLE_HEAPS.append(self._open)
