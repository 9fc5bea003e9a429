"""Index: what is known in advance about a mesh's plain floor."""

from __future__ import annotations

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
