"""`reachable_area` and `random_point(near=)` against shortest paths found by brute force."""

import heapq
import math
import random

import numpy as np
import pytest
import shapely

import trinav
from benchmarks import maps

from ..oracle import (
    VisibilityGraph,
    points_on,
    polygon_level,
    random_shape,
    tile_level,
    vertices_and_midpoints,
)

SEEDS = range(8 if trinav.COMPILED else 1)
ROOM = (0, 0, 100, 100)


def assert_holds_the_cheap_points(area, limit, points, costs, error):
    assert area.is_valid
    assert area.geom_type in ("Polygon", "MultiPolygon")
    inside, costs = shapely.intersects_xy(area, points), np.array(costs)
    assert costs[inside].max(initial=0) <= limit * (1 + error)
    assert costs[~inside].min(initial=math.inf) >= limit * (1 - error)


@pytest.mark.parametrize("make", [polygon_level, tile_level])
@pytest.mark.parametrize("seed", SEEDS)
def test_the_area_holds_what_is_near_on_foot_also_from_walls_corners_and_pinches(make, seed):
    level, rng = make(seed), random.Random(seed)
    world, floor = trinav.World(level), level.walkable
    starts = points_on(floor, 2, seed) + rng.sample(vertices_and_midpoints(floor), 4)
    points = points_on(floor, 250, seed + 1)
    for start, lengths in zip(starts, VisibilityGraph(floor).lengths(starts, points), strict=True):
        for limit in (rng.uniform(5, 50), rng.uniform(50, 120), 1e9):
            area = world.reachable_area(start, limit)
            assert_holds_the_cheap_points(area, limit, points, lengths, 4e-4)
            assert area.difference(floor).area < 1e-3
        assert area.length == pytest.approx(
            sum(p.length for p in shapely.get_parts(floor) if (p & area).area > 1e-3)
        )


@pytest.mark.parametrize("seed", SEEDS)
def test_the_area_follows_edits_for_a_body_with_a_radius(seed):
    world, rng = trinav.World(polygon_level(seed, 4)), random.Random(seed)
    for turn in range(3):
        world.add_obstacle(random_shape(rng), blocks_sight=False)
        if turn == 2:
            world.obstacles[0].remove()
        floor = world.navmesh(2).outline
        start, *points = points_on(floor, 100, turn)
        paths = [world.find_path(start, point, 2) for point in points]
        lengths = [math.inf if path is None else path.length for path in paths]
        assert_holds_the_cheap_points(world.reachable_area(start, 60, 2), 60, points, lengths, 4e-4)


def costs_by_brute_force(triangles, weights, start, points, per_edge=40):
    """Dijkstra's search over many points on the edges of triangles, each of one weight."""
    shares = np.linspace(0, 1, per_edge)[:, None]
    numbers, members = {}, []
    for triangle in triangles:
        corners = sorted(triangle.exterior.coords[:3])
        edges = [(corners[a], corners[b]) for a, b in [(0, 1), (0, 2), (1, 2)]]
        own = [tuple(p) for a, b in edges for p in ((1 - shares) * a + shares * b).tolist()]
        own += [p for p in [start, *points] if shapely.intersects_xy(triangle, *p)]
        members.append(np.array([numbers.setdefault(p, len(numbers)) for p in own]))
    places, costs = np.array(list(numbers)), np.full(len(numbers), math.inf)
    costs[numbers[start]] = 0
    steps = [w * np.hypot(*(places[m, None] - places[m]).T) for m, w in zip(members, weights, strict=True)]
    before = None
    while not np.array_equal(before, costs):
        before = costs.copy()
        for member, step in zip(members, steps, strict=True):
            costs[member] = (costs[member] + step).min(axis=1)
    return [costs[numbers[point]] for point in points]


@pytest.mark.heavy
@pytest.mark.parametrize("seed", SEEDS)
def test_the_area_is_within_a_hundredth_of_the_cost_on_terrain(seed):
    level, rng = polygon_level(2 * seed, 3), random.Random(seed)
    world, pieces = trinav.World(level), [(level.walkable, 1)]
    for cost in (3, 0.5, 2, 8):
        shape = random_shape(rng).buffer(5, quad_segs=1)
        world.add_terrain(shape, cost)
        pieces.append((shape, cost))
    faces = shapely.get_parts(
        shapely.polygonize([shapely.union_all([shape.boundary for shape, _ in pieces])])
    )
    faces = [face for face in faces if level.walkable.contains(face.representative_point())]
    triangles = shapely.get_parts(shapely.constrained_delaunay_triangles(faces))
    weights = [[cost for shape, cost in pieces if shape.contains(each.centroid)][-1] for each in triangles]
    start, *points = points_on(level.walkable, 1500, seed)
    costs = costs_by_brute_force(triangles, weights, start, points)
    for limit in (40, 70, 110):
        area = world.reachable_area(start, limit)
        inside = shapely.intersects_xy(area, points)
        # The brute force overestimates most where triangles are thin, so it bounds only what must be inside.
        assert np.array(costs)[~inside].min(initial=math.inf) >= 0.99 * limit
        assert np.array(costs)[inside].max() <= 1.04 * limit
        assert area.is_valid
        assert all(
            shapely.Polygon(hole).area > 1e-4 for part in shapely.get_parts(area) for hole in part.interiors
        )


@pytest.mark.heavy
@pytest.mark.parametrize("choices", [(0.5, 2, 3), (20,), (0.05, 100)])
def test_a_move_range_on_scattered_tiles_is_within_a_hundredth_of_the_cost(choices):
    rng = random.Random(0)
    tiles = [shapely.box(x, y, x + 16, y + 16) for x in range(0, 160, 16) for y in range(0, 160, 16)]
    weights = [rng.choice(choices) if rng.random() < 0.3 else 1 for _ in tiles]
    terrain = [trinav.Terrain(tile, weight) for tile, weight in zip(tiles, weights, strict=True)]
    world = trinav.World(trinav.Level.from_polygons((0, 0, 160, 160), terrain=terrain))
    triangles = shapely.get_parts(shapely.constrained_delaunay_triangles(tiles))
    start, points = (80.0, 80.0), points_on(world.level.walkable, 500, 0)
    costs = np.array(costs_by_brute_force(triangles, np.repeat(weights, 2), start, points))
    for limit in (32, 64, 96):
        inside = shapely.intersects_xy(world.reachable_area(start, limit), points)
        assert costs[~inside].min(initial=math.inf) >= 0.99 * limit
        # The brute force goes by way of a sample, which may be 0.21 px aside.
        assert costs[inside].max() <= 1.01 * limit + 0.21 * max(choices)


@pytest.mark.parametrize("weight", [5, 100, 10_000])
def test_costly_terrain_that_is_reached_all_round_leaves_a_hole_of_the_right_size(weight):
    world = trinav.World(trinav.Level.from_polygons(ROOM))
    world.add_terrain(ROOM, 1e-4)
    world.add_terrain([(20, 20), (80, 20), (20, 65)], weight)
    (hole,) = world.reachable_area((5, 5), 50).interiors
    # The triangle's inner circle has a radius of 15.
    assert hole.length == pytest.approx(180 * (1 - 50 / weight / 15), abs=0.01 * 12 * 50 / weight)


@pytest.mark.parametrize("limit", [6 - 1e-9, 6, 6 + 1e-9])
def test_a_tile_stays_out_when_two_of_its_corners_are_only_just_reached(limit):
    for corner in [(18, 66), (12, 66), (12, 72), (18, 72)]:
        world = trinav.World(trinav.Level.from_polygons(ROOM))
        world.add_terrain((12, 66, 6, 6), 100)
        assert not world.reachable_area(corner, limit).intersects(shapely.box(12.1, 66.1, 17.9, 71.9))


def test_errors_do_not_add_up_over_a_hundred_thin_stripes():
    stripes = [trinav.Terrain((x, 0, 1, 400), 3) for x in range(10, 210, 2)]
    world = trinav.World(trinav.Level.from_polygons((0, 0, 400, 400), terrain=stripes))
    area = world.reachable_area((10, 200), 430)
    for sine in np.linspace(0, 0.4, 9):
        # By Snell's law, a ray crosses 100 px of each kind, and then goes on over plain floor.
        plain, costly = math.sqrt(1 - sine**2), math.sqrt(1 - (sine / 3) ** 2)
        for share in (0.997, 1.003):
            walk = share * 430 - 300 / costly
            end = (110 + walk * plain, 200 + walk * sine + 100 * sine / 3 / costly)
            assert shapely.intersects_xy(area, *end) == (share < 1)


def test_each_island_that_links_lead_to_has_its_own_holes():
    moat = shapely.box(30, 30, 70, 70) - shapely.box(35, 35, 65, 65)
    level = trinav.Level.from_polygons(ROOM, [moat, (45, 45, 10, 10), (5, 5, 5, 5), (10, 10, 5, 5)])
    world = trinav.World(level)
    world.add_link((20, 20), (40, 40))
    assert world.reachable_area((90, 90), 500).equals(level.walkable)


@pytest.mark.parametrize("weight", [0.4, 3, 10])
@pytest.mark.parametrize("start", [(30, 50), (49.9, 50), (50, 50), (53, 50)])
def test_the_edge_follows_snells_law_at_a_straight_border(weight, start):
    world = trinav.World(trinav.Level.from_polygons((-200, -200, 500, 500)))
    world.add_terrain((50, -200, 250, 500), weight)
    crossings = np.linspace(-60, 160, 881)

    def weight_at(x):
        return weight if x > 50 else 1

    to_border = weight_at(start[0]) * np.hypot(50 - start[0], crossings - start[1])
    to_border = (to_border + min(weight, 1) * abs(crossings - crossings[:, None])).min(axis=1)
    area = world.reachable_area(start, 40)
    assert (area.geom_type, len(area.interiors)) == ("Polygon", 0)
    for x, y in area.exterior.segmentize(1).coords:
        cost = (to_border + weight_at(x) * np.hypot(x - 50, y - crossings)).min()
        cost = min(cost, np.interp(y, crossings, to_border) + weight_at(x) * abs(x - 50))
        if weight_at(x) == weight_at(start[0]):
            cost = min(cost, weight_at(x) * math.dist(start, (x, y)))
        assert cost == pytest.approx(40, rel=0.01)


def test_terrain_costs_links_and_keys_are_heeded():
    world = trinav.World(trinav.Level.from_polygons((0, 0, 300, 100), [(200, 0, 10, 100)]))
    world.add_door((100, 0, 10, 100), "gate")
    world.add_terrain((0, 0, 100, 100), 2, "mud")
    link = world.add_link((50, 40), (250, 50), cost=5, two_way=False)

    def area(start=(50, 50), cost=40, **options):
        return world.reachable_area(start, cost, **options).area / math.pi

    assert area() == pytest.approx(20**2 + 15**2, rel=1e-3)
    assert area(links=False) == pytest.approx(20**2, rel=1e-3)
    assert area(terrain={"mud": 1}) == pytest.approx(40**2 + 25**2, rel=1e-3)
    assert area(terrain={"mud": None}) == 0
    assert area((250, 50)) == pytest.approx(40**2, rel=1e-3)
    link.enabled = False
    assert area(cost=1e6) == pytest.approx(10_000 / math.pi)
    assert area(cost=1e6, opens={"gate"}) == pytest.approx(20_000 / math.pi)


@pytest.mark.parametrize("seed", SEEDS)
def test_links_are_taken_one_after_another_from_wherever_they_can_be_walked_to(seed):
    level, rng = tile_level(seed), random.Random(seed)
    world = trinav.World(level)
    start, *points = points_on(level.walkable, 200, seed)
    ends = [start, *points[:12]]
    arcs = {end: (end + 1, rng.uniform(0, 10)) for end in range(1, 13, 2)}
    for end, (other, cost) in arcs.items():
        world.add_link(ends[end], ends[other], cost, two_way=False)
    walks = VisibilityGraph(level.walkable).lengths(ends, [start, *points])
    costs, waiting = np.full(len(walks[0]), math.inf), [(0, 0)]
    while waiting:
        cost, end = heapq.heappop(waiting)
        for entrance, (other, price) in arcs.items():
            if cost + walks[end, entrance] < costs[entrance]:
                heapq.heappush(waiting, (cost + walks[end, entrance] + price, other))
        costs = np.minimum(costs, cost + walks[end])
    for limit in (30, 60):
        assert_holds_the_cheap_points(world.reachable_area(start, limit), limit, points, costs[1:], 4e-4)


def test_rocks_that_overlap_stay_out_of_the_area():
    numbers = np.random.default_rng(254421710).random(336 + 10 * 19)[336:].reshape(19, 5, 2)
    rocks = [shapely.MultiPoint(rock[:4] * 70 + rock[4] * 350).convex_hull for rock in numbers]
    world = trinav.World(trinav.Level.from_polygons((0, 0, 400, 400), rocks))
    world.add_obstacle((304, 144, 32, 16))
    area = world.reachable_area((56, 264), 400)
    assert area.difference(world.level.walkable).area < 0.01
    assert area.area > 0.98 * world.level.walkable.area


def test_nothing_is_reached_for_nothing_or_from_inside_a_wall():
    world = trinav.World(trinav.Level.from_polygons(ROOM))
    assert world.reachable_area((5, 5), 0).is_empty
    assert world.reachable_area((-5, 5), 50).is_empty
    with pytest.raises(ValueError, match="cost must be at least 0"):
        world.reachable_area((5, 5), -1)
    with pytest.raises(ValueError, match="no door 'gate'"):
        world.reachable_area((5, 5), 1, opens={"gate"})


@pytest.mark.parametrize("seed", SEEDS)
def test_random_points_are_near_on_foot_whatever_the_terrain_costs(seed):
    level, rng = tile_level(seed), random.Random(seed)
    world = trinav.World(level)
    for _ in range(4):
        world.add_terrain(random_shape(rng), rng.choice([0.2, 5]))
    start = points_on(level.walkable, 1, seed)[0]
    points = [world.navmesh().random_point(rng, near=start, within=35) for _ in range(100)]
    assert VisibilityGraph(level.walkable).lengths([start], points).max() <= 35 + 1e-5


@pytest.mark.heavy
def test_random_points_are_uniform_around_pillars_and_across_terrain():
    pillars = [(40, 45, 4, 10), (55, 40, 4, 4), (50, 60, 6, 3), (20, 0, 2, 100)]
    level, rng = trinav.Level.from_polygons(ROOM, pillars), np.random.default_rng(0)
    world = trinav.World(level)
    area = world.reachable_area((50, 50), 40)
    world.add_terrain((60, 20, 20, 50), 9)
    points = [world.navmesh().random_point(rng, near=(50, 50), within=40) for _ in range(20_000)]
    counts = np.histogram2d(*np.transpose(points), 10, [(0, 100)] * 2)[0]
    for (x, y), count in np.ndenumerate(counts):
        expected = (
            len(points) * (area & shapely.box(10 * x, 10 * y, 10 * x + 10, 10 * y + 10)).area / area.area
        )
        assert abs(count - expected) <= 4 * math.sqrt(expected) + 1


def test_a_random_point_needs_a_place_to_start_and_a_distance():
    mesh = trinav.NavMesh(trinav.Level.from_polygons(ROOM), 4)
    assert mesh.random_point(near=(50, 50), within=0) == (50, 50)
    assert mesh.random_point(near=(1, 50), within=0) == pytest.approx((4, 50), abs=0.01)
    with pytest.raises(TypeError, match="go together"):
        mesh.random_point(near=(50, 50))
    with pytest.raises(ValueError, match="cannot stand"):
        mesh.random_point(near=(-50, 50), within=5)
    with pytest.raises(ValueError, match="within must be at least 0"):
        mesh.random_point(near=(50, 50), within=-1)


@pytest.mark.parametrize("seed", SEEDS)
def test_an_agent_takes_cover_in_what_it_can_reach_and_the_enemy_cannot_see(seed):
    pillars = [(150, 60, 30, 30), (250, 180, 20, 60), (90, 200, 40, 20)]
    world = trinav.World(trinav.Level.from_polygons((0, 0, 400, 300), pillars), budget_steps=10_000)
    rng, mesh = random.Random(seed), world.navmesh(6)
    enemy = world.add_agent(mesh.random_point(rng), 6)
    in_view = world.visible_area(enemy.position).buffer(-15) - shapely.Point(enemy.position).buffer(20)
    agent = world.add_agent(points_on(in_view, 1, seed)[0], 6)
    cover = world.reachable_area(agent.position, 200) - world.visible_area(enemy.position)
    agent.go_to(cover)
    events = [event.kind for _ in range(240) for event in world.update(1 / 30)]
    assert events == ["arrived"]
    assert not world.line_of_sight(enemy.position, agent.position)
    assert cover.boundary.distance(shapely.Point(agent.position)) > 1
    assert shapely.contains_xy(cover, *agent.position)


@pytest.mark.heavy
@pytest.mark.parametrize("has_terrain", [False, True])
@pytest.mark.parametrize("limit", [500, 900, 1e6])
def test_a_large_area_holds_what_paths_reach_and_has_no_seams(has_terrain, limit):
    world, rng = trinav.World(trinav.Level.from_array(maps.fields(70, 2), 16)), np.random.default_rng(0)
    for point in rng.uniform(0, 1100, (25 * has_terrain, 2)):
        world.add_terrain(shapely.Point(point).buffer(70, quad_segs=2), rng.choice([0.6, 3]))
    mesh = world.navmesh(5)
    start, *points = [mesh.nearest((560, 560)), *(mesh.random_point(rng) for _ in range(600))]
    costs = [path.cost if path else math.inf for path in mesh.find_paths(points, start)]
    area = world.reachable_area(start, limit, 5)
    assert_holds_the_cheap_points(area, limit, points, costs, 0.012 if has_terrain else 4e-4)
    assert area.geom_type == "Polygon"
    assert all(shapely.Polygon(hole).area > 1e-4 for hole in area.interiors)
