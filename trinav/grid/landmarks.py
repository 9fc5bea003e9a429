"""Landmarks: true costs from a few cells on the map's rim, which sharpen the estimate (ALT).

No way between two cells costs less than the difference of their costs from a landmark. That holds as long as no move
costs less than the difference across it. So an edit that makes ways dearer changes nothing here, and one that makes
them cheaper is mended by lowering the costs outward from it.
"""

from __future__ import annotations

import numpy as np

from .._core.buffers import as_floats, as_ints
from .costs import MoveCosts
from .field import Field
from .pages import unclaimed

_FAR = 1e300
# The corners, and the middles of the sides, as shares of the lattice.
_PLACES = ((0, 0), (1, 0), (0, 1), (1, 1), (0.5, 0), (0, 0.5), (1, 0.5), (0.5, 1))
_FILLED_PER_STEP = 64


class Landmarks:
    """Measured over the main island, a little at a time. They may be used only while `is_ready`."""

    def __init__(self, move_costs: MoveCosts, count: int) -> None:
        self.move_costs = move_costs
        self.filtered = self.move_costs.filtered
        self.count = count
        #: `count` for each cell, of which the first `filled` have been given a value.
        self.costs = as_floats(unclaimed(count * self.filtered.layout.count, np.float64))
        self.filled = 0
        self.field = Field(move_costs, self.costs, count, True)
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
        self.field.offset = landmark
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
                    cost = self.costs[self.count * cell + landmark]
                    if cost < _FAR and filtered.table.is_open(cell):
                        self.field.seed(cell, cost)
            used += 1 + (right - left + 2) * (bottom - top + 2) // 8
        return used

    def _seed_source(self, landmark: int) -> None:
        layout, islands = self.filtered.layout, self.filtered.islands
        across, down = _PLACES[landmark]
        column, row = int(across * layout.width), int(down * layout.height)
        source = islands.nearest(
            layout.centre_x(column, row), layout.centre_y(column, row), {islands.largest()}
        )
        if source >= 0:
            self.field.seed(source, 0.0)
