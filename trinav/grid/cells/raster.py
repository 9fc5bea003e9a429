"""Raster: finds the cells and moves that walls close, in time that follows what the walls touch.

A cell's flags are CLOSED, and `CUT << direction` for each of the moves in directions 0 to 3 that passes too near a
corner, or meets a thin wall, although both of its ends are clear. A wall has its free side where
cross(b - a, p - a) > 0.
"""

from __future__ import annotations

import math

import numpy as np

from ..._core.buffers import as_ints, floats, grown, ints
from ...geometry.polygon import Polygon
from .cell_layout import CellLayout
from .clearance import BAND, LINE, ON_EDGE, SOLID, THIN, Clearance
from .pages import unclaimed

CLOSED = 1
CUT = 2
# A band has about this many cells, which take a tenth of a millisecond.
_COLLECTED = 16_000
_SOLID, _ON_EDGE, _LINE, _THIN, _BAND = SOLID, ON_EDGE, LINE, THIN, BAND


class Raster:
    """Scratch memory to draw on: `load` and `fill` outlines or `stroke` walls, and `collect` what was drawn."""

    def __init__(self, layout: CellLayout) -> None:
        self.layout = layout
        self.epsilon = self.layout.epsilon
        self.width = self.layout.width
        #: (ax, ay, bx, by) for each wall that is loaded.
        self.walls = floats(64)
        self.wall_count = self.ring = 0
        #: The answer of `collect`: (row, first column, column after the last, flags) for each run of like cells.
        self.runs = ints(64)
        self.shrink()
        #: The first and the last column that were drawn on in each row, and the same for the rows.
        self.firsts, self.lasts = ints(self.layout.height, self.width), ints(self.layout.height)
        self.first_row, self.last_row = self.layout.height, 0
        #: Counts the cells and walls looked at.
        self.work = 0
        self.unclip()

    def shrink(self) -> None:
        """Gives back the memory that a large drawing took."""
        # Summed along a row, these give the number of reasons why each cell is closed.
        self.changes = as_ints(unclaimed(self.layout.count, np.intc))
        self.cuts = as_ints(unclaimed(self.layout.count, np.uint8), np.uint8)

    def unclip(self) -> None:
        self.left, self.top, self.right, self.bottom = 1, 1, self.width - 1, self.layout.height - 1

    def clip(self, margin: float) -> None:
        """Draws from now on only in a window that holds the cells within `margin` of the loaded walls."""
        layout = self.layout
        low_u = low_v = 1e300
        high_u = high_v = -1e300
        for at in range(0, 4 * self.wall_count, 4):
            u, v = (
                layout.u_at(self.walls[at], self.walls[at + 1]),
                layout.v_at(self.walls[at], self.walls[at + 1]),
            )
            low_u, high_u, low_v, high_v = min(low_u, u), max(high_u, u), min(low_v, v), max(high_v, v)
        reach_u, reach_v = (
            self._reach(layout.u_x, layout.u_y, margin),
            self._reach(layout.v_x, layout.v_y, margin),
        )
        self.unclip()
        self.left, self.right = self._column(low_u - reach_u - 1), self._column(high_u + reach_u)
        self.top, self.bottom = self._row(low_v - reach_v - 1), self._row(high_v + reach_v)

    def load(self, polygon: Polygon, is_floor: bool) -> None:
        """Takes the polygon's edges as the walls. Its inside is their free side if it `is_floor`."""
        self.load_part(polygon, is_floor, 0, len(polygon.xy) // 2)

    def load_part(self, polygon: Polygon, is_floor: bool, first: int, most: int) -> None:
        """Takes at most so many edges, from the one that ends at vertex `first`. The parts must come in order."""
        layout = self.layout
        self.wall_count, ring = 0, self.ring if first else 0
        for vertex in range(first, min(first + most, len(polygon.xy) // 2)):
            ring += vertex == polygon.ends[ring]
            before = (
                polygon.ends[ring] - 1 if vertex == (polygon.ends[ring - 1] if ring else 0) else vertex - 1
            )
            a, b = (before, vertex) if is_floor else (vertex, before)
            self.load_wall(
                layout.plane_x(polygon.xy[2 * a]),
                layout.plane_y(polygon.xy[2 * a + 1]),
                layout.plane_x(polygon.xy[2 * b]),
                layout.plane_y(polygon.xy[2 * b + 1]),
            )
        self.ring = ring

    def load_wall(self, a_x: float, a_y: float, b_x: float, b_y: float) -> None:
        """Adds one to the walls, unless it has no length."""
        if a_x != b_x or a_y != b_y:
            at = 4 * self.wall_count
            if at + 4 > len(self.walls):
                self.walls = grown(self.walls, 2 * at)
            self.walls[at], self.walls[at + 1], self.walls[at + 2], self.walls[at + 3] = a_x, a_y, b_x, b_y
            self.wall_count += 1
            self.work += 1

    def fill(self, is_floor: bool) -> None:
        """Marks as CLOSED the cells whose centres lie inside the polygon that was loaded."""
        layout = self.layout
        sign = 1 if is_floor == layout.is_mirrored else -1
        for at in range(0, 4 * self.wall_count, 4):
            a_x, a_y, b_x, b_y = self.walls[at], self.walls[at + 1], self.walls[at + 2], self.walls[at + 3]
            a_u, a_v = layout.u_at(a_x, a_y), layout.v_at(a_x, a_y)
            b_u, b_v = layout.u_at(b_x, b_y), layout.v_at(b_x, b_y)
            for row in range(self._row(min(a_v, b_v) - 0.5), self._row(max(a_v, b_v) - 0.5)):
                u = a_u + (row + 0.5 - a_v) * (b_u - a_u) / (b_v - a_v)
                self._change(self._column(u - 0.5), row, sign if b_v > a_v else -sign)

    def stroke(self, a_x: float, a_y: float, b_x: float, b_y: float, role: int, body: Clearance) -> None:
        """Closes the cells that a solid wall enters, and the cells and moves on which the body would meet a wall."""
        layout = self.layout
        if body.is_box and layout.is_upright:
            # The box lies within its tiles, so only a thin wall can meet it and leave those open.
            inset = (
                0.0
                if role == _SOLID
                else body.hair
                if role == _ON_EDGE
                else body.slack
                if role == _LINE
                else 2 * _BAND
            )
            self._enter(a_x, a_y, b_x, b_y, inset)
            if role == _THIN:
                self._stroke_cell_by_cell(a_x, a_y, b_x, b_y, role, body)
        elif layout.is_square:
            if role == _SOLID:
                self._enter(a_x, a_y, b_x, b_y, 0.0)
            # Up to half a cell of clearance comes with a square's being all floor.
            if body.radius > (0.0 if role >= _LINE else 0.5):
                self._widen(a_x, a_y, b_x, b_y, body.radius)
                self._cut(a_x - 0.5, a_y - 0.5, body.radius)
                if role >= _LINE:
                    self._widen(b_x, b_y, b_x, b_y, body.radius)
                    self._cut(b_x - 0.5, b_y - 0.5, body.radius)
        elif role == _SOLID or body.radius > 0:
            self._stroke_cell_by_cell(a_x, a_y, b_x, b_y, role, body)

    def touch(self, point: Clearance) -> None:
        """Marks the cells whose centres lie on the loaded walls, which `fill` may miss. `point` has no size."""
        for at in range(0, 4 * self.wall_count, 4):
            self._stroke_cell_by_cell(
                self.walls[at], self.walls[at + 1], self.walls[at + 2], self.walls[at + 3], _ON_EDGE, point
            )

    def cut_tile(self, column: int, row: int, direction: int) -> None:
        """Cuts a move from a tile, for each body that takes the tile. One that is wide both ways needs no cuts."""
        layout = self.layout
        if min(layout.span_u, layout.span_v) == 1:
            for down in range(max(row - layout.span_v + 1, self.top), min(row + 1, self.bottom)):
                for across in range(max(column - layout.span_u + 1, self.left), min(column + 1, self.right)):
                    self._cut_move(across, down, direction)

    def has_drawing(self) -> bool:
        return self.first_row <= self.last_row

    def collect(self) -> int:
        """Moves a band of rows of what was drawn into `runs`, and gives how many numbers that holds."""
        size, began = 0, self.work
        while self.has_drawing() and self.work - began < _COLLECTED:
            row = self.first_row
            self.first_row += 1
            reasons = flags = 0
            for column in range(self.firsts[row], self.lasts[row] + 1):
                cell = row * self.width + column
                reasons += self.changes[cell]
                self.changes[cell] = 0
                now = self.cuts[cell] | (reasons > 0)
                if now > 1:
                    self.cuts[cell] = 0
                if now != flags:
                    if flags:
                        self.runs[size - 2] = column
                    if now:
                        if size + 4 > len(self.runs):
                            self.runs = grown(self.runs, 2 * size)
                        self.runs[size], self.runs[size + 1], self.runs[size + 3] = row, column, now
                        self.runs[size + 2] = column
                        size += 4
                    flags = now
            self.work += 1 + max(self.lasts[row] - self.firsts[row], 0)
            self.firsts[row], self.lasts[row] = self.width, 0
        if not self.has_drawing():
            self.first_row, self.last_row = self.layout.height, 0
        return size

    def _stroke_cell_by_cell(
        self, a_x: float, a_y: float, b_x: float, b_y: float, role: int, body: Clearance
    ) -> None:
        """For cells and bodies of any shape. The cells are tested one at a time."""
        layout, clearance = self.layout, body.radius
        slack = body.slack if role == _LINE else 0.0
        a_u, a_v = layout.u_at(a_x, a_y), layout.v_at(a_x, a_y)
        b_u, b_v = layout.u_at(b_x, b_y), layout.v_at(b_x, b_y)
        reach_u, reach_v = (
            self._reach(layout.u_x, layout.u_y, clearance),
            self._reach(layout.v_x, layout.v_y, clearance),
        )
        across, down = b_x - a_x, b_y - a_y
        # Cut short, a wall that ends on a cell's edge does not enter that cell.
        inset = min(100 * self.epsilon / math.sqrt(across * across + down * down), 0.25)
        for row in range(self._row(min(a_v, b_v) - reach_v - 0.5), self._row(max(a_v, b_v) + reach_v - 0.5)):
            top_u, bottom_u = a_u, b_u
            if math.fabs(b_v - a_v) > 1:
                top_u = a_u + min(max((row + 0.5 - reach_v - a_v) / (b_v - a_v), 0.0), 1.0) * (b_u - a_u)
                bottom_u = a_u + min(max((row + 0.5 + reach_v - a_v) / (b_v - a_v), 0.0), 1.0) * (b_u - a_u)
            first = self._column(min(top_u, bottom_u) - reach_u - 0.5)
            for column in range(first, self._column(max(top_u, bottom_u) + reach_u - 0.5)):
                x, y = a_x - layout.centre_x(column, row), a_y - layout.centre_y(column, row)
                self.work += 1
                if (role == _SOLID and self._crosses_cell(x, y, across, down, inset)) or (
                    body.sweeps(x, y, across, down, 0, 0, slack)
                    if body.is_box
                    else self._is_near(-x, -y, across, down, clearance or self.epsilon)
                ):
                    self._change(column, row, 1)
                    self._change(column + 1, row, -1)
                for direction in range(4 if clearance > 0 else 0):
                    move_u, move_v = 1 if direction < 2 else 2 - direction, 1 if direction > 0 else 0
                    move_x = move_u * layout.across_x + move_v * layout.down_x
                    move_y = move_u * layout.across_y + move_v * layout.down_y
                    if (
                        body.sweeps(x, y, across, down, move_x, move_y, slack)
                        if body.is_box
                        else self._is_near(x, y, move_x, move_y, clearance)
                    ):
                        self._cut_move(column, row, direction)

    def _crosses_cell(self, x: float, y: float, across: float, down: float, inset: float) -> bool:
        """Whether a segment, less the share `inset` at each end, enters a cell whose centre is (0, 0)."""
        enters, leaves = inset, 1 - inset
        for side in range(self.layout.sides):
            normal_x, normal_y = self.layout.normals[2 * side], self.layout.normals[2 * side + 1]
            limit = 1 - self.epsilon * (math.fabs(normal_x) + math.fabs(normal_y))
            start, rate = x * normal_x + y * normal_y, across * normal_x + down * normal_y
            if rate != 0:
                first, last = (-limit - start) / rate, (limit - start) / rate
                enters, leaves = max(enters, min(first, last)), min(leaves, max(first, last))
            elif math.fabs(start) >= limit:
                return False
        return enters < leaves

    def _is_near(self, x: float, y: float, across: float, down: float, clearance: float) -> bool:
        """Whether (x, y) is within the clearance of the segment from (0, 0) to (across, down)."""
        share = min(max((x * across + y * down) / (across * across + down * down), 0.0), 1.0)
        x, y = x - share * across, y - share * down
        return x * x + y * y < clearance * clearance

    def _reach(self, by_x: float, by_y: float, clearance: float) -> float:
        """Along one axis of the lattice: how far from a wall a cell's centre may be, if the wall affects it."""
        return 1.01 + clearance * math.sqrt(by_x * by_x + by_y * by_y)

    def _enter(self, a_x: float, a_y: float, b_x: float, b_y: float, inset: float) -> None:
        """On upright tiles: closes the cells whose tiles the wall enters by more than `inset`."""
        layout = self.layout
        half_u = layout.span_u / 2.0 - (inset * layout.u_x + self.epsilon)
        half_v = layout.span_v / 2.0 - (inset * layout.v_y + self.epsilon)
        # Cell centres are whole here.
        a_u, a_v = (a_x - layout.zero_x) * layout.u_x - 0.5, (a_y - layout.zero_y) * layout.v_y - 0.5
        b_u, b_v = (b_x - layout.zero_x) * layout.u_x - 0.5, (b_y - layout.zero_y) * layout.v_y - 0.5
        low, high, top_u, bottom_u = min(a_v, b_v), max(a_v, b_v), a_u, b_u
        for row in range(self._row(low - half_v), self._row(high + half_v)):
            if high - low > self.epsilon:
                slope = (b_u - a_u) / (b_v - a_v)
                top_u = a_u + (max(low, row - half_v) - a_v) * slope
                bottom_u = a_u + (min(high, row + half_v) - a_v) * slope
            self._close(row, min(top_u, bottom_u) - half_u, max(top_u, bottom_u) + half_u)

    def _widen(self, a_x: float, a_y: float, b_x: float, b_y: float, clearance: float) -> None:
        """Closes the centres beside the wall and around its first end. The next wall has the other end."""
        across, down = b_x - a_x, b_y - a_y
        length = math.sqrt(across * across + down * down)
        for row in range(self._row(a_y - clearance - 0.5), self._row(a_y + clearance - 0.5)):
            drop = row + 0.5 - a_y
            half = math.sqrt(max(clearance * clearance - drop * drop, 0.0))
            self._close(row, a_x - half - 0.5, a_x + half - 0.5)
        if length == 0:
            return
        reach = clearance * math.fabs(across) / length
        for row in range(self._row(min(a_y, b_y) - reach - 0.5), self._row(max(a_y, b_y) + reach - 0.5)):
            # The row meets the rectangle along the wall where it is in both of the rectangle's strips.
            drop = row + 0.5 - a_y
            low, high = -1e300, 1e300
            if down != 0:
                middle, half = drop * across / down, clearance * length / math.fabs(down)
                low, high = middle - half, middle + half
            if across != 0:
                first, last = -drop * down / across, (length * length - drop * down) / across
                low, high = max(low, min(first, last)), min(high, max(first, last))
            self._close(row, a_x + low - 0.5, a_x + high - 0.5)

    def _cut(self, x: float, y: float, clearance: float) -> None:
        """Cuts the move nearest to a corner on each line of moves near it. Cell centres are whole here."""
        reach = clearance + 2
        if not (self.left - reach < x < self.right + reach and self.top - reach < y < self.bottom + reach):
            return
        for direction in range(4):
            move_x = 1 if direction < 2 else 2 - direction
            move_y = 1 if direction > 0 else 0
            squared = move_x * move_x + move_y * move_y
            middle = x - y * move_x if move_y else y
            half = clearance * math.sqrt(squared)
            first, last = int(math.floor(middle - half)), int(math.ceil(middle + half))  # noqa: RUF046
            for line in range(first + 1, last):
                column, row = line * move_y, line * (1 - move_y)
                along = int(math.floor(((x - column) * move_x + (y - row) * move_y) / squared))  # noqa: RUF046
                column += along * move_x
                row += along * move_y
                if self.left <= column < self.right and self.top <= row < self.bottom:
                    self._cut_move(column, row, direction)

    def _cut_move(self, column: int, row: int, direction: int) -> None:
        self.cuts[row * self.width + column] |= CUT << direction
        self._change(column, row, 0)
        self._change(column + 1, row, 0)

    def _close(self, row: int, low: float, high: float) -> None:
        """Closes the row's cells whose columns lie between the two."""
        if low < high:
            self._change(self._column(low), row, 1)
            self._change(self._column(high), row, -1)

    def _change(self, column: int, row: int, reasons: int) -> None:
        self.changes[row * self.width + column] += reasons
        self.firsts[row], self.lasts[row] = min(self.firsts[row], column), max(self.lasts[row], column)
        self.first_row, self.last_row = min(self.first_row, row), max(self.last_row, row)

    def _row(self, v: float) -> int:
        """The first row after `v`, held to the window."""
        return int(min(max(v + 1, self.top), self.bottom))

    def _column(self, u: float) -> int:
        """The first column after `u`, held to the window."""
        return int(min(max(u + 1, self.left), self.right))
