"""What a game does to the map's own doors, links and removables belongs to its world, and is matched by one rule."""

import copy
import gc
import json
import pickle
import random
import weakref

import pytest
import shapely

import trinav
from trinav.features import DoorPlan, Removable

COPIERS = [copy.deepcopy, lambda thing: pickle.loads(pickle.dumps(thing))]


def stairs(cost=1, x=10):
    """Two rooms that only a link joins."""
    link = trinav.Link((x, 10), (90, 10), cost, name="stairs")
    return trinav.Level.from_polygons((0, 0, 100, 20), [(45, 0, 10, 20)], links=[link])


def are_joined(*worlds):
    answers = [world.find_path((5, 5), (95, 5)) is not None for world in worlds]
    assert answers == [world.grid(0, 5).find_path((5, 5), (95, 5)) is not None for world in worlds]
    assert answers == [world.links[0].enabled for world in worlds]
    return answers


def through_json(world, level):
    text = json.dumps(world.save(), allow_nan=False, ensure_ascii=False).encode("utf-8")
    return trinav.World.load(level, json.loads(text))


def test_a_level_s_link_switches_the_worlds_that_have_not_set_or_loaded_their_own():
    level = stairs()
    (link,) = level.links
    plain, twin, setter = (trinav.World(level) for _ in range(3))
    loaded = through_json(plain, level)
    setter.links[0].enabled = True
    assert are_joined(plain, twin, setter, loaded) == [True] * 4
    link.enabled = False
    assert are_joined(plain, twin, setter, loaded, trinav.World(level)) == [False, False, True, True, False]
    link.enabled = True
    setter.links[0].enabled = False
    assert are_joined(plain, setter, through_json(setter, level)) == [True, False, False]
    assert link.enabled
    assert trinav.NavMesh(level).find_path((5, 5), (95, 5))


def test_a_world_s_link_equals_the_level_s():
    level = stairs()
    world, link = trinav.World(level), level.links[0]
    link.sound = "creak"
    own = world.find_path((5, 5), (95, 5)).links[1]
    assert own is world.links[0] is world.find(link.id)
    assert (own, link, own, own.sound) == (link, own, trinav.World(level).links[0], "creak")
    assert {link: "up"}[own] == "up"
    assert own != stairs().links[0]
    with pytest.raises(ValueError, match="part of a level"):
        own.remove()


@pytest.mark.parametrize("again", COPIERS)
@pytest.mark.parametrize("is_set", [False, True])
def test_a_copy_follows_its_level_s_link_as_the_original_does(again, is_set):
    world = trinav.World(stairs())
    if is_set:
        world.links[0].enabled = True
    own, link, other = again((world.links[0], world.level.links[0], world))
    link.enabled = False
    assert own is other.links[0]
    assert are_joined(world, other) == [True, is_set]


def test_a_copy_that_shares_the_level_keeps_the_state_of_its_links():
    world = trinav.World(stairs())
    world.links[0].enabled = False
    other = copy.deepcopy(world, {id(world.level): world.level})
    assert other.level is world.level
    assert are_joined(other, trinav.World(world.level)) == [False, True]


def test_a_change_of_level_carries_a_switch_without_touching_either_level():
    first, second = stairs(), stairs(2, 20)
    world, held = trinav.World(first), trinav.World(second)
    link = world.links[0]
    first.links[0].enabled = False
    world.replace_level(second)
    assert are_joined(world, held) == [False, True]
    second.links[0].enabled = True  # the world has still not set its own
    assert are_joined(world) == [True]
    first.links[0].enabled = True
    world.replace_level(first)
    link.enabled = False
    assert are_joined(world, held) == [False, True]


@pytest.mark.parametrize("again", [lambda world: through_json(world, world.level), *COPIERS])
def test_a_level_may_be_made_with_the_world_s_links(again):
    world = trinav.World(stairs())
    world.add_link((5, 15), (20, 15))
    world.links[0].enabled = False
    world.replace_level(trinav.Level(world.level.walkable, links=world.links))
    assert [link.enabled for link in again(world).links] == [False, True]


def tree(x, number, name="oak", **options):
    return Removable(shapely.box(x, 0, x + 8, 8), trinav.MapObject(name, "", (x, 4), id=number), **options)


def loaded_on(world, level):
    return through_json(world, level)


def replaced_by(world, level):
    world.replace_level(level)
    return world


@pytest.mark.parametrize("go_on", [loaded_on, replaced_by])
@pytest.mark.parametrize(
    ("width", "trees", "standing"),
    [
        (100, [tree(60, 1), tree(20, 2)], [20]),  # it was moved in Tiled
        (100, [tree(0, 7), tree(20, 2)], [20]),  # it was drawn again
        (200, [tree(0, 1), tree(20, 2)], [20]),  # the map has grown
        (200, [tree(60, 1)], [60]),  # another map, which has the same number
        (100, [tree(60, 1, "rock")], [60]),
    ],
)
def test_a_felled_tree_is_matched_by_place_or_by_id(go_on, width, trees, standing):
    home = trinav.Level(shapely.box(0, 0, 100, 50), removables=[tree(0, 1), tree(20, 2)])
    world = trinav.World(home)
    world.obstacles[0].remove()
    world = go_on(world, trinav.Level(shapely.box(0, 0, width, 50), removables=trees))
    assert [each.shape.bounds[0] for each in world.obstacles] == standing
    world.replace_level(home)
    assert [each.shape.bounds[0] for each in world.obstacles] == [20]


@pytest.mark.parametrize("go_on", [loaded_on, replaced_by])
def test_what_the_map_s_things_hide_follows_the_level(go_on):
    def level(hides):
        door = DoorPlan("bars", shapely.box(40, 20, 48, 30), blocks_sight=hides)
        return trinav.Level(
            shapely.box(0, 0, 100, 50), doors=[door], removables=[tree(0, 1, blocks_sight=hides)]
        )

    world = trinav.World(level(False))
    world.obstacles[0].move_to((40, 0, 8, 8))
    for hides in False, True, False:
        world = go_on(world, level(hides))
        assert [world.line_of_sight((30, y), (60, y)) for y in (4, 25)] == [not hides] * 2


def random_level(rng):
    """Few places and few names, so that things repeat, swap, vanish and come back."""
    left = rng.choice([0, 0, 0, 40, 5000])

    def some(make):
        return [
            make(left + 20 * rng.randrange(4), rng.choice(["", "a", "b", "a 2 "]))
            for _ in range(rng.randrange(5))
        ]

    return trinav.Level(
        shapely.box(left, 0, left + 100, 100),
        doors=some(lambda x, name: DoorPlan(name, shapely.box(x, 20, x + 8, 28), rng.random() < 0.3)),
        links=some(lambda x, name: trinav.Link((x, 40), (x, 90), rng.randrange(2), name=name)),
        removables=some(lambda x, _: tree(x, rng.randrange(4))),
    )


def edit_at_random(rng, world):
    shape = (world.level.bounds[0] + rng.uniform(-9, 99), rng.uniform(0, 99), rng.uniform(1, 30), 9)
    name, hides = rng.choice(["", "a", "é\udc80"]), rng.random() < 0.5
    placed = [*world.obstacles, *world.terrain]
    edits = [
        lambda: world.add_obstacle(shape, blocks_sight=hides),
        lambda: world.add_terrain(shape, rng.choice([None, 2]), name, blocks_sight=hides),
        lambda: world.add_door(shape, name),
        lambda: world.add_link(shape[:2], (50, 50), name=name),
        lambda: world.add_floor(shape),
        *[lambda each=each: each.move_to(shape) for each in placed],
        *[each.remove for each in [*placed, *world.doors.values(), *world.links[len(world.level.links) :]]],
        *[door.toggle for door in world.doors.values()],
        *[lambda link=link: setattr(link, "enabled", hides) for link in world.links],
    ]
    rng.choice(edits)()


def seen(world):
    """What a game can see of a world's edits, without the help of `save`."""
    things = [*world.obstacles, *world.terrain, *world.doors.values()]
    assert [world.find(thing.id) for thing in things] == things
    points = [(world.level.bounds[0] + x, y) for x in range(4, 100, 20) for y in (4, 24, 60)]
    return (
        sorted((each.id, each.shape.bounds, each.blocks_sight) for each in world.obstacles),
        [(each.id, each.shape.bounds, each.name, each.cost, each.blocks_sight) for each in world.terrain],
        {name: (door.shape.bounds, door.is_open) for name, door in world.doors.items()},
        [(link.id, link.enabled) for link in world.links],
        [getattr(world.terrain_at(point), "id", None) for point in points],
        [world.obstacle_at(point) is None for point in points],
        [world.navmesh().contains(point) for point in points],
    )


@pytest.mark.parametrize("seed", [0, *[pytest.param(seed, marks=pytest.mark.heavy) for seed in range(1, 12)]])
def test_a_game_that_is_saved_and_copied_stays_the_same_as_one_that_is_not(seed):
    rng = random.Random(seed)
    levels = [random_level(rng) for _ in range(4)]
    kept, remade = trinav.World(levels[0]), trinav.World(levels[0])
    for _ in range(20):
        for turn in [rng.random() for _ in range(rng.randrange(4))]:
            for world in kept, remade:
                edit_at_random(random.Random(turn), InOrder(world))
        level = rng.choice([kept.level, *levels])
        kept.replace_level(level)
        again = rng.choice([None, None, *COPIERS])
        remade = replaced_by(again(remade), level) if again else loaded_on(remade, level)
        assert seen(remade) == seen(kept)
        assert through_json(kept, level).save() == kept.save()


class InOrder:
    """A world whose obstacles are listed by id, since a load lists the map's first."""

    def __init__(self, world):
        self.world = world
        self.obstacles = sorted(world.obstacles, key=lambda each: each.id)

    def __getattr__(self, name):
        return getattr(self.world, name)


def test_a_world_with_overrides_is_freed_at_once():
    rng = random.Random(1)
    levels = [random_level(rng) for _ in range(8)]
    gc.collect()
    gc.disable()
    try:
        world = trinav.World(levels[0], radii=[2])
        for level in levels:
            for _ in range(5):
                edit_at_random(rng, world)
            world.replace_level(level)
            other = trinav.World.load(level, world.save())
            parts = [weakref.ref(each) for each in (world, world.navmesh(2), *world.obstacles, *world.links)]
            world = other
            assert [part() for part in parts] == [None] * len(parts)
    finally:
        gc.enable()
