"""Turns the blocking cells of tile layers into areas.

Tracing an array is some hundred times quicker than joining polygons. So whole cells are traced, and on an
orthogonal map so are the common tile shapes with upright sides, on a finer grid that has a line at each side.
"""

from __future__ import annotations

from collections import Counter
from typing import Any, NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from .._core.arguments import Point
from ..geometry.contours import outline
from ..geometry.repair import THIN_WALL
from . import limits
from .affine import shift
from .cells import Block, Cells
from .layout import Layout

#: The finer grid may have this many squares in all, and this many for each shape that it saves joining.
_MOST_SQUARES = 2**27
_SQUARES_A_SHAPE = 1000


class WallLayer(NamedTuple):
    """The blocking cells of one layer."""

    cells: Cells
    #: For each kind of cell that blocks, the areas that it covers from its anchor; None for all of it.
    stamps: dict[int, shapely.GeometryCollection | None]


class Walls:
    """The blocking cells, within `block`, of layers that all have the same offset."""

    def __init__(self, layers: list[WallLayer], layout: Layout, block: Block, offset: Point) -> None:
        self._layers = layers
        self._layout = layout
        self._block = block
        self._offset = offset
        width, height = layout.tile_size
        #: The lines of the finer grid, from a cell's anchor.
        self._xs, self._ys = np.array([0.0, width]), np.array([-height, 0.0])
        self._traced: set[BaseGeometry] = set()
        if layout.is_orthogonal:
            self._refine()

    def traced(self, blocked: bool) -> BaseGeometry:
        """The ground that the traced walls block, or else the ground in the block that they leave."""
        block, across, down = self._block, len(self._xs) - 1, len(self._ys) - 1
        squares = np.zeros((block.height, block.width, down, across), bool)
        for layer in self._layers:
            kinds = layer.cells.kinds[layer.cells.block.overlap(block)]
            squares[block.overlap(layer.cells.block)] |= self._patterns(layer)[kinds]
        inside = squares.transpose(0, 2, 1, 3).reshape(block.height * down, block.width * across)
        if not blocked:
            inside = ~inside
        area = outline(inside, self._to_pixels) if self._traced else self._layout.area(inside, block)
        return shift(*self._offset).shape(area)

    def stamped(self, vertices: limits.Tally) -> list[BaseGeometry]:
        """Each tile shape that is not traced, in each place where it stands."""
        areas: list[BaseGeometry] = []
        for cells, stamps in self._layers:
            loose = {kind: stamp for kind, stamp in stamps.items() if stamp and stamp not in self._traced}
            if not loose:
                continue
            vertices.add(int(shapely.get_num_coordinates(list(loose.values())) @ cells.counts[list(loose)]))
            rows, columns = np.nonzero(cells.where(list(loose)))
            kinds = cells.kinds[rows, columns]
            anchors = (
                self._layout.anchors(columns + cells.block.column, rows + cells.block.row) + self._offset
            )
            by_kind = anchors[np.argsort(kinds, kind="stable")]
            groups = np.split(by_kind, np.cumsum(cells.counts[sorted(loose)])[:-1])
            for kind, places in zip(sorted(loose), groups, strict=True):
                for area in loose[kind].geoms:
                    points = (places[:, None] + shapely.get_coordinates(area)).reshape(-1, 2)
                    areas.extend(shapely.set_coordinates(np.full(len(places), area), points))
        return areas

    def _refine(self) -> None:
        """Takes on the most used shapes first, for as long as the finer grid stays worth it."""
        uses: Counter[BaseGeometry] = Counter()
        for cells, stamps in self._layers:
            for kind, stamp in stamps.items():
                if stamp:
                    uses[stamp] += int(cells.counts[kind])
        upright = [stamp for stamp, _ in uses.most_common() if self._is_upright_in_cell(stamp)]
        room = min(_MOST_SQUARES, _SQUARES_A_SHAPE * sum(uses[stamp] for stamp in upright))
        for stamp in upright:
            points = shapely.get_coordinates(stamp).round(9)
            xs, ys = np.union1d(self._xs, points[:, 0]), np.union1d(self._ys, points[:, 1])
            # Lines that nearly meet are left to be welded.
            are_apart = min(np.diff(xs).min(), np.diff(ys).min()) >= THIN_WALL / 2
            if are_apart and (len(xs) - 1) * (len(ys) - 1) * self._block.size <= room:
                self._xs, self._ys = xs, ys
                self._traced.add(stamp)

    def _is_upright_in_cell(self, stamp: BaseGeometry) -> bool:
        left, top, right, bottom = stamp.bounds
        if left < 0 or right > self._xs[-1] or top < self._ys[0] or bottom > 0:
            return False
        rings = shapely.get_rings(shapely.get_parts(shapely.get_parts(stamp)))
        return all((np.diff(shapely.get_coordinates(ring), axis=0) == 0).any(axis=1).all() for ring in rings)

    def _patterns(self, layer: WallLayer) -> NDArray[np.bool_]:
        """For each kind of cell, which of its squares are blocked."""
        x, y = np.meshgrid((self._xs[1:] + self._xs[:-1]) / 2, (self._ys[1:] + self._ys[:-1]) / 2)
        patterns = np.zeros((len(layer.cells.gids), *x.shape), bool)
        for kind, stamp in layer.stamps.items():
            if stamp is None:
                patterns[kind] = True
            elif stamp in self._traced:
                for area in stamp.geoms:
                    patterns[kind] |= shapely.intersects_xy(area, x, y)
        return patterns

    def _to_pixels(self, points: NDArray[Any]) -> NDArray[np.float64]:
        columns, across = np.divmod(points[:, 0].astype(np.intp), len(self._xs) - 1)
        rows, down = np.divmod(points[:, 1].astype(np.intp), len(self._ys) - 1)
        anchors = self._layout.anchors(columns + self._block.column, rows + self._block.row)
        return np.asarray(anchors + np.column_stack([self._xs[across], self._ys[down]]))
