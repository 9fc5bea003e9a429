"""Router: what all the searches on one ground have in common."""

from __future__ import annotations

from typing import Any

from ..path import Corridor, Path
from ..points import Point
from .graph import Graph
from .ground import Ground
from .labels import Labels
from .landmarks import Landmarks, Measures
from .ray import Ray
from .route import Route
from .sight import Sight
from .spot import Spot
from .standing import Standing
from .triangulation import following
from .walker import Walker
from .wavefront import Wavefront


class Index:
    """What is known in advance about a mesh's plain floor. Either part may be missing."""

    def __init__(self) -> None:
        self.labels: Labels | None = None
        self.landmarks: Landmarks | None = None
        #: On open ground: how many steps longer than a straight line a path seldom is. Elsewhere infinite.
        self.usual_excess = float("inf")
        #: Whether each corner sees so many others that the graph cannot be kept.
        self.is_dense = False


class Router:
    """Holds the corner graph, and the scratch memory of the work that is never paused."""

    def __init__(
        self, ground: Ground, bare: Ground, radius: float, index: Index, editable: bool, lock: Any
    ) -> None:
        self.ground = ground
        self.index = index
        self.graph = Graph(ground, editable)
        self.sight = Sight(ground)
        self.ray = Ray(ground)
        self.walker = Walker(ground)
        self.standing = Standing(ground, bare, radius * self.ground.mesh.scale)
        self.spot = Spot(ground, self.standing.ripple)
        #: The leg for searches that run to their end at once, and those for sliced searches that are not in use.
        self.blocking_leg: Any = None
        self.idle_legs: list[Any] = []
        #: What the link search keeps between queries.
        self.link_cache: Any = None
        #: The router that gives the corridors of this one's paths, if that is another.
        self.tracer: Router | None = None
        self._measures: Measures | None = None
        self._lock = lock

    def measures(self) -> Measures | None:
        landmarks = self.index.landmarks
        if landmarks is None:
            self._measures = None
        elif self._measures is None or self._measures.landmarks is not landmarks:
            self._measures = Measures(landmarks, self.ground)
        return self._measures

    def new_wavefront(self) -> Wavefront:
        return Wavefront(self.graph, self.sight)

    def corridor(self, path: Path) -> Corridor:
        """The triangles and portals along a path. Across a link, the portal is the link's two ends."""
        if self.tracer is not None:
            return self.tracer.corridor(path)
        corridor = Corridor([], [])
        links = path.links
        first = 0
        with self._lock:
            for last in [*sorted(links), len(path.points) - 1]:
                self._trace_corridor(path.points[first : last + 1], corridor)
                if last in links:
                    corridor.portals.append((path.points[last], path.points[last + 1]))
                first = last + 1
        return corridor

    def _trace_corridor(self, points: list[Point], corridor: Corridor) -> None:
        mesh = self.ground.mesh
        route = Route()
        for x, y in points:
            route.add(x, y, -1)
        ray = Ray(self.ground)
        ray.recording = True
        if not self.spot.put(points[0]) or route.price(ray, self.spot) == float("inf"):
            raise ValueError("the path has no corridor any more, because an obstacle now lies across it")
        triangle = ray.crossed[0] // 3 if ray.crossings else self.spot.triangle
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
