import itertools

import numpy as np
import pytest
import shapely

import trinav
from trinav.geometry import contours as module
from trinav.geometry.contours import outline


def boxes(inside):
    y, x = np.nonzero(inside)
    return shapely.union_all(shapely.box(x, y, x + 1, y + 1))


def spare_vertices(area):
    """The vertices that lie on a straight line, and at which no other ring has a corner."""
    straight, corners = [], set()
    for ring in shapely.get_rings(shapely.get_parts(area)):
        points = shapely.get_coordinates(ring)[:-1]
        a, b = points - np.roll(points, 1, axis=0), np.roll(points, -1, axis=0) - points
        is_straight = np.abs(a[:, 0] * b[:, 1] - a[:, 1] * b[:, 0]) <= 1e-12 * (a * b).sum(axis=1)
        straight += map(tuple, points[is_straight].tolist())
        corners.update(map(tuple, points[~is_straight].tolist()))
    return [point for point in straight if point not in corners]


def check(inside):
    area = outline(inside)
    assert area.is_valid
    assert area.area == inside.sum()
    assert area.is_empty or area.equals(boxes(inside))
    assert spare_vertices(area) == []


def test_every_grid_of_three_by_three_equals_the_union_of_its_cells():
    for cells in itertools.product([False, True], repeat=9):
        check(np.reshape(cells, (3, 3)))


@pytest.mark.parametrize("density", [0.3, 0.5, 0.6, 0.7, 0.9])
def test_random_grids_equal_the_union_of_their_cells(density):
    rng = np.random.default_rng(1)
    for _ in range(15):
        check(rng.random(rng.integers(1, 24, 2)) < density)


def test_islands_in_lakes_in_islands_keep_their_own_holes():
    y, x = np.abs(np.mgrid[-6:7, -6:7])
    area = outline(np.maximum(x, y) % 2 == 0)
    assert [(part.bounds[0], len(part.interiors)) for part in area.geoms] == [(0, 1), (2, 1), (4, 1), (6, 0)]


def test_too_many_corners_are_refused(monkeypatch):
    board = np.indices((10, 10)).sum(axis=0) % 2 == 0  # 50 squares of four corners
    monkeypatch.setattr(module, "MOST_CORNERS", 200)
    assert len(outline(board).geoms) == 50
    monkeypatch.setattr(module, "MOST_CORNERS", 199)
    with pytest.raises(trinav.MapError, match="too many vertices"):
        outline(board)
