"""Ray: follows a straight line through the triangles until it arrives or meets a wall."""

from __future__ import annotations

import math

from ..._core.buffers import Ints, grown, ints
from ..data import codes, lattice
from ..data.filtered_mesh import FilteredMesh
from ..data.triangulation import following, preceding
from .point_location import Location

EPSILON = lattice.EPSILON
DEAD_END = codes.DEAD_END
UNCLEAR, STOPPED = -2, -3


class Ray:
    """Walks lines between lattice points.

    A line may run along a wall, and one that cuts a corner by less than EPSILON goes around it. It never
    passes where two obstacles touch, because it turns about a vertex only through open triangles.
    """

    def __init__(self, filtered: FilteredMesh) -> None:
        self.filtered = filtered
        self.mesh = filtered.mesh
        #: After a line that was stopped: the wall's half-edge, and the share of that at which it was met.
        self.wall = -1
        self.share = 0.0
        #: After a line that arrived: its length in lattice units, weighted by terrain.
        self.cost = 0.0
        #: And by how many units its end is beyond `wall`, which is EPSILON at most.
        self.miss = 0.0
        #: And whether it passed over ground of more than one cost.
        self.is_mixed = False
        #: While `recording`, the half-edges that lines cross pile up here. Crossing back takes one off.
        self.recording = False
        self.crossed: Ints = ints(16)
        self.crossings = 0
        self._start_x = self._start_y = self._end_x = self._end_y = 0
        self.length = 0.0
        self._paid = 0.0  # how much of the length is in `cost`
        self._weight = 0.0  # of the latest stretch that was paid for
        self._pivot = -1  # the vertex that the line last swerved at
        self._pivot_along = 0.0
        self._triangle = -1

    def shoot(self, start: Location, x: int, y: int) -> int:
        """As `trace`, from a location. Where obstacles touch, it tries each side."""
        end = self.trace(start.triangle, start.x, start.y, x, y)
        if end < 0 and self._pivot >= 0 and self._pivot_along == 0.0:
            for index in range(start.touching()):
                self.crossings = 0
                end = self.trace(self.filtered.touching[index], start.x, start.y, x, y)
                if end >= 0 or self._pivot < 0 or self._pivot_along != 0.0:
                    break
        return end

    def trace(self, triangle: int, x: int, y: int, end_x: int, end_y: int) -> int:
        """The triangle in which a line ends, or -1 if a wall stops it. It starts in an open triangle."""
        self._start_x = x
        self._start_y = y
        self._end_x = end_x
        self._end_y = end_y
        self.length = math.sqrt(float((end_x - x) * (end_x - x) + (end_y - y) * (end_y - y)))
        self._pivot = -1
        self._pivot_along = -EPSILON
        self.cost = self._paid = self.miss = self._weight = 0.0
        self.is_mixed = False
        is_plain = not (self.filtered.weighted or self.recording)
        while True:
            edge = self._exit(triangle, x, y)
            if edge >= 0 and is_plain:
                edge = self._skip(edge, x, y)
                triangle = self._triangle
                if edge == UNCLEAR:
                    continue
                if edge == STOPPED:
                    return -1
            if edge < 0:
                break
            if not (is_plain or self.filtered.is_wall[edge]):
                beyond = self._cross(edge) // 3
                if self.filtered.weighted and (self._has_border(triangle) or self._has_border(beyond)):
                    self._pay(triangle, self._along_crossing(edge))
                triangle = beyond
                continue
            triangle = self._swerve(edge)
            if triangle < 0:
                self.miss = self.mesh.distance(self.wall, end_x, end_y)
                if self.miss > EPSILON:
                    return -1
                triangle = self.wall // 3
                break
            x = self.mesh.xy[2 * self._pivot]
            y = self.mesh.xy[2 * self._pivot + 1]
        self._pay(triangle, self.length)
        return triangle

    def share_at_crossing(self, edge: int) -> float:
        """Where the latest line meets a half-edge: 0 at the half-edge's start, 1 at its end."""
        tail = float(self._offset(self.mesh.origin[edge]))
        head = float(self._offset(self.mesh.origin[following(edge)]))
        return min(max(tail / (tail - head), 0.0), 1.0) if tail != head else 0.0

    def _exit(self, triangle: int, x: int, y: int) -> int:
        """The half-edge through which the line from (x, y) leaves the triangle, or -1 if it ends there."""
        run = self._end_x - x
        rise = self._end_y - y
        edge = 3 * triangle + 2
        tail_x = self.filtered.portals[12 * triangle] - self._end_x
        tail_y = self.filtered.portals[12 * triangle + 1] - self._end_y
        found = -1
        for corner in range(3):
            after = 3 * triangle + corner
            head_x = self.filtered.portals[12 * triangle + 4 * ((corner + 1) % 3)] - self._end_x
            head_y = self.filtered.portals[12 * triangle + 4 * ((corner + 1) % 3) + 1] - self._end_y
            straddles = (run * tail_y <= rise * tail_x) & (run * head_y >= rise * head_x)
            found += (edge + 1) * (straddles & (tail_x * head_y < tail_y * head_x) & (found < 0))
            edge = after
            tail_x = head_x
            tail_y = head_y
        return found

    def _skip(self, edge: int, x: int, y: int) -> int:
        """Goes on from a triangle's exit, where only walls matter. It reads nothing but the portals.

        It stops in `_triangle`. It gives -1 if the line ends there, UNCLEAR if a vertex is on the line, STOPPED at a
        wall, or that wall if the line may yet get past it.
        """
        end_x = self._end_x
        end_y = self._end_y
        run = end_x - x
        rise = end_y - y
        first = edge // 3 * 3
        right = 4 * (first + (edge + 1) % 3)
        left = 4 * (first + (edge + 2) % 3)
        right_x = self.filtered.portals[right] - end_x
        right_y = self.filtered.portals[right + 1] - end_y
        left_x = self.filtered.portals[left] - end_x
        left_y = self.filtered.portals[left + 1] - end_y
        onward = self.filtered.portals[right + 2]
        while onward >= 0:
            edge = onward & (DEAD_END - 1)
            x = self.filtered.portals[4 * edge] - end_x
            y = self.filtered.portals[4 * edge + 1] - end_y
            offset = run * y - rise * x
            is_left = -(offset > 0)  # all ones or all zeros, to choose with no branch
            left_x += (x - left_x) & is_left
            left_y += (y - left_y) & is_left
            right_x += (x - right_x) & ~is_left
            right_y += (y - right_y) & ~is_left
            onward = self.filtered.portals[4 * edge + 2]
            onward += (self.filtered.portals[4 * edge + 3] - onward) & is_left
            if (offset == 0) | (right_x * left_y >= right_y * left_x):
                self._triangle = edge // 3
                return -1 if offset else UNCLEAR
        self._triangle = edge // 3
        tail = float(run * right_y - rise * right_x)
        head = float(run * left_y - rise * left_x)
        beyond = float(right_y * left_x - right_x * left_y)
        span = math.fabs(float(left_x - right_x)) + math.fabs(float(left_y - right_y))
        if self._pivot >= 0 or min(-tail, head) <= EPSILON * self.length or beyond <= EPSILON * span:
            return ~onward
        self.wall = ~onward
        self.share = tail / (tail - head)
        return STOPPED

    def _cross(self, edge: int) -> int:
        twin = self.mesh.twin[edge]
        if self.recording:
            if self.crossings and self.crossed[self.crossings - 1] == twin:
                self.crossings -= 1
            else:
                if self.crossings == len(self.crossed):
                    self.crossed = grown(self.crossed, self.crossings + 1)
                self.crossed[self.crossings] = edge
                self.crossings += 1
        return twin

    def _swerve(self, wall: int) -> int:
        """Gets past a wall by an end that lies on the line. Gives the triangle to go on from, or -1."""
        self.wall = wall
        self.share = self.share_at_crossing(wall)
        while True:
            leaving = -1
            if self._take_pivot(self.mesh.origin[self.wall]):
                leaving = self.wall
            if self._take_pivot(self.mesh.origin[following(self.wall)]):
                leaving = following(self.wall)
            if leaving < 0:
                return -1
            self._pay(leaving // 3, self._pivot_along)
            triangle = self._turn(leaving)
            if triangle >= 0:
                return triangle

    def _take_pivot(self, vertex: int) -> bool:
        if not self._is_on_line(vertex):
            return False
        along = self._along(vertex)
        if not self._pivot_along < along <= self.length:
            return False
        self._pivot = vertex
        self._pivot_along = along
        return True

    def _turn(self, edge: int) -> int:
        """Turns about the pivot, where the half-edge starts, to the triangle that faces the line's end.

        Failing that it gives -1, and `wall` is whichever of the wedge's two walls leads more that way.
        """
        while not self._faces_end(edge) and not self.filtered.is_wall[preceding(edge)]:
            edge = self._cross(preceding(edge))
        left_wall = preceding(edge)
        while not self._faces_end(edge) and not self.filtered.is_wall[edge]:
            edge = following(self._cross(edge))
        if self._faces_end(edge):
            return edge // 3
        if self._lead(self.mesh.origin[following(edge)]) >= self._lead(self.mesh.origin[left_wall]):
            self.wall = edge
            self.share = 0.0
        else:
            while preceding(edge) != left_wall:
                edge = self._cross(preceding(edge))
            self.wall = left_wall
            self.share = 1.0
        return -1

    def _faces_end(self, edge: int) -> bool:
        return (
            self.mesh.side(edge, self._end_x, self._end_y) >= 0
            and self.mesh.side(preceding(edge), self._end_x, self._end_y) >= 0
        )

    def _lead(self, vertex: int) -> float:
        """The cosine between the line and the way from the pivot to a vertex."""
        run = self.mesh.xy[2 * vertex] - self.mesh.xy[2 * self._pivot]
        rise = self.mesh.xy[2 * vertex + 1] - self.mesh.xy[2 * self._pivot + 1]
        return (self._along(vertex) - self._pivot_along) / math.sqrt(float(run * run + rise * rise))

    def _offset(self, vertex: int) -> int:
        """How far left of the line the vertex is, times the line's length."""
        x = self.mesh.xy[2 * vertex] - self._start_x
        y = self.mesh.xy[2 * vertex + 1] - self._start_y
        return (self._end_x - self._start_x) * y - (self._end_y - self._start_y) * x

    def _is_on_line(self, vertex: int) -> bool:
        return math.fabs(float(self._offset(vertex))) <= EPSILON * self.length

    def _along(self, vertex: int) -> float:
        x = self.mesh.xy[2 * vertex] - self._start_x
        y = self.mesh.xy[2 * vertex + 1] - self._start_y
        return float((self._end_x - self._start_x) * x + (self._end_y - self._start_y) * y) / self.length

    def _along_crossing(self, edge: int) -> float:
        tail = self._along(self.mesh.origin[edge])
        return tail + self.share_at_crossing(edge) * (self._along(self.mesh.origin[following(edge)]) - tail)

    def _pay(self, triangle: int, along: float) -> None:
        """Charges for the line up to `along`. A stretch on a border costs what the cheaper side does."""
        along = min(along, self.length)
        if along <= self._paid:
            return
        weight = self.filtered.weights[self.mesh.kind[triangle]]
        if self.filtered.weighted:
            for edge in range(3 * triangle, 3 * triangle + 3):
                beyond = self.filtered.weights[self.mesh.kind[self.mesh.twin[edge] // 3]]
                if beyond < weight and self._runs_along(edge):
                    weight = beyond
            if along > self._paid + 4.0 * EPSILON:
                self.is_mixed |= 0.0 < self._weight != weight
                self._weight = weight
        self.cost += weight * (along - self._paid)
        self._paid = along

    def _has_border(self, triangle: int) -> bool:
        edge = 3 * triangle
        return bool(
            ((self.filtered.portals[4 * edge + 6] < 0) & (self.filtered.is_wall[edge] == 0))
            | ((self.filtered.portals[4 * edge + 10] < 0) & (self.filtered.is_wall[edge + 1] == 0))
            | ((self.filtered.portals[4 * edge + 2] < 0) & (self.filtered.is_wall[edge + 2] == 0))
        )

    def _runs_along(self, edge: int) -> bool:
        tail = self.mesh.origin[edge]
        head = self.mesh.origin[edge - 2 if edge % 3 == 2 else edge + 1]
        if self._is_on_line(tail) and self._is_on_line(head):
            return True
        run = self.mesh.xy[2 * head] - self.mesh.xy[2 * tail]
        rise = self.mesh.xy[2 * head + 1] - self.mesh.xy[2 * tail + 1]
        across = float(run * (self._end_y - self._start_y) - rise * (self._end_x - self._start_x))
        return (
            across * across <= 4.0 * EPSILON * EPSILON * (run * run + rise * rise)
            and self.mesh.distance(edge, self._start_x, self._start_y) <= EPSILON
            and self.mesh.distance(edge, self._end_x, self._end_y) <= EPSILON
        )
