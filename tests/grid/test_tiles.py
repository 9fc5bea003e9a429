"""The map's own cells, in each orientation, and the queries of tile games."""

import copy
import itertools
import math
import pickle

import numpy as np
import pytest
import shapely

import trinav

from ..tiled.maps import tag, write
from .orientations import ORIENTATIONS, drawn_centre, load
from .reference import Reference, finish, level_of, pick


@pytest.mark.parametrize("scale", [1, 0.3])
@pytest.mark.parametrize("name", ORIENTATIONS)
def test_cells_are_the_tiles_as_tiled_numbers_and_draws_them(tmp_path, name, scale):
    rng = np.random.default_rng(0)
    blocked = rng.random((7, 10)) < 0.4
    level = pickle.loads(pickle.dumps(load(tmp_path, name, blocked, scale)))
    grid = trinav.Grid(level)
    assert grid.first_cell == (0, 0)
    assert grid.origin == pytest.approx(level.bounds[:2], abs=1e-9)
    assert (grid.open == ~blocked).all()
    outlines = {}
    for y, x in np.ndindex(blocked.shape):
        assert grid.center((x, y)) == pytest.approx(np.array(drawn_centre(name, x, y, 7)) * scale)
        outlines[x, y] = shapely.Polygon(grid.corners((x, y)))
    floor = shapely.union_all([outline for (x, y), outline in outlines.items() if not blocked[y, x]])
    assert (floor ^ level.walkable).area < 1e-6
    centres = [grid.center((x, y)) for y, x in np.argwhere(~blocked)]
    for point in rng.uniform(-0.1, 1.1, (150, 2)) * level.size:
        holders = [cell for cell, outline in outlines.items() if shapely.contains_xy(outline, *point)]
        assert grid.cell_at(point) == (holders[0] if holders else None)
        assert grid.contains(point) == shapely.contains_xy(floor, *point)
        nearest = min(centres, key=lambda centre: math.dist(centre, point))
        assert grid.nearest(point) == (grid.center(holders[0]) if grid.contains(point) else nearest)


@pytest.mark.parametrize("seed", range(36))
def test_paths_ranges_and_fields_equal_the_reference(tmp_path, seed):
    rng = np.random.default_rng(seed)
    world = trinav.World(load(tmp_path, list(ORIENTATIONS)[seed % 9], rng.random((11, 12)) < 0.15))
    costs = [None, (1, 1), None, (10, 14), (2, 5)][seed % 5]
    grid = world.grid(rng.choice([0, 0, 5, 8]), None, seed % 7 > 1, costs, entry_costs=seed % 2 == 1)
    weights = {}
    for cell in rng.integers(0, 11, (40 * (seed % 4 > 0), 2)):
        weights[grid.center(cell)] = weight = rng.choice([0.5, 2, 3])
        world.add_terrain(grid.corners(cell), weight)
    reference = Reference(grid, world.level.walkable, costs, lambda point: weights.get(point, 1))
    assert (grid.open == reference.open).all()
    for cell in reference.cells:
        assert sorted(grid.neighbors(cell)) == sorted(other for other, _ in reference.steps[cell])
    for a, b in zip(pick(rng, reference.cells, seed % 3), pick(rng, reference.cells, 2), strict=False):
        world.add_link(grid.center(a), grid.center(b), 2 * grid.cell_size, two_way=False)
        reference.steps[a].append((b, 2 * (costs[0] if costs else grid.cell_size)))
    for start, count in zip(pick(rng, reference.cells, 3), [0, 6, 15], strict=False):
        units = {start, *pick(rng, reference.cells, count)}
        mask = np.zeros_like(grid.open)
        mask[tuple(np.array(list(units)).T[::-1])] = True
        options = {"blocked": mask if count == 15 else units} if count else {}
        least, point = reference.costs_from(start, units - {start}), grid.center(start)
        most = float(np.median(list(least.values())))
        within = {cell: cost for cell, cost in least.items() if cost <= most * (1 + 1e-9)}
        assert grid.reachable(point, most, **options) == pytest.approx(within)
        goals = pick(rng, reference.cells, 5)
        for goal, method in itertools.product(goals, ["jump", "astar", "dijkstra"]):
            path = finish(grid.search(point, grid.center(goal), method=method, **options), 50)
            assert (path and path.cost) == pytest.approx(least.get(goal))
            if path:
                reference.check(path)
                assert (path.cells[0], path.cells[-1]) == (start, goal)
                moves = [
                    min(c for each, c in reference.steps[a] if each == b)
                    for a, b in itertools.pairwise(path.cells)
                ]
                assert sum(moves) == pytest.approx(path.cost)
            partial = grid.find_path(point, grid.center(goal), True, method, **options)
            gaps = [math.dist(grid.center(cell), grid.center(goal)) for cell in least]
            assert math.dist(partial.points[-1], grid.center(goal)) == pytest.approx(min(gaps))
            assert partial.complete == (goal in least)
        nearest = grid.find_nearest(point, map(grid.center, goals), **options)
        assert (nearest and nearest.cost) == pytest.approx(
            min((least[g] for g in goals if g in least), default=None)
        )
        field = grid.distances([grid.center(goal) for goal in goals[:2]], **options)
        others = units - set(goals[:2]) if count else set()
        assert np.isinf(field[~grid.open]).all()
        for x, y in pick(rng, reference.cells, 8):
            onward = {} if (x, y) in others else reference.costs_from((x, y), others)
            assert field[y, x] == pytest.approx(min(onward.get(goal, math.inf) for goal in goals[:2]))


@pytest.mark.parametrize("name", ["isometric", "staggered rows", "pointy odd", "flat even"])
def test_an_agent_walks_a_maze_of_single_tiles(tmp_path, name):
    blocked = np.zeros((10, 9), bool)
    blocked[3:5, :7] = blocked[7:9, 2:] = True
    world = trinav.World(load(tmp_path, name, blocked), budget_steps=10**5)
    grid = world.grid()
    agent = world.add_agent(grid.center((0, 1)), radius=3, speed=200, method="grid")
    agent.go_to(grid.center((1, 9)))
    assert [event.kind for _ in range(200) for event in world.update(1 / 30)] == ["arrived"]
    assert grid.cell_at(agent.position) == (1, 9)


def test_a_cell_size_gives_squares_on_any_map(tmp_path):
    grid = trinav.Grid(load(tmp_path, "flat odd", np.zeros((4, 4))), 10)
    assert grid.corners((1, 2)) == [(20, 30), (10, 30), (10, 20), (20, 20)]


def test_cells_keep_their_numbers_on_an_infinite_map_and_as_floor_is_added(tmp_path):
    chunk = tag("chunk", ",".join(["1"] * 256), x=-16, y=16, width=16, height=16)
    ground = tag("layer", tag("data", chunk, encoding="csv"), name="Ground", width=4, height=3)
    world = trinav.World(trinav.load_map(write(tmp_path, ground, infinite=1), collision=[]))
    grid = world.grid()
    assert (grid.first_cell, grid.cell_at((-1, 513))) == ((-16, 16), (-1, 16))
    world.add_floor((-32, 448, 32, 64))
    assert (grid.first_cell, grid.open.shape) == ((-16, 14), (18, 16))
    assert grid.find_path((-1, 513), (-1, 450)).cells == [(-1, 16), (-1, 15), (-1, 14)]


def test_move_points_are_exact_sums_from_anywhere_in_a_tile():
    terrain = [trinav.Terrain((10, 0, 10, 10), 3), trinav.Terrain((30, 0, 10, 10), 2)]
    grid = trinav.Grid(level_of("....", cell_size=10, terrain=terrain), costs=(1, 1), entry_costs=True)
    assert grid.find_path((1, 2), (39, 9)).cost == 3 + 1 + 2
    assert grid.find_path((39, 9), (1, 2)).cost == 1 + 3 + 1
    assert grid.reachable((1, 2), 4) == {(0, 0): 0, (1, 0): 3, (2, 0): 4}
    assert grid.distances((35, 5)).tolist() == [[6, 3, 2, 0]]


def test_smoothing_keeps_out_of_blocked_cells():
    grid = trinav.Grid(trinav.Level.from_array(np.zeros((9, 9))))
    path = grid.find_path((0.5, 4.5), (8.5, 4.5), smooth=True, blocked={(4, 3), (4, 4), (4, 5)})
    assert not shapely.LineString(path.points).crosses(shapely.box(4, 3, 5, 6))


def test_a_sliced_search_keeps_the_blocked_cells_that_it_was_given():
    grid, mask = trinav.Grid(level_of("...", "...")), np.array([[False, True, False], [False] * 3])
    search = grid.search((0.5, 0.5), (2.5, 0.5), blocked=mask)
    mask[:] = True
    assert finish(search).length == 4


def test_the_cells_of_a_path_are_copies_and_outlast_copying():
    level = level_of("...", "##.")
    path = trinav.Grid(level).find_path((0.5, 0.5), (2.5, 1.5))
    path.cells.clear()
    for other in path, copy.copy(path), pickle.loads(pickle.dumps(path)):
        assert other.cells == [(0, 0), (1, 0), (2, 0), (2, 1)]
    assert trinav.NavMesh(level).find_path((0.5, 0.5), (2.5, 1.5)).cells is None


def test_a_start_off_the_floor_and_a_cell_off_the_grid_give_nothing():
    grid = trinav.Grid(level_of("..#"))
    assert grid.reachable((2.5, 0.5), 9) == {}
    assert np.isinf([grid.distances([]), grid.distances((-5, 0))]).all()
    assert grid.find_nearest((0.5, 0.5), []) is None
    assert grid.neighbors((2, 0)) == grid.neighbors((-1, 10**9)) == []
    assert grid.find_path((0.5, 0.5), (1.5, 0.5), blocked=[(-7, 99)]).length == 1


@pytest.mark.parametrize(
    ("blocked", "error", "words"),
    [
        (np.zeros((3, 2), bool), ValueError, r"shape of grid.open, \(2, 3\)"),
        ((1, 1), TypeError, "each blocked cell must be a pair of whole numbers"),
        ([(0.5, 1.5)], TypeError, "cell_at"),
        ([(10**30, 0)], ValueError, "must be within"),
        (7, TypeError, "blocked must be a set of cells"),
    ],
)
def test_bad_blocked_cells_are_named(blocked, error, words):
    with pytest.raises(error, match=words):
        trinav.Grid(level_of("...", "...")).reachable((0.5, 0.5), 3, blocked=blocked)
