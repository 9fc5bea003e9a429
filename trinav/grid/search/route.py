"""Route: a way over the grid as cells, which can be checked against the grid as it is now, and mended."""

from __future__ import annotations

from typing import Any

from ..cells.blocked import Blocked, Cell
from ..cells.cell_layout import CellLayout
from ..cells.links import Hop
from .costs import MoveCosts


class Route:
    """`stops` holds cells, each in a straight line from the last, and a Hop between the two cells that it joins."""

    layout: CellLayout
    stops: list[Any]

    def tiles(self) -> list[Cell]:
        """Every cell on the way, as users number them."""
        return [self.layout.tile(stop) for stop in self.every_stop() if not isinstance(stop, Hop)]

    def every_stop(self) -> list[Any]:
        """`stops`, with the cells between them."""
        width = self.layout.width
        every: list[Any] = []
        cell = -1
        for stop in self.stops:
            if isinstance(stop, Hop):
                cell = -1
            else:
                end = stop
                if cell >= 0:
                    across, down = end % width - cell % width, end // width - cell // width
                    offset = (across > 0) - (across < 0) + ((down > 0) - (down < 0)) * width
                    while cell + offset != end:
                        cell += offset
                        every.append(cell)
                cell = end
            every.append(stop)
        return every

    def cost(self, move_costs: MoveCosts) -> float:
        """The sum of its moves and hops."""
        cost = 0.0
        stops = self.every_stop()
        for at in range(1, len(stops)):
            if isinstance(stops[at], Hop):
                cost += move_costs.hop_cost(stops[at])
            elif not isinstance(stops[at - 1], Hop):
                cost += move_costs.move_cost(stops[at - 1], _direction(move_costs, stops[at - 1], stops[at]))
        return cost


def make_route(layout: CellLayout, stops: list[Any]) -> Route:
    """Stands in for `__init__`, whose call would be a twentieth of a short query."""
    route = Route.__new__(Route)
    route.layout, route.stops = layout, stops
    return route


def first_break(move_costs: MoveCosts, stops: list[Any], blocked: Blocked | None) -> int:
    """The place of the first cell from which one cannot go on to the next stop, or -1 if there is none."""
    layout = move_costs.layout
    for at in range(len(stops) - 1):
        if isinstance(stops[at], Hop):
            continue
        cell = stops[at]
        if isinstance(stops[at + 1], Hop):
            hop = stops[at + 1]
            if not hop.is_on or (blocked is not None and blocked.has_cell(layout, hop.exit.cell)):
                return at
        else:
            moves = move_costs.moves_from(cell)
            if blocked is not None:
                moves = blocked.allowed(layout, cell % layout.width, cell // layout.width, moves)
            if not moves >> _direction(move_costs, cell, stops[at + 1]) & 1:
                return at
    return -1


def without_loops(stops: list[Any]) -> list[Any]:
    """Leaves out all that lies between two visits to one cell."""
    last_visit = {stop: at for at, stop in enumerate(stops)}
    kept = []
    at = 0
    while at < len(stops):
        kept.append(stops[at])
        at = last_visit[stops[at]] + 1
    return kept


def _direction(move_costs: MoveCosts, cell: int, other: int) -> int:
    """8 if the cells are not neighbours."""
    for direction in range(8):
        if cell + move_costs.table.offsets[direction] == other:
            return direction
    return 8
