import itertools
import math
import random

import numpy as np
import pytest
import shapely

import trinav
from trinav.mesh.build.bare_mesh import bare_mesh
from trinav.mesh.build.triangulators import choose_triangulator
from trinav.mesh.query.move_along_surface import SurfaceMover
from trinav.scene.scene import Scene

from ...oracle import VisibilityGraph, points_on, polygon_level, tile_level, vertices_and_midpoints


@pytest.mark.parametrize("make", [polygon_level, tile_level])
@pytest.mark.parametrize("seed", range(4))
def test_rays_along_edges_and_through_vertices_agree_with_brute_force(seed, make):
    level = make(seed)
    mesh = trinav.NavMesh(level)
    points = vertices_and_midpoints(level.walkable)[:: 2 if trinav.COMPILED else 6]
    shortest = VisibilityGraph(level.walkable).lengths(points, points)
    for (row, a), (column, b) in itertools.product(enumerate(points), repeat=2):
        hit = mesh.raycast(a, b)
        assert (hit is None) == (shortest[row, column] <= math.dist(a, b) + 1e-10), (a, b)
        if hit is not None:
            assert shapely.LineString([a, b]).distance(shapely.Point(hit.point)) < 1e-4
            assert level.walkable.boundary.distance(shapely.Point(hit.point)) < 1e-6
            assert mesh.raycast(a, hit.point) is None


def test_a_hit_gives_the_first_wall_and_the_normal_away_from_it(room):
    mesh = trinav.NavMesh(room((40, 40, 20, 20), [(10, 80), (30, 100), (10, 100)]))
    assert mesh.raycast((10, 50), (90, 50)) == ((40, 50), (-1, 0))
    assert mesh.raycast((70, 50), (70, -1e11)) == ((70, 0), (0, 1))
    hit = mesh.raycast((30, 90), (0, 90))
    assert (hit.point, hit.normal) == (pytest.approx((20, 90)), pytest.approx((0.5**0.5, -(0.5**0.5))))
    assert mesh.raycast((50, 50), (90, 50)).point == (50, 50)


@pytest.mark.parametrize("radius", [0, 2])
@pytest.mark.parametrize("seed", range(4))
def test_every_stretch_of_a_path_is_a_clear_ray(seed, radius):
    level = polygon_level(seed)
    mesh = trinav.NavMesh(level, radius)
    for start, goal in itertools.pairwise(points_on(level.walkable, 30, seed)):
        for a, b in itertools.pairwise(mesh.find_path(start, goal, partial=True).points):
            assert mesh.raycast(a, b) is None
            assert mesh.raycast(np.add(a, b) / 2, b) is None


@pytest.mark.parametrize(
    ("start", "end", "stop"),
    [
        ((10, 10), (20, 30), (20, 30)),
        ((30, 50), (50, 50), (40, 50)),
        ((30, 45), (50, 55), (40, 55)),
        ((30, 45), (60, 75), (40, 75)),
        ((10, 10), (-50, -20), (0, 0)),
        ((0, 10), (-5, 40), (0, 40)),
    ],
)
def test_a_slide_keeps_the_part_of_the_move_that_is_along_the_wall(start, end, stop, room):
    assert trinav.NavMesh(room((40, 40, 20, 20))).slide(start, end) == pytest.approx(stop)


@pytest.mark.parametrize("make", [polygon_level, tile_level])
@pytest.mark.parametrize("seed", range(4))
def test_a_sliding_body_never_passes_through_a_wall(seed, make):
    level = make(seed)
    mesh, rng = trinav.NavMesh(level, 2 * (seed // 2)), random.Random(seed)
    here = mesh.random_point(rng)
    for _ in range(300):
        move = (
            rng.choice([0, 10, -10, rng.uniform(-30, 30)]),
            rng.choice([0, 10, -10, rng.uniform(-30, 30)]),
        )
        there = mesh.slide(here, np.add(here, move))
        assert mesh.find_path(here, there).length <= math.hypot(*move) + 1e-5
        assert mesh.contains(there)
        here = there


def test_the_walker_finds_only_the_walls_on_its_own_side(room):
    walker = SurfaceMover(bare_mesh(Scene(room((50, 0, 1, 100))), choose_triangulator(None)).filtered(None))
    assert walker.walls_near(-1, 48, 50, 10) == 1
    assert list(walker.walls[:4]) == [50, 0, 50, 100]
    assert walker.cost(-1, 10, 10, 40, 50) == pytest.approx(50)
    assert walker.cost(10**6, 10, 10, 60, 10) == math.inf


def test_a_body_that_creeps_into_a_wall_stays_on_the_mesh(room):
    mesh, here = trinav.NavMesh(room(), 6), (50, 6)
    for _ in range(2000):
        here = mesh.slide(here, (here[0] + 1e-3, here[1] - (1e-7 if here[1] < 5.99708 else 1e-5)))
        assert mesh.contains(here)
