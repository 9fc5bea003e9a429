"""Layers: the areas that a mesh is drawn from, and so what kind of ground is at each point."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from ..query_filter import BLOCKED, COVERED, PLAIN
from ..shape_table import ShapeTable
from ..shapes import Bounds
from .area import Area
from .lattice import Array


class Coat(NamedTuple):
    """A terrain's area. Where coats overlap, the one with the highest `order` shows."""

    order: int
    kind: int
    area: Area

    @property
    def bounds(self) -> Bounds:
        return self.area.bounds


@dataclass
class Layers:
    """From the bottom up: floors, terrain on them, and obstacles. Every area is already fitted to the radius."""

    floors: ShapeTable[Area] = field(default_factory=ShapeTable)
    terrain: ShapeTable[Coat] = field(default_factory=ShapeTable)
    obstacles: ShapeTable[Area] = field(default_factory=ShapeTable)

    def segments_meeting(self, boxes: Array) -> Array:
        """The (n, 2, 2) segments of all outlines that may meet any of the (k, 4) boxes, in pixels."""
        coats = [coat.area for coat in self.terrain.near(boxes)]
        areas = [*self.floors.near(boxes), *coats, *self.obstacles.near(boxes)]
        return np.concatenate([np.empty((0, 2, 2)), *(area.segments_meeting(boxes) for area in areas)])

    def kinds_at(self, points: Array) -> Array:
        """The kind of ground at each of the (n, 2) points."""
        boxes = np.hstack([points, points])
        kinds = np.full(len(points), BLOCKED)
        by_x = np.argsort(points[:, 0])
        xs, ys = points[by_x].T.copy()

        def under(area: Area) -> Array:
            left, top, right, bottom = area.bounds
            first, last = xs.searchsorted(left), xs.searchsorted(right, "right")
            rows = by_x[first:last][(ys[first:last] >= top) & (ys[first:last] <= bottom)]
            return np.asarray(rows[area.covers(points[rows])] if len(rows) else rows)

        for area in self.floors.near(boxes):
            kinds[under(area)] = PLAIN
        for coat in sorted(self.terrain.near(boxes), key=lambda coat: coat.order):
            rows = under(coat.area)
            kinds[rows[kinds[rows] != BLOCKED]] = coat.kind
        for area in self.obstacles.near(boxes):
            rows = under(area)
            kinds[rows[kinds[rows] != BLOCKED]] = COVERED
        return kinds
