"""Choice: a search for the best of several goals, which the scheduler runs like any other."""

from __future__ import annotations

import math
from collections.abc import Callable, Generator
from typing import Any

from .._core.arguments import Point
from ..path import Path
from ..scheduling.request import SearchOptions

#: What starting one of its searches counts for, in steps.
_OVERHEAD = 100


class Choice:
    """Stands in for a mesh or a grid in a request.

    `bounds(start)` gives each goal with a lower bound on its score. `judge(path)` gives the true score, and the
    path or a better one. Goals are tried from the lowest bound up, until none can win. If none can be reached,
    the first is approached.
    """

    def __init__(
        self,
        options: SearchOptions,
        bounds: Callable[[Point], list[tuple[float, Point]]],
        judge: Callable[[Path], tuple[float, Path]],
        partial: bool = False,
    ) -> None:
        self.options, self.bounds, self.judge, self.partial = options, bounds, judge, partial

    def search(self, start: Point, _goal: Point, **_options: Any) -> ChoiceSearch:
        return ChoiceSearch(self, start)


class ChoiceSearch:
    """Offers what the scheduler uses of a SlicedSearch."""

    def __init__(self, choice: Choice, start: Point) -> None:
        self.done = False
        self.path: Path | None = None
        self._search: Any = None
        self._allowed = 0
        self._work = self._run(choice, start)

    @property
    def restarts(self) -> int:
        return 0 if self._search is None else int(self._search.restarts)

    def advance(self, steps: int) -> int:
        used = 0
        while used < steps and not self.done:
            self._allowed = steps - used
            used += next(self._work)
        return used

    def close(self) -> None:
        self._work.close()  # which holds this object
        if self._search is not None:
            self._search.close()

    def _run(self, choice: Choice, start: Point) -> Generator[int, None, None]:
        ranked, best = sorted(choice.bounds(start)), math.inf
        yield _OVERHEAD * len(ranked)
        for bound, goal in ranked:
            if bound >= best:
                break
            path = yield from self._find(choice.options, start, goal, choice.partial)
            if path is not None:
                score, path = choice.judge(path)
                if score < best:
                    self.path, best = path, score
        if self.path is None and ranked:
            self.path = yield from self._find(choice.options, start, ranked[0][1], True)
        self.done = True
        yield 1

    def _find(
        self, how: SearchOptions, start: Point, goal: Point, partial: bool
    ) -> Generator[int, None, Path | None]:
        search = self._search = how.finder.search(start, goal, **{**how.options, "partial": partial})
        yield _OVERHEAD
        while not search.done:
            yield search.advance(self._allowed)
        return search.path
