"""GridAStar: Dijkstra's search, A* and jump point search over a jump table, as one loop that can stop and resume.

Across uniform ground many paths tie. Jump point search follows only the one that takes its diagonal moves
first (with 4-way moves, its vertical ones), and puts a cell on the heap only where that path can turn:

    . . . . . . J # #       From S it sweeps diagonally, and from each cell of the sweep it jumps straight.
    . . . . . . ↑ . .       A jump that ends at a wall finds nothing. One that passes the end of a wall
    . . . . . ↗ → → ┤       stops there, at a jump point J, whose parent is S.
    . . . . S → → → ┤
"""

from __future__ import annotations

from typing import Any

import numpy as np

from ..._core.buffers import as_floats, as_ints, floats, ints
from ..._core.heap import Heap
from ..cells.blocked import Blocked, moves_past
from ..cells.jump_table import DIRECTIONS, JumpTable
from ..cells.links import Hop
from ..cells.pages import unclaimed
from .blocked_marks import BlockedMarks
from .costs import MoveCosts
from .estimate import Estimate, Heuristic
from .jump_lists import JumpLists
from .move_rules import MANHATTAN

# A sweep pauses, as a node, after this many cells, so that work is done only as the estimate calls for it.
_LONGEST_SWEEP = 32
_NO_KEY = 1e308
_SURELY_LESS = 1 - 1e-13
_WORK_PER_STEP = 16


class GridAStar:
    """The scratch memory of one search. Starting another costs nothing, however large the grid."""

    table: JumpTable
    move_costs: MoveCosts

    def __init__(self, cells: int, claim: bool) -> None:
        """With `claim`, the memory is taken now, and not a page at a time in the middle of some frame."""
        # Sixteen bytes a cell, seen two ways, so that a node is one cache line:
        #   costs[2 * cell]       the least cost so far
        #   notes[4 * cell + 2]   the parent cell, or -1 at the source, or -2 - n after `taken[n]`
        #   notes[4 * cell + 3]   `visit`, plus 16 once expanded, plus the direction of arrival (8: any)
        nodes = np.full(2 * cells, 0.0) if claim else unclaimed(2 * cells, np.float64)
        self.costs = as_floats(nodes)
        self.notes = as_ints(nodes.view(np.intc))
        self.visit = 0
        self.heap = Heap()
        #: The best entry of the last expansion, or -1. It is often the next to be expanded, and then skips the heap.
        self.held, self.held_key = -1, 0.0
        #: For the neighbours that gain from one expansion: the direction, the cost, and the key in the heap.
        self.gainers, self.gains, self.keys = ints(8), floats(8), floats(8)
        self.direction_x = as_ints([x for x, _ in DIRECTIONS])
        self.direction_y = as_ints([y for _, y in DIRECTIONS])
        self.taken: list[Hop] = []
        self.lists = JumpLists()
        #: Whether this search may use the kept lists, and the next slot of the list that is being made.
        self.keeps_lists, self.slot = False, 0
        #: The box around the cells that its jumps have passed over.
        self.left = self.top = self.right = self.bottom = 0
        #: Cells to treat as walls.
        self.blocked: Blocked | None = None
        #: The cells beside those, where jumps stop. It is in use only while `is_marked`.
        self.marks: Any = None
        self.is_marked = False
        #: No cell is reached at a higher cost.
        self.limit = 0.0
        self.estimate = Estimate()
        #: The work of putting a cell on the heap.
        self.open_work = 3
        #: The expanded cells, where they are wanted.
        self.record: list[int] | None = None
        self.jumping = self.has_links = self.is_backward = self.reopens = False
        #: How much of a move's cost is set by the terrain of the cell that is expanded.
        self.own_share = 0.5
        self.target = self.target_x = self.target_y = self.expanded = self.work = 0

    def reset(self, move_costs: MoveCosts, links: bool, jumping: bool, is_backward: bool) -> None:
        """Forgets the last search. Call `aim`, `guide` if there is a heuristic, and `start`.

        A search that `is_backward` starts where the way ends.
        """
        if self.visit > 2_000_000_000:
            np.asarray(self.notes).fill(0)
            self.visit = 0
        self.visit += 32
        self.move_costs, self.table = move_costs, move_costs.table
        self.has_links, self.is_backward = links, is_backward
        self.own_share = 0.5 if not move_costs.entry_costs else 1.0 if is_backward else 0.0
        if self.taken:
            self.taken = []
        self.jumping = jumping and move_costs.can_jump
        self.held, self.held_key = -1, _NO_KEY
        self.heap.size = self.expanded = 0
        self.record = self.blocked = None
        self.estimate.clear()
        self.is_marked, self.open_work = False, 3
        self.reopens = self.jumping
        self.limit = 1e300

    def mark_blocked(self) -> None:
        """Makes junctions of the cells beside the blocked ones. A search that jumps needs that."""
        assert self.blocked is not None
        if self.marks is None or (self.marks.width, self.marks.height) != (
            self.table.width,
            self.table.height,
        ):
            self.marks = BlockedMarks(self.table)
        self.marks.mark(self.blocked, self.table)
        self.is_marked = True

    def aim(self, target: int) -> None:
        """Sets the cell to stop at. Without a heuristic or jumps, it may change in mid-search."""
        self.target, self.target_x, self.target_y = (
            target,
            target % self.table.width,
            target // self.table.width,
        )

    def guide(self, estimate: int, heuristic: Heuristic | None) -> None:
        """Chooses a built-in estimate, or the user's own."""
        self.estimate.aim(self.move_costs, self.target, estimate, heuristic, self.has_links, self.is_backward)
        # Only an estimate that is too high, or an uneven one, finds a better way to an expanded cell. That way is
        # taken where jumps depend on it, and for the estimates that may be safe but uneven.
        self.reopens |= self.estimate.is_guided and estimate != MANHATTAN
        self.open_work = 3 if heuristic is None else 4 * _WORK_PER_STEP

    def start(self, source: int, cost: float) -> None:
        """There may be several sources."""
        self._reach(source, source % self.table.width, source // self.table.width, cost, -1, 8)

    def is_exhausted(self) -> bool:
        return not self.heap.size and self.held < 0

    def is_settled(self, cell: int) -> bool:
        """Whether the cell has been expanded, so that its parents lead back along the best path."""
        return self.notes[4 * cell + 3] >= self.visit + 16

    def stops_to(self, cell: int) -> list[Any]:
        """The stops of the way between a source and a settled cell, in the order in which it is walked."""
        stops: list[Any] = [cell]
        heading = 0
        while (parent := self.notes[4 * cell + 2]) != -1:
            if parent < 0:
                hop = self.taken[-2 - parent]
                stops.append(hop.back if self.is_backward else hop)
                parent, heading = hop.entrance.cell, 0
                stops.append(parent)
            else:
                bend = self._bend(parent, cell) if self.jumping else parent
                if bend != parent and bend != cell:
                    heading = self._add_stop(stops, heading, cell, bend)
                    cell = bend
                heading = self._add_stop(stops, heading, cell, parent)
            cell = parent
        if not self.is_backward:
            stops.reverse()
        return stops

    def _add_stop(self, stops: list[Any], heading: int, cell: int, onward: int) -> int:
        """Puts `onward` after `cell`, or in its place if the way runs straight on. Gives the new heading."""
        width = self.table.width
        across, down = onward % width - cell % width, onward // width - cell // width
        now = (across > 0) - (across < 0) + 3 * ((down > 0) - (down < 0))
        if now == heading:
            stops[len(stops) - 1] = onward
        else:
            stops.append(onward)
        return now

    def _bend(self, parent: int, cell: int) -> int:
        """The cell where a sweep from `parent` gave way to a straight jump."""
        width = self.table.width
        across, down = cell % width - parent % width, cell // width - parent // width
        if not self.table.diagonal:
            return parent + down * width
        swept = min(max(across, -across), max(down, -down))
        return parent + (swept if across > 0 else -swept) + (swept if down > 0 else -swept) * width

    def advance(self, steps: int) -> int:
        """Expands nodes until the target is settled, the heap is empty, or about `steps` steps are used."""
        self.work = 0
        self.keeps_lists = self.jumping and not self.is_marked and not self.move_costs.weighted
        if self.keeps_lists:
            filtered = self.move_costs.filtered
            version = 2 * (filtered.windows_dropped + len(filtered.windows)) + self.table.marks_doors
            self.keeps_lists = self.lists.follow(self.table, version, not self.expanded)
        while (
            not self.is_exhausted()
            and self.work < steps * _WORK_PER_STEP
            and not self.is_settled(self.target)
        ):
            cell = self.held
            if cell < 0 or (self.heap.size and self.heap.keys[0] < self.held_key):
                if cell >= 0:
                    self.heap.push(self.held_key, cell)
                cell = self.heap.pop()
            self.held, self.held_key = -1, _NO_KEY
            self.work += 6
            if not self.is_settled(cell):
                self._expand(cell)
        return self.work // _WORK_PER_STEP + 1

    def _expand(self, cell: int) -> None:
        arrival = self.notes[4 * cell + 3] & 15
        self.notes[4 * cell + 3] += 16
        self.expanded += 1
        if self.record is not None:
            self.record.append(cell)
        cost = self.costs[2 * cell]
        # Only jump points come up again. A start, or a sweep's pause, may be any cell.
        kept = self.lists.find(9 * cell + arrival) if self.keeps_lists and not arrival & 9 else -2
        if kept >= 0 and not self._passes_target(kept):
            self._reach_all(kept, cell, cost)
        else:
            self._look_around(cell, arrival, cost, kept == -1)

    def _look_around(self, cell: int, arrival: int, cost: float, keeps: bool) -> None:
        table = self.table
        x, y = cell % table.width, cell // table.width
        moves = table.moves[cell] if self.move_costs.keys is None else self.move_costs.moves_from(cell)
        is_beside = self.is_marked and self.marks.cells[cell] != 0
        if is_beside:
            moves = moves_past(table.layout, self.marks.around(cell, table), moves)
        elif self.blocked is not None and not self.is_marked:
            moves = self.blocked.allowed(table.layout, x, y, moves)
        if not self.jumping or table.turns[cell] == 255 or is_beside:  # no jumps, or a junction
            self._move_each_way(cell, x, y, cost, moves)
        elif cell != self.target:
            made = self._make_list(cell, x, y, moves & self._onward(arrival, table.turns[cell]))
            if keeps and not self._passes_target(made):
                self.lists.keep(9 * cell + arrival)
            self._reach_all(made, cell, cost)
        if table.linked[cell] and self.has_links:
            self._hop(cell, cost)

    def _make_list(self, cell: int, x: int, y: int, moves: int) -> int:
        """Jumps in those directions."""
        made = self.lists.free
        self.slot = made + 2
        self.left = self.right = x
        self.top = self.bottom = y
        work = 0
        for direction in range(8):
            if moves >> direction & 1:
                if direction & 1 if self.table.diagonal else direction & 2:
                    work += self._sweep(cell, x, y, direction)
                else:
                    self._jump(cell, x, y, 0.0, direction)
                    self._pass_over(x, y, direction, abs(self.table.jumps[4 * cell + (direction >> 1)]))
        lists, at = self.lists, 4 * made
        lists.numbers[at], lists.numbers[at + 1] = self.left, self.top
        lists.numbers[at + 2], lists.numbers[at + 3] = self.right, self.bottom
        lists.numbers[at + 4], lists.numbers[at + 5] = self.slot, work
        return made

    def _pass_over(self, x: int, y: int, direction: int, length: int) -> None:
        x += length * self.direction_x[direction]
        y += length * self.direction_y[direction]
        self.left, self.right = min(self.left, x), max(self.right, x)
        self.top, self.bottom = min(self.top, y), max(self.bottom, y)

    def _passes_target(self, first: int) -> bool:
        """Whether a list's jumps may have come to the target, so that it holds for no other search."""
        lists, at = self.lists, 4 * first
        return (
            (lists.numbers[at] <= self.target_x)
            & (lists.numbers[at + 1] <= self.target_y)
            & (self.target_x <= lists.numbers[at + 2])
            & (self.target_y <= lists.numbers[at + 3])
        )

    def _reach_all(self, first: int, parent: int, cost: float) -> None:
        lists, width = self.lists, self.table.width
        self.work += lists.numbers[4 * first + 5]
        for slot in range(first + 2, lists.numbers[4 * first + 4]):
            cell, onward = lists.numbers[4 * slot], cost + lists.costs[2 * slot + 1]
            if (
                self.notes[4 * cell + 3] < self.visit or self._is_better(cell, onward)
            ) and onward <= self.limit:
                self._open(cell, onward, parent, lists.numbers[4 * slot + 1])
                self._hold_or_push(cell, onward + self.estimate.of(cell, cell % width, cell // width))

    def _move_each_way(self, cell: int, x: int, y: int, cost: float, moves: int) -> None:
        """In three passes with few branches, so that the loads from memory for all neighbours overlap."""
        visit, count = self.visit, 0
        own = (
            self.own_share * self.move_costs.weights[self.table.kinds[cell]]
            if self.move_costs.weighted
            else 0.0
        )
        share = 1 - self.own_share
        for direction in range(8):
            other = cell + self.table.offsets[direction]
            weight = (
                own + share * self.move_costs.weights[self.table.kinds[other]]
                if self.move_costs.weighted
                else 1.0
            )
            onward = cost + self.move_costs.moves[direction] * weight
            is_gain = (self.notes[4 * other + 3] < visit) | (onward < self.costs[2 * other] * _SURELY_LESS)
            self.gainers[count], self.gains[count] = direction, onward
            count += moves >> direction & is_gain & (onward <= self.limit)
        for at in range(count):
            direction = self.gainers[at]
            other = cell + self.table.offsets[direction]
            self.keys[at] = self.gains[at] + self.estimate.of(
                other, x + self.direction_x[direction], y + self.direction_y[direction]
            )
        for at in range(count):
            other = cell + self.table.offsets[self.gainers[at]]
            if self.reopens or not self.is_settled(other):
                self._open(other, self.gains[at], cell, self.gainers[at])
                self._hold_or_push(other, self.keys[at])
        self.work += 4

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

    def _sweep(self, parent: int, x: int, y: int, direction: int) -> int:
        """Gives the number of cells that it swept."""
        table = self.table
        offset, move_x, move_y = (
            table.offsets[direction],
            self.direction_x[direction],
            self.direction_y[direction],
        )
        spread = 1 if direction & 1 else 2
        left, right = (direction - spread) & 7, (direction + spread) & 7
        step = self._move_cost(parent, parent + offset, direction)
        cell, remaining, is_marked = parent, _LONGEST_SWEEP, self.is_marked
        target, target_x, target_y = self.target, self.target_x, self.target_y
        cost, most_left, most_right = 0.0, 0, 0
        while table.moves[cell] >> direction & 1:
            remaining -= 1
            is_junction = table.turns[cell + offset] == 255 or (
                is_marked and self.marks.cells[cell + offset] != 0
            )
            if is_junction or cell + offset == target or not remaining:
                self._go(cell, cost, direction, 1)
                break
            cell += offset
            x += move_x
            y += move_y
            cost += step
            to_left, to_right = table.jumps[4 * cell + (left >> 1)], table.jumps[4 * cell + (right >> 1)]
            # These count from the sweep's end, which a diagonal move brings one cell nearer to them.
            most_left = max(most_left - (direction & 1), abs(to_left))
            most_right = max(most_right - (direction & 1), abs(to_right))
            # Most jumps find nothing.
            if (max(to_left, to_right) > 0) | (x == target_x) | (y == target_y) | is_marked:
                self._jump(cell, x, y, cost, left)
                self._jump(cell, x, y, cost, right)
        self._pass_over(x, y, left, most_left)
        self._pass_over(x, y, right, most_right)
        self._pass_over(x, y, direction, table.moves[cell] >> direction & 1)
        return _LONGEST_SWEEP - remaining

    def _jump(self, cell: int, x: int, y: int, cost: float, direction: int) -> None:
        length = self.table.jumps[4 * cell + (direction >> 1)]
        if y == self.target_y or x == self.target_x:
            ahead = (self.target_x - x) * self.direction_x[direction] + (
                self.target_y - y
            ) * self.direction_y[direction]
            if 0 < ahead <= max(length, -length):
                length = ahead
        if self.is_marked:
            length = self.marks.first_ahead(x, y, direction, max(length, -length)) or length
            self.work += 1
        if length > 0:
            self._go(cell, cost, direction, length)

    def _go(self, cell: int, cost: float, direction: int, length: int) -> None:
        """Adds the cell `length` moves on to the list."""
        end = cell + length * self.table.offsets[direction]
        self.lists.numbers[4 * self.slot], self.lists.numbers[4 * self.slot + 1] = end, direction
        self.lists.costs[2 * self.slot + 1] = cost + length * self._move_cost(cell, end, direction)
        self.slot += 1

    def _move_cost(self, cell: int, other: int, direction: int) -> float:
        """Jumps stop at terrain borders, so their moves are alike."""
        cost = self.move_costs.moves[direction]
        if self.move_costs.weighted:
            here = self.move_costs.weights[self.table.kinds[cell]]
            cost *= here * self.own_share + self.move_costs.weights[self.table.kinds[other]] * (
                1 - self.own_share
            )
        return cost

    def _hop(self, cell: int, cost: float) -> None:
        for hop in self.move_costs.links.leaving.get(cell, ()):
            other = hop.exit.cell
            x, y = other % self.table.width, other // self.table.width
            if (hop.back.is_on if self.is_backward else hop.is_on) and not (
                self.blocked is not None and self.blocked.has(self.table.layout, x, y)
            ):
                self.taken.append(hop)
                self.work += 4
                self._reach(other, x, y, cost + self.move_costs.hop_cost(hop), -1 - len(self.taken), 8)

    def _reach(self, cell: int, x: int, y: int, cost: float, parent: int, arrival: int) -> None:
        if (self.notes[4 * cell + 3] < self.visit or self._is_better(cell, cost)) and cost <= self.limit:
            self._open(cell, cost, parent, arrival)
            self.heap.push(cost + self.estimate.of(cell, x, y), cell)

    def _open(self, cell: int, cost: float, parent: int, arrival: int) -> None:
        self.costs[2 * cell] = cost
        self.notes[4 * cell + 2] = parent
        self.notes[4 * cell + 3] = self.visit + arrival
        self.work += self.open_work

    def _hold_or_push(self, cell: int, key: float) -> None:
        if key < self.held_key:
            cell, key, self.held, self.held_key = self.held, self.held_key, cell, key
        if cell >= 0:
            self.heap.push(key, cell)

    def _is_better(self, cell: int, cost: float) -> bool:
        return cost < self.costs[2 * cell] * _SURELY_LESS and (self.reopens or not self.is_settled(cell))
