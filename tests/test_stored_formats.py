"""What users stored with a released version opens, whole."""

import json
import math
import pickle

import pytest

import trinav

from .processes import ROOT
from .stored import scene


def test_a_level_that_was_pickled_by_0_1_0_opens_and_plays():
    stored = pickle.loads((ROOT / "tests/stored/vault-0.1.0.pickle").read_bytes())
    fresh = trinav.load_map(ROOT / "assets/vault.tmx")
    assert [name for name in dir(fresh) if not hasattr(stored, name)] == []
    assert stored.walkable.equals(fresh.walkable)
    for part in "terrain", "links", "doors", "objects", "bounds", "tile_size", "properties":
        assert repr(getattr(stored, part)) == repr(getattr(fresh, part))
    assert stored.report.blocking
    assert stored.report.open_layers == ()
    start, goal = (stored.objects[index].position for index in (0, -1))
    paths = [trinav.World(level).find_path(start, goal, 6, partial=True) for level in (stored, fresh)]
    assert paths[0].points == paths[1].points


@pytest.fixture
def format_1():
    """The stored save, the world that it opens as, and the game's own objects."""
    state = json.loads((ROOT / "tests/stored/keep-format-1.json").read_text(encoding="utf-8"))
    objects = scene.game_objects()
    return state, trinav.World.load(scene.keep(), state, objects), objects


def leaves(value, place=()):
    """Each plain value in a save, with the keys that lead to it."""
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from leaves(item, (*place, key))
    else:
        yield place, value


def test_nothing_in_a_save_of_format_1_is_lost(format_1):
    state, world, objects = format_1
    stored, again = dict(leaves(state)), dict(leaves(world.save(objects)))
    assert {place: again.get(place, "lost") for place in stored} == pytest.approx(stored)


def test_a_save_of_format_1_has_its_edits_and_those_of_the_level_before(format_1):
    _, world, _ = format_1
    fresh = trinav.World(scene.yard())
    scene.edit(fresh)

    def edits(world):
        return (
            sorted((each.shape.normalize().wkt, each.blocks_sight) for each in world.obstacles),
            {each.id: (each.shape.bounds, each.name, each.cost) for each in world.terrain},
            {name: (door.shape.bounds, door.is_open) for name, door in world.doors.items()},
            {link.id: (link.a, link.b, link.cost, link.two_way, link.enabled) for link in world.links},
            [floor.bounds for floor in world.floors],
        )

    assert edits(world) == edits(fresh)
    for each in world, fresh:
        each.replace_level(scene.yard())
    assert edits(world) == edits(fresh)
    assert world.doors["barn"].is_open


def test_the_agents_in_a_save_of_format_1_finish_their_orders(format_1):
    _, world, objects = format_1
    named = {agent.data: agent for agent in world.agents if isinstance(agent.data, str)}
    assert [agent.data for agent in world.agents if agent not in named.values()] == [
        scene.DATA,
        objects["hero"],
    ]
    assert named["fan"].order.target is objects["hero"]
    assert named["fan"].team is objects["side"]
    assert named["porter"].order.goal is world.doors["trap"]
    for name in "climber", "thief":
        assert named[name].state == "crossing"
        named[name].cross()
    events = [(event.agent.data, event.kind) for _ in range(360) for event in world.update(scene.DT)]
    assert events.count(("walker", "arrived")) == 2
    assert ("prisoner", "unreachable") not in events  # it was reported before the save
    for name in "hauler", "porter", "camper", "guard", "sentry", "soldier 0", "soldier 1", "soldier 2":
        assert (name, "arrived") in events
    ends = {"walker": (550, 250), "climber": (520, 100), "knight": (580, 220), "thief": (500, 140)}
    for name, end in ends.items():
        assert math.dist(named[name].position, end) < 20, name
