import itertools
import math

import numpy as np
import pytest
import shapely

import trinav
from benchmarks import maps
from trinav import metrics

from .reference import Reference, finish, level_of, pick, random_level

METHODS = ["jump", "astar", "dijkstra"]
MOVING_AI = """16room_000 AR0011SR AR0602SR Aurora Berlin_0_512 arena brc202d den312d den520d
maze512-4-0 orz900d ost003d random512-10-0""".split()  # noqa: SIM905


@pytest.mark.parametrize(
    "name", [name if name == "arena" else pytest.param(name, marks=pytest.mark.heavy) for name in MOVING_AI]
)
def test_lengths_match_the_moving_ai_scenarios(testdata, name):
    file = testdata / "movingai" / f"{name}.map"
    grid = trinav.Grid(trinav.Level.from_array(maps.read_movingai(file)))
    queries = maps.read_scenarios(file.with_suffix(".map.scen"))
    slack = 0.006 if name.startswith("AR") else 1e-4
    for method, count in [("jump", 500), ("astar", 30), ("dijkstra", 10)]:
        for (x, y), (to_x, to_y), length in queries[:: max(len(queries) // count, 1)]:
            path = grid.find_path((x + 0.5, y + 0.5), (to_x + 0.5, to_y + 0.5), method=method)
            assert path.length == pytest.approx(length, abs=slack, rel=1e-5)


@pytest.mark.parametrize("seed", range(48))
def test_random_scenes_match_the_reference(seed):
    rng = np.random.default_rng(seed)
    level = random_level(rng)
    costs = [None, None, (10, 14), (2, 3), (1, 1), (1, 2), (3, 2), (1, 5)][seed % 8]
    radius = rng.choice([0, 0, 0.5, 0.7, 1.1, 1.55])
    grid = trinav.Grid(level, rng.choice([1, 1, 0.7, 1.5]), radius, diagonal=seed % 3 > 0, costs=costs)
    reference = Reference(grid, level.walkable, costs)
    assert (grid.open == reference.open).all()
    for start in pick(rng, reference.cells, 2):
        least = reference.costs_from(start)
        for goal, method in itertools.product(pick(rng, reference.cells, 8), METHODS):
            ends = reference.centre(start), reference.centre(goal)
            path = grid.find_path(*ends, method=method)
            assert (path is not None) == (goal in least)
            if path is not None:
                assert path.cost == pytest.approx(least[goal])
                assert (path.points[0], path.points[-1]) == ends
                smooth = grid.find_path(*ends, method=method, smooth=True)
                assert smooth.cost <= path.cost + 1e-9
                assert set(smooth.points) <= set(path.points)
                reference.check(path)
                reference.check(smooth)


def test_a_path_holds_its_ends_and_its_turns_only():
    grid = trinav.Grid(level_of("....", "###.", "....", cell_size=10))
    for method in METHODS:
        path = grid.find_path((2, 5), (5, 25), method=method)
        assert path.points == [(2, 5), (35, 5), (35, 25), (5, 25)]
        assert (path.length, path.cost, path.turns, path.complete) == (83, 83, 2, True)


@pytest.mark.parametrize("cell_size", [1, 0.1, 32])
def test_integer_costs_give_whole_path_costs(cell_size):
    level = trinav.Level.from_array(np.zeros((6, 6)), cell_size)
    ends = np.array([(1.5, 2.5), (4.5, 4.5)]) * cell_size
    path = trinav.Grid(level, costs=(10, 14)).find_path(*ends)
    assert path.cost == 38
    assert path.length == pytest.approx((1 + 2 * math.sqrt(2)) * cell_size)
    assert trinav.Grid(level, costs=(10, 14), diagonal=False).find_path(*ends).cost == 50


@pytest.mark.parametrize("method", ["jump", "astar"])
@pytest.mark.parametrize("diagonal", [True, False])
@pytest.mark.parametrize("costs", [None, (10, 14)])
def test_every_heuristic_finds_a_path_and_the_safe_ones_the_shortest(method, diagonal, costs):
    blocked = maps.cave(32, 1)
    grid = trinav.Grid(trinav.Level.from_array(blocked, 4), diagonal=diagonal, costs=costs)
    for cells in maps.connected_pairs(blocked, 6):
        ends = (np.array(cells) + 0.5) * 4
        least = grid.find_path(*ends, method="dijkstra").cost
        for safe in [
            metrics.octile,
            "octile",
            metrics.euclidean,
            "euclidean",
            math.dist,
            lambda a, b: a[0] % 2,
        ]:
            assert grid.find_path(*ends, method=method, heuristic=safe).cost == pytest.approx(least)
        greedy = grid.find_path(*ends, method=method, heuristic=metrics.manhattan).cost
        assert least - 1e-9 <= greedy <= least * (1.43 if diagonal else 1) + 1e-9


def test_tighter_heuristics_expand_fewer_nodes():
    grid = trinav.Grid(trinav.Level.from_array(maps.forest(40)))
    searches = [
        grid.search((0.5, 0.5), (39.5, 20.5), record=True, **options)
        for options in [
            {"method": "dijkstra"},
            {"method": "astar", "heuristic": "euclidean"},
            {"method": "astar"},
            {"method": "jump"},
        ]
    ]
    for search in searches:
        finish(search)
        assert len(search.explored()) == search.expanded
        assert (search.explored()[0], search.explored()[-1]) == ((0.5, 0.5), (39.5, 20.5))
    assert all(first.expanded > second.expanded for first, second in itertools.pairwise(searches))


def test_smoothing_an_open_map_leaves_two_points():
    for diagonal, method in itertools.product([True, False], METHODS):
        grid = trinav.Grid(trinav.Level.from_array(np.zeros((20, 30))), diagonal=diagonal)
        assert grid.find_path((0, 0), (29.2, 13.7), smooth=True, method=method).points == [
            (0, 0),
            (29.2, 13.7),
        ]


def test_no_path_passes_where_two_walls_touch():
    assert trinav.Grid(level_of(".#", "#.")).find_path((0.5, 0.5), (1.5, 1.5)) is None
    grid = trinav.Grid(level_of("....", "..#.", ".#..", "...."))
    assert grid.find_path((1.5, 1.5), (2.5, 2.5), smooth=True).length > 4


def test_a_body_fits_a_corridor_exactly_as_wide():
    level = level_of("#####", ".....", "#####", cell_size=32)
    assert trinav.Grid(level, radius=16).find_path((16, 48), (144, 48)).length == 128
    assert trinav.Grid(level, radius=16.1).find_path((20, 48), (140, 48), partial=True) is None


def test_a_step_between_open_cells_keeps_its_distance_from_a_spike():
    level = trinav.Level.from_polygons(shapely.box(0, 0, 12, 9), [[(5.9, 0), (6.1, 0), (6, 3.3)]])
    grid = trinav.Grid(level, 1, radius=1.25)
    assert grid.open[4, 2:10].all()
    assert grid.find_path((2.5, 4.5), (9.5, 4.5)).length == pytest.approx(5 + 2 * math.sqrt(2))


@pytest.mark.parametrize("x", [5, 5.3, 5.5])
@pytest.mark.parametrize("thickness", [1e-12, 1e-7, 0.06])
def test_the_thinnest_wall_separates(x, thickness):
    for turn in (lambda point: point, lambda point: point[::-1]):
        wall = [turn(point) for point in shapely.box(x, 0, x + thickness, 10).exterior.coords]
        grid = trinav.Grid(trinav.Level.from_polygons(shapely.box(0, 0, 10, 10), [wall]), 1)
        assert grid.find_path((1, 1), (9, 9)) is None
        assert grid.open.sum() >= 80


@pytest.mark.parametrize(("scale", "shift"), [(0.001, 0), (0.1, 1e7), (1e5, -3e6), (1 / 3, 1e9)])
def test_scale_and_place_change_nothing(scale, shift):
    blocked = maps.cave(24, 3)
    plain = trinav.Level.from_array(blocked)
    moved = trinav.Level(
        shapely.transform(plain.walkable, lambda points: points * scale + shift),
        bounds=tuple(np.array(plain.bounds) * scale + shift),
    )
    grid, far = trinav.Grid(plain, radius=0.5), trinav.Grid(moved, scale, radius=scale / 2)
    assert (far.open == ~blocked).all()
    for cells in maps.connected_pairs(blocked, 10):
        ends = np.array(cells) + 0.5
        path, other = grid.find_path(*ends), far.find_path(*(ends * scale + shift))
        assert (np.array(other.points) - shift) / scale == pytest.approx(np.array(path.points), abs=1e-5)


@pytest.mark.heavy
def test_a_corridor_longer_than_the_longest_jump():
    grid = trinav.Grid(trinav.Level.from_array(np.zeros((1, 70_000))))
    assert grid.find_path((69_999.5, 0.5), (0.5, 0.5)).points == [(69_999.5, 0.5), (0.5, 0.5)]


def test_cell_size_defaults_to_the_tile_or_a_128th():
    floor = shapely.box(10, 20, 650, 340)
    assert trinav.Grid(trinav.Level(floor, tile_size=(32, 16))).cell_size == 16
    grid = trinav.Grid(trinav.Level(floor))
    assert (grid.cell_size, grid.origin, grid.open.shape) == (5, (10, 20), (64, 128))
    assert repr(grid) == "<Grid 128 × 64 cells of 5 px, 8-way, radius 0>"


def test_a_link_that_costs_far_more_than_any_way_on_foot_is_taken_only_where_there_is_none():
    blocked = np.zeros((40, 40), bool)
    blocked[:, 20] = blocked[5:35, 10] = blocked[5:35, 30] = True
    links = [trinav.Link((19.5, 2.5), (21.5, 2.5), 1e9), trinav.Link((2.5, 20.5), (15.5, 20.5), 1e6)]
    grid = trinav.Grid(trinav.Level.from_array(blocked, links=links))
    for goal, taken in ((15.5, 20.5), []), ((35.5, 20.5), links[:1]):
        path = grid.find_path((2.5, 20.5), goal)
        assert list(path.links.values()) == taken
        assert path.cost == pytest.approx(grid.distances(goal)[20, 2], abs=1e-5)
