"""SteinerAStar: A* over the Steiner graph and the links. Like CornerAStar, it serves one target after another."""

from __future__ import annotations

import math

from ..._core.arguments import Point
from ..._core.buffers import Floats, Ints, as_ints, floats, grown_sparse, ints
from ..._core.heap import Heap
from ..query.point_location import Location
from .cost_landmarks import CostLandmarks
from .steiner_graph import SteinerGraph

FAR = float("inf")

#: The parent of a node that the root sees. That of a node that was reached through arc e is BY_ARC - e.
PARENT_CODES = ROOT, BY_ARC = -1, -2
#: With no landmarks, the estimate looks at each link that is cheaper than walking, if there are at most this many.
MOST_SHORTCUTS = 16


class SteinerAStar:
    """`begin` at a root, `aim` at a target, and `advance` until `done`.

    After an edit it must `aim` again, and its route then counts only if `holds_route`.
    """

    def __init__(self, graph: SteinerGraph) -> None:
        self.graph = graph
        self.done = True
        #: The least cost yet from the root to the target, in lattice units, and the node of that path nearest to
        #: the target. It is -1 while nothing beats the limit.
        self.best = FAR
        self.best_node = -1
        self.expanded = 0
        #: Where expanded nodes are added, if it is not None.
        self.explored_points: list[Point] | None = None
        #: What the estimates are multiplied by. Above 1, the path may cost that many times the least.
        self.greed = 1.0
        #: The most that cheap terrain can take off the length of any path, in lattice units.
        self.savings = FAR
        self.parents: Ints = ints(0)
        #: For the nodes in sight of the root, and of the target: the way's gate, as in SteinerSweep.
        self.root_gates: Ints = as_ints([], "longlong")
        self.target_gates: Ints = as_ints([], "longlong")
        self._costs: Floats = floats(0)  # from the root
        self._marks: Ints = ints(0)  # 1 once expanded, plus 2 if the target is in sight
        self._onward: Floats = floats(0)  # the cost to the target, where that is in sight
        self._reached: Ints = ints(0)
        self._near_target: Ints = ints(0)
        self._reached_count = self._near_target_count = self._room = 0
        self._aims = self._first_settled = (
            0  # how many targets the root has had, and the nodes expanded for the first
        )
        self._open = Heap()
        self._root_x = self._root_y = self._target_x = self._target_y = 0
        self._version = self._links_version = self._generation = -1
        self._way = 0
        self._is_whole = False  # false after Ctrl-C has cut a call short
        self._pull = 0.0  # the least weight; 0 makes this Dijkstra's search
        self._landmarks: CostLandmarks | None = None
        self._bounds: Ints = ints(32)  # the target's nearness to each landmark: at most, and then at least
        # The least cost from the entrance of a link that is cheaper than walking to the target, and those entrances.
        self._by_shortcut = FAR
        self._shortcuts: Ints = ints(MOST_SHORTCUTS)
        self._shortcut_count = 0

    def has_root(self, root: Location, way: int) -> bool:
        links = self.graph.links
        is_current = self._is_whole and self._version == self.graph.version and way == self._way
        if way and links is not None and links.version != self._links_version:
            return False
        return is_current and self._root_x == root.x and self._root_y == root.y

    def can_aim(self) -> bool:
        """Whether the nodes that it has reached still have their numbers."""
        return self._is_whole and self._generation == self.graph.generation

    def holds_route(self, root: Location) -> bool:
        """Whether each edge and link of the best route is still there, and costs no more. It renews the root's gate."""
        graph = self.graph
        node = self.best_node
        for _ in range(self._reached_count):
            parent = self.parents[node]
            most = self._costs[node] * (1.0 + 1e-6)
            if parent == ROOT:
                return self._cost_from_root(root, node) <= most
            if parent > ROOT:
                cost = graph.edge_cost(parent, node)
            else:
                links, arc = graph.links, BY_ARC - parent
                if links is None or arc >= links.count or graph.end_nodes[arc ^ 1] != node:
                    return False
                parent = graph.end_nodes[arc]
                cost = links.costs[arc] if links.is_on[arc if self._way > 0 else arc ^ 1] else FAR
            if parent >= self._room or self._costs[parent] + cost > most:
                return False
            node = parent
        return False

    def _cost_from_root(self, root: Location, node: int) -> float:
        sweep = self.graph.sweep
        sweep.look_from_location(root)
        least = FAR
        for index in range(sweep.count):
            if sweep.keys[index] == self.graph.nodes.keys[node] and sweep.costs[index] < least:
                least = sweep.costs[index]
                self.root_gates[node] = sweep.gates[index]
        return least

    def has_lost_landmarks(self) -> bool:
        """Whether the landmarks that it steers by are being built again, as they are after Ctrl-C."""
        return self._landmarks is not None and not self._landmarks.is_built()

    def is_slim(self) -> bool:
        """Whether ranking the open nodes for a new target is likely to cost less than starting again."""
        return self._open.size <= 256 + min(2 * self._first_settled, 1024)

    def begin(self, root: Location, way: int) -> int:
        """Forgets all but the nodes in sight of a new root. Gives the steps used, as the other methods do.

        `way` is 1 to take links away from the root, -1 to take them toward it, and 0 to take none.
        """
        graph = self.graph
        self._is_whole = False
        self._forget_target()
        for index in range(self._reached_count):
            self._costs[self._reached[index]] = FAR
            self._marks[self._reached[index]] = 0
        used = self._reached_count >> 6
        self._reached_count = self._open.size = self._first_settled = self._aims = 0
        self._pull = 0.0
        self._root_x = root.x
        self._root_y = root.y
        self._way = way
        self._version = graph.version
        self._generation = graph.generation
        self._links_version = -1 if graph.links is None else graph.links.version
        sweep = graph.sweep
        sweep.look_from_location(root)
        for index in range(sweep.count):
            node = self._node(sweep.keys[index])
            if sweep.costs[index] < self._costs[node]:
                self._reach(node, sweep.costs[index], ROOT)
                self.root_gates[node] = sweep.gates[index]
        self._is_whole = True
        return used + sweep.work + (sweep.count >> 2)

    def aim(self, target: Location, limit: float, landmarks: CostLandmarks | None, evenly: bool) -> int:
        """Turns toward a target. Ways that cost `limit` units or more are of no interest.

        `evenly` spreads alike in all directions, which spares ranking the open nodes anew for each target.
        """
        self._is_whole = False
        self._forget_target()
        self.best = limit
        self._aims += 1
        self._target_x = target.x
        self._target_y = target.y
        sweep = self.graph.sweep
        sweep.look_from_location(target)
        for index in range(sweep.count):
            node = self._node(sweep.keys[index])
            if not self._marks[node] & 2:
                self._near_target[self._near_target_count] = node
                self._near_target_count += 1
                self._marks[node] |= 2
                self._onward[node] = FAR
            if sweep.costs[index] < self._onward[node]:
                self._onward[node] = sweep.costs[index]
                self.target_gates[node] = sweep.gates[index]
                self._try_finish(node)
        used = sweep.work + (sweep.count >> 3)
        if not evenly:
            self._pull = self.graph.filtered.least_weight
            used += self._find_shortcuts()
            if landmarks is not None:
                self._measure_target(landmarks)
            used += self._rank_anew()
        elif self._pull > 0.0:
            self._pull = 0.0
            used += self._rank_anew()
        self._is_whole = True
        return used

    def advance(self, steps: int) -> int:
        graph = self.graph
        self._is_whole = False
        work = graph.work = 0  # in 64ths of a step
        while (work >> 6) + graph.work < steps:
            if self._open.size == 0 or self._open.keys[0] >= self.best:
                self.done = True
                break
            node = self._open.pop()
            work += 12
            if self._marks[node] & 1:
                continue
            self._note(node)
            graph.load(node)
            if graph.room != self._room:
                self._make_room()
            cost = self._costs[node]
            for edge in range(graph.first, graph.last):
                if cost + graph.costs[edge] < self._costs[graph.targets[edge]]:
                    self._reach(graph.targets[edge], cost + graph.costs[edge], node)
                    work += 10
            if self._way and graph.first_arc[node]:
                self._take_links(node)
            work += 16 + graph.last - graph.first
        self._is_whole = True
        return 1 + (work >> 6) + graph.work

    def stop_short(self, legs: int) -> int:
        """Ends part of the way, as if the target lay at the node that it gives; or gives -1, and may go on.

        It takes the way to the node that seems nearest to the target, if that has so many legs. The last third of
        them is left out, as no search has looked beyond them.
        """
        least = FAR
        head = -1
        for index in range(self._reached_count):
            node = self._reached[index]
            if self._marks[node] & 1 and (estimate := self._estimate(node)) <= least:
                least, head = estimate, node
        count = 0
        node = head
        while node >= 0:
            node = self._before(node)
            count += 1
        if count < legs:
            return -1
        for _ in range(count // 3):
            head = self._before(head)
        self.best_node = head
        self.target_gates[head] = 0
        self.done = True
        return head

    def _before(self, node: int) -> int:
        """The node that it was reached from, on foot or by a link; or ROOT."""
        parent = self.parents[node]
        return parent if parent >= ROOT else self.graph.end_nodes[BY_ARC - parent]

    def _take_links(self, node: int) -> None:
        links = self.graph.links
        arc = self.graph.first_arc[node] - 1
        while arc >= 0 and links is not None:
            target = self.graph.end_nodes[arc ^ 1]
            cost = self._costs[node] + links.costs[arc]
            if links.is_on[arc if self._way > 0 else arc ^ 1] and cost < self._costs[target]:
                self._reach(target, cost, BY_ARC - arc)
            arc = self.graph.next_arc[arc] - 1

    def _reach(self, node: int, cost: float, parent: int) -> None:
        if self._marks[node] & 1:
            # Greed expands some nodes too early. A small gain is not worth expanding all those beyond again.
            if cost * self.greed * (1.0 + 1e-9) >= self._costs[node]:
                return
            self._marks[node] -= 1
        elif self._costs[node] == FAR:
            self._reached[self._reached_count] = node
            self._reached_count += 1
        self._costs[node] = cost
        self.parents[node] = parent
        self._open.push(cost + self._estimate(node), node)

    def _note(self, node: int) -> None:
        self._marks[node] |= 1
        self.expanded += 1
        self._first_settled += self._aims == 1
        if self._marks[node] & 2:
            self._try_finish(node)
        if self.explored_points is not None:
            mesh, key = self.graph.filtered.mesh, self.graph.nodes.keys[node]
            x = mesh.left + (key >> 32) * mesh.unit
            self.explored_points.append((x, mesh.top + ((key >> 1) & 0x7FFFFFFF) * mesh.unit))

    def _try_finish(self, node: int) -> None:
        if self._costs[node] + self._onward[node] < self.best:
            self.best = self._costs[node] + self._onward[node]
            self.best_node = node

    def _estimate(self, node: int) -> float:
        """A lower bound on the cost from a node to the target, times `greed`."""
        if self._pull == 0.0:
            return 0.0
        x = self.graph.nodes.keys[node] >> 32
        y = (self.graph.nodes.keys[node] >> 1) & 0x7FFFFFFF
        run = x - self._target_x
        rise = y - self._target_y
        distance = math.sqrt(float(run * run + rise * rise))
        least = max(distance * self._pull, distance - self.savings)
        landmarks = self._landmarks
        if least > self._by_shortcut:
            links = self.graph.links
            if landmarks is None and links is not None and self._shortcut_count <= MOST_SHORTCUTS:
                for index in range(self._shortcut_count):
                    way = links.distance(self._shortcuts[index], x, y) * self._pull
                    least = min(least, way + self._by_shortcut)
            else:
                least = self._by_shortcut
        # A node that an edit has made has no distances until the landmarks are repaired.
        if landmarks is not None and landmarks.nearness[16 * node]:
            most = 0
            row = 16 * node
            for landmark in range(16):
                nearness = landmarks.nearness[row + landmark]
                most = max(most, nearness - self._bounds[landmark], self._bounds[16 + landmark] - nearness)
            least = max(least, most * landmarks.quantum)
        return least * self.greed

    def _measure_target(self, landmarks: CostLandmarks) -> None:
        """The target is no node, so its distance to a landmark is known only to lie between two bounds."""
        landmarks.make_room()
        for landmark in range(16):
            self._bounds[landmark] = 0
            self._bounds[16 + landmark] = 1 << 30
        for index in range(self._near_target_count):
            node = self._near_target[index]
            if not landmarks.nearness[16 * node]:
                continue
            self._landmarks = landmarks
            quanta = int(min(self._onward[node] / landmarks.quantum, 1e9))
            for landmark in range(16):
                nearness = landmarks.nearness[16 * node + landmark]
                self._bounds[landmark] = max(self._bounds[landmark], nearness - quanta)
                self._bounds[16 + landmark] = min(self._bounds[16 + landmark], nearness + quanta)

    def _find_shortcuts(self) -> int:
        links = self.graph.links
        self._by_shortcut = FAR
        self._shortcut_count = 0
        if links is None or not self._way:
            return 0
        weight = 1.0 if self.savings < FAR else self._pull
        for arc in range(links.count):
            if (
                links.costs[arc] < weight * links.lengths[arc]
                and links.is_on[arc if self._way > 0 else arc ^ 1]
            ):
                way = links.distance(arc ^ 1, self._target_x, self._target_y) * self._pull
                self._by_shortcut = min(self._by_shortcut, links.costs[arc] + way)
                if self._shortcut_count < MOST_SHORTCUTS:
                    self._shortcuts[self._shortcut_count] = arc
                self._shortcut_count += 1
        return links.count >> 7

    def _rank_anew(self) -> int:
        size = 0
        for index in range(self._open.size):
            node = self._open.items[index]
            if not self._marks[node] & 1:
                self._marks[node] |= 1  # so that a second entry for it is dropped
                self._open.keys[size] = self._costs[node] + self._estimate(node)
                self._open.items[size] = node
                size += 1
        for index in range(size):
            self._marks[self._open.items[index]] -= 1
        self._open.size = size
        self._open.reorder()
        return size >> 3

    def _forget_target(self) -> None:
        for index in range(self._near_target_count):
            self._marks[self._near_target[index]] &= 1
        self._near_target_count = self.expanded = 0
        self._landmarks = None
        self.best = FAR
        self.best_node = -1
        self.done = False

    def _node(self, key: int) -> int:
        node = self.graph.node(key)
        if self.graph.room != self._room:
            self._make_room()
        return node

    def _make_room(self) -> None:
        room = self.graph.room
        if len(self._near_target) < room:
            most = self.graph.most_nodes()
            self.parents = grown_sparse(self.parents, most)
            self.root_gates = grown_sparse(self.root_gates, most)
            self.target_gates = grown_sparse(self.target_gates, most)
            self._costs = grown_sparse(self._costs, most)
            self._marks = grown_sparse(self._marks, most)
            self._onward = grown_sparse(self._onward, most)
            self._reached = grown_sparse(self._reached, most)
            self._near_target = grown_sparse(self._near_target, most)
        for node in range(self._room, room):
            self._costs[node] = FAR
        if self._landmarks is not None:
            self._landmarks.make_room()
        self._room = room
