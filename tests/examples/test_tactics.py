"""Plays examples/tactics.py."""

import pygame
import pytest

from examples import tactics
from tests.examples.playing import click, play, press, start, window_after


@pytest.fixture
def game():
    return start(tactics)


def test_a_unit_steps_within_its_range_and_a_forest_takes_two_points(game):
    unit = game.units()[1, 4]
    click(game, unit.position)
    assert (game.moves[2, 4], game.moves[2, 3], game.moves[2, 6]) == (1, 2, 3)
    assert (3, 4) not in game.moves  # a rock
    assert (1, 6) not in game.moves  # a friend
    click(game, game.grid.center((9, 4)))
    assert not game.is_busy()
    click(game, game.grid.center((2, 6)))
    assert play(game, 3, lambda: not game.is_busy())
    assert (unit.cell, unit.data["moves"]) == ((2, 6), 1)


def test_the_enemy_is_hidden_until_it_comes_near(game):
    def seen():
        return [unit for unit in game.army("red") if game.seen[unit.cell[::-1]]]

    assert not seen()
    for _ in range(3):
        press(game, pygame.K_SPACE)
        assert play(game, 10, lambda: not game.to_play)
    assert seen()


def test_a_unit_strikes_a_neighbour_once_in_a_turn(game):
    near, far = game.army("red")[:2]
    near.position = game.grid.center((2, 4))
    for target in (game.units()[1, 4], far, near, near):
        click(game, target.position)
    assert (near.data["health"], far.data["health"]) == (2, 3)


@pytest.mark.heavy
def test_a_player_who_only_ends_turns_loses(game):
    for _ in range(20):
        press(game, pygame.K_SPACE)
        assert play(game, 10, lambda: not game.to_play)
        assert len(game.units()) == len(game.world.agents)
    assert (len(game.army("blue")), len(game.army("red"))) == (0, 4)


def test_a_click_in_the_window_lights_the_range(game, monkeypatch):
    screen = window_after(tactics, monkeypatch, pygame.MOUSEBUTTONDOWN, pos=(84, 224), button=1)
    assert screen.get_at((140, 224)).b > 140
