"""HubLabels: answers a query with no search, from the hubs that the corners near its two ends have in common.

Each side of a corner lists some hubs, with the distance to each. The lists are chosen so that any shortest
path holds a hub that both its first and its last corner list.
"""

from __future__ import annotations

from ..._core.buffers import Floats, Ints, floats, grown, ints
from ..data import codes
from ..data.filtered_mesh import FilteredMesh
from ..query.point_location import Location
from ..query.polyline import Polyline
from .corner_lists import CornerLists

FAR = float("inf")
HUB_BITS = codes.HUB_BITS
HUB_MASK = (1 << codes.HUB_BITS) - 1


class HubLabels:
    """The finished lists, and the scratch memory of one query."""

    def __init__(self, filtered: FilteredMesh, hubs: int, entries: int, lists: CornerLists) -> None:
        self.filtered = filtered
        # The long arrays come from `grown`, which leaves their pages to be touched as they are written.
        #: Where each state's entries start. They end with one whose tag is 0.
        self.firsts: Ints = ints(2 * len(filtered.role))
        #: For each entry: its tag, of the bend that its path leaves with and its hub. The highest come
        #: first, so a path that arrives with some bend reads only those that it can go on to taut.
        self.tags: Ints = grown(ints(0), entries)
        self.distances: Floats = grown(floats(0), entries + 8)
        self.first_nodes: Ints = grown(ints(0), entries)  # where in `trails` its path starts
        #: The paths to the hubs. Each node is a vertex, and the next node or -1. One hub's nodes lie together.
        self.trails: Ints = grown(ints(0), 2 * entries)
        #: The steps of work that the latest query took.
        self.work = 0
        #: What the start saw in the latest query.
        self.expansion = lists.expansion
        self._lists = lists
        self._to_goal: Floats = floats(hubs, FAR)  # each hub's distance to the goal
        # The entries that the goal reads, with the distance that each gives.
        self._read: Ints = ints(2 * hubs)
        self._read_lengths: Floats = floats(2 * hubs)
        self._read_count = 0
        self._fetched = 0.0
        self._goal_x = self._goal_y = -1  # where those were read from, if they serve any start

    def join(self, start: Location, goal: Location, shared: bool, polyline: Polyline) -> bool:
        """Adds the corners between two locations that cannot see each other, and says if there is a way."""
        self.work = 2
        if not (shared and goal.x == self._goal_x and goal.y == self._goal_y):
            self._read_goal(goal, -1 if shared or start.is_on_vertex() else start.triangle)
            self._goal_x = goal.x if shared else -1
            self._goal_y = goal.y
        self._look(start, -1 if goal.is_on_vertex() else goal.triangle)
        entry = self._best_entry()
        if entry < 0:
            return False
        self._follow(entry, polyline)
        polyline.count -= 1  # the hub comes again
        first = polyline.count
        self._follow(self._goal_entry(self.tags[entry] & HUB_MASK), polyline)
        polyline.reverse_from(first)
        polyline.place_vertices()
        self.work += polyline.count >> 3
        return True

    def _look(self, location: Location, other_triangle: int) -> None:
        expansion = self.expansion
        self._lists.look(location, other_triangle)
        self.work += expansion.work
        # With no branch in between, the processor fetches the heads of all the lists at once.
        fetched = 0.0
        for index in range(expansion.count):
            entry = self.firsts[expansion.states[index]]
            fetched += self.tags[entry] + self.distances[entry] + self.distances[entry + 8]
        self._fetched = fetched

    def _read_goal(self, goal: Location, start_triangle: int) -> None:
        for index in range(self._read_count):
            self._to_goal[self.tags[self._read[index]] & HUB_MASK] = FAR
        for hub in range(len(self._to_goal) if self._read_count < 0 else 0):  # the last reading was cut short
            self._to_goal[hub] = FAR
        self._read_count = self._goal_x = -1
        expansion = self.expansion
        self._look(goal, start_triangle)
        count = 0
        for index in range(expansion.count):
            if count + len(self._to_goal) > len(self._read):
                self._read_lengths = grown(self._read_lengths, count + len(self._to_goal))
                self._read = grown(self._read, count + len(self._to_goal))
            entry = self.firsts[expansion.states[index]]
            least = expansion.bends[index] << HUB_BITS
            cost = expansion.costs[index]
            while self.tags[entry] >= least:
                hub = self.tags[entry] & HUB_MASK
                length = cost + self.distances[entry]
                self._to_goal[hub] = min(self._to_goal[hub], length)
                self._read[count] = entry
                self._read_lengths[count] = length
                count += 1
                entry += 1
        self._read_count = count
        self.work += count >> 5

    def _best_entry(self) -> int:
        """The entry in the start's sight through whose hub the goal is nearest."""
        expansion = self.expansion
        best = -1
        shortest = FAR
        for index in range(expansion.count):
            entry = self.firsts[expansion.states[index]]
            least = expansion.bends[index] << HUB_BITS
            cost = expansion.costs[index]
            while self.tags[entry] >= least:
                length = cost + self.distances[entry] + self._to_goal[self.tags[entry] & HUB_MASK]
                if length < shortest:
                    shortest = length
                    best = entry
                entry += 1
        return best

    def _goal_entry(self, hub: int) -> int:
        length = self._to_goal[hub]
        index = 0
        while self._read_lengths[index] != length or self.tags[self._read[index]] & HUB_MASK != hub:
            index += 1
        return self._read[index]

    def _follow(self, entry: int, polyline: Polyline) -> None:
        node = self.first_nodes[entry]
        count = polyline.count
        while node >= 0:
            if count == polyline.room:
                polyline.grow()
            polyline.vertices[count] = self.trails[2 * node]
            count += 1
            node = self.trails[2 * node + 1]
        polyline.count = count
