"""Orders as values, and what is particular to walking in them. `orders/` has what holds for every way of moving."""

import math

import numpy as np
import pytest

import trinav

from .scenes import block, kinds, play, room, run
from .test_walking import sent


def test_an_order_can_be_read_and_compared():
    world = room()
    one, other = world.add_agent((20, 20)), world.add_agent((20, 90))
    assert one.order is None
    for agent in one, other:
        agent.go_to([100, 50], 30)
    assert one.order == other.order
    assert (one.order.kind, one.order.goal, one.order.stopping_distance) == ("go_to", (100, 50), 30)
    other.follow(one, 40)
    assert (other.order.kind, other.order.target) == ("follow", one)
    play(world, 2)
    assert (one.order, other.order.kind) == (None, "follow")
    one.steer((1, 0))
    assert (one.order.kind, one.order.velocity) == ("steer", (1, 0))
    with pytest.raises(AttributeError):
        one.order.velocity = (2, 0)


@pytest.mark.parametrize("acceleration", [None, 300])
def test_queued_goals_are_passed_without_braking(acceleration):
    world, goals = room(obstacles=[(250, 60, 10, 200)]), [(151, 20), (200, 101), (380, 150)]
    agent = world.add_agent((20, 20), acceleration=acceleration)
    for goal in goals:
        agent.go_to(goal, queue=True)
    assert [order.goal for order in (agent.order, *agent.queue)] == goals
    seen = run(world, 9)
    trail = np.array(seen.tracks)[:, 0]
    assert (seen.count("arrived"), agent.position, agent.queue) == (3, goals[-1], ())
    assert all(np.linalg.norm(trail - goal, axis=1).min() <= 2 for goal in goals)
    assert np.linalg.norm(np.diff(trail, axis=0), axis=1)[30:-30].min() * 60 > 100


def test_an_unreachable_waypoint_is_reported_and_left_and_a_plain_order_clears_the_queue():
    world = room(obstacles=[(200, 0, 10, 300)])
    agent = sent(world, (20, 20), (300, 20))
    agent.go_to((20, 200), queue=True)
    assert kinds(world, 5) == ["unreachable", "arrived"]
    agent.go_to((50, 50))
    agent.go_to((20, 20), queue=True)
    agent.go_to((50, 50))
    assert (kinds(world, 5), agent.position) == (["arrived"], (50, 50))


@pytest.mark.parametrize("pause", [0, 1])
def test_a_patrol_goes_round_and_round_and_reports_each_point(pause):
    world, posts, seen = room(), [(140, 20), (140, 140), (20, 140), (20, 20)], []
    guard = world.add_agent((20, 20))
    for _ in range(round(60 * (8.5 + 7 * pause))):
        guard.patrol(posts, pause)
        seen += [event.agent.position for event in world.update(1 / 60)]
    assert np.array(seen) == pytest.approx(np.array(posts * 2), abs=2.01)


@pytest.mark.heavy
def test_wanderers_stay_near_home_and_a_replay_repeats_them():
    def stroll():
        world = room(obstacles=[(190, 100, 10, 70)])
        for sheep in block(world, 160, 150, 3):
            sheep.wander((180, 150), 80, 0.3)
        return run(world, 30, until_idle=False)

    seen = stroll()
    tracks = np.array(seen.tracks)
    assert not seen.events
    assert np.linalg.norm(tracks - (180, 150), axis=2).max() <= 80
    assert np.ptp(tracks, axis=0).min() > 50
    assert np.array_equal(tracks, stroll().tracks)


def test_a_wanderer_that_is_away_goes_home_first():
    world = room(obstacles=[(190, 0, 10, 250)])
    cat = world.add_agent((20, 20))
    cat.wander((320, 60), 40)
    play(world, 8)
    assert math.dist(cat.position, (320, 60)) <= 40


def test_fleeing_from_a_point_ends_at_that_distance():
    world = room()
    hare = world.add_agent((120, 150))
    hare.flee((100, 150), 150)
    assert (kinds(world, 3), hare.order) == (["arrived"], None)
    assert math.dist(hare.position, (100, 150)) == pytest.approx(150, abs=4)


def test_fleeing_avoids_a_dead_end_and_the_threat_and_starts_again():
    world = room(600, 900, [(400, 400, 200, 10), (400, 490, 200, 10)])
    fox, hare = world.add_agent((300, 450), speed=80), world.add_agent((370, 450))
    hare.flee(fox, 150)
    fox.follow(hare)
    tracks = np.array(run(world, 3, until_idle=False).tracks)
    assert not ((tracks[:, 1, 0] > 400) & (abs(tracks[:, 1, 1] - 450) < 40)).any()
    assert np.linalg.norm(tracks[:, 0] - tracks[:, 1], axis=1).min() > 50
    fox.remove()
    play(world, 0.2)
    assert (hare.order, hare.state) == (None, "idle")


def test_one_that_is_cornered_says_so_once():
    world = room(100, 100)
    world.add_agent((60, 60)).flee((40, 40), 300)
    assert kinds(world, 5) == ["unreachable"]


def test_an_archer_stands_where_it_sees_its_target_and_backs_off():
    world = room(800, 400, [(380, 150, 10, 100)])
    knight, archer = world.add_agent((420, 200), speed=50), world.add_agent((100, 200))
    archer.follow(knight, 150, keep_away=50, in_sight=True)
    assert kinds(world, 5) == ["arrived"]
    assert 50 <= math.dist(*world.positions) <= 150
    assert world.line_of_sight(*world.positions)
    knight.follow(archer)
    tracks = np.array(run(world, 4, until_idle=False).tracks)
    assert np.linalg.norm(tracks[:, 0] - tracks[:, 1], axis=1).min() > 42


def test_an_archer_finds_a_view_of_a_target_that_is_close_by_round_a_corner_and_stays_there():
    world = room(obstacles=[(180, 124, 48, 48), (180, 204, 48, 48)])
    hider, archer = world.add_agent((176, 155), 4), world.add_agent((205, 180))
    archer.follow(hider, 100, keep_away=40, in_sight=True)
    assert kinds(world, 4) == ["arrived"]
    assert world.line_of_sight(*world.positions)
    assert not np.diff(run(world, 2, until_idle=False).tracks, axis=0).any()


def test_an_archer_shoots_over_water_without_walking_round_it():
    world = room(terrain=[trinav.Terrain((180, 0, 40, 300), None, "water")])
    knight, archer = world.add_agent((260, 150)), world.add_agent((20, 150))
    archer.follow(knight, 120, in_sight=True)
    assert kinds(world, 4) == ["arrived"]
    assert math.dist(*world.positions) == pytest.approx(120, abs=6)


def test_an_agent_whose_mesh_is_not_ready_waits_and_then_carries_out_its_order(monkeypatch):
    world = room(obstacles=[(180, 100, 40, 100)])
    veteran = sent(world, (20, 20), (380, 20))
    world.update(0.5)
    with monkeypatch.context() as patch:
        patch.setattr(world._zone.pathfinders, "ready_mesh", lambda *_: None)
        veteran.radius = 9
        recruit = sent(world, (185, 150), (20, 150), radius=9)
        recruit.push((5, 5))
        world.add_obstacle((300, 280, 5, 5))
        assert not play(world, 1)
        assert [(agent.state, agent.position) for agent in world.agents] == [
            ("waiting", (80, 20)),
            ("waiting", (185, 150)),
        ]
    seen = run(world, 5)
    assert seen.events == {"arrived": {veteran: 1, recruit: 1}}
    assert seen.clearance > 0.998


def test_an_agent_walks_on_from_waypoints_that_coincide():
    world = room()
    agent = sent(world, (20, 20), (380, 20))
    agent._member.view.router.take_path([(20.0, 20.0)] * 4 + [(380.0, 20.0)], {}, 360.0, (380.0, 20.0))
    assert [event.kind for event in play(world, 6)] == ["arrived"]
    assert agent.position == (380, 20)


def test_agents_that_are_sent_into_many_buildings_at_once_take_turns_and_all_get_there():
    houses = [(40 + 70 * n, 200, 40, 40) for n in range(20)]
    world = room(1500, 300, houses)
    world.scheduler.budget_steps = 8000
    agents = [world.add_agent((x + 20, 100)) for x, *_ in houses]
    for agent in agents:
        agent.go_to((agent.position[0], 225))
    for _ in range(4):
        world.update(1 / 60)
    assert 0 < sum(agent.state == "moving" for agent in agents) < 10
    play(world, 2)
    assert [agent.position[1] for agent in agents] == pytest.approx([194] * 20, abs=1)


def test_one_that_has_fled_runs_again_as_soon_as_the_threat_jumps_near_and_rests_when_it_is_gone():
    world = room(2000, 300)
    wolf, sheep = world.add_agent((50, 150)), world.add_agent((1000, 150))
    sheep.flee(wolf, 100)
    play(world, 2)
    wolf.position = (950, 150)
    play(world, 0.1)
    assert sheep.state == "moving"
    play(world, 2)
    wolf.remove()
    play(world, 0.1)
    assert sheep.order is None
