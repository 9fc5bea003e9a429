"""HubLabels: answers a query with no search, from the hubs that the corners near its two ends have in common.

Each side of a corner lists some hubs, with the distance to each. The lists are chosen so that any shortest
path holds a hub that both its first and its last corner list.
"""

from __future__ import annotations

from ..._core.buffers import Ints, as_ints, grown, ints
from ..data import codes
from ..data.filtered_mesh import FilteredMesh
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

    def __init__(self, filtered: FilteredMesh, hubs: int, entries: int, lists: CornerLists) -> None:
        self.filtered = filtered
        # The long arrays come from `grown`, which leaves their pages to be touched as they are written.
        #: Where each state's entries start. They end with one whose tag is 0.
        self.firsts: Ints = ints(2 * len(filtered.role))
        #: An entry is two numbers. The first is its tag, shifted by 32, plus the node of `trails` where its path
        #: starts; the second is its distance. A tag is the bend that the path leaves with, and the hub. The highest
        #: come first, so a path that arrives with some bend reads only those that it can go on to taut.
        self.entries: Ints = grown(as_ints([], "longlong"), 2 * entries + 8)
        #: The paths to the hubs. Each node is a vertex, and the next node or -1. One hub's nodes lie together.
        self.trails: Ints = grown(ints(0), 2 * entries)
        #: The steps of work that the latest query took.
        self.work = 0
        #: What the start saw in the latest query.
        self.expansion = lists.new_expansion()
        self._from_goal = lists.new_expansion()
        self.lists = lists
        # For each hub, laid out as an entry: the best way to it from the goal, with `_base` added to its distance.
        # Each goal gets a lower base, so what earlier goals wrote counts as too far and need not be cleared.
        self._to_goal: Ints = grown(as_ints([], "longlong"), 2 * hubs)
        self._base = self._fetched = 0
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
        node = best & 0x7FFFFFFF
        goal_node = self._to_goal[2 * ((best >> 32) & HUB_MASK)] & 0x7FFFFFFF
        self._fetched = self.trails[2 * goal_node]
        self._follow(node, polyline)
        polyline.count -= 1  # the hub comes again
        first = polyline.count
        self._follow(goal_node, polyline)
        polyline.reverse_from(first)
        self.work += polyline.count >> 3
        return True

    def _fetch(self, expansion: TriangularExpansion) -> int:
        """Brings the heads of the lists of the corners in view into the cache, all at once. Gives the steps of the look."""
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
            entry = self.entries[slot]
            while entry >> 32 >= least:
                hub = 2 * ((entry >> 32) & HUB_MASK)
                gain = cost + self.entries[slot + 1] - self._to_goal[hub + 1]
                is_better = gain >> 63  # all ones or all zeros, to choose with no branch
                self._to_goal[hub] += (entry - self._to_goal[hub]) & is_better
                self._to_goal[hub + 1] += gain & is_better
                count += 1
                slot += 2
                entry = self.entries[slot]
        self.work += count >> 5

    def _best_entry(self) -> int:
        """The first number of the entry in the start's sight through whose hub the goal is nearest, or -1."""
        expansion = self.expansion
        best = -1
        shortest = self._base + BEYOND
        for index in range(expansion.count):
            slot = 2 * self.firsts[expansion.states[index]]
            least = expansion.bends[index] << HUB_BITS
            cost = int(expansion.costs[index] * FINE)
            entry = self.entries[slot]
            while entry >> 32 >= least:
                length = cost + self.entries[slot + 1] + self._to_goal[2 * ((entry >> 32) & HUB_MASK) + 1]
                best = entry if length < shortest else best
                shortest = min(shortest, length)
                slot += 2
                entry = self.entries[slot]
        return best

    def _follow(self, node: int, polyline: Polyline) -> None:
        mesh = self.filtered.mesh
        count = polyline.count
        while node >= 0:
            if count == polyline.room:
                polyline.grow()
            vertex = polyline.vertices[count] = self.trails[2 * node]
            polyline.xy[2 * count] = mesh.pixels[2 * vertex]
            polyline.xy[2 * count + 1] = mesh.pixels[2 * vertex + 1]
            count += 1
            node = self.trails[2 * node + 1]
        polyline.count = count
