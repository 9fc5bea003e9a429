"""LedgeCache: the `Ledges` of one map, built when first needed."""

from __future__ import annotations

from typing import Any
from weakref import WeakValueDictionary

from .._core.arguments import Point
from .._core.lru import keep
from ..scene.query_filter import QueryFilter
from ..scene.scene import Scene
from ..scheduling.scheduler import Scheduler
from .jumping import Jumping
from .ledges import Ledges, get_ready, move_to_scene

#: Besides those that something holds, this many are kept: the latest asked for.
_MOST_IDLE = 4
#: An agent makes do with the ledges of one whose speed is at least this share of its own.
_SIMILAR = 0.97


class LedgeCache:
    """Its caller holds the lock. The scheduler's spare budget goes to each for as long as it is kept."""

    def __init__(self, scene: Scene, scheduler: Scheduler) -> None:
        self._scene, self._scheduler = scene, scheduler
        self._alive: WeakValueDictionary[Any, Ledges] = WeakValueDictionary()
        self._latest: dict[Any, Ledges] = {}

    def get(self, size: Point, speed: float, jumping: Jumping, query_filter: QueryFilter) -> Ledges:
        """Before the first update there is no frame to hold up, so they are built now."""
        key = (size, jumping, query_filter.key, query_filter.links), speed
        ledges = self._alive.get(key)
        if ledges is None:
            ledges = self._alive[key] = Ledges(self._scene, size, speed, jumping, query_filter)
            finder: Any = ledges
            self._scheduler.maintain(finder)
            if not self._scene.frame:
                get_ready(ledges)
        keep(self._latest, key, ledges, _MOST_IDLE)
        return ledges

    def similar(self, size: Point, speed: float, jumping: Jumping, query_filter: QueryFilter) -> Ledges:
        """For that speed or a little less, so that a crowd with random speeds needs few."""
        body = size, jumping, query_filter.key, query_filter.links
        known = [each for other, each in self._alive if other == body]
        # A speed that differs from the others may be one of many, or on its way down.
        new = 0.5 * (1.0 + _SIMILAR) * speed if known else speed
        speeds = [each for each in known if _SIMILAR * speed <= each <= speed]
        return self.get(size, max(speeds, default=new), jumping, query_filter)

    def take_over(self, scene: Scene) -> None:
        self._scene = scene
        self._latest.clear()
        for ledges in list(self._alive.values()):
            move_to_scene(ledges, scene)

    def let_go(self) -> None:
        self._latest.clear()
