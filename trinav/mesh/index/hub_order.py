"""HubOrder: picks the next hub, as the corner that lies on the most paths that have no hub yet.

It knows those paths from a sample: trees of shortest paths from a few roots. A corner's score is the number
of nodes below it in them, and picking it cuts those branches off.
"""

from __future__ import annotations

import math

from ..._core.buffers import Floats, Ints, floats, grown_sparse, ints
from ..._core.heap import Heap


class HubOrder:
    """The sample trees, as one pool of nodes."""

    def __init__(self, vertices: int) -> None:
        #: How many nodes were ever added, and the steps of work done. The caller sets `work` back to zero.
        self.count = 0
        self.work = 0
        # For each node: its vertex; its parent; its first child; its next sibling; the next node of the same
        # vertex; and the size of its branch, which is 0 once that is cut off.
        self._nodes: Ints = ints(0)
        self._first_node: Ints = ints(vertices, -1)
        self._scores: Floats = floats(vertices)
        self._queued: Floats = floats(
            vertices, -1.0
        )  # its highest score in the queue; huge once it is picked
        self._queue = Heap()

    def reserve(self, nodes: int) -> None:
        if 6 * nodes > len(self._nodes):
            self._nodes = grown_sparse(self._nodes, 6 * nodes)

    def add_node(self, vertex: int, parent: int) -> int:
        """Adds a node to the tree that is being grown, or a root where `parent` is -1."""
        node = self.count
        if 6 * node + 6 > len(self._nodes):
            self.reserve(2 * node + 8 * len(self._scores))
        self.count += 1
        self._nodes[6 * node] = vertex
        self._nodes[6 * node + 1] = parent
        self._nodes[6 * node + 2] = -1
        self._nodes[6 * node + 3] = -1
        self._nodes[6 * node + 4] = self._first_node[vertex]
        self._nodes[6 * node + 5] = 1
        self._first_node[vertex] = node
        if parent >= 0:
            self._nodes[6 * node + 3] = self._nodes[6 * parent + 2]
            self._nodes[6 * parent + 2] = node
        return node

    def finish_tree(self, root: int) -> None:
        """Scores the nodes that were added since `root`."""
        for node in range(self.count - 1, root, -1):
            size = self._nodes[6 * node + 5]
            self._nodes[6 * self._nodes[6 * node + 1] + 5] += size
            self._scores[self._nodes[6 * node]] += _worth(size)
            self.offer(self._nodes[6 * node])
        self.work += (self.count - root) >> 3

    def offer(self, vertex: int) -> None:
        """Makes sure that a vertex will be picked in its turn."""
        if self._scores[vertex] > self._queued[vertex]:
            self._queued[vertex] = self._scores[vertex]
            self._queue.push(-self._scores[vertex], vertex)

    def pick(self) -> int:
        """The next hub, or -1 when every vertex that was offered has been one."""
        while self._queue.size:
            score = -self._queue.keys[0]
            vertex = self._queue.pop()
            if score != self._queued[vertex]:
                continue
            if self._scores[vertex] < score:
                self._queued[vertex] = -1.0
                self.offer(vertex)
                continue
            node = self._first_node[vertex]
            while node >= 0:
                self._cut(node)
                node = self._nodes[6 * node + 4]
            self._queued[vertex] = 1e300
            return vertex
        return -1

    def _cut(self, top: int) -> None:
        size = self._nodes[6 * top + 5]
        if size == 0:
            return
        node = self._nodes[6 * top + 1]
        while node >= 0:
            self._resize(node, self._nodes[6 * node + 5] - size)
            node = self._nodes[6 * node + 1]
        self.work += size >> 4
        node = top
        while True:
            child = self._nodes[6 * node + 2] if self._nodes[6 * node + 5] else -1
            self._resize(node, 0)
            if child >= 0:
                node = child
                continue
            while node != top and self._nodes[6 * node + 3] < 0:
                node = self._nodes[6 * node + 1]
            if node == top:
                return
            node = self._nodes[6 * node + 3]

    def _resize(self, node: int, size: int) -> None:
        if self._nodes[6 * node + 1] >= 0:
            vertex = self._nodes[6 * node]
            change = _worth(size) - _worth(self._nodes[6 * node + 5])
            self._scores[vertex] = max(self._scores[vertex] + change, 0.0)
        self._nodes[6 * node + 5] = size


def _worth(size: int) -> float:
    """Less than the size, since a corner beside a root has a great branch whether or not it matters."""
    return math.sqrt(float(size))
