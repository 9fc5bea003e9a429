"""Walkers: runs one frame of all those in a map that walk, and turns their bodies' news into answers."""

from __future__ import annotations

import math
from typing import Any

from ...scheduling.scheduler import hurry
from ..avoidance.jams import Jams
from ..body.body import Body
from ..body.states import Condition, News, State
from ..ground import Ground
from ..locomotion import Listener
from .backlog import Backlog
from .doors import open_doors, way_ahead
from .edit_log import EditLog
from .footing import Roster
from .plans import GoalPlan
from .resettling import look_ahead, resettle
from .walker import Walker

#: Replanning tops the queue up to this length in each frame, by no fewer than this many requests.
_QUEUE, _FEWEST_REQUESTS = 96, 16
#: Of those whose mesh has become ready, this many are stood on it in each frame.
_MOST_PLACED = 48
#: Levels that follow each other faster than their meshes are built keep walkers guarded for about this many updates.
_LONGEST_GUARD = 600
#: Detours take no more of an update's budget than this. With more, a throng finds way after way, and never rests.
_DETOUR_STEPS = 500

_ARRIVED, _ENDED, _STUCK = int(News.ARRIVED), News.ARRIVED | News.UNREACHABLE, int(News.STUCK)
_AT_LINK, _OFF_FLOOR, _JAMMED = int(News.AT_LINK), int(News.OFF_FLOOR), int(News.JAMMED)
_LANDED = int(News.LANDED)


class Walkers:
    """A `Way`. Python runs only for those that need a path, or have something to report."""

    def __init__(self, ground: Ground) -> None:
        self._ground = ground
        self._roster = Roster(ground)
        self._edits = EditLog(ground.scene, self._roster.repriced_terrain)
        self._jams = Jams()
        self._backlog = Backlog(ground)
        self._guarded_updates = self._detour_steps = 0

    def locomotion(self, body: Body, options: dict[str, Any], listener: Listener) -> Walker:
        return Walker(self._ground, body, options, listener, self._roster)

    def plan(self, dt: float) -> None:
        ground, roster = self._ground, self._roster
        self._take_up_edits()
        self._guarded_updates = self._guarded_updates + 1 if roster.guarded else 0
        if roster.guarded:
            self._resettle_some()
        if roster.unplaced:
            self._place_some()
        self._jams.update(dt)
        most = max(_QUEUE - ground.commons.scheduler.pending, _FEWEST_REQUESTS)
        for body in ground.bodies.prepare(most, bool(roster.shortcuts.all())):
            body.pilot.router.ask()
        self._backlog.update()

    def move(self, dt: float) -> None:
        ground, roster = self._ground, self._roster
        if roster.key_holders and ground.scene.closed_doors:
            self._take_up_edits()
            for body in ground.bodies.near_doors(dt):
                open_doors(body.pilot, body.pilot.filter, way_ahead(body, dt))
        self._take_up_edits()  # those of a request's `on_done`, and of the doors
        if dt > 0.0:
            if roster.guarded:
                look_ahead(roster.guarded, dt)
            reporting = ground.bodies.step(dt)
            for walker in list(roster.off_floor) if roster.off_floor else ():
                walker.walk_out(dt)
            for body in (
                ground.bodies.near_doors(0.0) if roster.key_holders and ground.scene.closed_doors else ()
            ):
                if body.moved_x or body.moved_y:  # it may have been jostled off the way that it meant to go
                    open_doors(body.pilot, body.pilot.filter, [body.pilot.position])
            for body in reporting:
                self._hear(body)
            if ground.bodies.needs_detours():
                self._detour_steps = min(self._detour_steps, 0) + _DETOUR_STEPS
                hurry(ground.commons.scheduler, self, self._find_detours)

    def change_scene(self) -> None:
        self._edits = EditLog(self._ground.scene, self._roster.repriced_terrain)
        self._forget_floor()
        walkers = [body.pilot for body in self._ground.bodies.bodies() if isinstance(body.pilot, Walker)]
        resettle(walkers, self._roster, self._guarded_updates < _LONGEST_GUARD)

    def dismiss(self) -> None:
        self._forget_floor()

    def _find_detours(self, steps: int) -> int:
        used = self._ground.bodies.find_detours(min(steps, self._detour_steps))
        self._detour_steps -= used
        return used

    def _resettle_some(self) -> None:
        """Those who are guarded and have the same mover wait for the same floor."""
        roster, pathfinders = self._roster, self._ground.pathfinders
        guarded: list[Any] = [walker for walker in roster.guarded if walker not in roster.unplaced]
        ready = {
            mover
            for mover, walker in {walker.body.mover: walker for walker in guarded}.items()
            if pathfinders.ready_mesh(walker.outline, walker.filter) is not None
        }
        if ready:
            self._forget_floor()
            resettle([each for each in guarded if each.body.mover in ready][:_MOST_PLACED], roster, False)

    def _place_some(self) -> None:
        """Of those who wait for the same floor, only the first asks whether it is ready."""
        unplaced, awaited, placed = self._roster.unplaced, set(), 0
        for walker in list(unplaced):
            options = walker.options
            cells = (options["cell_size"], options["diagonal"]) if options["method"] == "grid" else None
            floor = options["radius"], options["size"], cells, walker.filter.key
            if floor not in awaited and placed < _MOST_PLACED:
                walker.fit(must_have_room=False)
                if walker in unplaced:
                    awaited.add(floor)
                else:
                    placed += 1

    def _forget_floor(self) -> None:
        self._jams.forget_floor()
        self._ground.bodies.forget_floor()
        for route in list(self._roster.group_routes):
            route.forget_floor()

    def _take_up_edits(self) -> None:
        edits, roster = self._edits, self._roster
        if edits.is_empty:
            return
        changes = edits.take(roster.shortcuts.all())
        for walker in roster.key_holders if edits.has_closed_door else ():
            walker.body.door_gap = 0.0
        for walker in list(roster.bound_for_things) if roster.bound_for_things else ():
            plan = walker.router.plan
            if not isinstance(plan, GoalPlan) or plan.point is not None:
                roster.bound_for_things.discard(walker)
            elif plan.has_moved() and walker.body.state in (State.WALKING, State.HELD):
                walker.body.route.worsen(Condition.STALE)
        off_floor = [each for each in roster.off_floor if edits.has_opened or len(each.waypoints) > 1]
        for body in self._ground.bodies.notice(changes):
            self._hear(body)
        for walker in off_floor:
            walker.find_footing()

    def _hear(self, body: Body) -> None:
        news, body.news = body.news, 0
        walker: Walker = body.pilot
        if news & _LANDED and walker.is_ready:
            walker.note_jump(math.inf)
        if news & _ENDED:
            walker.router.cancel()
            walker.listener.ended(bool(news & _ARRIVED))
        elif news & _STUCK:
            walker.listener.stuck()
        if news & _AT_LINK and body.state == State.CROSSING:
            self._ground.bodies.disturb()
            walker.listener.report("link", walker.enter_link())
            if not walker.options["wait_at_links"]:
                walker.cross()
        elif news & _OFF_FLOOR and body.state != State.CROSSING:
            self._ground.bodies.disturb()
            walker.find_footing()
        elif news & _JAMMED:
            self._jams.hear(body)
            hurry(self._ground.commons.scheduler, self._jams, self._jams.advance)
