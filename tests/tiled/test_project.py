"""Class defaults and enums, from the nearest Tiled project."""

import json
import pickle
import sys

import pytest

from trinav import MapError, MapWarning, load_map
from trinav.tiled import load_art

from .maps import layer, objects, props, rect, tag, tileset, write

pytestmark = pytest.mark.filterwarnings("error::trinav.MapWarning")

MARKED = objects("Collision", rect(127, 95, 1, 1))
USES = ["property", "map", "layer", "object", "tile"]
PASSAGE = {"type": "enum", "name": "Passage", "storageType": "int", "values": ["Solid", "Open", "Ledge"]}


def custom_class(name, *members, **more):
    return {"type": "class", "name": name, "members": list(members), "useAs": USES, **more}


def member(name, value, kind="bool", **more):
    return {"name": name, "value": value, "type": kind, **more}


def save_project(folder, *types):
    (folder / "game.tiled-project").write_text(json.dumps({"propertyTypes": types}), "utf-8-sig")


def typed(name, value, kind, custom_type):
    return tag("properties", tag("property", name=name, value=value, type=kind, propertytype=custom_type))


def blocked(folder, *parts, **options):
    return 12 * 1024 - 1 - load_map(write(folder, MARKED, *parts, **options)).walkable.area


def test_the_nearest_project_gives_the_defaults(tmp_path):
    maps = tmp_path / "game" / "maps"
    maps.mkdir(parents=True)
    part = objects("A", rect(0, 0, 9, 9, type="Well"))
    assert blocked(maps, part) == 0
    save_project(tmp_path, custom_class("Well", member("solid", True)))
    assert blocked(maps, part) == 81
    save_project(maps.parent, custom_class("Well", member("solid", False), member("depth", 4, "int")))
    assert blocked(maps, part) == 0
    assert load_map(maps / "map.tmx").objects[0].properties == {"solid": False, "depth": 4}
    assert maps.parent / "game.tiled-project" in load_art(maps / "map.tmx").files


def test_what_is_set_overrides_a_default(tmp_path):
    save_project(tmp_path, custom_class("Well", member("solid", True), useAs=["object", "layer"]))
    one = [[1, 0, 0, 0], [0] * 4, [0] * 4]
    assert blocked(tmp_path, objects("A", rect(0, 0, 9, 9, props(walkable=True), type="Well"))) == 0
    assert blocked(tmp_path, layer("A", one, class_="Well")) == 1024
    assert (
        blocked(tmp_path, layer("A", one), tiles=tileset(tag("tile", id=0, type="Well"))) == 0
    )  # not for tiles


def test_an_empty_default_is_not_a_flag(tmp_path):
    save_project(tmp_path, custom_class("Sign", member("collision", "", "string")))
    assert blocked(tmp_path, objects("A", rect(0, 0, 9, 9, type="Sign"))) == 0
    assert blocked(tmp_path, objects("A", rect(0, 0, 9, 9, typed("collision", "", "string", "Flags")))) == 0


def test_an_enum_s_number_is_read_by_its_name_and_stays_a_number(tmp_path):
    def thing(number, enum="Passage"):
        return objects("A", rect(0, 0, 9, 9, typed("collision", number, "int", enum), name="thing"))

    with pytest.warns(MapWarning, match=r"collision=1 is neither.*\.tiled-project"):
        assert blocked(tmp_path, thing(1)) == 0
    save_project(tmp_path, PASSAGE, {**PASSAGE, "name": "Flags", "valuesAsFlags": True})
    assert [blocked(tmp_path, thing(number, "Flags")) for number in range(4)] == [0, 81, 0, 81]
    assert [blocked(tmp_path, thing(number)) for number in range(2)] == [81, 0]
    level = pickle.loads(pickle.dumps(load_map(tmp_path / "map.tmx")))
    assert level.objects["thing"].properties == {"collision": 1}
    with pytest.warns(MapWarning, match="collision='Ledge' is neither"):
        blocked(tmp_path, thing(2))


@pytest.mark.parametrize(("value", "area"), [({}, 100), ({"collision": 1}, 0)])
def test_a_class_property_in_json_has_the_defaults_and_enums_of_its_class(tmp_path, value, area):
    save_project(
        tmp_path, PASSAGE, custom_class("Body", member("collision", 0, "int", propertyType="Passage"))
    )
    body = member("physics", value, "class", propertytype="Body")
    things = [
        {"width": 10, "height": 10, "properties": [body]},
        {"x": 20, "width": 1, "height": 1, "name": "wall"},
    ]
    size = {"width": 1, "height": 1, "tilewidth": 32, "tileheight": 32, "orientation": "orthogonal"}
    (tmp_path / "map.tmj").write_text(
        json.dumps({**size, "layers": [{"type": "objectgroup", "objects": things}]})
    )
    assert load_map(tmp_path / "map.tmj").walkable.area == 1023 - area


def nested(name, inner, count):
    return custom_class(name, *(member(f"m{n}", {}, "class", propertyType=inner) for n in range(count)))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("{", r"game\.tiled-project.*JSON is broken"),
        ("[]", "not a Tiled project"),
        ('{"propertyTypes": [{"values": 3}]}', '"values" must be a list'),
        (json.dumps({"propertyTypes": [nested("C0", "C0", 1)]}), "property nesting"),
        (
            json.dumps({"propertyTypes": [nested(f"C{n}", f"C{n + 1}", 9) for n in range(30)]}),
            "too many members",
        ),
    ],
    ids=range(5),
)
def test_a_broken_project_is_refused_only_if_the_map_uses_a_class(tmp_path, text, words):
    (tmp_path / "game.tiled-project").write_text(text)
    assert blocked(tmp_path) == 0
    with pytest.raises(MapError, match=words):
        blocked(tmp_path, objects("A", rect(0, 0, 9, 9, type="C0")))


WELL = objects("A", rect(0, 0, 9, 9, type="Well"))
SOLID = member("solid", True)


def test_a_named_project_replaces_the_nearest_and_must_exist(tmp_path):
    (tmp_path / "editor").mkdir()
    save_project(tmp_path, custom_class("Well"))
    save_project(tmp_path / "editor", custom_class("Well", SOLID))
    file, named = write(tmp_path, MARKED, WELL), tmp_path / "editor" / "game.tiled-project"
    assert load_map(file).report.project == str(tmp_path / "game.tiled-project")
    level = load_map(file, project=named)
    assert level.objects[0].blocks
    assert f"Project:\n  {named}" in str(level.report)
    with pytest.raises(MapError, match=r'project ".*gone": no such file'):
        load_map(write(tmp_path, MARKED), project=tmp_path / "gone")


def test_a_frozen_game_does_not_use_its_author_s_project(tmp_path, monkeypatch):
    bundle = tmp_path / "dist" / "game" / "_internal"
    (bundle / "maps").mkdir(parents=True)
    save_project(tmp_path, custom_class("Well", SOLID))
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setattr(sys, "_MEIPASS", str(bundle), raising=False)
    with pytest.warns(MapWarning, match="outside the frozen game"):
        assert blocked(bundle / "maps", WELL) == 0
    save_project(bundle, custom_class("Well", SOLID))
    assert blocked(bundle / "maps", WELL) == 81


def test_the_first_class_of_a_name_that_has_the_use_counts(tmp_path):
    no_uses = {"type": "class", "name": "Well", "members": [member("depth", 1, "int")]}
    save_project(tmp_path, no_uses, custom_class("Well", SOLID, useAs=["object"]), custom_class("Well"))
    thing = rect(0, 0, 9, 9, typed("inner", "", "class", "Well"), type="Well")
    assert load_map(write(tmp_path, objects("A", thing))).objects[0].properties == {
        "solid": True,
        "inner": {"depth": 1},
    }


@pytest.mark.parametrize(("use", "cell", "picture"), [("tile", 1024, 0), ("object", 0, 81)])
def test_an_object_that_takes_its_tile_s_class_has_the_defaults_for_objects(tmp_path, use, cell, picture):
    save_project(tmp_path, custom_class("Well", SOLID, useAs=[use]))
    tiles = tileset(tag("tile", id=0, type="Well"))
    assert blocked(tmp_path, layer("A", [[1, 0, 0, 0], [0] * 4, [0] * 4]), tiles=tiles) == cell
    assert blocked(tmp_path, objects("A", rect(0, 9, 9, 9, gid=1)), tiles=tiles) == picture


def test_object_types_replace_the_project_s_classes_and_are_missed(tmp_path):
    project = {"propertyTypes": [custom_class("Well")], "objectTypesFile": "types"}
    (tmp_path / "game.tiled-project").write_text(json.dumps(project))
    with pytest.warns(MapWarning, match="object types .* are missing"):
        assert blocked(tmp_path, WELL) == 0
    default = tag("property", name="solid", type="bool", default="true")
    for text in (
        json.dumps([{"name": "Well", "properties": [SOLID]}]),
        tag("objecttypes", tag("objecttype", default, name="Well")),
    ):
        (tmp_path / "types").write_text(text)
        assert blocked(tmp_path, WELL) == 81


def test_a_list_s_items_have_their_classes(tmp_path):
    items = [{"type": "class", "propertyType": "Drop", "value": {"weight": 2}}]
    drop = custom_class("Drop", member("count", 1, "int"), member("weight", 0, "float"))
    save_project(tmp_path, custom_class("Well", member("drops", items, "list")), drop)
    (found,) = load_map(write(tmp_path, MARKED, WELL)).objects[0].properties["drops"]
    assert (found, type(found["weight"])) == ({"count": 1, "weight": 2}, float)


def test_an_exported_empty_default_and_an_unset_file_or_colour_are_no_marks(tmp_path):
    save_project(
        tmp_path,
        *(
            custom_class(name, member("collision", "", "string"), member("open", "", "string"))
            for name in ("Sign", "door")
        ),
    )
    sign = rect(0, 0, 9, 9, props(collision=""), type="Sign")
    assert (blocked(tmp_path, objects("A", sign)), blocked(tmp_path, objects("Solid", sign))) == (0, 81)
    level = load_map(write(tmp_path, MARKED, objects("A", rect(0, 0, 9, 9, props(open=""), type="door"))))
    assert not level.doors[0].is_open
    assert pickle.loads(pickle.dumps(level)).objects[0].properties == {"open": ""}
    for kind in ("file", "color"):
        assert blocked(tmp_path, objects("A", rect(0, 0, 9, 9, typed("wall", "", kind, "")))) == 0


def test_a_class_in_another_letter_case_has_no_defaults_and_gives_a_warning(tmp_path):
    save_project(tmp_path, custom_class("well", SOLID))
    with pytest.warns(MapWarning, match='"Well" lacks the defaults of the project.s "well"'):
        assert blocked(tmp_path, WELL) == 0
