"""The cells as one kind of stepping agent sees them: the moves between them, and the costs to its goals."""

from __future__ import annotations

import math
from collections import deque
from collections.abc import Callable, Iterable
from itertools import pairwise, product
from typing import Any

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from .._core.arguments import Point
from ..features import Link
from ..geometry.parts import Bounds
from ..grid import Grid
from ..grid.cells.blocked import Cell
from ..scene.scene import Scene

#: The cells whose moves are remembered. Beyond this number they are all forgotten.
_MOST_REMEMBERED = 20_000
#: An edit changes no move that starts more cells away than this. Staggered rows lie half a cell apart.
_MARGIN = 5


class Ground:
    """A grid with one set of keys and terrain costs. Agents that are alike in those share one."""

    def __init__(self, scene: Scene, grid: Grid, options: dict[str, Any], takes_links: bool) -> None:
        self.scene, self.grid, self.options, self.takes_links = scene, grid, options, takes_links
        self.cell_size = grid.cell_size
        self.center = grid.center
        self.version = scene.version
        self._moves: dict[Cell, dict[Cell, float]] = {}
        self._links: dict[Cell, dict[Cell, Link]] | None = None
        self._latest_shape: tuple[object, frozenset[Cell]] | None = None  # which a whole crowd may ask for

    def take_up_edits(self) -> None:
        """Forgets what an edit may have changed."""
        if self.version != self.scene.version:
            patches = self.scene.patches_since(self.version)
            self.version, self._links, self._latest_shape = self.scene.version, None, None
            if patches is None or len(patches) > 16:
                self._moves = {}
            else:
                for patch in patches:
                    self._forget_moves(patch.bounds)

    def _forget_moves(self, bounds: Bounds) -> None:
        """Forgets those from the cells in a box, and from the cells that are near enough to be affected."""
        left, top, right, bottom = bounds
        corners = [self.grid.cell_at(point) for point in product((left, right), (top, bottom))]
        cells = [cell for cell in corners if cell is not None]
        if len(cells) < 4:
            self._moves = {}
            return
        columns, rows = (
            range(min(each) - _MARGIN, max(each) + _MARGIN + 1) for each in zip(*cells, strict=True)
        )
        if len(columns) * len(rows) > len(self._moves):
            self._moves = {}
        for cell in product(columns, rows) if self._moves else ():
            self._moves.pop(cell, None)

    def is_open(self, cell: Cell) -> bool:
        return self.grid.contains(self.center(cell), **self.options)

    def moves(self, cell: Cell) -> dict[Cell, float]:
        """The cost of the step to each neighbour."""
        moves = self._moves.get(cell)
        if moves is None:
            if len(self._moves) > _MOST_REMEMBERED:
                self._moves.clear()
            moves = self._moves[cell] = {}
            start = self.center(cell)
            for other in self.grid.neighbors(cell, **self.options):
                end = self.center(other)
                if not self.scene.terrain:
                    moves[other] = math.dist(start, end)
                elif (path := self.grid.find_path(start, end, links=False, **self.options)) is not None:
                    # Where a way round is cheaper, the step itself must lose a tie.
                    moves[other] = path.cost * (1.0 if len(path.cells or ()) <= 2 else 1.01)
        return moves

    def links(self, cell: Cell) -> dict[Cell, Link]:
        """The cheapest link to each cell that one leads to from here."""
        if self._links is None:
            self._links = {}
            for link in sorted(self.scene.links_on if self.takes_links else (), key=lambda each: -each.cost):
                for a, b in product(self.within(link.a, 0), self.within(link.b, 0)):
                    self._links.setdefault(a, {})[b] = link
                    if link.two_way:
                        self._links.setdefault(b, {})[a] = link
        return self._links.get(cell, {})

    def within(self, point: Point, cost: float, shunned: Iterable[Cell] = ()) -> dict[Cell, float]:
        """The cells that cost no more than that on foot."""
        return self.grid.reachable(point, cost, links=False, blocked=set(shunned) or None, **self.options)

    def nearest(self, point: Point, is_free: Callable[[Cell], bool] = lambda _: True) -> Cell | None:
        """The open cell at a point, or else the free one that is the fewest steps from the nearest open one."""
        centre = self.grid.nearest(point, **self.options)
        first = None if centre is None else self.grid.cell_at(centre)
        queue = deque([] if first is None else [first])
        seen = set(queue)
        while queue:
            cell = queue.popleft()
            if is_free(cell):
                return cell
            onward = [other for other in self.moves(cell) if other not in seen]
            seen.update(onward)
            queue.extend(sorted(onward, key=lambda other: math.dist(self.center(other), point)))
        return None

    def cells_at(self, shape: BaseGeometry, within: float) -> frozenset[Cell]:
        """The open cells with centres that near to a shape, or failing that, those beside it."""
        if self._latest_shape is None or self._latest_shape[0] != (shape, within):
            self._latest_shape = (shape, within), self._find_cells_at(shape, within)
        return self._latest_shape[1]

    def _find_cells_at(self, shape: BaseGeometry, within: float) -> frozenset[Cell]:
        size = self.cell_size
        cells = np.argwhere(self.grid.open)[:, ::-1] + self.grid.first_cell
        # Every tiling repeats after two cells each way.
        block = np.array([[self.center((x, y)) for y in range(3)] for x in range(3)])
        strides = np.array([block[2, 0], block[0, 2]]) - block[0, 0]
        centres = block[cells[:, 0] & 1, cells[:, 1] & 1] + (cells >> 1) @ strides
        low, high = np.reshape(shape.bounds, (2, 2))
        reach = within + 2 * size
        is_near = ((centres >= low - reach) & (centres <= high + reach)).all(axis=1)
        cells, gaps = cells[is_near], shapely.distance(shape, shapely.points(centres[is_near]))
        for most in within, 0.6 * size, 1.5 * size:
            if found := cells[gaps <= most].tolist():
                return frozenset([(x, y) for x, y in found])
        return frozenset()


class Field:
    """The cost from each cell to the nearest of some goals. With `most`, it covers only that cost round one goal."""

    def __init__(
        self, ground: Ground, goals: frozenset[Cell], shunned: frozenset[Cell], most: float | None = None
    ) -> None:
        self.ground, self.goals, self.version = ground, goals, ground.version
        points = [ground.center(cell) for cell in goals]
        self._near = None if most is None else ground.within(points[0], most, shunned)
        self.is_local, self.size = most is not None, len(self._near or ())
        if most is None:
            self._first = ground.grid.first_cell
            self._costs = ground.grid.distances(
                points, links=ground.takes_links, blocked=set(shunned) or None, **ground.options
            )
            self.size = self._costs.size

    def cost(self, cell: Cell) -> float:
        """It is infinite where there is no way."""
        if self._near is not None:
            return self._near.get(cell, math.inf)
        x, y = cell[0] - self._first[0], cell[1] - self._first[1]
        rows, columns = self._costs.shape
        return self._costs.item(y, x) if 0 <= x < columns and 0 <= y < rows else math.inf

    def ways_on(self, cell: Cell, came_from: Cell | None = None) -> list[tuple[float, Cell]]:
        """Each cell that leads nearer, with the cost of the whole way through it. A link counts only if it is best."""
        cost, here = self.cost, self.cost(cell)
        ways = [
            (round(step + left, 6), other)
            for other, step in self.ground.moves(cell).items()
            if (left := cost(other)) < here - 1e-9
        ]
        if self._near is None and cell not in self.goals and here < math.inf:
            hops = [
                (round(link.cost + cost(other), 6), other == came_from, other)
                for other, link in self.ground.links(cell).items()
                if other != cell and cost(other) <= here + 1e-9
            ]
            if hops and (not ways or min(hops)[0] < min(ways)[0]):
                return [(min(hops)[0], min(hops)[2])]
        return ways

    def route(self, cell: Cell) -> list[Cell]:
        """The cells of a cheapest way, from that one on."""
        cells, before = {cell: None}, None
        while (ways := self.ways_on(cell, before)) and min(ways)[1] not in cells:
            before, cell = cell, min(ways)[1]
            cells[cell] = None
        return list(cells)

    def length(self, cell: Cell) -> float:
        """The distance to walk along `route`."""
        cells, ground = self.route(cell), self.ground
        legs = pairwise(cells)
        return sum([math.dist(ground.center(a), ground.center(b)) for a, b in legs if b in ground.moves(a)])
