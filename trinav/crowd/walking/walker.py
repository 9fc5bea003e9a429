"""Walker: the locomotion of an agent that walks. The compiled stages move its body; this gives them their goals."""

from __future__ import annotations

import math
from typing import Any

from shapely.geometry.base import BaseGeometry

from ..._core.arguments import Point
from ...path import Path
from ..body import replanning, transitions
from ..body.states import State, Trip
from ..locomotion import GroupPlan, StateName, Target
from .footing import Footing
from .plans import GoalPlan, GroupRoute, MemberPlan, StraightPlan
from .router import ORDINARY

_STRAIGHT = StraightPlan()
_GOING = (State.WALKING, State.HELD, State.CROSSING)
_STATE_NAMES: dict[int, StateName] = {
    State.HELD: "waiting",
    State.UNPLACED: "waiting",
    State.CROSSING: "crossing",
    State.STEERED: "steered",
}


class Walker(Footing):
    """Its goals, and what can be read of them."""

    def go_to(self, goal: Any, within: float = 0.0) -> None:
        router, plan = self.router, GoalPlan(goal, within, self._roster.slow_plans)
        if plan.point is not None:
            router.set_off(plan, within)
            router.aim_at(plan.point)
            return
        if not isinstance(goal, BaseGeometry):
            self._roster.bound_for_things.add(self)
        self._await_path(plan, plan.shape.centroid.coords[0])
        router.renew_request()

    def move_goal(self, point: Point, within: float) -> bool:
        body, plan = self.body, self.router.plan
        if not (
            self.is_going and type(plan) is GoalPlan and plan.point is not None and body.goal.shape is None
        ):
            return False
        if body.state == State.HELD and math.dist(point, body.route.points_from(0)[-1]) > body.size:
            transitions.resume(body)
        plan.point = point
        plan.within = body.goal.within = within
        self.router.aim_at(point, True)
        return True

    def go_straight(self, point: Point) -> None:
        body, router = self.body, self.router
        router.cancel()
        router.set_off(_STRAIGHT)
        body.goal.x, body.goal.y = point
        router.take_path([self.position, point], {}, body.cost_to(*point), point)
        router.look_ahead()

    def go_in_group(self, slot: Point, offset: Point, plan: GroupPlan) -> None:
        if plan.route is None and isinstance(plan.guide, Walker) and plan.guide.is_ready:
            plan.route = GroupRoute(plan)
            self._roster.group_routes.add(plan.route)
        if isinstance(plan.route, GroupRoute):
            self._await_path(MemberPlan(slot, offset, plan.route, self._roster.slow_plans), slot)
        else:
            self.go_to(slot)

    def follow(self, target: Target, within: float) -> None:
        self.router.set_off(ORDINARY, within)
        self.body.goal.target = target.body
        replanning.allow_for_bodies(self.body, target.body)
        self.router.aim_at(target.position)

    def steer(self, velocity: Point) -> None:
        if self.body.state != State.STEERED:
            self.halt()
            transitions.steer(self.body)
        self.body.steer_x, self.body.steer_y = velocity

    def halt(self) -> None:
        was_crossing = self.body.state == State.CROSSING
        self.router.halt()
        if self.is_ready:
            transitions.halt(self.body)
            if was_crossing:
                self._stand_at(self.position)

    def slide_goal(self) -> Point | None:
        route = self.body.route
        return (route.aim_x, route.aim_y) if self.body.is_going() and not self.body.push_time else None

    def set_passing(self, is_passing: bool) -> None:
        self.body.goal.is_waypoint = is_passing

    def remove(self) -> None:
        self.router.halt()
        self._roster.forget(self)
        self._roster.bound_for_things.discard(self)
        self.body.mover = None  # type: ignore[assignment]
        del self.router
        vars(self).pop("search_options", None)

    def set_option(self, name: str, value: Any) -> None:
        super().set_option(name, value)
        if name == "priority":
            self.router.heed_priority()

    @property
    def is_going(self) -> bool:
        return self.body.state in _GOING and self.body.route.trip != Trip.TO_POST

    @property
    def state(self) -> StateName:
        body = self.body
        if body.state == State.WALKING or self._way_out:
            return "moving" if body.route.active or self._way_out else "waiting"
        if body.goal.target is not None and body.state == State.ARRIVED:
            # It is at the heels of a target that moves, or that has just left it behind.
            target = body.goal.target
            is_left = math.dist(self.position, (target.x, target.y)) > body.goal.within + 2 * body.size
            if is_left or (body.steering.leader is None and (body.velocity_x or body.velocity_y)):
                return "moving"
        return _STATE_NAMES.get(body.state, "idle")

    @property
    def goal(self) -> Point | None:
        goal = self.body.goal
        if goal.target is not None:
            return (goal.target.x, goal.target.y)
        return (self.router.plan.point or (goal.x, goal.y)) if self.is_going else None

    @property
    def path(self) -> Path | None:
        return self.router.path if self.is_going else None

    @property
    def waypoints(self) -> list[Point]:
        route = self.body.route
        return [self.position, *(route.points_from(route.next) if self.is_going else self._way_out)]

    @property
    def remaining(self) -> float:
        route = self.body.route
        if not self.is_going:
            return 0.0
        if route.active and route.trip == Trip.TO_GOAL:
            return self.body.remaining()
        return math.dist(self.position, self.goal or self.position)

    @property
    def has_whole_path(self) -> bool:
        route = self.body.route
        is_whole = route.active and route.trip == Trip.TO_GOAL and route.complete and route.final
        return is_whole and not self.router.is_provisional

    @property
    def has_post(self) -> bool:
        goal = self.body.goal
        return self.body.state == State.ARRIVED and goal.is_on_post

    def _await_path(self, plan: GoalPlan, goal: Point) -> None:
        """Sets off with no new route. It walks on along its old one until its plan has found a path."""
        self.router.cancel()
        self.router.set_off(plan)
        self.body.goal.x, self.body.goal.y = goal
        transitions.lose_goal(self.body)
