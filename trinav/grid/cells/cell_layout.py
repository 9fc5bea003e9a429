"""CellLayout: where a grid's cells lie, and the way between pixels, the plane, the lattice and tiles."""

from __future__ import annotations

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..._core.arguments import Point
from ..._core.buffers import as_floats, as_ints
from ...geometry.tiling import COLUMNS, Tiling
from .extent import check_size, extent_of, is_upright, tiles_under_box


class CellLayout:
    """The cells over a floor with the corners given. It never changes.

    With a box's `size`, a cell is a place for that box. On upright tiles the box takes `span_u` × `span_v` of them:
    the cell has the number of the top left one, and lies at the middle of them all.
    """

    width: int
    height: int
    count: int
    corner_x: float
    corner_y: float
    #: In pixels: what one more column adds to x and to y, and what one more row does.
    step_ux: float
    step_uy: float
    step_vx: float
    step_vy: float
    #: The tiles are shifted by this much on the lattice.
    shift_u: int
    shift_v: int
    #: The top left corner of the box around the cells, in pixels.
    origin_x: float
    origin_y: float
    #: On the plane: the lattice's two axes, its (0, 0), and what a unit of x or y adds to u and v.
    across_x: float
    across_y: float
    down_x: float
    down_y: float
    zero_x: float
    zero_y: float
    u_x: float
    u_y: float
    v_x: float
    v_y: float
    #: The answers of `cell_at` and of `index`.
    found_u: int
    found_v: int
    tile_x: int
    tile_y: int

    def __init__(
        self, tiling: Tiling, cell_size: float, points: NDArray[np.float64], size: Point | None = None
    ) -> None:
        self.tiling = tiling
        self.cell_size = cell_size
        self.is_square = tiling.across == (cell_size, 0) and tiling.down == (0, cell_size)
        self.is_hexagonal = len(tiling.corners) == 6
        self.is_staggered = bool(tiling.stagger)
        self.is_transposed = tiling.stagger == COLUMNS
        self.shifts_even = tiling.shifts_even
        if self.is_square:
            spans = np.ptp(points, axis=0).tolist()
            check_size(spans[0], spans[1], cell_size)
        #: Lengths below this, on the plane, are rounding errors.
        self.epsilon = max(1e-7, 16 * float(np.spacing(np.abs(points).max())) / cell_size)
        if self.epsilon > 0.01:
            raise ValueError(
                f"cell_size {cell_size:g} is too small to tell cells apart this far from (0, 0); "
                "use larger cells, or move the map nearer"
            )
        self.extent = extent_of(tiling, points, self.epsilon)
        left, top, right, bottom = self.extent
        check_size((right - left) * cell_size, (bottom - top) * cell_size, cell_size)
        #: The tile at [0, 0] in the arrays that users see, and the size of those.
        self.first_x, self.first_y = int(left), int(top)
        self.columns, self.rows = int(right - left), int(bottom - top)
        self._place_lattice()
        self.is_upright = is_upright(tiling)
        self.span_u = self.span_v = 1
        #: The tiles that a body takes, from its cell: (rows down, first column across, last column) for each row.
        self.footprint = as_ints([0, 0, 0])
        if size is not None and self.is_upright:
            self._span(size)
        elif size is not None:
            self.footprint = as_ints(tiles_under_box(tiling, size, self.width, self.height))
        self._numbers: NDArray[np.intc] | None = None

    def _place_lattice(self) -> None:
        tiling, size = self.tiling, self.cell_size
        self.shift_u = self.shift_v = 0
        # Two rows and columns at each edge, because a staggered map's second may jut out past its first.
        rim = []
        for column in np.clip([0, 1, self.columns - 2, self.columns - 1], 0, self.columns - 1).tolist():
            for row in np.clip([0, 1, self.rows - 2, self.rows - 1], 0, self.rows - 1).tolist():
                self._find_tile(self.first_x + column, self.first_y + row)
                rim.append((self.found_u, self.found_v))
        low, high = np.min(rim, axis=0), np.max(rim, axis=0)
        self.shift_u, self.shift_v = (1 - low).tolist()
        spans = (high - low + 1).tolist()
        check_size(spans[0] * size, spans[1] * size, size)
        self.width, self.height = spans[0] + 2, spans[1] + 2
        self.count = self.width * self.height
        axes, corners = np.array([tiling.across, tiling.down]), np.array(tiling.corners)
        self.step_ux, self.step_uy, self.step_vx, self.step_vy = axes.ravel().tolist()
        #: The pixel at (1, 1) on the lattice.
        corner = (tiling.centre - axes.sum(axis=0) / 2) + low @ axes
        self.corner_x, self.corner_y = corner.tolist()
        centres = (np.array(rim) - low + 0.5) @ axes
        first, last = centres.min(axis=0) + corners.min(axis=0), centres.max(axis=0) + corners.max(axis=0)
        self.origin_x, self.origin_y = (corner + first).tolist()
        self.plane_width, self.plane_height = np.round((last - first) / size + 2, 6).tolist()
        self.across_x, self.across_y, self.down_x, self.down_y = (axes / size).ravel().tolist()
        self.zero_x, self.zero_y = (1 - (first + axes.sum(axis=0)) / size).tolist()
        area = self.across_x * self.down_y - self.across_y * self.down_x
        self.is_mirrored = area < 0
        self.u_x, self.u_y = self.down_y / area, -self.down_x / area
        self.v_x, self.v_y = -self.across_y / area, self.across_x / area
        #: For each pair of opposite sides, the (x, y) whose product with an offset from the centre is ±1 there.
        self.sides = len(corners) // 2
        self.normals = as_floats(
            [np.linalg.solve(corners[side : side + 2] / size, [1, 1]) for side in range(self.sides)]
        )

    def _span(self, size: Point) -> None:
        """Shifts the lattice on the plane."""
        self.span_u = int(min(max(math.ceil(size[0] / self.step_ux - 1e-9), 1), self.columns + 1))
        self.span_v = int(min(max(math.ceil(size[1] / self.step_vy - 1e-9), 1), self.rows + 1))
        self.footprint = as_ints([(down, 0, self.span_u - 1) for down in range(self.span_v)])
        by_u, by_v = (self.span_u - 1) / 2.0, (self.span_v - 1) / 2.0
        self.corner_x, self.corner_y = (
            self.corner_x + by_u * self.step_ux,
            self.corner_y + by_v * self.step_vy,
        )
        self.zero_x, self.zero_y = self.zero_x + by_u * self.across_x, self.zero_y + by_v * self.down_y
        self.is_square = self.is_square and not by_u and not by_v

    def holds(self, points: NDArray[np.float64]) -> bool:
        """Whether floor with these corners needs no more cells."""
        left, top, right, bottom = extent_of(self.tiling, points, self.epsilon)
        extent = self.extent
        return bool(left >= extent[0] and top >= extent[1] and right <= extent[2] and bottom <= extent[3])

    def holds_box(self, left: float, top: float, right: float, bottom: float) -> bool:
        """A quick test, in pixels, that is true only where `holds` is."""
        return (
            self.is_upright
            and min(self.plane_x(left), self.plane_y(top)) >= 1
            and self.plane_x(right) <= self.plane_width - 1
            and self.plane_y(bottom) <= self.plane_height - 1
        )

    def plane_x(self, pixel: float) -> float:
        return (pixel - self.origin_x) / self.cell_size + 1

    def plane_y(self, pixel: float) -> float:
        return (pixel - self.origin_y) / self.cell_size + 1

    def pixel(self, x: float, y: float) -> Point:
        return (self.origin_x + (x - 1) * self.cell_size, self.origin_y + (y - 1) * self.cell_size)

    def u_at(self, x: float, y: float) -> float:
        return (x - self.zero_x) * self.u_x + (y - self.zero_y) * self.u_y

    def v_at(self, x: float, y: float) -> float:
        return (x - self.zero_x) * self.v_x + (y - self.zero_y) * self.v_y

    def centre_x(self, column: int, row: int) -> float:
        return self.zero_x + (column + 0.5) * self.across_x + (row + 0.5) * self.down_x

    def centre_y(self, column: int, row: int) -> float:
        return self.zero_y + (column + 0.5) * self.across_y + (row + 0.5) * self.down_y

    def centre(self, cell: int) -> Point:
        """In pixels."""
        column, row = cell % self.width, cell // self.width
        return (self.pixel_x(column, row), self.pixel_y(column, row))

    def pixel_x(self, column: int, row: int) -> float:
        """Of a cell's centre."""
        return self.corner_x + ((column - 0.5) * self.step_ux + (row - 0.5) * self.step_vx)

    def pixel_y(self, column: int, row: int) -> float:
        return self.corner_y + ((column - 0.5) * self.step_uy + (row - 0.5) * self.step_vy)

    def cell_at(self, x: float, y: float) -> int:
        """The cell that holds a place on the plane, or -1 beyond the ring. Sets `found_u` and `found_v`."""
        u, v = self.u_at(x, y), self.v_at(x, y)
        if not (0 <= u < self.width and 0 <= v < self.height):
            return -1
        self.found_u, self.found_v = int(u), int(v)
        if self.is_hexagonal:
            left, top = int(max(u - 0.5, 0.0)), int(max(v - 0.5, 0.0))
            least = 1e300
            for row in range(top, min(top + 2, self.height)):
                for column in range(left, min(left + 2, self.width)):
                    way_out = self.way_out(x - self.centre_x(column, row), y - self.centre_y(column, row))
                    if way_out <= least:
                        least, self.found_u, self.found_v = way_out, column, row
        return self.found_v * self.width + self.found_u

    def cell_at_pixel(self, x: float, y: float) -> int:
        """-1 outside the tiles."""
        cell = self.cell_at(self.plane_x(x), self.plane_y(y))
        return cell if cell >= 0 and self.index(self.found_u, self.found_v) >= 0 else -1

    def way_out(self, across: float, down: float) -> float:
        """For an offset from a cell's centre: 0 at the centre, and 1 on the cell's outline."""
        most = 0.0
        for side in range(self.sides):
            most = max(most, math.fabs(across * self.normals[2 * side] + down * self.normals[2 * side + 1]))
        return most

    def leaves(self, x: float, y: float, across: float, down: float) -> float:
        """The share, at most 1, after which a line from (x, y) leaves the cell whose centre is (0, 0)."""
        least = 1.0
        for side in range(self.sides):
            normal_x, normal_y = self.normals[2 * side], self.normals[2 * side + 1]
            start, rate = x * normal_x + y * normal_y, across * normal_x + down * normal_y
            if math.fabs(rate) > self.epsilon:
                least = min(least, (math.copysign(1.0, rate) - start) / rate)
        return least

    def indices_under(
        self, left: float, top: float, step: float, width: int, height: int
    ) -> NDArray[np.intc]:
        """`index` of the cell under each point of a picture whose points are `step` pixels apart."""
        picture = np.empty(width * height, np.intc)
        under = picture.data
        across = width * step / self.cell_size
        for row in range(height):
            y = self.plane_y(top + (row + 0.5) * step)
            column = 0
            while column < width:
                x = self.plane_x(left + (column + 0.5) * step)
                index, count = -1, 1
                if self.cell_at(x, y) >= 0:
                    u, v = self.found_u, self.found_v
                    index = self.index(u, v)
                    count += int(
                        max(self.leaves(x - self.centre_x(u, v), y - self.centre_y(u, v), across, 0), 0.0)
                        * width
                    )
                for at in range(row * width + column, row * width + min(column + count, width)):
                    under[at] = index
                column += count
        return picture.reshape(height, width)

    def cell_of_tile(self, x: int, y: int) -> int:
        """-1 for a tile that the grid does not have."""
        if not (0 <= x - self.first_x < self.columns and 0 <= y - self.first_y < self.rows):
            return -1
        self._find_tile(x, y)
        return self.found_v * self.width + self.found_u

    def tile_centre(self, x: int, y: int) -> Point:
        self._find_tile(x, y)
        return (self.pixel_x(self.found_u, self.found_v), self.pixel_y(self.found_u, self.found_v))

    def tile(self, cell: int) -> tuple[int, int]:
        self.index(cell % self.width, cell // self.width)
        return (self.tile_x, self.tile_y)

    def index(self, column: int, row: int) -> int:
        """A cell's place in the flat form of the arrays that users see, or -1. Sets `tile_x` and `tile_y`."""
        x, y = column - self.shift_u, row - self.shift_v
        if self.is_staggered:
            halves = 2 * x + y if self.is_hexagonal else x - y
            x, y = (halves + self.shifts_even) >> 1, y if self.is_hexagonal else x + y
            if self.is_transposed:
                x, y = y, x
        self.tile_x, self.tile_y = x, y
        x -= self.first_x
        y -= self.first_y
        return y * self.columns + x if 0 <= x < self.columns and 0 <= y < self.rows else -1

    def by_tile(self, values: Any) -> NDArray[Any]:
        """A value for each cell, in rows as users see them. It may share the values' memory."""
        cells = np.asarray(values)
        if not self.is_staggered:
            return cells.reshape(self.height, self.width)[1 : self.height - 1, 1 : self.width - 1]
        if self._numbers is None:
            numbers = np.empty(self.rows * self.columns, np.intc)
            view = numbers.data
            for y in range(self.rows):
                for x in range(self.columns):
                    view[y * self.columns + x] = self.cell_of_tile(x + self.first_x, y + self.first_y)
            self._numbers = numbers.reshape(self.rows, self.columns)
        return cells.take(self._numbers)

    def _find_tile(self, x: int, y: int) -> None:
        if self.is_transposed:
            x, y = y, x
        if self.is_staggered:
            halves = 2 * x + ((y + self.shifts_even) & 1) - self.shifts_even
            if self.is_hexagonal:
                x = (halves - y) >> 1
            else:
                x, y = (halves + y) >> 1, (y - halves) >> 1
        self.found_u, self.found_v = x + self.shift_u, y + self.shift_v
