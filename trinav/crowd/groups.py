"""Groups: agents that were sent together. They share one search, and keep the pace of the slowest."""

from __future__ import annotations

import math
import statistics
import weakref
from itertools import pairwise
from typing import Any

from .._core.arguments import Point
from ..scheduling.request import Request
from . import transitions
from .formations import fit_slots, offsets_for
from .group_path import GroupPath
from .orders import GoTo
from .pilot import Pilot
from .states import State, Trip
from .tasks import GoToTask

#: The lines that a group may try in one frame, while it works out its members' routes.
_RAYS = 400
#: The seconds between two looks at who is ahead.
_PACING = 0.15


def group_tasks(
    pilots: list[Pilot], goal: Any, formation: str | list[Point], queue: bool
) -> list[MemberTask]:
    """A task for each pilot. A formation needs a point: round a shape, each finds a place of its own."""
    if not pilots or (not queue and _is_repeat(pilots, goal, formation)):
        return []
    tasks = _tasks(pilots, goal, formation, queue)
    tasks[0].group.call = (goal, formation, len(pilots))
    return tasks


def _is_repeat(pilots: list[Pilot], goal: Any, formation: str | list[Point]) -> bool:
    """Whether just these agents are still carrying out the same call."""
    groups = {
        pilot.task.group if isinstance(pilot.task, MemberTask) else None for pilot in pilots if pilot.task
    }
    group = groups.pop() if len(groups) == 1 else None
    return group is not None and group.call == (goal, formation, len(pilots)) and group.holds(pilots)


def _tasks(pilots: list[Pilot], goal: Any, formation: str | list[Point], queue: bool) -> list[MemberTask]:
    if not isinstance(goal, tuple):
        group = Group(pilots[0], None, (0.0, 0.0), [])
        return [group.add(pilot, goal, (0.0, 0.0)) for pilot in pilots]
    starts = [_last_goal(pilot) if queue else pilot.position for pilot in pilots]
    guide = max(pilots, key=lambda pilot: pilot.body.radius)
    size = guide.body.size
    offsets = offsets_for(formation, starts, goal, size)
    slots = [(goal[0] + x, goal[1] + y) for x, y in offsets]
    start: Point | None = None
    if guide.body.state != State.UNPLACED:
        mover = guide.body.mover
        if any(mover.cast(goal[0], goal[1], *slot) is not None for slot in slots):
            goal = guide.mesh.nearest(goal, **guide.ground) or goal
            slots = fit_slots(mover, goal, offsets, size)
        middle = (statistics.fmean(x for x, _ in starts), statistics.fmean(y for _, y in starts))
        nearest = min(starts, key=lambda point: math.dist(point, middle))
        is_among = math.dist(nearest, middle) < 10 * size and mover.cast(*nearest, *middle) is None
        start = middle if is_among else nearest
    group = Group(guide, start, goal, offsets)
    return [
        group.add(pilot, slot, offset) for pilot, slot, offset in zip(pilots, slots, offsets, strict=True)
    ]


class Group:
    """The search is made for `guide`, its largest member. With no `start`, each searches for itself."""

    def __init__(self, guide: Pilot, start: Point | None, goal: Point, offsets: list[Point]) -> None:
        self._guide, self._services = guide, guide.services
        self._start, self._goal, self._offsets = start, goal, offsets
        self._filter = guide.filter
        # Its members hold it, and so does its request. It holds them weakly, so that it goes when they do.
        self._members: list[weakref.ref[MemberTask]] = []
        self._request: weakref.ref[Request] | None = None
        self._pilots: set[Pilot] = set()
        self._path: GroupPath | None = None
        self._version = -1  # of the scene that the path was found in
        self._frame = self._rays = 0
        self._is_pacing = False
        #: The goal, the formation and the number of agents that it was made with.
        self.call: tuple[Any, ...] = ()

    def add(self, pilot: Pilot, goal: Any, offset: Point) -> MemberTask:
        member = MemberTask(pilot, GoTo(goal), self, offset)
        self._members.append(weakref.ref(member))
        self._pilots.add(pilot)
        return member

    def holds(self, pilots: list[Pilot]) -> bool:
        return self._pilots == set(pilots)

    def set_off(self) -> None:
        """Hears that a member has begun."""
        guide = self._guide
        if self._start is not None and self._request is None and guide.body.state < State.UNPLACED:
            request = guide.request(guide.search_options, self._start, self._goal, self, self._found)
            self._request = weakref.ref(request)
        if not self._is_pacing:
            self._is_pacing = True
            self._services.set_alarm(0.0, self._keep_pace)

    def drop_path(self) -> None:
        """Leaves each member to search for itself, because the level is another."""
        self._path = None

    def supply(self, member: MemberTask) -> bool:
        """Gives a member its route, or has it wait for that. Says False if it must search for itself."""
        pilot, path, services = member.pilot, self._path, self._services
        if self._pending():
            return True
        is_alike = pilot.filter.key == self._filter.key and pilot.filter.links == self._filter.links
        if path is None or not is_alike or member.tries == 0:
            return False
        if member.has_joined and self._version != services.scene.version:
            return False
        if self._frame != services.frame:
            self._frame, self._rays = services.frame, path.rays
        if path.rays - self._rays > _RAYS:
            return True
        member.tries -= 1
        route = path.route(pilot.body.mover, pilot.position, member.offset, member.order.goal)
        if route is None:
            return False
        pilot.cancel()
        points, links = route
        costs = [
            pilot.body.mover.cost(-1, *a, *b)
            for leg, (a, b) in enumerate(pairwise(points))
            if leg not in links
        ]
        pilot.take_path(
            points, links, sum(costs) + sum([link.cost for link in links.values()]), member.order.goal
        )
        if not member.has_joined:
            member.has_joined = True
            pilot.look_ahead()
        return True

    def _pending(self) -> Request | None:
        request = None if self._request is None else self._request()
        return None if request is None or request.done or request.cancelled else request

    def _current(self) -> list[MemberTask]:
        return [member for each in self._members if (member := each()) is not None and member.is_current]

    def _found(self, request: Request) -> None:
        body = self._guide.body
        if request.path is not None and request.path.complete and body.state < State.UNPLACED:
            self._path = GroupPath(request.path, body.mover, self._offsets, body.size)
            self._version = self._services.scene.version
        for member in self._current():
            member.pilot.renew_request()

    def _keep_pace(self) -> None:
        """Those who are ahead slow down, and those who are behind use what speed they have to spare."""
        members = self._current()
        walking = [member for member in members if member.body.state == State.WALKING]
        self._is_pacing = any(member.body.state != State.UNREACHABLE for member in members)
        if self._is_pacing:
            self._services.set_alarm(_PACING, self._keep_pace)
        pace = min([member.body.speed for member in walking if member.body.speed > 0], default=math.inf)
        for member in walking:
            member.body.pace = pace
        bodies = [each.body for each in walking if each.has_joined and each.body.route.trip == Trip.TO_GOAL]
        lefts = [body.remaining() for body in bodies]
        if bodies:
            mark = sorted(lefts)[len(lefts) // 2]
            for body, left in zip(bodies, lefts, strict=True):
                lag = (left - mark) / body.size
                if abs(lag) > 3 and body.remaining() > 4 * body.size:
                    body.pace = pace * min(max(1 + 0.03 * (lag - math.copysign(3, lag)), 0.7), 1.3)


class MemberTask(GoToTask):
    """Walks to its slot, by the group's path where it can."""

    def __init__(self, pilot: Pilot, order: GoTo, group: Group, offset: Point) -> None:
        super().__init__(pilot, order)
        self.group = group
        self.offset = offset
        self.has_joined = False
        #: How often it may still be given a route from the group's path, after it has been jostled off one.
        self.tries = 8

    def start(self) -> None:
        self.group.set_off()
        if not isinstance(self.order.goal, tuple):
            super().start()
            return
        self.pilot.cancel()
        self.pilot.set_off()
        self.body.goal.x, self.body.goal.y = self.order.goal
        self.body.goal.is_waypoint = bool(self.pilot.queue)
        transitions.lose_goal(self.body)

    def supplies_path(self) -> bool:
        return self.group.supply(self) or super().supplies_path()

    def forget_floor(self) -> None:
        super().forget_floor()
        self.group.drop_path()


def _last_goal(pilot: Pilot) -> Point:
    """Where an agent will be once it has done all that it was told."""
    order = pilot.queue[-1].order if pilot.queue else pilot.order
    return order.goal if isinstance(order, GoTo) and isinstance(order.goal, tuple) else pilot.position
