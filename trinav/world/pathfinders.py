"""Pathfinders: the meshes and grids of one world, built when first needed and shared by similar sizes."""

from __future__ import annotations

import math
from weakref import WeakValueDictionary

from .._core.arguments import as_number
from ..grid import Grid
from ..grid.grid import as_costs
from ..mesh.navmesh import NavMesh
from ..mesh.query.move_along_surface import SurfaceMover
from ..scene.query_filter import QueryFilter, as_filter
from ..scene.scene import Scene
from ..scheduling.scheduler import Scheduler


def rounded_radius(radius: float) -> float:
    """The radius rounded up: to a whole number from 4 on, and to one of four sizes in each halving below."""
    radius = as_number(radius, "radius", 0)
    step = min(2.0 ** (max(math.frexp(radius)[1], -30) - 3), 1.0)
    return max(math.ceil(radius / step - 1e-9), radius > 0) * step


class Pathfinders:
    """Each is kept for as long as the world, and the scheduler's spare budget goes to its upkeep."""

    def __init__(self, scene: Scene, scheduler: Scheduler) -> None:
        self._scene = scene
        self._scheduler = scheduler
        self._meshes: dict[float, NavMesh] = {}
        self._grids: dict[tuple[object, ...], Grid] = {}
        self._movers: WeakValueDictionary[tuple[float, object], SurfaceMover] = WeakValueDictionary()
        self._sight: SurfaceMover | None = None

    def mesh(self, radius: float, wait: bool = False) -> NavMesh:
        radius = rounded_radius(radius)
        with self._scene.lock:
            if radius not in self._meshes:
                self._meshes[radius] = NavMesh(self._scene, radius, wait=wait)
                self._scheduler.maintain(self._meshes[radius])
            return self._meshes[radius]

    def grid(
        self,
        radius: float,
        cell_size: float | None,
        diagonal: bool = True,
        costs: tuple[float, float] | None = None,
        entry_costs: bool = False,
    ) -> Grid:
        size = None if cell_size is None else as_number(cell_size, "cell_size", 0, False)
        options = size, rounded_radius(radius), bool(diagonal), as_costs(costs)
        key = (*options, bool(entry_costs))
        with self._scene.lock:
            if key not in self._grids:
                self._grids[key] = Grid(self._scene, *options, entry_costs=entry_costs)
            return self._grids[key]

    def mover(self, mesh: NavMesh, query_filter: QueryFilter) -> SurfaceMover:
        key = (mesh.radius, query_filter.key)
        mover = self._movers.get(key)
        if mover is None:
            mover = self._movers[key] = SurfaceMover(
                mesh._contexts.edited_mesh.filtered(self._scene.weights(query_filter))
            )
        return mover

    def sight(self) -> SurfaceMover:
        """A mover with no size, which no terrain stops."""
        if self._sight is None:
            forbidden = {each.name: 1.0 for each in self._scene.level.terrain if each.cost == math.inf}
            # A mesh of its own, because `mesh(0)` would have the scheduler build an index that sight never uses.
            self._sight_mesh = NavMesh(self._scene, wait=False)
            self._sight = self.mover(
                self._sight_mesh, as_filter(self._scene.usual_filter, forbidden, True, ())
            )
        return self._sight
