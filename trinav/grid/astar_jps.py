"""GridAStar: Dijkstra's search, A* and jump point search over a jump table, as one loop that can stop and resume.

Across uniform ground many paths tie. Jump point search follows only the one that takes its diagonal moves
first (with 4-way moves, its vertical ones), and puts a cell on the heap only where that path can turn:

    . . . . . . J # #       From S it sweeps diagonally, and from each cell of the sweep it jumps straight.
    . . . . . . ↑ . .       A jump that ends at a wall finds nothing. One that passes the end of a wall
    . . . . . ↗ → → ┤       stops there, at a jump point J, whose parent is S.
    . . . . S → → → ┤
"""

from __future__ import annotations

import math
import mmap
from collections.abc import Callable
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from .._core.arguments import Point, as_number
from .._core.buffers import as_floats, as_ints, floats
from .._core.heap import Heap
from .costs import MoveCosts
from .jump_table import DIRECTIONS, JumpTable
from .landmarks import Landmarks

#: Estimates the cost between two points, in the units of `path.cost`.
Heuristic: TypeAlias = Callable[[Point, Point], float]

#: The estimates that are built in.
NONE, TIGHTEST, MANHATTAN, OCTILE, EUCLIDEAN = range(5)

# A sweep pauses, as a node, after this many cells, so that work is done only as the estimate calls for it.
_LONGEST_SWEEP = 32
# Of two nodes that tie, the one nearer to the goal goes first.
_LEAN = 1 + 2.0**-36
_WORK_PER_STEP = 16
_MOST_SHORTCUTS = 8


def _unclaimed(count: int) -> NDArray[np.float64]:
    """Zeros in small pages. NumPy would ask for huge ones, and the first touch of each takes milliseconds."""
    return np.frombuffer(mmap.mmap(-1, 8 * count, access=mmap.ACCESS_COPY))


class GridAStar:
    """The scratch memory of one search. Starting another costs nothing, however large the grid."""

    table: JumpTable
    move_costs: MoveCosts

    def __init__(self, cells: int, claim: bool) -> None:
        """With `claim`, the memory is taken now, and not a page at a time in the middle of some frame."""
        # Sixteen bytes a cell, seen two ways, so that a node is one cache line:
        #   costs[2 * cell]       the least cost so far
        #   notes[4 * cell + 2]   the parent cell, or -1 at the source, or -2 - n after hop n
        #   notes[4 * cell + 3]   `visit`, plus 16 once expanded, plus the direction of arrival (8: any)
        nodes = np.full(2 * cells, 0.0) if claim else _unclaimed(2 * cells)
        self.costs = as_floats(nodes)
        self.notes = as_ints(nodes.view(np.intc))
        self.visit = 0
        self.heap = Heap()
        self.direction_x = as_ints([x for x, _ in DIRECTIONS])
        self.direction_y = as_ints([y for _, y in DIRECTIONS])
        self.hops: dict[int, list[tuple[int, float, int]]] | None = None
        self.heuristic: Heuristic | None = None
        #: The expanded cells, where they are wanted.
        self.record: list[int] | None = None
        self.jumping = False
        self.target = self.target_x = self.target_y = self.expanded = self.work = 0
        #: The estimate is the sum of these times the longer side, the shorter side and the straight line.
        self.by_long = self.by_short = self.by_line = 0.0
        #: (x, y, least cost onward) for the entrances of the links that may lead to the target most cheaply.
        self.shortcuts = floats(3 * _MOST_SHORTCUTS)
        self.shortcut_count = 0
        #: No estimate is higher, because another link might lead to the target that cheaply.
        self.ceiling = 0.0
        self.landmarks: Landmarks | None = None

    def reset(
        self, move_costs: MoveCosts, hops: dict[int, list[tuple[int, float, int]]] | None, jumping: bool
    ) -> None:
        """Forgets the last search. Call `aim`, `guide` if there is a heuristic, and `start`."""
        if self.visit > 2_000_000_000:
            np.asarray(self.notes).fill(0)
            self.visit = 0
        self.visit += 32
        self.move_costs, self.table, self.hops = move_costs, move_costs.table, hops
        self.jumping = jumping and move_costs.can_jump
        self.heap.size = self.expanded = self.shortcut_count = 0
        self.heuristic = self.record = self.landmarks = None
        self.by_long = self.by_short = self.by_line = 0.0
        self.ceiling = 1e300

    def aim(self, target: int) -> None:
        """Sets the cell to stop at. Without a heuristic or jumps, it may change in mid-search."""
        self.target, self.target_x, self.target_y = (
            target,
            target % self.table.width,
            target // self.table.width,
        )

    def guide(self, estimate: int, heuristic: Heuristic | None) -> None:
        """Chooses a built-in estimate, or the user's own."""
        move_costs = self.move_costs
        self.heuristic = heuristic
        weight = move_costs.least_weight * _LEAN
        if estimate == TIGHTEST:
            self.by_long, self.by_short = weight * move_costs.long_move, weight * move_costs.short_move
            if self.jumping:
                self.landmarks = move_costs.filtered.landmarks
        elif estimate == MANHATTAN:
            self.by_long = self.by_short = weight * move_costs.straight
        elif estimate == OCTILE:
            self.by_long = weight * move_costs.long_move
            self.by_short = weight * (
                move_costs.short_move if self.table.diagonal else 0.41421356 * move_costs.straight
            )
        elif estimate == EUCLIDEAN:
            self.by_line = weight * min(move_costs.straight, move_costs.diagonal * 0.70710678)
        if self.hops is not None:
            self._allow_for_hops()

    def _allow_for_hops(self) -> None:
        """Lowers the estimate to what links can do: one by one for the best few, then by a ceiling."""
        assert self.hops is not None
        width = self.table.width
        most = min(_MOST_SHORTCUTS, 256 // (len(self.move_costs.hops) + 1))
        while True:
            best, least = -1, self.ceiling
            for entrance, leaving in self.hops.items():
                without = self._estimate(entrance % width, entrance // width)
                for cell, price, _ in leaving:
                    onward = price + self._estimate(cell % width, cell // width)
                    if onward < min(without, least):
                        best, least = entrance, onward
            if best < 0 or self.shortcut_count == most:
                break
            at = 3 * self.shortcut_count
            self.shortcuts[at], self.shortcuts[at + 1] = best % width, best // width
            self.shortcuts[at + 2] = least
            self.shortcut_count += 1
        self.ceiling = least

    def start(self, source: int) -> None:
        self._reach(source, source % self.table.width, source // self.table.width, 0.0, -1, 8)

    def is_settled(self, cell: int) -> bool:
        """Whether the cell has been expanded, so that its parents lead back along the best path."""
        return self.notes[4 * cell + 3] >= self.visit + 16

    def parent(self, cell: int) -> int:
        return self.notes[4 * cell + 2]

    def advance(self, steps: int) -> int:
        """Expands nodes until the target is settled, the heap is empty, or about `steps` steps are used."""
        self.work = 0
        while self.heap.size and self.work < steps * _WORK_PER_STEP and not self.is_settled(self.target):
            cell = self.heap.pop()
            self.work += 6
            if not self.is_settled(cell):
                self._expand(cell)
        return self.work // _WORK_PER_STEP + 1

    def _expand(self, cell: int) -> None:
        table = self.table
        arrival = self.notes[4 * cell + 3] & 15
        self.notes[4 * cell + 3] += 16
        self.expanded += 1
        if self.record is not None:
            self.record.append(cell)
        x, y, cost = cell % table.width, cell // table.width, self.costs[2 * cell]
        moves = table.moves[cell]
        if not self.jumping or table.turns[cell] == 255:  # no jumps, or a junction
            for direction in range(8):
                if moves >> direction & 1:
                    self._go(cell, x, y, cost, cell, direction, 1)
            self.work += 8
        elif cell != self.target:
            moves &= self._onward(arrival, table.turns[cell])
            for direction in range(8):
                if moves >> direction & 1:
                    if direction & 1 if table.diagonal else direction & 2:
                        self._sweep(cell, x, y, cost, direction)
                    else:
                        self._jump(cell, x, y, cost, cell, direction)
        if self.hops is not None and table.linked[cell]:
            self._hop(cell, cost)

    def _onward(self, arrival: int, turns: int) -> int:
        """The directions in which a path that arrives this way may go on."""
        if arrival == 8:
            return 255
        # Bit 2 stands for straight on, until the fan is turned to face that way.
        if arrival & 1:
            fan = 0b01110
        elif arrival & 2 and not self.table.diagonal:
            fan = 0b10101
        else:
            fan = 0b00100 | (turns >> arrival & 1) * 0b11000 | (turns >> arrival + 1 & 1) * 0b00011
        fan <<= (arrival + 6) & 7
        return (fan | fan >> 8) & 255

    def _sweep(self, parent: int, x: int, y: int, cost: float, direction: int) -> None:
        table = self.table
        offset, move_x, move_y = (
            table.offsets[direction],
            self.direction_x[direction],
            self.direction_y[direction],
        )
        spread = 1 if direction & 1 else 2
        left, right = (direction - spread) & 7, (direction + spread) & 7
        step = self._move_cost(parent, parent + offset, direction)
        cell = parent
        remaining = _LONGEST_SWEEP
        while table.moves[cell] >> direction & 1:
            remaining -= 1
            self.work += 1
            if table.turns[cell + offset] == 255 or cell + offset == self.target or not remaining:
                self._go(cell, x, y, cost, parent, direction, 1)
                break
            cell += offset
            x += move_x
            y += move_y
            cost += step
            self._jump(cell, x, y, cost, parent, left)
            self._jump(cell, x, y, cost, parent, right)

    def _jump(self, cell: int, x: int, y: int, cost: float, parent: int, direction: int) -> None:
        length = self.table.jumps[4 * cell + (direction >> 1)]
        if y == self.target_y or x == self.target_x:
            ahead = (self.target_x - x) * self.direction_x[direction] + (
                self.target_y - y
            ) * self.direction_y[direction]
            if 0 < ahead <= max(length, -length):
                length = ahead
        if length > 0:
            self._go(cell, x, y, cost, parent, direction, length)

    def _go(self, cell: int, x: int, y: int, cost: float, parent: int, direction: int, length: int) -> None:
        """Reaches the cell `length` moves on."""
        end = cell + length * self.table.offsets[direction]
        cost += length * self._move_cost(cell, end, direction)
        self._reach(
            end,
            x + length * self.direction_x[direction],
            y + length * self.direction_y[direction],
            cost,
            parent,
            direction,
        )

    def _move_cost(self, cell: int, other: int, direction: int) -> float:
        """Half of a move lies in each cell. Jumps stop at terrain borders, so their moves are alike."""
        cost = self.move_costs.diagonal if direction & 1 else self.move_costs.straight
        if self.move_costs.weighted:
            cost *= (self.move_costs.weight(cell) + self.move_costs.weight(other)) / 2
        return cost

    def _hop(self, cell: int, cost: float) -> None:
        assert self.hops is not None
        for other, price, number in self.hops.get(cell, ()):
            self._reach(
                other, other % self.table.width, other // self.table.width, cost + price, -2 - number, 8
            )

    def _reach(self, cell: int, x: int, y: int, cost: float, parent: int, arrival: int) -> None:
        if self.notes[4 * cell + 3] < self.visit or self._is_better(cell, cost):
            self.costs[2 * cell] = cost
            self.notes[4 * cell + 2] = parent
            self.notes[4 * cell + 3] = self.visit + arrival
            self.work += 3
            self.heap.push(cost + self._estimate(x, y), cell)

    def _is_better(self, cell: int, cost: float) -> bool:
        if cost >= self.costs[2 * cell] * (1 - 1e-13):
            return False
        # Only a heuristic that overestimates, or an uneven one, finds a better way to an expanded cell.
        # It is taken where jumps depend on it, and for a user's heuristic, which may be safe but uneven.
        return not self.is_settled(cell) or self.jumping or self.heuristic is not None

    def _estimate(self, x: int, y: int) -> float:
        if self.heuristic is not None:
            estimate = self._ask_user(y * self.table.width + x)
        else:
            estimate = self._span(x - self.target_x, y - self.target_y)
        if self.landmarks is not None:
            here, there, bound = 4 * (y * self.table.width + x), 4 * self.target, 0.0
            for corner in range(4):
                gap = self.landmarks.distances[here + corner] - self.landmarks.distances[there + corner]
                bound = max(bound, math.fabs(gap))
            estimate = max(estimate, bound * self.move_costs.least_weight * _LEAN)
        for shortcut in range(self.shortcut_count):
            at = 3 * shortcut
            way = self._span(x - self.shortcuts[at], y - self.shortcuts[at + 1]) + self.shortcuts[at + 2]
            estimate = min(estimate, way)
        return min(estimate, self.ceiling)

    def _span(self, across: float, down: float) -> float:
        if self.by_line > 0:
            return self.by_line * math.sqrt(across * across + down * down)
        across, down = math.fabs(across), math.fabs(down)
        return self.by_long * max(across, down) + self.by_short * min(across, down)

    def _ask_user(self, cell: int) -> float:
        assert self.heuristic is not None
        self.work += 4 * _WORK_PER_STEP
        answer = self.heuristic(self.table.centre(cell), self.table.centre(self.target))
        return as_number(answer, "the heuristic's answer", 0) / self.move_costs.scale
