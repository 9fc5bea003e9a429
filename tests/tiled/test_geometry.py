"""Cells in every orientation against a plain union, and shapes that touch against the gaps of rounding."""

import itertools
import math

import numpy as np
import pytest
import shapely
from shapely import affinity

from trinav import NavMesh, load_map

from ..geometry.test_contours import spare_vertices
from .maps import (
    FLIP_DIAGONAL,
    FLIP_X,
    FORMS,
    TURN_120,
    layer,
    objects,
    poly,
    props,
    rect,
    tag,
    tileset,
    write,
)

SCALES = [1, 0.1, 3]


def same(a, b):
    return a.is_valid and a.symmetric_difference(b).area < 1e-6


def rooms(level):
    """Into how many parts the floor falls for a path, on a mesh that rounds every vertex."""
    mesh = NavMesh(level, wait=False)
    spots = shapely.get_coordinates(shapely.point_on_surface(shapely.get_parts(level.walkable))).tolist()
    return sum(all(mesh.find_path(a, b) is None for b in spots[:n]) for n, a in enumerate(spots))


def hexagon(x, y, side, axis, index):
    """A cell of a map whose tiles are 32 px square, from the format's description."""
    if axis == "x":
        return affinity.affine_transform(hexagon(y, x, side, "y", index), [0, 1, 1, 0, 0, 0])
    cap = (32 - side) / 2
    corners = [(16, 0), (32, cap), (32, 32 - cap), (16, 32), (0, 32 - cap), (0, cap)]
    is_shifted = y % 2 == (index == "odd")
    return affinity.translate(shapely.Polygon(corners), 32 * x + 16 * is_shifted, y * (32 - cap))


def chunk_layer(name, gids, x, y):
    cells = ",".join(map(str, gids.ravel()))
    chunk = tag("chunk", cells, x=x, y=y, width=gids.shape[1], height=gids.shape[0])
    return tag("layer", tag("data", chunk, encoding="csv"), name=name)


@pytest.mark.parametrize(
    ("side", "axis", "index"), list(itertools.product([0, 12, 32], "xy", ["odd", "even"]))
)
def test_staggered_and_hexagonal_floors_are_the_union_of_their_open_cells(tmp_path, side, axis, index):
    rng = np.random.default_rng(side)
    for (left, top), shape in [((0, 0), (7, 6)), ((-3, -5), (6, 7)), ((2, 1), (1, 5)), ((1, 2), (5, 1))]:
        walls = (rng.random(shape) < 0.4).astype(int)
        walls[0, 0] = 0
        layers = chunk_layer("Ground", walls * 0 + 1, left, top), chunk_layer("Collision", walls, left, top)
        orientation = "hexagonal" if side else "staggered"
        options = {"hexsidelength": side or 9, "staggeraxis": axis, "staggerindex": index, "infinite": 1}
        level = load_map(write(tmp_path, *layers, orientation=orientation, **options))
        cells = {(y, x): hexagon(x + left, y + top, side, axis, index) for y, x in np.ndindex(shape)}
        assert same(level.walkable, shapely.union_all([cell for at, cell in cells.items() if not walls[at]]))
        assert level.bounds == tuple(shapely.total_bounds(list(cells.values())))
        assert spare_vertices(level.walkable) == []


def test_an_oblique_map_shears_its_cells_and_objects(tmp_path):
    parts = layer("Collision", [[0] * 4, [0, 1, 0, 0], [0] * 4]), objects("Solid", rect(70, 8, 20, 16))
    level = load_map(write(tmp_path, *parts, orientation="oblique", skewx=8, skewy=-4))
    upright = shapely.box(0, 0, 128, 96) - shapely.box(32, 32, 64, 64) - shapely.box(70, 8, 90, 24)
    assert same(level.walkable, affinity.affine_transform(upright, [1, 8 / 32, -4 / 32, 1, 0, 0]))


@pytest.mark.parametrize("offset", [0, 5.5])
def test_tile_shapes_give_the_same_floor_whether_traced_or_joined(tmp_path, offset):
    shapes = {
        1: shapely.box(0, 0, 32, 32),
        2: shapely.box(0, 20.3, 32, 32),
        3: shapely.Polygon([(4, 0), (12, 0), (12, 8), (32, 8), (32, 16), (4, 16)]),
        4: shapely.Polygon([(0, 0), (32, 32), (0, 32)]),
        5: shapely.box(-4, 8, 12, 40),
    }
    tiles = tileset(
        *(tag("tile", objects("", poly(s.exterior.coords[:-1])), id=k - 1) for k, s in shapes.items())
    )
    rng = np.random.default_rng(2)
    layers, placed = [], []
    for _ in range(2):
        kinds, flips = rng.integers(1, 12, (12, 12)), rng.integers(0, 2, (12, 12))
        kinds[kinds > 5] = 0
        layers.append(layer("Things", kinds + flips * FLIP_X, offsetx=offset))
        for y, x in np.argwhere(kinds):
            shape = affinity.scale(shapes[kinds[y, x]], 1 - 2 * flips[y, x], 1, origin=(16, 16))
            placed.append(affinity.translate(shape, 32 * x + offset, 32 * y))
    level = load_map(write(tmp_path, *layers, tiles=tiles, width=12, height=12))
    assert same(level.walkable, shapely.box(0, 0, 384, 384) - shapely.union_all(placed))
    assert spare_vertices(level.walkable) == []


@pytest.mark.parametrize(
    ("style", "wall"),
    [
        ({}, (0, 80, 16, 88)),
        ({"tilerendersize": "grid"}, (0, 64, 8, 80)),
        ({"tilerendersize": "grid", "fillmode": "preserve-aspect-fit"}, (0, 76, 8, 80)),
    ],
)
def test_a_tile_that_is_drawn_at_the_grid_s_size_takes_its_shapes_along(tmp_path, style, wall):
    tiles = tileset(tag("tile", objects("", rect(0, 0, 16, 8)), id=0), size=(64, 16), **style)
    level = load_map(write(tmp_path, layer("A", [[0] * 4, [0] * 4, [1, 0, 0, 0]]), tiles=tiles))
    assert (shapely.box(0, 0, 128, 96) - level.walkable).bounds == wall


@pytest.mark.parametrize(
    ("flags", "degrees"), [(FLIP_DIAGONAL, 60), (TURN_120, 120), (FLIP_DIAGONAL | TURN_120, 180)]
)
def test_a_hexagonal_tile_turns_about_its_centre(tmp_path, flags, degrees):
    tiles = tileset(tag("tile", objects("", rect(16, 14, 10, 4)), id=0))
    cells = layer("A", [[1 | flags, 0, 0, 0], [0] * 4, [0] * 4])
    level = load_map(write(tmp_path, cells, tiles=tiles, orientation="hexagonal", hexsidelength=16))
    (hole,) = level.walkable.interiors
    assert same(shapely.Polygon(hole), affinity.rotate(shapely.box(16, 14, 26, 18), degrees, (16, 16)))


@pytest.mark.parametrize("scale", SCALES)
@pytest.mark.parametrize("orientation", ["orthogonal", "isometric"])
def test_turned_shapes_that_touch_as_tiled_saves_them_leave_no_gap(tmp_path, scale, orientation):
    for degrees in range(3, 45, 6):
        # A narrow plank stands on the end of a wide one, and a spike on the end of that.
        across = np.array([math.cos(math.radians(degrees)), math.sin(math.radians(degrees))])
        along = across[::-1] * (-1, 1)
        wide = np.array([1500.0, 1400.0]) - 3000 * along
        spots = [wide, wide + 3000 * along + 7 * across, wide + 3100 * along + 12 * across]
        if (
            orientation == "isometric"
        ):  # Objects are turned on screen, so there the corners are given outright.
            planks = [
                poly(
                    [
                        (f"{x:g}", f"{y:g}")
                        for x, y in [spot, spot + w * across, spot + w * across + h * along, spot + h * along]
                    ]
                )
                for spot, w, h in [(spots[0], 30, 3000), (spots[1], 10, 100), (spots[2], 2, 3000)]
            ]
        else:
            places = [{"x": f"{x:g}", "y": f"{y:g}", "rotation": degrees} for x, y in spots]
            planks = [
                rect(width=30, height=3000, **places[0]),
                rect(width=10, height=100, **places[1]),
                poly([(0, 0), (50, 3000), (-50, 3000)], **places[2]),
            ]
        walls = objects("Collision", *planks)
        file = write(tmp_path, walls, width=90, height=90, orientation=orientation, tilewidth=50)
        assert rooms(load_map(file, scale=scale)) == 2


@pytest.mark.parametrize("scale", SCALES)
def test_isometric_objects_meet_cells_and_the_border(tmp_path, scale):
    cells = layer("Collision", [[0] * 4, [0, 1, 0, 0], [0] * 4])
    walls = objects("Solid", rect(30.1, 0, 3.3, 23), poly([(31.7, 46), (40, 69), (25, 69)]))
    file = write(tmp_path, cells, walls, orientation="isometric", tilewidth=50, tileheight=23)
    assert rooms(load_map(file, scale=scale)) == 2


@pytest.mark.parametrize("scale", SCALES)
def test_thirds_of_a_pixel_and_fractional_offsets_leave_no_gap_and_bend_no_wall(tmp_path, scale):
    cells = layer("Collision", [[0, 0, 0, 0], [0, 0, 0, 0], [1, 1, 1, 1]])
    walls = objects("Solid", rect(40, -0.1, 9, 10.6666), rect(42, 10.5667, 5, 53.3332), offsety=0.1)
    level = load_map(write(tmp_path, cells, walls), scale=scale)
    assert rooms(level) == 2
    assert {y for y in shapely.get_coordinates(level.walkable)[:, 1] if y > 20 * scale} == {64 * scale}


def test_circles_that_touch_leave_no_gap(tmp_path):
    # Their centres are 50 apart, along a slope of 4 in 3.
    circles = [rect(x, y, 50, 50, tag("ellipse")) for x, y in [(20, 0), (50, 40)]]
    walls = objects("Collision", *circles, rect(0, 90, 128, 6))
    assert rooms(load_map(write(tmp_path, walls))) == 2


def test_a_gap_that_can_be_seen_stays_open(tmp_path):
    walls = objects("Collision", rect(40, 0, 9, 50), rect(42, 50.1, 5, 46))
    assert rooms(load_map(write(tmp_path, walls))) == 1


@pytest.mark.parametrize("scale", SCALES)
@pytest.mark.parametrize("mark", [{"type": "door"}, {}])
def test_doors_and_terrain_meet_slanted_walls(tmp_path, scale, mark):
    walls = objects("Collision", poly([(0, 0), (128, 0), (0, 30)]), poly([(0, 96), (128, 96), (128, 60)]))
    corners = [(x, f"{y:g}") for x, y in [(50, 30 * 78 / 128), (57, 30 * 71 / 128), (57, 96 - 36 * 57 / 128)]]
    level = load_map(
        write(tmp_path, walls, objects("Things", poly(corners, props(cost=9), **mark))), scale=scale
    )
    (shape,) = [item.shape for item in level.doors + level.terrain]
    assert set(map(tuple, shapely.get_coordinates(shape))) <= set(
        map(tuple, shapely.get_coordinates(level.walkable))
    )


@pytest.mark.parametrize("scale", [0.1, 3])
def test_scale_multiplies_the_floor_of_every_form(scale):
    for file in sorted(FORMS.glob("*.tm?")):
        plain, scaled = load_map(file).walkable, load_map(file, scale=scale)
        assert spare_vertices(plain) == [], file.name
        assert same(scaled.walkable, affinity.scale(plain, scale, scale, origin=(0, 0))), file.name
        assert rooms(scaled) == len(shapely.get_parts(plain)), file.name


def test_a_needle_whose_tip_is_a_tiny_loop_still_seals(tmp_path):
    needle = poly([(128, 32), (95.996, 95.998), (96.004, 96.003), (128, 0)])
    assert rooms(load_map(write(tmp_path, objects("Collision", needle)))) == 2
