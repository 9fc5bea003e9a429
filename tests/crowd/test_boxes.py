"""Walkers whose body is an upright box."""

import json
import pickle

import pytest

import trinav

from .scenes import room


def test_a_size_and_a_radius_replace_each_other():
    agent = room().add_agent((50, 50), size=[24, 12])
    assert (agent.size, agent.radius) == ((24, 12), 12)
    agent.radius = 12
    assert (agent.size, agent.radius) == (None, 12)
    agent.size = (10, 30)
    assert (agent.size, agent.radius) == ((10, 30), 15)
    agent.size = None
    assert (agent.size, agent.radius) == (None, 15)


def test_a_bad_size_is_refused_and_changes_nothing():
    world = room()
    with pytest.raises(TypeError, match="not both"):
        world.add_agent((50, 50), radius=9, size=(24, 12))
    agent = world.add_agent((50, 50), radius=9)
    for size, error, words in [
        (5, TypeError, "pair"),
        ((0, 5), ValueError, "above 0"),
        ((500, 5), ValueError, "fits"),
    ]:
        with pytest.raises(error, match=words):
            agent.size = size
    assert (agent.size, agent.radius, world.agents) == (None, 9, (agent,))


def test_a_size_is_saved_and_pickled():
    world = room()
    world.add_agent((50, 50), size=(24, 10))
    state = json.loads(json.dumps(world.save()))
    for copy in trinav.World.load(world.level, state), pickle.loads(pickle.dumps(world)):
        assert (copy.agents[0].size, copy.agents[0].radius) == ((24, 10), 12)
    del state["agents"][0]["options"]["size"]
    assert trinav.World.load(world.level, state).agents[0].size is None
