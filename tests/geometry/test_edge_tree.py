"""Flat rings and the tests against their edges, against shapely."""

import random

import numpy as np
import pytest
import shapely

from trinav._core.buffers import as_floats
from trinav.geometry.edge_tree import EdgeTree
from trinav.geometry.flat_rings import rings_of

from ..oracle import polygon_level, tile_level

SQUARE = [(0, 0), (9, 0), (9, 9), (0, 9)]


@pytest.mark.parametrize(
    "area",
    [
        tile_level(1).walkable,
        shapely.Polygon([(0, 0), *SQUARE]),
        shapely.Polygon([*SQUARE, (0, 0), (0, 0)], [[(1, 1), (2, 1), (2, 2)]]),
        shapely.Polygon(SQUARE, [[(0, 0), (2, 1), (1, 2)]]),
    ],
)
def test_rings_are_told_apart_even_where_points_repeat(area):
    xy, ends = rings_of(area)
    found = np.split(np.reshape(xy, (-1, 2)), np.asarray(ends)[:-1])
    expected = [list(ring.coords[:-1]) for ring in shapely.get_rings(shapely.get_parts(area))]
    assert [list(map(tuple, ring.tolist())) for ring in found] == expected


@pytest.mark.parametrize("make", [polygon_level, tile_level])
def test_points_discs_and_boxes_meet_the_edges_that_shapely_says(make):
    area, rng, answers = make(2).walkable, random.Random(0), set()
    tree, (left, top, right, bottom) = EdgeTree(*rings_of(area)), area.buffer(10).bounds
    for _ in range(300):
        x, y, length = rng.uniform(left, right), rng.uniform(top, bottom), rng.choice([0, 3, 30])
        end = x + length * rng.uniform(-1, 1), y + length * rng.uniform(-1, 1)
        line = shapely.MultiPoint([(x, y), end]).convex_hull
        corners = [(a + run, b + rise) for a, b in [(x, y), end] for run in (-3, 3) for rise in (-1, 1)]
        expected = (
            area.contains(shapely.Point(x, y)),
            area.boundary.distance(line) < 2,
            area.boundary.intersects(shapely.MultiPoint(corners).convex_hull),
        )
        reaches = as_floats([0, 0, 2, 2]), as_floats([3, 1, 0, 0])
        assert (tree.holds(x, y), *[tree.meets(x, y, *end, reach) for reach in reaches]) == expected
        nearest = shapely.shortest_line(area.boundary, shapely.Point(x, y)).coords[0]
        assert tree.nearest(x, y, 1) == pytest.approx(nearest)
        answers |= set(enumerate(expected))
    assert len(answers) == 6
