"""Agent: what a game holds, and gives orders to."""

from __future__ import annotations

import math
from typing import Any, Literal

from .._core.arguments import Point, PointLike, as_number, as_point
from ..path import Path
from . import options, orders
from .codes import CROSSING, IDLE, REMOVED, STEERED, WALKING
from .director import Director, Mark
from .options import Option
from .pilot import no_room

State = Literal["idle", "waiting", "moving", "crossing", "steered", "removed"]


class Agent:
    """A round body that finds its way and avoids the others. `World.add_agent` makes one.

    All of these can be changed at any time.

    Attributes:
        radius: Of its body, in pixels.
        speed: In pixels a second.
        method: How its paths are found: "exact", "funnel", "centroid" or "grid".
        data: Anything of yours, such as its sprite.
        avoidance: False makes it a ghost to other agents: it neither avoids them nor is avoided.
        pinned: True keeps it from giving way while it stands.
        terrain: Its own costs by terrain name, where None forbids: `{"swamp": 1, "water": None}`.
        links: False keeps its paths off all links.
        wait_at_links: True makes it wait at a link until you call `cross`.
        acceleration: The limit on its change of speed, in pixels a second each second, or None.
        turn_rate: The limit on its turning, in degrees a second, or None.
        cell_size: Of the grid, for the method "grid".
        priority: Of its searches in the scheduler.
    """

    radius = Option(options.amount, changes_paths=True)
    method = Option(options.method, changes_paths=True)
    terrain = Option(options.costs, changes_paths=True)
    links = Option(options.flag, changes_paths=True)
    cell_size = Option(options.limit, changes_paths=True)
    speed = Option(options.amount)
    avoidance = Option(options.flag)
    pinned = Option(options.flag)
    wait_at_links = Option(options.flag)
    acceleration = Option(options.limit)
    turn_rate = Option(options.limit)
    priority = Option(as_number)

    def __init__(self, director: Director, position: Point, data: Any, **settings: Any) -> None:
        for name, value in settings.items():
            self.__dict__[name] = getattr(Agent, name).check(value, name)
        self.data = data
        self._director = director
        self._lock = director.lock
        self._pilot = director.new_pilot()
        self._fit(position)
        self._body = self._pilot.body
        self._body.agent = self
        self._body.was_x, self._body.was_y = self.position
        self._tune()
        self._mark: Mark | None = None
        self._order: tuple[object, float] | None = None  # the latest goal or target, and stopping distance
        self._ordered_in = -2  # the frame of the latest `go_to`
        self._is_first_order = self._is_repeating = False
        self._drift = 0j  # how far the game has moved it since it came to rest
        director.crowd.add(self._body)

    def go_to(self, goal: PointLike, stopping_distance: float = 0) -> None:
        """Walks to a point, or until `stopping_distance` is left, then reports "arrived" or "unreachable".

        It is fine to call this in every frame: repeating an order changes nothing.
        """
        point = as_point(goal, "goal")
        within = as_number(stopping_distance, "stopping_distance", 0)
        with self._lock:
            self._check_present()
            body, pilot = self._body, self._pilot
            under_way = self._is_bound()
            in_a_row = self._director.frame - self._ordered_in <= 1
            self._ordered_in = self._director.frame
            # A game that repeats itself gets one event. One that answers an arrival with the same goal, as
            # a random patrol will, gets another, or the patrol would end there.
            if (point, within) == self._order and (
                under_way or self._is_repeating or (in_a_row and self._is_first_order)
            ):
                self._is_repeating = True
                return
            self._is_repeating = in_a_row and (under_way or self._is_repeating)
            self._is_first_order = self._order is None
            self._order = (point, within)
            body.target = self._mark = None
            if not (in_a_row and under_way):
                self._begin(under_way)
            body.within = within
            pilot.aim_at(point, not pilot.on_grid or in_a_row)

    def follow(self, target: Any, stopping_distance: float = 0) -> None:
        """Keeps walking to another agent, or to anything with a `position`, `pos` or `rect`.

        It stops short by `stopping_distance`, or where it would touch an agent. It reports "arrived" when it
        catches up, and again only after it has fallen behind. If the target is removed it stops, and reports
        "unreachable".
        """
        within = as_number(stopping_distance, "stopping_distance", 0)
        if isinstance(getattr(target, "agent", None), Agent):
            target = target.agent
        if target is self:
            raise ValueError("an agent cannot follow itself")
        with self._lock:
            self._check_present()
            body, mark = self._body, None
            if isinstance(target, Agent) and target._director is self._director:
                other = target._body
                if body.solid and other.solid:
                    within = max(within, 1.1 * (body.radius + other.radius))
            else:
                mark = self._director.mark(target, body)
                other = mark.body
            if body.target is other and body.within == within:
                return
            self._order, self._mark = None, mark
            self._begin(self._is_bound())
            body.target, body.within = other, within
            self._pilot.aim_at((other.x, other.y), not self._pilot.on_grid)

    def steer(self, velocity: PointLike) -> None:
        """Moves at a velocity until the next order, sliding along walls. Other agents make way."""
        x, y = as_point(velocity, "velocity")
        with self._lock:
            self._check_present()
            if self._body.mode != STEERED:
                self.stop()
                self._body.mode = STEERED
            self._body.steer_x, self._body.steer_y = x, y

    def stop(self) -> None:
        """Stands still at once, and forgets its order. No event follows."""
        with self._lock:
            if self._body.mode == CROSSING:
                self._pilot.put(self.position)
            if self._body.mode != REMOVED:
                self._pilot.cancel()
                orders.halt(self._body)
                self._body.news = 0
                self._order = self._mark = self._pilot.path = None

    def push(self, offset: PointLike) -> None:
        """Knocks it back by an offset, sliding along walls. It goes on with its order from there."""
        x, y = as_point(offset, "offset")
        with self._lock:
            self._check_present()
            if self._body.mode != CROSSING and (x or y):
                before = self.position
                self._pilot.put(before)
                self._body.clearance = 0.0  # an obstacle may have come since the last update
                self._body.shift(x, y)
                self._moved_from(before, math.dist(before, self.position))

    def cross(self) -> None:
        """Ends the wait at a link: it appears at the far end, and walks on. Otherwise this does nothing."""
        with self._lock:
            if self._body.mode == CROSSING:
                self._pilot.cross()
                self._director.crowd.disturb()

    def remove(self) -> None:
        """Takes it out of the world. It can still be read, but takes no more orders."""
        with self._lock:
            self.stop()
            self._director.crowd.remove(self._body)

    @property
    def position(self) -> Point:
        """Its centre. Setting this teleports it to the nearest floor, or reports where your own body is."""
        return (self._body.x, self._body.y)

    @position.setter
    def position(self, position: PointLike) -> None:
        point = as_point(position, "position")
        with self._lock:
            self._check_present()
            body, before = self._body, self.position
            if body.mode == CROSSING:  # an animation may carry it over anything
                body.x, body.y = point
                self._director.crowd.disturb()
            elif point != before:
                if not self._pilot.put(point):
                    raise no_room(self.radius, point)
                was = (body.was_x, body.was_y)
                jump = math.dist(point, before) + math.dist(point, was) - math.dist(was, before)
                if jump > 8 * body.size:
                    self._pilot.replan()
                self._moved_from(before, jump / 2)

    @property
    def velocity(self) -> Point:
        """In pixels a second."""
        return (self._body.velocity_x, self._body.velocity_y)

    @property
    def wanted_velocity(self) -> Point:
        """The velocity that takes a body of your own, in the latest update's `dt`, to where this one went."""
        return (self._body.moved_x, self._body.moved_y)

    @property
    def heading(self) -> float:
        """The way it faces, in degrees: 0 is right, and 90 is down the screen."""
        return math.degrees(math.atan2(self._body.facing_y, self._body.facing_x))

    @heading.setter
    def heading(self, degrees: float) -> None:
        angle = math.radians(as_number(degrees, "heading"))
        self._body.facing_x, self._body.facing_y = math.cos(angle), math.sin(angle)

    @property
    def state(self) -> State:
        """One of "idle", "waiting" for a path, "moving", "crossing" a link, "steered" or "removed"."""
        body = self._body
        if body.mode == WALKING and not body.returning:
            return "moving" if body.on_route else "waiting"
        if body.mode == IDLE and body.target is not None and body.leader is None and any(self.velocity):
            return "moving"  # it is at the heels of a target that moves
        return _STATES[body.mode]

    @property
    def goal(self) -> Point | None:
        """Where it is bound, or None."""
        body = self._body
        return (body.goal_x, body.goal_y) if self._is_bound() or body.target is not None else None

    @property
    def path(self) -> Path | None:
        """The latest path that was found for it, from where it then stood. None once it is idle."""
        return self._pilot.path if self._is_bound() else None

    @property
    def waypoints(self) -> list[Point]:
        """Its position, then the points that are still ahead of it."""
        with self._lock:
            body = self._body
            if body.route is None or not body.on_route or body.returning:
                return [self.position]
            return [self.position, *body.route.points_from(body.next)]

    @property
    def remaining(self) -> float:
        """The distance left to walk. While it waits for a path, that is as the crow flies."""
        with self._lock:
            body = self._body
            if not self._is_bound():
                return 0.0
            return body.remaining() if body.on_route else math.dist(self.position, (body.goal_x, body.goal_y))

    @property
    def removed(self) -> bool:
        """Whether `remove` has been called."""
        return self._body.mode == REMOVED

    def __repr__(self) -> str:
        return f"<Agent at ({self._body.x:g}, {self._body.y:g}), radius {self.radius:g}, {self.state}>"

    def _is_bound(self) -> bool:
        return self._body.mode in (WALKING, CROSSING) and not self._body.returning

    def _check_present(self) -> None:
        if self._body.mode == REMOVED:
            raise ValueError("this agent was removed; make another with world.add_agent()")

    def _begin(self, under_way: bool) -> None:
        if not under_way:
            self._pilot.drop_route()
        self._body.news = 0
        self._drift = 0j
        orders.begin(self._body)

    def _moved_from(self, before: Point, jump: float) -> None:
        """`jump` is how far it is from the line of its latest step, where a game's own body would lag."""
        body = self._body
        body.look()
        self._director.crowd.disturb()
        if jump > body.size:
            orders.restart_progress(body)
        if body.mode == IDLE:
            self._drift += complex(body.x - before[0], body.y - before[1])
            if abs(self._drift) > body.size / 4:
                self._drift = 0j
                self._order = None  # so that the same goal sends it there again
                if body.target is not None:
                    self._pilot.replan()

    def _set(self, option: Option[Any], value: Any) -> None:
        with self._lock:
            old, self.__dict__[option.name] = self.__dict__[option.name], value
            if option.changes_paths and value != old and not self.removed:
                try:
                    self._fit(self.position)
                except BaseException:
                    self.__dict__[option.name] = old
                    raise
                self._director.crowd.disturb()
            elif value != old and option is Agent.__dict__["avoidance"]:
                self._director.crowd.disturb()
            self._tune()

    def _fit(self, position: Point) -> None:
        self._pilot.fit(position, self.radius, self.method, self.terrain, self.links, self.cell_size)

    def _tune(self) -> None:
        body, settings = self._body, self.__dict__
        body.speed = settings["speed"]
        body.solid = settings["avoidance"] and body.radius > 0
        body.pinned = settings["pinned"]
        body.acceleration = settings["acceleration"] or math.inf
        body.turn_rate = math.radians(settings["turn_rate"] or math.inf)
        self._pilot.set_priority(settings["priority"])


_STATES: dict[int, State] = {
    IDLE: "idle",
    WALKING: "idle",  # going back to its place, unbidden
    CROSSING: "crossing",
    STEERED: "steered",
    REMOVED: "removed",
}
