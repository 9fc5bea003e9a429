"""Survey: decides when a graph gets landmarks, and where."""

from __future__ import annotations

import math
from typing import Any

from .._core.job import STRIDE, Job, Work
from .field import Field
from .graph import Graph
from .landmarks import COUNT, Landmarks
from .parts import Ledge
from .rows import Rows

NEVER = float("inf")
#: A new graph gets them at once. After an edit they are made again only once there have been this many searches
#: without another, which have then cost about as much.
_WORTH = 32
#: A search gives them as many steps as it took until so many are made, and then this share.
_ENOUGH, _LATER_SHARE = 8, 0.1
#: A site is of no use if less than this share of the ledges is joined to it. Then others are tried, up to so many.
_LEAST_SHARE, _MOST_TRIES = 0.2, 8
#: In seconds. For a body that takes longer to cross the map, their numbers have too few digits.
_LONGEST_WALK = 1e4


class Survey:
    """Its landmarks are those of the graph as it is, or none. They are of use as soon as the first is made."""

    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self._version, self._searches = -1, 0
        self._landmarks: Landmarks | None = None
        self._job: Job[None] | None = None
        self._credit = 0.0

    def landmarks(self) -> Landmarks | None:
        """For a search that is about to begin. It counts towards making them."""
        if not self._is_current():
            return None
        self._searches += 1
        return self._landmarks

    def work(self, steps: float) -> int:
        """Makes them for about that many steps if they are due, and gives the number used."""
        graph = self._graph
        if not self._is_current() or self._searches < _WORTH or steps <= 0:
            return 0
        if self._landmarks is None:
            self._landmarks = Landmarks(len(graph.ledges))
            self._job = Job(_measure(graph, self._landmarks))
        if self._job is None:
            return 0
        used = self._job.advance(steps)
        if self._job.done:
            self._job = None
        return used

    def earn(self, steps: int) -> int:
        """Where no spare budget comes, the searches pay for them. Gives the steps used, after one that took so many."""
        if self._job is None and (self._landmarks is not None or self._searches < _WORTH):
            return 0
        is_urgent = self._landmarks is None or self._landmarks.made < _ENOUGH
        self._credit += steps if is_urgent else _LATER_SHARE * steps
        used = self.work(self._credit) if self._credit > 0.0 else 0
        self._credit -= used if used > 0 else max(self._credit, 0.0)
        return used

    def _is_current(self) -> bool:
        """Says False while the graph has work to do. Otherwise it drops landmarks that are out of date."""
        graph = self._graph
        if not graph.is_built():
            return False
        if self._version != graph.version:
            self._searches = _WORTH if self._version < 0 else 0
            self._version, self._landmarks, self._job = graph.version, None, None
        return True


def _measure(graph: Graph, landmarks: Landmarks) -> Work[None]:
    ledges = [ledge for ledge in graph.ledges if ledge is not None]
    if not ledges:
        return
    left, top, right, bottom = _box_of(ledges)
    if (right - left) * graph.rows.pace > _LONGEST_WALK:
        return
    field, rows = Field(graph), (graph.rows, Rows(graph.space, graph.ledges, True, graph.rows.count))
    # The places that may be sites, for the landmarks that are led to and for those that are led from.
    sites: list[list[Any]] = [graph.ledges[:], graph.ledges[:]]
    yield len(ledges)
    for turn in range(COUNT):
        # Round the rim, in an order that spreads the first few.
        half, direction = turn % 2, (2 + turn // 2 * 7) % (COUNT // 2)
        angle = math.tau * direction / (COUNT // 2)
        out = 0.5 / max(abs(math.cos(angle)), abs(math.sin(angle)))
        x = left + (0.5 + out * math.cos(angle)) * (right - left)
        y = top + (0.5 + out * math.sin(angle)) * (bottom - top)
        for _ in range(_MOST_TRIES):
            site = graph.nearest_of(sites[half], x, y)
            if site is None:
                break
            field.clear(False, None, rows[half])
            field.add_goal(site, site.nearest(x), site.nearest(x))
            while not field.is_done():
                yield field.advance(4 * STRIDE, None, 0.0)
            reached = _reached(field, len(graph.ledges))
            yield len(ledges) // 8 + 1
            if len(reached) >= _LEAST_SHARE * len(ledges):
                break
            for number in reached:
                sites[half][number] = None
        if site is not None:
            field.record(landmarks, half * COUNT // 2 + direction)
            landmarks.made += 1
            yield len(ledges) // 8 + 1


def _reached(field: Field, count: int) -> list[int]:
    return [number for number in range(count) if field.has_reached(number)]


def _box_of(ledges: list[Ledge]) -> tuple[float, float, float, float]:
    left = top = NEVER
    right = bottom = -NEVER
    for ledge in ledges:
        left, right = min(left, ledge.left), max(right, ledge.right)
        top, bottom = min(top, ledge.y), max(bottom, ledge.y)
    return left, top, right, bottom
