"""Scheduler: runs all large work a slice at a time, so that no frame takes more than its budget."""

from __future__ import annotations

import time
import weakref
from collections import deque
from collections.abc import Callable, Hashable
from typing import Any

from .._core.arguments import PointLike, as_number, as_point
from .pathfinder import Pathfinder
from .request import Request, RequestQueue, SearchOptions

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
        self._queue = RequestQueue()
        #: What agents wait for besides searches, in the order of turns; and how many more steps it has had than those.
        self._chores: dict[Hashable, Callable[[int], int]] = {}
        self._chores_lead = 0
        self._pathfinders: list[weakref.ref[Pathfinder]] = []
        self._finished: list[Request] = []
        self._callbacks: deque[Request] = deque()  # finished, with `on_done` still to be called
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
        return len(self._queue)

    @property
    def mean_wait(self) -> float:
        """How many updates the latest 256 finished requests waited, on average."""
        return self._queue.mean_wait()

    @property
    def longest_wait(self) -> int:
        """How many updates the oldest request in the queue has waited so far."""
        return self._queue.longest_wait()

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
        with self._queue.lock:
            self._queue.enqueue(request)
        return request

    def maintain(self, finder: Pathfinder) -> None:
        """Spends spare budget on the upkeep of a mesh or grid for as long as it exists, such as on its index."""
        _check_finder(finder)
        with self._queue.lock:
            others = [each for each in self._pathfinders if each() not in (None, finder)]
            self._pathfinders = [*others, weakref.ref(finder)]

    def update(self) -> list[Request]:
        """Works until the budget is spent or nothing is left to do. Gives the requests that it finished.

        An exception from an `on_done` passes through. The next update then calls the other callbacks, and
        also gives the requests that this one finished.
        """
        with self._queue.lock:
            if self._updating:
                raise RuntimeError("update() cannot be called from a request's on_done")
            started = time.perf_counter()
            self._deadline = started + (1 - self._reserve) * self._budget_ms / 1000
            self._used_steps = 0
            self._updating = True
            try:
                self._call_back()
                while (self._queue or self._chores) and (steps := self._next_slice()):
                    self._take_turn(steps)
                for reference in self._pathfinders:
                    finder = reference()
                    while finder and (steps := self._next_slice()) and self._spend(finder.improve, steps):
                        pass
            finally:
                self._updating = False
                self._queue.updates += 1
                self._used_ms = (time.perf_counter() - started) * 1000
            overrun = self._used_ms / self._budget_ms - 1
            if 0 < overrun < 0.5:
                self._reserve = min(self._reserve + overrun, _MOST_RESERVE)
            elif self._reserve > _LEAST_RESERVE:
                self._reserve -= 0.002
            finished, self._finished = self._finished, []
            return finished

    def _take_turn(self, steps: int) -> None:
        """While there are both searches and chores, each get half of the steps."""
        before, is_shared = self._used_steps, bool(self._chores and self._queue)
        if self._chores and (self._chores_lead <= 0 or not self._queue):
            key = next(iter(self._chores))
            work = self._chores.pop(key)
            if self._spend(work, steps):
                self._chores[key] = work
            self._chores_lead += is_shared * (self._used_steps - before)
        else:
            self._serve(self._queue.choose(), steps)
            self._chores_lead -= is_shared * (self._used_steps - before)

    def _next_slice(self) -> int:
        """How many steps may be taken now: 0 once the budget is spent. Every update gets one slice."""
        if self._budget_steps is not None:
            return min(max(self._budget_steps - self._used_steps, 0), _MOST_SLICE)
        steps = int((self._deadline - time.perf_counter()) * _SLICE_SHARE / self._step_seconds)
        if steps < _LEAST_SLICE:
            return 0 if self._used_steps else _LEAST_SLICE
        return steps if steps < _MOST_SLICE else _MOST_SLICE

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
            search = self._queue.search_for(request)
            self._spend(search.advance, steps)
        except KeyboardInterrupt:
            self._queue.restart(request)
            raise
        except Exception:
            request.cancel()
            raise
        if not search.done:
            return
        self._searches += 1
        self._used_steps += _OVERHEAD_STEPS
        twins = self._queue.answer(request, search.path)
        self._finished += twins
        self._callbacks += twins
        self._call_back()

    def _call_back(self) -> None:
        """If one `on_done` raises, the rest stay queued for the next update."""
        while self._callbacks:
            self._queue.call_back(self._callbacks.popleft())

    def __repr__(self) -> str:
        budget = f"{self._budget_ms:g} ms" if self._budget_steps is None else f"{self._budget_steps} steps"
        return f"<Scheduler, {budget} an update, {self.pending} waiting>"


def queue_of(scheduler: Scheduler) -> RequestQueue:
    """Its queue, which the rest of the library uses directly."""
    return scheduler._queue


def has_begun(scheduler: Scheduler) -> bool:
    """Whether its first update has."""
    return scheduler._updating or scheduler._queue.updates > 0


def hurry(scheduler: Scheduler, key: Hashable, work: Callable[[int], int]) -> None:
    """Has it do a chore, such as a Job's `advance`, in turns with the searches. It has one chore for each key.

    `work` takes about how many steps it may use, and gives the number used. It is called until that is 0.
    """
    scheduler._chores[key] = work


def drop_chores(scheduler: Scheduler) -> None:
    """They may hold the scheduler, which would then be freed only by a collection."""
    scheduler._chores.clear()


def steps_an_update(scheduler: Scheduler) -> float:
    """Roughly what its budget is worth."""
    return scheduler.budget_steps or _STEPS_PER_MS * scheduler.budget_ms


def _check_finder(finder: object) -> None:
    if not hasattr(finder, "improve"):
        raise TypeError(f"finder must be a NavMesh or a Grid, as world.navmesh() gives, not {finder!r}")
