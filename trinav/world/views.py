"""Views: a world's lines of sight and visibility polygons, from the open floor and from inside obstacles."""

from __future__ import annotations

import math
from dataclasses import dataclass

import shapely
from shapely.geometry.base import BaseGeometry

from .._core.arguments import Point, PointLike, as_number, as_point
from .._core.lru import keep
from ..geometry.booleans import carve, joined, weld_groups
from ..geometry.box_index import BoxIndex
from ..geometry.parts import Bounds, polygons_of
from ..geometry.repair import least_width
from ..geometry.shadows import unshadowed
from ..level import Level
from ..mesh.areas.visibility_polygon import VisibilityPolygon
from ..mesh.build.triangulate import triangulate
from ..mesh.build.triangulators import choose_triangulator
from ..mesh.data.filtered_mesh import FilteredMesh
from ..scene.concealment import Concealment, concealment_of
from ..scene.scene import Patch, Scene
from ..scene.unmeshed_floor import Outlines
from .pathfinders import Pathfinders

#: The surroundings of this many obstacles are kept.
_MOST_LOOKOUTS = 256


def patches_at(patches: BoxIndex, point: Point) -> list[Patch]:
    """Those that hold a point, oldest first."""
    return [patch for patch in patches.near((*point, *point)) if shapely.intersects_xy(patch.shape, *point)]


class Views:
    """The caller holds the scene's lock."""

    def __init__(self, pathfinders: Pathfinders) -> None:
        self._pathfinders = pathfinders
        self._on_floor: VisibilityPolygon | None = None
        self._lookouts: dict[frozenset[Patch], _Lookout] = {}
        self._concealment: Concealment | None = None
        self._outlines: Outlines | None = None
        self._conceals = False  # as of `_version`
        self._version = -1

    def forget(self) -> None:
        """Drops all that it has built, as it must when the pathfinders move to another scene."""
        self._on_floor, self._lookouts, self._outlines = None, {}, None
        self._concealment, self._version = None, -1

    def line_of_sight(self, a: PointLike, b: PointLike) -> bool:
        """Whether an eye at `a` sees `b`."""
        eye, target = as_point(a, "a"), as_point(b, "b")
        if not self._is_clear(eye, target):
            return False
        concealment = self._any_concealment()
        return concealment is None or not concealment.hides(eye, target)

    def agent_sees(self, eye: Point, target: Point) -> bool:
        """The same for an order, which must not hold up an update.

        While the mesh is being built it goes by the outlines, for which a line that grazes a corner is blocked.
        """
        scene = self._pathfinders.scene
        if scene.floors or self._pathfinders.has_sight():
            self._outlines = None
            return self.line_of_sight(eye, target)
        self._outlines = self._outlines or Outlines.of_scene(scene)
        concealment = self._any_concealment()
        return self._outlines.is_clear(eye, target) and (
            concealment is None or not concealment.hides(eye, target)
        )

    def _any_concealment(self) -> Concealment | None:
        """None if no terrain blocks sight."""
        scene = self._pathfinders.scene
        if self._version != scene.version:
            self._concealment = concealment_of(scene)
            self._conceals, self._version = len(self._concealment.areas) > 0, scene.version
        return self._concealment if self._conceals else None

    def _is_clear(self, start: Point, end: Point) -> bool:
        """An obstacle hides nothing from a point inside it, so that a tower can see out and a crate be seen."""
        scene, mover = self._pathfinders.scene, self._pathfinders.sight()
        if mover.cost(-1, *start, *end) < math.inf:
            return True
        holders = [
            patch.shape
            for point in (start, end)
            if scene.obstacles and mover.locate(-1, *point) < 0
            for patch in patches_at(scene.obstacles, point)
        ]
        if not holders:
            return False
        outside = shapely.difference(shapely.LineString([start, end]), shapely.union_all(holders))
        stretches = [part.coords for part in shapely.get_parts(outside) if not part.is_empty]
        return all(mover.cost(-1, *ends[0], *ends[-1]) < math.inf for ends in stretches)

    def seen_from(
        self, point: PointLike, distance: float | None, heading: float, angle: float
    ) -> BaseGeometry:
        """What `World.visible_area` gives."""
        eye = as_point(point, "point")
        reach = math.inf if distance is None else as_number(distance, "distance", 0.0)
        middle = as_number(heading, "heading")
        width = as_number(angle, "angle", 0.0)
        if width > 360.0:
            raise ValueError(f"angle is the cone's whole width in degrees, so it is 360 at most, not {angle}")
        if self._on_floor is None:
            self._on_floor = VisibilityPolygon(self._pathfinders.sight().filtered)
        view = self._on_floor.seen_from(eye, reach, middle, width)
        if view is None:
            view = self._seen_from_obstacle(eye, reach, middle, width)
        concealment = self._any_concealment()
        if concealment is None or view.is_empty:
            return view
        shapes = [area.shape for area in concealment.hiding_from(eye, view.bounds)]
        return unshadowed(view, eye, shapes) if shapes else view

    def _seen_from_obstacle(self, eye: Point, reach: float, heading: float, angle: float) -> BaseGeometry:
        """Looks on a small mesh in which the obstacle is floor. That grows until the view ends inside it."""
        scene = self._pathfinders.scene
        holders = frozenset(patches_at(scene.obstacles, eye))
        if not holders:
            return shapely.Polygon()
        lookout = self._lookouts.get(holders)
        if lookout is None:
            size = max(
                max(patch.bounds[2] - patch.bounds[0], patch.bounds[3] - patch.bounds[1]) for patch in holders
            )
            margin = 1.01 * reach if reach <= 32.0 * size else 16.0 * size
            lookout = _lookout(scene, holders, margin)
        elif not lookout.is_current(scene):
            lookout = _lookout(scene, holders, lookout.margin)
        while True:
            view = lookout.views.seen_from(eye, reach, heading, angle)
            if view is None or lookout.holds(view):
                keep(self._lookouts, holders, lookout, _MOST_LOOKOUTS)
                return shapely.Polygon() if view is None else view
            # It grows no farther than the view can reach, but by enough that a growing reach seldom renews it.
            margin = min(max(1.01 * reach, 1.5 * lookout.margin), 4.0 * lookout.margin)
            lookout = _lookout(scene, holders, margin)


@dataclass
class _Lookout:
    """The floor within `box`, which is `margin` around some obstacles, as it is seen from inside them."""

    views: VisibilityPolygon
    margin: float
    box: Bounds
    version: int

    def is_current(self, scene: Scene) -> bool:
        patches = scene.patches_since(self.version)
        left, top, right, bottom = self.box
        if patches is None or any(
            patch.bounds[0] <= right
            and patch.bounds[1] <= bottom
            and patch.bounds[2] >= left
            and patch.bounds[3] >= top
            for patch in patches
        ):
            return False
        self.version = scene.version
        return True

    def holds(self, view: BaseGeometry) -> bool:
        left, top, right, bottom = view.bounds
        gaps = left - self.box[0], top - self.box[1], self.box[2] - right, self.box[3] - bottom
        return bool(view.is_empty or min(gaps) > self.margin / 256.0)


def _lookout(scene: Scene, holders: frozenset[Patch], margin: float) -> _Lookout:
    shapes = [patch.shape for patch in sorted(holders, key=lambda patch: patch.bounds)]
    left, top, right, bottom = shapely.total_bounds(shapes).tolist()
    margin = max(margin, right - left, bottom - top)
    box = left - margin, top - margin, right + margin, bottom + margin
    others = [
        patch.shape for patch in scene.obstacles.near(box) if patch.blocks_sight and patch not in holders
    ]
    floor = polygons_of(scene.floor_within(box))
    # Edges that meet only to within rounding are welded, or the seam would be a wall.
    tolerance = least_width(scene.level.bounds) / 4
    floors, walls, insides = weld_groups([[floor], others, shapes], tolerance)
    level = Level(joined(weld_groups([[carve(floors, walls, tolerance), *insides]], tolerance)[0]))
    filtered = FilteredMesh(triangulate(level, choose_triangulator(None)), (math.inf, math.inf, 1.0))
    return _Lookout(VisibilityPolygon(filtered), margin, box, scene.version)
