import math
import random

import numpy as np
import pytest
import shapely

import trinav
from benchmarks import maps

from ...oracle import VisibilityGraph, lengths_found, points_on, polygon_level, random_shape, tile_level
from ...scenes import Scene


@pytest.mark.parametrize("radius", [0, 1.5])
@pytest.mark.parametrize("make", [polygon_level, tile_level])
@pytest.mark.parametrize("seed", range(6 if trinav.COMPILED else 2))
def test_after_any_edits_paths_equal_those_of_a_fresh_mesh(seed, make, radius, triangulator):
    level, rng = make(seed), random.Random(seed + 1000)
    scene = Scene(level)
    mesh = trinav.NavMesh(scene, radius, triangulator)
    floor, obstacles = level.walkable, {}
    for step in range(16):
        shape, choice = random_shape(rng, whole=seed % 2), rng.random()
        if choice < 0.3 and obstacles:
            scene.remove_obstacle(key := rng.choice(list(obstacles)))
            del obstacles[key]
        elif choice < 0.45:
            scene.add_floor(shape)
            floor = floor.union(shape)
        else:
            obstacles[scene.add_obstacle(shape)] = shape
        mesh.improve(rng.choice([0, 200, 10**6]))
        fresh = trinav.NavMesh(trinav.Level.from_polygons(floor, obstacles.values()), radius, wait=False)
        # With a radius the two differ by the corners that each cuts, so the mesh is held to its own outline.
        assert mesh.outline.symmetric_difference(fresh.outline).area < (3 if radius else 1e-3)
        if radius:
            assert mesh.outline.distance(fresh.level.walkable.boundary) > 0.999 * radius
            fresh = trinav.NavMesh(trinav.Level.from_polygons(mesh.outline), wait=False)
        points = points_on(fresh.outline, 7, step)
        assert lengths_found(mesh, points, points) == pytest.approx(
            lengths_found(fresh, points, points), abs=1e-3
        )
        rough = lengths_found(mesh, points, points[:2], method="funnel")
        assert (rough >= lengths_found(fresh, points, points[:2]) - 1e-3).all()


def test_paths_among_added_obstacles_equal_a_visibility_graph():
    level, rng = tile_level(3, size=14, cell_size=7, density=0.15), random.Random(3)
    scene = Scene(level)
    mesh = trinav.NavMesh(scene)
    shapes = [random_shape(rng) for _ in range(5)]
    for shape in shapes:
        scene.add_obstacle(shape)
    floor = level.walkable.difference(shapely.union_all(shapes))
    points = points_on(floor, 20, 0)
    shortest = VisibilityGraph(floor).lengths(points, points)
    assert lengths_found(mesh, points, points) == pytest.approx(shortest, abs=1e-4)
    assert lengths_found(trinav.NavMesh(scene, 1e-9), points, points) == pytest.approx(shortest, abs=1e-4)


@pytest.mark.parametrize(("radius", "passes"), [(8, True), (12, False)])
def test_between_obstacles_20_apart_radius_8_passes_and_12_goes_round(radius, passes):
    scene = Scene(trinav.Level.from_polygons((0, 0, 300, 300)))
    mesh = trinav.NavMesh(scene, radius)
    scene.add_obstacle(shapely.box(140, 100, 160, 140))
    scene.add_obstacle(shapely.box(140, 160, 160, 200))
    length = mesh.find_path((50, 150), (250, 150)).length
    assert length == 200 if passes else 220 < length < 260


def test_an_obstacle_that_touches_a_corner_closes_the_way_around_it(room):
    scene = Scene(room((40, 0, 10, 50)))
    mesh = trinav.NavMesh(scene)
    key = scene.add_obstacle(shapely.box(50, 50, 60, 100))
    assert mesh.find_path((10, 10), (90, 10)) is None
    scene.remove_obstacle(key)
    assert mesh.find_path((10, 10), (90, 10)).points == [(10, 10), (40, 50), (50, 50), (90, 10)]


@pytest.mark.parametrize("radius", [0, 3])
@pytest.mark.parametrize(
    "shape",
    [
        shapely.box(-1e9, 40, 1e9, 41),
        shapely.box(-5, 40, 105, 40 + 1e-10),
        shapely.box(-1e11, -1e11, 1e11, 1e11),
    ],
    ids=["endless", "hair-thin", "everything"],
)
def test_extreme_obstacles_block_and_can_be_removed(shape, radius, room):
    scene = Scene(room())
    mesh = trinav.NavMesh(scene, radius)
    far = scene.add_obstacle(shapely.box(1e6, 1e6, 2e6, 2e6))
    key = scene.add_obstacle(shape)
    assert mesh.find_path((50, 10), (50, 90)) is None
    scene.remove_obstacle(key)
    assert mesh.find_path((50, 10), (50, 90)).length == 80
    scene.remove_obstacle(far)


@pytest.mark.parametrize("method", ["exact", "funnel"])
def test_a_search_in_progress_never_gives_a_path_through_a_new_obstacle(method):
    scene = Scene(trinav.Level.from_array(maps.forest(80)))
    mesh = trinav.NavMesh(scene, wait=False)
    start, goal = mesh.nearest((1, 1)), mesh.nearest((79, 79))
    search = mesh.search(start, goal, method=method)
    search.advance(20)
    assert not search.done
    wall = shapely.box(10, 39, 70, 41)
    scene.add_obstacle(wall)
    while not search.done:
        search.advance(20)
    assert search.path.points == mesh.find_path(start, goal, method=method).points
    assert not shapely.LineString(search.path.points).crosses(wall)


@pytest.mark.heavy
def test_cleared_tiles_are_used_at_once_and_the_index_comes_back_in_small_steps():
    blocked = maps.rooms(256)
    scene = Scene(trinav.Level.from_array(blocked, 16))
    mesh = trinav.NavMesh(scene, 5)
    for y, x in np.argwhere(blocked)[3000:3010]:
        blocked[y, x] = False
        scene.add_floor(shapely.box(16 * x, 16 * y, 16 * x + 16, 16 * y + 16))
    fresh = trinav.NavMesh(trinav.Level.from_array(blocked, 16), 5)
    points = [*points_on(fresh.outline, 8, 0), (16 * x + 8, 16 * y + 8)]
    shortest = lengths_found(fresh, points, points)
    assert "labels" not in repr(mesh)
    assert lengths_found(mesh, points, points) == pytest.approx(shortest)
    assert max(iter(lambda: mesh.improve(500), 0)) < 5000  # about a millisecond
    assert "labels" in repr(mesh)
    assert lengths_found(mesh, points, points) == pytest.approx(shortest)


def test_an_edit_redoes_only_the_triangles_near_it():
    scene = Scene(trinav.Level.from_array(maps.cave(60)))
    mesh = trinav.NavMesh(scene, wait=False)
    before = {frozenset(map(tuple, triangle)) for triangle in mesh.triangles.tolist()}
    x, y = mesh.nearest((30, 30))
    scene.add_obstacle(shapely.box(x - 0.4, y - 0.4, x + 0.4, y + 0.4))
    after = {frozenset(map(tuple, triangle)) for triangle in mesh.triangles.tolist()}
    assert 0 < len(before - after) < 15 < len(before) / 20


@pytest.mark.heavy
def test_thousands_of_edits_leave_the_arrays_and_the_work_where_they_began():
    level, rng = polygon_level(0), random.Random(0)
    scene = Scene(level)
    mesh = trinav.NavMesh(scene, 1)
    scene.add_obstacle(shapely.box(45, 45, 55, 55))
    pairs = [(mesh.random_point(rng), mesh.random_point(rng)) for _ in range(20)]

    def measure():
        searches = [mesh.search(*pair) for pair in pairs * 2]
        steps = [search.advance(10**6) for search in searches][20:]
        return (
            len(mesh.triangles),
            sum(steps),
            len(mesh._contexts._live.mesh.kind),
            mesh._contexts.context(scene.usual_filter, True).graph.size,
        )

    def churn(count):
        for _ in range(count):
            key = scene.add_obstacle(random_shape(rng))
            mesh.find_path(*rng.choice(pairs))
            scene.remove_obstacle(key)

    churn(100)
    triangles, steps, slots, edges = measure()
    churn(1000)
    later = measure()
    assert later[0] == triangles
    assert later[1] <= 1.2 * steps
    assert later[2] <= 1.3 * slots
    assert later[3] <= 5 * edges + 2000


def test_would_block_tells_and_disturbs_nothing(room):
    scene = Scene(room((45, 0, 10, 70)))
    mesh = trinav.NavMesh(scene, 4)
    before, version = mesh.find_path((10, 10), (90, 10)).points, scene.version
    assert mesh.would_block((45, 70, 10, 30), [(10, 10)], (90, 10))
    assert mesh.would_block((45, 70, 10, 23), (10, 10), (90, 10))
    assert mesh.would_block((5, 5, 10, 10), [(80, 80), (10, 10)], (90, 10))
    assert not mesh.would_block((45, 70, 10, 20), [(10, 10)], (90, 10))
    assert not mesh.would_block((45, 70, 10, 30), [(80, 80)], (90, 10))
    assert (mesh.find_path((10, 10), (90, 10)).points, scene.version) == (before, version)


def test_floor_far_outside_the_level_is_refused_and_nothing_changes(room):
    scene = Scene(room())
    mesh = trinav.NavMesh(scene, 2)
    with pytest.raises(ValueError, match="within 100 px"):
        scene.add_floor(shapely.box(90, 40, 300, 60))
    scene.add_floor(shapely.box(100, 40, 200, 60))
    assert mesh.find_path((50, 50), (190, 50)).length == 140


@pytest.mark.parametrize("radius", [0, 1.5])
@pytest.mark.parametrize("seed", range(6))
def test_floor_laid_over_an_obstacle_s_own_shape_leaves_no_seam(seed, radius, room):
    rng = random.Random(seed)
    shapes = [random_shape(rng).intersection(shapely.box(5, 5, 95, 95)) for _ in range(12)]
    scene = Scene(room(*shapes))
    mesh = trinav.NavMesh(scene, radius)
    for shape in filter(lambda shape: shape.area, shapes):
        scene.add_floor(shape)
    points = points_on(shapely.box(2, 2, 98, 98), 12, seed)
    straight = np.array([[math.dist(a, b) for b in points] for a in points])
    for each in (mesh, trinav.NavMesh(scene, radius + 0.1)):
        assert lengths_found(each, points, points) == pytest.approx(straight)


@pytest.mark.parametrize("size", [30, pytest.param(180, marks=pytest.mark.heavy)])
def test_islands_stay_right_as_edits_split_and_join_them(size):
    rng, blocked = random.Random(size), maps.cave(size, 1)
    scene = Scene(trinav.Level.from_array(blocked))
    mesh, keys = trinav.NavMesh(scene, wait=False), []
    points = points_on(shapely.box(0, 0, size, size), 150, 0)
    for step in range(60):
        x, y, choice = rng.randrange(size - 6), rng.randrange(size - 6), rng.random()
        ring = shapely.box(x, y, x + 6, y + 6).difference(shapely.box(x + 1, y + 1, x + 5, y + 5))
        if choice < 0.3 and keys:
            scene.remove_obstacle(keys.pop(rng.randrange(len(keys))))
        elif choice < 0.5:
            scene.add_floor(shapely.box(x, y, x + 6, y + 1))
        else:
            keys.append(scene.add_obstacle(shapely.box(0, y, size, y + 1) if choice > 0.9 else ring))
        points.append((x + 3.1, y + 3.2))
        mended = [mesh.island(point) for point in points]
        if step % 4 == 3:
            afresh = list(map(trinav.NavMesh(scene, 1e-12 * step, wait=False).island, points))
            assert len(set(mended)) == len(set(afresh)) == len(set(zip(mended, afresh, strict=True)))
