"""The union of views, whose edges run along the same walls to within rounding."""

import numpy as np
import shapely

from trinav import Level, World


def test_a_wall_stays_out_of_the_area_where_a_union_in_floating_point_would_fill_it():
    numbers = np.random.default_rng(254421710).random(336 + 10 * 19)[336:].reshape(19, 5, 2)
    rocks = [shapely.MultiPoint(rock[:4] * 70 + rock[4] * 350).convex_hull for rock in numbers]
    world = World(Level.from_polygons((0, 0, 400, 400), rocks))
    world.add_obstacle((304, 144, 32, 16))
    area = world.reachable_area((56, 264), 400)
    assert area.difference(world.level.walkable).area < 0.01
    assert area.area > 0.98 * world.level.walkable.area
