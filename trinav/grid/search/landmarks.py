"""Landmarks: true costs from a few cells on the map's rim, which sharpen the estimate (ALT).

No way between two cells costs less than the difference of their costs from a landmark. That holds as long as no move
costs less than the difference across it. So an edit that makes ways dearer changes nothing here, and one that makes
them cheaper is mended by lowering the costs outward from it.
"""

from __future__ import annotations

import math

import numpy as np

from ..._core.buffers import as_ints
from ..cells.pages import unclaimed
from .costs import MoveCosts
from .field import Field

# Costs are whole numbers, which take half the memory and are compared several at a time. None is above this one.
_FAR = 2**31 - 1
# The corners, the middles of the sides, and the points between those, as quarters of the lattice.
_PLACES = (0, 0, 4, 0, 0, 4, 4, 4, 2, 0, 0, 2, 4, 2, 2, 4, 1, 0, 3, 0, 0, 1, 0, 3, 4, 1, 4, 3, 1, 4, 3, 4)
_FILLED_PER_STEP = 128


class Landmarks:
    """Measured over the main island, a little at a time. They may be used only while `is_ready`."""

    def __init__(self, move_costs: MoveCosts, count: int) -> None:
        self.move_costs = move_costs
        self.filtered = self.move_costs.filtered
        self.count = count
        #: `count` for each cell, of which the first `filled` have been given a value.
        self.costs = as_ints(unclaimed(count * self.filtered.layout.count, np.intc))
        self.filled = 0
        self.field = Field(move_costs)
        #: How many of their units a cost of 1 has. There is room for a way that winds far more than most.
        layout = self.filtered.layout
        longest = (
            32 * (layout.width + layout.height) * self.move_costs.least_move * self.move_costs.mean_weight
        )
        self.units = 2.0 ** min(math.frexp(_FAR / max(longest, 1e-200))[1] - 1, 600)
        self.unit = 1 / self.units
        #: For each landmark, how many of the filtered grid's windows it has taken in, or -1 before it is measured.
        self.seen = as_ints([-1] * count, np.longlong)
        self.repainted = self.filtered.terrain.repainted

    def is_ready(self) -> bool:
        return self.field.is_done() and self._next_behind() < 0

    def is_worn_out(self) -> bool:
        """Whether it has missed edits, or so much terrain has changed that new ones would be far better."""
        filtered = self.filtered
        for landmark in range(self.count):
            if 0 <= self.seen[landmark] < filtered.windows_dropped:
                return True
        return filtered.terrain.repainted - self.repainted > filtered.layout.count // 4

    def bound(self, cell: int, other: int) -> float:
        """The least that the way between two cells can cost, by the landmarks that are nearer to `other`."""
        most = 0
        for landmark in range(self.count):
            most = max(
                most, self.costs[self.count * cell + landmark] - self.costs[self.count * other + landmark]
            )
        return most * self.unit

    def advance(self, steps: int) -> int:
        """Works until it is ready or has used about `steps` steps, and gives the number used."""
        used = 0
        while used < steps and not self.is_ready():
            if self.filled < len(self.costs):
                after = min(self.filled + min(steps - used, 1 << 20) * _FILLED_PER_STEP, len(self.costs))
                for at in range(self.filled, after):
                    self.costs[at] = _FAR
                used += 1 + (after - self.filled) // _FILLED_PER_STEP
                self.filled = after
            elif not self.field.is_done():
                used += self.field.advance(steps - used)
            else:
                used += self._seed(self._next_behind())
        return used

    def _next_behind(self) -> int:
        for landmark in range(self.count):
            if self.seen[landmark] != self.filtered.windows_dropped + len(self.filtered.windows):
                return landmark
        return -1

    def _seed(self, landmark: int) -> int:
        filtered = self.filtered
        self.field.lower_bounds(self.costs, self.count, landmark, self.units)
        if self.seen[landmark] < 0:
            self.seen[landmark] = filtered.windows_dropped + len(filtered.windows)
            self._seed_source(landmark)
            return 200
        used = 0
        while used < 1000 and self.seen[landmark] < filtered.windows_dropped + len(filtered.windows):
            left, top, right, bottom = filtered.windows[self.seen[landmark] - filtered.windows_dropped]
            self.seen[landmark] += 1
            for row in range(top - 1, bottom + 1):
                for cell in range(
                    row * filtered.table.width + left - 1, row * filtered.table.width + right + 1
                ):
                    if self.costs[self.count * cell + landmark] < _FAR and self.move_costs.is_open(cell):
                        self.field.seed_around(cell)
            used += 1 + (right - left + 2) * (bottom - top + 2) // 8
        return used

    def _seed_source(self, landmark: int) -> None:
        layout, islands = self.filtered.layout, self.filtered.islands
        column, row = (
            _PLACES[2 * landmark] * layout.width // 4,
            _PLACES[2 * landmark + 1] * layout.height // 4,
        )
        source = islands.nearest(
            layout.centre_x(column, row), layout.centre_y(column, row), {islands.largest()}
        )
        if source >= 0:
            self.field.seed(source, 0.0)
