"""NavMesh: the public face of the triangle mesh."""

from __future__ import annotations

import random
from collections.abc import Iterable
from typing import Any

from shapely.geometry.base import BaseGeometry

from .._core.arguments import Point, PointLike, as_choice, as_number, as_point, as_points
from .._core.compiled import allow_interrupt, warn_if_interpreted
from .._core.job import finish
from ..geometry.shapes import Shape
from ..level import Level
from ..path import Path
from ..scene.body_outline import BodyOutline, as_outline
from ..scene.query_filter import Keys, QueryFilter, TerrainCosts, as_filter
from ..scene.scene import Scene
from .areas.reach import Reach
from .build.bare_mesh import is_for_slices
from .build.triangulators import choose_triangulator
from .context import SearchContext
from .context_cache import ContextCache
from .data import codes
from .data.lattice import Array
from .dispatch import Dispatcher
from .local_queries import LocalQueries
from .planner import Planner
from .query.move_along_surface import Hit, SurfaceMover
from .query.sampling import try_points
from .sliced_search import MeshSearch

METHODS = codes.METHODS
EXACT = codes.EXACT
#: A mesh that takes no more than this to build is ready at once, even without `wait`.
_STEPS_AT_ONCE = 12_000


class NavMesh:
    """The floor as triangles, for a body of one size. It finds the shortest paths there are.

    Args:
        level: Where to walk.
        radius: How far paths keep from walls, in pixels.
        triangulator: "triangle" or "cdt". By default it is `triangle` where that is installed.
        wait: Whether to build it now. If not, `improve` builds it a little at a time. A query that comes first
            finishes the triangles, and its path is just as short, but slower to find. Even with `wait`, a large
            floor's index is finished by its first few thousand queries, or by `improve`.
        size: The width and height of an upright box, centred on the path, in place of a radius.

    A query's `terrain` gives other costs to terrains by name, where None forbids one, as in
    `terrain={"swamp": 1, "water": None}`. With `links=False` it takes no links. It may pass the
    closed doors that `opens` names, or all of them if that is True.
    """

    def __init__(
        self,
        level: Level | Scene,
        radius: float | BodyOutline = 0,
        triangulator: str | None = None,
        wait: bool = True,
        *,
        size: PointLike = None,
    ) -> None:
        scene = Scene.of(level)
        self._level = scene.level
        self._reach: Reach | None = None
        self._body = as_outline(radius, size)
        warn_if_interpreted()
        self._scene = scene
        self._lock = scene.lock
        with scene.lock:
            self._contexts = ContextCache(
                scene, choose_triangulator(triangulator), self._body, scene is level
            )
            if not is_for_slices(scene):
                self._contexts.prepare(_STEPS_AT_ONCE)
        while wait and not self._contexts.defers_labels and self.improve(10_000):
            pass

    @property
    def level(self) -> Level:
        """The level that the mesh was built on."""
        return self._level

    @property
    def radius(self) -> float:
        """How far paths keep from walls. For a box it is half the longer side."""
        self._built()
        return self._body.radius

    @property
    def size(self) -> Point | None:
        """The width and height of the box that the mesh is for, or None if it is for a radius."""
        self._built()
        return self._body.size

    def find_path(
        self,
        start: PointLike,
        goal: PointLike,
        partial: bool = False,
        method: str = "exact",
        *,
        terrain: TerrainCosts | None = None,
        links: bool = True,
        opens: Keys = (),
    ) -> Path | None:
        """The path from `start` to `goal`, or None if an end is off the floor or there is no way.

        An end that is too near a wall for the radius moves to the same side, by two radii at most. With
        `partial`, an end off the floor or a goal out of reach gives the path that comes nearest, with
        `complete` false. `method` is "exact", or "funnel" or "centroid", which may give longer paths.
        """
        first = as_point(start, "start")
        last = as_point(goal, "goal")
        number = as_choice(method, "method", METHODS)
        query_filter = self._filter(terrain, links, opens)
        self._lock.acquire()  # `with` would look up and call two Python methods
        try:
            return self._find(query_filter, first, last, bool(partial), number, 0)
        finally:
            self._lock.release()

    def find_paths(
        self,
        starts: Iterable[PointLike],
        goals: PointLike | Iterable[PointLike],
        partial: bool = False,
        method: str = "exact",
        *,
        terrain: TerrainCosts | None = None,
        links: bool = True,
        opens: Keys = (),
    ) -> list[Path | None]:
        """`find_path` for each start and its goal. Either may be one point for all, which shares the work."""
        firsts, lasts = as_points(starts, "starts"), as_points(goals, "goals")
        number = as_choice(method, "method", METHODS)
        return self._find_all(self._filter(terrain, links, opens), firsts, lasts, bool(partial), number)

    def find_nearest(
        self,
        start: PointLike,
        goals: Iterable[PointLike],
        *,
        terrain: TerrainCosts | None = None,
        links: bool = True,
        opens: Keys = (),
    ) -> Path | None:
        """The path to whichever goal is the cheapest to walk to, or None if none can be reached."""
        first = as_point(start, "start")
        lasts = as_points(goals, "goals")
        query_filter = self._filter(terrain, links, opens)
        with self._built().lock:
            if self._lacks(query_filter):
                return LocalQueries(self._contexts, query_filter).nearest(first, lasts)
            return finish(self._planner(query_filter, EXACT, True).nearest(first, lasts))

    def search(
        self,
        start: PointLike,
        goal: PointLike,
        partial: bool = False,
        method: str = "exact",
        *,
        terrain: TerrainCosts | None = None,
        links: bool = True,
        opens: Keys = (),
        shared: bool = False,
        record: bool = False,
    ) -> MeshSearch:
        """The same query as `find_path`, to be advanced a little at a time, as a Scheduler does.

        `record=True` keeps what `explored()` gives. `shared=True` says that other searches have the same goal.
        """
        number = as_choice(method, "method", METHODS)
        ends = as_point(start, "start"), as_point(goal, "goal")
        query_filter = self._filter(terrain, links, opens)
        return MeshSearch(
            self._scene, self._contexts, query_filter, ends, bool(partial), number, bool(shared), bool(record)
        )

    def improve(self, steps: int) -> int:
        """Spends about `steps` steps on the index, and gives the number used: 0 if the index is whole."""
        with self._built().lock:
            used = self._contexts.improve(steps)
            if not used:  # making one takes as long as twenty short queries
                _blocking_dispatcher(self._contexts.context(self._contexts.usual_filter, True))
            return used

    def contains(self, point: PointLike) -> bool:
        """Whether the body's centre can be at the point."""
        return self.island(point) is not None

    def island(self, point: PointLike) -> int | None:
        """A number that two points share when one can walk between them; None off the mesh. Edits renumber."""
        place = as_point(point, "point")
        with self._built().lock:
            context = self._usual()
            return context.filtered.island(context.location.triangle) if context.location.put(place) else None

    def nearest(
        self, point: PointLike, *, terrain: TerrainCosts | None = None, opens: Keys = ()
    ) -> Point | None:
        """The nearest place where the body can stand, or None if there is none.

        The way there crosses only what covers the point. From inside a wall, it may be on any side.
        """
        place = as_point(point, "point")
        way = self._way_out(place, self._filter(terrain, True, opens))
        return None if way is None else way[len(way) - 1]

    def raycast(self, start: PointLike, end: PointLike) -> Hit | None:
        """None where the body can go straight from `start` to `end`; else the `point` and `normal` where it stops."""
        a = as_point(start, "start")
        b = as_point(end, "end")
        with self._built().lock:
            return self._usual().mover.cast(a[0], a[1], b[0], b[1])

    def slide(self, start: PointLike, end: PointLike) -> Point:
        """Where a body that moves from `start` toward `end` stops, sliding along the walls that it meets.

        One that starts off the mesh first moves to the nearest place on it.
        """
        a = as_point(start, "start")
        b = as_point(end, "end")
        with self._built().lock:
            context = self._usual()
            if context.location.put(a) or context.way_out.find(context.location, a):
                x, y = context.location.point
                if (
                    context.mover.slide(context.location.triangle, x, y, b[0] + (x - a[0]), b[1] + (y - a[1]))
                    >= 0
                ):
                    return (context.mover.x, context.mover.y)
        return a

    def random_point(self, rng: Any = None, *, near: PointLike = None, within: float | None = None) -> Point:
        """A place to stand, with equal areas equally likely. `rng` is a `random.Random` or a NumPy generator.

        With `near` and `within`, it is a walk of at most `within` pixels from `near`, whatever the terrain costs.
        """
        draw = getattr(random if rng is None else rng, "random", None)
        if draw is None:
            raise TypeError(f"rng must be a random.Random or a NumPy generator, not {rng!r}")
        if near is not None or within is not None:
            if near is None or within is None:
                raise TypeError("near and within go together, as in random_point(near=(40, 40), within=80)")
            place, length = as_point(near, "near"), as_number(within, "within", 0.0)
            with self._built().lock:
                return self._reach_in(self._usual()).random_point(place, length, draw)
        scene = self._built()
        if scene.obstacles or scene.added_floors or scene.terrain:
            with scene.lock:  # a snapshot would have to be made anew after each edit
                point = try_points(self._usual().location, scene.floor_bounds, draw)
            if point is not None:
                return point
        snapshot = self._contexts.snapshot()
        if not len(snapshot.triangles):
            raise ValueError(f"the level has no place where a body of {self._body} fits")
        return snapshot.random_point(draw)

    @property
    def triangles(self) -> Array:
        """The floor's triangles as a read-only (n, 3, 2) array, in pixels."""
        with self._built().lock:
            return self._contexts.snapshot().triangles

    @property
    def outline(self) -> BaseGeometry:
        """Where the body's centre can be, as shapely geometry."""
        with self._built().lock:
            return self._contexts.snapshot().outline

    def would_block(self, shape: Shape, starts: PointLike | Iterable[PointLike], goal: PointLike) -> bool:
        """Whether an obstacle of that shape would cut off any start that can now reach the goal."""
        polygon = self._built().reader.read(shape, "shape")
        firsts = as_points(starts, "starts")
        last = as_point(goal, "goal")
        with self._built().lock:
            links = self._scene.links_on
            then = self._contexts.trial(polygon.bounds).joins(polygon, firsts, last, links)
            cut_off = [first for first, joins in zip(firsts, then, strict=True) if not joins]
            return bool(cut_off) and any(Planner(self._usual(), links).joins(cut_off, last))

    def __reduce__(self) -> tuple[Any, ...]:
        raise TypeError("a NavMesh cannot be pickled or copied; keep its Level, and build the mesh again")

    def __repr__(self) -> str:
        with self._built().lock:
            index = self._usual().index
        search = "hub labels" if index.labels else "A* with landmarks" if index.landmarks else "A*"
        return f"<NavMesh {self._body}, {len(self.triangles)} triangles, by {search}>"

    def _provisional_search(self, start: Point, goal: Point, query_filter: QueryFilter) -> MeshSearch:
        """For a partial path that is quickly found, and may cost more than the least. With links it may give none."""
        return MeshSearch(
            self._scene, self._contexts, query_filter, (start, goal), True, codes.PROVISIONAL, False, False
        )

    def _way_out(self, point: Point, query_filter: QueryFilter) -> list[Point] | None:
        """The walk from a point to `nearest`, with both ends; or just the point, if the body can stand there."""
        with self._built().lock:
            if self._lacks(query_filter.without_keys() if query_filter.opens else query_filter):
                return LocalQueries(self._contexts, query_filter).way_out(point)
            context = self._context_at(point, query_filter)
            if context.location.put(point) and context.location.point == point:
                return [point]
            return context.way_out.find(context.location, point)  # type: ignore[no-any-return]

    def _place_outside(self, goal: Point, query_filter: QueryFilter) -> Point | None:
        """As `nearest`, but for a goal, which may lie under any number of obstacles."""
        with self._built().lock:
            context = self._context_at(goal, query_filter)
            return context.way_out.place_outside(context.location, goal)  # type: ignore[no-any-return]

    def _mover(self, query_filter: QueryFilter) -> SurfaceMover:
        """A new mover, which follows every edit. The caller holds the lock."""
        return self._contexts.floors().mover(query_filter)

    def _context_at(self, point: Point, query_filter: QueryFilter) -> SearchContext:
        """Keys do not matter where a body can stand without them."""
        if query_filter.opens:
            context = self._contexts.context(query_filter.without_keys(), False)
            if context.location.put(point):
                return context
        return self._contexts.context(query_filter, False)

    def _become(self, other: NavMesh, scene: Scene) -> None:
        """Takes the place of a mesh of the same body and lock, on a world's next level."""
        self._level, self._scene, self._contexts = scene.level, scene, other._contexts
        self._reach = None

    def _built(self) -> Scene:
        """The scene. Every public method comes here first, since compiled code would read through a None."""
        if self._contexts is None:
            raise TypeError("this NavMesh was not built; its subclass must call super().__init__(level)")
        return self._scene

    def _filter(self, terrain: TerrainCosts | None, links: bool, opens: Keys) -> QueryFilter:
        self._built()
        return as_filter(self._contexts.usual_filter, terrain, links, opens)

    def _lacks(self, query_filter: QueryFilter) -> bool:
        """Whether a direct query is to use `LocalQueries`."""
        if query_filter is self._contexts.usual_filter:
            return False
        self._contexts.context(self._contexts.usual_filter, False)  # which builds the mesh
        return self._contexts.lacks(query_filter)

    def _reachable_area(self, start: Point, cost: float, query_filter: QueryFilter) -> Any:
        """What `World.reachable_area` gives. The caller holds the lock."""
        if self._lacks(query_filter):
            return LocalQueries(self._contexts, query_filter).area(start, cost)
        reach = self._reach_in(self._contexts.context(query_filter, False))
        return reach.area(start, cost, self._scene.links_on if query_filter.links else ())

    def _usual(self) -> SearchContext:
        query_filter = self._filter(None, True, ())
        return self._contexts.context(query_filter, False)

    def _reach_in(self, context: SearchContext) -> Reach:
        if self._reach is None or self._reach.nearest_point is not context.nearest_point:
            self._reach = Reach(context.nearest_point)
        return self._reach

    def _planner(self, query_filter: QueryFilter, method: int, shared: bool) -> Planner:
        context = self._contexts.context(query_filter, method == EXACT)
        return Planner(context, self._scene.links_on if query_filter.links else (), method, shared)

    def _find(
        self, query_filter: QueryFilter, start: Point, goal: Point, partial: bool, method: int, common: int
    ) -> Path | None:
        """`common` says which end the neighbouring queries have too: 0 neither, 1 the goal, -1 the start."""
        if self._lacks(query_filter):
            return LocalQueries(self._contexts, query_filter).path(start, goal, partial, method)
        if query_filter.opens and method == EXACT:
            first = self._contexts.first_try(query_filter)
            if first is not query_filter:
                path = self._find(first, start, goal, False, method, common)
                if self._contexts.floors().allows(query_filter, path):
                    return path
        links = self._scene.links_on if query_filter.links else ()
        if method == EXACT or not links:
            # The usual query is one search, and skips the generators that would take longer than it does.
            context = self._contexts.context(query_filter, method == EXACT)
            context.unpaid_steps = 0
            if links:
                context.links.switch_on(links)
            path = _blocking_dispatcher(context).run(start, goal, method, common, bool(links))
            if self._contexts.defers_labels and method == EXACT:
                self._contexts.pay_for_labels(_blocking_dispatcher(context).expanded)
            if path is not None or not (partial or links):
                return path
        return finish(self._planner(query_filter, method, common > 0).path(start, goal, partial))

    def _find_all(
        self, query_filter: QueryFilter, starts: list[Point], goals: list[Point], partial: bool, method: int
    ) -> list[Path | None]:
        if len(starts) != len(goals) and len(starts) != 1 and len(goals) != 1:
            raise ValueError(
                f"there are {len(starts)} starts and {len(goals)} goals; give one goal, or one for each"
            )
        count = len(goals) if len(starts) == 1 else len(starts)
        common = 1 if len(set(goals)) == 1 else -1 if len(set(starts)) == 1 and method == EXACT else 0
        paths = []
        with self._built().lock:
            context = None
            for index in range(count):
                if context is None and not self._lacks(query_filter):
                    context = self._contexts.context(query_filter, method == EXACT)
                if context is not None:
                    _blocking_dispatcher(context).sharing.expected = count - index
                start = starts[index % len(starts)]
                paths.append(
                    self._find(query_filter, start, goals[index % len(goals)], partial, method, common)
                )
                if index % 256 == 255:
                    allow_interrupt()
        return paths


def _blocking_dispatcher(context: SearchContext) -> Dispatcher:
    if context.blocking is None:
        context.blocking = Dispatcher(context)
    dispatcher: Dispatcher = context.blocking
    return dispatcher
