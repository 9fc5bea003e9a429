"""Plays examples/survivors.py."""

import numpy as np
import pygame
import pytest

from examples import survivors
from tests.examples.playing import play, press, start, window_after


def offsets(game, distance):
    near = game.world.agents_near(game.hero.position, distance, team="horde")
    return np.array([monster.position for monster in near]).reshape(-1, 2) - game.hero.position


@pytest.mark.heavy
def test_the_horde_surrounds_a_hero_who_stands_and_a_blast_drives_it_back():
    game = start(survivors)
    play(game, 13)
    assert len(game.world.agents) >= survivors.HORDE
    assert game.kills > 10
    assert game.health < 100
    x, y = offsets(game, 60).T
    assert np.histogram(np.arctan2(y, x), 8, (-np.pi, np.pi))[0].min() > 2
    press(game, pygame.K_SPACE)
    play(game, 1 / 60)
    assert len(offsets(game, 60)) > len(x) / 2
    play(game, 0.2)
    assert len(offsets(game, 60)) < len(x) / 4


@pytest.mark.heavy
def test_the_world_and_the_horde_keep_up_with_a_hero_who_runs():
    game = start(survivors)
    game.horde = 30
    first = game.world.level.bounds
    press(game, pygame.K_LEFT)
    for turn in range(30):  # in a zigzag, to get past the rocks
        game.held = {pygame.K_LEFT, pygame.K_UP if turn % 3 else pygame.K_DOWN}
        play(game, 1)
    assert game.hero.position[0] < first[0] - 500
    assert game.world.level.size == (first[2] - first[0], first[3] - first[1])
    assert len(offsets(game, survivors.FAR + 100)) >= 29
    assert {monster.order.kind for monster in game.world.agents[1:]} == {"follow"}


@pytest.mark.heavy
def test_space_in_the_window_draws_the_blast(monkeypatch):
    screen = window_after(survivors, monkeypatch, pygame.KEYDOWN, key=pygame.K_SPACE)
    assert screen.get_at((400 + survivors.BLAST - 2, 300)) == pygame.Color("violet")
