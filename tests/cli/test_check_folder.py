"""trinav check FOLDER."""

from ..tiled.maps import exit_at, layer, mark_at, objects, props, rect, room, write


def village(folder, *in_town, walls=()):
    room(folder, "town.tmx", exit_at(48, 80, map="inn"), mark_at(80, 80, "player"), *in_town, walls=walls)
    room(folder, "inn.tmx", exit_at(48, 80, map="town"))


def test_maps_that_lead_to_each_other_are_fine(trinav_command, tmp_path):
    village(tmp_path)
    result = trinav_command("check", tmp_path)
    assert result.code == 0
    assert "2 maps, 2 links" in result.out


def test_each_kind_of_fault_is_named(trinav_command, tmp_path):
    exits = exit_at(200, 80, "gate", map="castle"), exit_at(200, 150, map="pit", to="in")
    village(tmp_path, *exits)
    room(tmp_path, "pit.tmx", mark_at(100, 20, "in"))
    room(tmp_path, "attic.tmx", exit_at(48, 80, map="town", to="player"))
    result = trinav_command("check", tmp_path, "--json")
    assert result.code == 1
    assert ["castle" in each["reason"] for each in result.data["leading_nowhere"]] == [True]
    assert [(each["in"], each["distance"], each["is_usable"]) for each in result.data["in_walls"]] == [
        ("pit", 12, True)
    ]
    assert (result.data["start"], result.data["unreachable"], result.data["dead_ends"]) == (
        "town",
        ["attic"],
        ["pit"],
    )
    assert 'town: exit "gate"' in trinav_command("check", tmp_path).out
    assert trinav_command("check", tmp_path, "--from", "attic", "--json").data["unreachable"] == []


def test_an_exit_behind_a_gap_that_is_too_narrow_leads_nobody_out(trinav_command, tmp_path):
    village(tmp_path, exit_at(220, 80, map="shed"), walls=[(128, 0, 8, 180)])
    room(tmp_path, "shed.tmx", exit_at(48, 80, map="town"))
    assert trinav_command("check", tmp_path, "--radius", 5).code == 0
    assert trinav_command("check", tmp_path, "--radius", 7, "--json").data["unreachable"] == ["shed"]


def test_a_storey_needs_a_ramp(trinav_command, tmp_path):
    layers = layer("Grass", [[1] * 4] * 3), layer("Planks", [[0, 1, 1, 0]] * 3, props(storey="deck"))
    write(tmp_path, *layers)
    assert trinav_command("check", tmp_path, "--json").data["unreachable"] == ["map:deck"]
    assert (
        trinav_command("check", tmp_path / "map.tmx", "--storey", "deck", "--json").data["walkable_area"]
        == 64 * 96
    )
    write(tmp_path, *layers, objects("Ways", rect(0, 0, 32, 32, type="ramp")))
    assert trinav_command("check", tmp_path).code == 0


def test_options_that_do_not_apply_are_refused(trinav_command, tmp_path):
    assert "no Tiled map" in trinav_command("check", tmp_path).err
    village(tmp_path)
    for options in ("--from", "mill"), ("--storey", "1"), ("--gravity", "9"), ("--exits", "no:such"):
        result = trinav_command("check", tmp_path, *options)
        assert (result.code, options[0] in result.err) == (2, True)
