"""Agents among others."""

import math
import random
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import trinav

from .scenes import Stage, room, run

#: Each scene, and the seconds that it may take at radius 6 and speed 120.
SCENES = {
    "ring": (Stage.ring, 12),
    "door": (Stage.door, 12),
    "door to one goal": (lambda stage: stage.door(one_goal=True), 12),
    "passage": (Stage.passage, 30),
    "corridor": (Stage.corridor, 25),
    "narrow corridor": (lambda stage: stage.passage(12, bodies_wide=2), 30),
    "single file": (lambda stage: stage.passage(4, bodies_wide=1.2, length=16), 30),
}
VARIANTS = {
    "slow frames": (Stage(seed=1, angle=0.4), 1 / 15),
    "fast frames": (Stage(radius=16, speed=300, seed=2, angle=2), 1 / 144),
    "tiny and mixed": (Stage(radius=0.375, speed=5, seed=3, spread=0.3), 1 / 60),
    "grid": (Stage(seed=4, method="grid"), 1 / 60),
}


def check(name, stage, dt):
    build, seconds = SCENES[name]
    stage.rng.seed(stage.seed)
    world = build(stage)
    seen = run(world, seconds * 20 * stage.radius / stage.speed / (1 - stage.spread), dt)
    assert seen.events["arrived"] == dict.fromkeys(world.agents, 1)
    assert seen.closest > 0.75
    assert seen.clearance > 0.998


@pytest.mark.parametrize("name", SCENES)
def test_all_arrive_and_nobody_overlaps(name):
    check(name, Stage(), 1 / 60)


@pytest.mark.heavy
@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize("name", [name for name in SCENES if name != "single file"])
def test_the_same_holds_for_other_sizes_speeds_and_frame_times(name, variant):
    check(name, *VARIANTS[variant])


@pytest.mark.parametrize(
    ("height", "speed", "dt"), [(300, 120, 1 / 60), (25, 120, 1 / 60), (300, 5000, 0.02)]
)
def test_two_agents_exactly_head_on_pass(height, speed, dt):
    world, ends = room(height=height), [(50, height / 2), (350, height / 2)]
    for start, goal in (ends, ends[::-1]):
        world.add_agent(start, speed=speed).go_to(goal)
    seen = run(world, 1.15 * 300 / speed, dt)
    assert [agent.position for agent in world.agents] == ends[::-1]
    assert seen.closest > 0.9


@pytest.mark.parametrize("pinned", [False, True])
@pytest.mark.parametrize("y", [6, 9, 14, 286, 294])
def test_one_passes_an_idle_agent_near_a_wall(y, pinned):
    world = room()
    idle, walker = world.add_agent((200, y), pinned=pinned), world.add_agent((50, y))
    before = idle.position
    walker.go_to((350, y))
    seen = run(world, 4)
    assert seen.events == {"arrived": {walker: 1}}
    assert math.dist(idle.position, before) <= (0 if pinned else 18)
    assert seen.closest > 0.79
    assert seen.clearance > 0.998


def doorway():
    return room(obstacles=[(195, 0, 10, 142), (195, 158, 10, 142)])


def test_one_who_stands_in_a_door_gives_way_and_goes_back():
    world = doorway()
    guard, walker = world.add_agent((190, 150)), world.add_agent((50, 150))
    guard.go_to((200, 150))
    walker.go_to((350, 150))
    assert run(world, 6, until_idle=False).events == {"arrived": {guard: 1, walker: 1}}
    assert (guard.position, walker.position) == ((200, 150), (350, 150))


def test_a_pinned_agent_does_not_give_way():
    world = doorway()
    guard, walker = world.add_agent((200, 150), pinned=True), world.add_agent((50, 150))
    walker.go_to((350, 150))
    assert run(world, 8).events == {"stuck": {walker: 1}}
    assert guard.position == (200, 150)
    guard.pinned = False
    assert run(world, 8).events == {"arrived": {walker: 1}}


def test_one_backs_out_of_a_dead_end_for_another():
    world = room(obstacles=[(200, 0, 200, 143), (200, 157, 200, 143)])
    world.add_agent((380, 150)).go_to((20, 150))
    world.add_agent((180, 150)).go_to((390, 150))
    assert run(world, 20).count("arrived") == 2


@pytest.mark.parametrize("goal", [(10, 0), (29, 19), (0, -19)])
def test_thirty_with_one_goal_settle_around_it_and_stop(goal):
    stage = Stage(seed=1)
    world = stage.gathering(goal=goal)
    assert run(world, 10).events == {"arrived": dict.fromkeys(world.agents, 1)}
    run(world, 1, until_idle=False)
    after = run(world, 1, until_idle=False)
    assert np.array_equal(after.tracks[0], after.tracks[-1])
    assert not after.events
    assert not world.velocities.any()
    distances = np.linalg.norm(world.positions - stage.point(*goal), axis=1)
    assert distances.min() < 0.01
    assert distances.max() < 6 * 16
    assert after.closest > 0.79


def test_it_settles_beside_one_who_stands_on_its_goal():
    world = room()
    first, second = world.add_agent((200, 150)), world.add_agent((50, 150))
    second.go_to((200, 150))
    assert run(world, 3).events == {"arrived": {second: 1}}
    assert first.position == (200, 150)
    assert 11.9 < math.dist(second.position, (200, 150)) < 16


@pytest.mark.heavy
@pytest.mark.parametrize("order", ["go_to", "follow"])
@pytest.mark.parametrize("method", ["exact", "grid"])
def test_fifty_chasers_of_a_moving_goal_all_arrive_on_a_tiny_budget(order, method):
    world = room(600, 400, [(150, 0, 10, 300), (300, 100, 10, 300)])
    world.scheduler.budget_steps = 100
    prey = world.add_agent((450, 200), avoidance=False)
    chasers = [world.add_agent((20 + 18 * (n % 5), 20 + 18 * (n // 5)), method=method) for n in range(50)]

    def chase(now):
        prey.position = (450 + 60 * math.cos(now / 2), 200 + 60 * math.sin(now / 2))
        for chaser in chasers:
            chaser.follow(prey) if order == "follow" else chaser.go_to(prey.position)

    seen = run(world, 30, until_idle=False, each_frame=chase)
    assert set(seen.events["arrived"]) == set(chasers)
    assert max(math.dist(chaser.position, prey.position) for chaser in chasers) < 160


def test_a_steered_player_is_avoided_and_made_way_for():
    world = room()
    player = world.add_agent((50, 150))
    player.steer((100, 0))
    world.add_agent((350, 150)).go_to((50, 150))
    world.add_agent((280, 151))
    seen = run(world, 2.99, until_idle=False)
    assert player.position == pytest.approx((350, 150), abs=3)
    assert seen.closest > 0.79


def test_without_avoidance_an_agent_neither_avoids_nor_is_avoided():
    world = room()
    world.add_agent((50, 150), avoidance=False).go_to((350, 150))
    world.add_agent((350, 150)).go_to((50, 150))
    assert (np.array(run(world, 3).tracks)[:, :, 1] == 150).all()


def test_a_giant_and_dwarfs_avoid_each_other():
    world = room(900, 400)
    world.add_agent((100, 200), radius=60).go_to((800, 200))
    for n in range(24):
        world.add_agent((700 + 12 * (n // 12), 134 + 12 * (n % 12)), radius=3).go_to(
            (200 + 12 * (n // 12), 134 + 12 * (n % 12))
        )
    seen = run(world, 12)
    assert seen.count("arrived") == 25
    assert seen.closest > 0.79


@pytest.mark.parametrize("place", [(200, 150), (0, 0)])
def test_agents_put_on_one_spot_spread_out_and_come_to_rest(place):
    world = room()
    for _ in range(20):
        world.add_agent(place)
    assert run(world, 5, until_idle=False).clearance > 0.998
    after = run(world, 0.2, until_idle=False)
    assert after.closest > 0.9
    assert np.array_equal(after.tracks[0], after.tracks[-1])


def test_a_budget_in_steps_repeats_a_simulation_exactly():
    def play():
        world, rng = Stage(seed=5).door(12), random.Random(1)
        world.scheduler.budget_steps = 60
        return run(world, 2, lambda: rng.uniform(0.005, 0.05)).tracks

    assert np.array_equal(play(), play())


@pytest.mark.parametrize("y", [6, 150, 294])
def test_a_fast_agent_overtakes_a_slow_one(y):
    world = room(900, 300)
    fast, slow = world.add_agent((20, y), speed=200), world.add_agent((80, y), speed=60)
    fast.go_to((880, y))
    slow.go_to((600, y))
    assert run(world, 1.1 * 860 / 200).events == {"arrived": {fast: 1}}
    assert slow.remaining == pytest.approx(520 - 60 * 1.1 * 860 / 200, abs=15)


@pytest.mark.heavy
# In 1140 and 1854, two who have arrived stand in each other's way back. In 1149 and 1167, a turn can be taken only
# from its very point. In the last two, an agent is jostled into asking for the same path again and again.
@pytest.mark.parametrize(
    ("seed", "seconds_to_rest"),
    [
        *((seed, 15) for seed in range(12)),
        (1140, 60),
        (1854, 60),
        (1149, 15),
        (1167, 15),
        (2733, 15),
        (4092, 15),
    ],
)
def test_on_random_maps_every_walk_ends_and_all_come_to_rest(seed, seconds_to_rest):
    rng = random.Random(seed)
    level = trinav.Level.from_array(np.random.default_rng(seed).random((14, 14)) < 0.25, 16)
    world = trinav.World(level, budget_steps=500)
    radius = rng.choice([4, 6, 8])
    options = rng.choice(
        [{}, {"method": "grid"}, {"method": "funnel"}, {"acceleration": 400}, {"turn_rate": 540}]
    )
    mesh = world.navmesh(radius)
    for _ in range(20):
        if not world.agents_near(start := mesh.random_point(rng), 2 * radius):
            world.add_agent(start, radius, rng.uniform(80, 200), **options).go_to(mesh.random_point(rng))
    seen = run(world, 90, 1 / 30)
    assert seen.events["arrived"] + seen.events["unreachable"] == dict.fromkeys(world.agents, 1)
    assert seen.closest > 0.79
    assert seen.clearance > 0.998
    run(world, seconds_to_rest, 1 / 30, until_idle=False)
    assert not world.velocities.any()
    assert not np.diff(run(world, 5, 1 / 30, until_idle=False).tracks, axis=0).any()


def test_a_crowd_moves_the_same_compiled_and_interpreted():
    if not trinav.COMPILED:
        pytest.skip("there is nothing compiled to compare with")
    play = (
        "from tests.crowd.scenes import Stage, run\n"
        "world = Stage(seed=2, angle=1, spread=0.3).passage(6, 2, 8)\n"
        "world.agents[0].turn_rate = world.agents[1].acceleration = 400\n"
        "print(run(world, 3).tracks[-1].tolist())"
    )
    compiled, interpreted = (
        subprocess.check_output(
            [sys.executable, "-Wignore", "-c", first + play], cwd=Path(__file__).parents[2]
        )
        for first in ("", "from tests.interpreted import install; install()\n")
    )
    assert compiled == interpreted


@pytest.mark.heavy
@pytest.mark.parametrize("seed", range(4))
def test_a_tight_formation_forms_exactly_though_latecomers_push_through_it(seed):
    stage = Stage(seed=seed)
    goals = stage.block(30, 13, 6, 2.3)
    world = stage.send(stage.two_rooms(2.5, 2), stage.block(30, -9, 6, -3), goals)
    assert run(world, 20, until_idle=False).events == {"arrived": dict.fromkeys(world.agents, 1)}
    assert world.positions == pytest.approx(np.array([stage.point(*goal) for goal in goals]))


@pytest.mark.parametrize("place", [(8, 8), (40, 8), (8, 30)])
def test_an_idle_agent_is_shooed_round_the_bend_of_a_narrow_way(place):
    world = room(200, 200, [(16, 16, 184, 84)])
    world.add_agent(place)
    world.add_agent((150, 8)).go_to((100, 150))
    assert run(world, 8).count("arrived") == 1


@pytest.mark.heavy
@pytest.mark.parametrize(("count", "bodies_wide"), [(60, 4), (30, 2.5)])
def test_two_crowds_that_fill_a_passage_get_through_it(count, bodies_wide):
    runs = [run(Stage(seed=seed).passage(count, bodies_wide), 30) for seed in (1, 2, 3)]
    assert sorted(seen.seconds for seen in runs)[1] < 20  # alone, each would need 4 seconds


@pytest.mark.heavy
@pytest.mark.parametrize("ground", ["wall", "mud", "road"])
def test_a_busy_crowd_keeps_flowing_where_all_its_paths_meet(ground):
    def trips(world):
        mesh, rng, count = world.navmesh(6), random.Random(1), 0
        for _ in range(580):
            world.add_agent(mesh.random_point(rng)).go_to(mesh.random_point(rng))
        for frame in range(900):
            for event in world.update(1 / 60):
                event.agent.go_to(mesh.random_point(rng))
                count += event.kind == "arrived" and frame > 450
        return count

    world = room(1000, 700, [(450, 200, 90, 300)] if ground == "wall" else [])
    if ground != "wall":
        world.add_terrain(*{"mud": ((450, 200, 90, 300), 4), "road": ((160, 384, 700, 32), 0.5)}[ground])
    assert trips(world) > 0.65 * trips(room(1000, 700))


def test_a_walker_is_held_up_by_a_stranger_that_steps():
    """That one has no mesh on which to measure the lane."""
    world = trinav.World(trinav.Level.from_array(np.zeros((1, 18), bool), 16), budget_steps=8000)
    walker, stepper = (
        world.add_agent((24, 8)),
        world.add_agent((104, 8), speed=4, method="steps", team="enemy"),
    )
    walker.go_to((264, 8))
    stepper.go_to((8, 8))
    assert run(world, 15).events["stuck"][walker] == 1
