"""A `.world` file as one level. The oracle is the same ground saved as one map."""

import json
import pickle

import numpy as np
import pytest
import shapely

import trinav
from trinav import MapError, MapWarning, load_map
from trinav.tiled import load_art

from .maps import layer, objects, pointer, props, rect, tag, write

pytestmark = pytest.mark.filterwarnings("error::trinav.MapWarning")

CELL = 32 * 32
OPEN = np.zeros((3, 4), int)
CORNER = [[1, 0, 0, 0], [0] * 4, [0] * 4]


def world(folder, *maps, **more):
    listed = [{"fileName": name, "x": x, "y": y} for name, x, y in maps]
    (folder / "all.world").write_text(json.dumps({"maps": listed, **more}))
    return folder / "all.world"


def pictures(art):
    return sorted(tuple(position) for each in art.layers for position in each.positions.tolist())


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("scale", [1, 0.3])
def test_a_map_cut_into_pieces_is_the_same_level(tmp_path, seed, scale):
    rng = np.random.default_rng(seed)
    walls, mud = rng.random((2, 9, 12)) < 0.2
    rocks = [(x, y, turn) for x, y, turn in (rng.random((6, 3)) * (384, 288, 90)).round(2).tolist()]

    def save(name, top, left, height, width):
        cells = np.s_[top : top + height, left : left + width]
        own = [
            rect(x - 32 * left, y - 32 * top, 40, 9, rotation=turn)
            for x, y, turn in rocks
            if top <= y // 32 < top + height and left <= x // 32 < left + width
        ]
        parts = (
            layer("Solid", walls[cells]),
            layer("Mud", mud[cells], props(cost=3)),
            objects("Collision", *own),
        )
        return write(tmp_path, *parts, name=name, width=width, height=height)

    for row, column in np.ndindex(3, 3):
        save(f"part_{column}_{row}.tmx", 3 * row, 4 * column, 3, 4)
    file = world(tmp_path, patterns=[{"regexp": r"part_(\d)_(\d)", "multiplierX": 128, "multiplierY": 96}])
    single = save("whole.tmx", 0, 0, 9, 12)
    pieces, whole = load_map(file, scale=scale), load_map(single, scale=scale)
    assert pieces.bounds == whole.bounds
    assert pieces.walkable.symmetric_difference(whole.walkable).area < 1e-6
    assert pictures(load_art(file, scale)) == pytest.approx(np.array(pictures(load_art(single, scale))))
    assert (trinav.Grid(pieces).open == trinav.Grid(whole).open).all()
    meshes = trinav.NavMesh(pieces, 2 * scale), trinav.NavMesh(whole, 2 * scale)
    for start, goal in rng.random((20, 2, 2)) * (384, 288) * scale:
        found, expected = (mesh.find_path(start, goal, terrain={"Mud": 1}) for mesh in meshes)
        assert (found and found.length) == pytest.approx(expected and expected.length)


@pytest.mark.parametrize(
    ("options", "offset"),
    [
        ({}, (-256, 96)),
        ({"orientation": "isometric"}, (64, 64)),
        ({"orientation": "hexagonal", "hexsidelength": 16}, (128, 0)),
    ],
)
def test_the_grid_s_cells_are_the_maps_tiles(tmp_path, options, offset):
    write(tmp_path, layer("Solid", CORNER), **options)
    level = load_map(world(tmp_path, ("map.tmx", 7 + offset[0], 5 + offset[1]), ("map.tmx", 7, 5)))
    assert trinav.Grid(level).open.sum() == 22


def test_cells_are_numbered_from_the_world_s_origin(tmp_path):
    write(tmp_path, layer("Solid", CORNER))
    grid = trinav.Grid(load_map(world(tmp_path, ("map.tmx", 64, -96), ("map.tmx", 192, -96))))
    assert (grid.first_cell, grid.center((2, -3))) == ((2, -3), (80, -80))


def test_where_maps_overlap_the_walls_of_both_block_and_gaps_are_no_floor(tmp_path):
    write(tmp_path, layer("Solid", CORNER))
    level = load_map(world(tmp_path, ("map.tmx", 0, 0), ("map.tmx", 96, 0), ("map.tmx", 0, 200)))
    assert level.walkable.area == (21 - 2 + 11) * CELL
    assert level.bounds == (0, 0, 224, 296)


def test_objects_links_and_doors_keep_to_their_own_map(tmp_path):
    (tmp_path / "east").mkdir()
    things = rect(40, 40, 0, 0, pointer("to", 2), id=1, type="link"), rect(90, 40, 0, 0, id=2, name="pad")
    parts = layer("Solid", CORNER), objects("A", *things, rect(0, 64, 9, 9, id=3, type="door"))
    write(tmp_path, *parts)
    write(tmp_path / "east", *parts)
    speed = [{"name": "speed", "type": "int", "value": 2}]
    level = load_map(world(tmp_path, ("map.tmx", 0, 0), ("east/map.tmx", 128, 0), properties=speed))
    level = pickle.loads(pickle.dumps(level))
    assert [(link.a, link.b) for link in level.links] == [((40, 40), (90, 40)), ((168, 40), (218, 40))]
    assert [(each.map, each.position) for each in level.objects.named("pad")] == [
        ("map", (90, 40)),
        ("east/map", (218, 40)),
    ]
    assert [door.shape.bounds[0] for door in trinav.World(level).doors.values()] == [0, 128]
    assert level.properties == {"speed": 2}
    assert [str(each) for each in level.report.blocking] == ["layer Solid: 2 cells, by its name"]


def test_one_map_is_enough_for_marks_and_for_a_named_layer(tmp_path):
    write(tmp_path, layer("Solid", CORNER), name="a.tmx")
    write(tmp_path, layer("Trees", CORNER), name="b.tmx")
    file = world(tmp_path, ("a.tmx", 0, 0), ("b.tmx", 128, 0))
    with pytest.warns(MapWarning, match=r'all\.world: map "b\.tmx": .*Trees'):
        assert load_map(file).walkable.area == 23 * CELL
    assert load_map(file, block="Trees").walkable.area == 22 * CELL
    assert [each.shape.bounds for each in load_map(file, removable="Trees").removables] == [(128, 0, 160, 32)]
    with pytest.raises(MapError, match="nothing in it is marked"):
        load_map(world(tmp_path, ("b.tmx", 0, 0), ("b.tmx", 128, 0)))


def test_a_pattern_has_offsets_and_skips_backups_and_listed_maps(tmp_path):
    for name in ("m-1_0.tmx", "m0_0.tmx", "m1_0.tmx", "m5_0.tmx~", "m6_0.png", "._m7_0.tmx"):
        write(tmp_path, layer("Solid", CORNER), name=name)
    pattern = {"regexp": r"m(?<x>-?\d+)_(\d+)", "multiplierX": 128, "multiplierY": 96, "offsetY": 10}
    file = world(tmp_path, ("m1_0.tmx", 0, 106), patterns=[pattern])
    assert load_map(file).bounds == load_art(file).bounds == (-128, 10, 128, 202)
    assert [each.name for each in load_art(file).files][:2] == ["all.world", "m1_0.tmx"]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ({"maps": [{"fileName": "gone.tmx"}]}, r'all\.world: map "gone\.tmx": no such file'),
        ({"maps": [{"fileName": "all.world"}]}, "not a Tiled map, but a world"),
        ({"maps": [{"x": 1}]}, 'no "fileName"'),
        ({"maps": [{"fileName": "map.tmx", "x": "left"}]}, "x='left' is malformed"),
        ({"maps": 3}, "must be a list"),
        ({"patterns": [{"regexp": "("}]}, "not a regular expression"),
        ({"patterns": [{"regexp": r"(\d)"}]}, "two groups"),
        ({"patterns": [{"regexp": r"(\d)(\d)"}]}, "no pattern that matches"),
    ],
)
def test_a_bad_world_is_refused_with_its_cause(tmp_path, content, words):
    write(tmp_path, layer("Solid", OPEN), tag("group"))
    (tmp_path / "all.world").write_text(json.dumps(content))
    with pytest.raises(MapError, match=words):
        load_map(tmp_path / "all.world")


def test_a_floor_layer_is_its_own_map_s(tmp_path):
    write(tmp_path, objects("navmesh", rect(0, 0, 128, 10)), name="a.tmx")
    write(tmp_path, layer("Solid", CORNER), name="b.tmx")
    level = load_map(world(tmp_path, ("a.tmx", 0, 50), ("b.tmx", 128, 0)))
    assert isinstance(level.walkable, shapely.Polygon)
    assert level.walkable.area == 1280 + 11 * CELL
