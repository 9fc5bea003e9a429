import math
import random

import numpy as np
import pytest
import shapely

import trinav
from benchmarks import maps

from ...oracle import VisibilityGraph, lengths_found, points_on


def labelled(level, radius=0):
    mesh = trinav.NavMesh(level, radius)
    assert "hub labels" in repr(mesh)
    return mesh


@pytest.mark.parametrize("seed", range(3))
def test_paths_into_and_out_of_alcoves_equal_a_visibility_graph(seed):
    blocked = np.random.default_rng(seed).random((14, 14)) < 0.4
    blocked[3:-3, 3:-3] = False
    blocked[6:8, 6] = True
    level = trinav.Level.from_array(blocked)
    # Centres of cells lie on edges of triangles, and in line with many corners.
    points = [(x + 0.5, y + 0.5) for y, x in np.argwhere(~blocked).tolist()][:: 1 if trinav.COMPILED else 5]
    shortest = VisibilityGraph(level.walkable).lengths(points, points)
    assert lengths_found(labelled(level), points, points) == pytest.approx(shortest, abs=1e-5)


@pytest.mark.heavy
@pytest.mark.parametrize("radius", [0, 0.3])
@pytest.mark.parametrize("kind", ["cave", "rooms"])
def test_listed_corners_give_the_paths_that_a_search_does(kind, radius):
    level = trinav.Level.from_array(maps.KINDS[kind](80, 4))
    mesh, searched = labelled(level, radius), trinav.NavMesh(level, radius, wait=False)
    assert "hub labels" not in repr(searched)
    triangles = random.Random(0).sample(mesh.triangles.tolist(), 40)
    points = [tuple(np.mean(corners[:count], axis=0)) for corners in triangles for count in (1, 2, 3)]
    assert lengths_found(mesh, points, points) == pytest.approx(
        lengths_found(searched, points, points), abs=1e-5
    )


@pytest.mark.heavy
def test_a_hall_with_more_corners_in_view_than_a_list_holds():
    ring = [
        (50 + 45 * math.cos(turn / 44 * math.tau), 50 + 45 * math.sin(turn / 44 * math.tau))
        for turn in range(44)
    ]
    pillars = [shapely.Point(centre).buffer(0.3, quad_segs=1) for centre in ring]
    pillars += [shapely.Point(25 + x / 2, 25 + y / 2).buffer(0.2, quad_segs=1) for x, y in ring[::2]]
    level = trinav.Level.from_polygons((0, 0, 100, 100), [*pillars, shapely.box(49, 44, 51, 56)])
    points = [*points_on(level.walkable, 20, 0), (40, 50), (60, 50), (47, 52), (55, 47)]
    shortest = VisibilityGraph(level.walkable).lengths(points, points)
    assert lengths_found(labelled(level), points, points) == pytest.approx(shortest, abs=1e-5)
