"""The methods of `World` that say what can be seen."""

from __future__ import annotations

import math
from typing import Any

import shapely

from .._core.arguments import Point, PointLike, as_point
from ..mesh.query.move_along_surface import SurfaceMover
from ..scene.scene import Scene
from .pathfinders import Pathfinders


class SightMethods:
    """A part of `World`."""

    _lock: Any
    _scene: Scene
    _pathfinders: Pathfinders

    def line_of_sight(self, a: PointLike, b: PointLike) -> bool:
        """Whether no wall, closed door or obstacle is between two points.

        Terrain and agents hide nothing, and neither does an obstacle or door that holds one of the points.
        """
        ends = as_point(a, "a"), as_point(b, "b")
        with self._lock:
            return _is_in_sight(self._scene, self._pathfinders.sight(), *ends)


def _is_in_sight(scene: Scene, mover: SurfaceMover, a: Point, b: Point) -> bool:
    """An obstacle hides nothing from a point inside it, so that a tower can see out and a crate be seen."""
    if mover.cost(-1, *a, *b) < math.inf:
        return True
    holders = [
        patch.shape
        for end in (a, b)
        if scene.obstacles and mover.locate(-1, *end) < 0
        for patch in scene.obstacles.near((*end, *end))
        if shapely.intersects_xy(patch.shape, *end)
    ]
    if not holders:
        return False
    outside = shapely.difference(shapely.LineString([a, b]), shapely.union_all(holders))
    stretches = [part.coords for part in shapely.get_parts(outside) if not part.is_empty]
    return all(mover.cost(-1, *ends[0], *ends[-1]) < math.inf for ends in stretches)
