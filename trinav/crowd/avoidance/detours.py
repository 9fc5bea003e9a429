"""Detours, the stage that gets a body round those who stand: to its route again, or to a free place at its goal.

Those who will not move are walls, and the others cost a toll, so a body asks for room only where going round is
much farther. One search runs at a time, within a fixed amount of work in each frame.
"""

from __future__ import annotations

import math
from collections import deque

from ..._core.buffers import Floats, Ints, floats, ints
from ..body import states
from ..body.body import Body
from ..body.edit_reactions import check_route
from ..body.replanning import reaches, take_detour
from ..body.route import length
from ..body.states import State, Trip
from ..body.transitions import resume, step_inward
from . import local_search
from .local_search import LocalSearch
from .right_of_way import has_range, holds_goal_of, is_rival, stands_firm
from .spatial_hash import SpatialHash

HELD, ARRIVED, TO_GOAL, ASIDE = State.HELD, State.ARRIVED, Trip.TO_GOAL, Trip.ASIDE
NEVER = float("inf")

#: In sizes: how far the first search looks for corners, and what it costs to ask one of equal mass for room.
_RANGE, _TOLL = 12.0, 8.0
#: Each search that finds no way looks this many times farther than the last, and there are this many.
_GROWTH, _TRIES = 2.5, 5
_MOST_EXITS, _MOST_PLACES = 256, 128
#: In beats: the wait between two searches. After those that fail it grows, to at most this many times as long.
_INTERVAL, _LONGEST_WAIT = 4.0, 15
#: In sizes: how near those who would make way must stand to be gone round, and the room to pass outside them.
_CLOSE_BY, _ROOM_OUTSIDE = 6.0, 3.0
#: Two that stand less than this many of the walker's radii apart form a wall.
_NO_GAP = 2.2
#: As shares of two radii: how near a detour passes another, and how near to another a place is still free.
_PASSING, _FREE = 0.95, 0.96
#: In sizes: within how far of its range a body makes for a free place, and asks those there to close up.
_NEAR_GOAL, _ASKING = 30.0, 16.0
#: A range of fewer radii than this has no room for a second ring.
_TWO_RINGS = 4.0
#: The places tried on the edge of a range: so many for each size of its radius, and at least so many.
_PLACES_A_SIZE, _FEWEST_PLACES = 12.0, 32.0
#: A detour rejoins the route within this many waypoints.
_MOST_SKIPPED = 24
#: The work that it counts for to begin a search, to deal with one body or place, and to try whether a place is free.
_BEGIN_WORK, _ITEM_WORK, _FREE_WORK = 200, 100, 30
#: A deadlock is among no more than this many bodies, within this many sizes.
_FEW, _FEW_WITHIN = 6, 12.0
_FAILURE = states.FAILURE
_WORK_A_STEP = local_search.WORK_A_STEP


class Detours:
    """A queue of the bodies that have somebody standing in their way."""

    def __init__(self, neighbours: SpatialHash) -> None:
        self._neighbours = neighbours
        self._search = LocalSearch()
        self._waiting: deque[Body] = deque()
        self._retrying: deque[Body] = deque()  # those who are held, and served last
        self._body: Body | None = None  # whose search is running
        self._version = 0  # of its route
        self._may_widen = False
        #: Nodes 1 to `_exits` end a detour. Each has the cost that is then left, and its waypoint or -1.
        self._exits = 0
        self._left: Floats = floats(_MOST_EXITS + 1)
        self._waypoint: Ints = ints(_MOST_EXITS + 1)
        self._best = -1
        self._best_cost = self._bias = 0.0

    def request(self, body: Body) -> None:
        """Queues a body, unless it is queued or has just had its turn."""
        blocker = body.progress.blocker
        if body.state == HELD and blocker is not None and not blocker.is_standing():
            return  # a search would lead straight through that one
        if body.age >= body.progress.detour_at and body.route.trip < ASIDE:
            body.progress.detour_at = NEVER
            (self._retrying if body.state == HELD else self._waiting).append(body)

    def forget_floor(self) -> None:
        """Gives up the search that is running, and its mesh."""
        if self._body is not None:
            self._body.progress.detour_at = 0.0
        self._body, self._search = None, LocalSearch()

    def is_due(self) -> bool:
        return self._body is not None or len(self._waiting) + len(self._retrying) > 0

    def advance(self, steps: int) -> int:
        """Works for about that many steps, and gives the number used: 0 if nothing is due."""
        search = self._search
        before = search.work
        while search.work - before < steps * _WORK_A_STEP and self.is_due():
            body = self._body
            if body is None:
                self._begin((self._waiting or self._retrying).popleft())
            elif body.route.version != self._version or not body.route.active:
                self._body = None
                body.progress.detour_at = 0.0
            else:
                node = search.close_next(self._best_cost - self._bias)
                if node < 0:
                    self._end(body)
                elif 0 < node <= self._exits and search.cost[node] + self._left[node] < self._best_cost:
                    self._best = node
                    self._best_cost = search.cost[node] + self._left[node]
        return (search.work - before + _WORK_A_STEP - 1) // _WORK_A_STEP

    def _begin(self, body: Body) -> None:
        route, search = body.route, self._search
        search.work += _BEGIN_WORK
        if not route.active or route.trip >= ASIDE or not (body.is_going() or body.state == HELD):
            body.progress.detour_at = 0.0
            return
        self._body, self._version = body, route.version
        self._best, self._best_cost, self._bias, self._exits = -1, NEVER, 0.0, 0
        self._may_widen = False
        reach = _RANGE * body.size
        for _ in range(min(body.progress.dead_ends, _TRIES - 1)):
            reach *= _GROWTH
        search.begin(body)
        is_near_goal = route.is_on_last_stretch() and has_range(body)
        is_near_goal = is_near_goal and body.remaining() - route.stop_short < reach + _NEAR_GOAL * body.size
        if is_near_goal:
            self._add_places(body)
            if self._exits == 0:
                self._end(body)
                if self._make_room(body):
                    body.progress.dead_ends = 0
                    body.progress.detour_at = body.age + _INTERVAL * min(body.beat(), 1.0)
                return
        standing = self._gather(body, reach)
        if not is_near_goal:
            self._add_waypoints(body)
        for other in standing:
            reach = max(
                reach, length(other.x - body.x, other.y - body.y) + other.radius + _ROOM_OUTSIDE * body.size
            )
        self._may_widen = search.add_corners(reach)
        for other in standing:
            search.add_ring(other.x, other.y, body.radius + other.radius)
        self._aim(body)

    def _gather(self, body: Body, reach: float) -> list[Body]:
        """Makes discs of those who stand close by or will not move, and of all who form a wall with them."""
        near = self._neighbours
        standing: list[Body] = []
        seen = {body}
        self._gather_at(body, body, _CLOSE_BY * body.size, False, standing, seen)
        self._gather_at(body, body, reach, True, standing, seen)
        done = 0
        while done < len(standing):
            other = standing[done]
            self._gather_at(body, other, other.radius + _NO_GAP * body.radius, False, standing, seen)
            done += 1
        self._search.work += _ITEM_WORK * done + near.count // 8
        return standing

    def _gather_at(
        self,
        body: Body,
        centre: Body,
        distance: float,
        only_firm: bool,
        standing: list[Body],
        seen: set[Body],
    ) -> None:
        near = self._neighbours
        for index in range(near.find(centre.x, centre.y, distance, body.layer, near.count)):
            other = near.bodies[near.found[index]]
            if not near.standing[near.found[index]] or other in seen or not is_obstacle(other, body):
                continue
            is_firm = stands_firm(other, body)
            if is_firm or not only_firm:
                toll = NEVER if is_firm else _TOLL * body.size * other.mass / body.mass
                apart = max(_PASSING, other.firmness()) * (body.radius + other.radius)
                if not self._search.add_disc(other.x, other.y, apart, toll):
                    return
                seen.add(other)
                standing.append(other)

    def _add_waypoints(self, body: Body) -> None:
        """Makes an exit of each waypoint from which the route is clear of the discs, up to the next link."""
        route = body.route
        last = route.next
        while last < route.last and last < route.next + _MOST_SKIPPED and not route.is_link(last):
            last += 1
        for waypoint in range(last, route.next - 1, -1):
            x, y = route.x(waypoint), route.y(waypoint)
            self._add_exit(x, y, route.left(waypoint), waypoint)
            if (
                waypoint > route.next
                and self._search.toll(route.x(waypoint - 1), route.y(waypoint - 1), x, y) > 0.0
            ):
                break

    def _add_places(self, body: Body) -> None:
        """Makes an exit of each place at the goal where nobody stands."""
        goal = body.goal
        places = goal.places
        if places is not None:
            if len(places) > _MOST_PLACES:
                ranked = sorted([(length(x - body.x, y - body.y), x, y) for x, y in places])
                self._search.work += _ITEM_WORK * len(places)
                places = [(x, y) for _, x, y in ranked]
            for x, y in places:
                if self._exits < _MOST_PLACES and self._is_free(body, x, y):
                    self._add_exit(x, y, 0.0, -1)
            return
        radius = 0.99 * goal.within
        count = int(min(max(_PLACES_A_SIZE * radius / body.size, _FEWEST_PLACES), _MOST_PLACES))
        # A wide circle is tried only on the near side, so that its places are close enough to find each gap.
        step = min(2.0 * math.pi / count, body.size / radius)
        bearing = math.atan2(body.y - goal.y, body.x - goal.x)
        for index in range(count):
            angle = bearing + step * (index - count // 2)
            x = goal.x + radius * math.cos(angle)
            y = goal.y + radius * math.sin(angle)
            if self._is_free(body, x, y) and reaches(body, x, y, goal.x, goal.y):
                self._add_exit(x, y, 0.0, -1)
        if self._exits == 0 and self._is_free(
            body, body.route.x(body.route.last), body.route.y(body.route.last)
        ):
            self._add_exit(body.route.x(body.route.last), body.route.y(body.route.last), 0.0, body.route.last)

    def _make_room(self, body: Body) -> bool:
        """Where the edge of a goal's range is full, has the nearest there who can step inward do so."""
        goal, near = body.goal, self._neighbours
        if goal.within < _TWO_RINGS * body.radius or body.remaining() > goal.within + _ASKING * body.size:
            return False
        ranked = []
        for index in range(near.find(goal.x, goal.y, goal.within, body.layer, near.count)):
            owner = near.found[index]
            if near.standing[owner]:
                ranked.append((length(near.x[owner] - body.x, near.y[owner] - body.y), owner))
        self._search.work += _ITEM_WORK * len(ranked)
        ranked.sort()
        for _, owner in ranked[:_MOST_PLACES]:
            other = near.bodies[owner]
            distance = length(goal.x - other.x, goal.y - other.y)
            if other.state != ARRIVED or other.route.trip != TO_GOAL or distance < 3.0 * other.radius:
                continue
            x = other.x + (goal.x - other.x) * 2.0 * other.radius / distance
            y = other.y + (goal.y - other.y) * 2.0 * other.radius / distance
            if (
                is_rival(other, body)
                and goal.target is not other
                and not other.is_firm()
                and self._is_free(other, x, y)
                and other.cost_to(x, y) < NEVER
            ):
                step_inward(other, x, y)
                near.standing[owner] = False
                return True
        return False

    def _is_free(self, body: Body, x: float, y: float) -> bool:
        near = self._neighbours
        self._search.work += _FREE_WORK
        for index in range(near.find(x, y, body.radius, body.layer, 16)):
            other = near.found[index]
            if (
                near.standing[other]
                and near.bodies[other] is not body
                and length(near.x[other] - x, near.y[other] - y) < _FREE * (body.radius + near.radius[other])
            ):
                return False
        return True

    def _add_exit(self, x: float, y: float, left: float, waypoint: int) -> None:
        self._exits = self._search.add_node(x, y)
        self._left[self._exits] = left
        self._waypoint[self._exits] = waypoint

    def _aim(self, body: Body) -> None:
        """The distance to any one point bounds what is left, if the bias of the worst exit is added to it."""
        search = self._search
        x, y, rate = search.x[1], search.y[1], body.mover.filtered.least_weight
        if self._waypoint[1] < 0 and body.goal.shape is None:
            x, y = body.goal.x, body.goal.y
        self._bias = NEVER
        for node in range(1, self._exits + 1):
            self._bias = min(
                self._bias, self._left[node] - rate * length(search.x[node] - x, search.y[node] - y)
            )
        search.aim(x, y, rate)

    def _end(self, body: Body) -> None:
        self._body = None
        progress = body.progress
        beat = min(body.beat(), 1.0)
        if self._best < 0:
            progress.dead_ends += 1
            if not self._may_widen:
                progress.dead_ends = max(progress.dead_ends, _TRIES)
            wait = 0.0 if progress.dead_ends < _TRIES else _INTERVAL * min(progress.dead_ends, _LONGEST_WAIT)
            progress.detour_at = body.age + wait * beat
            return
        progress.dead_ends = 0
        progress.detour_at = body.age + _INTERVAL * beat
        if body.state == HELD:
            resume(body)
        if body.is_going():
            if body.is_held_up() and is_among_few(body, self._neighbours):
                body.goal.setbacks += _FAILURE
            take_detour(body, self._search.way_to(self._best), self._waypoint[self._best])
            check_route(body, None, 0.0)  # the world may have been edited during the search


def is_obstacle(other: Body, body: Body) -> bool:
    """Whether to go round one who stands. A body walks right up to those who stand at its point."""
    return has_range(body) or not (
        holds_goal_of(other, body) or (other.state != HELD and is_rival(other, body))
    )


def is_among_few(body: Body, near: SpatialHash) -> bool:
    """A throng sorts itself out by right of way, however long that takes. A few may be in a deadlock."""
    return near.find(body.x, body.y, _FEW_WITHIN * body.size, body.layer, _FEW + 1) <= _FEW
