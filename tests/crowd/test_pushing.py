"""Knock-backs, at once and over a time."""

import json
import math
import random
import types

import pygame
import pytest

import trinav

from .scenes import kinds, play, room


@pytest.mark.parametrize("rate", [30, 60, 144])
def test_a_push_covers_its_offset_at_an_even_pace_and_does_not_turn_the_agent(rate):
    world = room()
    agent = world.add_agent((100, 100))
    agent.push((-60, 30), seconds=0.5)
    for frame in range(1, rate):
        world.update(1 / rate)
        share = min(2 * frame / rate, 1)
        assert agent.position == pytest.approx((100 - 60 * share, 100 + 30 * share))
    assert (agent.heading, agent.facing(), agent.velocity) == (0, "right", (0, 0))


def test_a_walker_is_carried_back_and_then_goes_on():
    world = room(obstacles=[(150, 0, 10, 100)])
    agent = world.add_agent((180, 120))
    agent.go_to((300, 20))
    agent.push((-30, 0), seconds=0.1)
    agent.push((-30, 0), seconds=0.25)
    assert not play(world, 0.25)
    assert agent.position == pytest.approx((120, 120))
    assert (kinds(world, 3), agent.position) == (["arrived"], (300, 20))


def test_a_stun_leaves_a_push_to_end_and_a_teleport_does_not():
    world = room()
    stunned, moved = world.add_agent((100, 100)), world.add_agent((100, 200))
    for agent in stunned, moved:
        agent.push((50, 0), seconds=0.2)
    stunned.pause()
    moved.position = (300, 200)
    play(world, 0.5)
    assert (stunned.position, moved.position) == (pytest.approx((150, 100)), (300, 200))


FIRM = {
    "pinned": lambda world, at: world.add_agent(at, 10, pinned=True),
    "paused": lambda world, at: world.add_agent(at, 10).pause(),
    "steered": lambda world, at: world.add_agent(at, 10).steer((0, 0)),
    "enemy": lambda world, at: world.add_agent(at, 10, team="other"),
    "stepping": lambda world, at: world.add_agent(at, 10, method="steps", cell_size=20),
    "tracked": lambda world, at: world.track(
        types.SimpleNamespace(rect=pygame.Rect(at, (0, 0)).inflate(20, 20))
    ),
}


@pytest.mark.parametrize("seconds", [0, 0.01, 0.3])
@pytest.mark.parametrize("kind", FIRM)
def test_a_firm_body_stops_a_push(kind, seconds):
    world = room()
    agent = world.add_agent((50, 110), 6)
    FIRM[kind](world, (210, 110))
    agent.push((300, 0), seconds)
    play(world, 0.5)
    assert world.positions.ravel() == pytest.approx([210 - 16, 110, 210, 110])
    agent.push((-20, 0), seconds)
    play(world, 0.5)
    assert agent.position == pytest.approx((174, 110))


def test_a_push_that_a_wall_turns_stops_at_a_firm_body_and_passes_others():
    world = room()
    agent = world.add_agent((50, 30), 6)
    world.add_agent((100, 6), 6)
    world.add_agent((130, 6), 6, pinned=True, layer="air")
    world.add_agent((200, 6), 6, pinned=True)
    agent.push((1e9, -1e9))
    assert agent.position == pytest.approx((188, 6), abs=0.01)


def test_each_of_many_pushes_in_one_frame_sees_where_the_others_ended():
    world, rng = room(600, 600), random.Random(1)
    agents = [world.add_agent((30 + n % 10 * 60, 30 + n // 10 * 60), 8, team=n) for n in range(100)]
    for _ in range(400):
        agent = rng.choice(agents)
        agent.push((rng.uniform(-200, 200), rng.uniform(-200, 200)))
        gaps = {other: math.dist(other.position, agent.position) for other in agents}
        assert sorted(gaps.values())[1] > 16 - 1e-6
        assert set(world.agents_near(agent.position, 50)) == {each for each in agents if gaps[each] <= 50}


def test_a_push_goes_on_after_a_load():
    world = room()
    agent = world.add_agent((100, 100))
    agent.push((90, 0), seconds=0.3)
    play(world, 0.1)
    copy = trinav.World.load(world.level, json.loads(json.dumps(world.save())))
    play(copy, 0.1)
    assert copy.agents[0].position == pytest.approx((160, 100))
    play(copy, 0.5)
    assert copy.agents[0].position == pytest.approx((190, 100))


def test_an_order_that_is_repeated_brings_a_pushed_agent_back():
    world = room()
    agent = world.add_agent((90, 100))
    for frame in range(120):
        agent.go_to((100, 100))
        if frame == 30:
            agent.push((0, 50), seconds=0.2)
        world.update(1 / 60)
    assert agent.position == (100, 100)


@pytest.mark.parametrize("seconds", [-1, math.nan, "soon"])
def test_bad_seconds_are_refused(seconds):
    with pytest.raises((TypeError, ValueError), match="seconds"):
        room().add_agent((50, 50)).push((5, 5), seconds)


@pytest.mark.parametrize("seconds", [0, 0.3])
def test_one_that_is_paused_reports_a_door_that_it_is_pushed_through(seconds):
    world = room()
    door, agent = world.add_door((100, 0, 10, 300), "gate"), world.add_agent((80, 50), opens=True)
    agent.pause()
    agent.push((60, 0), seconds)
    assert [(event.kind, event.door) for event in play(world, 1)] == [("door", door)]


def test_one_that_is_pushed_up_to_a_door_opens_it_as_it_walks_in():
    world = room()
    door, agent = world.add_door((100, 0, 10, 300), "gate"), world.add_agent((20, 50), opens=True)
    agent.go_to((200, 50))
    play(world, 0.05)
    agent.push((60, 0))
    while agent.position[0] < 100:
        world.update(1 / 60)
    assert door.is_open
