"""trinav check FOLDER: whether the maps of an atlas are joined as their author meant."""

from __future__ import annotations

import argparse
import functools
import itertools
from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from .._core.arguments import Point
from ..geometry.rings import Geometries
from ..level import Level
from ..mesh.navmesh import NavMesh
from ..tiled.atlas_plan import AtlasPlan, plan_atlas, reach_of
from ..tiled.choices import Choices
from . import check_ledges
from .common import Answer, counted, named_function, number, open_floor, print_problem, section, spelled
from .jumper import body_line, ledges_of

#: A separate piece of floor: a map's name, and a number.
_Island: TypeAlias = tuple[str, int]
_Graph: TypeAlias = Mapping[_Island, set[_Island]]


def run(options: argparse.Namespace) -> Answer:
    """Checks the maps, with their doors open."""
    choices = Choices(
        *(options.collision, options.block, options.ignore, (), options.floor),
        view=options.view,
        platforms=options.platforms,
        ladders=options.ladders,
        hazards=options.hazards,
    )
    hitbox, exits = named_function(options.hitbox, "--hitbox"), named_function(options.exits, "--exits")
    plan = plan_atlas(options.map, choices, options.scale, hitbox, options.project, exits)
    for message in plan.warnings:
        print_problem(f"warning: {message}")
    ways = _Jumps(plan, options) if options.view == "side" else _Ways(plan, options.radius)
    start = ways.start(options.start)
    reached = _spread(ways.onward, start)
    unreached = [name for name in plan.levels if name not in {island[0] for island in reached}]
    not_left = ways.dead_ends(reached) if len(plan.levels) > 1 else []
    if options.view == "side" and not (plan.passages or plan.ramps):
        unreached = not_left = []  # a platformer's levels are seldom joined by exits
    walled = [each for each in ways.in_walls if each["end"] == "arrival" or not each["is_usable"]]
    data: dict[str, Any] = {
        "folder": str(options.map),
        "maps": list(plan.levels),
        "links": len(plan.passages),
        "ramps": len(plan.ramps),
        "warnings": list(plan.warnings),
        "radius": options.radius,
        "start": start[0][0],
        "leading_nowhere": [fault._asdict() for fault in plan.faults],
        "in_walls": walled,
        "unreachable": unreached,
        "dead_ends": not_left,
        "ok": not (plan.faults or walled or unreached or not_left),
    }
    counts = counted(len(plan.levels), "map"), counted(data["links"], "link"), counted(data["ramps"], "ramp")
    lines = [
        f"{options.map}: {', '.join(counts)}",
        *section("Exits that lead nowhere", list(map(str, plan.faults))),
        *section("Arrivals and exits in walls", list(map(_worded, walled))),
        *section(f"Maps that cannot be reached from {data['start']}", unreached),
        *section("Maps that cannot be left", not_left),
    ]
    if isinstance(ways, _Jumps):
        data["unreachable_ledges"], data["traps"] = found = ways.faults()
        data["ok"] = data["ok"] and not any(found)
        lines.insert(1, body_line(ways.ledges[data["start"]]))
        for heading, ledges in zip(("reached", "left"), found, strict=True):
            entries = [f"{each['map']}: {check_ledges.worded(each)}" for each in ledges]
            lines += section(f"Ledges that cannot be {heading}", entries)
    return Answer(data, lines, data["ok"])


def _worded(end: dict[str, Any]) -> str:
    where = f"arrives in {end['in']} at" if end["end"] == "arrival" else "is at"
    result = "is moved there" if end["is_usable"] else "cannot be used"
    distance = f"{number(end['distance'])} px from the floor"
    return f"{end['map']}: {end['source']} {where} {spelled(end['point'])}, {distance}, and {result}"


class _Ways:
    """Which pieces of floor lead to which."""

    def __init__(self, plan: AtlasPlan, radius: float) -> None:
        self._levels, self._radius = plan.levels, radius
        self._floors = {name: open_floor(level) for name, level in plan.levels.items()}
        self._pieces = functools.cache(self._find_pieces)
        self.onward: defaultdict[_Island, set[_Island]] = defaultdict(set)
        self._back: defaultdict[_Island, set[_Island]] = defaultdict(set)
        self.in_walls: list[dict[str, Any]] = []
        for a, b, _, two_way, _, source in plan.passages:
            self._join(self._islands_at(*a), self._islands_at(*b), two_way)
            for end, (name, point) in ("exit", a), ("arrival", b):
                if (distance := self._floors[name].distance(shapely.Point(point))) > 0:
                    is_usable = distance <= reach_of(plan.levels[name])
                    where = {"end": end, "in": name, "point": point, "distance": distance}
                    self.in_walls.append({"map": a[0], "source": source, **where, "is_usable": is_usable})
        for name, level in plan.levels.items():
            for link in level.links:
                self._join(self._islands_at(name, link.a), self._islands_at(name, link.b), link.two_way)
        for (first, second), shape, _ in plan.ramps:
            self._join_by_ramp(first, second, shape)

    def start(self, given: str | None) -> list[_Island]:
        """In the named map; or where the one player is; or else among the most maps that lead to each other."""
        if given is not None:
            if given not in self._levels:
                raise ValueError(f"--from {given} is not one of the maps, such as {next(iter(self._levels))}")
            return self._players(given) or [self._largest(given)]
        players = [found for name in self._levels if (found := self._players(name))]
        if len(players) == 1:
            return players[0]
        left, groups = set(self.onward), []
        for island in list(self.onward):
            if island in left:
                onward = _spread(self.onward, [island])
                group = onward & _spread(self._back, [island])
                left -= group
                groups.append((len({name for name, _ in group}), len(onward), island))
        return [
            max(groups, key=lambda group: group[:2])[2] if groups else self._largest(next(iter(self._levels)))
        ]

    def dead_ends(self, reached: set[_Island]) -> list[str]:
        """The maps that have no way out, or none from some place at which one arrives."""
        leaving = {a for a, ends in self.onward.items() if any(b[0] != a[0] for b in ends)}
        stuck = {name for name, _ in reached - _spread(self._back, leaving)}
        with_exit = {name for name, _ in leaving}
        return [name for name in self._levels if name in stuck or name not in with_exit]

    def _join(self, starts: list[_Island], ends: list[_Island], two_way: bool) -> None:
        for a, b in [*itertools.product(starts, ends), *(itertools.product(ends, starts) if two_way else ())]:
            self.onward[a].add(b)
            self._back[b].add(a)

    def _join_by_ramp(self, first: str, second: str, shape: BaseGeometry) -> None:
        for at, piece in enumerate(shapely.intersection(self._pieces(first), shape)):
            met = np.flatnonzero(shapely.intersects(self._pieces(second), piece)).tolist()
            self._join([(first, at)], [(second, each) for each in met], two_way=True)

    def _find_pieces(self, name: str) -> Geometries:
        level: Level = self._levels[name]
        floor = NavMesh(level, self._radius, wait=False).outline if self._radius else self._floors[name]
        pieces = shapely.get_parts(floor)
        return np.asarray(pieces[~shapely.is_empty(pieces)])

    def _islands_at(self, name: str, point: Point) -> list[_Island]:
        """The nearest, if it is near enough."""
        distances = shapely.distance(self._pieces(name), shapely.Point(point))
        is_near = len(distances) and distances.min() <= reach_of(self._levels[name]) + self._radius
        return [(name, int(distances.argmin()))] if is_near else []

    def _largest(self, name: str) -> _Island:
        """Of those with a way in or out, if the map has any."""
        areas = shapely.area(self._pieces(name))
        return name, max(range(len(areas)), key=lambda at: ((name, at) in self.onward, areas[at]), default=0)

    def _players(self, name: str) -> list[_Island]:
        objects = self._levels[name].objects
        found = [*objects.named("player"), *objects.of_class("player")]
        return self._islands_at(name, found[0].position) if found else []


class _Jumps(_Ways):
    """In side views, each place at which a body enters or leaves a map is an island, and its paths join those."""

    def __init__(self, plan: AtlasPlan, options: argparse.Namespace) -> None:
        self.ledges = {name: ledges_of(level, options, opens=True) for name, level in plan.levels.items()}
        self._places: dict[str, list[Point]] = {name: [] for name in plan.levels}
        super().__init__(plan, 0)

    def faults(self) -> tuple[list[dict[str, Any]], list[dict[str, Any]]]:
        """In all the maps, the ledges that no way in leads to, and those that lead neither back nor out."""
        found: tuple[list[dict[str, Any]], list[dict[str, Any]]] = [], []
        for name, ledges in self.ledges.items():
            starts = [*self._players(name), *self._ends(name, self._back)] or [self._largest(name)]
            places = self._places[name]
            exits = [places[at] for _, at in self._ends(name, self.onward)]
            faults = check_ledges.faults(ledges, [places[at] for _, at in starts if at >= 0], exits)
            for entries, more in zip(found, faults, strict=True):
                entries.extend([{"map": name, **ends} for ends in more])
        return found

    def _ends(self, name: str, graph: _Graph) -> list[_Island]:
        return [a for a, ends in graph.items() if a[0] == name and any(b[0] != name for b in ends)]

    def _join_by_ramp(self, first: str, second: str, shape: BaseGeometry) -> None:
        x, y = shape.point_on_surface().coords[0]
        self._join(self._islands_at(first, (x, y)), self._islands_at(second, (x, y)), two_way=True)

    def _islands_at(self, name: str, point: Point) -> list[_Island]:
        ledges, places = self.ledges[name], self._places[name]
        place = ledges.ground_under(point)
        if place is None and not self._floors[name].is_empty:
            line = shapely.shortest_line(self._floors[name], shapely.Point(point))
            place = (
                ledges.ground_under(line.coords[0]) if line.length <= reach_of(self._levels[name]) else None
            )
        if place is None:
            return []
        if place not in places:
            places.append(place)
            for pair in itertools.product([len(places) - 1], range(len(places) - 1)):
                for a, b in pair, pair[::-1]:
                    if ledges.find_path(places[a], places[b]):
                        self._join([(name, a)], [(name, b)], two_way=False)
        return [(name, places.index(place))]

    def _largest(self, name: str) -> _Island:
        place, _ = check_ledges.start_in(self._levels[name], self.ledges[name], None)
        return (name, -1) if place is None else self._islands_at(name, place)[0]


def _spread(graph: _Graph, starts: Iterable[_Island]) -> set[_Island]:
    reached = set(starts)
    waiting = list(reached)
    while waiting:
        new = graph.get(waiting.pop(), set()) - reached
        reached |= new
        waiting += new
    return reached
