"""MeshSearch: a navmesh query that can stop and resume."""

from __future__ import annotations

import math
from itertools import pairwise

from .._core.arguments import Point
from .._core.job import Job
from .._core.moments import now
from ..features import Link
from ..path import Path
from ..scene.query_filter import QueryFilter
from ..scene.scene import Scene
from ..scheduling.sliced_search import SlicedSearch
from .context import SearchContext
from .context_cache import ContextCache
from .data.codes import EXACT, PROVISIONAL
from .planner import Planner

#: After this many restarts, a search runs on a copy of the mesh that edits leave alone. Its path is then checked
#: against the real mesh, and is searched for again if it is blocked. After the second number of restarts, it runs to
#: its end at once, so that no edit can come in between.
_PATIENCE, _MOST_RESTARTS = 2, 12
#: A search with terrain or links carries on through edits instead. It goes to the copy, which has no landmarks, only
#: after this many restarts.
_PATIENCE_WITH_LANDMARKS = 5


class MeshSearch(SlicedSearch):
    """Runs a planner's work. Each start takes a new planner, for the mesh as it then is."""

    def __init__(
        self,
        scene: Scene,
        contexts: ContextCache,
        query_filter: QueryFilter,
        ends: tuple[Point, Point],
        partial: bool,
        method: int,
        shared: bool,
        record: bool,
    ) -> None:
        self._ask(scene, ends[0], ends[1])
        self._asked = now()
        self._contexts = contexts
        #: The filter that it was asked for, and the one that it searches under; see `ContextCache.first_try`.
        self._wanted = self._filter = query_filter
        self._partial = partial
        self._method = method
        self._is_exact = method in (EXACT, PROVISIONAL)  # whether it uses the exact method's contexts
        self._shared = shared
        self._record = record
        self._planner: Planner | None = None
        self._job: Job[Path | None] | None = None
        self._still: SearchContext | None = None
        self._backlog = 0
        self._breaks = 0  # how many of its restarts were for a broken path, which the copy does not prevent
        self._is_outdated = False  # it has carried on through an edit

    def explored(self) -> list[Point]:
        return [] if self._planner is None else list(self._planner.explored_points or ())

    def _is_disturbed(self) -> bool:
        if self._job is None or self._planner is None or self._still is not None:
            return False
        planner, context = self._planner, self._planner.context
        if not (self._is_in_stream(context) and self._uses_landmarks(context)):
            return True
        if self._contexts.context(self._filter, self._is_exact) is not context:
            return True
        context.links.switch_on(self._links())
        context.catch_up()
        if not planner.carry_on(self._links()):
            return True
        self._version, self._is_outdated = self._scene.version, True
        return False

    def _is_in_stream(self, context: SearchContext) -> bool:
        """Whether edits have kept coming since it was asked for."""
        return self._restarts >= _PATIENCE or self._asked < context.steiner_graph.stream_since

    def _links(self) -> tuple[Link, ...]:
        return self._scene.links_on if self._filter.links else ()

    def _uses_landmarks(self, context: SearchContext) -> bool:
        return bool(self._links()) or (self._is_exact and context.filtered.weighted)

    def _begin(self) -> int:
        return 0

    def _resume(self, steps: int) -> int:
        used = 0
        if self._job is None:
            used = self._prepare(steps)
            if self._backlog or not self._contexts.is_built:
                return used
            if spent := self._plan(max(steps - used, 1)):
                return used + spent
        assert self._planner is not None
        assert self._job is not None
        used += self._job.advance(math.inf if self._restarts >= _MOST_RESTARTS else steps - used)
        if self._job.done:
            path = self._job.result
            if self._filter is not self._wanted and not self._contexts.floors().allows(self._wanted, path):
                self._filter = self._wanted
                self._drop_work(False)
            elif self._holds(path):
                self._finish(path)
            else:
                self._restarts += 1
                self._breaks += self._still is None
                self._planner.route = None
                self._drop_work(False)
        self._expanded = self._planner.expanded
        return used + 16

    def _prepare(self, steps: int) -> int:
        """Edits that came while it waited are painted besides `steps`, or a stream of them would hold it for ever."""
        used = 0
        while 0 < self._backlog < self._contexts.backlog():
            used += self._contexts.prepare(1)
        used += self._contexts.prepare(steps)
        self._backlog = self._contexts.backlog()
        return used

    def _plan(self, steps: int) -> int:
        """Starts the job and gives 0; or works for about `steps` on the context that it needs, and gives those."""
        contexts = self._contexts
        if self._planner is None and self._wanted.opens and self._is_exact:
            self._filter = contexts.first_try(self._wanted)
        if contexts.lacks(self._filter):
            return contexts.prepare_filter(self._filter, steps) + 1
        self._version = self._scene.version
        context = contexts.context(self._filter, self._is_exact)
        route = self._planner.route if self._planner is not None and self._is_in_stream(context) else None
        self._is_outdated = route is not None
        carries_on = route is None and self._uses_landmarks(context)
        if self._restarts - self._breaks >= (_PATIENCE_WITH_LANDMARKS if carries_on else _PATIENCE):
            if contexts.lacks(self._filter, True):
                return contexts.prepare_filter(self._filter, steps, True) + 1
            context = self._still = contexts.lend_still(self._filter)
        self._planner = Planner(context, self._links(), self._method, self._shared)
        self._planner.explored_points = [] if self._record else None
        self._planner.asked = self._asked
        self._planner.route = route
        self._job = Job(self._planner.path(self._start, self._goal, self._partial))
        return 0

    def _holds(self, path: Path | None) -> bool:
        """Whether an answer that edits have overtaken holds on the mesh as it is now."""
        if self._version == self._scene.version and not self._is_outdated:
            return True
        context = self._contexts.context(self._filter, False)
        if path is None or not path.complete:
            if Planner(context, self._links()).joins([self._start], self._goal)[0]:
                return False
            if path is None:
                return True
        crossings = path.links
        for at, (a, b) in enumerate(pairwise(path._found)):
            if not (
                crossings[at].enabled
                if at in crossings
                else context.mover.cost(-1, a[0], a[1], b[0], b[1]) < math.inf
            ):
                return False
        return True

    def _release(self, is_broken: bool) -> None:
        if self._job is not None:
            self._job.close()
            self._job = None
        if self._still is not None:
            self._contexts.take_back(self._filter, self._still)
            self._still = None
