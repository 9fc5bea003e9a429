"""MoveCosts: what it costs to move over a filtered grid, for one choice of terrain costs."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from .._core.buffers import as_floats
from .endpoints import End

if TYPE_CHECKING:
    from ..scene.link_graph import Arc
    from .filtered_grid import FilteredGrid

_FORBIDDEN = float("inf")


class MoveCosts:
    """Costs here are in the grid's move costs: a straight move over plain ground costs `straight`."""

    def __init__(self, filtered: FilteredGrid, weights: tuple[float, ...], counts_moves: bool) -> None:
        self.filtered = filtered
        self.table = filtered.table
        self.walls = filtered.walls
        self.islands = filtered.islands
        self.ends = filtered.ends
        self.counts_moves = counts_moves
        self.straight, self.diagonal = filtered.base_costs
        if not self.table.diagonal:
            self.diagonal = 2 * self.straight
        #: From a cost here to a path's.
        self.scale = 1.0 if self.counts_moves else self.table.cell_size
        #: With other costs, zigzags tie with or beat straight runs, and jumps would pass them by.
        self.can_jump = not self.table.diagonal or self.straight < self.diagonal < 2 * self.straight
        #: Across open ground, a walk costs no less than `long_move` for each cell along its longer side,
        #: plus `short_move` for each along its shorter.
        self.long_move = min(self.straight, self.diagonal)
        self.short_move = min(self.diagonal, 2 * self.straight) - self.long_move
        #: By kind of ground. Only the free corner of a closed cell is ever crossed on a forbidden kind.
        self.weights = as_floats([1.0 if weight == _FORBIDDEN else weight for weight in weights])
        self.least_weight = min(weights)
        self.weighted = self.table.has_terrain and not set(weights) <= {1.0, _FORBIDDEN}
        self.has_links = filtered.links.any
        #: By cell, the hops that leave it and that arrive at it, as (other cell, cost, number in `hops`).
        self.hops: list[Arc[End]] = []
        self.leaving: dict[int, list[tuple[int, float, int]]] = {}
        self.arriving: dict[int, list[tuple[int, float, int]]] = {}

    def weight(self, cell: int) -> float:
        return self.weights[self.table.kinds[cell]]

    def line_cost(self, a_x: float, a_y: float, b_x: float, b_y: float) -> float:
        """The cost of a straight line on the floor, where each cell's terrain is that of its centre."""
        across, down = math.fabs(b_x - a_x), math.fabs(b_y - a_y)
        if self.counts_moves:
            # Centres come back from pixels with rounding errors, which whole costs must not show.
            across, down = self._whole(across), self._whole(down)
            cost = self.straight * math.fabs(across - down) + self.diagonal * min(across, down)
        else:
            cost = math.sqrt(across * across + down * down)
        if not self.weighted:
            return cost
        column, row = int(a_x), int(a_y)
        cell = row * self.table.width + column
        # The shares of the line after which it next passes into another column, and into another row.
        next_column = (column + 1 - a_x if b_x > a_x else a_x - column) / across if across > 0 else 2.0
        next_row = (row + 1 - a_y if b_y > a_y else a_y - row) / down if down > 0 else 2.0
        mean = weight = self.weight(cell)
        while min(next_column, next_row) < 1:
            share = min(next_column, next_row)
            if next_column < share + 1e-12:
                cell += 1 if b_x > a_x else -1
                next_column += 1 / across
            if next_row < share + 1e-12:
                cell += self.table.width if b_y > a_y else -self.table.width
                next_row += 1 / down
            mean += (self.weight(cell) - weight) * (1 - share)
            weight = self.weight(cell)
        crossed = int(across + down)
        self.walls.work += crossed // 2
        return self._whole(cost * mean) if self.counts_moves else cost * mean

    def link_cost(self, pixels: float) -> float:
        return pixels / self.table.cell_size * self.straight

    def update_hops(self) -> None:
        """Prices the links' arcs, if they have changed."""
        hops = self.filtered.links.graph.arcs
        if hops is not self.hops:
            self.leaving, self.arriving = {}, {}
            for number, (link, entrance, exit_) in enumerate(hops):
                cost = self._leg_cost(entrance) + self.link_cost(link.cost) + self._leg_cost(exit_)
                self.leaving.setdefault(entrance.cell, []).append((exit_.cell, cost, number))
                self.arriving.setdefault(exit_.cell, []).append((entrance.cell, cost, number))
            self.hops = hops

    def _leg_cost(self, end: End) -> float:
        return self.line_cost(
            end.x, end.y, end.cell % self.table.width + 0.5, end.cell // self.table.width + 0.5
        )

    def _whole(self, number: float) -> float:
        nearest = math.floor(number + 0.5)
        return nearest if math.fabs(number - nearest) < self.table.epsilon else number
