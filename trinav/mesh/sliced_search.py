"""MeshSearch: a navmesh query that can stop and resume."""

from __future__ import annotations

from collections.abc import Callable

from .._core.arguments import Point
from .._core.stepper import Stepper
from ..path import Path
from ..scene.scene import Scene
from ..scheduling.sliced_search import SlicedSearch
from .planner import Planner


class MeshSearch(SlicedSearch):
    """Runs a planner's stepper. Each start takes a new planner, for the mesh as it then is."""

    def __init__(
        self, scene: Scene, make_planner: Callable[[], Planner], start: Point, goal: Point, partial: bool
    ) -> None:
        self._ask(scene, start, goal)
        self._make_planner = make_planner
        self._partial = partial
        self._planner: Planner | None = None
        self._job: Stepper[Path | None] | None = None

    def explored(self) -> list[Point]:
        return [] if self._planner is None else list(self._planner.explored_points or ())

    def _begin(self) -> int:
        self._planner = self._make_planner()
        self._job = self._planner.path(self._start, self._goal, self._partial)
        return 0

    def _resume(self, steps: int) -> int:
        assert self._planner is not None
        assert self._job is not None
        used = 0
        try:
            while used < steps:
                used += next(self._job)
        except StopIteration as stop:
            self._finish(stop.value)
        self._expanded = self._planner.expanded
        return used + 16

    def _release(self, is_broken: bool) -> None:
        if self._job is not None:
            self._job.close()
            self._job = None
