"""Blocked: the cells that one query treats as walls."""

from __future__ import annotations

import operator
import reprlib
from collections.abc import Iterable
from typing import Any, TypeAlias

import numpy as np

from ..._core.buffers import as_ints
from ..._core.stack import Stack
from .cell_layout import CellLayout

Cell: TypeAlias = tuple[int, int]
#: Cells, or an array of booleans like `Grid.open`.
Cells: TypeAlias = Any

# No grid has a tile with a number this large.
_FURTHEST = 2**30
_LEAST, _MOST = -_FURTHEST, _FURTHEST  # as Python objects, also when compiled


def as_cell(cell: Any, name: str) -> Cell:
    """The cell as a tuple of two ints. `name` is what the error calls it."""
    try:
        if type(cell) is not tuple and isinstance(cell, (set, frozenset, dict)):
            raise TypeError
        x, y = cell
        if type(x) is not int or type(y) is not int:
            x, y = _as_whole(x), _as_whole(y)
    except (TypeError, ValueError):
        raise TypeError(
            f"{name} must be a pair of whole numbers, (x, y), not {reprlib.repr(cell)}; "
            "grid.cell_at(point) gives the cell at a point"
        ) from None
    if not (_LEAST < x < _MOST and _LEAST < y < _MOST):
        raise ValueError(f"{name} must be within ±{_FURTHEST:,}, not {reprlib.repr(cell)}")
    return (x, y)


def _as_whole(number: Any) -> int:
    return int(number) if isinstance(number, float) and number.is_integer() else operator.index(number)


def moves_past(layout: CellLayout, around: int, moves: int) -> int:
    """Those moves that are left when the neighbours in the directions `around` are blocked."""
    if not layout.is_hexagonal:
        around |= (around >> 1 | around << 1 | around << 7) & 0xAA
    return moves & ~around


class Blocked:
    """It holds tiles, whose numbers outlast any growth of the grid. Its cost does not follow the size of the map."""

    def __init__(self, cells: Cells, layout: CellLayout, copy: bool) -> None:
        """Without `copy`, an array of booleans is read in place."""
        self.first_x, self.first_y = layout.first_x, layout.first_y
        self.columns, self.rows = layout.columns, layout.rows
        #: The keys of the tiles that are not blocked after all.
        self.exempted: set[int] = set()
        #: One less than the size of the hash table `slots`, or 0 where there is the array `marks` instead.
        self.mask = 0
        if (
            isinstance(cells, np.ndarray)
            and cells.shape == (self.rows, self.columns)
            and cells.dtype.kind in "biuf"
        ):
            marks = np.array(cells, bool, order="C") if copy else np.ascontiguousarray(cells, bool)
            self.marks = marks.reshape(-1).view(np.uint8).data
        elif isinstance(cells, np.ndarray) and (
            cells.dtype == bool or (cells.size and cells.shape[1:] != (2,))
        ):
            raise ValueError(
                f"an array of blocked cells must have the shape of grid.open, {(self.rows, self.columns)}, "
                f"not {cells.shape}"
            )
        elif not isinstance(cells, Iterable):
            raise TypeError(
                f"blocked must be a set of cells or an array like grid.open, not {reprlib.repr(cells)}"
            )
        else:
            self._store(list(cells))

    def exempt(self, layout: CellLayout, cell: int) -> None:
        """Exempts the tiles that a body on the cell takes."""
        column, row = cell % layout.width, cell // layout.width
        for at in range(0, len(layout.footprint), 3):
            for across in range(layout.footprint[at + 1], layout.footprint[at + 2] + 1):
                layout.index(column + across, row + layout.footprint[at])
                self.exempted.add(self._key(layout.tile_x, layout.tile_y))

    def has(self, layout: CellLayout, column: int, row: int) -> bool:
        """Whether a body on the cell would take a blocked tile."""
        if len(layout.footprint) == 3 and layout.footprint[1] == layout.footprint[2]:
            return self._has_tile(layout, column, row)
        for at in range(0, len(layout.footprint), 3):
            for across in range(layout.footprint[at + 1], layout.footprint[at + 2] + 1):
                if self._has_tile(layout, column + across, row + layout.footprint[at]):
                    return True
        return False

    def _has_tile(self, layout: CellLayout, column: int, row: int) -> bool:
        layout.index(column, row)
        key = self._key(layout.tile_x, layout.tile_y)
        if self.mask:
            is_listed = self.slots[self._slot(key)] != 0
        else:
            x, y = layout.tile_x - self.first_x, layout.tile_y - self.first_y
            is_listed = 0 <= x < self.columns and 0 <= y < self.rows and self.marks[y * self.columns + x] != 0
        return is_listed and key not in self.exempted

    def has_cell(self, layout: CellLayout, cell: int) -> bool:
        return self.has(layout, cell % layout.width, cell // layout.width)

    def list_cells(self, layout: CellLayout, cells: Stack) -> None:
        """Puts into `cells` the numbers of the cells, with the exempt ones."""
        cells.size = 0
        if self.mask:
            for slot in range(self.mask + 1):
                key = self.slots[slot]
                if key:
                    cell = layout.cell_of_tile((key >> 31) - _FURTHEST, (key & 0x7FFFFFFF) - _FURTHEST)
                    self._list_takers(layout, cell, cells)
        else:
            for index in np.flatnonzero(np.asarray(self.marks).view(bool)).tolist():
                x, y = index % self.columns + self.first_x, index // self.columns + self.first_y
                self._list_takers(layout, layout.cell_of_tile(x, y), cells)

    def _list_takers(self, layout: CellLayout, tile: int, cells: Stack) -> None:
        """Adds the cells on which a body takes the tile with this number, which is -1 off the grid."""
        for at in range(0, len(layout.footprint) if tile >= 0 else 0, 3):
            column, row = tile % layout.width, tile // layout.width - layout.footprint[at]
            if 0 < row < layout.height - 1:
                first, last = column - layout.footprint[at + 2], column - layout.footprint[at + 1]
                for other in range(max(first, 1), min(last, layout.width - 2) + 1):
                    cells.push(row * layout.width + other)

    def allowed(self, layout: CellLayout, column: int, row: int, moves: int) -> int:
        """Those of a cell's moves that neither enter a blocked cell nor cut its corner."""
        around = 0
        for direction in range(8):
            # Two bits for each direction give its offset, plus one.
            across, down = (0x901A >> 2 * direction & 3) - 1, (0x01A9 >> 2 * direction & 3) - 1
            around |= self.has(layout, column + across, row + down) << direction
        return moves_past(layout, around, moves)

    def _store(self, cells: list[Any]) -> None:
        self.mask = (4 << len(cells).bit_length()) - 1
        self.slots = as_ints(np.zeros(self.mask + 1, np.longlong), np.longlong)
        for cell in cells:
            x, y = as_cell(cell, "each blocked cell")
            key = self._key(x, y)
            self.slots[self._slot(key)] = key

    def _key(self, x: int, y: int) -> int:
        return (x + _FURTHEST) << 31 | (y + _FURTHEST)

    def _slot(self, key: int) -> int:
        """Where the key is, or else would be put."""
        slot = ((key >> 31) * 40503 + (key & 0x7FFFFFFF) * 1640531527) >> 7 & self.mask
        while self.slots[slot] and self.slots[slot] != key:
            slot = (slot + 1) & self.mask
        return slot
