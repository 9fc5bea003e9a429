"""ContextCache: picks the search context for each query on one mesh, and spends its spare budget."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial
from typing import Any
from weakref import WeakSet

from .._core.arguments import Point
from .._core.job import STRIDE, Job, Work
from .._core.lru import keep
from ..geometry.boxes import box_around, holds, padded
from ..geometry.parts import Bounds
from ..scene.body_outline import BodyOutline
from ..scene.query_filter import QueryFilter
from ..scene.scene import Patch, Scene
from .build.bare_mesh import bare_mesh_in_slices
from .build.compaction import compacted
from .build.edited_mesh import EditedMesh
from .build.triangulators import Triangulator
from .context import SearchContext
from .data import codes
from .data.filtered_mesh import FilteredMesh
from .data.lattice import Lattice
from .floors import Floors, stopping
from .index.index import Index
from .index.policy import warm_up
from .index.rebuilding import IndexedFloor
from .query.corridor import CorridorTracer
from .query.nearest_point import NearestPoint
from .query.nearest_triangles import NearestTriangles
from .query.point_location import Location
from .query.sampling import Snapshot
from .trial import Trial
from .way_out import WayOut

#: Contexts are kept for this many filters.
MOST_CONTEXTS = 8
#: All sets of keys share a few more: two, or as many as have this many triangles in all, which is about 15 MB.
_KEYED_TRIANGLES = 60_000
#: Copying and classifying this many triangles takes about a step.
_TRIANGLES_A_STEP = 2
#: A query on an excerpt takes about this many steps for each triangle.
_LOCAL_STEPS = 4
#: It looks for obstacles to fold into the index once in this many frames.
_FOLD_INTERVAL = 60
#: It finds the visibility graph of an edited mesh in advance once there has been no edit for this many frames.
_QUIET = 10
#: A query that would have gained from labels spends this many steps on them for each node, and this many at most.
_PAYMENT, _MOST_PAYMENT = 4, 1000


class ContextCache:
    """Nothing is built until `prepare`, a query or `improve` calls for it. The caller holds the scene's lock."""

    def __init__(self, scene: Scene, triangulator: Triangulator, body: BodyOutline, has_edits: bool) -> None:
        """`has_edits` says whether the scene is a world's."""
        self._scene, self._triangulator, self._body = scene, triangulator, body
        self._has_edits = has_edits
        self.usual_filter = scene.usual_filter
        self._version = -1
        #: Whether the first preparation is over. What is left after that is never more than the latest edits.
        self.is_built = False
        #: Whether the index has had the work that a build spends at once, and still lacks its labels.
        self.defers_labels = False
        self._preparation: Job[None] | None = None
        self._warm_up: Job[None] | None = None
        self._contexts: dict[object, SearchContext] = {}
        #: The contexts for filters that open closed doors, each with its terrain, its bans and its keys. Latest last.
        self._keyed: dict[SearchContext, tuple[object, frozenset[str]]] = {}
        self._trial: Trial | None = None
        self._spare: tuple[object, SearchContext] | None = None
        self._plain: Any = None
        self._labelled: SearchContext | None = None
        self._snapshot: Snapshot | None = None
        self._folding: Job[None] | None = None
        self._filtering: Job[None] | None = None
        # The filter of the last query on excerpts, and its steps, unless `_filtering` has had spare budget since.
        self._local_key: object = None
        self._local_steps = 0
        self._next_fold = self._quiet_from = 0

    @property
    def scene(self) -> Scene:
        return self._scene

    def prepare(self, steps: int) -> int:
        """Does up to about `steps` of what the next query would have to do first. Gives less if that is all."""
        used = 0
        if not self.is_built:
            if self._preparation is None or self._preparation.done:  # an interrupted job starts again
                self._preparation = Job(self._build())
            used = self._preparation.advance(steps)
        if used < steps and self._version != self._scene.version and not self._is_plain():
            used += self._live.advance(steps - used)
        return used

    def lacks(self, query_filter: QueryFilter, is_still: bool = False) -> bool:
        """Whether its context, or a still one, or its movers would take too long to make within a frame.

        The mesh must be built.
        """
        if (query_filter is self.usual_filter and not is_still) or len(
            self._live.mesh.kind
        ) <= codes.LARGE_MESH:
            return False
        if (query_filter.opens or is_still) and (
            not self._floors.has_doorways(query_filter) or self._lacks_fork(query_filter, is_still)
        ):
            return True
        has_costs = query_filter.terrain and self._scene.terrain
        if not (has_costs or (query_filter.opens_all and (self._scene.closed_doors or self._scene.terrain))):
            return False
        return self._floors.key(query_filter) not in self._contexts

    def prepare_filter(self, query_filter: QueryFilter, steps: int, is_still: bool = False) -> int:
        """Does about `steps` of making what it `lacks`, after anything else that is half made."""
        if self._filtering is None or self._filtering.done:
            self._filtering = Job(self._make_context(query_filter, is_still))
        return self._filtering.advance(steps)

    def want(self, query_filter: QueryFilter) -> None:
        """Has spare budget make what it `lacks`. Where none has come, this repays the filter's last local query."""
        steps = self._local_steps if query_filter.key == self._local_key else 0
        self._local_key, self._local_steps = query_filter.key, 0
        self.prepare_filter(query_filter, steps)

    def local_context(self, query_filter: QueryFilter, box: Bounds, points: list[Point]) -> SearchContext:
        """One that is right within a box, until the next edit. Only those points may be moved onto its floor."""
        filtered = self.floors().fork(query_filter, box)
        location = Location(filtered, NearestTriangles(filtered))
        near = padded(box, 2.0 * self._floors.reach)  # from where a point may be moved into the box
        astray = [point for point in points if holds(near, point * 2) and not location.put(point)]
        bare = (
            self._floors.bare_within(box_around(astray))
            if astray and self._margin.radius
            else filtered.source
        )
        context = self._new_context(filtered, bare, query_filter, True)
        context.index = Index()
        self._local_steps += _LOCAL_STEPS * len(filtered.mesh.kind)
        return context

    def backlog(self) -> int:
        """How many patches `prepare` has yet to paint, once the mesh `is_built`."""
        is_behind = self.is_built and self._version != self._scene.version and not self._is_plain()
        return self._live.backlog() if is_behind else 0

    def context(self, query_filter: QueryFilter, is_exact: bool) -> SearchContext:
        """The context for the scene as it is now."""
        if self._version != self._scene.version:
            self._refresh()
        if query_filter is self.usual_filter or self._usual is self._plain:
            has_links = query_filter.links and len(self._scene.links_on) > 0
            return self._exact if is_exact and not has_links else self._usual
        floors = self._floors
        if query_filter.opens:
            if floors.opens_any(query_filter):
                return self._keyed_context(query_filter)
            query_filter = query_filter.without_keys()
        key = floors.key(query_filter)
        context = self._contexts.get(key)
        if context is None:
            context = self._new_context(floors.keyless(query_filter), self._bare, query_filter, True)
        _discard(keep(self._contexts, key, context, MOST_CONTEXTS))
        context.filtered.catch_up()
        return context

    def first_try(self, query_filter: QueryFilter) -> QueryFilter:
        """The filter for an exact search to begin with. If it is another, `Floors.allows` must check the path.

        Most paths pass no door that they lack the key to. So a search with all doors open, which every set of keys
        shares, comes before a second context with keys. Not so with links, whose ends a closed door may move.
        """
        if not self._keyed or (query_filter.links and self._scene.links_on):
            return query_filter
        floors = self.floors()
        wanted = (query_filter.terrain, floors.bans(query_filter)), query_filter.opens
        is_ready = not floors.opens_any(query_filter) or wanted in self._keyed.values()
        return query_filter if is_ready else query_filter.without_keys(True)

    def floors(self) -> Floors:
        """The meshes that follow every edit."""
        if self._version != self._scene.version:
            self._refresh()
        return self._floors

    def trial(self, box: Bounds) -> Trial:
        """For an obstacle within that box."""
        usual = self.context(self.usual_filter, False)
        if self._trial is None or not self._trial.edited.holds(box):
            self._trial = Trial(usual, self._floors, self._floors.window(box))
        return self._trial

    def lend_still(self, query_filter: QueryFilter) -> SearchContext:
        """A context for the scene as it is now, which later edits leave alone until it is given back."""
        self.context(self.usual_filter, False)
        fits, spare, self._spare = self._has_spare(query_filter), self._spare, None
        if spare is not None and fits:
            self._change_keys(spare[1], query_filter, self._scene.closed_doors)
            return spare[1]
        if spare is not None:
            _discard(spare[1])
        context = self._forked_context(query_filter, False)
        context.index = Index()  # the shared one may be outdated meanwhile
        return context

    def take_back(self, query_filter: QueryFilter, context: SearchContext) -> None:
        if self._spare is not None:
            _discard(self._spare[1])
        self._spare = query_filter.terrain, context

    def snapshot(self) -> Snapshot:
        with self._scene.lock:
            context = self.context(self.usual_filter, False)
            if self._snapshot is None:
                self._snapshot = Snapshot(context.filtered)
            return self._snapshot

    def improve(self, steps: int) -> int:
        """Spends about that many steps, on whatever is most needed, and gives the number used."""
        used = self.prepare(steps)
        if used >= steps:
            return used
        usual = self.context(self.usual_filter, False)
        if self._filtering is not None and not self._filtering.done:
            self._local_steps = 0
            return used + max(self._filtering.advance(steps - used), 1)
        if self._margin.radius and self._bare.is_behind():
            return used + self._bare.advance(steps - used)
        usual.links.switch_on(self._scene.links_on)
        contexts = [usual] if usual is self._plain else [*self._contexts.values(), *self._keyed]
        if usual.steiner_graph.is_rough and self._floor.is_prepared and self._floors.is_large():
            self._drop_plain_floor(contexts)
        for context in contexts:
            if spent := context.improve(steps - used):
                return used + spent
        if not any(context.needs_index() for context in contexts):
            return used
        used += self._improve_index(steps - used)
        if used:
            return used
        if self._folding is None and self._scene.frame >= self._next_fold:
            self._next_fold = self._scene.frame + _FOLD_INTERVAL
            self._folding = Job(self._fold()) if self._floor.needs_successor() else None
        if (folding := self._folding) is not None:
            used += folding.advance(steps)
            if folding.done:
                self._folding = None
        needs_edges = not (usual is self._plain or usual.index.is_dense or usual.filtered.weighted)
        if needs_edges and self._scene.frame >= self._quiet_from:
            self._warm_up = self._warm_up or Job(warm_up(usual.graph))
            used += self._warm_up.advance(steps - used)
        return used

    def pay_for_labels(self, expanded: int) -> None:
        """For a query that has expanded so many nodes, while the mesh `defers_labels`."""
        if expanded:
            self._improve_index(min(_PAYMENT * expanded, _MOST_PAYMENT))

    def drop_jobs(self) -> None:
        """Gives up what is half done. A job holds this object, which would then be freed only by a collection."""
        self._preparation = self._folding = self._filtering = None

    def __del__(self) -> None:
        for context in (self._plain, self._labelled, *self._contexts.values(), *self._keyed):
            _discard(context)

    def _improve_index(self, steps: int) -> int:
        used = 0
        try:
            used = self._floor.improve(steps)
        finally:
            self.defers_labels = self._floor.has_had_its_share()
            if used or self._labelled is not None:
                self._choose()
        return used

    def _build(self) -> Work[None]:
        self._bare = yield from bare_mesh_in_slices(self._scene, self._triangulator)
        self._margin = _margin_for(self._body, self._bare.mesh.lattice)
        floor = IndexedFloor(self._bare, self._margin)
        yield from floor.prepare()
        floor.is_outdated()
        self._live = floor.plain.fork(None, True) if self._margin.radius else self._bare
        if self._margin.radius:
            yield from self._bare.catch_up_in_slices()
        is_large = len(self._live.mesh.kind) > codes.LARGE_MESH
        if is_large and self._margin.radius and self._scene.terrain:
            yield from self._live.catch_up_in_slices()
            self._live = self._live.fork(None, True, (yield from compacted(self._live.mesh)))
        # On a large mesh, the first edit must find all ready.
        expects_edits = is_large and self._has_edits
        for edited in (self._live, self._bare) if expects_edits else ():
            yield from edited.ready_for_edits()
        self._floors = Floors(self._live, self._bare)
        self._adopt(floor)
        yield 1000
        has_agents = self._margin.radius and self._scene.frame  # agents in play will need it
        if expects_edits or has_agents or (self._margin.radius and not floor.is_whole_scene()):
            self._held = yield from self._live.filtered_in_slices(self.usual_filter, True)
        self.is_built = True

    def _has_spare(self, query_filter: QueryFilter) -> bool:
        if self._spare is None or self._spare[0] != query_filter.terrain:
            return False
        return bool(self._spare[1].filtered.source.bans() == dict(self._floors.bans(query_filter)))

    def _lacks_fork(self, query_filter: QueryFilter, is_still: bool) -> bool:
        """Whether a still context, or else one with its keys, would need a fork that is not in stock."""
        if self._floors.has_stock(query_filter):
            return False
        if is_still:
            return not self._has_spare(query_filter)
        return self._floors.opens_any(query_filter) and self._keyed_for(query_filter) is None

    def _make_context(self, query_filter: QueryFilter, is_still: bool) -> Work[None]:
        floors, keyless = self._floors, query_filter.without_keys()
        yield from self._bare.catch_up_in_slices()
        if (edited := floors.edited(keyless)) is None:
            yield from floors.stock_up(keyless)
        else:
            _held = yield from edited.filtered_in_slices(keyless, True)
        self.context(keyless, False)
        yield STRIDE
        if not floors.has_doorways(query_filter):
            yield from floors.stock_up(keyless)
            floors.through_doors(query_filter, ())
        if self._lacks_fork(query_filter, is_still):
            yield from floors.stock_up(keyless)

    def _fold(self) -> Work[None]:
        """Builds an index that has the lasting obstacles too, while the old one goes on serving."""
        source, margin = (self._floor.plain, None) if self._floor.is_prepared else (self._bare, self._margin)
        floor = IndexedFloor(source, margin)
        yield 1000
        yield from floor.prepare()
        floor.is_outdated()
        while used := floor.improve(100):
            yield used
            if floor.is_outdated():
                return
        self._adopt(floor)
        self._choose()

    def _adopt(self, floor: IndexedFloor) -> None:
        _discard(self._plain)
        self._drop_labelled()
        self._floor = floor
        self._plain = None
        if floor.is_prepared:
            self._plain = self._new_context(floor.filtered, self._bare, self.usual_filter, False)
            self._plain.graph = floor.graph
        for context in (*self._contexts.values(), *self._keyed):
            context.index = floor.index

    def _drop_plain_floor(self, contexts: list[SearchContext]) -> None:
        """Frees its memory, if no search gains from it. `_fold` makes it again."""
        if not any([context.needs_index() for context in contexts]):  # noqa: C419
            self._adopt(IndexedFloor(self._bare, self._margin))
            self._folding, self._next_fold, self.defers_labels = None, 0, False

    def _drop_labelled(self) -> None:
        _discard(self._labelled)
        self._labelled = None

    def _refresh(self) -> None:
        while self.prepare(100_000) >= 100_000:
            pass
        self._snapshot = None
        self._quiet_from = self._scene.frame and self._scene.frame + _QUIET
        self._choose()
        self._version = self._scene.version

    def _is_plain(self) -> bool:
        if self._floor.is_outdated():
            self._folding = None
            self._drop_labelled()
        return self._floor.is_whole_scene()

    def _choose(self) -> None:
        """Sets the context for the usual filter, and its fastest equal for exact searches."""
        if not self._is_plain():
            usual = self._contexts.get(self.usual_filter.key)
            if usual is None:
                usual = self._new_context(
                    self._live.filtered(self.usual_filter), self._bare, self.usual_filter, True
                )
            _discard(keep(self._contexts, self.usual_filter.key, usual, MOST_CONTEXTS))
            usual.filtered.catch_up()
            self._usual = self._exact = usual
            return
        self._usual = self._exact = self._plain
        labels = self._floor.index.labels
        if labels is not None:
            if self._labelled is None:
                self._labelled = self._new_context(labels.filtered, self._bare, self.usual_filter, False)
            self._exact = self._labelled

    def _keyed_for(self, query_filter: QueryFilter) -> SearchContext | None:
        """One that has those keys. Failing that, and if there may be no more, the longest idle on the same ground."""
        ground = query_filter.terrain, self._floors.bans(query_filter)
        alike = None
        for context, held in self._keyed.items():
            if held == (ground, query_filter.opens):
                return context
            if alike is None and held[0] == ground and not context.queries:
                alike = context
        return alike if len(self._keyed) >= self._most_keyed() else None

    def _most_keyed(self) -> int:
        return min(max(_KEYED_TRIANGLES // len(self._live.mesh.kind), 2), MOST_CONTEXTS)

    def _keyed_context(self, query_filter: QueryFilter) -> SearchContext:
        """To give one other keys paints only a few doors."""
        wanted = (query_filter.terrain, self._floors.bans(query_filter)), query_filter.opens
        context = self._keyed_for(query_filter)
        keys = None if context is None else self._keyed.pop(context)[1]
        if keys != query_filter.opens:
            idle = [each for each in self._keyed if not each.queries]
            for each in idle[: max(len(self._keyed) + 1 - self._most_keyed(), 0)]:
                del self._keyed[each]
                _discard(each)
            if context is not None and keys is not None:
                self._change_keys(context, query_filter, self._floors.closed_doors(keys ^ query_filter.opens))
        if context is None:
            context = self._forked_context(query_filter, True)
            context.queries = WeakSet()
        self._keyed[context] = wanted
        context.filtered.catch_up()
        return context

    def _forked_context(self, query_filter: QueryFilter, follows: bool) -> SearchContext:
        is_ready = self._floors.has_stock(query_filter)
        filtered = self._floors.fork(query_filter, None, follows)
        context = self._new_context(filtered, self._bare, query_filter, True)
        context.unpaid_steps = 0 if is_ready else len(filtered.mesh.kind) // _TRIANGLES_A_STEP
        return context

    def _change_keys(self, context: SearchContext, query_filter: QueryFilter, doors: Iterable[Patch]) -> None:
        """`doors` has all the closed ones that the old keys and the new treat differently."""
        filtered: FilteredMesh = context.filtered
        filtered.source.show(stopping(query_filter), doors)
        while used := filtered.source.advance(100_000):
            context.unpaid_steps += used
        context.way_out = WayOut(self._floors, context.nearest_point, query_filter)
        context.tracer = self._tracer(query_filter)

    def _new_context(
        self, filtered: FilteredMesh, bare: EditedMesh, query_filter: QueryFilter, is_editable: bool
    ) -> SearchContext:
        unshrunk = filtered
        if self._margin.radius:  # it serves only the few points that must be moved far
            unshrunk = bare.filtered(query_filter, True, len(bare.mesh.kind) > codes.LARGE_MESH)
            unshrunk.use_only_in_places()
        nearest_point = NearestPoint(filtered, unshrunk, self._margin)
        way_out = WayOut(self._floors, nearest_point, query_filter)
        return SearchContext(
            nearest_point, way_out, self._floor.index, self._tracer(query_filter), is_editable
        )

    def _tracer(self, query_filter: QueryFilter) -> CorridorTracer:
        return CorridorTracer(partial(self._floors.filtered, query_filter), self._scene.lock)


def _margin_for(body: BodyOutline, lattice: Lattice) -> BodyOutline:
    """Slightly less than the body, so that it fits a corridor of just its own width. A box's corners are exact."""
    most, rounding = 1.5 * lattice.extent, 16 * lattice.unit
    if body.size is not None:
        width, height = [max(min(side, 2 * most) - 2 * rounding, 0.0) for side in body.size]
        return BodyOutline.of_box(width, height)
    radius = min(body.radius, most)
    return BodyOutline(max(radius - max(radius / 2048, rounding), 0.0))


def _discard(context: SearchContext | None) -> None:
    """Breaks its cycles of references, so that its memory is freed now and not by some later collection."""
    if context is not None:
        context.blocking = None
        context.idle.clear()
        context.index.context = None
