"""MoveCosts: what it costs to move over a filtered grid, for one choice of terrain costs and keys."""

from __future__ import annotations

import math

from ..._core.arguments import Point
from ..._core.buffers import floats
from ...scene.query_filter import QueryFilter
from ..cells.blocked import Blocked
from ..cells.endpoints import End
from ..cells.filtered_grid import FilteredGrid
from ..cells.links import Hop
from .move_rules import MoveRules

_FORBIDDEN = float("inf")


class MoveCosts:
    """Call `refresh` whenever the filtered grid has caught up.

    The filtered grid is shared with other keys, so call `select` before using `walls`, `islands`, `ends` or `links`.
    """

    def __init__(
        self,
        filtered: FilteredGrid,
        rules: MoveRules,
        terrain: tuple[tuple[str, float], ...],
        keys: QueryFilter | None,
    ) -> None:
        #: A filter whose keys alone count, or None for no keys.
        self.keys = keys
        #: The same costs with every key, whose landmarks serve for all keys. None for those, and with no keys.
        self.unlocked: MoveCosts | None = None
        self.filtered = filtered
        self.layout = self.filtered.layout
        self.table = self.filtered.table
        self.walls = self.filtered.walls
        self.islands = self.filtered.islands
        self.ends = self.filtered.ends
        self.links = self.filtered.links
        self.overrides: dict[str | None, float] = dict(terrain)
        # These are as in MoveRules.
        self.entry_costs, self.counts_moves, self.can_jump = (
            rules.entry_costs,
            rules.counts_moves,
            rules.can_jump,
        )
        self.scale, self.least_move, self.by_link, self.by_line = (
            rules.scale,
            rules.least_move,
            rules.by_link,
            rules.by_line,
        )
        self.moves, self.terms = rules.moves, rules.terms
        #: By kind of ground. Only the free corner of a closed cell is ever crossed on a forbidden kind.
        self.weights = floats(1, 1.0)
        self.weighted = False
        #: The least weight, or 1, and the most that all the cells of a weight below 1 can save a path.
        self.least_weight = 1.0
        self.savings = 0.0
        #: The first column and row, and the last, of a box around those cells.
        self.cheap_left = self.cheap_top = self.cheap_right = self.cheap_bottom = 0
        #: The geometric mean over all cells, which a little very dear terrain does not move far.
        self.mean_weight = 1.0
        self.version = 0
        #: The steps that searches have spent with no landmarks.
        self.unguided = 0

    def refresh(self) -> None:
        if self.version != self.filtered.terrain.version:
            self._weigh()
        if self.unlocked is not None:
            self.unlocked.refresh()

    def select(self) -> None:
        if self.keys is not self.walls.keys:
            self.filtered.select(self.keys)

    def is_open(self, cell: int) -> bool:
        return self.table.is_open_for(cell, self.keys)

    def moves_from(self, cell: int) -> int:
        """A bit for each direction in which a move is allowed."""
        return self.table.moves[cell] if self.keys is None else self.table.moves_for(cell, self.keys)

    def way_out(
        self, point: Point, by_line: bool = False, shunned: frozenset[int] | None = None
    ) -> list[int] | None:
        """The cells from a point to an open cell, as `WayOut.find` gives them."""
        self.select()
        return self.filtered.way_out.find(point, by_line, shunned)

    def nearest(self, point: Point) -> int:
        """The open cell that is nearest to a point, or -1. From under something, it crosses nothing else."""
        way = self.way_out(point, True)
        if way:
            return way[len(way) - 1]
        x, y = self.layout.plane_x(point[0]), self.layout.plane_y(point[1])
        # A nook of the map that sees no open cell is like a wall. A place that obstacles have shut in is not.
        if way is not None and (not self.ends.stand_on_floor(x, y) or self._touches_obstacle(x, y)):
            return -1
        return self.islands.nearest(x, y, None)

    def _touches_obstacle(self, x: float, y: float) -> bool:
        """Whether one is near enough to a place on the plane to close its cell."""
        walls, layout = self.walls, self.layout
        reach = (
            walls.body.reach
            + math.hypot(layout.across_x, layout.across_y)
            + math.hypot(layout.down_x, layout.down_y)
        )
        for slot in range(walls.gather(x, y, x, y, reach)):
            if walls.owners[walls.found[slot]] and walls.distance(walls.found[slot], x, y) < reach:
                return True
        return False

    def _weigh(self) -> None:
        terrain = self.filtered.terrain
        self.version = terrain.version
        if len(self.weights) < len(terrain.costs):
            self.weights = floats(len(terrain.costs), 1.0)
        self.weighted, self.least_weight, self.savings = False, 1.0, 0.0
        self.cheap_left, self.cheap_top = self.layout.width, self.layout.height
        self.cheap_right = self.cheap_bottom = 0
        logarithms = 0.0
        longest = max(self.moves[0], self.moves[1], self.moves[2], self.moves[3])
        for kind in range(1, len(terrain.names)):
            weight = terrain.costs[kind]
            if self.overrides:
                weight = self.overrides.get(terrain.names[kind], weight)
            if weight == _FORBIDDEN or not terrain.counts[kind]:
                weight = 1.0
            self.weights[kind] = weight
            self.weighted |= weight != 1
            self.least_weight = min(self.least_weight, weight)
            if weight < 1:
                self.savings += (1 - weight) * terrain.counts[kind] * longest
                self.cheap_left = min(self.cheap_left, terrain.boxes[4 * kind])
                self.cheap_top = min(self.cheap_top, terrain.boxes[4 * kind + 1])
                self.cheap_right = max(self.cheap_right, terrain.boxes[4 * kind + 2])
                self.cheap_bottom = max(self.cheap_bottom, terrain.boxes[4 * kind + 3])
            logarithms += math.log(weight) * terrain.counts[kind]
        self.mean_weight = math.exp(logarithms / self.layout.count)

    def move_cost(self, cell: int, direction: int) -> float:
        """Half of a move lies in each cell, unless the entered one alone counts."""
        entered = self.weights[self.table.kinds[cell + self.table.offsets[direction]]]
        if self.entry_costs:
            return self.moves[direction] * entered
        return self.moves[direction] * ((self.weights[self.table.kinds[cell]] + entered) / 2)

    def hop_cost(self, hop: Hop) -> float:
        return self.leg_cost(hop.entrance) + hop.length * self.by_link + self.leg_cost(hop.exit)

    def leg_cost(self, end: End) -> float:
        """Of the way between an end and its cell's centre."""
        if self.entry_costs:
            return 0.0
        column, row = end.cell % self.table.width, end.cell // self.table.width
        return self.line_cost(
            end.x, end.y, self.layout.centre_x(column, row), self.layout.centre_y(column, row), None
        )

    def line_cost(self, a_x: float, a_y: float, b_x: float, b_y: float, blocked: Blocked | None) -> float:
        """The cost of a straight line on the floor, where each cell's terrain is that of its centre.

        It is infinite if the line enters a cell that is blocked.
        """
        across, down = b_x - a_x, b_y - a_y
        length = math.sqrt(across * across + down * down)
        cost = self._counted_cost(across, down) if self.counts_moves else length
        if length == 0 or not (self.weighted or blocked is not None):
            return cost
        mean = self._mean_along_run(a_x, a_y, across, down) if blocked is None else 0.0
        if mean == 0:
            mean = self._mean_along_line(a_x, a_y, across, down, length, blocked)
        return self._whole(cost * mean) if self.counts_moves else cost * mean

    def _mean_along_run(self, x: float, y: float, across: float, down: float) -> float:
        """The mean weight of a line of like moves between centres, as most of a path's are. 0 for another line."""
        layout = self.layout
        u, v = self._whole(layout.u_at(x, y) - 0.5), self._whole(layout.v_at(x, y) - 0.5)
        by_u = self._whole(across * layout.u_x + down * layout.u_y)
        by_v = self._whole(across * layout.v_x + down * layout.v_y)
        moves = max(math.fabs(by_u), math.fabs(by_v))
        is_run = by_u * by_v == 0 or by_u == -by_v or (by_u == by_v and not layout.is_hexagonal)
        is_inside = (
            min(u, v, u + by_u, v + by_v) >= 0
            and max(u, u + by_u) < layout.width
            and max(v, v + by_v) < layout.height
        )
        if not (
            is_run
            and is_inside
            and moves >= 1
            and u == math.floor(u)
            and v == math.floor(v)
            and moves == math.floor(moves)
        ):
            return 0.0
        cell, offset, count = (
            int(v * layout.width + u),
            int(by_v / moves * layout.width + by_u / moves),
            int(moves),
        )
        total = 0.0
        for _ in range(count):
            total += self.weights[self.table.kinds[cell]] + self.weights[self.table.kinds[cell + offset]]
            cell += offset
        self.walls.work += count // 4
        return total / (2 * moves)

    def _mean_along_line(
        self, a_x: float, a_y: float, across: float, down: float, length: float, blocked: Blocked | None
    ) -> float:
        """The line is followed from cell to cell, by the share of it that lies behind."""
        layout = self.layout
        nudge = layout.epsilon / length
        share = mean = weight = 0.0
        while share < 1 - nudge or share == 0:
            cell = layout.cell_at(a_x + (share + nudge) * across, a_y + (share + nudge) * down)
            if cell < 0:
                break
            column, row = layout.found_u, layout.found_v
            if blocked is not None and blocked.has(layout, column, row):
                return _FORBIDDEN
            mean += (self.weights[self.table.kinds[cell]] - weight) * (1 - share)
            weight = self.weights[self.table.kinds[cell]]
            x, y = a_x - layout.centre_x(column, row), a_y - layout.centre_y(column, row)
            share = max(layout.leaves(x, y, across, down), share + nudge)
            self.walls.work += 1
        return mean

    def _counted_cost(self, across: float, down: float) -> float:
        """The cost of the moves that make up an offset on the plane."""
        layout = self.layout
        # Centres come back from pixels with rounding errors, which whole costs must not show.
        u = self._whole(across * layout.u_x + down * layout.u_y)
        v = self._whole(across * layout.v_x + down * layout.v_y)
        if layout.is_hexagonal:
            return self.moves[0] * max(math.fabs(u), math.fabs(v), math.fabs(u + v))
        u, v = math.fabs(u), math.fabs(v)
        return self.moves[0] * math.fabs(u - v) + self.moves[1] * min(u, v)

    def _whole(self, number: float) -> float:
        nearest = math.floor(number + 0.5)
        return nearest if math.fabs(number - nearest) < self.layout.epsilon else number
