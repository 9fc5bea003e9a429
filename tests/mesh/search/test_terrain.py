import heapq
import itertools
import math
import random

import numpy as np
import pytest
import shapely

import trinav

from ...oracle import VisibilityGraph, lengths_found, points_on, polygon_level, random_shape
from ...scenes import Scene


def least_cost_across(start, goal, cost):
    """From above y = 50, where a pixel costs 1, to below it, by trying a fine row of crossings."""
    xs = np.linspace(0, 100, 200_001)
    return (np.hypot(xs - start[0], 50 - start[1]) + cost * np.hypot(xs - goal[0], goal[1] - 50)).min()


@pytest.mark.parametrize("cost", [0.25, 0.8, 1.5, 3, 20])
def test_paths_across_a_border_follow_snell_s_law(cost, room):
    mesh = trinav.NavMesh(room(terrain=[trinav.Terrain((0, 50, 100, 50), cost)]))
    rng = random.Random(1)
    for reach in (49, 49, 10, 2, 0.3) * 2:
        x = rng.uniform(reach, 100 - reach)
        start = (x + rng.uniform(-reach, reach), 50 - rng.uniform(0, reach))
        goal = (x + rng.uniform(-reach, reach), 50 + rng.uniform(0, reach))
        path = mesh.find_path(start, goal)
        assert path.cost == pytest.approx(least_cost_across(start, goal, cost), rel=1e-3)
        first, turn, last = path.points
        assert path.cost == pytest.approx(math.dist(first, turn) + cost * math.dist(turn, last), rel=1e-4)
        assert path.length == pytest.approx(math.dist(first, turn) + math.dist(turn, last))


@pytest.mark.parametrize(("apart", "off"), [(80, 10), (80, 1), (6, 1), (1, 0.1), (20, 15)])
def test_a_road_is_joined_at_the_critical_angle_where_that_pays(apart, off, room):
    mesh = trinav.NavMesh(room(terrain=[trinav.Terrain((0, 50, 100, 8), 0.5)]))
    by_road = 0.5 * apart + 2 * off * math.sqrt(1 - 0.5**2)
    path = mesh.find_path((10.2, 50 - off), (10.2 + apart, 50 - off))
    assert path.cost == pytest.approx(min(apart, by_road), rel=2e-3)
    assert len(path.points) == (4 if by_road < apart else 2)


class FineReference:
    """Dijkstra's search over points strewn closely along every border, each piece of ground apart."""

    def __init__(self, level, spacing):
        lines = shapely.union_all([level.walkable.boundary, *(t.shape.boundary for t in level.terrain)])
        borders = shapely.union_all([t.shape.boundary for t in level.terrain]).buffer(1e-7)
        self.pieces = []
        for face in shapely.get_parts(shapely.polygonize(shapely.get_parts(lines))):
            inside = face.point_on_surface()
            if level.walkable.contains(inside):
                costs = [1] + [t.cost for t in level.terrain if t.shape.contains(inside)]
                self.pieces.append((face.buffer(1e-7, join_style="mitre"), costs[-1]))
        strewn = shapely.get_coordinates(lines.segmentize(spacing))
        points = np.vstack([shapely.get_coordinates(lines), strewn[shapely.contains_xy(borders, strewn)]])
        self.points = np.unique(points, axis=0)
        self.table = self._joins(self.points)

    def _joins(self, sources):
        table = np.full((len(sources), len(self.points)), np.inf)
        for face, cost in self.pieces:
            shapely.prepare(face)
            rows, columns = (np.flatnonzero(shapely.contains_xy(face, xy)) for xy in (sources, self.points))
            for row in rows:
                ends = self.points[columns]
                lines = shapely.linestrings(np.stack([np.broadcast_to(sources[row], ends.shape), ends], 1))
                costs = np.where(shapely.covers(face, lines), cost * shapely.length(lines), np.inf)
                table[row, columns] = np.minimum(table[row, columns], costs)
        return table

    def cost(self, start, goal):
        best, to_goal = self._joins(np.array([start, goal]))
        queue = [(cost, node) for node, cost in enumerate(best.tolist())]
        heapq.heapify(queue)
        while queue:
            cost, node = heapq.heappop(queue)
            if cost == best[node] < math.inf:
                for better in np.flatnonzero(cost + self.table[node] < best - 1e-9):
                    best[better] = cost + self.table[node, better]
                    heapq.heappush(queue, (best[better], better))
        line = shapely.LineString([start, goal])
        return min(
            [(best + to_goal).min(), *(cost * line.length for face, cost in self.pieces if face.covers(line))]
        )

    def price(self, points):
        """What a path costs, with each bit of it at the cheapest ground within rounding."""
        total = 0
        for a, b in itertools.pairwise(points):
            rest = shapely.LineString([a, b])
            for face, cost in sorted(self.pieces, key=lambda piece: piece[1]):
                face = face.buffer(1e-5)
                total += cost * rest.intersection(face).length
                rest = rest.difference(face)
            assert rest.length == 0
        return total


def rough_level(seed):
    rng = random.Random(seed + 100)
    terrain = [
        trinav.Terrain(random_shape(rng).buffer(4, 1), rng.choice([0.3, 0.6, 2, 5]), f"t{n}")
        for n in range(5)
    ]
    # The reference would slip between obstacles that touch, so these overlap a little instead.
    floor = polygon_level(2 * seed, count=5).walkable.buffer(-0.01, join_style="mitre")
    return trinav.Level.from_polygons(floor, terrain=terrain)


@pytest.mark.heavy
@pytest.mark.parametrize("seed", range(4))
def test_weighted_paths_are_within_one_percent_of_a_fine_reference(seed):
    level = rough_level(seed)
    mesh, reference = trinav.NavMesh(level), FineReference(level, 0.8)
    for start, goal in itertools.pairwise(points_on(level.walkable, 12, seed)):
        path, least = mesh.find_path(start, goal), reference.cost(start, goal)
        assert (path is None) == math.isinf(least)
        if path is not None:
            assert path.cost <= 1.005 * least
            assert path.cost == pytest.approx(reference.price(path.points), rel=1e-3)
            for method in ("funnel", "centroid"):
                rough = mesh.find_path(start, goal, method=method)
                assert rough.cost == pytest.approx(reference.price(rough.points), rel=1e-3)


def test_where_terrains_overlap_the_later_one_wins(room):
    swamp, bridge = trinav.Terrain((0, 40, 100, 20), 5), trinav.Terrain((45, 30, 10, 40), 1)
    assert trinav.NavMesh(room(terrain=[swamp, bridge])).find_path((50, 10), (50, 90)).cost == pytest.approx(
        80
    )
    assert trinav.NavMesh(room(terrain=[bridge, swamp])).find_path((50, 10), (50, 90)).cost == pytest.approx(
        160
    )


@pytest.mark.parametrize("method", ["exact", "funnel", "centroid"])
def test_a_query_can_change_a_cost_or_forbid_a_terrain(method, room):
    mesh = trinav.NavMesh(room(terrain=[trinav.Terrain((40, 0, 20, 80), None, "water")]))
    ends = (10, 40), (90, 40)
    around = mesh.find_path(*ends, method=method)
    assert (around.points, around.cost) == ([(10, 40), (40, 80), (60, 80), (90, 40)], pytest.approx(120))
    assert mesh.find_path(*ends, method=method, terrain={"water": 1}).points == list(ends)
    assert mesh.find_path(*ends, method=method, terrain={"water": 1.5}).cost == pytest.approx(90, rel=1e-3)
    assert mesh.find_path((10, 40), (50, 40), method=method) is None
    assert mesh.find_path((10, 40), (45, 40), partial=True, method=method).points[-1] == (40, 40)
    with pytest.raises(ValueError, match="no terrain 'lava'; it has: water"):
        mesh.find_path(*ends, terrain={"lava": 2})


@pytest.mark.parametrize("seed", range(4))
def test_forbidden_terrain_is_as_good_as_a_wall_and_free_terrain_as_none(seed):
    rng = random.Random(seed)
    shapes = [random_shape(rng, whole=seed % 2) for _ in range(4)]
    level = polygon_level(seed + 10, count=5, terrain=[trinav.Terrain(shape, 2, "mud") for shape in shapes])
    mesh, floor = trinav.NavMesh(level), level.walkable.difference(shapely.union_all(shapes))
    points = points_on(floor, 8, seed)
    for cost, area in [(None, floor), (1, level.walkable)]:
        found = lengths_found(mesh, points, points, terrain={"mud": cost})
        assert found == pytest.approx(VisibilityGraph(area).lengths(points, points), abs=1e-3)


def test_terrain_outlasts_the_obstacles_that_stand_on_it():
    level, rng = rough_level(1), random.Random(1)
    scene = Scene(level)
    mesh = trinav.NavMesh(scene, 1)
    pairs = list(itertools.pairwise(points_on(mesh.outline, 6, 0)))
    before = [mesh.find_path(*pair, partial=True).cost for pair in pairs]
    keys = [scene.add_obstacle(random_shape(rng)) for _ in range(8)]
    fresh = trinav.NavMesh(scene, 1 + 1e-9)
    for pair in pairs:
        assert mesh.find_path(*pair, partial=True).cost == pytest.approx(
            fresh.find_path(*pair, True).cost, rel=5e-3
        )
    for key in keys:
        scene.remove_obstacle(key)
    assert [mesh.find_path(*pair, partial=True).cost for pair in pairs] == pytest.approx(before, rel=1e-3)


@pytest.mark.parametrize("cost", [1e-11, 1e11])
def test_extreme_costs_still_give_the_cheapest_path(cost, room):
    level = room((40, 20, 20, 70), terrain=[trinav.Terrain((0, 0, 100, 100), cost)])
    path = trinav.NavMesh(level).find_path((10, 40), (90, 40))
    assert path.cost == pytest.approx(cost * (2 * math.hypot(30, 20) + 20), rel=1e-3, abs=0)


@pytest.mark.parametrize("seed", [311, 346])
def test_paths_over_thin_strips_cost_what_the_reachable_area_says(seed):
    """The area is found by a flood of windows, which has no Steiner points."""
    rng, strips = random.Random(seed), []
    for _ in range(rng.randint(3, 25)):
        line = shapely.LineString([(rng.uniform(0, 400), rng.uniform(0, 400)) for _ in range(2)])
        strip = line.buffer(rng.choice([0.2, 1, 3]), cap_style="flat")
        strips.append(trinav.Terrain(strip, rng.choice([0.2, 0.5, 3, 10, 50])))
    world = trinav.World(trinav.Level.from_polygons((0, 0, 400, 400), terrain=strips))
    for _ in range(3):
        start, cost = (rng.uniform(5, 395), rng.uniform(5, 395)), rng.choice([20, 60, 150, 300])
        front = world.reachable_area(start, cost).boundary - shapely.box(0, 0, 400, 400).boundary.buffer(0.5)
        for share in np.arange(0.5, 0 if front.is_empty else 12) / 12:
            goal = front.interpolate(share, normalized=True).coords[0]
            assert world.find_path(start, goal).cost <= 1.01 * cost
