"""CornerAStar: A* over the visibility graph. It spreads from a root, and can be aimed at one target after another."""

from __future__ import annotations

import math

from ..._core.arguments import Point
from ..._core.buffers import Floats, Ints, floats, grown, ints
from ..._core.heap import Heap
from ..data import codes
from ..query.point_location import Location
from ..query.polyline import Polyline
from .heuristic import Heuristic
from .triangular_expansion import TriangularExpansion
from .visibility_graph import VisibilityGraph

FAR = float("inf")
LEAVING, ARRIVING, STATE_MASK, BEND_MASK = codes.EDGE_CODE

#: A way to a corner must be shorter by this many units to replace another, so that rounding reopens nothing.
GAIN = 1e-3
#: A graph with more edges than this does not fit in the processor's cache.
CACHED_EDGES = 200_000


class CornerAStar:
    """What it has settled for one target holds for the next, so searches with one root share their work."""

    def __init__(self, graph: VisibilityGraph, expansion: TriangularExpansion) -> None:
        self.filtered = graph.filtered
        self.mesh = graph.filtered.mesh
        self.done = True
        #: The least cost yet from the root to the target, in lattice units, and the corner of that path nearest to
        #: the target. It is -1 while nothing beats the limit.
        self.best = FAR
        self.best_vertex = -1
        self.expanded = 0
        #: Where expanded corners are added, if it is not None.
        self.explored_points: list[Point] | None = None
        #: For each vertex: its cost from the root, and the vertex before it or -1.
        self.costs: Floats = floats(0)
        self.parents: Ints = ints(0)
        #: The first `reached_count` of `reached` are the vertices that have a cost.
        self.reached: Ints = ints(0)
        self.reached_count = 0
        self._graph = graph
        self._expansion = expansion
        self._open = Heap()
        self._crowded = 4096
        self._bounds: Heuristic | None = None
        self._pull = (
            0.0  # what a unit of distance to the target costs at least; 0 makes this Dijkstra's search
        )
        self._ceiling = FAR
        self._looks_afresh = False
        self._root_x = self._root_y = self._target_x = self._target_y = 0
        self._version = -1
        self._is_whole = False  # false after Ctrl-C has cut a call short
        self._near_target_count = self._settled = 0

    def has_root(self, root: Location) -> bool:
        is_current = self._is_whole and self._version == self.filtered.version
        return is_current and self._root_x == root.x and self._root_y == root.y

    def is_slim(self) -> bool:
        """Whether ranking the open corners for a new target would cost less than starting again."""
        return self._open.size <= 32 + min(self._settled >> 1, 96)

    def begin(self, root: Location, target: Location, ceiling: float, is_dense: bool) -> int:
        """Forgets all but the corners in sight of a new root. Gives the steps used, as the other methods do.

        Under a finite ceiling it leaves out whatever cannot lead to the target for less. That is quicker,
        but then it serves no other target. In a graph that `is_dense`, too large to keep, it then also looks
        for just those edges.
        """
        used = self.clear()
        self._root_x = root.x
        self._root_y = root.y
        self._target_x = target.x
        self._target_y = target.y
        self._pull = self.filtered.least_weight
        self._ceiling = ceiling
        self._looks_afresh = is_dense and ceiling < FAR
        self._expansion.narrow(root.x, root.y, target.x, target.y, ceiling / self._pull)
        used += self.add_root(root)
        self._version = self.filtered.version if ceiling == FAR else -1
        return used

    def clear(self) -> int:
        count = len(self.mesh.leaving)
        self._version = -1
        if len(self.costs) < count:
            self.reached_count = self._near_target_count = 0
            self.parents = grown(ints(0), count)
            self.reached = grown(ints(0), count)
            self._states: Ints = grown(
                ints(0), count
            )  # the state that a vertex is reached in, or ~that once expanded
            self._bends: Ints = grown(ints(0), count)  # the bend that it is reached with
            self._onward: Floats = floats(
                count, FAR
            )  # the cost from it to the target, where that is in sight
            self._near_target: Ints = grown(ints(0), count)  # those vertices
            self.costs = floats(count, FAR)
        for index in range(self.reached_count):
            self.costs[self.reached[index]] = FAR
        used = self.reached_count >> 7
        self.reached_count = self._open.size = self._settled = 0
        self._pull = 0.0
        self._ceiling = FAR
        self._looks_afresh = False
        self._forget_target()
        return used

    def add_root(self, root: Location) -> int:
        expansion = self._expansion
        expansion.look_from_location(root, -1)
        for index in range(expansion.count):
            if expansion.costs[index] < self.costs[expansion.states[index] >> 1]:
                self._reach(expansion.states[index], expansion.costs[index], expansion.bends[index], -1)
        return expansion.work

    def aim(self, target: Location, limit: float, bounds: Heuristic | None, evenly: bool) -> int:
        """Turns toward a target. Ways that cost `limit` units or more are of no interest.

        `evenly` spreads alike in all directions, which spares ranking the open corners anew for each target.
        """
        self._forget_target()
        self.best = limit
        expansion = self._expansion
        expansion.narrow(target.x, target.y, self._root_x, self._root_y, limit / self.filtered.least_weight)
        expansion.look_from_location(target, -1)
        for index in range(expansion.count):
            vertex = expansion.states[index] >> 1
            if self._onward[vertex] == FAR:
                self._near_target[self._near_target_count] = vertex
                self._near_target_count += 1
            self._onward[vertex] = min(self._onward[vertex], expansion.costs[index])
            self._try_finish(vertex)
        used = expansion.work
        if evenly:
            return used if self._pull == 0.0 else used + self._steer(0.0, None)
        self._target_x = target.x
        self._target_y = target.y
        if bounds is not None and not bounds.aim(target):
            bounds = None
        return used + self._steer(self.filtered.least_weight, bounds)

    def flood(self) -> int:
        """Has no target, and so is done only when every corner that can be reached is settled."""
        self._forget_target()
        return self._steer(0.0, None)

    def advance(self, steps: int) -> int:
        graph = self._graph
        gain = GAIN * self.filtered.least_weight
        self._is_whole = False
        work = 0  # in sixteenths of a step
        while work >> 4 < steps:
            if self._open.size == 0 or self._open.keys[0] >= self.best:
                self.done = True
                break
            if self._open.size > self._crowded:  # mostly with entries that better ones have replaced
                work += self._steer(self._pull, self._bounds) << 4
                self._is_whole = False
                continue
            if graph.size > CACHED_EDGES and self._settled & 7 == 7:
                graph.fetch(
                    self._states, self._open.items, min(self._open.size, 15)
                )  # the next few to be expanded
            vertex = self._open.pop()
            work += 4
            state = self._states[vertex]
            if state < 0:
                continue
            self._states[vertex] = ~state
            self._note(vertex)
            cost = self.costs[vertex]
            if self._looks_afresh:
                graph.load_toward(state, self._target_x, self._target_y, (self._ceiling - cost) / self._pull)
            else:
                graph.load(state)
            least = self._bends[vertex] * LEAVING
            edge = graph.first
            while edge < graph.last and graph.edges[edge] >= least:
                code = int(graph.edges[edge])
                onward = cost + graph.edges[edge + 1]
                if onward + gain < self.costs[(code & STATE_MASK) >> 1]:
                    self._reach(code & STATE_MASK, onward, (code >> ARRIVING) & BEND_MASK, vertex)
                    work += 3
                edge += 2
            work += 4 + ((edge - graph.first) >> 3) + (graph.work << 4) + (self._take_bounds_work() << 4)
            graph.work = 0
        self._is_whole = True
        return 1 + (work >> 4)

    def add_turns(self, polyline: Polyline) -> None:
        """Adds the corners of the best path, from the target's end to the root's."""
        vertex = self.best_vertex
        while vertex >= 0:
            polyline.add_vertex(vertex)
            vertex = self.parents[vertex]

    def _reach(self, state: int, cost: float, bend: int, parent: int) -> None:
        vertex = state >> 1
        rank = cost + self._estimate(vertex)
        if rank < self._ceiling:
            if self.costs[vertex] == FAR:
                self.reached[self.reached_count] = vertex
                self.reached_count += 1
            self.costs[vertex] = cost
            self.parents[vertex] = parent
            self._states[vertex] = state
            self._bends[vertex] = bend
            self._open.push(rank, vertex)

    def _note(self, vertex: int) -> None:
        self.expanded += 1
        self._settled += 1
        self._try_finish(vertex)
        if self.explored_points is not None:
            self.explored_points.append(self.mesh.point(vertex))

    def _try_finish(self, vertex: int) -> None:
        if self.costs[vertex] + self._onward[vertex] < self.best:
            self.best = self.costs[vertex] + self._onward[vertex]
            self.best_vertex = vertex

    def _estimate(self, vertex: int) -> float:
        """A lower bound on the cost from a vertex to the target."""
        run = self.mesh.xy[2 * vertex] - self._target_x
        rise = self.mesh.xy[2 * vertex + 1] - self._target_y
        distance = math.sqrt(float(run * run + rise * rise))
        if self._bounds is not None:
            distance = max(distance, self._bounds.at_least(vertex))
        return distance * self._pull

    def _take_bounds_work(self) -> int:
        if self._bounds is None:
            return 0
        work = self._bounds.work
        self._bounds.work = 0
        return work

    def _steer(self, pull: float, bounds: Heuristic | None) -> int:
        """Ranks the open corners anew."""
        self._pull = pull
        self._bounds = bounds
        self._is_whole = False
        size = 0
        for index in range(self._open.size):
            vertex = self._open.items[index]
            if self._states[vertex] >= 0:
                self._states[vertex] = ~self._states[vertex]  # so that a second entry for it is dropped
                self._open.keys[size] = self.costs[vertex] + self._estimate(vertex)
                self._open.items[size] = vertex
                size += 1
        for index in range(size):
            self._states[self._open.items[index]] = ~self._states[self._open.items[index]]
        self._open.size = size
        self._open.reorder()
        self._crowded = 4096 + 3 * size
        self._is_whole = True
        return (size >> 3) + self._take_bounds_work()

    def _forget_target(self) -> None:
        for index in range(self._near_target_count):
            self._onward[self._near_target[index]] = FAR
        self._near_target_count = self.expanded = 0
        self._bounds = None
        self.best = FAR
        self.best_vertex = -1
        self.done = False
