"""Tiled saves six significant digits, which parts walls that touch far from the origin."""

import math

import numpy as np
import pytest
import shapely

from trinav import load_map

from .maps import layer, objects, poly, rect, write


def saved(*numbers):
    return [float(f"{number:.6g}") for number in numbers]


def rooms(folder, *parts, width, **options):
    level = load_map(write(folder, *parts, width=width // 32, **options))
    assert level.walkable.is_valid
    return len(shapely.get_parts(level.walkable))


def box(left, right):
    return rect(*saved(left, 40, right - left, 9))


def line(left, right):
    return poly([(0, 0), saved(right - left, 0)], form="polyline", x=saved(left)[0], y=44)


def slanted(left, right):
    """It rises from y = 44 and falls back, in two turned boxes that meet at a corner."""
    half = (right - left) / 2
    length, turn = saved(math.hypot(half, 20), math.degrees(math.atan2(20, half)))
    first, second = saved(left, left + half)
    return rect(first, 44, length, 3, rotation=-turn) + rect(second, 24, length, 3, rotation=turn)


@pytest.mark.parametrize("wall", [box, line, slanted])
@pytest.mark.parametrize("width", [9_600, 32_000, 320_000])
def test_a_row_of_walls_that_touch_parts_the_map(tmp_path, wall, width):
    for seed in range(5):
        ends = [-9, *np.sort(np.random.default_rng(seed).random(12) * width).tolist(), width + 9]
        assert rooms(tmp_path, objects("Collision", *map(wall, ends, ends[1:])), width=width) == 2


def test_a_wall_meets_cells_and_a_door_and_does_not_bend_the_cells(tmp_path):
    cells = np.zeros((3, 400), int)
    cells[1, 350:] = 1
    shapes = rect(-1, 40, 10101.3, 9), rect(10100.4, 40, 50, 9, type="door"), rect(10150.4, 40, 1049.55, 9)
    level = load_map(write(tmp_path, layer("Solid", cells), objects("Collision", *shapes), width=400))
    assert len(shapely.get_parts(level.walkable.difference(level.doors[0].shape))) == 2
    assert level.walkable.intersection(shapely.box(11200, 32, 12800, 64)).area == 0


@pytest.mark.parametrize(("at", "gap"), [(100, 0.05), (5_000, 0.1), (20_000, 0.5)])
def test_a_gap_that_rounding_cannot_explain_stays(tmp_path, at, gap):
    walls = box(-9, at - 50), box(at - 50, at), box(at + gap, at + 50), box(at + 50, 32_009)
    assert rooms(tmp_path, objects("Collision", *walls), width=32_000) == 1
