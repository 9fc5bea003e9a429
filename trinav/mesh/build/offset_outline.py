"""Outline: a floor, terrain or obstacle as plain rings, grown or shrunk by a radius."""

from __future__ import annotations

from functools import cached_property

import numpy as np
import pyclipper
import shapely
from shapely.geometry.base import BaseGeometry

from ...geometry.box_index import boxes_meeting
from ...geometry.parts import Bounds
from ..data.lattice import Array, Lattice

_RUN = 64
_LONG_RING = 256


class Outline:
    """Closed rings in pixels, with the inside on their left. They may touch, and cross by a lattice unit."""

    def __init__(self, points: Array, ring_of: Array) -> None:
        #: The rings one after another, each ending on its first point, and the ring that each point is in.
        self.points = points
        self.ring_of = ring_of
        self.is_empty = not len(points)

    @classmethod
    def of(cls, geometry: BaseGeometry) -> Outline:
        rings = shapely.get_rings(shapely.get_parts(shapely.orient_polygons(geometry)))
        return cls(*shapely.get_coordinates(rings, return_index=True))

    def offset(self, distance: float, lattice: Lattice, within: Bounds | None = None) -> Outline:
        """The area grown by `distance` pixels, or shrunk where that is negative, with corners cut straight.

        Clipper does this in linear time; shapely's buffer is quadratic in the number of holes.
        """
        if distance == 0 or self.is_empty:
            return self
        units = lattice.nearest(self.points).tolist()
        ends = (np.flatnonzero(np.diff(self.ring_of, append=-1)) + 1).tolist()
        offsetter = pyclipper.PyclipperOffset()
        rings = [units[start:end] for start, end in zip([0, *ends], ends, strict=False)]
        offsetter.AddPaths(rings, pyclipper.JT_SQUARE, pyclipper.ET_CLOSEDPOLYGON)
        rings = offsetter.Execute(distance / lattice.unit)
        if rings and within is not None:
            clipper = pyclipper.Pyclipper()
            clipper.AddPaths(rings, pyclipper.PT_SUBJECT)
            clipper.AddPath(lattice.nearest(shapely.get_coordinates(shapely.box(*within))), pyclipper.PT_CLIP)
            rings = clipper.Execute(pyclipper.CT_INTERSECTION)
        points = np.array([point for ring in rings for point in (*ring, ring[0])]).reshape(-1, 2)
        return Outline(
            lattice.to_pixels(points), np.repeat(np.arange(len(rings)), [len(r) + 1 for r in rings])
        )

    @cached_property
    def bounds(self) -> Bounds:
        left, top = self.points.min(axis=0).tolist()
        right, bottom = self.points.max(axis=0).tolist()
        return left, top, right, bottom

    def covers(self, points: Array) -> Array:
        """Which of the (n, 2) points are inside."""
        if self.is_empty:
            return np.zeros(len(points), bool)
        rings, signs, boxes = self._filled_rings
        if len(points) * len(rings) < 100_000:
            x, y = points.T[:, :, None]
            point, ring = np.nonzero((boxes[0] <= x) & (boxes[1] <= y) & (boxes[2] >= x) & (boxes[3] >= y))
        else:
            point, ring = self._ring_tree.query(shapely.points(points))
        inside = shapely.contains_xy(rings[ring], points[point])
        return np.bincount(point, signs[ring] * inside, len(points)) > 0

    def segments_meeting(self, boxes: Array) -> Array:
        """The (n, 2, 2) segments whose bounding boxes meet any of the (k, 4) boxes."""
        if self.is_empty:
            return np.empty((0, 2, 2))
        if len(self.points) <= _RUN and len(boxes) > _RUN:  # so many boxes that it is quicker not to choose
            return self._segments(np.arange(len(self.points) - 1))
        firsts = (boxes_meeting(self._run_boxes, boxes)[:, None] * _RUN + np.arange(_RUN)).ravel()
        segments = self._segments(firsts[firsts < len(self.points) - 1])
        return np.asarray(
            segments[boxes_meeting(np.hstack([segments.min(axis=1), segments.max(axis=1)]), boxes)]
        )

    def _segments(self, firsts: Array) -> Array:
        firsts = firsts[self.ring_of[firsts] == self.ring_of[firsts + 1]]
        return np.asarray(self.points[firsts[:, None] + np.arange(2)])

    @cached_property
    def _run_boxes(self) -> Array:
        """The bounding box of each run of `_RUN` segments, so that an edit need not look at every segment."""
        starts = np.arange(0, len(self.points) - 1, _RUN)
        heads, tails = self.points[:-1], self.points[1:]
        low, high = np.minimum(heads, tails), np.maximum(heads, tails)
        return np.hstack([np.minimum.reduceat(low, starts), np.maximum.reduceat(high, starts)])

    @cached_property
    def _filled_rings(self) -> tuple[Array, Array, Array]:
        """Each ring as a polygon; 1 where it adds to the area and -1 where it is a hole; and (4, n) bounds."""
        rings = shapely.linearrings(self.points, indices=self.ring_of)
        filled = shapely.polygons(rings)
        if len(self.points) > _LONG_RING:
            shapely.prepare(filled[shapely.get_num_coordinates(rings) > _LONG_RING])
        return filled, np.where(shapely.is_ccw(rings), 1, -1), shapely.bounds(filled).T.copy()

    @cached_property
    def _ring_tree(self) -> shapely.STRtree:
        return shapely.STRtree(self._filled_rings[0])
