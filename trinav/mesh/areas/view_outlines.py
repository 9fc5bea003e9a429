"""ViewOutlines: turns the cones of a triangular expansion into rings of points, cut off at a circle."""

from __future__ import annotations

import math
from typing import Any

import numpy as np
import shapely

from ..._core.buffers import Floats, floats, grown
from ..._core.stack import Stack
from ..search.triangular_expansion import TriangularExpansion

#: A whole circle has 128 sides, which lie within 0.03% of its radius.
SIDE_COSINE, SIDE_SINE = math.cos(np.pi / 64), math.sin(np.pi / 64)
#: Points that are nearer than this many lattice units are one, so that rounding cannot make a ring cross itself.
SAME_POINT = 0.01
FAR = float("inf")

# `shapely.lib` is not public, so building/dependencies.py bounds shapely's version. The quickest public call,
# `from_wkb`, makes `visible_area` a third slower.
_ALLOW_NAN, _NO_HOLES = np.zeros((), np.intc), np.empty(0, object)


class ViewOutlines:
    """Closed rings in pixels, one after another. Each is in view of its own eye, and runs leftward around it."""

    def __init__(self, expansion: TriangularExpansion) -> None:
        self.expansion = expansion
        self.mesh = self.expansion.mesh
        #: The x and y of each point. Ring n has the points from `starts.items[n]` up to the next ring's first.
        self.points: Floats = floats(512)
        self.starts = Stack()
        self.starts.push(0)
        self._rows: Any = np.asarray(self.points).reshape(-1, 2)
        self._shell = np.empty((), object)
        self._count = 0
        self._eye_x = self._eye_y = 0.0  # in pixels; all else is in lattice units from the eye
        self._radius = 0.0
        self._last_x = self._last_y = 0.0
        # While the ring follows the circle: the next point on it to add, and how far it has come.
        self._is_on_arc = False
        self._next_x = self._next_y = self._arc_x = self._arc_y = 0.0

    def clear(self) -> None:
        self.starts.size = 1
        self._count = 0

    def ring_count(self) -> int:
        return self.starts.size - 1

    def polygon(self, ring: int) -> Any:
        rows = self._rows[self.starts.items[ring] : self.starts.items[ring + 1]]
        return shapely.lib.polygons(shapely.lib.linearrings(rows, _ALLOW_NAN, self._shell), _NO_HOLES)

    def add(self, x: int, y: int, radius: float) -> None:
        """Adds a ring for each unbroken run of the expansion's cones, which are from that eye."""
        self._eye_x = self.mesh.left + x * self.mesh.unit
        self._eye_y = self.mesh.top + y * self.mesh.unit
        self._radius = radius
        self._is_on_arc = False
        self._last_x = FAR
        count = self.expansion.cone_count
        is_unbroken = True
        for cone in range(count):
            if cone and not self.adjoin(cone - 1, cone):
                self._close(True)
                is_unbroken = False
            self._add_cone(5 * cone, x, y)
        if count:
            self._close(not (is_unbroken and self.adjoin(count - 1, 0)))

    def move_eye(self, x: float, y: float) -> None:
        """Puts the eye of the only ring at a point in pixels, if the ring passes through its eye."""
        slot = 2 * self._count - 4
        if (
            self.ring_count() == 1
            and self.points[slot] == self._eye_x
            and self.points[slot + 1] == self._eye_y
        ):
            self.points[slot] = x
            self.points[slot + 1] = y

    def adjoin(self, cone: int, other: int) -> bool:
        """Whether the other cone starts at the ray where the first ends."""
        left_x = self.expansion.cones[5 * cone + 3]
        left_y = self.expansion.cones[5 * cone + 4]
        return left_x == self.expansion.cones[5 * other + 1] and left_y == self.expansion.cones[5 * other + 2]

    def _add_cone(self, slot: int, eye_x: int, eye_y: int) -> None:
        edge = self.expansion.cones[slot]
        tail = 2 * self.mesh.origin[edge]
        head = 2 * self.mesh.origin[edge - 2 if edge % 3 == 2 else edge + 1]
        x = self.mesh.xy[tail] - eye_x
        y = self.mesh.xy[tail + 1] - eye_y
        run = self.mesh.xy[head] - self.mesh.xy[tail]
        rise = self.mesh.xy[head + 1] - self.mesh.xy[tail + 1]
        first = share_hit(self.expansion.cones[slot + 1], self.expansion.cones[slot + 2], x, y, run, rise)
        last = share_hit(self.expansion.cones[slot + 3], self.expansion.cones[slot + 4], x, y, run, rise)
        right_x = x + first * run
        right_y = y + first * rise
        left_x = x + last * run
        left_y = y + last * rise
        limit = self._radius * self._radius
        if right_x * right_x + right_y * right_y <= limit and left_x * left_x + left_y * left_y <= limit:
            self._add_wall(right_x, right_y, left_x, left_y)
        else:
            middle = share_nearest(x, y, run, rise)
            half = half_chord(x, y, run, rise, self._radius)
            enters = max(middle - half, first)
            leaves = min(middle + half, last)
            if enters >= leaves:
                self._add_arc(right_x, right_y, left_x, left_y)
            else:
                if enters > first:
                    self._add_arc(right_x, right_y, x + enters * run, y + enters * rise)
                self._add_wall(x + enters * run, y + enters * rise, x + leaves * run, y + leaves * rise)
                if leaves < last:
                    self._add_arc(x + leaves * run, y + leaves * rise, left_x, left_y)

    def _add_wall(self, right_x: float, right_y: float, left_x: float, left_y: float) -> None:
        self._end_arc()
        self._add_point(right_x, right_y)
        self._add_point(left_x, left_y)

    def _add_arc(self, right_x: float, right_y: float, left_x: float, left_y: float) -> None:
        """Follows the circle between two directions that are less than half a turn apart."""
        if not self._is_on_arc:
            self._is_on_arc = True
            scale = self._radius / math.sqrt(right_x * right_x + right_y * right_y)
            self._add_arc_point(right_x * scale, right_y * scale)
        scale = self._radius / math.sqrt(left_x * left_x + left_y * left_y)
        self._arc_x = x = left_x * scale
        self._arc_y = y = left_y * scale
        least = 1e-6 * self._radius * self._radius
        while self._next_x * y - self._next_y * x > least or self._next_x * x + self._next_y * y < 0.0:
            self._add_arc_point(self._next_x, self._next_y)

    def _add_arc_point(self, x: float, y: float) -> None:
        self._add_point(x, y)
        self._next_x = x * SIDE_COSINE - y * SIDE_SINE
        self._next_y = x * SIDE_SINE + y * SIDE_COSINE

    def _end_arc(self) -> None:
        if self._is_on_arc:
            self._is_on_arc = False
            self._add_point(self._arc_x, self._arc_y)

    def _add_point(self, x: float, y: float) -> None:
        """A point that repeats the last is stored too, but not counted, which saves an unpredictable branch."""
        is_new = math.fabs(x - self._last_x) + math.fabs(y - self._last_y) > SAME_POINT
        self._last_x = x
        self._last_y = y
        self._store(self._eye_x + x * self.mesh.unit, self._eye_y + y * self.mesh.unit, is_new)

    def _store(self, x: float, y: float, counts: bool) -> None:
        slot = 2 * self._count
        if slot == len(self.points):
            self._grow()
        self.points[slot] = x
        self.points[slot + 1] = y
        self._count += counts

    def _grow(self) -> None:
        points = grown(self.points, 2 * len(self.points))
        self._rows = np.asarray(points).reshape(-1, 2)
        self.points = points

    def _close(self, through_eye: bool) -> None:
        self._end_arc()
        if through_eye:
            self._add_point(0.0, 0.0)
        self._last_x = FAR
        start = self.starts.items[self.starts.size - 1]
        x = self.points[2 * start]
        y = self.points[2 * start + 1]
        last = 2 * self._count - 2
        if (
            math.fabs(self.points[last] - x) + math.fabs(self.points[last + 1] - y)
            <= SAME_POINT * self.mesh.unit
        ):
            self._count -= 1
        if self._count - start < 3:
            self._count = start
        else:
            self._store(x, y, True)
            self.starts.push(self._count)


def make_ring(rows: Any) -> Any:
    """A shapely ring from an (n, 2) array whose last point is its first."""
    return shapely.lib.linearrings(rows, _ALLOW_NAN, np.empty((), object))[()]


def make_polygon(shell: Any, holes: list[Any]) -> Any:
    """A shapely polygon from rings."""
    return shapely.lib.polygons(shell, np.array(holes, object) if holes else _NO_HOLES)


def share_hit(ray_x: int, ray_y: int, x: int, y: int, run: int, rise: int) -> float:
    """Where a ray from the origin meets an edge from (x, y): exactly 0 at the edge's start, and 1 at its end."""
    return float(ray_y * x - ray_x * y) / float(ray_x * rise - ray_y * run)


def share_nearest(x: int, y: int, run: int, rise: int) -> float:
    """Where the line of an edge from (x, y) is nearest to the origin."""
    return -float(x * run + y * rise) / float(run * run + rise * rise)


def half_chord(x: int, y: int, run: int, rise: int, radius: float) -> float:
    """How far to each side of that the line is within a circle, as a share of the edge; 0 if it misses."""
    squared = float(run * run + rise * rise)
    offset = float(x * rise - y * run)
    return math.sqrt(max(radius * radius * squared - offset * offset, 0.0)) / squared
