"""Whatever lands on an agent, and whatever its order, it crosses only what covers it."""

import copy

import pytest

from .games import DT, at


def test_a_cart_does_not_push_an_agent_through_a_locked_door(way):
    game = way(*["." * 28] * 2)
    game.world.add_door((320, 0, 16, 32), "vault")
    cart, agent = game.world.add_obstacle((200, 0, 48, 32)), game.add(17, 0)
    for x in range(200, 272):
        cart.move_to((x, 0, 48, 32))
        game.world.update(DT)
        assert agent.position[0] < 320


@pytest.mark.parametrize("barrier", ["add_obstacle", "add_door", "add_terrain"])
def test_a_building_does_not_throw_an_agent_over_a_barrier(way, barrier):
    game = way()
    getattr(game.world, barrier)((320, 0, 16, 480), *[None] * (barrier == "add_terrain"))
    agent = game.add(19, 10)
    game.world.add_obstacle((256, 112, 64, 112))
    game.play(1)
    x, y = agent.position
    assert x < 320
    assert x < 256 or not 112 < y < 224


@pytest.mark.parametrize("cover", ["add_obstacle", "add_terrain"])
def test_with_no_room_on_its_side_of_a_wall_it_waits_there_and_can_be_saved(way, cover):
    game = way(*["...#..."] * 3)
    agents = [game.add(x, 1) for x in (1, 2)]
    getattr(game.world, cover)((0, 0, 48, 48), *[None] * (cover == "add_terrain"))
    game.play(1)
    for each in agents, copy.deepcopy(game.world).agents, game.reload(*agents):
        assert [agent.position for agent in each] == [at(1, 1), at(2, 1)]


def test_a_wide_body_does_not_cross_lava_on_a_crack(way):
    game = way()
    game.world.add_terrain((320, 0, 32, 200), None, "lava")
    game.world.add_terrain((320, 201, 32, 279), None, "lava")
    game.add(5, 5, radius=12).go_to(at(40, 5))
    game.add(5, 20, radius=12, terrain={"lava": 1}).go_to(at(40, 20))
    assert game.play(6) == ["unreachable", "arrived"]
