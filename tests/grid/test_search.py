import gc
import signal
import sys
import weakref
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import shapely

import trinav
from benchmarks import grid_maps, maps

from ..scenes import Scene
from .reference import finish


@pytest.fixture(scope="module")
def cave():
    blocked = maps.cave(64, 2)
    pairs = (np.array(maps.connected_pairs(blocked, 500)) + 0.5).tolist()
    return trinav.Level.from_array(blocked), pairs


@pytest.mark.parametrize("method", ["jump", "astar", "dijkstra"])
def test_interleaved_slices_give_the_blocking_answers(cave, method):
    level, pairs = cave
    grid = trinav.Grid(level)
    searches = [grid.search(*pair, method=method, smooth=True) for pair in pairs[:8]]
    while not all(search.done for search in searches):
        assert all(search.advance(20) <= 80 for search in searches)
        grid.find_path(*pairs[9])
    for search, pair in zip(searches, pairs, strict=False):
        assert search.path.points == grid.find_path(*pair, method=method, smooth=True).points
        assert search.advance(10) == 0


def test_the_500th_answer_equals_a_fresh_grids(cave):
    level, pairs = cave
    grid = trinav.Grid(level)
    answers = [grid.find_path(*pair).points for pair in pairs]
    assert answers[-1] == trinav.Grid(level).find_path(*pairs[-1]).points


def test_scratch_memory_is_wiped_when_its_counter_runs_out(cave):
    level, pairs = cave
    grid = trinav.Grid(level)
    answers = [grid.find_path(*pair).points for pair in pairs[:5]]
    astar = grid._context.spares[0]
    astar.visit, astar.last_entry = 2_000_000_000 - 64, 1_000_000_000
    assert [grid.find_path(*pair).points for pair in pairs[:5]] == answers


@pytest.mark.parametrize("method", ["jump", "astar"])
def test_a_short_query_costs_the_same_on_a_large_grid(method):
    def steps(side):
        blocked = np.zeros((side, side), bool)
        middle = side // 2
        blocked[middle - 2 : middle + 3, middle] = True
        grid = trinav.Grid(trinav.Level.from_array(blocked))
        return grid.search((middle - 3, middle), (middle + 4, middle), method=method).advance(10**9)

    assert steps(1500 if trinav.COMPILED else 180) == steps(140) < 100


def test_a_sealed_room_is_refused_without_a_search():
    blocked = np.zeros((100, 100), bool)
    blocked[60:70, 60:70] = True
    blocked[61:69, 61:69] = False
    grid = trinav.Grid(trinav.Level.from_array(blocked))
    search = grid.search((1, 1), (65, 65), method="dijkstra")
    search.advance(1)
    assert (search.done, search.path, search.expanded) == (True, None, 0)


def test_shared_searches_cost_less_and_find_paths_as_short(cave):
    level, pairs = cave
    grid = trinav.Grid(level)
    goal = pairs[0][1]
    alone = [grid.search(start, goal, method="astar") for start, _ in pairs]
    shared = [grid.search(start, goal, method="astar", shared=True) for start, _ in pairs]
    steps = [sum(search.advance(10**9) for search in searches) for searches in (alone, shared)]
    assert steps[1] < steps[0] / 2
    for one, other in zip(alone, shared, strict=True):
        assert other.path.length == pytest.approx(one.path.length)
        assert (other.path.points[0], other.path.points[-1]) == (one.path.points[0], one.path.points[-1])


def test_a_few_shared_searches_cost_no_more(cave):
    level, pairs = cave
    grid = trinav.Grid(level)
    for start, _ in pairs[:4]:
        alone, shared = (grid.search(start, pairs[0][1], shared=shared) for shared in (False, True))
        assert shared.advance(10**9) == alone.advance(10**9)


@pytest.mark.parametrize("shared", [False, True])
def test_a_search_in_progress_avoids_a_new_obstacle(shared):
    wall = shapely.box(10, 0, 11, 18)
    for head_start in range(1, 400, 19):
        scene = Scene(trinav.Level.from_array(np.zeros((20, 20))))
        grid = trinav.Grid(scene)
        for _ in range(3 * shared):
            finish(grid.search((19, 19), (18.5, 1.5), method="dijkstra", shared=True), 1000)
        search = grid.search((1.5, 5.5), (18.5, 1.5), method="dijkstra", smooth=True, shared=shared)
        search.advance(head_start)
        if not search.done:
            scene.add_obstacle(wall)
            assert not shapely.LineString(finish(search, 50).points).intersects(wall)


def test_a_closed_search_can_begin_again(cave):
    level, pairs = cave
    grid = trinav.Grid(level)
    search = grid.search(*pairs[0], method="dijkstra")
    search.advance(10)
    search.close()
    search.close()
    assert "searching" in repr(search)
    assert finish(search, 100).length == pytest.approx(grid.find_path(*pairs[0]).length)


def test_threads_get_right_answers_while_the_world_is_edited(cave):
    level, pairs = cave
    scene = Scene(level)
    grid = trinav.Grid(scene)
    expected = [grid.find_path(*pair).points for pair in pairs[:60]]

    def ask(pair):
        scene.remove_obstacle(scene.add_obstacle(shapely.box(-9, -9, -5, -5)))
        return grid.find_path(*pair).points, finish(grid.search(*pair), 200).points

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(4) as pool:
            assert list(pool.map(ask, pairs[:60])) == [(points, points) for points in expected]
    finally:
        sys.setswitchinterval(interval)


@pytest.mark.heavy
@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs an interval timer")
def test_a_long_search_hears_signals_and_leaves_the_grid_usable():
    grid = trinav.Grid(trinav.Level.from_array(np.zeros((1500, 1500))))
    heard = []

    def interrupt(*_):
        heard.append(len(grid._context.spares))  # none while the search holds the only scratch memory
        raise KeyboardInterrupt

    previous = signal.signal(signal.SIGVTALRM, interrupt)
    signal.setitimer(signal.ITIMER_VIRTUAL, 0.01)
    try:
        with pytest.raises(KeyboardInterrupt):
            grid.find_path((0, 0), (1500, 1500), method="dijkstra")
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, previous)
    assert heard == [0]
    assert grid.find_path((0.5, 0.5), (9.5, 0.5)).length == 9


def test_a_scene_does_not_keep_a_dropped_grid_alive(cave):
    scene = Scene(cave[0])
    workshop = weakref.ref(trinav.Grid(scene)._context)
    gc.collect()
    assert workshop() is None


def test_landmarks_shorten_searches_on_cluttered_ground_until_floor_is_added():
    blocked = np.random.default_rng(0).random((60, 60)) < 0.25
    pairs = (np.array(maps.connected_pairs(blocked, 30)) + 0.5).tolist()
    scene = Scene(trinav.Level.from_array(blocked))
    grid = trinav.Grid(scene)

    def expanded(**options):
        searches = [grid.search(*pair, **options) for pair in pairs]
        for search, pair in zip(searches, pairs, strict=True):
            assert finish(search, 1000).cost == pytest.approx(grid.find_path(*pair, method="astar").cost)
        return sum(search.expanded for search in searches)

    assert expanded() < 0.7 * expanded(heuristic="octile")
    scene.add_floor(shapely.box(10, 10, 50, 50))
    # The default also skips the search where the way is direct.
    assert 0.9 < expanded() / expanded(heuristic="octile") <= 1


def hilly(side=48):
    blocked, cost = grid_maps.country(side)
    return grid_maps.weighted_level(blocked, cost, 1), (
        np.array(maps.connected_pairs(blocked, 12)) + 0.5
    ).tolist()


def expanded_by(grid, pairs, **options):
    """The nodes that the searches expand. Each must find the least cost."""
    searches = [grid.search(*pair, **options) for pair in pairs]
    for search, pair in zip(searches, pairs, strict=True):
        path, least = finish(search, 1000), grid.find_path(*pair, **options | {"method": "dijkstra"})
        assert (path and path.cost) == pytest.approx(least and least.cost)
    return sum(search.expanded for search in searches)


@pytest.mark.parametrize("entry_costs", [False, True])
def test_landmarks_guide_searches_on_terrain_and_stay_right_as_ways_get_cheaper(entry_costs):
    level, pairs = hilly()
    world = trinav.World(level)
    wall = world.add_obstacle((20, 2, 1, 44))
    grid = world.grid(entry_costs=entry_costs)
    for edit in [
        lambda: None,
        wall.remove,
        lambda: world.add_terrain([(1, 2), (2, 1), (47, 46), (46, 47)], 0.1),
        lambda: world.add_link(pairs[0][0], pairs[1][1], 1, two_way=False),
        lambda: world.add_floor((0, 30, 48, 2)),
    ]:
        edit()
        expanded_by(grid, pairs)
        assert expanded_by(grid, pairs) < 0.6 * expanded_by(grid, pairs, heuristic="octile")


@pytest.mark.heavy
def test_other_costs_get_landmarks_once_they_are_in_use():
    level, pairs = hilly()
    grid, costs = trinav.Grid(level), {"2": 9, "0.5": 0.3}
    first = expanded_by(grid, pairs[:2], terrain=costs)
    for _ in range(3):
        expanded_by(grid, pairs, terrain=costs)
    assert expanded_by(grid, pairs[:2], terrain=costs) < 0.5 * first


def test_a_far_tile_of_road_does_not_widen_the_search():
    blocked = maps.forest(60)
    road = [trinav.Terrain((0, 0, 1, 1), 0.1)]
    pairs = (np.array(maps.connected_pairs(blocked, 15)) + 0.5).tolist()
    plain, with_road = (trinav.Grid(trinav.Level.from_array(blocked, terrain=each)) for each in ([], road))
    assert expanded_by(with_road, pairs, method="astar") < 1.2 * expanded_by(plain, pairs, method="astar")


def test_shared_searches_cost_less_on_terrain_with_links():
    level, pairs = hilly()
    world = trinav.World(level)
    world.add_link(pairs[0][0], pairs[1][1], 1, two_way=False)
    grid, goal = world.grid(entry_costs=True), pairs[2][1]
    starts = [end for pair in pairs for end in pair] * 8
    alone, shared = (
        [grid.search(start, goal, shared=shared) for start in starts] for shared in (False, True)
    )
    steps = [sum(search.advance(10**9) for search in searches) for searches in (alone, shared)]
    assert steps[1] < steps[0] / 2
    assert [each.path.cost for each in shared] == pytest.approx([each.path.cost for each in alone])


@pytest.mark.heavy
def test_a_grid_that_is_built_in_play_leaves_its_landmarks_to_the_searches():
    blocked, costs = grid_maps.country(96)
    world = trinav.World(grid_maps.weighted_level(blocked, costs))
    pairs = np.add(maps.connected_pairs(blocked, 60), 0.5).tolist()
    early = world.grid(0.1)
    world.update(1 / 60)
    late = world.grid(0.2)
    guided = expanded_by(early, pairs[:3])
    assert expanded_by(late, pairs[:3]) > 2 * guided
    expanded_by(late, pairs)
    assert expanded_by(late, pairs[:3]) == guided


@pytest.mark.heavy
def test_a_search_takes_up_the_landmarks_as_soon_as_it_has_mended_them():
    blocked, costs = grid_maps.country(256)
    world = trinav.World(grid_maps.weighted_level(blocked, costs))
    grid = world.grid()
    ends = grid.nearest((5, 5)), grid.nearest((250, 250))
    world.add_obstacle((100, 20, 40, 40))
    search = grid.search(*ends)
    search.advance(10**9)
    assert search.path.cost == pytest.approx(grid.find_path(*ends, method="dijkstra").cost)
    assert search.expanded < expanded_by(grid, [ends], heuristic="octile") / 2
