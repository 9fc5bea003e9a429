"""Routines: the tasks that go on choosing new goals, with a rest in between."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import Any

from ..._core.arguments import Point
from ...storage.plain_data import Record, as_list, as_whole
from .goals import read_spot, write_spot
from .task import RETRY, Owner, Reader, RestingTask, Task, Writer, amount, point_of
from .values import Patrol, Wander

#: How many goals a wanderer draws before it rests instead.
_DRAWS = 12
#: A line whose cost is within this factor of its length times some rate lies on ground of that rate.
_SAME_RATE = 1.001


class PatrolTask(RestingTask):
    """Goes to each point in turn."""

    loads = Patrol
    order: Patrol
    is_plain = True

    def __init__(self, owner: Owner, order: Patrol, is_interruption: bool = False) -> None:
        super().__init__(owner, order, is_interruption)
        self._next = 0

    def wake(self) -> None:
        locomotion = self.owner.locomotion
        locomotion.go_to(self.located(self.order.points[self._next]))
        locomotion.set_passing(self.order.pause == 0 and self._goes_round())

    def ended(self, has_arrived: bool) -> None:
        self.report("arrived" if has_arrived else "unreachable")
        if self._goes_round():
            self._next = (self._next + 1) % len(self.order.points)
            self.reported.clear()
            if has_arrived and self.order.pause == 0:
                self.wake()
            else:
                self.rest(max(self.order.pause, 0.0 if has_arrived else RETRY))

    def fields(self, writer: Writer) -> dict[str, Any]:
        return {
            "points": [write_spot(each) for each in self.order.points],
            "pause": self.order.pause,
            "next": self._next,
        }

    @classmethod
    def read(cls, owner: Owner, record: Record, reader: Reader, interrupts: bool) -> Task:
        task = cls(
            owner,
            Patrol(
                tuple([read_spot(each, "each of points") for each in record.read("points", as_list)]),
                amount(record, "pause"),
            ),
            interrupts,
        )
        task._next = record.read("next", as_whole)
        if not 0 <= task._next < len(task.order.points):
            raise ValueError(f"next is {task._next}, and there are {len(task.order.points)} points")
        task.read_rest(record)
        return task

    def _goes_round(self) -> bool:
        points = self.order.points
        return any(point != points[0] for point in points)


class WanderTask(RestingTask):
    """Strolls in straight lines, which stay inside the circle and need no search. It keeps to the cheapest ground."""

    loads = Wander
    order: Wander
    is_silent = is_plain = True

    def wake(self) -> None:
        locomotion, order = self.owner.locomotion, self.order
        is_far = math.dist(locomotion.resting_place, point_of(order.home)) > order.distance
        if is_far or not self.is_here(order.home):
            locomotion.go_to(self.located(order.home), self._reach())
        elif not self._stroll(must_be_cheaper=False):
            self._pause(RETRY)

    def ended(self, has_arrived: bool) -> None:
        if not (has_arrived and self._stroll(must_be_cheaper=True)):
            self._pause(0.0 if has_arrived else RETRY)

    def stuck(self) -> None:
        self._pause(0.0)

    def fields(self, writer: Writer) -> dict[str, Any]:
        return {
            "home": write_spot(self.order.home),
            "distance": self.order.distance,
            "pause": self.order.pause,
        }

    @classmethod
    def read(cls, owner: Owner, record: Record, reader: Reader, interrupts: bool) -> Task:
        order = Wander(record.read("home", read_spot), amount(record, "distance"), amount(record, "pause"))
        task = cls(owner, order, interrupts)
        task.read_rest(record)
        return task

    def _pause(self, least: float) -> None:
        draw = self.owner.locomotion.ground.commons.random.random()
        self.rest(max(self.order.pause * (0.5 + draw), least))

    def _reach(self) -> float:
        """How far from home it means to go. The rest of the distance is room to be jostled in."""
        locomotion, distance = self.owner.locomotion, self.order.distance
        return distance if locomotion.grain else max(distance - 1.5 * locomotion.width, 0.5 * distance)

    def _stroll(self, must_be_cheaper: bool) -> bool:
        """Sets off, and says whether it did. From dear ground, it makes for the cheapest that it finds."""
        locomotion = self.owner.locomotion
        here = max(locomotion.cost_at(locomotion.resting_place), 1.0)
        if here == 1.0 and must_be_cheaper:
            return False
        ways = ((max(locomotion.cost_at(goal), 1.0), rate, goal) for rate, goal in self._lines())
        allowed = (way for way in ways if way[0] <= here and way[1] <= _SAME_RATE * here)
        best = next(allowed, None) if here == 1.0 else min(allowed, key=lambda way: way[0], default=None)
        if best is None or (must_be_cheaper and best[0] == here):
            return False
        locomotion.go_straight(best[2])
        return True

    def _lines(self) -> Iterator[tuple[float, Point]]:
        """Goals in a straight line from it, each after the mean cost of a pixel on the way."""
        locomotion, home, reach = self.owner.locomotion, point_of(self.order.home), self._reach()
        start, draw = locomotion.resting_place, locomotion.ground.commons.random.random
        bounds = locomotion.ground.scene.floor_bounds
        across = math.dist(bounds[:2], bounds[2:])
        (x, y), radius = (home, reach) if reach < across else (start, across)
        for _ in range(_DRAWS):
            distance, angle = radius * math.sqrt(draw()), math.tau * draw()
            goal = locomotion.place_toward(
                start, (x + distance * math.cos(angle), y + distance * math.sin(angle))
            )
            length = math.dist(start, goal)
            if length > min(locomotion.width, 0.2 * radius) and math.dist(goal, home) <= reach:
                off_line = locomotion.places_along(start, goal)
                if all(math.dist(place, home) <= self.order.distance for place in off_line):
                    yield locomotion.line_cost(start, goal) / length, goal
