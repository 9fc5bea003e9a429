"""Doors: what each closed door does to the cells, so that any set of keys can take that away again.

The grid's tables show every closed door as a wall. Those with keys share the tables, and work out their own moves
only at the few cells beside a door. So a set of keys has no tables of its own, and an edit costs it nothing.
"""

from __future__ import annotations

import numpy as np

from ..._core.buffers import Ints, as_ints
from ...scene.query_filter import QueryFilter
from .pages import unclaimed

# In `under`, beside a raster's flags.
_HAS_DOOR = 128


class Doors:
    """`flags` are the occupancy's, with all closed doors."""

    def __init__(self, flags: Ints) -> None:
        self.flags = flags
        #: For each cell that a door has set flags on: _HAS_DOOR, and the flags that it would have with no doors.
        self.under = as_ints(unclaimed(len(flags), np.uint8), np.uint8)
        #: By cell, the name of each of those doors and the flags that it sets.
        self.at: dict[int, list[tuple[str, int]]] = {}
        #: By name, those cells, each with the number of its doors that have the name.
        self.cells: dict[str, dict[int, int]] = {}

    def add(self, name: str, cell: int, flags: int) -> None:
        self.at.setdefault(cell, []).append((name, flags))
        counts = self.cells.setdefault(name, {})
        counts[cell] = counts.get(cell, 0) + 1
        self.under[cell] = _HAS_DOOR

    def remove(self, name: str, cell: int, flags: int) -> None:
        self.at[cell].remove((name, flags))
        if not self.at[cell]:
            del self.at[cell]
            self.under[cell] = 0
        counts = self.cells[name]
        counts[cell] -= 1
        if not counts[cell]:
            del counts[cell]
        if not counts:
            del self.cells[name]

    def lay_over(self, cell: int, flags: int) -> int:
        """Takes the flags that all else gives a door's cell, and gives them with the doors'."""
        self.under[cell] = flags | _HAS_DOOR
        for _, own in self.at[cell]:
            flags |= own
        return flags

    def flags_for(self, cell: int, keys: QueryFilter | None) -> int:
        if keys is None or not self.under[cell]:
            return self.flags[cell]
        flags = self.under[cell] & ~_HAS_DOOR
        for name, own in self.at[cell]:
            if not keys.passes(name):
                flags |= own
        return flags

    def opened_by(self, keys: QueryFilter) -> list[int]:
        """The cells of the doors that the keys open."""
        cells: list[int] = []
        for name in self.cells if keys.opens_all else keys.opens:
            cells += self.cells.get(name, ())
        cells.sort()  # a set's order differs from run to run
        return cells
