"""Request: one search that a scheduler has been asked for. RequestQueue: those that wait."""

from __future__ import annotations

import copy
import heapq
import threading
from collections import OrderedDict, deque
from collections.abc import Callable, Hashable, Mapping
from typing import Any

from .._core.arguments import Point, PointLike, as_point
from .._core.moments import now
from .._core.read_only import read_only
from ..path import Corridor, Path
from .pathfinder import Pathfinder, Search
from .sliced_search import backdate

#: Once the oldest request has been overtaken in this many updates, it gets every fourth slice.
_PATIENCE = 10
_OVERDUE_SHARE = 4
#: How often an owner may replace a search that has begun, and keep its turn.
_RESTARTS = 4
_SCALARS = frozenset([type(None), bool, int, float, str])


class SearchOptions:
    """What to search and how, whatever the ends. An agent keeps one for all its requests."""

    def __init__(self, finder: Pathfinder, options: dict[str, Any]) -> None:
        self.finder = finder
        self.options, key = dict(options), dict(options)
        for name, value in options.items():
            if type(value) not in _SCALARS:
                self.options[name] = dict(value) if isinstance(value, Mapping) else value
                key[name] = _frozen(value)
        self.key: Hashable = (id(finder), frozenset(key.items()))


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
        #: Equal for requests that can share their work, and for those that have the same answer. One whose start
        #: moves has no question.
        self._destination: Hashable = (search_options.key, goal)
        self._question: Hashable = (self._destination, self._start) if self._mover is None else None
        self._search: Search | None = None
        self._turn = 0
        self._asked = 0  # the scheduler's count of updates when the turn was taken
        self._moment = now()  # when the turn was taken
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

    def _begin(self, shared: bool) -> Search:
        if self._mover is not None:
            self._start = as_point(self._mover.position, "start")
        options = {"shared": True, **self._search_options.options} if shared else self._search_options.options
        self._search = self._search_options.finder.search(self._start, self.goal, **options)
        backdate(self._search, self._moment)
        return self._search

    def _drop_search(self) -> None:
        if self._search is not None:
            self._search.close()
            self._search = None

    def __repr__(self) -> str:
        state = f"done: {self._path}" if self._done else "cancelled" if self._cancelled else "waiting"
        return f"<Request {self._start} to {self.goal}, {state}>"


class RequestQueue:
    """The requests that wait, and whose turn it is. Hold `lock` to change it."""

    def __init__(self) -> None:
        #: A world puts its scene's lock here, so that there are no two that could deadlock.
        self.lock: Any = threading.RLock()
        self._waiting: OrderedDict[int, Request] = OrderedDict()  # by turn, oldest first
        self._ranking: list[tuple[float, int]] = []  # a heap of (-priority, turn), some of them out of date
        self._owners: dict[int, Request] = {}
        self._destinations: dict[Hashable, int] = {}  # how many requests each has
        self._shared: set[Hashable] = set()  # the destinations that more than one request has had
        self._questions: dict[Hashable, dict[int, Request]] = {}
        self._waits: deque[int] = deque(maxlen=256)
        #: Counts the scheduler's updates.
        self.updates = 0
        self._turns = self._slices = self._overtaken = self._overtaken_in = 0

    def __len__(self) -> int:
        return len(self._waiting)

    def mean_wait(self) -> float:
        with self.lock:
            return sum(self._waits) / max(len(self._waits), 1)

    def longest_wait(self) -> int:
        with self.lock:
            return self.updates - self._oldest()._asked if self._waiting else 0

    def enqueue(self, request: Request) -> None:
        older = self._owners.get(id(request.owner))
        if older is not None:
            request._restarts = older._restarts + older.started
            if request._restarts > _RESTARTS:  # it is always replaced before it ends, and holds up the rest
                self._cancel(older)
                older = None
        if older is None:
            self._turns += 1
            request._turn, request._asked, request._restarts = self._turns, self.updates, 0
        else:
            request._turn, request._asked, request._moment = older._turn, older._asked, older._moment
            self._forget(older)
            older._cancelled = True
        self._waiting[request._turn] = request
        if older is None or older.priority != request.priority:
            heapq.heappush(self._ranking, (-request.priority, request._turn))
        if len(self._ranking) > 2 * len(self._waiting) + 64:
            self._ranking = sorted((-each.priority, turn) for turn, each in self._waiting.items())
        if request.owner is not None:
            self._owners[id(request.owner)] = request
        count = self._destinations[request._destination] = self._destinations.get(request._destination, 0) + 1
        if count == 2:
            self._shared.add(request._destination)
        if request._question is not None:
            self._questions.setdefault(request._question, {})[request._turn] = request
        request._withdraw = self._cancel

    def enqueue_before(self, request: Request, other: Request) -> None:
        """For one that stands in for another until that is done. It has waited as long, so it overtakes nobody."""
        self.enqueue(request)
        request._asked = other._asked

    def restart_searches(self) -> None:
        """Has those that have begun start again, because the level is another."""
        for request in self._waiting.values():
            request._drop_search()

    def choose(self) -> Request:
        """The request that gets the next slice."""
        while True:
            rank, turn = self._ranking[0]
            first = self._waiting.get(turn)
            if first is not None and first.priority == -rank:
                break
            heapq.heappop(self._ranking)
        oldest = self._oldest()
        if first._asked == oldest._asked:
            self._overtaken = 0
            return first
        if self._overtaken_in != self.updates:
            self._overtaken_in = self.updates
            self._overtaken += 1
        self._slices += 1
        return oldest if self._overtaken > _PATIENCE and self._slices % _OVERDUE_SHARE == 0 else first

    def search_for(self, request: Request) -> Search:
        """Its search, which is begun if need be."""
        search = request._search
        return request._begin(request._destination in self._shared) if search is None else search

    def restart(self, request: Request) -> None:
        request._drop_search()

    def answer(self, request: Request, path: Path | None) -> list[Request]:
        """Finishes a request, and all that ask the same. Gives them."""
        twins = [request] if request._question is None else list(self._questions[request._question].values())
        for twin in twins:
            del self._waiting[twin._turn]
            self._forget(twin)
            twin._path = path if twin is request else copy.copy(path)
            twin._done = True
            twin._waited = self.updates - twin._asked
            self._waits.append(twin._waited)
        return twins

    def call_back(self, request: Request) -> None:
        if request._on_done is not None:
            request._on_done(request)

    def _cancel(self, request: Request) -> None:
        with self.lock:
            if request._withdraw is not None:
                del self._waiting[request._turn]
                self._forget(request)
                request._cancelled = True

    def _forget(self, request: Request) -> None:
        """Takes a request out of everything but the order of turns."""
        request._withdraw = None
        request._drop_search()
        self._owners.pop(id(request.owner), None)
        count = self._destinations.pop(request._destination) - 1
        if count:
            self._destinations[request._destination] = count
        else:
            self._shared.discard(request._destination)
        if request._question is not None:
            twins = self._questions[request._question]
            del twins[request._turn]
            if not twins:
                del self._questions[request._question]

    def _oldest(self) -> Request:
        return next(iter(self._waiting.values()))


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
    if isinstance(value, Mapping):
        return frozenset([(key, _frozen(item)) for key, item in value.items()])
    return value if isinstance(value, Hashable) else id(value)
