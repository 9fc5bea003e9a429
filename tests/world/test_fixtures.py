"""Platforms and ladders as edits: their ids, saves and copies, and that nobody who walks heeds them."""

import copy
import json
import pickle

import pytest

import trinav

ROOM = (0, 0, 320, 160)


def furnished():
    level = trinav.Level.from_polygons(ROOM, platforms=[(0, 40, 32, 8)], ladders=[(64, 0, 16, 160)])
    world = trinav.World(level)
    return world, world.add_platform((100, 80, 64, 8)), world.add_ladder((200, 32, 16, 128))


def test_a_level_keeps_its_shapes_and_a_line_is_a_thin_platform():
    level = trinav.Level.from_array([[0] * 4], 16, platforms=[[(0, 8), (32, 8)]], ladders=(16, 0, 16, 16))
    level = pickle.loads(pickle.dumps(level))
    assert level.platforms[0].bounds == pytest.approx((0, 8, 32, 8), abs=0.1)
    assert [each.bounds for each in level.ladders] == [(16, 0, 32, 16)]
    with pytest.raises(ValueError, match="ladder 0 covers nothing"):
        trinav.Level.from_polygons(ROOM, ladders=[[(1, 1)]])


def test_they_survive_a_save_a_copy_and_another_level():
    world, platform, ladder = furnished()
    world.add_platform((0, 0, 8, 8)).remove()
    world.replace_level(trinav.Level.from_polygons(ROOM))
    loaded = trinav.World.load(world.level, json.loads(json.dumps(world.save())))
    copied, held = copy.deepcopy((world, ladder))
    assert copied.ladders == (held,)
    for each in world, loaded, copied:
        assert each.platforms == (each.find(platform.id),)
        assert each.find(ladder.id).shape.bounds == (200, 32, 216, 160)
        each.ladders[0].remove()
        assert each.find(ladder.id) is None
    assert pickle.loads(pickle.dumps(ladder)).removed


def test_those_who_walk_pass_through():
    world, platform, _ = furnished()
    agent = world.add_agent((10, 84))
    agent.go_to((300, 84))
    world.update(0.1)
    platform.remove()
    world.add_platform((100, 0, 8, 160))
    assert [event.kind for _ in range(30) for event in world.update(0.1)] == ["arrived"]
    assert world.find_path((10, 84), (300, 84)).length == 290


@pytest.mark.parametrize(
    "numbers",
    [{"gravity": 0}, {"jump_speed": -570}, {"air_jumps": 1.5}, {"jump_cut": 2}, {"climb_speed": None}],
)
def test_jumping_names_a_bad_number(numbers):
    with pytest.raises((TypeError, ValueError), match=next(iter(numbers))):
        trinav.Jumping(**numbers)
