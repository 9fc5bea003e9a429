"""Outlines: reads a scene as a side view, for one filter.

The map's lower edge is a pit, and above its upper edge is the sky. What keeps a body out and touches the upper edge
goes on upward, so that nobody walks on the roof or hops over a door that was meant to close the way.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from typing import Any

import shapely
from shapely.geometry.base import BaseGeometry

from ..geometry.parts import Bounds, polygons_of
from ..geometry.polygon import Polygon, polygon_of
from ..scene.query_filter import QueryFilter
from ..scene.scene import Patch, Scene
from .kinds import Matter
from .ladders import columns_of, is_box

SOLID, HAZARD, PLATFORM = Matter.SOLID, Matter.HAZARD, Matter.PLATFORM
#: A matter and an edge's two ends. Where the edge runs to the right, the matter is below it.
Edge = tuple[int, float, float, float, float]
#: The key of a part of the scene, and all its edges. None marks a place where sliced work may stop.
Change = tuple[Any, Iterable[Edge]] | None

WALLS, PLATFORMS = "walls", "platforms"
#: How far up a wall goes on, in sizes of the map.
_SKY_HEIGHT = 1000.0
#: So many platforms are a slice of work.
_BATCH = 64


class Outlines:
    """Each part of a scene has a key, under which `changes` gives its edges, or none once it is gone."""

    def __init__(self, scene: Scene, query_filter: QueryFilter) -> None:
        self._scene, self._filter = scene, query_filter
        self._floor: BaseGeometry = scene.level.walkable
        #: What a body cannot be inside of, by the key of its patch.
        self._solids: dict[int, Patch] = {}
        self._hazards: dict[int, BaseGeometry] = {}
        self._fixtures: list[list[Any]] = [[], []]
        self.ladders: list[Bounds] = []
        self.version = -1
        #: The map's upper edge, a height just within that, and the tops of the walls that reach it.
        self._sky = self._inside = self._zenith = 0.0

    def changes(self, boxes: list[Bounds]) -> Iterator[Change]:
        """The parts that may have changed. It first adds boxes around them to `boxes`."""
        scene = self._scene
        left, top, right, bottom = scene.floor_bounds
        edits = scene.edits_since(self.version) if self.version >= 0 and top == self._sky else None
        size = max(right - left, bottom - top)
        self.version, self._sky = scene.version, top
        self._inside, self._zenith = top + 1e-9 * size, top - _SKY_HEIGHT * size
        if edits is None:
            boxes.append(scene.reach)
            kinds = {"floor", "fixture"}
            patches = [*self._solids.values(), *scene.obstacles]
            terrain = list(scene.terrain)
            for key in [key for key in self._hazards if key not in scene.terrain]:
                del self._hazards[key]
                yield key, ()
        else:
            boxes += [edit.bounds for edit in edits if edit.link is None]
            kinds = {edit.kind for edit in edits}
            patches = [edit.patch for edit in edits if edit.kind in ("block", "unblock")]
            laid = [edit.patch for edit in edits if edit.patch is not None and edit.kind.endswith("terrain")]
            terrain = [*laid, *[each for patch in laid for each in scene.terrain.near(patch.bounds)]]
        if "floor" in kinds:
            yield from self._read_walls()
        if "fixture" in kinds:
            yield from self._read_fixtures()
        for patch in dict.fromkeys(patches):
            if scene.has(patch) and not self._filter.passes(patch.door):
                self._solids[patch.key] = patch
                yield patch.key, self._edges(patch.polygon, SOLID, False)
            elif self._solids.pop(patch.key, None):
                yield patch.key, ()
        for patch in dict.fromkeys(terrain):
            yield self._read_terrain(patch)

    def is_open(self, x: float, y: float) -> bool:
        """Whether a point is in no wall or obstacle."""
        return self.are_unwalled([x], [y])[0] and self.is_bare(x, y, SOLID)

    def are_unwalled(self, xs: list[float], ys: list[float]) -> list[bool]:
        """Whether each point is outside the walls."""
        pit = self._scene.floor_bounds[3]
        inside = [min(max(y, self._inside), pit) for y in ys]
        found: list[bool] = shapely.intersects_xy(self._floor, xs, inside).tolist()
        return found

    def is_bare(self, x: float, y: float, matter: int) -> bool:
        """Whether a point is in no obstacle, nor with `Matter.HAZARD` in a hazard."""
        y = max(y, self._inside)
        for patch in self._scene.obstacles.near((x, y, x, y)) if self._solids else ():
            if patch.key in self._solids and shapely.contains_xy(patch.shape, x, y):
                return False
        for patch in self._scene.terrain.near((x, y, x, y)) if self._hazards and matter == HAZARD else ():
            if patch.key in self._hazards and shapely.contains_xy(self._hazards[patch.key], x, y):
                return False
        return True

    def _read_walls(self) -> Iterator[Change]:
        scene = self._scene
        self._floor = scene.floor_within() if scene.floors else scene.level.walkable
        shapely.prepare(self._floor)
        yield WALLS, () if self._floor.is_empty else self._edges(polygon_of(self._floor), SOLID, True)

    def _read_fixtures(self) -> Iterator[Change]:
        """Level platforms that touch are one, as tiles would each be a ledge of their own."""
        fixtures = list(self._scene.fixtures)
        old, platforms = self._fixtures, [each.polygon for each in fixtures if not each.is_ladder]
        self._fixtures = [platforms, [each.polygon for each in fixtures if each.is_ladder]]
        if self._fixtures[1] != old[1]:
            self.ladders = yield from columns_of(self._fixtures[1])
        if platforms == old[0]:
            return
        tops, edges = [], []
        for count, polygon in enumerate(platforms):
            if is_box(polygon):
                tops.append((polygon.bounds[1], polygon.bounds[0], polygon.bounds[2]))
            for edge in () if is_box(polygon) else self._edges(polygon, PLATFORM, False):
                if edge[1] < edge[3] and edge[2] == edge[4]:
                    tops.append((edge[2], edge[1], edge[3]))
                elif edge[1] < edge[3]:
                    edges.append(edge)
            if count % _BATCH == 0:
                yield None
        tops.sort()
        joined: list[Edge] = []
        for y, left, right in tops:
            last = joined[len(joined) - 1] if joined else None
            if last is not None and last[2] == y and last[3] >= left:
                left, right = last[1], max(right, joined.pop()[3])
            joined.append((PLATFORM, left, y, right, y))
        yield PLATFORMS, joined + edges

    def _read_terrain(self, patch: Patch) -> Change:
        """Forbidden terrain is a hazard, except where other terrain lies on it."""
        scene = self._scene
        weights = scene.weights(self._filter)
        if not scene.has(patch) or weights[patch.kind] < math.inf:
            return None if self._hazards.pop(patch.key, None) is None else (patch.key, ())
        covers = [
            each.shape
            for each in scene.terrain.near(patch.bounds)
            if each.key > patch.key and weights[each.kind] < math.inf
        ]
        shape = polygons_of(patch.shape.difference(shapely.union_all(covers))) if covers else patch.shape
        self._hazards[patch.key] = shape
        if shape.is_empty:
            return patch.key, ()
        return patch.key, self._edges(polygon_of(shape) if covers else patch.polygon, HAZARD, False)

    def _edges(self, polygon: Polygon, matter: int, is_hollow: bool) -> Iterator[Edge]:
        """With `is_hollow`, the matter is around the polygon."""
        for ring in range(len(polygon.ends)):
            yield from self._ring(polygon, ring, matter, is_hollow)

    def _ring(self, polygon: Polygon, ring: int, matter: int, is_hollow: bool) -> list[Edge]:
        sky, edges = self._sky, []
        pits = (self._scene.level.bounds[3], self._scene.floor_bounds[3]) if is_hollow else ()
        first, end = polygon.ends[ring - 1] if ring else 0, polygon.ends[ring]
        for at in range(first, end):
            after = at + 1 if at + 1 < end else first
            a, b = (after, at) if is_hollow else (at, after)
            x, y = polygon.xy[2 * a], polygon.xy[2 * a + 1]
            next_x, next_y = polygon.xy[2 * b], polygon.xy[2 * b + 1]
            if y == next_y and x < next_x and y in pits:
                # Only its ends are kept, as edges of no length, which stand for the walls that come down to them.
                edges += [(matter, x, y, x, y), (matter, next_x, y, next_x, y)]
            elif not (is_hollow and y == next_y == sky):
                edges.append((matter, x, y, next_x, next_y))
            if matter != PLATFORM and y != next_y and min(y, next_y) <= sky <= max(y, next_y):
                x += (next_x - x) * (sky - y) / (next_y - y)
                edges.append((matter, x, self._zenith, x, sky))
        return edges
