import math

import numpy as np
import pygame
import pytest

from ..small_maps import thing, write_map
from .hands import click, point_at, press, wait

YARD = """
..............
..............
.....###......
.....###......
.....###......
..............
..............
"""


@pytest.fixture
def app(start, tmp_path):
    return start(write_map(tmp_path / "yard.tmx", YARD, thing("start", 24, 56), thing("goal", 200, 50)))


def test_a_click_sends_everyone_along_funnel_paths_from_the_scheduler(app):
    world = app.screen.play.world
    wait(app, 0.2)
    searches = world.scheduler.searches
    click(app, (180, 56))
    wait(app, 8)
    assert world.scheduler.searches > searches
    assert {agent.method for agent in world.agents} == {"funnel"}
    assert max(math.dist(agent.position, (180, 56)) for agent in world.agents) < 25
    press(app, "m")
    assert {agent.method for agent in world.agents} == {"exact"}
    press(app, "e")
    wait(app, 2)
    assert max(math.dist(agent.position, (180, 56)) for agent in world.agents) > 25


@pytest.mark.heavy
def test_a_key_adds_500_agents_that_all_walk(start):
    app = start("sandbox")
    sandbox = app.screen.play
    wait(app, 0.1)
    before = len(sandbox.crowd)
    press(app, "n", "n")
    wait(app, 4)
    app.draw()
    assert len(sandbox.crowd) == before + 1000
    assert np.mean(np.hypot(*sandbox.world.velocities.T) > 1) > 0.9


def test_the_mouse_places_a_crate_and_takes_it_away(app):
    sandbox = app.screen.play
    for is_free in (False, True):
        click(app, (168, 56), pygame.BUTTON_RIGHT)
        assert sandbox.mesh.contains((168, 56)) == is_free


def test_crates_never_bury_the_player(start, tmp_path):
    app = start(write_map(tmp_path / "m.tmx", "### #.# ###"))
    for x, y in np.ndindex(4, 4):
        click(app, (18 + 4 * x, 18 + 4 * y), pygame.BUTTON_RIGHT)
    press(app, "n", "e", "c")
    app.draw()
    assert app.screen.play.mesh.contains(app.screen.play.thief.agent.position)


def test_the_comparison_follows_the_cursor_and_steps_through_the_methods(app):
    comparison = app.screen.comparison
    press(app, "x")
    point_at(app, (168, 24))
    seen = set()
    for _ in range(4):
        press(app, "m", "v")
        mesh, grid = comparison.results
        seen |= {mesh.method, grid.method}
        assert mesh.path.points[-1] == pytest.approx((168, 24), abs=0.2)
        assert grid.length >= mesh.length / (1 + mesh.excess)
        assert len(grid.explored) == grid.expanded > 0
    assert seen == {"exact", "funnel", "centroid", "astar", "jump", "dijkstra", "smooth"}
    press(app, "z")
    assert comparison.grid.cell_size == 8
    press(app, "c")
    assert comparison.results == []


def test_the_ghost_walks_the_grid_path_and_arrives_later(app):
    press(app, "c")
    click(app, (200, 50))
    ghost, thief = app.screen.comparison.ghost, app.screen.play.thief.agent
    while thief.state != "idle":
        wait(app, 0.03)
    assert app.screen.comparison.ghost is ghost
    wait(app, 1)
    assert (app.screen.comparison.ghost, ghost.position) == (None, thief.position)


@pytest.mark.parametrize("key", "tgfxb")
def test_each_view_shows_and_hides_at_once_however_slow_the_searches(app, key, monkeypatch):
    monkeypatch.setattr("game.rules.comparison.SHARE_OF_TIME", 1e-9)

    def picture():
        app.draw()
        return pygame.surfarray.array3d(app.window)[:, 60:480]  # between the table and the keys

    press(app, "c", "escape")
    before = picture()
    press(app, key)
    assert (picture() != before).any()
    press(app, key)
    assert (picture() == before).all()
