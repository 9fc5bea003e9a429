"""Agent: what a game holds, and gives orders to."""

from __future__ import annotations

import math
import threading
from typing import Any

from .._core.arguments import Point, PointLike, as_number, as_point
from .._core.handle import Handle, blank
from ..path import Path
from ..place import Place
from ..scene.body_outline import BodyOutline
from . import options
from .facing import as_ways, facing_name
from .locomotion import Action, Controls, StateName, option_changes
from .member import Member, Remains
from .options import Option
from .orders.agenda import Agenda
from .orders.fleeing import FleeTask
from .orders.following import follow_task
from .orders.goals import as_goal, as_spot, as_spots
from .orders.going import GoToTask, SteerTask
from .orders.routines import PatrolTask, WanderTask
from .orders.task import point_of
from .orders.values import Flee, Follow, GoTo, Order, Patrol, Steer, Wander
from .targets import Target, has_position


class Agent(Handle):
    """A body that finds its way and avoids the others. `World.add_agent` makes one.

    Each option is a keyword of `add_agent`, and an attribute that can be changed at any time.

    An order replaces the last, and it is fine to give the same one in every frame. With `queue`, it waits for the
    present orders to end. With `interrupt`, it sets them aside, and they go on once it has ended.

    Attributes:
        data: Anything of yours, such as its sprite.
    """

    radius = Option(6, options.amount, "Of its body, in pixels. Setting it makes the body a disc.")
    size = Option(
        None,
        options.size,
        "The width and height of an upright box that is centred on its position, or None for a disc. Among other "
        "agents a box counts as a disc, whose `radius` is half its longer side.",
    )
    jumping = Option(
        None, options.jumping, "A `Jumping` makes it run, jump and climb in a side view. It needs a `size`."
    )
    speed = Option(120, options.amount, "In pixels a second.")
    method = Option(
        "exact",
        options.method,
        'How its paths are found: "exact", "funnel", "centroid" or "grid". An agent that was added with "steps" goes '
        "from cell to cell, and keeps that method.",
    )
    avoidance = Option(True, options.flag, "Without it, the agent neither avoids others nor is avoided.")
    pinned = Option(False, options.flag, "True keeps it from giving way while it stands.")
    team = Option(None, options.label, "It never makes way for an agent whose team is another.")
    mass = Option(1, options.mass, "Of two that meet, the lighter yields more.")
    layer = Option(0, options.label, "Agents on different layers ignore each other.")
    opens = Option((), options.keys, "The names of the doors that it may open, or True for all.")
    terrain = Option(
        None, options.costs, 'Its own costs by terrain name, where None forbids: `{"water": None}`.'
    )
    links = Option(True, options.flag, "False keeps its paths off all links.")
    wait_at_links = Option(False, options.flag, "True makes it wait at a link until you call `cross`.")
    acceleration = Option(
        None, options.limit, "The limit on its change of speed, in pixels a second each second."
    )
    turn_rate = Option(None, options.limit, "The limit on its turning, in degrees a second.")
    cell_size = Option(None, options.limit, 'Of the grid, for the methods "grid" and "steps".')
    priority = Option(0, as_number, "Of its searches in the scheduler.")
    diagonal = Option(True, options.flag, 'False allows only straight moves, with "grid" and "steps".')

    def __init__(self, member: Member, lock: Any, data: Any) -> None:
        self.data = data
        self._member, self._body, self._options, self._lock = member, member.body, member.options, lock
        self._facings: dict[int, str] = {}

    def go_to(
        self, goal: Any, stopping_distance: float = 0, *, queue: bool = False, interrupt: bool = False
    ) -> None:
        """Walks to a goal, or until `stopping_distance` is left, then reports "arrived" or "unreachable".

        The goal is a point, a shape, an Obstacle or a Door. It does not brake for one that has another queued.
        """
        order = GoTo(as_goal(goal), as_number(stopping_distance, "stopping_distance", 0))
        with self._lock:
            agenda = self._member.movable()
            task = GoToTask(agenda, order, bool(interrupt))
            if task.map is not None and hasattr(order.goal, "shape"):
                task.map = agenda.locomotion.map_of(order.goal)
            _check_maps(agenda, order.goal)
            agenda.give(task, bool(queue))

    def follow(
        self,
        target: Any,
        stopping_distance: float = 0,
        *,
        keep_away: float = 0,
        in_sight: bool = False,
        give_up: float | None = None,
        queue: bool = False,
        interrupt: bool = False,
    ) -> None:
        """Keeps walking to another agent, or to anything with a `position`, `pos` or `rect`.

        It stops short by `stopping_distance`, or where it would touch an agent. It reports "arrived" when it
        catches up, and again only after it has fallen behind. If the target is removed it stops, and reports
        "unreachable". It backs off to `keep_away`, and with `in_sight` stands only where it sees its target.

        With `give_up`, it ends and reports "lost" once the walk to the target is longer than that, or there is none.
        With `interrupt` too, the call does nothing while the target is that far.
        """
        within, least = (
            as_number(stopping_distance, "stopping_distance", 0),
            as_number(keep_away, "keep_away", 0),
        )
        if 0 < within < least:
            raise ValueError(f"keep_away is {least:g}, which is more than the stopping_distance, {within:g}")
        most = None if give_up is None or give_up == math.inf else as_number(give_up, "give_up", 0)
        with self._lock:
            agenda = self._member.movable()
            thing, found = self._target(agenda, target, "follow")
            order = Follow(thing, within, least, bool(in_sight), most)
            agenda.give(follow_task(agenda, order, found, bool(interrupt)), bool(queue))

    def patrol(self, points: Any, pause: float = 0, *, queue: bool = False, interrupt: bool = False) -> None:
        """Walks round and round the points. At each it reports "arrived", and waits for `pause` seconds.

        It also takes a polygon, which it goes round, a line, which it goes to and fro on, or a map object with either.
        """
        order = Patrol(as_spots(points, "points"), as_number(pause, "pause", 0))
        if not order.points:
            raise ValueError("a patrol needs at least one point")
        with self._lock:
            agenda = self._member.movable()
            _check_maps(agenda, *order.points)
            agenda.give(PatrolTask(agenda, order, bool(interrupt)), bool(queue))

    def wander(
        self,
        home: PointLike,
        distance: float,
        pause: float = 1,
        *,
        queue: bool = False,
        interrupt: bool = False,
    ) -> None:
        """Strolls within a distance of `home`, and rests for about `pause` seconds in between."""
        order = Wander(
            as_spot(home, "home"), as_number(distance, "distance", 0), as_number(pause, "pause", 0)
        )
        with self._lock:
            agenda = self._member.movable()
            _check_maps(agenda, order.home)
            agenda.give(WanderTask(agenda, order, bool(interrupt)), bool(queue))

    def flee(self, threat: Any, distance: float, *, queue: bool = False, interrupt: bool = False) -> None:
        """Gets that far from a point, or keeps that far from anything that `follow` takes.

        With `interrupt`, it ends once it is far enough, and the call does nothing while the threat is that far.
        """
        distance = as_number(distance, "distance", 0)
        with self._lock:
            agenda = self._member.movable()
            if has_position(threat):
                threat, found = self._target(agenda, threat, "flee from")
            else:
                threat = as_spot(threat, "threat")
                _check_maps(agenda, threat)
                found = Target.at(point_of(threat))
            agenda.give(FleeTask(agenda, Flee(threat, distance), found, bool(interrupt)), bool(queue))

    def steer(self, velocity: PointLike, *, queue: bool = False, interrupt: bool = False) -> None:
        """Moves at a velocity until the next order, sliding along walls. Its own team makes way."""
        order = Steer(as_point(velocity, "velocity"))
        with self._lock:
            agenda = self._member.movable()
            agenda.give(SteerTask(agenda, order, bool(interrupt)), bool(queue))

    def stop(self) -> None:
        """Stands still at once, and forgets its orders. No event follows."""
        with self._lock:
            if self._member.remains is None:
                self._member.agenda.stop()

    def pause(self) -> None:
        """Stands firm until `resume`. It keeps its orders, and takes new ones for later."""
        with self._lock:
            self._member.present().set_paused(True)

    def resume(self) -> None:
        """Goes on with its orders after `pause`. Otherwise this does nothing."""
        with self._lock:
            if self._member.remains is None:
                self._member.agenda.set_paused(False)

    def push(self, offset: PointLike, seconds: float = 0) -> None:
        """Knocks it back by an offset, at once or over some seconds. It goes on with its order from there.

        It slides along walls, and stops at an agent that would not make way for it.
        """
        offset, seconds = as_point(offset, "offset"), as_number(seconds, "seconds", 0)
        with self._lock:
            agenda, (x, y) = self._member.movable(), self.position
            agenda.locomotion.push(offset, seconds)
            agenda.note_move((x - offset[0], y - offset[1]) if seconds else (x, y))

    def cross(self) -> None:
        """Ends the wait at a link: it appears at the far end, and walks on. Otherwise this does nothing."""
        with self._lock:
            if self._member.remains is None:
                self._member.agenda.locomotion.cross()
                self._member.agenda.hold_still()

    def remove(self) -> None:
        """Takes it out of the world. It can still be read, but takes no more orders."""
        with self._lock:
            member = self._member
            if member.remains is None:
                member.host.remove(member)
            else:
                member.remains = Remains(waypoints=[self.position], cell=member.remains.cell)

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
        with self._lock:
            return next(self._member.orders(), None)

    @property
    def queue(self) -> tuple[Order, ...]:
        """The orders that wait their turn, and those that an interruption has set aside."""
        with self._lock:
            return tuple(self._member.orders())[1:]

    @property
    def position(self) -> Point:
        """Its centre. Setting this teleports it to the nearest floor, or reports where your own body is."""
        return (self._body.x, self._body.y)

    @position.setter
    def position(self, position: PointLike) -> None:
        point = as_point(position, "position")
        with self._lock:
            agenda, before = self._member.present(), self.position
            agenda.locomotion.take_report(point)
            agenda.note_move(before)

    @property
    def map(self) -> str | None:
        """The name of the map that it is in, or None outside an atlas."""
        return self._member.map

    @property
    def place(self) -> Place | None:
        """Its map and position, or None outside an atlas. Setting this teleports it to the nearest floor there."""
        with self._lock:
            return None if self._member.map is None else Place(self._member.map, self.position)

    @place.setter
    def place(self, place: Any) -> None:
        with self._lock:
            agenda, before = self._member.present(), self.position
            agenda.locomotion.put_at(place)
            agenda.note_move(before)

    @property
    def cell(self) -> tuple[int, int] | None:
        """The cell that it is in, if its method is "steps", or else None. That changes halfway through a step."""
        with self._lock:
            return self._member.view.cell

    @property
    def velocity(self) -> Point:
        """In pixels a second. Set a jumper's, with its `position`, if your own physics moves it."""
        return (self._body.velocity_x, self._body.velocity_y)

    @velocity.setter
    def velocity(self, velocity: PointLike) -> None:
        velocity = as_point(velocity, "velocity")
        with self._lock:
            self._member.present().locomotion.set_velocity(velocity)

    @property
    def action(self) -> Action:
        """For its animation: "stand" or "walk", and for a jumper also "jump", "fall" or "climb"."""
        with self._lock:
            return "stand" if self._member.remains else self._member.agenda.locomotion.action

    @property
    def controls(self) -> Controls | None:
        """The buttons that a jumper presses in the coming frame, for your own physics. None for any other agent."""
        with self._lock:
            if self._member.remains is None:
                return self._member.agenda.locomotion.controls
            return None if self.jumping is None else Controls()

    @property
    def wanted_velocity(self) -> Point:
        """The velocity that takes a body of your own, in the latest update's `dt`, to where this one went.

        Report back by setting `position`. A Rect is given whole pixels, and a body that hangs on a corner is freed.
        """
        with self._lock:
            if self._member.remains is None:
                return self._member.agenda.locomotion.wanted_velocity()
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
        """One of "idle", "waiting" for a path or room, "moving", "crossing", "steered", "paused" or "removed"."""
        with self._lock:
            return (self._member.remains or self._member.agenda).state

    @property
    def goal(self) -> Point | Place | None:
        """Where it is bound, or None. It is a Place while that is in another map."""
        with self._lock:
            goal = self._member.view.goal
            if goal is None and self.state in ("waiting", "paused") and isinstance(order := self.order, GoTo):
                return order.goal if isinstance(point_of(order.goal), tuple) else None
            return goal

    @property
    def path(self) -> Path | None:
        """The latest path that was found for it, from where it then stood. None once it is idle."""
        with self._lock:
            return self._member.view.path

    @property
    def waypoints(self) -> list[Point]:
        """Its position, then the points that are still ahead of it."""
        with self._lock:
            return list(self._member.view.waypoints)

    @property
    def remaining(self) -> float:
        """The distance left to walk to its present goal. While it has no path there, that is as the crow flies."""
        with self._lock:
            view, goal = self._member.view, self.goal
            if view.goal is None and goal is not None and not isinstance(goal, Place):
                return math.dist(self.position, goal)
            return view.remaining

    @property
    def removed(self) -> bool:
        """Whether `remove` has been called."""
        remains = self._member.remains
        return remains is not None and remains.state == "removed"

    def __repr__(self) -> str:
        outline = BodyOutline(self.radius, self.size)
        return f"<Agent at ({self._body.x:g}, {self._body.y:g}), {outline}, {self.state}>"

    def __reduce__(self) -> tuple[Any, ...]:
        """One that is in a world is stored empty, with that world, which fills it in. Any other is stored alone."""
        fields = {name: value for name, value in vars(self).items() if name[0] != "_" and name != "data"}
        if self._member.remains is None and (world := self._member.host.world()) is not None:
            return blank, (type(self),), {**fields, "_world": world}
        settings = self._options | {"terrain": None if self.terrain is None else dict(self.terrain)}
        return (
            removed_agent,
            (self.position, self.heading, settings),
            {**fields, "_id": self.id, "data": self.data},
        )

    def _target(self, agenda: Agenda, thing: Any, verb: str) -> tuple[Any, Target]:
        """What is to be followed or fled from, and what tells where that is."""
        if isinstance(getattr(thing, "agent", None), Agent):
            thing = thing.agent
        if not isinstance(thing, Agent):
            return thing, agenda.locomotion.ground.commons.targets.of(thing)
        if thing is self:
            raise ValueError(f"an agent cannot {verb} itself")
        if thing._lock is not self._lock and not thing.removed:
            raise ValueError(f"an agent cannot {verb} one in another world, as {thing!r} is")
        return thing, Target(thing._body)

    def _set(self, name: str, value: Any) -> None:
        with self._lock:
            old, changes = self._options, option_changes(name, value)
            if options.way_of(old | changes) != options.way_of(old):
                what = (
                    "jumping cannot change to or from None"
                    if name == "jumping"
                    else 'method cannot change to or from "steps"'
                )
                raise ValueError(f"{what}; remove the agent, and add another")
            if self._member.remains is not None:
                old.update(changes)
            elif any(new != old[each] or type(new) is not type(old[each]) for each, new in changes.items()):
                self._member.agenda.locomotion.set_option(name, value)


def _check_maps(agenda: Agenda, *goals: Any) -> None:
    for goal in goals:
        if type(goal) is Place:
            agenda.locomotion.check_map(goal.map)


def removed_agent(position: Point, heading: float, settings: dict[str, Any]) -> Agent:
    """An agent that is in no world. Pickles name this function."""
    member = Member(position, options.with_defaults(settings))
    member.leave_unplaced()
    agent = Agent(member, threading.RLock(), None)
    agent.heading = heading
    return agent
