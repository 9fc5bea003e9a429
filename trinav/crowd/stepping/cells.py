"""Cells: a grid as one kind of stepper sees it. Cells are the grid's own numbers, and costs are in its units."""

from __future__ import annotations

import math
from collections.abc import Iterator

from ..._core.arguments import Point
from ..._core.buffers import floats, ints
from ..._core.stack import Stack
from ...features import Link
from ...grid.access import context_of
from ...grid.cells.cell_layout import CellLayout
from ...grid.cells.jump_table import DIRECTIONS
from ...grid.cells.links import Hop
from ...grid.grid import Grid
from ...scene.query_filter import QueryFilter
from . import states

NO_MOVE = states.NO_MOVE
NEVER = float("inf")


class Cells:
    """Steppers with the same grid and filter share one. Call `refresh` after edits."""

    def __init__(self, grid: Grid, query_filter: QueryFilter, keyless: QueryFilter) -> None:
        self.grid, self.filter, self._keyless = grid, query_filter, keyless
        self.takes_links = query_filter.links
        self.has_keys = bool(query_filter.opens or query_filter.opens_all)
        #: By direction: what is added to a cell's number, and the step in pixels as x, y and length.
        self.offsets = ints(8)
        self.vectors = floats(24)
        #: The directions of the latest `walk`.
        self.trail = Stack()
        #: The latest offset that was split up: so many moves in one direction, and so many in another.
        self._first = self._second = self._firsts = self._seconds = 0
        self.layout: CellLayout = None  # type: ignore[assignment]
        self.refresh()

    def refresh(self, may_wait: bool = True) -> None:
        """If `layout` is then another object, the cells have new numbers.

        In play it `may_wait` for a large grid: until it `is_built`, every cell is closed.
        """
        context = context_of(self.grid)
        self.is_built = not (may_wait and context.scene.frame and context.lacks(self.filter))
        self.costs = context.move_costs(self.filter) if self.is_built else context.closed_costs()
        self._locked = context.move_costs(self._keyless) if self.has_keys and self.is_built else self.costs
        if self.costs.layout is not self.layout:
            self._lay_out(context.diagonal)

    def build(self, steps: int) -> int:
        """Works on the grid that it waits for, and gives the steps used."""
        return context_of(self.grid).prepare(steps, self.filter)

    def _lay_out(self, is_diagonal: bool) -> None:
        self.layout = layout = self.costs.layout
        self.width, self.count = layout.width, layout.count
        #: What is added to a stepper's cell to give each of those that it takes.
        self.footprint = Stack()
        #: How far those reach, in cells: the most in one row, or the number of rows.
        self.breadth = len(layout.footprint) // 3
        for row in range(0, len(layout.footprint), 3):
            first, last = layout.footprint[row + 1], layout.footprint[row + 2]
            self.breadth = max(self.breadth, last - first + 1)
            for column in range(first, last + 1):
                self.footprint.push(layout.footprint[row] * self.width + column)
        self._is_diagonal = is_diagonal
        #: The length of the shortest step, in pixels.
        self.pitch = NEVER
        for direction in range(8):
            u, v = DIRECTIONS[direction]
            x, y = u * layout.step_ux + v * layout.step_vx, u * layout.step_uy + v * layout.step_vy
            self.offsets[direction] = u + v * self.width
            self.vectors[3 * direction], self.vectors[3 * direction + 1] = x, y
            self.vectors[3 * direction + 2] = math.sqrt(x * x + y * y)
            if direction % 2 == 0 or self._has_diagonal(u, v):
                self.pitch = min(self.pitch, self.vectors[3 * direction + 2])

    def numbering(self) -> tuple[object, ...]:
        """Equal for all grids whose cells have the same numbers."""
        return (self.layout.tiling, self.layout.extent)

    # Single cells.

    def at(self, x: float, y: float) -> int:
        """The cell in which a stepper's centre is nearest to a pixel, or -1 outside the grid."""
        return self.layout.cell_at_pixel(x, y)

    def centre(self, cell: int) -> Point:
        return self.layout.centre(cell)

    def tile(self, cell: int) -> tuple[int, int]:
        return self.layout.tile(cell)

    def tiles_under(self, cell: int) -> list[tuple[int, int]]:
        return [self.tile(part) for part in self.cells_under(cell)]

    def cells_under(self, cell: int) -> list[int]:
        return [cell + self.footprint.items[index] for index in range(self.footprint.size)]

    def straight_steps(self) -> list[Point]:
        """In pixels, to each cell that shares a side with another."""
        directions = [0, 2, 3, 4, 6, 7] if self.layout.is_hexagonal else [0, 2, 4, 6]
        return [(self.vectors[3 * each], self.vectors[3 * each + 1]) for each in directions]

    def corners(self, cell: int) -> list[Point]:
        """Points whose convex hull is what a stepper covers in a cell."""
        tiles = [self.tile(cell)] if self.layout.is_upright else self.tiles_under(cell)
        return [corner for tile in tiles for corner in self.grid.corners(tile)]

    def is_open(self, cell: int) -> bool:
        return cell >= 0 and self.costs.is_open(cell)

    def allows(self, cell: int, direction: int) -> bool:
        return 0 <= direction < 8 and self.costs.moves_from(cell) >> direction & 1 != 0

    def is_lane(self, cell: int) -> bool:
        """Whether no more than two moves lead from it."""
        moves = self.costs.moves_from(cell) if cell >= 0 else 0xFF
        moves &= moves - 1
        return moves & (moves - 1) == 0

    def neighbours(self, cell: int, has_diagonals: bool = True) -> list[int]:
        moves = self.costs.moves_from(cell) & (0xFF if has_diagonals or self.layout.is_hexagonal else 0x55)
        return [cell + self.offsets[direction] for direction in range(8) if moves >> direction & 1]

    def needs_key(self, cell: int, direction: int) -> bool:
        return self.has_keys and self._locked.moves_from(cell) >> direction & 1 == 0

    def is_locked(self, cell: int) -> bool:
        return not self._locked.is_open(cell)

    def direction(self, cell: int, other: int) -> int:
        """NO_MOVE unless the two are neighbours."""
        for direction in range(8):
            if cell + self.offsets[direction] == other:
                return direction
        return NO_MOVE

    def is_sharp(self, first: int, second: int) -> bool:
        """Whether the turn from one direction to another is more than a right angle, on the lattice."""
        turn = (second - first) & 7
        if self.layout.is_hexagonal:
            return (
                turn not in (0, 1, 7)
                and not (turn == 2 and first % 4 == 0)
                and not (turn == 6 and first % 4 == 2)
            )
        return 3 <= turn <= 5

    def hop(self, cell: int, other: int) -> Hop | None:
        """The cheapest link that is on, from one cell to another."""
        self.costs.select()
        best = None
        for hop in self.costs.links.leaving.get(cell, ()) if self.takes_links else ():
            if hop.is_on and hop.exit.cell == other and (best is None or hop.length < best.length):
                best = hop
        return best

    def link(self, cell: int, other: int) -> Link | None:
        hop = self.hop(cell, other)
        return None if hop is None else hop.link

    def link_exits(self) -> list[int]:
        self.costs.select()
        return [hop.exit.cell for hop in self.costs.links.hops if hop.is_on]

    def has_shortcuts(self) -> bool:
        """Whether a way may cost less than the straight line over plain floor, or did before its link was covered."""
        return self.costs.least_weight < 1.0 or (self.takes_links and len(self.costs.links.placements) > 0)

    # Places.

    def way_out(self, point: Point, shunned: frozenset[int] | None = None) -> list[int] | None:
        """As `MoveCosts.way_out` gives it."""
        return self.costs.way_out(point, False, shunned)

    def nearest(self, point: Point) -> int:
        """The open cell that is nearest to a point on that side of all walls that do not cover it, or -1."""
        return self.costs.nearest(point)

    def nearest_anywhere(self, point: Point) -> int:
        cell = self.place_at(point)
        if cell >= 0:
            return cell
        return self.costs.islands.nearest(self.layout.plane_x(point[0]), self.layout.plane_y(point[1]), None)

    def place_at(self, point: Point) -> int:
        """The cell in which a path to a point ends, or -1."""
        cell = self.at(point[0], point[1])
        if self.is_open(cell):
            return cell
        self.costs.select()
        end = self.costs.ends.place(point, point) if self.costs.islands.size else None
        return -1 if end is None else end.cell

    def flood(self, seeds: list[int]) -> Iterator[list[int]]:
        """The seeds, then the cells one move from them, then those two moves away, and so on."""
        ring, seen = list(dict.fromkeys(seeds)), set(seeds)
        while ring:
            yield ring
            ring = self._next_ring(ring, seen)

    def _next_ring(self, ring: list[int], seen: set[int]) -> list[int]:
        onward = []
        for cell in ring:
            for other in self.neighbours(cell):
                if other not in seen:
                    seen.add(other)
                    onward.append(other)
        return onward

    # Straight lines.

    def span(self, cell: int, other: int) -> float:
        """The cost of the way between two cells over plain, open floor."""
        self._split(other % self.width - cell % self.width, other // self.width - cell // self.width)
        return self._firsts * self.costs.moves[self._first] + self._seconds * self.costs.moves[self._second]

    def moves_toward(self, cell: int, other: int) -> int:
        """A bit for each direction that has a part along the straight way between two cells."""
        self._split(other % self.width - cell % self.width, other // self.width - cell // self.width)
        moves = (self._firsts > 0) << self._first | (self._seconds > 0) << self._second
        return (moves | moves << 1 | moves >> 1 | moves << 7 | moves >> 7) & 0xFF

    def walk(self, cell: int, other: int, may_bend: bool) -> float:
        """The cost of going straight to another cell, or infinity. It fills `trail`.

        With `may_bend`, it takes the same moves in another order where the line itself is blocked.
        """
        self._split(other % self.width - cell % self.width, other // self.width - cell // self.width)
        return self._walk(cell, may_bend)

    def toward(self, cell: int, run: float, rise: float) -> int:
        """The farthest cell along an offset in pixels to which `walk` leads without bending."""
        layout = self.layout
        u, v = run * layout.u_x + rise * layout.u_y, run * layout.v_x + rise * layout.v_y
        scale = 1.0 / max(layout.cell_size, (math.fabs(u) + math.fabs(v)) / (layout.width + layout.height))
        self._split(_rounded(u * scale), _rounded(v * scale))
        while True:
            cost, end = self._walk(cell, False), cell
            for index in range(self.trail.size):
                end += self.offsets[self.trail.items[index]]
            if cost < NEVER:
                return end
            self.span(cell, end)

    def trail_from(self, cell: int) -> list[int]:
        """The cells that `trail` leads through."""
        cells = []
        for index in range(self.trail.size):
            cell += self.offsets[self.trail.items[index]]
            cells.append(cell)
        return cells

    def _has_diagonal(self, u: int, v: int) -> bool:
        return self._is_diagonal and not (self.layout.is_hexagonal and (u > 0) == (v > 0))

    def _split(self, u: int, v: int) -> None:
        self._first, self._firsts = (0, u) if u > 0 else (4, -u)
        self._second, self._seconds = (2, v) if v > 0 else (6, -v)
        if u != 0 and v != 0 and self._has_diagonal(u, v):
            if self._seconds > self._firsts:
                self._first, self._firsts, self._seconds = self._second, self._seconds, self._firsts
            self._firsts -= self._seconds
            self._second = (1 if v > 0 else 7) if u > 0 else (3 if v > 0 else 5)

    def _walk(self, cell: int, may_bend: bool) -> float:
        """Spreads the two kinds of move evenly, as Bresenham's line does."""
        firsts, seconds, cost = self._firsts, self._seconds, 0.0
        error = firsts - seconds
        self.trail.size = 0
        while firsts + seconds > 0:
            is_first = seconds == 0 or (firsts > 0 and error >= 0)
            moves = self.costs.moves_from(cell)
            if not moves >> (self._first if is_first else self._second) & 1:
                is_first = not is_first
                can_bend = may_bend and firsts > 0 and seconds > 0
                if not (can_bend and moves >> (self._first if is_first else self._second) & 1):
                    return NEVER
            if is_first:
                direction, firsts, error = self._first, firsts - 1, error - 2 * self._seconds
            else:
                direction, seconds, error = self._second, seconds - 1, error + 2 * self._firsts
            cost += (
                self.costs.move_cost(cell, direction) if self.costs.weighted else self.costs.moves[direction]
            )
            cell += self.offsets[direction]
            self.trail.push(direction)
        return cost


def _rounded(number: float) -> int:
    return int(math.copysign(math.fabs(number) + 0.5, number))
