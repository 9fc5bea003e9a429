"""SurfaceMover: straight moves over a mesh, in pixels. It is what the crowd's inner loop calls."""

from __future__ import annotations

import math
from typing import NamedTuple, Protocol

from ..._core.arguments import Point
from ..._core.buffers import Floats, floats, grown
from ...geometry.parts import Bounds
from ...scene.unmeshed_floor import UnmeshedFloor
from ..data import codes, lattice
from ..data.filtered_mesh import FilteredMesh
from ..data.triangulation import following
from .nearest_triangles import NearestTriangles
from .point_location import Location
from .raycast import Ray

BLOCKED = float("inf")
EPSILON = lattice.EPSILON
#: The paint of walls and obstacles, and of their margins.
SOLID = codes.ROCK | codes.MARGIN | codes.COVER
_AROUND = [(run, rise) for run in (0.0, -1.0, 1.0) for rise in (0.0, -1.0, 1.0)]


class Hit(NamedTuple):
    """Where a ray met a wall."""

    point: Point
    #: A unit vector that points away from the wall.
    normal: Point


class FloorChoice(Protocol):
    """Tells the mover of one filter which of the shared meshes to use."""

    def away_from_doors(self) -> tuple[SurfaceMover, list[Bounds]]:
        """A mover that is right outside some boxes, and those. Both hold until the scene's next edit."""

    def along(self, ax: float, ay: float, bx: float, by: float, reach: float) -> SurfaceMover:
        """A mover that is right within `reach` of a line, until the next call."""


class SurfaceMover:
    """Its arguments are not checked. A `hint` is a triangle from an earlier call, stale or not, or -1."""

    def __init__(self, filtered: FilteredMesh, choice: FloorChoice | None = None) -> None:
        #: With a `choice`, each call may change it.
        self.filtered = filtered
        self.mesh = filtered.mesh
        #: If there is one, a body may go only where this allows it too. `walls_near` does not know its walls.
        self.guard: UnmeshedFloor | None = None
        #: Where the latest slide ended.
        self.x = 0.0
        self.y = 0.0
        #: What `walls_near` found: ax, ay, bx, by for each wall, with the floor on its left.
        self.walls: Floats = floats(64)
        self._ray = Ray(filtered)
        self._nearby = NearestTriangles(filtered)
        self._start = Location(filtered, self._nearby)
        self._choice = choice
        self._usual: SurfaceMover | None = None
        self._doors: list[Bounds] = []
        self._version = -1  # of the scene, when those two were chosen

    def guarded_by(self, guard: UnmeshedFloor) -> SurfaceMover:
        """Another on the same mesh, which serves on a map's next level until that has its own."""
        other = SurfaceMover(self.filtered, self._choice)
        other.guard = guard
        return other

    def locate(self, hint: int, x: float, y: float) -> int:
        """The triangle at a point, or -1 off the mesh."""
        self._choose(x, y, x, y, 0.0)
        if self.guard is not None and not self.guard.fits(x, y):
            return -1
        return self._start.triangle if self._settle(x, y, hint) else -1

    def is_on_forbidden(self, x: float, y: float) -> bool:
        """Whether a body there overlaps forbidden terrain, and no obstacle or wall."""
        if self.locate(-1, x, y) >= 0:
            return False
        # A body that lies against a wall is on the border of that wall's paint.
        hair = 2.0 * EPSILON * self.mesh.unit
        for run, rise in _AROUND:
            is_off = self.locate(-1, x + hair * run, y + hair * rise) < 0
            if is_off and not self.mesh.paint[self._start.triangle] & SOLID:
                return True
        return False

    def cost(self, hint: int, ax: float, ay: float, bx: float, by: float) -> float:
        """The length of a straight line, weighted by terrain, or infinity where it is not clear."""
        self._choose(ax, ay, bx, by, 0.0)
        if not self._settle(ax, ay, hint) or self._shoot(bx, by) < 0:
            return BLOCKED
        if self.guard is not None and not self.guard.passes(ax, ay, bx, by):
            return BLOCKED
        return self._ray.cost * self.mesh.unit

    def cast(self, ax: float, ay: float, bx: float, by: float) -> Hit | None:
        """The first wall on a straight line. A line that starts off the mesh is stopped where it starts."""
        self._choose(ax, ay, bx, by, 0.0)
        if not self._settle(ax, ay, -1) or (self.guard is not None and not self.guard.passes(ax, ay, bx, by)):
            return Hit((ax, ay), _unit(ax - bx, ay - by))
        if self._shoot(bx, by) >= 0:
            return None
        wall = self._ray.wall
        run = self.mesh.pixel_along(wall, 1.0, 0) - self.mesh.pixel_along(wall, 0.0, 0)
        rise = self.mesh.pixel_along(wall, 1.0, 1) - self.mesh.pixel_along(wall, 0.0, 1)
        share = self._ray.share
        point = (self.mesh.pixel_along(wall, share, 0), self.mesh.pixel_along(wall, share, 1))
        return Hit(point, _unit(0.0 - rise, run))

    def slide(self, hint: int, ax: float, ay: float, bx: float, by: float) -> int:
        """Moves from a toward b, to `x` and `y`, and gives the triangle there; -1 if a is off the mesh.

        At each wall, what is left of the move loses its part into the wall. At one of the guard's, it loses all.
        """
        triangle = self._slide(hint, ax, ay, bx, by)
        if self.guard is None or triangle < 0 or self.guard.passes(ax, ay, self.x, self.y):
            return triangle
        self.x = ax
        self.y = ay
        return self.locate(hint, ax, ay)

    def _slide(self, hint: int, ax: float, ay: float, bx: float, by: float) -> int:
        self._choose(ax, ay, ax, ay, math.fabs(bx - ax) + math.fabs(by - ay))
        if not self._settle(ax, ay, hint):
            return -1
        last_vertex = -1
        while True:
            triangle = self._shoot(bx, by)
            if triangle >= 0 and self._ray.miss < EPSILON / 2.0:  # or small moves could creep into the wall
                self.x = bx
                self.y = by
                return self._stop_in(triangle)
            wall = self._ray.wall
            share = self.mesh.share_along(wall, self._units_x(bx), self._units_y(by))
            stop = min(max(share, 0.0), 1.0)
            self.x = self.mesh.pixel_along(wall, stop, 0)
            self.y = self.mesh.pixel_along(wall, stop, 1)
            vertex = self.mesh.origin[wall if stop == 0.0 else following(wall)]
            if stop == share or vertex == last_vertex:
                return self._stop_in(wall // 3)
            last_vertex = vertex
            bx = self.mesh.pixel_along(wall, share, 0)
            by = self.mesh.pixel_along(wall, share, 1)
            self._start.x = self.mesh.xy[2 * vertex]
            self._start.y = self.mesh.xy[2 * vertex + 1]
            self._start.triangle = wall // 3
            self._start.strictly_inside = True  # so that it stays on this side where obstacles touch

    def arrive(self, ax: float, ay: float, bx: float, by: float) -> None:
        """Sets `x` and `y` to the end of a clear line: that is b, unless b is a pinch."""
        self.x = bx
        self.y = by
        self._choose(ax, ay, bx, by, 0.0)
        if self._settle(bx, by, -1) and self._start.is_on_vertex() and self._start.settle(ax, ay, -1):
            triangle = self._shoot(bx, by)
            if triangle >= 0:
                self._stop_in(triangle)

    def walls_near(self, hint: int, x: float, y: float, distance: float) -> int:
        """Puts the walls within `distance` of a point, on its side of them, into `walls`, and counts them."""
        self._choose(x, y, x, y, distance)
        if not self._settle(x, y, hint):
            return 0
        triangle = self._start.triangle
        limit = distance * self.mesh.scale
        self._nearby.begin(x, y, triangle, False)
        count = 0
        while triangle >= 0:
            for edge in range(3 * triangle, 3 * triangle + 3):
                if (
                    self.filtered.is_wall[edge]
                    and self.mesh.distance(edge, self._nearby.x, self._nearby.y) <= limit
                ):
                    if 4 * count + 4 > len(self.walls):
                        self.walls = grown(self.walls, 4 * count + 4)
                    for slot in range(4):
                        self.walls[4 * count + slot] = self.mesh.pixel_along(edge, slot >> 1, slot & 1)
                    count += 1
            triangle = self._nearby.next_triangle(limit)
        return count

    def _choose(self, ax: float, ay: float, bx: float, by: float, reach: float) -> None:
        """Comes before any work within `reach` of a line."""
        if self._choice is not None and self.filtered.scene is not None:
            if self._version != self.filtered.scene.version:
                self._usual, self._doors = self._choice.away_from_doors()
                self._version = self.filtered.scene.version
            self._borrow(self._choice, ax, ay, bx, by, reach)

    def _borrow(self, choice: FloorChoice, ax: float, ay: float, bx: float, by: float, reach: float) -> None:
        """Takes the mesh and the scratch memory of a mover that is right there."""
        other = self._usual
        for box in self._doors:
            if passes_near(box, ax, ay, bx, by, reach):
                other = choice.along(ax, ay, bx, by, reach)
                break
        if other is not None and other._ray is not self._ray:
            self.filtered, self.mesh = other.filtered, other.mesh
            self._ray, self._nearby, self._start = other._ray, other._nearby, other._start

    def _settle(self, x: float, y: float, hint: int) -> bool:
        self.filtered.catch_up()
        return self._start.settle(x, y, hint)

    def _stop_in(self, triangle: int) -> int:
        """Moves `x` and `y` off a pinch, to the side of the triangle that they were reached in."""
        pinch = self.filtered.pinch_at(triangle, self.mesh.lattice_x(self.x), self.mesh.lattice_y(self.y))
        if pinch >= 0:
            self.x, self.y = self.filtered.inside(pinch)
        return triangle

    def _shoot(self, x: float, y: float) -> int:
        """Shoots the ray from `_start`. A far end is first moved to just beyond the frame."""
        run = self._units_x(x) - self._start.x
        rise = self._units_y(y) - self._start.y
        excess = max(math.fabs(run), math.fabs(rise)) / 0x40000000
        if excess > 1.0:
            run /= excess
            rise /= excess
        end_x = int(self._start.x + run + 0.5)
        end_y = int(self._start.y + rise + 0.5)
        return self._ray.shoot(self._start, end_x, end_y)

    def _units_x(self, x: float) -> float:
        return (x - self.mesh.left) * self.mesh.scale

    def _units_y(self, y: float) -> float:
        return (y - self.mesh.top) * self.mesh.scale


def passes_near(box: Bounds, ax: float, ay: float, bx: float, by: float, reach: float) -> bool:
    """Whether a line meets a box that is grown by `reach` on each side."""
    left, top, right, bottom = box
    left, top, right, bottom = left - reach, top - reach, right + reach, bottom + reach
    if max(ax, bx) < left or min(ax, bx) > right or max(ay, by) < top or min(ay, by) > bottom:
        return False
    side = (bx - ax) * (top + bottom - 2.0 * ay) - (by - ay) * (left + right - 2.0 * ax)
    return math.fabs(side) <= math.fabs(bx - ax) * (bottom - top) + math.fabs(by - ay) * (right - left)


def _unit(x: float, y: float) -> Point:
    length = math.sqrt(x * x + y * y)
    return (x / length, y / length) if length else (0.0, 0.0)
