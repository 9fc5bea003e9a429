"""RouteFinder: the cheapest routes for one kind of traveller, by a lazy search (Dellin and Srinivasa, 2016).

An edge whose path has not been found counts as its lower bound. The graph is searched, the unknown edges of the best
way are found, and so on until the best way has none. So a map that lies off the way never needs its mesh.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Generator
from typing import Any, NamedTuple, TypeAlias

import numpy as np
import shapely

from .._core.arguments import Point
from ..path import Path
from ..place import Place
from ..scene.query_filter import Keys, TerrainCosts
from ..scheduling.compound_search import CompoundSearch
from ..scheduling.request import SearchOptions
from .gates import AtlasLink
from .network import Crossing, Layout, Map, Network
from .ramp_crossing import is_on_ramps, straighten
from .route import Way

#: A map with no more gates than this has the paths to them all found at once, which saves searches of the graph.
_FEW = 4
#: An end of a path moves by two radii at most, so a path is no shorter than the crow flies less this many.
_SLACK = 4.0
#: What making a map's first mesh or grid counts for, in steps.
_BUILDING_WORK = 12_000
#: A way that ends short of its goal costs this much more, and that much again for each pixel that it lacks.
_MISSED, _PER_PIXEL_MISSED = 1e9, 1e5

#: A map, a start and a goal in it, and whether a path that only gets near will do.
Query: TypeAlias = tuple[Map, Point, Point, bool]
#: It yields queries, each of which it is sent the path for, and the steps that it has used itself.
Inquiry: TypeAlias = Generator[Query | int, Any, Way | None]


class Who(NamedTuple):
    """What routes need to know of a traveller. `options_in` says how to search for it in one map."""

    options_in: Callable[[Any], SearchOptions]
    radius: float
    terrain: TerrainCosts | None
    links: bool
    opens: Keys
    #: The least that a pixel of plain floor costs it.
    rate: float = 1.0


class RouteFinder:
    """It keeps the path of each edge until that map is edited."""

    def __init__(self, network: Network, who: Who) -> None:
        self._network, self._who = network, who
        self._rate = who.rate * min(
            [1.0, *[cost for cost in (who.terrain or {}).values() if cost is not None]]
        )
        self._costs: _Costs | None = None
        self._options: dict[Map, tuple[SearchOptions, dict[str, Any]]] = {}

    def find(
        self,
        start: Place,
        goal: Place,
        shortfall: Callable[[Path], float] | None = None,
        longest: float = math.inf,
    ) -> Way | None:
        """The cheapest way, at once. With `shortfall`, which measures a path's end, it is the one that gets nearest.

        It may give up on a way that is plainly longer than `longest`.
        """
        inquiry, path = self._inquire(start, goal, shortfall, longest), None
        try:
            while True:
                query = inquiry.send(path)
                if not isinstance(query, int):
                    how, options = self._options.get(query[0]) or self._prepare(query[0])
                    path = how.finder.find_path(query[1], query[2], query[3], **options)
        except StopIteration as stop:
            way: Way | None = stop.value
            return way

    def search(self, start: Place, goal: Place, shortfall: Callable[[Path], float] | None) -> CompoundSearch:
        """The same as a search for the scheduler, whose `path` is the Way."""
        return CompoundSearch(self._plan(self._inquire(start, goal, shortfall, math.inf)))

    def least_detour(self, start: Place, goal: Point) -> float:
        """No way between two points of one map that leaves the map costs less."""
        layout = self._network.layout()
        number, crossings = layout.numbers[start.map], layout.crossings
        exits = [
            math.dist(start.point, each.a)
            for each in crossings[layout.first[number] : layout.first[number + 1]]
        ]
        entries = [math.dist(crossings[node].b, goal) for node in layout.entries[number]]
        if not (exits and entries):
            return math.inf
        return float(self._rate * layout.rates[number]) * (min(exits) + min(entries))

    def has_floor(self, where: Map, point: Point, may_move: bool = False) -> bool:
        """Whether the traveller can stand at a point, or as near to it as the end of a path `may_move`."""
        how, options = self._options.get(where) or self._prepare(where)
        path = how.finder.find_path(point, point, False, **options)
        return path is not None and (may_move or is_on_ramps(path, point, point))

    def _prepare(self, where: Map) -> tuple[SearchOptions, dict[str, Any]]:
        how = self._who.options_in(where)
        found = self._options[where] = (
            how,
            {name: each for name, each in how.options.items() if name != "partial"},
        )
        return found

    def _plan(self, inquiry: Inquiry) -> Any:
        path = None
        while True:
            try:
                query = inquiry.send(path)
            except StopIteration as stop:
                return stop.value
            if isinstance(query, int):
                yield query
                continue
            where, start, goal, partial = query
            if where not in self._options:
                self._prepare(where)
                yield _BUILDING_WORK
            how, options = self._options.get(where) or self._prepare(where)
            search = how.finder.search(start, goal, partial=partial, **options)
            yield search
            path = search.path

    def _current_costs(self) -> _Costs:
        network, layout = self._network, self._network.layout()
        if self._costs is None or self._costs.layout is not layout:
            self._costs = _Costs(layout, self._who, self._rate)
            self._options = {
                each: how for each, how in self._options.items() if network.maps.get(each.name) is each
            }
        self._costs.take_up_edits(network)
        return self._costs

    def _inquire(
        self, start: Place, goal: Place, shortfall: Callable[[Path], float] | None, longest: float
    ) -> Inquiry:
        costs = self._current_costs()
        layout, known = costs.layout, costs.paths
        if start.map not in layout.numbers or goal.map not in layout.numbers:
            return None
        ends = _Ends(costs, start, goal, shortfall)
        if start.map != goal.map and longest == math.inf:
            for node in ends.exits if len(ends.exits) <= _FEW else ():
                yield from ends.find(-1, node)
            for node in ends.goals if len(ends.goals) <= _FEW else ():
                yield from ends.find(node, -1)
        # What it has found itself stays good for it, or a stream of edits could keep it from ending.
        own: dict[int, Path | None] = {}
        while True:
            nodes = layout.graph.cheapest(
                costs.edges, costs.fees, ends.first_map, ends.starts, ends.goals, ends.direct
            )
            yield layout.graph.work
            if nodes is None or (longest < math.inf and costs.least_length(start, nodes, goal) > longest):
                return None
            paths, is_known = [], True
            for before, after in zip([-1, *nodes], [*nodes, -1], strict=True):
                if before < 0 or after < 0:
                    if (before, after) not in ends.paths:
                        is_known = False
                        yield from ends.find(before, after)
                    path = ends.paths[before, after]
                elif (edge := costs.edge(before, after)) in known:
                    path = known[edge]
                else:
                    is_known = is_known and edge in own and own[edge] is not None
                    path = own[edge] = own[edge] if edge in own else (yield from costs.find(before, after))
                    if path is None:
                        costs.edges[edge] = math.inf
                if path is None:
                    is_known = False
                    break
                paths.append(path)
            if is_known:
                crossings = [layout.crossings[node] for node in nodes]
                names = [start.map, *[each.target.name for each in crossings]]
                way = Way(names, paths, crossings, sum([costs.fee_list[node] for node in nodes]))
                way.is_complete = shortfall is None or shortfall(paths[-1]) == 0.0
                if costs.has_ramps:
                    yield from straighten(way)
                return way


class _Costs:
    """What one kind of traveller knows of one layout: each edge's cost or lower bound, and each crossing's."""

    def __init__(self, layout: Layout, who: Who, rate: float) -> None:
        self.layout, self._who, self._rate = layout, who, rate
        self.edges = np.zeros(len(layout.lengths) + 1)
        self.paths: dict[int, Path | None] = {}
        self.fees = np.zeros(len(layout.crossings) + 1)
        self.fee_list: list[float] = []
        self.has_ramps = any(each.landing for each in layout.crossings)
        self._targets = [layout.numbers[each.target.name] for each in layout.crossings]
        self._versions = np.full(len(layout.maps) + 1, -2.0)
        self._version = self._switches = -1

    def take_up_edits(self, network: Network) -> None:
        if self._version == network.version:
            return
        layout, self._version = self.layout, network.version
        is_edited = self._versions != layout.versions
        self._versions = layout.versions.copy()
        stale = np.flatnonzero(is_edited[layout.edge_maps])
        lengths = layout.lengths[stale]
        with np.errstate(invalid="ignore"):
            bounds = self._bounds(lengths, layout.rates[layout.edge_maps[stale]])
        self.edges[stale] = np.where(lengths == math.inf, math.inf, bounds)
        for edge in self.paths.keys() & set(stale.tolist()) if self.paths else ():
            del self.paths[edge]
        if self._switches != network.switches:
            nodes: Any = range(len(layout.crossings))
        else:
            edited = np.flatnonzero(is_edited[:-1]).tolist()
            nodes = [node for m in edited for node in (*layout.entries[m], *range(*layout.first[m : m + 2]))]
        self._switches = network.switches
        for node in nodes:
            self.fees[node] = self._fee(layout.crossings[node])
        self.fee_list = self.fees.tolist()

    def bound(self, where: int, start: Point, end: Point) -> float:
        length = max(math.dist(start, end) - _SLACK * self._who.radius, 0.0)
        return length * self._rate * self.layout.rates.item(where)

    def least_length(self, start: Place, nodes: list[int], goal: Place) -> float:
        """Of a way, as the crow flies in each map that has no links of its own."""
        crossings = [self.layout.crossings[node] for node in nodes]
        maps = [self.layout.numbers[start.map], *[self._targets[node] for node in nodes]]
        legs = zip(
            [start.point, *[each.b for each in crossings]],
            [*[each.a for each in crossings], goal.point],
            strict=True,
        )
        slack = _SLACK * self._who.radius
        return sum(
            [
                max(math.dist(*leg) - slack, 0.0)
                for leg, m in zip(legs, maps, strict=True)
                if self.layout.rates[m]
            ]
        )

    def edge(self, before: int, after: int) -> int:
        return self.layout.row[before] + after - self.layout.first[self._targets[before]]

    def find(self, before: int, after: int) -> Generator[Query, Path | None, Path | None]:
        """Finds the path of an edge, and keeps it unless its map is edited meanwhile."""
        entry, leave = self.layout.crossings[before], self.layout.crossings[after]
        where, version = entry.target, entry.target.scene.version
        path = _checked((yield where, entry.b, leave.a, False), entry, leave)
        if version == where.scene.version == self._versions[self._targets[before]]:
            edge = self.edge(before, after)
            self.paths[edge], self.edges[edge] = path, math.inf if path is None else path.cost
        return path

    def _bounds(self, lengths: Any, rates: Any) -> Any:
        return np.maximum(lengths - _SLACK * self._who.radius, 0.0) * self._rate * rates

    def _fee(self, crossing: Crossing) -> float:
        link = crossing.gate
        if not isinstance(link, AtlasLink):
            return 0.0
        if not (self._who.links and link.enabled):
            return math.inf
        # An end in a wall has moved to the floor, so no path would notice a door that is shut on the end itself.
        for end in link.a, link.b:
            if end.point != crossing.a and end.point != crossing.b:
                where = crossing.source if crossing.source.name == end.map else crossing.target
                for patch in where.scene.obstacles.near((*end.point, *end.point)):
                    keys = self._who.opens
                    has_key = patch.door is not None and (keys is True or (keys and patch.door in keys))
                    if not has_key and shapely.intersects_xy(patch.shape, *end.point):
                        return math.inf
        return link.cost


class _Ends:
    """The edges from the start and to the goal of one inquiry. The number -1 stands for either of the two."""

    def __init__(
        self, costs: _Costs, start: Place, goal: Place, shortfall: Callable[[Path], float] | None
    ) -> None:
        layout = self._layout = costs.layout
        self._start, self._goal, self._shortfall = start, goal, shortfall
        self.first_map, last_map = layout.numbers[start.map], layout.numbers[goal.map]
        self.exits = range(layout.first[self.first_map], layout.first[self.first_map + 1])
        self.paths: dict[tuple[int, int], Path | None] = {}
        #: The costs or their lower bounds, as `GateGraph.cheapest` takes them.
        self.starts = [
            costs.bound(self.first_map, start.point, layout.crossings[node].a) for node in self.exits
        ]
        self.goals = {
            node: 0.0 if shortfall else costs.bound(last_map, layout.crossings[node].b, goal.point)
            for node in layout.entries[last_map]
        }
        self.direct = 0.0 if self.first_map == last_map else math.inf

    def find(self, before: int, after: int) -> Generator[Query, Path | None, None]:
        crossings, shortfall = self._layout.crossings, self._shortfall if after < 0 else None
        entry, leave = crossings[before] if before >= 0 else None, crossings[after] if after >= 0 else None
        where = self._layout.maps[self.first_map] if entry is None else entry.target
        start, end = (
            self._start.point if entry is None else entry.b,
            self._goal.point if leave is None else leave.a,
        )
        path = _checked((yield where, start, end, shortfall is not None), entry, leave)
        # A partial path may start at any distance from its point, and a link's end may not.
        has_moved = entry is not None and shortfall is not None and path is not None and path[0] != start
        if has_moved and (yield where, start, start, False) is None:
            path = None
        self.paths[before, after] = path
        cost = math.inf if path is None else path.cost
        if path is not None and shortfall is not None and (lack := shortfall(path)) > 0.0:
            cost += _MISSED + _PER_PIXEL_MISSED * round(lack)
        if leave is not None:
            self.starts[after - self.exits.start] = cost
        elif entry is not None:
            self.goals[before] = cost
        else:
            self.direct = cost


def _checked(path: Path | None, entry: Crossing | None, leave: Crossing | None) -> Path | None:
    """At a link an end may move to find room. On a ramp that would be a jump."""
    start, end = entry.b if entry and entry.landing else None, leave.a if leave and leave.landing else None
    return path if path is not None and (start is end is None or is_on_ramps(path, start, end)) else None
