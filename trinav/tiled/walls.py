"""Turns the blocking cells of tile layers into areas.

Tracing an array is some hundred times quicker than joining polygons. So whole cells are traced, and on an
orthogonal map so are the common tile shapes with upright sides, on a finer grid that has a line at each side.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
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
from .cells import Cells, Region
from .layout import Layout

#: The finer grid may have this many squares in all, and this many for each shape that it saves joining.
_MOST_SQUARES = 2**27
_SQUARES_A_SHAPE = 1000


class WallLayer(NamedTuple):
    """The blocking cells of one layer."""

    cells: Cells
    #: For each kind of cell that blocks, the areas that it covers from its anchor; None for all of it.
    footprints: dict[int, shapely.GeometryCollection | None]


class Walls:
    """The blocking cells, within `region`, of layers that all have the same offset."""

    def __init__(self, layers: list[WallLayer], layout: Layout, region: Region, offset: Point) -> None:
        self._layers = layers
        self._layout = layout
        self._region = region
        self._offset = offset
        width, height = layout.tile_size
        #: The lines of the finer grid, from a cell's anchor.
        self._xs, self._ys = np.array([0.0, width]), np.array([-height, 0.0])
        self._traced: set[BaseGeometry] = set()
        if layout.is_orthogonal:
            self._refine()

    def traced(self, blocked: bool) -> BaseGeometry:
        """The area that the traced walls block, or else the area in the region that they leave."""
        region, across, down = self._region, len(self._xs) - 1, len(self._ys) - 1
        squares = np.zeros((region.height, region.width, down, across), bool)
        for layer in self._layers:
            kinds = layer.cells.kinds[layer.cells.region.overlap(region)]
            squares[region.overlap(layer.cells.region)] |= self._patterns(layer)[kinds]
        inside = squares.transpose(0, 2, 1, 3).reshape(region.height * down, region.width * across)
        if not blocked:
            inside = ~inside
        area = outline(inside, self._to_pixels) if self._traced else self._layout.area(inside, region)
        return shift(*self._offset).shape(area)

    def placed(self, vertices: limits.Quota) -> list[BaseGeometry]:
        """Each tile shape that is not traced, in each place where it stands."""
        areas: list[BaseGeometry] = []
        for cells, footprints in self._layers:
            loose = {
                kind: footprint
                for kind, footprint in footprints.items()
                if footprint and footprint not in self._traced
            }
            if not loose:
                continue
            vertices.add(int(shapely.get_num_coordinates(list(loose.values())) @ cells.counts[list(loose)]))
            for kind, places in _anchors(cells, list(loose), self._layout, self._offset):
                for area in loose[kind].geoms:
                    areas.extend(_copies(area, places))
        return areas

    def _refine(self) -> None:
        """Adds lines for the most used shapes first, while tracing the finer grid stays quicker than joining."""
        uses: Counter[BaseGeometry] = Counter()
        for cells, footprints in self._layers:
            for kind, footprint in footprints.items():
                if footprint:
                    uses[footprint] += int(cells.counts[kind])
        upright = [footprint for footprint, _ in uses.most_common() if self._is_upright_in_cell(footprint)]
        room = min(_MOST_SQUARES, _SQUARES_A_SHAPE * sum(uses[footprint] for footprint in upright))
        for footprint in upright:
            points = shapely.get_coordinates(footprint).round(9)
            xs, ys = np.union1d(self._xs, points[:, 0]), np.union1d(self._ys, points[:, 1])
            # Lines that nearly meet are left to be welded.
            are_apart = min(np.diff(xs).min(), np.diff(ys).min()) >= THIN_WALL / 2
            if are_apart and (len(xs) - 1) * (len(ys) - 1) * self._region.size <= room:
                self._xs, self._ys = xs, ys
                self._traced.add(footprint)

    def _is_upright_in_cell(self, footprint: BaseGeometry) -> bool:
        left, top, right, bottom = footprint.bounds
        if left < 0 or right > self._xs[-1] or top < self._ys[0] or bottom > 0:
            return False
        rings = shapely.get_rings(shapely.get_parts(shapely.get_parts(footprint)))
        return all((np.diff(shapely.get_coordinates(ring), axis=0) == 0).any(axis=1).all() for ring in rings)

    def _patterns(self, layer: WallLayer) -> NDArray[np.bool_]:
        """For each kind of cell, which of its squares are blocked."""
        x, y = np.meshgrid((self._xs[1:] + self._xs[:-1]) / 2, (self._ys[1:] + self._ys[:-1]) / 2)
        patterns = np.zeros((len(layer.cells.gids), *x.shape), bool)
        for kind, footprint in layer.footprints.items():
            if footprint is None:
                patterns[kind] = True
            elif footprint in self._traced:
                for area in footprint.geoms:
                    patterns[kind] |= shapely.intersects_xy(area, x, y)
        return patterns

    def _to_pixels(self, points: NDArray[Any]) -> NDArray[np.float64]:
        columns, across = np.divmod(points[:, 0].astype(np.intp), len(self._xs) - 1)
        rows, down = np.divmod(points[:, 1].astype(np.intp), len(self._ys) - 1)
        anchors = self._layout.anchors(columns + self._region.column, rows + self._region.row)
        return np.asarray(anchors + np.column_stack([self._xs[across], self._ys[down]]))


def one_by_one(layer: WallLayer, layout: Layout, offset: Point, vertices: limits.Quota) -> list[BaseGeometry]:
    """What each blocking cell of a layer covers."""
    areas: list[BaseGeometry] = []
    for kind, places in _anchors(layer.cells, list(layer.footprints), layout, offset):
        footprint = layer.footprints[kind]
        area = layout.cell if footprint is None else shapely.union_all(footprint.geoms)
        vertices.add(int(shapely.get_num_coordinates(area)) * len(places))
        areas.extend(_copies(area, places))
    return areas


def _anchors(
    cells: Cells, wanted: list[int], layout: Layout, offset: Point
) -> Iterator[tuple[int, NDArray[np.float64]]]:
    """Each of these kinds, with the anchors of its cells."""
    rows, columns = np.nonzero(cells.where(wanted))
    anchors = layout.anchors(columns + cells.region.column, rows + cells.region.row) + offset
    by_kind = anchors[np.argsort(cells.kinds[rows, columns], kind="stable")]
    return zip(sorted(wanted), np.split(by_kind, np.cumsum(cells.counts[sorted(wanted)])[:-1]), strict=True)


def _copies(area: BaseGeometry, places: NDArray[np.float64]) -> Any:
    points = (places[:, None] + shapely.get_coordinates(area)).reshape(-1, 2)
    return shapely.set_coordinates(np.full(len(places), area), points)
