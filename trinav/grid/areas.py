"""The queries that give many cells: a cell's neighbours, the range from a start, and the field around some goals."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from .._core.arguments import Point
from .._core.buffers import as_floats
from .._core.compiled import allow_interrupt
from ..scene.query_filter import QueryFilter
from .cells.blocked import Blocked, Cell
from .context import GridContext
from .search.costs import MoveCosts
from .search.field import Field

# Ctrl-C is noticed after this many steps.
_SLICE = 200_000


def neighbours_of(move_costs: MoveCosts, x: int, y: int) -> list[Cell]:
    """The tiles that one move leads to from a tile."""
    table, layout = move_costs.table, move_costs.layout
    cell = layout.cell_of_tile(x, y)
    tiles = []
    for direction in range(8 if cell >= 0 else 0):
        if move_costs.moves_from(cell) >> direction & 1:
            tiles.append(layout.tile(cell + table.offsets[direction]))
    return tiles


def costs_within(
    context: GridContext, query_filter: QueryFilter, start: Point, most: float, blocked: Blocked | None
) -> dict[Cell, float]:
    """The tiles that cost no more than `most` to reach, and their costs."""
    move_costs = context.move_costs(query_filter)
    source = _cell_for(move_costs, start, blocked)
    costs: dict[Cell, float] = {}
    if source < 0:
        return costs
    reached: list[int] = []
    astar = context.lend()
    astar.reset(move_costs, query_filter.links, False, False)
    astar.blocked, astar.record = blocked, reached
    astar.limit = most / move_costs.scale * (1 + 1e-9)  # a cost that was rounded up is still within
    astar.aim(0)  # which is in the ring, and is never reached
    astar.start(source, 0.0)
    while not astar.is_exhausted():
        astar.advance(_SLICE)
        allow_interrupt()
    for cell in reached:
        costs[move_costs.layout.tile(cell)] = min(astar.costs[2 * cell] * move_costs.scale, most)
    context.take_back(astar)
    return costs


def costs_to_goals(
    move_costs: MoveCosts, links: bool, goals: list[Point], blocked: Blocked | None
) -> NDArray[np.float64]:
    """For each tile, the cost of the way to the nearest goal."""
    costs = np.full(move_costs.layout.count, np.inf)
    field = Field(move_costs)
    field.lower_costs(as_floats(costs))
    field.links, field.blocked = links, blocked
    for goal in goals:
        cell = _cell_for(move_costs, goal, blocked)
        if cell >= 0:
            field.seed(cell, 0.0)
    while not field.is_done():
        field.advance(_SLICE)
        allow_interrupt()
    scaled: NDArray[np.float64] = move_costs.layout.by_tile(costs) * move_costs.scale
    return scaled


def _cell_for(move_costs: MoveCosts, point: Point, blocked: Blocked | None) -> int:
    """The point's own cell if that is open, or else the one that a path would join, or -1. It is made exempt."""
    cell = move_costs.layout.cell_at_pixel(point[0], point[1])
    if cell < 0 or not move_costs.is_open(cell):
        end = None if move_costs.islands.is_empty() else move_costs.ends.place(point, point)
        cell = -1 if end is None else end.cell
    if cell >= 0 and blocked is not None:
        blocked.exempt(move_costs.layout, cell)
    return cell
