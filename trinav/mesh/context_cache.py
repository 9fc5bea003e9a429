"""ContextCache: picks the context for each query on one mesh, and keeps that choice current through edits."""

from __future__ import annotations

from .._core.lru import keep
from ..scene.query_filter import QueryFilter
from ..scene.scene import Edit, Scene
from .build.edited_mesh import EditedMesh, Weights
from .context import SearchContext
from .data.filtered_mesh import FilteredMesh
from .index.index import Index
from .index.rebuilding import IndexRebuilder
from .query.corridor import CorridorTracer
from .query.nearest_point import NearestPoint
from .query.sampling import Snapshot

#: Contexts are kept for this many sets of terrain costs.
MOST_CONTEXTS = 8


class ContextCache:
    """`usual` is the context for the level's own costs, and `exact` its fastest equal for exact searches."""

    def __init__(self, scene: Scene, edited_mesh: EditedMesh) -> None:
        self.index = Index()
        self.edited_mesh = edited_mesh
        self.usual_filter = scene.usual_filter
        self._scene = scene
        self._plain = self._plain_context(edited_mesh.plain_filtered)
        self._labelled: SearchContext | None = None
        self._contexts: dict[Weights, SearchContext] = {}
        self._snapshot: Snapshot | None = None
        self._rebuilder = IndexRebuilder(self.index, edited_mesh, self._plain.graph)
        self.edited(None)
        scene.watch(self)

    def context(self, query_filter: QueryFilter, is_exact: bool) -> SearchContext:
        if query_filter is self.usual_filter:
            return self.exact if is_exact else self.usual
        return self._context_at(self._scene.weights(query_filter))

    def new_context(self, edited_mesh: EditedMesh, weights: Weights) -> SearchContext:
        filtered, bare = edited_mesh.filtered(weights), edited_mesh.bare or edited_mesh
        nearest_point = NearestPoint(filtered, bare.filtered(weights), edited_mesh.offset)
        return SearchContext(
            nearest_point, bare.uncovered, self.index, CorridorTracer(filtered, self._scene.lock)
        )

    def snapshot(self) -> Snapshot:
        with self._scene.lock:
            if self._snapshot is None:
                self._snapshot = Snapshot(self.usual.filtered)
            return self._snapshot

    def edited(self, edit: Edit | None) -> None:
        if edit is not None and edit.kind == "floor":
            self._rebuilder.restart()
        self._choose_contexts()
        #: The links that are switched on.
        self.links = tuple([link for link in self._scene.links if link.enabled])
        self._snapshot = None

    def improve(self, steps: int) -> int:
        used = 1
        try:
            used = self._rebuilder.improve(steps, self.usual.graph)
        finally:
            if used:
                self._choose_contexts()
        return used

    def _choose_contexts(self) -> None:
        self.usual = self.exact = self._context_at(self._scene.weights(self.usual_filter))
        labels = self.index.labels
        if labels is None:
            self._labelled = None
        elif self.usual is self._plain:
            self.exact = self._labelled = self._labelled or self._plain_context(labels.filtered)

    def _context_at(self, weights: Weights) -> SearchContext:
        if self.edited_mesh.is_plain:
            return self._plain
        context = self._contexts.get(weights) or self.new_context(self.edited_mesh, weights)
        keep(self._contexts, weights, context, MOST_CONTEXTS)
        return context

    def _plain_context(self, filtered: FilteredMesh) -> SearchContext:
        edited_mesh = self.edited_mesh
        nearest_point = NearestPoint(
            filtered, (edited_mesh.bare or edited_mesh).plain_filtered, edited_mesh.offset
        )
        return SearchContext(
            nearest_point, None, self.index, CorridorTracer(edited_mesh.plain_filtered, self._scene.lock)
        )
