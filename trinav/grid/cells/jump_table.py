"""JumpTable: the moves that lead from each cell, and how far each straight jump goes.

Directions are numbered clockwise on the screen, so even ones are straight:

    5 6 7
    4 . 0
    3 2 1

Hexagons have all of these but 1 and 5, and no jumps.
"""

from __future__ import annotations

import numpy as np

from ..._core.buffers import Ints, as_ints
from .cell_layout import CellLayout

DIRECTIONS = ((1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1))

_LONGEST_JUMP = 32767


def _bytes(count: int) -> Ints:
    return np.zeros(count, np.uint8).data


class JumpTable:
    """Tables over a layout's cells. After changing `flags`, `kinds` or `linked`, call `refresh`.

    Jump point search rests on uniform ground, where a move is allowed exactly if it cuts no closed cell.
    A cell beside a cut move or a terrain border, or at a link's end, is instead a *junction*: every jump
    stops there, and the search goes on from it in all directions.
    """

    def __init__(self, layout: CellLayout, flags: Ints, kinds: Ints, diagonal: bool) -> None:
        self.layout = layout
        self.width, self.height = self.layout.width, self.layout.height
        self.diagonal = diagonal
        self.has_terrain = False
        self.kinds = kinds
        #: From a cell's number to its neighbour's, by direction.
        self.offsets = as_ints([x + y * self.width for x, y in DIRECTIONS])
        count = self.width * self.height
        #: As a Raster gives them: bit 0 for a closed cell, and bit d + 1 for a cut move in direction d < 4.
        self.flags = flags
        #: 1 where a link starts or ends.
        self.linked = _bytes(count)
        #: A bit for each direction in which a move is allowed.
        self.moves = _bytes(count)
        #: 1 where a cut takes away a move.
        self.uneven = _bytes(count)
        #: Bits d and d + 1: on arriving in straight direction d, a wall has just ended on the right, or on
        #: the left, so a shortest path may turn that way. All bits are set at a junction.
        self.turns = _bytes(count)
        #: Four for each cell, by straight direction: n where a jump stops after n moves, or -n where it
        #: finds nothing in the n moves before a wall.
        self.jumps = as_ints(np.zeros(4 * count, np.short), np.short)

    def is_open(self, cell: int) -> bool:
        return not self.flags[cell] & 1

    def refresh(self, left: int, top: int, right: int, bottom: int) -> None:
        """Brings the tables up to date with changes inside a window."""
        left, top = max(left - 2, 1), max(top - 2, 1)
        right, bottom = min(right + 2, self.width - 1), min(bottom + 2, self.height - 1)
        for row in range(top, bottom):
            for cell in range(row * self.width + left, row * self.width + right):
                self._find_moves(cell)
        if not self.layout.is_hexagonal:
            self._find_jumps(left, top, right, bottom)

    def _find_jumps(self, left: int, top: int, right: int, bottom: int) -> None:
        for row in range(top, bottom):
            for cell in range(row * self.width + left, row * self.width + right):
                if self.is_open(cell) and self._is_junction(cell):
                    self.turns[cell] = 255
        # A jump is one longer than the next cell's, so each direction is worked against its own flow.
        for row in range(top, bottom):
            for cell in range(row * self.width + left, row * self.width + right):
                self._find_jump(cell, 4)
                self._find_jump(cell, 6)
            self._pass_back(row * self.width + right, 4)
        for row in range(bottom - 1, top - 1, -1):
            for cell in range(row * self.width + right - 1, row * self.width + left - 1, -1):
                self._find_jump(cell, 0)
                self._find_jump(cell, 2)
            self._pass_back(row * self.width + left - 1, 0)
        for column in range(left, right):
            self._pass_back(bottom * self.width + column, 6)
            self._pass_back((top - 1) * self.width + column, 2)

    def _find_moves(self, cell: int) -> None:
        around = 0  # the open neighbours
        cut = 0
        if self.is_open(cell):
            cut = self.flags[cell] >> 1
            for direction in range(8):
                flags = self.flags[cell + self.offsets[direction]]
                around |= (~flags & 1) << direction
                if direction >= 4:
                    cut |= (flags << 3) & (1 << direction)
        ring = around * 0x10101  # so that shifts wrap around
        moves = around & 0x55
        if self.layout.is_hexagonal:
            moves = around & 0xDD
        elif self.diagonal:
            moves |= around & (ring >> 1) & (ring >> 7) & 0xAA
        self.moves[cell] = moves & ~cut
        self.uneven[cell] = (moves & cut) != 0
        to_right = (ring >> 2) & ~(ring >> 3) & 0x55
        to_left = (ring >> 6) & ~(ring >> 5) & 0x55
        self.turns[cell] = to_right | to_left << 1

    def _is_junction(self, cell: int) -> bool:
        found = self.linked[cell] | self.uneven[cell]
        for direction in range(8):
            neighbour = cell + self.offsets[direction]
            found |= self.uneven[neighbour]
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
