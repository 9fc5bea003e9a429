"""Orders that other bodies or the map stand in the way of."""

import math
import random
from types import SimpleNamespace

import pytest

from .games import at


@pytest.mark.heavy
def test_nobody_is_stuck_in_a_throng_that_gets_through_a_door(way):
    game = way(*["." * 12 + "#."[y == 7] + "." * 12 for y in range(15)])
    cells = [(x, y) for x in range(10) for y in range(15)]
    for start, (x, y) in zip(*[random.Random(seed).sample(cells, 70) for seed in (0, 1)], strict=True):
        game.add(*start).go_to(at(x + 15, y))
    assert game.play(40) == ["arrived"] * 70


def test_passers_by_do_not_keep_one_that_is_shut_in_from_being_stuck(way):
    game = way("#.#.....", "........", "........")
    game.add(1, 0, team="other")
    game.add(3, 1).patrol([at(0, 2), at(3, 1)])
    game.world.add_floor((16, -32, 16, 32))
    agent = game.add(1, 2)
    agent.go_to(at(1, -2))
    assert game.play(12, agent) == ["stuck"]


def test_one_that_flees_takes_another_way_when_a_stranger_bars_its_first(way):
    game = way("." * 30)
    game.add(16, 0, team="other")
    agent = game.add(14, 0)
    agent.flee(at(13.9, 0), 100)
    assert game.play(8) == ["stuck", "arrived"]
    assert agent.position[0] <= at(13.9, 0)[0] - 100


def test_a_follower_and_one_whose_post_it_needs_come_to_rest(way):
    game = way("........", "###.#..#", "###.#..#")
    guard, follower, leader = game.add(2, 0), game.add(0, 0), game.add(4, 0)
    guard.go_to(at(3, 0))
    follower.follow(leader)
    game.play(15)
    game.play(3)
    assert game.walked(guard) == game.walked(follower) == 0


def test_a_goal_that_a_tracked_body_just_covers_is_arrived_beside(way):
    game = way("." * 10)
    game.world.track(SimpleNamespace(position=(at(6, 0)[0] + 9, 0.5), radius=6), team="other")
    agent = game.add(0, 0)
    agent.go_to(at(6, 0))
    assert game.play(3) == ["arrived"]
    game.play(1)
    assert game.walked(agent) == 0


@pytest.mark.parametrize("rows", [(".#", "#."), (".#.",)])
def test_a_crate_past_a_corner_or_behind_a_wall_is_unreachable(way, rows):
    game = way(*rows)
    crate = game.world.add_obstacle((16 * len(rows[0]) - 16, 16 * len(rows) - 16, 16, 16))
    game.add(0, 0).go_to(crate)
    assert game.play(2) == ["unreachable"]


def test_it_gets_past_a_friend_where_a_stranger_fills_the_only_niche(way):
    game = way("#####.", "......", "###.#.", "......")
    game.add(3, 2, team="other")
    friend, agent = game.add(5, 1), game.add(0, 1)
    friend.go_to(at(5, 1.5))
    game.play(1)
    agent.go_to(at(0, 3))
    assert game.play(15, agent) == ["arrived"]
    assert math.dist(agent.position, at(0, 3)) < 1


def test_two_swap_at_a_fork_although_a_stranger_bars_the_shorter_way_there(way):
    game = way("######.##", ".........", "..##.###.", ".........")
    first, second = game.add(8, 3), game.add(7, 3)
    game.add(7, 1, team="other")
    second.go_to(at(8, 1))
    game.play(0.3)
    first.go_to(at(8, 2))
    assert game.play(15) == ["arrived"] * 2
