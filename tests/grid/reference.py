"""The grid rule and Dijkstra's search, written plainly over shapely, to give the tests right answers."""

import collections
import heapq
import itertools
import math

import numpy as np
import pytest
import shapely

import trinav

SLACK = 1e-6


class Reference:
    """`floor` is where one can walk: what no wall, obstacle or forbidden terrain covers.

    `fences` are lines along the edges of tiles, which `floor` does not show. A box takes `span` tiles.
    """

    def __init__(self, grid, floor, costs=None, weight_at=lambda point: 1, fences=(), span=(1, 1)):
        floor = shapely.MultiPolygon([part for part in shapely.get_parts(floor) if part.area])
        self.floor, self.radius, self.size = floor, grid.radius, grid.cell_size
        self.box = grid.size and shapely.box(0, 0, *grid.size)
        self.fences = shapely.MultiLineString(list(fences))
        # Not floor.buffer(), which can lose a hole in GEOS 3.13.
        rims = shapely.buffer(shapely.boundary(shapely.get_parts(floor)), SLACK * self.size)
        self.ground = shapely.union_all([floor, *rims])
        self.walls = floor.boundary
        shapely.prepare([self.ground, self.walls])
        self.first = grid.first_cell
        tiles = [(x + self.first[0], y + self.first[1]) for y, x in np.ndindex(grid.open.shape)]
        self.centres = {cell: grid.center(cell) for cell in tiles}
        outlines = shapely.polygons([grid.corners(cell) for cell in tiles])
        is_open = shapely.covers(self.ground, outlines) & self.is_clear(
            shapely.points(list(self.centres.values()))
        )
        is_open &= ~shapely.intersects(self.fences, shapely.buffer(outlines, -SLACK * self.size))
        self.open = is_open.reshape(grid.open.shape)
        self.cells = list(itertools.compress(tiles, is_open))
        self.weights = {cell: weight_at(self.centre(cell)) for cell in self.cells}
        self.steps = {cell: [] for cell in self.cells}
        #: For a diagonal move, the two cells whose corners it passes.
        self.beside = {}
        at_corner = collections.defaultdict(list)
        for cell in self.cells:
            corners = (np.array(grid.corners(cell)) - self.centre(cell)) / span + self.centre(cell)
            for corner in np.round(corners / self.size + 0.123456, 4).tolist():
                at_corner[tuple(corner)].append(cell)
        shared = collections.Counter(
            pair for cells in at_corner.values() for pair in itertools.permutations(cells, 2)
        )
        for cells in at_corner.values():
            for a, b in itertools.permutations(cells, 2):
                if shared[a, b] == 1 and len(cells) == 4 and grid.diagonal:
                    self.beside[a, b] = set(cells) - {a, b}
        for (a, b), corners in shared.items():
            ends = self.centre(a), self.centre(b)
            if (
                (corners == 2 or (a, b) in self.beside)
                and (not self.radius or self.is_clear(shapely.LineString(ends)))
                and not (fences and self._is_fenced(grid, a, b))
            ):
                weight = self.weights[b] if grid.entry_costs else (self.weights[a] + self.weights[b]) / 2
                self.steps[a].append((b, (costs[corners == 1] if costs else math.dist(*ends)) * weight))

    def _is_fenced(self, grid, a, b):
        swept = shapely.MultiPoint(grid.corners(a) + grid.corners(b)).convex_hull
        return self.fences.intersects(swept.buffer(-SLACK * self.size)) and (
            self.box or self.fences.dwithin(shapely.LineString([self.centre(a), self.centre(b)]), SLACK)
        )

    def is_clear(self, geometry):
        if self.box:
            if isinstance(geometry, np.ndarray):
                return np.array([self.is_clear(each) for each in geometry])
            corners = (shapely.get_coordinates(self.box) - self.box.centroid.coords[0]) * (1 - 100 * SLACK)
            swept = shapely.multipoints((shapely.get_coordinates(geometry)[:, None] + corners).reshape(-1, 2))
            return not self.walls.intersects(swept.convex_hull)
        return (self.radius == 0) | ~shapely.dwithin(self.walls, geometry, self.radius - SLACK * self.size)

    def centre(self, cell):
        return self.centres[cell]

    def costs_from(self, start, blocked=frozenset()):
        costs, heap = {}, [(0, start)]
        while heap:
            cost, cell = heapq.heappop(heap)
            if cell not in costs:
                costs[cell] = cost
                for other, step in self.steps[cell]:
                    if blocked.isdisjoint({other, *self.beside.get((cell, other), ())}):
                        heapq.heappush(heap, (cost + step, other))
        return costs

    def check(self, path):
        """Every walked step is on the floor and clear of the walls, and they add up to the length."""
        walked = [pair for step, pair in enumerate(itertools.pairwise(path.points)) if step not in path.links]
        for a, b in walked:
            line = shapely.LineString([a, b]) if a != b else shapely.Point(a)
            assert self.ground.covers(line), (a, b)
            assert self.is_clear(line), (a, b)
            assert not self.fences.intersects(line), (a, b)
        assert math.isclose(path.length, sum(math.dist(*pair) for pair in walked), abs_tol=1e-9)

    def check_grid(self, grid, rng, **options):
        """The cells, the moves, and each kind of query between some cells."""
        for cell, centre in self.centres.items():
            assert grid.contains(centre, **options) == (cell in self.steps), cell
            assert set(grid.neighbors(cell, **options)) == set(dict(self.steps.get(cell, ()))), cell
        for start in pick(rng, self.cells, 2):
            costs, point = self.costs_from(start), self.centre(start)
            assert grid.reachable(point, math.inf, **options) == pytest.approx(costs)
            field = grid.distances(point, **options)
            assert {cell: field[cell[::-1]] for cell in costs} == pytest.approx(costs)
            assert np.isfinite(field).sum() == len(costs)
            for goal in pick(rng, self.cells, 4):
                for method in "jump", "astar", "dijkstra":
                    path = grid.find_path(point, self.centre(goal), method=method, **options)
                    assert (path and path.cost) == pytest.approx(costs.get(goal))
                if goal in costs:
                    self.check(grid.find_path(point, self.centre(goal), smooth=True, **options))


def random_edges(rng, grid, count):
    """Lines along a few edges of tiles, some with a bend."""
    lines = []
    for _ in range(count):
        corners = grid.corners(rng.integers(1, np.array(grid.open.shape[::-1]) - 1))
        first = rng.integers(len(corners))
        line = (corners * 2)[first : first + rng.integers(2, 4)]
        if len(corners) == 4 and rng.random() < 0.5:
            line[-1] = tuple(line[-2] + np.subtract(line[-1], line[-2]) * rng.integers(2, 4))
        lines.append(shapely.LineString(line))
    return lines


def random_shape(rng, side=24):
    """A box on whole coordinates, a slanted triangle, or a thin wall that lies along no edge of a unit cell."""
    x, y = rng.uniform(-1, side, 2)
    kind = rng.integers(3)
    if kind == 0:
        return shapely.box(int(x), int(y), int(x) + rng.integers(1, 6), int(y) + rng.integers(1, 6))
    corners = rng.uniform(-4, 4, (3, 2)) + np.array([x, y])
    corners += 0.5 * (kind == 2) * (np.abs(corners[:2] - corners[0].round()).max(axis=0) < 0.2)
    return (
        shapely.Polygon(corners)
        if kind == 1
        else shapely.LineString(corners[:2]).buffer(0.03, cap_style="flat")
    )


def random_level(rng, side=24, **features):
    """Scattered tiles or scattered shapes."""
    if rng.random() < 0.4:
        return trinav.Level.from_array(rng.random((side, side)) < rng.choice([0.03, 0.15, 0.3]), **features)
    obstacles = [random_shape(rng, side) for _ in range(rng.integers(2, 14))]
    return trinav.Level.from_polygons(shapely.box(0, 0, side, side), obstacles, **features)


def level_of(*rows, **options):
    """A level from rows of text, where # is a wall."""
    return trinav.Level.from_array([[mark == "#" for mark in row] for row in rows], **options)


def pick(rng, items, count):
    return [items[index] for index in rng.integers(len(items), size=count)] if items else []


def finish(search, steps=3):
    while not search.done:
        assert search.advance(steps) > 0
    return search.path
