"""SearchContext: what all the searches on one filtered mesh have in common."""

from __future__ import annotations

from typing import Any
from weakref import WeakSet

from ..scene.body_outline import BodyOutline
from .index.index import Index
from .index.landmarks import VertexDistances
from .query.corridor import CorridorTracer
from .query.move_along_surface import SurfaceMover
from .query.nearest_point import NearestPoint
from .query.point_location import Location
from .query.raycast import Ray
from .search.triangular_expansion import TriangularExpansion
from .search.visibility_graph import VisibilityGraph
from .terrain.cost_landmarks import CostLandmarks
from .terrain.link_table import LinkTable
from .terrain.shortcuts import Shortcuts
from .terrain.steiner_graph import SteinerGraph

#: After this many edits with no search, the landmarks are no longer kept up to date.
IDLE_EDITS = 1024


class SearchContext:
    """Holds the visibility graph, and the scratch memory of the work that is never paused."""

    def __init__(
        self,
        nearest_point: NearestPoint,
        way_out: Any,
        index: Index,
        tracer: CorridorTracer,
        is_editable: bool,
    ) -> None:
        """`way_out` is a `WayOut` for the same floor, or None if no query starts here."""
        self.filtered = filtered = nearest_point.filtered
        self.index = index
        self.graph = VisibilityGraph(filtered, is_editable)
        self.expansion = TriangularExpansion(filtered)
        self.ray = Ray(filtered)
        self.mover = SurfaceMover(filtered)
        self.nearest_point = nearest_point
        self.way_out = way_out
        self.location = Location(filtered, nearest_point.nearby)
        self.tracer = tracer
        #: The dispatcher for searches that run to their end at once, and those for sliced searches that are not in use.
        self.blocking: Any = None
        self.idle: list[Any] = []
        #: If it is lent to one set of keys after another: the work of the queries under way, which must end first.
        self.queries: WeakSet[Any] | None = None
        #: The steps that readying it for a filter took, which the next sliced search counts as its own.
        self.unpaid_steps = 0
        #: What the searches with terrain or links have in common.
        self.links = LinkTable(nearest_point)
        self.steiner_graph = SteinerGraph(filtered, self.links)
        self.cost_landmarks = CostLandmarks(self.steiner_graph)
        self.shortcuts = Shortcuts(filtered)
        #: The steps that those searches have taken since `improve` was last called.
        self.searched_steps = 0
        self._searched_at = filtered.version
        self._measures: VertexDistances | None = None

    def catch_up(self) -> int:
        """Readies the Steiner graph for a search. Gives the steps used."""
        self._searched_at = self.filtered.version
        return self.steiner_graph.catch_up() + self.shortcuts.catch_up(self.steiner_graph.is_rough)

    def improve(self, steps: int) -> int:
        """Spends about `steps` steps on `cost_landmarks`, and gives the number used: 0 if they are whole."""
        self.searched_steps = 0
        if not (self.filtered.weighted or self.links.count):
            return 0
        if self.filtered.version - self._searched_at > IDLE_EDITS:
            return 0
        self.filtered.catch_up()
        return self.steiner_graph.catch_up() + self.cost_landmarks.improve(steps)

    def needs_index(self) -> bool:
        """Whether its searches gain from the index of the plain floor."""
        return not (self.filtered.weighted and self.steiner_graph.is_rough)

    def plain(self) -> SearchContext | None:
        """A context on the plain floor, which uses the whole index; None while that floor is out of date."""
        index = self.index
        if index.graph is None:
            return None
        filtered = index.graph.filtered if index.labels is None else index.labels.filtered
        context: SearchContext | None = index.context
        if context is None or context.filtered is not filtered:
            context = SearchContext(
                NearestPoint(filtered, filtered, BodyOutline()), None, index, self.tracer, False
            )
            if index.labels is None:
                context.graph = index.graph
            index.context = context
        return context

    def measures(self) -> VertexDistances | None:
        landmarks = self.index.landmarks
        if landmarks is None:
            self._measures = None
        elif self._measures is None or self._measures.landmarks is not landmarks:
            self._measures = VertexDistances(landmarks, self.filtered)
        return self._measures
