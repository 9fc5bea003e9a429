"""From a point that something covers, the way out crosses only what holds that point."""

import itertools

import numpy as np
import pytest
import shapely

import trinav

from .orientations import ORIENTATIONS, load
from .reference import Reference, level_of, pick, random_shape


def way_out(grid, point):
    """The cells that a stepping agent walks."""
    grid.contains(point)
    layout = grid._context.current_layout()
    numbers = np.arange(layout.count)
    tiles = {number: (x, y) for (y, x), number in np.ndenumerate(layout.by_tile(numbers))}
    return [tiles[cell] for cell in grid._context.usual.way_out(point)]


@pytest.mark.parametrize("seed", range(18))
def test_the_way_out_is_the_shortest_that_crosses_nothing_else(tmp_path, seed):
    rng = np.random.default_rng(seed)
    level = load(tmp_path, list(ORIENTATIONS)[seed % 9], rng.random((16, 16)) < (0.2 if seed < 9 else 0.03))
    world, unit = trinav.World(level), np.array(level.size) / 24
    grid = world.grid(0 if seed < 9 else 9, None, seed % 4 > 0)
    shapes = [
        shapely.box(*rng.uniform(0, 8, 2), *rng.uniform(14, 24, 2)),
        *(random_shape(rng) for _ in range(8)),
    ]
    shapes = [shapely.transform(shape, lambda points: points * unit) for shape in shapes]
    for shape in shapes:
        pick(rng, [world.add_obstacle, world.add_door, lambda shape: world.add_terrain(shape, None)], 1)[0](
            shape
        )
    free = Reference(grid, level.walkable - shapely.union_all(shapes))
    for holders in [shapes[0]], [shapes[0], shapes[1]], [shapes[2]]:
        others = shapely.union_all([shape for shape in shapes if shape not in holders])
        reference = Reference(grid, level.walkable - others)
        held = [
            cell
            for cell in reference.cells
            if all(shapely.contains_xy(shape, *grid.center(cell)) for shape in holders)
        ]
        for cell in pick(rng, held, 8):
            point = grid.center(cell)
            exits = {end: cost for end, cost in reference.costs_from(cell).items() if end in free.steps}
            way, nearest = way_out(grid, point), grid.nearest(point)
            path = grid.find_path(point, point, partial=True)
            if not exits:
                assert (way, nearest, path) == ([], None, None)
                continue
            assert grid.cell_at(nearest) in exits
            assert path.points[0] == nearest
            assert way[0] == cell
            assert way[-1] in exits
            length = sum(dict(reference.steps[a])[b] for a, b in itertools.pairwise(way))
            assert length == pytest.approx(min(exits.values()))


@pytest.mark.parametrize("barrier", ["obstacle", "door", "river"])
def test_the_nearest_cell_is_on_this_side_of_a_barrier(barrier):
    world = trinav.World(trinav.Level.from_array(np.zeros((20, 30))))
    if barrier == "river":
        world.add_terrain((20, 0, 1, 20), None)
    else:
        world.add_door((20, 0, 1, 20), "gate") if barrier == "door" else world.add_obstacle((20, 0, 1, 20))
    world.add_obstacle((16, 4, 4, 13))
    assert world.grid().nearest((19.5, 10.5)) == (15.5, 10.5)
    assert world.grid().nearest((19.5, 10.5), opens=True) == (20.5 if barrier == "door" else 15.5, 10.5)


def test_the_way_out_of_a_wide_fire_goes_round_corners_and_ends_where_there_is_no_room():
    world = trinav.World(level_of("." * 40, "#" * 39 + ".", "." * 40, "#" * 40, "." * 40))
    world.add_terrain((0, 0, 40, 2), None)
    grid = world.grid()
    assert len(way_out(grid, (0.5, 0.5))) == 42
    assert grid.nearest((0.5, 0.5)) == (39.5, 2.5)
    world.add_obstacle((39, 1, 1, 1))
    assert grid.nearest((0.5, 0.5)) is None
    assert grid.nearest((0.5, 1.6)) == (0.5, 2.5)  # in a wall of the map, which has no sides


def test_a_point_between_a_cart_and_a_door_has_no_nearest_cell():
    world = trinav.World(level_of("........"))
    world.add_door((5, 0, 1, 1))
    world.add_obstacle((2, 0, 2.3, 1))
    assert world.grid().nearest((4.5, 0.5)) is None
