"""Reachability and times, against a search over every press of the buttons."""

import dataclasses
import math
import random

import pytest

import trinav

from .buttons import DT, SPEED, quickest
from .levels import SIZE, generate, level_of, stands

KINDS = [
    ("#=^", {}, range(8)),
    # In the second, a jump off a ladder must peak in a gap of 14 px.
    ("#=^H", {}, [0, 1]),
    ("#=^", {"max_fall_speed": 300}, [8]),
    # In these, a short jump must peak just under a ceiling, and just over a floor.
    ("#=^", {"jump_cut": 0}, [10]),
    ("#=^", {"jump_cut": 0.5}, [5]),
    ("#=", {"air_jumps": 1, "jump_speed": 300}, [2]),
]


@pytest.mark.heavy
@pytest.mark.parametrize(
    ("marks", "numbers", "seed"),
    [(marks, numbers, seed) for marks, numbers, seeds in KINDS for seed in seeds],
)
def test_paths_lie_between_a_weaker_body_and_the_same_body(marks, numbers, seed):
    rows = generate(seed, marks=marks)
    places = stands(rows)
    world, jumping = trinav.World(level_of(rows)), trinav.Jumping(climb_speed=120, **numbers)
    slow, fast = world.ledges(SIZE, SPEED, jumping), world.ledges(SIZE, SPEED / 0.9, jumping)
    start = max(random.Random(seed).sample(places, 4), key=lambda place: slow.reachable(place).area)
    weaker = quickest(rows, start, dataclasses.replace(jumping, jump_speed=0.9 * jumping.jump_speed))
    same = quickest(rows, start, jumping)
    assert sum(weaker(goal) < math.inf for goal in places) > 5
    for goal in places:
        # A lower jump comes down sooner, and peaks in gaps that a higher one overshoots. Without `jump_cut`, no presses
        # can match that, as the search with the whole jump shows.
        most = weaker(goal) if jumping.jump_cut is not None else max(weaker(goal), same(goal))
        # The search moves sideways before it falls, which gains it up to a frame in each move.
        if most < math.inf:
            path = fast.find_path(start, goal)
            assert path.cost <= most + DT * len(path.moves), goal
        if (path := slow.find_path(start, goal)) is not None:
            # It loses up to a frame at each takeoff and each landing.
            assert path.cost >= same(goal) - 2 * DT * len(path.moves), goal
