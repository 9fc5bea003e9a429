"""Sight: the cells that can be seen from one, by symmetric shadowcasting.

The view is split into four sectors, or six on hexagons. Each is scanned in rows, outward. A row's cells lie side by
side at one *depth*, and a cell's *slope* is its place along the row over that depth. A clear cell is seen if the slope
of its centre is in view, which makes sight mutual. An opaque one is seen if any part of its width is.
"""

from __future__ import annotations

import math
import sys
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._core.buffers import as_ints, grown, ints
from ..geometry.polygon import Polygon
from ..scene.query_filter import COVERED, PLAIN
from ..scene.scene import Scene
from .cells.backlog import Backlog
from .cells.occupancy import Occupancy
from .cells.raster import Raster

# For each sector, the (u, v) of one more depth, and that of one more place along a row.
_SQUARE_SECTORS = (1, 0, 0, 1, -1, 0, 0, 1, 0, 1, 1, 0, 0, -1, 1, 0)
_HEXAGON_SECTORS = (1, 0, -1, 1, 0, 1, -1, 0, -1, 1, 0, -1, -1, 0, 1, -1, 0, -1, 1, 0, 1, -1, 0, 1)
#: Up to this many cells, a new array is made for each view. Beyond, clearing one would take longer than the view.
_MOST_CLEARED = 512 * 512
_MOST_CANVASES = 8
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
    """A cell is opaque unless all of it is floor and clear of the obstacles that block sight."""

    def __init__(self, scene: Scene, raster: Raster, floor: Polygon) -> None:
        self.backlog = Backlog(scene)
        self.occupancy = Occupancy(raster, floor, 0.0)
        self.occupancy.raster.shrink()
        self.layout = self.occupancy.layout
        self.flags = self.occupancy.flags
        self.sectors = as_ints(_HEXAGON_SECTORS if self.layout.is_hexagonal else _SQUARE_SECTORS)
        #: The rows that wait: depth, and the least and the greatest slope as (numerator, denominator).
        self.rows = ints(5 * 64)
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

    def catch_up(self) -> None:
        if self.backlog.take():
            for patch in self.backlog.removed:
                self.occupancy.unblock(patch.key)
            for patch in self.backlog.added:
                if patch.kind == PLAIN:
                    self.occupancy.add_floor(patch.polygon)
                elif patch.kind == COVERED and patch.blocks_sight:
                    self.occupancy.block(patch.key, patch.polygon, None)

    def view(self, x: float, y: float, distance: float) -> NDArray[np.bool_]:
        """The cells seen from the one at a place on the plane, whose centres are within `distance` of its centre."""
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
        self._push(1, 0 if layout.is_hexagonal else -1, 1, 1, 1)
        while self.waiting:
            self.waiting -= 5
            at = self.waiting
            depth = self.rows[at]
            if depth > known:
                room = self.limit - gap_squared * depth * depth
                if room < 0:
                    continue
                known, half = depth, math.sqrt(room / squared)
                self.spans[2 * depth] = int(min(max(math.ceil(depth * nearest - half), -depth), depth + 1))
                self.spans[2 * depth + 1] = int(
                    max(min(math.floor(depth * nearest + half), depth), -depth - 1)
                )
            self._scan_row(depth, self.rows[at + 1], self.rows[at + 2], self.rows[at + 3], self.rows[at + 4])

    def _scan_row(self, depth: int, low: int, low_over: int, high: int, high_over: int) -> None:
        """Scans the slopes from low / low_over to high / high_over."""
        layout = self.layout
        # Both are rounded to the nearest place, and inward at a tie. Adding `depth` keeps each dividend positive.
        first = (2 * depth * (low + low_over) + low_over) // (2 * low_over) - depth
        last = depth - (2 * depth * (high_over - high) + high_over) // (2 * high_over)
        # The places whose centres are close enough. No wall more than one place beyond those hides any that are.
        first_near = min(max(self.spans[2 * depth], first), last + 1)
        last_near = max(min(self.spans[2 * depth + 1], last), first - 1)
        start, stop = max(first, first_near - 1), min(last, last_near + 1) + 1
        # A clear cell at either end is not seen if its centre lies outside the slopes.
        first_clear = max(first_near, first + (first * low_over < depth * low))
        last_clear = min(last_near, last - (last * high_over > depth * high))
        column, row = self.column + depth * self.out_u, self.row + depth * self.out_v
        while start < stop and not self._is_inside(column + start * self.along_u, row + start * self.along_v):
            start += 1
        while start < stop and not self._is_inside(
            column + (stop - 1) * self.along_u, row + (stop - 1) * self.along_v
        ):
            stop -= 1
        zero, offset = row * layout.width + column, self.along_v * layout.width + self.along_u
        seen_from, seen_to, place = max(first_near, start), min(last_near, stop - 1), start
        while place < stop:
            if self.flags[zero + place * offset]:
                place += 1
                continue
            if place > first:
                low, low_over = 2 * place - 1, 2 * depth
            seen_from += place == seen_from and place < first_clear
            while place < stop and not self.flags[zero + place * offset]:
                place += 1
            seen_to -= place - 1 == seen_to and seen_to > last_clear
            if place <= last:
                self._push(depth + 1, low, low_over, 2 * place - 1, 2 * depth)
            else:
                self._push(depth + 1, low, low_over, high, high_over)
        if seen_from <= seen_to:
            self._mark(
                column + seen_from * self.along_u, row + seen_from * self.along_v, seen_to - seen_from + 1
            )

    def _is_inside(self, column: int, row: int) -> bool:
        return 0 < column < self.layout.width - 1 and 0 < row < self.layout.height - 1

    def _mark(self, column: int, row: int, count: int) -> None:
        """Marks cells as seen, from this one along the row."""
        layout = self.layout
        self._widen_box(column, row)
        self._widen_box(column + (count - 1) * self.along_u, row + (count - 1) * self.along_v)
        if layout.is_staggered:
            for place in range(count):
                index = layout.index(column + place * self.along_u, row + place * self.along_v)
                if index >= 0:
                    self.seen[index] = 1
        else:
            index, offset = (
                (row - 1) * layout.columns + column - 1,
                self.along_v * layout.columns + self.along_u,
            )
            for place in range(count):
                self.seen[index + place * offset] = 1

    def _push(self, depth: int, low: int, low_over: int, high: int, high_over: int) -> None:
        at = self.waiting
        if at + 5 > len(self.rows):
            self.rows = grown(self.rows, 2 * at)
        self.rows[at], self.rows[at + 1], self.rows[at + 2] = depth, low, low_over
        self.rows[at + 3], self.rows[at + 4] = high, high_over
        self.waiting += 5

    def _widen_box(self, column: int, row: int) -> None:
        """Notes a cell at the end of a row. A staggered row's other cells may lie one tile to its side."""
        if self.canvas is not None:
            self.layout.index(column, row)
            x, y = self.layout.tile_x - self.layout.first_x, self.layout.tile_y - self.layout.first_y
            self.canvas.left, self.canvas.right = min(self.canvas.left, x - 1), max(self.canvas.right, x + 1)
            self.canvas.top, self.canvas.bottom = min(self.canvas.top, y - 1), max(self.canvas.bottom, y + 1)
