"""OutlinePoints: the points of an area's outline, each joined to the next with the area on the left."""

from __future__ import annotations

from typing import Any

import numpy as np
import shapely

from ..._core.buffers import Floats, Ints, floats, grown, ints
from ..._core.stack import Stack
from ..data.triangulation import Triangulation
from .view_outlines import make_polygon, make_ring


class OutlinePoints:
    """Places are in lattice units. A point that has no next one is not on the outline."""

    def __init__(self, mesh: Triangulation) -> None:
        self.mesh = mesh
        self.count = 0
        self.xs: Floats = floats(0)
        self.ys: Floats = floats(0)
        self.nexts: Ints = ints(0)
        #: The mesh's vertex that each point is at, or -1.
        self.vertices: Ints = ints(0)
        self._spans: Floats = floats(
            32
        )  # the first and the last place of each part of a line that is reached
        self._span_slots = 0
        self._path = Stack()
        self._depths: Ints = ints(0)  # where each vertex is in `_path`, if it is there
        self._pixels: Floats = floats(0)  # x and y of the points of one ring
        self._rows: Any = None

    def add(self, x: float, y: float) -> int:
        point = self.count
        if point == len(self.nexts):
            self._grow(2 * point + 256)
        self.xs[point] = x
        self.ys[point] = y
        self.nexts[point] = self.vertices[point] = -1
        self.count += 1
        return point

    def add_span(self, first: float, last: float) -> None:
        """Notes a part of a line that is reached, for `cross`."""
        slot = self._span_slots
        self._span_slots += 2
        if slot + 2 > len(self._spans):
            self._spans = grown(self._spans, slot + 2)
        while slot and self._spans[slot - 2] > first:
            self._spans[slot] = self._spans[slot - 2]
            self._spans[slot + 1] = self._spans[slot - 1]
            slot -= 2
        self._spans[slot] = first
        self._spans[slot + 1] = last

    def cross(self, start: int, end: int, length: float, starts_in: bool, ends_in: bool, least: float) -> int:
        """Adds a point wherever the line between two points enters or leaves its spans, and counts them.

        Whether its ends are in the area is given, so that all lines that meet there agree. No span or gap is
        left shorter than `least`.
        """
        least = min(least, 0.25 * length)
        if ends_in:
            self.add_span(length - least, length)
        before = self.count
        first = 0.0 if starts_in else least
        last = least if starts_in else 0.0
        for slot in range(0, self._span_slots, 2):
            if self._spans[slot] > last + least:
                self._cross_span(start, end, length, first, min(last, length - least), least)
                first = self._spans[slot]
            last = max(last, self._spans[slot + 1])
        self._cross_span(start, end, length, first, length if ends_in else min(last, length - least), least)
        self._span_slots = 0
        return self.count - before

    def _cross_span(
        self, start: int, end: int, length: float, first: float, last: float, least: float
    ) -> None:
        if last - first < 0.5 * least:
            return
        run = (self.xs[end] - self.xs[start]) / length
        rise = (self.ys[end] - self.ys[start]) / length
        if first > 0.0:
            self.add(self.xs[start] + first * run, self.ys[start] + first * rise)
        if last < length:
            self.add(self.xs[start] + last * run, self.ys[start] + last * rise)

    def clear(self) -> None:
        self.count = self._span_slots = 0

    def shape(self, speck: float) -> Any:
        """The area in pixels. Holes and islands of under `speck` in area are left out, unless walls make them."""
        if len(self._depths) < len(self.mesh.leaving):
            self._depths = grown(self._depths, len(self.mesh.leaving))
        shells: list[Any] = []
        holes: list[Any] = []
        path = self._path
        for start in range(self.count):
            point = start
            path.size = 0
            while point >= 0 and self.nexts[point] >= 0:
                vertex = self.vertices[point]
                if vertex >= 0:
                    # A ring may not touch itself, so the loop between two visits to a pinch is a ring of its own.
                    depth = self._depths[vertex]
                    if depth < path.size and self.vertices[path.items[depth]] == vertex:
                        self._take_ring(depth, speck, shells, holes)
                    self._depths[vertex] = path.size
                path.push(point)
                point = self.nexts[point]
                self.nexts[path.items[path.size - 1]] = -1
            if path.size:
                self._take_ring(0, speck, shells, holes)
        area = _assembled(shells, holes)
        if shapely.lib.is_valid(area):
            return area
        return shapely.make_valid(area, method="structure", keep_collapsed=False)

    def _take_ring(self, depth: int, speck: float, shells: list[Any], holes: list[Any]) -> None:
        """Takes the points from `depth` on off the path."""
        path, mesh = self._path, self.mesh
        count = path.size - depth
        first = before = path.items[depth]
        twice_area = 0.0
        for index in range(count + 1):
            point = path.items[depth + index] if index < count else first
            self._pixels[2 * index] = mesh.left + self.xs[point] * mesh.unit
            self._pixels[2 * index + 1] = mesh.top + self.ys[point] * mesh.unit
            twice_area += (self.xs[before] - self.xs[first]) * (self.ys[point] - self.ys[first])
            twice_area -= (self.ys[before] - self.ys[first]) * (self.xs[point] - self.xs[first])
            before = point
            if self.vertices[point] >= 0:
                speck = 0.0
        path.size = depth
        if count > 2 and abs(twice_area) > 2.0 * speck:
            (shells if twice_area > 0.0 else holes).append(make_ring(self._rows[: count + 1]))

    def _grow(self, room: int) -> None:
        pixels = floats(2 * room + 2)
        self._rows = np.asarray(pixels).reshape(-1, 2)
        self._pixels = pixels
        self.xs = grown(self.xs, room)
        self.ys = grown(self.ys, room)
        self.vertices = grown(self.vertices, room)
        self.nexts = grown(self.nexts, room)


def _assembled(shells: list[Any], holes: list[Any]) -> Any:
    """Gives each hole to the smallest shell that is around it."""
    if len(shells) < 2:
        return make_polygon(shells[0], holes) if shells else shapely.Polygon()
    discs = shapely.polygons(shells)
    discs = discs[np.argsort(-shapely.area(discs), kind="stable")]
    owners = np.full(len(holes), -1)
    if holes:
        hole, disc = shapely.STRtree(discs).query(shapely.polygons(holes), "covered_by")
        np.maximum.at(owners, hole, disc)
    rings = np.array(holes, object)
    return shapely.multipolygons(
        [make_polygon(disc.exterior, list(rings[owners == number])) for number, disc in enumerate(discs)]
    )
