"""Goals that are shapes: the cells in which a stepper is at one, and the search for the nearest of those."""

from __future__ import annotations

from typing import Any

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from ..._core.arguments import Point
from ...grid.access import search_nearest
from ...scheduling.compound_search import CompoundSearch, Plan
from ...scheduling.request import SearchOptions
from .cells import Cells

#: In steps: where no cell is in range, those this near to the shape will do; and how far off the next cell ends.
_BESIDE, _NEXT_CELL = 0.6, 1.5
#: A box of more cells than this is not gone through. Only the cells along the rim of the range are then listed.
_MOST_LISTED = 4096
#: What listing a cell counts for, in steps.
_LISTING = 4


class Area:
    """Stands in for a grid in a request. It lasts until the next edit, and a whole crowd shares it."""

    def __init__(self, cells: Cells, how: SearchOptions, shape: BaseGeometry, within: float) -> None:
        self._cells, self._how, self._shape, self._within = cells, how, shape, within
        #: Those that are listed, once a search has begun, and how far from the shape they may be.
        self.goals: frozenset[int] | None = None
        self._reach = within

    def as_options(self) -> SearchOptions:
        finder: Any = self
        return SearchOptions(finder, {})

    def holds(self, point: Point) -> bool:
        is_listed = self.goals is not None and self._cells.at(*point) in self.goals
        return is_listed or bool(self._shape.distance(shapely.Point(point)) <= self._reach)

    def search(self, start: Point, goal: Point, **_options: Any) -> CompoundSearch:
        return CompoundSearch(self._plan(start, goal))

    def _plan(self, start: Point, middle: Point) -> Plan:
        if self.goals is None:
            self.goals = self._list_cells()
            yield _LISTING * len(self.goals)
        grid = self._cells.grid
        options: dict[str, Any] = self._how.options
        goals = [start] if self.holds(start) else [self._cells.centre(cell) for cell in sorted(self.goals)]
        search = search_nearest(grid, start, goals, options)
        yield search
        if search.path is None:
            search = grid.search(start, middle, **options)
            yield search
        return search.path

    def _list_cells(self) -> frozenset[int]:
        cells = self._cells
        body = 0.5 * cells.pitch * (cells.breadth - 1)
        found = [cell for cell in self._candidates(body) if cells.is_open(cell)]
        centres = np.reshape([cells.centre(cell) for cell in found], (-1, 2))
        gaps = shapely.distance(self._shape, shapely.points(centres))
        for reach in self._within, body * 2**0.5 + _BESIDE * cells.pitch:
            if (gaps <= reach).any():
                self._reach = reach
                return frozenset(np.compress(gaps <= reach, found).tolist())
        near = np.compress(gaps <= body * 2**0.5 + _NEXT_CELL * cells.pitch, found).tolist()
        return frozenset(filter(self._is_a_step_away, near))

    def _is_a_step_away(self, cell: int) -> bool:
        """Whether the shape is in the next cell, and not past a corner or behind a wall."""
        cells = self._cells
        centre = np.array(cells.centre(cell))
        corners = centre + 0.999 * (cells.corners(cell) - centre)
        onward = shapely.convex_hull(shapely.multipoints(corners + np.array(cells.straight_steps())[:, None]))
        return bool(shapely.intersects(self._shape, onward).any())

    def _candidates(self, body: float) -> set[int]:
        cells, shape = self._cells, self._shape
        spacing = 0.5 * cells.layout.cell_size
        reach = max(self._within, body * 2**0.5 + _NEXT_CELL * cells.pitch)
        floor = np.reshape(cells.grid.level.bounds, (2, 2))
        floor = floor + np.ptp(floor, axis=0).max() * np.array([[-1], [1]])
        low, high = np.clip(np.reshape(shape.bounds, (2, 2)) + np.array([[-reach], [reach]]), *floor)
        if np.prod((high - low) / (2 * spacing)) <= _MOST_LISTED:
            axes = [np.arange(first, last + spacing, spacing) for first, last in zip(low, high, strict=True)]
            points = np.reshape(np.meshgrid(*axes), (2, -1)).T
        else:
            widest = min(self._within, float(np.ptp(floor, axis=0).sum()))
            rims = [shape.buffer(widest + share * spacing).boundary for share in (-3, -2, -1, 0, 1, 2)]
            inside = shapely.intersection([*rims, shape.representative_point()], shapely.box(*low, *high))
            points = shapely.get_coordinates(shapely.segmentize(inside, spacing))
        return {*[cells.at(x, y) for x, y in points.tolist()], *cells.link_exits()}
