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
from .journal import Backlog, Journal
from .occupancy import Occupancy
from .raster import Raster

# For each sector, the (u, v) of one more depth, and that of one more place along a row.
_SQUARE_SECTORS = (1, 0, 0, 1, -1, 0, 0, 1, 0, 1, 1, 0, 0, -1, 1, 0)
_HEXAGON_SECTORS = (1, 0, -1, 1, 0, 1, -1, 0, -1, 1, 0, -1, -1, 0, 1, -1, 0, -1, 1, 0, 1, -1, 0, 1)
#: Up to this many cells, a new array is made for each view. Beyond, clearing one would take longer than the view.
_MOST_CLEARED = 512 * 512
_MOST_CANVASES = 8


class Canvas:
    """The memory behind one view of a large grid, which serves again once nothing refers to that view."""

    def __init__(self, size: int) -> None:
        self.memory = np.zeros(size, np.uint8)
        self.cells = as_ints(self.memory, np.uint8)
        #: Every array that is made from this one refers to it.
        self.frozen = np.frombuffer(self.memory.data.toreadonly(), bool)
        self.unused_references = sys.getrefcount(self.frozen)
        #: The places that are set.
        self.marked = ints(1024)
        self.count = 0


class Sight:
    """A cell is opaque unless all of it is floor and clear of the obstacles that block sight."""

    def __init__(self, journal: Journal, raster: Raster, floor: Polygon) -> None:
        self.backlog = Backlog(journal)
        self.occupancy = Occupancy(raster, floor, 0.0)
        self.occupancy.raster.shrink()
        self.layout = self.occupancy.layout
        self.flags = self.occupancy.flags
        self.sectors = as_ints(_HEXAGON_SECTORS if self.layout.is_hexagonal else _SQUARE_SECTORS)
        #: The rows that wait: depth, and the least and the greatest slope as (numerator, denominator).
        self.rows = ints(5 * 64)
        self.waiting = 0
        self.canvases: list[Canvas] = []
        self.canvas: Canvas | None = None
        self.seen = as_ints([0], np.uint8)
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
                    self.occupancy.block(patch.key, patch.polygon, 0.0)

    def view(self, x: float, y: float, distance: float) -> NDArray[np.bool_]:
        """The cells seen from the one at a place on the plane, whose centres are within `distance` of its centre."""
        layout = self.layout
        array: Any
        if layout.rows * layout.columns <= _MOST_CLEARED:
            array = np.zeros(layout.rows * layout.columns, bool)
            self.seen = array.view(np.uint8).data
        else:
            self.canvas = canvas = self._clean_canvas()
            self.seen, array = canvas.cells, canvas.frozen
        if layout.cell_at(x, y) >= 0 and layout.index(layout.found_u, layout.found_v) >= 0:
            self.column, self.row = layout.found_u, layout.found_v
            self.limit = (distance + layout.epsilon) * (distance + layout.epsilon)
            self._mark(self.column, self.row)
            for at in range(0, len(self.sectors), 4):
                self.out_u, self.out_v = self.sectors[at], self.sectors[at + 1]
                self.along_u, self.along_v = self.sectors[at + 2], self.sectors[at + 3]
                self._scan_sector()
        self.canvas = None
        return array.reshape(layout.rows, layout.columns)  # type: ignore[no-any-return]

    def _clean_canvas(self) -> Canvas:
        for canvas in self.canvases:
            if sys.getrefcount(canvas.frozen) == canvas.unused_references:
                for at in range(canvas.count):
                    canvas.cells[canvas.marked[at]] = 0
                canvas.count = 0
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
        self.waiting = 0
        self._push(1, 0 if layout.is_hexagonal else -1, 1, 1, 1)
        while self.waiting:
            self.waiting -= 5
            at = self.waiting
            depth = self.rows[at]
            room = self.limit - gap_squared * depth * depth
            if room >= 0:
                half = math.sqrt(room / squared)
                self._scan_row(
                    depth,
                    self.rows[at + 1],
                    self.rows[at + 2],
                    self.rows[at + 3],
                    self.rows[at + 4],
                    depth * nearest - half,
                    depth * nearest + half,
                )

    def _scan_row(
        self, depth: int, low: int, low_over: int, high: int, high_over: int, least: float, most: float
    ) -> None:
        """Scans the slopes from low / low_over to high / high_over. Places from `least` to `most` are close enough."""
        layout = self.layout
        # Both are rounded to the nearest place, and inward at a tie. Adding `depth` keeps each dividend positive.
        first = (2 * depth * (low + low_over) + low_over) // (2 * low_over) - depth
        last = depth - (2 * depth * (high_over - high) + high_over) // (2 * high_over)
        column = self.column + depth * self.out_u + first * self.along_u
        row = self.row + depth * self.out_v + first * self.along_v
        was_clear = False
        for place in range(first, last + 1):
            is_inside = 0 <= column < layout.width and 0 <= row < layout.height
            is_clear = is_inside and not self.flags[row * layout.width + column]
            if least <= place <= most and (
                not is_clear or (place * low_over >= depth * low and place * high_over <= depth * high)
            ):
                self._mark(column, row)
            if is_clear and not was_clear and place > first:
                low, low_over = 2 * place - 1, 2 * depth
            elif was_clear and not is_clear:
                self._push(depth + 1, low, low_over, 2 * place - 1, 2 * depth)
            was_clear = is_clear
            column += self.along_u
            row += self.along_v
        if was_clear:
            self._push(depth + 1, low, low_over, high, high_over)

    def _push(self, depth: int, low: int, low_over: int, high: int, high_over: int) -> None:
        at = self.waiting
        if at + 5 > len(self.rows):
            self.rows = grown(self.rows, 2 * at)
        self.rows[at], self.rows[at + 1], self.rows[at + 2] = depth, low, low_over
        self.rows[at + 3], self.rows[at + 4] = high, high_over
        self.waiting += 5

    def _mark(self, column: int, row: int) -> None:
        layout = self.layout
        if layout.is_staggered:
            index = layout.index(column, row)
        else:
            is_tile = 0 < column <= layout.columns and 0 < row <= layout.rows
            index = (row - 1) * layout.columns + column - 1 if is_tile else -1
        if index >= 0:
            if self.canvas is not None:
                if self.canvas.count == len(self.canvas.marked):
                    self.canvas.marked = grown(self.canvas.marked, 2 * self.canvas.count)
                self.canvas.marked[self.canvas.count] = index
                self.canvas.count += 1
            self.seen[index] = 1
