"""The one rule for an order that is given again, and the queue."""

import math

import pytest

from .games import DT, at

ORDERS = {
    "go_to": lambda agent, other: agent.go_to(at(12, 5)),
    "go_to here": lambda agent, other: agent.go_to(at(5, 5)),
    "go_to a shape": lambda agent, other: agent.go_to((200, 60, 48, 48)),
    "follow": lambda agent, other: agent.follow(other),
    "archer": lambda agent, other: agent.follow(other, 80, keep_away=30),
    "flee": lambda agent, other: agent.flee(at(4, 5), 100),
    "flee an agent": lambda agent, other: agent.flee(other, 280),
    "patrol": lambda agent, other: agent.patrol([at(9, 5), at(9, 9)], 0.3),
    "wander": lambda agent, other: agent.wander(at(5, 5), 60, 0.2),
    "steer": lambda agent, other: agent.steer((30, 0)),
    "queued": lambda agent, other: agent.go_to(at(12, 5), queue=True),
    "interrupting": lambda agent, other: agent.go_to(at(12, 5), interrupt=True),
}


@pytest.mark.parametrize("name", ORDERS)
def test_an_order_in_every_frame_is_the_same_as_once(way, name):
    def played(is_repeated):
        game = way()
        agent, other = game.add(5, 5), game.add(20, 5)
        ORDERS[name](agent, other)
        kinds = game.play(4, each_frame=(lambda: ORDERS[name](agent, other)) if is_repeated else None)
        return kinds, game.trails[agent]

    assert played(True) == played(False)


def test_an_order_five_times_a_second_reports_once(way):
    game = way()
    agent, kinds = game.add(5, 5), []
    for _ in range(20):
        agent.go_to(at(15, 5))
        kinds += game.play(0.2)
    assert kinds == ["arrived"]


@pytest.mark.parametrize("first", [(5, 5), (9, 5)])
def test_each_answer_to_an_arrival_gets_an_arrival_even_with_the_same_goal(way, first):
    game, posts = way(), [first, first, first, (7, 7), (7, 7), (5, 5)]
    agent, visited = game.add(5, 5), []
    agent.go_to(at(*posts[0]))
    for _ in range(120):
        for event in game.world.update(DT):
            visited.append((event.kind, agent.position))
            if len(visited) < len(posts):
                agent.go_to(at(*posts[len(visited)]))
    assert visited == [("arrived", at(*post)) for post in posts]


def test_a_repeated_order_is_carried_out_again_after_a_teleport(way):
    game = way()
    agent = game.add(5, 5)
    assert game.play(2, each_frame=lambda: agent.go_to(at(9, 5))) == ["arrived"]
    agent.position = at(15, 9)
    assert game.play(2, each_frame=lambda: agent.go_to(at(9, 5))) == ["arrived"]
    assert agent.position == at(9, 5)


def test_customers_step_up_to_a_till_that_becomes_free(way):
    game, till = way(), at(20, 6)
    waiting = [game.add(x, 6) for x in (20, 12, 6)]
    for turn in range(3):
        kinds = game.play(4, each_frame=lambda: [customer.go_to(till) for customer in waiting])
        assert kinds == ["arrived"] * (1 if turn else 3)
        (served,) = [customer for customer in waiting if math.dist(customer.position, till) < 1]
        waiting.remove(served)
        served.go_to(at(30, 6 + 3 * turn))


def test_a_patrol_follows_a_walk_and_a_flight(way):
    game = way()
    agent = game.add(5, 5)
    agent.go_to(at(10, 5))
    agent.flee(at(9, 5), 80, queue=True)
    agent.wander(at(5, 5), 50, queue=True)
    agent.patrol([at(20, 10), at(20, 14)], 10, queue=True)
    assert [order.kind for order in (agent.order, *agent.queue)] == ["go_to", "flee", "patrol"]
    game.play(0.2)
    (agent,) = game.reload(agent)
    assert game.play(6) == ["arrived"] * 3
    assert (agent.position, agent.order.kind, agent.queue) == (at(20, 10), "patrol", ())


def test_an_unreachable_waypoint_is_left_and_a_plain_order_clears_the_queue(way):
    game = way(*["......#..."] * 8)
    agent = game.add(1, 1)
    agent.go_to(at(9, 1))
    agent.go_to(at(1, 7), queue=True)
    assert game.play(3) == ["unreachable", "arrived"]
    agent.go_to(at(3, 3))
    agent.go_to(at(1, 1), queue=True)
    agent.go_to(at(3, 3))
    assert (game.play(3), agent.position) == (["arrived"], at(3, 3))


def test_a_waypoint_on_which_a_firm_agent_stands_is_passed(way):
    game = way()
    game.add(12, 5, pinned=True)
    agent = game.add(5, 5)
    agent.go_to(at(12, 5))
    agent.go_to(at(12, 12), queue=True)
    assert (game.play(8), agent.position) == (["arrived"] * 2, at(12, 12))


@pytest.mark.parametrize("seconds", [DT, 0.3, 2])
@pytest.mark.parametrize("goal", [at(5, 5), at(12, 5)])
@pytest.mark.parametrize("is_group", [False, True])
def test_a_repeated_order_reports_once_across_a_save(way, is_group, goal, seconds):
    game = way()
    agents = [game.add(5, 5), game.add(5, 9)]

    def order():
        game.world.move_group(agents, goal, "line") if is_group else agents[0].go_to(goal)

    kinds = game.play(seconds, each_frame=order)
    agents = game.reload(*agents)
    assert kinds + game.play(3, each_frame=order) == ["arrived"] * (1 + is_group)


def test_only_the_member_that_was_moved_starts_again_when_a_group_order_is_repeated(way):
    game = way()
    moved, other = squad = [game.add(5, 5), game.add(5, 9)]
    game.play(3, each_frame=lambda: game.world.move_group(squad, at(15, 7), "line"))
    place, moved.position = moved.position, at(22, 2)
    assert game.play(3, other, lambda: game.world.move_group(squad, at(15, 7), "line")) == []
    assert moved.position == place


def test_an_order_that_the_game_has_stopped_repeating_is_new_again_after_a_second(way):
    game = way()
    agent = game.add(2, 2)
    assert game.play(1, each_frame=lambda: agent.go_to(at(4, 2))) == ["arrived"]
    game.play(1.2)
    agent.go_to(at(4, 2))
    assert game.play(0.5) == ["arrived"]
