"""NavMesh: the public face of the triangle mesh."""

from __future__ import annotations

import random
from collections.abc import Iterable
from functools import partial as bind
from typing import Any

import shapely
from shapely.geometry.base import BaseGeometry

from ..compiled import allow_interrupt, warn_if_interpreted
from ..level import Level
from ..path import Path
from ..points import Point, PointLike, as_number, as_point, as_points
from ..scene import Edit, Scene, TerrainCosts
from ..shapes import Shape, as_area
from . import codes
from .lattice import Array
from .leg import Leg
from .planning import Query
from .router import Router
from .search import MeshSearch
from .snapshot import Snapshot
from .stepper import finish
from .surface import Surface
from .triangulators import choose_triangulator
from .upkeep import Upkeep
from .walker import Hit, Walker

METHODS = codes.METHODS
EXACT = METHODS["exact"]


class NavMesh:
    """The floor as triangles, for a body of one radius. It finds the shortest paths there are.

    Args:
        level: Where to walk.
        radius: How far paths keep from walls, in pixels.
        triangulator: "triangle" or "cdt". By default it is `triangle` where that is installed.
        wait: Whether to build the index now. If not, paths are just as short, but slower to find until
            `improve` has built it.

    A query's `terrain` gives other costs to terrains by name, where None forbids one, as in
    `terrain={"swamp": 1, "water": None}`. With `links=False` it takes no links.
    """

    def __init__(
        self, level: Level | Scene, radius: float = 0, triangulator: str | None = None, wait: bool = True
    ) -> None:
        scene = Scene.of(level)
        self.level = scene.level
        self.radius = as_number(radius, "radius", 0.0)
        warn_if_interpreted()
        self._scene = scene
        # Bound once, because looking them up would be a tenth of a short query.
        self._acquire = scene.lock.acquire
        self._release = scene.lock.release
        with scene.lock:
            self._surface = Surface.of(scene, self.radius, choose_triangulator(triangulator))
            self._upkeep = Upkeep(scene, self._surface)
            self.edited(None)
            self._router.ground.islands()  # or the first search would number them, whatever its budget
            scene.watch(self)
        while wait and self.improve(10_000):
            pass

    def find_path(
        self,
        start: PointLike,
        goal: PointLike,
        partial: bool = False,
        method: str = "exact",
        *,
        terrain: TerrainCosts | None = None,
        links: bool = True,
    ) -> Path | None:
        """The path from `start` to `goal`, or None if an end is off the floor or there is no way.

        An end that is too near a wall for the radius moves to the nearest place on the same side. With
        `partial`, an end off the floor or a goal out of reach gives the path that comes nearest, with
        `complete` false. `method` is "exact", or "funnel" or "centroid", which may give longer paths.
        """
        first = as_point(start, "start")
        last = as_point(goal, "goal")
        number = _method_number(method)
        self._acquire()
        try:
            return self._find(
                self._router_for(terrain, number), first, last, bool(partial), number, bool(links), 0
            )
        finally:
            self._release()

    def find_paths(
        self,
        starts: Iterable[PointLike],
        goals: PointLike | Iterable[PointLike],
        partial: bool = False,
        method: str = "exact",
        *,
        terrain: TerrainCosts | None = None,
        links: bool = True,
    ) -> list[Path | None]:
        """`find_path` for each start and its goal. Either may be one point for all, which shares the work."""
        return self._find_all(
            as_points(starts, "starts"),
            as_points(goals, "goals"),
            bool(partial),
            method,
            terrain,
            bool(links),
        )

    def find_nearest(
        self,
        start: PointLike,
        goals: Iterable[PointLike],
        *,
        terrain: TerrainCosts | None = None,
        links: bool = True,
    ) -> Path | None:
        """The path to whichever goal is the cheapest to walk to, or None if none can be reached."""
        first = as_point(start, "start")
        lasts = as_points(goals, "goals")
        with self._scene.lock:
            return finish(self._query(terrain, links, EXACT, True, False).nearest(first, lasts))

    def search(
        self,
        start: PointLike,
        goal: PointLike,
        partial: bool = False,
        method: str = "exact",
        *,
        terrain: TerrainCosts | None = None,
        links: bool = True,
        shared: bool = False,
        record: bool = False,
    ) -> MeshSearch:
        """`find_path` as a search that can stop and resume. `Scheduler` uses it; see `trinav.protocols`."""
        if terrain is not None:
            self._scene.weights(terrain)
            terrain = dict(terrain)
        make_query = bind(self._query, terrain, links, _method_number(method), bool(shared), record)
        return MeshSearch(
            self._scene, make_query, as_point(start, "start"), as_point(goal, "goal"), bool(partial)
        )

    def improve(self, steps: int) -> int:
        """Spends about `steps` steps on the index, and gives the number used: 0 if the index is whole."""
        with self._scene.lock:
            used = self._upkeep.improve(steps)
            if used:
                self._choose_routers()
            return used

    def contains(self, point: PointLike) -> bool:
        """Whether the body's centre can be at the point."""
        return self.island(point) is not None

    def island(self, point: PointLike) -> int | None:
        """A number that two points share when one can walk between them; None off the mesh. Edits renumber."""
        place = as_point(point, "point")
        with self._scene.lock:
            spot = self._router.spot
            return self._router.ground.island(spot.triangle) if spot.put(place) else None

    def nearest(self, point: PointLike, *, terrain: TerrainCosts | None = None) -> Point | None:
        """The nearest place where the body can stand, or None if it fits nowhere.

        For a point on the floor, that is on the same side of the wall wherever that side has any room.
        """
        place = as_point(point, "point")
        with self._scene.lock:
            router = self._upkeep.router(terrain)
            return router.spot.point if router.standing.stand_anywhere(router.spot, place) else None

    def raycast(self, start: PointLike, end: PointLike) -> Hit | None:
        """None where the body can go straight from `start` to `end`; else the `point` and `normal` where it stops."""
        a = as_point(start, "start")
        b = as_point(end, "end")
        with self._scene.lock:
            return self._router.walker.cast(a[0], a[1], b[0], b[1])

    def slide(self, start: PointLike, end: PointLike) -> Point:
        """Where a body that moves from `start` toward `end` stops, sliding along the walls that it meets.

        One that starts off the mesh first moves to the nearest place on it.
        """
        a = as_point(start, "start")
        b = as_point(end, "end")
        with self._scene.lock:
            router = self._router
            if router.standing.stand_anywhere(router.spot, a):
                x, y = router.spot.point
                if router.walker.slide(router.spot.triangle, x, y, b[0] + (x - a[0]), b[1] + (y - a[1])) >= 0:
                    return (router.walker.x, router.walker.y)
        return a

    def random_point(self, rng: Any = None) -> Point:
        """A place to stand, with equal areas equally likely. `rng` is a `random.Random` or a NumPy generator."""
        draw = getattr(random if rng is None else rng, "random", None)
        if draw is None:
            raise TypeError(f"rng must be a random.Random or a NumPy generator, not {rng!r}")
        snapshot = self._take_snapshot()
        if not len(snapshot.triangles):
            raise ValueError(f"the level has no place where a body of radius {self.radius:g} fits")
        return snapshot.random_point(draw)

    @property
    def triangles(self) -> Array:
        """The floor's triangles as a read-only (n, 3, 2) array, in pixels."""
        return self._take_snapshot().triangles

    @property
    def outline(self) -> BaseGeometry:
        """Where the body's centre can be, as shapely geometry."""
        return self._take_snapshot().outline

    def would_block(self, shape: Shape, starts: PointLike | Iterable[PointLike], goal: PointLike) -> bool:
        """Whether an obstacle of that shape would cut off any start that can now reach the goal."""
        area = as_area(shape, "shape", self.level.bounds)
        firsts = as_points(starts, "starts")
        last = as_point(goal, "goal")
        with self._scene.lock:
            # Only a start whose path comes near the shape can be cut off, and seldom does any.
            paths = self._find_all(firsts, [last], False, "exact", None, True)
            reach = 1.5 * self.radius + 16 * self._surface.lattice.step
            at_risk = [
                first
                for first, path in zip(firsts, paths, strict=True)
                if path and (path.links or area.dwithin(shapely.LineString([first, *path, last]), reach))
            ]
            if not at_risk:
                return False
            trial = self._upkeep.new_router(self._surface.with_obstacle(area), self._scene.weights())
            return not Query(trial, self._links).joins_all(at_risk, last)

    def walker(self, terrain: TerrainCosts | None = None) -> Walker:
        """For the crowd: unchecked straight moves, which follow the mesh through its edits."""
        with self._scene.lock:
            return Walker(self._surface.ground(self._scene.weights(terrain)))

    def edited(self, edit: Edit | None) -> None:
        """Called by the scene after each edit, once the surface has been redrawn."""
        self._upkeep.drop_outdated_index()
        self._choose_routers()
        self._links = tuple([link for link in self.level.links if link.enabled])
        self._snapshot: Snapshot | None = None

    def __reduce__(self) -> tuple[Any, ...]:
        raise TypeError("a NavMesh cannot be pickled or copied; keep its Level, and build the mesh again")

    def __repr__(self) -> str:
        index = self._upkeep.index
        search = "hub labels" if index.labels else "A* with landmarks" if index.landmarks else "A*"
        return f"<NavMesh radius {self.radius:g}, {len(self.triangles)} triangles, by {search}>"

    def _choose_routers(self) -> None:
        self._router = self._upkeep.router(None)
        self._exact_router = self._upkeep.exact_router(self._router)

    def _take_snapshot(self) -> Snapshot:
        with self._scene.lock:
            if self._snapshot is None:
                self._snapshot = Snapshot(self._router.ground)
            return self._snapshot

    def _router_for(self, terrain: TerrainCosts | None, method: int) -> Router:
        if terrain is None:
            return self._exact_router if method == EXACT else self._router
        return self._upkeep.router(terrain)

    def _query(
        self, terrain: TerrainCosts | None, links: bool, method: int, shared: bool, record: bool
    ) -> Query:
        return Query(
            self._router_for(terrain, method),
            self._links if links else (),
            method,
            shared,
            [] if record else None,
        )

    def _find(
        self, router: Router, start: Point, goal: Point, partial: bool, method: int, links: bool, common: int
    ) -> Path | None:
        """`common` says which end the neighbouring queries have too: 0 neither, 1 the goal, -1 the start."""
        if not (links and self._links):
            # The usual query is one leg, and skips the generators that would take longer than it does.
            path = _blocking_leg(router).run(start, goal, method, common)
            if path is not None or not partial:
                return path
        query = Query(router, self._links if links else (), method, common > 0)
        return finish(query.path(start, goal, partial))

    def _find_all(
        self,
        starts: list[Point],
        goals: list[Point],
        partial: bool,
        method: str,
        terrain: TerrainCosts | None,
        links: bool,
    ) -> list[Path | None]:
        number = _method_number(method)
        if len(starts) != len(goals) and len(starts) != 1 and len(goals) != 1:
            raise ValueError(
                f"there are {len(starts)} starts and {len(goals)} goals; give one goal, or one for each"
            )
        count = len(goals) if len(starts) == 1 else len(starts)
        common = 1 if len(set(goals)) == 1 else -1 if len(set(starts)) == 1 and number == EXACT else 0
        paths = []
        with self._scene.lock:
            router = self._router_for(terrain, number)
            for index in range(count):
                _blocking_leg(router).sharing.expected = count - index
                start = starts[index % len(starts)]
                paths.append(
                    self._find(router, start, goals[index % len(goals)], partial, number, links, common)
                )
                if index % 256 == 255:
                    allow_interrupt()
        return paths


def _blocking_leg(router: Router) -> Leg:
    if router.blocking_leg is None:
        router.blocking_leg = Leg(router)
    leg: Leg = router.blocking_leg
    return leg


def _method_number(method: str) -> int:
    number = METHODS.get(method) if isinstance(method, str) else None
    if number is None:
        raise ValueError(f'method must be "exact", "funnel" or "centroid", not {method!r}')
    return number
