import contextlib
import math
import pickle

import numpy as np
import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st

import trinav

from .orientations import ORIENTATIONS, load
from .reference import level_of

LEVEL = level_of("....", ".#..", "....")


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({"cell_size": 0}, ValueError, "cell_size must be above 0"),
        ({"cell_size": math.nan}, ValueError, "cell_size must be finite"),
        ({"cell_size": "8"}, TypeError, "cell_size must be a number"),
        ({"cell_size": 3e-6}, ValueError, "the limit is 33,554,432; use a cell_size of 0.000604"),
        ({"cell_size": 5e-324}, ValueError, "the limit is"),
        ({"radius": -1}, ValueError, "radius must be at least 0"),
        ({"radius": math.inf}, ValueError, "radius must be finite"),
        ({"costs": 10}, TypeError, r"such as \(10, 14\)"),
        ({"costs": (0, 1)}, ValueError, "straight step's cost must be above 0"),
        ({"costs": (1, None)}, TypeError, "diagonal step's cost must be a number"),
    ],
)
def test_bad_grid_options_are_named(options, error, words):
    with pytest.raises(error, match=words):
        trinav.Grid(LEVEL, **options)


def test_an_array_is_not_a_level():
    with pytest.raises(TypeError, match=r"must be a trinav\.Level"):
        trinav.Grid([[0, 0], [0, 1]])


def test_cells_too_small_for_the_coordinates_are_refused():
    with pytest.raises(ValueError, match="too small to tell cells apart"):
        trinav.Grid(trinav.Level.from_polygons((9e11, 9e11, 1e5, 1)), 0.1)


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({"start": (math.nan, 0)}, ValueError, "start must be finite"),
        ({"goal": None}, TypeError, "goal must be a pair"),
        ({"method": "exact"}, ValueError, '"jump", "astar" or "dijkstra", not \'exact\''),
        ({"method": np.zeros(2)}, ValueError, "method must be"),
        ({"heuristic": "taxi"}, ValueError, "heuristic must be"),
        ({"heuristic": 3}, TypeError, "heuristic must be"),
        ({"heuristic": lambda a, b: math.nan}, ValueError, "heuristic's answer must be finite"),
        ({"heuristic": lambda a, b: 1 / 0}, ZeroDivisionError, "division"),
        ({"terrain": {"lava": 2}}, ValueError, "no terrain 'lava'"),
        ({"terrain": ["lava"]}, TypeError, "terrain must map names"),
    ],
)
def test_a_bad_query_is_named_and_leaves_the_grid_usable(options, error, words):
    grid = trinav.Grid(LEVEL)
    with pytest.raises(error, match=words):
        grid.find_path(**{"start": (0.5, 0.5), "goal": (3.5, 2.5), **options})
    assert grid.find_path((0.5, 0.5), np.array([3.5, 0.5], np.float32)).length == 3


@pytest.mark.parametrize(
    "options", [{"radius": 1e12}, {"radius": 1.6}, {"cell_size": 5}, {"cell_size": 1e12}]
)
def test_a_grid_with_no_open_cell_has_no_paths(options):
    grid = trinav.Grid(LEVEL, **options)
    assert not grid.open.any()
    assert grid.find_path((0.5, 0.5), (3.5, 2.5), partial=True) is None


def test_changing_the_array_of_open_cells_changes_no_path():
    grid = trinav.Grid(LEVEL)
    grid.open[:] = False
    assert grid.find_path((0.5, 0.5), (3.5, 0.5)).length == 3


def test_a_heuristic_may_ask_the_grid_itself():
    grid = trinav.Grid(LEVEL)
    path = grid.find_path(
        (0.5, 1.5), (3.5, 1.5), method="astar", heuristic=lambda a, b: grid.find_path(a, b).cost
    )
    assert path.length == pytest.approx(3 + math.sqrt(2))


numbers = st.one_of(st.integers(-2, 12), st.floats(-2, 12), st.sampled_from([1e-9, 5 + 1e-7, 1e7, -1e12]))
points = st.tuples(numbers, numbers)
shapes = st.lists(points, min_size=2, max_size=5)


@settings(max_examples=150)
@given(
    st.lists(shapes, max_size=3), shapes, points, points, st.sampled_from([0, 1e-9, 0.5, 2]), st.booleans()
)
def test_wild_shapes_give_a_path_on_the_floor_or_none(obstacles, swamp, start, goal, radius, smooth):
    try:
        level = trinav.Level.from_polygons((0, 0, 10, 10), obstacles, [trinav.Terrain(swamp)])
    except (trinav.MapError, ValueError):  # no floor is left, or a shape has no area
        return
    path = trinav.Grid(level, 1, radius).find_path(start, goal, partial=True, smooth=smooth)
    if path is not None:
        along = shapely.points([path.point_at(distance) for distance in np.linspace(0, path.length, 200)])
        assert shapely.distance(level.walkable, along).max() < 1e-5
        assert path.length - 1e-5 <= path.cost <= 3 * path.length + 1e-5


def test_pickling_says_what_to_keep_instead():
    with pytest.raises(TypeError, match="keep its Level"):
        pickle.dumps(trinav.Grid(LEVEL))


@pytest.mark.parametrize("seed", range(18))
def test_wild_edits_and_queries_on_tiny_maps_of_each_orientation(tmp_path, seed):
    rng = np.random.default_rng(seed)
    blocked = rng.random(rng.integers(1, 6, 2)) < 0.2
    blocked[0, 0] = False
    world = trinav.World(load(tmp_path, list(ORIENTATIONS)[seed % 9], blocked))
    grid = world.grid(rng.choice([0, 0, 1e-9, 4, 30, 1e9]), entry_costs=seed % 2 == 0)

    def place():
        return rng.choice([*rng.uniform(-30, 100, 8), 0, 8, 16, 1e-9, 1e7, -1e10], 2).tolist()

    for _ in range(12):
        edit = [world.add_obstacle, world.add_floor, world.add_terrain, world.add_door][rng.integers(4)]
        with contextlib.suppress(ValueError):  # a shape with no area, or floor too far out
            edit([place() for _ in range(rng.integers(2, 5))])
        world.add_link(place(), place())
        start, units = place(), {(int(x), int(y)) for x, y in rng.integers(-1, 5, (3, 2))}
        path = grid.find_path(start, place(), partial=True, smooth=True, blocked=units)
        assert path is None or all(grid.contains(grid.center(cell)) for cell in path.cells)
        assert all(grid.contains(grid.center(cell)) for cell in grid.reachable(start, 1e9, blocked=units))
        assert not np.isfinite(grid.distances([start, place()])[~grid.open]).any()
        assert grid.field_of_view(start).any() == (grid.cell_at(start) is not None)
