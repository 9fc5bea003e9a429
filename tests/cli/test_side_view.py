"""The command with --view side."""

import pytest

from ..tiled.maps import exit_at, mark_at, objects, rect, write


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


def test_a_path_is_that_of_a_jumping_body(trinav_command, cliff):
    down = trinav_command("path", cliff, "player", "250,400", "--view", "side", "--json")
    assert (down.code, down.data["points"][0], down.data["points"][-1]) == (0, [60, 339], [250, 499])
    assert "fall" in [move["kind"] for move in down.data["moves"]]
    up = ["path", cliff, "250,400", "player", "--view", "side"]
    assert "No path: no way leads" in trinav_command(*up).out
    assert "jump from" in trinav_command(*up, "--jump-speed", 800).out
    assert "the goal, 60,450, has no ground" in trinav_command(*up[:3], "60,450", *up[4:]).out


def test_options_of_the_other_view_are_refused(trinav_command, cliff):
    path = ["path", cliff, "player", "250,400"]
    assert "--compare is not for --view side" in trinav_command(*path, "--view", "side", "--compare").err
    assert "--gravity is for --view side" in trinav_command(*path, "--gravity", 900).err


def test_a_picture_has_ledges_platforms_and_arcs_and_no_mesh(trinav_command, cliff, tmp_path):
    output, body = tmp_path / "cliff.svg", ["--view", "side", "--jump-speed", 800, "--body", "10,20"]
    assert trinav_command("render", cliff, "-o", output, "--path", "250,400", "20,100", *body).code == 0
    names = {name for name in ("ledges", "platforms", "path", "mesh") if f'"{name}"' in output.read_text()}
    assert names == {"ledges", "platforms", "path"}


def test_in_a_folder_an_exit_must_be_jumped_to(trinav_command, tmp_path):
    ground = objects("Ground", rect(0, 352, 128, 192), rect(128, 512, 192, 32))
    for name, *things in (
        ("foot.tmx", mark_at(250, 490, "player"), exit_at(48, 320, map="top")),
        ("top.tmx", exit_at(48, 320, map="foot")),
    ):
        write(tmp_path, ground, objects("Things", *things), width=10, height=17, name=name)
    assert trinav_command("check", tmp_path, "--view", "top", "--block", "Ground").code == 0
    data = trinav_command("check", tmp_path, "--view", "side", "--json").data
    assert data["unreachable"] == ["top"]
    assert [(each["map"], round(each["from"][1])) for each in data["traps"]] == [("foot", 512), ("top", 512)]
    assert trinav_command("check", tmp_path, "--view", "side", "--jump-speed", 800).code == 0


def test_a_folder_of_levels_needs_no_exits(trinav_command, cliff):
    cliff.with_name("next.tmx").write_bytes(cliff.read_bytes())
    assert trinav_command("check", cliff.parent, "--view", "side", "--jump-speed", 800).code == 0
