"""The code in the README, the docs and the docstrings runs, and their links lead somewhere."""

import contextlib
import doctest
import importlib
import re
import tempfile
from pathlib import Path

import pygame
import pytest

import trinav
from docs import draw_recipes
from docs.pages import blocks

from .processes import run_module

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


@pytest.fixture(autouse=True)
def _in_the_checkout(monkeypatch):
    monkeypatch.chdir(ROOT)


class Window:
    """Stands for the user of a program with a window: holds the mouse still, and closes it after some seconds."""

    MOUSE = (440, 60)
    FRAME_MS = 50

    def __init__(self, seconds):
        self.frames, self.last_frame = 0, seconds * 1000 // self.FRAME_MS
        self.on_frame = lambda: None

    def tick(self, rate):
        return self.FRAME_MS

    def flip(self):
        self.on_frame()
        self.frames += 1
        if self.frames % self.last_frame == 0:
            pygame.event.post(pygame.event.Event(pygame.QUIT))


@pytest.fixture
def window(monkeypatch):
    window = Window(seconds=15)
    monkeypatch.setattr(pygame.time, "Clock", lambda: window)
    monkeypatch.setattr(pygame.display, "flip", window.flip)
    monkeypatch.setattr(pygame.mouse, "get_pos", lambda: window.MOUSE)
    return window


def prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text(encoding="utf-8"), flags=re.S | re.M)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page)], ids=lambda page: page.name)
def test_a_page_runs_from_top_to_bottom(page, window):
    window.last_frame = 2
    names = {"__name__": "__main__"}
    for block in blocks(page):
        exec(block, names)


@each_page
def test_links_and_pictures_lead_somewhere(page):
    for target in re.findall(r'(?:\]\(|src="|href=")(?!\w+:)([^)"\s]+)', prose(page)):
        name, _, anchor = target.partition("#")
        file = page.parent / name if name else page
        assert file.exists(), target
        assert not anchor or anchor in anchors(file), target


def test_each_recipe_runs_alone_and_gets_its_picture(tmp_path):
    draw_recipes.main(tmp_path)
    kept = {file.name for file in ROOT.glob("docs/images/recipe-*")}
    assert {file.name for file in tmp_path.iterdir()} == kept != set()


def test_the_commands_print_what_the_manual_shows():
    page = (ROOT / "docs/command.md").read_text(encoding="utf-8")
    examples = re.findall(r"^```console\n\$ (.*?)\n(.*?)^```", page, re.S | re.M)
    assert examples
    for command, shown in examples:
        printed = run_module(*command.split()).stdout
        assert doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS), printed


def shell_blocks(page):
    return re.findall(r"^```sh\n(.*?)^```", page.read_text(encoding="utf-8"), re.S | re.M)


def test_the_readme_s_commands_suit_every_shell():
    """PowerShell 5 has no `&&`, the Command Prompt has no `;` or single quotes, and pip is often not on the path."""
    lines = "".join(shell_blocks(ROOT / "README.md")).splitlines()
    assert lines
    assert [line for line in lines if not re.fullmatch(r'python -m [\w -]+("[^"$%]+")?', line)] == []


@pytest.mark.skipif(not (ROOT / ".ci").exists(), reason="only a checkout has .ci")
def test_the_checks_run_the_readme_s_test_command():
    (command,) = [block for block in shell_blocks(ROOT / "README.md") if "pytest" in block]
    assert f"\n{command}" in (ROOT / ".ci/run").read_text(encoding="utf-8")


def test_the_changelog_begins_with_this_version():
    headings = re.findall(r"^## (.*)", prose(ROOT / "CHANGELOG.md"), re.M)
    assert headings[headings[0] == "Unreleased"] == trinav.__version__


def test_the_docstrings_examples_hold():
    home = Path(trinav.__file__).parents[1]  # not ROOT, where a wheel is tested
    files = [file for file in home.glob("trinav/**/*.py") if ">>>" in file.read_text(encoding="utf-8")]
    assert files
    for file in files:
        module = importlib.import_module(".".join(file.relative_to(home).with_suffix("").parts))
        # Read from the source, because doctest passes over compiled functions.
        text = file.read_text(encoding="utf-8").replace('"""', "")
        examples = doctest.DocTestParser().get_doctest(text, dict(vars(module)), file.name, str(file), 0)
        assert doctest.DocTestRunner().run(examples).failed == 0


def first_program(name, window):
    """Runs a page's first block in an empty folder. Gives its `enemy`, and where that was in each frame."""
    page = ROOT / "docs" / name
    code = re.search(r"^```python\n(.*?)^```", page.read_text(encoding="utf-8"), re.S | re.M)[1]
    assert len(list(filter(None, code.splitlines()))) <= 10
    assert f"(docs/{name})" in prose(ROOT / "README.md")
    names, trail = {}, []
    window.on_frame = lambda: trail.append(names["enemy"].position)
    with tempfile.TemporaryDirectory() as empty, contextlib.chdir(empty):
        exec(blocks(page)[0], names)
    return names["enemy"], trail


def test_in_ten_lines_an_enemy_goes_round_a_wall_to_the_mouse(window):
    enemy, trail = first_program("getting-started.md", window)
    assert enemy.position == window.MOUSE
    assert max(y for x, y in trail) > 400


def test_in_ten_lines_an_enemy_steps_to_the_tile_under_the_mouse(window):
    enemy, trail = first_program("tiles.md", window)
    assert enemy.cell == (4, 0)
    assert min(x for x, y in trail) < 96


def test_in_ten_lines_an_enemy_walks_into_another_map(window, capsys):
    enemy, _ = first_program("atlas.md", window)
    assert enemy.place == ("inn", (40, 40))
    assert re.findall(r"^\w+", capsys.readouterr().out, re.M) == ["entered", "arrived"]


def test_in_ten_lines_an_enemy_jumps_onto_the_ledge_under_the_mouse(window):
    enemy, trail = first_program("side-views.md", window)
    assert trail[0][1] > 360
    assert enemy.position == (window.MOUSE[0], 360 - enemy.size[1] / 2)


def test_in_the_village_the_enemy_enters_the_inn_and_crosses_the_bridge(window):
    names, shown = {}, set()
    window.on_frame = lambda: shown.add(names["enemy"].map)
    exec(next(code for code in blocks(ROOT / "docs/atlas.md") if "load_atlas" in code.co_names), names)
    assert shown == {"town", "inn", "town:bridge"}


def test_in_the_sprite_game_the_guard_catches_the_player(window, capsys):
    exec(blocks(ROOT / "docs/getting-started.md")[1], {})
    assert "Caught!" in capsys.readouterr().out
