"""Measures how much of a layer the map's marks already cover, by testing sample points.

The work does not grow with the number of cells, and needs no outline to be traced.
"""

from __future__ import annotations

import functools
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from .._core.arguments import Point
from . import limits
from .cells import Cells
from .model import Document
from .walls import WallLayer, Walls

#: At most this many cells or objects of a layer are tested, each at this many points.
_ITEMS, _POINTS = 128, 16
#: Multiples of these, less their whole parts, spread evenly over a square (the R2 sequence).
_SPREAD = (np.arange(1, _ITEMS * _POINTS + 1)[:, None] * (0.7548776662466927, 0.5698402909980532)) % 1


class _Sample(NamedTuple):
    """Points on some cells or objects: `points` is (items, _POINTS, 2), and each stands for an area."""

    points: NDArray[np.float64]
    areas: NDArray[np.float64]


class Share(NamedTuple):
    """How much of a sample is covered, from 0 to 1."""

    of_area: float
    #: Of the cells or objects, those that are covered at least in part.
    of_items: float
    #: Whether the sampled layer would leave nothing to walk on if it blocked.
    fills_map: bool = False


class Coverage:
    """What the marked cells and shapes cover. Where the floor is drawn, all that is off it counts as covered."""

    def __init__(
        self,
        document: Document,
        walls: Mapping[Point, list[WallLayer]],
        obstacles: Sequence[BaseGeometry],
        floor: Sequence[BaseGeometry] | None,
    ) -> None:
        self._document, self._layout, self._region = document, document.layout, document.region
        self._cell = self._layout.cell
        self._walls = walls
        self._obstacles = list(obstacles)
        self._is_empty = not (walls or obstacles) and floor is None
        self._floor = None if floor is None else shapely.STRtree(floor)

    def of_cells(self, cells: Cells, unmarked: list[int], offset: Point) -> Share:
        """How much is covered of all the cells in use. `unmarked` are the kinds that might block."""
        fills_map = cells.region == self._region and cells.counts[unmarked].sum() == self._region.size
        if self._is_empty:
            return Share(0, 0, fills_map)
        return self._share(self._sample_cells(cells, offset))._replace(fills_map=fills_map)

    def of_kinds(self, cells: Cells, kinds: list[int], offset: Point) -> Share:
        """How much is covered of the cells of some kinds."""
        return self.of_cells(Cells(cells.region, cells.kinds * cells.where(kinds), cells.gids), [], offset)

    def of_shapes(self, shapes: Sequence[BaseGeometry]) -> Share:
        """How much is covered of some areas."""
        areas = np.array(shapes, object)[~shapely.is_empty(shapes)]
        large = areas[shapely.area(areas) >= self._cell.area * self._region.size * 0.99]
        whole = shapely.box(*self._document.bounds) if len(large) else None
        fills_map = bool(shapely.covers(large, whole).any())
        if self._is_empty:
            return Share(0, 0, fills_map)
        return self._share(_sample(areas[_picks(len(areas), _ITEMS)], False))._replace(fills_map=fills_map)

    def _sample_cells(self, cells: Cells, offset: Point) -> _Sample:
        # Only some rows of a large layer are searched, since most of its cells would not be picked.
        rows = _picks(len(cells.kinds), 4 * _ITEMS)
        if np.count_nonzero(cells.kinds[rows]) < _ITEMS:
            rows = np.arange(len(cells.kinds))
        used = np.flatnonzero(cells.kinds[rows] != 0)
        picked, columns = np.divmod(used[_picks(len(used), _ITEMS)], cells.region.width)
        anchors = self._layout.anchors(columns + cells.region.column, rows[picked] + cells.region.row)
        points, areas = _sample(np.full(len(anchors), self._cell), self._layout.is_orthogonal)
        return _Sample(points + (anchors + offset)[:, None], areas)

    def _share(self, sample: _Sample) -> Share:
        """How much is covered, of the part of a sample that is on the map."""
        points, areas = sample.points.reshape(-1, 2), sample.areas
        covered = np.zeros(len(points), bool)
        cells_at = functools.cache(lambda offset: self._layout.cells_at(points - offset))
        if self._floor is None:
            areas = areas * self._region.holds(*cells_at(self._document.origin)).reshape(areas.shape)
        else:
            covered |= ~_are_inside(self._floor, points)
        for offset, layers in self._walls.items():
            for layer in layers:
                covered |= self._cells_cover(layer, *cells_at(offset), points - offset)
        if len(self._shapes.geometries):
            covered[~covered] = _are_inside(self._shapes, points[~covered])
        if not areas.any():
            return Share(0, 0)
        covered_areas = areas * covered.reshape(areas.shape)
        return Share(
            covered_areas.sum() / areas.sum(), covered_areas.any(axis=1).sum() / areas.any(axis=1).sum()
        )

    def _cells_cover(
        self, layer: WallLayer, columns: NDArray[np.intp], rows: NDArray[np.intp], points: NDArray[np.float64]
    ) -> NDArray[np.bool_]:
        """Which points are blocked by the tile in their own cell."""
        region = layer.cells.region
        held = region.holds(columns, rows)
        kinds = np.zeros(len(points), np.intp)
        kinds[held] = layer.cells.kinds[rows[held] - region.row, columns[held] - region.column]
        covered = np.zeros(len(points), bool)
        whole = np.zeros(len(layer.cells.gids), bool)
        for kind, footprint in layer.footprints.items():
            if footprint is None:
                whole[kind] = True
            elif (at := np.flatnonzero(kinds == kind)).size:
                x, y = (points[at] - self._layout.anchors(columns[at], rows[at])).T
                for area in footprint.geoms:
                    covered[at] |= shapely.intersects_xy(area, x, y)
        return np.asarray(covered | whole[kinds])

    @functools.cached_property
    def _shapes(self) -> shapely.STRtree:
        """The marked objects, and the tile shapes that reach out of their cells."""
        shapes = self._obstacles
        vertices = limits.Quota(limits.SHAPE_VERTICES, "vertices in shapes")
        for offset, layers in self._walls.items():
            for cells, footprints in layers:
                reaching = {
                    kind: footprint
                    for kind, footprint in footprints.items()
                    if footprint and not self._cell.covers(footprint.convex_hull)
                }
                if reaching:
                    walls = Walls([WallLayer(cells, {**reaching})], self._layout, cells.region, offset)
                    shapes = shapes + walls.placed(vertices)
        return shapely.STRtree(shapes)


def _picks(count: int, most: int) -> NDArray[np.intp]:
    """All the indices below `count`, or `most` of them: one from each equal part, at a varying place in it."""
    if count <= most:
        return np.arange(count)
    return ((np.arange(most) + _SPREAD[:most, 0]) * (count / most)).astype(np.intp)


def _sample(shapes: NDArray[np.object_], are_boxes: bool) -> _Sample:
    boxes = shapely.bounds(shapes)[:, None]
    spread = _SPREAD[: len(shapes) * _POINTS].reshape(-1, _POINTS, 2)
    points = boxes[..., :2] + spread * (boxes[..., 2:] - boxes[..., :2])
    inside = np.ones(points.shape[:2], bool)
    if not are_boxes:
        inside = shapely.intersects_xy(shapes[:, None], points[..., 0], points[..., 1])
        missed = ~inside.any(axis=1)  # as a thin slanted wall is
        points[missed, 0] = shapely.get_coordinates(shapely.point_on_surface(shapes[missed]))
        inside[missed, 0] = True
    return _Sample(points, inside * (shapely.area(shapes) / inside.sum(axis=1))[:, None])


def _are_inside(tree: shapely.STRtree, points: NDArray[np.float64]) -> NDArray[np.bool_]:
    near, shapes = tree.query(shapely.points(points))
    inside = np.zeros(len(points), bool)
    inside[near[shapely.intersects_xy(tree.geometries[shapes], *points[near].T)]] = True
    return inside
