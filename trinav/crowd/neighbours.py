"""Neighbours: the bodies sorted by place into flat arrays, so that each can find those around it."""

from __future__ import annotations

import math

from ..buffers import Floats, Ints, floats, ints
from .body import Body

#: A cell's side, in mean radii.
_CELL = 7.0


class Neighbours:
    """A grid of cells that wraps around, so that its size follows the number of bodies and not the map.

    Large bodies have a coarser grid, or tier, of their own, so that one giant does not widen every search.
    An entry is a body's place in the sorted arrays.
    """

    def __init__(self) -> None:
        self.bodies: list[Body] = []
        self.count = 0
        self._side = 1  # of each tier, in cells: a power of two
        self._large = 0.0  # the radius above which a body is in the second tier
        #: For each tier: cells to the pixel, and its largest radius, which is negative while it is empty.
        self._scale: Floats = floats(2)
        self._widest: Floats = floats(2)
        self._reserve(16)

    def _reserve(self, capacity: int) -> None:
        #: For each entry. `owner` is its index in `bodies`.
        self.x: Floats = floats(capacity)
        self.y: Floats = floats(capacity)
        self.radius: Floats = floats(capacity)
        self.velocity_x: Floats = floats(capacity)
        self.velocity_y: Floats = floats(capacity)
        self.owner: Ints = ints(capacity)
        #: The entries that the latest `find` found.
        self.found: Ints = ints(capacity + 1)
        self._cell_of: Ints = ints(capacity)  # for each of `bodies`
        self._first: Ints = ints(16 * capacity + 2)  # for each cell, its first entry

    def sort(self, bodies: list[Body]) -> None:
        """Takes the bodies as they are now."""
        self.bodies = bodies
        self.count = len(bodies)
        if self.count > len(self.owner):
            self._reserve(2 * self.count)
        self._lay_out()
        cells = self._side * self._side * (2 if self._widest[1] >= 0.0 else 1)
        for cell in range(cells + 1):
            self._first[cell] = 0
        mask = self._side - 1
        for index in range(self.count):
            body = bodies[index]
            tier = 1 if body.radius > self._large else 0
            row = tier * self._side + (self._line(body.y, tier) & mask)
            cell = row * self._side + (self._line(body.x, tier) & mask)
            self._cell_of[index] = cell
            self._first[cell] += 1
        for cell in range(cells):
            self._first[cell + 1] += self._first[cell]
        for index in range(self.count - 1, -1, -1):
            body = bodies[index]
            self._first[self._cell_of[index]] -= 1
            entry = self._first[self._cell_of[index]]
            self.owner[entry] = index
            self.radius[entry] = body.radius
            self.note(entry, body)

    def note(self, entry: int, body: Body) -> None:
        """Takes a body's new position and velocity. Its entry stays in its old cell."""
        self.x[entry] = body.x
        self.y[entry] = body.y
        self.velocity_x[entry] = body.velocity_x
        self.velocity_y[entry] = body.velocity_y

    def body(self, entry: int) -> Body:
        return self.bodies[self.owner[entry]]

    def find(self, x: float, y: float, distance: float, most: int) -> int:
        """Puts the entries whose rims are within `distance` of a point into `found`, and counts them.

        It stops at `most`. It allows for bodies that have moved by their radius since they were sorted.
        """
        count = 0
        mask = self._side - 1
        for tier in range(2):
            if self._widest[tier] < 0.0:
                continue
            span = distance + 2.0 * self._widest[tier]
            left = self._line(x - span, tier)
            top = self._line(y - span, tier)
            columns = min(self._line(x + span, tier) - left + 1, self._side)
            rows = min(self._line(y + span, tier) - top + 1, self._side)
            left &= mask
            for row in range(top, top + rows):
                cell = (tier * self._side + (row & mask)) * self._side
                right = min(left + columns, self._side)
                count = self._scan(cell + left, cell + right, x, y, distance, count, most)
                if left + columns > right:
                    count = self._scan(cell, cell + left + columns - right, x, y, distance, count, most)
        return count

    def _scan(self, cell: int, end: int, x: float, y: float, distance: float, count: int, most: int) -> int:
        for entry in range(self._first[cell], self._first[end]):
            if count == most:
                break
            run = self.x[entry] - x
            rise = self.y[entry] - y
            limit = distance + self.radius[entry]
            self.found[count] = entry
            count += run * run + rise * rise <= limit * limit
        return count

    def _lay_out(self) -> None:
        self._side = 1
        while self._side * self._side < self.count:
            self._side *= 2
        total = widest = 0.0
        for body in self.bodies:
            total += body.size
            widest = max(widest, body.radius)
        mean = max(total / max(self.count, 1), 1e-6)
        self._large = 2.0 * mean
        self._widest[0] = min(widest, self._large)
        self._widest[1] = widest if widest > self._large else -1.0
        self._scale[0] = 1.0 / (_CELL * mean)
        self._scale[1] = 1.0 / (_CELL * max(mean, 0.5 * widest))

    def _line(self, coordinate: float, tier: int) -> int:
        """The row or column of cells that holds a coordinate, before it wraps around."""
        line = int(math.floor(coordinate * self._scale[tier]))  # noqa: RUF046 (C's floor gives a double)
        return line  # noqa: RET504 (the typed local makes it a C cast)
