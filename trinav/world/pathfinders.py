"""Pathfinders: the meshes and grids of one world, built when first needed and shared by similar sizes."""

from __future__ import annotations

from collections.abc import Iterable, Sized
from functools import partial
from itertools import chain
from typing import Any
from weakref import WeakValueDictionary

from shapely.geometry.base import BaseGeometry

from .._core.arguments import Point, PointLike, as_number
from .._core.job import STRIDE, Job, Work, finish
from .._core.lru import keep
from ..grid import Grid
from ..grid.grid import as_costs
from ..ledges.cache import LedgeCache
from ..level import Level
from ..mesh.build.bare_mesh import bare_mesh_in_slices, is_for_slices
from ..mesh.build.edited_mesh import EditedMesh
from ..mesh.build.triangulators import choose_triangulator
from ..mesh.navmesh import NavMesh
from ..mesh.query.move_along_surface import SurfaceMover
from ..scene.body_outline import BodyOutline, as_box, as_outline
from ..scene.query_filter import Keys, QueryFilter, TerrainCosts, as_filter
from ..scene.scene import Scene
from ..scheduling.scheduler import Scheduler, has_begun, hurry

#: Besides those that something holds, this many meshes and this many grids are kept: the latest asked for.
_MOST_IDLE = 4
#: The most sizes that a world prepares, as each is a whole mesh; and the longest list that may give them.
MOST_RADII, _MOST_LISTED = 128, 100_000
#: The most meshes, and the most grids, that may be in use at once. Each has its own copy of the map.
_MOST_IN_USE = 256


def as_prepared(radii: Iterable[float], sizes: Iterable[PointLike], level: Level | None) -> list[BodyOutline]:
    """The rounded outlines of a world's `radii` and `sizes`, each once."""
    if not isinstance(radii, Iterable):
        raise TypeError(f"radii must be a list of numbers, such as [6, 12], not {radii!r}")
    if not isinstance(sizes, Iterable):
        raise TypeError(f"sizes must be a list of pairs, such as [(24, 12)], not {sizes!r}")
    listed = chain(map(as_outline, radii), (as_box(size, "each of sizes") for size in sizes))
    bodies: dict[BodyOutline, None] = {}
    for count, body in enumerate(listed):
        bodies[
            body if level is None and body.size else body.rounded(None if level is None else level.tile_size)
        ] = None
        if len(bodies) > MOST_RADII or count == _MOST_LISTED:
            raise ValueError(
                f"radii and sizes may have {MOST_RADII} different sizes, in lists of {_MOST_LISTED:,} at most; "
                "give the common ones, and the others are prepared when first needed"
            )
    return list(bodies)


def _make_room(alive: Sized, idle: dict[Any, Any], what: str) -> None:
    """For one more mesh or grid."""
    if len(alive) >= _MOST_IN_USE:
        idle.clear()
    if len(alive) >= _MOST_IN_USE:
        raise ValueError(
            f"a world can have {_MOST_IN_USE} different {what} in use at once, and this is one more; "
            "let your agents share a few values of radius, size and cell_size"
        )


def _build(mesh: NavMesh, query_filter: QueryFilter, steps: int) -> int:
    """Works on what a body with that filter needs to stand on the mesh. Gives 0 once that is there."""
    contexts = mesh._contexts
    if not contexts.is_built:
        return contexts.prepare(steps)
    return max(contexts.prepare_filter(query_filter, steps), 1) if contexts.lacks(query_filter) else 0


def _free_one(retired: list[Any], steps: int) -> int:
    """Giving back the memory of a large mesh takes milliseconds, so it is a chore."""
    if not retired:
        return 0
    retired.pop()
    return steps


def _make_sight(scene: Scene) -> Work[SurfaceMover]:
    bare = yield from bare_mesh_in_slices(scene, choose_triangulator(None))
    opaque = EditedMesh(scene, bare.base, 0.0, lambda patch: patch.blocks_sight, False)
    yield from opaque.catch_up_in_slices()
    filtered = opaque.filtered(scene.usual_filter, True, True)
    while used := filtered.advance(STRIDE):  # sight needs no islands, which each edit would have to mend
        yield used
    return SurfaceMover(filtered)


class Pathfinders:
    """The scheduler's spare budget goes to each mesh for as long as it is kept."""

    def __init__(self, scene: Scene, scheduler: Scheduler, is_maintained: bool = True) -> None:
        """Unless it `is_maintained` by the scheduler, something else sees to the meshes' upkeep."""
        self.scene = scene
        self._scheduler, self._is_maintained = scheduler, is_maintained
        self.ledges = LedgeCache(scene, scheduler)
        self._meshes: WeakValueDictionary[BodyOutline, NavMesh] = WeakValueDictionary()
        self._grids: WeakValueDictionary[Any, Grid] = WeakValueDictionary()
        self._movers: WeakValueDictionary[tuple[BodyOutline, object], SurfaceMover] = WeakValueDictionary()
        self.prepared_bodies: list[BodyOutline] = []
        self._prepared: list[NavMesh] = []
        self._latest_meshes: dict[BodyOutline, NavMesh] = {}
        self._latest_grids: dict[Any, Grid] = {}
        self._sight: SurfaceMover | None = None
        self._sight_job: Job[SurfaceMover] | None = None

    def prepare(self, bodies: list[BodyOutline]) -> None:
        """Builds their meshes now, and keeps them for as long as the world."""
        self.prepared_bodies, self._prepared = bodies, [self.mesh(body, wait=True) for body in bodies]

    def prepare_one(self, bodies: list[BodyOutline]) -> bool:
        """Begins the mesh for the next of those that it is to keep, and says whether there was one."""
        if len(self._prepared) == len(bodies):
            return False
        self._prepared.append(self.mesh(bodies[len(self._prepared)]))
        return True

    def meshes(self) -> list[NavMesh]:
        return list(self._meshes.values())

    def mesh(self, body: float | BodyOutline, wait: bool = False) -> NavMesh:
        """`body` is a radius or an outline, as for the other methods."""
        body = as_outline(body).rounded(self.scene.level.tile_size)
        with self.scene.lock:
            mesh = self._latest_meshes.get(body) or self._meshes.get(body)
            if mesh is None:
                _make_room(self._meshes, self._latest_meshes, "sizes of body")
                self.note_play()
                mesh = self._meshes[body] = NavMesh(self.scene, body, wait=wait)
                if self._is_maintained:
                    self._scheduler.maintain(mesh)
            keep(self._latest_meshes, body, mesh, _MOST_IDLE)
            return mesh

    def ready_mesh(self, body: float | BodyOutline, query_filter: QueryFilter) -> NavMesh | None:
        """None while it is being built. Before the first update there is no frame to hold up, so it is built now."""
        mesh = self.mesh(body)
        contexts = mesh._contexts
        if self.scene.frame and (not contexts.is_built or contexts.lacks(query_filter)):
            hurry(self._scheduler, (mesh, query_filter.key), partial(_build, mesh, query_filter))
            return None
        return mesh

    def grid(
        self,
        body: float | BodyOutline,
        cell_size: float | None,
        diagonal: bool = True,
        costs: tuple[float, float] | None = None,
        entry_costs: bool = False,
    ) -> Grid:
        size = None if cell_size is None else as_number(cell_size, "cell_size", 0, False)
        body = as_outline(body).rounded(self.scene.level.tile_size if size is None else (size, size))
        options = size, body, bool(diagonal), as_costs(costs)
        key = (*options, bool(entry_costs))
        with self.scene.lock:
            grid = self._grids.get(key)
            if grid is None:
                _make_room(self._grids, self._latest_grids, "grids")
                self.note_play()
                grid = self._grids[key] = Grid(self.scene, *options, entry_costs=entry_costs)
            keep(self._latest_grids, key, grid, _MOST_IDLE)
            return grid

    def is_built(self, grid: Grid) -> bool:
        """If it is not, the scheduler works on it."""
        context = grid._context
        if context.usual is None:
            hurry(self._scheduler, grid, context.prepare)
        return context.usual is not None

    def reachable_area(
        self,
        start: Point,
        cost: float,
        body: float | BodyOutline,
        terrain: TerrainCosts | None,
        links: bool,
        opens: Keys,
    ) -> BaseGeometry:
        query_filter = as_filter(self.scene.usual_filter, terrain, links, opens)
        return self.mesh(body)._reachable_area(start, cost, query_filter)

    def build_on(self, scene: Scene) -> list[tuple[Any, Any]]:
        """Each mesh and grid that is in use, with its equal on another scene. Those that nothing holds are dropped."""
        self._latest_meshes.clear()
        self._latest_grids.clear()
        pairs: list[tuple[Any, Any]] = [
            (mesh, NavMesh(scene, body, wait=False)) for body, mesh in list(self._meshes.items())
        ]
        return pairs + [
            (grid, Grid(scene, *key[:-1], entry_costs=key[-1])) for key, grid in list(self._grids.items())
        ]

    def take_over(self, scene: Scene, pairs: list[tuple[Any, Any]]) -> None:
        """Moves to the scene of `build_on`. The meshes and grids stay the same objects, as the game may hold them."""
        if is_for_slices(self.scene):
            hurry(
                self._scheduler,
                (self, "free"),
                partial(_free_one, [mesh._contexts for mesh in self.meshes()]),
            )
        self.scene, self._sight = scene, None
        self._movers.clear()
        self.ledges.take_over(scene)
        self._drop_jobs()
        for finder, equal in pairs:
            finder._become(equal, scene) if isinstance(finder, NavMesh) else finder._become(equal)

    def let_go(self) -> None:
        """Keeps nothing that nobody else holds."""
        self.ledges.let_go()
        self._drop_jobs()
        self._prepared, self._latest_meshes, self._latest_grids = [], {}, {}
        self._sight = None

    def note_play(self) -> None:
        """An atlas counts frames only in the maps that have agents, but nothing may be built at once in any."""
        self.scene.frame = self.scene.frame or int(has_begun(self._scheduler))

    def _drop_jobs(self) -> None:
        if self._sight_job is not None:
            self._sight_job.close()
            self._sight_job = None
        for mesh in list(self._meshes.values()):
            mesh._contexts.drop_jobs()

    def mover(self, mesh: NavMesh, query_filter: QueryFilter) -> SurfaceMover:
        key = (BodyOutline(mesh.radius, mesh.size), query_filter.key)
        mover = self._movers.get(key)
        if mover is None:
            mover = self._movers[key] = mesh._mover(query_filter)
        return mover

    def sight(self) -> SurfaceMover:
        """A mover with no size, which only walls and the obstacles that block sight stop."""
        if self._sight is None:
            self._sight = finish(_make_sight(self.scene))
        return self._sight

    def has_sight(self) -> bool:
        """Whether `sight` would give its mover without a late frame. If not, the scheduler works on that."""
        if self._sight is None and self._sight_job is None and is_for_slices(self.scene):
            self._sight_job = Job(_make_sight(self.scene))
        if self._sight is None and self._sight_job is not None:
            if not self._sight_job.done:
                hurry(self._scheduler, self._sight_job, self._sight_job.advance)
                return False
            self._sight = self._sight_job.result
        return True
