"""SpatialHash: the bodies sorted by place into flat arrays, so that each can find those around it."""

from __future__ import annotations

import math

from ..._core.buffers import Floats, Ints, floats, ints
from ..body import states
from ..body.body import Body
from ..body.states import State

DRIVEN = State.DRIVEN
#: A driven body does none of the avoiding, as if it were this many times as heavy.
_UNYIELDING = 1e6

#: A cell's side, in mean radii.
_CELL = 6.0
#: In radii: how far outside its cell a body may reach, by its own rim and by one step since it was sorted.
_OVERHANG = 1.7
_LINGERING = states.LINGERING


class SpatialHash:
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
        self._layer = -1.0  # that the running `find` looks on
        self._reserve(16)

    def _reserve(self, capacity: int) -> None:
        #: For each of `bodies`, what its neighbours ask most often, so that they need not visit it.
        self.x: Floats = floats(capacity)
        self.y: Floats = floats(capacity)
        self.radius: Floats = floats(capacity)
        self.velocity_x: Floats = floats(capacity)
        self.velocity_y: Floats = floats(capacity)
        #: The unit vector along which it is bound, or zeros.
        self.ahead_x: Floats = floats(capacity)
        self.ahead_y: Floats = floats(capacity)
        #: Its rank if it is held up, or else infinity.
        self.pressure: Floats = floats(capacity)
        self.standing: Ints = ints(capacity)
        self.settled: Ints = ints(capacity)  # it stands, or has only just set off again
        self.mass: Floats = floats(capacity)
        self.firmness: Floats = floats(capacity)
        self.speed: Floats = floats(capacity)
        self.team: Ints = ints(capacity)
        self._layers: Ints = ints(capacity)
        #: The bodies that the latest `find` found.
        self.found: Ints = ints(capacity + 1)
        self._entry_of: Ints = ints(capacity)
        #: For each entry: x, y, radius and layer, and its body.
        self._entries: Floats = floats(4 * capacity)
        self._owner: Ints = ints(capacity)
        self._first: Ints = ints(16 * capacity + 2)  # for each cell, its first entry

    def sort(self, bodies: list[Body]) -> None:
        """Takes the bodies as they are now."""
        self.bodies = bodies
        self.count = len(bodies)
        if self.count > len(self.found) - 1:
            self._reserve(2 * self.count)
        total = widest = 0.0
        for index in range(self.count):
            body = bodies[index]
            self._copy(index, body)
            self.radius[index] = body.radius
            self.mass[index] = body.mass
            self.firmness[index] = body.firmness()
            if body.state == DRIVEN:
                self.mass[index] *= _UNYIELDING
                self.pressure[index] = body.steering.rank
            self.speed[index] = min(body.speed, body.pace)
            self.team[index] = body.team
            self._layers[index] = body.layer
            total += body.size
            widest = max(widest, body.radius)
        self._lay_out(max(total / max(self.count, 1), 1e-6), widest)
        cells = self._side * self._side * (2 if self._widest[1] >= 0.0 else 1)
        for cell in range(cells + 1):
            self._first[cell] = 0
        mask = self._side - 1
        for index in range(self.count):
            tier = 1 if self.radius[index] > self._large else 0
            row = tier * self._side + (self._line(self.y[index], tier) & mask)
            cell = row * self._side + (self._line(self.x[index], tier) & mask)
            self._entry_of[index] = cell  # until the next loop
            self._first[cell] += 1
        for cell in range(cells):
            self._first[cell + 1] += self._first[cell]
        for index in range(self.count - 1, -1, -1):
            cell = self._entry_of[index]
            self._first[cell] -= 1
            self._entry_of[index] = self._first[cell]
            self._owner[self._first[cell]] = index
            self._enter(index)
            self._entries[4 * self._first[cell] + 2] = self.radius[index]
            self._entries[4 * self._first[cell] + 3] = self._layers[index]

    def note(self, index: int, body: Body) -> None:
        """Takes a body's new state. Its entry stays in its old cell."""
        self._copy(index, body)
        self._enter(index)

    def find(self, x: float, y: float, distance: float, layer: int, most: int) -> int:
        """Puts the indices of the bodies whose rims are within `distance` of a point into `found`, and counts them.

        It looks on one layer, or with -1 on all, and stops at `most`. It allows for bodies that have taken a step
        since they were sorted.
        """
        self._layer = layer
        count = 0
        mask = self._side - 1
        for tier in range(2):
            if self._widest[tier] < 0.0:
                continue
            span = distance + _OVERHANG * self._widest[tier]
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
            run = self._entries[4 * entry] - x
            rise = self._entries[4 * entry + 1] - y
            limit = distance + self._entries[4 * entry + 2]
            self.found[count] = self._owner[entry]
            is_on_layer = (self._entries[4 * entry + 3] == self._layer) | (self._layer < 0.0)
            count += (run * run + rise * rise <= limit * limit) & is_on_layer
        return count

    def _copy(self, index: int, body: Body) -> None:
        self.x[index] = body.x
        self.y[index] = body.y
        self.velocity_x[index] = body.velocity_x
        self.velocity_y[index] = body.velocity_y
        self.ahead_x[index] = body.ahead_x
        self.ahead_y[index] = body.ahead_y
        self.pressure[index] = body.pressure
        self.standing[index] = body.stride == 0.0 and body.is_standing()
        self.settled[index] = (
            self.standing[index] or (body.age - body.reached_at) * body.speed < _LINGERING * body.size
        )

    def _enter(self, index: int) -> None:
        entry = self._entry_of[index]
        self._entries[4 * entry] = self.x[index]
        self._entries[4 * entry + 1] = self.y[index]

    def _lay_out(self, mean: float, widest: float) -> None:
        self._side = 1
        while self._side * self._side < 2 * self.count:
            self._side *= 2
        self._large = 2.0 * mean
        self._widest[0] = min(widest, self._large)
        self._widest[1] = widest if widest > self._large else -1.0
        self._scale[0] = 1.0 / (_CELL * mean)
        self._scale[1] = 1.0 / (_CELL * max(mean, 0.5 * widest))

    def _line(self, coordinate: float, tier: int) -> int:
        """The row or column of cells that holds a coordinate, before it wraps around."""
        line = int(math.floor(coordinate * self._scale[tier]))  # noqa: RUF046 (C's floor gives a double)
        return line  # noqa: RET504 (the typed local makes it a C cast)
