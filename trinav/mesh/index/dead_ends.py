"""DeadEnds: finds the dead ends of a floor, which a path enters only to start or end there.

Peeling off, again and again, each triangle that has one neighbour left leaves trees of triangles that hang on
the rest by a single edge. A tour numbers each tree so that everything behind an edge is one range.
"""

from __future__ import annotations

from ..._core.buffers import Ints, ints
from ..data import codes
from ..data.filtered_mesh import FilteredMesh
from ..data.triangulation import following, preceding

DEAD_END = codes.DEAD_END


class DeadEnds:
    """Call `peel` over all the triangles, then `number` over all of `peeled_count`, in ranges of any size."""

    def __init__(self, filtered: FilteredMesh) -> None:
        self.filtered = filtered
        count = len(self.filtered.portals) // 12
        #: For each triangle, its number on the tour and the end of the range behind it. Outside dead ends it
        #: is 0, which no range holds.
        self.tour: Ints = ints(2 * count)
        self.peeled_count = 0
        self._peeled: Ints = ints(count)  # the half-edge by which each one hung on, in the order of peeling
        self._sizes: Ints = ints(count, 1)  # how many triangles are in and behind each; negative once peeled
        self._next_free: Ints = ints(count)  # the first number in each one's range that is not given out
        self._given = 1

    def peel(self, first: int, last: int) -> None:
        for seed in range(first, last):
            triangle = seed
            while self._sizes[triangle] > 0:
                edge = self._only_exit(triangle)
                if edge < 0:
                    break
                self._peeled[self.peeled_count] = edge
                self.peeled_count += 1
                parent = self.filtered.mesh.twin[edge] // 3
                self._sizes[parent] += self._sizes[triangle]
                self._sizes[triangle] = -self._sizes[triangle]
                triangle = parent

    def number(self, first: int, last: int) -> None:
        """Gives out the ranges, parents first, and marks the portals that lead in."""
        for index in range(first, last):
            edge = self._peeled[self.peeled_count - 1 - index]
            mouth = self.filtered.mesh.twin[edge]
            triangle = edge // 3
            size = -self._sizes[triangle]
            if self._sizes[mouth // 3] > 0:
                start = self._given
                self._given += size
            else:
                start = self._next_free[mouth // 3]
                self._next_free[mouth // 3] += size
            self.tour[2 * triangle] = start
            self.tour[2 * triangle + 1] = start + size
            self._next_free[triangle] = start + 1
            self.filtered.portals[4 * following(mouth) + 2] = self.filtered.portals[
                4 * preceding(mouth) + 3
            ] = edge + DEAD_END

    def _only_exit(self, triangle: int) -> int:
        """The half-edge to the triangle's one neighbour that is not peeled, or -1. Clears old marks too."""
        only = -1
        exits = 0
        for edge in range(3 * triangle, 3 * triangle + 3):
            if not self.filtered.is_wall[edge]:
                twin = self.filtered.mesh.twin[edge]
                self.filtered.portals[4 * following(edge) + 2] = self.filtered.portals[
                    4 * preceding(edge) + 3
                ] = twin
                if self._sizes[twin // 3] > 0:
                    only = edge
                    exits += 1
        return only if exits == 1 else -1
