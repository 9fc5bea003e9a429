"""Lanes, mazes and crowded goals: steppers get through if they can, and come to rest if they cannot."""

import json
import random
from collections import Counter

import numpy as np
import pytest

import trinav

from .test_steps import add, at, make, play

STEP = 16 / 120


def maze(side, seed):
    """Corridors one tile wide, with no loops."""
    chance, trail = random.Random(seed), [(1, 1)]
    rows = [["#"] * (2 * side + 1) for _ in range(2 * side + 1)]
    rows[1][1] = "."
    while trail:
        x, y = trail[-1]
        ways = [(x + 2, y), (x - 2, y), (x, y + 2), (x, y - 2)]
        if ways := [(u, v) for u, v in ways if 0 < u < 2 * side and 0 < v < 2 * side and rows[v][u] == "#"]:
            u, v = chance.choice(ways)
            rows[v][u] = rows[(y + v) // 2][(x + u) // 2] = "."
            trail.append((u, v))
        else:
            trail.pop()
    return rows


def scatter(rows, count, seed, methods=("steps",)):
    """A world in which that many agents are bound for cells of their own."""
    world, chance = make(rows), random.Random(seed)
    world.scheduler.budget_steps = 8000
    cells = [(x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark == "."]
    goals = [at(*cell) for cell in chance.sample(cells, count)]
    for number, (start, goal) in enumerate(zip(chance.sample(cells, count), goals, strict=True)):
        world.add_agent(at(*start), method=methods[number % len(methods)]).go_to(goal)
    return world, goals


def is_at_rest(world):
    before = world.positions
    return all((world.update(0.1), np.array_equal(world.positions, before))[1] for _ in range(100))


@pytest.mark.heavy
@pytest.mark.parametrize(("side", "seed"), [*((6, seed) for seed in range(12)), (10, 0)])
def test_a_maze_that_is_a_quarter_full_is_solved(side, seed):
    world, goals = scatter(maze(side, seed), (2 * side * side - 1) // 4, seed)
    assert play(world, 2 * side * side, STEP)["arrived"] == len(goals)
    assert [agent.position for agent in world.agents] == goals


@pytest.mark.heavy
def test_a_maze_is_solved_through_saves_and_an_edit_elsewhere():
    world, goals = scatter(maze(6, 1), 17, 1)
    play(world, 6, STEP)
    world = trinav.World.load(world.level, json.loads(json.dumps(world.save())))
    cart = world.add_obstacle((0, 0, 8, 8))
    for step in range(700):
        cart.move_to((step % 200, 0, 8, 8))
        world.update(STEP)
    assert [agent.position for agent in world.agents] == goals


@pytest.mark.heavy
@pytest.mark.parametrize("diagonal", [False, True])
def test_two_crowds_take_turns_on_a_bridge_of_one_lane(diagonal):
    world = make(["." * 8 + ("." if y == 7 else "#") * 25 + "." * 8 for y in range(15)])
    for x, y in [(x, y) for x in (1, 2, 3, 37, 38, 39) for y in range(3, 11)]:
        add(world, x, y, diagonal).go_to(at(40 - x, y))
    assert play(world, 40)["arrived"] == 48


def test_those_who_queue_for_a_lane_are_not_stuck():
    world = make(["...." + ("." if y == 2 else "#") * 40 + "...." for y in range(5)])
    add(world, 3, 2).go_to(at(47, 0))
    add(world, 47, 4).go_to(at(0, 0))
    assert play(world, 14) == {"arrived": 2}


@pytest.mark.parametrize("count", [2, 5])
def test_those_who_cannot_pass_each_other_are_stuck_and_rest(count):
    world = make(["." * 18])
    for x in range(count):
        add(world, 1 + 15 * x // (count - 1), 0).go_to(at(16 - 15 * x // (count - 1), 0))
    assert play(world, 30, 0.1)["stuck"] > 0
    assert is_at_rest(world)


def test_a_crowd_that_is_walled_off_from_its_goal_comes_to_rest():
    world = make(["." * 12 + "#" + "." * 3] * 12)
    for number in range(25):
        add(world, number % 5, number // 5, True).go_to(at(14, 6))
    assert play(world, 10) == {"unreachable": 25}
    assert is_at_rest(world)


def test_a_crowd_fills_a_room_that_is_its_goal_through_the_door():
    world = make(["......#...", "..........", "......#..."])
    for number in range(9):
        add(world, number % 3, number // 3).go_to((112, 0, 48, 48))
    assert play(world, 8)["arrived"] == 9
    assert all(agent.cell[0] > 6 for agent in world.agents)


ROOMS = ["....######...."] * 2 + ["." * 14] + ["....######...."] * 2


@pytest.mark.heavy
@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize(("rows", "count"), [(ROOMS, 12), (maze(6, 2), 6)], ids=["rooms", "maze"])
def test_steppers_and_walkers_get_past_each_other_in_corridors(rows, count, seed):
    world, _ = scatter(rows, count, seed, ("exact", "steps"))
    events = Counter(event.kind for _ in range(1500) for event in world.update(1 / 30))
    assert events["arrived"] == count
    assert is_at_rest(world)


@pytest.mark.parametrize("radius", [6, 12])
@pytest.mark.parametrize("idler", ["steps", "exact"])
def test_one_that_stands_in_a_corridor_makes_way_for_the_other_kind(idler, radius):
    lanes = (2,) if radius == 6 else (2, 3)
    world = make(["....." + ("." if y in lanes else "#") * 6 + "....." for y in range(7)])
    (x, y), (goal_x, _) = at(1, 2), at(14, 2)
    world.add_agent(
        (136, y + radius - 6 if idler == "exact" else y), 6 if idler == "steps" else radius, method=idler
    )
    agent = world.add_agent((x, y), radius) if idler == "steps" else world.add_agent((x, y), method="steps")
    agent.go_to((goal_x, y))
    assert [event.kind for _ in range(300) for event in world.update(1 / 30)] == ["arrived"]
    assert agent.position[0] > 176
