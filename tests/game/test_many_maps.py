"""The demo on a folder of maps, on storeys and on a side view."""

import math

import pygame
import pytest

from game.layers import LayerChoice
from game.screens.side import ARCS, SideScreen

from ..tiled.maps import exit_at, mark_at, objects, rect, room, write
from .hands import click, hold, point_at, post, press, see_whole_map, wait

VILLAGE = "tests/tiled/village"
pytestmark = pytest.mark.filterwarnings("error::trinav.MapWarning")


def drop(app, file):
    post(pygame.DROPFILE, file=str(file))
    app.frame(0.01)
    return app.screen.play


def test_a_dropped_folder_is_walked_through(start):
    app = start()
    play = drop(app, VILLAGE)
    see_whole_map(app)
    click(app, (432, 112))  # the inn's door, over the bridge
    shown = []
    for _ in range(60):
        wait(app, 0.1)
        shown += [play.setting.name] if play.setting.name not in shown[-1:] else []
    assert shown == ["town", "town:deck", "town", "inn"]
    press(app, "c")
    app.draw()
    point_at(app, (200, 56))
    assert [outcome.path.points[-1] for outcome in app.screen.comparison.results] == [
        pytest.approx((200, 56), abs=16)
    ] * 2
    play.thief.agent.position = (112, 100)
    hold(app, "down", 0.45)
    assert play.setting.name == "town"
    press(app, "j")
    assert play.setting.name == "town:deck"


def test_a_sandbox_goes_on_when_one_map_of_its_folder_is_saved(start, tmp_path):
    room(tmp_path, "a.tmx", exit_at(48, 80, map="b"))
    room(tmp_path, "b.tmx", exit_at(48, 80, map="a"))
    app = start(tmp_path)
    play = app.screen.play
    press(app, "j")
    wait(app, 0.2)
    play.barricades.drop((120, 60))
    agents, crates = play.atlas.agents, play.world.obstacles
    room(tmp_path, "c.tmx", exit_at(48, 80, map="b"))
    room(tmp_path, "b.tmx", exit_at(48, 80, map="a"), exit_at(208, 80, map="c"), walls=[(0, 160, 64, 32)])
    wait(app, 0.5)
    app.draw()
    assert (app.screen.play, play.setting.name) == (play, "b")
    assert (play.atlas.agents, play.world.obstacles, len(crates)) == (agents, crates, 1)
    assert not play.mesh.contains((32, 176))
    play.send((208, 80))
    wait(app, 4)
    assert play.setting.name == "c"
    (tmp_path / "c.tmx").unlink()
    wait(app, 0.5)
    assert app.screen.play.setting.names == ["a", "b"]


def test_a_folder_opens_where_it_has_a_start_or_else_the_most_exits(start, tmp_path):
    room(tmp_path, "attic.tmx", exit_at(48, 80, map="town"))
    room(tmp_path, "town.tmx", exit_at(48, 80, map="attic"), exit_at(208, 80, map="well"))
    room(tmp_path, "well.tmx", exit_at(48, 80, map="town"))
    assert start(tmp_path).screen.play.thief.agent.map == "town"
    room(tmp_path, "well.tmx", exit_at(48, 80, map="town"), rect(150, 90, 20, 20, name="Start", type="spot"))
    assert start(tmp_path).screen.play.thief.agent.place == ("well", (160, 100))


def test_a_side_view_compares_the_navmesh_and_the_grid_for_a_body_that_flies(start):
    app = start("examples/maps/cave.tmx", block=["Crates"])
    press(app, "c")
    see_whole_map(app)
    point_at(app, (400, 60))
    ends = [outcome.path.points[-1] for outcome in app.screen.comparison.results]
    assert ends == [pytest.approx((400, 60), abs=2)] * 2
    press(app, "k")
    assert isinstance(app.screen, SideScreen)


def test_naming_platforms_makes_a_side_view(start, tmp_path):
    file = write(tmp_path, objects("Collision", rect(0, 80, 128, 16)), objects("Palms", rect(40, 40, 50, 4)))
    app = start(file, platforms=["Palms"])
    assert app.screen.play.ledges.ground_under((60, 20)) == (60, 27)
    choice = LayerChoice(file, app.stage.options)
    assert choice.line.endswith('platforms=["Palms"], view="side")')
    choice.toggle("Palms")
    assert choice.line.endswith('tmx", block=["Palms"], view="side")')


def test_a_folder_without_maps_gives_a_notice(start, tmp_path):
    app = start("sandbox")
    drop(app, tmp_path)
    assert "no Tiled map" in app.notice


def test_every_gem_of_the_towers_can_be_taken(start):
    app = start("towers")
    heist = app.screen.play
    for guard in heist.guards:
        guard.agent.remove()
    heist.guards.clear()
    places = [(name, at) for goals in (heist.gems_in, heist.exits_in) for name in goals for at in goals[name]]
    for place in places:
        heist.thief.agent.go_to(place, queue=True)
    while not heist.outcome and heist.time < 90:
        wait(app, 1)
    assert (heist.outcome, heist.gems_left) == ("won", 0)


def test_a_guard_sees_nobody_under_the_bridge_but_follows_down_the_stairs(start):
    app = start("towers")
    heist, thief = app.screen.play, app.screen.play.thief.agent
    (guard,) = heist.guards[:] = [each for each in heist.guards if each.agent.map == "towers:upstairs"]
    thief.position, guard.agent.position = (290, 96), (300, 96)
    wait(app, 0.5)
    assert guard.mood == "patrol"
    thief.place, guard.agent.position, guard.facing = ("towers:upstairs", (48, 40)), (100, 40), math.pi
    guard.agent.stop()
    wait(app, 0.6)
    thief.go_to(("towers", (120, 170)))
    wait(app, 6)
    assert (heist.outcome, guard.agent.map) == ("lost", "towers")


def test_a_side_view_marks_its_ledges_again_as_the_jump_changes(start, tmp_path):
    ground, shelf = objects("Ground", rect(0, 288, 320, 32)), objects("Platforms", rect(96, 160, 96, 8))
    app = start()
    play = drop(
        app,
        write(tmp_path, ground, shelf, objects("Things", mark_at(40, 200, "player")), width=10, height=10),
    )
    assert isinstance(app.screen, SideScreen)
    assert [round(line.bounds[1]) for line in play.unreachable] == [160]
    press(app, "2", "2")  # from 108 px to 147 px, for a shelf at 128 px
    assert not play.unreachable
    see_whole_map(app)
    click(app, (140, 120))
    wait(app, 3)
    app.draw()
    assert play.agent.position == pytest.approx((140, 147), abs=2)
    with_jumps = pygame.image.tobytes(app.window.subsurface(0, 0, 960, 400), "RGB")
    press(app, "t")
    app.draw()
    arcs = bytes(ARCS)
    assert (
        arcs in with_jumps,
        arcs in pygame.image.tobytes(app.window.subsurface(0, 0, 960, 400), "RGB"),
    ) == (True, False)
    press(app, "1", "1")
    assert [round(line.bounds[1]) for line in play.traps] == [288]
