"""Rules: what it costs to move over a ground, for one choice of terrain costs."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from ..buffers import as_floats
from .ends import End

if TYPE_CHECKING:
    from ..link_graph import Arc
    from .ground import Ground

_FORBIDDEN = float("inf")


class Rules:
    """Costs here are in the grid's step costs: a straight step over plain ground costs `straight`."""

    def __init__(self, ground: Ground, weights: tuple[float, ...], counts_steps: bool) -> None:
        self.ground = ground
        self.board = ground.board
        self.walls = ground.walls
        self.islands = ground.islands
        self.ends = ground.ends
        self.counts_steps = counts_steps
        self.straight, self.diagonal = ground.step_costs
        if not self.board.diagonal:
            self.diagonal = 2 * self.straight
        #: From a cost here to a path's.
        self.scale = 1.0 if self.counts_steps else self.board.cell_size
        #: With other costs, zigzags tie with or beat straight runs, and jumps would pass them by.
        self.can_jump = not self.board.diagonal or self.straight < self.diagonal < 2 * self.straight
        #: Across open ground, a walk costs no less than `long_step` for each cell along its longer side,
        #: plus `short_step` for each along its shorter.
        self.long_step = min(self.straight, self.diagonal)
        self.short_step = min(self.diagonal, 2 * self.straight) - self.long_step
        #: By kind of ground. Only the free corner of a closed cell is ever crossed on a forbidden kind.
        self.weights = as_floats([1.0 if weight == _FORBIDDEN else weight for weight in weights])
        self.least_weight = min(weights)
        self.weighted = self.board.has_terrain and not set(weights) <= {1.0, _FORBIDDEN}
        self.has_links = ground.links.any
        #: By cell, the hops that leave it and that arrive at it, as (other cell, cost, number in `hops`).
        self.hops: list[Arc[End]] = []
        self.leaving: dict[int, list[tuple[int, float, int]]] = {}
        self.arriving: dict[int, list[tuple[int, float, int]]] = {}

    def weight(self, cell: int) -> float:
        return self.weights[self.board.kinds[cell]]

    def line_cost(self, a_x: float, a_y: float, b_x: float, b_y: float) -> float:
        """The cost of a straight line on the floor, where each cell's terrain is that of its centre."""
        across, down = math.fabs(b_x - a_x), math.fabs(b_y - a_y)
        if self.counts_steps:
            # Centres come back from pixels with rounding errors, which whole costs must not show.
            across, down = self._whole(across), self._whole(down)
            cost = self.straight * math.fabs(across - down) + self.diagonal * min(across, down)
        else:
            cost = math.sqrt(across * across + down * down)
        if not self.weighted:
            return cost
        column, row = int(a_x), int(a_y)
        cell = row * self.board.width + column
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
                cell += self.board.width if b_y > a_y else -self.board.width
                next_row += 1 / down
            mean += (self.weight(cell) - weight) * (1 - share)
            weight = self.weight(cell)
        crossed = int(across + down)
        self.walls.work += crossed // 2
        return self._whole(cost * mean) if self.counts_steps else cost * mean

    def link_cost(self, pixels: float) -> float:
        return pixels / self.board.cell_size * self.straight

    def update_hops(self) -> None:
        """Prices the ground's hops, if they have changed."""
        hops = self.ground.links.graph.arcs
        if hops is not self.hops:
            self.leaving, self.arriving = {}, {}
            for number, (link, entrance, exit_) in enumerate(hops):
                cost = self._leg_cost(entrance) + self.link_cost(link.cost) + self._leg_cost(exit_)
                self.leaving.setdefault(entrance.cell, []).append((exit_.cell, cost, number))
                self.arriving.setdefault(exit_.cell, []).append((entrance.cell, cost, number))
            self.hops = hops

    def _leg_cost(self, end: End) -> float:
        return self.line_cost(
            end.x, end.y, end.cell % self.board.width + 0.5, end.cell // self.board.width + 0.5
        )

    def _whole(self, number: float) -> float:
        nearest = math.floor(number + 0.5)
        return nearest if math.fabs(number - nearest) < self.board.hair else number
