"""Traveller: the locomotion of an agent in an atlas. It takes goals in any map.

It has an ordinary locomotion for the map that it is in, and another in the next. All that has nothing to do with maps
is passed on to that one, and its answers are passed back.
"""

from __future__ import annotations

import math
import weakref
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import islice
from typing import Any, Protocol

from ..._core.arguments import Point
from ...place import Place, as_place
from ...routing.gates import AtlasLink
from ...routing.network import Crossing, Network
from ...routing.route_finder import RouteFinder
from ...storage.plain_data import Record, as_flag, read_text
from ..body.body import Body
from ..locomotion import GroupPlan, Kind, Listener, Locomotion, StateName, Target
from ..tracking import Tracker
from .journey import Journey

#: How many places beyond a door are looked at for one that is free.
_MOST_PLACES = 300
#: The seconds between two searches for a target in another map that was not within reach.
_SEARCH_INTERVAL = 0.25


class Maps(Protocol):
    """The maps of an atlas, as its travellers use them."""

    network: Network

    def network_version(self) -> int: ...

    def routes_for(self, local: Locomotion) -> RouteFinder: ...

    def move(self, traveller: Traveller, name: str, point: Point) -> Locomotion:
        """Takes its agent out of its map and into another. Gives its locomotion there, which is yet to be fitted."""

    def scout(self, local: Locomotion, place: Place) -> Locomotion:
        """A locomotion like that one at a place, for no agent."""

    def map_of(self, thing: object) -> str | None: ...


class Traveller:
    """It is a `Locomotion` to its agenda, and the `Listener` of its `local` one."""

    local: Locomotion

    def __init__(self, maps: Maps, listener: Listener) -> None:
        self.listener = listener
        self.network = maps.network
        self.network_version = maps.network_version
        self._maps = maps
        self._routes: RouteFinder | None = None
        self._journey: Journey | None = None
        self._watch: tuple[Target, float, float] | None = None
        #: Those who follow or watch it, and so must hear when it changes map.
        self._heeded_by: weakref.WeakKeyDictionary[Traveller, None] = weakref.WeakKeyDictionary()
        self._is_changing_map = False
        self._missed_until = 0.0
        #: The velocity that it was last steered at.
        self.steering = (0.0, 0.0)

    def __getattr__(self, name: str) -> Any:
        if name == "local":
            raise AttributeError(name)
        return getattr(self.local, name)

    # Goals.

    def go_to(self, goal: Any, within: float = 0.0) -> None:
        """A goal that is no place is in the map that it is in, and is reached without leaving that."""
        if type(goal) is Place:
            self._set_off(Journey(self, lambda: goal, lambda local: local.go_to(goal.point, within), within))
        else:
            self._end_journey()
            self.local.go_to(goal, within)

    def move_goal(self, point: Any, within: float) -> bool:
        journey = self._journey
        before = None if journey is None or journey.target is not None else journey.place()
        if journey is None or before is None or type(point) is not Place or before.map != point.map:
            return False
        if not (self.local.move_goal(point.point, within) if journey.is_on_last_leg else journey.is_going):
            return False
        journey.place, journey.go_there = lambda: point, lambda local: local.go_to(point.point, within)
        return True

    def go_straight(self, point: Point) -> None:
        self._end_journey()
        self.local.go_straight(point)

    def go_in_group(self, slot: Any, offset: Point, plan: GroupPlan) -> None:
        first = self.local

        def go_there(local: Locomotion) -> None:
            local.go_in_group(slot.point, offset, plan) if local is first else local.go_to(slot.point)

        self._set_off(Journey(self, lambda: slot, go_there, 0.0))

    def follow(self, target: Target, within: float) -> None:
        other = _traveller_of(target.body)
        if other is None:
            self._end_journey()
            self.local.follow(target, within)
            return
        other._heeded_by[self] = None

        def place() -> Place | None:
            return None if target.is_gone else Place(other.map, target.position)

        reach = max(within, self.local.touching_distance(target))
        self._set_off(Journey(self, place, lambda local: local.follow(target, within), reach, target))

    def steer(self, velocity: Point) -> None:
        self._end_journey()
        self.steering = velocity
        self.local.steer(velocity)

    def halt(self) -> None:
        self._end_journey()
        self.local.halt()

    def keep_place(self, target: Target) -> None:
        self.local.keep_place(target)

    def set_passing(self, is_passing: bool) -> None:
        if self._journey is not None:
            self._journey.is_passing = is_passing
        if self._journey is None or self._journey.is_on_last_leg:
            self.local.set_passing(is_passing)

    def watch(self, target: Target, least: float = 0.0, most: float = math.inf) -> None:
        """One in another map is farther than any distance."""
        self._watch = target, least, most
        if (other := _traveller_of(target.body)) is not None:
            other._heeded_by[self] = None
        if self.shares_map(target):
            self.local.watch(target, least, most)
        else:
            self.local.watch(target, 0.0, math.inf if most == math.inf else -1.0)

    def forget_task(self) -> None:
        self._watch = None
        self.local.forget_task()

    # Maps.

    @property
    def map(self) -> str:
        return self.local.ground.name or ""

    @property
    def routes(self) -> RouteFinder:
        if self._routes is None:
            self._routes = self._maps.routes_for(self.local)
        return self._routes

    def check_map(self, name: str) -> None:
        self.network.map(name)

    def map_of(self, thing: object) -> str | None:
        return self._maps.map_of(thing) or self.map

    def shares_map(self, target: Target) -> bool:
        other = _traveller_of(target.body)
        return (target.map if other is None else other.map) in (None, self.map)

    def is_within_walk(self, target: Target, distance: float) -> bool:
        local, other = self.local, _traveller_of(target.body)
        if self.shares_map(target) and local.is_within_walk(target, distance):
            return True
        start, now = Place(self.map, local.resting_place), local.ground.commons.clock.time
        if other is None or now < self._missed_until or not local.is_ready:
            return False
        goal, reach = Place(other.map, target.position), local.width
        way = self.routes.find(
            start, goal, lambda path: max(math.dist(path[-1], goal.point) - reach, 0.0), distance
        )
        if way is not None and way.is_complete and way.length <= distance:
            return True
        self._missed_until = now + _SEARCH_INTERVAL
        return False

    @contextmanager
    def standing_at(self, place: Place) -> Iterator[Locomotion]:
        """One like its own locomotion, to ask about the places in any map."""
        if place.map == self.map:
            yield self.local
            return
        self.routes.has_floor(self.network.map(place.map), place.point)  # which builds the mesh
        scout = self._maps.scout(self.local, place)
        try:
            scout.fit(must_have_room=False)
            yield scout
        finally:
            scout.remove()
            scout.body.pilot = None

    def put_at(self, value: Any) -> None:
        """Teleports it to any map, or raises ValueError. It keeps its orders."""
        place = as_place(value, "place")
        self.network.map(place.map)
        if place.map == self.map:
            local = self.local
            local.note_place(place.point) if isinstance(local, Tracker) else local.put(place.point)
            return
        try:
            self._change_map(place.map, place.point, lambda local: local.fit())
        finally:
            self._end_journey()
            self.listener.restart()
        self._note_entry(None)

    def pass_through(self, crossing: Crossing, go_on: Callable[[], None]) -> bool:
        """Changes map, calls `go_on` there, and says so; or stays where it is if there is no room."""
        record, old = Record(self.local.save(), "a traveller"), self.local
        is_on_ramp = crossing.landing is not None
        try:
            if is_on_ramp:
                self._change_map(crossing.target.name, old.position, partial(_stay_in_place, record))
            else:
                self._change_map(crossing.target.name, crossing.b, _step_out)
        except ValueError:
            return False
        if self.local.is_ready:
            go_on()
        else:
            self.interrupted()
        if is_on_ramp:
            self.local.load_motion(record)
        self._note_entry(crossing.gate if isinstance(crossing.gate, AtlasLink) else None)
        return True

    # What the game does, and reads.

    def cross(self) -> None:
        journey = self._journey
        if journey is not None and journey.waits_at is not None:
            journey.cross(journey.waits_at)
        else:
            self.local.cross()

    def set_option(self, name: str, value: Any) -> None:
        self.local.set_option(name, value)
        if name in self.local.FITTED:
            self._routes = None
            if self._journey is not None and self._journey.alarm:
                self._journey.start()

    def remove(self) -> None:
        self._end_journey()
        self.local.is_ready = False
        self.local.remove()
        self._watch = self._routes = None
        del self.local.listener

    @property
    def is_going(self) -> bool:
        return self._between.is_going if self._between else self.local.is_going

    @property
    def state(self) -> StateName:
        journey, state = self._between, self.local.state
        if journey is None or not journey.is_going:
            return state
        return "crossing" if journey.waits_at else "waiting" if state == "idle" else state

    @property
    def goal(self) -> Any:
        journey = self._between
        if journey is None or not journey.is_going or (place := journey.place()) is None:
            return self.local.goal
        if not isinstance(place.point, tuple):
            return self.local.goal
        return place.point if place.map == self.map else place

    @property
    def remaining(self) -> float:
        return self.local.remaining + (self._between.beyond if self._between else 0.0)

    @property
    def has_whole_path(self) -> bool:
        return self._between.has_whole_way if self._between else self.local.has_whole_path

    def save(self) -> dict[str, Any]:
        record = {"map": self.map, **self.local.save()}
        if self._journey is not None and (crossing := self._journey.waits_at) is not None:
            is_back = (
                crossing != self.network.crossings_of(crossing.gate)[0]
                if not crossing.gate.removed
                else False
            )
            record["waits_at"] = {"link": crossing.gate.id, "is_back": is_back}
        return record

    def load_motion(self, record: Record) -> None:
        self.local.load_motion(record)
        if "waits_at" in record and self._journey is not None:
            with record.record("waits_at") as saved:
                link, is_back = (
                    self.network.gates.get(saved.read("link", read_text)),
                    saved.read("is_back", as_flag),
                )
            ways = self.network.crossings_of(link) if isinstance(link, AtlasLink) else []
            if len(ways) > is_back and ways[is_back].source.name == self.map:
                self._journey.wait_at(ways[is_back])

    # The answers of its local locomotion.

    @property
    def agent(self) -> Any:
        return self.listener.agent

    def ended(self, has_arrived: bool) -> None:
        (self._journey or self.listener).ended(has_arrived)

    def stuck(self) -> None:
        self.listener.stuck()

    def target_moved(self) -> None:
        self._watch = None
        self.listener.target_moved()

    def interrupted(self) -> None:
        if not self._is_changing_map:
            self._end_journey()
            self.listener.interrupted()

    def stranded(self) -> None:
        self.listener.stranded()

    def ready(self) -> None:
        if not self._is_changing_map:
            self.listener.ready()

    def restart(self) -> None:
        self.listener.restart()

    def report(self, kind: Kind, link: Any = None, door: Any = None) -> None:
        self.listener.report(kind, link, door)

    @property
    def _between(self) -> Journey | None:
        """Its journey, unless the local locomotion has the goal itself."""
        return None if self._journey is None or self._journey.is_on_last_leg else self._journey

    def _set_off(self, journey: Journey) -> None:
        waits_at = None if self._journey is None else self._journey.waits_at
        self._end_journey()
        self._journey = journey
        journey.start()
        if waits_at is not None:
            journey.wait_at(waits_at)

    def _end_journey(self) -> None:
        if self._journey is not None:
            self._journey.end()
            self._journey = None

    def _change_map(self, name: str, point: Point, stand: Callable[[Locomotion], None]) -> None:
        """If `stand` raises, it is back where it was, with no goal."""
        old, is_paused = self.local, self.local.is_paused
        here, record = (self.map, old.position), Record(old.save(), "a traveller")
        old.forget_task()
        self._is_changing_map = True
        try:
            self.local = self._maps.move(self, name, point)
            stand(self.local)
        except ValueError:
            self.local = self._maps.move(self, *here)
            self.local.load_place(record)
            raise
        finally:
            self._is_changing_map = False
            self.local.set_paused(is_paused)
            self.local.body.was_x, self.local.body.was_y = self.local.position
            if self._watch is not None:
                self.watch(*self._watch)

    def _note_entry(self, link: AtlasLink | None) -> None:
        self.listener.report("entered", link)
        for other in list(self._heeded_by):
            other._heed(self.local.body)

    def _heed(self, body: Body) -> None:
        """Hears that a body has changed map."""
        if self._watch is not None and self._watch[0].body is body:
            self.watch(*self._watch)
        journey = self._journey
        if journey is not None and journey.target is not None and journey.target.body is body:
            journey.heed_target()


def _traveller_of(body: Body) -> Traveller | None:
    listener = None if body.pilot is None else body.pilot.listener
    return listener if isinstance(listener, Traveller) else None


def _stay_in_place(record: Record, local: Locomotion) -> None:
    local.load_place(record)
    if not local.is_ready:
        raise ValueError("somebody has that place")


def _step_out(local: Locomotion) -> None:
    """Stands at the nearest place where it overlaps nobody."""
    local.fit()
    body, start = local.body, local.position
    if not (local.is_ready and body.solid):
        return
    for place in islice(local.places_near([start]), _MOST_PLACES):
        if all(
            other is body for other in local.ground.bodies.solid_near(*place, 0.99 * body.radius, body.layer)
        ):
            local.put(place)
            return
    raise ValueError("there is no room")
