"""Reachability and times, against a search over every press of the buttons."""

import dataclasses
import math
import random

import pytest

import trinav

from .buttons import SPEED, quickest
from .levels import SIZE, generate, level_of, stands

CASES = [
    *[("#=^", {}, seed) for seed in range(8)],
    ("#=^H", {}, 0),
    pytest.param(
        "#=^H", {}, 1, marks=pytest.mark.xfail(reason="a jump off a ladder must peak in a gap of 14 px")
    ),
    ("#=^", {"max_fall_speed": 300}, 8),
    ("#=^", {"jump_cut": 0}, 1),
    ("#=", {"air_jumps": 1, "jump_speed": 300}, 2),
]


@pytest.mark.heavy
@pytest.mark.parametrize(("marks", "numbers", "seed"), CASES)
def test_paths_lie_between_a_weaker_body_and_the_same_body(marks, numbers, seed):
    rows = generate(seed, marks=marks)
    places = stands(rows)
    world, jumping = trinav.World(level_of(rows)), trinav.Jumping(climb_speed=120, **numbers)
    reachable = world.ledges(SIZE, SPEED, jumping).reachable
    start = max(random.Random(seed).sample(places, 4), key=lambda place: reachable(place).area)
    weaker = quickest(rows, start, dataclasses.replace(jumping, jump_speed=0.9 * jumping.jump_speed))
    same = quickest(rows, start, jumping)
    assert sum(weaker(goal) < math.inf for goal in places) > 5
    for goal in places:
        # A lower jump peaks in gaps that a higher one overshoots, and comes down sooner. No presses can match that.
        if max(weaker(goal), same(goal)) < math.inf:
            path = world.ledges(SIZE, SPEED / 0.9, jumping).find_path(start, goal)
            # Short jumps, and jumps in the air, are tried at a few heights only.
            slack = 0.1 + (0.15 if numbers.keys() & {"jump_cut", "air_jumps"} else 0.02) * path.cost
            assert path.cost <= max(weaker(goal), same(goal)) + slack, goal
        if (path := world.ledges(SIZE, SPEED, jumping).find_path(start, goal)) is not None:
            assert path.cost >= same(goal) - 0.15, goal
