"""Request: one search in a scheduler's queue."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping
from typing import Any

from .._core.arguments import Point, PointLike, as_point
from .._core.read_only import read_only
from ..path import Corridor, Path
from .pathfinder import Pathfinder
from .sliced_search import SlicedSearch


class SearchOptions:
    """What to search and how, whatever the ends. An agent keeps one for all its requests."""

    def __init__(self, finder: Pathfinder, options: dict[str, Any]) -> None:
        self.finder = finder
        self.options = {
            name: dict(value) if isinstance(value, Mapping) else value for name, value in options.items()
        }
        self.key: Hashable = (id(finder), _frozen(options))


@read_only(
    "goal", "priority", "owner", cure="make a new request, which replaces this one if it has the same owner"
)
class Request:
    """A path that a `Scheduler` has been asked for.

    Attributes:
        goal: As given.
        priority: As given.
        owner: As given.
    """

    def __init__(
        self,
        search_options: SearchOptions,
        start: PointLike,
        goal: Point,
        priority: float,
        owner: object,
        on_done: Callable[[Request], object] | None,
    ) -> None:
        self._mover = start if hasattr(start, "position") else None
        self._start: Point = as_point(start if self._mover is None else start.position, "start")
        self.goal = goal
        self.priority = priority
        self.owner = owner
        self._done = False
        self._cancelled = False
        self._path: Path | None = None
        self._waited = 0
        self._search_options = search_options
        self._on_done = on_done
        #: Equal for requests that can share their work, and for requests that have the same answer.
        self._destination: Hashable = (search_options.key, goal)
        self._question: Hashable = (self._destination, self._start) if self._mover is None else id(self)
        self._search: SlicedSearch | None = None
        self._turn = 0
        self._asked = 0  # the scheduler's count of updates when the turn was taken
        self._restarts = 0  # how often a begun search was replaced in this turn
        self._withdraw: Callable[[Request], None] | None = None  # set while it is in a queue

    @property
    def start(self) -> Point:
        """The point given, or where the moving start was when the search began."""
        return self._start

    @property
    def done(self) -> bool:
        """Whether `path` holds the answer. A cancelled request is never done."""
        return self._done

    @property
    def path(self) -> Path | None:
        """What `find_path` would give: None until it is done, and None where there is no way."""
        return self._path

    @property
    def cancelled(self) -> bool:
        """Whether it was cancelled, or replaced by a newer request of the same `owner`."""
        return self._cancelled

    @property
    def waited(self) -> int:
        """Once it is done, how many updates went by before the one that finished it."""
        return self._waited

    @property
    def started(self) -> bool:
        """Whether any work has gone into it."""
        return self._done or self._search is not None

    def cancel(self) -> None:
        """Takes the request out of the queue. It does nothing to one that is done."""
        if (withdraw := self._withdraw) is not None:
            withdraw(self)

    def _begin(self, shared: bool) -> SlicedSearch:
        if self._mover is not None:
            self._start = as_point(self._mover.position, "start")
        options = {"shared": True, **self._search_options.options} if shared else self._search_options.options
        self._search = self._search_options.finder.search(self._start, self.goal, **options)
        return self._search

    def _drop_search(self) -> None:
        if self._search is not None:
            self._search.close()
            self._search = None

    def __repr__(self) -> str:
        state = f"done: {self._path}" if self._done else "cancelled" if self._cancelled else "waiting"
        return f"<Request {self._start} to {self.goal}, {state}>"


class LateCorridor:
    """Gives a path the corridor of an equal one, which is only fetched if somebody asks."""

    def __init__(self, fetch: Callable[[], Path | None]) -> None:
        self._fetch = fetch

    def corridor(self, _path: Path) -> Corridor:
        equal = self._fetch()
        if equal is None:
            raise ValueError("the path has no corridor any more, because the world was edited across it")
        return equal.corridor


def _frozen(value: object) -> Hashable:
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, dict | Mapping):
        return frozenset([(key, _frozen(item)) for key, item in value.items()])
    return value if isinstance(value, Hashable) else id(value)
