"""JumpTable: the moves that lead from each cell, and how far each straight jump goes.

Directions are numbered clockwise on the screen, so even ones are straight:

    5 6 7
    4 . 0
    3 2 1

Hexagons have all of these but 1 and 5, and no jumps.
"""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from ..._core.buffers import Ints, as_ints, ints
from ...scene.query_filter import QueryFilter
from .cell_layout import CellLayout
from .doors import Doors

DIRECTIONS = ((1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1))

_LONGEST_JUMP = 32767
# In `uneven`: a cut takes away a move, or may for some keys; and the cell or a neighbour is a door's.
_HAS_CUT, _BY_DOOR = 1, 2
# The stages in which the tables are made, and their count. Each needs the last for all neighbours.
_MOVES, _JUNCTIONS, _FORWARD, _BACKWARD, _STAGES = range(5)
# A new table is made in bands of about this many cells.
_BAND = 12_000


def _bytes(count: int) -> Ints:
    return np.zeros(count, np.uint8).data


class JumpTable:
    """Tables over a layout's cells. After changing `flags`, `kinds` or `linked`, call `refresh`.

    Jump point search rests on uniform ground, where a move is allowed exactly if it cuts no closed cell.
    A cell beside a cut move or a terrain border, or at a link's end, is instead a *junction*: every jump
    stops there, and the search goes on from it in all directions. So is a cell beside a closed door, once
    anybody has asked with keys. The tables are for those who have none.
    """

    def __init__(self, layout: CellLayout, doors: Doors, kinds: Ints, diagonal: bool) -> None:
        self.layout = layout
        self.width, self.height = self.layout.width, self.layout.height
        self.diagonal = diagonal
        self.has_terrain = self.has_junctions = False
        self.kinds = kinds
        #: From a cell's number to its neighbour's, by direction.
        self.offsets = as_ints([x + y * self.width for x, y in DIRECTIONS])
        #: The same, in columns and in rows.
        self.across, self.down = as_ints([x for x, _ in DIRECTIONS]), as_ints([y for _, y in DIRECTIONS])
        #: By direction, the neighbours' flags that `moves_among` reads.
        self.beside = ints(8)
        count = self.width * self.height
        #: As a Raster gives them: bit 0 for a closed cell, and bit d + 1 for a cut move in direction d < 4.
        self.doors = doors
        self.flags = self.doors.flags
        self.marks_doors = False
        #: 1 where a link starts or ends.
        self.linked = _bytes(count)
        #: A bit for each direction in which a move is allowed.
        self.moves = _bytes(count)
        #: _HAS_CUT and _BY_DOOR.
        self.uneven = _bytes(count)
        #: Bits d and d + 1: on arriving in straight direction d, a wall has just ended on the right, or on
        #: the left, so a shortest path may turn that way. All bits are set at a junction.
        self.turns = _bytes(count)
        #: Four for each cell, by straight direction: n where a jump stops after n moves, or -n where it
        #: finds nothing in the n moves before a wall.
        self.jumps = as_ints(np.zeros(4 * count, np.short), np.short)

    def is_open(self, cell: int) -> bool:
        return not self.flags[cell] & 1

    def is_open_for(self, cell: int, keys: QueryFilter | None) -> bool:
        return not (self.flags[cell] if keys is None else self.doors.flags_for(cell, keys)) & 1

    def moves_for(self, cell: int, keys: QueryFilter | None) -> int:
        """As `moves`, for a walker with keys. Call `mark_doors` first."""
        if keys is None or not self.uneven[cell] & _BY_DOOR:
            return self.moves[cell]
        for direction in range(8):
            self.beside[direction] = self.doors.flags_for(cell + self.offsets[direction], keys)
        return self.moves_among(self.doors.flags_for(cell, keys))

    def moves_among(self, own: int) -> int:
        """The moves from a cell with these flags, whose neighbours have those in `beside`."""
        around = cut = 0
        if not own & 1:
            cut = own >> 1
            for direction in range(8):
                around |= (~self.beside[direction] & 1) << direction
                if direction >= 4:
                    cut |= (self.beside[direction] << 3) & (1 << direction)
        return self._uncut_moves(around) & ~cut

    def _uncut_moves(self, around: int) -> int:
        """`around` has a bit for each neighbour that is open."""
        ring = around * 0x10101  # so that shifts wrap around
        moves = around & 0x55
        if self.layout.is_hexagonal:
            moves = around & 0xDD
        elif self.diagonal:
            moves |= around & (ring >> 1) & (ring >> 7) & 0xAA
        return moves

    def mark_doors(self) -> None:
        """Makes jumps stop beside closed doors from now on, which a game with no keys does not pay for."""
        if not self.marks_doors:
            self.marks_doors = True
            for cell in self.doors.at:
                column, row = cell % self.width, cell // self.width
                self.refresh(column, row, column + 1, row + 1)

    def fill(self) -> Iterator[int]:
        """Makes the tables of a new grid. It pauses after each band of rows, and gives the steps used."""
        rows = 1 + _BAND // self.width
        tops = range(1, self.height - 1, rows)
        for stage in range(1 if self.layout.is_hexagonal else _STAGES):
            # Links are marked later.
            if stage == _JUNCTIONS and not self.has_terrain and not np.any(self.uneven):
                continue
            for top in reversed(tops) if stage == _BACKWARD else tops:
                bottom = min(top + rows, self.height - 1)
                self._work_on(stage, 1, top, self.width - 1, bottom)
                yield (bottom - top) * self.width // 24

    def refresh(self, left: int, top: int, right: int, bottom: int) -> None:
        """Brings the tables up to date with changes inside a window."""
        left, top = max(left - 2, 1), max(top - 2, 1)
        right, bottom = min(right + 2, self.width - 1), min(bottom + 2, self.height - 1)
        for stage in range(1 if self.layout.is_hexagonal else _STAGES):
            self._work_on(stage, left, top, right, bottom)
        if not self.layout.is_hexagonal:
            for column in range(left, right):
                self._pass_back(bottom * self.width + column, 6)
                self._pass_back((top - 1) * self.width + column, 2)

    def _work_on(self, stage: int, left: int, top: int, right: int, bottom: int) -> None:
        # A jump is one longer than the next cell's, so each direction is worked against its own flow.
        for count in range(bottom - top):
            start = (bottom - 1 - count if stage == _BACKWARD else top + count) * self.width
            if stage == _MOVES:
                for cell in range(start + left, start + right):
                    self._find_moves(cell)
            elif stage == _JUNCTIONS:
                for cell in range(start + left, start + right):
                    if self.uneven[cell] or (self.is_open(cell) and self._is_junction(cell)):
                        self.turns[cell], self.has_junctions = 255, True
            elif stage == _FORWARD:
                for cell in range(start + left, start + right):
                    self._find_jump(cell, 4)
                    self._find_jump(cell, 6)
                self._pass_back(start + right, 4)
            else:
                for cell in range(start + right - 1, start + left - 1, -1):
                    self._find_jump(cell, 0)
                    self._find_jump(cell, 2)
                self._pass_back(start + left - 1, 0)

    def _find_moves(self, cell: int) -> None:
        around, any_flags = 0, self.flags[cell]
        if not any_flags & 1:
            for direction in range(8):
                flags = self.flags[cell + self.offsets[direction]]
                around |= (~flags & 1) << direction
                any_flags |= flags
        self.moves[cell], self.uneven[cell] = self._uncut_moves(around), 0
        if any_flags > 1 or self.marks_doors:
            self._mark_uneven(cell)
        ring = around * 0x10101
        to_right = (ring >> 2) & ~(ring >> 3) & 0x55
        to_left = (ring >> 6) & ~(ring >> 5) & 0x55
        self.turns[cell] = to_right | to_left << 1

    def _mark_uneven(self, cell: int) -> None:
        """Takes away the moves that are cut, and notes doors."""
        doors, flags = self.doors.under[cell], self.flags[cell]
        for direction in range(8):
            doors |= self.doors.under[cell + self.offsets[direction]]
            self.beside[direction] = self.flags[cell + self.offsets[direction]]
            flags |= self.beside[direction]
        moves = self.moves_among(self.flags[cell])
        if doors and self.marks_doors:
            self.uneven[cell] = _BY_DOOR | _HAS_CUT if flags > 1 else _BY_DOOR
        elif moves != self.moves[cell]:
            self.uneven[cell] = _HAS_CUT
        self.moves[cell] = moves

    def _is_junction(self, cell: int) -> bool:
        found = self.linked[cell]
        for direction in range(8):
            neighbour = cell + self.offsets[direction]
            found |= self.uneven[neighbour] & _HAS_CUT
            if self.has_terrain and self.is_open(neighbour):
                found |= self.kinds[neighbour] != self.kinds[cell]
        return found != 0

    def _find_jump(self, cell: int, direction: int) -> bool:
        """Gives whether the jump changed."""
        jump = 0
        if self.moves[cell] >> direction & 1:
            ahead = cell + self.offsets[direction]
            jump = self.jumps[4 * ahead + (direction >> 1)]
            if self.turns[ahead] >> direction & 3 or jump == _LONGEST_JUMP or jump == -_LONGEST_JUMP:
                jump = 1
            else:
                jump += 1 if jump > 0 else -1
        before = self.jumps[4 * cell + (direction >> 1)]
        self.jumps[4 * cell + (direction >> 1)] = jump
        return jump != before

    def _pass_back(self, cell: int, direction: int) -> None:
        while self._find_jump(cell, direction):
            cell -= self.offsets[direction]
