"""Terrain on tiled maps: how near the least cost a path is, and how much work it takes."""

import random

import numpy as np
import pytest

import trinav
from benchmarks import maps
from benchmarks.terrain import TILE, country, hills, level_of, trips

from ...scenes import steps_of
from .tile_reference import TileReference

pytestmark = pytest.mark.heavy


def among_posts(costs):
    costs[1:-2:6, 1:-2:5][np.random.default_rng(3).random(costs[1:-2:6, 1:-2:5].shape) < 0.4] = np.inf
    return costs


COSTS = {
    "country": lambda: country(110),
    "hills": lambda: hills(48),
    "three costs": lambda: among_posts(np.random.default_rng(1).choice([0.1, 1, 20], (48, 48))),
    "a cost for each tile": lambda: among_posts(np.random.default_rng(1).uniform(0.5, 5, (40, 40)).round(1)),
}


def check_against_reference(find_path, costs, starts, goals):
    """The places are tile centres moved a little, so that they line up with nothing."""
    rng, reference = np.random.default_rng(0), TileReference(costs)
    cells = np.unique(np.reshape(maps.connected_pairs(np.isinf(costs), starts + goals), (-1, 2)), axis=0)
    places = rng.permutation(cells)[: starts + goals] + rng.uniform(0.1, 0.9, (starts + goals, 2))
    for start in places[:starts]:
        found = [find_path(start * TILE, goal * TILE).cost / TILE for goal in places[starts:]]
        ratios = found / reference.least_costs(start, places[starts:])
        assert ratios.max() < 1.008
        assert 0.99 < np.median(ratios) < 1.002


@pytest.mark.parametrize("name", COSTS)
def test_paths_are_within_one_percent_of_a_fine_reference(name):
    costs = COSTS[name]()
    check_against_reference(trinav.NavMesh(level_of(costs)).find_path, costs, 3, 60)


def test_paths_are_as_cheap_before_the_landmarks_are_built():
    costs = country(70, 1)
    mesh = trinav.NavMesh(level_of(costs), wait=False)

    def find_path(start, goal):
        search = mesh.search(start, goal)
        while not search.done:
            search.advance(50)
        return search.path

    check_against_reference(find_path, costs, 2, 30)


@pytest.mark.parametrize("name", COSTS)
def test_a_path_costs_no_more_than_the_grid_s(name):
    costs = COSTS[name]()
    level = level_of(costs)
    mesh, grid = trinav.NavMesh(level), trinav.Grid(level)
    for pair in trips(np.isinf(costs), 60):
        assert mesh.find_path(*pair).cost <= 1.01 * grid.find_path(*pair).cost


@pytest.mark.parametrize("budget", [1, 8000])
def test_paths_stay_cheapest_while_roads_swamps_and_walls_come_and_go(budget):
    ground, rng = country(48, 2), random.Random(budget)
    world = trinav.World(level_of(ground), radii=[0], budget_steps=budget)
    added = []
    for turn in range(12):
        if turn % 3 == 2:
            added.pop(rng.randrange(len(added)))[0].remove()
        else:
            x, y, size = rng.randrange(24), rng.randrange(24), rng.sample([rng.randint(1, 2), 22], 2)
            cost, box = rng.choice([0.1, 0.3, 6, np.inf]), tuple(TILE * n for n in (x, y, *size))
            handle = world.add_obstacle(box) if cost == np.inf else world.add_terrain(box, cost)
            added.append((handle, np.s_[y : y + size[1], x : x + size[0]], cost))
        costs = ground.copy()
        for _, tiles, cost in added:
            costs[tiles] = np.where(np.isinf(costs[tiles]), np.inf, cost)
        world.update(1 / 60)
        check_against_reference(world.navmesh().find_path, costs, 1, 20)


def test_landmarks_spare_most_of_the_search_and_the_queries_pay_for_them():
    costs = country(160)
    mesh, pairs = trinav.NavMesh(level_of(costs), 5, wait=False), trips(np.isinf(costs), 150)
    steps_of(mesh, pairs[:20])
    without = steps_of(mesh, pairs[:20])
    mesh.find_paths(*zip(*pairs, strict=True))
    assert steps_of(mesh, pairs[:20]) < without / 3


def test_one_tile_of_road_adds_little_work_and_is_taken_where_it_pays():
    blocked = maps.rooms(90)
    pairs = trips(blocked, 200)
    costs = np.where(blocked, np.inf, 1)
    plain = trinav.NavMesh(level_of(costs))
    costs[tuple(int(n // TILE) for n in pairs[0][0][::-1])] = 0.1
    mesh = trinav.NavMesh(level_of(costs))
    assert steps_of(mesh, pairs) < 3 * steps_of(plain, pairs)
    assert mesh.find_path(*pairs[0]).cost < plain.find_path(*pairs[0]).cost - 7
    check_against_reference(mesh.find_path, costs, 3, 100)


def test_searches_with_one_end_in_common_share_their_work():
    costs = country(128)
    mesh, pairs = trinav.NavMesh(level_of(costs), 5), trips(np.isinf(costs), 400)
    places, hub = [start for start, _ in pairs], pairs[0][1]
    apart = [mesh.find_path(place, hub).cost for place in places]
    assert [path.cost for path in mesh.find_paths(places, hub)] == pytest.approx(apart, rel=0.01)
    assert [path.cost for path in mesh.find_paths(hub, places)] == pytest.approx(apart, rel=0.01)
    assert mesh.find_nearest(hub, places[:20]).cost == pytest.approx(min(apart[:20]), rel=0.01)
    expanded = {}
    for shared in False, True:
        searches = [mesh.search(place, hub, shared=shared) for place in places]
        expanded[shared] = sum(search.advance(10**9) and search.expanded for search in searches)
    assert expanded[True] < expanded[False] / 4


def test_rows_of_pillars_get_an_index_though_each_corner_sees_many_others():
    blocked = (np.indices((130, 130)) % 2 == 0).all(axis=0)
    level, pairs = trinav.Level.from_array(blocked, TILE), trips(blocked, 4)
    mesh, unaided = trinav.NavMesh(level, 5), trinav.NavMesh(level, 5, wait=False)
    unaided.contains(pairs[0][0])
    assert steps_of(mesh, pairs) < steps_of(unaided, pairs) / 10
    for pair in pairs:
        assert mesh.find_path(*pair).cost == pytest.approx(unaided.find_path(*pair).cost)


def settle(mesh):
    """Gives the steps that spare budget has to spend."""
    return sum(iter(lambda: mesh.improve(10**6), 0))


def test_terrain_that_jumps_across_the_map_costs_only_the_work_at_its_two_places():
    costs = country(128)
    world = trinav.World(level_of(costs), radii=[5])
    mesh, area = world.navmesh(5), world.add_terrain((100, 100, 20, 20), 5)
    settle(mesh)
    area.remove()
    apart = settle(mesh)
    area = world.add_terrain((1900, 1900, 20, 20), 5)
    apart += settle(mesh)
    area.move_to((100, 100, 20, 20))
    assert 0 < settle(mesh) < 2 * apart


def test_a_world_that_is_never_updated_gets_landmarks_from_its_queries():
    costs = country(160)
    mesh, pairs = trinav.World(level_of(costs)).navmesh(5), trips(np.isinf(costs), 150)
    steps_of(mesh, pairs)
    assert steps_of(mesh, pairs[:20]) < 1.1 * steps_of(trinav.NavMesh(level_of(costs), 5), pairs[:20])


def test_landmarks_recover_from_teleports_that_are_gone():
    costs = country(100)
    world, pairs = trinav.World(level_of(costs), radii=[0]), trips(np.isinf(costs), 300)
    mesh = world.navmesh()
    fresh = steps_of(mesh, pairs)
    links = [world.add_link(*pair) for pair in pairs[:40]]
    settle(mesh)
    for link in links:
        link.remove()
    assert steps_of(mesh, pairs[:30]) > 1.5 * fresh / 10
    steps_of(mesh, pairs)
    settle(mesh)
    assert steps_of(mesh, pairs) < 1.3 * fresh
    check_against_reference(mesh.find_path, costs, 2, 30)


def test_paths_stay_cheapest_when_roads_are_laid_while_the_landmarks_are_renewed():
    costs = country(48, 2)
    world, pairs = trinav.World(level_of(costs), radii=[0]), trips(np.isinf(costs), 60)
    mesh = world.navmesh()
    for row in range(2, 46, 3):
        steps_of(mesh, pairs)
        world.add_terrain((4 * TILE, row * TILE, 40 * TILE, TILE), 0.2)
        costs[row, 4:44] = np.where(np.isinf(costs[row, 4:44]), np.inf, 0.2)
        mesh.improve(15_000)
        check_against_reference(mesh.find_path, costs, 1, 10)


def test_terrain_that_is_painted_bit_by_bit_is_searched_as_fast_as_a_level_s():
    blocked, rng = maps.fields(120), np.random.default_rng(0)
    boxes = [(x, y, 70, 70) for x, y in rng.uniform(0, 115 * TILE, (150, 2)).tolist()]
    world, pairs = trinav.World(trinav.Level.from_array(blocked, TILE), radii=[5]), trips(blocked, 60)
    for box in boxes:
        world.add_terrain(box)
        settle(world.navmesh(5))
    level = trinav.Level.from_array(blocked, TILE, terrain=[trinav.Terrain(box) for box in boxes])
    assert steps_of(world.navmesh(5), pairs) < 2 * steps_of(trinav.NavMesh(level, 5), pairs)


def test_a_short_search_does_not_wait_for_the_repair_of_far_edits():
    costs = country(128)
    world = trinav.World(level_of(costs), radii=[5])
    mesh = world.navmesh(5)
    pair = mesh.nearest((300, 300)), mesh.nearest((370, 330))
    before = steps_of(mesh, [pair])
    for x in range(1000, 1900, 150):
        world.add_obstacle((x, 1500, 20, 20))
    mesh.contains(pair[0])
    assert steps_of(mesh, [pair]) < before + 600 < settle(mesh) / 3
