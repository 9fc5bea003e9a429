import gc
import math
import sys
import threading
import weakref

import numpy as np
import pytest
import shapely

import trinav
from trinav.features import DoorPlan

from ..crowd.scenes import room, run

WALL = [(195, 0, 10, 130), (195, 170, 10, 130)]
GAP = (195, 130, 10, 40)


def with_doors(*plans):
    walkable = trinav.Level.from_polygons((0, 0, 400, 300), WALL).walkable
    return trinav.World(trinav.Level(walkable, doors=plans), budget_steps=20_000)


@pytest.mark.parametrize(
    ("radius", "rounded_radius"),
    [
        (0, 0),
        (0.26, 0.3125),
        (0.5, 0.5),
        (1, 1),
        (2.1, 2.5),
        (3, 3),
        (5.01, 6),
        (16, 16),
        (37, 37),
        (0.1 * 60, 6),
    ],
)
def test_radii_are_rounded_up_to_a_ladder(radius, rounded_radius):
    world = room()
    assert world.navmesh(radius).radius == world.grid(radius, 10).radius == rounded_radius
    assert world.navmesh(radius) is world.navmesh(rounded_radius)


def test_a_thousand_similar_radii_share_a_few_meshes():
    world = room()
    assert len({world.navmesh(5 + n / 500) for n in range(1000)}) == 3


def test_an_agent_fits_a_corridor_of_its_own_width():
    world = room(obstacles=[(100, 0, 200, 134), (100, 166, 200, 134)])
    agent = world.add_agent((30, 30), radius=16)
    agent.go_to((370, 270))
    assert run(world, 9).events == {"arrived": {agent: 1}}


def test_a_mesh_first_needed_in_mid_game_is_indexed_in_spare_budget():
    level = trinav.Level.from_array(np.random.default_rng(0).random((20, 20)) < 0.2, 16)
    world = trinav.World(level, radii=[4], budget_steps=500)
    world.update(0)
    assert world.scheduler.used_steps == 0
    late = world.navmesh(6)
    world.update(0)
    assert world.scheduler.used_steps >= 500
    while world.scheduler.used_steps:
        world.update(0)
    assert late.improve(1000) == 0


def test_agents_and_their_arrays_keep_one_order():
    world = room()
    assert world.positions.shape == (0, 2)
    first, second, third = (world.add_agent((50 * n, 50), radius=n, data=n) for n in (1, 2, 3))
    third.steer((10, 0))
    second.remove()
    world.update(1)
    world.positions[:] = 0
    assert world.agents == (first, third)
    assert world.positions.tolist() == [[50, 50], [160, 50]]
    assert (world.velocities.tolist(), world.radii.tolist(), third.data) == ([[0, 0], [10, 0]], [1, 3], 3)


def test_agents_near_agrees_with_brute_force():
    world, rng = room(4000, 3000), np.random.default_rng(1)
    for n in range(150):
        world.add_agent(rng.random(2) * (4000, 3000), radius=2 if n % 30 else 90, avoidance=n % 2)
    for distance in (0, 50, 400, 1e12):
        world.agents[3].position = point = rng.uniform(100, 2900, 2)
        gaps = {agent: math.dist(agent.position, point) for agent in world.agents}
        assert world.agents_near(point, distance) == [
            a for a in sorted(gaps, key=gaps.get) if gaps[a] <= distance
        ]


def test_an_edit_reaches_every_mesh_and_grid_even_later_ones():
    world = room(obstacles=WALL)
    early = [world.navmesh(0), world.navmesh(6), world.grid(6, 10)]
    crate = world.add_obstacle(GAP)
    finders = [*early, world.navmesh(9), world.grid(0, 5)]
    assert [finder.find_path((20, 150), (380, 150)) for finder in finders] == [None] * 5
    assert (world.obstacles, world.line_of_sight((20, 150), (380, 150))) == ((crate,), False)
    crate.move_to((0, 0, 10, 10))
    assert all(finder.find_path((20, 150), (380, 150)) for finder in finders)
    assert world.line_of_sight((20, 150), (380, 150))


def test_an_obstacle_hides_nothing_from_a_point_inside_it():
    world = room(obstacles=WALL)
    for x in (50, 100, 300):
        world.add_obstacle([(x - 10, 40), (x + 13, 43), (x + 10, 60), (x - 11, 57)])
    seen = {
        (20, 200): True,
        (52, 52): True,
        (50, 50): True,
        (100, 50): True,
        (150, 50): False,
        (300, 100): False,
    }
    assert {point: world.line_of_sight((50, 50), point) for point in seen} == seen
    assert {point: world.line_of_sight(point, (50, 50)) for point in seen} == seen
    assert not world.line_of_sight((100, 50), (200, 50))


def test_would_block_disturbs_nothing():
    world = room(obstacles=WALL)
    world.add_agent((20, 20)).go_to((380, 20))
    world.update(0.1)
    assert world.would_block((195, 130, 10, 30), [(20, 20)], (380, 20), radius=6)
    assert not world.would_block((195, 130, 10, 30), [(20, 20)], (380, 20))
    assert (run(world, 9).count("arrived"), world.scheduler.searches) == (1, 1)


def test_doors_open_and_close():
    world = with_doors(DoorPlan("gate", shapely.box(195, 130, 205, 170)))
    gate = world.doors["gate"]
    for action, is_open in [(gate.close, False), (gate.open, True), (gate.open, True), (gate.toggle, False)]:
        action()
        assert gate.is_open is is_open is (world.find_path((20, 20), (380, 20), 6) is not None)
    assert world.obstacles == ()
    with pytest.raises(KeyError, match=r"no door 'hatch'.*gate"):
        world.doors["hatch"]


def test_every_door_gets_a_name_of_its_own():
    names = ["gate", "", "gate", "gate 2", "", "gate"]
    world = with_doors(*(DoorPlan(name, shapely.box(n, 0, n + 1, 1), n == 1) for n, name in enumerate(names)))
    assert list(world.doors) == ["gate", "door", "gate 3", "gate 2", "door 2", "gate 4"]
    assert [name for name, door in world.doors.items() if door.is_open] == ["door"]


def test_a_search_in_progress_never_returns_a_path_through_a_new_obstacle():
    world = room(obstacles=WALL)
    world.scheduler.budget_steps = 5
    request = world.scheduler.request(world.grid(6), (20, 20), (380, 20), method="astar")
    world.update(0)
    assert (request.started, request.done) == (True, False)
    world.add_obstacle(GAP)
    world.scheduler.budget_steps = 10**6
    world.update(0)
    assert (request.done, request.path) == (True, None)


def test_a_removed_agent_can_be_read_but_takes_no_orders():
    world = room(obstacles=WALL)
    agent = world.add_agent((20, 20))
    agent.go_to((380, 20))
    agent.remove()
    agent.remove()
    agent.stop()
    agent.cross()
    assert (world.scheduler.pending, world.update(9), world.agents) == (0, [], ())
    assert (agent.position, agent.state, agent.remaining, agent.path) == ((20, 20), "removed", 0, None)
    for order in (agent.go_to, agent.push, agent.steer, lambda p: setattr(agent, "position", p)):
        with pytest.raises(ValueError, match="removed"):
            order((50, 50))


def test_a_removed_obstacle_cannot_be_moved():
    world = room(obstacles=WALL)
    crate = world.add_obstacle(GAP)
    crate.remove()
    crate.remove()
    with pytest.raises(ValueError, match="removed"):
        crate.move_to(GAP)
    assert world.line_of_sight((20, 150), (380, 150))


@pytest.mark.parametrize("bad", [math.nan, -1, 1e300, "fast", [1]])
@pytest.mark.parametrize(
    "name", ["radius", "speed", "acceleration", "turn_rate", "cell_size", "method", "terrain"]
)
def test_a_bad_option_is_named_and_changes_nothing(name, bad):
    world = room()
    agent = world.add_agent((20, 20))
    before = getattr(agent, name)
    with pytest.raises((TypeError, ValueError), match=name):
        world.add_agent((50, 50), **{name: bad})
    with pytest.raises((TypeError, ValueError), match=name):
        setattr(agent, name, bad)
    agent.go_to((50, 20))
    assert (getattr(agent, name), world.update(1)) == (before, [trinav.Event("arrived", agent)])


@pytest.mark.parametrize("bad", [(math.nan, 0), (0, math.inf), (1e300, 0), None, "ab", (1, 2, 3)])
def test_a_bad_point_or_time_is_refused(bad):
    world = room()
    agent = world.add_agent((20, 20))
    for call in (agent.go_to, agent.push, agent.steer, agent.follow, world.add_agent, world.add_obstacle):
        with pytest.raises((TypeError, ValueError)):
            call(bad)
    for dt in (math.nan, math.inf, -0.1, None):
        with pytest.raises((TypeError, ValueError), match="dt"):
            world.update(dt)
    assert (world.update(1), world.positions.tolist()) == ([], [[20, 20]])


@pytest.mark.parametrize(("speed", "dt"), [(1e12, 1 / 60), (120, 1e12), (1e12, 1e12)])
def test_huge_speeds_and_times_still_end_well(speed, dt):
    world = room(obstacles=WALL)
    for y in (20, 40, 60):
        world.add_agent((20, y), speed=speed).go_to((380, y))
    seen = run(world, 5 * dt, dt)
    assert seen.events["arrived"] == dict.fromkeys(world.agents, 1)
    assert seen.clearance > 0.998


def test_a_radius_larger_than_the_map_is_refused_for_agents():
    world = room()
    agent = world.add_agent((20, 20))
    with pytest.raises(ValueError, match="radius 200 fits"):
        world.add_agent((200, 150), radius=200)
    with pytest.raises(ValueError, match=r"radius 1e\+09 fits"):
        agent.radius = 1e9
    assert (world.agents, agent.radius, world.find_path((20, 20), (50, 50), 200)) == ((agent,), 6, None)


def test_a_target_that_loses_its_position_raises_once():
    class Target:
        position = (300, 20)

    world, target = room(), Target()
    agent = world.add_agent((20, 20))
    agent.follow(target)
    target.position = None
    with pytest.raises(TypeError, match="target's position"):
        world.update(0.1)
    assert world.update(0.1) == [trinav.Event("unreachable", agent)]


def test_agents_can_be_removed_and_added_while_events_are_handled():
    world, arrivals = room(obstacles=WALL), 0
    for y in range(20, 120, 20):
        world.add_agent((20, y), speed=600).go_to((380, y))
    for _ in range(200):
        for event in world.update(1 / 60):
            arrivals += event.kind == "arrived"
            event.agent.remove()
            world.add_obstacle((300, 280, 10, 10)).remove()
            if arrivals <= 5:
                world.add_agent((20, 150), speed=600).go_to((380, 150))
    assert (arrivals, world.agents) == (10, ())


def test_threads_can_give_orders_and_edit_while_another_updates():
    world, errors = room(obstacles=WALL), []
    agents = [world.add_agent((20, 20 + 30 * n), speed=600) for n in range(4)]

    def meddle(n):
        try:
            for step in range(15):
                agents[n].go_to((380, 35 + 30 * n - step))
                world.add_obstacle((100 + 20 * n, 280, 10, 10)).remove()
                world.add_agent((300, 280)).remove()
                assert world.find_path((20, 150), (380, 150), 6).length == 360
        except Exception as error:
            errors.append(error)

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    threads = [threading.Thread(target=meddle, args=(n,)) for n in range(4)]
    for thread in threads:
        thread.start()
    while any(thread.is_alive() for thread in threads):
        world.update(1 / 600)
    sys.setswitchinterval(interval)
    run(world, 3, until_idle=False)
    assert errors == []
    assert world.positions.tolist() == [[380, 21 + 30 * n] for n in range(4)]


def test_removed_agents_and_dropped_worlds_are_freed():
    world = room(obstacles=WALL)
    agents = [world.add_agent((20, 20 + 12 * n)) for n in range(3)]
    agents[0].go_to((380, 20))
    agents[1].follow(agents[2])
    world.update(0.1)
    world.agents_near((20, 20), 50)
    references = [weakref.ref(agents[0]), weakref.ref(world), weakref.ref(agents[1])]
    agents[0].remove()
    del agents
    world.update(0.1)
    gc.collect()
    assert references[0]() is None
    del world
    gc.collect()
    assert [reference() for reference in references] == [None] * 3


def test_a_frame_runs_no_more_python_for_more_agents():
    def calls(count):
        world, events = room(2000, 2000), []
        for n in range(count):
            world.add_agent((20 + 30 * (n % 20), 20 + 30 * (n // 20))).go_to((1900, 1900))
        world.update(0.1)
        gc.collect()  # a collection in the frame would run Python of its own
        sys.setprofile(lambda *_: events.append(None))
        world.update(1 / 60)
        sys.setprofile(None)
        return len(events)

    if not trinav.COMPILED:
        pytest.skip("interpreted, it is all Python")
    assert calls(300) == calls(3)


def test_a_line_of_sight_leaves_the_scheduler_no_index_to_build():
    world = trinav.World(trinav.Level.from_polygons((0, 0, 90, 90), [(40, 40, 10, 10)]))
    assert not world.line_of_sight((10, 45), (80, 45))
    world.update(0)
    assert world.scheduler.used_steps == 0
    world.add_floor((40, 40, 10, 10))
    assert world.line_of_sight((10, 45), (80, 45))
