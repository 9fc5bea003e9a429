"""Pilot: the part of an agent that needs Python. It stands the body on a mesh, asks for paths and crosses links."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, Protocol

from .._core.arguments import Point
from ..features import Link
from ..mesh.navmesh import NavMesh
from ..path import Path, make_path
from ..scene.query_filter import QueryFilter, as_filter
from ..scheduling.request import LateCorridor, Request, SearchOptions
from . import replanning, transitions
from .body import Body
from .edit_reactions import check_route
from .orders import Order
from .services import Services
from .states import Condition, State, Trip

#: The seconds between two searches of one body for a better way than the one that it has.
_DOUBT_INTERVAL = 0.5


class Duty(Protocol):
    """What a pilot needs of the task that carries out its order."""

    order: Any

    def start(self) -> None: ...

    def supplies_path(self) -> bool: ...

    def search_options(self) -> SearchOptions | None: ...

    def found(self, path: Path, goal: Point) -> tuple[Point, bool]: ...

    def ended(self, has_arrived: bool) -> bool: ...

    def stuck(self) -> bool: ...

    def forget_floor(self) -> None: ...


def no_room(radius: float, point: Point) -> ValueError:
    """The error for a body that cannot be put at a point."""
    return ValueError(
        f"there is no place where an agent of radius {radius:g} fits, "
        f"at ({point[0]:g}, {point[1]:g}) or anywhere on that side of the walls"
    )


def _find_again(services: Services, settings: Mapping[str, Any], start: Point, goal: Point) -> Path | None:
    options = {name: settings[name] for name in ("method", "terrain", "links", "opens")}
    return services.pathfinders.mesh(settings["radius"]).find_path(start, goal, **options)


class Pilot:
    """Its caller holds the world's lock, and has checked all arguments."""

    #: These two are set whenever the body is not unplaced.
    mesh: NavMesh
    search_options: SearchOptions

    def __init__(self, services: Services, agent: Any, settings: Mapping[str, Any], position: Point) -> None:
        """`settings` is the agent's own table of options, which goes on changing."""
        self.services = services
        self.agent = agent
        self.settings = settings
        self.body = Body()
        self.body.pilot = self
        self.body.x, self.body.y = self.body.was_x, self.body.was_y = position
        self.filter = services.scene.usual_filter
        #: What carries out the order, and what waits to carry out the next ones.
        self.task: Duty | None = None
        self.queue: list[Duty] = []
        self.path: Path | None = None
        self._request: Request | None = None
        self._link_exit = position
        self._asked_in = self._asked_for = 0  # the scene's version, and the trip

    @property
    def position(self) -> Point:
        return (self.body.x, self.body.y)

    @property
    def order(self) -> Order | None:
        return None if self.task is None else self.task.order

    @property
    def ground(self) -> dict[str, Any]:
        """The options of a query that say where it may stand."""
        return {"terrain": self.settings["terrain"], "opens": self.settings["opens"]}

    def fit(self, must_have_room: bool = True) -> None:
        """Chooses the mesh for the settings, and stands the body on it. If that fails, nothing has changed."""
        body, services, settings = self.body, self.services, self.settings
        radius, query_filter = settings["radius"], self.new_filter()
        mesh = services.pathfinders.ready_mesh(radius)
        was_unplaced = body.state == State.UNPLACED
        if mesh is not None:
            place = mesh.nearest(self.position, **self.ground)
            if place is None and must_have_room:
                raise no_room(radius, self.position)
            self._take_mesh(mesh, query_filter)
            if body.state != State.CROSSING and place is not None:
                body.x, body.y = place
        self.take_filter(query_filter, mesh is not None)
        if mesh is None:
            self.cancel()
            if body.state == State.CROSSING:
                body.x, body.y = self._link_exit
            transitions.unplace(body)
        elif was_unplaced:
            transitions.halt(body)
            if self.task is not None:
                self.task.start()
        else:
            self.replan()

    def leave_mesh(self) -> None:
        """Lets go of all that holds a mesh. Until `return_to_mesh`, it may only be read."""
        self.cancel()
        self.body.mover = self.mesh = self.search_options = None  # type: ignore[assignment]
        if (path := self.path) is not None and self.settings["method"] != "grid":
            again = partial(_find_again, self.services, self.settings, path._found[0], path._found[-1])
            self.path = make_path(
                path._found, path.length, path.cost, path.complete, path.links or None, LateCorridor(again)
            )

    def return_to_mesh(self) -> None:
        if self.body.state != State.UNPLACED:
            self._take_mesh(self.services.pathfinders.mesh(self.settings["radius"]), self.filter)
            self.body.triangle = -1

    def _take_mesh(self, mesh: NavMesh, query_filter: QueryFilter) -> None:
        pathfinders, settings = self.services.pathfinders, self.settings
        options = {"partial": True, "links": settings["links"], **self.ground}
        if settings["method"] == "grid":
            grid = pathfinders.grid(settings["radius"], settings["cell_size"], settings["diagonal"])
            search_options = SearchOptions(grid, options)
        else:
            search_options = SearchOptions(mesh, {**options, "method": settings["method"]})
        self.mesh, self.body.mover = mesh, pathfinders.mover(mesh, query_filter)
        self.search_options = self.services.shared.setdefault(search_options.key, search_options)

    def new_filter(self) -> QueryFilter:
        """The filter for its settings, on the present scene."""
        settings, usual = self.settings, self.services.scene.usual_filter
        return as_filter(usual, settings["terrain"], settings["links"], settings["opens"])

    def take_filter(self, query_filter: QueryFilter, is_placed: bool) -> None:
        """Sets all that follows from the filter, the radius and the level's size."""
        body, radius = self.body, self.settings["radius"]
        self.filter = query_filter
        left, top, right, bottom = self.services.scene.level.bounds
        body.radius = radius
        body.size = max(radius, 1e-6 * (right - left)) if radius else max(right - left, bottom - top) / 500
        body.takes_links = self.settings["links"]
        body.steering.clearance = 0.0
        body.goal.returns = 0
        self.services.note_fit(body, query_filter, is_placed)

    def take(self, task: Duty | None) -> None:
        """Makes a task the present one. The queue stays as it is."""
        self.task = task
        if task is None:
            self.halt()
        elif self.body.state != State.UNPLACED:
            task.start()

    def take_next(self) -> None:
        self.take(self.queue.pop(0) if self.queue else None)

    def halt(self) -> None:
        """Stands still, with no goal."""
        if self.body.state == State.CROSSING:
            self.put(self.position)
        self.cancel()
        self.path = None
        if self.body.state != State.UNPLACED:
            transitions.halt(self.body)

    def remove(self) -> None:
        """Leaves the world, and lets go of its mesh."""
        transitions.remove(self.body)
        self.services.forget(self.body)
        self.services.crowd.note_removal()
        self.path = None
        self.leave_mesh()
        self.agent = self.body.pilot = None

    def set_off(self, within: float = 0.0) -> None:
        """Begins a walk, whose goal is to be given next."""
        body = self.body
        transitions.set_off(body)
        body.goal.stopping_distance = body.goal.within = within
        if not body.route.active:
            self.path = None

    def aim_at(self, goal: Point, is_twitch: bool = False) -> None:
        """Takes a goal, and asks for a path unless a straight line is plainly the best.

        `is_twitch` says that the game moves the goal in every frame.
        """
        body, method = self.body, self.settings["method"]
        was_standing = not body.route.active
        is_bent = replanning.aim_at(body, goal[0], goal[1], method != "grid" or is_twitch)
        if is_bent and method == "exact" and replanning.is_unbeatable(body, self.services.has_shortcuts):
            self.cancel()
            start, length = self.position, body.remaining()
            self.take_path([start, body.route.points_from(body.route.last)[0]], {}, length, goal)
        elif (
            not is_bent
            or method == "exact"
            or self.path is None
            or math.dist(goal, self.path._found[-1]) > body.size
        ):
            # For a mere twitch of the goal, an inexact method might switch between routes again and again.
            if body.route.trip < Trip.ASIDE:
                body.route.worsen(Condition.STALE)
            self.renew_request()
        if was_standing:
            self.look_ahead()

    def take_path(self, points: list[Point], links: dict[int, Link], cost: float, goal: Point) -> None:
        """Takes a path that came from no search of its own."""
        replanning.adopt(self.body, points, links, cost, True, 0 if 0 in links else 1, goal)
        length = self.body.remaining()
        tracer = (
            LateCorridor(partial(self.mesh.find_path, points[0], points[-1])) if len(points) == 2 else None
        )
        self.path = make_path(points, length, cost, True, links or None, tracer)

    def look_ahead(self) -> None:
        """Faces along a new route at once."""
        body = self.body
        run, rise = body.route.aim_x - body.x, body.route.aim_y - body.y
        if (
            body.route.active
            and body.turn_rate == math.inf
            and (gap := math.hypot(run, rise)) > 0.1 * body.size
        ):
            body.facing_x, body.facing_y = run / gap, rise / gap

    def renew_request(self) -> None:
        """Asks for a path if one is needed. A search that has begun may finish, as its goal may move for ever."""
        body = self.body
        if self._request is None or not self._request.started:
            body.is_asking = False
            if replanning.needs_path(body, self.services.has_shortcuts):
                self.ask()
            else:
                self.cancel()

    def ask(self) -> None:
        body, task = self.body, self.task if self.body.route.trip == Trip.TO_GOAL else None
        if body.route.condition == Condition.DOUBTFUL:
            body.progress.search_at = body.age + _DOUBT_INTERVAL
        if task is not None and task.supplies_path():
            return
        options = (task and task.search_options()) or self.search_options
        goal = (body.goal.x, body.goal.y)
        self._request = self.request(options, self, goal, self, self._adopt)
        self._asked_in, self._asked_for = self.services.scene.version, body.route.trip
        body.is_asking = True

    def request(
        self,
        options: SearchOptions,
        start: Any,
        goal: Point,
        owner: object,
        on_done: Callable[[Request], None],
    ) -> Request:
        request = Request(options, start, goal, self.settings["priority"], owner, on_done)
        self.services.scheduler._enqueue(request)
        return request

    def walk_to(self, point: Point) -> list[Point] | None:
        """The way on foot to a point close by, found at once."""
        path = self.mesh.find_path(self.position, point, links=False, **self.ground)
        return None if path is None else [self.position, *path._found[1:]]

    def heed_priority(self) -> None:
        """Applies a new priority to a request that is waiting."""
        if self._request is not None and not self._request.started:
            self.ask()

    def cancel(self) -> None:
        if self._request is not None:
            self._request.cancel()
            self._request = None
        self.body.is_asking = False

    def replan(self) -> None:
        """Throws away the route and any search, and starts on the same goal afresh."""
        self.cancel()
        self.path = None
        transitions.start_over(self.body)
        self.renew_request()

    def put(self, point: Point) -> bool:
        """Stands the body on the nearest floor to a point. Where there is no room, it says so and does nothing."""
        body, place = self.body, None
        if body.state != State.UNPLACED:
            body.triangle = body.mover.locate(body.triangle, point[0], point[1])
            if body.triangle < 0:
                place = self.mesh.nearest(point, **self.ground)
                if place is None:
                    return False
        body.x, body.y = place or point
        body.route.sighted = False
        body.goal.returns = 0
        if body in self.services.key_holders:
            body.door_gap = 0.0
        return True

    def step_out(self) -> bool:
        """Gets the body out from under an obstacle, unless there is no room on its side of the walls."""
        if not self.put(self.position):
            return False
        self.replan()
        return True

    def enter_link(self) -> Link:
        """Notes where the link that the body has reached comes out."""
        route = self.body.route
        self._link_exit = (route.x(route.next + 1), route.y(route.next + 1))
        self.cancel()
        link: Link = route.links[route.next]
        return link

    def cross(self) -> None:
        """Puts the body at the far end of its link, to walk on from there."""
        body, route = self.body, self.body.route
        transitions.leave_link(body)
        self.put(self._link_exit)
        if route.condition >= Condition.STALE or self.position != self._link_exit:
            self.replan()
        else:
            route.head_for(route.next + 1)
            route.sighted = True

    def _adopt(self, request: Request) -> None:
        body, path = self.body, request.path
        if request is not self._request:
            return
        self._request = None
        body.is_asking = False
        if body.route.trip != self._asked_for or not replanning.can_use_path(body):
            return
        # Where a grid has no cell near the start, its path begins at the nearest, walls or no walls.
        joins = path is not None and math.dist(path._found[0], request.start) <= 0.2 * body.radius
        if (
            path is not None
            and not joins
            and body.mover.cost(-1, *request.start, *path._found[0]) == math.inf
        ):
            path = None
        goal, is_complete = request.goal, path is not None and path.complete
        if path is not None and self.task is not None and body.route.trip == Trip.TO_GOAL:
            goal, is_complete = self.task.found(path, goal)
        if not self._is_worth_walking(path, is_complete) or path is None:
            return
        if body.state in (State.HELD, State.UNREACHABLE):
            transitions.resume(body)
        if joins and request.start == self.position:
            body.x, body.y = path._found[0]
        links, was_standing = path.links, not body.route.active
        first = 0 if 0 in links or not joins else 2 if self._may_skip_first_cell(path) else 1
        replanning.adopt(body, path._found, links, path.cost, is_complete, first, goal)
        self.path = path
        if self._asked_in != self.services.scene.version and body.route.sighted:
            check_route(body, None, 0.0)
            if not is_complete:
                body.route.worsen(Condition.DOUBTFUL)
        if was_standing and body.route.trip == Trip.TO_GOAL:
            self.look_ahead()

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
                path and path.length > 4 * body.size and math.dist(path._found[-1], post) > body.size
            ):
                return True
            path = None
        if path is None:
            transitions.give_up(body)
        return path is not None

    def _may_skip_first_cell(self, path: Path) -> bool:
        """A grid path starts by its cell's centre, which would turn a walking body back at each replan."""
        is_under_way = self.settings["method"] == "grid" and self.body.route.active
        if not (is_under_way and len(path._found) > 2) or 1 in path.links:
            return False
        cost = self.body.mover.cost
        start, centre, onward = path._found[:3]
        direct = cost(-1, *start, *onward)
        return direct < math.inf and direct <= 1.001 * (
            cost(-1, *start, *centre) + cost(-1, *centre, *onward)
        )
