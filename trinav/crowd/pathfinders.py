"""What the crowd needs of the world that it is in."""

from __future__ import annotations

from typing import Protocol

from ..grid import Grid
from ..mesh.navmesh import NavMesh
from ..mesh.query.move_along_surface import SurfaceMover
from ..scene.query_filter import QueryFilter


class Pathfinders(Protocol):
    """Gives the meshes and grids, and builds each when it is first needed."""

    def mesh(self, radius: float) -> NavMesh: ...

    def ready_mesh(self, radius: float) -> NavMesh | None:
        """None while it is still being built. The agent then waits, and asks again in each update."""

    def grid(self, radius: float, cell_size: float | None, diagonal: bool) -> Grid: ...

    def mover(self, mesh: NavMesh, query_filter: QueryFilter) -> SurfaceMover: ...
