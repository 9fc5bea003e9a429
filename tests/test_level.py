import math
import pickle
from fractions import Fraction

import numpy as np
import pygame
import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st
from shapely import affinity

from trinav import Level, Link, MapError, MapObject, Terrain

from .geometry.test_contours import spare_vertices

ROOM = [(0, 0), (100, 0), (100, 100), (0, 100)]
SQUARE = [(10, 10), (30, 10), (30, 30), (10, 30)]
SQUARES = [
    SQUARE,
    SQUARE[::-1],
    [*SQUARE, SQUARE[0]],
    SQUARE * 2,
    [SQUARE[0], *SQUARE],
    [(10, 10), (20, 10), *SQUARE[1:]],
    np.array(SQUARE, np.float32),
    np.array(SQUARE, np.uint8),
    [pygame.Vector2(point) for point in SQUARE],
    [(Fraction(x), Fraction(y)) for x, y in SQUARE],
    (10, 10, 20, 20),
    (30, 30, -20, -20),
    pygame.Rect(10, 10, 20, 20),
    shapely.box(10, 10, 30, 30),
    shapely.force_3d(shapely.box(10, 10, 30, 30)),
    shapely.MultiPolygon([shapely.box(10, 10, 25, 30), shapely.box(15, 10, 30, 30)]),
    shapely.GeometryCollection([shapely.box(10, 10, 30, 30), shapely.Point(1, 1)]),
]


def rooms(level):
    return len(shapely.get_parts(level.walkable))


@pytest.mark.parametrize("square", SQUARES)
def test_every_way_to_write_a_shape_serves_as_boundary_obstacle_or_in_place_of_a_list(square):
    assert Level.from_polygons(square).walkable.normalize() == shapely.box(10, 10, 30, 30).normalize()
    expected = shapely.Polygon(ROOM, [SQUARE]).normalize()
    assert Level.from_polygons(ROOM, [square]).walkable.normalize() == expected
    assert Level.from_polygons(ROOM, square).walkable.normalize() == expected
    assert Level.from_polygons(ROOM, iter([square, square])).walkable.normalize() == expected


@pytest.mark.parametrize(
    "shape",
    [None, 3, "abcd", b"abcd", {1, 2, 3, 4}, {0: 1}, (1, 2, 3), [(0, 0), (1, 1), (1,)], [(0, 0, 0)] * 3,
     [("0", "0")] * 3, [(None, 0)] * 3, [(1j, 0)] * 3, [[]], [SQUARE]],
)  # fmt: skip
def test_what_is_no_shape_is_refused_by_name(shape):
    with pytest.raises(TypeError, match="boundary must be a list of"):
        Level.from_polygons(shape)
    with pytest.raises(TypeError, match="obstacle 1 must be a list of"):
        Level.from_polygons(ROOM, [SQUARE, shape])


@pytest.mark.parametrize("number", [math.nan, math.inf, -math.inf, 1e300, 10**400])
def test_coordinates_that_are_not_finite_are_refused(number):
    with pytest.raises(ValueError, match="obstacle 0 has a coordinate that is not finite"):
        Level.from_polygons(ROOM, [[(0, 0), (number, 0), (5, 5)]])


def test_a_shapely_obstacle_that_is_not_finite_is_named():
    with pytest.raises(ValueError, match="obstacle 1 has a coordinate that is not finite"):
        Level.from_polygons(ROOM, [shapely.box(1, 1, 2, 2), shapely.box(0, 0, math.inf, 5)])


@pytest.mark.parametrize("flat", [[], [(1, 1)], [(0, 0), (5, 5)], [(0, 0), (5, 5), (9, 9)], (0, 0, 0, 9)])
def test_a_boundary_without_area_is_refused(flat):
    with pytest.raises(MapError, match="encloses no area"):
        Level.from_polygons(flat)


def test_a_level_that_is_all_wall_is_refused():
    with pytest.raises(MapError, match="nothing left to walk on"):
        Level.from_polygons(SQUARE, [ROOM])
    with pytest.raises(MapError, match="nothing left to walk on"):
        Level.from_array([[1, 1]])


def test_empty_obstacles_points_and_obstacles_outside_block_nothing():
    nothings = [[], [(5, 5)], [(5, 5)] * 4, shapely.Polygon(), (5, 5, 0, 0), (1e11, 0, 1e-3, 1e-3)]
    assert Level.from_polygons(ROOM, nothings).walkable.equals(shapely.Polygon(ROOM))


def test_a_polygon_that_crosses_itself_counts_by_both_lobes():
    bow_tie = [(10, 10), (30, 30), (30, 10), (10, 30)]
    assert Level.from_polygons(ROOM, [bow_tie]).walkable.area == 10_000 - 200
    assert Level.from_polygons(bow_tie).walkable.area == 200


@pytest.mark.parametrize(
    "tangle",
    [
        [(127.9999, 31.9999), (-0.0001, 0.0), (64.0001, -0.0001), (127.9999, 127.9999), (96.0, 63.9999)],
        [
            (32.0001, 64),
            (127.9999, 63.9999),
            (64, 96),
            (127.9999, 127.9999),
            (0.0001, 64.0001),
            (96, 95.9999),
        ],
        [
            (32.0000000000001, 32),
            (128, 0),
            (1e-13, 127.9999999999999),
            (96, 32),
            (64.0000000000001, 32),
            (1e-13, 0),
        ],
    ],
)
def test_a_polygon_that_nearly_retraces_an_edge_keeps_its_lobes(tangle):
    x, y = np.random.default_rng(0).random((2, 500)) * 128
    is_inside = shapely.contains_xy(shapely.Polygon(tangle), x, y)  # by counting crossings
    assert is_inside.any()
    assert shapely.contains_xy(Level.from_polygons(tangle).walkable, x, y)[is_inside].all()
    assert not shapely.contains_xy(Level.from_polygons((0, 0, 128, 128), [tangle]).walkable, x, y)[
        is_inside
    ].any()


@pytest.mark.parametrize("size", [1e-3, 1, 100, 1e7])
@pytest.mark.parametrize(
    "wall",
    [
        [(0.5, 0), (0.5, 1)],
        [(0.5, 0), (0.5, 1), (0.5, 0.3)],
        [(0.5, 0), (0.5 + 1e-12, 0), (0.5 + 1e-12, 1), (0.5, 1)],
        [(0.5, 0), (0.52, 0), (0.52, 0.1), (0.5, 0.1), (0.5, 1), (0.5, 0.1)],
        [(0.5, 0), (0.52, 0), (0.52, 0.1), (0.5 + 1e-12, 0.1), (0.5, 1)],
    ],
    ids=["line", "flat", "hair", "spike", "needle"],
)
def test_a_wall_of_no_width_separates_at_any_size_by_enough_for_a_mesh_to_keep(size, wall):
    level = Level.from_polygons((0, 0, size, size), [np.array(wall) * size])
    left, right = level.walkable.geoms
    assert left.distance(right) > 4 * size / 2**25
    assert level.walkable.area > 0.99 * size**2


def test_a_thin_wall_that_a_mesh_can_keep_is_left_as_it_is():
    assert Level.from_polygons(ROOM, [(50, 0, 1 / 1024, 100)]).walkable.area == 10_000 - 100 / 1024


@pytest.mark.parametrize("origin", [0, 1e7])
def test_turned_obstacles_that_touch_leave_no_gap(origin):
    parts = [shapely.box(0, 0, 100, 100), shapely.box(40, 0, 60, 37), shapely.box(45, 37, 55, 100)]
    for degrees in range(1, 90, 4):
        room, *walls = (
            affinity.translate(affinity.rotate(p, degrees, (3, 7)), origin, origin) for p in parts
        )
        level = Level.from_polygons(room, walls)
        assert rooms(level) == 2
        assert level.walkable.area == pytest.approx(10_000 - 740 - 630)


def test_a_heap_of_obstacles_on_one_spot_is_one_obstacle():
    heap = [(10, 10, 20 - number / 200, 20) for number in range(3000)]
    assert Level.from_polygons(ROOM, heap).walkable.normalize() == shapely.Polygon(ROOM, [SQUARE]).normalize()


@settings(max_examples=150)
@given(
    st.lists(st.lists(st.tuples(st.integers(-1, 9), st.integers(-1, 9)), min_size=3, max_size=3), max_size=8),
    st.sampled_from([1e-3, 0.1, 1, 1e6]),
)
def test_any_triangles_leave_a_valid_tidy_floor_that_matches_a_plain_overlay(triangles, size):
    solid = [shapely.Polygon(np.array(t) * size) for t in triangles if shapely.Polygon(t).area > 0]
    room = shapely.box(0, 0, 10 * size, 10 * size)
    walkable = Level.from_polygons(room, solid).walkable
    assert walkable.is_valid
    assert spare_vertices(walkable) == []
    x, y = np.random.default_rng(0).random((2, 300)) * 10 * size
    blocked = np.any([np.zeros(300, bool), *(shapely.contains_xy(shape, x, y) for shape in solid)], axis=0)
    assert (shapely.contains_xy(walkable, x, y) == ~blocked).all()


@pytest.mark.parametrize(
    "blocked",
    [
        [[0, 1, 0], [0, 0, 0]],
        np.array([[0, 255, 0], [0, 0, 0]], np.uint8),
        np.array([[0, 0], [-0.5, 0], [0, 0]]).T,
        np.array([[False] * 3, [False, True, False]])[::-1],
    ],
)
def test_an_array_is_indexed_by_row_then_column(blocked):
    level = Level.from_array(blocked, cell_size=10)
    assert level.walkable.equals(shapely.box(0, 0, 30, 20).difference(shapely.box(10, 0, 20, 10)))
    assert (level.bounds, level.tile_size) == ((0, 0, 30, 20), (10, 10))


def test_the_set_bits_of_a_pygame_mask_are_walls():
    mask = pygame.Mask((70, 3))
    mask.set_at((66, 1))
    assert Level.from_array(mask).walkable.equals(shapely.box(0, 0, 70, 3) - shapely.box(66, 1, 67, 2))


@pytest.mark.parametrize(
    ("blocked", "error", "words"),
    [
        ([0, 1], ValueError, r"2D.*\(2,\)"),
        (np.zeros((2, 2, 3)), ValueError, r"2D.*\(2, 2, 3\)"),
        ([[]], ValueError, "some cells"),
        ([[0, 1], [0]], ValueError, "one length"),
        ([[0, math.nan]], ValueError, "NaN"),
        (["#.", ".."], TypeError, "rows of text"),
        ([["#", "."]], TypeError, "rows of text"),
        ([[None, 1]], TypeError, "booleans or numbers"),
        (None, TypeError, "2D array"),
        (pygame.Mask((9000, 9000)), MapError, "too many cells"),
        (np.broadcast_to(False, (10**6, 10**6)), MapError, "too many cells"),
    ],
)
def test_a_bad_array_is_refused(blocked, error, words):
    with pytest.raises(error, match=words):
        Level.from_array(blocked)


@pytest.mark.parametrize("size", [0, -1, math.nan, math.inf, 1e12, 1e-300, "8", None, (8, 8)])
def test_a_bad_cell_size_is_refused(size):
    with pytest.raises((TypeError, ValueError), match=r"cell_size|the level"):
        Level.from_array([[0, 0]], size)


def test_the_constructor_points_to_the_ways_to_make_a_level():
    with pytest.raises(TypeError, match="load_map"):
        Level("castle.tmx")


def test_terrain_and_links_may_be_given_singly_but_not_as_bare_shapes():
    swamp, portal = Terrain(SQUARE), Link((1, 1), (9, 9))
    level = Level.from_polygons(ROOM, terrain=swamp, links=portal)
    assert (level.terrain, level.links) == ((swamp,), (portal,))
    with pytest.raises(TypeError, match=r"trinav\.Terrain"):
        Level.from_polygons(ROOM, terrain=[SQUARE])
    with pytest.raises(TypeError, match=r"trinav\.Link"):
        Level.from_polygons(ROOM, links=[((1, 1), (9, 9))])


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: Terrain(SQUARE, 0), "above 0"),
        (lambda: Terrain(SQUARE, math.nan), "finite"),
        (lambda: Terrain(SQUARE, "swamp"), "must be a number"),
        (lambda: Terrain(SQUARE, np.array([1, 2])), "must be a number"),
        (lambda: Terrain(SQUARE, 2, 3), "must be a string"),
        (lambda: Terrain([]), "no area"),
        (lambda: Link((0, 0), 5), "pair of numbers"),
        (lambda: Link((0, 0), (1, 1), -1), "at least 0"),
        (lambda: Link((0, 0), (1, 1), name=None), "must be a string"),
    ],
)
def test_bad_terrain_and_links_are_refused(make, words):
    with pytest.raises((TypeError, ValueError), match=words):
        make()


def test_objects_are_found_by_name_and_class():
    items = [MapObject(name, kind, (0, 0)) for name, kind in [("Al", "guard"), ("al", "Guard"), ("Exit", "")]]
    objects = Level(shapely.Polygon(ROOM), objects=items).objects
    assert [objects["Al"], objects["al"], objects[" EXIT"]] == items == list(objects)
    assert objects.of_class("GUARD") == objects.named("AL") == objects[:2] == tuple(items[:2])
    assert objects[-1] in objects
    assert ("exit" in objects, "Bo" in objects, objects.get("Bo")) == (True, False, None)
    with pytest.raises(KeyError, match="Al, al, Exit"):
        objects["Bo"]


def test_reprs_can_be_printed_on_any_console():
    level = Level.from_polygons(ROOM, [SQUARE], [Terrain(SQUARE, 2, "mud")])
    assert repr(level) == "<Level 100 x 100 px, 96% walkable>"
    assert repr(level.terrain[0]) == "<Terrain 'mud', cost 2, area 400>"


def test_a_level_survives_pickling():
    portal = Link((1, 1), (9, 9))
    portal.enabled = False
    level = Level(
        shapely.Polygon(ROOM), terrain=[Terrain(SQUARE)], links=[portal], objects=[MapObject("a", "", (1, 2))]
    )
    copy = pickle.loads(pickle.dumps(level))
    assert copy.walkable == level.walkable
    assert (copy.terrain[0].cost, copy.links[0].enabled, copy.objects["a"].position) == (3, False, (1, 2))


def test_size_is_in_whole_pixels_wherever_the_level_lies():
    assert Level.from_polygons((-10, 5, 30.2, 20)).size == (31, 20)
    assert Level.from_array(np.zeros((10, 30)), cell_size=0.1).size == (3, 1)


@pytest.mark.parametrize("draw", [np.ndarray.tolist, shapely.LineString], ids=["polygon", "line"])
def test_a_scribble_is_refused_but_a_tangle_is_not(draw):
    points = np.random.default_rng(0).uniform(10, 90, (20_000, 2))
    with pytest.raises(MapError, match="crosses itself more than 5,000 times"):
        Level.from_polygons((0, 0, 100, 100), [draw(points)])
    assert Level.from_polygons((0, 0, 100, 100), [draw(points[:102])]).walkable.area < 9900


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "points",
    [
        [(-1e-320, 0), (0, 0), (-2e-320, -2e-320), (-10, -10)],
        [(0, 0), (1e-200, 0), (-1e-200, 0)],
        [(0, -5), (1e-320, 1e-320), (-1e-320, 2e-320), (-1e-320, -1e-320)],
    ],
)
def test_edges_of_next_to_no_length_raise_no_warning(points):
    assert Level.from_polygons((-50, -50, 100, 100), [points]).walkable.area == pytest.approx(10_000, abs=2)


def test_a_levels_objects_print_as_a_summary():
    objects = [MapObject(name, "", (0, 0)) for name in ["player", *["wall"] * 50, ""]]
    level = Level(shapely.box(0, 0, 1, 1), objects=objects)
    assert repr(level.objects) == "<52 map objects: player, wall × 50, unnamed>"
    assert pickle.loads(pickle.dumps(level)).objects["Player"].name == "player"


@pytest.mark.parametrize("name", ["bounds", "tile_size", "doors", "objects"])
@pytest.mark.parametrize("value", [16, "ab", (math.nan, 1), (0, 0), (9, 9, 1, 1)])
def test_a_bad_option_of_a_level_is_refused_by_name(name, value):
    with pytest.raises((TypeError, ValueError), match=f"{name} must"):
        Level(shapely.box(0, 0, 9, 9), **{name: value})


@pytest.mark.parametrize("odd_one", ["none", "copy", "inside", "across", "part of an edge"])
def test_many_touching_tiles_leave_the_floor_that_a_plain_overlay_does(odd_one):
    cells = np.argwhere(np.random.default_rng(0).random((12, 12)) < 0.9)
    tiles = list(shapely.polygons(cells[:, None] * 4 + [(0, 0), (4, 4), (0, 4)]))
    middle = tiles[len(tiles) // 2]
    left, top, _, _ = middle.bounds
    tiles += {
        "none": [],
        "copy": [middle],
        "inside": [affinity.scale(middle, 0.3, 0.3, origin="centroid")],
        "across": [affinity.translate(middle, 1, 0.5)],
        "part of an edge": [shapely.box(left - 1, top + 1, left, top + 2)],
    }[odd_one]
    walkable = Level.from_polygons((-4, -4, 60, 60), tiles).walkable
    assert walkable.equals(shapely.box(-4, -4, 56, 56) - shapely.union_all(tiles))
