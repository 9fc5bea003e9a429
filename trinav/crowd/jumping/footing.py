"""The half of a jumper's locomotion that keeps its body in the level: placing, pushing, links, places and saves."""

from __future__ import annotations

import heapq
import math
from collections.abc import Iterator
from typing import Any

from ..._core.arguments import Point, as_number, as_point
from ...ledges.graph import Graph
from ...ledges.jumping import as_size
from ...ledges.ledges import Ledges, graph_of
from ...scene.query_filter import as_filter
from ...scheduling.request import SearchOptions
from ...storage.plain_data import Record, as_flag, as_whole
from ..body import transitions
from ..body.body import Body
from ..body.states import State
from ..ground import Ground
from ..locomotion import Action, Controls, Listener, Locomotion, Target
from .handling import Handling
from .pilot import Pilot
from .roster import Roster
from .states import Footing

#: Put farther than this many of its radii in one frame, a body that the game moves has been teleported.
_TELEPORT = 6.0
#: A follower stops at this multiple of the two half widths.
_TOUCHING = 1.1
#: A game's body stands if it is slower than this share of its speed, as drag never quite stops it.
_CREEPING = 0.05


class Standing(Locomotion):
    """It is not ready while its ledges are being found, while it has no room, or once it has fallen out of the map."""

    FITTED = frozenset(["radius", "size", "speed", "jumping", "terrain", "links", "opens", "turn_rate"])
    PIXEL_COST = 0.0

    ledges: Ledges
    graph: Graph

    def __init__(
        self, ground: Ground, body: Body, options: dict[str, Any], listener: Listener, roster: Roster
    ) -> None:
        super().__init__(ground, body, options, listener)
        self.pilot = Pilot(body, roster.spots, roster.rehearsal, self)
        self.filter = ground.scene.usual_filter
        self._roster = roster
        self._link_exit = self.position
        #: The frames in which the game last set its position and its velocity, and read its controls.
        self._put_in = self._set_in = self._read_in = -2
        self._reported = self.position

    @classmethod
    def search_options_in(cls, ground: Ground, options: dict[str, Any]) -> SearchOptions:
        query_filter = as_filter(
            ground.scene.usual_filter, options["terrain"], options["links"], options["opens"]
        )
        if options["turn_rate"] is not None:
            raise ValueError(
                "a jumper turns at once, so it has no turn_rate; to slow its turns, set acceleration"
            )
        for name, cost in (options["terrain"] or {}).items():
            if cost not in (None, 1, math.inf):
                raise ValueError(
                    f"a jumper takes the quickest way, so the terrain {name!r} cannot cost it {cost}; "
                    "give None to forbid it, or 1 to allow it"
                )
        body = as_size(options["size"]), options["speed"], options["jumping"]
        finder: Any = ground.pathfinders.ledges.similar(*body, query_filter)
        how = SearchOptions(finder, {"partial": True})
        shared: SearchOptions = ground.cache.setdefault(how.key, how)
        return shared

    def place_at(self, point: Point) -> Point | None:
        return self.ledges.ground_under(point)

    def nearest_place(self, point: Point) -> Point | None:
        place = self.place_at(point)
        ledge = None if place else self.graph.nearest_of(self.graph.ledges, *point)
        return place if ledge is None else self.graph.space.place_on(ledge, *point)

    def place_toward(self, start: Point, end: Point) -> Point:
        """Along the floor that it starts on."""
        self.graph.catch_up()
        ledge = self.graph.space.ledge_under(*start)
        if ledge is None:
            return start
        return self.graph.space.place_on(self.graph.toward(ledge, end[0]), end[0], math.inf)

    def places_near(self, seeds: list[Point]) -> Iterator[Point]:
        step = 0.55 * self.width
        frontier = [(0, number, seed, 0) for number, seed in enumerate(seeds)]
        while frontier:
            steps, number, point, side = heapq.heappop(frontier)
            yield point
            for way in (side,) if side else (-1, 1):
                onward = self.place_toward(point, (point[0] + way * step, point[1]))
                if way * (onward[0] - point[0]) > 0.5 * step:
                    heapq.heappush(frontier, (steps + 1, number, onward, way))

    def line_cost(self, start: Point, end: Point) -> float:
        is_walked = math.dist(self.place_toward(start, end), end) <= self.graph.physique.stair
        return math.dist(start, end) if is_walked else math.inf

    def cost_at(self, point: Point) -> float:
        return 1.0

    def is_free(self, point: Point) -> bool:
        return not self.body.solid or self._roster.spots.is_free(self.pilot.rest.spot, self.graph, *point)

    def touching_distance(self, target: Target) -> float:
        return _TOUCHING * (self.body.half_width + (target.body.half_width or target.body.radius))

    @property
    def width(self) -> float:
        return 2.0 * self.body.half_width

    def fit(self, must_have_room: bool = True) -> None:
        query_filter, how = self.new_filter(), self.search_options_in(self.ground, self.options)
        ledges: Any = how.finder
        graph, place = graph_of(ledges), None
        if graph.has_ledges:
            place = self._room(graph, self.position, must_have_room)
        is_same = self.pilot.is_placed and graph is self.graph
        self.ledges, self.graph, self.filter, self.search_options = ledges, graph, query_filter, how
        self.take_outline()
        if self.body.state != State.DRIVEN:
            transitions.drive(self.body)
        self._roster.enlist(self, bool(query_filter.opens or query_filter.opens_all))
        if not (is_same and self.is_ready):
            self.stand_at(place)

    def stand_at(self, place: Point | None) -> None:
        """Goes on from a place with room. With None, it waits for that."""
        pilot, was_ready = self.pilot, self.is_ready
        self.is_ready = place is not None
        pilot.is_out = place is None
        self.ground.bodies.disturb()
        if place is None:
            self._roster.waiting[self] = None
            if was_ready:
                self.halt()
                self.body.moved_x = self.body.moved_y = 0.0
                if self.graph.has_ledges:  # or else it only waits for them, and then flies on
                    self.body.velocity_x = self.body.velocity_y = 0.0
                self.listener.interrupted()
            return
        self._roster.waiting.pop(self, None)
        if not pilot.is_crossing:
            self.body.x, self.body.y = place
        if pilot.is_placed and pilot.physics.graph is self.graph:
            pilot.lose_footing()
        else:
            pilot.stand_on(self.graph)
            self.change_graph()
        if not was_ready:
            self.listener.ready()

    def change_graph(self) -> None:
        """Hears that its ways are those of other ledges."""

    def find_footing(self) -> None:
        """Gets out from under whatever covers it, if there is room."""
        self.stand_at(self._room(self.graph, self.position, False) if self.graph.has_ledges else None)

    def put(self, point: Point) -> None:
        if self.pilot.is_crossing or not self.graph.has_ledges:
            self.body.x, self.body.y = point
        elif point != self.position or not self.is_ready:
            self.stand_at(self._room(self.graph, point, True))
            if not self.is_ready:
                self.body.x, self.body.y = point
            elif self.pilot.physics.footing == Footing.AIR:
                self.body.velocity_y = 0.0
        self.ground.bodies.disturb()

    def take_report(self, point: Point) -> None:
        """A game that reads the controls, or gives the velocity too, has its own physics. That is taken at its word."""
        body, clock = self.body, self.ground.commons.clock
        is_repeated, self._put_in = self._put_in >= clock.frame - 1, clock.frame
        before, self._reported = self._reported, point
        is_driven = self._set_in >= clock.frame - 1 or (is_repeated and self._read_in >= clock.frame - 1)
        is_near = math.dist(point, self.position) <= _TELEPORT * body.radius + clock.dt * abs(body.velocity_y)
        if self.is_ready and is_driven and is_near:
            body.x, body.y = point
            if self._set_in < clock.frame - 1 and clock.dt > 0.0:
                body.velocity_x, body.velocity_y = (
                    (point[0] - before[0]) / clock.dt,
                    (point[1] - before[1]) / clock.dt,
                )
            self.pilot.is_reported = True
            self.ground.bodies.disturb()
        elif self._mirror is not None and self.is_ready:
            place, velocity = self._mirror.place(self, point), body.velocity_y
            self.put(place)
            if is_near and self.pilot.physics.footing == Footing.AIR:
                body.velocity_y = velocity
        else:
            self.put(point)

    def set_velocity(self, velocity: Point) -> None:
        clock, pilot = self.ground.commons.clock, self.pilot
        is_repeated, self._set_in = self._set_in >= clock.frame - 1, clock.frame
        self.body.velocity_x, self.body.velocity_y = velocity
        if self.is_ready and not is_repeated:
            pilot.lose_footing()
        pilot.is_reported = self._put_in == clock.frame

    def push(self, offset: Point, seconds: float = 0.0) -> None:
        pilot = self.pilot
        if pilot.is_crossing or not any(offset):
            return
        self._roster.take_up_edits()
        if not self.is_ready:
            return
        if seconds > 1e-9:
            total = max(seconds, pilot.push_time)
            pilot.push_x = (pilot.push_x * pilot.push_time + offset[0]) / total
            pilot.push_y = (pilot.push_y * pilot.push_time + offset[1]) / total
            pilot.push_time = total
            return
        before = self.position
        pilot.physics.lift_by(min(offset[1], 0.0))
        pilot.physics.move_by(offset[0])
        pilot.physics.lift_by(max(offset[1], 0.0))
        pilot.lose_footing()
        self._roster.open_doors(self, before)
        self.ground.bodies.disturb()

    def enter_link(self) -> None:
        label = self.pilot.controller.label
        assert label is not None
        assert label.transit is not None
        link, self._link_exit = label.transit.detail
        self.pilot.controller.label = label.onward
        self.listener.report("link", link)
        if not self.options["wait_at_links"]:
            self.cross()

    def cross(self) -> None:
        if self.pilot.is_crossing:
            self.pilot.is_crossing = False
            self.body.x, self.body.y = self._link_exit
            self.body.velocity_x = self.body.velocity_y = 0.0
            self.find_footing()

    @property
    def resting_place(self) -> Point:
        if not self.is_ready or self.pilot.physics.footing != Footing.AIR:
            return self.position
        controller = self.pilot.controller
        if controller.target is None:
            return self.place_at(self.position) or self.position
        return self.graph.space.place_on(controller.target, controller.landing(), math.inf)

    @property
    def action(self) -> Action:
        footing = self.pilot.physics.footing if self.is_ready else Footing.GROUND
        if self.is_ready and self.pilot.physics.has_caught_ladder:
            return "climb"
        if footing == Footing.AIR and not self.pilot.is_crossing:
            return "jump" if self.body.velocity_y < 0.0 else "fall"
        least = _CREEPING * self.body.speed if self.is_ready and self.pilot.physics.is_observed else 0.0
        return (
            "climb" if footing == Footing.LADDER else "walk" if abs(self.body.velocity_x) > least else "stand"
        )

    @property
    def controls(self) -> Controls:
        self._read_in = self.ground.commons.clock.frame
        if not self.is_ready:
            return Controls()
        pad = self.pilot.controller.pad
        return Controls(pad.move, pad.climb, pad.jump, pad.drop)

    def save(self) -> dict[str, Any]:
        record, pilot = super().save(), self.pilot
        if pilot.is_crossing:
            record["link_exit"] = list(self._link_exit)
        if pilot.push_time > 0.0:
            record["push"] = {"velocity": [pilot.push_x, pilot.push_y], "seconds": pilot.push_time}
        if self.is_ready:
            record["on_ladder"] = pilot.physics.footing == Footing.LADDER
            record["air_jumps"] = pilot.physics.air_jumps
            if pilot.controller.has_handling and pilot.controller.handling.has_answered:
                record["handling"] = pilot.controller.handling.summary()
            controller = pilot.controller
            if controller.target is not None:
                record["landing"] = [controller.landing(), controller.target.y]
            elif pilot.physics.footing == Footing.AIR and math.isfinite(controller.aim_x + controller.aim_y):
                record["landing"] = [
                    controller.aim_x,
                    controller.aim_y,
                ]  # it has yet to find its flight again
        return record

    def load_place(self, record: Record) -> None:
        if "link_exit" in record:
            self.body.x, self.body.y = record.read("link_exit", as_point)
        super().load_place(record)

    def load_motion(self, record: Record) -> None:
        super().load_motion(record)
        body, pilot = self.body, self.pilot
        if "push" in record:
            with record.record("push") as push:
                pilot.push_x, pilot.push_y = push.read("velocity", as_point)
                pilot.push_time = push.read("seconds", as_number, 0)
        if not self.is_ready:
            return
        if "on_ladder" in record and record.read("on_ladder", as_flag):
            pilot.physics.footing = Footing.LADDER
        pilot.lose_footing()
        if "air_jumps" in record:
            pilot.physics.air_jumps = min(
                max(record.read("air_jumps", as_whole), 0), self.graph.physique.air_jumps
            )
        if "handling" in record:
            with record.record("handling") as known:
                pilot.controller.take_handling(_read_handling(known, Handling(pilot.physics)))
        if "landing" in record:
            pilot.controller.aim_x, pilot.controller.aim_y = record.read("landing", as_point)
        if "link_exit" in record:
            self._link_exit, pilot.is_crossing = self.position, True
            body.x, body.y = body.was_x, body.was_y = record.read("position", as_point)

    def _room(self, graph: Graph, point: Point, must_have_room: bool) -> Point | None:
        """None in the pit. With `must_have_room`, a point deep in a wall gives the nearest ledge."""
        graph.catch_up()
        if point[1] > graph.space.pit:
            return None
        place = graph.layout.nearest_room(*point)
        if place is None and must_have_room:
            ledge = graph.nearest_of(graph.ledges, *point)
            if ledge is None:
                raise ValueError(
                    f"there is no place where an agent of {self.outline} fits, at ({point[0]:g}, {point[1]:g}) "
                    "or on any ledge"
                )
            return graph.space.place_on(ledge, *point)
        return place


def _read_handling(record: Record, handling: Handling) -> Handling:
    delay, period = [record.read(name, as_whole) for name in ("delay", "period")]
    rates = record.read("rates", lambda value, name: None if value is None else as_point(value, name))
    on_ground, in_air = [max(rate, 1e-6) for rate in rates or (math.inf, math.inf)]
    handling.resume(delay, period, on_ground, in_air)
    return handling
