"""Which words and values are marks, and which mark wins."""

import re
from pathlib import Path

import pytest

from trinav import MapError, MapWarning, load_map
from trinav.tiled.marks import TABLE

from .maps import layer, objects, props, rect, tag, tileset, write

pytestmark = pytest.mark.filterwarnings("error::trinav.MapWarning")

CELL = 32 * 32
ONE = [[1, 0, 0, 0], [0] * 4, [0] * 4]
#: A wall of one square pixel, in a corner that nothing else uses.
MARKED = objects("Collision", rect(127, 95, 1, 1))
SHAPE = objects("", rect(0, 0, 10, 10))


def blocked(folder, *parts, tile="", tile_class="", **options):
    file = write(folder, MARKED, *parts, tiles=tileset(tag("tile", tile, id=0, type=tile_class)))
    return 12 * CELL - 1 - load_map(file, **options).walkable.area


def picture(*children, **attributes):
    return rect(0, 32, 32, 32, *children, gid=1, **attributes)


def test_the_docs_have_the_table_of_marks():
    page = (Path(__file__).parents[2] / "docs/maps.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| \*(.+?)\* \| (.+) \|$", page, re.M)
    assert {name: words.split(", ") for name, words in rows} == {k: v.split() for k, v in TABLE.items()}


@pytest.mark.parametrize(
    "name",
    [
        "Wall",
        "FENCES",
        "Border",
        "boundaries",
        "HouseWalls",
        "outer_wall_2",
        "Obstacles 1",
        "housewalls",
        "WALLs",
        "Collision Layer",
        "furniture_blocking",
        "Colisión",
        "Fence top",
    ],
)
def test_a_layer_whose_name_says_walls_blocks(tmp_path, name):
    assert blocked(tmp_path, layer(name, ONE)) == CELL
    assert blocked(tmp_path, objects(name, rect(0, 0, 9, 9))) == 81
    assert blocked(tmp_path, tag("group", layer("Trees", ONE), name=name)) == CELL


@pytest.mark.parametrize(
    "name",
    [
        "Wallpaper",
        "Swallows",
        "no_collision",
        "NonBlocking",
        "Unblocked",
        "Wall shadows",
        "WallDecor",
        "Tree tops",
        "HouseFloor",
    ],
)
def test_a_layer_whose_name_only_looks_like_walls_is_open(tmp_path, name):
    assert blocked(tmp_path, layer(name, ONE)) == 0


@pytest.mark.parametrize(
    ("marks", "blocks"),
    [
        *(({"collides": value}, True) for value in ("1", "yes", " Yes ", "Solid", "", "TRUE", 1, 1.0)),
        *(({"collides": value}, False) for value in ("0", "no", "Open", "none", 0, False)),
        *(({"walkable": value}, True) for value in ("0", "no", "blocked")),
        *(({"walkable": value}, False) for value in ("yes", "", "Open")),
        *(
            ({name: True}, True)
            for name in ("unwalkable", "isSolid", "is_blocked", "Impassable", "ge_collide")
        ),
        ({"can_walk": False}, True),
        ({"collides": False, "solid": True}, True),
        ({"collides": True, "isSensor": True}, False),
    ],
    ids=str,
)
def test_a_property_means_the_same_on_everything(tmp_path, marks, blocks):
    name = "Things" if blocks else "Solid"  # so that the property is what decides
    marks = props(**marks)
    areas = [
        blocked(tmp_path, layer(name, ONE), tile=marks),
        blocked(tmp_path, objects(name, picture()), tile=marks),
        blocked(tmp_path, objects(name, rect(0, 0, 32, 32, marks))),
        blocked(tmp_path, layer(name, ONE, marks)),
        blocked(tmp_path, tag("group", marks, layer("A", ONE), name=name)),
    ]
    assert areas == [CELL * blocks] * 5


@pytest.mark.parametrize("value", ["sometimes", 2, 0.5])
def test_a_value_that_is_neither_true_nor_false_gives_a_warning(tmp_path, value):
    options = {"tile": props(Collision=value), "tile_class": "gate"}
    with pytest.warns(
        MapWarning, match=f'map.tmx: layer "Things": Collision={value!r} is neither true nor false'
    ):
        assert blocked(tmp_path, layer("Things", ONE), **options) == 0
    assert blocked(tmp_path, layer("Things", ONE), block="gate", **options) == CELL
    assert blocked(tmp_path, objects("Things", picture()), block="gate", **options) == CELL
    assert blocked(tmp_path, layer("Things", ONE), ignore="things", **options) == 0


def test_a_pointer_with_the_name_of_a_mark_is_no_mark(tmp_path):
    pointer = tag("properties", tag("property", name="wall", type="object", value=1))
    assert blocked(tmp_path, objects("Levers", rect(0, 0, 9, 9, pointer))) == 0


@pytest.mark.parametrize(("class_name", "area"), [("StoneWall", CELL), ("fence", CELL), ("WallTorch", 0)])
def test_the_last_word_of_a_class_decides(tmp_path, class_name, area):
    assert blocked(tmp_path, layer("A", ONE), tile_class=class_name) == area
    assert blocked(tmp_path, objects("A", rect(0, 0, 32, 32, type=class_name))) == area
    assert blocked(tmp_path, layer("A", ONE, class_=class_name)) == area


def test_the_more_specific_mark_wins(tmp_path):
    yes, no = props(solid=True), props(walkable=True)
    assert blocked(tmp_path, tag("group", yes, layer("A", ONE, no))) == 0
    assert blocked(tmp_path, tag("group", layer("no collision", ONE), name="Collision")) == 0
    assert blocked(tmp_path, layer("A", ONE, no), tile=yes) == CELL
    assert blocked(tmp_path, objects("A", picture(no)), tile=yes + SHAPE) == 0
    assert blocked(tmp_path, objects("A", picture(yes)), tile=no + SHAPE) == 100
    assert blocked(tmp_path, objects("A", picture(type="wall")), tile=no) == CELL
    assert blocked(tmp_path, objects("A", rect(0, 0, 9, 9, no, type="wall"))) == 0
    two_shapes = objects("", rect(0, 0, 10, 10), rect(20, 20, 5, 5, yes))
    assert blocked(tmp_path, layer("A", ONE), tile=no + two_shapes) == 25
    (tmp_path / "rock.tx").write_text(tag("template", rect(0, 0, 9, 9, yes)))
    assert blocked(tmp_path, objects("A", tag("object", no, template="rock.tx"))) == 0


@pytest.mark.parametrize(
    "sensor",
    [
        rect(0, 0, 30, 30, props(sensor=True)),
        rect(0, 0, 30, 30, type="Trigger"),
        rect(0, 0, 30, 30, name="interact"),
    ],
)
def test_a_sensor_shape_does_not_block(tmp_path, sensor):
    assert (
        blocked(tmp_path, layer("A", ONE), tile=objects("", rect(0, 0, 10, 10, name="hitbox"), sensor)) == 100
    )
    assert blocked(tmp_path, objects("Solid", picture()), tile=objects("", sensor)) == 0
    assert blocked(tmp_path, layer("A", ONE), tile=props(solid=True) + objects("", sensor)) == CELL


@pytest.mark.parametrize(
    ("part", "area"),
    [
        (objects("A", picture(name="Player 1")), 0),
        (objects("A", picture(type="EnemyBat")), 0),
        (objects("NPCs", picture(name="Ada")), 0),
        (objects("Solid", rect(0, 0, 9, 9, name="player_start")), 0),
        (objects("A", picture(name="player house")), 100),
        (objects("A", picture(type="enemy_wall")), 100),
        (objects("A", picture(props(solid=True), type="npc")), 100),
        (layer("Below Player", ONE), 100),
        (layer("Player", ONE), 100),
    ],
)
def test_an_actor_s_hitbox_is_not_a_wall(tmp_path, part, area):
    assert blocked(tmp_path, part, tile=SHAPE) == area


def test_the_report_says_what_a_mark_took_away(tmp_path):
    tiles = tileset(tag("tile", props(collides=False), id=0))
    report = load_map(write(tmp_path, MARKED, layer("Solid", ONE), tiles=tiles)).report
    assert report.notes == ('layer Solid: 1 cell, not blocking by the tile\'s property "collides"',)
    assert report.open_layers == ("Solid",)


def test_block_adds_layers_groups_and_classes(tmp_path):
    farm = tag("group", layer("Crops", ONE), name="Farm")
    assert blocked(tmp_path, farm, block=[" farm"]) == CELL
    assert blocked(tmp_path, farm, block=["Farm"], tile=props(walkable=True)) == 0
    assert blocked(tmp_path, farm, block=["corn"], tile_class="Corn") == CELL
    assert blocked(tmp_path, objects("A", picture(type="npc")), block=["npc"], tile=SHAPE) == 100
    assert blocked(tmp_path, objects("A", picture(props(solid=False), type="corn")), block=["corn"]) == 0


def test_ignore_takes_away_every_mark_of_a_layer_group_or_class(tmp_path):
    farm = tag("group", layer("Solid", ONE), name="Farm")
    options = {"tile": props(solid=True) + SHAPE, "tile_class": "corn"}
    assert [blocked(tmp_path, farm, ignore=name, **options) for name in ("Farm", "Solid", "corn")] == [0] * 3
    assert blocked(tmp_path, farm, ignore="Farm", block="Solid", **options) == 100
    assert blocked(tmp_path, farm, ignore="Farm", block="corn", **options) == 100
    shapes = objects("", rect(0, 0, 10, 10), rect(20, 20, 5, 5, type="leaves"))
    assert blocked(tmp_path, farm, ignore="leaves", tile=shapes) == 100


def test_collision_replaces_the_marks_and_combines_with_block_and_ignore(tmp_path):
    parts = layer("A", ONE), objects("B", rect(50, 0, 9, 9, type="corn"))
    options = {"collision": ["Collision", "A"], "tile": props(walkable=True), "tile_class": "void"}
    assert blocked(tmp_path, *parts, **options) == CELL
    assert blocked(tmp_path, *parts, block="corn", ignore="void", **options) == 81


@pytest.mark.parametrize("argument", ["block", "ignore"])
def test_a_name_that_the_map_lacks_is_refused_with_those_it_has(tmp_path, argument):
    message = 'no layer or class "Hedge"; its layers are: Collision, A; its classes are: corn'
    with pytest.raises(MapError, match=message):
        blocked(tmp_path, layer("A", ONE), tile_class="corn", **{argument: ["Hedge"]})


def test_a_name_cannot_be_both_blocked_and_ignored(tmp_path):
    with pytest.raises(ValueError, match="both to block and to ignore"):
        blocked(tmp_path, layer("A", ONE), block="A", ignore="a")


def test_a_tile_past_the_tileset_s_end_is_blank_in_art_and_refused_in_a_wall(tmp_path):
    lost = [[99, 0, 0, 0], [0] * 4, [0] * 4]
    level = load_map(write(tmp_path, MARKED, layer("Decor", lost), objects("B", rect(0, 9, 9, 9, gid=98))))
    assert level.walkable.area == 12 * CELL - 1
    assert [re.search(r"tile (\d+)", note)[1] for note in level.report.notes] == ["99", "98"]
    with pytest.raises(MapError, match='layer "Fence": it uses tile 99'):
        load_map(write(tmp_path, MARKED, layer("Fence", lost)))


def test_a_missing_tileset_is_refused_only_if_it_is_used(tmp_path):
    tiles = tileset() + tag("tileset", firstgid=9, source="gone.tsx")
    assert load_map(write(tmp_path, layer("Solid", ONE), tiles=tiles)).walkable.area == 11 * CELL
    with pytest.raises(MapError, match=r'layer "Decor": tileset "gone\.tsx": no such file'):
        load_map(write(tmp_path, MARKED, layer("Decor", [[9, 0, 0, 0]] * 3), tiles=tiles))
