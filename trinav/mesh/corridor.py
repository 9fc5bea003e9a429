"""CorridorTracer: finds the triangles and portals that a path crosses."""

from __future__ import annotations

from typing import Any

from ..path import Corridor, Path
from ..points import Point
from .ground import Ground
from .ray import Ray
from .ripple import Ripple
from .route import Route
from .spot import Spot
from .triangulation import following


class CorridorTracer:
    """A path keeps one, to ask for its corridor later."""

    def __init__(self, ground: Ground, lock: Any) -> None:
        self.ground = ground
        self._lock = lock

    def corridor(self, path: Path) -> Corridor:
        """The triangles and portals along a path. Across a link, the portal is the link's two ends."""
        corridor = Corridor([], [])
        links = path.links
        first = 0
        with self._lock:
            for last in [*sorted(links), len(path._found) - 1]:
                self._trace_corridor(path._found[first : last + 1], corridor)
                if last in links:
                    corridor.portals.append((path._found[last], path._found[last + 1]))
                first = last + 1
        return corridor

    def _trace_corridor(self, points: list[Point], corridor: Corridor) -> None:
        mesh = self.ground.mesh
        spot = Spot(self.ground, Ripple(self.ground))
        route = Route()
        for x, y in points:
            route.add(x, y, -1)
        ray = Ray(self.ground)
        ray.recording = True
        if not spot.put(points[0]) or route.price(ray, spot) == float("inf"):
            raise ValueError("the path has no corridor any more, because an obstacle now lies across it")
        triangle = ray.crossed[0] // 3 if ray.crossings else spot.triangle
        for index in range(ray.crossings + 1):
            if index:
                edge = ray.crossed[index - 1]
                triangle = mesh.twin[edge] // 3
                corridor.portals.append(
                    (mesh.point(mesh.origin[edge]), mesh.point(mesh.origin[following(edge)]))
                )
            first = 3 * triangle
            corridor.triangles.append(
                (
                    mesh.point(mesh.origin[first]),
                    mesh.point(mesh.origin[first + 1]),
                    mesh.point(mesh.origin[first + 2]),
                )
            )
