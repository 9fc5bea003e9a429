"""Storeys: which layers are on which, and what their floors are."""

import json

import pytest
import shapely

from trinav import MapError, load_map
from trinav.tiled import load_art

from .maps import layer, objects, pointer, props, rect, tag, write

pytestmark = pytest.mark.filterwarnings("error::trinav.MapWarning")

ALL = [[1] * 4] * 3
MIDDLE = [[0] * 4, [0, 1, 1, 0], [0] * 4]
CORNER = [[1, 0, 0, 0], [0] * 4, [0] * 4]
WHOLE, DECK, WALL = shapely.box(0, 0, 128, 96), shapely.box(32, 32, 96, 64), shapely.box(0, 0, 32, 32)


def bridge(folder, *more, **attributes):
    deck = tag("group", props(storey="deck"), layer("Planks", MIDDLE), name="Bridge")
    return write(folder, layer("Grass", ALL), deck, layer("Collision", CORNER), *more, **attributes)


def test_the_lowest_storey_is_loaded_unless_another_is_named(tmp_path):
    ground, deck = load_map(bridge(tmp_path)), load_map(bridge(tmp_path), storey="Deck")
    assert ground.walkable.equals(WHOLE - WALL)
    assert deck.walkable.equals(DECK)
    assert deck.bounds == ground.bounds
    assert (ground.report.storeys, ground.report.storey, deck.report.storey) == (
        ("ground", "deck"),
        "ground",
        "deck",
    )
    assert "ground, deck (this one)" in str(deck.report)
    assert deck.report.as_dict()["storeys"] == ["ground", "deck"]


def test_walls_and_objects_belong_to_their_storey(tmp_path):
    rails = objects("Collision", props(storey="deck"), rect(32, 32, 64, 4, name="rail"))
    file = bridge(tmp_path, rails, objects("Things", rect(50, 50, 0, 0, name="troll")))
    ground, deck = load_map(file), load_map(file, storey="deck")
    assert ground.walkable.equals(WHOLE - WALL)
    assert deck.walkable.equals(shapely.box(32, 36, 96, 64))
    assert [[each.name for each in level.objects] for level in (ground, deck)] == [["troll"], ["rail"]]


@pytest.mark.parametrize("class_name", ["ramp", "Stairs"])
def test_a_ramp_is_floor_on_both_of_its_storeys_alone(tmp_path, class_name):
    roof = layer("Roof", CORNER, props(storey="roof"))
    file = bridge(tmp_path, roof, objects("Collision", rect(96, 32, 32, 32, type=class_name)))
    assert load_map(file).walkable.equals(WHOLE - WALL)
    assert load_map(file, storey="deck", scale=2).walkable.equals(shapely.box(64, 64, 256, 128))
    assert load_map(file, storey="roof").walkable.equals(WALL)


def test_numbered_storeys_are_in_the_order_of_their_numbers(tmp_path):
    file = write(
        tmp_path,
        *(
            layer("Grass", ALL),
            layer("Attic", CORNER, props(storey=10)),
            layer("Hall", ALL, props(storey="2")),
        ),
        layer("Cellar", MIDDLE, props(storey=-1)),
    )
    assert load_map(file).report.storeys == ("-1", "ground", "2", "10")
    assert load_map(file).walkable.equals(DECK)
    assert load_map(file, storey=10).walkable.equals(WALL)


def test_a_character_layer_has_the_tile_layers_beneath_it(tmp_path):
    file = write(
        tmp_path,
        *(layer("Grass", ALL), layer("Collision", CORNER, props(ge_charLayer="low"))),
        *(layer("Planks", MIDDLE), layer("Posts", CORNER, props(ge_charLayer="high"))),
    )
    assert load_map(file).report.storeys == ("low", "high")
    assert load_map(file).walkable.equals(WHOLE - WALL)
    assert load_map(file, storey="high").walkable.equals(DECK | WALL)


def test_a_ground_that_has_only_walls_is_the_whole_map(tmp_path):
    file = write(tmp_path, layer("Collision", CORNER), layer("Planks", MIDDLE, props(storey="deck")))
    assert load_map(file).walkable.equals(WHOLE - WALL)


def test_a_world_has_the_storeys_of_all_its_maps(tmp_path):
    bridge(tmp_path, name="a.tmx")
    write(tmp_path, layer("Grass", ALL), name="b.tmx")
    world = tmp_path / "all.world"
    world.write_text(json.dumps({"maps": [{"fileName": "b.tmx"}, {"fileName": "a.tmx", "x": 128}]}))
    assert load_map(world).walkable.equals(shapely.box(0, 0, 256, 96) - shapely.box(128, 0, 160, 32))
    assert load_map(world, storey="deck").walkable.equals(shapely.box(160, 32, 224, 64))


def test_a_link_to_another_storey_is_left_to_the_atlas(tmp_path):
    top = objects("Top", props(storey="deck"), rect(50, 50, 0, 0, id=2))
    level = load_map(bridge(tmp_path, top, objects("Low", rect(99, 9, 0, 0, pointer("to", 2), type="link"))))
    assert not level.links
    assert "another storey" in str(level.report)


def test_art_says_which_storey_each_layer_is_on(tmp_path):
    assert [each.storey for each in load_art(bridge(tmp_path)).layers] == ["ground", "deck", "ground"]


def test_errors_name_the_storeys(tmp_path):
    with pytest.raises(MapError, match='no storey "roof"; its storeys are: ground, deck'):
        load_map(bridge(tmp_path), storey="roof")
    with pytest.raises(MapError, match="none of its layers has the property storey"):
        load_map(write(tmp_path, layer("Collision", CORNER)), storey="roof")
    with pytest.raises(MapError, match='"to" is "roof", but the storeys are: ground, deck'):
        load_map(bridge(tmp_path, objects("O", rect(0, 0, 9, 9, props(to="roof"), type="ramp"))))
    with pytest.raises(MapError, match='the storey "loft" has no tiles'):
        load_map(bridge(tmp_path, objects("O", props(storey="loft"))), storey="loft")
    with pytest.raises(TypeError, match="storey must be"):
        load_map(bridge(tmp_path), storey=["deck"])
