"""MeshSearch: a navmesh query that can stop and resume."""

from __future__ import annotations

from collections.abc import Callable

from ..path import Path
from ..points import Point
from ..scene import Scene
from .planning import Query
from .stepper import Stepper


class MeshSearch:
    """Meets `trinav.protocols.Search`."""

    def __init__(
        self, scene: Scene, make_query: Callable[[], Query], start: Point, goal: Point, partial: bool
    ) -> None:
        self.done = False
        self.path: Path | None = None
        self._scene = scene
        self._make_query = make_query
        self._question = start, goal, partial
        self._query: Query | None = None
        self._job: Stepper[Path | None] | None = None
        self._version = -1
        self.restarts = 0

    @property
    def expanded(self) -> int:
        """How many nodes the search has expanded."""
        return 0 if self._query is None else self._query.expanded

    def advance(self, steps: int) -> int:
        """Works for about `steps` steps, or until it is done, and gives the number used."""
        used = 0
        with self._scene.lock:
            if self.done:
                return 0
            if self._job is None or self._version != self._scene.version:
                self.restarts += self._job is not None
                self.close()
                self._version = self._scene.version
                self._query = self._make_query()
                self._job = self._query.path(*self._question)
            job, self._job = self._job, None  # an interrupted job is spent, so the next call starts afresh
            try:
                while used < steps:
                    used += next(job)
                self._job = job
            except StopIteration as stop:
                self.path = stop.value
                self.done = True
        return used + 16

    def explored(self) -> list[Point]:
        """Where the expanded nodes lie, if the search was made with `record=True`."""
        return [] if self._query is None else list(self._query.trail or ())

    def close(self) -> None:
        """Gives up an unfinished search, and hands its scratch memory back."""
        with self._scene.lock:
            if self._job is not None:
                self._job.close()
                self._job = None

    def __repr__(self) -> str:
        start, goal, _ = self._question
        return f"<navmesh search {start} to {goal}, {'done' if self.done else 'not done'}>"
