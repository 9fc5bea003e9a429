import itertools
import math

import numpy as np
import pytest
import shapely

import trinav
from trinav import Link, Terrain

from ..scenes import Scene
from .reference import Reference, finish, level_of, pick, random_level, random_shape

METHODS = ["jump", "astar", "dijkstra"]


def floor_of(scene):
    floor = shapely.union_all([scene.level.walkable, *(patch.shape for patch in scene.floors)])
    return floor.difference(
        shapely.union_all([shapely.Polygon(), *(patch.shape for patch in scene.obstacles)])
    )


def edit_at_random(rng, scene, side):
    kind = rng.random()
    if kind < 0.25 and len(scene.obstacles):
        scene.remove_obstacle(pick(rng, list(scene.obstacles), 1)[0])
    elif kind < 0.55:
        scene.add_floor(random_shape(rng, side))
    else:
        scene.add_obstacle(random_shape(rng, side))


@pytest.mark.parametrize("seed", [*range(16), 248, 376, 447])
def test_a_grid_that_followed_edits_equals_a_new_one_and_the_reference(seed):
    rng = np.random.default_rng(seed)
    side = 40 if seed % 4 == 0 else 20
    scene = Scene(random_level(rng, side))
    options = {"cell_size": 1, "radius": rng.choice([0, 0.4, 1.1]), "diagonal": seed % 5 > 0}
    grid = trinav.Grid(scene, **options)
    for _ in range(2):
        for _ in range(12):
            edit_at_random(rng, scene, side)
            grid.find_path(*rng.uniform(0, side, (2, 2)))
        fresh = trinav.Grid(scene, **options)
        reference = Reference(grid, floor_of(scene))
        assert grid.origin == fresh.origin
        assert (grid.open == fresh.open).all()
        assert (grid.open == reference.open).all()
        for table in ("moves", "turns", "jumps"):
            tables = [
                np.asarray(getattr(each._context.usual.filtered.table, table)) for each in (grid, fresh)
            ]
            assert np.array_equal(*tables)
        for ends in rng.uniform(0, side, (25, 2, 2)):
            path, other = (each.find_path(*ends, partial=True, smooth=True) for each in (grid, fresh))
            if path is None or other is None:  # a start that sees no open cell
                assert path is other
                continue
            assert np.array(path.points) == pytest.approx(np.array(other.points), abs=1e-4)
            assert path.complete == other.complete
            reference.check(path)


def test_a_door_splits_the_map_and_joins_it_again():
    blocked = np.zeros((70, 70), bool)
    blocked[:, 32] = True
    blocked[63, 32] = False
    scene = Scene(trinav.Level.from_array(blocked))
    grid = trinav.Grid(scene)
    before = grid.find_path((1, 1), (69, 1))
    door = scene.add_obstacle(shapely.box(32.4, 63, 32.6, 64))
    assert grid.find_path((1, 1), (69, 1)) is None
    scene.remove_obstacle(door)
    assert grid.find_path((1, 1), (69, 1)).points == before.points


def test_many_edits_leave_no_walls_behind():
    scene = Scene(level_of("....", "....", "...."))
    grid = trinav.Grid(scene)
    for _ in range(100):
        crate = scene.add_obstacle(shapely.box(1, 1, 2, 2))
        assert not grid.open[1, 1]
        scene.remove_obstacle(crate)
    walls = grid._context.usual.filtered.walls
    assert (walls.count, walls.entry_count) == (12, 12)  # the floor, the crate, and the crate before it


def test_floor_beyond_the_map_gets_cells():
    scene = Scene(level_of("....", "....", cell_size=10))
    grid = trinav.Grid(scene)
    search = grid.search((15, 5), (-25, 5))
    scene.add_floor(shapely.box(-35, 0, 0, 10))
    assert (grid.origin, grid.open.shape) == ((-40, 0), (2, 8))
    assert finish(search).length == 40


def test_obstacles_far_outside_the_map_change_nothing():
    scene = Scene(level_of("....", "...."))
    grid = trinav.Grid(scene, radius=0.2)
    scene.add_obstacle(shapely.box(1e11, -1e11, 2e11, 1e11))
    assert grid.find_path((0, 0.5), (3.5, 0.5)).length == pytest.approx(3.3)
    scene.add_obstacle(shapely.box(-1e11, -1e11, 1e11, 1e11))
    assert grid.find_path((0, 0.5), (3.5, 0.5), partial=True) is None


@pytest.mark.parametrize("seed", range(24))
def test_terrain_and_links_match_the_reference(seed):
    rng = np.random.default_rng(seed)
    shapes = [random_shape(rng).buffer(1, join_style="mitre") for _ in range(8 * (seed % 4 > 0))]
    terrain = [Terrain(shape, rng.choice([0.5, 2, 5]), f"t{number}") for number, shape in enumerate(shapes)]
    spots = (rng.integers(0, 24, ([0, 4, 30][seed % 3], 2, 2)) + 0.5).tolist()
    links = [Link(a, b, rng.choice([0, 3, 30]), rng.random() < 0.5) for a, b in spots]
    level = random_level(rng, terrain=terrain, links=links)
    overrides = {"t1": None, "t2": 0.25, "t3": None} if terrain and seed % 2 else {}
    costs = (10, 14) if seed % 5 == 0 else None
    grid = trinav.Grid(level, 1, 0 if links else [0.7, 1.2][seed % 4 // 2], seed % 7 > 0, costs)

    ground = level.walkable
    for each in terrain:
        forbidden = overrides.get(each.name, 1) is None
        ground = ground - each.shape if forbidden else ground | (each.shape & level.walkable)

    def weight_at(point):
        covering = [each for each in terrain if shapely.contains_xy(each.shape, *point)]
        return overrides.get(covering[-1].name, covering[-1].cost) if covering else 1

    reference = Reference(grid, ground, costs, weight_at)
    for link in links:
        a, b = (tuple(map(int, end)) for end in (link.a, link.b))
        link.enabled = a in reference.steps and b in reference.steps
        for entrance, exit_ in [(a, b), (b, a)][: link.enabled * (1 + link.two_way)]:
            reference.steps[entrance].append((exit_, link.cost * (10 if costs else 1)))
    goal = pick(rng, reference.cells, 1)[0]
    for start in pick(rng, reference.cells, 8):
        least = reference.costs_from(start).get(goal)
        ends = reference.centre(start), reference.centre(goal)
        for method, shared in itertools.product(METHODS, [False, True]):
            path = finish(grid.search(*ends, method=method, terrain=overrides, shared=shared), 100)
            assert (path is None) == (least is None)
            if path is not None:
                assert path.cost == pytest.approx(least)
                reference.check(path)
                for step, link in path.links.items():
                    ways = [[link.a, link.b], [link.b, link.a]][: 1 + link.two_way]
                    assert path.points[step : step + 2] in ways
        if least is not None:
            smooth = grid.find_path(*ends, terrain=overrides, smooth=True)
            assert smooth.cost <= least + 1e-9
            reference.check(smooth)


def test_cost_is_the_weighted_length():
    level = trinav.Level.from_polygons((0, 0, 100, 50), terrain=[Terrain((40, 0, 20, 50), 3, "swamp")])
    grid = trinav.Grid(level, 10)
    path = grid.find_path((2, 25), (99, 25))
    assert (path.length, path.cost) == pytest.approx((97, 137))
    assert grid.find_path((2, 25), (99, 25), terrain={"swamp": 0.5}).cost == pytest.approx(87)
    assert grid.find_path((2, 25), (99, 25), terrain={"swamp": None}) is None
    slanted = grid.find_path((0, 0), (100, 10), smooth=True)
    assert slanted.cost <= grid.find_path((0, 0), (100, 10)).cost
    swamp = shapely.LineString(slanted.points).intersection(level.terrain[0].shape).length
    assert slanted.cost == pytest.approx(slanted.length + 2 * swamp)


def test_only_boats_cross_water_and_all_cross_the_bridge():
    terrain = [Terrain((4, 0, 2, 10), None, "water"), Terrain((4, 9, 2, 1), 1, "bridge")]
    scene = Scene(trinav.Level.from_polygons((0, 0, 10, 10), terrain=terrain))
    grid = trinav.Grid(scene, 1)
    assert grid.open[:, 4].tolist() == [False] * 9 + [True]
    assert max(y for _, y in grid.find_path((0.5, 0.5), (9.5, 0.5), smooth=True)) == 9.5
    assert grid.find_path((0.5, 0.5), (5, 5)) is None
    assert grid.find_path((0.5, 0.5), (9.5, 0.5), terrain={"water": 1}).length == 9
    scene.add_obstacle(shapely.box(4, 0, 5, 10))
    assert grid.find_path((0.5, 0.5), (9.5, 0.5), terrain={"water": 1}) is None


def test_forbidden_terrain_stops_the_whole_body_but_not_one_that_may_cross_it_nor_the_view():
    world = trinav.World(trinav.Level.from_array(np.zeros((9, 9)), 16))
    world.add_terrain((64, 0, 16, 64), None, "lava")
    world.add_terrain((64, 80, 16, 64), None, "lava")
    ends = (24, 72), (120, 72)
    assert world.grid().open.sum() == 81 - 8
    assert world.grid(8).find_path(*ends).length == 96
    wide = world.grid(12)
    assert wide.find_path(*ends) is None
    assert wide.find_path(*ends, terrain={"lava": 1}).length == 96
    assert wide.field_of_view(ends[0]).all()
    world.add_terrain((64, 48, 16, 48), 1, "bridge")
    assert wide.find_path(*ends).length == 96
    assert wide.find_path(*ends, terrain={"lava": 1, "bridge": None}).length > 110


def test_more_sets_of_forbidden_terrain_than_are_kept_all_hear_of_edits():
    terrain = [Terrain((x, 1, 1, 1), 2, f"t{x}") for x in range(12)]
    scene = Scene(trinav.Level.from_polygons((0, 0, 12, 2), terrain=terrain))
    grid = trinav.Grid(scene, 1)
    for is_open in (True, False):
        for each in terrain + terrain[::-1]:
            assert (grid.find_path((0, 0), (12, 0), terrain={each.name: None}) is not None) == is_open
        scene.add_obstacle(shapely.box(5, 0, 6, 2))


@pytest.mark.parametrize("method", METHODS)
def test_a_free_teleport_is_taken_in_plain_sight_until_it_is_switched_off(method):
    link = Link((12, 11), (188, 13))
    grid = trinav.Grid(trinav.Level.from_polygons((0, 0, 200, 20), links=[link]), 10)
    path = grid.find_path((5, 5), (195, 15), method=method, smooth=True)
    assert (path.points, path.links) == ([(5, 5), link.a, link.b, (195, 15)], {1: link})
    assert path.cost == path.length == pytest.approx(math.hypot(7, 6) + math.hypot(7, 2))
    assert grid.find_path(link.b, link.a, method=method).points == [link.b, link.a]
    assert grid.find_path((5, 5), (195, 5), method=method, links=False).length == 190
    link.enabled = False
    assert grid.find_path((5, 5), (195, 5), method=method).length == 190


def test_one_way_links_chain_between_islands_and_a_crate_blocks_one():
    links = [Link((1.5, 0.5), (3.5, 0.5), 2, two_way=False), Link((4.5, 0.5), (6.5, 0.5), two_way=False)]
    scene = Scene(level_of("..#..#..", links=links))
    grid = trinav.Grid(scene)
    path = grid.find_path((0.5, 0.5), (7.5, 0.5))
    assert (path.length, path.cost, path.links) == (3, 5, {1: links[0], 3: links[1]})
    assert grid.find_path((7.5, 0.5), (0.5, 0.5)) is None
    assert grid.find_path((7.5, 0.5), (0.5, 0.5), partial=True).points[-1] == (6.5, 0.5)
    scene.add_obstacle(shapely.box(6, 0, 7, 1))
    assert grid.find_path((0.5, 0.5), (7.5, 0.5), partial=True).points[-1] == (4.5, 0.5)


@pytest.mark.parametrize("seed", range(6))
def test_costs_of_very_different_sizes_lose_no_path(seed):
    rng = np.random.default_rng(seed)
    blocked = rng.random((24, 24)) < 0.2
    terrain = [Terrain((0, 0, 24, 24), 1e-9), Terrain((0, 0, 24, 4), 1e12)]
    plain, extreme = (trinav.Grid(trinav.Level.from_array(blocked, terrain=each)) for each in ([], terrain))
    for goal in rng.uniform(0, 24, (40, 2)):
        paths = [grid.find_path((12, 0), goal, partial=True) for grid in (plain, extreme)]
        assert paths[0].points[-1] == paths[1].points[-1]


def test_a_far_link_does_not_widen_the_search():
    def expanded(links):
        grid = trinav.Grid(trinav.Level.from_polygons((0, 0, 60, 60), links=links), 1)
        search = grid.search((20, 10), (50, 10), method="astar")
        finish(search, 1000)
        return search.expanded

    assert expanded([Link((1, 59), (51, 10))]) == expanded([]) == 30


def test_forbidden_terrain_in_many_pieces_is_open_only_under_later_terrain():
    rng = np.random.default_rng(0)
    layers = [(name, rng.random((24, 24)) < 0.25) for name in ["road", "water", "road", "water", "road"]]
    terrain = [Terrain(trinav.Level.from_array(~cells, 8).walkable, 2, name) for name, cells in layers]
    grid = trinav.Grid(trinav.Level.from_array(np.zeros((24, 24), bool), 8, terrain=terrain))
    is_dry = np.ones((24, 24), bool)
    for name, cells in layers:
        is_dry[cells] = name == "road"
    for (y, x), expected in np.ndenumerate(is_dry):
        assert grid.contains(grid.center((x, y)), terrain={"water": None}) == expected


@pytest.mark.parametrize("diagonal", [True, False])
@pytest.mark.parametrize("seed", range(4 if trinav.COMPILED else 1))
def test_jumps_that_are_kept_between_searches_serve_every_goal_until_an_edit(seed, diagonal):
    rng = np.random.default_rng(seed)
    scene = Scene(trinav.Level.from_array(rng.random((50, 50)) < [0.01, 0.04, 0.1, 0.2][seed]))
    grid = trinav.Grid(scene, diagonal=diagonal)
    for _ in range(3):
        starts = pick(rng, (np.argwhere(grid.open)[:, ::-1] + 0.5).tolist(), 3)
        for start in starts:
            costs = grid.distances(start)
            for y, x in rng.permutation(np.argwhere(np.isfinite(costs)))[
                : 300 if trinav.COMPILED else 10
            ].tolist():
                assert grid.find_path(start, (x + 0.5, y + 0.5)).cost == pytest.approx(costs[y, x])
        if len(scene.obstacles):
            scene.remove_obstacle(next(iter(scene.obstacles)))
        else:
            scene.add_obstacle(shapely.box(5, 20, 45, 22))


@pytest.mark.heavy
def test_a_plain_grid_earns_landmarks_by_long_searches_and_loses_them_at_an_edit():
    blocked = np.zeros((260, 260), bool)
    blocked[::16] = blocked[:, ::16] = True
    blocked[4::16] = blocked[:, 4::16] = False
    blocked[:240, 128] = True
    scene = Scene(trinav.Level.from_array(blocked))
    grid = trinav.Grid(scene)

    least = grid.distances((3.5, 3.5))[3, 250]

    def expanded():
        search = grid.search((3.5, 3.5), (250.5, 3.5))
        assert finish(search).cost == pytest.approx(least)
        return search.expanded

    at_first = expanded()
    for _ in range(600):
        grid.find_path((3.5, 3.5), (250.5, 3.5))
    assert expanded() < 0.7 * at_first
    scene.add_obstacle(shapely.box(258, 258, 259, 259))
    assert expanded() == at_first
