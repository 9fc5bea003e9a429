"""Maps whose marks and names disagree, things to pick up, exits, and the options that say what is meant."""

import numpy as np
import pytest
import shapely

from trinav import MapError, MapWarning, load_map

from .maps import layer, objects, props, rect, tag, tileset, write

pytestmark = pytest.mark.filterwarnings("error::trinav.MapWarning")

CELL = 32 * 32
MARKED = objects("Collision", rect(319, 127, 1, 1))
SHAPE = objects("", rect(0, 0, 10, 10))


def cells(name, gids, *children):
    """A layer of 10 × 4 cells, whose first ones are given as digits."""
    return layer(name, np.reshape([int(gid) for gid in gids.ljust(40, "0")], (4, 10)), *children)


def load(folder, *parts, tile=SHAPE, tile_class="", **options):
    """Tile 1 has `tile`, and the others are plain."""
    tiles = tileset(tag("tile", tile, id=0, type=tile_class))
    return load_map(write(folder, *parts, MARKED, tiles=tiles, width=10, height=4), **options)


def blocked(*arguments, **options):
    return 40 * CELL - 1 - load(*arguments, **options).walkable.area


def picture(*children, x=0, **attributes):
    return rect(x, 32, 32, 32, *children, **{"gid": 1} | attributes)


@pytest.mark.parametrize("name", ["Platforms", "Stone blocks", "Walls"])
def test_a_solid_layer_where_only_some_tiles_have_shapes_is_in_doubt(tmp_path, name):
    whole = {"tile": objects("", rect(0, 0, 32, 32))}
    with pytest.warns(MapWarning, match=f'"{name}", only what has collision shapes'):
        assert blocked(tmp_path, cells(name, "11112222"), **whole) == 4 * CELL
    assert blocked(tmp_path, cells(name, "11112222"), block=name, **whole) == 8 * CELL
    assert blocked(tmp_path, cells(name, "11112222", props(collides=False)), **whole) == 4 * CELL
    assert blocked(tmp_path, cells(name, "11112222"), cells("Solid", "00002222"), **whole) == 8 * CELL


def test_trees_whose_trunks_have_shapes_are_clear(tmp_path):
    assert blocked(tmp_path, cells("Trees", "2" * 20 + "11")) == 200


def test_a_layer_named_walls_that_takes_much_of_the_floor_beside_a_collision_layer_is_in_doubt(tmp_path):
    backdrop = cells("walls", "2" * 20)
    with pytest.warns(MapWarning, match='"walls" blocks about 50% of the map'):
        assert blocked(tmp_path, backdrop) == 20 * CELL
    assert [blocked(tmp_path, backdrop, **{option: "walls"}) for option in ("block", "ignore")] == [
        20 * CELL,
        0,
    ]
    assert blocked(tmp_path, cells("Border", "2" * 20)) == 20 * CELL
    assert load_map(write(tmp_path, backdrop, width=10, height=4)).walkable.area == 20 * CELL


@pytest.mark.parametrize(
    "marks",
    [
        {"ge_collide_down": True},
        {"passableNorth": False},
        {"oneWay": 1},
        {"enter_from": "up"},
        {"type": "wall"},
    ],
    ids=str,
)
def test_a_property_that_looks_like_a_mark_is_in_doubt_until_it_is_named_or_covered(tmp_path, marks):
    (name,), ground, tile = marks, cells("Ground", "12222"), props(**marks)
    with pytest.warns(MapWarning, match=f'the property "{name}" on layer "Ground"'):
        assert blocked(tmp_path, ground, tile=tile) == 0
    assert blocked(tmp_path, ground, tile=tile, ignore=name) == 0
    assert blocked(tmp_path, ground, cells("Solid", "2"), tile=tile) == CELL
    assert blocked(tmp_path, ground, tile=props(solid=True, **marks), ignore=name) == CELL


@pytest.mark.parametrize(
    "marks",
    [{"ge_collide_down": False}, {"blocks_light": True}, {"wall_jump": True}, {"collision_sound": "thud"}],
    ids=str,
)
def test_other_properties_are_not(tmp_path, marks):
    assert blocked(tmp_path, cells("Ground", "1"), tile=props(**marks)) == 0


@pytest.mark.parametrize("class_name", ["breakable_block", "SolidRock", "wall_left", "collider_round"])
def test_a_class_that_looks_like_a_mark_is_in_doubt(tmp_path, class_name):
    things = objects("Things", rect(0, 0, 9, 9, type=class_name))
    with pytest.warns(MapWarning, match=f'the class "{class_name}" on layer "Things"'):
        assert blocked(tmp_path, things) == 0
    assert [blocked(tmp_path, things, **{option: class_name}) for option in ("block", "ignore")] == [81, 0]


def test_a_few_objects_of_scenery_are_noted_and_many_are_in_doubt(tmp_path):
    chests = [picture(x=40 * n, gid=2, name="CHEST") for n in range(5)]
    assert 'the name "CHEST"' in load(tmp_path, objects("Things", *chests[:4])).report.notes[0]
    with pytest.warns(MapWarning, match='the name "CHEST"'):
        load(tmp_path, objects("Things", *chests))
    assert blocked(tmp_path, objects("Things", *chests), block="chest") == 5 * CELL


def test_a_warning_lists_the_other_layers_of_pictures(tmp_path):
    with pytest.warns(MapWarning, match="so: Trees. .*pictures a mark: Basement"):
        load(tmp_path, cells("Trees", "2"), objects("Basement", picture(x=99, gid=2)))


def test_a_property_blocks_where_it_is_named_and_is_not_false(tmp_path):
    things = objects(
        "A", *(rect(20 * n, 0, 9, 9, props(c=value)) for n, value in enumerate(["", "x", False]))
    )
    assert blocked(tmp_path, things, block="c") == 2 * 81


def test_a_name_is_an_object_s_only_if_no_layer_or_class_has_it(tmp_path):
    assert (
        blocked(tmp_path, cells("Pond", "2"), objects("A", rect(50, 0, 9, 9, name="pond")), block="Pond")
        == CELL
    )


def test_a_map_that_marks_only_its_floor_is_in_doubt_until_the_floor_is_named(tmp_path):
    parts, tile = (cells("Grass", "2" * 40), cells("Road", "1" * 19 + "3")), props(can_walk=True)
    file = write(
        tmp_path,
        *parts,
        objects("A", rect(0, 0, 9, 9, name="wall")),
        width=10,
        height=4,
        tiles=tileset(tag("tile", tile, id=0)),
    )
    with pytest.warns(MapWarning, match=r'"Road" say that they are walkable.*floor='):
        assert load_map(file).walkable.area == 40 * CELL - 81
    assert load_map(file, floor="road").walkable.equals(shapely.box(0, 0, 320, 64) - shapely.box(0, 0, 9, 9))
    with pytest.raises(MapError, match='no layer "Path"'):
        load_map(file, floor="Path")


@pytest.mark.parametrize(
    ("part", "area"),
    [
        (cells("Gold coins", "1"), 0),
        (objects("Pickups", picture()), 0),
        (objects("A", picture(type="HealthPotion")), 0),
        (objects("A", picture(name="gem_red")), 0),
        (objects("A", picture(props(type="coin"))), 0),
        (objects("A", picture(props(solid=True), type="coin")), 100),
        (objects("A", picture(type="key_door")), 100),
        (objects("A", picture(type="tree_fruit")), 100),
        (objects("Loot", picture(type="chest")), 100),
        (objects("Solid", picture(name="gem")), 100),
        (cells("Coin blocks", "1"), 100),
    ],
)
def test_a_thing_to_pick_up_is_no_wall_for_its_shapes(tmp_path, part, area):
    assert blocked(tmp_path, part) == area


def test_a_tile_s_class_or_image_tells_a_thing_to_pick_up(tmp_path):
    assert blocked(tmp_path, cells("A", "1"), tile_class="Collectable") == 0
    for image, area in (("coinGold.png", 0), ("items.png", 100)):
        assert (
            blocked(tmp_path, cells("A", "1"), tile=tag("image", source=image, width=32, height=32) + SHAPE)
            == area
        )


def test_items_may_be_either(tmp_path):
    with pytest.warns(MapWarning, match='"Items" is taken as things to pick up'):
        assert blocked(tmp_path, cells("Items", "1")) == 0
    assert blocked(tmp_path, cells("Items", "1"), block="Items") == 100
    things = objects("Actions", picture(props(itemData="coin")))
    with pytest.warns(MapWarning, match='"itemData" on layer "Actions"'):
        assert blocked(tmp_path, things) == 100
    assert blocked(tmp_path, things, ignore="itemData") == 0
    assert blocked(tmp_path, objects("Trees", picture(props(item="apple")))) == 100


def test_a_wall_stays_among_the_objects_only_for_properties_of_its_own(tmp_path):
    things = objects("A", picture(id=1), picture(props(gives="key"), id=2))
    level = load(tmp_path, things, tile=props(solid=True))
    assert [(each.id, each.blocks) for each in level.objects] == [(2, True)]


@pytest.mark.parametrize(
    ("values", "is_exit"),
    [
        *(
            ({name: "cellar"}, True)
            for name in ("map", "Level", "dest_map", "toMap", "target_room", "map_name")
        ),
        *(({"to": value}, True) for value in ("inn.tmx", "maps/Inn.TMJ#porch", "teleport inn.json,3,4")),
        ({"dest_map": "001-1"}, True),
        *(({"level": value}, False) for value in (3, "3", "", True, "none")),
        *(({name: "cellar"}, False) for name in ("key", "room", "lock_level", "minimap")),
    ],
    ids=str,
)
def test_a_door_that_names_another_map_is_an_exit(tmp_path, values, is_exit):
    level = load(tmp_path, objects("A", rect(0, 0, 9, 9, props(**values), name="out", type="door")))
    assert (len(level.doors), len(level.report.notes)) == (not is_exit, is_exit)
    assert not level.objects["out"].blocks
