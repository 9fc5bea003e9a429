"""Field: the quickest ways to a goal, found backward from it, and only as far as they are asked for.

It is Dijkstra's search over ranges and not points. A label says that the goal is so many seconds from any x of a
range, and from the rest of that ledge by the walk to the range. A ledge keeps each label that no other one beats.
"""

from __future__ import annotations

from typing import Any

from .._core.arguments import Point
from .._core.buffers import Floats, Ints, floats, grown, ints
from .._core.heap import Heap
from .graph import Graph
from .landmarks import Estimate, Landmarks
from .parts import Ledge, Transit
from .rows import Rows

NEVER = float("inf")
#: In seconds: a label that is quicker than another by less than this is not kept; and what a tight move counts for
#: besides its time, with those who are wary of it.
_SLACK, _RISK = 1e-4, 20.0
#: The seconds of a way that only gets near the goal are raised by this, once for each ledge that is nearer.
DETACHED = 1e5
#: Work is counted in transits that are tried. So many make a step, and taking and adding a label count for so many.
_STEP, _POP, _ADD = 48, 16, 8
#: Stands for the next label of the same ledge, in a label that has been beaten.
_BEATEN = -1


class Label:
    """From `left` to `right` on `ledge`, take `transit` and go on by `onward`. At the goal, both are None."""

    ledge: Ledge
    left: float
    right: float
    seconds: float
    transit: Transit | None
    onward: Label | None

    def takeoff(self, x: float) -> float:
        return min(max(x, self.left), self.right)

    def time_from(self, x: float, speed: float) -> float:
        return self.seconds + max(self.left - x, x - self.right, 0.0) / speed


def new_label(ledge: Ledge, left: float, right: float, seconds: float, transit: Any, onward: Any) -> Label:
    """It is in no field."""
    label = Label.__new__(Label)
    label.ledge, label.left, label.right, label.seconds = ledge, left, right, seconds
    label.transit, label.onward = transit, onward
    return label


class Field:
    """The graph may change while it is at work. Its ways may then be out of date, but are all ways that were.

    Within it a label is three numbers: `least`, `falling` and `rising`. The time from an x is the greatest of the
    first, the second less x, and the third plus x. So one label beats another if all three are smaller. Only the labels
    that `best` gives out become objects, and those are worked out again to the last digit.
    """

    def __init__(self, graph: Graph, is_wary: bool = False, avoided: Any = None) -> None:
        self._graph, self._origin, self._pace = graph, graph.rows.origin, graph.rows.pace
        #: For each ledge's number, its latest label. Label 0 stands for none, and beats nothing.
        self._firsts: Ints = ints(len(graph.ledges) + 1)
        #: For each label: its three numbers; and its ledge's number, that ledge's next label, the onward one, an index.
        self._times: Floats = floats(3, NEVER)
        self._links: Ints = ints(0)
        #: For each label: its ledge; and a tuple that has its transit at that index, or the `Label` once that has been
        #: made. The search so touches no transit, each of which would miss the cache.
        self._ledges: list[Any] = []
        self._moves: list[Any] = []
        self._count = 0
        #: Scratch for `_expand`: the three numbers of each label that it may add, and its transit's index.
        self._hopeful: Floats = floats(0)
        self._open, self._estimate = Heap(), Estimate()
        self.clear(is_wary, avoided, graph.rows)

    def clear(self, is_wary: bool, avoided: Any, rows: Rows) -> None:
        """`avoided` holds transits that are not to be taken. With forward rows, it finds the times from its goal."""
        for label in range(1, self._count):
            self._firsts[self._links[4 * label]] = 0
        self._count, self._open.size = 1, 0
        self._risk, self._avoided, self._rows = _RISK if is_wary else 0.0, avoided or None, rows
        #: For A*: the start's ledge and x, and the least time from there that has been found.
        self._start, self._start_x, self._limit = -1, 0.0, NEVER
        self._near: Point | None = None

    def head_for(
        self, start: Ledge, x: float, goal: Ledge, goal_x: float, landmarks: Landmarks | None
    ) -> bool:
        """Makes it A* for one start, before its first goal. Says False if the landmarks show that there is no way."""
        self._start, self._start_x = start.number, self._walk_to(x)
        self._estimate.start_at(self._start_x, not self._graph.has_links)
        return landmarks is None or self._estimate.consult(
            landmarks, start.number, goal.number, self._walk_to(goal_x)
        )

    def is_done(self) -> bool:
        return self._open.size == 0

    def add_goal(self, ledge: Ledge, left: float, right: float) -> None:
        goal = new_label(ledge, left, right, 0.0, None, None)
        self._add(ledge.number, 0.0, self._walk_to(left), -self._walk_to(right), goal, 0, 0)

    def settle_for_near(self, x: float, y: float) -> None:
        """From where there is no way to a goal, it is to give the way to the place that is nearest to a point."""
        self._near = (x, y)

    def best(self, ledge: Ledge, x: float) -> Label | None:
        """The quickest so far, from an x on a ledge."""
        at, onward, unmade = self._best(ledge, self._walk_to(x)), None, []
        while at > 0 and not isinstance(self._moves[at], Label):
            unmade.append(at)
            at = self._links[4 * at + 2]
        if at > 0:
            onward = self._moves[at]
        while unmade:
            at = unmade.pop()
            transit = self._moves[at][self._links[4 * at + 3]]
            assert onward is not None
            onward = self._moves[at] = self._label_before(onward, transit, self._ledges[at])
        return onward

    def knows(self, ledge: Ledge | None, x: float) -> bool:
        """Whether `best` is final: for that place, or with None for all."""
        if ledge is None:
            return self._open.size == 0
        best = self._best(ledge, self._walk_to(x))
        if self._open.size == 0:
            return self._near is None or best > 0
        return best > 0 and self._time(best, self._walk_to(x)) <= self._open.keys[0] + _SLACK

    def advance(self, steps: float, ledge: Ledge | None, x: float) -> int:
        """Works until it `knows` the way from there, or for about that many steps. Gives the number used."""
        work = 0
        while work < _STEP * steps and not self.knows(ledge, x):
            if self._open.size == 0:
                work += self._add_near_goals()
                continue
            label = self._open.pop()
            work += _POP
            if self._links[4 * label + 1] != _BEATEN:
                work += self._expand(label)
        return work // _STEP + 1

    def has_reached(self, number: int) -> bool:
        """Whether the ledge with that number has a label."""
        return self._firsts[number] > 0

    def record(self, landmarks: Landmarks, landmark: int) -> None:
        """Makes its goal one of the landmarks. It must be done."""
        for number in range(landmarks.ledge_count):
            label = self._firsts[number]
            if label > 0:
                ledge = self._graph.ledges[number]
                middle = self._walk_to(0.5 * (ledge.left + ledge.right))
                while label > 0:
                    at = 3 * label
                    landmarks.add(
                        landmark, number, middle, self._times[at], self._times[at + 1], self._times[at + 2]
                    )
                    label = self._links[4 * label + 1]

    def _walk_to(self, x: float) -> float:
        return (x - self._origin) * self._pace

    def _time(self, label: int, x: float) -> float:
        return max(self._times[3 * label], self._times[3 * label + 1] - x, self._times[3 * label + 2] + x)

    def _best(self, ledge: Ledge, x: float) -> int:
        best, least = 0, NEVER
        label = self._firsts[ledge.number] if 0 <= ledge.number < len(self._firsts) else 0
        while label > 0:
            seconds = self._time(label, x)
            if seconds < least and self._ledges[label] is ledge:
                best, least = label, seconds
            label = self._links[4 * label + 1]
        return best

    def _label_before(self, onward: Label, transit: Transit, ledge: Ledge) -> Label:
        left = min(max(onward.left, transit.end_left), transit.end_right)
        right = max(min(onward.right, transit.end_right), transit.end_left)
        seconds = onward.seconds + transit.seconds + self._risk * transit.is_tight
        seconds += max(onward.left - right, left - onward.right, 0.0) * self._pace
        left = min(max(left - transit.reach, transit.start_left), transit.start_right)
        right = max(min(right + transit.reach, transit.start_right), left)
        return new_label(ledge, left, right, seconds, transit, onward)

    def _add_near_goals(self) -> int:
        assert self._near is not None
        (x, y), self._near = self._near, None
        ledges, ranked = self._graph.ledges, Heap()
        for ledge in ledges:
            if ledge is not None and self._best(ledge, 0.0) == 0:
                ranked.push((ledge.nearest(x) - x) ** 2 + (ledge.y - y) ** 2, ledge.number)
        count = ranked.size
        for rank in range(count):
            ledge = ledges[ranked.pop()]
            goal = new_label(ledge, ledge.nearest(x), ledge.nearest(x), DETACHED * (rank + 1), None, None)
            place = self._walk_to(goal.left)
            self._add(ledge.number, goal.seconds, goal.seconds + place, goal.seconds - place, goal, 0, 0)
        return _STEP * count

    def _expand(self, label: int) -> int:
        number, rows, risk = self._links[4 * label], self._rows, self._risk
        if self._graph.ledges[number] is not self._ledges[label]:
            return 0
        rows.prepare(number)
        first, transits = rows.firsts[number], rows.transits[number]
        count = work = len(transits)
        if len(self._firsts) < len(self._graph.ledges):
            self._firsts = grown(self._firsts, len(self._graph.ledges))
        least, falling, rising = (
            self._times[3 * label],
            self._times[3 * label + 1],
            self._times[3 * label + 2],
        )
        if len(self._hopeful) < 4 * count + 4:
            self._hopeful = grown(self._hopeful, 4 * count + 4)
        # Most are beaten by the latest label of their ledge. This loop drops those with no branch to be guessed wrong.
        end = 0
        for index in range(count):
            at = first + 8 * index
            seconds = risk * rows.values[at + 7] + rows.values[at]
            # The walk from where it lands; then, from aside, the walk to where it takes off or to within its reach.
            walk = _greater(falling - rows.values[at + 2], rising + rows.values[at + 1])
            new_least = seconds + _greater(least, walk)
            seconds -= rows.values[at + 5]
            new_falling = _greater(falling + seconds, new_least + rows.values[at + 3])
            new_rising = _greater(rising + seconds, new_least - rows.values[at + 4])
            self._hopeful[end], self._hopeful[end + 1] = new_least, new_falling
            self._hopeful[end + 2], self._hopeful[end + 3] = new_rising, index
            number = int(rows.values[at + 6])
            latest = self._firsts[number]
            end += 4 - 4 * self._beats(latest, new_least + _SLACK, new_falling + _SLACK, new_rising + _SLACK)
        for at in range(0, end, 4):
            least, falling, rising = self._hopeful[at], self._hopeful[at + 1], self._hopeful[at + 2]
            index = int(self._hopeful[at + 3])
            number = int(rows.values[first + 8 * index + 6])
            if not self._is_beaten(number, least + _SLACK, falling + _SLACK, rising + _SLACK) and (
                self._avoided is None or transits[index] not in self._avoided
            ):
                self._add(number, least, falling, rising, transits, index, label)
                work += _ADD
        return work

    def _beats(self, label: int, least: float, falling: float, rising: float) -> bool:
        at = 3 * label
        return (self._times[at] <= least) & (self._times[at + 1] <= falling) & (self._times[at + 2] <= rising)

    def _is_beaten(self, number: int, least: float, falling: float, rising: float) -> bool:
        label = self._firsts[number]
        while label > 0 and not self._beats(label, least, falling, rising):
            label = self._links[4 * label + 1]
        return label > 0

    def _add(
        self, number: int, least: float, falling: float, rising: float, move: Any, index: int, onward: int
    ) -> None:
        key, label = least, self._count
        if self._start >= 0:
            key += self._estimate.of(number, falling - least, least - rising)
            if key >= self._limit:
                return
            if number == self._start:
                self._limit = min(self._limit, max(least, falling - self._start_x, rising + self._start_x))
        if label >= len(self._moves) or number >= len(self._firsts):
            self._grow(number)
        self._count += 1
        self._ledges[label], self._moves[label] = self._graph.ledges[number], move
        self._links[4 * label + 3] = index
        self._times[3 * label], self._times[3 * label + 1], self._times[3 * label + 2] = (
            least,
            falling,
            rising,
        )
        self._links[4 * label], self._links[4 * label + 2] = number, onward
        last, other = label, self._firsts[number]
        self._firsts[number] = label
        while other > 0:
            at, after = 3 * other, self._links[4 * other + 1]
            if (
                (least <= self._times[at])
                & (falling <= self._times[at + 1])
                & (rising <= self._times[at + 2])
            ):
                self._links[4 * other + 1] = _BEATEN
            else:
                self._links[4 * last + 1] = other
                last = other
            other = after
        self._links[4 * last + 1] = 0
        self._open.push(key, label)

    def _grow(self, number: int) -> None:
        self._firsts = grown(self._firsts, number + 1)
        more = [None] * (len(self._graph.ledges) + 16)
        self._ledges += more
        self._moves += more
        self._times = grown(self._times, 3 * len(self._moves))
        self._links = grown(self._links, 4 * len(self._moves))


def _greater(one: float, other: float) -> float:
    """As `max`, to within rounding. Compilers give it no branch, which here would be guessed wrong half the time."""
    return 0.5 * (one + other + abs(one - other))
