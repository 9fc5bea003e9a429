"""`World.replace_level` keeps the agents, their orders and the game's edits."""

import gc
import math
import random
import tracemalloc

import numpy as np
import pytest
import shapely

import trinav
from trinav.features import DoorPlan, Removable


def field(left=0, walls=(), **parts):
    """A level of 320 x 160 px."""
    floor = shapely.box(left, 0, left + 320, 160)
    for wall in walls:
        floor -= shapely.box(*wall)
    return trinav.Level(floor, bounds=(left, 0, left + 320, 160), tile_size=(16, 16), **parts)


def pillars(column):
    """A window on an endless hall."""
    ys, xs = np.indices((12, 24))
    return trinav.Level.from_array(((xs + column) % 4 == 2) & (ys % 4 == 2), 16, origin=(16 * column, 0))


def start(level, **options):
    return trinav.World(level, budget_steps=50_000, **options)


def play(world, seconds):
    return [event for _ in range(round(seconds * 30)) for event in world.update(1 / 30)]


def door(name, x, is_open=False):
    return DoorPlan(name, shapely.box(x, 0, x + 8, 160), is_open)


def tree(x, number=0):
    source = trinav.MapObject("", "tree", (x + 8, 8), id=number) if number else None
    return Removable(shapely.box(x, 0, x + 16, 16), source)


WALL = (150, 0, 170, 120)


def test_origin_moves_the_floor_and_the_cells():
    level = trinav.Level.from_array([[0, 1], [0, 0]], 16, origin=(-100, 4096))
    assert level.bounds == (-100, 4096, -68, 4128)
    assert level.walkable.equals(shapely.box(*level.bounds) - shapely.box(-84, 4096, -68, 4112))
    assert trinav.Grid(level).center((0, 1)) == (-92, 4120)
    with pytest.raises(ValueError, match="origin"):
        trinav.Level.from_array([[0]], origin=(math.nan, 0))


@pytest.mark.parametrize("method", ["exact", "funnel", "grid"])
def test_an_agent_goes_round_a_new_wall_and_finishes_its_queue(method):
    world, level = start(field()), field(walls=[WALL])
    agent = world.add_agent((24, 24), method=method)
    agent.go_to((296, 24))
    agent.go_to((296, 136), queue=True)
    play(world, 0.5)
    world.replace_level(level)
    assert world.level is level
    events = []
    for _ in range(150):
        events += world.update(1 / 30)
        assert shapely.box(*WALL).distance(shapely.Point(agent.position)) > 5.9
    assert [event.kind for event in events] == ["arrived", "arrived"]
    assert agent.position == pytest.approx((296, 136))


def test_an_agent_walks_on_while_it_waits_for_its_new_path():
    world = start(field(walls=[WALL]))
    agent = world.add_agent((24, 24))
    agent.go_to((296, 24))
    play(world, 0.3)
    world.scheduler.budget_steps = 1
    world.replace_level(field(walls=[WALL]))
    world.update(1 / 30)
    assert world.scheduler.pending == 1
    assert math.hypot(*agent.velocity) == pytest.approx(120)


@pytest.mark.heavy
def test_agents_do_not_wait_for_the_mesh_of_a_large_level():
    world = start(field())
    agent = world.add_agent((8, 8))
    agent.go_to((296, 8))
    play(world, 0.1)
    ys, xs = np.indices((200, 200))
    world.replace_level(trinav.Level.from_array((xs % 4 == 2) & (ys % 4 == 2), 16))
    assert agent.state == "moving"


def test_agents_go_to_the_nearest_floor():
    world = start(field())
    walled, behind = world.add_agent((153, 40)), world.add_agent((10, 80))
    world.replace_level(field(64, [WALL]))
    assert walled.position == pytest.approx((144, 40), abs=0.05)
    assert behind.position == pytest.approx((70, 80), abs=0.05)
    world.replace_level(field(10**9))
    assert all(world.navmesh(6).contains(agent.position) for agent in world.agents)


def test_an_agent_with_no_room_waits_for_a_level_that_has_some():
    world = start(field())
    agent = world.add_agent((40, 40), radius=20)
    agent.go_to((280, 120))
    world.replace_level(trinav.Level.from_array([[0]], 16))
    play(world, 1)
    assert agent.position == (40, 40)
    world.replace_level(field())
    play(world, 4)
    assert agent.position == pytest.approx((280, 120))


def test_a_goal_beyond_the_window_is_reached_once_the_window_holds_it():
    world = start(field())
    agent = world.add_agent((250, 80))
    agent.go_to((450, 80))
    assert [event.kind for event in play(world, 2)] == ["unreachable"]
    world.replace_level(field(200))
    assert [event.kind for event in play(world, 3)] == ["arrived"]


@pytest.mark.parametrize("bad", [None, "castle.tmx", trinav.Level.from_array([[0]], 10**7)])
def test_a_level_that_cannot_be_used_loses_nothing(bad):
    level = field(doors=[door("gate", 100)])
    world = start(level)
    agent = world.add_agent((24, 24), method="grid", cell_size=8)
    agent.go_to((296, 24))
    with pytest.raises((TypeError, ValueError), match=r"Level|cells"):
        world.replace_level(bad)
    assert world.level is world.navmesh(6).level is level
    world.doors["gate"].open()
    play(world, 4)
    assert agent.position == pytest.approx((296, 24))


def test_edits_come_back_with_the_window_and_their_handles_work_anywhere():
    world = start(field(walls=[WALL]))
    kept, moved, removed = [world.add_obstacle((x, 20, 16, 16)) for x in (20, 50, 80)]
    world.add_terrain((0, 100, 100, 20), 2)
    world.add_terrain((0, 100, 50, 20), 5)
    dried = world.add_terrain((0, 100, 100, 20), 9)
    world.add_floor((150, 40, 20, 40))
    link, gate = world.add_link((200, 10), (310, 150)), world.add_door((250, 0, 8, 160), "gate")
    for left in 400, 480, 10**7:
        world.replace_level(field(left))
        assert world.navmesh().contains((left + 50, 50))
        assert world.grid().find_path((left + 9, 9), (left + 99, 9))
    moved.move_to((50, 60, 16, 16))
    removed.remove()
    dried.remove()
    assert (len(world.floors), world.obstacles, world.links) == (1, (kept, moved), (link,))
    world.replace_level(field(walls=[WALL]))
    points = (28, 28), (58, 28), (88, 28), (58, 68), (160, 60)
    assert [world.navmesh().contains(point) for point in points] == [False, True, True, False, True]
    assert world.obstacle_at((28, 28)) is kept
    assert world.find_path((49, 110), (51, 110)).cost == pytest.approx(7, rel=0.02)
    assert world.find_path((200, 10), (310, 150)).cost == 0
    link.remove()
    assert world.find_path((200, 10), (310, 150)) is None
    gate.open()
    assert world.line_of_sight((200, 10), (310, 150))


def test_doors_match_by_name_and_keep_their_state():
    world = start(field(doors=[door("a", 50), door("b", 100, True), door("lost", 150), door("burnt", 200)]))
    a, b, lost, burnt = world.doors.values()
    world.add_agent((20, 20), opens={"lost"})
    a.open()
    b.close()
    burnt.remove()
    own = world.add_door((280, 0, 8, 160), "new")
    world.replace_level(field(doors=[door("burnt", 210), door("b", 110), door("a", 60), door("new", 250)]))
    assert set(world.doors) == {"a", "b", "new", "new 2"}
    assert (world.doors["a"], world.doors["b"], world.doors["new"], lost.removed) == (a, b, own, True)
    assert [x for x in range(4, 320, 10) if not world.navmesh().contains((x, 80))] == [114, 254, 284]
    b.open()
    assert world.navmesh().contains((114, 80))


def test_what_the_game_did_to_the_map_is_remembered_outside_the_window():
    def home():
        doors = [door("", 100), door("", 200)]
        return field(doors=doors, removables=[tree(0), tree(32)], links=[trinav.Link((9, 99), (300, 99))])

    world = start(home())
    world.doors["door 2"].open()
    world.obstacle_at((8, 8)).remove()
    world.links[0].enabled = False
    world.replace_level(field(1000, doors=[door("", 1100)], removables=[tree(1000)]))
    assert ([each.is_open for each in world.doors.values()], len(world.obstacles)) == ([False], 1)
    world.replace_level(home())
    assert [each.is_open for each in world.doors.values()] == [False, True]
    assert [each.shape.bounds[0] for each in world.obstacles] == [32]
    assert not world.links[0].enabled


def test_removable_things_match_by_place_or_by_id():
    world = start(field(removables=[tree(0), tree(32, 7), tree(64), tree(96), tree(128)]))
    felled, felled_object, standing, pushed, deleted = world.obstacles
    felled.remove()
    felled_object.remove()
    pushed.move_to((96, 50, 16, 16))
    for _ in range(2):
        world.replace_level(field(removables=[tree(200), tree(96), tree(64), tree(160, 7), tree(0)]))
        assert sorted(each.shape.bounds[:2] for each in world.obstacles) == [(64, 0), (96, 50), (200, 0)]
        assert [x for x in range(8, 320, 8) if not world.navmesh().contains((x + 1, 8))] == [64, 72, 200, 208]
    assert deleted.removed
    assert world.obstacle_at((70, 8)) is standing
    standing.remove()
    assert world.navmesh().contains((70, 8))


def test_meshes_grids_and_requests_that_the_game_holds_follow():
    world = start(field(walls=[(100, 40, 110, 160), (200, 0, 210, 60)]))
    mesh, grid, ends = world.navmesh(6), world.grid(), ((24, 72), (296, 72))
    requests = [world.scheduler.request(finder, *ends) for finder in (grid, mesh)]
    old_path = mesh.find_path(*ends)
    world.scheduler.budget_steps = 1
    world.update(0)
    assert requests[0].started
    assert not requests[0].done
    world.replace_level(field())
    world.scheduler.budget_steps = 50_000
    play(world, 0.2)
    assert (world.navmesh(6), world.grid()) == (mesh, grid)
    assert [request.path.length for request in requests] == pytest.approx([272, 272])
    assert old_path.length > 272
    assert old_path.corridor


def test_an_agent_on_a_link_comes_out_on_the_new_floor():
    world = start(field(walls=[(150, 0, 170, 160)], links=[trinav.Link((100, 80), (200, 80))]))
    agent = world.add_agent((90, 80), wait_at_links=True)
    agent.go_to((300, 80))
    assert [event.kind for event in play(world, 1)] == ["link"]
    world.replace_level(field(walls=[(150, 0, 204, 160)]))
    play(world, 0.2)
    agent.cross()
    assert [event.kind for event in play(world, 2)] == ["arrived"]


def test_a_callback_may_replace_the_level():
    world = start(field())
    agent = world.add_agent((24, 24))
    agent.go_to((296, 24))
    level = field(walls=[WALL])
    world.scheduler.request(world.navmesh(), (1, 1), (9, 9), on_done=lambda _: world.replace_level(level))
    assert [event.kind for event in play(world, 5)] == ["arrived"]
    assert world.level is level


@pytest.mark.heavy
@pytest.mark.parametrize("seed", range(6))
def test_every_order_goes_on_while_the_window_moves(seed):
    rng, world = random.Random(seed), start(pillars(0))
    mesh = world.navmesh(4)
    agents = [
        world.add_agent(mesh.random_point(rng), 4, method=rng.choice(["exact", "grid"])) for _ in range(14)
    ]
    leader, follower, patroller, wanderer, coward, steered, *group = agents
    leader.go_to((776, 88))
    follower.follow(leader, 20)
    patroller.patrol([(584, 24), (700, 24)])
    wanderer.wander((700, 140), 40)
    coward.flee(leader, 60)
    steered.steer((30, 0))
    orders = [agent.order for agent in agents]
    for column in range(2, 34, 2):
        if column == 24:
            world.move_group(group, (648, 88), "box")
            orders = [agent.order for agent in agents]
        play(world, rng.random() * 0.4)
        world.replace_level(pillars(column))
        assert all(mesh.contains(agent.position) for agent in agents)
        assert [agent.order for agent in agents[1:6]] == orders[1:6]
    play(world, 8)
    assert math.dist(leader.position, (776, 88)) < 12
    assert math.dist(follower.position, leader.position) < 30
    assert math.dist(wanderer.position, (700, 140)) < 45
    assert math.dist(coward.position, leader.position) > 55
    assert patroller.position[1] < 45
    assert all(
        math.dist(agent.position, order.goal) < 16 for agent, order in zip(group, orders[6:], strict=True)
    )


def test_precision_does_not_depend_on_how_far_the_window_is():
    world, lengths = start(pillars(0)), []
    world.add_obstacle((0, 0, 8, 8))
    world.add_floor((32, 32, 16, 16))
    for column in 400, 4 * 10**7:
        world.replace_level(pillars(column))
        lengths.append(world.find_path((16 * column + 10, 40.3), (16 * column + 370, 105.7), 5.5).length)
    assert lengths[0] == pytest.approx(lengths[1], abs=1e-3)


@pytest.mark.heavy
def test_memory_does_not_grow_as_the_window_travels():
    world, sizes = start(pillars(0), radii=[6]), []
    for method in "exact", "grid":
        world.add_agent((8, 8), method=method).go_to((10**6, 88))
    tracemalloc.start()
    for column in range(1, 49):
        world.replace_level(pillars(column))
        world.visible_area(world.agents[0].position, 50)
        play(world, 0.1)
        if column % 24 == 0:
            gc.collect()
            sizes.append(tracemalloc.get_traced_memory()[0])
    tracemalloc.stop()
    assert sizes[1] - sizes[0] < 50_000


def test_stepping_agents_heed_the_new_walls():
    world = start(field())
    agent, buried = (world.add_agent(point, method="steps") for point in [(24, 72), (168, 24)])
    agent.go_to((296, 72))
    play(world, 0.25)
    world.replace_level(field(walls=[(160, 0, 176, 160)]))
    assert buried.position in [(152, 24), (184, 24)]
    assert [event.kind for event in play(world, 5)] == ["unreachable"]
    world.replace_level(field(walls=[(160, 32, 176, 160)]))
    assert [event.kind for event in play(world, 5)] == ["arrived"]
    assert agent.position == (296, 72)


def test_stepping_agents_cross_an_endless_world():
    world = start(pillars(0))
    agents = [world.add_agent((136, 8 + 16 * row), method="steps") for row in range(12)]
    for column in range(2, 40, 2):
        for row, agent in enumerate(agents):
            agent.go_to((16 * (column + 10) + 24, 8 + 16 * row))
        play(world, 0.4)
        world.replace_level(pillars(column))
        assert len({agent.cell for agent in agents}) == 12
    play(world, 5)
    assert [agent.position for agent in agents] == [(792, 8 + 16 * row) for row in range(12)]
