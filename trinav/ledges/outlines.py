"""Outlines: reads a scene as a side view, for one filter."""

from __future__ import annotations

import math
from itertools import pairwise
from typing import Any

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from ..geometry.parts import Bounds, polygons_of
from ..geometry.polygon import Polygon
from ..scene.query_filter import QueryFilter
from ..scene.scene import Patch, Scene
from .kinds import Matter

#: A matter and an edge's two ends. Where the edge runs to the right, the matter is below it.
Edge = tuple[int, float, float, float, float]


class Outlines:
    """Each part of a scene has a key, under which `changes` gives its edges, or none once it is gone."""

    def __init__(self, scene: Scene, query_filter: QueryFilter) -> None:
        self._scene, self._filter = scene, query_filter
        self._floor: BaseGeometry = scene.level.walkable
        #: What a body cannot be inside of, by the key of its patch.
        self._solids: dict[int, Patch] = {}
        self._hazards: dict[int, BaseGeometry] = {}
        self.ladders: list[Bounds] = []
        self.version = -1

    def changes(self) -> tuple[dict[int, list[Edge]], list[Bounds]]:
        """The parts that may have changed, and boxes around them. The walls have the key 0, and platforms -1."""
        scene = self._scene
        edits = scene.edits_since(self.version) if self.version >= 0 else None
        self.version = scene.version
        parts: dict[int, list[Edge]] = {}
        if edits is None:
            parts = {key: [] for key in (*self._solids, *self._hazards)}
            self._solids, self._hazards = {}, {}
            kinds, patches, terrain = {"floor", "fixture"}, list(scene.obstacles), list(scene.terrain)
        else:
            kinds = {edit.kind for edit in edits}
            patches = [edit.patch for edit in edits if edit.kind in ("block", "unblock")]
            laid = [edit.patch for edit in edits if edit.patch is not None and edit.kind.endswith("terrain")]
            terrain = [*laid, *[each for patch in laid for each in scene.terrain.near(patch.bounds)]]
        if "floor" in kinds:
            parts[0] = self._walls()
        if "fixture" in kinds:
            self._read_fixtures(parts)
        for patch in patches:
            if scene.has(patch) and not self._filter.passes(patch.door):
                self._solids[patch.key], parts[patch.key] = patch, _edges_of_patch(patch, Matter.SOLID)
            elif self._solids.pop(patch.key, None):
                parts[patch.key] = []
        self._read_terrain(dict.fromkeys(terrain), parts)
        return parts, [scene.reach] if edits is None else [edit.bounds for edit in edits if edit.link is None]

    def is_open(self, x: float, y: float, matter: int = Matter.SOLID) -> bool:
        """Whether a point is in no wall or obstacle, nor with `Matter.HAZARD` in a hazard."""
        above_pit = min(y, self._scene.floor_bounds[3])
        return bool(shapely.intersects_xy(self._floor, x, above_pit)) and self.is_bare(x, y, matter)

    def is_bare(self, x: float, y: float, matter: int) -> bool:
        """The same, for a point that is known to be in no wall."""
        for patch in self._scene.obstacles.near((x, y, x, y)) if self._solids else ():
            if patch.key in self._solids and shapely.contains_xy(patch.shape, x, y):
                return False
        for patch in (
            self._scene.terrain.near((x, y, x, y)) if self._hazards and matter == Matter.HAZARD else ()
        ):
            if patch.key in self._hazards and shapely.contains_xy(self._hazards[patch.key], x, y):
                return False
        return True

    def _walls(self) -> list[Edge]:
        """The lower edge of the map is a pit."""
        scene = self._scene
        self._floor = scene.floor_within() if scene.floors else scene.level.walkable
        shapely.prepare(self._floor)
        pits = scene.level.bounds[3], scene.floor_bounds[3]
        edges = []
        for edge in _edges_of(self._floor, Matter.SOLID, is_hollow=True):
            if edge[2] == edge[4] and edge[2] in pits and edge[1] < edge[3]:
                # Only its ends are kept, as edges of no length, which stand for the walls that come down to them.
                edges += [(edge[0], x, edge[2], x, edge[2]) for x in (edge[1], edge[3])]
            else:
                edges.append(edge)
        return edges

    def _read_fixtures(self, parts: dict[int, list[Edge]]) -> None:
        """Level platforms that touch are one, as tiles would each be a ledge of their own."""
        fixtures = list(self._scene.fixtures)
        edges = [
            edge for each in fixtures if not each.is_ladder for edge in _edges_of_patch(each, Matter.PLATFORM)
        ]
        joined: list[Edge] = []
        for y, left, right in sorted([(each[2], each[1], each[3]) for each in edges if each[2] == each[4]]):
            if left >= right:
                continue
            if joined and joined[-1][2] == y and joined[-1][3] >= left:
                left, right = joined[-1][1], max(right, joined.pop()[3])
            joined.append((int(Matter.PLATFORM), left, y, right, y))
        parts[-1] = joined + [each for each in edges if each[2] != each[4] and each[1] < each[3]]
        self.ladders = _columns([each.polygon for each in fixtures if each.is_ladder])

    def _read_terrain(self, patches: Any, parts: dict[int, list[Edge]]) -> None:
        """Forbidden terrain is a hazard, except where other terrain lies on it."""
        scene = self._scene
        weights = scene.weights(self._filter)
        for patch in patches:
            if scene.has(patch) and weights[patch.kind] == math.inf:
                later = [each for each in scene.terrain.near(patch.bounds) if each.key > patch.key]
                covers = [each.shape for each in later if weights[each.kind] < math.inf]
                if covers:
                    shape = polygons_of(patch.shape.difference(shapely.union_all(covers)))
                    self._hazards[patch.key], parts[patch.key] = shape, _edges_of(shape, Matter.HAZARD)
                else:
                    self._hazards[patch.key], parts[patch.key] = (
                        patch.shape,
                        _edges_of_patch(patch, Matter.HAZARD),
                    )
            elif self._hazards.pop(patch.key, None) is not None:
                parts[patch.key] = []


def _edges_of_patch(patch: Any, matter: int) -> list[Edge]:
    xy, edges = list(patch.polygon.xy), []
    for first, end in pairwise([0, *patch.polygon.ends]):
        for at in range(first, end):
            after = at + 1 if at + 1 < end else first
            edges.append((int(matter), xy[2 * at], xy[2 * at + 1], xy[2 * after], xy[2 * after + 1]))
    return edges


def _edges_of(area: BaseGeometry, matter: int, is_hollow: bool = False) -> list[Edge]:
    """With `is_hollow`, the matter is around the area."""
    rings = shapely.get_rings(shapely.get_parts(shapely.orient_polygons(area, exterior_cw=is_hollow)))
    points, ring = shapely.get_coordinates(rings, return_index=True)
    ends = np.hstack([points[:-1], points[1:]])[ring[:-1] == ring[1:]]
    return list(zip([int(matter)] * len(ends), *ends.T.tolist(), strict=True))


def _is_box(polygon: Polygon) -> bool:
    xy = list(polygon.xy)
    return len(xy) == 8 and len(set(xy[::2])) == len(set(xy[1::2])) == 2


def _columns(polygons: list[Polygon]) -> list[Bounds]:
    """Ladders that touch are one. One that is no box is cut into upright strips."""
    stacks: list[Bounds] = []  # tiles are joined here, as shapely would take long over so many
    ladders = [each.geometry for each in polygons if not _is_box(each)]
    for box in sorted(
        [each.bounds for each in polygons if _is_box(each)], key=lambda box: (box[0], box[2], box[1])
    ):
        if stacks and stacks[-1][::2] == box[::2] and stacks[-1][3] >= box[1]:
            stacks[-1] = (*stacks[-1][:3], max(box[3], stacks[-1][3]))
        else:
            stacks.append(box)
    ladders += [shapely.box(*box) for box in stacks]
    boxes = []
    for part in shapely.get_parts(shapely.union_all(ladders)) if ladders else ():
        _, top, _, bottom = part.bounds
        if part.area > 0.999 * part.envelope.area:
            boxes.append(part.bounds)
            continue
        for left, right in pairwise(np.unique(shapely.get_coordinates(part)[:, 0]).tolist()):
            strip = polygons_of(part.intersection(shapely.box(left, top, right, bottom)))
            boxes += [each.bounds for each in shapely.get_parts(strip) if not each.is_empty]
    return sorted(boxes)
