"""view="side": what is solid, and what is a platform, a ladder or a hazard."""

import math
import re
from pathlib import Path

import pytest
import shapely

from trinav import MapError, MapWarning, load_map
from trinav.tiled.side_marks import TABLE

from .maps import layer, objects, poly, props, rect, tag, tileset, write

pytestmark = pytest.mark.filterwarnings("error::trinav.MapWarning")

WHOLE, BOTTOM, BAR = shapely.box(0, 0, 320, 192), shapely.box(0, 160, 320, 192), shapely.box(64, 64, 128, 96)


def rows(name, *children, bottom=0, bar=0, rest=0):
    """A layer of 10 x 6 cells, with these tiles in its bottom row, in two cells in the air, and elsewhere."""
    gids = [[rest] * 10 for _ in range(5)] + [[bottom or rest] * 10]
    gids[2][2:4] = [bar or rest] * 2
    return layer(name, gids, *children)


GROUND = rows("Ground", bottom=1)


def draw(folder, *layers, tile="", tile_class=""):
    """`tile` and `tile_class` are those of gid 2."""
    return write(folder, *layers, tiles=tileset(tag("tile", tile, id=1, type=tile_class)), width=10, height=6)


def load(folder, *layers, tile="", tile_class="", **options):
    return load_map(draw(folder, *layers, tile=tile, tile_class=tile_class), view="side", **options)


def bar_is(level):
    """What the two cells in the air were taken for."""
    hazards = [terrain.shape for terrain in level.terrain if terrain.cost == math.inf]
    solid = [WHOLE - level.walkable - BOTTOM]
    areas = {"solid": solid, "platform": level.platforms, "ladder": level.ladders, "hazard": hazards}
    found = {name: area for name, shapes in areas.items() if (area := shapely.union_all(shapes)).area}
    assert all(area.equals(BAR) for area in found.values())
    assert not level.walkable.intersection(BOTTOM).area
    return " ".join(found) or "open"


NAMES = {
    "solid": ["Terrain", "Blocks", "Walls", "ground_2", "Solid platforms", "Collision"],
    "platform": ["Platforms", "OneWay", "one-way collisions", "Jump Through", "Cloud platforms"],
    "ladder": ["Ladders", "Vines"],
    "hazard": ["Don't Touch", "Spikes", "Lava", "Player Death Zones"],
    "open": [
        "Background",
        "ForeGround",
        "Ground decor",
        "Moving Platforms",
        "Lava background",
        "Water",
        "Coins",
    ],
}


@pytest.mark.parametrize(("kind", "name"), [(kind, name) for kind, names in NAMES.items() for name in names])
def test_a_layers_name_says_what_it_is(tmp_path, kind, name):
    assert bar_is(load(tmp_path, GROUND, rows(name, bar=1))) == kind
    assert bar_is(load(tmp_path, GROUND, objects(name, rect(64, 64, 64, 32)))) == kind
    assert bar_is(load(tmp_path, GROUND, tag("group", rows("Layer 1", bar=1), name=name))) == kind


@pytest.mark.parametrize(
    ("kind", "marks"),
    [
        ("ladder", {"climbable": True, "solid": True}),
        ("ladder", {"type": "ladder"}),
        ("platform", {"oneWay": "true", "collides": True}),
        ("hazard", {"damage": 5}),
        ("open", {"damage": 0, "ladder": False}),
        ("ladder", {"climbable_horizontal": True}),
        ("open", {"moving": True, "solid": True}),
    ],
    ids=str,
)
def test_properties_of_a_layer_a_tile_or_an_object_say_what_it_is(tmp_path, kind, marks):
    assert bar_is(load(tmp_path, GROUND, rows("A", props(**marks), bar=1))) == kind
    assert bar_is(load(tmp_path, GROUND, rows("A", bar=2), tile=props(**marks))) == kind
    assert bar_is(load(tmp_path, GROUND, objects("A", rect(64, 64, 64, 32, props(**marks))))) == kind


def test_a_tiles_class_wins_over_the_ground_that_it_is_in(tmp_path):
    assert bar_is(load(tmp_path, rows("Ground", bottom=1, bar=2), tile_class="ladder_top")) == "ladder"
    assert bar_is(load(tmp_path, rows("Ground", bottom=1, bar=2), tile_class="SpikeSwitch")) == "solid"


def test_what_an_enemy_does_is_no_hazard(tmp_path):
    for name, label in ("Enemies", ""), ("Things", "enemy"):
        thing = rect(64, 64, 64, 32, props(damage=3), type=label)
        assert bar_is(load(tmp_path, GROUND, objects(name, thing))) == "open"


def test_platforms_are_solid_where_nothing_else_is(tmp_path):
    whole = objects("", rect(0, 0, 32, 32))
    assert (
        bar_is(load(tmp_path, rows("Platforms", bottom=1, bar=2), rows("Background", rest=2), tile=whole))
        == "solid"
    )


def test_slopes_come_from_the_shapes_of_tiles(tmp_path):
    level = load(
        tmp_path, rows("Ground", bottom=1, bar=2), tile=objects("", poly([(0, 32), (32, 0), (32, 32)]))
    )
    slopes = [shapely.Polygon([(x, 96), (x + 32, 64), (x + 32, 96)]) for x in (64, 96)]
    assert (WHOLE - level.walkable).symmetric_difference(shapely.union_all([BOTTOM, *slopes])).area < 1


def test_ground_is_a_picture_where_other_marks_cover_it(tmp_path):
    art = rows("Ground", bottom=2, bar=1)
    assert bar_is(load(tmp_path, art, objects("Collision", rect(0, 160, 320, 32)))) == "open"
    assert bar_is(load(tmp_path, art, tile=props(collides=True))) == "open"


def test_an_infinite_map_has_room_above_its_highest_tile(tmp_path):
    chunk = tag("chunk", "1,1,1,1", x=-2, y=3, width=4, height=1)
    ground = tag("layer", tag("data", chunk, encoding="csv"), name="Ground")
    level = load_map(write(tmp_path, ground, infinite=1), view="side")
    assert level.walkable.covers(shapely.box(-64, 96 - 320, 64, 96))


def test_each_row_of_platforms_is_stood_on(tmp_path):
    level = load(tmp_path, GROUND, layer("Platforms", [[1, 1] + [0] * 8] * 2 + [[0] * 10] * 4), scale=2)
    assert sorted(each.bounds for each in level.platforms) == [(0, 0, 128, 64), (0, 64, 128, 128)]


@pytest.mark.parametrize(
    ("option", "kind"),
    [
        ("block", "solid"),
        ("ignore", "open"),
        ("platforms", "platform"),
        ("ladders", "ladder"),
        ("hazards", "hazard"),
    ],
)
def test_options_say_otherwise(tmp_path, option, kind):
    for name in "Platforms", "Spikes", "Blocks", "Background", "Moving", "A":
        assert bar_is(load(tmp_path, GROUND, rows(name, bar=1), **{option: name})) == kind
    palm = objects("Things", rect(64, 64, 64, 32, name="palm"))
    assert bar_is(load(tmp_path, GROUND, palm, **{option: ["palm"]})) == kind


def test_collision_names_all_that_is_solid(tmp_path):
    assert bar_is(load(tmp_path, GROUND, rows("Blocks", bar=1), collision="Ground")) == "open"
    assert bar_is(load(tmp_path, GROUND, rows("Ladders", bar=1), collision="Ground")) == "ladder"
    assert bar_is(load(tmp_path, GROUND, rows("Spikes", bar=1), collision=["Ground", "Spikes"])) == "solid"


def test_the_report_says_what_was_taken_for_what(tmp_path):
    layers = [rows(name, bar=1) for name in ("Platforms", "Ladders", "Lava", "Moving")]
    report = load(tmp_path, GROUND, *layers).report
    assert [(each.role, each.layer, each.count) for each in report.findings] == [
        *[
            ("blocks", "Ground", 10),
            ("platform", "Platforms", 2),
            ("ladder", "Ladders", 2),
            ("hazard", "Lava", 2),
        ]
    ]
    assert report.open_layers == ("Moving",)
    assert "left out" in report.notes[0]


def test_bad_options_are_refused(tmp_path):
    file = draw(tmp_path, GROUND)
    with pytest.raises(ValueError, match='view must be "top" or "side"'):
        load_map(file, view="left")
    with pytest.raises(ValueError, match='pass view="side"'):
        load_map(file, ladders="Ground")
    with pytest.raises(ValueError, match="both to block and to hazards"):
        load_map(file, view="side", block="Ground", hazards="ground")
    with pytest.raises(MapError, match='no layer or class "Rope"'):
        load_map(file, view="side", ladders="Rope")


def test_the_hint_stays_a_warning_until_the_ground_is_settled(tmp_path):
    file = draw(tmp_path, GROUND, rows("Crates", bar=1), rows("Ladders", bar=1))
    with pytest.warns(MapWarning, match='view="side"'):
        load_map(file, block="Crates")
    assert not load_map(file, block=["Crates", "Ground"]).report.warnings


def test_a_side_view_that_is_loaded_without_the_option_gets_a_hint(tmp_path):
    with pytest.raises(MapError, match='view="side"'):
        load_map(draw(tmp_path, rows("Sky", rest=1), GROUND))
    file = draw(tmp_path, rows("Collision", bottom=1), rows("Ladders", bar=1))
    with pytest.warns(MapWarning, match='view="side"'):
        load_map(file)
    assert not load_map(file, view="top").report.warnings


def test_a_map_with_a_floor_gets_no_hint(tmp_path):
    walls = rows("Collision", bottom=1)
    assert "side" not in str(
        load_map(draw(tmp_path, rows("Grass", rest=1), walls, rows("Ladders", bar=1))).report
    )
    assert "side" not in str(load_map(draw(tmp_path, GROUND, walls)).report)


def test_the_docs_have_the_table_of_words():
    pages = "".join(
        page.read_text(encoding="utf-8") for page in (Path(__file__).parents[2] / "docs").glob("*.md")
    )
    for name, words in TABLE.items():
        assert re.search(rf"^\| {name} \| {', '.join(words.split())} \|", pages, re.M), name
