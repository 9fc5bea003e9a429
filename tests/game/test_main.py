import ast
import sys

import pygame
import pytest

import trinav

from ..processes import ROOT, run_module


def test_it_runs_unattended_with_no_display_and_says_nothing(tmp_path):
    result = run_module("game", "gallery", "--frames", 3, "--compare", "--screenshot", tmp_path / "shot.png")
    assert (result.returncode, result.stdout, result.stderr) == (0, "", "")
    picture = pygame.surfarray.array3d(pygame.image.load(tmp_path / "shot.png"))
    assert picture.shape == (1280, 720, 3)
    assert picture.std() > 20


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["nowhere.tmx"], "nowhere.tmx"),
        (["LICENSE"], "LICENSE"),
        (["gallery", "--radius", "nan"], "radius"),
        (["gallery", "--radius", "900"], "radius"),
        (["gallery", "--frames", "-1"], "--frames"),
        (["gallery", "--screenshot", "no/such/folder.png"], "folder.png"),
    ],
)
def test_an_error_is_one_line(arguments, cause):
    result = run_module("game", "--frames", 1, *arguments)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert cause in result.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_it_does_not_play_on_unseen_where_there_is_no_display():
    result = run_module("game", "gallery")
    assert (result.returncode, result.stderr.count("\n"), "no display" in result.stderr) == (2, 1, True)


def test_a_missing_pygame_is_one_line():
    result = run_module("game", has_pygame=False)
    assert (result.returncode, result.stderr.count("\n"), "pip install" in result.stderr) == (2, 1, True)


def test_the_demo_uses_only_public_names_and_imports_itself_relatively():
    public = {"trinav", "trinav.pygame", "trinav.tiled"}
    for file in (ROOT / "game").rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Import | ast.ImportFrom) and not getattr(node, "level", 0):
                for module in (
                    [node.module] if hasattr(node, "module") else [name.name for name in node.names]
                ):
                    assert module in public or module.split(".")[0] not in ("trinav", "game"), file
            elif isinstance(node, ast.Attribute) and ast.unparse(node.value) == "trinav":
                assert node.attr in [*trinav.__all__, "pygame"], file


@pytest.mark.parametrize(
    ("options", "lines"), [([], 1), (["--block", "Trees"], 0), (["--ignore", "Trees"], 0)]
)
def test_a_warning_is_one_line_until_the_layer_is_named(options, lines):
    result = run_module("game", "tests/tiled/intent/unmarked_trees.tmx", "--frames", 1, *options)
    assert (result.returncode, result.stderr.count("\n"), result.stderr.count("--block NAME")) == (
        0,
        lines,
        lines,
    )
