import json
import math

import pygame
import pytest

from game.screens.sandbox import SandboxScreen
from game.screens.title import TitleScreen

from ..small_maps import thing, write_map
from .hands import click, post, press, wait

ROOM = "###### #....# #....# ######"


def test_the_title_leads_to_each_level_and_back(start):
    app = start()
    for key, name in zip("12345", ["gallery", "garden", "vault", "towers", "sandbox"], strict=True):
        press(app, key)
        assert app.stage.file.stem == name
        press(app, "escape", "down", "down", "return")
        assert isinstance(app.screen, TitleScreen)
    app.draw()
    post(pygame.MOUSEBUTTONDOWN, pos=app.screen.menu._boxes[-1].center, button=1)
    app.run()
    assert not app.is_running


def test_pause_stops_time_and_restart_turns_it_back(start):
    app = start("gallery")
    home = app.screen.play.thief.agent.position
    click(app, (200, 330))
    press(app, "p")
    paused = app.screen.play.world.positions
    wait(app, 1)
    assert (app.screen.play.world.positions == paused).all()
    press(app, "p")
    wait(app, 1)
    assert math.dist(app.screen.play.thief.agent.position, home) > 60
    press(app, "r")
    assert app.screen.play.thief.agent.position == home


def test_a_drag_moves_the_player_unless_it_began_on_a_menu(start):
    app = start()
    post(pygame.MOUSEBUTTONDOWN, pos=app.screen.menu._boxes[0].center, button=1)
    app.frame(0.01)
    thief = app.screen.play.thief.agent
    for goal in (None, pytest.approx((100, 300), abs=5)):
        post(pygame.MOUSEMOTION, pos=app.screen.camera.to_screen((100, 300)), buttons=(1, 0, 0))
        app.update(0)
        assert thief.goal == goal
        click(app, thief.position)


@pytest.mark.parametrize("size", [(1, 1), (200, 900), (640, 360), (2560, 1440)])
def test_the_camera_follows_and_zooms_in_any_window(start, size):
    app = start("garden")
    pygame.display.set_mode(size)
    press(app, *"ctgfxb")
    app.draw()
    camera, thief = app.screen.camera, app.screen.play.thief.agent
    thief.position = (610, 340)
    zooms = set()
    for turn in (99, -99):
        post(pygame.MOUSEWHEEL, y=turn)
        wait(app, 2)
        app.draw()
        zooms.add(camera.zoom)
        assert pygame.Rect(-1, -1, size[0] + 3, size[1] + 3).collidepoint(camera.to_screen(thief.position))
    assert len(zooms) == 2


def test_a_dropped_map_opens_and_a_dropped_picture_is_refused(start, tmp_path):
    app = start(radius=3)
    file = write_map(tmp_path / "forêt 地図 🗝.tmx", ROOM)
    post(pygame.DROPFILE, file=str(file))
    app.frame(0.01)
    assert (type(app.screen), app.screen.play.thief.agent.radius) == (SandboxScreen, 3)
    post(pygame.DROPFILE, file="assets/art/gem.png")
    app.frame(0.01)
    assert (app.stage.file, "gem.png" in app.notice) == (file, True)


def test_saving_reloads_and_a_broken_save_keeps_the_last_good_map(start, tmp_path):
    file = write_map(tmp_path / "m.tmx", ROOM)
    app = start(file)
    for spoil in (lambda: file.write_text("<map"), file.unlink, lambda: write_map(file, "## ##")):
        screen = app.screen
        spoil()
        wait(app, 3)
        app.draw()
        assert (app.screen, "m.tmx" in app.notice, "Reloaded" in app.notice) == (screen, True, False)
    write_map(file, ROOM + " #....#", thing("player", 24, 24), thing("gem", 70, 24))
    wait(app, 0.5)
    assert (app.screen.play.gem_count, app.notice) == (1, "Reloaded m.tmx")


def test_a_reloaded_sandbox_keeps_its_crowd_and_its_crates(start, tmp_path):
    file = write_map(tmp_path / "m.tmx", "######## #......# #......# #......# ########")
    app = start(file)
    wait(app, 0.5)
    world = app.screen.play.world
    app.screen.play.barricades.drop((24, 24))
    agents, crates = world.agents, world.obstacles
    write_map(file, "######## #...#..# #......# #......# ########")
    wait(app, 0.5)
    app.draw()
    assert (app.notice, app.screen.play.world) == ("Reloaded m.tmx", world)
    assert (world.agents, world.obstacles, len(crates)) == (agents, crates, 1)
    assert not app.screen.play.mesh.contains((72, 24))


def test_collision_and_scale_reach_the_loader(start, tmp_path):
    app = start(write_map(tmp_path / "m.tmx", ROOM, layer="Rocks"), collision=["Rocks"], scale=3)
    assert app.screen.play.setting.level.walkable.bounds == (48, 48, 240, 144)
    assert app.screen.play.thief.agent.radius == 15


def play_briefly(app):
    sandbox = app.screen.play
    thief = sandbox.thief.agent
    places = [sandbox.mesh.random_point(sandbox.rng) for _ in range(20)]
    path = max(sandbox.mesh.find_paths(thief.position, places, partial=True), key=lambda path: path.length)
    sandbox.send(path.points[-1])
    press(app, *"ctgfx")
    wait(app, 0.5)
    app.draw()
    assert math.dist(thief.position, path.points[0]) > 0


def test_the_worked_example_opens_by_name_with_its_path_on_show(start):
    app = start("worked_example")
    press(app, "c")
    objects = app.stage.setting.level.objects
    ends = app.screen.comparison.results[0].path.points
    assert (ends[0], ends[-1]) == (objects["start"].position, objects["goal"].position)
    play_briefly(app)


@pytest.mark.heavy
@pytest.mark.parametrize("folder", ["forms", "real"])
def test_every_loadable_map_plays(start, testdata, folder):
    folder = testdata / "tiled" / folder
    cases = [case for case in json.loads((folder / "expected.json").read_bytes()) if "error" not in case]
    assert cases
    for case in cases:
        print(case["map"])
        options = {"size": (480, 300), "collision": case.get("collision")}
        app = start(folder / case["map"], **options)
        if app.stage.options.view == "side":
            app.frame(0.01)
            app = start(folder / case["map"], **options, view="top")
        play_briefly(app)


def test_it_shows_a_map_s_warning_and_the_layers_that_block_nothing(start, monkeypatch):
    shown = []
    monkeypatch.setattr("game.view.hud.Hud.footnote", lambda hud, text: shown.append(text))
    app = start("tests/tiled/intent/unmarked_trees.tmx")
    assert "no mark says so: Trees" in app.notice
    assert shown[-1] == "Layers that block nothing: Ground, Trees"
    app = start("tests/tiled/intent/unmarked_trees.tmx", block=["Trees"])
    assert (app.notice, shown[-1]) == ("", "Layers that block nothing: Ground")
