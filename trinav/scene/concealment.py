"""Concealment: the terrain that blocks sight, joined into areas. Every query of sight reads it from here.

An area hides what is in it and behind it from each eye that is outside it. Other terrain that is laid over it
changes nothing. Areas that touch at a single point stay apart, as islands do.
"""

from __future__ import annotations

import itertools
from dataclasses import dataclass

import shapely
from shapely.geometry.base import BaseGeometry

from .._core.arguments import Point
from ..geometry.booleans import joined, weld_groups
from ..geometry.box_index import BoxIndex
from ..geometry.parts import Bounds, polygons_of
from ..geometry.repair import least_width
from .query_filter import PLAIN
from .scene import Patch, Scene


@dataclass(frozen=True, eq=False)
class ConcealingArea:
    """One polygon, which never changes: an edit makes new ones."""

    key: int
    shape: BaseGeometry
    bounds: Bounds
    #: The shape less a rounding error, so that a line along its edge misses this.
    core: BaseGeometry
    #: The polygons that it is the union of, each with the key of its patch.
    pieces: list[tuple[int, BaseGeometry]]


class Concealment:
    """Call `catch_up` before reading `areas`. An edit joins anew only the areas that it touches."""

    def __init__(self, scene: Scene) -> None:
        self.areas = BoxIndex()
        #: Goes up when `areas` changes.
        self.version = 0
        #: Lengths below this are rounding errors.
        self.tolerance = least_width(scene.level.bounds) / 4
        self._scene = scene
        self._scene_version = -1
        self._patches: dict[int, Patch] = {}
        self._keys = itertools.count(1)

    def catch_up(self) -> None:
        scene, version = self._scene, self._scene_version
        if version == scene.version:
            return
        self._scene_version = -1  # so that it starts afresh if Ctrl-C cuts this short
        patches = None if version < 0 else scene.patches_since(version)
        if patches is None:
            self.areas, self._patches, patches = BoxIndex(), {}, list(scene.terrain)
            self.version += 1
        changed = {
            patch.key: patch
            for patch in patches
            if patch.kind > PLAIN and patch.blocks_sight and scene.has(patch) != (patch.key in self._patches)
        }
        if changed:
            self._take_up(list(changed.values()))
        self._scene_version = scene.version

    def hiding_from(self, eye: Point, bounds: Bounds) -> list[ConcealingArea]:
        """The areas near a box that the eye is not in. On an area's edge it is in."""
        point = shapely.Point(eye)
        return [
            area for area in self.areas.near(bounds) if not shapely.dwithin(area.shape, point, self.tolerance)
        ]

    def hides(self, eye: Point, target: Point) -> bool:
        (left, right), (top, bottom) = sorted((eye[0], target[0])), sorted((eye[1], target[1]))
        if eye == target or not self.areas.near((left, top, right, bottom)):
            return False
        areas = self.hiding_from(eye, (left, top, right, bottom))
        line = shapely.linestrings([eye, target])
        touched = [area for area in areas if shapely.dwithin(area.shape, line, self.tolerance)]
        return any(shapely.intersects(area.core, line) for area in touched) or self._passes_pinch(
            line, touched, target
        )

    def _passes_pinch(self, line: BaseGeometry, areas: list[ConcealingArea], target: Point) -> bool:
        """Whether a line goes on through a point where two outlines touch, as the tiles of a diagonal row do."""
        rings = shapely.get_rings([area.shape for area in areas]) if areas else []
        touched = [ring for ring in rings if shapely.dwithin(ring, line, self.tolerance)]
        for one, other in itertools.combinations(touched, 2):
            pinches = shapely.difference(shapely.intersection(one, other), shapely.Point(target))
            if shapely.dwithin(pinches, line, self.tolerance):
                return True
        return False

    def _take_up(self, patches: list[Patch]) -> None:
        """Each of the patches has come or gone."""
        pieces: list[tuple[int, BaseGeometry]] = []
        for patch in patches:
            if self._patches.pop(patch.key, None) is None:
                self._patches[patch.key] = patch
                pieces += [(patch.key, part) for part in shapely.get_parts(patch.shape)]
        pad, old = self.tolerance, []
        for patch in patches:
            left, top, right, bottom = patch.bounds
            for area in self.areas.near((left - pad, top - pad, right + pad, bottom + pad)):
                if shapely.dwithin(area.shape, patch.shape, pad):
                    old += self.areas.pop(area.key).pieces
        self._join(pieces + [piece for piece in old if piece[0] in self._patches])
        self.version += 1

    def _join(self, pieces: list[tuple[int, BaseGeometry]]) -> None:
        if not pieces:
            return
        shapes = [shape for _, shape in pieces]
        # Edges that meet only to within rounding are welded, or the seam would part an area.
        union = shapes[0] if len(shapes) == 1 else joined(weld_groups([shapes], self.tolerance)[0])
        parts = shapely.get_parts(polygons_of(union))
        members: list[list[tuple[int, BaseGeometry]]] = [[] for _ in parts]
        found = shapely.STRtree(parts).query_nearest(shapely.point_on_surface(shapes), all_matches=False)
        for piece, part in found.T.tolist():
            members[part].append(pieces[piece])
        cores = shapely.buffer(parts, -self.tolerance, join_style="mitre")
        shapely.prepare([*parts, *cores])
        for part, core, own in zip(parts, cores, members, strict=True):
            key = next(self._keys)
            self.areas.add(key, ConcealingArea(key, part, part.bounds, core, own))


def concealment_of(scene: Scene) -> Concealment:
    """The scene's own, up to date. It is made if nothing holds one."""
    concealment: Concealment | None = scene.shared.get(Concealment)
    if concealment is None:
        concealment = scene.shared[Concealment] = Concealment(scene)
    concealment.catch_up()
    return concealment
