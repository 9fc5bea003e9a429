"""Labels: answers a query with no search, from the hubs that the corners near its two ends have in common.

Each side of a corner lists some hubs, with the distance to each. The lists are chosen so that any shortest
path holds a hub that both its first and its last corner list.
"""

from __future__ import annotations

from ..buffers import Floats, Ints, floats, grown, ints
from . import codes
from .ground import Ground
from .ray import Ray
from .ripple import Ripple
from .route import Route
from .sight import Sight
from .spot import Spot

FAR = float("inf")
HUB_BITS = codes.HUB_BITS
HUB_MASK = (1 << codes.HUB_BITS) - 1


class Labels:
    """The finished lists, and the scratch memory of one query."""

    def __init__(self, ground: Ground, hubs: int, entries: int, tour: Ints) -> None:
        self.ground = ground
        # The long arrays come from `grown`, which leaves their pages to be touched as they are written.
        #: Where each state's entries start. They end with one whose tag is 0.
        self.firsts: Ints = ints(2 * len(ground.role))
        #: For each entry: its tag, of the bend that its path leaves with and its hub. The highest come
        #: first, so a path that arrives with some bend reads only those that it can go on to taut.
        self.tags: Ints = grown(ints(0), entries)
        self.distances: Floats = grown(floats(0), entries + 8)
        self.first_steps: Ints = grown(ints(0), entries)  # where in `trails` its path starts
        #: The paths to the hubs. Each step is a vertex, and the next step or -1. One hub's steps lie together.
        self.trails: Ints = grown(ints(0), 2 * entries)
        #: For a search on an edited mesh, which has to find its ends on the plain floor as well.
        ripple = Ripple(ground)
        self.start = Spot(ground, ripple)
        self.goal = Spot(ground, ripple)
        self.ray = Ray(ground)
        #: The steps of work that the latest query took.
        self.work = 0
        #: What the start saw in the latest query.
        self.sight = Sight(ground)
        self.sight.tour = tour
        self._to_goal: Floats = floats(hubs, FAR)  # each hub's distance to the goal
        # The entries that the goal reads, with the distance that each gives.
        self._read: Ints = ints(2 * hubs)
        self._read_lengths: Floats = floats(2 * hubs)
        self._read_count = 0
        self._fetched = 0.0
        self._goal_x = self._goal_y = -1  # where those were read from, if they serve any start

    def join(self, start: Spot, goal: Spot, shared: bool, route: Route) -> bool:
        """Adds the corners between two spots that cannot see each other, and says if there is a way."""
        self.work = 2
        if not (shared and goal.x == self._goal_x and goal.y == self._goal_y):
            self._read_goal(goal, -1 if shared or start.is_on_vertex() else start.triangle)
            self._goal_x = goal.x if shared else -1
            self._goal_y = goal.y
        self._look(start, -1 if goal.is_on_vertex() else goal.triangle)
        entry = self._best_entry()
        if entry < 0:
            return False
        self._follow(entry, route)
        route.count -= 1  # the hub comes again
        first = route.count
        self._follow(self._goal_entry(self.tags[entry] & HUB_MASK), route)
        route.reverse_from(first)
        route.place_vertices()
        self.work += route.count >> 3
        return True

    def _look(self, spot: Spot, other_triangle: int) -> None:
        sight = self.sight
        sight.look_from_spot(spot, other_triangle)
        self.work += sight.work
        # With no branch in between, the processor fetches the heads of all the lists at once.
        fetched = 0.0
        for index in range(sight.count):
            entry = self.firsts[sight.states[index]]
            fetched += self.tags[entry] + self.distances[entry] + self.distances[entry + 8]
        self._fetched = fetched

    def _read_goal(self, goal: Spot, start_triangle: int) -> None:
        for index in range(self._read_count):
            self._to_goal[self.tags[self._read[index]] & HUB_MASK] = FAR
        for hub in range(len(self._to_goal) if self._read_count < 0 else 0):  # the last reading was cut short
            self._to_goal[hub] = FAR
        self._read_count = self._goal_x = -1
        sight = self.sight
        self._look(goal, start_triangle)
        count = 0
        for index in range(sight.count):
            if count + len(self._to_goal) > len(self._read):
                self._read_lengths = grown(self._read_lengths, count + len(self._to_goal))
                self._read = grown(self._read, count + len(self._to_goal))
            entry = self.firsts[sight.states[index]]
            least = sight.bends[index] << HUB_BITS
            cost = sight.costs[index]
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
        sight = self.sight
        best = -1
        shortest = FAR
        for index in range(sight.count):
            entry = self.firsts[sight.states[index]]
            least = sight.bends[index] << HUB_BITS
            cost = sight.costs[index]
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

    def _follow(self, entry: int, route: Route) -> None:
        step = self.first_steps[entry]
        count = route.count
        while step >= 0:
            if count == route.room:
                route.grow()
            route.vertices[count] = self.trails[2 * step]
            count += 1
            step = self.trails[2 * step + 1]
        route.count = count
