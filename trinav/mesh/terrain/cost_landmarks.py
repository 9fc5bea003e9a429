"""CostLandmarks: lower bounds on the true cost between nodes of the Steiner graph, with terrain and links.

The bounds hold as long as no edge costs less than the difference between the distances of its two nodes. An edit
that makes ways cost more keeps that true. After any other, `repair` lowers distances until it is true again.
Every link counts as switched on and as two-way, so switching one changes nothing here.

Repair goes in rounds, each over the nodes that were outdated when it began, so a round ends however many edits come.
Between two rounds the bounds hold for every way that has been there since the last one began.

Since distances are never raised, edits wear the bounds down. Worn landmarks serve on while a successor is measured.
"""

from __future__ import annotations

import numpy as np

from ..._core.buffers import Ints, as_ints, grown, ints
from ..._core.heap import Heap
from ..._core.moments import now
from ..._core.stack import IndexSet
from .bucket_queue import BucketQueue
from .steiner_graph import SteinerGraph

#: The distance of a node that no landmark has reached. Longer distances are cut down to it.
UNREACHED = 1 << 30
#: The graph is judged from this many vertices. It gets no landmarks if finding its edges would take more than
#: this many steps a node, and this many in all.
SAMPLE_VERTICES = 128
STEPS_A_NODE = 60
MOST_STEPS = 4_000_000
#: The frame is at most 256 squares of this many bits wide.
SQUARE_BITS = 22
#: They are measured anew once searches have used this many steps for each node, which is a few times what that takes,
#: and this share of the nodes has been repaired or a link has been removed.
RENEWAL_STEPS = 30
RENEWAL_WEAR = 0.5

# The stages of the work, in order. READY is left only to start again.
SAMPLING, LOADING, GROUPING, MEASURING, READY, GIVEN_UP = range(6)


class CostLandmarks:
    """16 landmarks in each part of the graph that is joined. The loops spell that out, so that they are unrolled."""

    def __init__(self, graph: SteinerGraph) -> None:
        self.graph = graph
        #: For each node and landmark: UNREACHED less the distance, in quanta. So a new node's row is all 0.
        self.nearness: Ints = ints(0)
        #: The cost of a quantum, in lattice units.
        self.quantum = 1.0
        #: The steps that searches have used since the measuring. They add to it themselves.
        self.searched = 0
        self._wear = 0  # the nodes that were repaired since then
        self._removed_links = 0  # before then
        self._successor: CostLandmarks | None = None
        self._unchecked: IndexSet | None = None  # in a successor: the nodes whose edges changed meanwhile
        self._generation = -1
        self._stage = SAMPLING
        self._open = Heap()  # what is to be repaired: 16 times a node, plus a landmark
        self._due: Ints = ints(0)  # the first `_due_count` are the nodes that this round has yet to check
        self._due_count = 0
        self._round_began = 0  # a moment
        self._work = 0  # in 64ths of a step
        self._cursor = self._landmark = self._sample_work = self._slack = 0
        # While measuring, for each node: its nearness to the landmark in hand; its distance to the nearest of the
        # earlier ones, and a 16th of that to them all; and its part. For each part: the best node for the next.
        self._column = BucketQueue(0)
        self._nearest: Ints = ints(0)
        self._sums: Ints = ints(0)
        self._parts: Ints = ints(0)
        self._farthest: Ints = ints(0)
        self._part_count = 0
        self._order: Ints = ints(0)  # in which the vertices are loaded

    def is_built(self) -> bool:
        return self._generation == self.graph.generation and self._stage == READY

    def is_ready(self) -> bool:
        """Whether the bounds hold for the graph as it is."""
        return self.is_built() and self.graph.outdated_count == 0 and not self._is_in_round()

    def holds_since(self, moment: int) -> bool:
        """Whether the bounds take account of every edit before that moment."""
        return self.is_built() and self._round_began > moment and not self._is_in_round()

    def unchecked_count(self) -> int:
        """How many nodes are left to repair, of this round and the next."""
        return self._due_count + self.graph.outdated_count

    def _is_in_round(self) -> bool:
        return self._due_count > 0 or self._open.size > 0

    def improve(self, steps: int) -> int:
        """Builds, repairs or renews for about `steps` steps. Gives the number used: 0 if there is nothing to do."""
        return self._work_for(steps, True)

    def make_ready(self, steps: int) -> int:
        """The same, but it stops once the bounds hold."""
        return self._work_for(steps, False)

    def _work_for(self, steps: int, renews: bool) -> int:
        graph = self.graph
        if self._generation != graph.generation:
            self._begin()
        self._work = graph.work = 0
        self._generation = -1  # until the end, in case Ctrl-C cuts this short
        while (self._work >> 6) + graph.work < steps and self._stage != GIVEN_UP:
            was_in_round = self._is_in_round()
            if not (self._step() or (renews and self._renew())):
                break
            if was_in_round and graph.outdated_count and not self._is_in_round():
                break  # a search that waits may have no need of the next round
        self._generation = graph.generation
        self.make_room()
        return ((self._work + 63) >> 6) + graph.work

    def _step(self) -> bool:
        """Does a little of the work, and says if there was any."""
        if self._stage == READY:
            return self._repair()
        if self._stage == SAMPLING:
            self._sample()
        elif self._stage == LOADING:
            self._load()
        elif self._column.size:
            self._spread()
        else:
            self._read_column()
        return True

    def _renew(self) -> bool:
        """The same for the successor, if one is due. No node is outdated when this is called."""
        successor, count = self._successor, self.graph.nodes.count
        if successor is None:
            is_worn = self._wear > RENEWAL_WEAR * count or self._removed_links != self._count_removed_links()
            if not is_worn or self.searched <= RENEWAL_STEPS * count:
                return False
            successor = self._successor = CostLandmarks(self.graph)
            successor.quantum, successor._slack = self.quantum, self._slack
            successor._unchecked = IndexSet()
            successor._begin_measuring()
        successor._work = 0
        if not successor._step():
            self.nearness, self._removed_links = successor.nearness, successor._removed_links
            self._successor = None
            self.searched = self._wear = 0
            self.graph.version += 1  # searches in progress have the old distances of their targets
        self._work += successor._work
        return True

    def make_room(self) -> None:
        """Gives every node a row."""
        if self._stage != GIVEN_UP and len(self.nearness) < 16 * self.graph.room:
            self.nearness = grown(self.nearness, 16 * self.graph.most_nodes())

    def _begin(self) -> None:
        self._stage = SAMPLING
        self._successor = None
        self.nearness = ints(0)
        self._column = BucketQueue(0)
        self.quantum = 16.0 * self.graph.sweep.usual_weight
        self._cursor = self._sample_work = self._open.size = self._due_count = self._round_began = 0
        # An edit moves Steiner points, and so changes all the distances beyond them by a little. That is let pass.
        is_exact = not self.graph.filtered.weighted
        self._slack = 0 if is_exact else int(self.graph.sweep.spacing / 160.0)

    def _sample(self) -> None:
        graph = self.graph
        vertices = len(graph.filtered.role)
        before = graph.work
        graph.load_vertex(self._cursor * vertices // SAMPLE_VERTICES)
        self._sample_work += graph.work - before
        self._work += 8
        self._cursor += 1
        if self._cursor == SAMPLE_VERTICES:
            work = 1.0 * self._sample_work / SAMPLE_VERTICES
            is_dense = work > STEPS_A_NODE and work * graph.expected > MOST_STEPS
            self._stage = GIVEN_UP if is_dense else LOADING
            self._cursor = 0
            if not is_dense:
                self._sort_vertices()

    def _sort_vertices(self) -> None:
        """Nodes are numbered as they are found. Square by square, neighbours come to lie together in memory."""
        xy = np.asarray(self.graph.filtered.mesh.xy)
        squares = (xy[1::2] >> SQUARE_BITS << 8 | xy[::2] >> SQUARE_BITS).astype(np.uint16)
        self._order = as_ints(np.argsort(squares, kind="stable"))
        self._work += len(self._order) << 2

    def _load(self) -> None:
        """Finds the edges of each vertex, and then of the other nodes."""
        graph = self.graph
        self._work += 4
        if graph.size > 0.9 * graph.capacity:
            self._stage = GIVEN_UP
        elif self._cursor >= 0:
            graph.load_vertex(self._order[self._cursor])
            self._cursor = self._cursor + 1 if self._cursor + 1 < len(self._order) else -1
        elif ~self._cursor < graph.nodes.count:
            graph.load(~self._cursor)
            self._cursor -= 1
        elif graph.outdated_count:
            graph.load(graph.take_outdated())
        else:
            self._begin_measuring()

    def _begin_measuring(self) -> None:
        """The nodes that edits add from here on are left to `_repair`."""
        count = self.graph.nodes.count
        self._column = BucketQueue(count)
        self._nearest = grown(ints(0), count)
        self._sums = grown(ints(0), count)
        self._parts = grown(ints(0), count)
        self._farthest = grown(ints(0), count)
        self._cursor = self._part_count = 0
        self._landmark = -1
        self._removed_links = self._count_removed_links()
        self._round_began = now()
        self._stage = GROUPING

    def _count_removed_links(self) -> int:
        return 0 if self.graph.links is None else self.graph.links.removed

    def _spread(self) -> None:
        """Expands one node of Dijkstra's search from the landmarks in hand."""
        graph = self.graph
        node = self._column.pop()
        if node < 0:
            return
        nearness = self._column.keys[node]
        if self._stage == GROUPING:
            self._parts[node] = self._part_count - 1
        graph.load(node)
        scale = 1.0 / self.quantum
        for edge in range(graph.first, graph.last):
            self._reach(graph.targets[edge], nearness - self._quanta(graph.costs[edge], scale))
        arc = graph.first_arc[node] - 1
        while arc >= 0 and graph.links is not None:
            self._reach(graph.end_nodes[arc ^ 1], nearness - self._quanta(graph.links.costs[arc], scale))
            arc = graph.next_arc[arc] - 1
        self._work += 24 + graph.last - graph.first

    def _reach(self, node: int, nearness: int) -> None:
        if node < len(self._column.keys) and nearness > self._column.keys[node]:
            self._column.push(nearness, node)

    def _read_column(self) -> None:
        """Goes on through the nodes between two searches. The first search only finds the parts."""
        node = self._cursor
        self._work += 2
        if node == len(self._column.keys):
            self._next_landmark()
        elif self._stage == GROUPING:
            if self._column.keys[node] == 0 and self._is_gone(node):
                self._parts[node] = -1
            elif self._column.keys[node] == 0:
                self._farthest[self._part_count] = node
                self._part_count += 1
                self._reach(node, UNREACHED)
            self._cursor += 1
        elif self._parts[node] < 0:
            self._column.keys[node] = 0
            self._cursor += 1
        else:
            if self._landmark >= 0:
                self.nearness[16 * node + self._landmark] = self._column.keys[node]
            is_first = self._landmark <= 0
            distance = UNREACHED - self._column.keys[node] if self._column.keys[node] else 0
            self._nearest[node] = distance if is_first else min(self._nearest[node], distance)
            self._sums[node] = (distance >> 4) + (0 if is_first else self._sums[node])
            self._column.keys[node] = 0
            part = self._parts[node]
            if self._farthest[part] >= node or self._worth(node) > self._worth(self._farthest[part]):
                self._farthest[part] = node
            self._cursor += 1

    def _worth(self, node: int) -> float:
        """A good landmark is far from the nearest other, and on the rim, where it is far from them all."""
        square = 1.0 * self._sums[node] * self._sums[node]
        return square * square * self._nearest[node]

    def _next_landmark(self) -> None:
        self._cursor = 0
        self.make_room()
        if self._stage == GROUPING:
            self._stage = MEASURING
        elif self._landmark < 15:
            self._landmark += 1
            for part in range(self._part_count):
                self._reach(self._farthest[part], UNREACHED)
                self._farthest[part] = len(self._column.keys)
        else:
            self._column = BucketQueue(0)
            self._order = self._nearest = self._sums = self._parts = self._farthest = ints(0)
            self._stage = READY
            self.searched = self._wear = 0

    def _repair(self) -> bool:
        """Checks the edges of one node, and says if there was any to check."""
        graph = self.graph
        first = 0
        last = 16
        if self._unchecked is not None and self._unchecked.size:
            self._unchecked.size -= 1
            node = self._unchecked.items[self._unchecked.size]
        elif self._due_count:
            self._due_count -= 1
            node = self._due[self._due_count]
            if self._successor is not None and self._successor._unchecked is not None:
                self._successor._unchecked.add(node)
        elif self._open.size:
            nearness = int(-self._open.keys[0])
            item = self._open.pop()
            node = item >> 4
            first = item & 15
            last = first + 1
            self._work += 16
            if nearness != self.nearness[item]:
                return True
        else:
            return self._begin_round()
        self._wear += 1
        is_gone = self._is_gone(node)
        self.make_room()
        if is_gone:
            for landmark in range(16):
                self.nearness[16 * node + landmark] = 0
        scale = 1.0 / self.quantum
        for edge in range(graph.first, graph.last):
            self._raise(node, graph.targets[edge], self._quanta(graph.costs[edge], scale), first, last)
        arc = graph.first_arc[node] - 1
        while arc >= 0 and graph.links is not None:
            self._raise(
                node, graph.end_nodes[arc ^ 1], self._quanta(graph.links.costs[arc], scale), first, last
            )
            arc = graph.next_arc[arc] - 1
        self._work += 8 + (graph.last - graph.first) * (2 + ((last - first) >> 2))
        return True

    def _begin_round(self) -> bool:
        """Says whether there is any need of one."""
        graph = self.graph
        count = graph.outdated_count
        if count == 0:
            return False
        if len(self._due) < count:
            self._due = ints(2 * count)
        self._round_began = now()
        for index in range(count):
            self._due[count - 1 - index] = graph.take_outdated()
        self._due_count = count
        self._work += count
        graph.version += 1  # as when a successor takes over
        return True

    def _is_gone(self, node: int) -> bool:
        """Loads a node, and says whether an edit did away with it. It then has no distances, as it may come back."""
        self.graph.load(node)
        return self.graph.first == self.graph.last and not self.graph.first_arc[node]

    def _raise(self, node: int, target: int, quanta: int, first: int, last: int) -> None:
        """Brings a target nearer to a range of landmarks, where the way through a node is shorter."""
        for landmark in range(first, last):
            nearness = self.nearness[16 * node + landmark] - quanta
            if nearness - self._slack > self.nearness[16 * target + landmark]:
                self.nearness[16 * target + landmark] = nearness
                self._open.push(-nearness, 16 * target + landmark)

    def _quanta(self, cost: float, scale: float) -> int:
        return int(min(cost * scale, 1073741824.0))
