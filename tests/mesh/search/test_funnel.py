import itertools
import math

import numpy as np
import pytest
import shapely

import trinav

from ...oracle import VisibilityGraph, points_on, polygon_level, tile_level, vertices_and_midpoints


def length_of(points):
    return sum(itertools.starmap(math.dist, itertools.pairwise(points)))


@pytest.mark.parametrize(
    ("start", "goal", "portals", "turns"),
    [
        ((0, 0), (4, 0), [], []),
        ((0, 0), (4, 0), [((2, 1), (2, 3))], [(2, 1)]),
        ((0, 0), (6, 0), [((2, 0), (2, 3)), ((3, 0), (3, 3)), ((4, -3), (4, 0))], []),
        ((0, 0), (6, 0), [((2, 1), (2, 3))] * 3 + [((2, 1), (4, 3)), ((4, 1), (4, 3))], [(2, 1), (4, 1)]),
        ((0, 1), (4, 1), [((0, 0), (0, 2)), ((2, 2), (2, 3)), ((4, 0), (4, 2))], [(2, 2)]),
        ((0, 0), (4, 2), [((0, 0), (0, 2)), ((0, 0), (2, 2)), ((4, 0), (4, 2))], []),
        ((0, 0), (4, 0), [((1, 1), (1, 1)), ((2, 2), (2, 2)), ((3, -5), (3, 5))], [(2, 2)]),
        ((0, 0), (0, 0), [((0, -1), (0, 1))], []),
    ],
    ids=[
        "none",
        "one",
        "collinear",
        "repeated",
        "ends on portals",
        "ends on vertices",
        "no width",
        "equal ends",
    ],
)
def test_the_funnel_pulls_a_path_taut_whichever_side_is_called_left(start, goal, portals, turns):
    assert trinav.funnel(start, goal, portals) == [start, *turns, goal]
    assert trinav.funnel(start, goal, [portal[::-1] for portal in portals]) == [start, *turns, goal]


def test_a_bad_portal_is_named():
    with pytest.raises(TypeError, match="a portal must be a pair of points"):
        trinav.funnel((0, 0), (1, 1), [3])
    with pytest.raises(ValueError, match="finite"):
        trinav.funnel((0, 0), (1, 1), [((0, math.nan), (1, 1))])


@pytest.mark.parametrize("method", ["exact", "funnel", "centroid"])
@pytest.mark.parametrize("make", [polygon_level, tile_level])
@pytest.mark.parametrize("seed", range(4))
def test_the_funnel_over_a_path_s_corridor_is_that_path(seed, make, method):
    level = make(seed)
    mesh = trinav.NavMesh(level)
    points = points_on(level.walkable, 6, seed) + sorted(set(map(tuple, mesh.triangles.reshape(-1, 2))))[::6]
    shortest = VisibilityGraph(level.walkable).lengths(points, points)
    floor = level.walkable.buffer(1e-6)
    for (row, start), (column, goal) in itertools.product(enumerate(points), repeat=2):
        path = mesh.find_path(start, goal, method=method)
        assert (path is None) == math.isinf(shortest[row, column])
        if path is None or start == goal:
            continue
        triangles, portals = path.corridor
        assert path.length >= shortest[row, column] - 1e-6
        assert floor.covers(shapely.LineString(path.points))
        assert length_of(trinav.funnel(start, goal, portals)) == pytest.approx(path.length)
        assert len(triangles) == len(portals) + 1
        assert all(
            {*portal} <= {*a} & {*b} for portal, a, b in zip(portals, triangles, triangles[1:], strict=False)
        )
        if row < 6 and column < 6:
            assert trinav.funnel(start, goal, portals) == path.points


@pytest.mark.parametrize("method", ["funnel", "centroid"])
def test_where_there_is_only_one_corridor_every_method_is_exact(method):
    rows = ["........", "######..", "........", ".#######", "...#....", "##...##."]
    level = trinav.Level.from_array([[cell == "#" for cell in row] for row in rows], 4)
    mesh, points = trinav.NavMesh(level), vertices_and_midpoints(level.walkable)
    for start, goal in itertools.product(points[::2], points):
        assert mesh.find_path(start, goal, method=method).points == mesh.find_path(start, goal).points


@pytest.mark.parametrize("seed", [0, 2, 4, 6, 8])
def test_the_best_of_all_corridors_is_the_exact_path(seed):
    level = polygon_level(seed, count=3)
    mesh = trinav.NavMesh(level)
    triangles = [tuple(map(tuple, triangle)) for triangle in mesh.triangles.tolist()]
    owner = {(a, b): t for t in triangles for a, b in zip(t, t[1:] + t[:1], strict=True)}

    def corridors(triangle, last, seen):
        if triangle == last:
            yield []
            return
        for a, b in zip(triangle, triangle[1:] + triangle[:1], strict=True):
            if (beyond := owner.get((b, a))) and beyond not in seen:
                yield from ([(a, b), *rest] for rest in corridors(beyond, last, seen | {beyond}))

    for first, last in itertools.combinations(triangles[::3], 2):
        start, goal = np.mean(first, axis=0), np.mean(last, axis=0)
        lengths = [
            length_of(trinav.funnel(start, goal, portals)) for portals in corridors(first, last, {first})
        ]
        path = mesh.find_path(start, goal)
        assert (path.length if path else None) == (pytest.approx(min(lengths)) if lengths else None)
