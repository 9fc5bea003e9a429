"""An exception in the game's own code loses nothing else."""

import pytest

from ..crowd.scenes import room

WALL = [(200, 0, 10, 250)]


def fail(_request):
    raise ZeroDivisionError


def test_each_callback_is_called_once_and_each_error_is_raised_once():
    world, heard = room(obstacles=WALL), []
    requests = [
        world.scheduler.request(world.navmesh(), (40, 40), (360, goal), on_done=on_done)
        for goal in (40, 50)
        for on_done in (fail, heard.append, fail, heard.append)
    ]
    for _ in range(4):
        with pytest.raises(ZeroDivisionError):
            world.scheduler.update()
    assert world.scheduler.update() == requests
    assert heard == requests[1::2]


def test_agents_walk_on_and_keep_their_events_while_a_callback_fails_in_every_frame():
    world = room(obstacles=WALL)
    agent = world.add_agent((40, 40))
    agent.go_to((360, 40))
    for _ in range(60):
        world.scheduler.request(world.navmesh(), (40, 40), (50, 50), on_done=fail)
        with pytest.raises(ZeroDivisionError):
            world.update(0.1)
    assert agent.position == (360, 40)
    assert [(event.kind, event.agent) for event in world.update(0.1)] == [("arrived", agent)]
