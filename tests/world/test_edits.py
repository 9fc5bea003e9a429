import gc
import math
import weakref

import numpy as np
import pytest
import shapely

import trinav

from ..crowd.scenes import play

WALL = [(195, 0, 10, 130), (195, 170, 10, 130)]
GAP = (195, 130, 10, 40)
WEST, EAST = (40, 150), (360, 150)


def two_rooms():
    return trinav.World(trinav.Level.from_polygons((0, 0, 400, 300), WALL), budget_steps=8000)


def wood(side):
    walls = np.random.default_rng(1).random((side, side)) < 0.05
    walls[:3] = False
    return trinav.Level.from_array(walls, 16)


@pytest.fixture(params=["mesh", "mesh with a radius", "grid"])
def rooms(request):
    """A world, and the cost of the way between its rooms."""
    world = two_rooms()
    finder = (
        world.grid(cell_size=10)
        if request.param == "grid"
        else world.navmesh(6 * ("radius" in request.param))
    )

    def cost(**options):
        path = finder.find_path(WEST, EAST, **options)
        return math.inf if path is None else pytest.approx(path.cost, abs=15)

    assert cost() == 320
    return world, cost


def test_terrain_is_laid_moved_and_removed(rooms):
    world, cost = rooms
    mud = world.add_terrain((100, 0, 50, 300), 3, "mud")
    assert (cost(), cost(terrain={"mud": 1}), cost(terrain={"mud": None})) == (420, 320, math.inf)
    road = world.add_terrain((100, 0, 100, 300), 0.5)
    assert cost() == 270
    road.remove()
    mud.move_to((250, 0, 100, 300))
    assert (cost(), world.terrain) == (520, (mud,))
    mud.remove()
    assert (cost(), world.terrain) == (320, ())


def test_a_link_is_added_and_removed(rooms):
    world, cost = rooms
    link = world.add_link(WEST, EAST, cost=100)
    assert cost() in (100, 120)  # a grid's path joins the link by the centres of cells
    assert (cost(links=False), world.links, world.level.links) == (320, (link,), ())
    link.remove()
    assert (cost(), world.links) == (320, ())


def test_only_its_key_passes_an_added_door(rooms):
    world, cost = rooms
    door = world.add_door(GAP, "vault")
    assert world.add_door((0, 0, 10, 10), "vault").name == "vault 2"
    assert (cost(), cost(opens=["vault 2"])) == (math.inf, math.inf)
    assert (cost(opens=["vault"]), cost(opens=True), door.is_open) == (320, 320, False)
    crate = world.add_obstacle(GAP)
    assert cost(opens=True) == math.inf
    crate.remove()
    door.remove()
    assert (cost(), list(world.doors)) == (320, ["vault 2"])


def test_a_window_stops_walkers_and_not_sight(rooms):
    world, cost = rooms
    window = world.add_obstacle(GAP, blocks_sight=False)
    assert cost() == math.inf
    assert world.line_of_sight(WEST, EAST)
    shutter = world.add_obstacle(GAP)
    assert not world.line_of_sight(WEST, EAST)
    shutter.remove()
    window.move_to((190, 120, 20, 60))
    assert world.line_of_sight(WEST, EAST)


def test_terrain_at_gives_the_last_that_was_laid():
    def level(name):
        return trinav.Level.from_polygons((0, 0, 200, 200), terrain=[trinav.Terrain((0, 0, 50, 50), 2, name)])

    world = trinav.World(level("grass"))
    fire = world.add_terrain([(20, 20), (100, 20), (20, 100)], None, "fire")
    found = [world.terrain_at(point) for point in [(10, 10), (30, 30), (90, 90)]]
    assert found == [world.level.terrain[0], fire, None]
    fire.move_to((80, 80, 20, 20))
    world.replace_level(level("sand"))
    assert [world.terrain_at(point).name for point in [(30, 30), (90, 90)]] == ["sand", "fire"]
    fire.remove()
    assert world.terrain_at((90, 90)) is None


def test_obstacle_at_gives_the_last_that_was_placed():
    world = two_rooms()
    wedge = world.add_obstacle([(0, 0), (100, 0), (0, 100)])
    crate = world.add_obstacle((20, 20, 20, 20))
    world.add_door(GAP)
    found = [world.obstacle_at(point) for point in [(30, 30), (10, 10), (90, 90), (200, 150)]]
    assert found == [crate, wedge, None, None]
    crate.remove()
    assert world.obstacle_at((30, 30)) is wedge


@pytest.mark.heavy
def test_lasting_obstacles_join_the_index_and_can_still_be_removed():
    world = trinav.World(trinav.Level.from_polygons((0, 0, 800, 800)), radii=[4], budget_steps=20_000)
    boxes = [(100 + 100 * k, 100 * (k % 2) + 20 * j, 20, 20) for k in range(6) for j in range(35)]
    walls = [world.add_obstacle(box) for box in boxes]
    mesh, ends = world.navmesh(4), ((20, 400), (780, 400))
    before = mesh.find_path(*ends).length
    play(world, 10)
    contexts = mesh._contexts
    assert contexts.context(contexts.usual_filter, True).index.labels is not None
    assert mesh.find_path(*ends).length == pytest.approx(before)
    for wall in walls:
        wall.remove()
    assert mesh.find_path(*ends).length == 760 < before / 2


@pytest.mark.heavy
def test_a_search_finishes_while_an_obstacle_moves_in_every_frame():
    world = trinav.World(wood(80), budget_steps=200)
    cart = world.add_obstacle((600, 600, 20, 20))
    mesh = world.navmesh(0)
    assert mesh.find_path((8, 8), mesh.nearest((1270, 1270)))
    request = world.scheduler.request(mesh, (8, 8), mesh.nearest((1270, 1270)), method="funnel")
    for frame in range(3000):
        cart.move_to((600 + frame % 50, 600, 20, 20))
        world.update(1 / 60)
        if request.done:
            break
    assert frame > 3
    assert request.path.complete


@pytest.mark.heavy
@pytest.mark.parametrize("radii", [[5], [1, 2, 3, 4, 5, 6, 7]])
def test_agents_of_new_sizes_wait_for_their_meshes(radii):
    world = trinav.World(wood(100), radii=[0], budget_steps=1000)
    world.update(1 / 60)
    agents = [world.add_agent((24 + 200 * k, 24), radius=radius) for k, radius in enumerate(radii)]
    for agent in agents:
        agent.go_to((agent.position[0] + 50, 24))
    world.update(1 / 60)
    assert {agent.state for agent in agents} == {"waiting"}
    arrived = [event.agent for _ in range(3000) for event in world.update(1 / 60) if event.kind == "arrived"]
    assert sorted(agent.radius for agent in arrived) == radii


def test_a_mesh_that_nobody_uses_is_freed():
    world = two_rooms()
    agent = world.add_agent(WEST, radius=4)
    first = weakref.ref(world.navmesh(4))
    for radius in range(5, 11):
        agent.radius = radius
        play(world, 0.1)
    gc.collect()
    assert first() is None


def test_removables_are_obstacles_of_each_world():
    tree = trinav.features.Removable(shapely.box(195, 130, 205, 170), None)
    level = trinav.Level(two_rooms().level.walkable, removables=[tree])
    felled, kept = trinav.World(level), trinav.World(level)
    felled.obstacle_at((200, 150)).remove()
    assert felled.find_path(WEST, EAST, 6).length == 320
    for finder in (kept, trinav.NavMesh(level), trinav.Grid(level, 10)):
        assert finder.find_path(WEST, EAST) is None


@pytest.mark.heavy
@pytest.mark.parametrize("seed", range(40))
def test_an_index_that_holds_edits_gives_the_shortest_paths(seed):
    rng = np.random.default_rng(seed)
    level, radius = trinav.Level.from_array(rng.random((14, 14)) < 0.2, 16), seed % 3 * 2.5
    indexed, fresh = (trinav.World(level, budget_steps=200_000) for _ in range(2))
    mesh, crates = indexed.navmesh(radius), []
    for _ in range(4):
        for _ in range(4):
            box = (*rng.integers(0, 52, 2) * 4, *rng.integers(1, 9, 2) * 4)
            if (kind := rng.random()) < 0.3:
                indexed.add_floor(box), fresh.add_floor(box)
            elif kind < 0.45 and crates:
                [crate.remove() for crate in crates.pop(0)]
            else:
                crates.append((indexed.add_obstacle(box), fresh.add_obstacle(box)))
        play(indexed, 5)
        for start, goal in rng.uniform(0, 224, (30, 2, 2)):
            paths = mesh.find_path(start, goal), fresh.find_path(start, goal, radius)
            found, true = (math.inf if path is None else path.length for path in paths)
            assert found == pytest.approx(true, abs=0.01)


@pytest.mark.heavy
def test_an_index_that_is_replaced_is_freed_without_a_collection():
    world = two_rooms()
    world.add_terrain((20, 20, 10, 10))
    mesh = world.navmesh(6)
    gc.collect()
    gc.disable()
    try:
        for k in range(3):
            world.add_obstacle((60 + 30 * k, 60, 10, 10))
            play(world, 4)
            assert mesh.find_path(WEST, (360, 40))
        gc.set_debug(gc.DEBUG_SAVEALL)
        gc.collect()
        assert "Index" not in {type(each).__name__ for each in gc.garbage}
    finally:
        gc.set_debug(0)
        gc.garbage.clear()
        gc.enable()
