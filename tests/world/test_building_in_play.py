"""Once a game has begun, meshes are built within the budget, and walkers go on while the next level's is."""

import math
import random

import numpy as np
import pytest
import shapely

import trinav

pytestmark = pytest.mark.heavy
BUDGET, DT = 2000, 1 / 60


def trees(seed, side=64):
    return np.random.default_rng(seed).random((side, side)) < 0.06


def level_of(blocked, **parts):
    return trinav.Level.from_array(blocked, 16, **parts)


def begun(level):
    world = trinav.World(level, radii=[6], budget_steps=BUDGET)
    world.update(DT)
    return world


def is_built(world, radius=6):
    return world.navmesh(radius)._contexts.is_built


def footprint(agent, scale=0.99):
    (x, y), (width, height) = agent.position, np.multiply(agent.size or (0, 0), scale / 2)
    if agent.size:
        return shapely.box(x - width, y - height, x + width, y + height)
    return shapely.Point(x, y).buffer(scale * agent.radius, quad_segs=4)


@pytest.mark.parametrize("seed", range(3))
def test_nobody_enters_a_new_wall_or_obstacle_and_all_arrive(seed):
    rng, before, after = random.Random(seed), trees(seed), trees(seed + 10)
    world, level = trinav.World(level_of(before), budget_steps=BUDGET), level_of(after)
    places = [(16 * x + 8, 16 * y + 8) for y, x in np.argwhere(~before & ~after).tolist()]
    agents = [
        world.add_agent(place, **rng.choice([{}, {"size": (12, 8)}])) for place in rng.sample(places, 30)
    ]
    walking, steered = agents[:20], agents[20:]
    for agent, goal in zip(walking, rng.sample(places, 20), strict=True):
        agent.go_to(goal)
    for agent in steered:
        agent.steer((rng.uniform(-200, 200), rng.uniform(-200, 200)))
    events = [event for _ in range(40) for event in world.update(DT)]
    world.replace_level(level)
    floor, updates = level.walkable, 0
    assert all(floor.contains(footprint(agent)) for agent in agents)
    while not is_built(world):
        updates += 1
        if updates == 5:
            crate = world.add_obstacle((*np.add(walking[0].position, (-3, -4)), 10, 10))
            floor -= crate.shape
        rng.choice(steered).push((rng.uniform(-30, 30), rng.uniform(-30, 30)))
        events += world.update(rng.choice([DT, 0.1]))
        assert all(floor.contains(footprint(agent)) for agent in agents)
    assert updates > 10
    for agent in steered:
        agent.remove()
    crate.remove()
    events += [event for _ in range(400) for event in world.update(0.05)]
    assert sorted((event.kind, agents.index(event.agent)) for event in events) == [
        ("arrived", number) for number in range(20)
    ]


def test_walkers_keep_their_pace_and_a_direct_query_sees_the_new_level():
    blocked = trees(0)
    blocked[:3] = False
    world = begun(level_of(blocked))
    agent = world.add_agent((8, 24))
    agent.go_to((1000, 24))
    world.update(DT)
    blocked[:2, 40] = True
    world.replace_level(level_of(blocked))
    for _ in range(8):
        world.update(DT)
        assert math.hypot(*agent.velocity) == pytest.approx(120)
    assert not is_built(world)
    assert world.find_path((632, 8), (664, 8)).length == pytest.approx(16 + 2 * math.hypot(8, 24))
    assert [event.kind for _ in range(600) for event in world.update(DT)] == ["arrived"]


def test_one_in_a_new_wall_goes_to_the_nearest_floor_without_the_mesh():
    blocked = trees(0)
    blocked[:6] = False
    world = begun(level_of(blocked))
    inside, beside, outside = (world.add_agent(point) for point in [(163, 40), (194, 40), (8, 40)])
    blocked[1:5, 10:12] = blocked[:, :3] = True
    world.replace_level(level_of(blocked))
    assert not is_built(world)
    for agent, place in (inside, (154, 40)), (beside, (198, 40)), (outside, (54, 40)):
        assert agent.position == pytest.approx(place, abs=0.05)


def test_one_on_added_floor_stays_there():
    blocked = trees(0)
    blocked[:8, :8] = True
    world = begun(level_of(blocked))
    world.add_floor((32, 32, 40, 40))
    agent = world.add_agent((50, 50))
    world.replace_level(level_of(blocked))
    world.update(DT)
    assert agent.position == (50, 50)


def test_levels_that_come_faster_than_their_meshes_do_not_stop_a_walker_for_ever():
    level = level_of(trees(0, 56))
    world = begun(level)
    agent = world.add_agent((8, 8))
    world.replace_level(level)
    agent.go_to((880, 880))
    for frame in range(700):
        if frame % 10 == 0:
            world.replace_level(level)
        world.update(DT)
    assert math.dist(agent.position, (8, 8)) > 50


@pytest.mark.parametrize("is_atlas", [False, True])
def test_the_first_mesh_of_a_map_is_built_over_updates(is_atlas):
    level = level_of(trees(0))
    game = (
        trinav.Atlas({"a": level}, budget_steps=BUDGET)
        if is_atlas
        else trinav.World(level, budget_steps=BUDGET)
    )
    game.update(DT)
    world, steps = game["a"] if is_atlas else game, []
    agent = world.add_agent((8, 8), 5)
    agent.go_to((40, 8))
    assert not is_built(world, 5)
    while agent.state == "waiting":
        game.update(DT)
        steps.append(game.scheduler.used_steps)
    assert len(steps) > 5
    assert max(steps) < 2 * BUDGET


@pytest.mark.parametrize("cost", [3, None])
@pytest.mark.parametrize("is_removed", [False, True])
def test_terrain_of_many_parts_is_painted_in_slices_and_may_go_meanwhile(cost, is_removed):
    world, ponds = begun(level_of(np.zeros((64, 64)))), level_of(~trees(0)).walkable
    mesh, area = world.navmesh(6), world.add_terrain(ponds, cost)
    for _ in range(3):
        assert mesh.improve(100) < 5000
    if is_removed:
        area.remove()
    closed = shapely.Polygon() if is_removed or cost else ponds.buffer(6)
    assert mesh.outline.area == pytest.approx((shapely.box(6, 6, 1018, 1018) - closed).area, rel=0.01)
    line = shapely.LineString([(8, 8), (8, 1016)])
    inside = 0 if is_removed else line.intersection(ponds).length
    expected = 1008 + inside * ((cost or math.inf) - 1) if inside else 1008
    assert mesh._contexts.floors().mover(mesh._contexts.usual_filter).cost(
        -1, 8, 8, 8, 1016
    ) == pytest.approx(expected)


def test_orders_that_look_do_not_build_the_mesh_at_once():
    world, rng = trinav.World(level_of(trees(0)), budget_steps=BUDGET), random.Random(0)
    crates = [world.add_obstacle((x, 0, 30, 900), blocks_sight=x > 500).shape for x in (300, 600)]
    world.update(DT)
    zone, floor = world._zone, world.level.walkable - crates[1]
    ends = np.array([[rng.uniform(0, 1024) for _ in range(4)] for _ in range(300)]).reshape(-1, 2, 2)
    ends[:, 1] = ends[:, 0] + 0.2 * (ends[:, 1] - ends[:, 0])
    lines = [line for line in shapely.linestrings(ends) if not line.boundary.intersects(crates).any()]
    expected = [floor.contains(line) for line in lines]
    assert 50 < sum(expected) < 250
    for has_sight in False, True:
        assert [zone.views.agent_sees(*line.coords) for line in lines] == expected
        assert zone.pathfinders.has_sight() == has_sight
        for _ in range(20):
            world.update(DT)
