"""What blocks, how the user overrides that, and what the level says about it."""

import json

import pytest
import shapely

import trinav
from trinav import MapError, load_map

from .maps import FORMS, layer, objects, poly, props, rect, tag, tileset, write

CELL = 32 * 32
ALL = 12 * CELL
ONE = [[1, 0, 0, 0], [0] * 4, [0] * 4]
THREE = [[1, 2, 2, 0], [0] * 4, [0] * 4]


def blocked(file, **options):
    return ALL - load_map(file, **options).walkable.area


def test_the_report_says_what_blocks_and_why(tmp_path):
    tiles = tileset(tag("tile", props(Solid=True), id=1))
    file = write(
        tmp_path,
        layer("Collision", ONE),
        layer("Ground", THREE),
        tag("group", props(collides=True), objects("Fences", rect(0, 40, 9, 9)), name="Farm"),
        objects("Things", rect(50, 50, 9, 9, type="Wall"), rect(70, 50, 9, 9, type="Wall"), rect(9, 9, 9, 9)),
        tiles=tiles,
    )
    report = load_map(file).report
    assert str(report).splitlines() == [
        "Blocking:",
        "  layer Collision: 1 cell, by its name",
        '  layer Ground: 2 cells, by the tile\'s property "Solid"',
        '  layer Fences: 1 object, by the property "collides" of group "Farm"',
        '  layer Things: 2 objects, by the class "Wall"',
    ]
    first = {"role": "blocks", "layer": "Collision", "count": 1, "unit": "cell", "reason": "by its name"}
    assert json.loads(json.dumps(report.as_dict()))["findings"][0] == first


def test_a_function_is_shown_each_tile_and_object_and_overrides_every_mark(tmp_path):
    tiles = tileset(tag("tile", props(depth=2), id=1, type="water"))
    things = objects(
        "Things",
        rect(0, 64, 10, 10, props(depth=5), name="well", type="hole"),
        rect(50, 64, 9, 9, name="wall"),
    )
    file = write(tmp_path, layer("Collision", THREE), things, tiles=tiles)
    shown = []

    def blocks(layer, name, class_name, properties):
        shown.append((layer, name, class_name, dict(properties)))
        return properties.get("depth", 0) > 1

    assert blocked(file, collision=blocks) == 2 * CELL + 100
    assert shown == [
        ("Collision", "", "", {}),
        ("Collision", "", "water", {"depth": 2}),
        ("Things", "well", "hole", {"depth": 5}),
        ("Things", "wall", "", {}),
    ]


def test_an_error_in_the_function_reaches_the_caller_unchanged(tmp_path):
    with pytest.raises(KeyError, match="depth"):
        load_map(write(tmp_path, layer("A", ONE)), collision=lambda layer, name, kind, found: found["depth"])


@pytest.mark.parametrize("names", ["trees", [" TREES "], {"Trees"}, iter(["Trees"]), ["For\u00eat"]])
def test_layers_may_be_named_in_any_case_and_container(tmp_path, names):
    forest = tag("group", layer("Trees", THREE), name="Fore\u0302t")
    assert blocked(write(tmp_path, layer("Collision", ONE), forest), collision=names) == 3 * CELL


def test_an_empty_list_leaves_the_map_open(tmp_path):
    assert blocked(write(tmp_path, layer("Collision", ONE)), collision=[]) == 0


def test_an_image_layer_cannot_block(tmp_path):
    file = write(tmp_path, tag("imagelayer", name="Collision"))
    with pytest.raises(MapError, match="nothing in it is marked"):
        load_map(file)
    with pytest.raises(MapError, match="image layer"):
        load_map(file, collision=["Collision"])


def test_a_tile_object_inherits_its_tile_s_marks_and_may_override_them(tmp_path):
    tiles = tileset(tag("tile", props(solid=True), id=0), tag("tile", id=1, type="obstacle"))
    things = [
        rect(0, 10, 10, 10, gid=1),
        rect(20, 20, 20, 20, gid=2),
        rect(50, 30, 30, 30, props(solid=False), gid=1),
        rect(0, 90, 40, 40, gid=2, type="bush"),
    ]
    assert blocked(write(tmp_path, objects("Things", *things), tiles=tiles)) == 100 + 400


@pytest.mark.parametrize(
    ("parts", "options", "words"),
    [
        ([layer("Collision", [[1] * 4] * 3)], {}, "layer Collision: 12 cells, by its name"),
        ([objects("NavMesh", rect(5, 5, 0, 0))], {}, '"NavMesh" gives the floor, but holds no areas'),
        ([objects("Collision", rect(0, 0, 9, 9))], {"infinite": 1}, "infinite and has no tiles"),
    ],
)
def test_a_map_with_no_floor_says_why(tmp_path, parts, options, words):
    with pytest.raises(MapError, match=f"map.tmx: it has nothing left to walk on .*{words}"):
        load_map(write(tmp_path, *parts, **options))


def test_bounds_grow_by_whole_tiles_around_a_floor_layer(tmp_path):
    file = write(tmp_path, objects("walkable", rect(-5, 10, 140, 20)))
    assert load_map(file).bounds == (-32, 0, 160, 96)


@pytest.mark.parametrize(
    "options",
    [
        {"source": None},
        {"source": 3},
        {"collision": 3},
        {"collision": [1]},
        {"collision": True},
        {"scale": "2"},
        {"block": 3},
        {"ignore": [None]},
    ],
)
def test_arguments_of_the_wrong_type_are_named(options):
    with pytest.raises(TypeError, match=next(iter(options))):
        load_map(**{"source": FORMS / "hidden.tmx"} | options)


@pytest.mark.parametrize("scale", [0, -1, float("nan"), float("inf"), 1e-30, 1e11])
def test_a_bad_scale_is_refused(scale):
    with pytest.raises(ValueError, match="scale must be"):
        load_map(FORMS / "hidden.tmx", scale=scale)


def test_objects_lie_where_paths_do(tmp_path):
    spawns = objects(
        "Spawns",
        rect(10, 20, 0, 0, tag("point"), props(lives=3), name="player", id=7),
        rect(10, 20, 20, 10, type="guard"),
        rect(10, 50, 20, 10, gid=1, class_="guard"),
        poly([(0, 0), (30, 0), (30, 10)], form="polyline", name="patrol", x=10, y=10),
        poly([(0, 0), (30, 0), (30, 2), (2, 2), (2, 30), (0, 30)], name="corner"),
        offsetx=1,
        offsety=2,
    )
    walls = objects("Collision", rect(90, 0, 9, 9), rect(90, 20, 9, 9, name="statue"))
    found = load_map(write(tmp_path, props(music="calm"), spawns, walls), scale=2)
    player = found.objects["player"]
    assert (player.position, player.properties, player.layer, player.id) == (
        (22, 44),
        {"lives": 3},
        "Spawns",
        7,
    )
    assert [guard.position for guard in found.objects.of_class("guard")] == [(42, 54), (42, 94)]
    assert found.objects["patrol"].position == (62, 24)
    assert list(found.objects["patrol"].shape.coords) == [(22, 24), (82, 24), (82, 44)]
    assert shapely.contains_xy(found.objects["corner"].shape, *found.objects["corner"].position)
    assert [item.name for item in found.objects if item.layer == "Collision"] == ["statue"]
    assert [item.name for item in found.objects if item.blocks] == ["statue"]
    assert (found.properties, found.tile_size, found.bounds) == (
        {"music": "calm"},
        (64, 64),
        (0, 0, 256, 192),
    )


@pytest.mark.parametrize("name", ["property_class_list.tmx", "property_class_list.tmj"])
def test_every_type_of_property_keeps_its_value(name):
    assert trinav.load_map(FORMS / name).properties == {
        "loot": {"name": "gold", "width": 3, "rare": True},
        "empty": {},
        "tags": ["old", 3],
        "note": "two\nlines",
        "tint": "#ff336699",
        "target": 1,
        "script": "absent.lua",
    }
