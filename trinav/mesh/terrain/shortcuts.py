"""Shortcuts: how much a little cheap terrain, or a few links, can save on the plain floor's shortest path."""

from __future__ import annotations

from ..._core.buffers import Floats, floats
from ...scene import query_filter
from ..data.filtered_mesh import FilteredMesh
from ..query.point_location import Location
from ..query.polyline import Polyline
from .link_table import LinkTable
from .steiner_sweep import length_of

FAR = float("inf")
BLOCKED = query_filter.BLOCKED

#: With more cheap triangles than this, no bound is looked for.
MOST_TRIANGLES = 64


class Shortcuts:
    """A path's stretch from where it first enters a patch of cheap terrain to where it last leaves it can be replaced
    by the shortest way between those points. So the patch saves at most its own width, less the least that this costs.
    """

    def __init__(self, filtered: FilteredMesh) -> None:
        self.filtered = filtered
        #: The most that all the cheap terrain can save, in lattice units; infinite if there is much of it.
        self.savings = 0.0
        #: The number of patches of cheap triangles. For each: x and y of a point in it, and how far one may have
        #: to walk from there to any other.
        self.count = 0
        self.patches: Floats = floats(3 * MOST_TRIANGLES)
        # The triangles that have terrain or an obstacle: how many, and their boxes in pixels if they are few.
        self._box_count = 0
        self._boxes: Floats = floats(4 * MOST_TRIANGLES)
        self._version = -1

    def catch_up(self, is_rough: bool) -> int:
        """Finds the cheap triangles anew, after an edit. Gives the steps used."""
        filtered = self.filtered
        if self._version == filtered.version:
            return 0
        self.count = 0
        self._box_count = MOST_TRIANGLES + 1
        self.savings = 0.0 if filtered.least_weight >= 1.0 else FAR
        used = 0
        if filtered.weighted and not is_rough:
            cheap: list[int] = []
            self._box_count = 0
            for triangle in range(len(filtered.mesh.kind)):
                kind = filtered.mesh.kind[triangle]
                if (kind != BLOCKED) & (filtered.weights[kind] != 1.0):
                    self._add_box(triangle)
                    if filtered.weights[kind] < 1.0 and len(cheap) <= MOST_TRIANGLES:
                        cheap.append(triangle)
            if len(cheap) <= MOST_TRIANGLES:
                self._find_patches(cheap)
            used = len(cheap) + (len(filtered.mesh.kind) >> 8)
        self._version = filtered.version
        return used

    def is_clear(self, polyline: Polyline) -> bool:
        """Whether a path of the plain floor is sure to meet no terrain and no obstacle."""
        if self._box_count > MOST_TRIANGLES:
            return False
        for box in range(0, 4 * self._box_count, 4):
            for at in range(0, 2 * polyline.count - 2, 2):
                meets = True
                for axis in range(2):
                    one = polyline.xy[at + axis]
                    other = polyline.xy[at + 2 + axis]
                    meets &= min(one, other) <= self._boxes[box + 2 + axis]
                    meets &= max(one, other) >= self._boxes[box + axis]
                if meets:
                    return False
        return True

    def length_through(self, patch: int, start: Location, goal: Location) -> float:
        """The least length of a path that touches a patch, judged by straight lines."""
        x = self.patches[3 * patch]
        y = self.patches[3 * patch + 1]
        way = length_of(x - start.x, y - start.y) + length_of(x - goal.x, y - goal.y)
        return way - 2.0 * self.patches[3 * patch + 2]

    def cost_by_links(self, links: LinkTable, start: Location, goal: Location) -> float:
        """A cost that no path with a link is below, in either direction."""
        from_start = from_goal = cheapest = FAR
        for arc in range(links.count):
            if links.is_usable(arc & ~1):
                from_start = min(from_start, links.distance(arc, start.x, start.y))
                from_goal = min(from_goal, links.distance(arc, goal.x, goal.y))
                cheapest = min(cheapest, links.costs[arc])
        return max(from_start + from_goal - 2.0 * self.savings, 0.0) + cheapest

    def _add_box(self, triangle: int) -> None:
        mesh = self.filtered.mesh
        box = 4 * self._box_count
        self._box_count += 1
        for axis in range(2 if self._box_count <= MOST_TRIANGLES else 0):
            self._boxes[box + axis] = FAR
            self._boxes[box + 2 + axis] = -FAR
            for edge in range(3 * triangle, 3 * triangle + 3):
                place = mesh.pixels[2 * mesh.origin[edge] + axis]
                self._boxes[box + axis] = min(self._boxes[box + axis], place - 8.0 * mesh.unit)
                self._boxes[box + 2 + axis] = max(self._boxes[box + 2 + axis], place + 8.0 * mesh.unit)

    def _find_patches(self, cheap: list[int]) -> None:
        """Measures each patch from the middle of one edge, by way of the middles of the edges between its triangles."""
        mesh = self.filtered.mesh
        self.savings = 0.0
        left = set(cheap)
        for first in cheap:
            if first not in left:
                continue
            left.remove(first)
            middle = 3 * first
            for edge in range(3 * first, 3 * first + 3):
                if self._apart(edge, mesh.origin[edge], -1) > self._apart(middle, mesh.origin[middle], -1):
                    middle = edge
            waiting = [(middle, 0.0)]
            reach = 0.0
            for entry, way in waiting:
                for edge in range(entry // 3 * 3, entry // 3 * 3 + 3):
                    reach = max(reach, way + self._apart(entry, mesh.origin[edge], -1))
                    twin = mesh.twin[edge]
                    if twin // 3 in left:
                        left.remove(twin // 3)
                        waiting.append((twin, way + self._apart(entry, mesh.origin[edge], mesh.origin[twin])))
            self.savings += 2.0 * reach * (1.0 - self.filtered.least_weight)
            for axis in range(2):
                head = mesh.xy[2 * mesh.origin[mesh.twin[middle]] + axis]
                self.patches[3 * self.count + axis] = 0.5 * (mesh.xy[2 * mesh.origin[middle] + axis] + head)
            self.patches[3 * self.count + 2] = reach + 8.0
            self.count += 1

    def _apart(self, edge: int, one: int, other: int) -> float:
        """From the middle of a half-edge to the middle between two vertices; or to the one, if the other is -1."""
        mesh = self.filtered.mesh
        tail = 2 * mesh.origin[edge]
        head = 2 * mesh.origin[mesh.twin[edge]]
        other = one if other < 0 else other
        run = mesh.xy[tail] + mesh.xy[head] - mesh.xy[2 * one] - mesh.xy[2 * other]
        rise = mesh.xy[tail + 1] + mesh.xy[head + 1] - mesh.xy[2 * one + 1] - mesh.xy[2 * other + 1]
        return 0.5 * length_of(run, rise)
