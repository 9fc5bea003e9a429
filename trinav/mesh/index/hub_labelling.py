"""HubLabeller: makes the labels, by one pruned search from each corner in turn.

The search from a hub gives an entry to each corner that it reaches, but stops wherever the earlier hubs
already give a way that is as short. Important corners come first, so the later searches stop almost at once.
"""

from __future__ import annotations

from ..._core.buffers import Floats, Ints, floats, grown_sparse, ints
from ..._core.heap import Heap
from ..data import codes
from ..search.triangular_expansion import TriangularExpansion
from ..search.visibility_graph import VisibilityGraph
from .corner_lists import CornerLists
from .hub_labels import HubLabels
from .hub_order import HubOrder

FAR = float("inf")
LEAVING, ARRIVING, STATE_MASK, BEND_MASK = codes.EDGE_CODE
HUB_BITS = codes.HUB_BITS
FINE = codes.FINE

#: Ways that differ by fewer lattice units than this are equally short.
TIE = 1e-2


class HubLabeller:
    """`begin` a search and `advance` it until it is done, for each hub; then `write` the labels."""

    def __init__(self, graph: VisibilityGraph, order: HubOrder) -> None:
        vertices = len(graph.filtered.role)
        self.done = True
        self.hubs = 0
        self.entries = 0
        self._graph = graph
        self._order = order
        self._expansion = TriangularExpansion(graph.filtered)
        # Each vertex has a block in the pool: where that starts, and how much of it is used. A full block,
        # which is one whose size is a power of two, moves to a new one of twice the size.
        self._blocks: Ints = ints(2 * vertices)
        self._pool_size = 0
        self._pool_hubs: Ints = ints(0)
        self._pool_distances: Floats = floats(0)
        # For each entry: twice the node that its path goes on to, plus the side that it leaves by. Node 0 is none.
        self._pool_nodes: Ints = ints(0)
        self._trails: Ints = ints(2)  # as in the labels
        self._trail_count = 1
        self._is_hub: Ints = ints(vertices)
        self._from_root: Floats = floats(vertices, FAR)  # by hub number: the root's own entries
        # The search's scratch. For each vertex: its cost; the state and bend that it is reached with, the
        # state being ~itself once expanded; the vertex before it; and its node in `trails`, or in a sample tree.
        self._costs: Floats = floats(vertices, FAR)
        self._states: Ints = ints(vertices)
        self._bends: Ints = ints(vertices)
        self._parents: Ints = ints(vertices)
        self._nodes: Ints = ints(vertices)
        self._reached: Ints = ints(vertices)
        self._reached_count = 0
        # The vertices that got an entry, in order; and for each vertex, the nodes in its branch and its largest child.
        self._kept: Ints = ints(vertices)
        self._kept_count = 0
        self._sizes: Ints = ints(vertices)
        self._heavy: Ints = ints(vertices)
        self._open = Heap()
        self._root = 0
        self._is_sample = False
        self._written = 1

    def is_hub(self, vertex: int) -> bool:
        return self._is_hub[vertex] != 0

    def begin(self, root: int, is_sample: bool) -> None:
        """Starts the search from a new hub, or one that only adds a tree to the order's sample."""
        self._root = root
        self._is_sample = is_sample
        self.done = False
        first = self._blocks[2 * root]
        for entry in range(first, first + self._blocks[2 * root + 1]):
            self._from_root[self._pool_hubs[entry]] = self._pool_distances[entry]
        self._reach(2 * root, 0.0, 0, -1)

    def advance(self, steps: int) -> int:
        work = 0  # in 256ths of a step
        while self._open.size and work >> 8 < steps:
            vertex = self._open.pop()
            state = self._states[vertex]
            if state < 0:
                continue
            self._states[vertex] = ~state
            work += 64 + self._blocks[2 * vertex + 1]
            if vertex == self._root or not self._is_covered(vertex):
                self._keep(vertex)
                work += 2 * self._expand(vertex, state)
                if vertex == self._root:
                    work += 2 * self._expand(vertex, state + 1)
        if self._open.size == 0:
            work += 16 * self._kept_count
            self._finish()
        work += self._order.work << 8
        self._order.work = 0
        return 1 + (work >> 8)

    def reserve(self, entries: int) -> None:
        """Makes room for about that many entries in all."""
        self._trails = grown_sparse(self._trails, 2 * entries)
        self._reserve_pool(4 * entries)

    def _reserve_pool(self, size: int) -> None:
        if size > len(self._pool_hubs):
            self._pool_hubs = grown_sparse(self._pool_hubs, size)
            self._pool_distances = grown_sparse(self._pool_distances, len(self._pool_hubs))
            self._pool_nodes = grown_sparse(self._pool_nodes, len(self._pool_hubs))

    def new_labels(self, lists: CornerLists) -> HubLabels:
        """Empty labels with room for each entry, a hub's own on both its sides, and the end of each list."""
        return HubLabels(lists, self.hubs, 1 + self.entries + 3 * self.hubs, self._trail_count)

    def write(self, labels: HubLabels, first: int, last: int) -> int:
        """Writes the lists of a range of vertices. Gives the steps used."""
        before = self._written
        for vertex in range(first, last):
            if self._is_hub[vertex]:
                self._write_side(labels, 2 * vertex)
                self._write_side(labels, 2 * vertex + 1)
        return 1 + ((self._written - before) >> 3)

    def _write_side(self, labels: HubLabels, state: int) -> None:
        first = self._blocks[state & ~1]
        for entry in range(first, first + self._blocks[state | 1]):
            node = self._pool_nodes[entry] >> 1
            if node == 0 or self._pool_nodes[entry] & 1 == state & 1:
                bend = self._expansion.leaving_bend(state, self._trails[2 * node]) if node else BEND_MASK
                self._open.push(-((bend << HUB_BITS) + self._pool_hubs[entry]), entry)
        labels.firsts[state] = self._written
        while self._open.size:
            tag = int(-self._open.keys[0])
            entry = self._open.pop()
            node = self._pool_nodes[entry] >> 1
            labels.entries[2 * self._written] = (tag << 32) + node
            labels.entries[2 * self._written + 1] = int(self._pool_distances[entry] * FINE)
            labels.trails[2 * node] = self._trails[2 * node]
            labels.trails[2 * node + 1] = self._trails[2 * node + 1]
            self._written += 1
        self._written += 1

    def _is_covered(self, vertex: int) -> bool:
        limit = self._costs[vertex] + TIE
        first = self._blocks[2 * vertex]
        # The latest hubs are the nearest, and the likeliest to lie on the way.
        for entry in range(first + self._blocks[2 * vertex + 1] - 1, first - 1, -1):
            if self._from_root[self._pool_hubs[entry]] + self._pool_distances[entry] <= limit:
                return True
        return False

    def _expand(self, vertex: int, state: int) -> int:
        graph = self._graph
        graph.load(state)
        cost = self._costs[vertex]
        least = self._bends[vertex] * LEAVING
        edge = graph.first
        while edge < graph.last and graph.edges[edge] >= least:
            code = int(graph.edges[edge])
            onward = cost + graph.edges[edge + 1]
            if onward + TIE < self._costs[(code & STATE_MASK) >> 1]:
                self._reach(code & STATE_MASK, onward, (code >> ARRIVING) & BEND_MASK, vertex)
            edge += 2
        return (edge - graph.first) >> 1

    def _reach(self, state: int, cost: float, bend: int, parent: int) -> None:
        vertex = state >> 1
        if self._costs[vertex] == FAR:
            self._reached[self._reached_count] = vertex
            self._reached_count += 1
        self._costs[vertex] = cost
        self._states[vertex] = state
        self._bends[vertex] = bend
        self._parents[vertex] = parent
        self._open.push(cost, vertex)

    def _keep(self, vertex: int) -> None:
        parent = self._parents[vertex]
        if self._is_sample:
            self._nodes[vertex] = self._order.add_node(vertex, self._nodes[parent] if parent >= 0 else -1)
        else:
            self._add_entry(vertex)

    def _add_entry(self, vertex: int) -> None:
        size = self._blocks[2 * vertex + 1]
        if size == 0 or (size >= 8 and size & (size - 1) == 0):
            self._move_block(vertex, max(2 * size, 8))
        entry = self._blocks[2 * vertex] + size
        self._blocks[2 * vertex + 1] = size + 1
        self._pool_hubs[entry] = self.hubs
        self._pool_distances[entry] = self._costs[vertex]
        self._kept[self._kept_count] = vertex
        self._kept_count += 1
        self._sizes[vertex] = 0
        self._heavy[vertex] = -1

    def _add_trails(self) -> None:
        """Gives a node to each corner of the hub's tree that others lead to.

        Each comes just before its largest branch, so that a path lies in few stretches of memory.
        """
        if 2 * (self._trail_count + self._kept_count) > len(self._trails):
            self.reserve(self.entries + 10 * len(self._is_hub))
        for index in range(self._kept_count - 1, 0, -1):
            vertex = self._kept[index]
            parent = self._parents[vertex]
            self._sizes[parent] = max(self._sizes[parent], 1) + self._sizes[vertex]
            if self._heavy[parent] < 0 or self._sizes[vertex] > self._sizes[self._heavy[parent]]:
                self._heavy[parent] = vertex
        node = self._trail_count
        self._trail_count += self._sizes[self._root]
        for index in range(self._kept_count):
            vertex = self._kept[index]
            parent = self._parents[vertex]
            onward = self._nodes[parent] if parent >= 0 else 0
            # The state is ~itself by now, and so has the other side, which is the one that leads back.
            entry = self._blocks[2 * vertex] + self._blocks[2 * vertex + 1] - 1
            self._pool_nodes[entry] = 2 * onward + (self._states[vertex] & 1)
            if self._sizes[vertex]:
                if parent >= 0 and self._heavy[parent] == vertex:
                    node = onward + 1
                elif parent >= 0:  # the other branches fill the parent's range from its end
                    self._sizes[parent] -= self._sizes[vertex]
                    node = onward + self._sizes[parent]
                self._nodes[vertex] = node
                self._trails[2 * node] = vertex
                self._trails[2 * node + 1] = onward
        self.entries += self._kept_count
        self._kept_count = 0

    def _move_block(self, vertex: int, room: int) -> None:
        self._reserve_pool(self._pool_size + room)
        old = self._blocks[2 * vertex]
        new = self._blocks[2 * vertex] = self._pool_size
        self._pool_size += room
        for index in range(self._blocks[2 * vertex + 1]):
            self._pool_hubs[new + index] = self._pool_hubs[old + index]
            self._pool_distances[new + index] = self._pool_distances[old + index]
            self._pool_nodes[new + index] = self._pool_nodes[old + index]

    def _finish(self) -> None:
        self.done = True
        for index in range(self._reached_count):
            self._costs[self._reached[index]] = FAR
        self._reached_count = 0
        first = self._blocks[2 * self._root]
        for entry in range(first, first + self._blocks[2 * self._root + 1]):
            self._from_root[self._pool_hubs[entry]] = FAR
        if self._is_sample:
            self._order.finish_tree(self._nodes[self._root])
        else:
            self._add_trails()
            self._is_hub[self._root] = 1
            self._costs[self._root] = -1.0  # no later search needs to pass through it
            self.hubs += 1
