"""A scene's bare mesh: the one for a radius of 0, which all the others begin from. It is made if nothing holds one."""

from __future__ import annotations

import shapely

from ..._core.job import STRIDE, Job, Work, finish
from ...scene.scene import Scene
from .edited_mesh import EditedMesh
from .triangulate import triangulate, triangulate_in_slices
from .triangulators import Triangulator

#: The mesh of a level with no more coordinates than this takes about two milliseconds, margins and all.
_FEW_COORDINATES = 600


def bare_mesh(scene: Scene, triangulator: Triangulator) -> EditedMesh:
    """At once."""
    return finish(bare_mesh_in_slices(scene, triangulator))


def bare_mesh_in_slices(scene: Scene, triangulator: Triangulator) -> Work[EditedMesh]:
    """All who ask for it meanwhile share one job."""
    bare: EditedMesh | None = scene.shared.get(triangulator)
    while bare is None:
        job = scene.shared.get((Job, triangulator))
        if job is None or job.done:
            job = scene.shared[Job, triangulator] = Job(_make(scene, triangulator))
        while not job.done:
            yield job.advance(STRIDE)
        bare = job.result  # None if it was interrupted
    return bare


def is_for_slices(scene: Scene) -> bool:
    """Whether a game has begun, and would notice if a mesh of its level were made at once."""
    return scene.frame > 0 and bool(shapely.get_num_coordinates(scene.level.walkable) > _FEW_COORDINATES)


def _make(scene: Scene, triangulator: Triangulator) -> Work[EditedMesh]:
    if scene.frame:
        mesh = yield from triangulate_in_slices(scene.level, triangulator)
    else:
        mesh = triangulate(scene.level, triangulator)
    bare = scene.shared[triangulator] = EditedMesh(scene, mesh, 0.0, None, True)
    return bare
