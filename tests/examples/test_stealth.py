"""Plays examples/stealth.py."""

import math

import pygame
import pytest

from examples import stealth
from tests.examples.playing import click, play, press, release, start, window_after


@pytest.fixture
def game():
    return start(stealth)


def test_the_keys_walk_the_thief_up_to_a_wall(game):
    press(game, pygame.K_LEFT)
    play(game, 1)
    release(game, pygame.K_LEFT)
    play(game, 0.1)
    assert game.thief.position == pytest.approx((32 + stealth.RADIUS, 416), abs=0.1)
    assert game.thief.state == "idle"


@pytest.mark.parametrize(("stone", "heard"), [((144, 368), True), ((40, 400), False)])
def test_noise_goes_round_walls_and_not_through_them(game, stone, heard):
    guard = game.guards[0]
    guard.position, game.thief.position = (48, 336), (144, 416)
    assert math.dist(guard.position, stone) < stealth.NOISE
    click(game, stone)
    assert not game.noise.is_empty
    assert (guard.order.kind == "go_to") == heard


@pytest.mark.heavy
def test_a_guard_catches_a_thief_in_its_cone_and_goes_back_to_its_round(game):
    game.thief.position = (200, 280)
    assert play(game, 5, lambda: game.caught)
    assert game.thief.position == stealth.START
    assert play(game, 5, lambda: game.guards[0].order and game.guards[0].order.kind == "patrol")


@pytest.mark.heavy
def test_a_guard_that_heard_a_noise_goes_on_with_its_round_where_it_left_it(game):
    guard = game.guards[0]
    assert play(game, 15, lambda: guard.goal == (736, 336))
    game.make_noise((640, 272))
    assert play(game, 5, lambda: guard.order.kind == "patrol" and guard.goal)
    assert guard.goal == (736, 336)


def test_space_takes_cover(game):
    watcher = game.guards[0].position
    game.thief.position = (300, 272)
    assert game.world.line_of_sight(watcher, game.thief.position)
    press(game, pygame.K_SPACE)
    assert play(game, 2, lambda: game.thief.state == "idle")
    assert not game.world.line_of_sight(watcher, game.thief.position)


@pytest.mark.heavy
def test_a_guard_unlocks_the_vault_and_it_shuts_behind_him(game):
    assert play(game, 8, lambda: game.door.is_open)
    assert play(game, 8, lambda: not game.door.is_open)
    assert game.guards[2].position[1] > 224


@pytest.mark.heavy
def test_the_gem_takes_the_key(game):
    while game.guards:
        game.guards.pop().remove()
    for goal, loot in [(stealth.GEM, 2), (stealth.KEY, 1), (stealth.GEM, 0), (stealth.START, 0)]:
        game.thief.go_to(goal)
        play(game, 12)
        assert len(game.loot) == loot
    assert game.message == "You got away with the gem"


def test_a_stone_is_drawn_in_the_window(monkeypatch):
    screen = window_after(stealth, monkeypatch, pygame.MOUSEBUTTONDOWN, pos=(150, 420), button=1)
    assert screen.get_at((200, 420)).b > screen.get_at((300, 420)).b
