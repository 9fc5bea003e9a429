"""What NavMesh and Grid both offer, which is all that the scheduler knows of them."""

from __future__ import annotations

from typing import Any, Protocol

from .._core.arguments import PointLike
from ..path import Path
from .sliced_search import SlicedSearch


class Search(Protocol):
    """What the scheduler uses of a SlicedSearch or a CompoundSearch."""

    @property
    def done(self) -> bool: ...

    @property
    def path(self) -> Path | None: ...

    @property
    def restarts(self) -> int: ...

    def advance(self, steps: int) -> int: ...

    def close(self) -> None: ...


class Pathfinder(Protocol):
    """A NavMesh or a Grid."""

    def find_path(self, start: PointLike, goal: PointLike, *args: Any, **options: Any) -> Path | None:
        """Runs a search to its end."""

    def search(self, start: PointLike, goal: PointLike, *args: Any, **options: Any) -> SlicedSearch:
        """Checks the arguments and gives a search that has done no work and holds no scratch memory yet.

        It takes the options of `find_path`, and two more. `record=True` keeps what `explored` gives.
        `shared=True` says that other searches have the same goal, so that each may go on from the last.
        """

    def improve(self, steps: int) -> int:
        """Spends about `steps` steps on upkeep, such as an index. Gives the number used: 0 if none is due."""
