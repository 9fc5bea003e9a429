import math

import numpy as np
import pygame
import pytest

from ..small_maps import thing, write_map
from .hands import click, point_at, post, press, right_drag, wait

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
        return pygame.surfarray.array3d(app.window)[:, 60:470]  # between the table and the keys

    press(app, "c", "escape")
    before = picture()
    press(app, key)
    assert (picture() != before).any()
    press(app, key)
    assert (picture() == before).all()


def test_a_selected_group_takes_queued_orders_in_formation_and_stays(app):
    sandbox = app.screen.play
    sandbox.add_batch(2)
    wait(app, 0.1)
    for number, agent in enumerate(sandbox.crowd):
        agent.position = (20 + 14 * number, 16) if number < 3 else (200, 100)
    home = sandbox.thief.agent.position
    press(app, "2")
    right_drag(app, (70, 34), (2, 2))
    assert set(sandbox.group) == set(sandbox.crowd[:3])
    press(app, "tab", "c")
    click(app, (180, 24))
    assert math.dist(app.screen.comparison.results[0].path.points[0], sandbox.group[0].position) < 5
    post(pygame.KEYDOWN, key=pygame.K_LSHIFT)
    click(app, (180, 90))
    assert [len(agent.queue) for agent in sandbox.group] == [1, 1, 1]
    wait(app, 14)
    app.draw()
    places = np.array([agent.position for agent in sandbox.group])
    assert places.mean(axis=0) == pytest.approx((180, 90), abs=4)
    assert np.ptp(places[:, 1]) < 8 < 20 < np.ptp(places[:, 0])
    assert sandbox.thief.agent.position == home
    press(app, "e")
    assert not sandbox.group
    assert all(agent.order for agent in sandbox.crowd)


def costs_to(app, goal):
    """The cost of each path that the comparison shows, with every method."""
    point_at(app, goal)
    costs = []
    for _ in range(4):
        press(app, "m", "v")
        assert all(outcome.path.complete for outcome in app.screen.comparison.results)
        costs += [outcome.cost for outcome in app.screen.comparison.results]
    app.draw()
    return np.array(costs)


def test_paint_changes_both_paths_and_the_pace_until_it_is_wiped(app):
    sandbox = app.screen.play
    plain = costs_to(app, (200, 56))
    press(app, "3")
    right_drag(app, (168, 4), (168, 108))
    assert len(sandbox.world.terrain) == 7
    assert (costs_to(app, (200, 56)) > plain + 40).all()
    assert sandbox.pace((168, 56)) < 0.5
    press(app, "4")
    right_drag(app, (168, 4), (168, 108))
    assert [area.name for area in sandbox.world.terrain] == ["road"] * 7
    assert (costs_to(app, (200, 56)) < plain).all()
    right_drag(app, (168, 4), (168, 108))
    click(app, (104, 56), pygame.BUTTON_RIGHT)  # a wall
    assert not sandbox.world.terrain
    assert costs_to(app, (200, 56))[1::2] == pytest.approx(plain[1::2])


def test_digging_opens_a_straight_way_for_both_paths(app):
    press(app, "5")
    right_drag(app, (-5, 56), (200, 56))
    assert len(app.screen.play.world.floors) == 3
    assert costs_to(app, (200, 56)) == pytest.approx(176, abs=3)


@pytest.mark.parametrize("name", ["hexagonal_x_even", "hexagonal_y_odd"])
def test_the_tools_and_the_comparison_work_on_hexagons(start, name):
    app = start(f"tests/tiled/forms/{name}.tmx")
    sandbox, grid = app.screen.play, app.screen.comparison.grid
    centres = [grid.center((x, y)) for y, x in np.ndindex(grid.open.shape)]
    assert not grid.open.all()
    press(app, *"----5")
    for centre in centres:
        click(app, centre, pygame.BUTTON_RIGHT)
    assert grid.open.all()
    sandbox.thief.agent.position = centres[0]
    plain = costs_to(app, centres[-1])
    press(app, "3")
    for centre in centres:
        click(app, centre, pygame.BUTTON_RIGHT)
    assert {len(area.shape.exterior.coords) - 1 for area in sandbox.world.terrain} == {6}
    assert costs_to(app, centres[-1])[1::2] == pytest.approx(4 * plain[1::2], rel=0.05)
