"""Plays examples/colony.py."""

import pygame
import pytest

from examples import colony
from tests.examples.playing import click, drag, play, press, start, window_after


@pytest.fixture
def game(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    return start(colony)


def mark_a_tunnel(game):
    """Five cells in a row, of which only the first can be reached."""
    drag(game, colony.square((18, 11)).center, colony.square((22, 11)).center)


@pytest.mark.heavy
def test_colonists_dig_a_tunnel_and_haul_the_stone_home(game):
    mark_a_tunnel(game)
    assert list(game.jobs.values()) == ["dig"] * 5
    assert play(game, 60, lambda: game.stock == 5)
    assert game.world.find_path(colony.STORE.center, colony.square((22, 11)).center, colony.RADIUS)


@pytest.mark.heavy
def test_a_felled_tree_pays_for_one_wall(game):
    tree, wall = colony.square(min(game.trees)).center, colony.square((14, 11)).center
    drag(game, tree, tree)
    assert play(game, 20, lambda: game.stock == 1)
    assert game.world.obstacle_at(tree) is None
    click(game, wall, pygame.BUTTON_RIGHT)
    click(game, colony.square((15, 11)).center, pygame.BUTTON_RIGHT)
    assert (game.jobs, game.stock) == ({(14, 11): "build"}, 0)
    assert play(game, 10, lambda: game.world.obstacle_at(wall))


@pytest.mark.heavy
def test_a_new_game_finishes_the_work_of_a_saved_one(game):
    mark_a_tunnel(game)
    drag(game, (0, 0), (100, 200))
    jobs = len(game.jobs)
    assert play(game, 20, lambda: game.stock and any(each.data["load"] for each in game.world.agents))
    press(game, pygame.K_F5)
    loaded = start(colony)
    press(loaded, pygame.K_F9)
    assert loaded.world.positions == pytest.approx(game.world.positions)
    assert loaded.jobs == game.jobs != {}
    assert play(loaded, 60, lambda: loaded.stock == jobs)
    assert len(loaded.world.obstacles) == 30 - (jobs - 5) < 30


def test_f5_in_the_window_saves(game, monkeypatch):
    press(game, pygame.K_F9)  # there is nothing to load yet
    window_after(colony, monkeypatch, pygame.KEYDOWN, key=pygame.K_F5)
    assert colony.SAVE.exists()
