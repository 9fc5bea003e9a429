"""A thin wall along the edge between two tiles stops the moves that meet it, and leaves both tiles open."""

import numpy as np
import pytest
import shapely
import shapely.ops

import trinav

from ..tiled.maps import layer, write
from .orientations import ORIENTATIONS, load
from .reference import Reference, level_of, pick, random_edges


def with_walls(level, walls):
    """The level, with these as its own walls."""
    floor = trinav.Level.from_polygons(level.walkable, walls).walkable
    walled = trinav.Level(floor, bounds=level.bounds, tile_size=level.tile_size)
    walled._tiling = level._tiling
    return walled


@pytest.mark.heavy
@pytest.mark.parametrize("seed", range(27))
def test_all_queries_equal_the_reference_as_thin_walls_come_and_go(tmp_path, seed):
    rng = np.random.default_rng(seed)
    is_thick = seed >= 18  # which would close a tile if it were joined to a wall behind it
    level = load(tmp_path, list(ORIENTATIONS)[seed % 9], rng.random((11, 12)) < (0 if is_thick else 0.15))
    lines = random_edges(rng, trinav.Grid(level), 30)
    if is_thick:
        lines = [line for line in lines if level.walkable.contains_properly(line.buffer(2))]
    shapes = [
        line.buffer(0.5, cap_style="square", join_style="mitre") if is_thick else line for line in lines
    ]
    world = trinav.World(with_walls(level, shapes[:10]))
    grid = world.grid(diagonal=seed % 4 > 0)
    added = {}
    for line, shape in zip(lines[10:], shapes[10:], strict=True):
        added[world.add_door(shape) if len(added) % 2 else world.add_obstacle(shape)] = line
    floor = level.walkable
    for keys in False, True, False:
        fences = [line for thing, line in added.items() if not (keys and isinstance(thing, trinav.Door))]
        Reference(grid, floor, fences=lines[:10] + fences).check_grid(grid, rng, opens=keys)
        for thing in set(pick(rng, list(added), 4)):
            thing.remove()
            del added[thing]


@pytest.mark.parametrize("seed", range(9))
def test_any_end_stays_on_its_side_and_a_radius_keeps_clear(tmp_path, seed):
    rng = np.random.default_rng(seed)
    level = load(tmp_path, list(ORIENTATIONS)[seed], np.zeros((9, 10), bool))
    lines = random_edges(rng, trinav.Grid(level), 25)
    level = with_walls(level, [line.buffer(0.7, cap_style="flat", join_style="mitre") for line in lines])
    for radius in 0, 3:
        grid = trinav.Grid(level, radius=radius)
        room, found = level.walkable.buffer(1e-4 - radius), 0
        for line, other in zip(lines, pick(rng, lines, len(lines)), strict=True):
            ends = [
                each.interpolate(rng.random(), normalized=True).coords[0] + rng.normal(0, 1.5, 2)
                for each in (line, other)
            ]
            if path := grid.find_path(*ends, smooth=rng.random() < 0.5):
                found += 1
                assert room.buffer(0.01).covers(shapely.LineString(path.points))
                assert level.walkable.buffer(1e-4).covers(shapely.LineString([ends[0], path.points[0]]))
        assert found


@pytest.mark.parametrize("wall", [[(32, 16), (32, 32)], (31, 16, 2, 16), (32, 16, 2, 16), (30, 14, 4, 20)])
def test_one_edge_stops_one_move_and_the_four_diagonals_at_its_ends(wall):
    world = trinav.World(trinav.Level.from_array(np.zeros((3, 4)), 16))
    grid = world.grid()
    before = {(cell, other) for cell in np.ndindex(4, 3) for other in grid.neighbors(cell)}
    world.add_obstacle(wall)
    after = {(cell, other) for cell in np.ndindex(4, 3) for other in grid.neighbors(cell)}
    assert grid.open.all()
    lost = {(a[1], b[1]) for a, b in before - after if (a[0], b[0]) == (1, 2)}
    assert (lost, len(before - after)) == ({(1, 1), (0, 1), (1, 0), (1, 2), (2, 1)}, 10)


@pytest.mark.parametrize(
    ("wall", "closed"), [((31, 15, 18, 18), 9), ((32, 16, 3, 16), 1), ([(40, 17), (40, 31)], 1)]
)
def test_what_is_thick_or_far_from_the_edge_still_closes_tiles(wall, closed):
    world = trinav.World(trinav.Level.from_array(np.zeros((3, 5)), 16))
    world.add_obstacle(wall)
    assert (~world.grid().open).sum() == closed


def test_a_line_that_is_drawn_by_hand_along_the_edges_is_a_thin_wall():
    world = trinav.World(trinav.Level.from_array(np.zeros((4, 4)), 16))
    world.add_obstacle(shapely.LineString([(31.2, -1), (33, 32.7), (65, 31.5)]))
    assert world.grid().open.all()
    assert set(world.grid().reachable((56, 8), 1000)) == {(2, 0), (3, 0), (2, 1), (3, 1)}


def test_new_floor_takes_a_thin_wall_away_and_opens_no_tile_beside_it():
    world = trinav.World(with_walls(level_of("..#", "..#", cell_size=16), [[(16, 0), (16, 32)]]))
    grid = world.grid()
    assert grid.find_path((8, 8), (24, 8)) is None
    world.add_floor((15, 16, 18, 16))
    assert grid.open.tolist() == [[True, True, False]] * 2
    assert grid.find_path((8, 8), (24, 8)).cells == [(0, 0), (0, 1), (1, 1), (1, 0)]


def test_the_way_out_does_not_cross_a_thin_wall():
    world = trinav.World(level_of("......", cell_size=16))
    world.add_door([(64, 0), (64, 16)])
    world.add_obstacle((16, 0, 48, 16))
    assert world.grid().nearest((56, 8)) == (8, 8)


@pytest.mark.parametrize("seed", range(9))
def test_no_move_or_path_meets_a_wall_that_lies_only_roughly_along_the_edges(tmp_path, seed):
    rng = np.random.default_rng(seed)
    level = load(tmp_path, list(ORIENTATIONS)[seed % 9], rng.random((9, 10)) < 0.1)
    shapes = []
    for line in random_edges(rng, trinav.Grid(level), 24):
        line = shapely.ops.substring(line, 0, rng.choice([1, rng.uniform(0.1, 1)]), normalized=True)
        line = shapely.transform(
            line, lambda points: points + rng.normal(0, rng.choice([0.01, 0.7]), points.shape)
        )
        shapes.append(line.buffer(rng.choice([0.2, 0.6, 1.5]), cap_style="flat", join_style="mitre"))
    world = trinav.World(with_walls(level, shapes[:8]))
    grids = [world.grid(), world.grid(3), world.grid(size=(7, 5)), world.grid(size=(20, 8))]
    for shape in shapes[8:12]:
        world.add_floor(shape)
    for shape in shapes[12:]:
        world.add_obstacle(shape)
    floor = shapely.union_all([world.level.walkable, *shapes[8:12]]) - shapely.union_all(shapes[12:])
    for grid in grids:
        # A box may overlap a line by its half width, which a slightly smaller box allows for.
        body = trinav.Grid(level, size=np.subtract(grid.size, 0.5)) if grid.size else grid
        reference = Reference(body, floor)
        for y, x in np.argwhere(grid.open) + grid.first_cell[::-1]:
            for other in grid.neighbors((x, y)):
                move = shapely.LineString([grid.center((x, y)), grid.center(other)])
                assert reference.ground.covers(move)
                assert reference.is_clear(move)
        for ends in rng.uniform(0, 1, (20, 2, 2)) * level.size:
            if path := grid.find_path(*ends, partial=True, smooth=True):
                reference.check(path)


def test_a_polyline_in_a_map_is_a_thin_wall(tmp_path):
    fence = '<object id="1" x="64" y="0"><polyline points="0,0 0,64 64,64"/></object>'
    objects = f'<objectgroup name="Collision">{fence}</objectgroup>'
    file = write(tmp_path, layer("Ground", np.ones((4, 4), int)), objects, width=4, height=4)
    grid = trinav.Grid(trinav.load_map(file, scale=3))
    assert grid.open.all()
    assert set(grid.reachable(grid.center((3, 0)), 1000)) == {(2, 0), (3, 0), (2, 1), (3, 1)}
