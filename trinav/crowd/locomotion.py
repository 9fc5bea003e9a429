"""Locomotion: all that a task may ask of a way of moving.

An order says what, and a way of moving says how. A task gives its locomotion one goal at a time, and the locomotion
answers through a `Listener`. It answers only during an update, and never from inside one of the task's own calls.
"""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from typing import Any, ClassVar, Literal, NamedTuple, Protocol, TypeAlias

import shapely

from .._core.arguments import Point, as_point
from ..path import Path
from ..place import Place
from ..scene.body_outline import BodyOutline
from ..scene.query_filter import QueryFilter, as_filter
from ..scheduling.request import Request, SearchOptions
from ..scheduling.scheduler import queue_of
from ..storage.plain_data import Record
from .body.body import Body
from .choice import Bounds, Choice, Judge
from .clock import Sleeper
from .ground import Ground, Kind
from .mirror import Mirror
from .targets import Target

__all__ = ["GroupPlan", "Kind", "Listener", "Locomotion", "Sleeper", "StateName", "Target", "Way"]

StateName: TypeAlias = Literal["idle", "waiting", "moving", "crossing", "steered", "paused", "removed"]

#: The seconds between two searches for a point that `is_within_walk` did not find within reach.
_SEARCH_INTERVAL = 0.1
#: In widths of a body: more than the two ends of a walk by links are moved, to where it can stand.
_LINK_SLACK = 8.0
#: The size of a body with no radius, as a share of the level's.
_POINT_SIZE = 1 / 500

Action: TypeAlias = Literal["stand", "walk", "jump", "fall", "climb"]


class Controls(NamedTuple):
    """What a jumper presses, for a game that moves it by its own physics. Left and up are -1."""

    move: float = 0.0
    climb: float = 0.0
    jump: bool = False
    drop: bool = False


def option_changes(name: str, value: Any) -> dict[str, Any]:
    """All that setting one option sets. A radius makes the body a disc, and a box's radius follows its size."""
    if name == "radius":
        return {name: value, "size": None}
    if name == "size" and value is not None:
        return {name: value, "radius": BodyOutline.of_box(*value).radius}
    return {name: value}


class Listener(Protocol):
    """Who hears a locomotion's answers."""

    def ended(self, has_arrived: bool) -> None:
        """It is at its goal, or as near as it can get. For one goal, the same answer never comes twice in a row."""

    def stuck(self) -> None:
        """It has a way, and has not got on for a long time. It keeps its goal."""

    def target_moved(self) -> None:
        """What it was told to `watch` has left that range, or is gone."""

    def interrupted(self) -> None:
        """It is no longer `is_ready`, and has dropped its goal."""

    def stranded(self) -> None:
        """It is not ready because something covers it, and there is no room to get out to. This may come often."""

    def ready(self) -> None:
        """It `is_ready` again, and has no goal."""

    def restart(self) -> None:
        """It has been put in another map, and has dropped its goal."""

    def report(self, kind: Kind, link: Any = None, door: Any = None) -> None:
        """Sends the game an event."""

    @property
    def agent(self) -> Any: ...


@dataclass(eq=False)
class GroupPlan:
    """Where a group goes together. `guide` is its widest member, and `offsets` is its formation."""

    guide: Locomotion
    start: Point
    goal: Point
    offsets: list[Point]
    #: Whatever the guide's way of moving has worked out for all the members.
    route: Any = None


class Way(Protocol):
    """All the agents of one map that move in one way. An update calls `plan`, runs the scheduler, and calls `move`."""

    def locomotion(self, body: Body, options: dict[str, Any], listener: Listener) -> Locomotion:
        """One for a new agent, which is to be given `fit` or `load_place` next."""

    def plan(self, dt: float) -> None:
        """Takes up edits, and asks for searches."""

    def move(self, dt: float) -> None:
        """Takes up the edits made since `plan`, moves the bodies, and answers their listeners. `dt` may be 0."""

    def change_scene(self) -> None:
        """Stands everybody on the ground's new scene, with the goals that they had."""

    def dismiss(self) -> None:
        """Lets go of all its agents, which have been removed, so that no reference cycle is left."""


class Locomotion(ABC):
    """The moving half of one agent. Its caller holds the world's lock, and has checked all arguments."""

    #: The options that `fit` depends on.
    FITTED: ClassVar[frozenset[str]]
    #: The least that its paths cost for a pixel of plain floor.
    PIXEL_COST: ClassVar[float] = 1.0

    #: How to search for this agent's paths, with `partial=True`. It is set whenever it `is_ready`.
    search_options: SearchOptions
    #: The distance between two places at which it can stand, or 0 if it can stand anywhere.
    grain = 0.0

    def __init__(self, ground: Ground, body: Body, options: dict[str, Any], listener: Listener) -> None:
        """`options` is the agent's own table, which goes on changing."""
        self.ground = ground
        self.body = body
        self.options = options
        self.listener = listener
        #: It takes goals only while this is true: not while its mesh is being built, or it has no room to stand.
        self.is_ready = False
        self._choice: Request | None = None
        self._mirror: Mirror | None = None
        self.is_paused = False
        self._missed = 0.0, self.position  # until when a point that was out of reach is taken to stay so
        body.pilot = self
        self._tune()

    # Goals. Each replaces the last.

    @abstractmethod
    def go_to(self, goal: Any, within: float = 0.0) -> None:
        """Goes to a point, to shapely geometry or to a thing with a `shape`, or until `within` is left to walk.

        Where others fill the goal, it arrives beside them. After `ended(False)` it goes on if a way opens.
        """

    def move_goal(self, point: Point, within: float) -> bool:
        """Bends the walk that is under way to another point, and keeps its progress. Says False if it cannot."""
        return False

    def go_straight(self, point: Point) -> None:
        """Goes to a point that `place_toward` gave, along the straight line. It may end if that line is lost."""
        self.go_to(point)

    def go_in_group(self, slot: Point, offset: Point, plan: GroupPlan) -> None:
        """Goes to its place in a formation. It may share a route with the others."""
        self.go_to(slot)

    @abstractmethod
    def follow(self, target: Target, within: float) -> None:
        """Keeps going to a target, up to `within` on foot or until it touches it, and sets off again as that leaves."""

    def go_to_best(self, bounds: Bounds, judge: Judge, on_found: Callable[[Path | None], None]) -> None:
        """Searches for the best of some places, as `Choice` does. `on_found` gives the goal; till then, it goes on."""

        def found(request: Request) -> None:
            if request is self._choice:
                self._choice = None
                on_found(request.path)

        self.drop_choice()
        choice = Choice(self.search_options, bounds, judge, partial=True)
        self._choice = self.request(choice.as_options(), self.resting_place, self.position, bounds, found)

    @abstractmethod
    def steer(self, velocity: Point) -> None:
        """Moves that way until its next goal."""

    @abstractmethod
    def halt(self) -> None:
        """Drops its goal, and comes to rest at `resting_place`. One that waits at a link does not cross it."""

    def set_passing(self, is_passing: bool) -> None:  # noqa: B027 (a way of moving that never brakes needs none)
        """Says whether another goal will follow this one at once, so that it need not brake."""

    def keep_place(self, target: Target) -> None:  # noqa: B027 (only one that takes a whole cell needs it)
        """Says that it has halted in range of a target, so that others who follow that should go round it."""

    def set_pace(self, speed: float) -> None:
        """Keeps it below that speed until its next goal."""
        self.body.pace = speed

    def watch(self, target: Target, least: float = 0.0, most: float = math.inf) -> None:
        """Answers `target_moved` once, when a target is nearer than `least`, farther than `most`, or gone."""
        self.ground.bodies.watch(self.body, target.body, least, most)

    def forget_task(self) -> None:
        """Ends `watch` and `go_to_best`."""
        self.body.watched = None
        if self._choice is not None:
            self.drop_choice()

    def drop_choice(self) -> None:
        if self._choice is not None:
            self._choice.cancel()
            self._choice = None

    # Maps. In an atlas a `Traveller` stands in front of it, and answers these itself.

    @classmethod
    def search_options_in(cls, ground: Ground, options: dict[str, Any]) -> SearchOptions:
        """What its `search_options` would be on some ground, with those options."""
        raise ValueError("this agent finds no paths")

    @property
    def local(self) -> Locomotion:
        """The one that moves it in its present map."""
        return self

    @property
    def map(self) -> str | None:
        return None

    def check_map(self, name: str) -> None:
        raise ValueError(f"there is no map {name!r}, as this world is in no atlas; give a point alone")

    def map_of(self, thing: object) -> str | None:
        """The map that an obstacle or a door is in."""
        return None

    def shares_map(self, target: Target) -> bool:
        return True

    def standing_at(self, place: Place) -> AbstractContextManager[Locomotion]:
        """One like it, to ask about the places in any map."""
        return nullcontext(self)

    def put_at(self, value: Any) -> None:
        raise AttributeError("only an agent in an atlas has a place; set its position")

    # Places. These need it to be ready.

    @abstractmethod
    def place_at(self, point: Point) -> Point | None:
        """Where it would stand if it were sent to a point, or None if that is no floor for it."""

    @abstractmethod
    def nearest_place(self, point: Point) -> Point | None:
        """The place that is nearest to a goal, whatever lies on that. None if there is no floor for it."""

    @abstractmethod
    def place_toward(self, start: Point, end: Point) -> Point:
        """The place farthest along a straight line that it can get to along that line. `start` is a place."""

    def places_along(self, start: Point, end: Point) -> list[Point]:
        """Those off the straight line between two places that `go_straight` would take it through."""
        return []

    @abstractmethod
    def places_near(self, seeds: list[Point]) -> Iterator[Point]:
        """Places that lie close together, outward on foot from some places, which come first."""

    @abstractmethod
    def line_cost(self, start: Point, end: Point) -> float:
        """The cost of going straight from one place to another, or infinity where it cannot."""

    def cost_at(self, point: Point) -> float:
        """What a pixel of the ground at a point costs it."""
        scene = self.ground.scene
        for patch in reversed(scene.terrain.near((*point, *point)) if scene.terrain else ()):
            if shapely.intersects_xy(patch.shape, *point):
                return float(scene.weights(self.new_filter())[patch.kind])
        return 1.0

    def is_free(self, point: Point) -> bool:
        """Whether nobody whom it heeds stands in the way of its standing at a point."""
        body = self.body
        near = self.ground.bodies.solid_near(*point, 0.45 * self.width, body.layer) if body.solid else []
        return all(other is body or not other.is_standing() for other in near)

    @property
    def can_search(self) -> bool:
        """False while it goes on after a change of level, and what it searches on is still being built."""
        return True

    def is_within_walk(self, target: Target, distance: float) -> bool:
        """Whether it has a way to a target that is no longer than that. This searches at once, if it must."""
        start, point, now = self.resting_place, target.position, self.ground.commons.clock.time
        if math.dist(start, point) > distance and not self._may_link(start, point, distance):
            return False
        if not (self.is_ready and self.can_search):
            return True
        until, missed = self._missed
        if now < until and math.dist(point, missed) < 2.0 * self.width:
            return False
        self._missed = now + _SEARCH_INTERVAL, point
        path = self.search_options.finder.find_path(start, point, **self.search_options.options)
        if path is None:
            return False
        # The point may be closer to a wall than this body can get.
        gap = math.dist(path[-1], point)
        is_there = path.complete or (gap <= self.width and self.ground.sees(path[-1], point))
        if not is_there or path.length + gap > distance:
            return False
        self._missed = 0.0, point
        return True

    def touching_distance(self, target: Target) -> float:
        """The distance between the two centres at which `follow` ends against a target."""
        return max(1.1 * (self.body.radius + target.body.radius), 1.5 * self.grain)

    @property
    def width(self) -> float:
        """The least distance at which two like it stand side by side."""
        return 2.0 * self.body.size

    @property
    def spacing(self) -> float:
        """The distance between two like it in a close formation."""
        return 1.5 * self.width

    # What the game does to the body.

    @abstractmethod
    def fit(self, must_have_room: bool = True) -> None:
        """Stands the body on the ground that its options give. If that raises, nothing has changed.

        With no room for it, it raises ValueError, or without `must_have_room` it waits where it is.
        """

    @abstractmethod
    def put(self, point: Point) -> None:
        """Stands it at the nearest place to a point, or raises ValueError. It keeps its goal."""

    def wanted_velocity(self) -> Point:
        """For a body of the game's own, whose place the game then gives to `take_report`."""
        if self._mirror is None:
            self._mirror = Mirror(self.ground.commons.clock)
        return self._mirror.velocity(self)

    def take_report(self, point: Point) -> None:
        """Is `put`, but allows for the rounding and the collisions of a body that took `wanted_velocity`."""
        self.put(point if self._mirror is None else self._mirror.place(self, point))

    def set_velocity(self, velocity: Point) -> None:
        """Hears how the game's physics moves the body."""
        raise AttributeError(
            "only a jumper's velocity can be set; to move any other agent, use steer() or push()"
        )

    def slide_goal(self) -> Point | None:
        """The waypoint toward which the game's body is slid when a corner holds it up. None means no sliding."""
        return None

    @abstractmethod
    def push(self, offset: Point, seconds: float = 0.0) -> None:
        """Knocks it back, at once or over a time, as far as walls and firm bodies allow. It keeps its goal."""

    @abstractmethod
    def cross(self) -> None:
        """Ends its wait at a link, if it waits at one."""

    @abstractmethod
    def remove(self) -> None:
        """Leaves its `Way`, and cancels its searches. It is not used again."""

    def set_option(self, name: str, value: Any) -> None:
        """Takes a value that has passed the option's own check. If this raises, nothing has changed."""
        old = self.options.copy()
        self.options.update(option_changes(name, value))
        if name in self.FITTED:
            try:
                self.fit()
            except BaseException:
                self.options.update(old)
                raise
        elif name in ("avoidance", "layer"):
            self.ground.bodies.disturb()
        self._tune()

    def set_paused(self, is_paused: bool) -> None:
        """While it is paused, it makes way for nobody."""
        self.is_paused = is_paused
        self._tune()

    # What can be read of it.

    @property
    def position(self) -> Point:
        return (self.body.x, self.body.y)

    @property
    def outline(self) -> BodyOutline:
        """What walls keep out. Among other agents it is a disc of this outline's radius."""
        return BodyOutline(self.options["radius"], self.options["size"])

    @property
    def resting_place(self) -> Point:
        """Where it would come to rest if it halted now."""
        return (self.body.x, self.body.y)

    @property
    def is_choosing(self) -> bool:
        return self._choice is not None

    @property
    @abstractmethod
    def is_going(self) -> bool:
        """Whether it has a goal that it has yet to get to, even if it waits for a path or for room."""

    @property
    @abstractmethod
    def state(self) -> StateName:
        """One of "idle", "waiting", "moving", "crossing" and "steered"."""

    @property
    @abstractmethod
    def goal(self) -> Point | None:
        """Where it is going, or the target that it follows."""

    @property
    @abstractmethod
    def path(self) -> Path | None:
        """The latest path that was found, while it is going."""

    @property
    @abstractmethod
    def waypoints(self) -> list[Point]:
        """Its position, then the points that are still ahead."""

    @property
    @abstractmethod
    def remaining(self) -> float:
        """The distance left to its goal: on foot, or as the crow flies while it has no path."""

    @property
    @abstractmethod
    def has_whole_path(self) -> bool:
        """Whether it knows a way that leads all the way to its goal."""

    @property
    def has_post(self) -> bool:
        """Whether it got onto its latest goal itself, and not just beside others. It sees to going back there."""
        return False

    @property
    def action(self) -> Action:
        return "walk" if self.body.velocity_x or self.body.velocity_y else "stand"

    @property
    def controls(self) -> Controls | None:
        return None

    @property
    def cell(self) -> tuple[int, int] | None:
        return None

    # Saving.

    def save(self) -> dict[str, Any]:
        """Its part of its agent's record."""
        body = self.body
        return {
            "position": [body.x, body.y],
            "velocity": [body.velocity_x, body.velocity_y],
            "heading": [body.heading_x, body.heading_y],
            "facing": [body.facing_x, body.facing_y],
        }

    def load_place(self, record: Record) -> None:
        """Stands where it was saved, in place of the first `fit`. It never fails for lack of room."""
        self.fit(must_have_room=False)

    def load_motion(self, record: Record) -> None:
        """Goes on as it was saved, once all agents are in place and it has been given its goal again."""
        body = self.body
        body.velocity_x, body.velocity_y = record.read("velocity", as_point)
        body.heading_x, body.heading_y = record.read("heading", as_point)
        body.facing_x, body.facing_y = record.read("facing", as_point)

    # For the ways of moving themselves.

    def new_filter(self) -> QueryFilter:
        """The filter for its options, on the present scene."""
        options = self.options
        return as_filter(
            self.ground.scene.usual_filter, options["terrain"], options["links"], options["opens"]
        )

    def take_outline(self) -> None:
        """Gives the body the radius of its outline, and the size that goes with that."""
        body, radius = self.body, self.options["radius"]
        left, top, right, bottom = self.ground.scene.level.bounds
        body.radius = radius
        body.size = (
            max(radius, 1e-6 * (right - left)) if radius else _POINT_SIZE * max(right - left, bottom - top)
        )

    def request(
        self, how: SearchOptions, start: Any, goal: Point, owner: object, on_done: Callable[[Request], None]
    ) -> Request:
        """Queues a search at its priority. It replaces any that has the same owner."""
        request = Request(how, start, goal, self.options["priority"], owner, on_done)
        queue_of(self.ground.commons.scheduler).enqueue(request)
        return request

    def _may_link(self, start: Point, end: Point, distance: float) -> bool:
        """Whether links might join two points with a walk of that distance. Their ends may be moved onto the floor."""
        links = self.ground.scene.links_on if self.is_ready and self.options["links"] else ()
        ends = [each for link in links for each in (link.a, link.b)]
        walks = [min([math.dist(point, each) for each in ends], default=math.inf) for point in (start, end)]
        return sum(walks) <= distance + _LINK_SLACK * self.width

    def _tune(self) -> None:
        body, options, label = self.body, self.options, self.ground.commons.label
        self._labels = label(options["team"]), label(options["layer"])
        body.team, body.layer = self._labels[0].number, self._labels[1].number
        body.speed, body.mass = options["speed"], options["mass"]
        width, height = options["size"] or (0.0, 0.0)
        body.half_width, body.half_height = width / 2, height / 2
        body.pinned = options["pinned"] or self.is_paused
        body.solid = options["avoidance"] and options["radius"] > 0
        body.acceleration = options["acceleration"] or math.inf
        body.turn_rate = math.radians(options["turn_rate"] or math.inf)
