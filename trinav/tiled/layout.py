"""Where a map's cells lie, in each of Tiled's orientations."""

from __future__ import annotations

import functools
import itertools
from abc import ABC, abstractmethod
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from .._core.arguments import Point
from ..errors import MapError
from ..geometry.contours import outline
from ..geometry.parts import Bounds
from ..geometry.tiling import COLUMNS, ROWS, Tiling
from . import limits
from .affine import IDENTITY, TRANSPOSE, Affine, shift, stretch
from .cells import Region


class Layout(ABC):
    """The geometry of a map's grid, in pixels as Tiled draws it."""

    tile_size: Point
    #: From the coordinates that objects are saved in, to pixels.
    projection = IDENTITY
    #: Where a tile object's (x, y) is by default, as fractions of its size.
    alignment: Point = (0.0, 1.0)
    is_orthogonal = False
    is_hexagonal = False

    @abstractmethod
    def anchors(self, columns: NDArray[Any], rows: NDArray[Any]) -> NDArray[np.float64]:
        """Where each cell's tile has its bottom left corner."""

    @abstractmethod
    def area(self, inside: NDArray[np.bool_], region: Region) -> BaseGeometry:
        """The area that the true cells cover, where `inside` is an array over `region`."""

    @abstractmethod
    def draw_order(self, columns: NDArray[Any], rows: NDArray[Any], render_order: str) -> NDArray[np.intp]:
        """The order in which Tiled draws these cells, which are given row by row."""

    @abstractmethod
    def _tiling(self) -> Tiling: ...

    def tiling(self, region: Region) -> Tiling:
        """The cells, as a grid needs to know them."""
        return self._tiling()._replace(region=(region.column, region.row, region.width, region.height))

    @functools.cached_property
    def cell(self) -> BaseGeometry:
        """The area of one cell, from its anchor."""
        x, y = self.anchors(np.array([0]), np.array([0]))[0]
        return shift(-x, -y).shape(self.area(np.ones((1, 1), bool), Region(0, 0, 1, 1)))

    def cells_at(self, points: NDArray[np.float64]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        """The column and the row of the cell that holds each point of an (n, 2) array."""
        first, across, down = self.anchors(np.array([0, 2, 0]), np.array([0, 0, 2]))
        steps = np.array([across - first, down - first]) / 2
        from_centre = points - first - self.cell.centroid.coords[0]
        columns, rows = np.rint(from_centre @ np.linalg.inv(steps)).astype(np.intp).T
        return self._corrected(columns, rows, points)

    def region_around(self, points: NDArray[np.float64]) -> Region:
        """The least region whose cells hold all the points of an (n, 2) array."""
        if not len(points):
            return Region(0, 0, 0, 0)
        cells = np.array(self.cells_at(points))
        return Region(*cells.min(axis=1).tolist(), *(np.ptp(cells, axis=1) + 1).tolist())

    def _corrected(
        self, columns: NDArray[np.intp], rows: NDArray[np.intp], points: NDArray[np.float64]
    ) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        """The cells that hold the points, from those that would if the rows and columns were straight."""
        return columns, rows

    def bounds(self, region: Region) -> Bounds:
        """The box around a region's cells."""
        # Two rows and columns at each edge, because a staggered map's second may jut out past its first.
        columns, rows = np.meshgrid(
            region.column + np.clip([0, 1, region.width - 2, region.width - 1], 0, max(region.width - 1, 0)),
            region.row + np.clip([0, 1, region.height - 2, region.height - 1], 0, max(region.height - 1, 0)),
        )
        anchors = self.anchors(columns.ravel(), rows.ravel())
        left, top, right, bottom = (
            np.r_[anchors.min(axis=0), anchors.max(axis=0)] + self.cell.bounds
        ).tolist()
        return left, top, right, bottom


class SkewedLayout(Layout):
    """Orthogonal, oblique and isometric maps, whose cells are a square grid under one affine transform."""

    def __init__(self, tile_size: Point, cells: Affine, projection: Affine, is_isometric: bool) -> None:
        self.tile_size = tile_size
        self.projection = projection
        self.alignment = (0.5 if is_isometric else 0.0, 1.0)
        self.is_orthogonal = projection == IDENTITY
        self._cells = cells
        self._is_isometric = is_isometric

    @classmethod
    @functools.lru_cache(16)  # so that maps share the traced `cell`
    def oblique(cls, tile_size: Point, skew: Point) -> SkewedLayout:
        """Each row is `skew[0]` further right, and each column `skew[1]` further down."""
        width, height = tile_size
        if abs(width * height - skew[0] * skew[1]) < 1:
            raise MapError(f"a skew of {skew[0]:g}, {skew[1]:g} flattens the map's cells to lines")
        return cls(
            tile_size, Affine(width, *skew, height), Affine(1, skew[0] / height, skew[1] / width), False
        )

    @classmethod
    @functools.lru_cache(16)
    def isometric(cls, tile_size: Point, rows: int) -> SkewedLayout:
        """A diamond of `rows` rows with its left tip at x = 0. Objects count a cell's side as its height."""
        width, height = tile_size
        left = rows * width / 2
        cells = Affine(width / 2, -width / 2, height / 2, height / 2, left)
        return cls(tile_size, cells, Affine(width / height / 2, -width / height / 2, 0.5, 0.5, left), True)

    def anchors(self, columns: NDArray[Any], rows: NDArray[Any]) -> NDArray[np.float64]:
        corner = shift(0.5, 1.5) if self._is_isometric else shift(0, 1)
        return (self._cells @ corner).points(np.column_stack([columns, rows]))

    def area(self, inside: NDArray[np.bool_], region: Region) -> BaseGeometry:
        return outline(inside, (self._cells @ shift(region.column, region.row)).points)

    def draw_order(self, columns: NDArray[Any], rows: NDArray[Any], render_order: str) -> NDArray[np.intp]:
        if self._is_isometric:
            return np.lexsort((columns, columns + rows))
        return np.lexsort(
            (-columns if "left" in render_order else columns, -rows if "up" in render_order else rows)
        )

    def _tiling(self) -> Tiling:
        corner, across, down = self._cells.points(np.array([[0.0, 0], [1, 0], [0, 1]]))
        return Tiling.of_parallelograms(
            *(tuple(each.tolist()) for each in (corner, across - corner, down - corner))
        )


class StaggeredLayout(Layout):
    """Hexagonal maps, and staggered ones, whose diamonds are hexagons with two sides of no length.

    The code speaks of staggered rows. A map that staggers its columns is worked on transposed.

           / \\      ─┬─ cap   ─┬─
          |   |     ─┴─        │ pitch
          |   |     side      ─┴─
           \\ /
          ├─┤ half
    """

    def __init__(
        self, size: tuple[int, int], side: int | None, staggers_columns: bool, shifts_even: bool
    ) -> None:
        across, along = size[::-1] if staggers_columns else size
        self.tile_size = size
        self.is_hexagonal = side is not None
        self._side = side or 0
        # Tiled rounds these down to whole pixels.
        self._half = across // 2
        self._cap = (along - self._side) // 2
        self._pitch = self._cap + self._side
        self._transposed = staggers_columns
        self._shifts_even = int(shifts_even)
        if self._half < 1 or self._pitch < 1 or not 0 <= self._side <= along:
            raise MapError(
                f"cells of {size[0]} × {size[1]} px with a hexsidelength of {self._side} cannot exist"
            )

    def anchors(self, columns: NDArray[Any], rows: NDArray[Any]) -> NDArray[np.float64]:
        if self._transposed:
            columns, rows = rows, columns
        x, y = (2.0 * columns + self._shifted(rows)) * self._half, rows * float(self._pitch)
        if self._transposed:
            return np.column_stack([y, x + 2 * self._half])
        return np.column_stack([x, y + self._pitch + self._cap])

    def area(self, inside: NDArray[np.bool_], region: Region) -> BaseGeometry:
        column, row, last = region.column, region.row, IDENTITY
        if self._transposed:
            inside, column, row, last = inside.T, row, column, TRANSPOSE
        return (self._hexagons if self._side else self._diamonds)(inside, column, row, last)

    def draw_order(self, columns: NDArray[Any], rows: NDArray[Any], render_order: str) -> NDArray[np.intp]:
        return np.lexsort((columns, 2 * rows + self._shifted(columns) if self._transposed else rows))

    def _corrected(
        self, columns: NDArray[np.intp], rows: NDArray[np.intp], points: NDArray[np.float64]
    ) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        left = np.arange(len(points))
        for across, down in itertools.product((0, -1, 1), repeat=2):
            within = points[left] - self.anchors(columns[left] + across, rows[left] + down)
            found = shapely.intersects_xy(self.cell, *within.T)
            columns[left[found]] += across
            rows[left[found]] += down
            left = left[~found]
        return columns, rows

    def _tiling(self) -> Tiling:
        half, pitch, waist, tip = self._half, self._pitch, self._side / 2, self._side / 2 + self._cap
        centre, down = (half * (1 + self._shifts_even), tip), (half, pitch)
        if self._side:
            points = [centre, (2 * half, 0), down, (half, waist), (0, tip), (-half, waist)]
        else:
            points = [centre, down, (-half, pitch), (half, 0), (0, tip)]
        first, across, along, *corners = (
            (float(y), float(x)) if self._transposed else (float(x), float(y)) for x, y in points
        )
        corners += [(-x, -y) for x, y in corners]
        stagger = COLUMNS if self._transposed else ROWS
        return Tiling(first, across, along, tuple(corners), stagger=stagger, shifts_even=self._shifts_even)

    def _shifted(self, rows: Any) -> Any:
        return (rows + self._shifts_even) % 2

    def _hexagons(self, inside: NDArray[np.bool_], column: int, row: int, last: Affine) -> BaseGeometry:
        """Hexagons meet as the bricks of a wall do. This traces bricks, and bends their long sides."""
        height, width = inside.shape
        bricks = np.zeros((height, 2 * width + 1), bool)
        for parity in (0, 1):
            start = self._shifted(row + parity)
            bricks[parity::2, start : start + 2 * width] = inside[parity::2].repeat(2, axis=1)

        def bend(points: NDArray[np.float64]) -> NDArray[np.float64]:
            halves, rows = (points + np.array([2 * column, row])).T
            is_dip = (halves + self._shifted(rows)) % 2 == 0
            return last.points(
                np.column_stack([halves * self._half, rows * self._pitch + is_dip * self._cap])
            )

        return outline(bricks, bend, every_column=self._cap > 0)

    def _diamonds(self, inside: NDArray[np.bool_], column: int, row: int, last: Affine) -> BaseGeometry:
        """Staggered diamonds are part of an isometric grid, in which each row runs along a diagonal."""
        height, width = inside.shape
        size = width + height // 2 + 1
        limits.check(size * size, limits.LAYER_CELLS, "cells in the diamond around this staggered map")
        squares = np.zeros((size, size), bool)
        first = self._shifted(row)
        for y in range(height):
            right = (y + self._shifted(row + y) - first) // 2
            start = (y - right + width - 1) * size + right
            squares.reshape(-1)[start - (width - 1) * (size - 1) : start + 1 : size - 1] = inside[y, ::-1]
        halves = Affine(1, -1, 1, 1, 2 * column + first + 1, row) @ shift(0, 1 - width)
        return outline(squares, (last @ stretch(self._half, self._pitch) @ halves).points)
