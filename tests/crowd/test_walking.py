"""One agent, and the orders that it can be given."""

import math
from itertools import pairwise
from types import SimpleNamespace

import numpy as np
import pytest

from .scenes import room, run

METHODS = ["exact", "funnel", "centroid", "grid"]
ZIGZAG = [(x, 0 if n % 2 else 60, 10, 240) for n, x in enumerate(range(60, 360, 60))]
PILLAR = (180, 100, 40, 100)


def sent(world, start, goal, **options):
    agent = world.add_agent(start, **options)
    agent.go_to(goal)
    return agent


def walked(seen):
    return np.linalg.norm(np.diff(seen.tracks, axis=0), axis=2).sum(axis=0)


@pytest.mark.parametrize("company", [False, True])
@pytest.mark.parametrize("speed", [300, 5000])
@pytest.mark.parametrize("dt", [1 / 240, 1 / 60, 0.1, 0.5])
def test_it_advances_along_a_zigzag_by_distance_and_ends_on_its_goal(speed, dt, company):
    world = room(obstacles=ZIGZAG)
    agent = sent(world, (20, 280), (380.25, 280.5), speed=speed)
    if company:
        world.add_agent((10, 10))
    path = world.find_path((20, 280), (380.25, 280.5), radius=6)
    seen = run(world, 20, dt)
    for frame, places in enumerate(seen.tracks):
        assert tuple(places[0]) == pytest.approx(path.point_at(frame * speed * dt), abs=1e-5)
    assert agent.position == (380.25, 280.5)
    assert seen.events == {"arrived": {agent: 1}}
    assert seen.clearance > 0.998


@pytest.mark.parametrize("method", METHODS)
def test_after_arriving_it_stays_still(method):
    world = room(obstacles=ZIGZAG)
    agent = sent(world, (20, 280), (380, 280), method=method)
    seen = run(world, 20)
    assert seen.clearance > 0.998
    assert (agent.velocity, agent.state, agent.remaining, agent.path) == ((0, 0), "idle", 0, None)
    after = run(world, 1, until_idle=False)
    assert not after.events
    assert (np.array(after.tracks) == (380, 280)).all()


def test_methods_race_along_their_own_paths():
    world = room(obstacles=[PILLAR])
    agents = [
        sent(world, (20, 20), (380, 250), method=method, avoidance=False) for method in ("exact", "grid")
    ]
    lengths = [finder.find_path((20, 20), (380, 250)).length for finder in (world.navmesh(6), world.grid(6))]
    world.update(1)
    assert [agent.remaining for agent in agents] == pytest.approx([length - 120 for length in lengths])
    assert lengths[0] < lengths[1] - 5


def test_held_in_place_it_reports_stuck_once_and_goes_on_when_let():
    world = room(obstacles=[PILLAR])
    agent = sent(world, (20, 150), (380, 150))
    held = run(world, 8, each_frame=lambda _: setattr(agent, "position", (20, 150)))
    assert held.events == {"stuck": {agent: 1}}
    assert world.scheduler.searches == 1
    assert run(world, 8).events == {"arrived": {agent: 1}}


@pytest.mark.parametrize("goal", [(380, 150), (200, 140), (20, 150)])
def test_the_same_goal_every_frame_is_the_same_as_once(goal):
    once, often = room(obstacles=[PILLAR]), room(obstacles=[PILLAR])
    sent(once, (20, 150), goal)
    agent = often.add_agent((20, 150))
    expected = run(once, 5, until_idle=False)
    seen = run(often, 5, until_idle=False, each_frame=lambda _: agent.go_to(goal))
    assert np.array_equal(seen.tracks, expected.tracks)
    assert often.scheduler.searches == once.scheduler.searches <= 1
    assert seen.count("arrived") + seen.count("unreachable") == 1


@pytest.mark.parametrize("method", METHODS)
def test_between_two_equal_routes_it_does_not_dither(method):
    world = room(obstacles=[PILLAR])
    agent = world.add_agent((20, 150), method=method)
    seen = run(world, 6, each_frame=lambda now: agent.go_to((380, 150 + math.sin(now * 200) / 100)))
    assert seen.count("arrived") == 1
    assert walked(seen)[0] < 1.1 * world.find_path((20, 150), (380, 150), radius=6).length


def test_each_goal_set_in_answer_to_an_arrival_gets_one_of_its_own():
    world = room()
    posts = [(50, 50), (90, 50), (90, 50), (90, 50), (50, 50), (50, 50), (20, 20)]
    agent, visited = sent(world, (20, 20), posts[0]), []
    for _ in range(300):
        for event in world.update(1 / 60):
            visited.append((event.kind, event.agent.position))
            if len(visited) < len(posts):
                agent.go_to(posts[len(visited)])
    assert visited == [("arrived", post) for post in posts]


def test_the_stopping_distance_is_measured_on_foot():
    world = room(obstacles=[(195, 0, 10, 250)])
    agent = world.add_agent((180, 50))
    agent.go_to((220, 50), stopping_distance=60)
    path = world.find_path((180, 50), (220, 50), radius=6)
    assert run(world, 9).events == {"arrived": {agent: 1}}
    assert agent.position == pytest.approx(path.point_at(path.length - 60))


@pytest.mark.parametrize(("within", "kind", "x"), [(0, "unreachable", 174), (30, "arrived", 160)])
def test_sent_into_a_wall_it_walks_as_near_as_it_can(within, kind, x):
    world = room(obstacles=[PILLAR])
    agent = world.add_agent((20, 150))
    agent.go_to((190, 150), within)
    assert run(world, 4, until_idle=False).events == {kind: {agent: 1}}
    assert agent.position == pytest.approx((x, 150), abs=0.02)


def test_placed_in_a_wall_or_off_the_map_it_moves_to_the_nearest_floor():
    world = room(obstacles=[PILLAR])
    agent = world.add_agent((185, 150))
    assert agent.position == pytest.approx((174, 150), abs=0.02)
    agent.position = (1e6, 40)
    assert agent.position == pytest.approx((394, 40), abs=0.02)


def test_it_keeps_walking_while_it_waits_for_a_new_path():
    world = room(obstacles=ZIGZAG)
    agent = sent(world, (20, 280), (380, 280))
    world.update(0.1)
    world.scheduler.budget_steps = 1
    for y in range(20):
        world.scheduler.request(world.navmesh(6), (20, 20 + y), (380, 20 + y))
    agent.go_to((380, 20))
    before = agent.position
    world.update(0.1)
    assert agent.path.points[-1] == (380, 280)
    assert math.dist(before, agent.position) == pytest.approx(12)


def test_speed_can_change_at_any_time():
    world = room()
    agent = sent(world, (10, 10), (390, 10), speed=100)
    for speed, x in [(100, 110), (0, 110), (0, 110), (0, 110), (30, 140)]:
        agent.speed = speed
        assert world.update(1) == []
        assert (*agent.position, *agent.velocity, agent.remaining) == pytest.approx(
            (x, 10, speed, 0, 390 - x)
        )


def test_stop_ends_the_order_without_an_event():
    world = room()
    agent = sent(world, (10, 10), (390, 10))
    world.update(0.5)
    agent.stop()
    assert (world.update(9), agent.position, agent.state, agent.goal) == ([], (70, 10), "idle", None)
    agent.go_to((390, 10))
    assert [event.kind for event in world.update(9)] == ["arrived"]


@pytest.mark.parametrize("method", METHODS)
def test_pushed_behind_a_wall_it_recovers(method):
    world = room(obstacles=[PILLAR])
    agent = sent(world, (150, 50), (380, 50), method=method)
    world.update(0.01)
    agent.push((0, 100))
    agent.push((1000, 10))
    assert agent.position[0] == pytest.approx(174, abs=0.02)
    seen = run(world, 4)
    assert (agent.position, seen.events) == ((380, 50), {"arrived": {agent: 1}})
    assert seen.clearance > 0.998


def test_teleported_it_takes_the_best_way_from_there():
    world = room(obstacles=[PILLAR])
    agent = sent(world, (20, 120), (380, 150))
    world.update(0.1)
    agent.position = (150, 280)
    assert walked(run(world, 4))[0] == pytest.approx(math.dist((150, 280), (380, 150)))


@pytest.mark.parametrize("grip", [1, 0.5])
def test_a_game_can_move_its_own_body(grip):
    world = room(obstacles=ZIGZAG)
    agent, body, events = sent(world, (20, 280), (380, 280)), np.array([20.0, 280.0]), []
    for _ in range(1500):
        events += world.update(1 / 60)
        body += np.array(agent.wanted_velocity) * grip / 60
        agent.position = body
    assert [event.kind for event in events] == ["arrived"]
    assert math.dist(body, (380, 280)) <= 2 * (1 - grip) + 1e-6


def test_a_steered_body_slides_along_walls():
    world = room()
    player = world.add_agent((100, 20))
    player.steer((100, -100))
    run(world, 0.99, 0.05, until_idle=False)
    assert (*player.position, *player.velocity) == pytest.approx((200, 6, 100, 0), abs=0.02)
    assert (player.state, player.heading) == ("steered", pytest.approx(0, abs=0.01))


def test_acceleration_is_limited_on_starting_and_on_arriving():
    world = room()
    agent = sent(world, (10, 10), (390, 10), acceleration=200)
    seen = run(world, 9)
    speeds = [0, *(np.diff(np.array(seen.tracks)[:, 0, 0]) * 60)]
    assert max(abs(after - before) for before, after in pairwise(speeds)) < 1.01 * 200 / 60
    assert (max(speeds), agent.position) == (pytest.approx(120), (390, 10))
    assert seen.seconds == pytest.approx(380 / 120 + 120 / 200, abs=0.05)


@pytest.mark.parametrize("turn_rate", [45, 360])
def test_turning_is_limited_and_it_still_arrives(turn_rate):
    world = room(obstacles=ZIGZAG)
    agent, headings = sent(world, (20, 280), (380, 280), turn_rate=turn_rate), []
    seen = run(world, 90, each_frame=lambda _: headings.append(agent.heading))
    assert max(abs((b - a + 180) % 360 - 180) for a, b in pairwise(headings)) < 1.001 * turn_rate / 60
    assert (agent.position, seen.events) == ((380, 280), {"arrived": {agent: 1}})
    assert seen.clearance > 0.998


@pytest.mark.parametrize("method", METHODS)
def test_a_follower_keeps_up_on_few_searches_and_reports_once(method):
    world = room(obstacles=ZIGZAG)
    leader = sent(world, (90, 150), (380, 280), speed=80)
    follower = world.add_agent((20, 280), speed=160, method=method)
    follower.follow(leader)
    seen = run(world, 16, until_idle=False, each_frame=lambda _: follower.follow(leader))
    assert seen.events == {"arrived": {leader: 1, follower: 1}}
    assert leader.position == (380, 280)
    assert 12 <= math.dist(follower.position, leader.position) < 14
    assert world.scheduler.searches < len(seen.tracks) / 10


@pytest.mark.parametrize("attribute", ["position", "pos", "rect"])
def test_anything_with_a_position_can_be_followed_again_and_again(attribute):
    world, target = room(obstacles=[PILLAR]), SimpleNamespace()
    agent = world.add_agent((20, 150))
    for place in [(380, 150), (30, 140)]:
        setattr(target, attribute, SimpleNamespace(center=place) if attribute == "rect" else place)
        agent.follow(target, 20)
        assert run(world, 5, until_idle=False).events == {"arrived": {agent: 1}}
        assert math.dist(agent.position, place) == pytest.approx(20)


@pytest.mark.parametrize("count", [1, 12])
@pytest.mark.parametrize("method", ["exact", "grid"])
def test_followers_arrive_where_the_target_has_slipped_round_a_corner_from_their_routes_end(count, method):
    world = room(obstacles=[(100, 0, 20, 200), (300, 100, 40, 200)])
    leader = world.add_agent((343, 93), pinned=True)
    followers = [world.add_agent((20, 20 + 14 * place), method=method) for place in range(count)]
    for follower in followers:
        follower.follow(leader)
    world.update(1 / 60)
    leader.position = (346, 98)
    seen = run(world, 20)
    assert set(seen.events) == {"arrived"}
    touching = {each for each in followers if math.dist(each.position, leader.position) < 13.3}
    assert len(touching) >= min(count, 3)
    assert touching == {each for each in followers if each.state == "idle"} <= set(seen.events["arrived"])


def test_a_follower_of_a_removed_agent_gives_up():
    world = room()
    leader, follower = world.add_agent((300, 20)), world.add_agent((20, 20))
    follower.follow(leader)
    world.update(0.1)
    leader.remove()
    assert run(world, 1, until_idle=False).events == {"unreachable": {follower: 1}}
    assert (follower.state, follower.position) == ("idle", pytest.approx((32, 20)))


def test_a_body_in_whole_pixels_that_repeats_its_goal_arrives_once():
    world = room(obstacles=[PILLAR])
    agent = world.add_agent((20, 150))

    def report(_):
        agent.position = np.rint(agent.position)
        agent.go_to((380.4, 150.4))

    assert run(world, 6, until_idle=False, each_frame=report).events == {"arrived": {agent: 1}}


def test_a_straight_path_that_needed_no_search_still_has_its_corridor():
    world = room(obstacles=[PILLAR])
    agent = sent(world, (20, 20), (380, 50))
    expected = world.find_path((20, 20), (380, 50), radius=6)
    assert (agent.path.points, agent.path.corridor) == (expected.points, expected.corridor)


def test_a_grid_agent_in_a_closet_that_holds_no_cell_gives_up():
    world = room(obstacles=[(0, 15, 30, 10), (15, 0, 15, 25)])
    agent = sent(world, (7, 7), (300, 200), method="grid", cell_size=20)
    assert run(world, 3).events == {"unreachable": {agent: 1}}
    assert agent.position == (7, 7)
