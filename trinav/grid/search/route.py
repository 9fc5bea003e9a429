"""Route: a way over the grid as cells, which can be checked against the grid as it is now, and mended."""

from __future__ import annotations

from typing import Any

from ..._core.arguments import Point
from ..._core.buffers import ints
from ..._core.stack import Stack
from ..cells.blocked import Blocked, Cell
from ..cells.cell_layout import CellLayout
from ..cells.jump_table import JumpTable
from ..cells.links import Hop
from .costs import MoveCosts


class Trail:
    """The stops of a way that was just found: cells, each in a straight line from the last, and hops between them.

    One serves all of a grid's searches, so that a query makes no object for each stop.
    """

    def __init__(self) -> None:
        #: A cell, or -1 - n for `hops[n]`.
        self.stops = Stack()
        self.stops.items = ints(1024)
        self.hops: list[Hop] = []

    def clear(self) -> None:
        self.stops.size = 0
        if self.hops:
            self.hops = []

    def add_hop(self, hop: Hop) -> None:
        self.hops.append(hop)
        self.stops.push(-len(self.hops))

    def reverse(self) -> None:
        stops, last = self.stops, self.stops.size - 1
        for at in range(stops.size // 2):
            stops.items[at], stops.items[last - at] = stops.items[last - at], stops.items[at]

    def load(self, stops: list[Any]) -> None:
        self.clear()
        for stop in stops:
            if isinstance(stop, Hop):
                self.add_hop(stop)
            else:
                self.stops.push(stop)

    def every_stop(self, width: int) -> list[Any]:
        every: list[Any] = []
        for at in range(self.stops.size):
            stop = self.stops.items[at]
            if stop < 0:
                every.append(self.hops[-1 - stop])
            elif at and self.stops.items[at - 1] >= 0:
                _walk_on(every, width, stop)
            else:
                every.append(stop)
        return every

    def go_direct(self, table: JumpTable, source: int, target: int) -> bool:
        """Takes a way of one or two straight legs that is as short as any on open floor. Gives whether there is one."""
        across, down = (
            target % table.width - source % table.width,
            target // table.width - source // table.width,
        )
        level, upright = 0 if across > 0 else 4, 2 if down > 0 else 6
        first, second, firsts, seconds = upright, level, abs(down), abs(across)
        if table.diagonal:
            first = (1 if down > 0 else 7) if across > 0 else (3 if down > 0 else 5)
            second = level if seconds > firsts else upright
            firsts, seconds = min(firsts, seconds), abs(firsts - seconds)
        for _ in range(2):
            bend = source + firsts * table.offsets[first]
            if _is_clear(table, source, first, firsts) and _is_clear(table, bend, second, seconds):
                self.clear()
                self.stops.push(source)
                self.stops.push(bend)
                self.stops.push(target)
                return True
            first, second, firsts, seconds = second, first, seconds, firsts
        return False


class Route:
    """The cells of a path. Few games ask for them, so they are worked out from its points only then."""

    layout: CellLayout
    #: Before any smoothing. All but the ends of each stretch are centres of cells.
    points: list[Point]
    #: By the place of the point from which each leaves.
    hops: dict[int, Hop] | None
    first: int
    last: int

    def tiles(self) -> list[Cell]:
        """Every cell on the way, as users number them."""
        return [self.layout.tile(stop) for stop in self.every_stop() if not isinstance(stop, Hop)]

    def every_stop(self) -> list[Any]:
        """The cells, and a Hop between the two cells that it joins."""
        every: list[Any] = [self.first]
        opening = 0
        for at in range(len(self.points) - 1):
            hop = self.hops.get(at) if self.hops else None
            if hop is not None:
                _walk_on(every, self.layout.width, hop.entrance.cell)
                every += [hop, hop.exit.cell]
                opening = at + 1
            elif at > opening:
                _walk_on(
                    every,
                    self.layout.width,
                    self.layout.cell_at_pixel(self.points[at][0], self.points[at][1]),
                )
        _walk_on(every, self.layout.width, self.last)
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


def _walk_on(every: list[Any], width: int, end: int) -> None:
    """Adds the cells of the straight line from the last one to `end`."""
    cell = every[len(every) - 1]
    across, down = end % width - cell % width, end // width - cell // width
    offset = (across > 0) - (across < 0) + ((down > 0) - (down < 0)) * width
    for _ in range(max(abs(across), abs(down))):
        cell += offset
        every.append(cell)


def _is_clear(table: JumpTable, cell: int, direction: int, count: int) -> bool:
    offset = table.offsets[direction]
    while count and table.moves[cell] >> direction & 1:
        cell, count = cell + offset, count - 1
    return not count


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
