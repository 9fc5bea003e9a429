"""Network: the maps of an atlas and the gates between them, as a graph that is laid out when it is next needed."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol

import numpy as np

from .._core.arguments import Point
from ..scene.scene import Scene
from .ends import Landing, floor_at
from .gate_graph import GateGraph, edited_maps
from .gates import AtlasLink, Gate, Ramp, hand_to, maps_of

#: The most edges that the graph may have. A map with n ways in and n ways out has n² of them.
MOST_EDGES = 4_000_000
#: The most maps that an error lists.
_MOST_LISTED = 12


class Map(Protocol):
    """One map of an atlas. Its scene is another after a change of level."""

    name: Any
    scene: Scene


class Crossing(NamedTuple):
    """One way through a gate, from the point `a` of one map to `b` of another. A ramp has several each way."""

    gate: Gate
    source: Map
    target: Map
    a: Point
    b: Point
    #: Of a ramp. It is None for a link.
    landing: Landing | None = None


class Layout:
    """The graph for one set of maps and gates. It never changes, except that links are switched and maps edited."""

    def __init__(self, maps: list[Map], crossings: list[Crossing]) -> None:
        self.maps = maps
        self.numbers = {each.name: number for number, each in enumerate(maps)}
        #: The nodes. Those that leave map `m` are `first[m]` up to `first[m + 1]`, and `entries[m]` enter it.
        self.crossings = crossings = sorted(crossings, key=lambda each: self.numbers[each.source.name])
        sources = np.array([self.numbers[each.source.name] for each in crossings], int)
        targets = np.array([self.numbers[each.target.name] for each in crossings], int)
        first = np.searchsorted(sources, np.arange(len(maps) + 1))
        self.first: list[int] = first.tolist()
        self.entries: list[list[int]] = [[] for _ in maps]
        for node, target in enumerate(targets.tolist()):
            self.entries[target].append(node)
        widths = np.diff(first)[targets]
        if widths.sum() > MOST_EDGES:
            raise ValueError(
                f"the atlas has too many links for routes: each map counts its ways in times its ways out, and the "
                f"sum is {widths.sum():,}, over the limit of {MOST_EDGES:,}; join neighbouring exits into one"
            )
        row = np.cumsum(widths) - widths
        self.row: list[int] = row.tolist()
        self.graph = GateGraph(first, targets, row)
        #: For each edge: the map that it lies in, and its length as the crow flies. One that only leads back
        #: through the same gate is infinitely long.
        nodes = np.repeat(np.arange(len(crossings)), widths)
        self.edge_maps = targets[nodes]
        onward = np.arange(len(nodes)) - row[nodes] + first[self.edge_maps]
        a = np.array([complex(*each.a) for each in crossings])
        b = np.array([complex(*each.b) for each in crossings])
        gates = np.array([id(each.gate) for each in crossings], np.uint64)
        self.lengths = np.where(gates[nodes] == gates[onward], math.inf, np.abs(b[nodes] - a[onward]))
        #: For each map: the version of its scene that was last seen, and the least that a pixel there can cost.
        self.versions = np.full(len(maps) + 1, -1.0)
        self.rates = np.zeros(len(maps))


class Network:
    """Its caller holds `lock`. `version` changes with anything that may change a route, once `layout` has seen it."""

    def __init__(self, lock: Any) -> None:
        self.lock = lock
        self.maps: dict[str, Map] = {}
        self.gates: dict[str, Gate] = {}
        self.version = 0
        #: Counts the times that a link was switched.
        self.switches = 0
        self._layout: Layout | None = None
        self._crossings: dict[str, list[Crossing]] = {}
        self._floors: dict[str, tuple[object, int]] = {}  # what each map's crossings were found on
        self._gates_of: dict[str, dict[str, Gate]] = {}

    def map(self, name: str) -> Map:
        if name not in self.maps:
            raise ValueError(self.no_map(name))
        return self.maps[name]

    def no_map(self, name: object) -> str:
        """The message for a name that is no map's."""
        names = list(self.maps)
        more = f", and {len(names) - _MOST_LISTED} more" if len(names) > _MOST_LISTED else ""
        return (
            f"the atlas has no map {name!r}; its maps are: {', '.join(names[:_MOST_LISTED]) or 'none'}{more}"
        )

    def add_map(self, new: Map) -> None:
        self.maps[new.name], self._gates_of[new.name] = new, {}
        self._floors[new.name] = _floor_of(new)
        self._changed()

    def remove_map(self, name: str) -> None:
        for gate in list(self._gates_of[name].values()):
            gate.remove()
        del self.maps[name], self._gates_of[name], self._floors[name]
        self._changed()

    def add_gate(self, gate: Gate) -> None:
        """It has its id, and its maps have been checked."""
        self._crossings[gate.id] = self.crossings_of(gate)
        self.gates[gate.id] = gate
        for name in maps_of(gate):
            self._gates_of[name][gate.id] = gate
        hand_to(gate, self)
        self._changed()

    def remove_gate(self, gate: Gate) -> None:
        del self.gates[gate.id], self._crossings[gate.id]
        for name in maps_of(gate):
            self._gates_of[name].pop(gate.id, None)
        self._changed()

    def switched(self) -> None:
        self.version += 1
        self.switches += 1

    def landings(self, name: str) -> list[Crossing]:
        """A crossing out of a map for each of its ramps."""
        ramps = [self._crossings[key] for key, gate in self._gates_of[name].items() if isinstance(gate, Ramp)]
        return [each for ways in ramps for each in ways[:2] if each.source.name == name]

    def layout(self) -> Layout:
        """The graph, after taking up the edits of every map."""
        layout = self._layout = self._layout or self._lay_out()
        for number in edited_maps(layout.maps, layout.versions):
            self.version += 1
            edited = layout.maps[number]
            layout.rates[number] = (
                0.0 if edited.scene.links_on else min([1.0, *[c for _, c in edited.scene.kinds]])
            )
            if self._floors[edited.name] != _floor_of(edited):
                self._move_crossings(edited)
        return layout if self._layout is layout else self.layout()

    def crossings_of(self, gate: Gate) -> list[Crossing]:
        first, second = (self.map(name) for name in maps_of(gate))
        if isinstance(gate, AtlasLink):
            a, b = floor_at(first.scene, gate.a.point), floor_at(second.scene, gate.b.point)
            return [Crossing(gate, first, second, a, b), Crossing(gate, second, first, b, a)][
                : 1 + gate.two_way
            ]
        assert isinstance(gate, Ramp)
        landing = Landing(gate.shape, first.scene, second.scene)
        ways = (first, second), (second, first)
        return [Crossing(gate, *way, point, point, landing) for point in landing.points for way in ways]

    def _lay_out(self) -> Layout:
        return Layout(list(self.maps.values()), [each for ways in self._crossings.values() for each in ways])

    def _move_crossings(self, edited: Map) -> None:
        self._floors[edited.name] = _floor_of(edited)
        for key, gate in self._gates_of[edited.name].items():
            found = self.crossings_of(gate)
            if _outline(found) != _outline(self._crossings[key]):
                self._crossings[key] = found
                self._changed()

    def _changed(self) -> None:
        self._layout = None
        self.version += 1


def _floor_of(each: Map) -> tuple[object, int]:
    return each.scene.level, len(each.scene.added_floors)


def _outline(crossings: Sequence[Crossing]) -> list[object]:
    return [(each.a, each.b, each.landing and each.landing.area.area) for each in crossings]
