"""ReachInterior: triangles that a finished flood is sure to reach all of. Views that lie in them are not needed."""

from __future__ import annotations

import math

from ..._core.buffers import Floats, floats, grown
from ..._core.stack import IndexSet
from ..data.triangulation import following, preceding
from .reach_nodes import ReachNodes


class ReachInterior:
    """A triangle is taken if a straight walk from one of its vertices gets to the other two within the limit."""

    def __init__(self, nodes: ReachNodes) -> None:
        self.nodes = nodes
        self.filtered = self.nodes.filtered
        self.mesh = self.nodes.mesh
        self.triangles = IndexSet()
        self._costs: Floats = floats(48)  # for each of those, a cost at which each vertex can be reached
        self._head = 0  # the first whose neighbours have not been tried

    def clear(self) -> None:
        self.triangles.size = self._head = 0

    def grow_from(self, node: int, triangle: int) -> None:
        """Takes a triangle that holds a node, and all that it leads to."""
        nodes, mesh = self.nodes, self.mesh
        if self.triangles.has(triangle):
            return
        slot = self._next_slot()
        for side in range(3):
            vertex = 2 * mesh.origin[3 * triangle + side]
            cost = nodes.cost_to(node, mesh.xy[vertex], mesh.xy[vertex + 1], self.filtered.weight(triangle))
            self._costs[slot + side] = cost
            if cost >= nodes.limit:
                return
        self.triangles.add(triangle)
        while self._head < self.triangles.size:
            for side in range(3):
                edge = 3 * self.triangles.items[self._head] + side
                if not self.filtered.is_wall[edge] and not self.triangles.has(mesh.twin[edge] // 3):
                    slot = 3 * self._head
                    self._try(mesh.twin[edge], self._costs[slot + (side + 1) % 3], self._costs[slot + side])
            self._head += 1

    def _try(self, edge: int, tail: float, head: float) -> None:
        """Enters a triangle through a half-edge whose ends can be reached at those costs."""
        base = self._walk(edge)
        ahead = self._walk(following(edge))
        behind = self._walk(preceding(edge))
        apex = min(self.nodes.vertex_cost(preceding(edge)), head + ahead, tail + behind)
        most = min(tail + max(base, behind), head + max(base, ahead), apex + max(ahead, behind))
        if most < self.nodes.limit:
            slot = self._next_slot()
            self._costs[slot + edge % 3] = tail
            self._costs[slot + following(edge) % 3] = head
            self._costs[slot + preceding(edge) % 3] = apex
            self.triangles.add(edge // 3)

    def _walk(self, edge: int) -> float:
        """What the walk along a half-edge costs in its own triangle."""
        tail = 2 * self.mesh.origin[edge]
        head = 2 * self.mesh.origin[following(edge)]
        run = float(self.mesh.xy[head] - self.mesh.xy[tail])
        rise = float(self.mesh.xy[head + 1] - self.mesh.xy[tail + 1])
        return self.filtered.weight(edge // 3) * math.sqrt(run * run + rise * rise)

    def _next_slot(self) -> int:
        slot = 3 * self.triangles.size
        if slot + 3 > len(self._costs):
            self._costs = grown(self._costs, 2 * slot)
        return slot
