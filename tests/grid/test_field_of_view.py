import itertools
import math
from fractions import Fraction

import numpy as np
import pytest
import shapely

import trinav

from .orientations import ORIENTATIONS, load
from .reference import level_of, random_edges


def picture(view):
    return ["".join("o" if seen else " " for seen in row) for row in view]


def test_the_walls_of_a_room_are_seen_and_nothing_beyond():
    grid = trinav.Grid(level_of(".......", ".#####.", ".#...#.", ".#...#.", ".#####."))
    assert picture(grid.field_of_view((2.5, 2.5), 99)) == ["       "] + [" ooooo "] * 4


@pytest.mark.parametrize("name", ORIENTATIONS)
def test_open_ground_is_seen_up_to_the_distance(tmp_path, name):
    grid = trinav.Grid(load(tmp_path, name, np.zeros((25, 21))))
    eye = grid.center((10, 12))
    gaps = np.reshape([math.dist(eye, grid.center((x, y))) for y, x in np.ndindex(25, 21)], (25, 21))
    for distance in (0, 16, 48, 57.3):
        assert (grid.field_of_view(eye, distance) == (gaps <= distance + 1e-9)).all()


@pytest.mark.parametrize("name", ORIENTATIONS)
def test_sight_is_mutual_and_follows_clear_lines(tmp_path, name):
    blocked = np.random.default_rng(2).random((9, 9)) < 0.2
    grid = trinav.Grid(level := load(tmp_path, name, blocked))
    cells = [(x, y) for y, x in np.argwhere(~blocked).tolist()]
    views = {cell: grid.field_of_view(grid.center(cell)) for cell in cells}
    # A wall hides at least what lies behind its middle, and at most what lies behind any of it.
    cores = shapely.multipoints([grid.center((x, y)) for y, x in np.argwhere(blocked)]).buffer(1)
    for a, b in itertools.combinations(cells, 2):
        line, is_seen = shapely.LineString([grid.center(a), grid.center(b)]), views[a][b[::-1]]
        assert is_seen == views[b][a[::-1]]
        assert is_seen or not level.walkable.contains_properly(line)
        assert not (is_seen and line.intersects(cores))


@pytest.mark.parametrize("seed", range(5))
def test_a_cell_is_seen_if_the_line_to_it_crosses_no_middle_line_of_a_wall_and_no_joint(seed):
    blocked = np.random.default_rng(seed).random((21, 21)) < 0.2
    blocked[10, 10] = False
    view = trinav.Grid(trinav.Level.from_array(blocked)).field_of_view((10.5, 10.5))
    for y, x in np.argwhere(~blocked).tolist():
        walls, (out, along) = (
            (blocked.T, (x - 10, y - 10)) if abs(x - 10) > abs(y - 10) else (blocked, (y - 10, x - 10))
        )
        step = 1 if out > 0 else -1
        crossings = [(10 + at, 10 + Fraction(at * along, out or 1)) for at in range(0, out + step, step)]
        if all(place.denominator != 2 for _, place in crossings):
            cells = [(row, round(place)) for row, place in crossings]
            has_joint = any(walls[a, d] and walls[c, b] for (a, b), (c, d) in itertools.pairwise(cells))
            assert view[y, x] == (not has_joint and not any(walls[cell] for cell in cells))


def test_only_what_blocks_sight_hides_cells():
    world = trinav.World(level_of("........."))
    grid = world.grid(radius=0.5)
    world.add_obstacle((1, 0, 1, 1), blocks_sight=False)
    world.add_terrain((2, 0, 1, 1), None)
    door = world.add_door((5, 0, 1, 1))
    assert picture(grid.field_of_view((0.5, 0.5), 20)) == ["oooooo   "]
    door.open()
    assert grid.field_of_view((0.5, 0.5), 20).all()
    assert not grid.field_of_view((-0.5, 0.5), 20).any()


@pytest.mark.heavy
def test_views_of_a_large_grid_are_read_only_and_outlast_later_ones():
    grid = trinav.Grid(trinav.Level.from_array(np.zeros((600, 600))))
    row = grid.field_of_view((9.5, 9.5), 1)[9]
    for x in range(20, 40):
        view = grid.field_of_view((x + 0.5, 9.5), 1)
        assert np.argwhere(view).tolist() == [[8, x], [9, x - 1], [9, x], [9, x + 1], [10, x]]
    assert np.flatnonzero(row).tolist() == [8, 9, 10]
    with pytest.raises(ValueError, match="read-only"):
        view[0, 0] = True


@pytest.mark.heavy
@pytest.mark.parametrize("name", ["staggered columns", "pointy even"])
def test_a_view_of_a_large_staggered_grid_leaves_nothing_behind(tmp_path, name):
    grid = trinav.Grid(load(tmp_path, name, np.zeros((520, 520))))
    counts = [grid.field_of_view(grid.center((x, x)), 100).sum() for x in range(50, 450, 37)]
    assert len(set(counts)) == 1


@pytest.mark.parametrize("name", ORIENTATIONS)
@pytest.mark.parametrize("diagonal", [True, False])
def test_a_range_in_moves_holds_the_cells_that_so_many_moves_reach(tmp_path, name, diagonal):
    grid = trinav.Grid(load(tmp_path, name, np.zeros((25, 21))), diagonal=diagonal, costs=(1, 1))
    eye = grid.center((10, 12))
    counts = np.array(
        [[len(grid.find_path(eye, grid.center((x, y))).cells) - 1 for x in range(21)] for y in range(25)]
    )
    for moves in (0, 1, 4):
        assert (grid.field_of_view(eye, moves=moves) == (counts <= moves)).all()
        assert (
            grid.field_of_view(eye, 40, moves=moves) == (counts <= moves) & grid.field_of_view(eye, 40)
        ).all()
    with pytest.raises(ValueError, match="moves"):
        grid.field_of_view(eye, moves=-1)


@pytest.mark.parametrize("diagonal", [True, False])
def test_a_range_only_cuts_the_view_short(diagonal):
    blocked = np.random.default_rng(3).random((15, 15)) < 0.25
    grid = trinav.Grid(trinav.Level.from_array(blocked), diagonal=diagonal)
    for y, x in np.argwhere(~blocked)[::3].tolist():
        gaps = np.abs(np.indices(blocked.shape) - [[[y]], [[x]]])
        eye, counts = (x + 0.5, y + 0.5), gaps.max(axis=0) if diagonal else gaps.sum(axis=0)
        whole = grid.field_of_view(eye) & ~blocked
        assert (grid.field_of_view(eye, moves=5) & ~blocked == whole & (counts <= 5)).all()
        assert (grid.field_of_view(eye, 5) & ~blocked == whole & (np.hypot(*gaps) <= 5)).all()


def test_a_diagonal_wall_is_seen_and_nothing_beyond():
    sums = np.add.outer(np.arange(11), np.arange(11))
    grid = trinav.Grid(trinav.Level.from_array(sums == 10))
    for y, x in np.argwhere(sums < 10).tolist():
        view = grid.field_of_view((x + 0.5, y + 0.5))
        assert not view[sums > 10].any()
        assert view[sums < 10].all()
    assert grid.field_of_view((2.5, 2.5))[sums == 10].all()


@pytest.mark.parametrize("name", ORIENTATIONS)
def test_no_cell_is_seen_that_walls_shut_off(tmp_path, name):
    blocked = np.random.default_rng(4).random((11, 11)) < 0.4
    grid = trinav.Grid(load(tmp_path, name, blocked))
    for y, x in np.argwhere(~blocked).tolist():
        eye = grid.center((x, y))
        assert np.isfinite(grid.distances(eye)[grid.field_of_view(eye) & ~blocked]).all()


@pytest.mark.parametrize("name", ORIENTATIONS)
@pytest.mark.parametrize("share", [0, 0.15])
def test_a_thin_wall_stops_the_view_from_both_sides_and_hides_neither_tile(tmp_path, name, share):
    rng = np.random.default_rng(7)
    blocked = rng.random((9, 9)) < share
    world = trinav.World(load(tmp_path, name, blocked))
    grid = world.grid()
    lines = [line for line in random_edges(rng, grid, 14) if world.level.walkable.buffer(-1).contains(line)]
    for line in lines:
        world.add_obstacle(line)
    fences, floor = shapely.union_all(lines), world.level.walkable.buffer(-1e-6)
    cells = [(x, y) for y, x in np.argwhere(~blocked).tolist()]
    views = {cell: grid.field_of_view(grid.center(cell)) for cell in cells}
    stopped = 0
    for a, b in itertools.combinations(cells, 2):
        line, is_seen = shapely.LineString([grid.center(a), grid.center(b)]), views[a][b[::-1]]
        assert is_seen == views[b][a[::-1]]
        if line.distance(fences) < 1e-6:
            stopped += 1
            assert not is_seen
        elif (
            line.distance(fences) > 1
        ):  # the view takes hexagons as regular, which moves their corners a little
            assert is_seen or not floor.contains(line)
    assert stopped
