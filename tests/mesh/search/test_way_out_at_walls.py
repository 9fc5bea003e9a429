"""The nearest place to stand may lie on a wall, where an obstacle meets that."""

import math
import random

import pytest
import shapely

from trinav import Level, World


@pytest.mark.parametrize("seed", range(20))
def test_the_way_out_from_under_an_obstacle_may_end_where_that_meets_a_slanted_wall(seed):
    rng = random.Random(seed)
    rock = shapely.Polygon([(50 + rng.random(), 47), (60, 56), (50, 70), (40, 56)])
    crate = shapely.Polygon([(10, 5), (90, 5), (90, 49 + rng.random()), (10, 49 + rng.random())])
    world = World(Level.from_polygons((0, 0, 100, 100), [rock]))
    world.add_obstacle(crate)
    start = (rng.choice([49, 52]), 42)
    least = world.level.walkable.difference(crate).distance(shapely.Point(start))
    assert math.dist(world.navmesh().nearest(start), start) == pytest.approx(least, abs=1e-3)
