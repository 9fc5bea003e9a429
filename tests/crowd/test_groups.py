"""Agents that are sent together."""

import math

import numpy as np
import pytest

import trinav

from .scenes import block, kinds, play, room, run

CORNER, GATE = [(0, 300, 600, 500)], [(490, 0, 20, 325), (490, 375, 20, 425)]


def shape_of(positions):
    return positions - positions.mean(axis=0)


@pytest.mark.heavy
@pytest.mark.parametrize("method", ["exact", "grid"])
@pytest.mark.parametrize(("walls", "start", "most"), [(CORNER, (120, 150), 1.4), (GATE, (120, 350), 1.7)])
def test_a_block_keeps_its_shape_on_one_search(walls, start, most, method):
    world = room(1000, 800, walls)
    world.move_group(block(world, *start, method=method), (850, 600))
    seen = run(world, 20)
    assert seen.events == {"arrived": dict.fromkeys(world.agents, 1)}
    assert seen.seconds < most * world.find_path(start, (850, 600), 6).length / 120
    assert world.scheduler.searches <= (1 if walls is CORNER else 4)  # some may lose the way in a crush
    assert seen.clearance > 0.998
    play(world, 3)
    assert world.positions == pytest.approx(shape_of(seen.tracks[0]) + np.array([850, 600]))


def test_a_group_keeps_the_pace_of_its_slowest_and_a_later_order_does_not():
    world = room(1000, 300)
    fast, slow = world.add_agent((50, 100), speed=200), world.add_agent((50, 130), speed=50)
    world.move_group([fast, slow], (900, 115))
    play(world, 4)
    assert fast.position[0] == pytest.approx(slow.position[0], abs=8) == pytest.approx(250, abs=8)
    fast.go_to((900, 100))
    play(world, 0.5)
    assert fast.velocity == pytest.approx((200, 0))


@pytest.mark.parametrize(("name", "size"), [("line", (0, 144)), ("box", (36, 36)), ("loose", (72, 72))])
def test_a_formation_faces_the_way_that_the_group_goes(name, size):
    world = room(600, 300)
    world.move_group(block(world, 80, 150, 3, 25), (500, 150), name)
    assert kinds(world, 6) == ["arrived"] * 9
    assert np.ptp(world.positions, axis=0) == pytest.approx(size, abs=1e-6)
    assert world.positions.mean(axis=0) == pytest.approx((500, 150))


def test_offsets_are_taken_as_given_and_a_repeated_call_changes_nothing():
    world = room()
    pair = [world.add_agent((20, 20)), world.add_agent((20, 50))]
    run(world, 5, each_frame=lambda _: world.move_group(pair, (300, 200), [(0, 30), (-20, 0)]))
    assert [agent.position for agent in pair] == [(300, 230), (280, 200)]
    assert world.scheduler.searches <= 2


def test_members_in_other_rooms_get_there_and_nobody_is_sent_behind_a_wall():
    world = room(600, 400, [(200, 0, 10, 350), (400, 50, 4, 350)])
    members = [*block(world, 60, 60, 3), world.add_agent((300, 30)), world.add_agent((580, 380))]
    world.move_group(members, (412, 300))
    assert run(world, 25).events["arrived"] == dict.fromkeys(members, 1)
    assert all(agent.position[0] > 404 and math.dist(agent.position, (412, 300)) < 70 for agent in members)


def test_a_group_takes_a_link_and_queues_its_goals():
    world = room(600, 300, [(295, 0, 10, 300)], links=[trinav.Link((270, 150), (330, 150))])
    squad = block(world, 60, 60, 2)
    world.move_group(squad, (100, 240))
    world.move_group(squad, (520, 60), queue=True)
    seen = run(world, 15)
    assert (seen.count("link"), seen.count("arrived"), world.scheduler.searches) == (4, 8, 2)
    assert world.positions == pytest.approx(seen.tracks[0] + (460, 0))


def test_a_wall_that_is_built_across_its_way_does_not_stop_a_group():
    world = room(600, 300)
    world.move_group(block(world, 60, 100, 3), (520, 100))
    play(world, 0.5)
    world.add_obstacle((300, 0, 10, 240))
    seen = run(world, 12)
    assert (seen.count("arrived"), seen.clearance > 0.998) == (9, True)


def test_bad_arguments_are_refused_before_anybody_moves():
    world = room()
    agent, gone = world.add_agent((20, 20)), world.add_agent((50, 20))
    gone.remove()
    for agents, formation, cause in [
        ([agent, gone], "keep", "removed"),
        ([agent, room().add_agent((20, 20))], "keep", "another world"),
        ([agent, 3], "keep", "trinav.Agent"),
        ([agent], "wedge", "formation"),
        ([agent], [(0, 0), (9, 9)], "2 offsets for 1"),
    ]:
        with pytest.raises((TypeError, ValueError), match=cause):
            world.move_group(agents, (200, 200), formation)
    world.move_group([], (200, 200))
    assert agent.order is None


def test_a_wide_formation_does_not_swing_far_out_at_a_narrow_bridge():
    world = room(960, 600, [(440, 0, 50, 130), (440, 200, 50, 400)])
    army = block(world, 380, 330, 5)
    world.move_group(army, (530, 60), "line")
    tracks = np.array(run(world, 30).tracks)
    walked = np.linalg.norm(np.diff(tracks, axis=0), axis=2).sum()
    assert walked < 1.45 * sum(
        world.find_path(a, b, 6).length for a, b in zip(tracks[0], tracks[-1], strict=True)
    )
