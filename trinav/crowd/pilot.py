"""Pilot: the part of an agent that needs Python, such as asking for paths and crossing links."""

from __future__ import annotations

import math
from functools import partial
from typing import Any

from .._core.arguments import Point
from ..features import Link
from ..mesh.navmesh import NavMesh
from ..path import Path, make_path
from ..scene.query_filter import TerrainCosts, as_filter
from ..scene.scene import Scene
from ..scheduling.request import LateCorridor, Request, SearchOptions
from ..scheduling.scheduler import Scheduler
from . import orders
from .body import Body
from .codes import CROSSING, IDLE, WALKING
from .pathfinders import Pathfinders
from .waypoints import Waypoints


def no_room(radius: float, point: Point) -> ValueError:
    """The error for a body that cannot be put at a point."""
    return ValueError(
        f"there is no place where an agent of radius {radius:g} fits, "
        f"at ({point[0]:g}, {point[1]:g}) or anywhere on that side of the walls"
    )


class Pilot:
    """Its caller holds the world's lock, and has checked all arguments."""

    mesh: NavMesh
    body: Body
    _search_options: SearchOptions

    def __init__(self, scene: Scene, scheduler: Scheduler, pathfinders: Pathfinders) -> None:
        self._scene = scene
        self._scheduler = scheduler
        self._pathfinders = pathfinders
        self._terrain: TerrainCosts | None = None
        self._request: Request | None = None
        self._link_exit: Point = (0.0, 0.0)
        self.on_grid = self._is_exact = False
        self._priority = 0.0
        self.path: Path | None = None

    @property
    def position(self) -> Point:
        return (self.body.x, self.body.y)

    def fit(
        self,
        point: Point,
        radius: float,
        method: str,
        terrain: TerrainCosts | None,
        links: bool,
        cell_size: float | None,
    ) -> None:
        """Chooses the mesh, and stands the body on it. If that fails, nothing has changed."""
        mesh = self._pathfinders.mesh(radius)
        mover = self._pathfinders.mover(mesh, as_filter(self._scene.usual_filter, terrain, links, ()))
        place = mesh.nearest(point, terrain=terrain)
        if place is None:
            raise no_room(radius, point)
        options: dict[str, Any] = {"partial": True, "terrain": terrain, "links": links}
        if method == "grid":
            self._search_options = SearchOptions(self._pathfinders.grid(radius, cell_size), options)
        else:
            self._search_options = SearchOptions(mesh, {**options, "method": method})
        self.mesh = mesh
        self.on_grid = method == "grid"
        self._is_exact = method == "exact"
        self._terrain = terrain
        if not hasattr(self, "body"):
            self.body = Body(mover)
        body = self.body
        body.mover = mover
        body.radius = radius
        left, top, right, bottom = mesh.level.bounds
        body.size = max(radius, 1e-6 * (right - left)) if radius else max(right - left, bottom - top) / 500
        body.has_links = links and bool(self._scene.links)
        body.clearance = 0.0
        body.posted = False
        if body.mode != CROSSING:
            body.x, body.y = place
        self.replan()

    def aim_at(self, goal: Point, may_head_straight: bool) -> None:
        """Takes a goal, and asks for a path unless a straight line is plainly the best."""
        body = self.body
        bent = orders.aim_at(body, goal[0], goal[1], may_head_straight)
        if bent and self._is_exact and orders.is_unbeatable(body):
            self.cancel()
            body.wants_path = False
            start, length = self.position, body.remaining()
            tracer = LateCorridor(partial(self.mesh.find_path, start, goal))
            self.path = make_path([start, goal], length, length, True, None, tracer)
        elif (
            not bent
            or self._is_exact
            or self.path is None
            or math.dist(goal, self.path._found[-1]) > body.size
        ):
            # For a mere twitch of the goal, an inexact method might switch between routes again and again.
            self.ask()

    def ask(self) -> None:
        """Asks for a path. A search that has begun is let finish, or a moving goal might never get one."""
        body = self.body
        body.wants_path = True
        if body.mode != CROSSING and (self._request is None or not self._request.started):
            goal = (body.goal_x, body.goal_y)
            self._request = Request(self._search_options, self, goal, self._priority, self, self._adopt)
            self._scheduler._enqueue(self._request)
            body.asking = True

    def set_priority(self, priority: float) -> None:
        """It also applies to a request that is waiting."""
        if priority != self._priority:
            self._priority = priority
            if self._request is not None:
                self.ask()

    def cancel(self) -> None:
        if self._request is not None:
            self._request.cancel()
            self._request = None
            self.body.asking = False

    def drop_route(self) -> None:
        self.path = self.body.route = None
        self.body.on_route = self.body.final = False

    def replan(self) -> None:
        """Throws away the route and any search, and starts on the same order afresh."""
        body = self.body
        self.cancel()
        if body.returning:
            orders.halt(body)
        self.drop_route()
        if body.mode == IDLE and body.target is not None:
            body.mode = WALKING
        if body.mode in (WALKING, CROSSING) or body.thwarted:
            orders.restart_progress(body)
            self.ask()

    def put(self, point: Point) -> bool:
        """Stands the body on the nearest floor to a point. Where there is no room, it says so and does nothing."""
        body = self.body
        body.triangle = body.mover.locate(body.triangle, point[0], point[1])
        place = point if body.triangle >= 0 else self.mesh.nearest(point, terrain=self._terrain)
        if place is None:
            return False
        body.x, body.y = place
        body.sighted = body.posted = False
        if body.mode == IDLE:
            body.place_x = body.place_y = math.inf
        return True

    def step_out(self) -> bool:
        """Gets the body out from under an obstacle, unless there is no room on its side of the walls."""
        if not self.put(self.position):
            return False
        self.replan()
        return True

    def enter_link(self) -> Link:
        """Notes where the link that the body has reached comes out."""
        body, route = self.body, self.body.route
        assert route is not None
        self._link_exit = (route.x(body.next + 1), route.y(body.next + 1))
        self.cancel()
        link: Link = route.links[body.next]
        return link

    def cross(self) -> None:
        """Puts the body at the far end of its link, to walk on from there."""
        body, route = self.body, self.body.route
        body.mode = WALKING
        self.put(self._link_exit)
        if route is None or not route.whole or body.wants_path or self.position != self._link_exit:
            self.replan()
        else:
            body.head_for(body.next + 1)
            body.sighted = True
            orders.restart_progress(body)

    def _adopt(self, request: Request) -> None:
        body, path = self.body, request.path
        self._request = None
        body.asking = body.wants_path = False
        # Where a grid has no cell near the start, its path begins at the nearest, walls or no walls.
        joins = path is not None and math.dist(path._found[0], request.start) <= 0.2 * body.radius
        if (
            path is not None
            and not joins
            and body.mover.cost(-1, *request.start, *path._found[0]) == math.inf
        ):
            path = None
        if body.mode == IDLE:
            if not body.thwarted or path is None or (not path.complete and path.length < 4 * body.size):
                return
            orders.restart_progress(body)
        elif path is None:
            self.drop_route()
            orders.finish(body, False)
            return
        if joins and request.start == self.position:
            body.x, body.y = path._found[0]
        links = path.links
        first = 0 if 0 in links or not joins else 2 if self._may_skip_first_cell(path) else 1
        orders.adopt(body, Waypoints(path._found, links, path.cost, path.complete), first, *request.goal)
        self.path = path

    def _may_skip_first_cell(self, path: Path) -> bool:
        """A grid path starts by its cell's centre, which would turn a walking body back at each replan."""
        if not (self.on_grid and self.body.on_route and len(path._found) > 2) or 1 in path.links:
            return False
        cost = self.body.mover.cost
        start, centre, onward = path._found[:3]
        direct = cost(-1, *start, *onward)
        return direct < math.inf and direct <= 1.001 * (
            cost(-1, *start, *centre) + cost(-1, *centre, *onward)
        )
