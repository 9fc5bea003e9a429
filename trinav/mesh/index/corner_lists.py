"""CornerLists: the corners in view of a point, read from a list for its triangle in place of a sweep.

An entry is a corner's state and the cone through which that corner sees the triangle. Most corners lead only
into some small dead end. Those are not listed: a triangle just notes which dead ends it sees into, and a query
whose other end lies in one of them sweeps after all.
"""

from __future__ import annotations

import numpy as np

from ..._core.buffers import Ints, as_ints, ints
from ..data import codes
from ..data.filtered_mesh import FilteredMesh
from ..query.point_location import Location
from ..search.triangular_expansion import TriangularExpansion

MOST_LISTED = codes.MOST_LISTED


class CornerLists:
    """`CornerLister` fills it."""

    def __init__(self, filtered: FilteredMesh, tour: Ints) -> None:
        self.mesh = filtered.mesh
        self.tour = tour
        count = len(tour) // 2
        #: Where each triangle's entries start. One whose list would be too long has none.
        self.firsts: Ints = ints(count + 1)
        #: Three numbers of 21 bits: the state, and the cone's right and left sides. A side is twice a vertex, for
        #: the ray toward it, which is outside the cone; or that plus 1, for the ray away from it, which is inside.
        self.entries: Ints = as_ints([], "longlong")
        #: For each triangle, 128 bits: one for each stretch of the tour, set if it sees into a dead end there.
        self.sees_into: Ints = as_ints(np.zeros(16 * count, np.uint8), np.uint8)
        self.stretch = int(np.max(tour)) // 128 + 1
        self.filtered = filtered
        self._fetched = 0

    def new_expansion(self) -> TriangularExpansion:
        """One that `look` can fill."""
        expansion = TriangularExpansion(self.filtered)
        expansion.tour = self.tour
        expansion.reserve(MOST_LISTED + 1)
        return expansion

    def fetch(self, one: int, other: int) -> None:
        """Starts to bring the lists of two triangles into the cache, while the caller does something else."""
        self._fetched = self.entries[self.firsts[one]] ^ self.entries[self.firsts[other]]
        self._fetched ^= self.sees_into[16 * one] ^ self.sees_into[16 * other]
        self._fetched ^= self.tour[2 * one] ^ self.tour[2 * other]

    def look(self, expansion: TriangularExpansion, location: Location, other_triangle: int) -> None:
        """Finds the corners at which a path to a point of the other triangle can start; to any point if that is -1."""
        if self._needs_sweep(location, other_triangle):
            expansion.look_from_location(location, other_triangle)
            return
        mesh = self.mesh
        eye_x = location.x
        eye_y = location.y
        first = self.firsts[location.triangle]
        last = self.firsts[location.triangle + 1]
        count = 0
        for index in range(first, last):
            state = self.entries[index] & 0x1FFFFF
            right = (self.entries[index] >> 21) & 0x1FFFFF
            left = self.entries[index] >> 42
            x = mesh.xy[state & ~1] - eye_x
            y = mesh.xy[state | 1] - eye_y
            is_left_of_right = x * (mesh.xy[right | 1] - eye_y) > y * (mesh.xy[right & ~1] - eye_x)
            is_right_of_left = x * (mesh.xy[left | 1] - eye_y) < y * (mesh.xy[left & ~1] - eye_x)
            expansion.states[count] = state
            count += (right + is_left_of_right) & (left + is_right_of_left) & 1
        expansion.take_states(eye_x, eye_y, count)
        expansion.work += (last - first) >> 6

    def _needs_sweep(self, location: Location, other_triangle: int) -> bool:
        triangle = location.triangle
        if other_triangle < 0 or self.firsts[triangle] == self.firsts[triangle + 1]:
            return True
        number = self.tour[2 * other_triangle]
        bit = number // self.stretch
        if (self.sees_into[16 * triangle + (bit >> 3)] >> (bit & 7)) & (number > 0):
            return True
        return not location.strictly_inside and location.is_on_vertex()
