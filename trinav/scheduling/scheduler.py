"""Scheduler: runs searches a slice at a time, so that no frame takes more than its budget."""

from __future__ import annotations

import copy
import heapq
import threading
import time
import weakref
from collections import OrderedDict, deque
from collections.abc import Callable, Hashable
from typing import Any

from .._core.arguments import PointLike, as_number, as_point
from .pathfinder import Pathfinder
from .request import Request, SearchOptions

#: Once the oldest request has been overtaken in this many updates, it gets every fourth slice.
_PATIENCE = 10
_OVERDUE_SHARE = 4
#: How often an owner may replace a search that has begun, and keep its turn.
_RESTARTS = 4
#: Under a budget of time: the limits of a slice, in steps, and the share of what is left that it aims at.
_LEAST_SLICE, _MOST_SLICE = 16, 2000
_SLICE_SHARE = 0.3
#: A slice can run over, so a share of the time is held back. It grows when an update is a little late.
_LEAST_RESERVE, _MOST_RESERVE = 0.1, 0.3
#: Under a budget of steps: what starting a search and handing over its path count for.
_OVERHEAD_STEPS = 16
_STEPS_PER_MS = 4000


class Scheduler:
    """A queue of searches, served by `update` once a frame.

    `budget_ms` is the time that an update may take. `budget_steps` replaces it with an amount of work, about
    4,000 steps to the millisecond, so that a simulation repeats exactly.
    """

    def __init__(self, budget_ms: float = 2, budget_steps: int | None = None) -> None:
        self.budget_ms = budget_ms
        self.budget_steps = budget_steps
        self._used_ms = 0.0
        self._used_steps = 0
        self._searches = 0
        self._lock = threading.RLock()
        self._waiting: OrderedDict[int, Request] = OrderedDict()  # by turn, oldest first
        self._ranking: list[tuple[float, int]] = []  # a heap of (-priority, turn), some of them out of date
        self._owners: dict[int, Request] = {}
        self._destinations: dict[Hashable, int] = {}  # how many requests each has
        self._shared: set[Hashable] = set()  # the destinations that more than one request has had
        self._questions: dict[Hashable, dict[int, Request]] = {}
        self._pathfinders: list[weakref.ref[Pathfinder]] = []
        self._finished: list[Request] = []
        self._callbacks: deque[Request] = deque()  # finished, with `on_done` still to be called
        self._waits: deque[int] = deque(maxlen=256)
        self._turns = self._updates = self._slices = 0
        self._overtaken = self._overtaken_in = 0
        self._deadline = 0.0
        self._reserve = 2 * _LEAST_RESERVE
        self._step_seconds = 1e-6
        self._updating = False

    @property
    def budget_ms(self) -> float:
        """The time that one update may take, unless `budget_steps` is set."""
        return self._budget_ms

    @budget_ms.setter
    def budget_ms(self, budget: float) -> None:
        self._budget_ms = as_number(budget, "budget_ms", 0, False)

    @property
    def budget_steps(self) -> int | None:
        """The work that one update may do, or None to go by `budget_ms`."""
        return self._budget_steps

    @budget_steps.setter
    def budget_steps(self, budget: int | None) -> None:
        self._budget_steps = None if budget is None else int(as_number(budget, "budget_steps", 1))

    @property
    def used_ms(self) -> float:
        """The time that the latest update took."""
        return self._used_ms

    @property
    def used_steps(self) -> int:
        """The work that the latest update did."""
        return self._used_steps

    @property
    def searches(self) -> int:
        """How many searches have been run to their end."""
        return self._searches

    @property
    def pending(self) -> int:
        """The length of the queue."""
        return len(self._waiting)

    @property
    def mean_wait(self) -> float:
        """How many updates the latest 256 finished requests waited, on average."""
        with self._lock:
            return sum(self._waits) / max(len(self._waits), 1)

    @property
    def longest_wait(self) -> int:
        """How many updates the oldest request in the queue has waited so far."""
        with self._lock:
            return self._updates - self._oldest()._asked if self._waiting else 0

    def request(
        self,
        finder: Pathfinder,
        start: PointLike,
        goal: PointLike,
        priority: float = 0,
        *,
        owner: object = None,
        on_done: Callable[[Request], object] | None = None,
        **options: Any,
    ) -> Request:
        """Queues `finder.find_path(start, goal, **options)`, where `finder` is a NavMesh or a Grid.

        A higher `priority` goes first, but never starves the rest. A newer request with the same `owner`,
        which can be any object, replaces the older and takes over its turn. `start` may be anything with a
        `position`, which is read when the search begins. `on_done(request)` is called inside the budget.
        """
        _check_finder(finder)
        if on_done is not None and not callable(on_done):
            raise TypeError(f"on_done must be a function that takes the request, not {on_done!r}")
        goal, priority = as_point(goal, "goal"), as_number(priority, "priority")
        request = Request(SearchOptions(finder, options), start, goal, priority, owner, on_done)
        finder.search(request.start, goal, **options).close()  # bad options fail here, not in an update
        with self._lock:
            self._enqueue(request)
        return request

    def maintain(self, finder: Pathfinder) -> None:
        """Spends spare budget on the upkeep of a mesh or grid for as long as it exists, such as on its index."""
        _check_finder(finder)
        with self._lock:
            self._pathfinders = [each for each in self._pathfinders if each() not in (None, finder)]
            self._pathfinders.append(weakref.ref(finder))

    def update(self) -> list[Request]:
        """Works until the budget is spent or nothing is left to do. Gives the requests that it finished.

        An exception from an `on_done` passes through. The next update then calls the other callbacks, and
        also gives the requests that this one finished.
        """
        with self._lock:
            if self._updating:
                raise RuntimeError("update() cannot be called from a request's on_done")
            started = time.perf_counter()
            self._deadline = started + (1 - self._reserve) * self._budget_ms / 1000
            self._used_steps = 0
            self._updating = True
            try:
                self._call_back()
                while self._waiting and (steps := self._next_slice()):
                    self._serve(self._choose(), steps)
                for finder in [reference() for reference in self._pathfinders]:
                    while finder and (steps := self._next_slice()) and self._spend(finder.improve, steps):
                        pass
            finally:
                self._updating = False
                self._updates += 1
                self._used_ms = (time.perf_counter() - started) * 1000
            overrun = self._used_ms / self._budget_ms - 1
            reserve = self._reserve + (overrun if 0 < overrun < 0.5 else -0.002)
            self._reserve = min(max(reserve, _LEAST_RESERVE), _MOST_RESERVE)
            finished, self._finished = self._finished, []
            return finished

    def _steps_an_update(self) -> float:
        """Roughly what the budget is worth, for work that is done outside it."""
        return self._budget_steps or _STEPS_PER_MS * self._budget_ms

    def _enqueue(self, request: Request) -> None:
        older = self._owners.get(id(request.owner))
        if older is not None:
            request._restarts = older._restarts + older.started
            if request._restarts > _RESTARTS:  # it is always replaced before it ends, and holds up the rest
                self._cancel(older)
                older = None
        if older is None:
            self._turns += 1
            request._turn, request._asked, request._restarts = self._turns, self._updates, 0
        else:
            request._turn, request._asked = older._turn, older._asked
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
        self._questions.setdefault(request._question, {})[request._turn] = request
        request._withdraw = self._cancel

    def _restart_searches(self) -> None:
        """Has those that have begun start again, because the level is another."""
        for request in self._waiting.values():
            request._drop_search()

    def _cancel_owned_by(self, kinds: tuple[type, ...]) -> None:
        for request in [each for each in self._waiting.values() if isinstance(each.owner, kinds)]:
            self._cancel(request)

    def _cancel(self, request: Request) -> None:
        with self._lock:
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
        twins = self._questions[request._question]
        del twins[request._turn]
        if not twins:
            del self._questions[request._question]

    def _oldest(self) -> Request:
        return next(iter(self._waiting.values()))

    def _choose(self) -> Request:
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
        if self._overtaken_in != self._updates:
            self._overtaken_in = self._updates
            self._overtaken += 1
        self._slices += 1
        return oldest if self._overtaken > _PATIENCE and self._slices % _OVERDUE_SHARE == 0 else first

    def _next_slice(self) -> int:
        """How many steps may be taken now: 0 once the budget is spent. Every update gets one slice."""
        if self._budget_steps is not None:
            return min(max(self._budget_steps - self._used_steps, 0), _MOST_SLICE)
        steps = int((self._deadline - time.perf_counter()) * _SLICE_SHARE / self._step_seconds)
        if steps < _LEAST_SLICE:
            return 0 if self._used_steps else _LEAST_SLICE
        return min(steps, _MOST_SLICE)

    def _spend(self, work: Callable[[int], int], steps: int) -> int:
        started = time.perf_counter()
        used = work(steps)
        self._used_steps += used
        if used >= _LEAST_SLICE:
            # One slice that the system interrupted says little about the next, so it counts for little.
            pace = min((time.perf_counter() - started) / used, 4 * self._step_seconds)
            self._step_seconds += (pace - self._step_seconds) / 4
        return used

    def _serve(self, request: Request, steps: int) -> None:
        try:
            search = request._search
            if search is None:
                search = request._begin(request._destination in self._shared)
            self._spend(search.advance, steps)
        except KeyboardInterrupt:
            request._drop_search()
            raise
        except Exception:
            self._cancel(request)
            raise
        if not search.done:
            return
        self._searches += 1
        self._used_steps += _OVERHEAD_STEPS
        path = search.path
        twins = list(self._questions[request._question].values())
        for twin in twins:
            del self._waiting[twin._turn]
            self._forget(twin)
            twin._path = path if twin is request else copy.copy(path)
            twin._done = True
            twin._waited = self._updates - twin._asked
            self._waits.append(twin._waited)
        self._finished += twins
        self._callbacks += twins
        self._call_back()

    def _call_back(self) -> None:
        """If one `on_done` raises, the rest stay queued for the next update."""
        while self._callbacks:
            request = self._callbacks.popleft()
            if request._on_done is not None:
                request._on_done(request)

    def __repr__(self) -> str:
        budget = f"{self._budget_ms:g} ms" if self._budget_steps is None else f"{self._budget_steps} steps"
        return f"<Scheduler, {budget} an update, {self.pending} waiting>"


def _check_finder(finder: object) -> None:
    if not hasattr(finder, "improve"):
        raise TypeError(f"finder must be a NavMesh or a Grid, as world.navmesh() gives, not {finder!r}")
