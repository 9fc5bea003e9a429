"""Layers that only their names suggest are walls, and the warnings about them."""

import pickle

import numpy as np
import pytest
import shapely

from trinav import MapWarning, Report, load_map

from .maps import layer, objects, props, rect, tag, tileset, write

pytestmark = pytest.mark.filterwarnings("error::trinav.MapWarning")

CELL = 32 * 32
ORIENTATIONS = [
    {"orientation": "orthogonal"},
    {"orientation": "isometric"},
    {"orientation": "staggered", "staggeraxis": "x"},
    {"orientation": "hexagonal", "hexsidelength": 16, "staggerindex": "even"},
]


def row(name, count, *children, start=0, gid=1, **attributes):
    """A layer of 20 × 3 cells, with some in its top row."""
    cells = np.zeros((3, 20), int)
    cells[0, start : start + count] = gid
    return layer(name, cells, *children, **attributes)


def load(folder, *parts, block=(), ignore=(), **options):
    return load_map(write(folder, *parts, width=20, **options), block=block, ignore=ignore)


def blocked(level):
    return 60 * CELL - level.walkable.area


@pytest.mark.parametrize("orientation", ORIENTATIONS, ids=lambda each: each["orientation"])
@pytest.mark.parametrize(("covered", "open_layers"), [(0, ()), (3, ()), (5, ("Fence",)), (20, ("Fence",))])
def test_a_wall_layer_is_art_once_the_marks_cover_a_fifth(tmp_path, orientation, covered, open_layers):
    level = load(tmp_path, row("Fence", 20), row("Collision", covered), **orientation)
    assert level.report.open_layers == open_layers


@pytest.mark.parametrize(
    ("cover", "tile"),
    [
        (objects("Collision", rect(0, 20, 320, 12)), ""),
        (row("A", 10, gid=2), objects("", rect(0, 20, 32, 12))),
        (row("A", 10, gid=2, offsety=32), objects("", rect(0, -12, 32, 12))),
        (row("Collision", 10, offsety=20), ""),
        (objects("navmesh", rect(0, 12, 640, 84)), ""),
    ],
    ids=["objects", "tile shapes", "shapes outside their cells", "an offset layer", "a floor"],
)
def test_every_kind_of_mark_covers(tmp_path, cover, tile):
    level = load(tmp_path, row("Walls", 10), cover, tiles=tileset(tag("tile", tile, id=1)))
    assert "Walls" in level.report.open_layers
    share = int(level.report.notes[0].split("about ")[1].split("%")[0])
    assert share == pytest.approx(100 * 12 / 32, abs=4)


@pytest.mark.parametrize(("share", "is_art"), [(0.08, False), (0.33, True)])
def test_the_cover_of_a_large_layer_is_estimated(tmp_path, share, is_art):
    rng = np.random.default_rng(1)
    walls = rng.random((600, 100)) < 0.02
    parts = layer("Walls", walls), layer("Collision", walls & (rng.random(walls.shape) < share))
    level = load_map(write(tmp_path, *parts, width=100, height=600))
    assert ("Walls" in level.report.open_layers) is is_art


def test_wall_layers_do_not_cover_each_other(tmp_path):
    assert blocked(load(tmp_path, row("Walls", 4), row("Fence", 4, start=2))) == 6 * CELL


def test_a_border_that_lies_mostly_off_the_map_blocks(tmp_path):
    level = load(tmp_path, objects("Border", rect(-90, 0, 100, 96)), row("Collision", 1, start=9))
    assert blocked(level) == 960 + CELL


def test_one_marked_object_does_not_switch_off_the_shapes_beside_it(tmp_path):
    shapes = [rect(0, 0, 90, 90, type="wall"), rect(100, 0, 9, 9), rect(120, 0, 9, 9, name="rock")]
    level = load(tmp_path, objects("Obstacles", *shapes, rect(140, 0, 9, 9, name="medkit")))
    assert blocked(level) == 8100 + 2 * 81
    assert [(item.name, item.blocks) for item in level.objects] == [
        ("", True),
        ("rock", True),
        ("medkit", False),
    ]


def test_one_marked_object_does_not_switch_off_named_objects_silently(tmp_path):
    furniture = rect(100, 0, 9, 9, name="table"), rect(120, 0, 9, 9, name="chair")
    altar = rect(0, 0, 90, 90, props(collides=True), name="altar")
    assert blocked(load(tmp_path, objects("Obstacles", altar, *furniture))) == 8100 + 2 * 81
    with pytest.warns(MapWarning, match="no mark says so: Obstacles"):
        assert (
            blocked(load(tmp_path, objects("Obstacles", rect(0, 0, 90, 90, name="wall"), *furniture))) == 8100
        )


def test_a_wall_layer_that_would_fill_the_map_is_only_in_doubt(tmp_path):
    for full in (layer("Walls", np.ones((3, 20))), objects("Border", rect(0, 0, 640, 96))):
        with pytest.warns(MapWarning, match="no mark says so: (Walls|Border)"):
            assert blocked(load(tmp_path, full, row("Collision", 1))) == CELL


@pytest.mark.parametrize("name", ["Trees", "water", "Big Rocks", "Houses", "Floor and walls"])
def test_uncovered_scenery_gives_a_warning_that_either_argument_settles(tmp_path, name):
    parts = row("Ground", 20), row("Collision", 1), row(name, 2, start=5)
    with pytest.warns(MapWarning, match=rf"map\.tmx: .*: {name}\. .*block=.*ignore=") as given:
        level = load(tmp_path, *parts)
    assert [each.filename for each in given] == [__file__]
    assert (blocked(level), level.report.open_layers) == (CELL, ("Ground", name))
    assert blocked(load(tmp_path, *parts, block=[name])) == 3 * CELL
    assert blocked(load(tmp_path, *parts, ignore=[name])) == CELL


def test_scenery_with_clear_marks_gives_no_warning(tmp_path):
    trunks = objects("Collision", *(rect(32 * n + 10, 20, 12, 12) for n in range(4)))
    parts = (
        row("Trees", 4),
        row("Water", 2, props(cost=3), start=8),
        row("Rocks", 2, props(solid=False), start=12),
    )
    assert load(tmp_path, trunks, *parts).report.open_layers == ("Trees", "Water", "Rocks")


def test_many_unnamed_pictures_on_a_layer_of_objects_give_a_warning(tmp_path):
    def pictures(count, **attributes):
        return objects("Objects", *(rect(40 * n, 90, 32, 32, gid=1, **attributes) for n in range(count)))

    with pytest.warns(MapWarning, match="no mark says so: Objects"):
        load(tmp_path, row("Collision", 1), pictures(5))
    for clear in (pictures(4), pictures(5, name="coin")):
        assert load(tmp_path, row("Collision", 1), clear).report.warnings == ()


def test_a_map_in_which_nothing_blocks_gives_a_warning(tmp_path):
    parts = objects("Collision"), row("Ground", 20), row("Things", 1), row("Empty", 0)
    with pytest.warns(MapWarning, match=r"nothing in it blocks.*are: Ground, Things\. "):
        load(tmp_path, *parts)
    with pytest.warns(MapWarning, match=r"are: Things\. "):
        load(tmp_path, *parts, ignore=["Ground"])
    assert shapely.equals(
        load(tmp_path, *parts, ignore=["Ground", "Things"]).walkable, shapely.box(0, 0, 640, 96)
    )


def test_a_report_that_was_pickled_with_fewer_members_is_whole():
    old = Report(notes=("a note",))
    del vars(old)["open_layers"], vars(old)["warnings"]
    report = pickle.loads(pickle.dumps(old))
    assert report.as_dict() == {"findings": [], "notes": ["a note"], "open_layers": [], "warnings": []}
    assert "a note" in str(report)
