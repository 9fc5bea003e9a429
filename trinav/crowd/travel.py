"""Travel: the crowds of an atlas, and what passes between them."""

from __future__ import annotations

import weakref
from collections.abc import Callable, Hashable
from typing import Any, cast

from .._core.arguments import Point
from .._core.lru import keep
from ..place import Place
from ..routing.network import Crossing, Network
from ..routing.route_finder import RouteFinder, Who
from .agent import Agent
from .body.body import Body
from .crowd import Crowd
from .ground import Commons
from .locomotion import Listener, Locomotion
from .member import Member
from .travelling.journey import can_change_map
from .travelling.traveller import Traveller

#: Besides those that agents hold, this many route finders are kept: the latest asked for.
_MOST_IDLE = 4
#: A steered agent on a ramp looks this many widths beyond the ramp, for the map in which it can go on.
_BEYOND_RAMP = 0.5


class Travel:
    """`map_of` gives the name of the map that an obstacle or a door is in."""

    def __init__(self, commons: Commons, map_of: Callable[[object], str | None]) -> None:
        self.network = Network(commons.lock)
        self.crowds: dict[str, Crowd] = {}
        self.map_of = map_of
        #: Those of all maps, in the order in which they were added.
        self.members: dict[Agent, Member] = {}
        self._commons = commons
        self._finders: weakref.WeakValueDictionary[Hashable, RouteFinder] = weakref.WeakValueDictionary()
        self._latest: dict[Hashable, RouteFinder] = {}
        self._seen_in = -1
        self._ramps: tuple[int, dict[str, list[Crossing]]] = (-1, {})
        self._hosts: list[Crowd] = []

    def locomotion(self, crowd: Crowd, member: Member) -> Locomotion:
        """One for a new agent."""
        traveller = Traveller(self, member.agenda)
        traveller.local = crowd.locomotion(member, traveller)
        return cast(Locomotion, traveller)

    def network_version(self) -> int:
        """It looks for edits once in a frame."""
        if self._seen_in != self._commons.clock.frame:
            self._seen_in = self._commons.clock.frame
            self.network.layout()
        return self.network.version

    def routes(self, key: Hashable, who: Callable[[], Who]) -> RouteFinder:
        finder = self._latest.get(key) or self._finders.get(key)
        if finder is None:
            finder = self._finders[key] = RouteFinder(self.network, who())
        keep(self._latest, key, finder, _MOST_IDLE)
        return finder

    def routes_for(self, local: Locomotion) -> RouteFinder:
        kind, options, query_filter = type(local), dict(local.options), local.new_filter()
        walking = [options[name] for name in sorted(kind.FITTED - {"terrain", "opens", "avoidance", "layer"})]

        def who() -> Who:
            return Who(
                lambda ground: kind.search_options_in(ground, options),
                local.outline.outer_radius + local.grain,
                options["terrain"],
                options["links"],
                options["opens"],
                kind.PIXEL_COST,
            )

        return self.routes((kind, query_filter.key, *walking), who)

    def move(self, traveller: Traveller, name: str, point: Point) -> Locomotion:
        agent = traveller.agent
        member = self.members[agent]
        self.crowds[traveller.map].release(member, traveller.local)
        member.body.x, member.body.y = point
        self.crowds[name].admit(agent, member)
        return self.crowds[name].locomotion(member, traveller)

    def scout(self, local: Locomotion, place: Place) -> Locomotion:
        member = Member(place.point, local.options | {"avoidance": False})
        return self.crowds[place.map].locomotion(member, cast(Listener, _Nobody()))

    def tend_ramps(self, active: list[Crowd]) -> None:
        """Those who are on a ramp are seen from its other map, and a steered one goes into that if it leads on."""
        for crowd in self._hosts:
            crowd.ground.bodies.set_guests([])
        self._hosts, guests, steered = [], dict[Crowd, list[Body]](), []
        for crowd in active:
            for crossing in self._ramps_of(crowd):
                assert crossing.landing is not None
                inside = crowd.ground.bodies.within(*crossing.landing.bounds)
                bodies = (
                    inside
                    if crossing.landing.is_box
                    else [b for b in inside if crossing.landing.holds((b.x, b.y))]
                )
                other = self.crowds[crossing.target.name]
                if bodies and other.members:
                    guests.setdefault(other, []).extend(bodies)
                steered += [(body, crossing) for body in bodies if any(body.pilot.listener.steering)]
        moved = {body for body, crossing in steered if self._steer_across(body, crossing)}
        for crowd, bodies in guests.items():
            crowd.ground.bodies.set_guests([body for body in dict.fromkeys(bodies) if body not in moved])
            self._hosts.append(crowd)

    def add(self, crowd: Crowd) -> None:
        self.crowds[crowd.ground.name or ""] = crowd
        self.network.add_map(crowd.ground)

    def remove(self, crowd: Crowd) -> None:
        del self.crowds[crowd.ground.name or ""]
        self.network.remove_map(crowd.ground.name or "")

    def let_go(self) -> None:
        self.members.clear()
        self.crowds.clear()
        self._latest.clear()
        self._ramps, self._hosts = (-1, {}), []

    def _ramps_of(self, crowd: Crowd) -> list[Crossing]:
        name, (version, ramps) = crowd.ground.name or "", self._ramps
        if version != self.network.version:
            self._ramps = version, ramps = self.network.version, {}
        if name not in ramps:
            ramps[name] = self.network.landings(name)
        return ramps[name]

    def _steer_across(self, body: Body, crossing: Crossing) -> bool:
        """Where both maps lead on, as onto a bridge and under it, it takes the smaller, which is the bridge."""
        traveller: Traveller = body.pilot.listener
        local, landing, velocity = traveller.local, crossing.landing, traveller.steering
        if landing is None or local.ground is not crossing.source or local.state != "steered":
            return False
        here, routes = local.position, traveller.routes
        beyond = landing.beyond(here, velocity, _BEYOND_RAMP * local.width)
        if not (routes.has_floor(crossing.target, beyond) and can_change_map(local, routes, crossing)):
            return False
        areas = [each.scene.level.walkable.area for each in (crossing.source, crossing.target)]
        if areas[0] <= areas[1] and routes.has_floor(crossing.source, beyond):
            return False
        if traveller.pass_through(crossing, lambda: traveller.local.steer(velocity)):
            return True
        traveller.restart()
        return False


class _Nobody:
    """The listener of a scout."""

    def __getattr__(self, _name: str) -> Any:
        return lambda *_: None
