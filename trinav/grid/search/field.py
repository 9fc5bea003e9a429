"""Field: the least cost from some cells to all others, by Dijkstra's search over buckets.

A bucket is as wide as the cheapest move, so its cells need no order. Those too far ahead for the ring of buckets wait
in a heap. A cell whose cost falls is queued again, which keeps the result exact where a link costs less than a move.
"""

from __future__ import annotations

import math

from ..._core.buffers import Floats, Ints, floats, grown, ints
from ..._core.heap import Heap
from ..cells.blocked import Blocked
from .costs import MoveCosts

_BUCKETS = 64
_WORK_PER_STEP = 6


class Field:
    """Call `lower_costs` or `lower_bounds`, then `seed` and `advance`. The arrays may hold earlier results."""

    def __init__(self, move_costs: MoveCosts) -> None:
        self.move_costs = move_costs
        self.is_bound = False
        self.stride, self.offset = 1, 0
        self.units = 1.0
        self.links = True
        self.blocked: Blocked | None = None
        #: Each bucket's first entry, or -1. An entry is (cell, next entry) and the cost that it was queued with.
        self.heads = ints(_BUCKETS, -1)
        self.entries = ints(2 * 256)
        self.entry_costs = floats(256)
        self.entry_count = self.waiting = 0
        self.spare = -1
        self.heap = Heap()
        #: The bucket that is being emptied, the cost at which it begins, and the width of each.
        self.bucket = 0
        self.base = 0.0
        self.width = self.per_width = 1.0

    def lower_costs(self, costs: Floats) -> None:
        """Works on the cost of the way from each cell to a seed."""
        self.costs = costs

    def lower_bounds(self, bounds: Ints, stride: int, offset: int, units: float) -> None:
        """Works on `bounds[stride * cell + offset]`, in whole numbers of which a cost of 1 has `units`.

        These use all links both ways, and the lesser cost of a move's two directions, rounded down.
        """
        self.is_bound, self.bounds, self.stride, self.offset, self.units = True, bounds, stride, offset, units

    def seed(self, cell: int, cost: float) -> None:
        self._store(cell, cost)
        self.heap.push(cost, cell)

    def seed_around(self, cell: int) -> None:
        """Seeds the neighbours that a cell makes cheaper, which is mostly none. Call it before `advance`."""
        self.base = -1e300  # so that all go to the heap
        self._expand(cell, self._cost_at(cell))

    def is_done(self) -> bool:
        return not self.waiting and not self.heap.size

    def advance(self, steps: int) -> int:
        """Works until it is done or has used about `steps` steps, and gives the number used."""
        work = 0
        while work < steps * _WORK_PER_STEP and not self.is_done():
            entry = self.heads[self.bucket]
            if entry < 0:
                work += self._next_bucket()
            else:
                cell, cost = self.entries[2 * entry], self.entry_costs[entry]
                self.heads[self.bucket] = self.entries[2 * entry + 1]
                self.entries[2 * entry + 1], self.spare = self.spare, entry
                self.waiting -= 1
                if cost <= self._cost_at(cell):
                    self._expand(cell, cost)
                    work += 1
        return work // _WORK_PER_STEP + 1

    def _next_bucket(self) -> int:
        if self.waiting:
            self.bucket = (self.bucket + 1) & (_BUCKETS - 1)
            self.base += self.width
        else:
            self.base = self.heap.keys[0]
            self.width = self.move_costs.least_move * self.move_costs.least_weight * self.units
            self.per_width = 1 / max(self.width, 1e-290)
        work = 0
        while self.heap.size and self.heap.keys[0] <= self.base + self.width:
            cost = self.heap.keys[0]
            self._enter(self.heap.pop(), cost, self.bucket)
            work += 1
        return work

    def _expand(self, cell: int, cost: float) -> None:
        move_costs, table = self.move_costs, self.move_costs.table
        moves = table.moves[cell] if move_costs.keys is None else move_costs.moves_from(cell)
        if self.blocked is not None:
            moves = self.blocked.allowed(table.layout, cell % table.width, cell // table.width, moves)
        here = move_costs.weights[table.kinds[cell]] if move_costs.weighted else 1.0
        for direction in range(8):
            if moves >> direction & 1:
                other = cell + table.offsets[direction]
                weight = here
                if move_costs.weighted:
                    there = move_costs.weights[table.kinds[other]]
                    if not move_costs.entry_costs:
                        weight = (here + there) / 2
                    elif self.is_bound:
                        weight = min(here, there)
                self._reach(other, cost + self._in_units(move_costs.moves[direction] * weight))
        if table.linked[cell] and self.links:
            self._hop(cell, cost)

    def _hop(self, cell: int, cost: float) -> None:
        move_costs = self.move_costs
        for hop in move_costs.links.leaving.get(cell, ()):
            if self.is_bound:
                self._reach(hop.exit.cell, cost + self._in_units(hop.length * move_costs.by_link))
            elif hop.back.is_on and not (
                self.blocked is not None and self.blocked.has_cell(move_costs.layout, hop.exit.cell)
            ):
                self._reach(hop.exit.cell, cost + move_costs.hop_cost(hop))

    def _in_units(self, cost: float) -> float:
        return math.floor(min(cost * self.units, 1e10)) if self.is_bound else cost

    def _cost_at(self, cell: int) -> float:
        return self.bounds[self.stride * cell + self.offset] if self.is_bound else self.costs[cell]

    def _store(self, cell: int, cost: float) -> None:
        if self.is_bound:
            self.bounds[self.stride * cell + self.offset] = int(cost)
        else:
            self.costs[cell] = cost

    def _reach(self, cell: int, cost: float) -> None:
        if cost < self._cost_at(cell):
            self._store(cell, cost)
            ahead = (cost - self.base) * self.per_width
            if ahead < _BUCKETS:
                buckets = int(max(ahead, 0.0))
                self._enter(cell, cost, (self.bucket + buckets) & (_BUCKETS - 1))
            else:
                self.heap.push(cost, cell)

    def _enter(self, cell: int, cost: float, bucket: int) -> None:
        entry = self.spare
        if entry >= 0:
            self.spare = self.entries[2 * entry + 1]
        else:
            entry = self._new_entry()
        self.entries[2 * entry], self.entries[2 * entry + 1] = cell, self.heads[bucket]
        self.entry_costs[entry] = cost
        self.heads[bucket] = entry
        self.waiting += 1

    def _new_entry(self) -> int:
        if self.entry_count == len(self.entry_costs):
            self.entries = grown(self.entries, 4 * self.entry_count)
            self.entry_costs = grown(self.entry_costs, 2 * self.entry_count)
        self.entry_count += 1
        return self.entry_count - 1
