"""HubLabels: answers a query with no search, from the hubs that the corners near its two ends have in common.

Each side of a corner lists some hubs, with the distance to each. The lists are chosen so that any shortest
path holds a hub that both its first and its last corner list.
"""

from __future__ import annotations

from ..._core.buffers import Ints, as_ints, grown, ints
from ..data import codes
from ..query.point_location import Location
from ..query.polyline import Polyline
from ..search.triangular_expansion import TriangularExpansion
from .corner_lists import CornerLists

FINE = codes.FINE
HUB_BITS = codes.HUB_BITS
HUB_MASK = (1 << codes.HUB_BITS) - 1

#: No way through a hub is as long as this.
BEYOND = 1 << 52


class HubLabels:
    """The finished lists, and the scratch memory of one query."""

    def __init__(self, lists: CornerLists, hubs: int, entries: int, nodes: int) -> None:
        self.lists = lists
        self.filtered = self.lists.filtered
        # The long arrays come from `grown`, which leaves their pages to be touched as they are written.
        #: Where each state's entries start. They end with one whose tag is 0.
        self.firsts: Ints = ints(2 * len(self.filtered.role))
        #: An entry is two numbers. The first is its tag, shifted by 32, plus the node of `trails` that its path
        #: goes on to; the second is its distance. A tag is the bend that the path leaves with, and the hub. The
        #: highest come first, so a path that arrives with some bend reads only those that it can go on to taut.
        self.entries: Ints = grown(as_ints([], "longlong"), 2 * entries + 8)
        #: The paths to the hubs. Each node is a vertex, and the next node. Node 0 is the end of every path.
        self.trails: Ints = grown(ints(0), 2 * nodes)
        #: The steps of work that the latest query took.
        self.work = 0
        #: What the start saw in the latest query.
        self.expansion = lists.new_expansion()
        self._from_goal = lists.new_expansion()
        # For each hub, the best way to it from the goal: its first corner, shifted by 32, plus its next node; and its
        # length plus `_base`. Each goal gets a lower base, so what earlier ones wrote is too far and needs no clearing.
        self._to_goal: Ints = grown(as_ints([], "longlong"), 2 * hubs)
        self._base = self._fetched = self._best_corner = 0
        self._goal_x = self._goal_y = -1  # where those were read from, if they serve any start

    def join(self, start: Location, goal: Location, shared: bool, polyline: Polyline) -> bool:
        """Adds the corners between two locations that cannot see each other, and says if there is a way."""
        lists = self.lists
        lists.look(self.expansion, start, -1 if goal.is_on_vertex() else goal.triangle)
        self.work = 2 + self._fetch(self.expansion)
        if not (shared and goal.x == self._goal_x and goal.y == self._goal_y):
            self._goal_x = -1
            lists.look(self._from_goal, goal, -1 if shared or start.is_on_vertex() else start.triangle)
            self.work += self._fetch(self._from_goal)
            self._read_goal()
            self._goal_y = goal.y
            self._goal_x = goal.x if shared else -1
        best = self._best_entry()
        if best < 0:
            return False
        from_goal = self._to_goal[2 * ((best >> 32) & HUB_MASK)]
        self._fetched = self.trails[2 * (from_goal & 0x7FFFFFFF)]
        self._follow(self._best_corner, best & 0x7FFFFFFF, polyline)
        polyline.count -= 1  # the hub comes again
        first = polyline.count
        self._follow(from_goal >> 32, from_goal & 0x7FFFFFFF, polyline)
        polyline.reverse_from(first)
        self.work += polyline.count >> 3
        return True

    def _fetch(self, expansion: TriangularExpansion) -> int:
        """Brings the heads of the seen corners' lists into the cache, all at once. Gives the steps of the look."""
        fetched = 0
        for index in range(expansion.count):
            slot = 2 * self.firsts[expansion.states[index]]
            fetched ^= self.entries[slot] ^ self.entries[slot + 8]
        self._fetched = fetched
        return expansion.work

    def _read_goal(self) -> None:
        if self._base == -1000 * BEYOND:
            for slot in range(len(self._to_goal)):
                self._to_goal[slot] = 0
            self._base = 0
        self._base -= BEYOND
        expansion = self._from_goal
        count = 0
        for index in range(expansion.count):
            slot = 2 * self.firsts[expansion.states[index]]
            least = expansion.bends[index] << HUB_BITS
            cost = int(expansion.costs[index] * FINE)
            cost += self._base
            corner = expansion.states[index] >> 1
            entry = self.entries[slot]
            while entry >> 32 >= least:
                hub = 2 * ((entry >> 32) & HUB_MASK)
                gain = cost + self.entries[slot + 1] - self._to_goal[hub + 1]
                is_better = gain >> 63  # all ones or all zeros, to choose with no branch
                self._to_goal[hub] += ((corner << 32) + (entry & 0x7FFFFFFF) - self._to_goal[hub]) & is_better
                self._to_goal[hub + 1] += gain & is_better
                count += 1
                slot += 2
                entry = self.entries[slot]
        self.work += count >> 5

    def _best_entry(self) -> int:
        """The first number of the entry in the start's sight through whose hub the goal is nearest, or -1.

        The corner that lists it is then `_best_corner`.
        """
        expansion = self.expansion
        best = best_index = -1
        shortest = self._base + BEYOND
        for index in range(expansion.count):
            slot = 2 * self.firsts[expansion.states[index]]
            least = expansion.bends[index] << HUB_BITS
            cost = int(expansion.costs[index] * FINE)
            before = shortest
            entry = self.entries[slot]
            while entry >> 32 >= least:
                length = cost + self.entries[slot + 1] + self._to_goal[2 * ((entry >> 32) & HUB_MASK) + 1]
                best = entry if length < shortest else best
                shortest = min(shortest, length)
                slot += 2
                entry = self.entries[slot]
            best_index = index if shortest < before else best_index
        self._best_corner = expansion.states[max(best_index, 0)] >> 1
        return best

    def _follow(self, vertex: int, node: int, polyline: Polyline) -> None:
        mesh = self.filtered.mesh
        count = polyline.count
        while True:
            if count == polyline.room:
                polyline.grow()
            polyline.vertices[count] = vertex
            polyline.xy[2 * count] = mesh.pixels[2 * vertex]
            polyline.xy[2 * count + 1] = mesh.pixels[2 * vertex + 1]
            count += 1
            if node == 0:
                break
            vertex = self.trails[2 * node]
            node = self.trails[2 * node + 1]
        polyline.count = count
