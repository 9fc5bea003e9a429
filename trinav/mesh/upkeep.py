"""Upkeep: a surface's routers, and the index that they share."""

from __future__ import annotations

import math

from ..scene import Scene, TerrainCosts
from .indexing import build_index, warm_up
from .router import Index, Router
from .stepper import Stepper
from .surface import Surface, Weights

#: Routers are kept for this many sets of terrain costs.
MOST_ROUTERS = 8
#: About what it takes to redraw the triangles around one edit.
REDRAW_STEPS = 4000


class Upkeep:
    """Picks the router for a query, and builds the index again whenever new floor has outdated it."""

    def __init__(self, scene: Scene, surface: Surface) -> None:
        self.index = Index()
        self._scene = scene
        self._surface = surface
        bare = (surface.bare or surface).plain_ground
        self._plain = Router(surface.plain_ground, bare, surface.offset, self.index, False, scene.lock)
        self._labelled: Router | None = None
        self._routers: dict[Weights, Router] = {}
        self._job: Stepper[None] | None = None
        self._indexed_floors = -1
        self._is_warm = False

    def router(self, terrain: TerrainCosts | None) -> Router:
        weights = self._scene.weights(terrain)
        if self._surface.is_plain:
            return self._plain
        router = self._routers.pop(weights, None) or self.new_router(self._surface, weights)
        self._routers[weights] = router  # the least lately used comes first
        if len(self._routers) > MOST_ROUTERS:
            del self._routers[next(iter(self._routers))]
        return router

    def exact_router(self, router: Router) -> Router:
        """The router on which exact searches run fastest, among those for the same floor as this one."""
        labels = self.index.labels
        if labels is None or router is not self._plain:
            return router
        if self._labelled is None:
            bare = (self._surface.bare or self._surface).plain_ground
            self._labelled = Router(
                labels.ground, bare, self._surface.offset, self.index, False, self._scene.lock
            )
            self._labelled.tracer = router
        return self._labelled

    def new_router(self, surface: Surface, weights: Weights) -> Router:
        bare = (surface.bare or surface).ground(weights)
        return Router(surface.ground(weights), bare, surface.offset, self.index, True, self._scene.lock)

    def drop_outdated_index(self) -> None:
        if self._indexed_floors != len(self._scene.floors):
            self._indexed_floors = len(self._scene.floors)
            self.index.labels = self.index.landmarks = self._labelled = None
            self.index.usual_excess, self.index.is_dense = math.inf, False
            self._job = self._rebuild()

    def improve(self, steps: int) -> int:
        """Builds on for about `steps` steps, and gives the number used."""
        self.drop_outdated_index()
        used = 0
        try:
            while used < steps and (job := self._job or self._next_warm_up()):
                step = next(job, None)
                if step is None:
                    self._job = None
                used += step or 1
        except BaseException:
            self._indexed_floors = -1  # an interrupted job is spent, so the next call starts afresh
            raise
        return used

    def _rebuild(self) -> Stepper[None]:
        while self._surface.catch_up():
            yield REDRAW_STEPS
        yield from build_index(self._plain)

    def _next_warm_up(self) -> Stepper[None] | None:
        router = self.router(None)
        if router is not self._plain and not self._is_warm and not self.index.is_dense:
            self._is_warm = True
            self._job = warm_up(router)
        return self._job
