"""What NavMesh and Grid both offer, which is all that the scheduler knows of them."""

from __future__ import annotations

from typing import Any, Protocol

from .path import Path
from .points import Point, PointLike


class Search(Protocol):
    """A query that can stop and resume. If its world is edited meanwhile, it starts afresh by itself.

    A step is a fixed amount of work, counted and not timed: roughly a quarter of a microsecond, compiled.
    """

    @property
    def done(self) -> bool:
        """Whether `path` holds the answer."""

    @property
    def path(self) -> Path | None:
        """What `find_path` would give."""

    @property
    def expanded(self) -> int:
        """How many nodes the search has expanded."""

    @property
    def restarts(self) -> int:
        """How often an edit has made it start afresh."""

    def advance(self, steps: int) -> int:
        """Works until it is done or has used about `steps` steps, and gives the number that it used."""

    def explored(self) -> list[Point]:
        """Where the expanded nodes lie, in order. Empty unless the search was made with `record=True`."""

    def close(self) -> None:
        """Gives up an unfinished search, and hands its scratch memory back."""


class Pathfinder(Protocol):
    """A NavMesh or a Grid."""

    def find_path(self, start: PointLike, goal: PointLike, *args: Any, **options: Any) -> Path | None:
        """Runs a search to its end."""

    def search(self, start: PointLike, goal: PointLike, *args: Any, **options: Any) -> Search:
        """Checks the arguments and gives a search that has done no work and holds no scratch memory yet.

        It takes the options of `find_path`, and two more. `record=True` keeps what `explored` gives.
        `shared=True` says that other searches have the same goal, so that each may go on from the last.
        """

    def improve(self, steps: int) -> int:
        """Spends about `steps` steps on upkeep, such as an index. Gives the number used: 0 if none is due."""
