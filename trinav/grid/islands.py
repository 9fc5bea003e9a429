"""Islands: which cells are connected, so that a goal out of reach is refused without a search.

The grid is split into chunks of 32 × 32 cells, and each chunk into connected pieces. An edit redoes only
the chunks that it touches; the pieces, a few for each chunk, are then joined into islands again.
"""

from __future__ import annotations

import numpy as np

from .._core.buffers import as_ints, grown, ints
from .jump_table import JumpTable

# Moves east, south-east, south and south-west can leave a chunk in 32 + 63 + 32 + 63 places.
_MOST_EXITS = 190


class Islands:
    """Numbers the connected parts of a grid. After the grid has changed, call `refresh`."""

    def __init__(self, table: JumpTable) -> None:
        self.table = table
        self.columns = (table.width + 31) >> 5
        self.rows = (table.height + 31) >> 5
        chunks = self.columns * self.rows
        #: Each cell's piece within its chunk, counted from 1. Closed cells have 0.
        self.pieces = as_ints(np.zeros(table.width * table.height, np.short), np.short)
        self.piece_counts = ints(chunks)
        #: For each chunk, the moves that join its pieces to other chunks', as `4 * cell + direction`.
        self.exits = as_ints(np.zeros(chunks * _MOST_EXITS, np.intc))
        self.exit_counts = ints(chunks)
        #: Where each chunk's pieces begin in `parents`, a union-find forest whose roots are the islands.
        self.firsts = ints(chunks)
        self.parents = ints(1)
        self.stack = ints(32 * 32)
        self.stale = True
        #: How many cells the pieces hold, in each chunk and in all.
        self.sizes = ints(chunks)
        self.size = 0
        self.best_cell = -1
        self.best_distance = 0.0

    def refresh(self, left: int, top: int, right: int, bottom: int) -> None:
        """Takes in changes to the cells of a window."""
        left, top = max(left - 1, 0) >> 5, max(top - 1, 0) >> 5
        right, bottom = min((right >> 5) + 1, self.columns), min((bottom >> 5) + 1, self.rows)
        for row in range(top, bottom):
            for column in range(left, right):
                self._split(column, row)
        for row in range(max(top - 1, 0), bottom):
            for column in range(max(left - 1, 0), min(right + 1, self.columns)):
                self._find_exits(column, row)
        self.stale = True

    def of(self, cell: int) -> int:
        """The island of an open cell. The numbers hold until the next `refresh`."""
        if self.stale:
            self._join()
        return self._root(self._piece(cell))

    def nearest(self, x: float, y: float, among: set[int] | None) -> int:
        """The open cell nearest to a point, on one of the islands given or on any. -1 if there is none."""
        if self.stale:
            self._join()
        self.best_cell = -1
        self.best_distance = 1e300
        inside_x, inside_y = (
            min(max(x, 0.0), self.table.width - 1.0),
            min(max(y, 0.0), self.table.height - 1.0),
        )
        outside = (x - inside_x) * (x - inside_x) + (y - inside_y) * (y - inside_y)
        home_column, home_row = int(inside_x / 32), int(inside_y / 32)
        for ring in range(max(self.columns, self.rows)):
            gap = 32.0 * max(ring - 1, 0)
            if gap * gap + outside > self.best_distance:
                break
            for row in range(max(home_row - ring, 0), min(home_row + ring + 1, self.rows)):
                if row == home_row - ring or row == home_row + ring:
                    for column in range(
                        max(home_column - ring, 0), min(home_column + ring + 1, self.columns)
                    ):
                        self._look_in(column, row, x, y, among)
                else:
                    self._look_in(home_column - ring, row, x, y, among)
                    self._look_in(home_column + ring, row, x, y, among)
        return self.best_cell

    def _look_in(self, column: int, row: int, x: float, y: float, among: set[int] | None) -> None:
        across = max(32.0 * column - x, x - 32.0 * column - 32, 0.0)
        down = max(32.0 * row - y, y - 32.0 * row - 32, 0.0)
        near = 0 <= column < self.columns and across * across + down * down <= self.best_distance
        if near and self._choose_pieces(row * self.columns + column, among):
            self._look_at_cells(column, row, x, y)

    def _choose_pieces(self, chunk: int, among: set[int] | None) -> bool:
        """Marks in `stack` which of the chunk's pieces are on those islands, and gives whether any is."""
        wanted = 0
        for piece in range(self.piece_counts[chunk]):
            self.stack[piece] = among is None or self._root(self.firsts[chunk] + piece) in among
            wanted += self.stack[piece]
        return wanted > 0

    def _look_at_cells(self, column: int, row: int, x: float, y: float) -> None:
        width = self.table.width
        for cell_y in range(32 * row, min(32 * row + 32, self.table.height)):
            for cell_x in range(32 * column, min(32 * column + 32, width)):
                piece = self.pieces[cell_y * width + cell_x]
                if piece and self.stack[piece - 1]:
                    across, down = cell_x + 0.5 - x, cell_y + 0.5 - y
                    if across * across + down * down < self.best_distance:
                        self.best_distance = across * across + down * down
                        self.best_cell = cell_y * width + cell_x

    def _split(self, column: int, row: int) -> None:
        table = self.table
        width = table.width
        left, right = 32 * column, min(32 * column + 32, width)
        top, bottom = 32 * row, min(32 * row + 32, table.height)
        size = 0
        for y in range(top, bottom):
            for cell in range(y * width + left, y * width + right):
                # Only this chunk's cells are ever -1, which keeps each flood inside it.
                self.pieces[cell] = -1 if table.is_open(cell) else 0
                size -= self.pieces[cell]
        count = 0
        for y in range(top, bottom):
            for cell in range(y * width + left, y * width + right):
                if self.pieces[cell] < 0:
                    count += 1
                    self._flood(cell, count)
        chunk = row * self.columns + column
        self.piece_counts[chunk] = count
        self.size += size - self.sizes[chunk]
        self.sizes[chunk] = size

    def _flood(self, cell: int, piece: int) -> None:
        self.pieces[cell] = piece
        self.stack[0] = cell
        waiting = 1
        while waiting:
            waiting -= 1
            cell = self.stack[waiting]
            moves = self.table.moves[cell]
            for direction in range(8):
                neighbour = cell + self.table.offsets[direction]
                if moves >> direction & 1 and self.pieces[neighbour] < 0:
                    self.pieces[neighbour] = piece
                    self.stack[waiting] = neighbour
                    waiting += 1

    def _find_exits(self, column: int, row: int) -> None:
        chunk = row * self.columns + column
        self.exit_counts[chunk] = 0
        width = self.table.width
        left, right = 32 * column, min(32 * column + 31, width - 1)
        top, bottom = 32 * row, min(32 * row + 31, self.table.height - 1)
        for y in range(top, bottom):
            self._add_exits(chunk, y * width + right, 0b0011)
        for y in range(top, bottom):
            self._add_exits(chunk, y * width + left, 0b1000)
        for x in range(left, right + 1):
            self._add_exits(chunk, bottom * width + x, 0b1111 if x == right else 0b1110)

    def _add_exits(self, chunk: int, cell: int, directions: int) -> None:
        for direction in range(4):
            if (self.table.moves[cell] & directions) >> direction & 1:
                slot = chunk * _MOST_EXITS + self.exit_counts[chunk]
                if self.exit_counts[chunk]:
                    last = self.exits[slot - 1]
                    if self.pieces[last >> 2] == self.pieces[cell] and self._same_piece(
                        self._beyond(last), cell + self.table.offsets[direction]
                    ):
                        continue
                self.exits[slot] = 4 * cell + direction
                self.exit_counts[chunk] += 1

    def _join(self) -> None:
        count = 0
        for chunk in range(self.columns * self.rows):
            self.firsts[chunk] = count
            count += self.piece_counts[chunk]
        if count > len(self.parents):
            self.parents = grown(self.parents, count)
        for piece in range(count):
            self.parents[piece] = piece
        for chunk in range(self.columns * self.rows):
            for slot in range(chunk * _MOST_EXITS, chunk * _MOST_EXITS + self.exit_counts[chunk]):
                here = self._root(self._piece(self.exits[slot] >> 2))
                there = self._root(self._piece(self._beyond(self.exits[slot])))
                self.parents[max(here, there)] = min(here, there)
        self.stale = False

    def _beyond(self, step: int) -> int:
        return (step >> 2) + self.table.offsets[step & 3]

    def _same_piece(self, cell: int, other: int) -> bool:
        return self.pieces[cell] == self.pieces[other] and self._chunk(cell) == self._chunk(other)

    def _chunk(self, cell: int) -> int:
        return (cell // self.table.width >> 5) * self.columns + (cell % self.table.width >> 5)

    def _piece(self, cell: int) -> int:
        return self.firsts[self._chunk(cell)] + self.pieces[cell] - 1

    def _root(self, piece: int) -> int:
        while self.parents[piece] != piece:
            self.parents[piece] = self.parents[self.parents[piece]]
            piece = self.parents[piece]
        return piece
