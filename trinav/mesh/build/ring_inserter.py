"""RingInserter: triangulates rings with the mesh's own editor, which can stop after any vertex. A library cannot."""

from __future__ import annotations

import math

import numpy as np

from ..._core.buffers import Floats, Ints, ints
from ..._core.stack import Stack
from ...geometry.flat_rings import successors
from ...scene import query_filter
from ..data.lattice import Lattice
from ..data.triangulation import Triangulation, following
from .constraint_insertion import ConstraintInserter
from .triangle_editor import TriangleEditor

BLOCKED, PLAIN = query_filter.BLOCKED, query_filter.PLAIN
#: In lattice units: the most by which snapping changes the length of a segment.
_SNAPPED = 16.0
#: Vertices that are fewer places apart in the rings are taken to lie close together.
_CLOSE = 4


class RingInserter:
    """Call `insert_vertices`, `insert_segments` and `fill`, each until it gives 0.

    Each works for about `steps` steps, and gives the number used. The floor is what an odd number of rings hold.
    """

    def __init__(self, lattice: Lattice, xy: Floats, ends: Ints) -> None:
        self.mesh = Triangulation(lattice)
        frame = np.array([(0, 0), (lattice.width, 0), (lattice.width, lattice.height), (0, lattice.height)])
        origin, twin = np.array([0, 1, 2, 2, 3, 0]), np.array([-1, -1, 5, -1, -1, 2])
        self.mesh.fill(frame, lattice.to_pixels(frame), origin, twin, np.array([BLOCKED, BLOCKED]))
        list(self.mesh.seed_in_bands())
        self._editor = TriangleEditor(self.mesh)
        self._editor.begin()
        self._inserter = ConstraintInserter(self._editor)
        self._xy = xy
        self._after: Ints = successors(ends)
        self._placed: Ints = ints(len(self._after))  # the vertex at each point
        self._placed[0] = self._inserter.insert_vertex(xy[0], xy[1], -1)
        self._stride = self._point = 1 << (len(xy) // 2 - 1).bit_length()
        self._segment = 0
        self._is_seen: Ints = ints(0)
        self._waiting = Stack()
        self._lost = 0.0  # the length of the segments, less that of the walls which `fill` has met

    def insert_vertices(self, steps: int) -> int:
        """They go in from coarse to fine, because in order each would undo the last's flips."""
        used = 0
        while self._stride and used < steps:
            at = self._point
            if at >= len(self._placed):
                self._stride = self._point = self._stride >> 1
                continue
            near = self._placed[at - self._stride] if self._stride < _CLOSE else -1
            self._placed[at] = self._inserter.insert_vertex(self._xy[2 * at], self._xy[2 * at + 1], near)
            self._point += 2 * self._stride
            used += 1 + self._spent()
        return used

    def insert_segments(self, steps: int) -> int:
        used = 0
        while self._segment < len(self._placed) and used < steps:
            start, end = self._placed[self._segment], self._placed[self._after[self._segment]]
            self._segment += 1
            self._inserter.insert_segment(start, end)
            self._lost += self._length(start, end) - (_SNAPPED if self._inserter.vertices.size else 0.0)
            used += self._spent()
        return used

    def fill(self, steps: int) -> int:
        """Floods inward from the frame. Rock and floor change places at each wall."""
        mesh, waiting = self.mesh, self._waiting
        if not len(self._is_seen):
            self._is_seen = ints(len(mesh.kind))
            waiting.push(mesh.leaving[0] // 3)
            self._is_seen[mesh.leaving[0] // 3] = 1
        count = 0
        while waiting.size and count < 4 * steps:
            triangle = waiting.pop()
            is_floor = mesh.kind[triangle] == PLAIN
            count += 1
            for edge in range(3 * triangle, 3 * triangle + 3):
                mesh.slack[mesh.origin[edge]] = 1
                is_wall = self._editor.flow[edge] & 1 != 0
                if is_wall and is_floor:
                    self._lost -= self._length(mesh.origin[edge], mesh.origin[following(edge)])
                if mesh.twin[edge] >= 0 and not self._is_seen[mesh.twin[edge] // 3]:
                    beyond = mesh.twin[edge] // 3
                    self._is_seen[beyond] = 1
                    waiting.push(beyond)
                    if is_floor != is_wall:
                        mesh.kind[beyond] = PLAIN
                        mesh.paint[beyond] = 0
        return (count + 3) // 4

    def has_lost_a_wall(self) -> bool:
        """Whether two segments fell together, as do the sides of a wall that is thinner than the lattice resolves."""
        return self._lost > _SNAPPED + 1e-9 * self.mesh.width * math.sqrt(float(len(self._placed)))

    def _spent(self) -> int:
        """The steps that the latest insertion took."""
        changed = self._editor.triangles.size
        self._editor.triangles.size = self._inserter.vertices.size = 0
        return 1 + changed // 2

    def _length(self, one: int, other: int) -> float:
        run = float(self.mesh.xy[2 * one] - self.mesh.xy[2 * other])
        rise = float(self.mesh.xy[2 * one + 1] - self.mesh.xy[2 * other + 1])
        return math.sqrt(run * run + rise * rise)
