"""The property `blocks_sight`: rivers and windows, tall grass and smoke."""

import math

import pytest

import trinav
from trinav import MapWarning, load_map

from .maps import layer, objects, props, rect, tag, tileset, write

pytestmark = pytest.mark.filterwarnings("error::trinav.MapWarning")

COLUMN = [[0, 1, 0, 0]] * 3
WEST, EAST = (10, 48), (110, 48)
MARKED = objects("Collision", rect(127, 95, 1, 1))
CLEAR, HIDING = props(blocks_sight=False), props(blocksSight=True)


def load(folder, *parts, tile="", **options):
    return load_map(write(folder, MARKED, *parts, tiles=tileset(tag("tile", tile, id=0))), **options)


@pytest.mark.parametrize(
    ("part", "tile", "options"),
    [
        (layer("Solid", COLUMN, CLEAR), "", {}),
        (layer("Fence", COLUMN), CLEAR, {}),
        (tag("group", CLEAR, layer("A", COLUMN)), objects("", rect(9, 0, 9, 32)), {}),
        (objects("Solid", rect(40, 0, 9, 96, CLEAR)), "", {}),
        (layer("A", COLUMN, CLEAR), "", {"collision": ["A"]}),
    ],
)
def test_a_wall_that_can_be_seen_through_stops_every_way_of_walking(tmp_path, part, tile, options):
    level = load(tmp_path, part, layer("Road", [[2] * 4] * 3, props(cost=0.5)), tile=tile, **options)
    assert [terrain.cost for terrain in level.terrain] == [0.5, math.inf]
    world = trinav.World(level)
    assert world.line_of_sight(WEST, EAST)
    for finder in (world, trinav.NavMesh(level), trinav.NavMesh(level, 4), trinav.Grid(level)):
        assert finder.find_path(WEST, EAST) is None


def test_the_most_specific_property_wins(tmp_path):
    level = load(tmp_path, layer("Solid", [[0, 1, 2, 0]] * 3, CLEAR), tile=HIDING)
    assert level.walkable.area == 9 * 1024 - 1
    assert [terrain.shape.bounds for terrain in level.terrain] == [(64, 0, 96, 96)]


@pytest.mark.parametrize(
    ("part", "options"),
    [
        (layer("Hedge", COLUMN, CLEAR), {"removable": "Hedge"}),
        (objects("Hedge", rect(40, 0, 9, 96, CLEAR)), {"removable": "Hedge"}),
        (objects("A", rect(40, 0, 9, 96, CLEAR, type="door")), {}),
    ],
)
def test_removables_and_doors_can_be_seen_through(tmp_path, part, options):
    world = trinav.World(load(tmp_path, part, **options))
    assert world.line_of_sight(WEST, EAST)
    assert world.find_path(WEST, EAST) is None


@pytest.mark.parametrize(
    ("part", "tile"),
    [
        (layer("Grass", COLUMN, HIDING), ""),
        (layer("Grass", COLUMN), HIDING),
        (objects("Grass", rect(32, 0, 32, 96, HIDING)), ""),
    ],
)
def test_what_is_walkable_and_blocks_sight_is_terrain_that_leaves_the_cost_under_it(tmp_path, part, tile):
    level = load(tmp_path, layer("Swamp", [[2] * 4] * 3, props(cost=3)), part, tile=tile)
    grass = level.terrain[0]
    assert (grass.name, grass.blocks_sight, grass.shape.bounds) == ("Grass", True, (32, 0, 64, 96))
    assert trinav.NavMesh(level).find_path(WEST, EAST).cost == pytest.approx(300)
    world = trinav.World(level)
    assert not world.line_of_sight(WEST, EAST)
    assert world.line_of_sight((48, 48), EAST)


def test_terrain_with_a_cost_may_block_sight_and_a_wall_makes_none(tmp_path):
    level = load(tmp_path, layer("Reeds", COLUMN, props(cost=2, blocks_sight=True)))
    assert [(terrain.cost, terrain.blocks_sight) for terrain in level.terrain] == [(2, True)]
    assert (
        load(tmp_path, layer("Fence", COLUMN, HIDING), objects("Walls", rect(0, 0, 9, 9, HIDING))).terrain
        == ()
    )


def test_a_value_that_is_neither_true_nor_false_gives_a_warning(tmp_path):
    with pytest.warns(MapWarning, match="blocks_sight='half' is neither"):
        assert load(tmp_path, layer("Solid", COLUMN, props(blocks_sight="half"))).terrain == ()
