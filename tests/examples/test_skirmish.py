"""Plays examples/skirmish.py."""

import numpy as np
import pygame
import pytest

from examples import skirmish
from tests.examples.playing import click, drag, play, press, start, window_after


@pytest.fixture
def game():
    return start(skirmish)


def test_a_box_selects_only_blue_units_inside_it(game):
    drag(game, (70, 400), (0, 0))
    assert [unit.position[0] for unit in game.selected] == [60] * 6
    drag(game, (0, 0), (959, 599))
    assert len(game.selected) == 30


@pytest.mark.heavy
def test_a_squad_takes_queued_orders_and_ends_in_a_line(game):
    drag(game, (0, 0), (70, 400))
    press(game, pygame.K_2)
    click(game, (60, 100), pygame.BUTTON_RIGHT)
    press(game, pygame.K_LSHIFT)
    click(game, (300, 100), pygame.BUTTON_RIGHT)
    assert all(len(unit.queue) == 1 for unit in game.selected)
    assert play(game, 20, lambda: all(unit.order is None for unit in game.selected))
    places = np.array([unit.position for unit in game.selected])
    assert places.mean(axis=0) == pytest.approx((300, 100), abs=3)
    assert np.ptp(places[:, 0]) < 10 < 60 < np.ptp(places[:, 1])


@pytest.mark.heavy
def test_the_army_crosses_by_a_bridge_and_takes_the_castle(game):
    def buildings():
        for x, y in game.world.positions:
            assert not 440.1 < x < 489.9 or 129.9 < y < 200.1 or 429.9 < y < 500.1
        return len(game.buildings)

    drag(game, (0, 0), (400, 599))
    click(game, (580, 380), pygame.BUTTON_RIGHT)
    play(game, 25, lambda: not buildings())
    assert len(game.army("red")) < 16
    for building, left in [((710, 300), 1), ((880, 300), 0)]:
        click(game, building, pygame.BUTTON_RIGHT)
        assert play(game, 60, lambda left=left: buildings() == left)
    assert 0 < len(game.army("blue")) < 30


@pytest.mark.heavy
def test_a_soldier_that_is_lured_away_goes_back_to_its_post(game):
    bait, soldier = game.army("blue")[0], game.army("red")[1]
    for unit in set(game.world.agents) - {bait, soldier}:
        unit.remove()
    game.buildings.clear()  # so that nobody is recruited
    soldier.position, bait.position = (380, 560), (280, 560)
    bait.go_to((10, 560))
    bait.data["reach"], trail = 0, []
    play(game, 9, lambda: trail.append(soldier.position[0]))
    assert min(trail) == pytest.approx(380 - skirmish.LEASH, abs=5)
    assert soldier.position == (380, 560)


def test_a_click_in_the_window_rings_a_unit(monkeypatch):
    screen = window_after(skirmish, monkeypatch, pygame.MOUSEBUTTONDOWN, pos=(60, 260), button=1)
    assert pygame.Color("white") in [screen.get_at((x, 260)) for x in range(50, 56)]
