import random

import pytest
import shapely

import trinav
from trinav.cli.gaps import narrow_gaps

ROOM = (0, 0, 200, 100)


def gaps(obstacles, radius):
    level = trinav.Level.from_polygons(ROOM, obstacles)
    return narrow_gaps(level.walkable, trinav.NavMesh(level, radius, wait=False).outline, radius)


@pytest.mark.parametrize("thickness", [0.1, 10, 80])
def test_a_doorway_is_one_gap_however_thick_its_wall(thickness):
    (gap,) = gaps([(60, 0, thickness, 40), (60, 55, thickness, 45)], 8)
    assert (gap.width, gap.position[1]) == (15, 47.5)


def test_a_round_pillar_near_a_wall_is_one_gap():
    (gap,) = gaps([shapely.Point(100, 25).buffer(15)], 8)
    assert (*gap.position, gap.width) == pytest.approx((100, 5, 10))


def test_two_corners_make_a_gap_on_the_slant():
    (gap,) = gaps([(40, 0, 20, 40), (66, 48, 20, 52)], 8)
    assert (*gap.position, gap.width) == pytest.approx((63, 44, 10))


def test_corners_nooks_and_wide_gaps_are_not_gaps():
    assert gaps([(60, 0, 10, 30), (75, 0, 10, 30), [(150, 0), (200, 0), (200, 20)]], 8) == []


@pytest.mark.parametrize("seed", range(8))
def test_lone_pairs_of_obstacles_make_a_gap_of_their_distance(seed):
    rng = random.Random(seed)
    one, other = (
        shapely.affinity.rotate(shapely.box(x, 40, x + 14, 54), rng.uniform(0, 90)) for x in (80, 102)
    )
    (gap,) = gaps([one, other], 6)
    assert gap.width == pytest.approx(one.distance(other))
