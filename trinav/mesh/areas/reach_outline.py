"""ReachOutline: the outline of a finished flood. It follows the walls that are reached, and the fronts between them."""

from __future__ import annotations

import math
from typing import Any

from ..._core.buffers import Ints, grown, ints
from ..._core.stack import IndexSet
from ..data.triangulation import following, preceding
from . import tolerances
from .front_tracer import FrontTracer
from .outline_points import OutlinePoints
from .reach_flood import ReachFlood
from .windows import Edge

SAG, ROUGH_SAG = tolerances.SAG, tolerances.ROUGH_SAG


class ReachOutline:
    """A triangle's corner goes by the half-edge that starts there."""

    def __init__(self, flood: ReachFlood) -> None:
        self.flood = flood
        self.windows = self.flood.windows
        self.filtered = self.flood.filtered
        self.mesh = self.flood.mesh
        self._points = OutlinePoints(self.mesh)
        self._tracer = FrontTracer(self.flood.beams, self._points)
        self._reached = IndexSet()  # corners
        self._corner_points: Ints = ints(0)
        self._sag = 0.0

    def trace(self) -> Any:
        """The area as shapely geometry."""
        triangles = self.flood.triangles
        self._sag = (ROUGH_SAG if self.windows.is_rough else SAG) * self.windows.limit
        self._points.clear()
        self._reached.size = 0
        if len(self._corner_points) < len(self.mesh.origin):
            self._corner_points = grown(self._corner_points, len(self.mesh.origin))
        heaviest = 0.0
        for index in range(triangles.size):
            heaviest = max(heaviest, self.windows.weight(triangles.items[index]))
            for corner in range(3 * triangles.items[index], 3 * triangles.items[index] + 3):
                if not self._reached.has(corner) and self.windows.reaches(corner):
                    self._mark_wedge(corner)
        for index in range(triangles.size):
            self._trace_triangle(triangles.items[index])
        speck = self._sag / max(heaviest, 1e-100)
        return self._points.shape(4.0 * speck * speck)

    def _mark_wedge(self, corner: int) -> None:
        """Gives one point to the corners around a vertex, from wall to wall."""
        first = corner
        while not self.filtered.is_wall[first]:
            first = following(self.mesh.twin[first])
            if first == corner:
                break
        point = self._add_corner(corner)
        self._points.vertices[point] = self.mesh.origin[corner]
        while self._reached.add(first):
            self._corner_points[first] = point
            self.flood.triangles.add(first // 3)
            if not self.filtered.is_wall[preceding(first)]:
                first = self.mesh.twin[preceding(first)]

    def _add_corner(self, corner: int) -> int:
        vertex = 2 * self.mesh.origin[corner]
        return self._points.add(self.mesh.xy[vertex], self.mesh.xy[vertex + 1])

    def _trace_triangle(self, triangle: int) -> None:
        ring = self._tracer.ring
        ring.size = 0
        for half in range(3 * triangle, 3 * triangle + 3):
            if not self._reached.has(half):
                self._corner_points[half] = self._add_corner(half)
        for half in range(3 * triangle, 3 * triangle + 3):
            edge = self.windows.edge(half)
            if edge.crossings < 0:
                self._cross(edge, half)
            is_in = self._reached.has(half)
            point = self._corner_points[half]
            for index in range(edge.crossings + 1):
                onward = edge.crossing + (index if half == edge.half else edge.crossings - 1 - index)
                if index == edge.crossings:
                    onward = self._corner_points[following(half)]
                ring.push(2 * point + is_in)
                if is_in and self.filtered.is_wall[half]:
                    self._points.nexts[point] = onward
                point = onward
                is_in = not is_in
        if ring.size > 3 or not self._is_filled(triangle):
            self.flood.light(triangle)
            self._tracer.trace(self._sag)

    def _cross(self, edge: Edge, half: int) -> None:
        """Finds where the outline crosses an edge, for the triangles on both sides."""
        number = edge.window
        while number >= 0:
            window = self.windows.window(number)
            radius = (self.windows.limit - window.cost) / window.weight
            if radius > window.away:
                chord = math.sqrt((radius - window.away) * (radius + window.away))
                first = max(window.along - chord, window.first)
                last = min(window.along + chord, window.last)
                if first < last:
                    self._points.add_span(first, last)
            number = window.next
        tail = half if half == edge.half else following(half)
        head = following(half) if half == edge.half else half
        weight = self.windows.weight(half // 3)
        if edge.is_border:
            weight = max(weight, self.windows.weight(self.mesh.twin[half] // 3))
        edge.crossing = self._points.count
        edge.crossings = self._points.cross(
            self._corner_points[tail],
            self._corner_points[head],
            edge.length,
            self._reached.has(tail),
            self._reached.has(head),
            max(0.1 * self._sag / weight, 0.1),
        )

    def _is_filled(self, triangle: int) -> bool:
        """Whether all of it is sure to be reached: no point is farther from its edges than its inradius."""
        if not self._reached.has(3 * triangle):
            return False
        most = perimeter = 0.0
        for half in range(3 * triangle, 3 * triangle + 3):
            edge = self.windows.edge(half)
            perimeter += edge.length
            number = edge.window
            while number >= 0:
                window = self.windows.window(number)
                most = max(most, window.cost_at(window.first), window.cost_at(window.last))
                number = window.next
        apex = 2 * self.mesh.origin[3 * triangle + 2]
        radius = self.mesh.side(3 * triangle, self.mesh.xy[apex], self.mesh.xy[apex + 1]) / perimeter
        return most + radius * self.windows.weight(triangle) <= self.windows.limit
