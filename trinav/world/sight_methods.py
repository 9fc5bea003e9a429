"""The methods of `World` that say what can be seen, and what can be reached."""

from __future__ import annotations

import math
from typing import Any

import shapely
from shapely.geometry.base import BaseGeometry

from .._core.arguments import Point, PointLike, as_number, as_point
from ..scene.query_filter import Keys, TerrainCosts, as_filter
from ..scene.scene import Scene
from .pathfinders import Pathfinders
from .views import Views, patches_at


class SightMethods:
    """A part of `World`."""

    _lock: Any
    _scene: Scene
    _pathfinders: Pathfinders
    _views: Views

    def line_of_sight(self, a: PointLike, b: PointLike) -> bool:
        """Whether no wall, closed door or obstacle is between two points.

        Terrain and agents hide nothing, and neither does an obstacle or door that holds one of the points.
        """
        ends = as_point(a, "a"), as_point(b, "b")
        with self._lock:
            return is_in_sight(self._pathfinders, *ends)

    def visible_area(
        self, point: PointLike, distance: float | None = None, heading: float = 0, angle: float = 360
    ) -> BaseGeometry:
        """The floor that is in `line_of_sight` of a point, as a shapely polygon or multipolygon.

        It reaches no farther than `distance`. It is a cone `angle` degrees wide in all, around `heading`, where 0
        is right and 90 is down. From inside a wall it is empty.
        """
        with self._lock:
            return self._views.seen_from(point, distance, heading, angle)

    def reachable_area(
        self,
        start: PointLike,
        cost: float,
        radius: float = 0,
        *,
        terrain: TerrainCosts | None = None,
        links: bool = True,
        opens: Keys = (),
    ) -> BaseGeometry:
        """Every place to which `find_path` has a path of at most that cost, as a shapely polygon or multipolygon.

        Its edge is within 1% of the cost. It is empty if the body cannot stand at `start`.
        """
        place, limit = as_point(start, "start"), as_number(cost, "cost", 0)
        with self._lock:
            query_filter = as_filter(self._scene.usual_filter, terrain, links, opens)
            mesh = self._pathfinders.mesh(radius)
            reach = mesh._reach_in(mesh._contexts.context(query_filter, False))
            return reach.area(place, limit, self._scene.links_on if links else ())


def is_in_sight(pathfinders: Pathfinders, a: Point, b: Point) -> bool:
    """An obstacle hides nothing from a point inside it, so that a tower can see out and a crate be seen."""
    scene, mover = pathfinders.scene, pathfinders.sight()
    if mover.cost(-1, *a, *b) < math.inf:
        return True
    holders = [
        patch.shape
        for end in (a, b)
        if scene.obstacles and mover.locate(-1, *end) < 0
        for patch in patches_at(scene.obstacles, end)
    ]
    if not holders:
        return False
    outside = shapely.difference(shapely.LineString([a, b]), shapely.union_all(holders))
    stretches = [part.coords for part in shapely.get_parts(outside) if not part.is_empty]
    return all(mover.cost(-1, *ends[0], *ends[-1]) < math.inf for ends in stretches)
