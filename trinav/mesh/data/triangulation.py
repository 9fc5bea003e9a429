"""Triangulation: the triangles of the whole frame, blocked ones too, and finding the one at a point.

Triangle t has the half-edges 3t, 3t + 1 and 3t + 2, with its inside on their left. "Left" is where the cross
product is positive, which on a screen with y down looks like the right.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import Any
from weakref import ref

import numpy as np

from ..._core.arguments import Point
from ..._core.buffers import Floats, Ints, as_floats, as_ints, ints, zeros
from ..._core.job import Work
from ...geometry.parts import Bounds
from .codes import ROCK
from .lattice import Array, Lattice
from .stores import store_of, stores_in_slices

#: For each of a mesh's arrays, in the order of `_arrays`: its items for one triangle or vertex, and their value in
#: a dead one. The first four are the triangles'.
_WIDTHS, _DEAD = (3, 3, 1, 1, 2, 2, 1, 1), (-1, -1, 0, 0, 0, 0, 0, -1)
#: At most about this many dead triangles are added at a time.
_MOST_NEW = 2048
#: The point-location grid has six cells for a triangle, or this many and one for each, whichever is fewer.
_CHEAP_SEEDS = 2**20


def following(edge: int) -> int:
    """The half-edge that starts where this one ends, in the same triangle."""
    return edge - 2 if edge % 3 == 2 else edge + 1


def preceding(edge: int) -> int:
    """The half-edge that ends where this one starts, in the same triangle."""
    return edge + 2 if edge % 3 == 0 else edge - 1


def _zeros(count: int) -> Ints:
    return as_ints(zeros(count, np.intc))


def label_regions(twin: Ints, is_wall: Ints) -> Ints:
    """Numbers the triangles so that two get the same number where they are joined by half-edges that are no walls."""
    count = len(is_wall) // 3
    region = ints(count, -1)
    waiting = ints(count)
    regions = 0
    for seed in range(count):
        if region[seed] >= 0:
            continue
        region[seed] = regions
        waiting[0] = seed
        size = 1
        while size:
            size -= 1
            first = 3 * waiting[size]
            for edge in range(first, first + 3):
                if not is_wall[edge] and region[twin[edge] // 3] < 0:
                    region[twin[edge] // 3] = regions
                    waiting[size] = twin[edge] // 3
                    size += 1
        regions += 1
    return region


class Triangulation:
    """The arrays of a mesh. Edits reuse the slots of dead triangles and vertices, so other numbers last."""

    def __init__(self, lattice: Lattice) -> None:
        self.lattice = lattice
        self.left = lattice.left
        self.top = lattice.top
        self.unit = lattice.unit
        self.scale = 1 / lattice.unit
        self.width = lattice.width
        self.height = lattice.height
        #: Whether the point that `locate` was last given is off every edge of its triangle.
        self.strictly_inside = False
        self.dead_triangles: list[int] = []
        self.dead_vertices: list[int] = []
        #: After an edit: a triangle near it that is not dead. Before the first it is -1.
        self.latest = -1
        self._sharers: list[ref[Triangulation]] | None = None  # of its arrays, with itself
        self._stores: list[Array] = []  # of which the arrays are the beginnings, once it has been edited

    def fill(self, xy: Array, pixels: Array, origin: Array, twin: Array, kind: Array) -> None:
        self.allot(len(xy), len(kind))
        arrays = [self.xy, self.pixels, self.origin, self.twin, self.kind, self.paint, self.slack]
        for own, items in zip(arrays, (xy, pixels, origin, twin, kind, ROCK * (kind == 0), 1), strict=True):
            np.asarray(own)[:] = np.asarray(items).ravel()
        np.asarray(self.leaving)[origin] = np.arange(len(origin))

    def allot(self, vertices: int, triangles: int) -> None:
        """Makes arrays of zeros for the caller to fill. Their pages cost nothing until then."""
        # x and y of each vertex: in lattice units; and in pixels, with the digits that the user gave.
        self.xy: Ints = as_ints(zeros(2 * vertices, np.longlong), np.longlong)
        self.pixels: Floats = as_floats(zeros(2 * vertices, np.float64))
        self.origin = _zeros(3 * triangles)  # the vertex that each half-edge starts at; -1 where it is dead
        self.twin = _zeros(3 * triangles)  # the same edge in the neighbouring triangle; -1 on the frame
        self.kind = _zeros(triangles)  # each triangle's kind of ground; dead ones are blocked
        self.paint = _zeros(triangles)  # what `kind` follows from; see `codes`
        # How far off a straight border each vertex may be and still be dropped from it, in lattice units.
        self.slack: Ints = as_ints(zeros(vertices, np.uint8), np.uint8)
        self.leaving = _zeros(vertices)  # a half-edge that starts at each vertex; -1 where it is dead
        self.points: list[Point | None] = [None] * vertices  # `pixels` as tuples, made when first needed
        self._lay_out_seeds(
            self.lattice.level_box.ravel().tolist(), min(4096 + 6 * triangles, _CHEAP_SEEDS + triangles)
        )

    def seed_on_demand(self, box: Bounds) -> None:
        """In place of `seed_in_bands`: a grid over just that box, which `locate` fills as it goes."""
        self._lay_out_seeds(self._in_frame(box), 1 + len(self.kind))
        np.asarray(self._seeds)[:] = self.latest = 0

    def seed_in_bands(self) -> Iterator[None]:
        """Fills the point-location grid, and pauses after each band of it. This must follow `fill`."""
        rows = 1 + 1024 // self._columns
        triangle = 0
        for row in range(0, self._rows, rows):
            top = self._seed_top + (row << self._shift)
            self.update_seeds(0, top, self.width, top + ((rows - 1) << self._shift), triangle)
            triangle = self._seeds[row * self._columns]
            yield

    def copy(self) -> Triangulation:
        """An equal triangulation. The arrays are not copied until one of the two is edited while both exist."""
        other = self._without_arrays()
        other._set_arrays(self._arrays())
        other.points, other._stores = self.points, list(self._stores)
        sharers = self._sharers or [ref(self)]
        sharers[:] = [each for each in sharers if each() is not None] + [ref(other)]
        self._sharers = other._sharers = sharers
        return other

    def copy_in_slices(self, changes: list[tuple[Array, Array]]) -> Work[Triangulation]:
        """An equal one with its own arrays. Each edit meanwhile must add its triangles and vertices to `changes`."""
        stores = yield from stores_in_slices(self._arrays)
        arrays = self._arrays()
        copies = [store[: len(items)] for store, items in zip(stores, arrays, strict=True)]
        for rows in changes:
            for index, width in enumerate(_WIDTHS):
                changed = rows[index // 4]
                copies[index].reshape(-1, width)[changed] = arrays[index].reshape(-1, width)[changed]
        other: Triangulation = self._without_arrays()
        other._set_arrays(copies)
        other.points, other._stores = [None] * len(self.points), stores
        return other

    def copy_to_flip(self) -> Triangulation:
        """An equal triangulation whose edges, but not whose vertices or kinds, may be changed in place."""
        other = self.copy()
        other.origin = as_ints(np.array(self.origin))
        other.twin = as_ints(np.array(self.twin))
        other.leaving = as_ints(np.array(self.leaving))
        other._seeds = as_ints(np.array(self._seeds))
        return other

    def own_arrays(self) -> None:
        """Must come before an edit."""
        if self._sharers is not None or not self._stores:
            if not self.has_own_arrays():
                self._copy_arrays()
            self._stop_sharing()

    def has_own_arrays(self) -> bool:
        """Whether `own_arrays` would copy nothing."""
        return bool(self._stores) and not self._other_sharers()

    def take_arrays(self, equal: Triangulation) -> None:
        """Takes those of an equal one that has its own, and is not used again."""
        self._set_arrays(equal._arrays())
        self.points, self._stores = equal.points, equal._all_stores()
        self._stop_sharing()

    def _copy_arrays(self) -> None:
        arrays = self._arrays()
        stores = [store_of(items, len(items)) for items in arrays]
        self._set_arrays([store[: len(items)] for store, items in zip(stores, arrays, strict=True)])
        self.points, self._stores = list(self.points), stores

    def _all_stores(self) -> list[Array]:
        return self._stores

    def _other_sharers(self) -> list[ref[Triangulation]]:
        return [each for each in self._sharers or () if each() is not None and each() is not self]

    def _stop_sharing(self) -> None:
        if self._sharers is not None:
            self._sharers[:] = self._other_sharers()
            self._sharers = None

    def new_triangle(self) -> int:
        """A slot, for the caller to fill."""
        if not self.dead_triangles:
            self._add_slots(0, len(self.kind), self.dead_triangles)
        return self.dead_triangles.pop()

    def new_vertex(self, x: float, y: float) -> int:
        """A vertex at a point in pixels, which is in no triangle yet."""
        if not self.dead_vertices:
            self._add_slots(4, len(self.leaving), self.dead_vertices)
            self.points += [None] * len(self.dead_vertices)
        vertex = self.dead_vertices.pop()
        self.xy[2 * vertex] = self.lattice_x(x)
        self.xy[2 * vertex + 1] = self.lattice_y(y)
        self.pixels[2 * vertex] = x
        self.pixels[2 * vertex + 1] = y
        self.points[vertex] = None
        return vertex

    def join(self, edge: int, other: int) -> None:
        """Makes two half-edges twins. `other` is -1 on the frame."""
        self.twin[edge] = other
        if other >= 0:
            self.twin[other] = edge

    def flip(self, edge: int) -> None:
        """Swaps the diagonal of the two triangles at a half-edge. Each keeps the half-edge after the diagonal.

        The new diagonal is the half-edge before `edge`, whose place in the outline `edge` has taken.
        """
        back = self.twin[edge]
        before = preceding(edge)
        back_before = preceding(back)
        self.join(edge, self.twin[back_before])
        self.join(back, self.twin[before])
        self.join(before, back_before)
        self.origin[edge] = self.origin[back_before]
        self.origin[back] = self.origin[before]
        self.leaving[self.origin[edge]] = edge
        self.leaving[self.origin[back]] = back
        self.leaving[self.origin[following(edge)]] = following(edge)
        self.leaving[self.origin[following(back)]] = following(back)

    def turn(self, a: int, b: int, c: int) -> int:
        """Positive where going from vertex a through b to c turns left."""
        x = self.xy[2 * a]
        y = self.xy[2 * a + 1]
        return (self.xy[2 * b] - x) * (self.xy[2 * c + 1] - y) - (self.xy[2 * b + 1] - y) * (
            self.xy[2 * c] - x
        )

    def point(self, vertex: int) -> Point:
        point = self.points[vertex]
        if point is None:
            point = self.points[vertex] = (self.pixels[2 * vertex], self.pixels[2 * vertex + 1])
        return point

    def locate(self, x: int, y: int) -> int:
        """A triangle that holds the point, which must be inside the frame."""
        cell = self._row(y) * self._columns + self._column(x)
        seed = self._seeds[cell]
        if self.latest < 0:
            return self._walk(seed, x, y)
        # An edit leaves the seeds alone, since its triangles may cover many cells. Each is renewed here.
        seed = self._seeds[cell] = self._walk(seed if self.origin[3 * seed] >= 0 else self.latest, x, y)
        return seed

    def seed(self, x: int, y: int) -> int:
        """A triangle near the point. After an edit it may be dead, or far away."""
        cell: int = self._row(y) * self._columns + self._column(x)
        return self._seeds[cell]

    def locate_from(self, triangle: int, x: int, y: int) -> int:
        """As `locate`, from a triangle that is near."""
        return self._walk(triangle, x, y)

    def lattice_x(self, x: float) -> int:
        """The nearest lattice x in the frame to an x in pixels."""
        return int(min(max((x - self.left) * self.scale + 0.5, 0.0), float(self.width)))

    def lattice_y(self, y: float) -> int:
        return int(min(max((y - self.top) * self.scale + 0.5, 0.0), float(self.height)))

    def side(self, edge: int, x: int, y: int) -> int:
        """Positive where the point is left of the half-edge, and zero on its line."""
        tail = 2 * self.origin[edge]
        head = 2 * self.origin[following(edge)]
        return (self.xy[tail] - x) * (self.xy[head + 1] - y) - (self.xy[tail + 1] - y) * (self.xy[head] - x)

    def holds(self, triangle: int, x: int, y: int) -> bool:
        first = 3 * triangle
        return (
            self.side(first, x, y) >= 0
            and self.side(first + 1, x, y) >= 0
            and self.side(first + 2, x, y) >= 0
        )

    def share_along(self, edge: int, x: float, y: float) -> float:
        """Where the foot of a point, in lattice units, is on the half-edge's line: 0 at its start, 1 at its end."""
        tail = 2 * self.origin[edge]
        head = 2 * self.origin[following(edge)]
        run = float(self.xy[head] - self.xy[tail])
        rise = float(self.xy[head + 1] - self.xy[tail + 1])
        return ((x - self.xy[tail]) * run + (y - self.xy[tail + 1]) * rise) / (run * run + rise * rise)

    def distance(self, edge: int, x: float, y: float) -> float:
        """From a point to the half-edge, in lattice units."""
        share = min(max(self.share_along(edge, x, y), 0.0), 1.0)
        tail = 2 * self.origin[edge]
        head = 2 * self.origin[following(edge)]
        run = self.xy[tail] + share * (self.xy[head] - self.xy[tail]) - x
        rise = self.xy[tail + 1] + share * (self.xy[head + 1] - self.xy[tail + 1]) - y
        return math.sqrt(run * run + rise * rise)

    def pixel_along(self, edge: int, share: float, axis: int) -> float:
        """The x (axis 0) or y (axis 1), in pixels, of the point at that share of the half-edge."""
        tail = self.pixels[2 * self.origin[edge] + axis]
        head = self.pixels[2 * self.origin[following(edge)] + axis]
        return head if share == 1.0 else tail + share * (head - tail)

    def triangles_in(self, left: int, top: int, right: int, bottom: int) -> set[int]:
        """The triangles that touch a box, which must be inside the frame."""
        waiting = [self.locate(left, top)]
        found = set(waiting)
        while waiting:
            triangle = waiting.pop()
            for edge in range(3 * triangle, 3 * triangle + 3):
                twin = self.twin[edge]
                if twin >= 0 and twin // 3 not in found and self.meets_box(edge, left, top, right, bottom):
                    found.add(twin // 3)
                    waiting.append(twin // 3)
        return found

    def triangles_at(self, box: Bounds) -> set[int]:
        """The same for any box in pixels."""
        left, top, right, bottom = self._in_frame(box)
        return self.triangles_in(left, top, right, bottom)

    def update_seeds(self, left: int, top: int, right: int, bottom: int, triangle: int) -> None:
        """Updates the point-location grid in a box. `triangle` is any that is not dead."""
        for row in range(self._row(top), self._row(bottom) + 1):
            y = min(self._seed_top + (row << self._shift) + (1 << self._shift >> 1), self.height)
            first = self._column(left)
            last = self._column(right)
            for count in range(last - first + 1):
                column = last - count if row & 1 else first + count
                x = min(self._seed_left + (column << self._shift) + (1 << self._shift >> 1), self.width)
                cell = row * self._columns + column
                seed = self._seeds[cell]
                if self.origin[3 * seed] < 0 or not self.holds(seed, x, y):
                    seed = self._seeds[cell] = self._walk(triangle, x, y)
                triangle = seed

    def _walk(self, triangle: int, x: int, y: int) -> int:
        random_bits = 0
        while True:
            first = 3 * triangle
            a = 2 * self.origin[first]
            b = 2 * self.origin[first + 1]
            c = 2 * self.origin[first + 2]
            ab = (self.xy[a] - x) * (self.xy[b + 1] - y) - (self.xy[a + 1] - y) * (self.xy[b] - x)
            bc = (self.xy[b] - x) * (self.xy[c + 1] - y) - (self.xy[b + 1] - y) * (self.xy[c] - x)
            ca = (self.xy[c] - x) * (self.xy[a + 1] - y) - (self.xy[c + 1] - y) * (self.xy[a] - x)
            if ab | bc | ca >= 0:
                self.strictly_inside = min(ab, bc, ca) > 0
                return triangle
            # Always preferring the same exit can lead in circles, so a fixed random sequence picks.
            random_bits = (random_bits * 1229 + 351) & 0xFFFF
            lowest = (ab >= 0) + ((ab >= 0) & (bc >= 0))
            highest = 2 - (ca >= 0) - ((ca >= 0) & (bc >= 0))
            triangle = self.twin[first + (highest if random_bits & 0x8000 else lowest)] // 3

    def meets_box(self, edge: int, left: int, top: int, right: int, bottom: int) -> bool:
        tail = 2 * self.origin[edge]
        head = 2 * self.origin[following(edge)]
        if max(self.xy[tail], self.xy[head]) < left or min(self.xy[tail], self.xy[head]) > right:
            return False
        if (
            max(self.xy[tail + 1], self.xy[head + 1]) < top
            or min(self.xy[tail + 1], self.xy[head + 1]) > bottom
        ):
            return False
        if (self.xy[head] > self.xy[tail]) == (self.xy[head + 1] > self.xy[tail + 1]):
            top, bottom = bottom, top
        one = self.side(edge, left, top)  # the box's two corners that lie farthest to either side
        other = self.side(edge, right, bottom)
        return min(one, other) <= 0 <= max(one, other)

    def _in_frame(self, box: Bounds) -> list[int]:
        """In lattice units, and off the frame's sides."""
        sides = []
        for corner in range(2):
            sides.append(min(max(self.lattice_x(box[2 * corner]), 1), self.width - 1))
            sides.append(min(max(self.lattice_y(box[2 * corner + 1]), 1), self.height - 1))
        return sides

    def _lay_out_seeds(self, box: list[int], most: int) -> None:
        """Covers a box with at most that many square cells. Each names the triangle at its centre."""
        left, top, right, bottom = box
        self._seed_left = left
        self._seed_top = top
        shift = 0
        while (((right - left) >> shift) + 1) * (((bottom - top) >> shift) + 1) > most:
            shift += 1
        self._shift = shift
        self._columns = ((right - left) >> shift) + 1
        self._rows = ((bottom - top) >> shift) + 1
        self._seeds = _zeros(self._columns * self._rows)

    def _column(self, x: int) -> int:
        return min(max(x - self._seed_left, 0) >> self._shift, self._columns - 1)

    def _row(self, y: int) -> int:
        return min(max(y - self._seed_top, 0) >> self._shift, self._rows - 1)

    def _add_slots(self, first: int, old: int, dead: list[int]) -> None:
        """Lengthens four of the arrays, from that one on. Vertices come in larger lots, as searches then start anew."""
        new = old + 64 + (old // 16 if first else min(old // 8, _MOST_NEW))
        # Views of the old views would each hold all those before them.
        arrays = [store[: len(items)] for store, items in zip(self._stores, self._arrays(), strict=True)]
        for index in range(first, first + 4):
            length = new * _WIDTHS[index]
            if len(self._stores[index]) < length:
                self._stores[index] = store_of(arrays[index], length)
            arrays[index] = self._stores[index][:length]
            arrays[index][old * _WIDTHS[index] :] = _DEAD[index]
        self._set_arrays(arrays)
        dead.extend(range(new - 1, old - 1, -1))

    def _arrays(self) -> list[Array]:
        triangles = [self.origin, self.twin, self.kind, self.paint]
        return list(
            map(np.asarray, [*triangles, self.xy, self.pixels, self.slack, self.leaving, self._seeds])
        )

    def _set_arrays(self, arrays: list[Array]) -> None:
        views: list[Any] = [as_ints(items, items.dtype) for items in arrays]
        self.origin, self.twin, self.kind, self.paint = views[:4]
        self.xy, self.pixels, self.slack, self.leaving, self._seeds = views[4:]

    def _without_arrays(self) -> Triangulation:
        other = Triangulation(self.lattice)
        other.latest = self.latest
        other.dead_triangles = list(self.dead_triangles)
        other.dead_vertices = list(self.dead_vertices)
        other._seed_left = self._seed_left
        other._seed_top = self._seed_top
        other._shift = self._shift
        other._columns = self._columns
        other._rows = self._rows
        return other
