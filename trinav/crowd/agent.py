"""Agent: what a game holds, and gives orders to."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import Any, Literal

from .._core.arguments import Point, PointLike, as_number, as_point, as_points
from .._core.handle import Handle
from ..path import Path
from . import options, transitions
from .body import Body
from .doors import open_doors
from .facing import as_ways, facing_name
from .goals import as_goal
from .options import Option
from .orders import Flee, Follow, GoTo, Order, Patrol, Steer, Wander
from .path_following import look
from .pilot import Pilot, no_room
from .routines import FleeTask, PatrolTask, StandOffTask, WanderTask
from .services import Mark, Services
from .states import State, Trip
from .tasks import FollowTask, GoToTask, SteerTask, Task

StateName = Literal["idle", "waiting", "moving", "crossing", "steered", "removed"]


class Agent(Handle):
    """A round body that finds its way and avoids the others. `World.add_agent` makes one.

    All of these can be changed at any time.

    Attributes:
        radius: Of its body, in pixels.
        speed: In pixels a second.
        method: How its paths are found: "exact", "funnel", "centroid" or "grid". An agent that was added with
            "steps" goes from cell to cell, and keeps that method.
        data: Anything of yours, such as its sprite.
        avoidance: False makes it a ghost to other agents: it neither avoids them nor is avoided.
        pinned: True keeps it from giving way while it stands.
        team: It never makes way for an agent whose team is another.
        mass: Of two that meet, the lighter yields more.
        layer: Agents on different layers ignore each other.
        opens: The names of the doors that it may open, or True for all.
        terrain: Its own costs by terrain name, where None forbids: `{"swamp": 1, "water": None}`.
        links: False keeps its paths off all links.
        wait_at_links: True makes it wait at a link until you call `cross`.
        acceleration: The limit on its change of speed, in pixels a second each second, or None.
        turn_rate: The limit on its turning, in degrees a second, or None.
        cell_size: Of the grid, for the methods "grid" and "steps".
        diagonal: False allows only straight moves, with those two methods.
        priority: Of its searches in the scheduler.
    """

    radius = Option(options.amount, changes_paths=True)
    method = Option(options.method, changes_paths=True)
    terrain = Option(options.costs, changes_paths=True)
    links = Option(options.flag, changes_paths=True)
    cell_size = Option(options.limit, changes_paths=True)
    diagonal = Option(options.flag, changes_paths=True)
    opens = Option(options.keys, changes_paths=True)
    team = Option(options.label)
    layer = Option(options.label)
    mass = Option(options.mass)
    speed = Option(options.amount)
    avoidance = Option(options.flag)
    pinned = Option(options.flag)
    wait_at_links = Option(options.flag)
    acceleration = Option(options.limit)
    turn_rate = Option(options.limit)
    priority = Option(as_number)

    _pilot_class = Pilot

    def __init__(
        self, services: Services, position: Point, data: Any, needs_room: bool = True, **settings: Any
    ) -> None:
        self._settings = {name: getattr(Agent, name).check(value, name) for name, value in settings.items()}
        self.data = data
        self._services = services
        self._lock = services.scene.lock
        self._pilot = self._pilot_class(services, self, self._settings, position)
        self._body = self._pilot.body
        self._pilot.fit(needs_room)
        self._body.was_x, self._body.was_y = self.position
        self._tune()
        self._facings: dict[int, str] = {}
        self._last_go_to: GoTo | None = None  # until something gives it a reason to go there again
        self._ordered_in = -2  # the frame of the latest `go_to`
        self._is_first_order = self._is_repeating = False
        self._drift = 0j  # how far the game has moved it since it came to rest
        services.crowd.add(self._body)

    def go_to(self, goal: Any, stopping_distance: float = 0, *, queue: bool = False) -> None:
        """Walks to a goal, or until `stopping_distance` is left, then reports "arrived" or "unreachable".

        The goal is a point, a shape, an Obstacle or a Door. With `queue`, it goes there after its present goals,
        which it passes without braking. It is fine to call this in every frame: repeating an order changes nothing.
        """
        order = GoTo(as_goal(goal), as_number(stopping_distance, "stopping_distance", 0))
        with self._lock:
            self._check_present()
            if queue:
                self._give(GoToTask(self._pilot, order), True)
                return
            task, under_way = self._pilot.task, self._is_bound()
            in_a_row = self._services.frame - self._ordered_in <= 1
            self._ordered_in = self._services.frame
            # A game that repeats itself gets one event. One that answers an arrival with the same goal, as
            # a random patrol will, gets another, or the patrol would end there.
            is_echo = under_way or self._is_repeating or (in_a_row and self._is_first_order)
            if order == self._last_go_to and is_echo:
                self._is_repeating = True
                return
            self._is_repeating = in_a_row and (under_way or self._is_repeating)
            self._is_first_order = self._last_go_to is None
            is_twitch = in_a_row and under_way and self._last_go_to is not None
            if not (is_twitch and isinstance(task, GoToTask) and task.move_goal(order)):
                self._give(GoToTask(self._pilot, order))
            self._last_go_to = order

    def follow(
        self, target: Any, stopping_distance: float = 0, *, keep_away: float = 0, in_sight: bool = False
    ) -> None:
        """Keeps walking to another agent, or to anything with a `position`, `pos` or `rect`.

        It stops short by `stopping_distance`, or where it would touch an agent. It reports "arrived" when it
        catches up, and again only after it has fallen behind. If the target is removed it stops, and reports
        "unreachable". It backs off to `keep_away`, and with `in_sight` stands only where it sees its target.
        """
        within = as_number(stopping_distance, "stopping_distance", 0)
        least = as_number(keep_away, "keep_away", 0)
        if 0 < within < least:
            raise ValueError(f"keep_away is {least:g}, which is more than the stopping_distance, {within:g}")
        with self._lock:
            target, subject = self._subject(target, "follow")
            order = Follow(target, within, least, bool(in_sight))
            if not self._has(order, target):
                self._give((StandOffTask if least or in_sight else FollowTask)(self._pilot, order, subject))

    def patrol(self, points: Iterable[PointLike], pause: float = 0) -> None:
        """Walks round and round the points. At each it reports "arrived", and waits for `pause` seconds."""
        order = Patrol(tuple(as_points(points, "points")), as_number(pause, "pause", 0))
        if not order.points:
            raise ValueError("a patrol needs at least one point")
        with self._lock:
            if order != self._pilot.order:
                self._give(PatrolTask(self._pilot, order))

    def wander(self, home: PointLike, distance: float, pause: float = 1) -> None:
        """Strolls within a distance of `home`, and rests for about `pause` seconds in between."""
        order = Wander(
            as_point(home, "home"), as_number(distance, "distance", 0), as_number(pause, "pause", 0)
        )
        with self._lock:
            if order != self._pilot.order:
                self._give(WanderTask(self._pilot, order))

    def flee(self, threat: Any, distance: float) -> None:
        """Gets that far from a point, or keeps that far from anything that `follow` takes."""
        distance = as_number(distance, "distance", 0)
        with self._lock:
            if any(hasattr(threat, name) for name in ("position", "pos", "rect", "center", "agent")):
                threat, subject = self._subject(threat, "flee from")
            else:
                threat, subject = as_point(threat, "threat"), Body()
                subject.x, subject.y = threat
            order, task = Flee(threat, distance), self._pilot.task
            if (
                isinstance(threat, tuple)
                and isinstance(task, FleeTask)
                and isinstance(task.order.threat, tuple)
            ):
                task.order, (task.target.x, task.target.y) = order, threat
            elif not self._has(order, threat):
                self._give(FleeTask(self._pilot, order, subject))

    def steer(self, velocity: PointLike) -> None:
        """Moves at a velocity until the next order, sliding along walls. Its own team makes way."""
        order = Steer(as_point(velocity, "velocity"))
        with self._lock:
            self._give(SteerTask(self._pilot, order))

    def stop(self) -> None:
        """Stands still at once, and forgets its orders. No event follows."""
        with self._lock:
            if not self.removed:
                self._give(None)

    def push(self, offset: PointLike) -> None:
        """Knocks it back by an offset, sliding along walls. It goes on with its order from there."""
        x, y = as_point(offset, "offset")
        with self._lock:
            self._check_present()
            body, before = self._body, self.position
            if body.state not in (State.CROSSING, State.UNPLACED) and (x or y):
                self._pilot.put(before)
                body.steering.clearance = 0.0  # an obstacle may have come since the last update
                body.shift(x, y)
                if body in self._services.key_holders:
                    open_doors(self._services, body, [before, self.position])
                self._moved_from(before, math.dist(before, self.position))

    def cross(self) -> None:
        """Ends the wait at a link: it appears at the far end, and walks on. Otherwise this does nothing."""
        with self._lock:
            if self._body.state == State.CROSSING:
                self._check_present()
                self._pilot.cross()
                self._services.crowd.disturb()

    def remove(self) -> None:
        """Takes it out of the world. It can still be read, but takes no more orders."""
        with self._lock:
            if not self.removed:
                self.stop()
                self._pilot.remove()

    def facing(self, ways: int = 4) -> str:
        """The way that it means to go, for a sprite with 2, 4 or 8 pictures: "right", "down_left" and so on.

        Unlike `heading`, it does not change when the agent is jostled.
        """
        ways, body = as_ways(ways), self._body
        name = self._facings[ways] = facing_name(body.facing_x, body.facing_y, ways, self._facings.get(ways))
        return name

    @property
    def order(self) -> Order | None:
        """What it is doing: None, or a value with the `kind` and the arguments of the call that told it to."""
        return self._pilot.order

    @property
    def queue(self) -> tuple[Order, ...]:
        """The orders that wait their turn."""
        with self._lock:
            return tuple([task.order for task in self._pilot.queue])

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
            if body.state in (State.CROSSING, State.UNPLACED):  # an animation may carry it over anything
                body.x, body.y = point
                self._services.crowd.disturb()
            elif point != before:
                if not self._pilot.put(point):
                    raise no_room(self.radius, point)
                was = (body.was_x, body.was_y)
                jump = math.dist(point, before) + math.dist(point, was) - math.dist(was, before)
                if jump > 8 * body.size:
                    self._pilot.replan()
                self._moved_from(before, jump / 2)

    @property
    def cell(self) -> tuple[int, int] | None:
        """The cell that it is in, if its method is "steps", or else None."""
        return None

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
        return math.degrees(math.atan2(self._body.heading_y, self._body.heading_x))

    @heading.setter
    def heading(self, degrees: float) -> None:
        angle = math.radians(as_number(degrees, "heading"))
        body = self._body
        body.heading_x, body.heading_y = body.facing_x, body.facing_y = math.cos(angle), math.sin(angle)
        self._facings.clear()

    @property
    def state(self) -> StateName:
        """One of "idle", "waiting" for a path or for room, "moving", "crossing" a link, "steered" or "removed"."""
        body = self._body
        if body.state == State.WALKING:
            return "moving" if body.route.active else "waiting"
        if body.goal.target is not None and body.state == State.ARRIVED:
            # It is at the heels of a target that moves, or that has just left it behind.
            target = body.goal.target
            is_left = math.dist(self.position, (target.x, target.y)) > body.goal.within + 2 * body.size
            if is_left or (body.steering.leader is None and any(self.velocity)):
                return "moving"
        return _STATE_NAMES.get(body.state, "idle")

    @property
    def goal(self) -> Point | None:
        """Where it is bound, or None."""
        goal, order = self._body.goal, self._pilot.order
        if goal.target is not None:
            return (goal.target.x, goal.target.y)
        if not self._is_bound():
            return None
        if isinstance(order, GoTo) and isinstance(order.goal, tuple):
            return order.goal
        return None if self._body.state == State.UNPLACED else (goal.x, goal.y)

    @property
    def path(self) -> Path | None:
        """The latest path that was found for it, from where it then stood. None once it is idle."""
        return self._pilot.path if self._is_bound() else None

    @property
    def waypoints(self) -> list[Point]:
        """Its position, then the points that are still ahead of it."""
        with self._lock:
            route = self._body.route
            return [self.position, *(route.points_from(route.next) if self._is_bound() else ())]

    @property
    def remaining(self) -> float:
        """The distance left to walk to its present goal. While it has no path there, that is as the crow flies."""
        with self._lock:
            route = self._body.route
            if not self._is_bound():
                return 0.0
            if route.active and route.trip == Trip.TO_GOAL:
                return self._body.remaining()
            return math.dist(self.position, self.goal or self.position)

    @property
    def removed(self) -> bool:
        """Whether `remove` has been called."""
        return self._body.state == State.REMOVED

    def __repr__(self) -> str:
        return f"<Agent at ({self._body.x:g}, {self._body.y:g}), radius {self.radius:g}, {self.state}>"

    def _is_bound(self) -> bool:
        state = self._body.state
        if state == State.UNPLACED:
            return self._pilot.task is not None
        return state in _BOUND and self._body.route.trip != Trip.TO_POST

    def _check_present(self) -> None:
        """Comes before any use of its mesh."""
        if self._body.state == State.REMOVED:
            raise ValueError("this agent was removed; make another with world.add_agent()")
        if self._services.is_dormant:
            self._services.wake()

    def _has(self, order: Order, subject: object) -> bool:
        """Whether that is its order already. Two things to follow or flee may be equal and yet not the same."""
        present = self._pilot.order
        return getattr(present, "target", getattr(present, "threat", None)) is subject and order == present

    def _subject(self, thing: Any, verb: str) -> tuple[Any, Body | Mark]:
        """What is to be followed or fled from, and what tells compiled code where that is."""
        if isinstance(getattr(thing, "agent", None), Agent):
            thing = thing.agent
        if thing is self:
            raise ValueError(f"an agent cannot {verb} itself")
        is_here = isinstance(thing, Agent) and thing._services is self._services
        return thing, thing._body if is_here else self._services.mark(thing)

    def _give(self, task: Task | None, queue: bool = False) -> None:
        """Only a walk to a goal ends by itself, so a task that is queued behind anything else replaces it."""
        if task is not None or self._body.state == State.CROSSING:  # merely to stop, it needs no mesh
            self._check_present()
        pilot = self._pilot
        self._last_go_to, self._drift = None, 0j
        if queue and task is not None and isinstance(pilot.task, GoToTask) and self._is_bound():
            if task.order != (pilot.queue[-1] if pilot.queue else pilot.task).order:
                pilot.queue.append(task)
                self._body.goal.is_waypoint = True
        else:
            pilot.queue.clear()
            pilot.take(task)

    def _moved_from(self, before: Point, jump: float) -> None:
        """`jump` is how far it is from the line of its latest step, where a game's own body would lag."""
        body = self._body
        look(body)
        self._services.crowd.disturb()
        if jump > body.size:
            if body.state == State.HELD:
                transitions.resume(body)
            body.progress.restart()
        if not self._is_bound():
            self._drift += complex(body.x - before[0], body.y - before[1])
            if abs(self._drift) > body.size / 4:
                self._drift = 0j
                self._last_go_to = None
                if body.goal.target is not None or body.route.trip == Trip.TO_POST:
                    self._pilot.replan()

    def _set(self, option: Option[Any], value: Any) -> None:
        if option.name == "method" and (value == "steps") != (self.method == "steps"):
            raise ValueError('method cannot change to or from "steps"; remove the agent, and add another')
        with self._lock:
            old, self._settings[option.name] = self._settings[option.name], value
            if self.removed or (value == old and type(value) is type(old)):
                return
            if option.changes_paths:
                self._check_present()
                try:
                    self._pilot.fit()
                except BaseException:
                    self._settings[option.name] = old
                    raise
            elif option.name == "priority":
                self._pilot.heed_priority()
            elif option.name in ("avoidance", "layer"):
                self._services.crowd.disturb()
            self._tune()

    def _tune(self) -> None:
        body, settings = self._body, self._settings
        self._labels = self._services.label(settings["team"]), self._services.label(settings["layer"])
        body.team, body.layer = self._labels[0].number, self._labels[1].number
        body.speed, body.mass, body.pinned = settings["speed"], settings["mass"], settings["pinned"]
        body.solid = settings["avoidance"] and body.radius > 0
        body.acceleration = settings["acceleration"] or math.inf
        body.turn_rate = math.radians(settings["turn_rate"] or math.inf)


_BOUND = (State.WALKING, State.HELD, State.CROSSING)
_STATE_NAMES: dict[int, StateName] = {
    State.HELD: "waiting",
    State.UNPLACED: "waiting",
    State.CROSSING: "crossing",
    State.STEERED: "steered",
    State.REMOVED: "removed",
}
