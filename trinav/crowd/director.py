"""Director: runs one frame of a world's agents, and turns their news into events."""

from __future__ import annotations

import weakref

from ..scene.scene import Scene
from ..scheduling.scheduler import Scheduler
from .body import Body
from .doors import open_doors, way_ahead
from .edit_log import EditLog
from .groups import Group
from .jams import Jams
from .pathfinders import Pathfinders
from .pilot import Pilot
from .resettling import resettle
from .routines import FleeTask
from .services import Report, Services
from .states import News, State
from .steps import move_steppers
from .tasks import GoToTask

#: Replanning tops the queue up to this length in each frame, by no fewer than this many requests.
_QUEUE, _FEWEST_REQUESTS = 96, 16
#: About the least that a change of level takes, in steps. It uses up the next update's budget, if that is less.
_LEVEL_CHANGE_WORK = 16_000
#: Nobody moves in so short a time, in seconds: dividing by it could overflow.
_NO_TIME = 1e-12


class Director:
    """Its caller holds the world's lock."""

    def __init__(self, scene: Scene, scheduler: Scheduler, pathfinders: Pathfinders) -> None:
        self.services = Services(scene, scheduler, pathfinders)
        self.crowd = self.services.crowd
        self._edits = EditLog(self.services)
        self._jams = Jams()
        self._stranded: dict[Body, None] = {}  # those under an obstacle, with nowhere to step out to
        self._updating = False
        self._skipped_frame = -2  # the latest that was to have no searches; never two in a row

    def update(self, dt: float) -> list[Report]:
        if self._updating:
            raise RuntimeError("world.update() cannot be called while it is running")
        services = self.services
        self._updating = True
        try:
            try:
                self._plan(dt)
            finally:  # an error in the game's own code, such as an `on_done`, must not stop the agents
                self._move(dt)
        finally:
            self._updating = False
            services.frame += 1
            services.time += dt
            services.site_work = 0
        events, services.events = services.events, []
        return events

    def change_scene(self, scene: Scene) -> None:
        """Stands everybody on the world's next level, which the pathfinders show already."""
        self.services.scene = scene
        self.services.forget_shortcuts()
        self._edits = EditLog(self.services)
        self._forget_floor()
        self._stranded = dict.fromkeys(resettle(self.services))
        frame = self.services.frame
        if (
            self.services.scheduler._steps_an_update() < _LEVEL_CHANGE_WORK
            and self._skipped_frame != frame - 1
        ):
            self._skipped_frame = frame

    def dismiss(self) -> bool:
        """Undoes the reference cycles of a world that the game has dropped. Says whether it still holds any agent.

        The others are removed. Those that are held can be used as before, but give up their meshes until they are.
        """
        services = self.services
        self._forget_floor()
        services.scheduler._cancel_owned_by((Pilot, Group))
        services.events.clear()
        self.crowd.note_removal()
        freed: list[weakref.ref[object]] = []
        pilots = {weakref.ref(body.pilot.agent, freed.append): body.pilot for body in self.crowd.bodies()}
        for pilot in pilots.values():
            pilot.agent = None
        while freed:  # an order may be all that holds another agent
            pilot = pilots.pop(freed.pop())
            pilot.queue.clear()
            pilot.task = None
            pilot.remove()
        services.is_dormant = True
        for agent, pilot in pilots.items():
            pilot.agent = agent()
            pilot.leave_mesh()
        return bool(pilots)

    def _forget_floor(self) -> None:
        self._jams.forget_floor()
        self.crowd.forget_floor()
        for body in self.crowd.bodies():
            pilot = body.pilot
            if pilot.task is not None:
                pilot.task.forget_floor()
            for task in pilot.queue:
                task.forget_floor()

    def _plan(self, dt: float) -> None:
        services = self.services
        services.refresh_marks(dt)
        self._tell_of_edits()
        for body in list(services.unplaced) if services.unplaced else ():
            body.pilot.fit(must_have_room=False)
        services.ring_alarms()
        self._jams.update(dt)
        most = max(_QUEUE - services.scheduler.pending, _FEWEST_REQUESTS)
        for body in self.crowd.prepare(most, services.has_shortcuts):
            body.pilot.ask()
        if self._skipped_frame != services.frame:
            services.scheduler.update()

    def _move(self, dt: float) -> None:
        services = self.services
        if services.key_holders and services.scene.closed_doors:
            self._tell_of_edits()
            for body in self.crowd.near_doors(dt):
                open_doors(services, body, way_ahead(body, dt))
        self._tell_of_edits()  # those of a request's `on_done`, and of the doors
        if dt > _NO_TIME:
            for body in self.crowd.step(dt):
                self._hear(body)
            if services.steppers:
                move_steppers(services, dt)

    def _tell_of_edits(self) -> None:
        edits = self._edits
        if edits.is_empty:
            return
        for body in self.services.key_holders if edits.has_closed_door else ():
            body.door_gap = 0.0
        for task in list(self.services.bound_for_obstacles) if edits.placed else ():
            if isinstance(task, GoToTask) and task.is_current and id(task.order.goal) in edits.placed:
                task.shape_moved()
        if edits.has_opened:
            for body in self._stranded:
                body.news |= News.OFF_FLOOR
            self._stranded.clear()
        for body in self.crowd.notice(edits.take()):
            self._hear(body)

    def _hear(self, body: Body) -> None:
        news, body.news = body.news, 0
        pilot: Pilot = body.pilot
        services = self.services
        if news & (_OFF_FLOOR | _AT_LINK):
            self.crowd.disturb()
        if news & _OFF_FLOOR and body.state != State.CROSSING and not pilot.step_out():
            self._stranded[body] = None
        if news & _ENDED:
            pilot.cancel()
            if pilot.task is None or pilot.task.ended(bool(news & _ARRIVED)):
                services.report("arrived" if news & _ARRIVED else "unreachable", body)
        elif news & _STUCK and (pilot.task is None or pilot.task.stuck()):
            services.report("stuck", body)
        if news & _AT_LINK and body.state == State.CROSSING:
            services.report("link", body, pilot.enter_link())
            if not pilot.settings["wait_at_links"]:
                pilot.cross()
        elif news & _JAMMED:
            self._jams.hear(body)
        if news & _THREATENED and isinstance(pilot.task, FleeTask):
            pilot.task.watch()


_ARRIVED, _ENDED, _STUCK = int(News.ARRIVED), News.ARRIVED | News.UNREACHABLE, int(News.STUCK)
_AT_LINK, _OFF_FLOOR, _JAMMED = int(News.AT_LINK), int(News.OFF_FLOOR), int(News.JAMMED)
_THREATENED = int(News.THREATENED)
