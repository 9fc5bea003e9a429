"""No point and no body gets through a wall, or counts as being where it cannot go."""

import math
import random

import numpy as np
import pytest
import shapely

import trinav

from ..crowd.scenes import room, run
from ..oracle import points_on, polygon_level, tile_level

VENT = [(100, 0, 300, 92), (100, 108, 300, 92), (0, 200, 400, 10)]
CLOSET = [shapely.box(100, 100, 130, 130).difference(shapely.box(101, 101, 129, 129))]


@pytest.mark.parametrize("method", ["exact", "funnel", "grid"])
def test_a_goal_deep_in_a_narrow_passage_is_unreachable(method):
    world = room(obstacles=VENT)
    ogre = world.add_agent((50, 50), radius=12, method=method, cell_size=4)
    ogre.go_to((380, 100))
    assert run(world, 5).events == {"unreachable": {ogre: 1}}


def test_a_link_or_a_start_deep_in_a_narrow_passage_is_of_no_use():
    world = room(obstacles=VENT, links=[trinav.Link((380, 100), (200, 250))])
    for radius, fits in (6, True), (12, False):
        for finder in world.navmesh(radius), world.grid(radius, 4):
            assert (finder.find_path((50, 50), (300, 250)) is not None) == fits
            assert (finder.find_path((380, 100), (50, 50)) is not None) == fits
        assert (world.navmesh(radius).find_nearest((50, 50), [(380, 100)]) is not None) == fits


@pytest.mark.parametrize("radius", [1, 4])
@pytest.mark.parametrize("make", [polygon_level, tile_level])
@pytest.mark.parametrize("seed", range(3))
def test_an_end_moves_two_radii_at_most_and_stays_in_sight(seed, make, radius):
    level = make(seed)
    floor = level.walkable.buffer(1e-4)
    moved = 0
    for finder in trinav.NavMesh(level, radius), trinav.Grid(level, 2, radius):
        for point in points_on(level.walkable, 60, seed):
            if path := finder.find_path(point, point):
                moved += path[0] != point
                assert math.dist(path[0], point) <= 2.002 * radius
                assert floor.covers(shapely.LineString([point, path[0]]))
    assert moved


def test_nothing_leaves_a_closet_that_is_too_small_for_it():
    world = room(obstacles=CLOSET)
    for finder in world.navmesh(20), world.grid(20, 5):
        assert finder.find_path((115, 115), (300, 200), partial=True) is None
    assert world.navmesh(20).nearest((115, 115)) is None
    assert world.navmesh(20).slide((115, 115), (120, 115)) == (115, 115)
    prisoner, giant = world.add_agent((115, 115)), world.add_agent((300, 200), 20)
    with pytest.raises(ValueError, match="no place where an agent of radius 20 fits"):
        prisoner.radius = 20
    with pytest.raises(ValueError, match="that side of the walls"):
        giant.position = (115, 115)
    crate = world.add_obstacle((101, 101, 28, 28))
    prisoner.push((50, 0))
    world.update(0.1)
    crate.remove()
    world.update(0.1)
    assert (prisoner.radius, prisoner.position, giant.position) == (6, (115, 115), (300, 200))


@pytest.mark.parametrize("radius", [0, 6])
def test_a_point_under_an_obstacle_comes_out_on_its_own_side_of_a_wall(radius):
    world = room(obstacles=[(200, 0, 1, 300)])
    world.add_obstacle((100, 50, 100, 200))
    mesh, point = world.navmesh(radius), (195, 150)
    assert mesh.nearest(point) == pytest.approx((100 - radius, 150), abs=0.01)
    assert world.add_agent(point, radius).position == mesh.nearest(point)
    for finder in mesh, world.grid(radius, 10):
        assert finder.find_path(point, (20, 20), partial=True)[0][0] < 200


def diagonal_world(material):
    """Tiles on the line x + y = 128, which touch at their corners."""
    tiles = [(16 * n, 112 - 16 * n, 16, 16) for n in range(8)]
    if material == "walls":
        return trinav.World(trinav.Level.from_array(np.eye(8, dtype=bool)[::-1], 16), budget_steps=8000)
    world = room(
        128, 128, terrain=[trinav.Terrain(tile, None, "lava") for tile in tiles if material == "lava"]
    )
    for tile in tiles if material == "crates" else ():
        world.add_obstacle(tile)
    return world


@pytest.mark.parametrize("method", ["exact", "grid"])
@pytest.mark.parametrize(("material", "radius"), [("walls", 0), ("crates", 0), ("lava", 0), ("lava", 5)])
def test_no_run_of_orders_takes_a_body_through_a_diagonal_wall(material, radius, method):
    world, rng = diagonal_world(material), random.Random(1)
    agent = world.add_agent((20, 20), radius, method=method, cell_size=16)
    for _ in range(60):
        x = 16 * rng.randrange(1, 8)
        rng.choice(
            [
                lambda x: agent.go_to((x, 128 - x)),
                lambda x: agent.go_to((x + 30, 158 - x)),
                lambda x: agent.steer((120, 120)),
                lambda x: agent.push((x, x)),
            ]
        )(x)
        for _ in range(rng.choice([1, 20])):
            world.update(0.1)
            assert sum(agent.position) <= 128


def test_a_game_s_own_body_does_not_get_through_a_diagonal_wall_either():
    mesh = diagonal_world("walls").navmesh()
    walked = slid = (20, 20)
    for _ in range(30):
        walked = mesh.find_path(walked, (100, 100), partial=True)[-1]
        slid = mesh.slide(slid, (slid[0] + 4, slid[1] + 4))
    assert walked == pytest.approx((64, 64))
    assert slid == pytest.approx((64, 64))


def test_a_corner_and_a_size_are_not_taken_for_a_thin_wall():
    world, cures = room(), r"write \(40, 40, 20, 20\) for a rectangle, or the list \[\(40, 40\), \(20, 20\)\]"
    shape = ((40, 40), (20, 20))
    for use in (
        world.add_obstacle,
        world.add_floor,
        trinav.Terrain,
        lambda shape: room(obstacles=[shape]),
        lambda shape: room(obstacles=shape),
    ):
        with pytest.raises(ValueError, match=cures):
            use(shape)
    assert world.add_obstacle(list(shape)).shape.covers(shapely.LineString(shape))
