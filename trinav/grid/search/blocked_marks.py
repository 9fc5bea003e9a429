"""BlockedMarks: the cells that one search treats as walls, and those beside them, in a form that jumps can read."""

from __future__ import annotations

from ..._core.buffers import as_ints, ints
from ..._core.stack import Stack
from ..cells.blocked import Blocked
from ..cells.jump_table import JumpTable
from ..cells.pages import unclaimed

_BESIDE, _BLOCKED = 1, 2
_NOWHERE = 2**30


class BlockedMarks:
    """Marking costs what the blocked cells do, however large the grid."""

    def __init__(self, table: JumpTable) -> None:
        self.width, self.height = table.width, table.height
        #: For each cell, not 0 if it is blocked or beside one that is.
        self.cells = as_ints(unclaimed(self.width * self.height, "uint8"), "uint8")
        #: For each row and then each column: the first marked place along it, and the negative of the last.
        self._spans = ints(2 * (self.width + self.height), _NOWHERE)
        self._centres = Stack()

    def mark(self, blocked: Blocked, table: JumpTable) -> None:
        """Takes these in place of the last."""
        for index in range(self._centres.size):
            self._mark_around(self._centres.items[index], False)
        blocked.list_cells(table.layout, self._centres)
        for index in range(self._centres.size):
            cell = self._centres.items[index]
            self._mark_around(cell, True)
            if blocked.has_cell(table.layout, cell):
                self.cells[cell] |= _BLOCKED

    def around(self, cell: int, table: JumpTable) -> int:
        """A bit for each direction in which the neighbour is blocked."""
        bits = 0
        for direction in range(8):
            bits |= self.cells[cell + table.offsets[direction]] >> 1 << direction
        return bits

    def first_ahead(self, x: int, y: int, direction: int, most: int) -> int:
        """The number of straight moves to the first marked cell, or 0 if there is none within `most`."""
        line, place, stride = y, x, 1
        if direction & 2:
            line, place, stride = self.height + x, y, self.width
        first, last = self._spans[2 * line] - place, -self._spans[2 * line + 1] - place
        if direction & 4:
            first, last, stride = -last, -first, -stride
        for moves in range(max(first, 1), min(last, most) + 1):
            if self.cells[y * self.width + x + moves * stride]:
                return moves
        return 0

    def _mark_around(self, cell: int, is_marked: bool) -> None:
        x, y = cell % self.width, cell // self.width
        for offset in range(-1, 2):
            self._widen(y + offset, x, is_marked)
            self._widen(self.height + x + offset, y, is_marked)
            for other in range(cell + offset * self.width - 1, cell + offset * self.width + 2):
                self.cells[other] = self.cells[other] | _BESIDE if is_marked else 0

    def _widen(self, line: int, place: int, is_marked: bool) -> None:
        self._spans[2 * line] = min(self._spans[2 * line], place - 1) if is_marked else _NOWHERE
        self._spans[2 * line + 1] = min(self._spans[2 * line + 1], -place - 1) if is_marked else _NOWHERE
