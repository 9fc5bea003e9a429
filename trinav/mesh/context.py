"""SearchContext: what all the searches on one filtered mesh have in common."""

from __future__ import annotations

from typing import Any

from .index.index import Index
from .index.landmarks import VertexDistances
from .query.corridor import CorridorTracer
from .query.move_along_surface import SurfaceMover
from .query.nearest_point import NearestPoint
from .query.point_location import Location
from .query.raycast import Ray
from .search.triangular_expansion import TriangularExpansion
from .search.visibility_graph import VisibilityGraph
from .search.way_out import WayOut


class SearchContext:
    """Holds the visibility graph, and the scratch memory of the work that is never paused."""

    def __init__(
        self,
        nearest_point: NearestPoint,
        uncovered: Any,
        index: Index,
        tracer: CorridorTracer,
        is_editable: bool,
    ) -> None:
        """`uncovered` is as for `WayOut`."""
        self.filtered = filtered = nearest_point.filtered
        self.index = index
        self.graph = VisibilityGraph(filtered, is_editable)
        self.expansion = TriangularExpansion(filtered)
        self.ray = Ray(filtered)
        self.mover = SurfaceMover(filtered)
        self.nearest_point = nearest_point
        self.way_out = WayOut(nearest_point, uncovered)
        self.location = Location(filtered, nearest_point.nearby)
        self.tracer = tracer
        #: The dispatcher for searches that run to their end at once, and those for sliced searches that are not in use.
        self.blocking: Any = None
        self.idle: list[Any] = []
        #: What the link search keeps between queries.
        self.link_cache: Any = None
        self._measures: VertexDistances | None = None

    def measures(self) -> VertexDistances | None:
        landmarks = self.index.landmarks
        if landmarks is None:
            self._measures = None
        elif self._measures is None or self._measures.landmarks is not landmarks:
            self._measures = VertexDistances(landmarks, self.filtered)
        return self._measures
