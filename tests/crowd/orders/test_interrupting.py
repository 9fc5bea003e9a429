"""Interruptions, pauses, and followers that give up."""

import math

import pytest

from .games import at

POSTS = [at(5, 5), at(40, 5), at(40, 20)]


def guard_on_its_second_leg(game):
    guard = game.add(5, 5)
    guard.patrol(POSTS)
    game.play(3)
    return guard


@pytest.mark.parametrize("is_saved", [False, True])
def test_a_patrol_goes_on_where_it_was_left(way, is_saved):
    game = way()
    guard = guard_on_its_second_leg(game)
    guard.go_to(at(30, 20), interrupt=True)
    guard.go_to(at(30, 10), interrupt=True)
    assert [order.kind for order in (guard.order, *guard.queue)] == ["go_to", "patrol"]
    if is_saved:
        (guard,) = game.reload(guard)
    assert game.play(2.8) == ["arrived"] * 2
    trail = game.trails[guard]
    assert min(x for x, _ in trail) > 400
    assert all(min(math.dist(point, stop) for point in trail) < 5 for stop in (at(30, 10), POSTS[1]))
    assert guard.order.kind == "patrol"


def test_a_plain_order_clears_an_interruption_and_what_it_set_aside(way):
    game = way()
    guard = guard_on_its_second_leg(game)
    guard.go_to(at(30, 20), interrupt=True)
    guard.go_to(at(25, 10))
    assert (game.play(4), guard.position, guard.order) == (["arrived"], at(25, 10), None)


def test_an_unreachable_interruption_ends_and_a_queue_goes_on(way):
    game = way(*["......#..."] * 8)
    agent = game.add(1, 1)
    agent.go_to(at(1, 7))
    agent.go_to(at(4, 7), queue=True)
    agent.go_to(at(9, 1), interrupt=True)
    assert (game.play(4), agent.position) == (["unreachable", "arrived", "arrived"], at(4, 7))


def test_an_order_that_is_queued_in_an_interruption_comes_before_the_patrol(way):
    guard = guard_on_its_second_leg(game := way())
    guard.go_to(at(30, 10), interrupt=True)
    guard.go_to(at(30, 14), queue=True)
    assert [order.kind for order in (guard.order, *guard.queue)] == ["go_to", "go_to", "patrol"]
    game.play(3)
    assert guard.order.kind == "patrol"


def test_an_aggro_rule_in_every_frame_chases_gives_up_and_chases_again(way):
    game = way()
    guard, thief = game.add(5, 5), game.add(45, 25)

    def rule():
        guard.patrol([at(5, 5), at(10, 5)], 100)
        guard.follow(thief, give_up=150, interrupt=True)

    assert game.play(1, each_frame=rule) == ["arrived"]
    for _ in range(2):
        thief.position = (guard.position[0], guard.position[1] + 96)
        assert (game.play(2, guard, rule), guard.order.kind) == (["arrived"], "follow")
        thief.position = at(45, 25)
        assert (game.play(2, guard, rule), guard.order.kind) == (["lost"], "patrol")


@pytest.mark.parametrize("options", [{}, {"stopping_distance": 20, "keep_away": 10}], ids=["close", "archer"])
@pytest.mark.parametrize("gap", [".", "#"], ids=["long way", "no way"])
def test_giving_up_goes_by_the_walk_and_not_the_straight_line(way, gap, options):
    game = way(*["....#...."] * 15, f"....{gap}....")
    dog, cat = game.add(2, 1), game.add(6, 1)
    dog.follow(cat, give_up=200, interrupt=True, **options)
    assert (dog.order, game.play(0.5)) == (None, [])
    dog.follow(cat, give_up=200, **options)
    assert (game.play(1), dog.order, dog.position) == (["lost"], None, at(2, 1))


def test_a_door_that_shuts_makes_a_follower_give_up_after_a_load(way):
    game = way("." * 40)
    dog, cat = game.add(1, 0, speed=40), game.add(30, 0)
    dog.follow(cat, give_up=600)
    assert game.play(1) == []
    (dog,) = game.reload(dog)
    game.world.add_door((320, 0, 16, 16))
    assert (game.play(1), dog.order) == (["lost"], None)


def test_an_interrupting_flight_ends_and_does_nothing_while_the_threat_is_far(way):
    game = way()
    sheep, wolf = game.add(25, 15), game.add(2, 15)
    sheep.patrol([at(25, 15)])
    assert game.play(1, each_frame=lambda: sheep.flee(wolf, 100, interrupt=True)) == ["arrived"]
    wolf.position = at(22, 15)
    game.play(0.2, each_frame=lambda: sheep.flee(wolf, 100, interrupt=True))
    assert sheep.order.kind == "flee"
    game.play(3)
    assert max(map(math.dist, game.trails[sheep], game.trails[wolf])) >= 100
    assert sheep.order.kind == "patrol"


@pytest.mark.parametrize("is_saved", [False, True])
def test_a_paused_agent_stands_firm_keeps_its_orders_and_reports_nothing(way, is_saved):
    game = way()
    talker, passer = game.add(10, 5), game.add(2, 5, mass=50)
    talker.go_to(at(10, 5))
    talker.pause()
    talker.go_to(at(10, 12), queue=True)
    passer.steer((100, 0))
    if is_saved:
        (talker,) = game.reload(talker)
    assert (game.play(3), talker.state, game.walked(talker)) == ([], "paused", 0)
    talker.resume()
    assert (game.play(3), talker.position) == (["arrived"] * 2, at(10, 12))


def test_the_rest_of_a_patrol_does_not_run_on_during_a_pause(way):
    game = way()
    guard = game.add(5, 5)
    guard.patrol([at(5, 5), at(9, 5)], 2)
    game.play(1)
    guard.pause()
    game.play(5)
    guard.resume()
    assert (game.play(0.8), game.walked(guard)) == ([], 0)
    assert game.play(1.2) == ["arrived"]


def test_a_group_can_interrupt(way):
    game = way()
    guards = [game.add(5, y) for y in (5, 7)]
    for guard in guards:
        guard.patrol([guard.position])
    game.world.move_group(guards, at(15, 6), interrupt=True)
    game.play(5)
    assert all(max(x for x, _ in game.trails[guard]) > 240 for guard in guards)
    assert [guard.position for guard in guards] == [at(5, 5), at(5, 7)]
