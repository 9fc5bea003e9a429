import math

import pytest

import trinav

from ..small_maps import thing, write_map

BEND = "##### #.#.# #...# #####"


@pytest.fixture
def bend(tmp_path):
    return write_map(tmp_path / "bend.tmx", BEND, thing("Front door", 24, 26), thing("exit", 56, 26))


def test_it_prints_the_length_and_the_points(trinav_command, bend):
    result = trinav_command("path", bend, "24,26", "56,26")
    assert result.code == 0
    assert result.out.splitlines() == ["Path of length 36, with 2 turns", "24,26", "32,32", "48,32", "56,26"]


def test_names_stand_for_points_and_scale_applies_to_them(trinav_command, bend):
    assert trinav_command("path", bend, "front door", "exit", "--scale", 2, "--json").data["length"] == 72


@pytest.mark.parametrize("start", ["-5,3", "-.5,-3", "-5e0, 3", "(-5, 3)"])
def test_negative_coordinates_are_points_and_not_options(trinav_command, bend, start):
    result = trinav_command("path", bend, start, "exit")
    assert (result.code, "off the map" in result.out) == (1, True)
    assert trinav_command("path", bend, start, "exit", "--partial", "--json").data["points"][0] == [16, 16]


def test_the_table_has_every_method_and_none_beats_the_exact_one(trinav_command, bend):
    rows = trinav_command("path", bend, "24,26", "exit", "--compare", "--json").data["methods"]
    assert [row["method"] for row in rows] == list(trinav.Comparison.METHODS)
    assert min(row["length"] for row in rows) == rows[0]["length"] == 36
    for row in rows:
        alone = trinav_command("path", bend, "24,26", "exit", "--method", row["method"], "--json")
        assert alone.data["points"] == row["points"]
    table = trinav_command("path", bend, "24,26", "exit", "--compare").out.splitlines()
    assert [line.split()[0] for line in table] == ["method", *trinav.Comparison.METHODS]


def test_a_closed_door_blocks_until_it_is_opened(trinav_command, tmp_path):
    file = write_map(tmp_path / "m.tmx", BEND, thing("gate", 38, 32, "door", size=(4, 16)))
    shut = trinav_command("path", file, "24,26", "56,26")
    assert (shut.code, "--open-doors" in shut.out) == (1, True)
    assert trinav_command("path", file, "24,26", "56,26", "--open-doors", "--json").data["length"] == 36


def test_a_link_is_marked(trinav_command):
    data = trinav_command("path", "assets/vault.tmx", "player", "gem2", "--json").data
    (step,) = data["links"]
    assert math.dist(*data["points"][step : step + 2]) > data["length"]
