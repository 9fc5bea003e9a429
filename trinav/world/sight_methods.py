"""The methods of `World` that say what can be seen, and what can be reached."""

from __future__ import annotations

from typing import Any

from shapely.geometry.base import BaseGeometry

from .._core.arguments import PointLike, as_number, as_point
from ..scene.query_filter import Keys, TerrainCosts, as_filter
from ..scene.scene import Scene
from .pathfinders import Pathfinders
from .views import Views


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
        with self._lock:
            return self._views.line_of_sight(a, b)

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
