import json

import pytest

import trinav

from ..processes import run_module
from ..small_maps import thing, write_map

MAP = "assets/gallery.tmx"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["check", "nowhere.tmx"], "nowhere.tmx"),
        (["path", "assets", "1,1", "2,2"], "assets"),
        (["check", "LICENSE"], "LICENSE"),
        (["check", MAP, "--collision", "hedges"], "Walls"),
        (["check", MAP, "--radius", "-1"], "radius"),
        (["check", MAP, "--radius", "nan"], "radius"),
        (["check", MAP, "--scale", "0"], "scale"),
        (["check", MAP, "--from", "0,0"], "not on the floor"),
        (["path", MAP, "nan,3", "exit"], "nan,3"),
        (["path", MAP, "-inf,3", "exit"], "-inf,3"),
        (["path", MAP, "1,2,3", "exit"], "neither X,Y"),
        (["path", MAP, "", "exit"], "gem1"),
        (["path", MAP, "player", "exit", "--method", "jump", "--cell-size", "1e-6"], "cell"),
        (["render", MAP, "-o", "picture.doc"], ".svg or .png"),
        (["render", MAP, "-o", "no/such/folder.svg"], "folder.svg"),
        (["render", MAP, "-o", "picture.svg", "--size", "999999"], "--size"),
    ],
)
def test_an_error_is_one_line_that_names_the_cause(trinav_command, arguments, cause):
    result = trinav_command(*arguments, "--json")
    assert (result.code, result.out, result.err.count("\n")) == (2, "", 1)
    assert cause in result.err


def test_an_unmarked_map_is_told_of_the_option(trinav_command, tmp_path):
    file = write_map(tmp_path / "m.tmx", "#.", layer="Rocks")
    assert "--collision NAME" in trinav_command("check", file).err
    assert trinav_command("check", file, "--collision", "Rocks").code == 0


@pytest.mark.parametrize(
    ("arguments", "code"), [(["--help"], 0), (["path", "--help"], 0), ([], 2), (["fly"], 2)]
)
def test_usage(trinav_command, arguments, code):
    with pytest.raises(SystemExit) as stop:
        trinav_command(*arguments)
    assert stop.value.code == code


def test_version(trinav_command, capsys):
    with pytest.raises(SystemExit):
        trinav_command("--version")
    assert capsys.readouterr().out == f"trinav {trinav.__version__}\n"


@pytest.mark.parametrize("has_pygame", [True, False])
def test_only_the_answer_is_printed(has_pygame):
    result = run_module("trinav", "path", MAP, "player", "exit", "--json", has_pygame=has_pygame)
    assert (result.returncode, result.stderr, json.loads(result.stdout)["complete"]) == (0, "", True)


def test_without_pygame_an_svg_is_written_and_a_png_is_refused(tmp_path):
    assert run_module("trinav", "render", MAP, "-o", tmp_path / "m.svg", has_pygame=False).returncode == 0
    refused = run_module("trinav", "render", MAP, "-o", tmp_path / "m.png", has_pygame=False)
    assert (refused.returncode, "pip install pygame" in refused.stderr) == (2, True)


def test_names_can_neither_break_nor_steer_the_terminal(tmp_path):
    file = write_map(tmp_path / "m.tmx", "#.", thing("地\n\x9b2J", 8, 8))
    assert "\\u5730\\n\\x9b2J at 8,8" in run_module("trinav", "check", file, PYTHONIOENCODING="ascii").stdout
