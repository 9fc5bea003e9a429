"""Footing: keeps a walker on its floor, whatever the game or an edit does to it."""

from __future__ import annotations

import math
import weakref
from collections import deque
from collections.abc import Iterator
from itertools import islice
from typing import Any

from ..._core.arguments import Point, as_number, as_point
from ...features import Link
from ...geometry.spacing import Spacing
from ...mesh.navmesh import NavMesh
from ...scene.body_outline import BodyOutline
from ...scene.query_filter import QueryFilter
from ...scheduling.request import SearchOptions
from ...storage.plain_data import Record
from ..body import transitions
from ..body.body import Body
from ..body.path_following import look
from ..body.states import INSTANT, State, Trip
from ..ground import Ground
from ..locomotion import Listener, Locomotion
from .doors import open_doors
from .plans import GroupRoute, SlowPlans
from .router import Router
from .shortcuts import Shortcuts

#: Put farther than this many sizes from the line of its latest step, a body searches afresh.
_TELEPORT = 4.0
#: A stroll toward a wall ends at this share of the way to it.
_SHORT_OF_WALL = 0.9
#: The distance between the places that `places_near` gives, in sizes.
_PLACE_STEP = 1.2
#: One that comes out of a link tries this many of them, which is three rings, to get clear of others.
_MOST_PLACES_AT_EXIT = 37


class Roster:
    """The walkers of one map that need attention in an update, and what they all share."""

    def __init__(self, ground: Ground) -> None:
        self.shortcuts = Shortcuts(ground)
        self.slow_plans = SlowPlans(ground)
        #: Those who wait for their mesh; those who are off its floor; and those who have keys.
        self.unplaced: dict[Footing, None] = {}
        self.off_floor: dict[Footing, None] = {}
        self.key_holders: dict[Footing, None] = {}
        #: Those who walk on the last level's mesh, guarded by the outlines of this one, whose mesh is being built.
        self.guarded: dict[Footing, None] = {}
        #: The names of the terrains for which one has had a cost of its own.
        self.repriced_terrain: set[str] = set()
        #: Those whose goal is a thing that may be moved, and the routes of groups.
        self.bound_for_things: weakref.WeakSet[Footing] = weakref.WeakSet()
        self.group_routes: weakref.WeakSet[GroupRoute] = weakref.WeakSet()

    def forget(self, walker: Footing) -> None:
        for part in self.unplaced, self.off_floor, self.key_holders, self.guarded:
            part.pop(walker, None)
        walker.body.door_gap = math.inf


class Footing(Locomotion):
    """While its body is unplaced, it waits for its mesh, waits for room, or is walking out of forbidden terrain."""

    FITTED = frozenset(["radius", "size", "method", "terrain", "links", "cell_size", "diagonal", "opens"])

    def __init__(
        self, ground: Ground, body: Body, options: dict[str, Any], listener: Listener, roster: Roster
    ) -> None:
        super().__init__(ground, body, options, listener)
        self.router = Router(self, roster.shortcuts)
        self.filter = ground.scene.usual_filter
        self._roster = roster
        self._link_exit = self.position
        #: The points ahead of it on its way out of forbidden terrain.
        self._way_out: list[Point] = []

    @property
    def can_search(self) -> bool:
        return self not in self._roster.guarded

    def place_at(self, point: Point) -> Point | None:
        return point if self.body.mover.locate(-1, *point) >= 0 else None

    def nearest_place(self, point: Point) -> Point | None:
        place = self.place_at(point) or self._unmeshed_place(point)
        return place or self.router.mesh._place_outside(point, self.filter)

    def place_toward(self, start: Point, end: Point) -> Point:
        hit = self.body.mover.cast(*start, *end)
        if hit is None:
            return end
        (x, y), (hit_x, hit_y) = start, hit.point
        length = math.hypot(hit_x - x, hit_y - y)
        share = max(_SHORT_OF_WALL, 1.0 - self.body.size / length) if length else 0.0
        return (x + share * (hit_x - x), y + share * (hit_y - y))

    def places_near(self, seeds: list[Point]) -> Iterator[Point]:
        mover, step = self.body.mover, _PLACE_STEP * self.body.size
        moves = [(step * math.cos(n * math.tau / 6), step * math.sin(n * math.tau / 6)) for n in range(6)]
        frontier, reached = deque(seeds), Spacing(self.body.size)
        while frontier:
            x, y = point = frontier.popleft()
            yield point
            for run, rise in moves:
                if mover.slide(-1, x, y, x + run, y + rise) >= 0 and reached.is_free(mover.x, mover.y):
                    frontier.append((mover.x, mover.y))
                    reached.add(frontier[-1])

    def line_cost(self, start: Point, end: Point) -> float:
        return self.body.mover.cost(-1, *start, *end)

    def fit(self, must_have_room: bool = True) -> None:
        body, query_filter = self.body, self.new_filter()
        mesh = self.ground.pathfinders.ready_mesh(self.outline, query_filter)
        if mesh is None or self._waits_for_grid():
            self.take_filter(query_filter)
            if body.state == State.CROSSING:
                body.x, body.y = self._link_exit
            self._unplace(self._roster.unplaced)
            return
        is_new = must_have_room and not self.is_ready and self not in self._roster.off_floor
        place = self._nearest_floor(mesh, query_filter, self.position) if must_have_room else None
        self._take_mesh(mesh, query_filter)
        self.take_filter(query_filter)
        if is_new and place is not None:
            body.x, body.y = place
        if body.state == State.CROSSING:
            self.router.replan()
        else:
            self.find_footing()

    def put(self, point: Point) -> None:
        body, before = self.body, self.position
        if (
            body.state == State.CROSSING or self in self._roster.unplaced
        ):  # an animation may carry it over anything
            body.x, body.y = point
        elif (
            not self.is_ready and math.dist(point, before) <= body.size
        ):  # the game's own body, on its way out
            body.x, body.y = point
            self.find_footing()
        elif point != before:
            body.triangle = body.mover.locate(body.triangle, *point)
            has_room = body.triangle >= 0 or self._unmeshed_place(point) is not None
            self._stand_at(point if has_room else self._nearest_floor(self.router.mesh, self.filter, point))
            was = (body.was_x, body.was_y)
            jump = 0.5 * (math.dist(point, before) + math.dist(point, was) - math.dist(was, before))
            if jump > _TELEPORT * body.size or not self.is_ready:
                self._end_push()
                self.find_footing()
            self.note_jump(jump)
        self.ground.bodies.disturb()

    def push(self, offset: Point, seconds: float = 0.0) -> None:
        body = self.body
        if body.state == State.CROSSING or not self.is_ready or not any(offset):
            return
        if body.mover.locate(body.triangle, body.x, body.y) < 0:  # an edit has come since the last update
            self.find_footing()
        if not self.is_ready:
            return
        before = self.position
        self._stand_at(before)
        body.steering.clearance = 0.0
        if seconds > INSTANT:
            body.push_x, body.push_y = body.push_x + offset[0], body.push_y + offset[1]
            body.push_time = max(body.push_time, seconds)
            return
        self.ground.bodies.push(body, *offset)
        if self in self._roster.key_holders:
            open_doors(self, self.filter, [before, self.position])
        self.note_jump(math.dist(before, self.position))

    def enter_link(self) -> Link:
        """Notes where the link that the body has reached comes out."""
        route = self.body.route
        self._link_exit = (route.x(route.next + 1), route.y(route.next + 1))
        self.router.cancel()
        link: Link = route.links[route.next]
        return link

    def cross(self) -> None:
        body, route = self.body, self.body.route
        if body.state != State.CROSSING:
            return
        transitions.leave_link(body)
        self._stand_at(self._link_exit)
        if self.is_ready and body.solid:
            self._stand_beside_others()
        self.ground.bodies.disturb()
        if not self.is_ready:
            return
        if route.is_stale() or self.position != self._link_exit:
            self.router.replan()
        else:
            route.head_for(route.next + 1)
            route.sighted = True

    def save(self) -> dict[str, Any]:
        body, record = self.body, super().save()
        if body.state == State.CROSSING:
            record["link_exit"] = list(self._link_exit)
        if body.push_time:
            record["push"] = {"offset": [body.push_x, body.push_y], "seconds": body.push_time}
        return record

    def load_place(self, record: Record) -> None:
        if "link_exit" in record:
            self.body.x, self.body.y = record.read("link_exit", as_point)
        super().load_place(record)

    def load_motion(self, record: Record) -> None:
        body = self.body
        if "link_exit" in record and self.is_ready:
            self.router.cancel()
            self._link_exit = self.position
            if body.state != State.WALKING:
                body.goal.x, body.goal.y = self.position
            body.route.clear()
            transitions.enter_link(body)
            body.news = 0  # the game has been told
            body.x, body.y = body.was_x, body.was_y = record.read("position", as_point)
        if "push" in record:
            with record.record("push") as push:
                self.push(push.read("offset", as_point), push.read("seconds", as_number, 0))
        super().load_motion(record)

    def take_filter(self, query_filter: QueryFilter) -> None:
        """Sets all that follows from the filter, the outline and the level's size."""
        body, roster = self.body, self._roster
        self.filter = query_filter
        self.take_outline()
        body.takes_links = self.options["links"]
        body.steering.clearance = 0.0
        body.goal.returns = 0
        roster.forget(self)
        if query_filter.opens or query_filter.opens_all:
            roster.key_holders[self] = None
            body.door_gap = 0.0
        roster.repriced_terrain.update([name for name, _ in query_filter.terrain])
        self.ground.bodies.disturb()

    def find_footing(self) -> None:
        """Goes on afresh from where the body is, once it has got out from under whatever covers it."""
        body = self.body
        self._stand_at(self.position)
        if self.is_ready:
            self.router.replan()
        elif body.triangle >= 0:
            self._roster.off_floor.pop(self, None)
            self._way_out, self.is_ready = [], True
            transitions.halt(body)
            self.listener.ready()

    def walk_out(self, dt: float) -> None:
        """Moves on along its way out of forbidden terrain, if it has one."""
        body, way, (x, y) = self.body, self._way_out, self.position
        left = 0.0 if self.is_paused else body.speed * dt
        if not way:
            self.listener.stranded()
        if not (way and left):
            return
        while way and (gap := math.dist(self.position, way[0])) <= left:
            body.x, body.y = way.pop(0)
            left -= gap
        if way:
            body.x += (way[0][0] - body.x) * left / gap
            body.y += (way[0][1] - body.y) * left / gap
        if self.position != (x, y):
            body.velocity_x, body.velocity_y = body.moved_x, body.moved_y = (
                (body.x - x) / dt,
                (body.y - y) / dt,
            )
            body.heading_x, body.heading_y = body.moved_x, body.moved_y
            body.facing_x, body.facing_y = body.moved_x / body.speed, body.moved_y / body.speed
        self.ground.bodies.disturb()
        if not way:
            self.find_footing()

    def _stand_at(self, point: Point) -> None:
        """Out of an obstacle it is lifted at once. Out of forbidden terrain it must walk. With no room, it waits."""
        body = self.body
        body.x, body.y = point
        body.route.sighted = False
        body.goal.returns = 0
        if self in self._roster.key_holders:
            body.door_gap = 0.0
        body.triangle = body.mover.locate(body.triangle, *point)
        if body.triangle >= 0:
            return
        if not self.can_search:
            self._stand_guarded(point)
            return
        way = self.router.mesh._way_out(point, self.filter)
        if way is not None and not body.mover.is_on_forbidden(*point):
            body.x, body.y = way[-1]
            body.triangle = body.mover.locate(-1, *way[-1])
        if body.triangle < 0:
            self._unplace(self._roster.off_floor)
            self._way_out = [] if way is None else way[1:]

    def _stand_guarded(self, point: Point) -> None:
        """Where only the new level has floor, it waits for the mesh. If it takes that to find room, it is built now."""
        body, roster, place = self.body, self._roster, self._unmeshed_place(point)
        if place is None:
            del roster.guarded[self]
            self._take_mesh(self.router.mesh, self.filter)
            self._stand_at(point)
            return
        body.x, body.y = place
        body.triangle = body.mover.locate(-1, *place)
        if body.triangle < 0:
            roster.off_floor.pop(self, None)
            self._unplace(roster.unplaced)

    def _unmeshed_place(self, point: Point) -> Point | None:
        guard = self.body.mover.guard
        return None if guard is None else guard.way_out(point)

    def _stand_beside_others(self) -> None:
        """Moves to the nearest free place, if somebody is in the way. In a throng there may be none."""
        body = self.body
        for x, y in islice(self.places_near([self.position]), _MOST_PLACES_AT_EXIT):
            near = self.ground.bodies.solid_near(x, y, body.radius, body.layer)
            if all(other is body for other in near):
                if (x, y) != self.position:
                    self._stand_at((x, y))
                return

    def _end_push(self) -> None:
        self.body.push_x = self.body.push_y = self.body.push_time = 0.0

    def _unplace(self, part: dict[Footing, None]) -> None:
        was_ready, self.is_ready, self._way_out = self.is_ready, False, []
        part[self] = None
        self.router.halt()
        self._end_push()
        transitions.unplace(self.body)
        if was_ready:
            self.listener.interrupted()

    def _nearest_floor(self, mesh: NavMesh, query_filter: QueryFilter, point: Point) -> Point:
        way = mesh._way_out(point, query_filter)
        place = mesh._place_outside(point, query_filter) if way is None else way[-1]
        if place is None:
            raise ValueError(
                f"there is no place where an agent of {self.outline} fits, "
                f"at ({point[0]:g}, {point[1]:g}) or anywhere on that side of the walls"
            )
        return place

    @classmethod
    def search_options_in(cls, ground: Ground, options: dict[str, Any]) -> SearchOptions:
        pathfinders, outline = ground.pathfinders, BodyOutline(options["radius"], options["size"])
        query = {"partial": True, **{name: options[name] for name in ("links", "terrain", "opens")}}
        if options["method"] == "grid":
            how = SearchOptions(pathfinders.grid(outline, options["cell_size"], options["diagonal"]), query)
        else:
            how = SearchOptions(pathfinders.mesh(outline), {**query, "method": options["method"]})
        shared: SearchOptions = ground.cache.setdefault(how.key, how)
        return shared

    def _waits_for_grid(self) -> bool:
        options, pathfinders = self.options, self.ground.pathfinders
        if options["method"] != "grid" or not self.ground.scene.frame:
            return False
        return not pathfinders.is_built(
            pathfinders.grid(self.outline, options["cell_size"], options["diagonal"])
        )

    def _take_mesh(self, mesh: NavMesh, query_filter: QueryFilter) -> None:
        how = self.search_options_in(self.ground, self.options)
        self.router.mesh, self.body.mover = mesh, self.ground.pathfinders.mover(mesh, query_filter)
        self.search_options = how

    def note_jump(self, jump: float) -> None:
        """`jump` is how far it is from the line of its latest step, where a game's own body would lag."""
        body = self.body
        look(body)
        if jump > body.size:
            if body.state == State.HELD:
                transitions.resume(body)
            body.progress.restart()
        is_away = body.goal.target is not None or body.route.trip == Trip.TO_POST
        if is_away and jump > 0.25 * body.size and not self.is_going:
            self.router.replan()
