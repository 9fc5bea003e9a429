"""Journey: one goal of a traveller. It asks for a route, hands over each leg, and crosses the gates."""

from __future__ import annotations

import math
from collections.abc import Callable
from itertools import islice
from typing import Any, Protocol

import shapely

from ..._core.arguments import Point
from ...path import Path
from ...place import Place
from ...routing.gates import AtlasLink
from ...routing.network import Crossing, Network
from ...routing.route import Way
from ...routing.route_finder import RouteFinder
from ...scheduling.compound_search import CompoundSearch
from ...scheduling.request import Request, SearchOptions
from ..locomotion import Listener, Locomotion, Sleeper, Target

#: In seconds: between two looks at whether the route still serves, and the least between two routes.
_LOOK, _REPLAN = 0.25, 1.0
#: One that has found no room beyond a door for this many seconds is stuck.
_PATIENCE = 3.0
#: One that is held up takes a link from within this many widths of its start.
_BESIDE = 1.05
#: It changes map on a ramp within this many widths of the point that its route has.
_RAMP_REACH = 2.0
#: How many places round the end of a leg are looked at, and among how many of those on the ramp it chooses.
_MOST_PLACES, _MOST_CHOICES = 64, 6
#: A goal has moved once it is this many widths from where it was, and this share of what is left to walk.
_MOVED, _MOVED_SHARE = 2.0, 0.15


class Travelling(Protocol):
    """What a journey needs of its traveller."""

    local: Locomotion
    listener: Listener
    network: Network

    @property
    def routes(self) -> RouteFinder: ...

    def network_version(self) -> int: ...

    def pass_through(self, crossing: Crossing, go_on: Callable[[], None]) -> bool: ...


class Journey(Sleeper):
    """`place` gives where the goal is now. `go_there` gives the goal to a locomotion that is in that map."""

    def __init__(
        self,
        traveller: Travelling,
        place: Callable[[], Place | None],
        go_there: Callable[[Locomotion], None],
        within: float,
        target: Target | None = None,
    ) -> None:
        self._traveller = traveller
        self.place, self.go_there, self.within, self.target = place, go_there, within, target
        #: Whether the locomotion has the goal itself. If not, it makes for `_way`'s first crossing, or has no leg.
        self.is_on_last_leg = False
        self.is_passing = False
        #: The link at which it waits for the game's `cross`.
        self.waits_at: Crossing | None = None
        self._way: Way | None = None
        self._request: Request | None = None
        self._planned = (-1, -math.inf, (0.0, 0.0))  # the network's version, the time, and where the goal was
        self._has_failed = False  # the present leg has ended short
        self._has_given_up = False
        self._at_gate_since: float | None = None

    @property
    def is_going(self) -> bool:
        return not self._has_given_up

    @property
    def has_whole_way(self) -> bool:
        return self._way is not None and self._way.is_complete

    @property
    def beyond(self) -> float:
        """The distance to walk after the present leg."""
        return 0.0 if self._way is None else sum([path.length for path in self._way.paths[1:]])

    def start(self) -> None:
        """Begins, or begins again. A goal in the same map is set off for at once."""
        self._cancel()
        local, place = self._traveller.local, self.place()
        self._way, self._at_gate_since, self._has_failed = None, None, False
        if place is not None and place.map == local.ground.name:
            self._go_last_leg()
        elif self.is_on_last_leg and self.target is not None:
            self.is_on_last_leg = False
            local.go_to(local.waypoints[-1])  # where its target has just left the map
        else:
            self.is_on_last_leg = False
            if local.state == "steered":
                local.halt()
        if place is not None and not self._is_unbeatable(place):
            self._ask(place)
        self._sleep(_LOOK)

    def heed_target(self) -> None:
        """Hears that its target has changed map. It keeps to a gate that it is making for until it has a new route."""
        place, local = self.place(), self._traveller.local
        if self.waits_at is not None or place is None:
            return
        if self._way is None or self.is_on_last_leg or place.map == local.ground.name:
            self.start()
        else:
            self._ask(place)

    def wait_at(self, crossing: Crossing) -> None:
        """Stands at a link until the game calls `cross`."""
        self.waits_at, self.is_on_last_leg, self._at_gate_since = crossing, False, -math.inf
        self._cancel()
        self._traveller.local.halt()

    def end(self) -> None:
        self.alarm = 0
        self._cancel()

    def ended(self, has_arrived: bool) -> None:
        """Hears that the present leg has ended."""
        if self.is_on_last_leg and has_arrived:
            self._has_failed = False
            if self.target is None:
                self.end()
            self._traveller.listener.ended(True)
        elif has_arrived and self._way is not None:
            self._at_gate_since = self._now()
            self._sleep(0.0)
        elif (self.is_on_last_leg or self._way is not None) and (place := self.place()) is not None:
            self._has_failed = True
            self._ask(place)

    def wake(self) -> None:
        local, place, way = self._traveller.local, self.place(), self._way
        if place is None or self.waits_at is not None:
            return
        crossing = way.crossings[0] if way is not None and way.crossings else None
        self._sleep(_LOOK)
        if crossing is not None and not _is_open(crossing, self._traveller.network):
            local.halt()
            self.start()
        elif crossing is not None and crossing.landing is not None and self._near_ramp(crossing):
            self.cross(crossing)
        elif crossing is not None and self._at_gate_since is not None:
            self._reach_gate(crossing, self._at_gate_since)
        elif crossing is not None and crossing.landing is None and self._is_held_at(crossing.a):
            self._reach_gate(crossing, self._now())
        elif self._request is None and self._is_outdated(place) and not self._is_unbeatable(place):
            self._ask(place)

    def cross(self, crossing: Crossing) -> bool:
        """Goes through a gate, and says whether there was room beyond it."""
        self.waits_at = None
        self._sleep(_LOOK)
        traveller = self._traveller
        is_open = _is_open(crossing, traveller.network)
        if is_open and self._planned[0] != traveller.network_version():
            is_open = traveller.routes.has_floor(crossing.target, crossing.b, may_move=True)
        if is_open and traveller.pass_through(crossing, self._go_on):
            return True
        if self._way is None or not (crossing.landing is None or self._step_onto_ramp(crossing)):
            self.start()
        return False

    def _reach_gate(self, crossing: Crossing, since: float) -> None:
        traveller = self._traveller
        if crossing.landing is None and traveller.local.options["wait_at_links"] and since > -math.inf:
            self.wait_at(crossing)
            traveller.listener.report("link", crossing.gate)
            return
        if crossing.landing is None or can_change_map(traveller.local, traveller.routes, crossing):
            gets_on = self.cross(crossing)
        else:
            gets_on = self._step_onto_ramp(crossing)
        if not gets_on and self._now() > since + _PATIENCE:
            traveller.listener.stuck()

    def _is_held_at(self, start: Point) -> bool:
        """Whether it stands beside another who is on a link's start. In a lane, that one can leave only after it."""
        local = self._traveller.local
        body = local.body
        if body.velocity_x or body.velocity_y or math.dist(local.position, start) > _BESIDE * local.width:
            return False
        others = local.ground.bodies.solid_near(*start, 0.0, body.layer) if body.solid else []
        return (
            any(other is not body for other in others) and local.line_cost(local.position, start) < math.inf
        )

    def _near_ramp(self, crossing: Crossing) -> bool:
        """Whether it can change map where it is. If not, it looks again as soon as it could."""
        local, routes = self._traveller.local, self._traveller.routes
        gap = math.dist(local.position, crossing.a) - _RAMP_REACH * local.width
        if gap > 0.0 or self._at_gate_since is not None:
            self._sleep(min(max(gap, 0.0) / max(local.body.speed, 1e-9), _LOOK) if gap > 0.0 else _LOOK)
            return False
        self._sleep(0.0)
        return can_change_map(local, routes, crossing)

    def _step_onto_ramp(self, crossing: Crossing) -> bool:
        """Goes on to a place close by at which it can change map, and says whether there is one.

        A leg may end a little short, and a point on the ramp's edge may lie in a cell that is not on the ramp. The
        place is drawn by lot, or two that want each other's would both go on to the same one.
        """
        local, routes = self._traveller.local, self._traveller.routes
        start = local.place_at(crossing.a) or local.resting_place
        near = islice(local.places_near([start]), _MOST_PLACES)
        places = list(islice((each for each in near if _is_on_ramp(routes, crossing, each)), _MOST_CHOICES))
        local.ground.commons.random.shuffle(places)
        for place in places:
            if local.is_free(place):
                self._at_gate_since = None
                local.go_to(place)
                return True
        return False

    def _go_on(self) -> None:
        """Takes the next leg, in the map that it has just entered."""
        way, place = self._way, self.place()
        self._cancel()
        self._at_gate_since, self._has_failed = None, False
        if way is None or place is None or not way.crossings or way.names[-1] != place.map:
            self.start()
            return
        self._way = Way(way.names[1:], way.paths[1:], way.crossings[1:], 0.0)
        self._way.is_complete = way.is_complete
        self._take_leg(self._way)

    def _take_leg(self, way: Way) -> None:
        if not way.crossings:
            self._go_last_leg()
            return
        local = self._traveller.local
        self.is_on_last_leg = self._has_given_up = False
        local.go_to(way.paths[0][-1])
        local.set_passing(True)
        if way.crossings[0].landing is not None:
            self._sleep(0.0)

    def _go_last_leg(self) -> None:
        self.is_on_last_leg, self._has_given_up = True, False
        self.go_there(self._traveller.local)
        self._traveller.local.set_passing(self.is_passing)

    def _is_outdated(self, place: Place) -> bool:
        version, time, point = self._planned
        if self._now() < time + _REPLAN:
            return False
        local = self._traveller.local
        slack = max(_MOVED * local.width, _MOVED_SHARE * (local.remaining + self.beyond))
        return version != self._traveller.network_version() or math.dist(point, _point_of(place)) > slack

    def _is_unbeatable(self, place: Place) -> bool:
        """Whether it is in the goal's map, and has a path that no way through other maps could beat."""
        local, point = self._traveller.local, _point_of(place)
        if not self.is_on_last_leg or self._has_failed:
            return False
        least = self._traveller.routes.least_detour(Place(place.map, local.position), point)
        is_plain = not local.ground.scene.terrain and (local.has_whole_path or not local.is_going)
        if least < math.inf and not (is_plain and local.remaining <= least):
            return False
        self._planned = self._traveller.network_version(), self._now(), point
        return True

    def _ask(self, place: Place) -> None:
        local = self._traveller.local
        self._planned = self._traveller.network_version(), self._now(), _point_of(place)
        finder: Any = _RouteSearch(self._traveller.routes, local, place, self.within)
        self._request = local.request(
            SearchOptions(finder, {}), local.position, local.position, self, self._found
        )

    def _found(self, request: Request) -> None:
        if request is not self._request:
            return
        traveller, self._request, before = self._traveller, None, self._way
        way: Any = request.path
        if self._at_gate_since is not None:
            return
        if way is not None and self.is_on_last_leg and not way.crossings:
            self._way = way
        elif way is not None and before is not None and _start_alike(before, way, traveller.local.width):
            way.crossings[0], way.paths[0] = before.crossings[0], before.paths[0]
            self._way = way
        elif way is not None:
            self._way, self._has_failed = way, False
            self._take_leg(way)
        elif not self.is_on_last_leg:
            self._way, self._has_failed = None, not self._has_given_up
            self._has_given_up = True
            traveller.local.halt()
        if self._has_failed:
            self._has_failed = False
            traveller.listener.ended(False)

    def _cancel(self) -> None:
        if self._request is not None:
            self._request.cancel()
            self._request = None

    def _now(self) -> float:
        return self._traveller.local.ground.commons.clock.time

    def _sleep(self, seconds: float) -> None:
        self._traveller.local.ground.commons.clock.set_alarm(self, seconds)


class _RouteSearch:
    """Stands in for a mesh or a grid in a request. It starts from where the traveller is when its turn comes."""

    def __init__(self, routes: RouteFinder, local: Locomotion, goal: Place, within: float) -> None:
        self._routes, self._local, self._goal, self._within = routes, local, goal, within

    def search(self, _start: Point, _goal: Point, **_options: Any) -> CompoundSearch:
        start = Place(self._local.ground.name or "", self._local.resting_place)
        return self._routes.search(start, Place(self._goal.map, _point_of(self._goal)), self._shortfall)

    def _shortfall(self, path: Path) -> float:
        goal = self._goal.point
        if path.complete:
            return 0.0
        if isinstance(goal, tuple):
            return max(math.dist(path[-1], goal) - self._within, 0.0)
        gap: float = shapely.distance(getattr(goal, "shape", goal), shapely.Point(path[-1]))
        return max(gap - max(self._within, self._local.width), 0.0)


def can_change_map(local: Locomotion, routes: RouteFinder, crossing: Crossing) -> bool:
    """Whether it is on a ramp, with floor in the other map. That must hold for both ends of its present step."""
    (x, y), (end_x, end_y) = points = [local.position, local.resting_place]
    if left := max(abs(x - end_x), abs(y - end_y)):
        points.append((end_x + (x - end_x) * local.grain / left, end_y + (y - end_y) * local.grain / left))
    return all(_is_on_ramp(routes, crossing, point) for point in dict.fromkeys(points))


def _is_on_ramp(routes: RouteFinder, crossing: Crossing, point: Point) -> bool:
    return (
        crossing.landing is not None
        and crossing.landing.holds(point)
        and routes.has_floor(crossing.target, point)
    )


def _point_of(place: Place) -> Point:
    goal = place.point
    point: Point = (
        goal if isinstance(goal, tuple) else getattr(goal, "shape", goal).representative_point().coords[0]
    )
    return point


def _is_open(crossing: Crossing, network: Network) -> bool:
    gate = crossing.gate
    return not gate.removed and (not isinstance(gate, AtlasLink) or gate.enabled) and gate.id in network.gates


def _start_alike(before: Way, way: Way, width: float) -> bool:
    """Whether two ways lead first through the same gate, at about the same point."""
    if not (before.crossings and way.crossings) or before.crossings[0].gate is not way.crossings[0].gate:
        return False
    return math.dist(before.paths[0][-1], way.paths[0][-1]) <= width
