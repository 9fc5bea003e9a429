"""Agents that step, among agents that do not."""

import math
import random
from collections import Counter

import pytest

from .test_steps import add, at, make

HALL = ["." * 12] * 7


def play(world, seconds, dt=1 / 60):
    """The events, and the least distance between one that steps and one that does not, in sums of their radii."""
    events, least = Counter(), math.inf
    steppers = [agent for agent in world.agents if agent.method == "steps"]
    others = [agent for agent in world.agents if agent.method != "steps"]
    for _ in range(round(seconds / dt)):
        events.update((event.kind, event.agent) for event in world.update(dt))
        gaps = [math.dist(a.position, b.position) / (a.radius + b.radius) for a in steppers for b in others]
        least = min([least, *gaps])
        assert len({agent.cell for agent in steppers}) == len(steppers)
    return events, least


@pytest.mark.parametrize("diagonal", [False, True])
@pytest.mark.parametrize("pinned", [False, True])
@pytest.mark.parametrize(("place", "radius"), [(at(5, 3), 6), ((96, 56), 1), ((96, 64), 6), (at(5, 3), 25)])
def test_it_goes_round_one_that_stands(diagonal, pinned, place, radius):
    world = make(HALL)
    world.add_agent(place, radius, pinned=pinned)
    walker = add(world, 0, 3, diagonal, radius=6)
    walker.go_to(at(10, 3))
    events, least = play(world, 4)
    assert (events, walker.cell) == ({("arrived", walker): 1}, (10, 3))
    assert least >= 0.9


@pytest.mark.parametrize(
    ("own", "other"), [({"layer": 1}, {}), ({"avoidance": False}, {}), ({}, {"avoidance": False})]
)
def test_it_passes_through_those_that_it_does_not_avoid(own, other):
    world = make(HALL)
    world.add_agent(at(5, 3), 6, pinned=True, **other)
    add(world, 0, 3, radius=6, **own).go_to(at(10, 3))
    assert play(world, 2)[1] < 0.2


@pytest.mark.parametrize("radius", [6, 25])
def test_it_arrives_beside_one_that_stands_on_its_goal(radius):
    world = make(HALL)
    world.add_agent(at(3, 3), 6)
    world.add_agent(at(8, 3), radius)
    walker = add(world, 0, 3, radius=6)
    walker.go_to(at(8, 3))
    events, least = play(world, 4)
    assert events == {("arrived", walker): 1}
    assert least >= 0.9
    assert math.dist(walker.position, at(8, 3)) < radius + 6 + 16


def test_it_takes_another_passage_or_waits_until_one_is_free():
    world = make([".......", ".#####.", "......."])
    first, second = (world.add_agent(at(3, y), 6, pinned=True) for y in (0, 2))
    walker = add(world, 0, 0, radius=6)
    walker.go_to(at(6, 0))
    events, least = play(world, 5)
    assert events == {("stuck", walker): 1}
    assert least >= 0.9
    second.remove()
    assert play(world, 4)[0] == {("arrived", walker): 1}
    assert (walker.cell, first.position) == ((6, 0), at(3, 0))


def test_a_file_turns_back_from_one_that_appears_during_a_step():
    world = make(HALL)
    file = [add(world, x, 3, radius=3, speed=30) for x in (2, 1, 0)]
    for x, walker in enumerate(file):
        walker.go_to(at(7 - x, 3))
    play(world, 0.1)
    world.add_agent(at(3, 3), 3, pinned=True)
    events, least = play(world, 9)
    assert events == {("arrived", walker): 1 for walker in file}
    assert least >= 0.8


def test_one_that_does_not_step_goes_round_one_that_does():
    world = make(HALL)
    add(world, 5, 3, radius=6)
    walker = world.add_agent(at(0, 3), 6)
    walker.go_to(at(10, 3))
    events, least = play(world, 3)
    assert events == {("arrived", walker): 1}
    assert least >= 0.8


@pytest.mark.heavy
@pytest.mark.parametrize("seed", range(6))
def test_a_mixed_crowd_keeps_apart_and_arrives(seed):
    world, chance = make(["." * 20] * 20), random.Random(seed)
    cells = [(x, y) for x in range(20) for y in range(20)]
    for n, (start, goal) in enumerate(zip(chance.sample(cells, 40), chance.sample(cells, 40), strict=True)):
        agent = add(world, *start, seed % 2 == 0, radius=6) if n % 2 else world.add_agent(at(*start), 6)
        agent.go_to(at(*goal))
    events, least = play(world, 12)
    assert {agent for kind, agent in events if kind == "arrived"} == set(world.agents)
    assert least >= 0.75
