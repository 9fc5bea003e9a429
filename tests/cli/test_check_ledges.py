"""trinav check --view side."""

import pytest

from ..tiled.maps import mark_at, objects, rect, write


@pytest.fixture
def cliff(tmp_path):
    """The player stands on a cliff 160 px above the ground, and there is a shelf 160 px above that."""
    ground = objects("Ground", rect(0, 352, 128, 192), rect(128, 512, 192, 32))
    things = objects("Platforms", rect(0, 192, 64, 8)), objects("Things", mark_at(60, 300, "player"))
    return write(tmp_path, ground, *things, width=10, height=17)


def test_ledges_that_cannot_be_reached_or_left_are_listed(trinav_command, cliff):
    result = trinav_command("check", cliff, "--view", "side", "--json")
    heights = [[round(each["from"][1]) for each in result.data[key]] for key in ("unreachable", "traps")]
    assert (result.code, heights) == (1, [[192], [512]])
    assert "cannot be reached from player: 1" in trinav_command("check", cliff, "--view", "side").out


@pytest.mark.parametrize("numbers", [("--jump-speed", 800), ("--gravity", 700), ("--air-jumps", 1)])
def test_a_higher_jump_reaches_them_all(trinav_command, cliff, numbers):
    assert trinav_command("check", cliff, "--view", "side", "--size", "10,20", *numbers).code == 0


def test_bad_numbers_are_refused(trinav_command, cliff):
    for options in ("--size", "12"), ("--gravity", "0"), ("--from", "60,400"):
        assert trinav_command("check", cliff, "--view", "side", *options).code == 2


def test_the_hint_names_the_commands_option(trinav_command, cliff):
    assert "--view side" in trinav_command("check", cliff).err
