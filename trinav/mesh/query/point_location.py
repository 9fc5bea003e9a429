"""Location: a point in pixels, tied to a lattice point in an open triangle."""

from __future__ import annotations

import math

from ..._core.arguments import Point
from ..data import codes, lattice
from ..data.filtered_mesh import FilteredMesh
from ..data.triangulation import following
from .nearest_triangles import NearestTriangles

EPSILON = lattice.EPSILON
DEAD_END = codes.DEAD_END
FORBIDDEN = float("inf")


class Location:
    """Where a path or a ray starts or ends. One object can be put in one place after another."""

    def __init__(self, filtered: FilteredMesh, nearby: NearestTriangles) -> None:
        self.filtered = filtered
        self.mesh = filtered.mesh
        self._nearby = nearby
        #: What a path shows for this location. `settle` leaves it to its caller.
        self.point: Point = (0.0, 0.0)
        #: The lattice point, an open triangle that holds it, and whether it is off that triangle's edges.
        self.x = 0
        self.y = 0
        self.triangle = -1
        self.strictly_inside = False
        self._fetched = 0

    def put(self, point: Point) -> bool:
        """Moves to a point, and says whether that is in an open triangle."""
        self.point = point
        return self.settle(point[0], point[1], -1)

    def fetch(self, one: Point, other: Point) -> None:
        """Brings into the cache, both at once, what putting locations at two points will read first."""
        mesh = self.mesh
        first = mesh.seed(mesh.lattice_x(one[0]), mesh.lattice_y(one[1]))
        second = mesh.seed(mesh.lattice_x(other[0]), mesh.lattice_y(other[1]))
        last = len(self.filtered.portals) - 1
        self._fetched = self.filtered.portals[min(12 * first + 5, last)]
        self._fetched ^= self.filtered.portals[min(12 * second + 5, last)]

    def settle(self, pixel_x: float, pixel_y: float, hint: int) -> bool:
        """Moves to a place that is in an open triangle, or within EPSILON of one, and says whether it was.

        If it was not, `triangle` is the closed one there, or the nearest on the frame.
        """
        self.x = self.mesh.lattice_x(pixel_x)
        self.y = self.mesh.lattice_y(pixel_y)
        if (
            0 <= hint < len(self.mesh.kind)
            and self.filtered.is_open(hint)
            and self.mesh.holds(hint, self.x, self.y)
        ):
            self.triangle = hint
            self.strictly_inside = False
            return True
        if self.filtered.source is None and self._walk_floor():
            return True
        self.triangle = self.mesh.locate(self.x, self.y)
        self.strictly_inside = self.mesh.strictly_inside
        if self.filtered.is_open(self.triangle):
            return True
        if not self.strictly_inside and self.touching():
            self.triangle = self.filtered.touching[0]
            return True
        self._nearby.begin(pixel_x, pixel_y, self.triangle, True)
        if self._nearby.next_open(EPSILON) < 0:
            return False
        self._enter(self._nearby.edge, self._nearby.share_of(self._nearby.edge))
        return True

    def start_nearby(self, nearby: NearestTriangles, through_walls: bool) -> None:
        """Starts to visit the triangles near the point of the last `put`, whether or not that is open."""
        nearby.begin(self.point[0], self.point[1], self.triangle, through_walls)

    def put_nearest_on(self, edge: int, nearby: NearestTriangles) -> None:
        """Moves to the point that is nearest to the centre of `nearby`, on a half-edge of an open triangle."""
        share = nearby.share_of(edge)
        self.point = (self.mesh.pixel_along(edge, share, 0), self.mesh.pixel_along(edge, share, 1))
        self._enter(edge, share)
        pinch = self.filtered.pinch_at(self.triangle, self.x, self.y)
        if pinch >= 0:
            self.point = self.filtered.inside(pinch)
            x = self.mesh.lattice_x(self.point[0])
            y = self.mesh.lattice_y(self.point[1])
            if self.mesh.holds(self.triangle, x, y):
                self.x = x
                self.y = y

    def touching(self) -> int:
        """Puts the open triangles that hold the location into `filtered.touching`, and counts them."""
        if self.strictly_inside:
            self.filtered.touching[0] = self.triangle
            return 1
        return self.filtered.find_touching(self.triangle, self.x, self.y)

    def is_on_vertex(self) -> bool:
        """Whether the location is a vertex, and so may be on two sides of obstacles that touch there."""
        if not self.strictly_inside:
            for edge in range(3 * self.triangle, 3 * self.triangle + 3):
                vertex = self.mesh.origin[edge]
                if self.mesh.xy[2 * vertex] == self.x and self.mesh.xy[2 * vertex + 1] == self.y:
                    return True
        return False

    def islands(self) -> set[int]:
        """The islands that the location is on: more than one only where obstacles touch."""
        islands = set()
        for index in range(self.touching()):
            islands.add(self.filtered.island(self.filtered.touching[index]))
        return islands

    def is_joined_to(self, other: Location) -> bool:
        """Whether one can walk between the two."""
        if self.filtered.island(self.triangle) == self.filtered.island(other.triangle):
            return True
        return not (self.strictly_inside and other.strictly_inside) and bool(self.islands() & other.islands())

    def _walk_floor(self) -> bool:
        """Finds a point inside an open triangle that is a few portals from its seed. That reads far less memory
        than `Triangulation.locate`, but only a mesh that takes no edits is sure to have its portals up to date.
        """
        filtered = self.filtered
        triangle = self.mesh.seed(self.x, self.y)
        if filtered.weights[self.mesh.kind[triangle]] == FORBIDDEN:
            return False
        for _ in range(8):
            slot = 12 * triangle
            a_x = filtered.portals[slot] - self.x
            a_y = filtered.portals[slot + 1] - self.y
            b_x = filtered.portals[slot + 4] - self.x
            b_y = filtered.portals[slot + 5] - self.y
            c_x = filtered.portals[slot + 8] - self.x
            c_y = filtered.portals[slot + 9] - self.y
            ab = a_x * b_y - a_y * b_x
            bc = b_x * c_y - b_y * c_x
            least = min(ab, bc, c_x * a_y - c_y * a_x)
            if least >= 0:
                self.triangle = triangle
                self.strictly_inside = least > 0
                return True
            side = (ab != least) + ((ab != least) & (bc != least))
            onward = filtered.portals[slot + 4 * side + 2]
            if onward < 0:
                break
            triangle = (onward & (DEAD_END - 1)) // 3
        return False

    def _enter(self, edge: int, share: float) -> None:
        """Finds a lattice point of the half-edge's triangle, as near as may be to that share of the half-edge."""
        self.triangle = edge // 3
        self.strictly_inside = False
        tail = 2 * self.mesh.origin[edge]
        head = 2 * self.mesh.origin[following(edge)]
        run = self.mesh.xy[head] - self.mesh.xy[tail]
        rise = self.mesh.xy[head + 1] - self.mesh.xy[tail + 1]
        # In the tip of a sliver there may be no lattice point close by. The search then moves along the
        # edge, ever faster, toward the nearer vertex, which is one.
        stride = (1.0 if share > 0.5 else -1.0) / math.sqrt(float(run * run + rise * rise))
        while True:
            x = int(self.mesh.xy[tail] + share * run)
            y = int(self.mesh.xy[tail + 1] + share * rise)
            for corner in range(4):
                self.x = x + (corner & 1)
                self.y = y + (corner >> 1)
                if self.mesh.holds(self.triangle, self.x, self.y):
                    return
            share = min(max(share + stride, 0.0), 1.0)
            stride *= 2
