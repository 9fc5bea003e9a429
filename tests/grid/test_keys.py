"""All sets of keys share one grid's tables."""

import itertools
import math
import tracemalloc

import numpy as np
import pytest
import shapely

import trinav

from .orientations import ORIENTATIONS, load
from .reference import Reference, pick, random_shape

METHODS = ["jump", "astar", "dijkstra"]


@pytest.mark.parametrize("seed", range(18))
def test_each_set_of_keys_gets_the_shortest_paths_while_doors_open_and_close(tmp_path, seed):
    rng = np.random.default_rng(seed)
    level = load(tmp_path, list(ORIENTATIONS)[seed % 9], rng.random((13, 14)) < (0.25 if seed < 9 else 0.04))
    world, unit = trinav.World(level), np.array(level.size) / 24
    grid = world.grid(0 if seed < 9 else 9, None, seed % 4 > 0)
    cells = [(x, y) for y, x in np.argwhere(grid.open).tolist()]
    shapes = [shapely.Polygon(grid.corners(cell)) for cell in pick(rng, cells, 12 if seed < 9 else 3)]
    shapes += [shapely.transform(random_shape(rng), lambda points: points * unit) for _ in range(5)]
    doors = [world.add_door(shape, "abcde"[number % 5]) for number, shape in enumerate(shapes)]
    for _ in range(2):
        searches = []
        for keys in [(), True, *(set(pick(rng, "abcde", count)) for count in (1, 3))]:
            shut = [door.shape for door in doors if not (door.is_open or keys is True or door.name in keys)]
            reference = Reference(grid, level.walkable - shapely.union_all([shapely.Polygon(), *shut]))
            reference.check_grid(grid, rng, opens=keys)
            for start in pick(rng, reference.cells, 2):
                costs, point = reference.costs_from(start), grid.center(start)
                for goal, method in itertools.product(pick(rng, reference.cells, 2), METHODS):
                    search = grid.search(point, grid.center(goal), True, method, opens=keys)
                    searches.append((search, costs, goal, reference))
        while not all(search.done for search, *_ in searches):
            for search, *_ in searches:
                search.advance(5)
        for search, costs, goal, reference in searches:
            path, end = search.path, grid.center(goal)
            assert path.complete == (goal in costs)
            assert path.cost == pytest.approx(costs[path.cells[-1]])
            least = min(math.dist(grid.center(cell), end) for cell in costs)
            assert math.dist(path.points[-1], end) == pytest.approx(least)
            reference.check(path)
        for door in pick(rng, doors, 6):
            door.close() if door.is_open else door.open()


def test_a_link_under_a_hatch_serves_those_who_have_its_key():
    world = trinav.World(trinav.Level.from_array([[0, 0, 0, 1, 0, 0, 0]], 10))
    link = world.add_link((25, 5), (45, 5), 1)
    hatch = world.add_door((20, 0, 10, 10), "hatch")
    world.add_door((60, 0, 10, 10), "chest")
    grid, ends = world.grid(), ((5, 5), (55, 5))

    def passes():
        return [bool(grid.find_path(*ends, opens=keys)) for keys in ({"hatch"}, (), True, {"chest"})]

    assert passes() == passes() == [True, False, True, False]
    link.enabled = False
    assert passes() == [False] * 4
    link.enabled = True
    hatch.open()
    assert passes() == [True] * 4
    hatch.close()
    assert passes() == [True, False, True, False]


@pytest.mark.heavy
def test_landmarks_that_all_keys_share_leave_paths_shortest():
    rng = np.random.default_rng(0)
    blocked = rng.random((60, 60)) < 0.3
    world = trinav.World(trinav.Level.from_array(blocked))
    world.add_terrain((10, 10, 30, 20), 3)
    cells = np.argwhere(~blocked)[:, ::-1].tolist()
    doors = [
        world.add_door((*cell, 1, 1), str(number % 20)) for number, cell in enumerate(pick(rng, cells, 200))
    ]
    grid, expanded = world.grid(), {"jump": 0, "astar": 0}
    for door in doors * 2:
        door.close() if door.is_open else door.open()
        ends, keys = np.add(pick(rng, cells, 2), 0.5), {str(number) for number in rng.integers(20, size=12)}
        costs = []
        for method in expanded:
            search = grid.search(*ends, method=method, opens=keys)
            search.advance(10**9)
            expanded[method] += search.expanded
            costs.append(search.path and search.path.cost)
        assert costs[0] == pytest.approx(costs[1])
    assert expanded["jump"] < expanded["astar"] / 2


def test_a_set_of_keys_takes_no_memory_or_steps_that_follow_the_map():
    side = 200 if trinav.COMPILED else 60
    world = trinav.World(trinav.Level.from_array(np.zeros((side, side))))
    doors = [
        world.add_door((1 + number % 25 * 2, 1 + number // 25 * 2, 1, 1), str(number))
        for number in range(200)
    ]
    grid = world.grid()
    grid.find_path((0.5, 0.5), (0.5, 5.5), opens=True)
    tracemalloc.start()
    for number, door in enumerate(doors):
        doors[number - 1].open()
        search = grid.search((0.5, 0.5), door.shape.centroid.coords[0], opens=door.name)
        assert search.advance(10**9) < 1000
        assert search.path.complete
    held = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert held < 4000 * len(doors)
