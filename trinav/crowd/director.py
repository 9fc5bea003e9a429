"""Director: runs one frame of a world's agents, and turns their news into events."""

from __future__ import annotations

import reprlib
import weakref
from typing import Any, Literal, TypeAlias

import shapely

from .._core.arguments import Point, as_point
from ..features import Link
from ..scene.scene import Edit, Scene
from ..scheduling.scheduler import Scheduler
from .body import Body
from .codes import ARRIVED, AT_LINK, CROSSING, OFF_FLOOR, REMOVED, STUCK, UNREACHABLE
from .crowd import Crowd
from .edit_reactions import Box
from .pathfinders import Pathfinders
from .pilot import Pilot

Kind: TypeAlias = Literal["arrived", "unreachable", "stuck", "link"]
#: The fields of an Event.
Report: TypeAlias = tuple[Kind, Any, Link | None]

#: Replanning tops the queue up to this length in each frame, by no fewer than this many requests.
_QUEUE, _FEWEST_REQUESTS = 96, 16
#: More edits than this in one frame are treated as one that covers them all.
_MOST_BOXES = 16
#: Nobody moves in so short a time, in seconds: dividing by it could overflow.
_NO_TIME = 1e-12


class Mark:
    """Stands in for something that is followed and is no agent of this world."""

    def __init__(self, target: object, body: Body) -> None:
        self.target = target
        self.body = body
        self.refresh()

    def refresh(self) -> None:
        self.body.x, self.body.y = _position_of(self.target)


class Director:
    """Its caller holds the world's lock."""

    def __init__(self, scene: Scene, scheduler: Scheduler, pathfinders: Pathfinders) -> None:
        self.crowd = Crowd()
        self.lock = scene.lock
        self.frame = 0
        self._scene = scene
        self._scheduler = scheduler
        self._pathfinders = pathfinders
        self._marks: weakref.WeakValueDictionary[int, Mark] = weakref.WeakValueDictionary()
        self._closed: list[Any] = []  # the shapes of the edits that the crowd has yet to hear of
        self._opened: list[Any] = []
        self._stranded: set[Body] = set()  # those under an obstacle, with nowhere to step out to
        self._events: list[Report] = []
        self._updating = False
        scene.watch(self)

    def new_pilot(self) -> Pilot:
        return Pilot(self._scene, self._scheduler, self._pathfinders)

    def mark(self, target: object, follower: Body) -> Mark:
        """The one stand-in for a target, however many follow it. It lasts as long as they hold it."""
        mark = self._marks.get(id(target))
        if mark is None:
            mark = self._marks[id(target)] = Mark(target, Body(follower.mover))
        return mark

    def edited(self, edit: Edit) -> None:
        if edit.kind in ("block", "link"):
            _note(self._closed, shapely.box(*edit.bounds))
        if edit.kind != "block":
            _note(self._opened, shapely.box(*edit.bounds))

    def update(self, dt: float) -> list[Report]:
        if self._updating:
            raise RuntimeError("world.update() cannot be called while it is running")
        self._updating = True
        try:
            try:
                self._plan()
            finally:  # an error in the game's own code, such as an `on_done`, must not stop the agents
                self._move(dt)
        finally:
            self._updating = False
            self.frame += 1
        events, self._events = self._events, []
        return events

    def _plan(self) -> None:
        if self._marks:
            self._refresh_marks()
        if self._closed or self._opened:
            self._tell_of_edits()
        for body in self.crowd.prepare(max(_QUEUE - self._scheduler.pending, _FEWEST_REQUESTS)):
            body.agent._pilot.ask()
        self._scheduler.update()

    def _move(self, dt: float) -> None:
        if self._closed or self._opened:  # made by a request's `on_done`
            self._tell_of_edits()
        if dt > _NO_TIME:
            for body in self.crowd.step(dt):
                self._hear(body)

    def _refresh_marks(self) -> None:
        for mark in list(self._marks.values()):
            try:
                mark.refresh()
            except Exception:
                # Its followers give up, so that the error does not come back in every frame.
                mark.body.mode = REMOVED
                del self._marks[id(mark.target)]
                raise

    def _tell_of_edits(self) -> None:
        closed = [Box(*shape.bounds) for shape in self._closed]
        opened = [Box(*shape.bounds) for shape in self._opened]
        self._closed, self._opened = [], []
        if opened:
            for body in self._stranded:
                body.news |= OFF_FLOOR
            self._stranded.clear()
        for body in self.crowd.notice(closed, opened):
            self._hear(body)

    def _hear(self, body: Body) -> None:
        news, body.news = body.news, 0
        agent = body.agent
        pilot: Pilot = agent._pilot
        if news & (OFF_FLOOR | AT_LINK):
            self.crowd.disturb()
        if news & OFF_FLOOR and not pilot.step_out():
            self._stranded.add(body)
        if news & STUCK:
            self._events.append(("stuck", agent, None))
        if news & (ARRIVED | UNREACHABLE):
            pilot.cancel()
            self._events.append(("arrived" if news & ARRIVED else "unreachable", agent, None))
        if news & AT_LINK and body.mode == CROSSING:
            self._events.append(("link", agent, pilot.enter_link()))
            if not agent.wait_at_links:
                pilot.cross()


def _note(shapes: list[Any], shape: Any) -> None:
    shapes.append(shape)
    if len(shapes) > _MOST_BOXES:
        shapes[:] = [shapely.box(*shapely.total_bounds(shapes))]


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
