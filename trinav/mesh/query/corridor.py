"""CorridorTracer: finds the triangles and portals that a path crosses."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ..._core.arguments import Point
from ...path import Corridor, Path
from ..data.filtered_mesh import FilteredMesh
from ..data.triangulation import following
from .nearest_triangles import NearestTriangles
from .point_location import Location
from .polyline import Polyline
from .raycast import Ray


class CorridorTracer:
    """A path keeps one, to ask for its corridor later."""

    def __init__(self, get_mesh: Callable[[], FilteredMesh], lock: Any) -> None:
        self._get_mesh = get_mesh
        self._filtered: FilteredMesh | None = None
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
        filtered = self._filtered = self._get_mesh()  # held, so that the next call finds it again
        mesh = filtered.mesh
        location = Location(filtered, NearestTriangles(filtered))
        polyline = Polyline()
        for x, y in points:
            polyline.add(x, y, -1)
        ray = Ray(filtered)
        ray.recording = True
        if not location.put(points[0]) or polyline.price(ray, location) == float("inf"):
            raise ValueError("the path has no corridor any more, because an obstacle now lies across it")
        triangle = ray.crossed[0] // 3 if ray.crossings else location.triangle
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
