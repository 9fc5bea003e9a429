"""JumpLists: finds the jump points that follow a cell, and keeps them for later searches until the grid is edited.

Across uniform ground many paths tie. Jump point search follows only the one that takes its diagonal moves
first (with 4-way moves, its vertical ones), and queues a cell only where that path can turn:

    . . . . . . J # #       From S it sweeps diagonally, and from each cell of the sweep it jumps straight.
    . . . . . . ↑ . .       A jump that ends at a wall finds nothing. One that passes the end of a wall
    . . . . . ↗ → → ┤       stops there, at a jump point J, whose parent is S.
    . . . . S → → → ┤
"""

from __future__ import annotations

import numpy as np

from ..._core.buffers import Floats, as_floats, as_ints, ints
from ..cells.cell_layout import CellLayout
from ..cells.jump_table import DIRECTIONS, JumpTable
from ..cells.pages import unclaimed
from .blocked_marks import BlockedMarks
from .costs import MoveCosts

# A sweep pauses, at a node, after this many cells, or after this many whose jumps found something. So work is done
# only as the estimate calls for it. Among blocked cells, where a cell takes longer, it goes half as far.
_LONGEST_SWEEP, _MOST_FORKS = 64, 12
# The slots that one list may need: its head, and two jump points for each cell of four sweeps.
_LONGEST_LIST = 16 + 8 * _LONGEST_SWEEP
# The kept lists have no more slots than this, which take 8 MB.
_MOST_SLOTS = 1 << 19
# The costs that a new grid claims for its lists: one for each cell and the first number, up to the second.
_LEAST_CLAIMED, _MOST_CLAIMED = 4096, 1 << 18
_LAST_MARK = 2_000_000_000
# For each set of directions, the one to take first.
_FIRST_OF = [next((way for way in (0, 2, 4, 6, 1, 3, 5, 7) if ways >> way & 1), 0) for ways in range(256)]


class JumpLists:
    """A list is a run of slots of sixteen bytes, and goes by its first. One that is not kept lasts until the next.

    With `at` as four times a slot's number:

        first slot    numbers[at : at + 4]   left, top, right and bottom of the cells that its jumps passed over
        second        numbers[at : at + 4]   the slot after its last; the work of finding it; the arrival that it
                                             is for; the mark of the node's next list
        each other    numbers[at], [at + 1]  a node and the direction of arrival; costs[at // 2 + 1] is the way's,
                                             over plain floor

    Jump points are few and far apart, so a search over cells would spend its time on cache misses. While
    `is_compact`, they are numbered as they are found, and that number is the node. Otherwise a node is a cell.
    """

    table: JumpTable
    #: By direction, what a move costs.
    moves: Floats

    def __init__(self, layout: CellLayout, claim: bool) -> None:
        self.width = layout.width
        #: For each cell, its node, or 0.
        self.nodes = as_ints(np.full(layout.count, 0, np.intc) if claim else unclaimed(layout.count, np.intc))
        #: For each node: its column and row, and the marks of its latest lists for arrival along each of two axes.
        self.places = as_ints(unclaimed(4 * layout.count, np.intc))
        self.node_count = 0
        self.most_kept = min(16 * layout.count, _MOST_SLOTS)
        slots = unclaimed(2 * (self.most_kept + 2 * _LONGEST_LIST), np.float64)
        if claim:  # as much as most maps use
            np.asarray(self.places)[: layout.count // 4] = slots[
                : min(layout.count + _LEAST_CLAIMED, _MOST_CLAIMED)
            ] = 0
        self.costs, self.numbers = as_floats(slots), as_ints(slots.view(np.intc))
        #: A list's mark is this plus its first slot, so that all marks go out of date at once.
        self.first_mark = 1
        #: The first slot that no kept list has, and the next slot of the list that is being made.
        self.free = self.slot = self.fetched = 0
        self.version = -1
        self.is_compact = False
        #: The cells beside blocked ones, where jumps stop.
        self.marks: BlockedMarks | None = None
        self.target = self.target_x = self.target_y = 0
        #: The box around the cells that the jumps at hand have passed over.
        self.left = self.top = self.right = self.bottom = 0
        #: For the sweep at hand, the numbers of moves after which a jump may find something.
        self.forks = ints(_LONGEST_SWEEP + 1)
        self.first_of = as_ints(_FIRST_OF)
        self.across, self.down = as_ints([x for x, _ in DIRECTIONS]), as_ints([y for _, y in DIRECTIONS])

    def follow(self, move_costs: MoveCosts) -> None:
        """Forgets the lists if the moves have changed."""
        filtered = move_costs.filtered
        version = 2 * (filtered.windows_dropped + len(filtered.windows)) + filtered.table.marks_doors
        if version != self.version or filtered.table is not self.table:
            self.moves, self.table, self.version = move_costs.moves, filtered.table, version
            self.first_mark, self.free = self.first_mark + self.free, 0
            if self.first_mark > _LAST_MARK:
                np.reshape(self.places, (-1, 4))[: self.node_count + 1, 2:] = 0
                self.first_mark = 1

    def node_at(self, cell: int) -> int:
        if not self.is_compact:
            return cell
        node = self.nodes[cell]
        if not node:
            self.node_count += 1
            node = self.nodes[cell] = self.node_count
            self.places[4 * node], self.places[4 * node + 1] = cell % self.width, cell // self.width
        return node

    def fetch(self, cell: int) -> None:
        """Reads early what `make` will, so that the cache misses overlap."""
        above, below = cell - self.width, cell + self.width
        self.fetched = (
            (self.table.jumps[4 * above] + self.table.jumps[4 * cell] + self.table.jumps[4 * below])
            + (self.table.moves[above] + self.table.moves[cell] + self.table.moves[below])
            + self.table.turns[cell]
        )

    def make(self, x: int, y: int, arrival: int, node: int) -> int:
        """The list of a cell that is no junction. It is kept for a `node` other than 0, if it serves any target."""
        cell, made = y * self.width + x, self.free
        moves = self.table.moves[cell] & self._onward(arrival, self.table.turns[cell])
        sweeps = 0b10101010 if self.table.diagonal else 0b01000100
        self.slot, work = made + 2, 0
        self.left = self.right = x
        self.top = self.bottom = y
        while moves:
            direction = self.first_of[moves]
            moves ^= 1 << direction
            if sweeps >> direction & 1:
                work += self._sweep(cell, x, y, direction)
            else:
                self._jump(cell, x, y, 0.0, direction)
                length = self.table.jumps[4 * cell + (direction >> 1)]
                self._pass_over(x, y, direction, abs(length))
        at = 4 * made
        self._close(work)
        is_passed = self.left <= self.target_x <= self.right and self.top <= self.target_y <= self.bottom
        if node and not is_passed and made < self.most_kept:
            self.numbers[at], self.numbers[at + 1] = self.left, self.top
            self.numbers[at + 2], self.numbers[at + 3] = self.right, self.bottom
            place = 4 * node + 2 + (arrival >> 1 & 1)
            self.numbers[at + 6], self.numbers[at + 7] = arrival, self.places[place]
            self.places[place], self.free = self.first_mark + made, self.slot
        return made

    def list_moves(self, cell: int, moves: int) -> int:
        """The list of a junction, which has one move in each of those directions."""
        self.slot = self.free + 2
        while moves:
            direction = self.first_of[moves]
            moves ^= 1 << direction
            self._add(cell, 0.0, direction, 1)
        self._close(4)
        return self.free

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

    def _sweep(self, cell: int, x: int, y: int, direction: int) -> int:
        """Gives the number of cells that it swept. Its first pass has few branches, so that cache misses overlap."""
        offset, move_x, move_y = self.table.offsets[direction], self.across[direction], self.down[direction]
        is_diagonal = direction & 1
        left, right = (direction - 2 + is_diagonal) & 7, (direction + 2 - is_diagonal) & 7
        is_marked = self.marks is not None
        is_even = not (is_marked or self.table.has_junctions)
        # After so many moves it is in the target's column, and in its row.
        to_column, to_row = (self.target_x - x) * move_x, (self.target_y - y) * move_y
        end, swept, count, found, most_left, most_right, is_cut = cell, 0, 0, 0, 0, 0, False
        while self.table.moves[end] >> direction & 1:
            end += offset
            if (
                end == self.target
                or swept == _LONGEST_SWEEP >> is_marked
                or found == _MOST_FORKS
                or (not is_even and self._is_junction(end))
            ):
                is_cut = True
                break
            swept += 1
            to_left = self.table.jumps[4 * end + (left >> 1)]
            to_right = self.table.jumps[4 * end + (right >> 1)]
            # These count from the sweep's end, which a diagonal move brings one cell nearer to them.
            most_left = max(most_left - is_diagonal, abs(to_left))
            most_right = max(most_right - is_diagonal, abs(to_right))
            self.forks[count] = swept
            found += max(to_left, to_right) > 0
            count += (max(to_left, to_right) > 0) | (swept == to_column) | (swept == to_row) | is_marked
        step = self.moves[direction]
        for fork in range(count):
            moves = self.forks[fork]
            self._jump(cell + moves * offset, x + moves * move_x, y + moves * move_y, moves * step, left)
            self._jump(cell + moves * offset, x + moves * move_x, y + moves * move_y, moves * step, right)
        x, y = x + swept * move_x, y + swept * move_y
        self._add(end - offset, swept * step, direction, is_cut)
        self._pass_over(x, y, direction, is_cut)
        self._pass_over(x, y, left, most_left)
        self._pass_over(x, y, right, most_right)
        return swept

    def _is_junction(self, cell: int) -> bool:
        return self.table.turns[cell] == 255 or (self.marks is not None and self.marks.cells[cell] != 0)

    def _jump(self, cell: int, x: int, y: int, cost: float, direction: int) -> None:
        length = self.table.jumps[4 * cell + (direction >> 1)]
        if (y == self.target_y) | (x == self.target_x):
            ahead = (self.target_x - x) * self.across[direction] + (self.target_y - y) * self.down[direction]
            if 0 < ahead <= abs(length):
                length = ahead
        if self.marks is not None:
            length = self.marks.first_ahead(x, y, direction, abs(length)) or length
        self._add(cell, cost, direction, length)

    def _add(self, cell: int, cost: float, direction: int, length: int) -> None:
        """Adds the cell `length` moves on to the list, if that is above 0."""
        slot = self.slot
        self.numbers[4 * slot] = cell + length * self.table.offsets[direction]
        self.numbers[4 * slot + 1] = direction
        self.costs[2 * slot + 1] = cost + length * self.moves[direction]
        self.slot = slot + (length > 0)

    def _close(self, work: int) -> None:
        """Ends the list at `free`, and turns its cells into nodes."""
        self.numbers[4 * self.free + 4], self.numbers[4 * self.free + 5] = self.slot, work
        for slot in range(self.free + 2, self.slot if self.is_compact else 0):
            self.numbers[4 * slot] = self.node_at(self.numbers[4 * slot])

    def _pass_over(self, x: int, y: int, direction: int, length: int) -> None:
        x += length * self.across[direction]
        y += length * self.down[direction]
        self.left, self.right = min(self.left, x), max(self.right, x)
        self.top, self.bottom = min(self.top, y), max(self.bottom, y)
