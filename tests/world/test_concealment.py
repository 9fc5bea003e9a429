"""Terrain that blocks sight."""

import copy
import itertools
import math
import pickle
import random

import pytest
import shapely

from trinav import Level, Terrain, World

BOUNDS = (0, 0, 320, 320)


def smoke(world, shape):
    return world.add_terrain(shape, cost=1, name="smoke", blocks_sight=True)


def answers(world, eye, target):
    """What each query of sight says. Both points are the centres of cells."""
    cell = int(target[1] // 16), int(target[0] // 16)
    return {
        world.line_of_sight(eye, target),
        bool(shapely.intersects_xy(world.visible_area(eye), *target)),
        bool(world.grid(cell_size=16).field_of_view(eye)[cell]),
    }


def test_a_joined_patch_hides_from_those_outside_and_not_from_those_inside():
    world = World(Level.from_polygons(BOUNDS, [], terrain=[Terrain((64, 0, 32, 64), 2, blocks_sight=True)]))
    joined, apart = smoke(world, (96, 0, 32, 64)), smoke(world, (192, 0, 32, 64))
    before, first, second, between, third, beyond = [(x, 24) for x in (24, 72, 120, 168, 200, 264)]
    for eye, target in (first, before), (first, second), (second, first), (first, between), (third, between):
        assert answers(world, eye, target) == {True}
    for eye, target in (before, first), (before, between), (first, third), (first, beyond), (between, second):
        assert answers(world, eye, target) == {False}
    joined.move_to((112, 0, 16, 64))
    apart.remove()
    assert answers(world, first, second) == answers(world, second, before) == {False}
    assert answers(world, second, beyond) == {True}


def test_one_in_a_bent_patch_sees_its_other_arm():
    world = World(Level.from_polygons(BOUNDS, []))
    for shape in (0, 0, 32, 96), (96, 0, 32, 96), (0, 96, 128, 32):
        smoke(world, shape)
    assert answers(world, (24, 24), (104, 24)) == answers(world, (24, 24), (200, 24)) == {True}
    assert answers(world, (56, 24), (104, 24)) == {False}


def test_sight_runs_along_an_edge_but_not_through_a_diagonal_row():
    world = World(Level.from_polygons(BOUNDS, []))
    for n in range(10):
        smoke(world, (16 * n, 16 * (9 - n), 16, 16))
    assert answers(world, (8, 8), (200, 200)) == {False}
    assert world.line_of_sight((160, 4), (160, 100))


@pytest.mark.parametrize("kind", ["navmesh", "grid"])
@pytest.mark.parametrize("is_built", [False, True])
def test_smoke_leaves_the_cost_of_the_ground_as_it_is(kind, is_built):
    river, mud = Terrain((192, 0, 32, 320), None), Terrain((64, 0, 32, 320), 3, "mud")
    world = World(Level.from_polygons(BOUNDS, [], terrain=[river]))

    def cost(goal, **options):
        finder = world.navmesh(4) if kind == "navmesh" else world.grid(4, 16)
        path = finder.find_path((24, 24), goal, **options)
        return path and pytest.approx(path.cost, rel=0.01)

    bog = world.add_terrain(mud.shape, mud.cost, mud.name)
    if is_built:
        assert cost((168, 24)) == 144 + 2 * 32
    cloud = smoke(world, BOUNDS)
    assert (cost((168, 24)), cost((264, 24))) == (144 + 2 * 32, None)
    assert cost((168, 24), terrain={"smoke": 2}) == 2 * 112 + 3 * 32
    assert (world.terrain_at((72, 24)), world.terrain_at((24, 24))) == (bog, cloud)
    bog.remove()
    assert cost((168, 24), terrain={"smoke": 2}) == 2 * 144
    cloud.move_to((128, 0, 32, 320))
    assert (cost((168, 24)), cost((168, 24), terrain={"smoke": None}), cost((264, 24))) == (144, None, None)


def test_terrain_that_is_laid_over_smoke_does_not_clear_it():
    world = World(Level.from_polygons(BOUNDS, []))
    smoke(world, (64, 0, 32, 64))
    world.add_terrain((0, 0, 320, 64), 0.5, "road")
    assert answers(world, (24, 24), (168, 24)) == {False}


@pytest.mark.parametrize(
    "remake",
    [
        copy.deepcopy,
        lambda world: pickle.loads(pickle.dumps(world)),
        lambda world: World.load(world.level, world.save()),
    ],
)
def test_it_outlasts_copies_and_a_new_level(remake):
    grass = Terrain((64, 128, 32, 64), 2, blocks_sight=True)
    world = World(Level.from_polygons(BOUNDS, [], terrain=[grass]))
    smoke(world, (0, 0, 8, 8)).move_to((64, 0, 32, 64))
    world = remake(world)
    assert answers(world, (24, 24), (168, 24)) == answers(world, (24, 152), (168, 152)) == {False}
    world.replace_level(Level.from_polygons(BOUNDS, []))
    assert answers(world, (24, 24), (168, 24)) == {False}
    assert answers(world, (24, 152), (168, 152)) == {True}


def test_an_archer_walks_round_smoke_to_see_its_target():
    world = World(Level.from_polygons(BOUNDS, []), budget_steps=8000)
    cloud = smoke(world, (180, 120, 20, 80))
    archer, target = world.add_agent((120, 160)), world.add_agent((240, 160))
    archer.follow(target, 130, in_sight=True)
    for _ in range(300):
        world.update(1 / 60)
    place = shapely.Point(archer.position)
    assert cloud.shape.covers(place) or not cloud.shape.crosses(shapely.LineString([place, target.position]))
    assert math.dist(archer.position, target.position) <= 131


def hidden_by(world, eye, target, margin):
    """The oracle. With a margin above 0 it errs toward hiding, and below toward seeing."""
    areas = shapely.get_parts(shapely.union_all([each.shape for each in world.terrain if each.blocks_sight]))
    hiding = [area for area in areas if not area.intersects(shapely.Point(eye))]
    hiding.append(shapely.box(*BOUNDS) - world.level.walkable)
    line = shapely.LineString([eye, target])
    return any(area.buffer(margin, join_style="mitre").intersects(line) for area in hiding)


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.heavy) for seed in range(1, 12))])
def test_all_queries_agree_with_shapely_while_the_world_changes(seed):
    rng, is_tiled = random.Random(seed), seed % 2

    def shape():
        x, y = rng.randrange(0, 288, 16), rng.randrange(0, 288, 16)
        if is_tiled:
            return shapely.box(x, y, x + rng.choice([16, 32, 96]), y + rng.choice([16, 32, 64]))
        blob = shapely.Point(x + rng.random(), y + rng.random()).buffer(
            rng.uniform(8, 60), rng.choice([1, 2, 5])
        )
        return blob - blob.buffer(-10) if rng.random() < 0.3 else blob

    world = World(Level.from_polygons(BOUNDS, [shape() for _ in range(3)]))
    grid, centres = world.grid(cell_size=16), list(itertools.product(range(8, 320, 16), repeat=2))
    centres = [point for point in centres if shapely.contains_xy(world.level.walkable, *point)]
    for _ in range(16):
        if len(world.terrain) > 5 and rng.random() < 0.6:
            area = rng.choice(world.terrain)
            area.remove() if rng.random() < 0.4 else area.move_to(shape())
        else:
            world.add_terrain(shape(), rng.choice([1, 2]), blocks_sight=rng.random() < 0.8)
        for eye in rng.sample(centres, 3):
            view, cells = world.visible_area(eye), grid.field_of_view(eye)
            assert view.is_valid
            cone = world.visible_area(eye, 100, rng.uniform(0, 360), 120)
            assert (cone - view).area < 1e-2
            for target in rng.sample(centres, 8):
                is_hidden = hidden_by(world, eye, target, 1e-3)
                if target == eye or is_hidden != hidden_by(world, eye, target, -1e-3):
                    continue
                assert world.line_of_sight(eye, target) != is_hidden
                assert shapely.intersects_xy(view, *target) != is_hidden
                # A line that cuts only the corner of an opaque cell passes it.
                if is_tiled and (not is_hidden or hidden_by(world, eye, target, -4.1)):
                    assert cells[target[1] // 16, target[0] // 16] != is_hidden
