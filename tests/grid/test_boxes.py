"""`size=` gives an upright box, which takes as many tiles as it needs."""

import itertools
import math

import numpy as np
import pytest
import shapely

import trinav

from ..scenes import Scene
from .orientations import ORIENTATIONS, load
from .reference import Reference, level_of, pick, random_edges, random_level, random_shape
from .test_changes import edit_at_random, floor_of


@pytest.mark.parametrize("seed", range(18))
def test_a_box_equals_the_reference_among_slanted_walls_and_after_edits(seed):
    rng = np.random.default_rng(seed)
    scene = Scene(random_level(rng, 16))
    size = pick(rng, [0.6, 1, 1.5, 2, 3], 2)
    grid = trinav.Grid(scene, 1, diagonal=seed % 5 > 0, size=size)
    for _ in range(6):
        edit_at_random(rng, scene, 12)
        grid.contains((0, 0))
    if grid.first_cell == (0, 0):
        Reference(grid, floor_of(scene), span=np.ceil(size)).check_grid(grid, rng)
    reference = Reference(grid, floor_of(scene), span=np.ceil(size))
    assert (grid.open == reference.open).all()
    for start, goal in rng.uniform(0, 16, (30, 2, 2)):
        if path := grid.find_path(start, goal, smooth=seed % 2):
            reference.check(path)
            assert reference.ground.covers(shapely.LineString([start, path.points[0]]))
            assert not reference.is_clear(shapely.Point(start)) or tuple(start) == path.points[0]


@pytest.mark.parametrize("seed", range(18))
def test_a_box_equals_the_reference_on_every_tiling_with_blocked_tiles(tmp_path, seed):
    rng = np.random.default_rng(seed)
    name = list(ORIENTATIONS)[seed % 9]
    scene = Scene(load(tmp_path, name, rng.random((16, 14)) < 0.04))
    tiles, size = trinav.Grid(scene), rng.uniform(4, 30, 2)
    grid = trinav.Grid(scene, size=size)
    span = np.ceil(size / scene.level.tile_size) if name in ("square", "oblong") else (1, 1)
    scene.add_obstacle(shapely.transform(random_shape(rng), lambda points: points * 8))
    reference = Reference(grid, floor_of(scene), span=span)
    reference.check_grid(grid, rng)

    def taken(cell):
        box = shapely.box(*np.subtract(grid.center(cell), size / 2), *np.add(grid.center(cell), size / 2))
        return box.union(shapely.Polygon(grid.corners(cell))).buffer(-1e-6)

    units = {cell: shapely.Polygon(tiles.corners(cell)) for cell in pick(rng, reference.cells, 4)}
    for start in pick(rng, reference.cells, 2):
        others = shapely.union_all([tile for tile in units.values() if not tile.intersects(taken(start))])
        costs = reference.costs_from(
            start, {cell for cell in reference.cells if taken(cell).intersects(others)}
        )
        assert grid.reachable(grid.center(start), math.inf, blocked=set(units)) == pytest.approx(costs)
        for goal in pick(rng, reference.cells, 6):
            path = grid.find_path(grid.center(start), grid.center(goal), blocked=set(units))
            assert (path and path.cost) == pytest.approx(costs.get(goal))


@pytest.mark.parametrize("span", list(itertools.product([1, 2, 3], repeat=2)))
def test_a_unit_of_whole_tiles_passes_between_lines_and_never_stands_on_one(span):
    rng = np.random.default_rng(span)
    scene = Scene(trinav.Level.from_array(rng.random((14, 14)) < 0.03, 16))
    fences = random_edges(rng, trinav.Grid(scene), 10)
    for line in fences:
        scene.add_obstacle(line)
    grid = trinav.Grid(scene, size=np.multiply(span, 16))
    Reference(grid, scene.level.walkable, fences=fences, span=span).check_grid(grid, rng)


def test_a_box_of_one_tile_walks_a_corridor_of_one_tile():
    grid = trinav.Grid(level_of("...#", "##.#", "##..", cell_size=16), size=(16, 16))
    assert grid.find_path((3, 12), (56, 40), smooth=True).points == pytest.approx(
        np.array([(8, 8), (40, 8), (40, 40), (56, 40)])
    )


def test_a_box_does_not_overlap_a_thin_wall_that_has_some_width():
    level = trinav.Level.from_array(np.zeros((1, 4)), 16)
    scene = Scene(level)
    scene.add_obstacle((16, 0, 16, 2))
    assert trinav.Grid(scene, size=(12, 12)).open.all()
    assert trinav.Grid(scene, size=(12, 13)).open.tolist() == [[True, False, True, True]]


def test_an_ogre_passes_a_gap_of_two_tiles_and_its_cell_is_the_top_left_one():
    level = level_of("..#...", "......", "..#...", "..#...", "......", "......", cell_size=16)
    grid = trinav.Grid(level, size=(32, 32))
    assert (grid.center((0, 0)), grid.cell_at((16, 16)), grid.size) == ((16, 16), (0, 0), (32, 32))
    assert set(grid.corners((3, 0))) == {(48, 0), (80, 0), (48, 32), (80, 32)}
    ends = grid.center((0, 0)), grid.center((3, 0))
    assert (2, 4) in grid.find_path(*ends).cells
    assert grid.find_path(*ends, blocked={(2, 5)}) is None
    assert grid.find_path(*ends, blocked={(0, 0), (1, 0), (0, 1), (1, 1)}) is not None
    assert (grid.field_of_view((8, 24)) == trinav.Grid(level).field_of_view((8, 24))).all()


@pytest.mark.parametrize("name", ["square", "isometric", "pointy odd"])
@pytest.mark.parametrize("size", [(1e9, 1e9), (1e9, 1), (1e-9, 1e-9)])
def test_a_box_of_any_size_is_answered_at_once(tmp_path, name, size):
    scene = Scene(load(tmp_path, name, np.zeros((5, 5), bool)))
    grid = trinav.Grid(scene, size=size)
    scene.add_obstacle(trinav.Grid(scene).corners((0, 0))[:2])
    path = grid.find_path(grid.center((1, 1)), grid.center((3, 3)), blocked={(2, 2)})
    assert (path is None) == (size[0] > 1)


def test_an_ogre_walks_up_to_an_enemy_without_searching_the_whole_map():
    level = trinav.Level.from_array(np.zeros((90, 90)))
    search = trinav.Grid(level, size=(2, 2)).search((30, 41), (40.5, 40.5), True, blocked={(40, 40)})
    search.advance(10**9)
    assert math.dist(search.path.points[-1], (40.5, 40.5)) == math.hypot(1.5, 0.5)
    assert search.expanded < 1000
