"""Sight: the cells that can be seen from one, by symmetric shadowcasting.

The view is split into four sectors, or six on hexagons. Each is scanned in rows, outward. A row's cells lie side by
side at one *depth*, and a cell's *slope* is its place along the row over that depth. A clear cell is seen if the slope
of its centre is in view, which makes sight mutual. An opaque one is seen if any part of its width is.

Between two rows, *seals* narrow the view further: the thin walls along the cells' edges, and the joint between two
opaque cells that touch only at a corner. Each is a fixed line that stops sight from both sides.

      place  0   1
    depth 2  . | #      A joint runs from the end of one cell's middle line to the end of the other's.
    depth 1  # | .
"""

from __future__ import annotations

import math
import sys
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._core.buffers import as_ints, grown, ints
from ..geometry.polygon import Polygon, polygon_of
from ..scene.body_outline import BodyOutline
from ..scene.concealment import ConcealingArea, concealment_of
from ..scene.query_filter import COVERED, PLAIN
from ..scene.scene import Scene
from .cells import raster as marks
from .cells.backlog import Backlog
from .cells.occupancy import Occupancy
from .cells.raster import Raster

# For each sector, the (u, v) of one more depth, and that of one more place along a row.
_SQUARE_SECTORS = (1, 0, 0, 1, -1, 0, 0, 1, 0, 1, 1, 0, 0, -1, 1, 0)
_HEXAGON_SECTORS = (1, 0, -1, 1, 0, 1, -1, 0, -1, 1, 0, -1, -1, 0, 1, -1, 0, -1, 1, 0, 1, -1, 0, 1)
#: Up to this many cells, a new array is made for each view. Beyond, clearing one would take longer than the view.
_MOST_CLEARED = 512 * 512
_MOST_CANVASES = 8
CLOSED, CUT = marks.CLOSED, marks.CUT
_ARRAY, _BOOL = np.ndarray, np.dtype(bool)


class Canvas:
    """The memory behind one view of a large grid, which serves again once nothing refers to that view."""

    def __init__(self, size: int) -> None:
        self.cells = bytearray(size)
        #: Every array that is made from this one refers to it.
        self.frozen = np.frombuffer(memoryview(self.cells).toreadonly(), bool)
        self.unused_references = sys.getrefcount(self.frozen)
        #: The first column and row, and the last, of a box around the places that are set.
        self.left = self.top = self.right = self.bottom = 0


class Sight:
    """A cell is opaque unless all of it is floor and clear of what blocks sight."""

    def __init__(self, scene: Scene, raster: Raster, floor: Polygon) -> None:
        self.backlog = Backlog(scene)
        self.occupancy = Occupancy(raster, BodyOutline())
        for _ in self.occupancy.lay(floor):
            pass
        self.occupancy.raster.shrink()
        self.layout = self.occupancy.layout
        self.flags = self.occupancy.flags
        self.sectors = as_ints(_HEXAGON_SECTORS if self.layout.is_hexagonal else _SQUARE_SECTORS)
        #: The rows that wait: depth; the least and the greatest slope as (numerator, denominator); and for each of
        #: those, 1 if it is itself out of view.
        self.rows = ints(7 * 64)
        #: The least and the greatest slope of the seal at hand.
        self.seal_low = self.seal_low_over = self.seal_high = self.seal_high_over = 0
        self.has_thin_walls = False
        self.concealment = concealment_of(scene)
        self.concealment_version = -1
        #: The concealing areas that it has taken up, and their outlines. All are opaque but the one with `own_key`.
        self.areas: dict[int, Polygon] = {}
        self.has_areas = False
        self.own_key = 0
        #: For each cell, the key of the area that its centre is in, or 0. It is empty until there is an area.
        self.area_keys = ints(0)
        self.waiting = 0
        #: By depth in the sector at hand: the first and the last place that are within the distance.
        self.spans = ints(2 * (self.layout.width + self.layout.height))
        self.canvases: list[Canvas] = []
        self.canvas: Canvas | None = None
        self.seen = bytearray()
        self.shape = (self.layout.rows, self.layout.columns)
        #: The cell that looks, the sector, and the square of the distance on the plane.
        self.column = self.row = self.out_u = self.out_v = self.along_u = self.along_v = 0
        self.limit = 0.0
        #: What one more depth adds to a cell's number.
        self.out = 0
        #: The range in moves, and what a place along a row adds to a cell's moves: 1 with no diagonal moves, or 0.
        self.moves = self.side_moves = 0

    def catch_up(self) -> None:
        if self.backlog.take():
            for patch in self.backlog.removed:
                self.occupancy.unblock(patch.key)
            for patch in self.backlog.added:
                if patch.kind == PLAIN:
                    self.occupancy.add_floor(patch.polygon)
                elif patch.kind == COVERED and patch.blocks_sight:
                    self.occupancy.block(patch.key, patch.polygon, None)
            self.concealment.catch_up()
            if self.concealment_version != self.concealment.version:
                self._take_up_areas()

    def _take_up_areas(self) -> None:
        """In the occupancy, an area's key is negated, which sets it apart from the obstacles'."""
        self._stand_in(0)
        areas: dict[int, ConcealingArea] = {area.key: area for area in self.concealment.areas}
        if areas and not len(self.area_keys):
            self.area_keys = ints(self.layout.count)
        for key in self.areas.keys() - areas.keys():
            self.occupancy.unblock(-key)
            self._paint_area(self.areas.pop(key), 0)
        for key in sorted(areas.keys() - self.areas.keys()):
            self.areas[key] = polygon_of(areas[key].shape)
            self.occupancy.block(-key, self.areas[key], None)
            self._paint_area(self.areas[key], key)
        self.has_areas = bool(areas)
        self.concealment_version = self.concealment.version

    def _paint_area(self, polygon: Polygon, key: int) -> None:
        raster = self.occupancy.raster
        raster.load(polygon, False)
        raster.fill(False)
        while raster.has_drawing():
            for at in range(0, raster.collect(), 4):
                start = raster.runs[at] * self.layout.width
                for cell in range(start + raster.runs[at + 1], start + raster.runs[at + 2]):
                    self.area_keys[cell] = key

    def _stand_in(self, key: int) -> None:
        """Makes that area clear, and the one before it opaque again."""
        if key != self.own_key:
            if self.own_key:
                self.occupancy.block(-self.own_key, self.areas[self.own_key], None)
            self.occupancy.unblock(-key)
            self.own_key = key

    def view(self, x: float, y: float, distance: float, moves: int, diagonal: bool) -> NDArray[np.bool_]:
        """The cells seen from the one at a place on the plane, within `distance` of its centre and that many moves."""
        layout = self.layout
        array: Any
        if layout.rows * layout.columns <= _MOST_CLEARED:
            self.seen = bytearray(layout.rows * layout.columns)
            array = _ARRAY(self.shape, _BOOL, self.seen)
        else:
            self.canvas = canvas = self._clean_canvas()
            self.seen, array = canvas.cells, canvas.frozen.reshape(self.shape)
            canvas.left, canvas.top, canvas.right, canvas.bottom = layout.columns, layout.rows, -1, -1
        if layout.cell_at(x, y) >= 0 and layout.index(layout.found_u, layout.found_v) >= 0:
            self.column, self.row = layout.found_u, layout.found_v
            self.limit = (distance + layout.epsilon) * (distance + layout.epsilon)
            self.moves, self.side_moves = moves, not diagonal
            self.has_thin_walls = self.occupancy.walls.has_thin
            if self.has_areas:
                self._stand_in(self.area_keys[self.row * layout.width + self.column])
            self._mark(self.column, self.row, 1)
            for at in range(0, len(self.sectors), 4):
                self.out_u, self.out_v = self.sectors[at], self.sectors[at + 1]
                self.along_u, self.along_v = self.sectors[at + 2], self.sectors[at + 3]
                self._scan_sector()
        self.canvas = None
        return array  # type: ignore[no-any-return]

    def _clean_canvas(self) -> Canvas:
        layout = self.layout
        for canvas in self.canvases:
            if sys.getrefcount(canvas.frozen) == canvas.unused_references:
                for row in range(max(canvas.top, 0), min(canvas.bottom + 1, layout.rows)):
                    start = row * layout.columns
                    for at in range(
                        start + max(canvas.left, 0), start + min(canvas.right + 1, layout.columns)
                    ):
                        canvas.cells[at] = 0
                return canvas
        canvas = Canvas(self.layout.rows * self.layout.columns)
        self.canvases = [canvas, *self.canvases[: _MOST_CANVASES - 1]]
        return canvas

    def _scan_sector(self) -> None:
        layout = self.layout
        out_x = self.out_u * layout.across_x + self.out_v * layout.down_x
        out_y = self.out_u * layout.across_y + self.out_v * layout.down_y
        along_x = self.along_u * layout.across_x + self.along_v * layout.down_x
        along_y = self.along_u * layout.across_y + self.along_v * layout.down_y
        # The line of a row comes nearest at the place `depth * nearest`, and is then `depth * gap` away.
        squared = along_x * along_x + along_y * along_y
        nearest = -(out_x * along_x + out_y * along_y) / squared
        gap_squared = out_x * out_x + out_y * out_y - nearest * nearest * squared
        self.waiting = known = 0
        self._push(1, 0 if layout.is_hexagonal else -1, 1, 1, 1, 0, 0)
        eye, self.out = self.row * layout.width + self.column, self.out_v * layout.width + self.out_u
        if self.flags[eye + self.out] or self.has_thin_walls:
            self._seal_run(0, 0, 0, eye)
        while self.waiting:
            self.waiting -= 7
            at = self.waiting
            depth = self.rows[at]
            if depth > known:
                room = self.limit - gap_squared * depth * depth
                if room < 0 or depth > self.moves:
                    continue
                known, half = depth, math.sqrt(room / squared)
                widest = min(self.moves - depth, depth) if self.side_moves else depth
                self.spans[2 * depth] = int(min(max(math.ceil(depth * nearest - half), -widest), widest + 1))
                self.spans[2 * depth + 1] = int(
                    max(min(math.floor(depth * nearest + half), widest), -widest - 1)
                )
            if depth:
                self._scan_row(depth, at)

    def _scan_row(self, depth: int, at: int) -> None:
        """Scans the slopes of a row that waited."""
        low, low_over, high, high_over = (
            self.rows[at + 1],
            self.rows[at + 2],
            self.rows[at + 3],
            self.rows[at + 4],
        )
        lacks_low, lacks_high = self.rows[at + 5], self.rows[at + 6]
        layout = self.layout
        # Both are rounded to the nearest place, and inward at a tie. Adding `depth` keeps each dividend positive.
        first = (2 * depth * (low + low_over) + low_over) // (2 * low_over) - depth
        last = depth - (2 * depth * (high_over - high) + high_over) // (2 * high_over)
        # The places whose centres are close enough. No wall more than one place beyond those hides any that are.
        first_near = min(max(self.spans[2 * depth], first), last + 1)
        last_near = max(min(self.spans[2 * depth + 1], last), first - 1)
        start, stop = max(first, first_near - 1), min(last, last_near + 1) + 1
        # A clear cell at either end is not seen if its centre lies outside the slopes.
        first_clear = max(first_near, first + (first * low_over < depth * low + lacks_low))
        last_clear = min(last_near, last - (last * high_over > depth * high - lacks_high))
        column, row = self.column + depth * self.out_u, self.row + depth * self.out_v
        while start < stop and not self._is_inside(column + start * self.along_u, row + start * self.along_v):
            start += 1
        while start < stop and not self._is_inside(
            column + (stop - 1) * self.along_u, row + (stop - 1) * self.along_v
        ):
            stop -= 1
        zero, offset = row * layout.width + column, self.along_v * layout.width + self.along_u
        seen_from, seen_to, place = max(first_near, start), min(last_near, stop - 1), start
        closed = CLOSED  # a local, which the compiler keeps in a register
        while place < stop:
            if self.flags[zero + place * offset] & closed:
                place += 1
                continue
            if place > first:
                low, low_over, lacks_low = 2 * place - 1, 2 * depth, 0
            begun = place
            seen_from += place == seen_from and place < first_clear
            while place < stop and not self.flags[zero + place * offset] & closed:
                place += 1
            seen_to -= place - 1 == seen_to and seen_to > last_clear
            if place <= last:
                self._push(depth + 1, low, low_over, 2 * place - 1, 2 * depth, lacks_low, 0)
            else:
                self._push(depth + 1, low, low_over, high, high_over, lacks_low, lacks_high)
            # A joint has an opaque cell behind one end of the run.
            behind = (
                self.flags[zero + begun * offset + self.out]
                | self.flags[zero + (place - 1) * offset + self.out]
            )
            if behind or self.has_thin_walls:
                self._seal_run(depth, begun, place - 1, zero)
        if seen_from <= seen_to:
            self._mark(
                column + seen_from * self.along_u, row + seen_from * self.along_v, seen_to - seen_from + 1
            )

    def _seal_run(self, depth: int, first: int, last: int, zero: int) -> None:
        """Takes the seals behind a run of clear cells out of the row that was pushed last. `zero` is at place 0."""
        layout = self.layout
        along, out = self.along_v * layout.width + self.along_u, self.out
        base = self.waiting - 7
        if self.has_thin_walls:
            for place in range(first - 1, last + 1):
                if layout.is_hexagonal:
                    self._seal_hexagon(base, depth, place, zero + place * along, along, out)
                else:
                    self._seal_corner(base, depth, place, zero + place * along, along, out)
        elif not layout.is_hexagonal:
            self._seal_corner(base, depth, first - 1, zero + (first - 1) * along, along, out)
            self._seal_corner(base, depth, last, zero + last * along, along, out)

    def _seal_corner(self, base: int, depth: int, place: int, cell: int, along: int, out: int) -> None:
        """Takes the corner between a cell, the next in its row, and the two behind them. It counts in half cells."""
        here = self.flags[cell] & CLOSED if depth or place else 0
        beside = self.flags[cell + along] & CLOSED if depth or place + 1 else 0
        behind, across = self.flags[cell + out] & CLOSED, self.flags[cell + along + out] & CLOSED
        near = far = left = right = False
        if self.has_thin_walls:
            near, far = self._is_walled(cell, along), self._is_walled(cell + out, along)
            left, right = self._is_walled(cell, out), self._is_walled(cell + along, out)
        if near or far or left or right or (here == across and beside == behind and here != beside):
            self._begin_seal(2 * place + 1, 2 * depth + 1)
            if near or here or beside:
                self._extend_seal(2 * place + 1, 2 * depth)
            if far or behind or across:
                self._extend_seal(2 * place + 1, 2 * depth + 2)
            if left:
                self._extend_seal(2 * place, 2 * depth + 1)
            if right:
                self._extend_seal(2 * place + 2, 2 * depth + 1)
            self._cut_rows(base)

    def _seal_hexagon(self, base: int, depth: int, place: int, cell: int, along: int, out: int) -> None:
        """Takes both ends of the edge between a cell and the one a place and a depth on. It counts in sixths."""
        across = cell + along + out
        for is_beside in range(2):
            # The third cell at that end is the next in the row, or the one behind.
            step = along if is_beside else out
            if not 0 <= cell + step < len(self.flags):  # that end lies beyond the border of closed cells
                continue
            x, y = 6 * (place + is_beside), 6 * (depth + 1 - is_beside)
            near, far = self._is_walled(cell, step), self._is_walled(cell + step, along + out - step)
            middle = self._is_walled(cell, along + out)
            if near or far or middle:
                self._begin_seal(6 * place + 2 + 2 * is_beside, 6 * depth + 4 - 2 * is_beside)
                if near:
                    self._extend_seal(6 * place + 3 * is_beside, 6 * depth + 3 - 3 * is_beside)
                if far:
                    self._extend_seal(6 * place + 3 + 3 * is_beside, 6 * depth + 6 - 3 * is_beside)
                if middle:
                    self._extend_seal(6 * place + 3, 6 * depth + 3)
                if self.flags[cell] & CLOSED and (depth or place):
                    self._extend_seal(place, depth)
                if self.flags[cell + step] & CLOSED and (x or y):
                    self._extend_seal(x, y)
                if self.flags[across] & CLOSED:
                    self._extend_seal(place + 1, depth + 1)
                self._cut_rows(base)

    def _is_walled(self, cell: int, step: int) -> bool:
        """Whether a thin wall lies between a cell and its neighbour `cell + step`."""
        if step < 0:
            cell, step = cell + step, -step
        return self.flags[cell] & CUT << (0 if step == 1 else 2 if step == self.layout.width else 3) != 0

    def _begin_seal(self, place: int, depth: int) -> None:
        self.seal_low = self.seal_high = place
        self.seal_low_over = self.seal_high_over = depth

    def _extend_seal(self, place: int, depth: int) -> None:
        if place * self.seal_low_over < self.seal_low * depth:
            self.seal_low, self.seal_low_over = place, depth
        if place * self.seal_high_over > self.seal_high * depth:
            self.seal_high, self.seal_high_over = place, depth

    def _cut_rows(self, base: int) -> None:
        """Takes the seal's slopes, and both its ends, out of the rows from `base` on. An empty row gets depth 0."""
        for at in range(base, self.waiting, 7):
            # Positive if the row has slopes below the seal's, and above.
            below = self.seal_low * self.rows[at + 2] - self.rows[at + 1] * self.seal_low_over
            above = self.rows[at + 3] * self.seal_high_over - self.seal_high * self.rows[at + 4]
            if (
                self.rows[at] == 0
                or self.seal_low * self.rows[at + 4] > self.rows[at + 3] * self.seal_low_over
                or self.seal_high * self.rows[at + 2] < self.rows[at + 1] * self.seal_high_over
            ):
                continue
            if above > 0:
                high, high_over, lacks_high = self.rows[at + 3], self.rows[at + 4], self.rows[at + 6]
                self._push(self.rows[at], self.seal_high, self.seal_high_over, high, high_over, 1, lacks_high)
            if below > 0:
                self.rows[at + 3], self.rows[at + 4], self.rows[at + 6] = self.seal_low, self.seal_low_over, 1
            else:
                self.rows[at] = 0

    def _is_inside(self, column: int, row: int) -> bool:
        return 0 < column < self.layout.width - 1 and 0 < row < self.layout.height - 1

    def _mark(self, column: int, row: int, count: int) -> None:
        """Marks cells as seen, from this one along the row, but for those that an area conceals."""
        layout = self.layout
        self._widen_box(column, row)
        self._widen_box(column + (count - 1) * self.along_u, row + (count - 1) * self.along_v)
        if layout.is_staggered or self.has_areas:
            for place in range(count):
                u, v = column + place * self.along_u, row + place * self.along_v
                index = layout.index(u, v)
                key = self.area_keys[v * layout.width + u] if self.has_areas else 0
                if index >= 0 and key in (0, self.own_key):
                    self.seen[index] = 1
        else:
            index, offset = (
                (row - 1) * layout.columns + column - 1,
                self.along_v * layout.columns + self.along_u,
            )
            seen = self.seen  # compiled, a pointer that is read once
            for place in range(count):
                seen[index + place * offset] = 1

    def _push(
        self, depth: int, low: int, low_over: int, high: int, high_over: int, lacks_low: int, lacks_high: int
    ) -> None:
        at = self.waiting
        if at + 7 > len(self.rows):
            self.rows = grown(self.rows, 2 * at)
        self.rows[at], self.rows[at + 1], self.rows[at + 2] = depth, low, low_over
        self.rows[at + 3], self.rows[at + 4] = high, high_over
        self.rows[at + 5], self.rows[at + 6] = lacks_low, lacks_high
        self.waiting += 7

    def _widen_box(self, column: int, row: int) -> None:
        """Notes a cell at the end of a row. A staggered row's other cells may lie one tile to its side."""
        if self.canvas is not None:
            self.layout.index(column, row)
            x, y = self.layout.tile_x - self.layout.first_x, self.layout.tile_y - self.layout.first_y
            self.canvas.left, self.canvas.right = min(self.canvas.left, x - 1), max(self.canvas.right, x + 1)
            self.canvas.top, self.canvas.bottom = min(self.canvas.top, y - 1), max(self.canvas.bottom, y + 1)
