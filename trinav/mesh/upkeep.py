"""Upkeep: picks the router for each query on one mesh, and keeps that choice current through edits."""

from __future__ import annotations

from ..lru import keep
from ..query_filter import QueryFilter
from ..scene import Edit, Scene
from .corridor import CorridorTracer
from .ground import Ground
from .index import Index
from .rebuilding import IndexRebuilder
from .router import Router
from .snapshot import Snapshot
from .standing import Standing
from .surface import Surface, Weights

#: Routers are kept for this many sets of terrain costs.
MOST_ROUTERS = 8


class Upkeep:
    """`usual` is the router for the level's own costs, and `exact` its fastest equal for exact searches."""

    def __init__(self, scene: Scene, surface: Surface) -> None:
        self.index = Index()
        self.surface = surface
        self.usual_filter = scene.usual_filter
        self._scene = scene
        self._plain = self._plain_router(surface.plain_ground)
        self._labelled: Router | None = None
        self._routers: dict[Weights, Router] = {}
        self._snapshot: Snapshot | None = None
        self._rebuilder = IndexRebuilder(self.index, surface, self._plain.graph)
        self.edited(None)
        scene.watch(self)

    def router(self, query_filter: QueryFilter, is_exact: bool) -> Router:
        if query_filter is self.usual_filter:
            return self.exact if is_exact else self.usual
        return self._router_at(query_filter.weights)

    def new_router(self, surface: Surface, weights: Weights) -> Router:
        ground, bare = surface.ground(weights), surface.bare or surface
        standing = Standing(ground, bare.ground(weights), surface.offset)
        return Router(standing, bare.uncovered, self.index, CorridorTracer(ground, self._scene.lock))

    def snapshot(self) -> Snapshot:
        with self._scene.lock:
            if self._snapshot is None:
                self._snapshot = Snapshot(self.usual.ground)
            return self._snapshot

    def edited(self, edit: Edit | None) -> None:
        if edit is not None and edit.kind == "floor":
            self._rebuilder.restart()
        self._choose_routers()
        #: The links that are switched on.
        self.links = tuple([link for link in self._scene.level.links if link.enabled])
        self._snapshot = None

    def improve(self, steps: int) -> int:
        used = 1
        try:
            used = self._rebuilder.improve(steps, self.usual.graph)
        finally:
            if used:
                self._choose_routers()
        return used

    def _choose_routers(self) -> None:
        self.usual = self.exact = self._router_at(self.usual_filter.weights)
        labels = self.index.labels
        if labels is None:
            self._labelled = None
        elif self.usual is self._plain:
            self.exact = self._labelled = self._labelled or self._plain_router(labels.ground)

    def _router_at(self, weights: Weights) -> Router:
        if self.surface.is_plain:
            return self._plain
        router = self._routers.get(weights) or self.new_router(self.surface, weights)
        keep(self._routers, weights, router, MOST_ROUTERS)
        return router

    def _plain_router(self, ground: Ground) -> Router:
        surface = self.surface
        standing = Standing(ground, (surface.bare or surface).plain_ground, surface.offset)
        return Router(standing, None, self.index, CorridorTracer(surface.plain_ground, self._scene.lock))
