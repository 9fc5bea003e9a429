"""Plays examples/village.py."""

import math

import pygame
import pytest

from examples import village
from tests.examples.playing import play, press, release, start, window_after

LEFT, RIGHT, UP, DOWN = pygame.K_LEFT, pygame.K_RIGHT, pygame.K_UP, pygame.K_DOWN


@pytest.fixture
def game():
    return start(village)


def walk(game, key, until):
    press(game, key)
    assert play(game, 5, until)
    release(game, key)


def dog_catches_up(game):
    def is_near():
        return game.dog.map == game.map and math.dist(game.dog.position, game.player.center) < 40

    return play(game, 5, is_near)


@pytest.mark.heavy
def test_the_dog_follows_into_the_inn_and_up_the_stairs(game):
    walk(game, RIGHT, lambda: game.player.centerx > 170)
    walk(game, UP, lambda: game.map == "inn")
    walk(game, UP, lambda: game.player.centery < 220)
    assert dog_catches_up(game)
    walk(game, RIGHT, lambda: game.player.centerx > 330)
    walk(game, UP, lambda: game.player.centery < 165)
    walk(game, LEFT, lambda: game.player.centerx < 215)
    walk(game, UP, lambda: game.player.centery < 60)
    assert game.hero.map == "inn:loft"
    assert dog_catches_up(game)


@pytest.mark.heavy
def test_the_player_goes_over_the_bridge_and_under_it(game):
    walk(game, RIGHT, lambda: game.player.centerx > 400)
    assert game.hero.map == "town:bridge"
    walk(game, RIGHT, lambda: game.player.centerx > 600)
    assert game.hero.map == "town"
    assert dog_catches_up(game)
    game.player.center = game.spots["river"].point
    walk(game, UP, lambda: game.map != "town" or game.player.centery < 100)
    assert game.hero.map == "town"
    assert dog_catches_up(game)


@pytest.mark.heavy
def test_each_villager_keeps_to_its_round_and_some_stop_to_talk(game):
    talkers = set()
    for time in range(len(village.TIMES)):
        talking = lambda: talkers.update(v for v in game.villagers if v.state == "paused")  # noqa: E731
        play(game, (time + 1) * village.PERIOD - 0.5 - game.clock, talking)
        for villager in game.villagers:
            spot = game.spots[village.ROUNDS[villager.data.name][time]]
            assert villager.map == spot.map
            assert math.dist(villager.position, spot.point) < 2 * village.TILE
    assert len(talkers) >= 2


def test_a_villager_stands_still_to_talk_and_then_goes_on(game):
    farmer = game.villagers[1]
    play(game, 0.5)
    game.map, game.player.center = farmer.map, (180, 80)
    farmer.position = (130, 80)
    press(game, pygame.K_SPACE)
    play(game, village.TALK - 0.2)
    assert farmer.position == (130, 80)
    assert play(game, 1, lambda: math.dist(farmer.position, (130, 80)) > 20)


@pytest.mark.heavy
def test_the_bell_calls_everybody_to_the_well_and_then_they_go_on(game):
    play(game, 1)
    press(game, pygame.K_b)
    came, well = set(), game.spots["well"]

    def all_came():
        came.update(v for v in game.villagers if v.map == well.map and math.dist(v.position, well.point) < 70)
        return len(came) == len(game.villagers)

    assert play(game, 18, all_came)
    assert play(game, 5, lambda: all(villager.order.kind == "wander" for villager in game.villagers))


def test_the_town_and_the_player_are_drawn_in_the_window(monkeypatch):
    screen = window_after(village, monkeypatch, pygame.KEYDOWN, key=pygame.K_b)
    assert screen.get_at((108, 236)) == pygame.Color("blue3")
    assert screen.get_at((400, 20)).b > 180 > screen.get_at((400, 250)).b  # the river, and the bridge
