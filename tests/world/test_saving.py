"""A world that is saved and loaded, pickled or copied, is as it was and goes on with its orders."""

import collections
import copy
import enum
import json
import math
import pickle
import random
from pathlib import Path

import pytest
import shapely

import trinav
from trinav.features import DoorPlan, Removable

STEPS, DT = 20_000, 1 / 30
FORMAT_1 = Path(__file__).with_name("save-format-1.json")
COPIERS = [copy.deepcopy, lambda thing: pickle.loads(pickle.dumps(thing))]
Side = enum.Enum("Side", "RED BLUE")


class Sprite:
    def __init__(self, position=(0, 0), agent=None):
        self.position, self.agent_held = position, agent


def castle(*walls, door="gate"):
    """Two rooms with a gap and a gate between them, and a third that only a link leads to."""
    walls = [(200, 0, 210, 130), (200, 170, 210, 240), (200, 280, 210, 300), (400, 0, 410, 300), *walls]
    return trinav.Level(
        shapely.box(0, 0, 600, 300) - shapely.union_all([shapely.box(*wall) for wall in walls]),
        links=[trinav.Link((380, 150), (430, 150), 10), trinav.Link((20, 20), (580, 20), 5000, name="long")],
        doors=[DoorPlan(door, shapely.box(200, 240, 210, 280))],
        removables=[Removable(shapely.box(x, 0, x + 10, 10)) for x in (100, 120, 140)],
    )


def edited_world():
    world = trinav.World(castle(), budget_steps=STEPS, radii=[6])
    world.obstacles[0].remove()
    world.obstacles[0].move_to((160, 0, 10, 10))
    crate = world.add_obstacle((300, 30, 20, 20), blocks_sight=False)
    world.add_obstacle(shapely.box(60, 250, 90, 280) - shapely.box(70, 260, 80, 270))
    world.add_obstacle([(250, 200), (270, 220)])
    crate.move_to((300, 40, 20, 20))
    mud = world.add_terrain((250, 100, 50, 50), 3, "mud")
    world.add_terrain((280, 90, 30, 30), None, "lava")
    mud.move_to((255, 100, 50, 50))
    world.add_floor((195, 20, 20, 30))
    world.add_link((30, 200), (350, 280), 2000, False, "rope").enabled = False
    world.add_door((500, 280, 10, 20), "hatch").open()
    world.doors["gate"].open()
    world.links[1].enabled = False
    return world, crate


def busy_world():
    """One agent for each kind of order, and a group."""
    world, crate = edited_world()
    add = world.add_agent
    walker = add((30, 100), data={"hp": (3, math.inf), 7: [None]}, team=("red", 1), opens={"gate"})
    walker.go_to((350, 250))
    walker.go_to((550, 250), 5, queue=True)
    add((30, 130), terrain={"mud": math.inf, "lava": 2}, acceleration=300).follow(walker, 30)
    add((30, 160), method="grid", turn_rate=360).go_to(crate)
    add((30, 190)).go_to(shapely.box(330, 200, 350, 220))
    add((60, 60)).patrol([(60, 40), (120, 40), (120, 80)], 0.5)
    add((100, 220)).wander((100, 220), 40)
    add((60, 120)).flee(walker, 50)
    add((150, 280)).flee((160, 280), 100)
    add((60, 180)).follow(walker, 80, keep_away=40, in_sight=True)
    add((480, 60)).steer((5, 0))
    world.move_group([add((130, 110 + 15 * n), speed=90 + 10 * n) for n in range(4)], (340, 160), "line")
    play(world, 0.7)
    return world


def play(world, seconds):
    return [(event.kind, event.agent.id) for _ in range(round(seconds / DT)) for event in world.update(DT)]


def through_json(world, level=None, objects=None):
    state = json.loads(json.dumps(world.save(objects), allow_nan=False))
    return trinav.World.load(level or castle(), state, objects)


def public(world):
    """What a game can see of a world, without the help of `save`."""

    def orders(agent):
        given = [order for order in (agent.order, *agent.queue) if order]
        return [(each.kind, [getattr(value, "id", value) for value in vars(each).values()]) for each in given]

    def shape(thing):
        return shapely.normalize(getattr(thing, "shape", thing)).wkt

    return (
        [(a.id, a.position, a.velocity, a.heading, a.data, a._options, orders(a)) for a in world.agents],
        [(each.id, shape(each), each.blocks_sight) for each in world.obstacles],
        [(each.id, shape(each), each.name, each.cost) for each in world.terrain],
        [(each.id, shape(each), each.is_open) for each in world.doors.values()],
        [(each.id, repr(each)) for each in world.links],
        [shape(each) for each in world.floors],
        world.find_path((240, 110), (330, 110)).cost,
        world.scheduler.budget_steps,
    )


@pytest.mark.parametrize("again", [through_json, *COPIERS])
def test_all_is_as_it_was(again):
    world = busy_world()
    other = again(world)
    assert public(other) == public(world)
    assert other.save() == world.save()
    for thing in *other.agents, *other.obstacles, *other.terrain, *other.links, *other.doors.values():
        assert other.find(thing.id) is thing
    assert other.add_agent((30, 30)).id == world.add_agent((30, 30)).id


def test_two_loads_play_out_the_same_and_saving_disturbs_nothing():
    saved, untouched = busy_world(), busy_world()
    for a, b in (through_json(saved), through_json(saved)), (saved, untouched):
        assert play(a, 2) == play(b, 2)
        assert a.positions.tolist() == b.positions.tolist()


def test_a_save_of_format_1_opens_and_plays():
    world = trinav.World.load(castle(), json.loads(FORMAT_1.read_text(encoding="utf-8")))
    walker = world.agents[0]
    assert (walker.data, walker.team) == ({"hp": (3, math.inf), 7: [None]}, ("red", 1))
    assert [agent.order.kind for agent in world.agents[:6]] == [
        "go_to",
        "follow",
        "go_to",
        "go_to",
        "patrol",
        "wander",
    ]
    assert public(world)[1:] == public(edited_world()[0])[1:]
    assert play(world, 9).count(("arrived", walker.id)) == 2
    assert math.dist(walker.position, (550, 250)) < 12


@pytest.mark.heavy
@pytest.mark.parametrize("seed", range(4))
def test_a_busy_game_that_is_saved_at_random_moments_finishes_its_orders(seed):
    rng, (world, _) = random.Random(seed), edited_world()
    world.doors["gate"].close()
    goals = {}
    for n in range(24):
        agent = world.add_agent((20 + 15 * (n % 8), 120 + 15 * (n // 8)), wait_at_links=n % 2)
        goals[agent.id] = (470 + 30 * (n % 4), 50 + 35 * (n // 4))
        if n < 6:
            agent.go_to((340, 100 + 20 * n))
        agent.go_to(goals[agent.id], queue=True)
    group = [world.add_agent((240 + 15 * n, 270)) for n in range(4)]
    world.move_group(group, (60, 60), "box")
    goals |= {agent.id: agent.order.goal for agent in group}
    events, saves_on_links = [], 0
    for _ in range(1500):
        events += play(world, DT)
        crossing = [agent.id for agent in world.agents if agent.state == "crossing"]
        if rng.random() < (0.08 if crossing else 0.02):
            saves_on_links += bool(crossing)
            world = rng.choice([through_json, *COPIERS])(world)
            assert [agent.id for agent in world.agents if agent.state == "crossing"] == crossing
        for its_id in crossing:
            if rng.random() < 0.1:
                world.find(its_id).cross()
        if not any(agent.order for agent in world.agents):
            break
    assert saves_on_links
    for n, (its_id, goal) in enumerate(goals.items()):
        assert events.count(("arrived", its_id)) == (2 if n < 6 else 1)
        assert math.dist(world.find(its_id).position, goal) < 30


def test_an_event_is_not_sent_again_and_a_pause_goes_on():
    world = trinav.World(castle((500, 0, 510, 300)), budget_steps=STEPS)
    lost, guard = world.add_agent((480, 100), links=False), world.add_agent((50, 50))
    lost.go_to((560, 100))
    guard.patrol([(50, 50), (80, 50)], 3)
    assert sorted(play(world, 2)) == [("arrived", guard.id), ("unreachable", lost.id)]
    world = through_json(world, world.level)
    assert play(world, 0.9) == []
    assert play(world, 1) == [("arrived", guard.id)]
    assert world.find(guard.id).position == (80, 50)


def test_the_follower_of_an_agent_that_was_just_removed_is_told():
    world = trinav.World(castle())
    follower, prey = world.add_agent((30, 30)), world.add_agent((150, 150))
    follower.follow(prey)
    prey.remove()
    assert world.find(prey.id) is None
    assert play(through_json(world), 0.1) == [("unreachable", follower.id)]


def test_the_game_s_objects_are_saved_by_name_or_reported():
    world, hero = trinav.World(castle(), budget_steps=STEPS), Sprite((150, 150))
    dog = world.add_agent((30, 30), data=Sprite())
    dog.follow(hero)
    with pytest.warns(UserWarning, match="follow of agent 1"):
        other = through_json(world)
    assert (other.agents[0].data, other.agents[0].order.target.position) == (None, (150, 150))
    with pytest.warns(UserWarning, match="'hero'"):
        trinav.World.load(world.level, world.save({"hero": hero}))
    dog.team = Side.RED
    with pytest.raises(TypeError, match="team of agent 1"):
        world.save({"hero": hero})
    other = through_json(world, objects={"hero": hero, "dog": dog.data, **Side.__members__})
    hero.position = (100, 200)
    play(other, 3)
    assert (other.agents[0].data, other.agents[0].team) == (dog.data, Side.RED)
    assert math.dist(other.agents[0].position, hero.position) < 7


def test_the_plain_part_of_data_is_kept_and_the_rest_cannot_be_used():
    world = trinav.World(castle())
    for x in 30, 60:
        world.add_agent((x, 30), data={"hp": 3, "bag": [1, Sprite(), (2.5,)], Side.RED: 4})
    with pytest.warns(UserWarning, match=r"a Sprite is left out \(agent 1\), a Side") as caught:
        other = through_json(world)
    assert [each.filename for each in caught] == [__file__]
    data = copy.deepcopy(other).agents[1].data
    one, lost, pair = data["bag"]
    assert (data["hp"], one, pair, repr(lost)) == (3, 1, (2.5,), "<unsaved Sprite>")
    assert repr(list(data.items())[2]) == "(<unsaved Side>, 4)"
    for use in bool, list, lambda it: it.x, lambda it: it == 1, lambda it: setattr(it, "x", 1):
        with pytest.raises((TypeError, AttributeError), match="this Sprite in an agent's data was not saved"):
            use(lost)
    with pytest.warns(UserWarning, match="a Sprite is left out"):
        assert repr(through_json(other).agents[1].data) == repr(data)


@pytest.mark.parametrize(
    ("data", "loaded"),
    [
        (collections.Counter(gold=2), "{'gold': 2}"),
        ([collections.deque([1])], "[[1]]"),
        (Side.RED, "<unsaved Side>"),
    ],
)
def test_data_that_changes_in_a_save_is_reported(data, loaded):
    world = trinav.World(castle())
    world.add_agent((30, 30), data=data)
    with pytest.warns(UserWarning, match="agent 1"):
        assert repr(through_json(world).agents[0].data) == loaded


def test_data_that_holds_itself_keeps_its_plain_part():
    world, shared = trinav.World(castle()), [1]
    friends = [{"hp": n, "twice": [shared, shared]} for n in range(30)]
    for friend in friends:
        friend["friends"] = list(friends)
    world.add_agent((30, 30), data=friends[7])
    with pytest.warns(UserWarning, match="inside itself"):
        data = through_json(world).agents[0].data
    assert (data["hp"], data["twice"], data["friends"][0]["hp"]) == (7, [[1], [1]], 0)


@pytest.mark.filterwarnings("error")
def test_an_agent_s_owner_as_data_is_left_out_quietly():
    world = trinav.World(castle())
    world.add_agent((30, 30), data=Sprite())
    owner = type("Guard", (), {})()
    owner.agent = world.add_agent((60, 30), data=owner)
    assert [agent.data for agent in through_json(world).agents] == [None, None]


@pytest.mark.parametrize("again", COPIERS)
@pytest.mark.parametrize("first", range(7))
@pytest.mark.heavy
def test_a_copy_keeps_the_game_s_references_whichever_comes_first(again, first):
    world, crate = edited_world()
    dog, dead = world.add_agent((30, 30)), world.add_agent((50, 50), terrain={"mud": 1})
    hero = dog.data = Sprite((150, 150), dog)
    dog.follow(hero)
    gone = world.add_obstacle((0, 0, 5, 5))
    gone.remove()
    dead.remove()
    dog.name, world.score = "Rex", 3
    game = [world, dog, hero, crate, world.doors["gate"], world.obstacles[0], world.links[2], dead, gone]
    _, (other, dog, hero, crate, gate, tile, rope, dead, gone) = again((game[first], game))
    assert other.agents == (dog,)
    assert dog.data is dog.order.target is hero
    assert (hero.agent_held, dog.name, other.score) == (dog, "Rex", 3)
    assert (dead.removed, dead.position, gone.removed) == (True, (50, 50), True)
    for thing in crate, gate, tile, rope:
        assert other.find(thing.id) is thing
        thing.remove()
        assert other.find(thing.id) is None
        assert not world.find(thing.id).removed
    assert play(other, 3) == [("arrived", dog.id)]


def test_a_save_opens_on_an_edited_map():
    world, _ = edited_world()
    agent = world.add_agent((50, 100), opens=["gate"])
    agent.go_to(world.doors["gate"])
    assert through_json(world, castle((0, 0, 9, 9))).doors["gate"].is_open
    other = through_json(world, castle((30, 60, 55, 140), door="portal"))
    assert other.agents[0].position == pytest.approx((61, 100), abs=0.5)
    assert not other.doors["portal"].is_open
    assert play(other, 4) == [("arrived", agent.id)]


def window(left):
    """Three chunks of an endless corridor. Each has a tile to dig, a door with no name, and a link."""
    starts = range(left, left + 300, 100)
    return trinav.Level(
        shapely.box(left, 0, left + 300, 100),
        doors=[DoorPlan("", shapely.box(x + 50, 0, x + 60, 20)) for x in starts],
        removables=[Removable(shapely.box(x, 0, x + 10, 10)) for x in starts],
        links=[trinav.Link((x + 10, 80), (x + 90, 80), 500) for x in starts],
    )


@pytest.mark.parametrize("again", [lambda world: through_json(world, window(2100)), *COPIERS])
def test_a_save_keeps_what_was_changed_in_earlier_windows(again):
    world = trinav.World(window(0), budget_steps=STEPS)
    world.add_agent((50, 50))
    world.obstacles[0].remove()
    world.obstacles[0].move_to((100, 30, 10, 10))
    world.doors["door"].open()
    world.doors["door 2"].remove()
    world.links[2].enabled = False
    world.add_floor((20, 90, 20, 40))
    world.replace_level(window(2000))
    world.replace_level(window(2100))
    world.obstacle_at((2205, 5)).remove()
    list(world.doors.values())[1].open()
    other = again(world)
    assert other.save() == world.save()
    assert other.obstacle_at((2205, 5)) is None
    other.replace_level(window(0))
    assert sorted(each.shape.bounds[:2] for each in other.obstacles) == [(100, 30), (200, 0)]
    assert [(door.shape.bounds[0], door.is_open) for door in other.doors.values()] == [
        (50, True),
        (250, False),
    ]
    assert [link.enabled for link in other.links] == [True, True, False]
    assert other.navmesh().contains((30, 120))
    for thing in *other.obstacles, *other.doors.values(), *other.agents:
        copied, its_world = copy.deepcopy((thing, other))
        assert its_world.find(thing.id) is copied


@pytest.mark.heavy
def test_agents_that_step_are_saved_in_mid_step_and_on_links():
    rng, world = random.Random(0), trinav.World(castle(), budget_steps=STEPS)
    goals = [(470, 50 + 40 * n) for n in range(6)]
    for n, goal in enumerate(goals):
        world.add_agent((250 + 20 * n, 150), method="steps", cell_size=20, wait_at_links=True).go_to(goal)
    world.add_agent((30, 30), method="steps", cell_size=20, diagonal=False).patrol([(30, 30), (90, 90)], 0.2)
    events = []
    for frame in range(300):
        events += play(world, DT)
        if frame % 7 == 0:
            other = rng.choice([through_json, *COPIERS])(world)
            assert public(other)[0] == public(world)[0]
            assert [agent.cell for agent in other.agents] == [agent.cell for agent in world.agents]
            world = other
        for agent in world.agents if frame % 10 == 0 else ():
            agent.cross()
    assert [agent.position for agent in world.agents[:6]] == goals
    for agent in world.agents[:6]:
        assert events.count(("link", agent.id)) == events.count(("arrived", agent.id)) == 1
    assert events.count(("arrived", "agent 7")) >= 7
    agent.remove()
    assert copy.deepcopy(agent).method == "steps"


@pytest.mark.parametrize("method", ["exact", "steps"])
def test_an_agent_that_is_buried_stays_so_until_it_is_dug_out(method):
    world = trinav.World(trinav.Level(shapely.box(0, 0, 100, 100)), budget_steps=STEPS)
    world.add_agent((50, 50), method=method, cell_size=20)
    world.add_obstacle((-5, -5, 110, 110))
    play(world, 0.1)
    other = through_json(world, world.level)
    play(other, 0.1)
    other.obstacles[0].remove()
    other.agents[0].go_to((20, 20))
    assert play(other, 2) == [("arrived", "agent 1")]


def test_an_error_names_the_place_and_leaves_the_level_as_it_was():
    level, state = castle(), busy_world().save()
    with pytest.raises(ValueError, match="format is 2, from a newer trinav"):
        trinav.World.load(level, state | {"format": 2})
    state["agents"][4]["orders"][0]["pause"] = "long"
    with pytest.raises(ValueError, match=r"state\['agents'\]\[4\]\['orders'\]\[0\]: pause must be a number"):
        trinav.World.load(level, state)
    assert level.links[1].enabled


def places(value):
    for key in value if isinstance(value, dict) else range(min(len(value), 14)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


@pytest.mark.heavy
def test_a_damaged_save_is_refused_or_plays():
    rng, text, refusals = random.Random(0), json.dumps(busy_world().save()), []
    for _ in range(200):
        state = json.loads(text)
        holder, key = rng.choice(list(places(state)))
        holder[key] = rng.choice([None, -1, 10**400, math.nan, "x", [], {}, [[]], {"x": 1}, True, 1e9])
        if rng.random() < 0.2:
            del holder[key]
        try:
            world = trinav.World.load(castle(), state)
        except ValueError as error:
            refusals.append(str(error))
        else:
            play(world, 0.1)
    assert len(refusals) > 100
    assert all(message.startswith("cannot load state") for message in refusals)


def test_a_query_may_still_name_terrain_and_doors_that_were_gone_at_the_save():
    world = trinav.World(castle())
    world.add_terrain((20, 100, 20, 20), 3, "fire").remove()
    world.add_door((20, 200, 20, 20), "hatch").remove()
    loaded = trinav.World.load(world.level, json.loads(json.dumps(world.save())))
    path = loaded.find_path((10, 50), (110, 50), terrain={"fire": None}, opens=["hatch"])
    assert path.cost == pytest.approx(100)
