import math
import random

import numpy as np
import pytest
import shapely

import trinav
from benchmarks import maps
from trinav.mesh.index import policy

from ...oracle import (
    VisibilityGraph,
    lengths_found,
    points_on,
    polygon_level,
    tile_level,
    vertices_and_midpoints,
)
from ...scenes import Scene

MOVING_AI = [
    "arena", "den312d", "den520d", "ost003d", "brc202d", "orz900d", "AR0011SR", "AR0602SR", "Aurora",
    "Berlin_0_512", "16room_000", "maze512-4-0", "random512-10-0",
]  # fmt: skip


@pytest.mark.parametrize("method", ["exact", "funnel"])
def test_the_worked_example(method, triangulator):
    obstacles = [[(2, 1), (4, 1), (2, 3)], [(1, 6), (2, 6), (2, 7), (1, 7)], [(8, 4), (9, 6), (7, 5)]]
    level = trinav.Level.from_polygons([(-1, -1), (11, -1), (11, 8), (-1, 8)], obstacles)
    path = trinav.NavMesh(level, triangulator=triangulator).find_path((0, 0), (10, 7), method=method)
    assert path.points == [(0, 0), (2, 3), (10, 7)]
    assert path.length == path.cost == pytest.approx(12.549823)
    assert path.complete


@pytest.mark.parametrize("seed", [0, 1, 2, 3, 13, 26])
@pytest.mark.parametrize("make", [polygon_level, tile_level])
def test_paths_between_all_vertices_and_midpoints_equal_a_visibility_graph(make, seed, triangulator):
    level = make(seed)
    points = vertices_and_midpoints(level.walkable)[:: 1 if trinav.COMPILED else 5]
    points += points_on(level.walkable, 10, seed)
    shortest = VisibilityGraph(level.walkable).lengths(points, points)
    for indexed in (True, False):
        mesh = trinav.NavMesh(level, triangulator=triangulator, wait=indexed)
        assert lengths_found(mesh, points, points) == pytest.approx(shortest, abs=1e-5)


@pytest.mark.parametrize("seed", range(3))
def test_a_search_with_landmarks_is_as_short_as_one_without(seed, monkeypatch):
    level = trinav.Level.from_array(maps.cave(64, seed) | maps.rooms(64, seed))
    plain = trinav.NavMesh(level, wait=False)
    monkeypatch.setattr(policy, "LABEL_STEPS", 0)
    monkeypatch.setattr(policy, "LABEL_STEPS_A_CORNER", 0)
    guided = trinav.NavMesh(level)
    assert "landmarks" in repr(guided)
    points = points_on(level.walkable, 12, seed) + vertices_and_midpoints(level.walkable)[::150]
    assert lengths_found(guided, points, points) == pytest.approx(
        lengths_found(plain, points, points), abs=1e-6
    )


@pytest.mark.parametrize(
    "name", MOVING_AI[:2] + [pytest.param(n, marks=pytest.mark.heavy) for n in MOVING_AI[2:]]
)
def test_every_moving_ai_length_is_met(name, testdata, triangulator):
    level = trinav.Level.from_array(maps.read_movingai(testdata / "movingai" / f"{name}.map"))
    mesh = trinav.NavMesh(level, triangulator=triangulator)
    rows = np.loadtxt(testdata / "movingai" / f"{name}.centres")
    assert [mesh.find_path(row[:2], row[2:4]).length for row in rows] == pytest.approx(rows[:, 4], abs=1e-6)


def test_paths_around_an_off_centre_pillar_among_long_thin_triangles():
    comb = [(x, 0.01 * (x % 40)) for x in range(0, 1001, 20)]
    level = trinav.Level.from_polygons([*comb, (1000, 300), (0, 300)], [shapely.box(130, 200, 150, 230)])
    points = [*points_on(level.walkable, 15, 1), (120, 215), (160, 214), (141, 195), (139, 240)]
    shortest = VisibilityGraph(level.walkable).lengths(points, points)
    assert lengths_found(trinav.NavMesh(level), points, points) == pytest.approx(shortest, abs=1e-5)


@pytest.mark.parametrize("method", ["exact", "funnel", "centroid"])
def test_on_an_empty_tile_map_a_path_has_two_points(method):
    mesh = trinav.NavMesh(trinav.Level.from_array(np.zeros((30, 40)), 16))
    assert mesh.find_path((3, 470), (633, 5), method=method).points == [(3, 470), (633, 5)]


def test_one_floor_triangulated_two_ways_gives_the_same_lengths():
    level = polygon_level(2)
    # A terrain that costs what the floor does adds vertices and edges, and nothing else.
    finer = polygon_level(2, terrain=[trinav.Terrain(shapely.Point(50, 50).buffer(35), 1)])
    points = points_on(level.walkable, 15, 0)
    coarse_mesh, fine_mesh = trinav.NavMesh(level), trinav.NavMesh(finer)
    assert len(fine_mesh.triangles) > 2 * len(coarse_mesh.triangles)
    assert lengths_found(fine_mesh, points, points) == pytest.approx(
        lengths_found(coarse_mesh, points, points)
    )


@pytest.mark.parametrize("cell_size", [1, 0.1, 10 / 3])
def test_a_path_holds_only_its_ends_and_its_turns(cell_size):
    stairs = np.tri(12, k=-1, dtype=bool)
    stairs[-1] = stairs[:, 0] = False
    mesh = trinav.NavMesh(trinav.Level.from_array(stairs, cell_size))
    path = mesh.find_path((0.5 * cell_size, 2.5 * cell_size), (11.5 * cell_size, 9.5 * cell_size))
    assert np.array(path.points) / cell_size == pytest.approx(
        np.array([(0.5, 2.5), (1, 2), (2, 2), (11.5, 9.5)])
    )
    along = mesh.find_path((1.5 * cell_size, 1.5 * cell_size), (11.5 * cell_size, 11.5 * cell_size))
    assert along.turns == 0


def test_corners_come_back_with_the_digits_that_they_were_given(room):
    mesh = trinav.NavMesh(room([(50.1, -1), (50.7, 60.3), (51.3, -1)]))
    assert mesh.find_path((10, 10), (90, 10)).points[1] == (50.7, 60.3)


@pytest.mark.parametrize("method", ["exact", "funnel", "centroid"])
def test_no_path_passes_where_two_obstacles_touch(method):
    mesh = trinav.NavMesh(trinav.Level.from_array([[0, 1], [1, 0]], 10))
    assert mesh.find_path((5, 5), (15, 15), method=method) is None
    assert mesh.find_path((10, 10), (15, 15), method=method).length == pytest.approx(math.hypot(5, 5))
    assert mesh.find_path((5, 5), (10, 10), method=method).length == pytest.approx(math.hypot(5, 5))


@pytest.mark.parametrize(
    "wall", [(40, 0, 20, 100), [(50, 0), (60, 50), (50, 100), (40, 50)], [(50, 0), (50, 100)]]
)
def test_a_wall_that_exactly_touches_the_border_seals_the_map(wall, room):
    assert trinav.NavMesh(room(wall)).find_path((10, 50), (90, 50)) is None


def test_no_path_enters_an_obstacle_between_two_of_its_vertices(room):
    mesh = trinav.NavMesh(room((40, 40, 20, 20)))
    assert mesh.find_path((40, 40), (60, 60)).length == 40
    assert mesh.find_path((30, 30), (70, 70)).length == pytest.approx(2 * math.hypot(30, 10))


@pytest.mark.parametrize("radius", [0, 2])
@pytest.mark.parametrize("thickness", [1e-3, 1e-7, 1e-11])
def test_a_hair_thin_wall_still_separates(thickness, radius, room):
    level = room([(30, -5), (30 + thickness, -5), (70 + thickness, 105), (70, 105)])
    assert trinav.NavMesh(level, radius).find_path((10, 50), (90, 50)) is None
    stub = trinav.NavMesh(room(shapely.box(50.3, 10, 50.3 + thickness, 90)), radius)
    assert stub.find_path((45, 50), (55, 50)).length > 80


@pytest.mark.parametrize(("scale", "shift"), [(1e-5, 0), (1e5, 0), (1, 1e7), (1, -1e9), (1e-5, 1e3)])
def test_the_size_and_place_of_a_map_do_not_matter(scale, shift):
    level = polygon_level(4)
    points = points_on(level.walkable, 8, 0)
    moved = trinav.Level.from_polygons(shapely.transform(level.walkable, lambda xy: xy * scale + shift))
    moved_points = np.array(points) * scale + shift
    found = lengths_found(trinav.NavMesh(moved), moved_points, moved_points) / scale
    assert found == pytest.approx(VisibilityGraph(level.walkable).lengths(points, points), abs=1e-3)


def test_a_goal_in_a_sealed_room_is_refused_with_no_search():
    blocked = maps.forest(60)
    blocked[40:50, 40:50] = True
    blocked[43:47, 43:47] = blocked[:2, :2] = False
    mesh = trinav.NavMesh(trinav.Level.from_array(blocked), wait=False)
    for method in ("exact", "funnel", "centroid"):
        search = mesh.search((1, 1), (45, 45), method=method)
        search.advance(1)
        assert (search.done, search.path, search.expanded) == (True, None, 0)


def test_the_answer_does_not_depend_on_earlier_queries():
    level = tile_level(1, size=20, density=0.2)
    used, rng = trinav.NavMesh(level), random.Random(0)
    pairs = [(used.random_point(rng), used.random_point(rng)) for _ in range(200)]
    later = [used.find_path(*pair, partial=True).points for pair in pairs][-20:]
    fresh = trinav.NavMesh(level)
    assert [fresh.find_path(*pair, partial=True).points for pair in reversed(pairs[-20:])] == later[::-1]


@pytest.mark.heavy
@pytest.mark.parametrize(
    "level", [lambda: maps.round_trees(150), lambda: trinav.Level.from_array(maps.town(200))]
)
def test_on_open_ground_the_first_narrow_try_never_hides_a_shorter_path(level):
    scene = Scene(level())
    narrow, wide = trinav.NavMesh(scene), trinav.NavMesh(scene, wait=False)
    assert repr(narrow).endswith("by A*>")
    left, top, right, bottom = scene.level.bounds
    points = points_on(scene.level.walkable, 30, 0) + vertices_and_midpoints(scene.level.walkable)[::200]
    for _ in range(2):  # the second time, with a long wall that the index knows nothing of
        shortest = lengths_found(wide, points, points)
        assert lengths_found(narrow, points, points) == pytest.approx(shortest, abs=1e-6)
        together = narrow.find_paths(points * 30, points[0])
        assert [path.length if path else math.inf for path in together] == pytest.approx([*shortest[0]] * 30)
        scene.add_obstacle(shapely.box(left + 30, (top + bottom) / 2, right - 30, (top + bottom) / 2 + 1))


@pytest.mark.heavy
def test_a_graph_too_dense_to_keep_still_gives_the_shortest_paths(monkeypatch):
    scene = Scene(trinav.Level.from_array(maps.forest(260)))
    wide = trinav.NavMesh(scene, wait=False)
    monkeypatch.setattr(policy, "GRAPH_STEPS", 0)
    dense = trinav.NavMesh(scene)
    assert dense._contexts.context(scene.usual_filter, True).index.is_dense
    points = points_on(scene.level.walkable, 20, 0) + vertices_and_midpoints(scene.level.walkable)[::700]
    for _ in range(2):
        assert lengths_found(dense, points, points) == pytest.approx(
            lengths_found(wide, points, points), abs=1e-6
        )
        scene.add_obstacle(shapely.box(20, 130, 240, 131))


@pytest.mark.heavy
def test_labels_are_given_up_early_among_rows_of_pillars():
    mesh = trinav.NavMesh(trinav.Level.from_array((np.indices((60, 60)) % 2 == 1).all(axis=0)), wait=False)
    steps = sum(iter(lambda: mesh.improve(10_000), 0))
    assert "labels" not in repr(mesh)
    assert steps < 200 * 30 * 30 * 4  # for each corner
