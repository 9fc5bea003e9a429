"""Services: what the pilots and tasks of one world share."""

from __future__ import annotations

import heapq
import math
import random
import reprlib
import weakref
from collections.abc import Callable, Hashable
from typing import Any, Literal, TypeAlias

from .._core.arguments import Point, as_point
from ..features import Link
from ..scene.query_filter import QueryFilter
from ..scene.scene import Scene
from ..scheduling.scheduler import Scheduler
from . import transitions
from .body import Body
from .crowd import Crowd
from .pathfinders import Pathfinders

Kind: TypeAlias = Literal["arrived", "unreachable", "stuck", "link", "door"]
#: The fields of an Event.
Report: TypeAlias = tuple[Kind, Any, Link | None, Any]


class Mark:
    """Stands in for something that is followed or fled from, and is no agent of this world."""

    def __init__(self, target: object, start: object = None) -> None:
        """`start` gives its position until the first refresh, in place of the target."""
        self.target = target
        self.body = Body()
        self.body.solid = False
        self.body.x, self.body.y = _position_of(target if start is None else start)

    def refresh(self, dt: float) -> None:
        body = self.body
        x, y = _position_of(self.target)
        if dt > 1e-6:
            body.moved_x, body.moved_y = (x - body.x) / dt, (y - body.y) / dt
        body.x, body.y = x, y


class Label:
    """The number by which compiled code knows a team or a layer. It lasts as long as an agent holds it."""

    def __init__(self, number: int) -> None:
        self.number = number


class Services:
    """Its user holds the world's lock."""

    #: Whether nothing blocks the view between two points. The world supplies it.
    sees: Callable[[Point, Point], bool]

    def __init__(self, scene: Scene, scheduler: Scheduler, pathfinders: Pathfinders) -> None:
        self.scene = scene
        self.scheduler = scheduler
        self.pathfinders = pathfinders
        self.crowd = Crowd()
        #: The only source of chance, so that the same calls give the same game.
        self.random = random.Random(0)
        self.frame = 0
        self.time = 0.0
        #: The steps that have gone into finding places at shapes and buildings, since the last update ended.
        self.site_work = 0
        self.events: list[Report] = []
        #: Those who wait for their mesh, and those who have keys.
        self.unplaced: dict[Body, None] = {}
        self.key_holders: dict[Body, None] = {}
        #: The pilots of the agents that step.
        self.steppers: dict[Any, None] = {}
        self.has_free_agents = False  # any that do not step, as of the steppers' latest move
        #: The names of the terrains for which some agent has had a cost of its own.
        self.repriced_terrain: set[str] = set()
        #: Whatever tasks have worked out and may share, for as long as one of them holds it.
        self.shared: weakref.WeakValueDictionary[Hashable, Any] = weakref.WeakValueDictionary()
        #: The tasks whose goal is an Obstacle, which may be moved.
        self.bound_for_obstacles: weakref.WeakSet[Any] = weakref.WeakSet()
        #: Once the game has dropped the world but holds some of its agents: a stand-in, with which they are pickled.
        self.heir: object = None
        #: Those agents have let go of their meshes, and none has been used since.
        self.is_dormant = False
        self._marks: weakref.WeakValueDictionary[int, Mark] = weakref.WeakValueDictionary()
        self._labels = 0
        self._alarms: list[tuple[float, int, weakref.ref[Any], Callable[[Any], None]]] = []
        self._alarms_set = 0
        self._shortcuts: list[tuple[float, ...]] | None = None

    @property
    def shortcuts(self) -> list[tuple[float, ...]]:
        """ax, ay, bx, by and the cost of each link that is on, and is cheaper than walking straight."""
        if self._shortcuts is None:
            links = self.scene.links_on
            self._shortcuts = [
                (*link.a, *link.b, link.cost) for link in links if link.cost < math.dist(link.a, link.b)
            ]
        return self._shortcuts

    @property
    def has_shortcuts(self) -> bool:
        return bool(self.shortcuts)

    def forget_shortcuts(self) -> None:
        self._shortcuts = None

    def report(self, kind: Kind, body: Body, link: Link | None = None, door: Any = None) -> None:
        self.events.append((kind, body.pilot.agent, link, door))

    def note_fit(self, body: Body, query_filter: QueryFilter, is_placed: bool) -> None:
        self.forget(body)
        if not is_placed:
            self.unplaced[body] = None
        elif query_filter.opens or query_filter.opens_all:
            self.key_holders[body] = None
            body.door_gap = 0.0
        self.repriced_terrain.update([name for name, _ in query_filter.terrain])
        self.crowd.disturb()

    def forget(self, body: Body) -> None:
        self.unplaced.pop(body, None)
        self.key_holders.pop(body, None)
        body.door_gap = math.inf

    def wake(self) -> None:
        """Builds the meshes of a dropped world again, because the game still uses one of its agents."""
        for body in self.crowd.bodies():
            body.pilot.return_to_mesh()
        self.is_dormant = False

    def label(self, name: Hashable) -> Label:
        label: Label | None = self.shared.get((Label, name))
        if label is None:
            self._labels = (self._labels + 1) % 2**31
            label = self.shared[Label, name] = Label(self._labels)
        return label

    def mark(self, target: object, start: object = None) -> Mark:
        """The one stand-in for a target, however many heed it. It lasts as long as they hold it."""
        mark = self._marks.get(id(target))
        if mark is None:
            mark = self._marks[id(target)] = Mark(target, start)
        return mark

    def refresh_marks(self, dt: float) -> None:
        for mark in list(self._marks.values()) if self._marks else ():
            try:
                mark.refresh(dt)
            except Exception:
                # Its followers give up, so that the error does not come back in every frame.
                transitions.remove(mark.body)
                del self._marks[id(mark.target)]
                raise

    def set_alarm(self, seconds: float, method: Any) -> None:
        """Calls a method in the first later update after that time, if its object is still in use."""
        self._alarms_set += 1
        alarm = self.time + seconds, self._alarms_set, weakref.ref(method.__self__), method.__func__
        heapq.heappush(self._alarms, alarm)
        if self._alarms_set % 4096 == 0:
            self._alarms = sorted([alarm for alarm in self._alarms if alarm[2]() is not None])

    def alarms_by_owner(self) -> dict[int, float]:
        """The seconds until an alarm rings, by the `id` of its method's object."""
        owners = [(time, reference()) for time, _, reference, _ in self._alarms]
        return {id(owner): max(time - self.time, 0.0) for time, owner in owners if owner is not None}

    def ring_alarms(self) -> None:
        due = []
        while self._alarms and self._alarms[0][0] <= self.time + 1e-9:
            due.append(heapq.heappop(self._alarms))
        for _, _, reference, function in due:
            if (owner := reference()) is not None:
                function(owner)


def _position_of(target: Any) -> Point:
    for name in ("position", "pos"):
        if hasattr(target, name):
            return as_point(getattr(target, name), f"the followed target's {name}")
    if hasattr(target, "center") or hasattr(target, "rect"):
        return as_point(getattr(target, "rect", target).center, "the followed target's centre")
    raise TypeError(
        f"follow() needs an agent, or something with a position, pos or rect, not {reprlib.repr(target)}; "
        "use go_to() for a point"
    )
