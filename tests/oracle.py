"""Slow, plain answers to compare the mesh with, and seeded scenes to ask about. Nothing here uses trinav's mesh."""

import itertools
import math
import random

import numpy as np
import shapely

import trinav


class VisibilityGraph:
    """Shortest paths by brute force: every vertex is joined to every other that it can see.

    Where obstacles touch, the floor has several wedges around one point. Each is a node of its own, and no
    edge passes through such a point.
    """

    def __init__(self, floor, tolerance=1e-7):
        self.tolerance = tolerance
        self.floor = floor.buffer(tolerance, join_style="mitre", mitre_limit=2)
        shapely.prepare(self.floor)
        rays = {}
        for ring in shapely.get_rings(shapely.get_parts(shapely.orient_polygons(floor))):
            points = list(ring.coords)[:-1]
            for before, point, after in zip(
                points[-1:] + points, points, points[1:] + points[:1], strict=False
            ):
                rays.setdefault(point, []).extend(
                    [(_angle(point, after), True), (_angle(point, before), False)]
                )
        self.pinches = np.reshape([point for point, around in rays.items() if len(around) > 2], (-1, 2))
        self.nodes = []  # (point, angle where its wedge opens, width of the wedge)
        for point, around in rays.items():
            for opens in [angle for angle, is_opening in around if is_opening]:
                width = min((angle - opens) % math.tau for angle, is_opening in around if not is_opening)
                if width > math.pi - 1e-6:
                    self.nodes.append((point, opens, width))
        self.table = self._joins(self.nodes, self.nodes)
        for middle in range(len(self.nodes)):
            self.table = np.minimum(self.table, self.table[:, [middle]] + self.table[[middle]])

    def lengths(self, starts, goals):
        """The shortest length from each start to each goal; infinite where there is no way."""
        starts, goals = ([(tuple(point), 0, math.tau) for point in points] for points in (starts, goals))
        best = self._joins(starts, goals)
        out, back = self._joins(starts, self.nodes), self._joins(self.nodes, goals)
        for row in range(len(starts) if self.nodes else 0):
            to_nodes = (out[row][:, None] + self.table).min(axis=0)
            best[row] = np.minimum(best[row], (to_nodes[:, None] + back).min(axis=0))
        return best

    def length(self, start, goal):
        return self.lengths([start], [goal])[0, 0]

    def _joins(self, ones, others):
        lengths = np.full((len(ones), len(others)), np.inf)
        for row, one in enumerate(ones if others else ()):
            a, b = np.array(one[0], float), np.array([other[0] for other in others], float)
            spans = np.hypot(*(b - a).T)
            clear = shapely.covers(
                self.floor, shapely.linestrings(np.stack([np.broadcast_to(a, b.shape), b], 1))
            )
            for column in np.flatnonzero(clear | (spans == 0)):
                other = others[column]
                if spans[column] == 0:
                    lengths[row, column] = 0
                elif (
                    _in_wedge(one, other[0]) and _in_wedge(other, one[0]) and not self._squeezes(a, b[column])
                ):
                    lengths[row, column] = spans[column]
        return lengths

    def _squeezes(self, a, b):
        """Whether the line passes through a point where obstacles touch."""
        span = math.dist(a, b)
        way = (b - a) / span
        along, across = (self.pinches - a) @ way, (self.pinches - a) @ (-way[1], way[0])
        return bool(((np.abs(across) < 1e-9) & (along > 1e-9) & (along < span - 1e-9)).any())


def _angle(a, b):
    return math.atan2(b[1] - a[1], b[0] - a[0])


def _in_wedge(node, point):
    return (_angle(node[0], point) - node[1] + 1e-9) % math.tau <= node[2] + 2e-9


def random_shape(rng, size=100, whole=False):
    """A box or a star-shaped polygon, somewhere on or just off a square floor."""
    x, y = rng.uniform(-5, size + 5), rng.uniform(-5, size + 5)
    if rng.random() < 0.3:
        shape = shapely.box(x, y, x + rng.uniform(5, 30), y + rng.uniform(5, 30))
    else:
        angles = sorted(rng.uniform(0, math.tau) for _ in range(rng.randint(3, 7)))
        reaches = [rng.uniform(4, 20) for _ in angles]
        shape = shapely.Polygon(
            [(x + r * math.cos(a), y + r * math.sin(a)) for a, r in zip(angles, reaches, strict=True)]
        )
    if whole:  # on a coarse lattice, shapes share corners and edges all the time
        shape = shapely.transform(shape, lambda points: np.round(points / 10) * 10)
    shape = shapely.make_valid(shape, method="structure", keep_collapsed=False)
    return random_shape(rng, size, whole) if shape.is_empty else shape


def polygon_level(seed, count=10, **extras):
    rng = random.Random(seed)
    shapes = [random_shape(rng, whole=seed % 2) for _ in range(count)]
    return trinav.Level.from_polygons(shapely.box(0, 0, 100, 100), shapes, **extras)


def tile_level(seed, size=9, cell_size=10, density=0.3):
    return trinav.Level.from_array(np.random.default_rng(seed).random((size, size)) < density, cell_size)


def points_on(floor, count, seed):
    """Random points on a shapely area."""
    left, top, right, bottom = floor.bounds
    points = np.random.default_rng(seed).uniform((left, top), (right, bottom), (40 * count, 2))
    return [tuple(point) for point in points[shapely.contains_xy(floor, points)][:count].tolist()]


def vertices_and_midpoints(floor):
    rings = [list(ring.coords) for ring in shapely.get_rings(shapely.get_parts(floor))]
    edges = [edge for ring in rings for edge in itertools.pairwise(ring)]
    return sorted({a for a, _ in edges} | {((a[0] + b[0]) / 2, (a[1] + b[1]) / 2) for a, b in edges})


def lengths_found(mesh, starts, goals, **options):
    paths = [[mesh.find_path(start, goal, **options) for goal in goals] for start in starts]
    return np.array([[math.inf if path is None else path.length for path in row] for row in paths])
