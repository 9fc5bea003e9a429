"""Steering and archers, among agents that step."""

import json
import math

import pytest

import trinav

from .test_steps import add, at, make, play


@pytest.mark.parametrize("diagonal", [False, True])
def test_a_steered_agent_steps_that_way_and_slides_along_walls(diagonal):
    world = make()
    agent, friend = add(world, 0, 0, diagonal), add(world, 3, 0, diagonal)
    for _ in range(60):
        agent.steer((50, 0))
        assert not play(world, 1 / 30)
    assert (agent.cell, agent.state, agent.goal) == ((7, 0), "steered", None)
    assert friend.cell != agent.cell
    agent.steer((1e9, 1e9))
    world = trinav.World.load(world.level, json.loads(json.dumps(world.save())))
    agent = world.find(agent.id)
    play(world, 2)
    assert agent.position == at(7, 5)
    agent.steer((0, 0))
    play(world, 1)
    assert agent.position == at(7, 5)


def test_an_enemy_stops_a_steered_agent():
    world = make(["......"])
    agent, enemy = add(world, 0, 0), add(world, 3, 0, team="red")
    agent.steer((1, 0))
    play(world, 2)
    assert (agent.cell, enemy.cell) == ((2, 0), (3, 0))


@pytest.mark.parametrize("diagonal", [False, True])
def test_archers_stand_in_range_and_in_sight_and_back_off(diagonal):
    world = make(["." * 20] * 4 + ["." * 10 + "#" + "." * 9] * 8)
    prey = add(world, 12, 9, diagonal, team="red")
    archers = [add(world, 0, row, diagonal) for row in range(6, 11)]
    for archer in archers:
        archer.follow(prey, 90, keep_away=40, in_sight=True)
    assert play(world, 8) == {"arrived": 5}
    for _ in range(2):
        for archer in archers:
            assert 40 <= math.dist(archer.position, prey.position) <= 90
            assert world.line_of_sight(archer.position, prey.position)
        prey.position = archers[0].position
        play(world, 5)


def test_a_crowd_takes_turns_to_set_off_under_a_small_budget():
    world = trinav.World(trinav.Level.from_array([[False] * 40] * 40, 16), budget_steps=1000)
    agents = [world.add_agent((16 * n + 8, 328), method="steps") for n in range(0, 40, 2)]
    starts, moved = [agent.position for agent in agents], set()
    for agent in agents:
        agent.go_to((agent.position[0], 8))
    world.update(1 / 60)
    assert 0 < sum(agent.state == "moving" for agent in agents) < 6
    for _ in range(40):
        world.update(1 / 60)
        moved |= {agent for agent, start in zip(agents, starts, strict=True) if agent.position != start}
    assert moved == set(agents)
