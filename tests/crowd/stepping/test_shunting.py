"""Large steppers in corridors, where they must back out to let each other by."""

import itertools
import random

import numpy as np
import pytest

import trinav

from .test_bodies import ogre, tiles_of
from .test_steps import add, at, make, play

DEAD_END = ["......########"] * 2 + ["." * 14] * 2 + ["......########"] * 2


@pytest.mark.parametrize("diagonal", [False, True])
def test_an_ogre_backs_out_of_a_dead_end_to_let_another_out(diagonal):
    world = make(DEAD_END)
    outer, inner = ogre(world, 7, 2, diagonal), ogre(world, 12, 2, diagonal)
    outer.go_to(inner.position)
    inner.go_to((16, 16))
    assert play(world, 8) == {"arrived": 2}
    assert (outer.cell, inner.cell) == ((12, 2), (0, 0))


def test_an_ogre_lets_out_those_who_stand_on_its_goal_in_a_dead_end():
    world = make(DEAD_END)
    agent = ogre(world, 7, 2)
    for x, y in (10, 2), (13, 3), (12, 2):
        add(world, x, y)
    agent.go_to((208, 48))
    assert play(world, 12) == {"arrived": 1}
    assert agent.cell == (12, 2)


def test_a_small_one_gets_past_an_ogre_that_fills_a_dead_end():
    world = make(DEAD_END)
    ogre(world, 10, 2)
    agent = add(world, 7, 2)
    agent.go_to(at(13, 3))
    assert play(world, 8) == {"arrived": 1}
    assert agent.cell == (13, 3)


def test_two_that_cannot_pass_are_stuck_and_rest():
    world = make(["." * 12] * 2)
    first, second = ogre(world, 0, 0), ogre(world, 10, 0)
    first.go_to(second.position)
    second.go_to(first.position)
    assert play(world, 20) == {"stuck": 2}
    before = world.positions
    assert not play(world, 10)
    assert (world.positions == before).all()


def can_swap(is_open, sides, starts, goals):
    """Breadth-first search over the cells of two squares together."""

    def fits(cells):
        taken = [(x + u, y + v) for (x, y), n in zip(cells, sides, strict=True) for u, v in np.ndindex(n, n)]
        return len(set(taken)) == len(taken) and is_open.issuperset(taken)

    seen = {starts}
    for cells in (pending := [starts]):
        for index, (u, v) in itertools.product((0, 1), [(1, 0), (0, 1), (-1, 0), (0, -1)]):
            after = tuple((x + u, y + v) if n == index else (x, y) for n, (x, y) in enumerate(cells))
            if after not in seen and fits(after):
                seen.add(after)
                pending.append(after)
    return goals in seen


def wide_maze(chance):
    """Corridors two tiles wide, with no loops."""
    blocked, trail = np.ones((5, 7), bool), [(0, 0)]
    blocked[0, 0] = False
    while trail:
        x, y = trail[-1]
        ways = [(x + 2, y), (x - 2, y), (x, y + 2), (x, y - 2)]
        if ways := [(u, v) for u, v in ways if 0 <= u < 7 and 0 <= v < 5 and blocked[v, u]]:
            u, v = chance.choice(ways)
            blocked[v, u] = blocked[(y + v) // 2, (x + u) // 2] = False
            trail.append((u, v))
        else:
            trail.pop()
    return blocked.repeat(2, 0).repeat(2, 1), [(2 * x, 2 * y) for y, x in np.argwhere(~blocked).tolist()]


@pytest.mark.heavy
@pytest.mark.parametrize("seed", range(30))
def test_two_arrive_in_a_maze_whenever_they_can_get_past_each_other(seed):
    chance = random.Random(seed)
    blocked, corners = wide_maze(chance)
    world = trinav.World(trinav.Level.from_array(blocked, 16), budget_steps=8000)
    sides, starts = (2, chance.choice([1, 2])), tuple(chance.sample(corners, 2))
    goals = chance.choice([starts[::-1], tuple(chance.sample(corners, 2))])
    for side, (x, y), (u, v) in zip(sides, starts, goals, strict=True):
        agent = (ogre if side == 2 else add)(world, x, y, seed % 2 == 0, speed=chance.choice([90, 160]))
        agent.go_to((16 * u + 8 * side, 16 * v + 8 * side))
    events = play(world, 60, 0.05)
    assert not set.intersection(*map(tiles_of, world.agents))
    if can_swap({(x, y) for y, x in np.argwhere(~blocked).tolist()}, sides, starts, goals):
        assert (events, tuple(agent.cell for agent in world.agents)) == ({"arrived": 2}, goals)
    before = world.positions
    play(world, 5, 0.05)
    assert (world.positions == before).all()


def test_one_has_not_arrived_behind_an_ogre_that_cannot_get_to_the_same_shape():
    world = make(["....#....", "....#....", ".........", "....#...."])
    large, small = ogre(world, 2, 1), add(world, 0, 2)
    for agent in large, small:
        agent.go_to((112, 32, 16, 16))
    assert play(world, 5) == {"unreachable": 1, "arrived": 1}
    assert small.cell == (7, 2)
