"""`visible_area` against shadows cast by brute force, and against `line_of_sight`."""

import itertools
import math
import random

import numpy as np
import pytest
import shapely

import trinav

from ..oracle import points_on, polygon_level, random_shape, tile_level, vertices_and_midpoints

SEEDS = range(12 if trinav.COMPILED else 2)
ROOM = (0, 0, 100, 100)


def sector(eye, distance, heading, angle):
    angles = np.radians(np.linspace(heading - angle / 2, heading + angle / 2, 721))
    arc = eye + (distance or 1000) * np.stack([np.cos(angles), np.sin(angles)], 1)
    return shapely.Polygon(arc[:-1] if angle == 360 else [eye, *arc])


def unshadowed(floor, eye):
    """The floor less the shadow of each wall that the eye is in front of."""
    shadows = []
    for ring in shapely.get_rings(shapely.get_parts(floor)):
        for a, b in itertools.pairwise(np.array(ring.coords) - eye):
            if abs(a[0] * b[1] - a[1] * b[0]) > 1e-9:
                rays = [a / np.hypot(*a), b / np.hypot(*b)]
                middle = rays[0] + rays[1]
                far = [1e4 * rays[1], 1e4 * middle / np.hypot(*middle), 1e4 * rays[0]]
                shadows.append(shapely.make_valid(shapely.Polygon(np.array([a, b, *far]) + eye)))
    return floor.difference(shapely.union_all(shapely.buffer(shadows, 1e-7)))


def assert_sees(world, floor, eye, rng):
    whole = unshadowed(floor, eye)
    cones = [(rng.uniform(1, 80), rng.uniform(-400, 400), rng.uniform(1, 359))]
    cones += [(rng.choice([None, 25, 50]), 45 * rng.randrange(8), rng.choice([90, 180, 270, 360]))]
    for cone in [(None, 0, 360), *cones]:
        view = world.visible_area(eye, *cone)
        expected = whole.intersection(sector(eye, *cone))
        assert view.is_valid, (eye, cone)
        assert view.geom_type in ("Polygon", "MultiPolygon")
        arc_error = 6e-4 * expected.area if cone[0] else 0
        assert view.symmetric_difference(expected).area < 5e-3 + arc_error, (eye, cone)


@pytest.mark.parametrize("make", [polygon_level, tile_level])
@pytest.mark.parametrize("seed", SEEDS)
def test_the_view_is_what_no_wall_shades_also_from_walls_corners_and_pinches(make, seed):
    level, rng = make(seed), random.Random(seed)
    world = trinav.World(level)
    for eye in points_on(level.walkable, 3, seed) + rng.sample(vertices_and_midpoints(level.walkable), 6):
        assert_sees(world, level.walkable, eye, rng)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_view_follows_edits_and_agrees_with_line_of_sight(seed):
    # With the level's own seed, obstacles fill its walls exactly.
    level, rng = polygon_level(seed, 5), random.Random(seed + (seed % 4 < 2))
    world, ground = trinav.World(level), level.walkable
    opaque = []
    for turn in range(10):
        shape = random_shape(rng, whole=seed % 2)
        if turn == 2:
            world.add_terrain(shape, None)
            world.add_obstacle(random_shape(rng), blocks_sight=False)
        elif turn == 4:
            world.add_floor(shape := shape.intersection(shapely.box(*ROOM)).convex_hull.union(ground))
            ground = shape
        elif turn == 6:
            opaque.pop(0).remove()
        elif turn == 8:
            opaque[0].move_to(shape)
        else:
            opaque.append(world.add_obstacle(shape))
        floor = ground.difference(shapely.union_all([each.shape for each in opaque]))
        assert_sees(world, floor, points_on(floor, 1, turn)[0], rng)
        for eye in points_on(floor, 1, turn) + points_on(opaque[-1].shape, 1, turn):
            view, targets = world.visible_area(eye), points_on(floor, 30, seed)
            assert shapely.contains_xy(view, targets).tolist() == [
                world.line_of_sight(eye, p) for p in targets
            ]


def test_a_pinch_hides_what_is_behind_it_and_sees_both_ways():
    world = trinav.World(trinav.Level.from_array([[0, 1], [1, 0]], 10))
    assert world.visible_area((5, 5)).equals(shapely.box(0, 0, 10, 10))
    assert world.visible_area((10, 10)).equals(shapely.box(0, 0, 10, 10) | shapely.box(10, 10, 20, 20))


def test_a_door_hides_while_it_is_closed():
    world = trinav.World(trinav.Level.from_polygons(ROOM))
    door = world.add_door((50, 0, 10, 100))
    assert world.visible_area((10, 10)).area == 5000
    door.open()
    assert world.visible_area((10, 10)).area == 10_000


def test_a_tower_sees_out_however_far_and_whatever_comes_and_goes():
    world = trinav.World(trinav.Level.from_polygons((0, 0, 1000, 100), [(0, 0, 10, 100)]))
    tower = world.add_obstacle((0, 48, 10, 4))  # it stands in the wall
    assert world.visible_area((9, 50), 20, 0, 90).area == pytest.approx(100 * math.pi, rel=1e-3)
    assert world.visible_area((9, 50)).bounds == (0, 0, 1000, 100)
    screen = world.add_obstacle((500, 0, 10, 100))
    assert world.visible_area((9, 50)).bounds == (0, 0, 500, 100)
    screen.remove()
    assert world.visible_area((9, 50)).bounds == (0, 0, 1000, 100)
    tower.remove()
    assert world.visible_area((9, 50)).is_empty


def test_a_cone_points_where_an_agent_with_that_heading_goes_and_holds_its_eye():
    world, eye = trinav.World(trinav.Level.from_polygons(ROOM)), (50.1, 30.7)
    cone = world.visible_area(eye, 20, 90, 60)
    assert cone.bounds == pytest.approx((40.1, 30.7, 60.1, 50.7), abs=0.01)
    assert shapely.intersects_xy(cone, *eye)


def test_views_of_no_size_and_from_off_the_floor_are_empty():
    world = trinav.World(trinav.Level.from_polygons(ROOM))
    for arguments in [((5, 5), 0), ((5, 5), 1e-30), ((5, 5), 9, 0, 0), ((-5, 5),), ((1e12, -1e12),)]:
        assert world.visible_area(*arguments).is_empty
    assert world.visible_area((5, 5), 1e12, 1e12, 360 - 1e-9).area == 10_000


@pytest.mark.parametrize(
    ("arguments", "error", "words"),
    [
        (("here",), TypeError, "point must be"),
        (((5, 5), -1), ValueError, "distance must be at least 0"),
        (((5, 5), 9, math.nan), ValueError, "heading must be finite"),
        (((5, 5), 9, 0, 361), ValueError, "360 at most"),
        (((5, 5), 9, 0, -1), ValueError, "angle must be at least 0"),
    ],
)
def test_bad_arguments_are_named(arguments, error, words):
    with pytest.raises(error, match=words):
        trinav.World(trinav.Level.from_polygons(ROOM)).visible_area(*arguments)
