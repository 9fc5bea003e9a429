import pygame
import pytest

import trinav
from game.layers import LayerChoice
from game.main import main
from game.screens.layers import LayersScreen
from game.screens.sandbox import SandboxScreen
from game.stage import Options

from ..small_maps import write_map
from ..tiled import maps
from .hands import post, press

ROOM = "###### #....# #....# ######"
TREES = "tests/tiled/intent/unmarked_trees.tmx"
pytestmark = pytest.mark.filterwarnings("error::trinav.MapWarning")


def drop(app, file):
    post(pygame.DROPFILE, file=str(file))
    app.frame(0.01)
    return app.screen.choice


def tick(app, name):
    post(pygame.MOUSEBUTTONDOWN, pos=app.screen.boxes[name].center, button=1)
    app.frame(0.01)


def level_of(line):
    names = {"trinav": trinav}
    exec(line, names)
    return names["level"]


def test_a_refused_map_is_mended_by_a_tick_and_the_copied_line_loads_the_same(start, tmp_path, capsys):
    app = start(scale=2)
    choice = drop(app, write_map(tmp_path / "forêt.tmx", ROOM, layer="Layer 1"))
    assert "nothing in it is marked" in choice.message
    before = pygame.surfarray.array3d(app.window)[400:, :300]
    tick(app, "Layer 1")
    assert (pygame.surfarray.array3d(app.window)[400:, :300] != before).any()
    press(app, "c", "return")
    level = app.screen.play.setting.level
    assert level.walkable.bounds == (32, 32, 160, 96)
    assert level_of(capsys.readouterr().out).walkable.equals(level.walkable)


def test_a_map_in_doubt_gives_a_line_without_a_warning_either_way(start):
    app = start()
    choice = drop(app, TREES)
    assert "no mark says so: Trees" in choice.message
    areas = []
    for is_ticked in (False, True, False):
        assert choice.is_ticked("Trees") == is_ticked
        areas.append(level_of(choice.line).walkable.area)
        tick(app, "Trees")
    assert areas[0] == areas[2] > areas[1]


def test_a_choice_that_leaves_no_floor_cannot_be_played_until_it_is_undone(start):
    app = start()
    choice = drop(app, TREES)
    tick(app, "Ground")
    press(app, "return")
    assert isinstance(app.screen, LayersScreen)
    assert "nothing left to walk on" in choice.message
    press(app, "space", "return")
    assert isinstance(app.screen, SandboxScreen)


@pytest.mark.parametrize("size", [(1, 1), (200, 900), (960, 540)])
def test_a_key_opens_the_list_where_a_marked_layer_can_be_unticked(start, tmp_path, size):
    app = start(write_map(tmp_path / "m.tmx", ROOM), size)
    press(app, "l")
    app.draw()
    assert app.screen.choice.count("Collision") == 16
    press(app, "space", "return")
    assert app.screen.play.setting.level.walkable.area == 96 * 64


@pytest.mark.parametrize(
    ("layer", "screen"), [("Layer 1", LayersScreen), ("Trees", LayersScreen), ("Collision", SandboxScreen)]
)
def test_the_command_opens_the_list_only_when_it_is_needed(tmp_path, monkeypatch, layer, screen):
    shown = []
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setattr("game.app.App.run", lambda app, frames: shown.append(type(app.screen)))
    monkeypatch.setattr("pygame.quit", lambda: None)
    assert main([str(write_map(tmp_path / "m.tmx", ROOM, layer=layer))]) == 0
    assert shown == [screen]


def test_a_backdrop_that_is_left_ticked_is_named_in_the_line(tmp_path):
    backdrop = maps.layer("walls", [[1] * 4, [1, 1, 0, 0], [0] * 4])
    file = maps.write(tmp_path, backdrop, maps.objects("Collision", maps.rect(120, 90, 8, 6)))
    choice = LayerChoice(file, Options())
    assert "backdrop" in choice.message
    assert level_of(choice.line).walkable.area == 6 * 1024 - 48
