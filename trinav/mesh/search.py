"""MeshSearch: a navmesh query that can stop and resume."""

from __future__ import annotations

from collections.abc import Callable

from ..path import Path
from ..points import Point
from ..scene import Scene
from ..sliced_search import SlicedSearch
from .planning import Query
from .stepper import Stepper


class MeshSearch(SlicedSearch):
    """Runs a planner's stepper. Each start takes a new planner, for the mesh as it then is."""

    def __init__(
        self, scene: Scene, make_query: Callable[[], Query], start: Point, goal: Point, partial: bool
    ) -> None:
        self._ask(scene, start, goal)
        self._make_query = make_query
        self._partial = partial
        self._query: Query | None = None
        self._job: Stepper[Path | None] | None = None

    def explored(self) -> list[Point]:
        return [] if self._query is None else list(self._query.trail or ())

    def _begin(self) -> int:
        self._query = self._make_query()
        self._job = self._query.path(self._start, self._goal, self._partial)
        return 0

    def _resume(self, steps: int) -> int:
        assert self._query is not None
        assert self._job is not None
        used = 0
        try:
            while used < steps:
                used += next(self._job)
        except StopIteration as stop:
            self._finish(stop.value)
        self._expanded = self._query.expanded
        return used + 16

    def _release(self, is_broken: bool) -> None:
        if self._job is not None:
            self._job.close()
            self._job = None
