"""EditedMesh: a scene's triangles for one radius, kept up to date through its edits."""

from __future__ import annotations

import copy
import math
import weakref
from collections import deque
from dataclasses import replace

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from ..._core.buffers import as_ints
from ...geometry.parts import Bounds, polygons_of
from ...scene.query_filter import PLAIN
from ...scene.scene import Edit, Scene, uninterrupted
from ..data.filtered_mesh import FilteredMesh
from ..data.lattice import Lattice
from ..data.triangulation import Triangulation
from .cavity_refill import refill
from .layers import Layers, TerrainPatch
from .offset_outline import Outline
from .triangulate import triangulate
from .triangulators import Triangulator

#: Terrain borders get about this many extra vertices at most, however long they are.
MOST_BORDER_VERTICES = 20_000

Weights = tuple[float, ...]


class EditedMesh:
    """Two triangulations, which share their arrays until they differ.

    `plain` is the floor alone, which the index describes. `live` has the terrain and the obstacles as well.
    """

    def __init__(self, scene: Scene, radius: float, triangulator: Triangulator) -> None:
        self.lattice = Lattice(
            shapely.total_bounds([shapely.box(*scene.level.bounds), scene.level.walkable]).tolist()
        )
        self._scene = scene
        self._triangulator = triangulator
        # Slightly less than the radius, so that a body fits a corridor of just its own width.
        reach = min(radius, 1.5 * self.lattice.extent)
        #: How far the outline is from the walls, in pixels.
        self.offset = max(reach - max(reach / 2048, 2 * self.lattice.unit), 0.0)
        #: The mesh for a radius of 0, which knows where the real walls are; None if this is it.
        self.bare = EditedMesh.of(scene, 0, triangulator) if radius else None
        self._filtered: weakref.WeakValueDictionary[Weights, FilteredMesh] = weakref.WeakValueDictionary()
        self._recent: deque[FilteredMesh] = deque(maxlen=4)
        self._layers = Layers()
        self._plain_lacks: deque[tuple[int, Outline]] = deque()
        self.plain = self._triangulate_floor(scene.floor_within())
        self._plain_layers = Layers(self._layers.floors.copy())
        self.plain_filtered = FilteredMesh(self.plain, scene.weights(scene.usual_filter)[: PLAIN + 1])
        self.live = self.plain.copy()
        self._add_terrain()
        for each in scene.obstacles:
            self._block(each.key, each.shape)
        boxes = [patch.bounds for _, patch in self._layers.terrain.items()]
        boxes += [outline.bounds for _, outline in self._layers.obstacles.items()]
        if boxes:
            refill(self.live, np.array(boxes), self._layers, triangulator)
        scene.watch(self)

    @classmethod
    def of(cls, scene: Scene, radius: float, triangulator: Triangulator) -> EditedMesh:
        """The scene's mesh for that radius, made if nothing is using one yet."""
        key = cls, radius, triangulator
        edited_mesh: EditedMesh | None = scene.shared.get(key)
        if edited_mesh is None:
            edited_mesh = scene.shared[key] = cls(scene, radius, triangulator)
        return edited_mesh

    @property
    def is_plain(self) -> bool:
        """Whether `live` has nothing that `plain` lacks."""
        differs = len(self._layers.obstacles) or len(self._layers.terrain) or self._plain_lacks
        return not differs and (self.bare is None or self.bare.is_plain)

    def filtered(self, weights: Weights) -> FilteredMesh:
        """The live mesh, filtered for those terrain costs."""
        filtered = self._filtered.get(weights)
        if filtered is None:
            filtered = self._filtered[weights] = FilteredMesh(self.live, weights)
            self._recent.append(filtered)
        return filtered

    def uncovered(self) -> FilteredMesh:
        """The live mesh with only the level's own walls: obstacles and terrain stop nobody."""
        return self.filtered((math.inf, *[1.0] * (len(self._scene.kinds) + 2)))

    def edited(self, edit: Edit) -> None:
        if edit.patch is None:
            return
        if edit.kind == "block":
            self._refill_live(self._block(edit.patch.key, edit.patch.shape))
        elif edit.kind == "unblock" and edit.patch.key in self._layers.obstacles:
            self._refill_live(self._layers.obstacles.pop(edit.patch.key))
        elif edit.kind == "floor":
            outline = self._new_floor(edit.patch.shape)
            if not outline.is_empty:
                self._layers.floors.add(edit.patch.key, outline)
                self._plain_lacks.append((edit.patch.key, outline))
                self._refill_live(outline)

    def catch_up(self) -> bool:
        """Adds one piece of new floor to `plain`, and says if there was any.

        That is put off from the edit, as nothing uses `plain` until it has an index again.
        """
        if not self._plain_lacks:
            return self.bare is not None and self.bare.catch_up()
        with uninterrupted():
            key, outline = self._plain_lacks.popleft()
            self._plain_layers.floors.add(key, outline)
            self._refill(self.plain, outline, self._plain_layers, [self.plain_filtered])
        return True

    def with_obstacle(self, shape: BaseGeometry) -> EditedMesh:
        """A copy with one more obstacle, which is not told of later edits."""
        trial = copy.copy(self)
        trial.bare = self.bare and self.bare.with_obstacle(shape)
        trial.live = self.live.copy()
        trial._layers = replace(self._layers, obstacles=self._layers.obstacles.copy())
        trial._filtered = weakref.WeakValueDictionary()
        trial._recent = deque()
        trial._refill_live(trial._block(-1, shape))
        return trial

    def _triangulate_floor(self, floor: BaseGeometry) -> Triangulation:
        #: Whether the level has walls that would vanish on the lattice unless they were made thicker.
        self.has_thin_walls: bool = self.bare is not None and self.bare.has_thin_walls
        while True:
            outline = self._shrunk(floor)
            mesh, lost_a_wall = triangulate(outline, self.lattice, self._triangulator)
            if self.has_thin_walls or self.offset or not lost_a_wall:
                break
            self.has_thin_walls = True
        if not outline.is_empty:
            self._layers.floors.add(-1, outline)
        return mesh

    def _shrunk(self, floor: BaseGeometry, within: Bounds | None = None) -> Outline:
        if self.has_thin_walls:
            floor = floor.buffer(-2 * self.lattice.unit, join_style="mitre", mitre_limit=1.5)
        return Outline.of(floor).offset(-self.offset, self.lattice, within)

    def _new_floor(self, shape: BaseGeometry) -> Outline:
        """Where one can stand near a new piece of floor. Its edge joins the old floor, so that shrinks with it."""
        if not self.offset:
            return Outline.of(
                shape.buffer(self.lattice.unit, join_style="mitre") if self.has_thin_walls else shape
            )
        pad = self.offset * np.array([-1, -1, 1, 1])
        around = self._scene.floor_within(tuple(shape.bounds + 4 * pad))
        return self._shrunk(around, tuple(shape.bounds + 2 * pad))

    def _block(self, key: int, shape: BaseGeometry) -> Outline:
        shape = self._within_frame(shape)
        if not shape.is_empty and shapely.minimum_clearance(shape) < 4 * self.lattice.unit:
            shape = shape.buffer(2 * self.lattice.unit, join_style="mitre", mitre_limit=1.5)
        outline = Outline.of(shape).offset(self.offset, self.lattice)
        if not outline.is_empty:
            self._layers.obstacles.add(key, outline)
        return outline

    def _add_terrain(self) -> None:
        """Adds vertices along the terrains' borders, closely enough that a path finds the right way across."""
        shapes = [self._within_frame(terrain.shape) for terrain in self._scene.level.terrain]
        widest = sum(shape.length for shape in shapes) / MOST_BORDER_VERTICES
        for order, (shape, kind) in enumerate(
            zip(shapes, [each.kind for each in self._scene.terrain], strict=True)
        ):
            if not shape.is_empty:
                half_thickness = shape.area / shape.length
                spacing = max(
                    min(half_thickness, self.lattice.extent / 96), self.lattice.extent / 1024, widest
                )
                self._layers.terrain.add(
                    order, TerrainPatch(order, kind, Outline.of(shape.segmentize(spacing)))
                )

    def _within_frame(self, shape: BaseGeometry) -> BaseGeometry:
        corners = self.lattice.to_pixels(np.array([[0, 0], [self.lattice.width, self.lattice.height]]))
        frame = shapely.box(*corners.ravel())
        return shape if frame.covers(shape.envelope) else polygons_of(shape.intersection(frame))

    def _refill_live(self, outline: Outline) -> None:
        if not outline.is_empty:
            self._refill(self.live, outline, self._layers, list(self._filtered.values()))

    def _refill(
        self, mesh: Triangulation, outline: Outline, layers: Layers, filtered_meshes: list[FilteredMesh]
    ) -> None:
        change = refill(mesh, np.array([outline.bounds]), layers, self._triangulator)
        for filtered in filtered_meshes:
            filtered.refresh(as_ints(change.triangles), as_ints(change.vertices), change.box)
