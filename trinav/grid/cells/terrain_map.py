"""TerrainMap: the kind of ground at each cell's centre, and the terrain that one filter may not enter."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import numpy as np
import shapely

from ..._core.buffers import as_floats, as_ints, floats, grown, ints
from ..._core.job import Work
from ...geometry.parts import Bounds, polygons_of
from ...geometry.polygon import Polygon, polygon_of
from ...scene.query_filter import PLAIN
from ...scene.scene import Patch, Scene
from .occupancy import Occupancy
from .pages import unclaimed

_FORBIDDEN = float("inf")
# A large outline is drawn in parts of this many edges.
_EDGES_AT_ONCE = 2048


class TerrainMap:
    """Kinds here are the scene's less PLAIN, so plain floor is 0. Forbidden terrain becomes an obstacle."""

    def __init__(
        self, scene: Scene, occupancy: Occupancy, barred: frozenset[str], allowed: frozenset[str]
    ) -> None:
        """Terrain with a name in `barred` is forbidden, and with one in `allowed` is not, whatever its cost."""
        self.scene = scene
        self.occupancy = occupancy
        self.raster = self.occupancy.raster
        self.barred, self.allowed = barred, allowed
        self.kinds = as_ints(unclaimed(self.occupancy.layout.count, np.intc))
        #: By kind: its name, its own cost, and how many cells have it.
        self.names: list[str | None] = [None]
        self.costs = floats(8, 1.0)
        self.counts = ints(8)
        #: By kind: the first column and row, and the last, of a box that holds its cells.
        self.boxes = ints(4 * 8)
        #: How often a cell has changed its kind, and how many times terrain was taken up.
        self.repainted = self.version = 0
        self.forbidden: set[int] = set()

    def lay(self, patches: list[Patch]) -> Iterator[int]:
        """Takes up all the scene's terrain, in order of key. It pauses now and then, and gives the steps used."""
        self.version += 1
        for patch in patches:
            self._learn_kind(patch.kind - PLAIN)
            if self._forbids(patch):
                self.forbidden.add(patch.key)
        if self.forbidden:
            yield from self._block([patch for patch in patches if patch.key in self.forbidden])
        for patch in patches:
            for first in range(0, len(patch.polygon.xy) // 2, _EDGES_AT_ONCE):
                self.raster.load_part(patch.polygon, False, first, _EDGES_AT_ONCE)
                self.raster.fill(False)
                yield 4 + self.raster.wall_count // 4
            while self.raster.has_drawing():
                yield self._paint_band(patch.kind - PLAIN)

    def take_up(self, removed: list[Patch], added: list[Patch]) -> None:
        self.version += 1
        for patch in added:
            self._learn_kind(patch.kind - PLAIN)
        # The forbidden patches whose uncovered part may have changed.
        outdated: dict[int, Patch] = {}
        for patch in removed + added:
            if patch.key in self.forbidden:
                self.forbidden.remove(patch.key)
                self.occupancy.unblock(patch.key)
            elif self.forbidden:
                for other in self._overlapping(patch):
                    if other.key < patch.key and other.key in self.forbidden:
                        outdated[other.key] = other
        for patch in added:
            self._paint(patch, patch.kind - PLAIN)
            if self._forbids(patch):
                self.forbidden.add(patch.key)
                outdated[patch.key] = patch
        for patch in removed + [each for each in added if each.goes_beneath]:
            self._paint(patch, 0)
            self.raster.clip(0.0)
            self._repaint_window()
            self.raster.unclip()
        if outdated:
            for _ in self._block(list(outdated.values())):
                pass

    def _learn_kind(self, kind: int) -> None:
        while len(self.names) <= kind:
            self.names.append(None)
        if kind >= len(self.costs):
            self.costs, self.counts = grown(self.costs, kind + 1, 1), grown(self.counts, kind + 1)
            self.boxes = grown(self.boxes, 4 * len(self.counts))
        name, cost = self.scene.kinds[kind - 1]
        self.names[kind], self.costs[kind] = name, cost

    def _forbids(self, patch: Patch) -> bool:
        kind = patch.kind - PLAIN
        name = self.names[kind]
        return name in self.barred or (self.costs[kind] == _FORBIDDEN and name not in self.allowed)

    def _overlapping(self, patch: Patch) -> list[Patch]:
        """The terrain whose box does more than touch this one's."""
        left, top, right, bottom = patch.bounds
        found = []
        for other in self.scene.terrain.near(patch.bounds):
            box = other.bounds
            if box[0] < right and box[1] < bottom and box[2] > left and box[3] > top:
                found.append(other)
        return found

    def _block(self, patches: list[Patch]) -> Iterator[int]:
        """Blocks the part of forbidden terrain that no later terrain, such as a bridge, covers.

        It reads the scene only before its first pause.
        """
        bridges = {}
        for patch in patches:
            for other in self._overlapping(patch):
                if other.key > patch.key and other.key not in self.forbidden:
                    bridges[other.key] = other.shape
        # A patch may have pieces all over the map, so each piece is matched with the pieces that it meets.
        pieces, owners = shapely.get_parts(np.array(list(bridges.values()), object), return_index=True)
        keys, tree = np.array(list(bridges), np.int64)[owners], shapely.STRtree(pieces)
        yield 8 * len(pieces)
        for patch in patches:
            self.occupancy.unblock(patch.key)
            polygon = (yield from _uncovered(patch, tree, keys)) if bridges else patch.polygon
            if polygon is not None:
                yield from self.occupancy.blocking(patch.key, polygon, None)

    def _repaint_window(self) -> None:
        """Paints all the terrain that reaches into the raster's window, in its order."""
        raster, layout = self.raster, self.occupancy.layout
        xs, ys = [], []
        for corner in range(4):
            column, row = (
                raster.right if corner & 1 else raster.left - 1,
                raster.bottom if corner & 2 else raster.top - 1,
            )
            x, y = layout.centre(row * layout.width + column)
            xs.append(x)
            ys.append(y)
        near = {patch.key: patch for patch in self.scene.terrain.near((min(xs), min(ys), max(xs), max(ys)))}
        for key in sorted(near):
            self._paint(near[key], near[key].kind - PLAIN)

    def _paint(self, patch: Patch, kind: int) -> None:
        self.raster.load(patch.polygon, False)
        self.raster.fill(False)
        while self.raster.has_drawing():
            self._paint_band(kind)

    def _paint_band(self, kind: int) -> int:
        """Gives the steps used."""
        raster, began = self.raster, self.raster.work
        for at in range(0, raster.collect(), 4):
            row = raster.runs[at]
            for column in range(raster.runs[at + 1], raster.runs[at + 2]):
                cell = row * raster.width + column
                if self.kinds[cell] != kind:
                    self.counts[self.kinds[cell]] -= 1
                    self._count(kind, column, row)
                    self.kinds[cell] = kind
                    self.repainted += 1
                    self.occupancy.note_change(column, row)
        return (raster.work - began) // 24

    def _count(self, kind: int, column: int, row: int) -> None:
        at = 4 * kind
        if not self.counts[kind]:
            self.boxes[at], self.boxes[at + 1], self.boxes[at + 2], self.boxes[at + 3] = (
                column,
                row,
                column,
                row,
            )
        self.counts[kind] += 1
        self.boxes[at], self.boxes[at + 1] = min(self.boxes[at], column), min(self.boxes[at + 1], row)
        self.boxes[at + 2], self.boxes[at + 3] = max(self.boxes[at + 2], column), max(self.boxes[at + 3], row)


def _uncovered(patch: Patch, bridges: shapely.STRtree, keys: Any) -> Work[Polygon | None]:
    """What is left of a patch under those bridges whose keys are higher."""
    parts, count = [], 0
    for piece in shapely.get_parts(patch.shape):
        near = bridges.query(piece)
        over = bridges.geometries[near[keys[near] > patch.key]]
        steps = int(shapely.get_num_coordinates([piece, *over]).sum())
        over = over[shapely.intersects(piece, over)]
        rest = polygons_of(piece.difference(shapely.union_all(over))) if len(over) else piece
        if not rest.is_empty:
            polygon = polygon_of(rest)
            parts.append((np.array(polygon.xy), np.add(polygon.ends, count)))
            count += len(polygon.xy) // 2
        yield 200 + (4 * steps if len(over) else steps // 2)
    return _joined(parts, patch.bounds) if parts else None


def _joined(parts: list[tuple[Any, Any]], bounds: Bounds) -> Polygon:
    """Each part is a run of its `xy`, and one of its `ends`. It serves only to be drawn."""
    xy, ends = zip(*parts, strict=True)
    polygon = Polygon.__new__(Polygon)
    polygon.xy, polygon.ends, polygon.bounds = (
        as_floats(np.concatenate(xy)),
        as_ints(np.concatenate(ends)),
        bounds,
    )
    return polygon
