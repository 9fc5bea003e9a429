"""Router: gets a walking body its routes. It asks for paths, and decides whether to take those that come."""

from __future__ import annotations

import math
from functools import partial
from typing import Any

from ..._core.arguments import Point
from ...features import Link
from ...mesh.navmesh import NavMesh
from ...path import Path, make_path
from ...scene.query_filter import QueryFilter
from ...scheduling.pathfinder import Search
from ...scheduling.request import LateCorridor, Request, SearchOptions
from ...scheduling.scheduler import queue_of
from ..body import replanning, transitions
from ..body.edit_reactions import check_route
from ..body.route import line_distance
from ..body.states import Condition, State, Trip
from ..locomotion import Locomotion
from .shortcuts import Shortcuts

#: The seconds between two searches of one body for a better way than the one that it has.
_DOUBT_INTERVAL = 0.5
#: In sizes: a path that starts within the first of the body joins it, and an aim within the second gives no direction.
_JOINS, _TOO_NEAR_TO_FACE = 0.2, 0.1
#: One that has given up sets off again only for a path that is longer than this many sizes.
_WORTH_WALKING = 4.0
#: The most provisional routes that it asks for while one request waits.
_PROVISIONAL_TRIES = 12
#: One that leads only part of the way is renewed when it has this many seconds left.
_RENEWAL = 2.0


class Plan:
    """How the paths to one goal are found. This one leaves that to an ordinary search."""

    #: The goal as it was given, if that is a point.
    point: Point | None = None

    def supplies_path(self, router: Router) -> bool:
        """Says whether it sees to the path that the body needs, so that no search is to be made."""
        return False

    def search_options(self, router: Router) -> SearchOptions | None:
        """How to search for that path, if not in the usual way."""
        return None

    def found(self, router: Router, path: Path, goal: Point) -> tuple[Point, bool]:
        """Hears of the path that a search for a goal gave. Gives the goal that it is for, and whether it gets there."""
        return goal, path.complete

    def forget_floor(self) -> None:
        """Lets go of what it has worked out on a mesh that is no longer in use."""


ORDINARY = Plan()


class _ProvisionalFinder:
    """Stands in for a mesh in a request."""

    def __init__(self, mesh: NavMesh, query_filter: QueryFilter) -> None:
        self._mesh, self._filter = mesh, query_filter

    def search(self, start: Point, goal: Point, **_options: Any) -> Search:
        return self._mesh._provisional_search(start, goal, self._filter)


class Router:
    """It is used only while its body is on a mesh."""

    mesh: NavMesh

    def __init__(self, walker: Locomotion, shortcuts: Shortcuts) -> None:
        self.walker = walker
        self.body = walker.body
        self.plan = ORDINARY
        self.path: Path | None = None
        self._outdated: Path | None = None
        self.shortcuts = shortcuts
        self._path_end = (0.0, 0.0)
        #: Whether its route is one to set off along, while its request waits.
        self.is_provisional = False
        self._request: Request | None = None
        self._provisional_request: Request | None = None
        self._tries = 0
        self._asked_in = self._asked_for = 0  # the scene's version, and the trip

    @property
    def position(self) -> Point:
        return (self.body.x, self.body.y)

    def set_off(self, plan: Plan, within: float = 0.0) -> None:
        """Begins a walk, whose goal is to be given next."""
        body = self.body
        transitions.set_off(body)
        self.plan = plan
        body.goal.stopping_distance = body.goal.within = within
        if not body.route.active:
            self.path = None

    def halt(self) -> None:
        self.cancel()
        self.plan, self.path, self._outdated, self.is_provisional = ORDINARY, None, None, False

    def outdate_path(self) -> None:
        """It is freed only when the next one comes.

        Python collects garbage once it has made enough more objects than it has freed, but gives no credit for those
        freed earlier. If a whole crowd lost its paths at once, the new ones would soon set off a full collection.
        """
        if self.path is not None and self.body.is_going():
            self._outdated = self.path
        self.path = None

    def aim_at(self, goal: Point, keeps_moving: bool = False) -> None:
        """Takes a goal, and asks for a path unless a straight line is plainly the best.

        `keeps_moving` says that the game moves the goal in every frame.
        """
        body, method = self.body, self.walker.options["method"]
        was_standing = not body.route.active
        is_bent = replanning.aim_at(body, goal[0], goal[1], method != "grid" or keeps_moving)
        if is_bent and method == "exact" and replanning.is_unbeatable(body, bool(self.shortcuts.all())):
            self.cancel()
            start, length = self.position, body.remaining()
            self.take_path([start, body.route.points_from(body.route.last)[0]], {}, length, goal)
        elif (
            not is_bent
            or method == "exact"
            or self.path is None
            or math.dist(goal, self._path_end) > body.size
        ):
            # For a slight move of the goal, an inexact method might switch between routes again and again.
            if body.route.trip < Trip.ASIDE:
                body.route.worsen(Condition.STALE)
            self.renew_request()
        if was_standing:
            self.look_ahead()

    def take_path(self, points: list[Point], links: dict[int, Link], cost: float, goal: Point) -> None:
        """Takes a path that came from no search of its own."""
        replanning.adopt(self.body, points, links, cost, True, 0 if 0 in links else 1, goal)
        tracer = (
            LateCorridor(partial(self.mesh.find_path, points[0], points[-1])) if len(points) == 2 else None
        )
        self.path = make_path(points, self.body.remaining(), cost, True, links or None, tracer)
        self._path_end, self._outdated, self.is_provisional = points[-1], None, False

    def look_ahead(self) -> None:
        """Faces along a new route at once."""
        body = self.body
        run, rise = body.route.aim_x - body.x, body.route.aim_y - body.y
        gap = math.hypot(run, rise)
        if body.route.active and body.turn_rate == math.inf and gap > _TOO_NEAR_TO_FACE * body.size:
            body.facing_x, body.facing_y = run / gap, rise / gap

    def renew_request(self) -> None:
        """Asks for a path if one is needed. A search that has begun may finish, as its goal may move for ever."""
        body = self.body
        if self._request is None or not self._request.started:
            body.is_asking = False
            if replanning.needs_path(body, bool(self.shortcuts.all())):
                self.ask()
            else:
                self.cancel()

    def ask(self) -> None:
        body, walker = self.body, self.walker
        if not walker.can_search:
            return
        plan = self.plan if body.route.trip == Trip.TO_GOAL else ORDINARY
        if plan.supplies_path(self):
            return
        if body.route.condition == Condition.DOUBTFUL:
            body.progress.search_at = body.age + _DOUBT_INTERVAL
        options = plan.search_options(self) or walker.search_options
        self._request = walker.request(options, self, (body.goal.x, body.goal.y), self, self._adopt)
        self._asked_in, self._asked_for = walker.ground.scene.version, body.route.trip
        self._cancel_provisional()
        body.is_asking = True

    def ask_for_provisional(self) -> bool:
        """Asks for a route to set off along, if its request waits and it has none. Says if it now waits for one."""
        body, route, goal = self.body, self.body.route, (self.body.goal.x, self.body.goal.y)
        if self._provisional_request is not None:
            return True
        has_one = self.is_provisional and route.active and (route.goal_x, route.goal_y) == goal
        has_one &= route.condition < Condition.CUT and body.remaining() > _RENEWAL * body.speed
        if has_one or self._request is None or self._tries == _PROVISIONAL_TRIES or not self._is_walking():
            return False
        self._tries += 1
        finder: Any = _ProvisionalFinder(self.mesh, self.walker.new_filter())
        priority = math.nextafter(self._request.priority, math.inf)
        request = Request(SearchOptions(finder, {}), self, goal, priority, finder, self._adopt_provisional)
        queue = queue_of(self.walker.ground.commons.scheduler)
        # Renewals must leave the real searches their share of the budget.
        queue.enqueue_before(request, self._request) if self._tries == 1 else queue.enqueue(request)
        self._provisional_request = request
        return True

    def walk_to(self, *points: Point) -> list[Point] | None:
        """The way on foot to each of some points close by, found at once."""
        if not self.walker.can_search:
            return None
        options, way = self.walker.options, [self.position]
        for point in points:
            path = self.mesh.find_path(
                way[-1], point, links=False, terrain=options["terrain"], opens=options["opens"]
            )
            if path is None:
                return None
            way += path.points[1:]
        return way

    def heed_priority(self) -> None:
        """Applies a new priority to a request that is waiting."""
        if self._request is not None and not self._request.started:
            self.ask()

    def cancel(self) -> None:
        if self._request is not None:
            self._request.cancel()
            self._request = None
            self._cancel_provisional()
        self.body.is_asking = False

    def replan(self) -> None:
        """Throws away the route and any search, and starts on the same goal afresh."""
        self.cancel()
        self.path = None
        transitions.start_over(self.body)
        self.renew_request()

    def _adopt(self, request: Request) -> None:
        body, path = self.body, request.path
        if request is not self._request:
            return
        self._request = self._outdated = None
        self._cancel_provisional()
        body.is_asking = False
        if body.route.trip != self._asked_for or not replanning.can_use_path(body):
            return
        # Where a grid has no cell near the start, its path begins at the nearest, walls or no walls.
        joins = path is not None and math.dist(path[0], request.start) <= _JOINS * body.radius
        if path is not None and not joins and body.mover.cost(-1, *request.start, *path[0]) == math.inf:
            path = None
        goal, is_complete = request.goal, path is not None and path.complete
        if path is not None and body.route.trip == Trip.TO_GOAL:
            goal, is_complete = self.plan.found(self, path, goal)
        if not self._is_worth_walking(path, is_complete) or path is None:
            return
        if body.state in (State.HELD, State.UNREACHABLE):
            transitions.resume(body)
        points, links, was_standing = path.points, path.links, not body.route.active
        if joins and request.start == self.position:
            body.x, body.y = points[0]
        first = 0 if 0 in links or not joins else 2 if self._may_skip_first_cell(path) else 1
        if self.is_provisional:
            first = self._waypoint_ahead(path, first)
        replanning.adopt(body, points, links, path.cost, is_complete, first, goal)
        self.path, self._path_end, self.is_provisional = path, points[-1], False
        if self._asked_in != self.walker.ground.scene.version and body.route.sighted:
            check_route(body, None, 0.0)
            if not is_complete:
                body.route.worsen(Condition.DOUBTFUL)
        if was_standing and body.route.trip == Trip.TO_GOAL:
            self.look_ahead()

    def _is_walking(self) -> bool:
        return self.body.state == State.WALKING and self.body.route.trip == Trip.TO_GOAL

    def _cancel_provisional(self) -> None:
        self._tries = 0
        if self._provisional_request is not None:
            self._provisional_request.cancel()
            self._provisional_request = None

    def _adopt_provisional(self, request: Request) -> None:
        """The body may arrive by it. Only the real search tells that it cannot, or where to stand at a shape."""
        body, path = self.body, request.path
        if request is not self._provisional_request:
            return
        self._provisional_request = None
        if path is None or not self._is_walking() or math.dist(path[0], request.start) > _JOINS * body.radius:
            return
        first = self._waypoint_ahead(path, 0 if 0 in path.links else 1)
        replanning.adopt(body, path.points, path.links, path.cost, path.complete, first, request.goal)
        self.path, self._path_end, self.is_provisional = path, path[-1], True
        if self._asked_in != self.walker.ground.scene.version and body.route.sighted:
            check_route(body, None, 0.0)
        if not path.complete or body.goal.shape is not None:
            transitions.lose_goal(body)
        self.look_ahead()

    def _waypoint_ahead(self, path: Path, first: int) -> int:
        """The end of the nearest leg, for a body that has walked on since the search began. It need not turn back."""
        points, links, here, body = path.points, path.links, self.position, self.body
        best, least, left = first, math.inf, 2 * math.dist(points[0], here)
        for index in range(max(first, 1), len(points)):
            if left <= 0 or index - 1 in links:
                break
            gap = line_distance(*points[index - 1], *points[index], *here)
            if gap <= least and body.cost_to(*points[index]) < math.inf:
                best, least = index, gap
            left -= math.dist(points[index - 1], points[index])
        return best

    def _is_worth_walking(self, path: Path | None, is_complete: bool) -> bool:
        """Whether to take a path. If not, the walk is ended here."""
        body = self.body
        if body.route.trip == Trip.TO_POST:
            if not is_complete:
                body.goal.returns = 0
                transitions.end_trip(body)
            return is_complete
        if body.state == State.UNREACHABLE:
            post = (body.goal.post_x, body.goal.post_y)
            if is_complete or (
                path and path.length > _WORTH_WALKING * body.size and math.dist(path[-1], post) > body.size
            ):
                return True
            path = None
        if path is None:
            transitions.give_up(body)
        return path is not None

    def _may_skip_first_cell(self, path: Path) -> bool:
        """A grid path starts by its cell's centre, which would turn a walking body back at each replan."""
        is_under_way = self.body.route.active or self.body.velocity_x or self.body.velocity_y
        if (
            not (self.walker.options["method"] == "grid" and is_under_way and len(path) > 2)
            or 1 in path.links
        ):
            return False
        cost = self.body.mover.cost
        start, centre, onward = path[:3]
        direct = cost(-1, *start, *onward)
        return direct < math.inf and direct <= 1.001 * (
            cost(-1, *start, *centre) + cost(-1, *centre, *onward)
        )
