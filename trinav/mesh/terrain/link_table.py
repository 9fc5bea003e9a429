"""LinkTable: where a body stands at the ends of the links on one filtered mesh, and which links are switched on."""

from __future__ import annotations

import math

from ..._core.arguments import Point
from ..._core.buffers import Floats, Ints, as_ints, floats, grown, ints
from ...features import Link
from ...scene.link_graph import reachable_from
from ..query.nearest_point import NearestPoint
from ..query.point_location import Location

FAR = float("inf")


class LinkTable:
    """Link n has the ends 2n and 2n + 1. Arc e leads from end e to end e ^ 1.

    A link stays in the table while it is switched off, so that switching changes nothing but `is_on`.
    """

    def __init__(self, nearest_point: NearestPoint) -> None:
        self.filtered = nearest_point.filtered
        self.links: list[Link] = []
        #: The number of ends, and for each the place where a body stands and its key as in NodeTable. The key is
        #: -1 where there is no such place.
        self.count = 0
        self.points: list[Point] = []
        self.keys: Ints = as_ints([], "longlong")
        #: For each arc: its cost in lattice units, and whether it may be taken.
        self.costs: Floats = floats(0)
        self.is_on: Ints = ints(0)
        #: And how far apart its ends are; 0 where one has no place.
        self.lengths: Floats = floats(0)
        #: For each triangle, the first entry of its ends, or -1. An entry is an end, the next entry, and the triangle.
        self.first_in: Ints = ints(0)
        self.entries: Ints = ints(0)
        #: Goes up when a key changes; and when that or `is_on` does.
        self.moves = self.version = 0
        #: Counts the links that were found to be removed from their world.
        self.removed = 0
        self._is_two_way: Ints = ints(0)
        self._entry_count = 0
        self._nearest_point = nearest_point
        self._location = Location(self.filtered, nearest_point.nearby)
        self._numbers: dict[Link, int] = {}
        self._enabled: tuple[Link, ...] = ()
        self._mesh_version = -1
        self._onward: dict[int, set[int]] | None = None  # for an island, those that its links lead to

    def switch_on(self, enabled: tuple[Link, ...]) -> None:
        """Says which links are switched on, and adds those that are new."""
        if enabled is not self._enabled:
            self._enabled = ()  # until the table is whole again
            self._onward = None
            self.version += 1
            if len(self.links) > 2 * len(enabled) + 256:
                self._numbers = {}
                self.links = []
                self.points = []
                self.count = 0
            for arc in range(self.count):
                self.is_on[arc] = 0
            number = 0
            for link in enabled:
                if not (2 * number < self.count and self.links[number] is link):  # they mostly come in order
                    number = self._numbers[link] if link in self._numbers else self._add(link)
                self.is_on[2 * number] = 1
                self.is_on[2 * number + 1] = self._is_two_way[number]
                number += 1
            for arc in range(0, self.count, 2):
                if not self.is_on[arc] and self.costs[arc] < FAR and self.links[arc >> 1].removed:
                    self.costs[arc] = self.costs[arc + 1] = FAR  # so that new landmarks leave it out
                    self.removed += 1
            self.catch_up()
            self._enabled = enabled

    def catch_up(self) -> int:
        """Places the ends on the mesh as it is now. Gives the steps used."""
        if self._mesh_version == self.filtered.version or not self.count:
            return 0
        self._onward = None
        for entry in range(self._entry_count):
            self.first_in[self.entries[3 * entry + 2]] = -1
        self._entry_count = 0
        if len(self.first_in) < len(self.filtered.mesh.kind):
            self.first_in = grown(self.first_in, len(self.filtered.mesh.kind), -1)
        for end in range(self.count):
            key = self._place(end)
            if key != self.keys[end]:
                self.moves += 1
                self.version += 1
                self.keys[end] = key
            self.lengths[end] = 0.0
            if end & 1 and key >= 0 and self.keys[end - 1] >= 0:
                length = self.distance(end - 1, self._location.x, self._location.y)
                self.lengths[end] = self.lengths[end - 1] = length
        self._mesh_version = self.filtered.version
        return self.count >> 1

    def is_usable(self, arc: int) -> bool:
        return self.is_on[arc] != 0 and self.keys[arc] >= 0 and self.keys[arc ^ 1] >= 0

    def distance(self, end: int, x: int, y: int) -> float:
        """From an end to a lattice point, in a straight line."""
        run = float((self.keys[end] >> 32) - x)
        rise = float(((self.keys[end] >> 1) & 0x7FFFFFFF) - y)
        return math.sqrt(run * run + rise * rise)

    def cost_of_shortcut(self, start: Location) -> float:
        """A cost in pixels that no path from there is below, if it takes a link that is cheaper than walking."""
        self.catch_up()
        least = FAR
        for arc in range(self.count):
            if self.is_usable(arc) and self.costs[arc] < self.lengths[arc] * self.filtered.least_weight:
                way = self.distance(arc, start.x, start.y) * self.filtered.least_weight
                least = min(least, way + self.costs[arc])
        return least * self.filtered.mesh.unit

    def reachable(self, islands: set[int]) -> set[int]:
        """The islands that one can get to from these."""
        self.catch_up()
        if self._onward is None:
            self._onward = self._join_islands()
        return reachable_from(islands, self._onward)

    def _join_islands(self) -> dict[int, set[int]]:
        island_of = [-1] * self.count
        for entry in range(self._entry_count):
            island_of[self.entries[3 * entry]] = self.filtered.island(self.entries[3 * entry + 2])
        onward: dict[int, set[int]] = {}
        for arc in range(self.count):
            if self.is_usable(arc) and island_of[arc] != island_of[arc ^ 1]:
                onward.setdefault(island_of[arc], set()).add(island_of[arc ^ 1])
        return onward

    def _add(self, link: Link) -> int:
        end = self.count
        if end + 2 > len(self.is_on):
            self.keys = grown(self.keys, 2 * end + 2)
            self.costs = grown(self.costs, 2 * end + 2)
            self.lengths = grown(self.lengths, 2 * end + 2)
            self._is_two_way = grown(self._is_two_way, end + 1)
            self.is_on = grown(self.is_on, 2 * end + 2)
        self.keys[end] = self.keys[end + 1] = -1
        self.costs[end] = self.costs[end + 1] = link.cost * self.filtered.mesh.scale
        self._is_two_way[end >> 1] = link.two_way
        self._mesh_version = -1
        self.moves += 1
        self.points[end:] = [link.a, link.b]
        self.links[end >> 1 :] = [link]
        self.count += 2
        self._numbers[link] = end >> 1
        return end >> 1

    def _place(self, end: int) -> int:
        location, link = self._location, self.links[end >> 1]
        if not self._nearest_point.snap(location, link.b if end & 1 else link.a):
            return -1
        self.points[end] = location.point
        if not location.strictly_inside:
            # Every path may pass an end, so one where two obstacles touch must keep to one side.
            pinch = self.filtered.pinch_at(location.triangle, location.x, location.y)
            if pinch >= 0:
                if not location.put(self.filtered.inside(pinch)):
                    return -1
                self.points[end] = location.point
        for index in range(location.touching()):
            triangle = self.filtered.touching[index]
            entry = self._entry_count
            if 3 * entry + 3 > len(self.entries):
                self.entries = grown(self.entries, 6 * entry + 3)
            self.entries[3 * entry] = end
            self.entries[3 * entry + 1] = self.first_in[triangle]
            self.entries[3 * entry + 2] = triangle
            self._entry_count += 1
            self.first_in[triangle] = entry
        return (location.x << 32) | (location.y << 1) | 1
