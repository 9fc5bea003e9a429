"""GateGraph: Dijkstra's search over the crossings of an atlas. A node is the arrival at one crossing's far end."""

from __future__ import annotations

from typing import Any

from .._core.buffers import Floats, Ints, as_floats, as_ints, floats, ints
from .._core.heap import Heap

NEVER = float("inf")


class GateGraph:
    """The crossings are sorted by the map that they leave: those of map `m` are `first[m]` up to `first[m + 1]`.

    `leads_to[node]` is the map that a crossing enters. The edge from a node to the `k`th crossing that leaves that
    map has the number `row[node] + k`.
    """

    def __init__(self, first: Any, leads_to: Any, row: Any) -> None:
        self._count = len(leads_to)
        self._first: Ints = as_ints(first)
        self._leads_to: Ints = as_ints([*leads_to, 0])
        self._row: Ints = as_ints([*row, 0])
        self._cost: Floats = floats(self._count + 1)
        self._parent: Ints = ints(self._count + 1)
        self._heap = Heap()
        #: The cost of the latest way, and about how many steps it took to find.
        self.cost = 0.0
        self.work = 0

    def cheapest(
        self,
        edges: Any,
        fees: Any,
        start_map: int,
        starts: list[float],
        goals: dict[int, float],
        direct: float,
    ) -> list[int] | None:
        """The crossings of the cheapest way, or None.

        `edges` and `fees` have the cost of each edge and of each crossing. `starts` has the cost from the start to
        each crossing that leaves its map, `goals` that from some nodes to the goal, and `direct` that with no crossing.
        """
        weights: Floats = as_floats(edges)
        tolls: Floats = as_floats(fees)
        heap = self._heap
        heap.size = 0
        for node in range(self._count):
            self._cost[node] = NEVER
        for node in range(self._first[start_map], self._first[start_map + 1]):
            cost = starts[node - self._first[start_map]]
            self._reach(node, cost + tolls[node], -1)
        goal_map = self._leads_to[next(iter(goals))] if goals else -1
        best, last, work = direct, -1, self._count
        while heap.size and heap.keys[0] < best:
            cost = heap.keys[0]
            node = heap.pop()
            if cost > self._cost[node]:
                continue
            entered = self._leads_to[node]
            if entered == goal_map:
                left = goals[node]
                if cost + left < best:
                    best, last = cost + left, node
            edge = self._row[node] - self._first[entered]
            work += 8 + self._first[entered + 1] - self._first[entered]
            for onward in range(self._first[entered], self._first[entered + 1]):
                self._reach(onward, cost + weights[edge + onward] + tolls[onward], node)
        self.cost, self.work = best, work >> 5
        if best == NEVER:
            return None
        way = []
        while last >= 0:
            way.append(last)
            last = self._parent[last]
        way.reverse()
        return way

    def _reach(self, node: int, cost: float, parent: int) -> None:
        if cost < self._cost[node]:
            self._cost[node] = cost
            self._parent[node] = parent
            self._heap.push(cost, node)


def edited_maps(maps: list[Any], versions: Any) -> list[int]:
    """The numbers of those whose scene has another version than was noted, which is noted now."""
    seen: Floats = as_floats(versions)
    edited = []
    for number in range(len(maps)):
        scene = maps[number].scene
        if scene.version != seen[number]:
            seen[number] = scene.version
            edited.append(number)
    return edited
