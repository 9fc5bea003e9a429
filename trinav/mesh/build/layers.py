"""Layers: the areas that a mesh is built from, and so what kind of ground is at each point."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from ...geometry.box_index import BoxIndex
from ...geometry.parts import Bounds
from ...scene.query_filter import BLOCKED, COVERED, PLAIN
from ..data.lattice import Array
from .offset_outline import Outline


class TerrainPatch(NamedTuple):
    """A terrain's area. Where patches overlap, the one with the highest `order` shows."""

    order: int
    kind: int
    outline: Outline

    @property
    def bounds(self) -> Bounds:
        return self.outline.bounds


@dataclass
class Layers:
    """From the bottom up: floors, terrain on them, and obstacles. Every area is already fitted to the radius."""

    floors: BoxIndex[Outline] = field(default_factory=BoxIndex)
    terrain: BoxIndex[TerrainPatch] = field(default_factory=BoxIndex)
    obstacles: BoxIndex[Outline] = field(default_factory=BoxIndex)

    def segments_meeting(self, boxes: Array) -> Array:
        """The (n, 2, 2) segments of all outlines that may meet any of the (k, 4) boxes, in pixels."""
        patches = [patch.outline for patch in self.terrain.near(boxes)]
        areas = [*self.floors.near(boxes), *patches, *self.obstacles.near(boxes)]
        return np.concatenate([np.empty((0, 2, 2)), *(outline.segments_meeting(boxes) for outline in areas)])

    def kinds_at(self, points: Array) -> Array:
        """The kind of ground at each of the (n, 2) points."""
        boxes = np.hstack([points, points])
        kinds = np.full(len(points), BLOCKED)
        by_x = np.argsort(points[:, 0])
        xs, ys = points[by_x].T.copy()

        def under(outline: Outline) -> Array:
            left, top, right, bottom = outline.bounds
            first, last = xs.searchsorted(left), xs.searchsorted(right, "right")
            rows = by_x[first:last][(ys[first:last] >= top) & (ys[first:last] <= bottom)]
            return np.asarray(rows[outline.covers(points[rows])] if len(rows) else rows)

        for outline in self.floors.near(boxes):
            kinds[under(outline)] = PLAIN
        for patch in sorted(self.terrain.near(boxes), key=lambda patch: patch.order):
            rows = under(patch.outline)
            kinds[rows[kinds[rows] != BLOCKED]] = patch.kind
        for outline in self.obstacles.near(boxes):
            rows = under(outline)
            kinds[rows[kinds[rows] != BLOCKED]] = COVERED
        return kinds
