"""What users stored with a released version opens, whole."""

import json
import math
import pickle

import pytest

import trinav

from .processes import ROOT
from .stored import scene, town


def read(name):
    content = (ROOT / "tests/stored" / name).read_bytes()
    return json.loads(content) if name.endswith(".json") else pickle.loads(content)


@pytest.mark.parametrize("version", ["0.1.0", "0.2.0"])
def test_a_pickled_level_opens_and_plays(version):
    stored = read(f"vault-{version}.pickle")
    fresh = trinav.load_map(ROOT / "assets/vault.tmx")
    assert [name for name in dir(fresh) if not hasattr(stored, name)] == []
    assert stored.walkable.equals(fresh.walkable)
    for part in "terrain", "links", "doors", "objects", "bounds", "tile_size", "properties":
        assert repr(getattr(stored, part)) == repr(getattr(fresh, part))
    assert stored.report.blocking
    assert stored.report.open_layers == (() if version == "0.1.0" else fresh.report.open_layers)
    start, goal = (stored.objects[index].position for index in (0, -1))
    paths = [trinav.World(level).find_path(start, goal, 6, partial=True) for level in (stored, fresh)]
    assert paths[0].points == paths[1].points


@pytest.fixture(params=["keep-format-1.json", "keep-0.2.0.json", "keep-world-0.2.0.pickle"])
def format_1(request):
    """A stored save, the world that it or its pickle opens as, and the game's own objects."""
    if request.param.endswith(".json"):
        state, objects = read(request.param), scene.game_objects()
        return state, trinav.World.load(scene.keep(), state, objects), objects
    world = read(request.param)
    fan = next(agent for agent in world.agents if agent.data == "fan")
    assert fan.order.target.position == (300, 300)
    return read("keep-0.2.0.json"), world, {"hero": fan.order.target, "side": fan.team}


def leaves(value, place=()):
    """Each plain value in a save, with the keys that lead to it."""
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from leaves(item, (*place, key))
    else:
        yield place, value


def assert_holds(world, objects, state):
    stored, again = dict(leaves(state)), dict(leaves(world.save(objects)))
    assert {place: again.get(place, "lost") for place in stored} == pytest.approx(stored)


def test_nothing_in_a_save_of_format_1_is_lost(format_1):
    state, world, objects = format_1
    assert_holds(world, objects, state)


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


def test_a_pickled_game_leads_into_its_world_and_plays_on():
    game = read("keep-game-0.2.0.pickle")
    world = game["world"]
    with pytest.warns(UserWarning, match="a SimpleNamespace is left out"):
        assert_holds(world, game["objects"], read("keep-game-0.2.0.json"))
    assert game["agents"] == world.agents
    assert [world.find(thing.id) for thing in game["edits"]] == game["edits"]
    assert game["orders"] == [agent.order for agent in world.agents]
    assert (world.score, world.agents[0].hp, world.obstacles[0].wood) == (12, 3, 5)
    mourner, scout = world.agents[-2:]
    assert repr(mourner.data) == "{'name': 'mourner', 'icon': <unsaved SimpleNamespace>}"
    assert mourner.order.target.position == (40, 230)
    assert [(event.kind, event.agent, event.link) for event in game["events"]] == [
        ("arrived", mourner, None),
        ("link", scout, world.links[0]),
    ]
    assert ("arrived", scout) in [
        (event.kind, event.agent) for _ in range(60) for event in world.update(scene.DT)
    ]
    for thing in game["edits"]:
        if thing not in world.level.links:
            thing.remove()
    assert (world.obstacles, world.terrain, len(world.doors), len(world.links)) == ((), (), 0, 2)


def test_a_pickled_game_has_what_was_removed_from_its_world():
    game = read("keep-game-0.2.0.pickle")
    ghost, pawn, crate, tar, flap, vine, tree = game["gone"]
    assert [(thing.removed, game["world"].find(thing.id)) for thing in game["gone"]] == [(True, None)] * 7
    assert (ghost.data, ghost.position, ghost.radius, ghost.team) == ("ghost", (30, 60), 5, "blue")
    assert (ghost.terrain, ghost.state, pawn.method) == ({"mud": 2}, "removed", "steps")
    assert (crate.shape.bounds, crate.blocks_sight) == ((10, 10, 14, 16), False)
    assert (tar.name, tar.cost, flap.name, flap.is_open) == ("tar", math.inf, "flap", True)
    assert (vine.a, vine.b, vine.cost, vine.two_way, vine.enabled) == ((40, 10), (50, 10), 7, False, False)
    assert (tree.id, tree.source.name) == ("map object 6", "standing")


@pytest.mark.parametrize("name", ["town-0.3.0.json", "town-0.3.0.pickle"])
def test_a_stored_atlas_opens_whole_and_its_agents_finish_their_orders(name):
    atlas = trinav.Atlas.load(town.levels(), read(name)) if name.endswith(".json") else read(name)
    assert_holds(atlas, None, read("town-0.3.0.json"))
    named = {agent.data: agent for agent in atlas.agents}
    assert named["sleeper"].state == "paused"
    named["sleeper"].resume()
    for _ in range(900):
        atlas.update(scene.DT)
    for data, (place, point) in town.ENDS.items():
        assert named[data].map == place
        assert math.dist(named[data].position, point) < 1, data
