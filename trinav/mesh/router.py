"""Router: what all the searches on one filtered mesh have in common."""

from __future__ import annotations

from typing import Any

from .corridor import CorridorTracer
from .graph import Graph
from .index import Index
from .landmarks import Measures
from .ray import Ray
from .sight import Sight
from .spot import Spot
from .standing import Standing
from .walker import Walker
from .way_out import WayOut


class Router:
    """Holds the visibility graph, and the scratch memory of the work that is never paused."""

    def __init__(self, standing: Standing, uncovered: Any, index: Index, tracer: CorridorTracer) -> None:
        """`uncovered` is as for `WayOut`. Without it, no edits are expected."""
        self.ground = ground = standing.ground
        self.index = index
        self.graph = Graph(ground, uncovered is not None)
        self.sight = Sight(ground)
        self.ray = Ray(ground)
        self.walker = Walker(ground)
        self.standing = standing
        self.way_out = WayOut(standing, uncovered)
        self.spot = Spot(ground, standing.ripple)
        self.tracer = tracer
        #: The leg for searches that run to their end at once, and those for sliced searches that are not in use.
        self.blocking_leg: Any = None
        self.idle_legs: list[Any] = []
        #: What the link search keeps between queries.
        self.link_cache: Any = None
        self._measures: Measures | None = None

    def measures(self) -> Measures | None:
        landmarks = self.index.landmarks
        if landmarks is None:
            self._measures = None
        elif self._measures is None or self._measures.landmarks is not landmarks:
            self._measures = Measures(landmarks, self.ground)
        return self._measures
