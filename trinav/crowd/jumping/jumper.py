"""Jumper: the locomotion of an agent in a side view. It gives its pilot goals, and asks for the ways to them."""

from __future__ import annotations

import math
from typing import Any

from shapely.geometry.base import BaseGeometry

from ..._core.arguments import Point
from ...ledges.planner import Wishes
from ...ledges.trail import Trail, trail_of
from ...path import Path
from ...scheduling.request import Request, SearchOptions
from ..locomotion import StateName, Target
from .footing import Standing
from .states import Footing, News

#: A goal that the game moves is searched for at most this often, in seconds; and so is one after edits.
_MOVED_GOAL, _AFTER_EDITS = 0.1, 0.3


class Jumper(Standing):
    """It searches by itself for a goal. To a target it takes the ways of a chase, unless that has none for it."""

    _goal: Any = None
    _target: Target | None = None
    _request: Request | None = None
    _path: Path | None = None
    #: The scene's version and the clock's time when it last asked.
    _asked_in, _asked_at = -1, -math.inf

    def go_to(self, goal: Any, within: float = 0.0) -> None:
        self._set_off(goal, None, within)
        self.pilot.wants_way = True
        self._roster.asking[self] = None

    def move_goal(self, point: Point, within: float) -> bool:
        if not (self.is_going and type(self._goal) is tuple):
            return False
        self._goal, self.pilot.within, self.pilot.wants_way = point, within, True
        self.pilot.leave_spot()
        return True

    def follow(self, target: Target, within: float) -> None:
        self._set_off(None, target, max(within, self.touching_distance(target)))

    def steer(self, velocity: Point) -> None:
        if not self.pilot.is_steered:
            self.halt()
        self.pilot.is_steered = True
        self.body.steer_x, self.body.steer_y = velocity

    def halt(self) -> None:
        was_crossing = self.pilot.is_crossing
        self._forget_goal()
        if self.pilot.is_placed:
            self.pilot.halt()
        if was_crossing and self.is_ready:
            self.find_footing()

    def set_passing(self, is_passing: bool) -> None:
        self.pilot.is_passing = is_passing

    def remove(self) -> None:
        self._forget_goal()
        self.pilot.leave_spot()
        self.pilot.is_out, self.pilot.jumper, self.pilot.chase = True, None, None
        self._roster.forget(self)
        for name in "search_options", "ledges", "graph", "pilot":
            vars(self).pop(name, None)

    def change_graph(self) -> None:
        self._cancel()
        if self._target is not None:
            self.follow(self._target, self.pilot.within)
        elif self._goal is not None and (self.pilot.is_going or self.pilot.told == News.UNREACHABLE):
            self.pilot.wants_way = True

    def heed_edits(self) -> bool:
        """Searches again if the level has changed since it last did. Says whether that is still to come."""
        pilot = self.pilot
        is_open = self._goal is not None and (pilot.is_going or pilot.told == News.UNREACHABLE)
        if not is_open or self._asked_in == self.ground.scene.version:
            return False
        if self.ground.commons.clock.time < self._asked_at + _AFTER_EDITS or pilot.is_asking:
            return True
        pilot.wants_way = True
        return False

    def ask(self) -> None:
        """Asks for a way, if it still wants one and may have one now."""
        pilot, now = self.pilot, self.ground.commons.clock.time
        if not (self.is_ready and pilot.wants_way) or pilot.is_asking or pilot.is_crossing:
            return
        controller = pilot.controller
        if controller.label is not None and now < self._asked_at + _MOVED_GOAL:
            return
        if pilot.physics.footing == Footing.AIR and controller.target is None:
            return  # it is yet to be seen where it comes down
        pilot.wants_way = False
        if (goal := self.goal_point) is None:
            return
        how, shape = self.search_options, self._shape
        is_wary = pilot.is_reported or controller.frame > 0.0 or self.body.acceleration < math.inf
        if is_wary:
            self.graph.be_wary()
        if shape is not None or controller.failures.avoided or is_wary:
            wishes = Wishes(True, is_wary, controller.failures.avoided, shape)
            how = SearchOptions(how.finder, {"partial": True, "wishes": wishes})
        self._asked_in, self._asked_at, pilot.is_asking = self.ground.scene.version, now, True
        self._request = self.request(how, self.resting_place, goal, self, self._found)

    def hear(self) -> None:
        """Turns its pilot's news into answers."""
        pilot = self.pilot
        news, pilot.news = pilot.news, 0
        if news & News.FELL_OUT:
            self.stand_at(None)
        elif news & News.AT_LINK and pilot.is_crossing:
            self.enter_link()
        elif news & News.STUCK:
            self.listener.stuck()
        elif news & (News.ARRIVED | News.UNREACHABLE):
            if news & News.ARRIVED and self._target is None:
                self._forget_goal()
                pilot.wants_way = False
            self.listener.ended(bool(news & News.ARRIVED))

    @property
    def is_going(self) -> bool:
        return self.pilot.is_going

    @property
    def state(self) -> StateName:
        pilot = self.pilot
        if not self.is_ready:
            return "waiting"
        if pilot.is_crossing or pilot.is_steered:
            return "crossing" if pilot.is_crossing else "steered"
        if not pilot.is_going:
            return "idle"
        return "waiting" if pilot.controller.label is None and pilot.controller.stage is None else "moving"

    @property
    def goal_point(self) -> Point | None:
        if self._target is not None:
            return self._target.position
        shape = self._shape
        point: Point | None = self._goal if shape is None else shape.representative_point().coords[0]
        return point

    @property
    def goal(self) -> Point | None:
        return self.goal_point if self.is_going or self._target is not None else None

    @property
    def path(self) -> Path | None:
        if not self.is_going or self._target is None:
            return self._path if self.is_going else None
        trail = self._trail()
        return None if trail is None else trail.path(self.pilot.is_complete)

    @property
    def waypoints(self) -> list[Point]:
        trail = self._trail() if self.is_going else None
        return list(dict.fromkeys([self.position, *([] if trail is None else trail.points)]))

    @property
    def remaining(self) -> float:
        if not self.is_going:
            return 0.0
        left = self.pilot.remaining()
        return left if left < math.inf else math.dist(self.position, self.goal or self.position)

    @property
    def has_whole_path(self) -> bool:
        return self.is_ready and self.pilot.is_complete and self.pilot.controller.label is not None

    @property
    def _shape(self) -> BaseGeometry | None:
        goal = self._goal
        return goal if isinstance(goal, BaseGeometry) else getattr(goal, "shape", None)

    def _trail(self) -> Trail | None:
        pilot = self.pilot
        label, end_y = pilot.controller.label, pilot.end_y if pilot.chase is None else pilot.chase.y
        return None if label is None else Trail(self.graph, label, self.resting_place, end_y)

    def _set_off(self, goal: Any, target: Target | None, within: float) -> None:
        pilot = self.pilot
        self._forget_goal()
        self._goal, self._target = goal, target
        if pilot.has_given_up:
            pilot.controller.failures.forgive()
        pilot.set_off(None if target is None else self._roster.chase(self.graph, target), within)

    def _forget_goal(self) -> None:
        self._cancel()
        self._goal = self._target = self._path = None

    def _cancel(self) -> None:
        if self._request is not None:
            self._request.cancel()
        self._request, self.pilot.is_asking = None, False

    def _found(self, request: Request) -> None:
        if request is not self._request:
            return
        self._request, self.pilot.is_asking, self._path = None, False, request.path
        trail = None if request.path is None else trail_of(request.path)
        if trail is None or request.path is None:
            self.pilot.take_way(None, False, 0.0)
        else:
            self.pilot.take_way(trail.first, request.path.complete, trail.end_y)
