"""The life cycle of a search that can stop and resume, and the rule for when it starts again."""

from __future__ import annotations

from typing import Any

from .._core.arguments import Point, as_number
from ..path import Path
from ..scene.scene import Scene


def backdate(search: Any, moment: int) -> None:
    """Tells a new search, sliced or compound, that it was asked for at an earlier moment."""
    if isinstance(search, SlicedSearch):
        sliced: SlicedSearch = search
        sliced._asked = moment
    else:
        search.asked = moment


class SlicedSearch:
    """A query, as `search` on a NavMesh or a Grid gives it. If the world is edited meanwhile, it starts again.

    Its work is counted in steps, and not timed. A step is roughly a quarter of a microsecond, compiled.
    """

    # A subclass supplies `_begin`, `_resume` and `_release`, and calls `_finish`.
    _scene: Scene
    _start: Point
    _goal: Point
    _done: bool
    _path: Path | None
    _expanded: int
    _restarts: int
    _version: int  # the scene's, when the work in progress began; -1 if there is none
    _asked: int  # the moment since which somebody has waited for it, if the subclass has a use for that

    def _ask(self, scene: Scene, start: Point, goal: Point) -> None:
        """Stands in for `__init__`, whose call would be a tenth of a short query."""
        self._scene, self._start, self._goal = scene, start, goal
        self._done = False
        self._path = None
        self._expanded = self._restarts = 0
        self._version = -1

    @property
    def done(self) -> bool:
        """Whether `path` holds the answer."""
        return self._done

    @property
    def path(self) -> Path | None:
        """What `find_path` would give."""
        return self._path

    @property
    def expanded(self) -> int:
        """How many nodes the search has expanded."""
        return self._expanded

    @property
    def restarts(self) -> int:
        """How often an edit has made it start again."""
        return self._restarts

    def advance(self, steps: int) -> int:
        """Works until it is done or has used about `steps` steps, and gives the number that it used."""
        allowed = int(as_number(min(steps, 1e12), "steps", 0))
        with self._scene.lock:
            return self._run(allowed)

    def explored(self) -> list[Point]:
        """Where the expanded nodes lie, in order. Empty unless the search was made with `record=True`."""
        raise NotImplementedError

    def close(self) -> None:
        """Gives up an unfinished search, and frees its scratch memory."""
        with self._scene.lock:
            self._drop_work(False)

    def __repr__(self) -> str:
        state = "searching" if not self._done else "no path" if self._path is None else "found"
        return f"<Search {self._start} to {self._goal}, {state}, {self._expanded} nodes expanded>"

    def _run(self, steps: int) -> int:
        """`advance`, for a caller that holds the lock."""
        used = 0
        version = self._scene.version
        try:
            while not self._done and used < steps:
                if self._version < 0 or (self._version != version and self._is_disturbed()):
                    self._restarts += self._version >= 0
                    self._drop_work(False)
                    self._version = version
                    self._expanded = 0
                    used += self._begin()
                else:
                    used += self._resume(steps - used)
                self._check_unedited(version)
        except BaseException:
            self._drop_work(True)
            raise
        return used

    def _check_unedited(self, version: int) -> None:
        if self._scene.version != version:
            raise RuntimeError("a heuristic must not edit the world")

    def _finish(self, path: Path | None) -> None:
        self._path = path
        self._done = True
        self._drop_work(False)

    def _drop_work(self, is_broken: bool) -> None:
        self._version = -1
        self._release(is_broken)

    def _is_disturbed(self) -> bool:
        """Whether the edits since `_version` mean that it must start again."""
        return True

    def _begin(self) -> int:
        """Starts on the scene as it is now. Gives the steps used, as `_resume` does."""
        raise NotImplementedError

    def _resume(self, steps: int) -> int:
        raise NotImplementedError

    def _release(self, is_broken: bool) -> None:
        """Frees the scratch memory. It `is_broken` if an exception left it half changed."""
        raise NotImplementedError
