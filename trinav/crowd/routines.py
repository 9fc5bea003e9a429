"""Routines: the tasks that go on choosing new goals, for patrol, wander, flee and keeping a distance."""

from __future__ import annotations

import math
from functools import partial
from itertools import pairwise
from typing import Any

from .._core.arguments import Point
from ..path import Path
from ..scheduling.request import SearchOptions
from . import transitions
from .body import Body
from .choice import Choice
from .orders import Flee, Patrol, Wander
from .pilot import Pilot
from .route import line_distance
from .services import Mark
from .states import State
from .tasks import FollowTask, Task

#: In seconds: how often one that stands looks at a threat or a target, and how long a failed walk is rested from.
_GLANCE, _RETRY = 0.1, 0.5


class PatrolTask(Task):
    """Walks to each point in turn."""

    order: Patrol
    _next = 0

    def start(self) -> None:
        if self.is_current:
            self.pilot.set_off()
            self.pilot.aim_at(self.order.points[self._next])
            self.body.goal.is_waypoint = self.order.pause == 0 and len(set(self.order.points)) > 1

    def ended(self, has_arrived: bool) -> bool:
        if len(set(self.order.points)) > 1:
            self._next = (self._next + 1) % len(self.order.points)
            if has_arrived and self.order.pause == 0:
                self.start()
            else:
                self.pilot.halt()
                self.pilot.services.set_alarm(
                    max(self.order.pause, 0.0 if has_arrived else _RETRY), self.start
                )
        return True


class WanderTask(Task):
    """Strolls in straight lines, which stay inside the circle and need no search."""

    order: Wander
    _is_strolling = False

    def start(self) -> None:
        if not self.is_current:
            return
        pilot, body, order = self.pilot, self.body, self.order
        reach = max(order.distance - 3 * body.size, 0.5 * order.distance)  # the rest is room to be jostled in
        self._is_strolling = math.dist(pilot.position, order.home) <= order.distance
        if not self._is_strolling:
            pilot.set_off(reach)
            pilot.aim_at(order.home)
            return
        draw = pilot.services.random.random
        for _ in range(12):
            distance, angle = reach * math.sqrt(draw()), math.tau * draw()
            goal = (order.home[0] + distance * math.cos(angle), order.home[1] + distance * math.sin(angle))
            if (hit := body.mover.cast(body.x, body.y, *goal)) is not None:
                goal = (0.1 * body.x + 0.9 * hit.point[0], 0.1 * body.y + 0.9 * hit.point[1])
            cost = body.cost_to(*goal)
            is_worth_it = math.dist(goal, pilot.position) > min(2 * body.size, 0.2 * reach)
            if is_worth_it and cost < math.inf and math.dist(goal, order.home) <= reach:
                pilot.cancel()
                pilot.set_off()
                body.goal.x, body.goal.y = goal
                pilot.take_path([pilot.position, goal], {}, cost, goal)
                pilot.look_ahead()
                return
        self._rest(_RETRY)

    def supplies_path(self) -> bool:
        if self._is_strolling:  # a path round whatever is in the way might leave the circle
            self._rest(0.0)
        return self._is_strolling

    def ended(self, has_arrived: bool) -> bool:
        self._rest(0.0 if has_arrived else _RETRY)
        return False

    def stuck(self) -> bool:
        return self.ended(True)

    def _rest(self, least: float) -> None:
        services = self.pilot.services
        self.pilot.halt()
        services.set_alarm(max(self.order.pause * (0.5 + services.random.random()), least), self.start)


class _Watch(FollowTask):
    """Looks at something again and again, and runs from it when it is too near."""

    def __init__(self, pilot: Pilot, order: Any, subject: Body | Mark) -> None:
        super().__init__(pilot, order, subject)
        self._fled_from: Point | None = None  # where the threat was when the running began
        self._distance = 0.0  # from it, that the running aims at
        self._is_watching = False
        self._has_told: bool | None = None  # True for "arrived", and False for "unreachable"

    def start(self) -> None:
        self._fled_from = None
        self.pilot.halt()
        self.watch()

    def watch(self) -> None:
        """Looks in the next update, and then as often as `_react` asks."""
        if not self._is_watching:
            self._is_watching = True
            self.pilot.services.set_alarm(0.0, self._glance)

    def search_options(self) -> SearchOptions | None:
        if self._fled_from is None:
            return None
        x, y = threat = (self.target.x, self.target.y)
        wanted, gap = self._distance, self._gap()
        shunned = min(gap, self._too_near())

        def bounds(start: Point) -> list[tuple[float, Point]]:
            return [(0.3 * math.dist(start, goal) + 1e-6 * wanted, goal) for goal in self._goals()]

        def judge(path: Path) -> tuple[float, Path]:
            closest = min([line_distance(*a, *b, x, y) for a, b in pairwise(path._found)])
            lack = 0.0 if path.complete else max(wanted - math.dist(path._found[-1], threat), 0.0)
            danger = max(1 - closest / shunned, 0.0) if shunned else 0.0
            return 0.3 * path.cost + 3 * lack + 4 * wanted * danger**2, path

        return self._choose(Choice(self.pilot.search_options, bounds, judge, True))

    def _goals(self) -> list[Point]:
        """Where it might run to."""
        return self._circle(self._distance, 12)

    def _too_near(self) -> float:
        """How near to the threat it would rather not pass."""
        return math.inf

    def _circle(self, radius: float, count: int) -> list[Point]:
        x, y = self.target.x, self.target.y
        angles = [math.atan2(self.body.y - y, self.body.x - x) + math.tau * n / count for n in range(count)]
        return [(x + radius * math.cos(angle), y + radius * math.sin(angle)) for angle in angles]

    def found(self, path: Path, goal: Point) -> tuple[Point, bool]:
        if self._fled_from is None:
            return goal, path.complete
        self.body.goal.x, self.body.goal.y = path._found[-1]
        return path._found[-1], True

    def _glance(self) -> None:
        self._is_watching = self.is_current
        if not self._is_watching:
            return
        if self.target.state == State.REMOVED:
            self._lose_subject()
            self.pilot.take_next()
        else:
            seconds = _GLANCE if self.body.state == State.CROSSING else self._react()
            self._is_watching = seconds < math.inf
            if self._is_watching:
                self.pilot.services.set_alarm(seconds, self._glance)

    def _react(self) -> float:
        """Gives the seconds until the next look, which may be infinite."""
        raise NotImplementedError

    def _lose_subject(self) -> None:
        raise NotImplementedError

    def _gap(self) -> float:
        return math.dist(self.pilot.position, (self.target.x, self.target.y))

    def _time_for(self, distance: float) -> float:
        return min(max(distance, 0.0) / max(self.body.speed, 1e-9), _GLANCE)

    def _run(self, distance: float) -> None:
        """Makes for somewhere that far from the threat, and chooses anew when the threat has moved much."""
        threat = (self.target.x, self.target.y)
        if self._fled_from is not None:
            is_running = self.body.state == State.WALKING
            slack = max(2 * self.body.size, 0.5 * self._gap() if is_running else 0.0)
            if math.dist(threat, self._fled_from) <= slack or self.body.is_asking:
                return
        self._fled_from, self._distance = threat, distance
        self.pilot.cancel()
        self.pilot.set_off()
        self.body.goal.x, self.body.goal.y = self.pilot.position
        transitions.lose_goal(self.body)
        self.pilot.renew_request()

    def _stand(self) -> None:
        self._fled_from = None
        if self.body.state != State.IDLE:
            self.pilot.halt()
        self._tell(True)

    def _tell(self, has_arrived: bool) -> None:
        if self._has_told is not has_arrived:
            self._has_told = has_arrived
            self.pilot.services.report("arrived" if has_arrived else "unreachable", self.body)


class FleeTask(_Watch):
    """It aims three times as far as it must get, which keeps it out of dead ends, and stops on the way."""

    order: Flee  # type: ignore[assignment]
    _tried_at = 0.0

    def ended(self, has_arrived: bool) -> bool:
        self._tried_at = self.body.age
        if self._gap() < self.order.distance:
            self._tell(False)
        return False

    def _react(self) -> float:
        lack = self.order.distance - self._gap()
        if lack <= 0:
            was_standing = self.body.state == State.IDLE
            self._stand()
            if isinstance(self.order.threat, tuple):
                self.pilot.take_next()
            elif (
                was_standing
            ):  # one that has only just stopped waits a little, or it would search in every frame
                self.body.goal.threat, self.body.goal.safe_distance = self.target, self.order.distance
                return math.inf
            return _GLANCE
        if self._has_told and lack > 2 * self.body.size:
            self._has_told = None
        if self.body.state != State.WALKING and self.body.age > self._tried_at + 2 * _RETRY:
            self._fled_from, self._tried_at = None, self.body.age  # a way may have opened
        self._run(3 * self.order.distance)
        return self._time_for(lack)

    def _lose_subject(self) -> None:
        self._tell(True)


class StandOffTask(_Watch):
    """Follows to between two distances, as the crow flies, and to where it sees its target if it must."""

    def ended(self, has_arrived: bool) -> bool:
        if self.target.state != State.REMOVED and not self._is_well_placed():
            if self._fled_from is not None or not has_arrived:
                self._tell(False)
            else:  # it is in range on foot, but round a corner
                self._run(self._middle())
        elif self.target.state != State.REMOVED:
            self._stand()
        return False

    def _react(self) -> float:
        body, gap, least, farthest = self.body, self._gap(), self.order.keep_away, self._farthest()
        is_running = self._fled_from is not None and body.state == State.WALKING
        is_backing = is_running and least > 0 and gap < min(self._middle(), least + 2 * body.size)
        if not is_backing and self._is_well_placed():
            self._stand()
            return _GLANCE
        has_spot = (
            self._fled_from is not None
            and math.dist(self._fled_from, (self.target.x, self.target.y)) < body.size
        )
        if gap <= farthest or has_spot:
            self._run(self._middle())
        elif body.goal.target is None:
            self._fled_from = None
            self._chase(max(farthest - body.size, self._middle()))
        if self._has_told and gap > farthest + 4 * body.size:
            self._has_told = None
        return max(self._time_for(gap - farthest), 0.3 * _GLANCE)

    def _goals(self) -> list[Point]:
        target, sees = (self.target.x, self.target.y), self.pilot.services.sees
        least, band = self.order.keep_away, self._farthest() - self.order.keep_away
        goals = [goal for share in (0.2, 0.5, 0.9) for goal in self._circle(least + share * band, 24)]
        goals = [goal for goal in goals if self.body.mover.locate(-1, *goal) >= 0]
        if self.order.in_sight:
            goals = [goal for goal in goals if sees(goal, target)]
        if self._gap() < least:  # it backs off a good way, or it would have to choose again at once
            goals = [goal for goal in goals if math.dist(goal, target) > least + 0.4 * band] or goals
        return sorted(goals, key=partial(math.dist, self.pilot.position))[:12] or super()._goals()

    def _too_near(self) -> float:
        return self.order.keep_away

    def _middle(self) -> float:
        return 0.5 * (self.order.keep_away + self._farthest())

    def _farthest(self) -> float:
        body, order = self.body, self.order
        least = max(
            1.1 * (body.radius + self.target.radius), order.keep_away + body.size if order.keep_away else 0
        )
        return (
            order.stopping_distance
            if order.stopping_distance > order.keep_away + 1e-9
            else least + 1e-3 * body.size
        )

    def _is_well_placed(self) -> bool:
        if not self.order.keep_away <= self._gap() <= self._farthest():
            return False
        return not self.order.in_sight or self.pilot.services.sees(
            self.pilot.position, (self.target.x, self.target.y)
        )

    def _lose_subject(self) -> None:
        self._tell(False)
