import itertools
import math

import numpy as np
import pytest
import shapely

import trinav

from .reference import Reference, level_of, pick, random_level


def two_rooms(**options):
    """A wall 2 px thick at x = 50, open at the bottom."""
    return trinav.Grid(trinav.Level.from_polygons((0, 0, 100, 100), [(49, 0, 2, 70)]), **options)


@pytest.mark.parametrize("seed", range(16))
def test_any_end_on_the_floor_joins_the_nearest_cell_in_sight(seed):
    rng = np.random.default_rng(seed)
    level = random_level(rng)
    grid = trinav.Grid(level, rng.choice([1, 1.3]))
    reference = Reference(grid, level.walkable)
    centres = [reference.centre(cell) for cell in reference.cells]
    for point in map(tuple, rng.uniform(-1, 25, (60, 2)).tolist()):
        in_sight = shapely.covers(
            level.walkable, shapely.linestrings([[point, centre] for centre in centres])
        )
        if not in_sight.any():
            assert grid.find_path(point, point) is None
            continue
        nearest = min(itertools.compress(centres, in_sight), key=lambda centre: math.dist(centre, point))
        assert grid.find_path(point, nearest).points == [point, nearest]


@pytest.mark.parametrize("seed", range(16))
def test_paths_between_any_ends_keep_the_radius(seed):
    rng = np.random.default_rng(seed)
    level = random_level(rng)
    grid = trinav.Grid(level, 1, radius=rng.choice([0.2, 0.5, 0.9]))
    reference = Reference(grid, level.walkable)
    corners = shapely.get_coordinates(level.walkable).tolist()
    points = rng.uniform(-1, 25, (30, 2)).tolist() + pick(rng, corners, 10)
    for start, goal in itertools.pairwise(points):
        path = grid.find_path(start, goal, partial=True, smooth=bool(seed % 2))
        if path is None:
            lines = shapely.linestrings([[start, reference.centre(cell)] for cell in reference.cells])
            assert level.walkable.dwithin(shapely.Point(start), 1e-9)
            assert not shapely.contains_properly(level.walkable, lines).any()
            continue
        reference.check(path)
        assert path.complete == (grid.find_path(start, goal) is not None)
        if path.complete:
            for asked, given in [(start, path.points[0]), (goal, path.points[-1])]:
                assert reference.ground.covers(shapely.LineString([asked, given]))
                assert math.dist(asked, given) <= 2.002 * grid.radius
                assert not reference.is_clear(shapely.Point(asked)) or tuple(asked) == given


def test_ends_on_corners_on_walls_and_on_each_other():
    level = trinav.Level.from_polygons([(0, 0), (40, 3), (37, 30), (0, 30)], [[(10, 10), (20, 12), (13, 21)]])
    grid = trinav.Grid(level, 1)
    reference = Reference(grid, level.walkable)
    points = [tuple(point) for point in shapely.get_coordinates(level.walkable.segmentize(15)).tolist()]
    for start, goal, smooth in itertools.product(points, points, [False, True]):
        path = grid.find_path(start, goal, smooth=smooth)
        assert (path.points[0], path.points[-1]) == (start, goal)
        assert (path.length == 0) == (start == goal)
        reference.check(path)


def test_a_click_beside_a_wall_leads_to_that_side():
    grid = two_rooms(cell_size=4, radius=10)
    assert grid.find_path((20, 30), (54, 30)).points[-1] == pytest.approx((61, 30))
    assert grid.find_path((20, 30), (46, 30)).points[-1] == pytest.approx((39, 30))
    assert grid.find_path((20, 30), (47, 2)).points[-1] == pytest.approx((39, 10))


def test_a_click_in_a_sharp_corner_moves_to_where_the_body_fits_if_that_is_within_two_radii():
    grid = trinav.Grid(trinav.Level.from_polygons([(0, 0), (100, -10), (100, 10)]), 1, radius=4)
    assert grid.find_path((90, 0), (33, 0.1)).points[-1] == pytest.approx(
        (4 * math.hypot(10, 1), 0), abs=1e-3
    )
    assert grid.find_path((90, 0), (32, 0.1)) is None


def test_an_end_deep_in_a_slot_narrower_than_a_cell_sees_out():
    level = trinav.Level.from_polygons((0, 0, 60, 9), [(0, 0, 50, 4.2), (0, 4.8, 50, 4.2)])
    assert trinav.Grid(level, 1).find_path((1, 4.5), (55.5, 4.5)).length == 54.5


def test_the_seam_between_two_obstacles_is_no_floor():
    grid = trinav.Grid(level_of(".....", ".###.", ".###.", "....."))
    assert grid.find_path((0.5, 0.5), (2, 2)) is None


@pytest.mark.parametrize("end", [(50, 30), (-0.01, 30), (1e12, -1e12), (30, 100.01)])
def test_an_end_off_the_floor_gives_none(end):
    grid = two_rooms(cell_size=4)
    assert grid.find_path((20, 30), end) is None
    assert grid.find_path(end, (20, 30)) is None
    assert not grid.find_path(end, (20, 30), partial=True).complete


@pytest.mark.parametrize("seed", range(6))
def test_a_partial_path_ends_at_the_nearest_cell_that_can_be_reached(seed):
    rng = np.random.default_rng(seed)
    level = trinav.Level.from_array(rng.random((45, 75)) < 0.4)
    grid = trinav.Grid(level)
    reference = Reference(grid, level.walkable)
    for start in pick(rng, reference.cells, 3):
        reached = [reference.centre(cell) for cell in reference.costs_from(start)]
        for goal in rng.uniform(-30, 100, (8, 2)):
            path = grid.find_path(reference.centre(start), goal, partial=True)
            if not path.complete:
                assert math.dist(path.points[-1], goal) == min(math.dist(centre, goal) for centre in reached)
            assert path.complete == (tuple(np.floor(goal) + 0.5) in reached)


@pytest.mark.parametrize("seed", [*range(8), 79])
def test_a_moved_end_is_the_nearest_place_to_stand(seed):
    rng = np.random.default_rng(seed)
    level = random_level(rng)
    grid = trinav.Grid(level, 0.25, radius=0.4)
    room = level.walkable.buffer(-0.4, quad_segs=64)
    for point in rng.uniform(0, 24, (150, 2)):
        way = shapely.shortest_line(room, shapely.Point(point))
        if level.walkable.covers(way) and (path := grid.find_path(point, point)):
            assert math.dist(path.points[0], point) == pytest.approx(way.length, abs=1e-3)


def test_the_methods_agree_between_points_off_the_centres():
    rng = np.random.default_rng(0)
    grid = trinav.Grid(trinav.Level.from_array(rng.random((12, 12)) < 0.1, 4))
    for ends in rng.integers(0, 48, (150, 2, 2)):
        paths = [grid.find_path(*ends, partial=True, method=name) for name in ("jump", "astar", "dijkstra")]
        assert [path.length for path in paths] == pytest.approx([paths[0].length] * 3)


def test_an_end_on_a_line_between_cells_does_not_overshoot():
    grid = trinav.Grid(trinav.Level.from_array(np.zeros((6, 6))), costs=(10, 14))
    assert grid.find_path((1, 1), (5, 5)).points == [(1, 1), (5, 5)]
    assert grid.find_path((1, 2), (4, 4)).cost == grid.find_path((4, 4), (1, 2)).cost == 38
