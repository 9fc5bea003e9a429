"""VisibilityGraph: the straight stretches between corners, found when first needed and kept in a bounded cache."""

from __future__ import annotations

from ..._core.buffers import Floats, Ints, floats, grown, grown_sparse, ints
from ..data import codes
from ..data.filtered_mesh import FilteredMesh
from .triangular_expansion import TriangularExpansion

LEAVING = codes.LEAVING
ARRIVING = codes.ARRIVING

#: The cache holds this many edges, which is about 50 MB, or on a larger floor this many for each vertex.
MOST_EDGES = 3_000_000
EDGES_A_VERTEX = 16


class VisibilityGraph:
    """After `load(state)`, the state's edges are in `edges` from `first` up to `last`, the most bent first.

    An edge is two numbers, side by side so that reading it is one cache miss: its code, as `codes` lays that out,
    and its cost. The edges that a path can go on to taut are those with codes from `bend * LEAVING` up.
    """

    def __init__(self, filtered: FilteredMesh, editable: bool) -> None:
        self.filtered = filtered
        self.first = 0
        self.last = 0
        #: The steps of work done on finding edges. The caller sets it back to zero.
        self.work = 0
        #: How many edges the cache holds, and how many it may before it is emptied.
        self.size = 0
        self.capacity = min(max(MOST_EDGES, EDGES_A_VERTEX * len(filtered.role)), 2**29)
        self._expansion = TriangularExpansion(filtered)
        self._expansion.bounding = editable
        self._editable = editable
        self._fetched = 0.0
        self.clearings = 0
        self.clear()

    def clear(self) -> None:
        self.clearings += 1
        self._ranges: Ints = ints(0)  # first and last edge of each state, or -1
        self.edges: Floats = floats(0)
        self.size = 0
        self._stale = 0  # how many of the edges an edit has outdated
        self._version = self.filtered.version
        # Where edits are expected, for each state: the box that its look passed over, and the mesh's
        # version (less `_version`) when no edit had touched that box.
        self._boxes: Ints = ints(0)
        self._checked: Ints = ints(0)

    def load(self, state: int) -> None:
        if 2 * state >= len(self._ranges) or self._ranges[2 * state] < 0:
            self._find_edges(state)
        elif self.filtered.version != self._version and not self._is_current(state):
            self._stale += (self._ranges[2 * state + 1] - self._ranges[2 * state]) >> 1
            self._find_edges(state)
        self.first = self._ranges[2 * state]
        self.last = self._ranges[2 * state + 1]

    def fetch(self, states: Ints, vertices: Ints, count: int) -> None:
        """Brings the first edges of some vertices into the cache. With no branch in between, they come at once."""
        fetched = 0.0
        for index in range(count if len(self._ranges) >= 4 * len(states) else 0):
            state = states[vertices[index]]
            edge = min(max(self._ranges[2 * max(state, ~state)], 0), len(self.edges) - 9)
            fetched += self.edges[edge] + self.edges[edge + 8]
        self._fetched = fetched

    def load_toward(self, state: int, x: int, y: int, reach: float) -> None:
        """As `load`, but only for a path to (x, y) of at most `reach` units. The edges last until the next call."""
        mesh = self.filtered.mesh
        self._expansion.narrow(mesh.xy[state & ~1], mesh.xy[state | 1], x, y, reach)
        self._look(state)
        self.first = 2 * self.size
        self.last = 2 * (self.size + self._expansion.count)

    def load_vertices(self, first: int, last: int) -> int:
        """Loads the states of the corners among a range of vertices, and gives the steps that this took."""
        for vertex in range(first, last):
            if self.filtered.role[vertex]:
                self.load(2 * vertex)
                self.load(2 * vertex + 1)
        work = self.work + 1
        self.work = 0
        return work

    def _is_current(self, state: int) -> bool:
        if not self._editable:
            return False
        checked = self._version + self._checked[state]
        if self.filtered.version - checked > 64:
            return False
        while checked < self.filtered.version:
            checked += 1
            change = 4 * checked & (len(self.filtered.changes) - 1)
            if (
                self.filtered.changes[change] <= self._boxes[4 * state + 2]
                and self.filtered.changes[change + 1] <= self._boxes[4 * state + 3]
                and self.filtered.changes[change + 2] >= self._boxes[4 * state]
                and self.filtered.changes[change + 3] >= self._boxes[4 * state + 1]
            ):
                return False
        self._checked[state] = checked - self._version
        return True

    def _find_edges(self, state: int) -> None:
        outdated = not self._editable and self.filtered.version != self._version
        if outdated or self.size > self.capacity or 2 * self._stale > self.size + len(self._ranges):
            self.clear()
        self._look(state)
        self._ranges[2 * state] = -1
        if self._editable:
            self._checked[state] = self.filtered.version - self._version
            for index in range(4):
                self._boxes[4 * state + index] = self._expansion.box[index]
        self.size += self._expansion.count
        self._ranges[2 * state + 1] = 2 * self.size
        self._ranges[2 * state] = 2 * (self.size - self._expansion.count)

    def _look(self, state: int) -> None:
        """Writes the edges in sight of a state after those in the cache."""
        expansion = self._expansion
        expansion.look_from_state(state)
        self.work += 1 + expansion.work
        if 2 * state >= len(self._ranges) or 2 * (self.size + expansion.count) > len(self.edges):
            self.reserve(self.size + expansion.count)
        for index in range(expansion.count):
            seen = expansion.count - 1 - index if state & 1 else index  # side 1 has its wall on the left
            leaving = expansion.leaving_bend(state, expansion.states[seen] >> 1)
            arriving = expansion.bends[seen]
            edge = 2 * (self.size + index)
            self.edges[edge] = leaving * LEAVING + (arriving << ARRIVING) + expansion.states[seen]
            self.edges[edge + 1] = expansion.costs[seen]

    def reserve(self, edges: int) -> None:
        """Makes room for that many edges in all."""
        states = 2 * len(self.filtered.role)
        if not len(self.edges):  # growing would copy megabytes in the middle of some frame
            edges = max(edges, min(EDGES_A_VERTEX * len(self.filtered.role), MOST_EDGES))
        if 2 * states > len(self._ranges):
            if self._editable:
                self._boxes = grown_sparse(self._boxes, 4 * states)
                self._checked = grown_sparse(self._checked, states)
            self._ranges = grown(self._ranges, 2 * states, -1)[: 2 * states]
        if 2 * edges > len(self.edges):
            room = max(2 * edges + 512, len(self.edges) * 3 // 2)
            self.edges = grown(self.edges[: 2 * self.size], room)  # the unused rest may be most of it
