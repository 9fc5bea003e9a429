"""Refraction: slides a polyline's crossings along terrain borders until they obey Snell's law.

The visibility graph crosses a border only at the vertices added along it. Each round here tries every crossing
in place and a stride to either side, and keeps the cheapest combination. Costs come from walking the mesh, so
the polyline stays clear of walls whatever is tried.
"""

from __future__ import annotations

import math

from ..._core.buffers import Floats, Ints, floats, grown, ints
from ..data import lattice
from ..data.filtered_mesh import FilteredMesh
from ..data.triangulation import following
from ..query.point_location import Location
from ..query.polyline import Polyline
from ..query.raycast import Ray

FAR = float("inf")
EPSILON = lattice.EPSILON


class Refraction:
    """Improves one polyline in place."""

    def __init__(self, filtered: FilteredMesh, polyline: Polyline, start: Location) -> None:
        self.filtered = filtered
        self.mesh = filtered.mesh
        self.done = True
        #: What the polyline costs, in lattice units.
        self.cost = FAR
        self._polyline = polyline
        self._start = start
        self._ray = Ray(filtered)
        self._stride = 0.0
        self._first_stride = 0.0
        self._passes = 0
        self._work = 0
        # The choices of one round, point by point. For each: x and y in pixels; the least cost of getting
        # there; and its vertex or -1, the triangle that it is then reached in, and the choice before it.
        self._count = 0
        self._xy: Floats = floats(128)
        self._costs: Floats = floats(64)
        self._facts: Ints = ints(192)

    def begin(self) -> None:
        length = self._polyline.straighten() * self.mesh.scale
        self._first_stride = self._stride = length / 8.0
        self._passes = 0
        self.cost = FAR
        self.done = length <= EPSILON

    def advance(self, steps: int) -> int:
        self._work = 1
        while self._work < steps and not self.done:
            before = self.cost
            self._round()
            if self.cost < before - 0.02 * self._stride * self.filtered.least_weight and before < FAR:
                continue
            # With one choice for each point, the polyline meets no border, and no stride can change it.
            self._stride = self._stride / 3.0 if self._count > self._polyline.count else 0.0
            if self._stride < self._first_stride / 1000.0:
                # Only now may points go: one that merely touches a road can first grow into a ride on it.
                self._passes += 1
                self.done = not self._drop_points() or self._passes == 4
                self._stride = self._first_stride
        return self._work

    def _round(self) -> None:
        polyline = self._polyline
        self._count = 0
        self._add(polyline.xy[0], polyline.xy[1], -1)
        self._costs[0] = 0.0
        layer = previous = 0  # the first choice for the latest point is that point as it stands
        triangle = self._start.triangle
        for index in range(1, polyline.count):
            x = polyline.xy[2 * index]
            y = polyline.xy[2 * index + 1]
            self._ray.crossings = 0
            self._ray.recording = True
            triangle = self._trace(previous, triangle, x, y)
            self._ray.recording = False
            if triangle < 0:  # rounding has put a point just off the floor, so the polyline stays as it is
                self.done = True
                break
            layer = self._add_crossings(layer, x, y)
            previous = self._count
            self._add(x, y, polyline.vertices[index])
            if index + 1 < polyline.count:
                self._add_neighbours(triangle, x, y)
            self._connect(layer, previous)
            layer = previous
        if triangle >= 0 and self._costs[layer] < FAR:
            self._adopt(layer)

    def _add_crossings(self, layer: int, end_x: float, end_y: float) -> int:
        """Adds choices wherever the line just traced crosses a border between its ends. Gives the last layer."""
        ray = self._ray
        start_x = self._xy[2 * layer]
        start_y = self._xy[2 * layer + 1]
        for index in range(ray.crossings):
            edge = ray.crossed[index]
            if self._is_border(edge):
                share = self._share_on_line(edge, start_x, start_y, end_x, end_y)
                x = self.mesh.pixel_along(edge, share, 0)
                y = self.mesh.pixel_along(edge, share, 1)
                if self._is_apart(x, y, self._xy[2 * layer], self._xy[2 * layer + 1]) and self._is_apart(
                    x, y, end_x, end_y
                ):
                    first = self._count
                    self._add(x, y, -1)
                    self._add_along(edge, x, y)
                    self._connect(layer, first)
                    layer = first
        return layer

    def _share_on_line(self, edge: int, ax: float, ay: float, bx: float, by: float) -> float:
        tail = (bx - ax) * (self.mesh.pixel_along(edge, 0.0, 1) - ay) - (by - ay) * (
            self.mesh.pixel_along(edge, 0.0, 0) - ax
        )
        head = (bx - ax) * (self.mesh.pixel_along(edge, 1.0, 1) - ay) - (by - ay) * (
            self.mesh.pixel_along(edge, 1.0, 0) - ax
        )
        return min(max(tail / (tail - head), 0.0), 1.0) if tail != head else 0.0

    def _add_neighbours(self, triangle: int, x: float, y: float) -> None:
        """Adds choices along each border that a point lies on."""
        lattice_x = self.mesh.lattice_x(x)
        lattice_y = self.mesh.lattice_y(y)
        for index in range(self.filtered.find_touching(triangle, lattice_x, lattice_y)):
            first = 3 * self.filtered.touching[index]
            for edge in range(first, first + 3):
                # A point exactly on an edge touches both its halves, and one of them is enough.
                is_repeat = edge > self.mesh.twin[edge] and self.mesh.side(edge, lattice_x, lattice_y) == 0
                is_near = self.mesh.distance(edge, lattice_x, lattice_y) <= EPSILON
                if is_near and not is_repeat and self._is_border(edge):
                    self._add_along(edge, x, y)

    def _add_along(self, edge: int, x: float, y: float) -> None:
        """Adds a choice one stride from a point toward each end of a half-edge, or at that end if it is nearer."""
        for end in range(2):
            vertex = self.mesh.origin[following(edge) if end else edge]
            run = self.mesh.pixels[2 * vertex] - x
            rise = self.mesh.pixels[2 * vertex + 1] - y
            distance = math.sqrt(run * run + rise * rise) * self.mesh.scale
            if distance > self._stride + 4.0 * EPSILON:
                self._add(x + run * self._stride / distance, y + rise * self._stride / distance, -1)
            elif distance > EPSILON:
                self._add(self.mesh.pixels[2 * vertex], self.mesh.pixels[2 * vertex + 1], vertex)

    def _connect(self, layer: int, first: int) -> None:
        """Finds the best way to each choice from `first` on: from the layer before, or from a sibling.

        The second lets one point split in two, to cut a corner or to ride along a border.
        """
        for choice in range(first, self._count):
            for before in range(layer, first):
                self._relax(before, choice)
        for choice in range(first + 1, self._count):
            for before in range(first + 1, self._count):
                if before != choice:
                    self._relax(before, choice)

    def _relax(self, before: int, choice: int) -> None:
        if self._costs[before] < self._costs[choice]:
            triangle = self._trace(
                before, self._facts[3 * before + 1], self._xy[2 * choice], self._xy[2 * choice + 1]
            )
            cost = self._costs[before] + self._ray.cost
            if triangle >= 0 and cost + EPSILON * self.filtered.least_weight < self._costs[choice]:
                self._costs[choice] = cost
                self._facts[3 * choice + 1] = triangle
                self._facts[3 * choice + 2] = before

    def _trace(self, choice: int, triangle: int, x: float, y: float) -> int:
        self._work += 1
        end_x = self.mesh.lattice_x(x)
        end_y = self.mesh.lattice_y(y)
        if choice == 0:
            return self._ray.shoot(self._start, end_x, end_y)
        start_x = self.mesh.lattice_x(self._xy[2 * choice])
        start_y = self.mesh.lattice_y(self._xy[2 * choice + 1])
        return self._ray.trace(triangle, start_x, start_y, end_x, end_y)

    def _drop_points(self) -> bool:
        """Leaves out each point that the polyline costs no more without. Says if that saved anything."""
        polyline = self._polyline
        polyline.straighten()
        self._count = 0
        for index in range(polyline.count):
            self._add(polyline.xy[2 * index], polyline.xy[2 * index + 1], polyline.vertices[index])
            if index == 0:
                self._costs[0] = 0.0
                continue
            before = self._facts[3 * (index - 1) + 2]
            if before >= 0:
                if self._facts[3 * before + 2] >= 0:
                    self._relax(self._facts[3 * before + 2], index)
                self._relax(before, index)
            self._relax(index - 1, index)
        before_cost = self.cost
        if self._costs[self._count - 1] < FAR:
            self._adopt(self._count - 1)
        return self.cost < before_cost * (1.0 - 1e-5)

    def _adopt(self, choice: int) -> None:
        """Makes the way to a choice the polyline."""
        self.cost = self._costs[choice]
        self._polyline.count = 0
        while choice >= 0:
            self._polyline.add(self._xy[2 * choice], self._xy[2 * choice + 1], self._facts[3 * choice])
            choice = self._facts[3 * choice + 2]
        self._polyline.reverse_from(0)

    def _is_border(self, edge: int) -> bool:
        beyond = self.mesh.twin[edge] // 3
        return not self.filtered.is_wall[edge] and self.filtered.weight(edge // 3) != self.filtered.weight(
            beyond
        )

    def _is_apart(self, ax: float, ay: float, bx: float, by: float) -> bool:
        return max(math.fabs(ax - bx), math.fabs(ay - by)) > 4.0 * EPSILON * self.mesh.unit

    def _add(self, x: float, y: float, vertex: int) -> None:
        choice = self._count
        if choice == len(self._costs):
            self._xy = grown(self._xy, 4 * choice)
            self._facts = grown(self._facts, 6 * choice)
            self._costs = grown(self._costs, 2 * choice)
        self._xy[2 * choice] = x
        self._xy[2 * choice + 1] = y
        self._costs[choice] = FAR
        self._facts[3 * choice] = vertex
        self._facts[3 * choice + 1] = self._facts[3 * choice + 2] = -1
        self._count += 1
