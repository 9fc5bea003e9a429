"""Index: what is known in advance about a mesh's plain floor."""

from __future__ import annotations

from typing import Any

from ..search.visibility_graph import VisibilityGraph
from .hub_labels import HubLabels
from .landmarks import Landmarks


class Index:
    """Either part may be missing."""

    def __init__(self) -> None:
        self.clear()

    def clear(self) -> None:
        self.labels: HubLabels | None = None
        self.landmarks: Landmarks | None = None
        #: On open ground: by how many lattice units a path is seldom longer than a straight line. Elsewhere infinite.
        self.usual_excess = float("inf")
        #: Whether each corner sees so many others that the graph cannot be kept.
        self.is_dense = False
        #: The plain floor's graph, from when the work on the index begins; and a search context on that floor.
        self.graph: VisibilityGraph | None = None
        self.context: Any = None
