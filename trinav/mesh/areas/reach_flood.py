"""ReachFlood: spreads windows from edge to edge, cheapest first, and through links, up to a cost."""

from __future__ import annotations

from ..._core.compiled import allow_interrupt
from ..._core.stack import IndexSet
from ...features import Link
from ..data.triangulation import following, preceding
from ..query.nearest_point import NearestPoint
from ..query.point_location import Location
from .beams import Beams
from .windows import Edge, Windows

#: No walk costs this many lattice units. A greater limit is cut down to it, so that its square is finite.
FARTHEST = 1e100


class Source:
    """The start or the exit of a link: its place, the triangles that touch it, and its least cost so far."""

    def __init__(self, x: float, y: float, triangles: list[int]) -> None:
        self.x = x
        self.y = y
        self.triangles = triangles
        self.cost = FARTHEST


class ReachFlood:
    """After `run`, `triangles` holds each triangle of which a part may be reached."""

    def __init__(self, nearest_point: NearestPoint) -> None:
        self.filtered = filtered = nearest_point.filtered
        self.mesh = filtered.mesh
        self.windows = Windows(filtered)
        self.beams = Beams(self.windows)
        self.triangles = IndexSet()
        self.start = Location(filtered, nearest_point.nearby)
        self._nearest_point = nearest_point
        self._end = Location(filtered, nearest_point.nearby)
        # By triangle: the sources that have been reached; and the entrance, cost and exit of each arc from it.
        self._sources: dict[int, list[Source]] = {}
        self._arcs: dict[int, list[tuple[Source, float, Source]]] = {}
        self._waiting: list[Source] = []  # those whose cost has fallen
        self._has_left = False  # through a link

    def run(self, limit: float, links: tuple[Link, ...], is_weighted: bool) -> None:
        """Floods from `start`, which must be on the floor. Unless `is_weighted`, all terrain costs 1."""
        windows = self.windows
        windows.clear(min(limit * self.mesh.scale, FARTHEST), is_weighted)
        self.triangles.size = 0
        self._sources.clear()
        self._arcs.clear()
        self._waiting.clear()
        self._has_left = False
        for link in links:
            if link.cost < limit:
                self._add_link(link)
        start = _source_at(self.start)
        self._lower(start, 0.0)
        pops = 0
        while True:
            for source in self._waiting:  # which grows meanwhile
                self._has_left = source is not start
                self._spread_source(source)
            self._waiting.clear()
            edge = windows.pop()
            if edge is None:
                break
            self._spread_edge(edge)
            pops += 1
            if pops % 4096 == 0:
                allow_interrupt()

    def is_all_in_view(self) -> bool:
        """Whether every path is a straight line from the start, as it came to no corner, border or link."""
        if self.windows.is_rough or self._has_left or not self.triangles.size:
            return False
        for index in range(self.triangles.size):
            for corner in range(3 * self.triangles.items[index], 3 * self.triangles.items[index] + 3):
                if self.filtered.role[self.mesh.origin[corner]] and self.windows.reaches(corner):
                    return False
        return True

    def light(self, triangle: int) -> None:
        """Fills `beams` with all that are in a triangle."""
        self.beams.begin(triangle)
        for half in range(3 * triangle, 3 * triangle + 3):
            if not self.filtered.is_wall[half]:
                self.beams.add_through(half, False)
        for source in self._sources.get(triangle, ()):
            self.beams.add_source(source.x, source.y, source.cost)

    def _add_link(self, link: Link) -> None:
        if not self._nearest_point.snap(self._end, link.a):
            return
        a = _source_at(self._end)
        if not self._nearest_point.snap(self._end, link.b):
            return
        b = _source_at(self._end)
        for triangle in a.triangles:
            self._arcs.setdefault(triangle, []).append((a, link.cost * self.mesh.scale, b))
        for triangle in b.triangles if link.two_way else ():
            self._arcs.setdefault(triangle, []).append((b, link.cost * self.mesh.scale, a))

    def _lower(self, source: Source, cost: float) -> None:
        if cost < source.cost and cost < self.windows.limit:
            if source.cost == FARTHEST:
                for triangle in source.triangles:
                    self._sources.setdefault(triangle, []).append(source)
            source.cost = cost
            self._waiting.append(source)

    def _spread_source(self, source: Source) -> None:
        for triangle in source.triangles:
            self.triangles.add(triangle)
            for half in range(3 * triangle, 3 * triangle + 3):
                edge = self.windows.edge(half)
                self.windows.offer(edge, half, 0.0, edge.length, source.x, source.y, source.cost)
            self.beams.begin(triangle)
            self.beams.add_source(source.x, source.y, source.cost)
            self._take_arcs(triangle)

    def _spread_edge(self, edge: Edge) -> None:
        """Spreads its fresh windows, each to the side that it did not come from."""
        twin = self.mesh.twin[edge.half]
        goes_left = goes_right = False
        number = edge.window
        while number >= 0:
            window = self.windows.window(number)
            goes_left = goes_left or (window.is_fresh and window.behind != edge.half)
            goes_right = goes_right or (window.is_fresh and window.behind != twin)
            number = window.next
        if goes_left:
            self._spread_through(edge.half, following(edge.half), preceding(edge.half), True)
        if goes_right:
            self._spread_through(twin, preceding(twin), following(twin), False)
        number = edge.window
        while number >= 0:
            window = self.windows.window(number)
            window.is_fresh = False
            number = window.next

    def _spread_through(self, half: int, at_end: int, at_start: int, is_left: bool) -> None:
        """The triangle's other half-edges touch the end and the start of the edge."""
        beams = self.beams
        self.triangles.add(half // 3)
        beams.begin(half // 3)
        beams.add_through(half, True)
        for number in range(beams.count):
            beam = beams.beam(number)
            if beam.first_exit < 1.0:
                self._offer(at_start, number, beam.first_exit, min(beam.last_exit, 1.0), is_left)
            if beam.last_exit > 1.0:
                self._offer(at_end, number, max(beam.first_exit - 1.0, 0.0), beam.last_exit - 1.0, is_left)
        if self._arcs:
            self._take_arcs(half // 3)

    def _offer(self, half: int, number: int, first: float, last: float, is_backward: bool) -> None:
        """Offers a beam to the part of a half-edge between two shares, which may be counted from its end."""
        edge = self.windows.edge(half)
        beam = self.beams.beam(number)
        if is_backward == (half == edge.half):
            first, last = 1.0 - last, 1.0 - first
        self.windows.offer(edge, half, first * edge.length, last * edge.length, beam.x, beam.y, beam.cost)

    def _take_arcs(self, triangle: int) -> None:
        for entrance, price, way_out in self._arcs.get(triangle, ()):
            number = self.beams.cheapest(entrance.x, entrance.y)
            if number >= 0:
                self._lower(way_out, self.beams.cost_at(number, entrance.x, entrance.y) + price)


def _source_at(location: Location) -> Source:
    triangles = []
    for index in range(location.touching()):
        triangles.append(location.filtered.touching[index])
    return Source(location.x, location.y, triangles)
