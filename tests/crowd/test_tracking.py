"""Agents that stand for objects which the game moves."""

import copy
import json
import math
import pickle

import numpy as np
import pygame
import pytest

import trinav

from .scenes import kinds, play, room


class Player:
    def __init__(self, x=200, y=150, side=24):
        self.rect = pygame.Rect(0, 0, side, side)
        self.rect.center = (x, y)


def test_it_reads_place_size_and_velocity_in_each_update():
    world, player = room(), Player()
    player.hitbox = pygame.Rect(100, 100, 20, 10)
    hero = world.track(player, "hitbox", team="good")
    assert (hero.position, hero.size, hero.team, world.find(hero.id)) == ((110, 105), (20, 10), "good", hero)
    player.hitbox = pygame.Rect(99, 98, 26, 14)
    world.update(1 / 60)
    assert (hero.position, hero.size, hero.radius) == ((112, 105), (26, 14), 13)
    assert (hero.velocity, hero.state) == (pytest.approx((120, 0)), "moving")
    hero.radius = 5
    world.update(1 / 60)
    assert (hero.size, hero.radius, hero.velocity, hero.state) == (None, 5, (0, 0), "idle")


def test_a_rect_that_moves_less_than_a_pixel_a_frame_has_a_steady_velocity():
    world, player = room(), Player()
    hero = world.track(player)
    for frame in range(1, 100):
        player.rect.centerx = 200 + frame * 100 // 144
        world.update(1 / 144)
        assert frame < 10 or hero.velocity == pytest.approx((100, 0), abs=25)


def test_a_teleport_is_no_speed_but_a_dash_is():
    world, player = room(4000), Player()
    hero, speeds = world.track(player), []
    for step in [2, 300, 2, 40, 40, 40]:
        player.rect.x += step
        world.update(1 / 60)
        speeds.append(hero.velocity[0] / 60)
    assert speeds == pytest.approx([2, 0, 2, 0, 40, 40])


@pytest.mark.parametrize("given", ["agent", "object", "object before"])
def test_followers_surround_it_and_stop_at_its_edge(given):
    world, player = room(), Player()
    wolves = [world.add_agent((20 + n % 3 * 15, 100 + n // 3 * 15)) for n in range(24)]
    hero = None if given == "object before" else world.track(player)
    for wolf in wolves:
        wolf.follow(hero if given == "agent" else player)
    hero = hero or world.track(player)
    for _ in range(300):
        world.update(1 / 60)
        offsets = (world.positions[:24] - (200, 150)) @ (1, 1j)
        assert np.abs(offsets).min() > 18 - 1e-6
    assert hero.position == (200, 150)
    assert np.histogram(np.angle(offsets[np.abs(offsets) < 22]), 4, (-np.pi, np.pi))[0].min() >= 1


def test_one_that_comes_the_other_way_goes_round_it_and_a_friend_makes_way():
    world, player = room(600), Player(50)
    hero = world.track(player)
    walker, friend = world.add_agent((350, 150), team="other"), world.add_agent((450, 151))
    walker.go_to((20, 150))
    for _ in range(240):
        player.rect.x += 2
        world.update(1 / 60)
        assert math.dist(hero.position, walker.position) > 0.9 * 18
        assert math.dist(hero.position, friend.position) > 0.75 * 18
    assert walker.position == (20, 150)


def test_it_is_never_moved_and_refuses_orders():
    world, player = room(), Player()
    hero = world.track(player)
    calls = [
        lambda: hero.go_to((5, 5)),
        lambda: hero.steer((5, 5)),
        lambda: hero.push((5, 5)),
        lambda: hero.wander((5, 5), 9, queue=True),
        lambda: setattr(hero, "position", (5, 5)),
        lambda: world.move_group([hero], (5, 5)),
    ]
    for call in calls:
        with pytest.raises(ValueError, match="only your game moves it"):
            call()
    hero.stop()
    world.add_obstacle((150, 100, 100, 100))
    world.replace_level(room(100, 100).level)
    assert (play(world, 0.1), hero.position, hero.order) == ([], (200, 150), None)


def test_what_cannot_be_tracked_is_explained():
    world, player = room(), Player()
    with pytest.raises(TypeError, match="position, pos or rect"):
        world.track((5, 5))
    with pytest.raises(AttributeError, match="hitbox"):
        world.track(player, "hitbox")
    hero = world.track(player)
    for thing in player, hero:
        with pytest.raises(ValueError, match="already"):
            world.track(thing)
    wolf = world.add_agent((20, 20))
    wolf.follow(player)
    hero.remove()
    assert kinds(world, 0.1) == ["unreachable"]
    assert world.track(player).position == (200, 150)


def test_an_error_in_the_object_comes_once():
    world, player = room(), Player()
    hero, player.rect = world.track(player), None
    with pytest.raises(AttributeError):
        world.update(1 / 60)
    play(world, 0.1)
    assert hero.position == (200, 150)
    player.rect = pygame.Rect(10, 10, 20, 20)
    world.update(1 / 60)
    assert hero.position == (20, 20)


def reloaded(world, player):
    other = Player()
    state = json.loads(json.dumps(world.save({"player": player})))
    return trinav.World.load(world.level, state, {"player": other}), other


@pytest.mark.parametrize(
    "copied", [reloaded, lambda *both: pickle.loads(pickle.dumps(both)), lambda *both: copy.deepcopy(both)]
)
def test_a_copy_tracks_its_own_object(copied):
    world, player = room(), Player()
    world.add_agent((20, 150)).follow(player)
    world.track(player, "rect")
    play(world, 0.2)
    world, player = copied(world, player)
    player.rect = pygame.Rect(280, 130, 40, 40)
    play(world, 3)
    assert world.positions.ravel() == pytest.approx([300 - 1.1 * 26, 150, 300, 150], abs=2)


def test_an_object_without_a_name_is_saved_as_its_place():
    world = room()
    world.track(Player(), "rect")
    with pytest.warns(UserWarning, match="give it a name"):
        world = trinav.World.load(world.level, world.save())
    world.update(1 / 60)
    assert (world.agents[0].position, world.agents[0].size) == ((200, 150), (24, 24))


@pytest.mark.parametrize("options", [{"pinned": True}, {"team": "other"}])
def test_a_steered_player_does_not_sink_into_one_who_stands_firm(options):
    world = room()
    player, post = world.add_agent((50, 150), 15), world.add_agent((150, 150), 15, **options)
    player.steer((200, 0))
    play(world, 2)
    assert math.dist(player.position, post.position) == pytest.approx(30, abs=0.01)


def test_without_avoidance_a_follower_walks_right_onto_it():
    world, player = room(), Player()
    wolf = world.add_agent((20, 20))
    wolf.follow(world.track(player, avoidance=False))
    assert (kinds(world, 3), wolf.position) == (["arrived"], player.rect.center)
