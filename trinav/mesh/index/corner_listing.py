"""CornerLister: makes the corner lists, by sweeping from each corner over the places that can turn at it.

A path comes to a corner from beside its near wall, and turns toward its far wall. If a small dead end lies along the
far wall, the path can keep out of that only by coming from within the *limit*, the lid's line prolonged:

    limit . . . . . v-------  lid
                   # #   dead end
       near wall  # # #  far wall
"""

from __future__ import annotations

from ..._core.buffers import Ints, grown, ints
from ..._core.stack import Stack
from ..data import codes
from ..data.filtered_mesh import FilteredMesh
from ..data.triangulation import following, preceding
from .corner_lists import CornerLists

DEAD_END = codes.DEAD_END
MOST_LISTED = codes.MOST_LISTED

#: A dead end is small if it takes no more than this many of the 128 stretches of the tour.
SMALL = 2

# What a sweep does to each triangle that it meets.
MARK, COUNT, WRITE = range(3)


class CornerLister:
    """Call `count` over all the vertices, then `lay_out`, then `write` over all of them, in ranges of any size."""

    def __init__(self, filtered: FilteredMesh, lists: CornerLists) -> None:
        self.filtered = filtered
        self.mesh = filtered.mesh
        self._lists = lists
        # How many entries each triangle has; after `lay_out`, where its next one goes, or -1.
        self._slots: Ints = ints(len(self._lists.tour) // 2)
        self._cones = Stack()  # the half-edge entered, and the two sides
        self._fan = Stack()  # the half-edges that leave the corner, from its near wall to its far wall
        self._job = MARK
        self._state = self._first_bit = self._last_bit = self._work = 0

    def count(self, first: int, last: int) -> int:
        """Gives the steps used."""
        return self._sweep_vertices(first, last, COUNT)

    def lay_out(self) -> None:
        size = 0
        for triangle in range(len(self._slots)):
            count = self._slots[triangle]
            self._slots[triangle] = size if count <= MOST_LISTED else -1
            size += count if count <= MOST_LISTED else 0
            self._lists.firsts[triangle + 1] = size
        self._lists.entries = grown(self._lists.entries, size + 1)

    def write(self, first: int, last: int) -> int:
        """Gives the steps used."""
        return self._sweep_vertices(first, last, WRITE)

    def _sweep_vertices(self, first: int, last: int, job: int) -> int:
        self._work = 0
        for state in range(2 * first, 2 * last):
            if self.filtered.role[state >> 1]:
                self._state = state
                self._open_fan()
                lid = self._find_lid()
                self._job = job
                self._sweep_between(-1, lid)
                if job == COUNT and lid < self._fan.size:
                    behind = 2 * (self._fan.items[lid] // 3)
                    self._first_bit = self._lists.tour[behind] // self._lists.stretch
                    self._last_bit = (self._lists.tour[behind + 1] - 1) // self._lists.stretch
                    self._job = MARK
                    self._sweep_between(lid, self._fan.size)
        return 1 + (self._work >> 5)

    def _open_fan(self) -> None:
        fan = self._fan
        fan.size = 0
        edge = self.filtered.wedge[self._state >> 1]
        fan.push(edge)
        while not self.filtered.is_wall[preceding(edge)]:
            edge = self.mesh.twin[preceding(edge)]
            fan.push(edge)
        for index in range(0 if self._state & 1 else fan.size // 2):  # side 0 turns to the right
            edge = fan.items[index]
            fan.items[index] = fan.items[fan.size - 1 - index]
            fan.items[fan.size - 1 - index] = edge
        self._work += fan.size

    def _find_lid(self) -> int:
        """The first spoke that leads into a small dead end, or else the far wall."""
        for spoke in range(1, self._fan.size):
            behind = 2 * (self._fan.items[spoke] // 3)
            number = self._lists.tour[behind]
            is_inward = number > self._lists.tour[2 * (self._fan.items[spoke - 1] // 3)]
            if is_inward and self._lists.tour[behind + 1] - number <= SMALL * self._lists.stretch:
                return spoke
        return self._fan.size

    def _end_of(self, spoke: int) -> int:
        """The vertex that a spoke of the fan leads to. Spoke 0 is the near wall, and the last is the far wall."""
        is_last = spoke == self._fan.size
        edge = self._fan.items[spoke - is_last]
        return self.mesh.origin[preceding(edge) if (self._state & 1) == is_last else following(edge)]

    def _sweep_between(self, first: int, last: int) -> None:
        """Sweeps from the limit that one spoke sets, or for -1 from the near wall, to the limit that another sets."""
        leftward = self._state & 1
        anywhere = self._state | 1
        has_begun = first < 0 or self._past_limit(0, first) >= 0
        for spoke in range(last):
            if self._past_limit(spoke, last) > 0:
                break
            near = 2 * self._end_of(spoke)
            if not has_begun:
                has_begun = self._past_limit(spoke + 1, first) > 0
                if not has_begun:
                    continue
                near = 2 * self._end_of(first) + 1
            is_cut = self._past_limit(spoke + 1, last) > 0
            limit = 2 * self._end_of(last) + 1 if is_cut else anywhere
            far = limit if is_cut else 2 * self._end_of(spoke + 1)
            edge = self._fan.items[spoke]
            self._visit(edge // 3, anywhere if leftward else limit, limit if leftward else anywhere)
            if self._past_limit(spoke, last) < 0:
                onward = self.filtered.portals[4 * preceding(edge) + 2]
                self._sweep(onward, near if leftward else far, far if leftward else near)

    def _past_limit(self, spoke: int, pivot: int) -> int:
        """Positive where a spoke is less than half a turn before a later one, and so past the limit that this sets."""
        turn = self.mesh.turn(self._state >> 1, self._end_of(spoke), self._end_of(pivot))
        return turn if self._state & 1 else -turn

    def _sweep(self, edge: int, right: int, left: int) -> None:
        """Follows the cone between two sides from a portal's exit. A vertex inside the cone splits it in two."""
        cones = self._cones
        while edge >= 0 or cones.size:
            if edge < 0:
                left = cones.pop()
                right = cones.pop()
                edge = cones.pop()
            edge &= DEAD_END - 1
            self._visit(edge // 3, right, left)
            vertex = self.mesh.origin[edge + 2 if edge % 3 == 0 else edge - 1]
            if self._leftness(right, vertex) <= 0:
                edge = self.filtered.portals[4 * edge + 2]
                continue
            if self._leftness(left, vertex) < 0:
                if self.filtered.portals[4 * edge + 2] >= 0:
                    cones.push(self.filtered.portals[4 * edge + 2])
                    cones.push(2 * vertex)
                    cones.push(left)
                left = 2 * vertex
            edge = self.filtered.portals[4 * edge + 3]

    def _leftness(self, side: int, vertex: int) -> int:
        """Positive where a vertex is left of a cone's side."""
        turn = self.mesh.turn(self._state >> 1, side >> 1, vertex)
        return -turn if side & 1 else turn

    def _visit(self, triangle: int, right: int, left: int) -> None:
        self._work += 1
        if self._job == MARK:
            for bit in range(self._first_bit, self._last_bit + 1):
                self._lists.sees_into[16 * triangle + (bit >> 3)] |= 1 << (bit & 7)
        elif self._slots[triangle] >= 0:
            if self._job == WRITE:
                self._lists.entries[self._slots[triangle]] = (left << 42) + (right << 21) + self._state
            self._slots[triangle] += 1
