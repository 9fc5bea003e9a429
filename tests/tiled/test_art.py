import dataclasses
import json

import numpy as np
import pytest
import shapely

from trinav import MapError, load_map
from trinav.tiled import load_art

from .maps import FLIP_DIAGONAL, FLIP_X, FLIP_Y, FORMS, layer, objects, props, rect, tag, tileset, write


def corners(picture_layer, number, points):
    """Where the layer's picture draws these of its tile's pixels."""
    matrix = np.reshape(picture_layer.sprites[picture_layer.indices[number]].matrix, (2, 2))
    return np.array(points) @ matrix.T + picture_layer.positions[number]


@pytest.mark.parametrize(
    ("flags", "top_right"),
    [
        (0, (96, 48)),
        (FLIP_X, (32, 48)),
        (FLIP_Y, (96, 64)),
        (FLIP_DIAGONAL, (32, 64)),
        (FLIP_DIAGONAL | FLIP_X, (48, 64)),
    ],
)
def test_a_tile_stands_on_the_bottom_left_of_its_cell_however_it_is_flipped(tmp_path, flags, top_right):
    file = write(tmp_path, layer("A", [[0] * 4, [0, 3 | flags, 0, 0], [0] * 4]), tiles=tileset(size=(64, 16)))
    (pictures,) = load_art(file).layers
    assert corners(pictures, 0, [(64, 0)]).tolist() == [list(top_right)]
    assert (pictures.sprites[0].rect, pictures.sprites[0].image) == (
        (128, 0, 64, 16),
        tmp_path / "absent.png",
    )


@pytest.mark.parametrize("orientation", ["orthogonal", "isometric", "staggered", "hexagonal"])
def test_pictures_lie_where_their_collision_shapes_do(tmp_path, orientation):
    tiles = tileset(
        tag("tileoffset", x=3, y=-2), tag("tile", objects("", rect(8, 9, 6, 12)), id=0), size=(32, 40)
    )
    cells = np.zeros((9, 9), int)
    cells[3, 3], cells[4, 6] = 1 | FLIP_DIAGONAL, 1 | FLIP_Y
    things = objects("B", rect(120, 150, 20, 50, gid=1 | FLIP_X, rotation=25), offsety=4)
    options = {"orientation": orientation, "hexsidelength": 16, "width": 9, "height": 9}
    file = write(tmp_path, layer("A", cells, offsetx=2.5), things, tiles=tiles, **options)
    drawn = [
        shapely.Polygon(corners(pictures, number, [(8, 9), (14, 9), (14, 21), (8, 21)]))
        for pictures in load_art(file, scale=3).layers
        for number in range(len(pictures.indices))
    ]
    expected = load_map(file, collision=[], scale=3).walkable - shapely.union_all(drawn)
    assert len(drawn) == 3
    assert load_map(file, scale=3).walkable.symmetric_difference(expected).area < 1e-6


@pytest.mark.parametrize(
    ("options", "order"),
    [
        ({}, [1, 2, 3, 4, 5, 6]),
        ({"renderorder": "left-up"}, [6, 5, 4, 3, 2, 1]),
        ({"renderorder": "right-up"}, [4, 5, 6, 1, 2, 3]),
        ({"orientation": "isometric"}, [1, 4, 2, 5, 3, 6]),
        ({"orientation": "staggered", "staggeraxis": "x"}, [1, 3, 2, 4, 6, 5]),
    ],
)
def test_cells_come_in_drawing_order(tmp_path, options, order):
    (pictures,) = load_art(
        write(tmp_path, layer("A", [[1, 2, 3], [4, 5, 6]]), width=3, height=2, **options)
    ).layers
    assert [pictures.sprites[index].rect[0] // 32 + 1 for index in pictures.indices] == order


def test_layers_take_on_their_group_s_looks(tmp_path):
    things = [rect(0, 90, 9, 9, gid=1, id=1, type="gem"), rect(0, 9, 9, 9, gid=1, id=2, opacity=0.5)]
    others = [rect(0, 0, 9, 9, gid=1, visible=0), rect(0, 0, 9, 9, props(a=1))]
    image = tag("image", source="sky.png", width=70, height=50, trans="ff00fe")
    group = tag(
        "group",
        tag("imagelayer", image, name="Sky", offsetx=5, opacity=0.5, repeatx=1),
        objects("Sorted", *things, *others),
        opacity=0.5,
        visible=0,
        offsety=7,
        tintcolor="#80ff0000",
    )
    art = load_art(
        write(tmp_path, group, objects("Listed", *things, draworder="index"), backgroundcolor="#102030")
    )
    sky, by_y, listed = art.layers
    assert (sky.kind, sky.visible, sky.opacity, sky.tint) == ("image", False, 0.25, (255, 0, 0, 128))
    assert (sky.positions.tolist(), sky.repeat) == ([[5, 7]], (True, False))
    assert (sky.sprites[0].rect, sky.sprites[0].transparent) == ((0, 0, 70, 50), (255, 0, 254))
    assert (by_y.object_ids, listed.object_ids, listed.object_classes) == ((2, 1), (1, 2), ("gem", ""))
    assert [listed.sprites[index].opacity for index in listed.indices] == [1, 0.5]
    assert (art.background, art.bounds) == ((16, 32, 48, 255), (0, 0, 128, 96))


def test_margins_and_spacing_place_a_tile_in_its_image(tmp_path):
    image = tag("image", source="absent.png", width=36, height=36)
    tiles = tag("tileset", image, firstgid=1, tilewidth=10, tileheight=10, margin=1, spacing=2)
    (pictures,) = load_art(write(tmp_path, layer("A", [[6] * 4] * 3), tiles=tiles)).layers
    assert [sprite.rect for sprite in pictures.sprites] == [(25, 13, 10, 10)]


def test_within_finds_the_pictures_that_reach_into_a_box(tmp_path):
    tall, empty = load_art(
        write(tmp_path, layer("A", [[1] * 4] * 3), objects("B"), tiles=tileset(size=(32, 40)))
    ).layers
    assert tall.within((32, 30, 64, 31)).tolist() == [1, 5]
    assert empty.within((0, 0, 99, 99)).tolist() == []


def test_the_files_that_a_map_depends_on_are_listed():
    files = [file.relative_to(FORMS).as_posix() for file in load_art(FORMS / "template_tile.tmx").files]
    assert files == [
        "template_tile.tmx",
        "tilesets/outdoor/shapes.tsx",
        "templates/corner.tx",
        "img/plain32x32.png",
        "img/shapes.png",
    ]


def test_every_form_has_art_with_the_level_s_bounds():
    for case in json.loads((FORMS / "expected.json").read_text("utf-8")):
        if "error" not in case:
            assert load_art(FORMS / case["map"], 2).bounds == load_map(FORMS / case["map"], scale=2).bounds


def test_a_broken_map_is_refused_by_name():
    with pytest.raises(MapError, match=r"cut_short\.tmx"):
        load_art(FORMS / "refuse" / "cut_short.tmx")


@pytest.mark.parametrize("count", [0, 1, 32, 33, 500])
def test_within_finds_what_a_look_at_every_picture_does(count):
    rng = np.random.default_rng(count)
    layer = load_art(FORMS / "hexagonal_y_odd.tmx").layers[0]
    indices, positions = rng.integers(len(layer.sprites), size=count), rng.uniform(0, 900, (count, 2))
    layer = dataclasses.replace(layer, indices=indices, positions=positions[np.argsort(positions[:, 1])])
    for left, top in rng.uniform(-100, 900, (20, 2)):
        boxes = [
            np.add(layer.sprites[i].bounds, [x, y, x, y])
            for i, (x, y) in zip(indices, layer.positions, strict=True)
        ]
        expected = [
            i
            for i, box in enumerate(boxes)
            if (box[:2] < (left + 300, top + 200)).all() and (box[2:] > (left, top)).all()
        ]
        assert layer.within((left, top, left + 300, top + 200)).tolist() == expected
