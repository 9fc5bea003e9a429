"""WallLines: reads the borders of rock or of forbidden terrain out of a mesh, as short lines with it on their left."""

from __future__ import annotations

from ..._core.buffers import Floats, floats, grown
from ..._core.stack import IndexSet, Stack
from ..data.triangulation import Triangulation, following, preceding

#: The most edges in one line. Longer lines have fewer joints, and shorter ones are a smaller slice of work.
_MOST_EDGES = 24


class WallLines:
    """Each line has one point more, after its end, which says where the wall goes on to."""

    def __init__(self, mesh: Triangulation, solid: int) -> None:
        """`solid` is the bit of paint whose borders it reads."""
        self.mesh = mesh
        self._solid = solid
        #: x and y of each point in pixels, and for each line the number of the point after its last.
        self.xy: Floats = floats(128)
        self.ends = Stack()
        self._count = 0
        self._seen = IndexSet()
        self._next_edge = 0  # where `read_more` goes on
        self._onward = -1

    def read_within(self, left: int, top: int, right: int, bottom: int) -> None:
        """Reads the edges that meet a box, in lattice units."""
        self._count = self.ends.size = self._seen.size = 0
        for triangle in sorted(self.mesh.triangles_in(left, top, right, bottom)):
            for first in range(3 * triangle, 3 * triangle + 3):
                edge = first
                while self._is_new_wall(edge) and self.mesh.meets_box(edge, left, top, right, bottom):
                    edge = self._read_line(edge, left, top, right, bottom)

    def read_more(self) -> bool:
        """Reads the next line of the whole mesh, in place of the last. Says no when there is none."""
        self._count = self.ends.size = 0
        while self._onward < 0 or not self._is_new_wall(self._onward):
            if self._next_edge == len(self.mesh.origin):
                return False
            self._onward = self._next_edge
            self._next_edge += 1
        self._onward = self._read_line(self._onward, 0, 0, self.mesh.width, self.mesh.height)
        return True

    def _read_line(self, edge: int, left: int, top: int, right: int, bottom: int) -> int:
        """Gives the wall's next edge."""
        mesh = self.mesh
        self._add(mesh.origin[edge])
        for _ in range(_MOST_EDGES):
            self._seen.add(edge)
            # Turning through the floor keeps to one side of a pinch.
            edge = mesh.twin[edge]
            while not mesh.paint[edge // 3] & self._solid:
                edge = mesh.twin[preceding(edge)]
            self._add(mesh.origin[edge])
            if self._seen.has(edge) or not mesh.meets_box(edge, left, top, right, bottom):
                break
        self._add(mesh.origin[following(edge)])
        self.ends.push(self._count)
        return edge

    def _is_new_wall(self, edge: int) -> bool:
        twin = self.mesh.twin[edge]
        if twin < 0 or not self.mesh.paint[edge // 3] & self._solid:
            return False
        return not self.mesh.paint[twin // 3] & self._solid and not self._seen.has(edge)

    def _add(self, vertex: int) -> None:
        if 2 * self._count + 2 > len(self.xy):
            self.xy = grown(self.xy, 2 * self._count + 2)
        self.xy[2 * self._count] = self.mesh.left + self.mesh.xy[2 * vertex] * self.mesh.unit
        self.xy[2 * self._count + 1] = self.mesh.top + self.mesh.xy[2 * vertex + 1] * self.mesh.unit
        self._count += 1
