"""On a large mesh, work near a few points is done on an excerpt. It must give what the whole floor gives."""

import math
import random
from itertools import pairwise

import numpy as np
import pytest
import shapely

import trinav
from trinav._core.job import Job
from trinav.mesh import floors
from trinav.mesh.build.excerpt import excerpt
from trinav.mesh.data import codes

from .scene_oracle import filter_of
from .test_large_meshes import COSTS, country

pytestmark = pytest.mark.heavy

SIDE = 80 * 16


@pytest.fixture
def both(monkeypatch):
    """Yields two equal worlds, of which the second takes its mesh to be large, and never finishes a whole fork."""
    monkeypatch.setattr(floors, "_LEAST_EXCERPT", 30)
    monkeypatch.setattr(floors.Floors, "stock_up", lambda *_: iter(lambda: 1000, 0))

    def in_turn(worlds):
        for world, limit in zip(worlds, (10**9, 0), strict=True):
            monkeypatch.setattr(codes, "LARGE_MESH", limit)
            yield world

    return in_turn


def pair(seed, radius):
    """Two equal worlds, with crates, doors, fires and perhaps links."""
    worlds = []
    for _ in range(2):
        rng = random.Random(seed)
        links = [trinav.Link(*near_points(rng, 150), two_way=bool(n % 2)) for n in range(6 * (seed % 2))]
        world = trinav.World(country(80, links=links), radii=[radius])
        for count in range(40):
            box = (*near_points(rng, 0)[0], rng.uniform(8, 90), rng.uniform(8, 90))
            if count % 4 == 0:
                world.add_terrain(box, None, "fire")
            else:
                world.add_door(box, "gate") if count % 4 == 1 else world.add_obstacle(box)
        worlds.append(world)
    return worlds


def near_points(rng, reach):
    x, y = rng.uniform(0, SIDE), rng.uniform(0, SIDE)
    return (x, y), (x + rng.uniform(-reach, reach), y + rng.uniform(-reach, reach))


def triangles_of(mesh):
    corners = np.reshape(mesh.origin, (-1, 3))
    return shapely.polygons(np.reshape(mesh.pixels, (-1, 2))[corners[corners[:, 0] >= 0]])


@pytest.mark.parametrize("box", [(300, 300, 500, 420), (-50, -50, 90, 90), (600, 0, 601, SIDE), (5, 5, 5, 5)])
def test_an_excerpt_fills_the_frame_and_has_the_same_paint_in_its_box(box):
    mesh = trinav.NavMesh(country(80), 6)._contexts.floors().live.mesh
    part, _ = excerpt(mesh, box)
    assert len(part.kind) < len(mesh.kind) / 5
    assert shapely.area(triangles_of(part)).sum() == pytest.approx(shapely.area(triangles_of(mesh)).sum())
    twin = np.asarray(part.twin)
    assert np.count_nonzero(twin < 0) == 4
    assert (twin[twin[twin >= 0]] == np.flatnonzero(twin >= 0)).all()
    points = np.random.default_rng(0).uniform(box[:2], box[2:], (200, 2))
    for x, y in mesh.lattice.nearest(points).tolist():
        assert part.paint[part.locate(x, y)] == mesh.paint[mesh.locate(x, y)]


@pytest.mark.parametrize(("seed", "radius"), [(2, 0), (3, 4)])
def test_paths_under_a_new_filter(seed, radius, both):
    rng, worlds, local = random.Random(seed), pair(seed, radius), 0
    for count in range(60):
        start, goal = near_points(rng, 80)
        options = {"terrain": {rng.choice(list(COSTS)): None, "fire": rng.choice([None, 1])}}
        options |= {"partial": count % 2 == 0, "opens": rng.choice([(), ["gate"], True])}
        right, path = [world.find_path(start, goal, radius, **options) for world in both(worlds)]
        assert (path is None) == (right is None)
        if path is not None:
            assert (path.complete, path.cost) == (
                right.complete,
                pytest.approx(right.cost, rel=0.01, abs=1e-3),
            )
            assert math.dist(path[-1], goal) == pytest.approx(math.dist(right[-1], goal), abs=1e-3)
            mesh = worlds[0].navmesh(radius)
            mover = mesh._mover(filter_of(mesh, options["terrain"], options["opens"]))
            legs = [leg for index, leg in enumerate(pairwise(path)) if index not in path.links]
            assert all(mover.cost(-1, *a, *b) < math.inf for a, b in legs)
        contexts = worlds[1].navmesh(radius)._contexts
        local += contexts.lacks(filter_of(worlds[1].navmesh(radius), options["terrain"], options["opens"]))
    assert local > 10


@pytest.mark.parametrize("seed", [1])
def test_other_queries_under_a_new_filter(seed, both):
    rng, worlds = random.Random(seed), pair(seed, 6)
    for _ in range(30):
        (start, goal), terrain = near_points(rng, 50), {rng.choice(list(COSTS)): None}
        goals = [goal, near_points(rng, 0)[0]]
        right, place = [world.navmesh(6).nearest(start, terrain=terrain) for world in both(worlds)]
        assert (place and math.dist(place, start)) == (right and pytest.approx(math.dist(right, start)))
        right, area = [world.reachable_area(start, 60, 6, terrain=terrain).area for world in both(worlds)]
        assert area == pytest.approx(right, rel=0.01)
        right, path = [world.navmesh(6).find_nearest(start, goals, terrain=terrain) for world in both(worlds)]
        assert (path and path.cost) == (right and pytest.approx(right.cost, rel=0.01))


@pytest.mark.parametrize(("seed", "radius"), [(1, 6), (3, 0)])
def test_would_block_says_what_a_real_obstacle_does(seed, radius, both):
    rng, worlds, blocked = random.Random(seed), pair(seed, radius), 0
    for count in range(100):
        (x, y), start = near_points(rng, 100)
        goal = near_points(rng, 0)[0]
        start = start if count % 3 else near_points(rng, 0)[0]
        shape = shapely.box(x - 60, y - 60, x + 60, y + 60).difference(
            shapely.box(x - 50, y - 50, x + 50, y + 70)
        )
        had_path = worlds[0].find_path(start, goal, radius) is not None
        obstacle = worlds[0].add_obstacle(shape)
        blocks = had_path and worlds[0].find_path(start, goal, radius) is None
        obstacle.remove()
        assert [world.would_block(shape, start, goal, radius) for world in both(worlds)] == [blocks] * 2
        blocked += blocks
    assert blocked >= 3


def test_a_tower_blocks_a_long_corridor_only_if_no_far_way_leads_round(both):
    blocked = np.ones((41, 200), bool)
    blocked[[1, 39], 1:-1] = blocked[1:-1, [1, -2]] = False
    blocked[[2, 38], 3:-3:2] = False
    worlds = [trinav.World(trinav.Level.from_array(blocked, 16), radii=[6]) for _ in range(2)]
    tower = (1600, 16, 16, 32), (24, 24), (3176, 24), 6
    assert [world.would_block(*tower) for world in both(worlds)] == [False, False]
    for world in worlds:
        world.add_obstacle((1600, 600, 16, 48))
    assert [world.would_block(*tower) for world in both(worlds)] == [True, True]
    for world in worlds:
        world.add_link((200, 24), (3000, 24))
    assert [world.would_block(*tower) for world in both(worlds)] == [False, False]


@pytest.mark.parametrize("seed", range(2))
def test_ways_out(seed, both):
    rng, worlds = random.Random(seed), pair(seed, 6)
    for world in worlds:
        world.add_terrain((400, 400, 200, 200), None, "fire")
    for _ in range(300):
        point = near_points(rng, 0)[0]
        ways = [world.navmesh(6)._way_out(point, filter_of(world.navmesh(6))) for world in both(worlds)]
        right, length = (way and sum(math.dist(*leg) for leg in pairwise(way)) for way in ways)
        assert length == (right and pytest.approx(right, abs=1e-3))
        right, place = [
            world.navmesh(6)._place_outside(point, filter_of(world.navmesh(6))) for world in both(worlds)
        ]
        assert (place and math.dist(place, point)) == (
            right and pytest.approx(math.dist(right, point), abs=1e-3)
        )


@pytest.mark.parametrize("has_updates", [False, True])
def test_the_whole_floor_of_a_filter_is_made_after_its_first_query(has_updates, monkeypatch):
    monkeypatch.setattr(codes, "LARGE_MESH", 0)
    world = trinav.World(country(80), radii=[6], budget_steps=8000)
    mesh, rounds = world.navmesh(6), 0
    start = mesh.random_point(random.Random(0))
    while mesh._contexts.lacks(filter_of(mesh, {"road": None})):
        if not (has_updates and rounds):
            mesh.find_path(start, start, terrain={"road": None})
        if has_updates:
            world.update(1 / 60)
        rounds += 1
        assert rounds < 100
    assert rounds > 2


def test_a_fork_that_is_made_in_slices_takes_in_the_edits_meanwhile():
    world, rng = trinav.World(country(80), radii=[6]), random.Random(0)
    live = world.navmesh(6)._contexts.floors().live
    job, crates = Job(live.fork_in_slices(None)), []
    while not job.done:
        crates += [world.add_obstacle((*near_points(rng, 0)[0], 20, 20)) for _ in range(30)]
        crates.pop(0).remove()
        live.catch_up()
        job.advance(1)
    assert len(crates) > 200
    for name in "origin", "twin", "kind", "paint", "xy", "pixels", "slack", "leaving":
        copy, source = (np.asarray(getattr(each.mesh, name)) for each in (job.result, live))
        assert np.array_equal(copy, source)
        assert not np.shares_memory(copy, source)
