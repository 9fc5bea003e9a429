"""What is done otherwise on a large mesh: filters share arrays or are made in slices, and agents set off early."""

import math
import random
from itertools import pairwise

import numpy as np
import pytest
import shapely

import trinav
from benchmarks import maps
from trinav.mesh.data import codes

from .scene_oracle import filter_of

pytestmark = pytest.mark.heavy

COSTS = {"forest": 2, "swamp": 5, "road": 0.5}


@pytest.fixture
def all_large(monkeypatch):
    monkeypatch.setattr(codes, "LARGE_MESH", 0)


def blots(side, share, seed):
    heights = np.random.default_rng(seed).normal(size=(side, side))
    for axis in (0, 1) * 4:
        heights = heights + np.roll(heights, 1, axis) + np.roll(heights, -1, axis)
    return heights > np.quantile(heights, 1 - share)


def country(side, costs=COSTS, links=()):
    terrain = [
        trinav.Terrain(trinav.Level.from_array(~blots(side, 0.15, seed), 16).walkable, cost, name)
        for seed, (name, cost) in enumerate(costs.items())
    ]
    return trinav.Level.from_array(blots(side, 0.2, 9), 16, terrain=terrain, links=links)


def trips(mesh, count):
    rng = random.Random(1)
    pairs = [(mesh.random_point(rng), mesh.random_point(rng)) for _ in range(3 * count)]
    return [(a, b) for a, b in pairs if mesh.island(a) == mesh.island(b)][:count]


@pytest.mark.parametrize(
    "own",
    [
        {"swamp": 9},
        {"swamp": 1},
        {"swamp": 2, "road": 2},
        dict.fromkeys(COSTS, 1),
        {"swamp": None, "road": 1},
    ],
)
def test_other_costs_give_the_paths_of_a_level_that_has_those_costs(own, all_large):
    world, other = (trinav.World(country(90, costs), radii=[6]) for costs in (COSTS, COSTS | own))
    pairs = trips(other.navmesh(6), 25)
    # The last two edits give the filter a border, and then a wall, that the usual one lacks.
    for name, usual, cost in [("", 3, 3), ("ice", 2, 7), ("fire", 3, None)]:
        for a, b in pairs:
            path, right = world.find_path(a, b, 6, terrain=own), other.find_path(a, b, 6)
            assert (path and path.cost) == (right and pytest.approx(right.cost, rel=0.01))
        own = own | {name: cost}
        for each, its_cost in (world, usual), (other, cost):
            each.add_terrain((300 + 200 * len(name), 200, 90, 900), its_cost, name)
            each.add_obstacle((200, 150 * len(name), 500, 20))


def test_margins_that_are_painted_in_pieces_keep_the_radius_from_forbidden_terrain():
    level = country(120)
    mesh = trinav.NavMesh(level, 6)
    mover = mesh._mover(filter_of(mesh, {"road": None}))
    walls = (
        shapely.box(*level.bounds).buffer(50).difference(level.walkable.difference(level.terrain[2].shape))
    )
    points = np.random.default_rng(0).uniform(0, 120 * 16, (4000, 2))
    tree = shapely.STRtree(shapely.get_parts(walls))
    gaps = tree.query_nearest(shapely.points(points), return_distance=True, all_matches=False)[1]
    for (x, y), gap in zip(points.tolist(), gaps, strict=True):
        if not 5.9 < gap < 6.6:  # a corner's margin is cut straight
            assert (mover.locate(-1, x, y) >= 0) == (gap > 6)


@pytest.mark.parametrize("is_edited", [False, True])
def test_an_agent_waits_some_updates_for_the_floor_of_its_filter(is_edited, all_large):
    world = trinav.World(country(120), radii=[6], budget_steps=8000)
    start, goal = trips(trinav.NavMesh(country(120, COSTS | {"road": None}), 6), 1)[0]
    cart = world.add_obstacle((0, 0, 4, 4))
    world.update(1 / 60)
    agent = world.add_agent(start, 6, 600, terrain={"road": None})
    agent.go_to(goal)
    states = []
    while agent.state != "idle" and len(states) < 600:
        states.append(agent.state)
        if is_edited:
            cart.move_to((len(states) % 9, 0, 4, 4))
        world.update(1 / 60)
        assert getattr(world.terrain_at(agent.position), "name", "") != "road"
    assert 2 <= states.index("moving") < 60
    assert agent.position == pytest.approx(goal)


@pytest.mark.parametrize("terrain", [None, {"swamp": 1}])
@pytest.mark.parametrize("links", [[], [trinav.Link((100, 100), (1800, 1800))]])
def test_a_provisional_path_can_be_walked_and_leaves_exact_searches_exact(terrain, links):
    mesh = trinav.NavMesh(country(120, links=links), 6)
    query_filter = filter_of(mesh, terrain)
    mover, pairs, waste = mesh._mover(query_filter), trips(mesh, 20), []
    searches = [mesh._provisional_search(a, b, query_filter) for a, b in pairs]
    for (a, b), search in zip(pairs, searches, strict=True):
        search.advance(10**9)
        back = mesh.search(b, a, terrain=terrain, shared=True)
        back.advance(10**9)
        assert back.path.cost == pytest.approx(mesh.find_path(b, a, terrain=terrain).cost, rel=0.003)
        if (path := search.path) is not None:
            assert (path[0], path[-1] == b) == (a, path.complete)
            legs = [leg for index, leg in enumerate(pairwise(path)) if index not in path.links]
            assert path.cost == pytest.approx(sum(mover.cost(-1, *p, *q) for p, q in legs), rel=1e-3)
            rest = mesh.find_path(path[-1], b, terrain=terrain)
            waste.append((path.cost + rest.cost) / back.path.cost - 1)
    assert len(waste) >= (15 if links and terrain else 20)
    assert np.mean(waste) < 0.15


@pytest.mark.parametrize("options", [{}, {"method": "funnel"}, {"terrain": {"swamp": 1}}])
def test_agents_set_off_before_their_searches_end_and_arrive_once(options):
    world = trinav.World(country(150), radii=[6], budget_steps=2000)
    pairs = trips(world.navmesh(6), 150)
    agents = [world.add_agent(start, 6, 200, avoidance=False, **options) for start, _ in pairs]
    for agent, (_, goal) in zip(agents, pairs, strict=True):
        agent.go_to(goal)
    events, standing, turns, steps = [], set(agents), 0, np.zeros((len(agents), 2))
    for _ in range(2400):
        before = world.positions
        events += world.update(1 / 60)
        steps, last = world.positions - before, steps
        turns += np.count_nonzero((steps * last).sum(axis=1) < -0.5 * (200 / 60) ** 2)
        if standing and not (standing := {agent for agent in standing if agent.state == "waiting"}):
            assert world.scheduler.pending > 30
    assert sorted((event.kind, agents.index(event.agent)) for event in events) == [
        ("arrived", number) for number in range(150)
    ]
    assert all(math.dist(agent.position, goal) < 0.01 for agent, (_, goal) in zip(agents, pairs, strict=True))
    assert turns <= (15 if "method" in options else 5)  # an inexact path may differ more from a fair one


@pytest.mark.heavy
@pytest.mark.parametrize("is_by_queries", [False, True])
def test_a_large_floor_leaves_its_labels_to_queries_or_to_improve(is_by_queries):
    rng, mesh = random.Random(0), trinav.NavMesh(trinav.Level.from_array(maps.cave(256), 16))
    pairs = [(mesh.random_point(rng), mesh.random_point(rng)) for _ in range(100)]
    assert "landmarks" in repr(mesh)
    before = [path and path.length for path in mesh.find_paths(*zip(*pairs, strict=True))]
    for _ in range(100):
        mesh.find_paths(*zip(*pairs, strict=True)) if is_by_queries else mesh.improve(20_000)
    assert "hub labels" in repr(mesh)
    assert [path and path.length for path in mesh.find_paths(*zip(*pairs, strict=True))] == pytest.approx(
        before
    )


def test_the_first_edit_of_a_world_copies_no_array(all_large):
    world = trinav.World(country(60, {}), radii=[6])
    floors = world.navmesh(6)._contexts.floors()
    before = [np.asarray(each.mesh.twin) for each in (floors.live, floors.bare)]
    world.add_obstacle((400, 400, 50, 50))
    for edited, twin in zip((floors.live, floors.bare), before, strict=True):
        edited.catch_up()
        assert len(edited.mesh.twin) > len(twin)
        assert np.shares_memory(edited.mesh.twin, twin)


def test_the_plain_floor_is_dropped_under_much_terrain_and_comes_back(all_large):
    level = country(60, {})
    world, other = trinav.World(level, radii=[6]), trinav.NavMesh(level, 6)
    mesh = world.navmesh(6)
    forest = world.add_terrain(trinav.Level.from_array(blots(60, 0.5, 1), 16).walkable, 2)
    while mesh.improve(10_000):
        pass
    assert repr(mesh).endswith("by A*>")
    forest.remove()
    for _ in range(2):
        for a, b in trips(other, 10):
            assert mesh.find_path(a, b).length == pytest.approx(other.find_path(a, b).length)
        while mesh.improve(10_000):
            pass
    assert repr(mesh).split(" by ")[1] == repr(other).split(" by ")[1] != "A*>"
