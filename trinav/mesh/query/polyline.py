"""Polyline: the points of a path while a search puts it together."""

from __future__ import annotations

import math
from typing import Any

from ..._core.arguments import Point
from ..._core.buffers import Floats, Ints, floats, grown, ints
from ...path import Path, make_path
from ..data.triangulation import Triangulation
from .point_location import Location
from .raycast import Ray

BLOCKED = float("inf")


class Polyline:
    """Points in pixels, the two ends included."""

    def __init__(self) -> None:
        self.count = 0
        self.xy: Floats = floats(128)
        self.vertices: Ints = ints(64)  # which vertex of `mesh` each point is, or -1
        self.room = 64

    def begin(self, mesh: Triangulation, start: Location) -> None:
        self.mesh = mesh
        self.count = 0
        self.add_location(start)

    def add_location(self, location: Location) -> None:
        self.add(location.point[0], location.point[1], -1)

    def add_vertex(self, vertex: int) -> None:
        self.add(self.mesh.pixels[2 * vertex], self.mesh.pixels[2 * vertex + 1], vertex)

    def add(self, x: float, y: float, vertex: int) -> None:
        if self.count == self.room:
            self.grow()
        self._set(self.count, x, y, vertex)
        self.count += 1

    def grow(self) -> None:
        self.xy = grown(self.xy, 4 * self.room)
        self.vertices = grown(self.vertices, 2 * self.room)
        self.room *= 2

    def reverse_from(self, first: int) -> None:
        last = self.count - 1
        while first < last:
            x = self.xy[2 * first]
            y = self.xy[2 * first + 1]
            vertex = self.vertices[first]
            self._set(first, self.xy[2 * last], self.xy[2 * last + 1], self.vertices[last])
            self._set(last, x, y, vertex)
            first += 1
            last -= 1

    def straighten(self) -> float:
        """Drops the points where the polyline goes straight on, to within rounding, and gives its length."""
        tolerance = 2.0 * self.mesh.unit * self.mesh.unit
        length = 0.0
        kept = 1
        x = self.xy[0]
        y = self.xy[1]
        for index in range(1, self.count):
            run = self.xy[2 * index] - x
            rise = self.xy[2 * index + 1] - y
            if index + 1 < self.count:
                far_run = self.xy[2 * index + 2] - x
                far_rise = self.xy[2 * index + 3] - y
                cross = run * far_rise - rise * far_run
                if cross * cross <= tolerance * (far_run * far_run + far_rise * far_rise):
                    continue
            length += math.sqrt(run * run + rise * rise)
            x = self.xy[2 * index]
            y = self.xy[2 * index + 1]
            self._set(kept, x, y, self.vertices[index])
            kept += 1
        self.count = kept
        return length

    def price(self, ray: Ray, start: Location) -> float:
        """What it costs to walk the polyline on the ray's mesh, in pixels; infinite where a wall is in the way."""
        mesh = ray.mesh
        cost = 0.0
        triangle = -1
        x = y = 0
        for index in range(1, self.count):
            next_x = mesh.lattice_x(self.xy[2 * index])
            next_y = mesh.lattice_y(self.xy[2 * index + 1])
            triangle = (
                ray.trace(triangle, x, y, next_x, next_y) if index > 1 else ray.shoot(start, next_x, next_y)
            )
            if triangle < 0:
                return BLOCKED
            cost += ray.cost
            x = next_x
            y = next_y
        return cost * mesh.unit

    def rounded(self, cost: float, length: float) -> float:
        """Its cost, or its length where the two differ by rounding alone."""
        return length if math.fabs(cost - length) <= 1e-7 * length + self.count * self.mesh.unit else cost

    def to_path(
        self, start: Point, goal: Point, length: float, cost: float, complete: bool, tracer: Any
    ) -> Path:
        points: list[Point] = [start] * self.count
        made = self.mesh.points
        for index in range(1, self.count - 1):
            vertex = self.vertices[index]
            if vertex < 0:
                points[index] = (self.xy[2 * index], self.xy[2 * index + 1])
            else:
                point = made[vertex]
                points[index] = self.mesh.point(vertex) if point is None else point
        points[self.count - 1] = goal
        return make_path(points, length, cost, complete, None, tracer)

    def _set(self, index: int, x: float, y: float, vertex: int) -> None:
        self.xy[2 * index] = x
        self.xy[2 * index + 1] = y
        self.vertices[index] = vertex
