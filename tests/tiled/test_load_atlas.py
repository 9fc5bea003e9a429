"""load_atlas: which files are maps, what they are named, and where their exits lead."""

import json
import math

import pytest

from trinav import MapError, MapWarning, load_atlas

from .maps import exit_at, layer, mark_at, objects, pointer, poly, props, rect, room, tileset, write

pytestmark = pytest.mark.filterwarnings("error::trinav.MapWarning")


def ends(atlas):
    return sorted((*link.a, *link.b) for link in atlas.links)


def test_a_villager_walks_through_a_door_in_the_wall(tmp_path):
    room(tmp_path, "town.tmx", exit_at(48, 16, "inn door", map="houses/inn", to="mat"))
    room(tmp_path, "houses/inn.tmx", mark_at(200, 150, "mat"))
    atlas = load_atlas(tmp_path, scale=2, radii=[6], budget_steps=20_000)
    assert ends(atlas) == [("town", (96, 32), "houses/inn", (400, 300))]
    assert (atlas.links[0].name, atlas.links[0].two_way) == ("inn door", False)
    villager = atlas["town"].add_agent((96, 200), speed=300)
    villager.go_to(("houses/inn", (300, 300)))
    assert [event.kind for _ in range(90) for event in atlas.update(1 / 30)] == ["entered", "arrived"]


def test_a_folder_holds_other_files_too(tmp_path):
    for name in "town.tmx", "caves/1.2.tmx", ".backup/town.tmx":
        room(tmp_path, name)
    write(tmp_path, layer("input_set", [[1]]), layer("output_Collision", [[1]]), name="rule.tmx")
    others = {
        "tiles.tsx": tileset(),
        "tiles.json": json.dumps({"type": "tileset", "tilewidth": 32}),
        "town.json": json.dumps({"orientation": "orthogonal", "layers": []}),
        "all.world": json.dumps({"maps": [{"fileName": "town.tmx"}]}),
        "game.tiled-project": "{}",
        "settings.json": "// no JSON",
        "empty.json": "",
    }
    for name, text in others.items():
        (tmp_path / name).write_text(text)
    assert sorted(load_atlas(tmp_path)) == ["caves/1.2", "town"]
    (tmp_path / "cut.json").write_text('{"orientation": "orthogonal", "layers": [')
    with pytest.raises(MapError, match=r"cut\.json: the JSON is broken"):
        load_atlas(tmp_path)


def test_a_list_is_named_from_the_folder_that_holds_it_all(tmp_path):
    files = [room(tmp_path, name) for name in ("a/town.tmx", "b/inn.tmx", "b/inn.tmj")]
    assert list(load_atlas(files[:2])) == ["a/town", "b/inn"]
    assert list(load_atlas(str(files[0]))) == ["town"]
    with pytest.raises(MapError, match='both be named "inn"'):
        load_atlas(files[1:])
    with pytest.raises(MapError, match="no such file"):
        load_atlas(tmp_path / "c")


@pytest.mark.parametrize("written", ["inn", "Inn.tmx", "../b/inn.tmx", "b/inn", "b\\inn"])
@pytest.mark.parametrize("class_name", ["exit", "door", "Stairs"])
def test_an_exit_without_a_target_arrives_at_the_exit_that_leads_back(tmp_path, written, class_name):
    room(tmp_path, "a/town.tmx", exit_at(48, 80, class_name=class_name, map=written))
    room(tmp_path, "b/inn.tmx", exit_at(99, 99, map="town", cost=5))
    atlas = load_atlas(tmp_path)
    assert ends(atlas) == [("a/town", (48, 80), "b/inn", (99, 99)), ("b/inn", (99, 99), "a/town", (48, 80))]
    assert atlas.find_route(("b/inn", (99, 109)), ("a/town", (48, 100))).cost == 35


def test_an_exit_that_a_wall_cuts_in_two_is_used_from_both_sides(tmp_path):
    edge = rect(0, 160, 256, 32, props(map=2, to="in"), type="exit")
    room(tmp_path, "1.tmx", edge, walls=[(96, 0, 64, 192)])
    room(tmp_path, "2.tmx", mark_at(50, 50, "in"))
    assert [link[1] for link in ends(load_atlas(tmp_path))] == [(48, 176), (208, 176)]


def test_a_function_reads_another_convention(tmp_path):
    room(tmp_path, "town.tmx", exit_at(48, 80, class_name="door", goes="inn"), exit_at(9, 99, map="none"))
    room(tmp_path, "inn.tmx", mark_at(200, 150, "mat"))
    for where in (200, 150), "mat", lambda thing: thing.position[0] > 100:
        atlas = load_atlas(tmp_path, exits=lambda _, o, at=where: "goes" in o.properties and ("inn.tmx", at))
        assert ends(atlas) == [("town", (48, 80), "inn", (200, 150))]
        assert not atlas["town"].doors
    with pytest.raises(TypeError, match="must give a place"):
        load_atlas(tmp_path, exits=lambda name, thing: "inn")


@pytest.mark.parametrize(
    ("properties", "reason"),
    [
        ({"map": "mill"}, '"mill", which is not in the atlas'),
        ({"map": "inn", "to": "bed"}, "no object of that name"),
        ({"map": "inn"}, 'no property "to"'),
        ({}, 'no property "map"'),
        ({"map": "inn", "to": "void"}, "arrives in a wall"),
    ],
)
def test_an_exit_that_cannot_be_used_gives_a_warning(tmp_path, properties, reason):
    room(tmp_path, "town.tmx", exit_at(48, 80, "gate", **properties))
    room(tmp_path, "inn.tmx", mark_at(900, 900, "void"))
    with pytest.warns(MapWarning, match=f'town: exit "gate".*{reason}'):
        atlas = load_atlas(tmp_path)
    assert atlas.find_route(("town", (99, 99)), ("inn", (99, 99))) is None


def test_an_option_need_only_name_something_in_one_map(tmp_path):
    room(tmp_path, "inn.tmx")
    write(tmp_path, layer("Hedges", [[1, 0, 0, 0]] * 3), name="park.tmx")
    assert load_atlas(tmp_path, block="Hedges")["park"].level.walkable.area == 96 * 96
    with pytest.raises(MapError, match='no layer or class "Moat"'):
        load_atlas(tmp_path, block="Moat")


def gorge(folder, *ways):
    ground = layer("Grass", [[1, 1, 0, 0, 1, 1]] * 3)
    deck = layer("Planks", [[0] * 6, [0, 0, 1, 1, 0, 0], [0] * 6], props(storey="deck"))
    top = objects("Top", props(storey="deck"), rect(100, 48, 0, 0, id=9))
    return write(folder, ground, deck, top, objects("Ways", *ways), name="gorge.tmx", width=6)


def test_ramps_join_a_bridge_to_both_banks(tmp_path):
    atlas = load_atlas(gorge(tmp_path, *(rect(x, 32, 32, 32, type="ramp") for x in (32, 128))), scale=2)
    route = atlas.find_route(("gorge", (20, 96)), ("gorge", (360, 96)), radius=6)
    assert [name for name, _ in route.legs] == ["gorge", "gorge:deck", "gorge"]
    assert route.cost == pytest.approx(340, rel=0.01)


@pytest.mark.parametrize(
    ("way", "cost"),
    [
        (poly([(40, 48), (100, 48)], form="polyline", type="stairs"), 60),
        (rect(40, 48, 0, 0, pointer("to", 9), type="link"), 0),
    ],
)
def test_a_line_or_a_link_joins_storeys(tmp_path, way, cost):
    route = load_atlas(gorge(tmp_path, way)).find_route(("gorge:deck", (110, 48)), ("gorge", (10, 48)))
    assert math.isclose(route.cost, 40 + cost)
