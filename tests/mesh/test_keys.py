"""Many sets of keys share a few meshes, and each still sees exactly its own floor."""

import itertools
import math

import pytest
import shapely

import trinav
from trinav.mesh import context_cache

from ..oracle import VisibilityGraph, lengths_found, points_on
from .scene_oracle import DOORS, EditedWorld, filter_of

KEY_SETS = [keys for count in (1, 2, 3) for keys in itertools.combinations(DOORS, count)]


def with_doors(seed):
    scene = EditedWorld(seed, 3)
    for name in [*DOORS, "other"]:
        scene.add_door(name)
    scene.add_terrain("lava", None)
    return scene


@pytest.mark.parametrize("seed", range(4))
def test_paths_are_the_shortest_for_each_set_of_keys_while_doors_swing(seed):
    scene = with_doors(seed)
    mesh = scene.world.navmesh()
    for opens in scene.rng.sample(KEY_SETS, len(KEY_SETS)):
        door = scene.rng.choice(list(scene.doors))
        door.open() if scene.rng.random() < 0.2 else door.close()
        floor = scene.floor(opens=opens)
        points = points_on(floor, 4, seed)
        shortest = VisibilityGraph(floor, 1e-5).lengths(points, points)
        assert lengths_found(mesh, points, points, opens=opens) == pytest.approx(shortest, abs=1e-3)


@pytest.mark.parametrize("seed", range(4))
def test_movers_with_other_keys_take_turns_at_the_same_doors(seed):
    scene = with_doors(seed)
    mesh, rng = scene.world.navmesh(2), scene.rng
    movers = {opens: mesh._mover(filter_of(mesh, opens=opens)) for opens in KEY_SETS}
    for _ in range(4):
        scene.edit()
        floors = {opens: scene.floor(opens=opens) for opens in KEY_SETS}
        for _ in range(150):
            opens = rng.choice(KEY_SETS)
            x, y = rng.uniform(0, 100), rng.uniform(0, 100)
            end = x + rng.uniform(-15, 15), y + rng.uniform(-15, 15)
            line, floor = shapely.LineString([(x, y), end]), floors[opens]
            room = line.distance(floor.boundary) if floor.covers(line) else 0
            if not 1.99 < room < 2.9:
                assert (movers[opens].cost(-1, x, y, *end) < math.inf) == (room > 2)
            if movers[opens].slide(-1, x, y, *end) >= 0:
                stop = shapely.Point(movers[opens].x, movers[opens].y)
                assert floor.covers(stop)
                assert stop.distance(floor.boundary) > 1.99


def street(count):
    """A wall with that many doors, each 20 px wide."""
    world = trinav.World(
        trinav.Level.from_polygons((0, 0, 40 * count, 100), [(40 * i, 45, 20, 10) for i in range(count)])
    )
    for i in range(count):
        world.add_door((40 * i + 20, 45, 20, 10), str(i))
    return world


def test_searches_that_are_under_way_keep_their_keys_and_paths_their_corridors():
    mesh = street(30).navmesh(2)
    searches = [mesh.search((600, 10), (600, 90), opens=[str(i)]) for i in range(30)]
    while not all(search.done for search in searches):
        for search in searches:
            search.advance(1)
    for i, search in enumerate(searches):
        assert all(40 * i + 20 < x < 40 * i + 40 for x, _ in search.path.points[1:-1])
        assert search.path.corridor.triangles


@pytest.mark.parametrize("is_sliced", [False, True])
def test_a_door_that_touches_a_corner_shuts_the_way_to_all_other_keys(is_sliced, room):
    world = trinav.World(room((0, 50, 50, 10)))
    world.add_door((50, 40, 50, 10), "gate")
    for i in range(12):
        world.add_door((i, 0, 1, 1), str(i))
    mesh = world.navmesh()
    for name in [*map(str, range(12)), "gate"]:
        search = mesh.search((10, 45), (55, 90), opens=[name])
        search.advance(10**6 * is_sliced)
        path = search.path if is_sliced else mesh.find_path((10, 45), (55, 90), opens=[name])
        assert (path is not None) == (name == "gate")


def test_many_sets_of_keys_share_a_few_meshes():
    world = street(40)
    mesh = world.navmesh(2)
    movers = [mesh._mover(filter_of(mesh, opens=[str(i)])) for i in range(40)]
    meshes = set()
    for i, mover in enumerate(movers):
        assert mover.cost(-1, 40 * i + 30, 10, 40 * i + 30, 90) == pytest.approx(80)
        meshes |= {mover.filtered, mesh._contexts.context(filter_of(mesh, opens=[str(i)]), True).filtered}
    assert len(meshes) <= context_cache.MOST_CONTEXTS + 1
