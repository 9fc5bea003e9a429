"""ReachNodes: the places that a flood has come to, and the queue of those that it has yet to look from.

A path may cross a border between terrains anywhere. So a border has *samples*, evenly spaced, which are made
in blocks when the flood first comes near.
"""

from __future__ import annotations

import math

from ..._core.buffers import Floats, Ints, as_ints, floats, grown, ints
from ..._core.heap import Heap
from ..._core.stack import Stack
from ..data.filtered_mesh import FilteredMesh
from ..data.triangulation import following
from .view_outlines import half_chord, share_nearest

FAR = float("inf")
#: What a node is. Its `part` is, in this order: a triangle; the first half-edge of its wedge of floor; a half-edge.
KINDS = PLACE, VERTEX, SAMPLE = 0, 1, 2
BLOCK = 64
#: The walk from one sample to the next costs this share of the limit, at most.
SPACING = 0.006
#: Terrain that costs more than this many times its neighbour gets no more samples, as paths barely enter it.
STEEPEST = 16.0


class ReachNodes:
    """Costs and places are in lattice units."""

    def __init__(self, filtered: FilteredMesh) -> None:
        self.filtered = filtered
        self.mesh = filtered.mesh
        self.count = 0
        self.limit = 0.0
        self.xy: Ints = as_ints([], "longlong")
        self.kinds: Ints = ints(0)
        self.parts: Ints = ints(0)
        #: For each node: its least cost so far, the node before it, and the terrain's weight on the way from that.
        self.costs: Floats = floats(0)
        self.parents: Ints = ints(0)
        self.weights: Floats = floats(0)
        #: The first node and the size of each block of samples.
        self.blocks = Stack()
        self._room = 0
        self._queue = Heap()
        self._numbers: dict[int, int] = {}  # the node of a wedge, and the first node of a block

    def clear(self, limit: float) -> None:
        self.limit = limit
        self.count = self.blocks.size = self._queue.size = 0
        self._numbers.clear()

    def add(self, kind: int, part: int, x: int, y: int) -> int:
        node = self.count
        if node == self._room:
            self._grow()
        self.kinds[node] = kind
        self.parts[node] = part
        self.xy[2 * node] = x
        self.xy[2 * node + 1] = y
        self.costs[node] = FAR
        self.count += 1
        return node

    def pop(self) -> int:
        """The cheapest node that has not been looked from, or -1."""
        while self._queue.size:
            cost = self._queue.keys[0]
            node = self._queue.pop()
            if cost == self.costs[node]:
                return node
        return -1

    def offer(self, node: int, cost: float, parent: int, weight: float) -> None:
        if cost < self.costs[node] and cost < self.limit:
            self.costs[node] = cost
            self.parents[node] = parent
            self.weights[node] = weight
            self._queue.push(cost, node)

    def cost_to(self, parent: int, x: int, y: int, weight: float) -> float:
        """The cost of a point, by a straight line from a node."""
        run = float(x - self.xy[2 * parent])
        rise = float(y - self.xy[2 * parent + 1])
        return self.costs[parent] + weight * math.sqrt(run * run + rise * rise)

    def offer_vertex(self, edge: int, parent: int, weight: float) -> None:
        """Walks to where a half-edge starts. Where obstacles touch, each wedge of floor is a node of its own."""
        vertex = self.mesh.origin[edge]
        x = self.mesh.xy[2 * vertex]
        y = self.mesh.xy[2 * vertex + 1]
        cost = self.cost_to(parent, x, y, weight)
        if self.filtered.role[vertex] and cost < self.limit:
            first = self._wedge_of(edge)
            node = self._numbers.get(~first, -1)
            if node < 0:
                node = self.add(VERTEX, first, x, y)
                self._numbers[~first] = node
            self.offer(node, cost, parent, weight)

    def vertex_cost(self, edge: int) -> float:
        """The cost of the vertex where a half-edge starts, or infinity if that is no node."""
        node = self._numbers.get(~self._wedge_of(edge), -1)
        return FAR if node < 0 else self.costs[node]

    def offer_samples(self, edge: int, first: float, last: float, parent: int, weight: float) -> None:
        """Walks to the samples between two shares of a half-edge on a border."""
        if self.mesh.twin[edge] < edge:
            edge = self.mesh.twin[edge]
            first, last = 1.0 - last, 1.0 - first
        tail = 2 * self.mesh.origin[edge]
        head = 2 * self.mesh.origin[following(edge)]
        x = self.mesh.xy[tail] - self.xy[2 * parent]
        y = self.mesh.xy[tail + 1] - self.xy[2 * parent + 1]
        run = self.mesh.xy[head] - self.mesh.xy[tail]
        rise = self.mesh.xy[head + 1] - self.mesh.xy[tail + 1]
        middle = share_nearest(x, y, run, rise)
        half = half_chord(x, y, run, rise, (self.limit - self.costs[parent]) / weight)
        first = max(first, middle - half)
        last = min(last, middle + half)
        if first < last:
            count = self._sample_count(edge, math.sqrt(float(run * run + rise * rise)))
            low = int(first * count + 0.5)
            start = 0
            for index in range(low, min(int(last * count + 0.5), count)):
                if index == low or index % BLOCK == 0:
                    start = self._block(edge, index // BLOCK, count)
                node = start + index % BLOCK
                if self.costs[parent] < self.costs[node]:
                    cost = self.cost_to(parent, self.xy[2 * node], self.xy[2 * node + 1], weight)
                    self.offer(node, cost, parent, weight)

    def side_beyond(self, sample: int) -> int:
        """A sample's half-edge on the side that the flood did not come from. The other is in view of its parent."""
        edge = self.parts[sample]
        return self.mesh.twin[edge] if self.filtered.weight(edge // 3) == self.weights[sample] else edge

    def coarseness(self, edge: int) -> float:
        """How many times too far apart a border's samples are for the terrain on a half-edge's side; at least 1."""
        beyond = self.filtered.weight(self.mesh.twin[edge] // 3)
        return max(self.filtered.weight(edge // 3) / (STEEPEST * max(beyond, 1.0)), 1.0)

    def _wedge_of(self, edge: int) -> int:
        first = edge
        while not self.filtered.is_wall[first]:
            first = following(self.mesh.twin[first])
            if first == edge:
                return self.mesh.leaving[self.mesh.origin[edge]]
        return first

    def _sample_count(self, edge: int, length: float) -> int:
        """Short edges get more than their share, because a path crosses many of them and the errors add up."""
        if self.filtered.weight(edge // 3) < self.filtered.weight(self.mesh.twin[edge] // 3):
            edge = self.mesh.twin[edge]
        weight = self.filtered.weight(edge // 3) / self.coarseness(edge)
        share = length * weight / (SPACING * self.limit)
        return 1 + int(min(max(share, min(8.0 * share, 6.0)), length / 16.0))

    def _block(self, edge: int, block: int, count: int) -> int:
        key = edge * 0x1000000 + block
        start = self._numbers.get(key, -1)
        if start < 0:
            start = self.count
            tail = 2 * self.mesh.origin[edge]
            head = 2 * self.mesh.origin[following(edge)]
            for index in range(block * BLOCK, min(block * BLOCK + BLOCK, count)):
                share = (index + 0.5) / count
                x = self.mesh.xy[tail] + share * (self.mesh.xy[head] - self.mesh.xy[tail])
                y = self.mesh.xy[tail + 1] + share * (self.mesh.xy[head + 1] - self.mesh.xy[tail + 1])
                self.add(SAMPLE, edge, int(x + 0.5), int(y + 0.5))
            self._numbers[key] = start
            self.blocks.push(start)
            self.blocks.push(self.count - start)
        return start

    def _grow(self) -> None:
        room = 2 * self._room + 64
        self.xy = grown(self.xy, 2 * room)
        self.kinds = grown(self.kinds, room)
        self.parts = grown(self.parts, room)
        self.costs = grown(self.costs, room)
        self.parents = grown(self.parents, room)
        self.weights = grown(self.weights, room)
        self._room = room
