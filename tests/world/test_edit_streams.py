"""Searches and builds end even if every frame brings more edits than their budget can take up."""

import random

import numpy as np
import pytest
import shapely

from trinav import Level, World
from trinav.mesh.build.bare_mesh import bare_mesh
from trinav.mesh.build.triangulators import choose_triangulator

START, GOAL = (24, 24), (616, 616)


def cluttered_world():
    blocked = np.random.default_rng(1).random((40, 40)) < 0.12
    blocked[:3, :3] = blocked[-3:, -3:] = False
    return World(Level.from_array(blocked, 16))


def spots(size):
    rng = random.Random(1)
    while True:
        yield (rng.uniform(80, 540), rng.uniform(80, 540), size, size)


def play(search, edit, steps, frames):
    for frame in range(frames):
        edit(frame)
        search.advance(steps)
        if search.done:
            return search.path
    pytest.fail(f"the search has not ended after {frames} frames")


def assert_walkable(world, path):
    assert path.complete
    assert (path[0], path[-1]) == (START, GOAL)
    floor = shapely.union_all([world.level.walkable, *world.floors])
    free = floor.difference(shapely.union_all([each.shape for each in world.obstacles]))
    assert free.buffer(1e-3).covers(shapely.LineString(path.points))


def test_a_grid_search_ends_while_digging_makes_the_grid_grow():
    world = cluttered_world()
    search = world.grid().search(START, GOAL, method="dijkstra")
    path = play(search, lambda frame: world.add_floor((630 + 16 * frame, 96, 24, 16)), 20, 30)
    assert_walkable(world, path)


def test_a_grid_search_with_blocked_cells_goes_on_to_a_goal_that_an_edit_has_opened_up():
    world = World(Level.from_array(np.zeros((40, 40)), 16))
    wall, crate = world.add_obstacle((0, 560, 640, 16)), world.add_obstacle((600, 0, 8, 8))
    search = world.grid().search(START, GOAL, True, "dijkstra", blocked={(9, 3)})
    for frame in range(3):
        crate.move_to((600, 16 * frame, 8, 8))
        search.advance(1)
    assert (search.restarts, search.done) == (2, False)
    wall.remove()
    search.advance(10**9)
    assert_walkable(world, search.path)


@pytest.mark.heavy
def test_a_grid_search_ends_while_other_filters_push_its_own_out_of_the_cache():
    world, places = cluttered_world(), spots(6)
    world.add_terrain((96, 96, 64, 64), 3, "mud")
    grid, crate = world.grid(), world.add_obstacle(next(places))

    def edit(frame):
        crate.move_to(next(places))
        for cost in range(2, 1100):
            grid.contains(START, terrain={"mud": cost})

    search = grid.search(START, GOAL, method="dijkstra", terrain={"mud": 1.5})
    assert_walkable(world, play(search, edit, 20, 30))


def test_a_grid_search_ends_though_its_route_is_broken_faster_than_it_is_mended():
    world, places = World(Level.from_array(np.zeros((40, 40)), 16)), spots(14)
    crates = [world.add_obstacle(next(places)) for _ in range(40)]

    def edit(frame):
        for crate in crates:
            crate.move_to(next(places))

    assert_walkable(world, play(world.grid().search(START, GOAL), edit, 10, 150))


def test_a_mesh_that_is_painted_in_slices_gains_on_a_stream_of_edits():
    world, places = cluttered_world(), spots(4)
    crates = [world.add_obstacle(next(places)) for _ in range(24)]
    mesh = bare_mesh(world._zone.scene, choose_triangulator(None))
    for slices, _ in enumerate(mesh.catch_up_in_slices()):
        assert slices < 10
        if mesh.is_behind():
            for crate in crates:
                crate.move_to(next(places))
    assert not mesh.is_behind()


@pytest.mark.heavy
@pytest.mark.parametrize("kind", ["obstacles", "floors"])
def test_the_mesh_for_a_new_radius_is_built_under_a_stream_of_edits(kind):
    world, places = cluttered_world(), spots(4)
    world.navmesh(0).find_path(START, GOAL)
    crates = [world.add_obstacle(next(places)) for _ in range(24 * (kind == "obstacles"))]
    world.update(1 / 60)

    def edit(frame):
        for crate in crates:
            crate.move_to(next(places))
        for _ in range(0 if crates else 24):
            world.add_floor(next(places))

    assert_walkable(world, play(world.navmesh(2).search(START, GOAL), edit, 500, 400))
