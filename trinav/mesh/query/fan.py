"""Fan: the far edges of the triangles that touch an eye, in order of angle."""

from __future__ import annotations

from ..._core.buffers import Ints, grown, ints
from ..data.filtered_mesh import FilteredMesh
from ..data.triangulation import following


class Fan:
    """The first `count` of `edges` are half-edges with the eye on their left. Angles grow leftward."""

    def __init__(self, filtered: FilteredMesh) -> None:
        self.filtered = filtered
        self.mesh = filtered.mesh
        self.edges: Ints = ints(16)
        self.count = 0
        #: The eye, in lattice units.
        self.x = 0
        self.y = 0
        self._zero_x = 1  # the direction that angles are measured from
        self._zero_y = 0

    def begin(self, x: int, y: int) -> None:
        self.x = x
        self.y = y
        self.count = 0

    def add(self, edge: int) -> None:
        """Adds a half-edge of an open triangle at the eye, unless the eye sees it end on."""
        if self.mesh.side(edge, self.x, self.y) > 0:
            if self.count == len(self.edges):
                self.edges = grown(self.edges, self.count + 1)
            self.edges[self.count] = edge
            self.count += 1

    def add_triangle(self, triangle: int) -> None:
        for edge in range(3 * triangle, 3 * triangle + 3):
            self.add(edge)

    def ray_x(self, edge: int) -> int:
        """From the eye to where a half-edge starts."""
        return self.mesh.xy[2 * self.mesh.origin[edge]] - self.x

    def ray_y(self, edge: int) -> int:
        return self.mesh.xy[2 * self.mesh.origin[edge] + 1] - self.y

    def sort(self) -> None:
        """Sorts the edges so that they start after a wall, if there is one."""
        if not self.count:
            return
        self.sort_from(self.ray_x(self.edges[0]), self.ray_y(self.edges[0]))
        before = self.edges[self.count - 1]
        for index in range(self.count):
            edge = self.edges[index]
            is_joined = self.mesh.origin[following(before)] == self.mesh.origin[edge]
            if not is_joined:
                self.sort_from(self.ray_x(edge), self.ray_y(edge))
                return
            before = edge

    def sort_from(self, x: int, y: int) -> None:
        """Sorts the edges by the angle from a direction to where they start."""
        self._zero_x = x
        self._zero_y = y
        for index in range(1, self.count):
            edge = self.edges[index]
            slot = index
            while slot > 0:
                other = self.edges[slot - 1]
                if not self.is_before(
                    self.ray_x(edge), self.ray_y(edge), self.ray_x(other), self.ray_y(other)
                ):
                    break
                self.edges[slot] = other
                slot -= 1
            self.edges[slot] = edge

    def is_before(self, x: int, y: int, other_x: int, other_y: int) -> bool:
        """Whether one direction comes before another in the latest sort."""
        is_early = self._is_in_first_half(x, y)
        if is_early != self._is_in_first_half(other_x, other_y):
            return is_early
        return x * other_y > y * other_x

    def _is_in_first_half(self, x: int, y: int) -> bool:
        across = self._zero_x * y - self._zero_y * x
        return across > 0 or (across == 0 and self._zero_x * x + self._zero_y * y > 0)
