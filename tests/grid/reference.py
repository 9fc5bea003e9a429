"""The grid rule and Dijkstra's search, written plainly over shapely, to give the tests right answers."""

import heapq
import itertools
import math

import numpy as np
import shapely

import trinav

SLACK = 1e-6


class Reference:
    """`floor` is where one can walk, and `ground` is the part of it that is not forbidden."""

    def __init__(self, grid, floor, costs=None, weight_at=lambda point: 1, ground=None):
        self.floor, self.radius, self.size = floor, grid.radius, grid.cell_size
        ground = floor if ground is None else ground
        # Not ground.buffer(), which can lose a hole in GEOS 3.13.
        rims = shapely.buffer(shapely.boundary(shapely.get_parts(ground)), SLACK * self.size)
        self.ground = shapely.union_all([ground, *rims])
        self.walls = floor.boundary
        shapely.prepare([self.ground, self.walls])
        rows, columns = np.indices(grid.open.shape)
        self.centres = (np.stack([columns, rows], axis=-1) + 0.5) * self.size + grid.origin
        low, high = self.centres - self.size / 2, self.centres + self.size / 2
        boxes = shapely.box(low[..., 0], low[..., 1], high[..., 0], high[..., 1])
        self.open = shapely.covers(self.ground, boxes) & self.is_clear(shapely.points(self.centres))
        self.cells = [(int(x), int(y)) for y, x in np.argwhere(self.open)]
        weights = {cell: weight_at(self.centre(cell)) for cell in self.cells}
        self.steps = {cell: [] for cell in self.cells}
        straight, diagonal = costs or (self.size, self.size * math.sqrt(2))
        moves = [(1, 0), (0, 1), (1, 1), (-1, 1)] if grid.diagonal else [(1, 0), (0, 1)]
        for (x, y), (dx, dy) in itertools.product(self.cells, moves):
            a, b = (x, y), (x + dx, y + dy)
            if {b, (x + dx, y), (x, y + dy)} <= weights.keys() and (
                not self.radius or self.is_clear(shapely.LineString([self.centre(a), self.centre(b)]))
            ):
                cost = (diagonal if dx and dy else straight) * (weights[a] + weights[b]) / 2
                self.steps[a].append((b, cost))
                self.steps[b].append((a, cost))

    def is_clear(self, geometry):
        return (self.radius == 0) | ~shapely.dwithin(self.walls, geometry, self.radius - SLACK * self.size)

    def centre(self, cell):
        return tuple(self.centres[cell[1], cell[0]].tolist())

    def costs_from(self, start):
        costs, heap = {}, [(0, start)]
        while heap:
            cost, cell = heapq.heappop(heap)
            if cell not in costs:
                costs[cell] = cost
                for other, step in self.steps[cell]:
                    heapq.heappush(heap, (cost + step, other))
        return costs

    def check(self, path):
        """Every walked step is on the floor and clear of the walls, and they add up to the length."""
        walked = [pair for step, pair in enumerate(itertools.pairwise(path.points)) if step not in path.links]
        for a, b in walked:
            line = shapely.LineString([a, b]) if a != b else shapely.Point(a)
            assert self.ground.covers(line), (a, b)
            assert self.is_clear(line), (a, b)
        assert math.isclose(path.length, sum(math.dist(*pair) for pair in walked), abs_tol=1e-9)


def random_shape(rng, side=24):
    """A box on whole coordinates, a slanted triangle or a thin wall."""
    x, y = rng.uniform(-1, side, 2)
    kind = rng.integers(3)
    if kind == 0:
        return shapely.box(int(x), int(y), int(x) + rng.integers(1, 6), int(y) + rng.integers(1, 6))
    corners = rng.uniform(-4, 4, (3, 2)) + np.array([x, y])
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
