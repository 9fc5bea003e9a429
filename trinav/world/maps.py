"""Maps: the zones, crowds and gates of one atlas. Its caller holds the lock."""

from __future__ import annotations

import weakref
from collections.abc import Iterable
from typing import Any

from .._core.arguments import PointLike
from .._core.handle import WORLD, blank
from ..crowd.director import Director
from ..crowd.travel import Travel
from ..geometry.shapes import Shape, as_area
from ..level import Level
from ..place import Place
from ..routing.gates import Gate, Ramp, maps_of
from ..routing.route import Route
from ..routing.route_finder import Who
from ..scene.body_outline import BodyOutline
from ..scene.query_filter import Keys, TerrainCosts, as_filter
from ..scheduling.request import SearchOptions
from .pathfinders import as_prepared
from .pickling import handles_of
from .upkeep import Upkeep
from .world import World, set_up
from .zone import Shared, Zone


class Maps:
    """`atlas` is what its handles are pickled with. It is held weakly."""

    def __init__(
        self, atlas: object, shared: Shared, radii: Iterable[float], sizes: Iterable[PointLike]
    ) -> None:
        self.shared = shared
        self.bodies = as_prepared(radii, sizes, None)
        self.worlds: dict[str, World] = {}
        self.zones: dict[str, Zone] = {}
        #: The names of the maps that were removed, and that a load must not bring back.
        self.removed: set[str] = set()
        self.director = Director(shared.lock, shared.scheduler)
        self.travel = self.director.travel = Travel(self.director.commons, _MapFinder(self.zones))
        self._atlas = weakref.ref(atlas)
        self._upkeep = Upkeep(self.director.commons, self.bodies)
        shared.upkeep = self._upkeep
        shared.scheduler.maintain(self._upkeep)  # type: ignore[arg-type]

    def add(self, name: str, level: Level) -> World:
        zone = Zone(level, self.shared)
        zone.place_edits()
        return self.take_in(name, zone, blank(World))

    def take_in(self, name: str, zone: Zone, world: World) -> World:
        crowd = self.director.add_crowd(zone.scene, zone.pathfinders, zone.views.agent_sees, name)
        zone.scene.shared[WORLD] = self._atlas()
        set_up(world, zone, self.director, crowd)
        self.worlds[name], self.zones[name] = world, zone
        self.removed.discard(name)
        self._upkeep.add(zone.pathfinders)
        return world

    def remove(self, name: str) -> None:
        zone = self.zones.pop(name)
        del self.worlds[name], zone.scene.shared[WORLD]
        self.removed.add(name)
        self.director.remove_crowd(self.travel.crowds[name])
        self._upkeep.remove(zone.pathfinders)
        zone.let_go()

    def add_gate(self, gate: Gate, its_id: str = "") -> None:
        for name in maps_of(gate):
            self.travel.network.map(name)
        self.shared.ids.name(
            gate, its_id or self.shared.ids.next("ramp" if isinstance(gate, Ramp) else "link")
        )
        self.travel.network.add_gate(gate)

    def add_ramp(self, first: str, second: str, shape: Shape) -> Ramp:
        if first == second:
            raise ValueError(f"a ramp joins two maps, and both of these are {first!r}")
        ramp = Ramp((first, second), as_area(shape, "a ramp's shape"))
        if ramp.shape.is_empty or not self.travel.network.crossings_of(ramp):
            raise ValueError(
                f"a ramp must lie where both {first!r} and {second!r} have floor, and this shape does not"
            )
        self.add_gate(ramp)
        return ramp

    def find_route(
        self,
        start: Place,
        goal: Place,
        outline: BodyOutline,
        terrain: TerrainCosts | None,
        links: bool,
        opens: Keys,
    ) -> Route | None:
        network = self.travel.network
        network.map(goal.map)
        keys = as_filter(network.map(start.map).scene.usual_filter, terrain, links, opens)

        def who() -> Who:
            costs, doors = None if terrain is None else dict(terrain), keys.opens_all or keys.opens or ()
            query = {"terrain": costs, "links": links, "opens": doors}
            return Who(
                lambda ground: SearchOptions(ground.pathfinders.mesh(outline), query),
                outline.outer_radius,
                costs,
                links,
                doors,
            )

        way = self.travel.routes((outline, keys.key, links), who).find(start, goal)
        return None if way is None else Route(way)

    def find(self, its_id: str, name: str | None = None) -> Any:
        """With the name of a map, it looks for the map's own things there alone."""
        found = self.shared.ids.find(its_id)
        if found is not None:
            return found
        zones = self.zones.values() if name is None else [self.zones[name]] if name in self.zones else []
        return next((thing for zone in zones if (thing := zone.find(its_id)) is not None), None)

    def handles(self) -> dict[str | None, dict[str, Any]]:
        """All that a game may hold of the atlas: for each map, and under None."""
        shared = [*self.travel.members, *self.travel.network.gates.values()]
        handles: dict[str | None, dict[str, Any]] = {None: {each.id: each for each in shared}}
        for name, zone in self.zones.items():
            handles[name] = {**handles_of(zone, ()), WORLD: self.worlds[name]}
        return handles

    def let_go(self) -> None:
        self.director.dismiss()
        self.shared.upkeep = None
        for zone in self.zones.values():
            zone.let_go()


class _MapFinder:
    """Gives the name of the map that an obstacle, a terrain or a door is in."""

    def __init__(self, zones: dict[str, Zone]) -> None:
        self._zones = zones

    def __call__(self, thing: Any) -> str | None:
        return next((name for name, zone in self._zones.items() if zone.holds(thing)), None)
