"""Jams: two bodies meet where there is no room to pass, and one goes aside until the other is by.

It is priority inheritance with backtracking, as in PIBT (Okumura and others, 2019), on the floor itself. Whoever
has been in jams the longest has precedence. The other walks to a refuge, the nearest place off the first one's
route, and passes the demand on to those in its own way. Where there is no refuge ahead, the two swap: both go to
a fork, each takes one branch, and they leave in the other order.
"""

from __future__ import annotations

import math
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import islice, pairwise

from ..._core.arguments import Point
from ..._core.job import Job, Work
from ..body import replanning, transitions
from ..body.body import Body
from ..body.edit_reactions import check_route
from ..body.route import line_distance
from ..body.states import FAILURE, Condition, State, Trip
from .local_search import WORK_A_STEP, LocalSearch

#: How far a refuge or a fork is looked for, in sizes.
_RANGES = (24.0, 90.0, 400.0)
#: What comparing two ways in Python counts for.
_COMPARISON = 1000
#: The steps that Python takes to look at one blocked body, or at one way.
_TURN = 10
#: The precedence of the first body in any jam. Later ones get higher numbers, all below any other rank.
_FIRST = -1e11
#: The beats without progress after which a manoeuvre is given up.
_PATIENCE = 60.0
#: In beats: the wait after a jam that has no solution; and how long a stall is only a jostle, or else a deadlock.
_RETRY, _JOSTLED, _STALLED = 20.0, 4.0, 18.0
#: One that stands in its refuge waits this many times as long as one that tries to get there.
_WAITING = 3.0
#: If so many latest bodies in jams are only this many different ones, they are going round in a circle.
_REMEMBERED, _CYCLE = 16, 3
#: A solution is out of date once one of its two bodies has moved this many sizes.
_OUT_OF_DATE = 4.0
#: As multiples of two radii: how far off a route a refuge lies, and each branch of a fork; how far past its mouth a
#: leader must be; and the least distance between two bodies, however they squeeze.
_REFUGE, _FORK, _PAST, _SQUEEZED = 1.05, 1.1, 1.2, 0.8
#: How many bodies a demand is passed back through, and how many ways each new one is compared with to find a fork.
_LONGEST_CHAIN, _MOST_COMPARED = 16, 12
#: In sizes: the radius of the ring of places that are tried besides the corners.
_RING = 2.2
#: A way that leaves the range of the known corners may be this many times as long as that.
_WINDING = 1.5


@dataclass(eq=False)
class _Yield:
    """One body's manoeuvre."""

    #: Whose routes it keeps clear of: from the one who pushed it to the one who began it all.
    leaders: list[Body]
    #: It waits until they are past this point; or, if that is None, until its one leader has gone aside too.
    mouth: Point | None
    own_precedence: float
    #: Those in its way who have nowhere to go.
    cornered: list[Body] = field(default_factory=list)
    waited: float = 0.0


class Jams:
    """Its caller holds the world's lock."""

    def __init__(self) -> None:
        self._search = LocalSearch()
        self._yields: dict[Body, _Yield] = {}
        self._latest: deque[int] = deque(maxlen=_REMEMBERED)  # the two of each jam
        self._tickets = 0
        self._counted = 0
        #: Those who are blocked and have not had their turn, each with its pilot, which is another in another map.
        self._blocked: dict[Body, object] = {}
        #: The jam that is being solved, which may take some frames, and where the two that it looks at stood.
        self._job: Job[None] | None = None
        self._pair: list[tuple[Body, Point]] = []

    def update(self, dt: float) -> None:
        """Sends those whose leaders have passed on their way."""
        for body, manoeuvre in list(self._yields.items()) if self._yields else ():
            if body.route.trip != Trip.ASIDE:
                del self._yields[body]
            elif self._is_over(body, manoeuvre, dt):
                self._release(body)

    def hear(self, body: Body) -> None:
        """Notes a body that is blocked, for `advance`. If it stays blocked it reports again."""
        self._blocked[body] = body.pilot

    def advance(self, steps: int) -> int:
        """Works for about that many steps, and gives the number used: 0 if nothing is due."""
        used = 0
        while used < steps and (self._job is not None or self._blocked):
            used += _TURN
            if self._job is None:
                body = next(iter(self._blocked))
                if self._blocked.pop(body) is body.pilot:
                    self._settle(body)
            elif not self._is_up_to_date():
                self._job = None
            job, self._job = self._job, None
            if job is not None:
                used += job.advance(max(steps - used, 1))
                self._job = None if job.done else job
        return used

    def forget_floor(self) -> None:
        """Gives up the jam that is being solved, and its mesh. Those who are still blocked report again."""
        self._job, self._search, self._counted, self._blocked = None, LocalSearch(), 0, {}

    def _is_up_to_date(self) -> bool:
        return all(
            _can_move(body) and math.dist((body.x, body.y), was) < _OUT_OF_DATE * body.size
            for body, was in self._pair
        )

    def _settle(self, body: Body) -> None:
        """Decides who goes aside."""
        other = body.progress.blocker
        if other is None or not body.is_going() or not _can_move(other):
            return
        if body.steering.precedence == math.inf or (body.progress.stalled > 2 * _PATIENCE * body.beat()):
            self._tickets += 1
            body.steering.precedence = _FIRST + 1000 * self._tickets
        mine, theirs = body.steering.precedence, other.steering.precedence
        is_aside = other.route.trip == Trip.ASIDE
        if other in self._leaders(body) or (body in self._leaders(other) and other.is_going()):
            return  # it has been settled between these two
        if not other.is_going():
            if (mine <= theirs or body in self._leaders(other)) if is_aside else other.state != State.WALKING:
                self._begin(body, other)
        elif not _is_head_on(body, other) and not _is_stalled(other):
            other.steering.precedence = min(mine, theirs)  # it is only ahead in the queue
        elif theirs < mine or (theirs == mine and is_aside and body.route.trip != Trip.ASIDE):
            self._begin(other, body)
        elif theirs > mine or not is_aside or _is_stalled(body):
            self._begin(body, other)

    def _leaders(self, body: Body) -> list[Body]:
        return self._yields[body].leaders if body in self._yields and body.route.trip == Trip.ASIDE else []

    def _begin(self, pusher: Body, body: Body) -> None:
        self._latest += id(pusher), id(body)
        is_cycle = len(self._latest) == _REMEMBERED and len(set(self._latest)) <= _CYCLE
        setbacks = FAILURE if is_cycle else 1
        pusher.goal.setbacks += setbacks
        body.goal.setbacks += setbacks
        self._job = Job(self._resolve(pusher, body))

    def _spent(self) -> int:
        """The steps since they were last counted."""
        before, self._counted = self._counted, self._search.work
        return _TURN + (self._counted - before) // WORK_A_STEP

    def _resolve(self, pusher: Body, body: Body) -> Work[None]:
        """Makes a body give way. If it cannot, the pusher must look elsewhere, and so on back to the first."""
        for _ in range(_LONGEST_CHAIN):
            if (yield from self._give_way(body, pusher, True)):
                return
            if not self._leaders(pusher) or self._yields[pusher].mouth is None:
                break
            self._yields[pusher].cornered.append(body)
            pusher, body = self._leaders(pusher)[0], pusher
            if not pusher.is_going() or not _can_move(pusher):
                return
        precedence = pusher.steering.precedence
        is_coming = body.is_going() and body.route.trip != Trip.ASIDE
        if is_coming and (yield from self._give_way(pusher, body, True)):
            body.steering.precedence = pusher.steering.precedence = precedence
        elif not (
            (yield from self._swap(pusher, body, precedence))
            or (yield from self._swap(body, pusher, precedence))
        ):
            yield from self._shut_out(body, pusher)

    def _shut_out(self, body: Body, pusher: Body) -> Work[None]:
        """The two cannot get past each other, so only one can have its place. An order comes before a post."""
        for each in pusher, body:
            each.goal.setbacks += FAILURE
        if pusher.route.trip == Trip.TO_POST:
            pusher.goal.returns = 0
            transitions.end_trip(pusher)
        elif not (yield from self._give_way(body, pusher, False)):
            for each in pusher, body:
                each.progress.jam_at = each.age + _RETRY * each.beat()

    def _give_way(self, body: Body, pusher: Body, must_come_back: bool) -> Work[bool]:
        """Sends a body to a refuge. With `must_come_back`, not to one that the leader's goal will shut it into."""
        leaders = [pusher, *(each for each in self._leaders(pusher) if each is not body)]
        if pusher in self._yields and self._yields[pusher].mouth is None:
            leaders = [pusher, *(each for each in leaders[1:] if each.route.active)]
        last = leaders[-1]
        cornered = self._yields[body].cornered if self._leaders(body)[-1:] == [last] else []
        walls = [(each.x, each.y, each.radius) for each in (pusher, *cornered)]
        if (
            must_come_back
            and last.route.trip != Trip.ASIDE
            and last.route.active
            and (body.state == State.WALKING or body.goal.returns > 0)
        ):
            walls.append((last.route.x(last.route.last), last.route.y(last.route.last), last.radius))

        def is_clear(point: Point) -> bool:
            return all(_distance(each, point) > _REFUGE * (body.radius + each.radius) for each in leaders)

        for way in self._ways(body, pusher, walls):
            yield self._spent()
            if is_clear(way[-1]):
                way = _up_to(way, is_clear, body.size)
                on_route = [
                    p for p in _along(way, body.size) if _distance(last, p) < body.radius + last.radius
                ]
                mouth = on_route[-1] if on_route else way[0]
                self._send(
                    body, way, _Yield(leaders, mouth, self._own(body), cornered), pusher.steering.precedence
                )
                return True
        return False

    def _swap(self, front: Body, back: Body, precedence: float) -> Work[bool]:
        """Sends two bodies to a fork that lies on the first one's side."""
        apart = _FORK * (front.radius + back.radius)
        seen: list[list[Point]] = []
        for way in self._ways(front, back, [(back.x, back.y, back.radius)]):
            self._search.work += _COMPARISON * len(seen)
            yield self._spent()
            if len(way) == 1:
                seen = []
            for other in seen:
                if _gap(other, way[-1]) > apart and _gap(way, other[-1]) > apart:
                    first = _up_to(way, partial(_is_off, other, apart), front.size)
                    second = _up_to(other, partial(_is_off, way, apart), front.size)
                    fork = [
                        point for point in _along(second, front.size) if _gap(first, point) < 0.5 * apart
                    ][-1]
                    # It follows the other, as somebody may bar a shorter way.
                    path = back.pilot.router.walk_to(*second)
                    if path is None:
                        return False
                    self._send(front, first, _Yield([back], None, self._own(front)), precedence)
                    self._send(back, path, _Yield([front], fork, self._own(back)), precedence)
                    return True
            seen = [*[each for each in seen if each != way[:-1]][-_MOST_COMPARED:], way]
        return False

    def _ways(
        self, body: Body, other: Body, walls: list[tuple[float, float, float]]
    ) -> Iterator[list[Point]]:
        """The way from a body to each corner around it, nearest first, past neither those discs nor a firm body."""
        search = self._search
        self._pair = [(each, (each.x, each.y)) for each in (body, other)]
        for reach in _RANGES:
            search.begin(body)
            for x, y, radius in walls:
                search.add_disc(x, y, _SQUEEZED * (body.radius + radius), math.inf)
            for each in body.pilot.ground.bodies.solid_near(
                body.x, body.y, _RANGES[0] * body.size, body.layer
            ):
                if each.is_standing() and (each.team != body.team or each.is_firm()):
                    search.add_disc(each.x, each.y, body.radius + each.radius, math.inf)
            search.add_ring(body.x, body.y, _RING * body.size)
            is_whole = search.add_corners(reach * body.size)
            limit = math.inf if reach == _RANGES[-1] or not is_whole else _WINDING * reach * body.size
            is_shut_in = True
            while (node := search.close_next(math.inf)) >= 0 and search.cost[node] < limit:
                way = search.way_to(node)
                is_shut_in &= math.dist(way[0], way[-1]) < reach * body.size
                yield way
            if not is_whole or (is_shut_in and node < 0):
                return

    def _own(self, body: Body) -> float:
        return self._yields[body].own_precedence if self._leaders(body) else body.steering.precedence

    def _send(self, body: Body, way: list[Point], manoeuvre: _Yield, precedence: float) -> None:
        body.pilot.router.cancel()
        transitions.step_aside(body, way if len(way) > 1 else way * 2)
        if any(body.mover.cost(-1, *a, *b) == math.inf for a, b in pairwise(way)):  # an edit came meanwhile
            transitions.end_trip(body)
        body.steering.precedence = precedence
        self._yields[body] = manoeuvre

    def _is_over(self, body: Body, manoeuvre: _Yield, dt: float) -> bool:
        leaders = manoeuvre.leaders
        is_moving = any(
            each.is_going() and each.progress.stalled < _JOSTLED * each.beat() for each in leaders
        )
        manoeuvre.waited = 0.0 if is_moving or body.route.active else manoeuvre.waited + dt
        if max(body.progress.stalled, manoeuvre.waited / _WAITING) > _PATIENCE * body.beat():
            return True
        if body.route.condition >= Condition.CUT or (
            body.route.condition == Condition.STALE and not _rejoin(body)
        ):
            return True
        if manoeuvre.mouth is None:
            return leaders[0].route.trip != Trip.ASIDE or not (leaders[0].route.active or body.route.active)
        return all(_has_passed(leader, manoeuvre.mouth, body.radius) for leader in leaders)

    def _release(self, body: Body) -> None:
        manoeuvre = self._yields.pop(body)
        precedence = body.steering.precedence if manoeuvre.mouth is None else manoeuvre.own_precedence
        transitions.end_trip(body)
        if body.state == State.ARRIVED and body.goal.returns > 0:
            transitions.go_back(body)
            body.goal.returns += 1  # it was sent away, so this is no sign of two displacing each other
            replanning.head_for_post(body)
        if body.state == State.WALKING or body.route.trip == Trip.TO_POST:
            body.steering.precedence = precedence


def _can_move(body: Body) -> bool:
    return body.state <= State.UNREACHABLE and not body.is_firm()


def _is_head_on(body: Body, other: Body) -> bool:
    """Whether another must get past a body, and does not just merge with it into one lane."""
    apart = body.radius + other.radius
    if _distance(other, (body.x, body.y)) > _SQUEEZED * apart:
        return False
    onward = [(other.x, other.y), *other.route.points_from(other.route.next)[:4]]
    *_, point = islice(_along(onward, 0.5 * apart), 7)
    return _distance(body, point) > 0.5 * apart or math.dist(point, onward[-1]) < apart


def _is_stalled(body: Body) -> bool:
    return body.progress.stalled > _STALLED * body.beat()


def _has_passed(body: Body, point: Point, radius: float) -> bool:
    if body.route.trip == Trip.ASIDE:
        return False
    if not body.route.active:  # it may be waiting for its path
        return body.state != State.WALKING and body.route.trip != Trip.TO_POST
    return _distance(body, point) > _PAST * (radius + body.radius)


def _rejoin(body: Body) -> bool:
    """Finds the way again for one that was jostled out of sight of its aim, and says whether there is one."""
    route = body.route
    for waypoint in range(route.next, max(route.next - 4, -1), -1) if route.active else ():
        if body.cost_to(route.x(waypoint), route.y(waypoint)) < math.inf:
            if waypoint < route.next:
                route.head_for(waypoint)
                check_route(body, None, 0.0)
            return True
    return not route.active


def _distance(body: Body, point: Point) -> float:
    return body.route.distance_to(body.x, body.y, point[0], point[1])


def _gap(way: list[Point], point: Point) -> float:
    return min([line_distance(*a, *b, *point) for a, b in pairwise([way[0], *way])])


def _is_off(way: list[Point], distance: float, point: Point) -> bool:
    return _gap(way, point) > distance


def _along(way: list[Point], step: float) -> Iterator[Point]:
    yield way[0]
    for (x, y), end in pairwise(way):
        count = math.ceil(math.dist((x, y), end) / step)
        for n in range(1, count):
            yield (x + (end[0] - x) * n / count, y + (end[1] - y) * n / count)
        yield end


def _up_to(way: list[Point], is_clear: Callable[[Point], bool], size: float) -> list[Point]:
    """Cuts a way, whose end is clear, at the first point of its last leg that is."""
    if len(way) == 1:
        return way
    return [*way[:-1], next(point for point in _along(way[-2:], 0.5 * size) if is_clear(point))]
