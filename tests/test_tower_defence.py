"""Plays examples/tower_defence.py."""

import pygame
import pytest

from examples import tower_defence
from examples.tower_defence import MAP, PRICE, Game


@pytest.fixture
def game():
    game = Game(MAP)
    game.world.scheduler.budget_steps = 10**6
    return game


def play(game, seconds):
    for _ in range(seconds * 10):
        game.update(0.1)


def test_without_towers_the_creeps_arrive(game):
    play(game, 14)
    assert game.lives < 8
    assert game.kills == 0


def test_towers_kill_the_creeps(game):
    for square in [(240, 176), (240, 272), (368, 176), (368, 272), (176, 144)]:
        game.click(*square)
    assert (len(game.world.obstacles), game.gold) == (5, 0)
    game.click(560, 80)
    assert game.message == "Not enough gold"
    play(game, 14)
    assert game.kills > 8
    assert game.lives == 10


def test_a_tower_may_narrow_the_pass_but_not_close_it(game):
    game.click(300, 200)
    game.click(300, 240)
    assert (list(game.towers), game.message) == ([(304, 208)], "That would block the way")
    game.click(300, 200)
    game.click(300, 240)
    assert (list(game.towers), game.gold) == ([(304, 240)], 50 - PRICE)


@pytest.mark.parametrize("place", [(300, 100), (16, 80), (592, 208)], ids=["wall", "spawn", "base"])
def test_no_tower_stands_on(game, place):
    game.click(*place)
    assert not game.world.obstacles


def test_a_click_in_the_window_builds_a_tower(monkeypatch):
    events = [
        pygame.event.Event(pygame.QUIT),
        pygame.event.Event(pygame.MOUSEBUTTONDOWN, pos=(70, 70), button=1),
    ]
    monkeypatch.setattr(pygame.display, "flip", lambda: events and pygame.event.post(events.pop()))
    tower_defence.main()
    assert pygame.display.get_surface().get_at((80, 80)) == pygame.Color("white")
