"""Refraction: slides a polyline's crossings along terrain borders until they obey Snell's law.

A search crosses a border only at its vertices and Steiner points. Each round here drops the points that the
polyline is cheaper without, and then slides the others. Every change is priced by walking the mesh, so the
polyline stays clear of walls whatever is tried.
"""

from __future__ import annotations

import math

from ..._core.buffers import Floats, Ints, floats, grown, ints
from ..data import codes, lattice
from ..data.filtered_mesh import FilteredMesh
from ..data.triangulation import following, preceding
from ..query.point_location import Location
from ..query.polyline import Polyline
from ..query.raycast import Ray
from . import snell
from .borders import Borders
from .snell import SnellSolver

FAR = float("inf")
EPSILON = lattice.EPSILON
CORNER = codes.CORNER
X, Y, RUN, RISE, LOW, HIGH, WEIGHT, SHIFT = snell.GIVEN
FIELDS = snell.ROW_LENGTH

#: It stops after this many rounds, or when one gains less than this share of the cost.
MOST_ROUNDS = 12
LEAST_GAIN = 1e-3


class Chain:
    """Lattice points, joined by straight legs."""

    def __init__(self) -> None:
        self.count = 0
        #: For each point: x and y; the triangle that its leg arrives in; and whether the leg crosses a border.
        self.points: Ints = ints(4 * 64)
        #: What each point's leg costs, in lattice units.
        self.costs: Floats = floats(64)

    def add(self, x: int, y: int, triangle: int, is_mixed: bool, cost: float) -> None:
        if self.count == len(self.costs):
            self.points = grown(self.points, 8 * self.count)
            self.costs = grown(self.costs, 2 * self.count)
        self.points[4 * self.count] = x
        self.points[4 * self.count + 1] = y
        self.points[4 * self.count + 2] = triangle
        self.points[4 * self.count + 3] = is_mixed
        self.costs[self.count] = cost
        self.count += 1

    def take(self, other: Chain, index: int) -> None:
        """Adds a point of another chain."""
        at = 4 * index
        is_mixed = other.points[at + 3] != 0
        self.add(other.points[at], other.points[at + 1], other.points[at + 2], is_mixed, other.costs[index])

    def length(self, index: int) -> float:
        run = float(self.points[4 * index] - self.points[4 * index - 4])
        rise = float(self.points[4 * index + 1] - self.points[4 * index - 3])
        return math.sqrt(run * run + rise * rise)

    def total(self) -> float:
        cost = 0.0
        for index in range(self.count):
            cost += self.costs[index]
        return cost


class Refraction:
    """Improves one polyline in place."""

    def __init__(self, filtered: FilteredMesh, polyline: Polyline) -> None:
        self.filtered = filtered
        self.mesh = filtered.mesh
        self.done = True
        #: What the polyline costs, in lattice units; infinite if a wall is in its way.
        self.cost = FAR
        self._polyline = polyline
        self._ray = Ray(filtered)
        self._borders = Borders(filtered)
        self._solver = SnellSolver()
        self._chain = Chain()
        self._spare = Chain()
        self._crossings = Chain()
        self._tracks: Ints = ints(0)  # the half-edge that each point slides on, or -1
        self._rounds = self._work = 0

    def begin(self, start: Location) -> int:
        """Prices the polyline, which starts at that location. Gives the steps used, as `advance` does."""
        polyline, chain, ray = self._polyline, self._chain, self._ray
        polyline.straighten()
        self._rounds = self._work = chain.count = 0
        self.cost = FAR
        self.done = True
        chain.add(start.x, start.y, start.triangle, False, 0.0)
        for index in range(1, polyline.count):
            x = self.mesh.lattice_x(polyline.xy[2 * index])
            y = self.mesh.lattice_y(polyline.xy[2 * index + 1])
            triangle = self._trace(chain, index - 1, x, y) if index > 1 else self._set_off(start, x, y)
            if triangle < 0:
                return self._work
            chain.add(x, y, triangle, ray.is_mixed, ray.cost)
        self.cost = chain.total()
        self.done = False
        return self._work

    def advance(self, steps: int) -> int:
        self._work = 1
        while self._work < steps and not self.done:
            before = self.cost
            self._add_points(True)
            self._drop_points()
            self._add_points(False)
            self._slide()
            self.cost = self._chain.total()
            self._rounds += 1
            if self._rounds == MOST_ROUNDS or self.cost >= before * (1.0 - LEAST_GAIN):
                self._write()
        return self._work

    def _set_off(self, start: Location, x: int, y: int) -> int:
        """Traces the first leg. Where obstacles touch, it finds the side that the leg starts on."""
        triangle = self._trace(self._chain, 0, x, y)
        for index in range(start.touching() if triangle < 0 else 0):
            self._chain.points[2] = self.filtered.touching[index]
            triangle = self._trace(self._chain, 0, x, y)
            if triangle >= 0:
                break
        return triangle

    def _trace(self, chain: Chain, index: int, x: int, y: int) -> int:
        self._work += 1
        at = 4 * index
        return self._ray.trace(chain.points[at + 2], chain.points[at], chain.points[at + 1], x, y)

    def _drop_points(self) -> None:
        """Leaves out each point that the chain costs no more without."""
        old, new, ray = self._chain, self._spare, self._ray
        new.count = 0
        new.take(old, 0)
        new.take(old, 1)
        for index in range(2, old.count):
            x = old.points[4 * index]
            y = old.points[4 * index + 1]
            cost = new.costs[new.count - 1] + old.costs[index]
            triangle = self._trace(new, new.count - 2, x, y) if self._may_go(old, index - 1) else -1
            if triangle >= 0 and ray.cost < cost * (1.0 + 1e-9) and self._is_same_side(old, index, triangle):
                new.count -= 1
                new.add(x, y, triangle, ray.is_mixed, ray.cost)
            else:
                new.take(old, index)
        self._chain, self._spare = new, old

    def _may_go(self, chain: Chain, index: int) -> bool:
        """Whether it is worth a try to leave a point out. One where the cost changes does better to slide."""
        before = chain.length(index)
        after = chain.length(index + 1)
        difference = chain.costs[index] * after - chain.costs[index + 1] * before
        if math.fabs(difference) <= 1e-3 * chain.costs[index] * after or before == 0.0:
            return True
        at = 4 * index
        return self._borders.corner_at(chain.points[at + 2], chain.points[at], chain.points[at + 1]) >= 0

    def _is_same_side(self, chain: Chain, index: int, triangle: int) -> bool:
        """Whether a leg that arrives in that triangle can go on as the chain does, which it may not at a pinch."""
        at = 4 * index
        return (
            triangle == chain.points[at + 2]
            or index == chain.count - 1
            or self.filtered.pinch_at(triangle, chain.points[at], chain.points[at + 1]) < 0
        )

    def _add_points(self, may_ride: bool) -> None:
        """Adds a point wherever a leg crosses a border between its ends, or does better to join one."""
        old, new = self._chain, self._spare
        new.count = 0
        new.take(old, 0)
        for index in range(1, old.count):
            count = new.count
            if old.points[4 * index + 3]:
                is_added = self._split(old, index, new)
            else:
                is_added = may_ride and self._ride(old, index, new)
            if not is_added:
                new.count = count
                new.take(old, index)
        self._chain, self._spare = new, old

    def _ride(self, old: Chain, index: int, new: Chain) -> bool:
        """Adds one leg by way of a border at one of its ends, and says if that costs less."""
        weight = old.costs[index] / max(old.length(index), 1.0)
        if weight <= self.filtered.least_weight * (1.0 + 1e-6):
            return False
        for end in range(index - 1, index + 1):
            at = 4 * end
            far = 4 * (2 * index - 1 - end)
            corner = self._borders.corner_at(old.points[at + 2], old.points[at], old.points[at + 1])
            if corner < 0 and (index == 1 or index == old.count - 1):
                edge = self._borders.border_at(old.points[at + 2], old.points[at], old.points[at + 1])
                if edge >= 0 and (
                    self._join(old, index, at, far, edge, new)
                    or self._join(old, index, at, far, self.mesh.twin[edge], new)
                ):
                    return True
            edge = corner
            while edge >= 0:
                if self._borders.is_border(edge) and self._join(old, index, at, far, edge, new):
                    return True
                edge = self.mesh.twin[preceding(edge)]
                if edge == corner:
                    break
        return False

    def _join(self, old: Chain, index: int, at: int, far: int, edge: int, new: Chain) -> bool:
        """Tries the way from one end of a leg along a border, and from there at the critical angle to the far end."""
        head = 2 * self.mesh.origin[self.mesh.twin[edge]]
        run = float(self.mesh.xy[head] - old.points[at])
        rise = float(self.mesh.xy[head + 1] - old.points[at + 1])
        x = float(old.points[far] - old.points[at])
        y = float(old.points[far + 1] - old.points[at + 1])
        if run * x + rise * y <= 0.0:
            return False
        length = math.sqrt(run * run + rise * rise)
        height = (run * y - rise * x) / length
        costly = self.filtered.weight((edge if height > 0.0 else self.mesh.twin[edge]) // 3)
        cheap = self.filtered.weight((self.mesh.twin[edge] if height > 0.0 else edge) // 3)
        if cheap >= costly or math.fabs(height) <= EPSILON:
            return False
        spread = math.fabs(height) * cheap / math.sqrt((costly - cheap) * (costly + cheap))
        share = min(((run * x + rise * y) / length - spread) / length, 1.0)
        if share * length <= 0.02 * math.fabs(height) + 4.0 * EPSILON:
            return False
        join_x = int(old.points[at] + share * run + 0.5)
        join_y = int(old.points[at + 1] + share * rise + 0.5)
        triangle = self._trace(old, index - 1, join_x, join_y)
        if triangle < 0:
            return False
        cost = self._ray.cost
        new.add(join_x, join_y, triangle, self._ray.is_mixed, cost)
        triangle = self._trace(new, new.count - 1, old.points[4 * index], old.points[4 * index + 1])
        if (
            triangle < 0
            or cost + self._ray.cost >= old.costs[index]
            or not self._is_same_side(old, index, triangle)
        ):
            new.count -= 1
            return False
        new.add(
            old.points[4 * index], old.points[4 * index + 1], triangle, self._ray.is_mixed, self._ray.cost
        )
        return True

    def _split(self, old: Chain, index: int, new: Chain) -> bool:
        """Adds one leg in pieces, and says if it could."""
        ray, crossings, mesh = self._ray, self._crossings, self.mesh
        ray.crossings = crossings.count = 0
        ray.recording = True
        self._trace(old, index - 1, old.points[4 * index], old.points[4 * index + 1])
        ray.recording = False
        crossings.take(old, index - 1)
        for crossing in range(ray.crossings):
            edge = ray.crossed[crossing]
            if self._borders.is_border(edge):
                share = ray.share_at_crossing(edge)
                x = mesh.lattice_x(mesh.pixel_along(edge, share, 0))
                crossings.add(x, mesh.lattice_y(mesh.pixel_along(edge, share, 1)), 0, False, 0.0)
                if crossings.length(crossings.count - 1) <= 4.0 * EPSILON:
                    crossings.count -= 1
        crossings.take(old, index)
        if crossings.count > 2 and crossings.length(crossings.count - 1) <= 4.0 * EPSILON:
            crossings.count -= 2
            crossings.take(old, index)
        cost = 0.0
        for crossing in range(1, crossings.count):
            x = crossings.points[4 * crossing]
            y = crossings.points[4 * crossing + 1]
            triangle = self._trace(new, new.count - 1, x, y)
            if triangle < 0:
                return False
            new.add(x, y, triangle, False, ray.cost)
            cost += ray.cost
        return cost <= old.costs[index] * (1.0 + 1e-4)

    def _slide(self) -> None:
        """Slides each run of points that lies between two that are fixed."""
        chain, solver = self._chain, self._solver
        solver.reserve(chain.count)
        if chain.count > len(self._tracks):
            self._tracks = ints(2 * chain.count)
        for index in range(chain.count):
            row = FIELDS * index
            for field in range(8):
                solver.rows[row + field] = 0.0
            solver.rows[row + X] = chain.points[4 * index]
            solver.rows[row + Y] = chain.points[4 * index + 1]
            if index:
                solver.rows[row + WEIGHT] = chain.costs[index] / max(chain.length(index), 1.0)
        first = 0
        for index in range(1, chain.count):
            self._tracks[index] = self._find_track(index) if index + 1 < chain.count else -1
            if self._tracks[index] < 0:
                if index > first + 1:
                    self._settle(first, index)
                first = index
        self._work += chain.count >> 1

    def _settle(self, first: int, last: int) -> None:
        """Solves for one run. A leg that meets something on its way keeps its ends, and the rest is solved again."""
        chain, moved, solver = self._chain, self._spare, self._solver
        self._work += solver.solve(first, last)
        moved.count = 0
        moved.take(chain, first)
        gain = 0.0
        has_moved = False
        surprise = -1
        for index in range(first + 1, last + 1):
            row = FIELDS * index
            shift = solver.rows[row + SHIFT]
            if shift == 0.0 and not has_moved:
                moved.take(chain, index)
                continue
            has_moved = shift != 0.0
            x = int(solver.rows[row + X] + shift * solver.rows[row + RUN] + 0.5)
            y = int(solver.rows[row + Y] + shift * solver.rows[row + RISE] + 0.5)
            if has_moved and (shift == solver.rows[row + LOW] or shift == solver.rows[row + HIGH]):
                edge = self._tracks[index]
                vertex = self.mesh.origin[edge if shift < 0.0 else following(edge)]
                x = self.mesh.xy[2 * vertex]
                y = self.mesh.xy[2 * vertex + 1]
            triangle = self._trace(moved, moved.count - 1, x, y)
            if triangle < 0 or not self._is_same_side(chain, index, triangle):
                surprise = index
                gain = -1.0
                break
            moved.add(x, y, triangle, self._ray.is_mixed, self._ray.cost)
            gain += chain.costs[index] - self._ray.cost
            if self._ray.cost > 1.001 * solver.rows[row + WEIGHT] * moved.length(moved.count - 1):
                surprise = index
        for index in range(first, last):
            solver.rows[FIELDS * index + SHIFT] = 0.0
        if gain > 0.0:
            for index in range(1, moved.count):
                for field in range(4):
                    chain.points[4 * (first + index) + field] = moved.points[4 * index + field]
                chain.costs[first + index] = moved.costs[index]
        elif surprise >= 0:
            if surprise > first + 2:
                self._settle(first, surprise - 1)
            if last > surprise + 1:
                self._settle(surprise, last)

    def _find_track(self, index: int) -> int:
        """The border that a point can slide on, or -1. At a vertex, it is the one that gains most."""
        x = self._chain.points[4 * index]
        y = self._chain.points[4 * index + 1]
        triangle = self._chain.points[4 * index + 2]
        corner = self._borders.corner_at(triangle, x, y)
        if corner < 0:
            edge = self._borders.border_at(triangle, x, y)
            if edge >= 0:
                self._lay_track(index, edge, self.mesh.share_along(edge, x, y))
            return edge
        if self.filtered.role[self.mesh.origin[corner]] == CORNER:
            return -1
        best = -1
        most = 0.0
        edge = corner
        while True:
            if self._borders.is_border(edge):
                gain = self._gain_along(index, edge)
                if gain > most:
                    most = gain
                    best = edge
            edge = self.mesh.twin[preceding(edge)]
            if edge == corner or edge < 0:
                break
        if best >= 0:
            self._lay_track(index, best, 0.0)
        return best

    def _gain_along(self, index: int, edge: int) -> float:
        """How fast the cost falls as a point at the start of a border slides along it; 0 if it does not cross there."""
        chain, solver = self._chain, self._solver
        at = 4 * index
        head = 2 * self.mesh.origin[self.mesh.twin[edge]]
        run = float(self.mesh.xy[head] - chain.points[at])
        rise = float(self.mesh.xy[head + 1] - chain.points[at + 1])
        length = math.sqrt(run * run + rise * rise)
        left = self.filtered.weight(edge // 3)
        right = self.filtered.weight(self.mesh.twin[edge] // 3)
        gain = 0.0
        for leg in range(2):
            x = float(chain.points[at + 8 * leg - 4] - chain.points[at])
            y = float(chain.points[at + 8 * leg - 3] - chain.points[at + 1])
            distance = math.sqrt(x * x + y * y + 1.0)
            across = (run * y - rise * x) / (length * distance)
            weight = solver.rows[FIELDS * (index + leg) + WEIGHT]
            beside = left if across > 1e-4 else right if across < -1e-4 else min(left, right)
            if math.fabs(weight - beside) > 1e-3 * weight:
                return 0.0
            gain += weight * (run * x + rise * y) / (length * distance)
        return gain

    def _lay_track(self, index: int, edge: int, share: float) -> None:
        tail = 2 * self.mesh.origin[edge]
        head = 2 * self.mesh.origin[self.mesh.twin[edge]]
        run = float(self.mesh.xy[head] - self.mesh.xy[tail])
        rise = float(self.mesh.xy[head + 1] - self.mesh.xy[tail + 1])
        length = math.sqrt(run * run + rise * rise)
        row = FIELDS * index
        share = min(max(share, 0.0), 1.0)
        # From the border itself, so that rounding does not add up over the rounds.
        self._solver.rows[row + X] = self.mesh.xy[tail] + share * run
        self._solver.rows[row + Y] = self.mesh.xy[tail + 1] + share * rise
        self._solver.rows[row + RUN] = run / length
        self._solver.rows[row + RISE] = rise / length
        self._solver.rows[row + LOW] = -share * length
        self._solver.rows[row + HIGH] = (1.0 - share) * length

    def _write(self) -> None:
        polyline, chain = self._polyline, self._chain
        end_x = polyline.xy[2 * polyline.count - 2]
        end_y = polyline.xy[2 * polyline.count - 1]
        polyline.count = 1
        for at in range(4, 4 * chain.count - 4, 4):
            self._borders.add_point(polyline, chain.points[at + 2], chain.points[at], chain.points[at + 1])
        polyline.add(end_x, end_y, -1)
        self.done = True
