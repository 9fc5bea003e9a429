"""SteinerGraph: the edges that `steiner_sweep` finds, kept until an edit touches what their look passed over."""

from __future__ import annotations

import math

from ..._core.buffers import Floats, Ints, as_ints, grown, grown_sparse, ints, singles
from ..._core.moments import now
from ..data.filtered_mesh import FilteredMesh
from .link_table import LinkTable
from .steiner_nodes import NodeTable
from .steiner_sweep import SteinerSweep

FAR = float("inf")

#: The graph holds this many edges, which is about 32 MB, or on a larger floor this many for each node.
MOST_EDGES = 4_000_000
EDGES_A_NODE = 40
#: Steiner points are this share of the usual width of a piece of ground apart. There are about this many at most,
#: or as many as there are vertices.
SPACING = 0.6
MOST_POINTS = 600_000
#: While that makes no more than this many, they are at most this share of the usual border edge apart.
CHEAP_POINTS = 40_000
EDGE_SPACING = 0.56
#: A floor is rough if terrain covers more than this share of its triangles.
ROUGH_SHARE = 0.15
#: The survey reads about this many triangles at most.
SAMPLE = 16_384
#: After edits the graph is made anew if a survey gives a spacing that differs from its own by this factor.
MISFIT = 2.0

#: Room for nodes is added for this many at a time, since each search must then ready its own arrays for them.
MOST_NEW_ROOM = 4096

#: A node's edges have never been found, are outdated, or hold.
UNKNOWN, STALE, CURRENT = range(3)


class SteinerGraph:
    """Call `catch_up` first. After `load(node)`, its edges are in `targets` and `costs` from `first` up to `last`."""

    def __init__(self, filtered: FilteredMesh, links: LinkTable | None) -> None:
        self.filtered = filtered
        self.links = links
        self.sweep = SteinerSweep(filtered, links)
        self.first = self.last = 0
        #: The steps of work done on finding edges. The caller sets it back to zero.
        self.work = 0
        #: Goes up when the nodes are numbered anew; and when that happens or any edge may have changed.
        self.generation = self.version = 0
        #: Whether there is so much terrain that the plain floor's paths are of no use.
        self.is_rough = False
        #: The first `outdated_count` of `outdated` are nodes whose edges have changed. The reader takes them off.
        self.outdated: Ints = ints(64)
        self.outdated_count = 0
        #: The moment when it took in the last change but two, to the mesh or to a link. One who has waited since
        #: before then has seen two changes at least, and must expect more: a stream of edits.
        self.stream_since = 0
        self._last_change = self._change_before = self._changes = 0
        self._mesh_version = -1
        self._moves = self._next_survey = 0
        # What the latest survey found.
        self._spacing = self._usual_weight = self._border = 0.0
        self._allocate(64)

    def catch_up(self) -> int:
        """Takes in the edits of the mesh and of the links. Gives the steps used."""
        used = 0 if self.links is None else self.links.catch_up()
        version = self.filtered.version
        changes = version + (0 if self.links is None else self.links.version)
        if changes != self._changes:
            self._changes = changes
            self.stream_since, self._change_before = self._change_before, self._last_change
            self._last_change = now()
        if version != self._mesh_version:
            self.version += 1
            self._wear += version - self._mesh_version
            is_worn = self.nodes.count + self._wear > 2 * self.expected + 8192
            kept = len(self.filtered.changes) // 4
            is_lost = self._mesh_version < 0 or version - self._mesh_version > kept or is_worn
            if is_lost or self._has_new_border() or (self.filtered.weighted and version >= self._next_survey):
                used += self._survey()
                fit = self.sweep.spacing / self._spacing
                is_lost = is_lost or not 1.0 / MISFIT < fit < MISFIT
            if is_lost:
                self._start_afresh()
            else:
                for edit in range(self._mesh_version + 1, version + 1):
                    used += self._outdate(self.filtered.changes, 4 * (edit % kept))
            self._mesh_version = version
        if self.links is not None and self._moves != self.links.moves:
            used += self._join_links(self.links)
        return used

    def empty(self, spacing: float, reach: float) -> None:
        """Forgets everything, for a small graph that serves one search."""
        for node in range(self.nodes.count):
            self._states[node] = UNKNOWN
            self._ranges[3 * node + 2] = 0
        self.nodes.clear()
        self.size = 0
        self.generation += 1
        self.version += 1
        self.sweep.spacing = spacing
        self.sweep.reach = reach

    def node(self, key: int) -> int:
        if self.nodes.count == self.room:
            self._make_room(self.room + min(self.room, MOST_NEW_ROOM))
        return self.nodes.node(key)

    def most_nodes(self) -> int:
        """How many to make arrays for, so that those seldom need to be copied."""
        return max(self.room, self.expected + self.expected // 4)

    def load(self, node: int) -> None:
        if self._states[node] != CURRENT:
            self._find_edges(node)
        self.first = self._ranges[3 * node]
        self.last = self._ranges[3 * node + 1]

    def load_vertex(self, vertex: int) -> None:
        mesh = self.filtered.mesh
        if vertex < len(self.filtered.role) and self.filtered.role[vertex] and mesh.leaving[vertex] >= 0:
            self.load(self.node((mesh.xy[2 * vertex] << 32) | (mesh.xy[2 * vertex + 1] << 1)))

    def edge_cost(self, node: int, target: int) -> float:
        """FAR if there is no such edge."""
        self.load(node)
        for edge in range(self.first, self.last):
            if self.targets[edge] == target:
                return self.costs[edge]
        return FAR

    def gate(self, node: int, target: int) -> int:
        """The key of the gate that an edge leads through, or 0 if it is straight."""
        key, other, sweep = self.nodes.keys[node], self.nodes.keys[target], self.sweep
        run, rise = (key >> 32) - (other >> 32), ((key >> 1) & 0x7FFFFFFF) - ((other >> 1) & 0x7FFFFFFF)
        cost, length = self.edge_cost(node, target), math.sqrt(float(run * run + rise * rise))
        for kind in range(len(self.filtered.weights)):
            if math.fabs(cost - self.filtered.weights[kind] * length) <= 1e-6 * cost:
                return 0
        sweep.look_from_node(key)
        gate, least = 0, FAR
        for index in range(sweep.count):
            if sweep.keys[index] == other and sweep.costs[index] < least:
                gate, least = sweep.gates[index], sweep.costs[index]
        return gate

    def take_outdated(self) -> int:
        self.outdated_count -= 1
        node = self.outdated[self.outdated_count]
        self._is_listed[node] = 0
        return node

    def _has_new_border(self) -> bool:
        return self.filtered.weighted and self.sweep.spacing == FAR

    def _start_afresh(self) -> None:
        """Empties the graph, and fits it to the latest survey."""
        self._mesh_version = -1  # in case Ctrl-C cuts this short
        self.sweep.usual_weight = self._usual_weight
        self.sweep.spacing = self._spacing if self.filtered.weighted else FAR
        self._allocate(len(self.filtered.mesh.leaving) + int(1.5 * self._border / self._spacing) + 64)

    def _survey(self) -> int:
        """Chooses a spacing from a sample of the triangles. Surveys get rarer as a game goes on."""
        mesh = self.filtered.mesh
        self._next_survey = self.filtered.version + min(16 + self.filtered.version // 8, 512)
        stride = 1 + len(mesh.kind) // SAMPLE
        area = border = edges = octaves = 0.0
        count = rough = 0
        for sample in range(len(mesh.kind) // stride):
            triangle = sample * stride + sample * 7 % stride
            if self.filtered.is_open(triangle):
                count += 1
                rough += self.filtered.weights[mesh.kind[triangle]] != 1.0
                octaves += math.log2(self.filtered.weights[mesh.kind[triangle]])
                apex = 2 * mesh.origin[3 * triangle + 2]
                area += 0.5 * stride * mesh.side(3 * triangle, mesh.xy[apex], mesh.xy[apex + 1])
                for edge in range(3 * triangle, 3 * triangle + 3):
                    if self.sweep.borders.is_border(edge):
                        head = 2 * mesh.origin[mesh.twin[edge]]
                        run = float(mesh.xy[head] - mesh.xy[2 * mesh.origin[edge]])
                        rise = float(mesh.xy[head + 1] - mesh.xy[2 * mesh.origin[edge] + 1])
                        edges += 0.5 * stride
                        border += 0.5 * stride * math.sqrt(run * run + rise * rise)
        self._usual_weight = 2.0 ** (math.floor(4.0 * octaves / max(count, 1) + 0.6) / 4.0)
        self.is_rough = rough > ROUGH_SHARE * count
        spacing = mesh.lattice.extent * mesh.scale / 64.0
        if border > 0.0:
            spacing = min(spacing, SPACING * area / border, border / 64.0)
            spacing = min(spacing, max(EDGE_SPACING * border / edges, border / CHEAP_POINTS))
        self._spacing = max(spacing, border / max(MOST_POINTS, len(mesh.leaving)), 1.0)
        self._border = border
        return 64 + count // 8

    def _allocate(self, expected: int) -> None:
        """The arrays have pages that cost nothing until they are written."""
        self.generation += 1
        #: About how many nodes the whole graph has, and how many the arrays have room for.
        self.expected = expected
        self.room = 0
        self.nodes = NodeTable(expected)
        #: How many edges there are, and how many there may be before all are dropped.
        self.size = 0
        self.capacity = min(max(MOST_EDGES, EDGES_A_NODE * expected), 2**29)
        self.targets: Ints = grown_sparse(ints(0), EDGES_A_NODE * expected // 2)
        self.costs: Floats = grown_sparse(singles(0), EDGES_A_NODE * expected // 2)
        #: For each node: one more than the first arc that leaves it, or 0. For each arc: the same for the next
        #: arc there, and the node.
        self.first_arc: Ints = ints(0)
        self.next_arc: Ints = ints(0)
        self.end_nodes: Ints = ints(0)
        self._states: Ints = as_ints([], "uint8")
        self._is_listed: Ints = as_ints([], "uint8")  # whether it is in `outdated`
        self._ranges: Ints = ints(0)  # its first edge, its last, and how many there is room for
        self._slots: Ints = ints(0)  # where the latest edge to it is
        self._boxes: Ints = ints(0)  # what its look passed over
        self._group_boxes: Ints = ints(0)  # the same for each 64 nodes together; right is 0 for none
        self._make_room(min(expected, MOST_NEW_ROOM))
        self.outdated_count = self._wear = 0
        self._moves = -1

    def _make_room(self, room: int) -> None:
        most = max(room, self.most_nodes())
        self.first_arc = grown_sparse(self.first_arc, most)
        self._states = grown_sparse(self._states, most)
        self._is_listed = grown_sparse(self._is_listed, most)
        self._ranges = grown_sparse(self._ranges, 3 * most)
        self._slots = grown_sparse(self._slots, most)
        self._boxes = grown_sparse(self._boxes, 4 * most)
        self._group_boxes = grown_sparse(self._group_boxes, most // 16 + 4)
        self.room = room

    def _find_edges(self, node: int) -> None:
        sweep = self.sweep
        sweep.look_from_node(self.nodes.keys[node])
        self.work += sweep.work + (sweep.count >> 3)
        if self.size > self.capacity:
            self._drop_edges()
        is_new = sweep.count > self._ranges[3 * node + 2]
        first = self.size if is_new else self._ranges[3 * node]
        if first + sweep.count > len(self.targets):
            self.costs = grown(self.costs, 2 * (first + sweep.count))
            self.targets = grown(self.targets, 2 * (first + sweep.count))
        last = first
        for index in range(sweep.count):
            target = self.node(sweep.keys[index])
            slot = self._slots[target]
            if first <= slot < last and self.targets[slot] == target:
                if sweep.costs[index] < self.costs[slot]:
                    self.costs[slot] = sweep.costs[index]
            elif target != node:
                self._slots[target] = last
                self.targets[last] = target
                self.costs[last] = sweep.costs[index]
                last += 1
        self._ranges[3 * node] = first
        self._ranges[3 * node + 1] = last
        if is_new:
            self._ranges[3 * node + 2] = sweep.count if self._states[node] == STALE else last - first
            self.size += self._ranges[3 * node + 2]
        group = 4 * (node >> 6)
        is_first = self._group_boxes[group + 2] == 0
        for side in range(4):
            self._boxes[4 * node + side] = sweep.box[side]
            if is_first or (sweep.box[side] < self._group_boxes[group + side]) == (side < 2):
                self._group_boxes[group + side] = sweep.box[side]
        # A node that sees nothing is gone. An edit far along its border may bring it back, so that is not kept.
        self._states[node] = CURRENT if sweep.count else STALE

    def _drop_edges(self) -> None:
        for node in range(self.nodes.count):
            self._states[node] = min(self._states[node], STALE)
            self._ranges[3 * node + 2] = 0
        self.size = 0

    def _outdate(self, boxes: Ints, box: int) -> int:
        """Outdates the nodes whose looks passed over one of some boxes."""
        left, top, right, bottom = boxes[box], boxes[box + 1], boxes[box + 2], boxes[box + 3]
        groups = (self.nodes.count + 63) >> 6
        work = groups
        for group in range(groups):
            if self._group_boxes[4 * group] > right or self._group_boxes[4 * group + 2] < left:
                continue
            if self._group_boxes[4 * group + 1] > bottom or self._group_boxes[4 * group + 3] < top:
                continue
            work += 64
            for node in range(64 * group, min(64 * group + 64, self.nodes.count)):
                across = (self._boxes[4 * node] <= right) & (self._boxes[4 * node + 2] >= left)
                if across & (self._boxes[4 * node + 1] <= bottom) & (self._boxes[4 * node + 3] >= top):
                    self._list(node)
        return 1 + (work >> 7)

    def _list(self, node: int) -> None:
        self._states[node] = min(self._states[node], STALE)
        if not self._is_listed[node]:
            if self.outdated_count == len(self.outdated):
                self.outdated = grown(self.outdated, 2 * self.outdated_count)
            self.outdated[self.outdated_count] = node
            self.outdated_count += 1
            self._is_listed[node] = 1

    def _join_links(self, links: LinkTable) -> int:
        """Makes nodes of the links' ends. The nodes that can see a new one are outdated."""
        self.version += 1
        before = self.end_nodes
        for arc in range(len(before)):
            if before[arc] >= 0:
                self.first_arc[before[arc]] = 0
        next_arc, end_nodes, point = ints(links.count), ints(links.count, -1), ints(4)
        used = 16 + (links.count >> 3)
        for arc in range(links.count):
            key = links.keys[arc]
            if key >= 0 and links.keys[arc ^ 1] >= 0:
                node = end_nodes[arc] = self.node(key)
                next_arc[arc] = self.first_arc[node]
                self.first_arc[node] = arc + 1
        for arc in range(links.count if self.size else 0):
            if end_nodes[arc] >= 0 and not (arc < len(before) and before[arc] == end_nodes[arc]):
                point[0] = point[2] = links.keys[arc] >> 32
                point[1] = point[3] = (links.keys[arc] >> 1) & 0x7FFFFFFF
                used += self._outdate(point, 0)
                self._list(end_nodes[arc])
                self._list(end_nodes[arc ^ 1])
        self.next_arc, self.end_nodes = next_arc, end_nodes
        self._moves = links.moves
        return used
