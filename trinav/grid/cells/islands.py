"""Islands: which cells are connected, so that a goal out of reach is refused without a search.

The grid is split into chunks of 32 × 32 cells, and each chunk into connected pieces. An edit redoes only
the chunks that it touches; only if their pieces then meet in a new way are all pieces joined into islands again.
For a walker with keys, the islands and the cells of its doors are joined once more.
"""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from ..._core.buffers import as_ints, grown, ints
from ..._core.lru import keep
from ...scene.query_filter import QueryFilter
from .jump_table import JumpTable

# Moves east, south-east, south and south-west can leave a chunk in 32 + 63 + 32 + 63 places.
_MOST_EXITS = 190
# What the doors join is kept for this many sets of keys.
_MOST_KEYS = 256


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
        #: For each chunk, the moves that join its pieces to other chunks', as
        #: `own piece | other piece << 11 | (2 + columns + 4 * rows to the other chunk) << 22`.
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
        #: The least squared length on the plane of a line that is 1 long on the lattice.
        layout = self.table.layout
        axes = [[layout.across_x, layout.across_y], [layout.down_x, layout.down_y]]
        self.shortest = 1.0 if layout.is_square else 0.999 * float(np.linalg.norm(axes, -2)) ** 2
        self.best_cell = -1
        self.best_distance = 0.0
        #: The keys that the answers are for.
        self.keys: QueryFilter | None = None
        #: By keys: the island that each of their `_node`s belongs to, where that is not the node itself.
        self.joined: dict[QueryFilter, dict[int, int]] = {}

    def refresh_all(self) -> Iterator[int]:
        """It pauses after each row of chunks, and gives the steps used."""
        for row in range(self.rows):
            for column in range(self.columns):
                self._split(column, row)
            yield 32 * self.columns
        for row in range(self.rows):
            for column in range(self.columns):
                self._find_exits(column, row)
            yield 8 * self.columns
        self._join()

    def refresh(self, windows: list[tuple[int, int, int, int]]) -> None:
        """Takes in changes to the cells of windows that each lie in one chunk."""
        if windows:
            self.joined.clear()
        chunks = set()
        for left, top, _, _ in windows:
            chunks.add((left >> 5, top >> 5))
        around = set()
        for left, top in chunks:
            self._split(left, top)
            for row in range(max(top - 1, 0), top + 1):
                for column in range(max(left - 1, 0), min(left + 2, self.columns)):
                    around.add(row * self.columns + column)
        for chunk in around:
            self._find_exits(chunk % self.columns, chunk // self.columns)

    def of(self, cell: int) -> int:
        """The island of an open cell. The numbers hold until the next `refresh`."""
        if self.stale:
            self._join()
        return self._island(self._node(cell))

    def is_empty(self) -> bool:
        """Whether no cell is open, with any keys."""
        return not self.size and not self.table.doors.at

    def largest(self) -> int:
        """The island that holds the most of a sample of the cells, or -1."""
        count = self.table.width * self.table.height
        votes: dict[int, int] = {}
        for cell in range(0, count, count // 1000 | 1):
            if self.pieces[cell]:
                votes[self.of(cell)] = votes.get(self.of(cell), 0) + 1
        return max(votes, key=votes.__getitem__, default=-1)

    def nearest(self, x: float, y: float, among: set[int] | None) -> int:
        """The open cell nearest to a point, on one of the islands given or on any. -1 if there is none."""
        if self.stale:
            self._join()
        self.best_cell = -1
        self.best_distance = 1e300
        layout = self.table.layout
        u, v = layout.u_at(x, y), layout.v_at(x, y)
        inside_u, inside_v = min(max(u, 0.0), layout.width - 1.0), min(max(v, 0.0), layout.height - 1.0)
        outside = ((u - inside_u) * (u - inside_u) + (v - inside_v) * (v - inside_v)) * self.shortest
        home_column, home_row = int(inside_u / 32), int(inside_v / 32)
        for ring in range(max(self.columns, self.rows)):
            gap = 32.0 * max(ring - 1, 0)
            if gap * gap * self.shortest + outside > self.best_distance:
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
        if self.keys is not None:
            for cell in self.table.doors.opened_by(self.keys):
                if self.table.is_open_for(cell, self.keys) and (among is None or self.of(cell) in among):
                    self._look_at(cell % layout.width, cell // layout.width, x, y)
        return self.best_cell

    def _node(self, cell: int) -> int:
        """A cell's island for those with no keys. Under a door, the cell has a number of its own."""
        return self._root(self._piece(cell)) if self.pieces[cell] else len(self.parents) + cell

    def _island(self, node: int) -> int:
        if self.keys is None:
            return node
        joined = self.joined.get(self.keys)
        if joined is None:
            joined = self._join_by_doors(self.keys)
            keep(self.joined, self.keys, joined, _MOST_KEYS)
        return joined.get(node, node)

    def _join_by_doors(self, keys: QueryFilter) -> dict[int, int]:
        table = self.table
        parents: dict[int, int] = {}
        for cell in table.doors.opened_by(keys):
            self._join_moves(parents, cell, keys)
            # Where moves are cut, a diagonal that passes the door's cell may be the only way.
            for direction in range(0, 8 if table.uneven[cell] & 1 else 0, 2):
                self._join_moves(parents, cell + table.offsets[direction], keys)
        for node in parents:
            parents[node] = _top(parents, node)
        return parents

    def _join_moves(self, parents: dict[int, int], cell: int, keys: QueryFilter) -> None:
        moves, last = self.table.moves_for(cell, keys) & ~self.table.moves[cell], -1
        for direction in range(8):
            if moves >> direction & 1 and (node := self._node(cell + self.table.offsets[direction])) != last:
                here, there, last = _top(parents, self._node(cell)), _top(parents, node), node
                if here != there:
                    parents[max(here, there)] = min(here, there)

    def _look_in(self, column: int, row: int, x: float, y: float, among: set[int] | None) -> None:
        u, v = self.table.layout.u_at(x, y), self.table.layout.v_at(x, y)
        across = max(32.0 * column - u, u - 32.0 * column - 32, 0.0)
        down = max(32.0 * row - v, v - 32.0 * row - 32, 0.0)
        near = (
            0 <= column < self.columns
            and (across * across + down * down) * self.shortest <= self.best_distance
        )
        if near and self._choose_pieces(row * self.columns + column, among):
            self._look_at_cells(column, row, x, y)

    def _choose_pieces(self, chunk: int, among: set[int] | None) -> bool:
        """Marks in `stack` which of the chunk's pieces are on those islands, and gives whether any is."""
        wanted = 0
        for piece in range(self.piece_counts[chunk]):
            self.stack[piece] = among is None or self._island(self._root(self.firsts[chunk] + piece)) in among
            wanted += self.stack[piece]
        return wanted > 0

    def _look_at_cells(self, column: int, row: int, x: float, y: float) -> None:
        width = self.table.width
        for cell_y in range(32 * row, min(32 * row + 32, self.table.height)):
            for cell_x in range(32 * column, min(32 * column + 32, width)):
                piece = self.pieces[cell_y * width + cell_x]
                if piece and self.stack[piece - 1]:
                    self._look_at(cell_x, cell_y, x, y)

    def _look_at(self, column: int, row: int, x: float, y: float) -> None:
        across, down = (
            self.table.layout.centre_x(column, row) - x,
            self.table.layout.centre_y(column, row) - y,
        )
        if across * across + down * down < self.best_distance:
            self.best_distance = across * across + down * down
            self.best_cell = row * self.table.width + column

    def _split(self, column: int, row: int) -> None:
        table = self.table
        width = table.width
        left, right = 32 * column, min(32 * column + 32, width)
        top, bottom = 32 * row, min(32 * row + 32, table.height)
        size = 0
        for y in range(top, bottom):
            for cell in range(y * width + left, y * width + right):
                # Only this chunk's cells are ever -1, which keeps each flood inside it.
                self.pieces[cell] = (table.flags[cell] & 1) - 1
                size -= self.pieces[cell]
        count = 0
        for y in range(top, bottom):
            for cell in range(y * width + left, y * width + right):
                if self.pieces[cell] < 0:
                    count += 1
                    self._flood(cell, count)
        chunk = row * self.columns + column
        self.stale |= count != self.piece_counts[chunk]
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
        before, self.exit_counts[chunk] = self.exit_counts[chunk], 0
        width = self.table.width
        left, right = 32 * column, min(32 * column + 31, width - 1)
        top, bottom = 32 * row, min(32 * row + 31, self.table.height - 1)
        for y in range(top, bottom):
            self._add_exits(chunk, right, y, 0b0011)
        for y in range(top, bottom):
            self._add_exits(chunk, left, y, 0b1000)
        for x in range(left, right + 1):
            self._add_exits(chunk, x, bottom, 0b1111 if x == right else 0b1110)
        self.stale |= before != self.exit_counts[chunk]

    def _add_exits(self, chunk: int, x: int, y: int, directions: int) -> None:
        cell = y * self.table.width + x
        for direction in range(4):
            if (self.table.moves[cell] & directions) >> direction & 1:
                across = ((x + (1 if direction < 2 else 2 - direction)) >> 5) - (x >> 5)
                down = ((y + (direction > 0)) >> 5) - (y >> 5)
                beyond = self.pieces[cell + self.table.offsets[direction]]
                code = self.pieces[cell] | beyond << 11 | (2 + across + 4 * down) << 22
                slot = chunk * _MOST_EXITS + self.exit_counts[chunk]
                if not self.exit_counts[chunk] or self.exits[slot - 1] != code:
                    self.stale |= self.exits[slot] != code
                    self.exits[slot] = code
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
                code = self.exits[slot]
                other = chunk + (code >> 22 & 3) - 2 + (code >> 24) * self.columns
                here = self._root(self.firsts[chunk] + (code & 2047) - 1)
                there = self._root(self.firsts[other] + (code >> 11 & 2047) - 1)
                self.parents[max(here, there)] = min(here, there)
        self.stale = False

    def _chunk(self, cell: int) -> int:
        return (cell // self.table.width >> 5) * self.columns + (cell % self.table.width >> 5)

    def _piece(self, cell: int) -> int:
        return self.firsts[self._chunk(cell)] + self.pieces[cell] - 1

    def _root(self, piece: int) -> int:
        while self.parents[piece] != piece:
            self.parents[piece] = self.parents[self.parents[piece]]
            piece = self.parents[piece]
        return piece


def _top(parents: dict[int, int], node: int) -> int:
    """The root of a node in a union-find forest that lists no roots."""
    while (parent := parents.get(node, node)) != node:
        parents[node] = onward = parents.get(parent, parent)
        node = onward
    return node
