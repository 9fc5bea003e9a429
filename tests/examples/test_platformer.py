"""Plays examples/platformer.py."""

import pygame
import pytest

from examples import platformer
from tests.examples.playing import play, press, release, start, window_after

LEFT, RIGHT, UP, DOWN, JUMP = pygame.K_LEFT, pygame.K_RIGHT, pygame.K_UP, pygame.K_DOWN, pygame.K_SPACE


@pytest.fixture
def game():
    return start(platformer)


def hold(game, keys, until):
    for key in keys:
        press(game, key)
    assert play(game, 5, until, fps=60)
    for key in keys:
        release(game, key)


def chase(game, enemy, place):
    """Where one enemy is, and what it does, in each frame until it has caught a player who stands still."""
    while game.enemies:
        if (other := game.enemies.pop()) is not enemy:
            other.remove()
    game.enemies.append(enemy)
    game.player.put(place)
    game.clock, trail = platformer.SAFE, []
    assert play(game, 20, lambda: trail.append((enemy.position, enemy.action)) or game.caught, fps=60)
    return trail[:-1]


@pytest.mark.heavy
def test_the_player_climbs_jumps_and_drops_by_its_own_physics(game):
    player, body = game.player, game.player.rect
    game.clock = -100  # the enemies wait
    game.goblins[2].position = (48, 400)
    hold(game, [RIGHT], lambda: body.centerx > 172)
    hold(game, [UP], lambda: body.bottom == 128 and player.on_ground)
    hold(game, [RIGHT], lambda: body.centerx > 240)
    hold(game, [RIGHT, JUMP], lambda: body.centerx > 330)
    hold(game, [], lambda: player.on_ground)
    assert body.bottom == 128
    hold(game, [DOWN], lambda: body.bottom > 140)
    hold(game, [], lambda: player.on_ground)
    assert (body.bottom, game.caught) == (224, 0)
    assert (336, 208) not in game.coins


def test_spikes_send_the_player_back(game):
    game.player.put((448, 380))
    assert play(game, 1, lambda: game.caught, fps=60)
    assert game.player.rect.center == (80, 400)


@pytest.mark.heavy
@pytest.mark.parametrize(
    ("goblin", "place", "actions"),
    [(1, (48, 115), {"jump", "climb"}), (0, (80, 400), {"fall"}), (2, (752, 243), {"jump"})],
)
def test_a_goblin_gets_to_the_player_and_touches_no_wall_or_spike(game, goblin, place, actions):
    trail = chase(game, game.goblins[goblin], place)
    assert actions <= {action for _, action in trail}
    solid = [tile for layer in ("Ground", "Crates", "Spikes") for tile in game.player.tiles[layer]]
    assert all(pygame.Rect(x - 7, y - 12, 14, 24).collidelist(solid) < 0 for (x, y), _ in trail)


@pytest.mark.heavy
def test_the_bat_flies_across_the_cave(game):
    trail = chase(game, game.bat, (80, 400))
    assert any(200 < x < 250 and y < 380 for (x, y), _ in trail)


@pytest.mark.heavy
@pytest.mark.parametrize("breaks", [False, True])
def test_a_broken_crate_opens_a_short_cut(game, breaks):
    if breaks:
        game.player.put((544, 243))
        press(game, pygame.K_x)
        assert (game.player.tiles["Crates"], len(game.world.obstacles)) == ([], 0)
    trail = chase(game, game.goblins[0], (600, 403))
    assert any(512 < x < 576 and 256 < y < 288 for (x, y), _ in trail) == breaks


def test_the_player_and_a_crate_are_drawn_in_the_window(monkeypatch):
    screen = window_after(platformer, monkeypatch, pygame.KEYDOWN, key=pygame.K_x)
    assert screen.get_at((80, 403)) == pygame.Color("deepskyblue")
    assert screen.get_at((528, 262)).r > 200
