"""Borders: the edges across which the cost changes, and what a lattice point lies on."""

from __future__ import annotations

from ..data.filtered_mesh import FilteredMesh
from ..query.polyline import Polyline

#: A point within this many units of a border is on it. Steiner points are rounded down to the lattice.
ON_BORDER = 1.5


class Borders:
    """Those of one filtered mesh."""

    def __init__(self, filtered: FilteredMesh) -> None:
        self.filtered = filtered
        self.mesh = filtered.mesh

    def corner_at(self, triangle: int, x: int, y: int) -> int:
        """The triangle's half-edge that starts at a point, or -1."""
        for edge in range(3 * triangle, 3 * triangle + 3):
            vertex = self.mesh.origin[edge]
            if self.mesh.xy[2 * vertex] == x and self.mesh.xy[2 * vertex + 1] == y:
                return edge
        return -1

    def border_at(self, triangle: int, x: int, y: int) -> int:
        """An open triangle's half-edge that is a border and that a point lies on, or -1."""
        for edge in range(3 * triangle, 3 * triangle + 3):
            if self.passes(edge, x, y):
                return edge
        return -1

    def add_point(self, polyline: Polyline, triangle: int, x: int, y: int) -> None:
        """Adds a lattice point of a triangle to a polyline: if it is a vertex, with the digits that the user gave."""
        corner = self.corner_at(triangle, x, y)
        if corner >= 0:
            polyline.add_vertex(self.mesh.origin[corner])
        else:
            polyline.add(self.mesh.left + x * self.mesh.unit, self.mesh.top + y * self.mesh.unit, -1)

    def passes(self, edge: int, x: int, y: int) -> bool:
        """Whether a half-edge is a border that a point lies on."""
        return self.is_border(edge) and self.mesh.distance(edge, x, y) <= ON_BORDER

    def is_border(self, edge: int) -> bool:
        """Whether the cost changes across a half-edge that can be crossed."""
        return (
            not self.filtered.is_wall[edge]
            and self.filtered.portals[4 * (edge + 2 if edge % 3 == 0 else edge - 1) + 3] < 0
        )
