"""Choice: a search for the best of several goals, which the scheduler runs like any other."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any, TypeAlias

from .._core.arguments import Point
from ..path import Path
from ..scheduling.compound_search import CompoundSearch, Plan
from ..scheduling.request import SearchOptions

#: From a start, gives each goal with a lower bound on its score.
Bounds: TypeAlias = Callable[[Point], list[tuple[float, Point]]]
#: Gives the true score of a path, and that path or a better one. The lowest score wins.
Judge: TypeAlias = Callable[[Path], tuple[float, Path]]

#: What listing a goal, or starting a search, counts for, in steps.
_OVERHEAD = 100


class Choice:
    """Stands in for a mesh or a grid in a request.

    Goals are tried from the lowest bound up, until none can win. With `partial`, a path that only gets near its goal
    is judged too. If no goal can be reached, the first is approached.
    """

    def __init__(self, options: SearchOptions, bounds: Bounds, judge: Judge, partial: bool = False) -> None:
        self._options, self._bounds, self._judge, self._partial = options, bounds, judge, partial

    def as_options(self) -> SearchOptions:
        finder: Any = self
        return SearchOptions(finder, {})

    def search(self, start: Point, _goal: Point, **_options: Any) -> CompoundSearch:
        return CompoundSearch(self._plan(start))

    def _plan(self, start: Point) -> Plan:
        ranked, least, best = sorted(self._bounds(start)), math.inf, None
        yield _OVERHEAD * len(ranked)
        for bound, goal in ranked:
            if bound >= least:
                break
            path = yield from self._find(start, goal, self._partial)
            if path is not None:
                score, path = self._judge(path)
                if score < least:
                    best, least = path, score
        if best is None and ranked:
            best = yield from self._find(start, ranked[0][1], True)
        return best

    def _find(self, start: Point, goal: Point, partial: bool) -> Plan:
        search = self._options.finder.search(start, goal, **{**self._options.options, "partial": partial})
        yield _OVERHEAD
        yield search
        return search.path
