import math
import random

import numpy as np
import pytest
import shapely

import trinav

from ...oracle import VisibilityGraph, lengths_found, points_on, polygon_level, tile_level


@pytest.mark.parametrize("method", ["exact", "funnel", "centroid"])
@pytest.mark.parametrize("point", [(10, 10), (0, 0), (40, 50), (40, 40)])
def test_equal_ends_give_a_path_of_no_length(point, method, room):
    path = trinav.NavMesh(room((40, 40, 20, 20))).find_path(point, point, method=method)
    assert (path.points, path.length, path.complete) == ([point, point], 0, True)


@pytest.mark.parametrize("radius", [0, 5])
@pytest.mark.parametrize("point", [(50, 50), (41, 50), (-1, 50), (1e9, -1e11)])
def test_an_end_in_an_obstacle_or_off_the_map_gives_none(point, radius, room):
    mesh = trinav.NavMesh(room((40, 40, 20, 20)), radius)
    assert mesh.find_path((10, 10), point) is None
    assert mesh.find_path(point, (10, 10)) is None


def test_a_partial_path_ends_at_the_nearest_reachable_point(room):
    mesh = trinav.NavMesh(room((60, 0, 5, 100)))
    for goal, end in [
        ((90, 30), (60, 30)),
        ((64, 70), (60, 70)),
        ((-50, 120), (0, 100)),
        ((500, 20), (60, 20)),
    ]:
        path = mesh.find_path((10, 10), goal, partial=True)
        assert path.points == [(10, 10), pytest.approx(end)]
        assert not path.complete
    assert mesh.find_path((10, 10), (20, 20), partial=True).complete


def test_a_partial_path_from_inside_a_wall_starts_at_the_nearest_floor(room):
    path = trinav.NavMesh(room((40, 40, 20, 20))).find_path((42, 50), (10, 50), partial=True)
    assert (path.points, path.complete) == ([(40, 50), (10, 50)], False)


@pytest.mark.parametrize("seed", range(4))
def test_partial_paths_come_as_near_as_the_start_s_piece_of_floor_does(seed):
    level = tile_level(seed, density=0.45)
    mesh, rng = trinav.NavMesh(level), random.Random(seed)
    for start in points_on(level.walkable, 20, seed):
        piece = next(part for part in shapely.get_parts(level.walkable) if part.covers(shapely.Point(start)))
        goal = (rng.uniform(-20, 110), rng.uniform(-20, 110))
        path = mesh.find_path(start, goal, partial=True)
        assert math.dist(path.points[-1], goal) == pytest.approx(
            piece.distance(shapely.Point(goal)), abs=1e-5
        )


@pytest.mark.parametrize("radius", [0, 3])
@pytest.mark.parametrize("seed", range(4))
def test_the_nearest_point_is_on_the_mesh_and_a_path_can_start_there(seed, radius):
    level = polygon_level(seed)
    mesh, rng = trinav.NavMesh(level, radius), random.Random(seed)
    for _ in range(60):
        point = (rng.uniform(-30, 130), rng.uniform(-30, 130))
        nearest = mesh.nearest(point)
        assert mesh.contains(nearest)
        assert mesh.find_path(nearest, nearest).points[0] == nearest
        if radius == 0:
            assert math.dist(point, nearest) == pytest.approx(
                level.walkable.distance(shapely.Point(point)), abs=1e-6
            )


@pytest.mark.parametrize("radius", [0.5, 2, 4.7])
@pytest.mark.parametrize("make", [polygon_level, tile_level])
@pytest.mark.parametrize("seed", range(3))
def test_paths_keep_the_radius_from_every_wall_and_are_shortest_for_the_outline(seed, make, radius):
    level = make(seed)
    mesh = trinav.NavMesh(level, radius)
    assert mesh.outline.distance(level.walkable.boundary) >= radius * 0.999
    assert level.walkable.covers(mesh.outline)
    assert mesh.outline.covers(level.walkable.buffer(-1.42 * radius))
    points = points_on(mesh.outline, 10, seed)
    shortest = VisibilityGraph(mesh.outline).lengths(points, points)
    assert lengths_found(mesh, points, points) == pytest.approx(shortest, abs=1e-4)
    for goal in points_on(level.walkable, 20, seed):
        path = mesh.find_path(points[0], goal, partial=True)
        assert shapely.LineString(path.points).distance(level.walkable.boundary) >= radius * 0.999


@pytest.mark.parametrize(("radius", "fits"), [(16, True), (16.1, False)])
def test_a_body_fits_a_corridor_of_just_its_own_width(radius, fits):
    rows = ["...#####...", "...#####...", "...........", "...#####...", "...#####..."]
    rows = ["...#####...", "...#####...", "...#...#...", "...#.#.#...", ".....#....."] if fits else rows
    level = trinav.Level.from_array([[cell == "#" for cell in row] for row in rows], 32)
    assert (trinav.NavMesh(level, radius).find_path((48, 48), (304, 48)) is not None) == fits


@pytest.mark.parametrize(("gap", "fits"), [(21.8, True), (19.9, False)])
def test_a_gap_between_two_corners_needs_at_most_a_tenth_more_than_the_body(gap, fits, room):
    for angle in (10, 22.5, 45, 70):
        x, y = gap / 2 * math.cos(math.radians(angle)), gap / 2 * math.sin(math.radians(angle))
        mesh = trinav.NavMesh(
            room(shapely.box(0, 0, 50 - x, 50 - y), shapely.box(50 + x, 50 + y, 100, 100)), 10
        )
        assert (mesh.find_path((15, 85), (85, 15)) is not None) == fits


@pytest.mark.parametrize(("x", "stands_at"), [(47, 40), (54, 61), (50, 40)])
def test_a_click_near_a_wall_leads_to_that_side_of_it(x, stands_at, room):
    path = trinav.NavMesh(room((50, 0, 1, 70)), 10).find_path((20, 20), (x, 30))
    assert path.points[-1] == pytest.approx((stands_at, 30), abs=0.01)
    assert path.complete


def test_the_nearest_place_to_a_narrow_alley_is_its_mouth_and_not_behind_its_wall(room):
    mesh = trinav.NavMesh(room((50, 0, 1, 60), (57, 0, 43, 60)), 10)
    x, y = mesh.nearest((52, 10))
    assert 50 < x < 58
    assert 60 < y < 71
    assert mesh.find_path((52, 10), (20, 20), partial=True).points[0] == (x, y)


def test_an_end_in_a_sealed_closet_with_no_room_to_stand_gives_none(room):
    closet = shapely.box(40, 40, 50, 50).difference(shapely.box(41, 41, 49, 49))
    mesh = trinav.NavMesh(room(closet), 10)
    assert mesh.find_path((20, 20), (45, 45)) is None
    assert not mesh.find_path((20, 20), (45, 45), partial=True).complete


def test_an_end_in_a_room_s_corner_moves_out_along_the_diagonal(room):
    assert trinav.NavMesh(room(), 10).find_path((50, 50), (0, 1)).points[-1] == pytest.approx(
        (10, 10), abs=0.01
    )


@pytest.mark.parametrize("radius", [51, 1e4, 1e12])
def test_a_body_larger_than_the_map_has_no_place_and_no_path(radius, room):
    mesh = trinav.NavMesh(room((40, 40, 5, 5)), radius)
    assert mesh.find_path((20, 20), (70, 70), partial=True) is None
    assert (mesh.nearest((50, 50)), mesh.contains((50, 50)), mesh.slide((1, 2), (3, 4))) == (
        None,
        False,
        (1, 2),
    )
    assert mesh.outline.is_empty
    with pytest.raises(ValueError, match="no place where a body of radius"):
        mesh.random_point()


@pytest.mark.parametrize("rng", [random.Random(1), np.random.default_rng(1)])
def test_random_points_are_uniform_by_area(rng, room):
    level = room(shapely.Point(25, 25).buffer(20, quad_segs=16))
    mesh = trinav.NavMesh(level)
    points = np.array([mesh.random_point(rng) for _ in range(4000)])
    assert shapely.intersects_xy(level.walkable, points).all()
    for box in (shapely.box(0, 0, 50, 50), shapely.box(50, 0, 100, 30), shapely.box(80, 80, 100, 100)):
        share = box.intersection(level.walkable).area / level.walkable.area
        assert shapely.contains_xy(box, points).mean() == pytest.approx(share, abs=0.02)
