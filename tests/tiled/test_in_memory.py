"""A pytmx.TiledMap loads as it is now."""

from xml.etree.ElementTree import fromstring

import pytest
import pytmx
import shapely

from trinav import MapError, MapWarning, load_map
from trinav.tiled import load_art

from .maps import FLIP_X, FORMS, INTENT, layer, objects, pointer, poly, props, rect, tag, tileset, write

CELL = 32 * 32
ONE = [[1, 0, 0, 0], [0] * 4, [0] * 4]


def blocked(tmx):
    return shapely.box(0, 0, 128, 96) - load_map(tmx).walkable


def opened(folder, *parts, **options):
    return pytmx.TiledMap(str(write(folder, *parts, **options)))


def summary(level):
    things = [(item.name, item.class_name, item.position, item.properties) for item in level.objects]
    return level.walkable, level.report, level.properties, things


@pytest.mark.filterwarnings("ignore::trinav.MapWarning")
@pytest.mark.parametrize("invert_y", [True, False])
def test_an_unchanged_map_gives_the_same_level_as_its_path(invert_y):
    compared = 0
    for file in [*FORMS.glob("*.tmx"), *FORMS.glob("levels/*.tmx"), *INTENT.glob("**/*.tmx")]:
        try:
            tmx = pytmx.TiledMap(str(file), invert_y=invert_y)
        except Exception:  # pytmx cannot read every form
            continue
        if file.name != "void_tiles.tmx":
            assert summary(load_map(tmx)) == summary(load_map(file)), file.name
            compared += 1
    assert compared > 50


def test_a_map_without_a_file_is_refused():
    with pytest.raises(MapError, match="pass the map's path"):
        load_map(pytmx.TiledMap())


def test_a_cleared_cell_is_free():
    tmx = pytmx.TiledMap(str(INTENT / "in_memory.tmx"))
    assert not shapely.intersects_xy(load_map(tmx).walkable, 40, 40)
    tmx.layers[0].data[2][2] = 0
    with pytest.warns(MapWarning, match="nothing in it blocks"):
        assert shapely.intersects_xy(load_map(tmx).walkable, 40, 40)
    assert len(load_art(tmx).layers[0].positions) == 0


def test_a_copied_cell_keeps_its_tile_and_its_flips(tmp_path):
    tiles = tileset(tag("tile", objects("", rect(0, 0, 8, 32), id=1), id=4))
    tmx = opened(tmp_path, layer("A", [[5 | FLIP_X, 0, 0, 0], [0] * 4, [0] * 4], id=1), tiles=tiles)
    data = tmx.get_layer_by_name("A").data
    data[0][0], data[2][1] = 0, data[0][0]
    assert blocked(tmx).bounds == (56, 64, 64, 96)


@pytest.mark.parametrize("value", [999, -1, None, 1.5])
def test_a_cell_that_holds_no_gid_is_refused(tmp_path, value):
    tmx = opened(tmp_path, layer("Solid", ONE))
    tmx.layers[0].data[1][1] = value
    with pytest.raises(MapError, match=r'layer "Solid": .*register_gid'):
        load_map(tmx)


@pytest.mark.parametrize("ids", [(0, 0), (1, 2)], ids=["old", "with ids"])
def test_layers_may_be_renamed_marked_moved_removed_and_added(tmp_path, ids):
    group = tag("group", layer("A", ONE, id=ids[0]), name="G", offsetx=64)
    tmx = opened(tmp_path, group, layer("Collision", ONE, id=ids[1]))
    first, second = tmx.get_layer_by_name("A"), tmx.get_layer_by_name("Collision")
    tmx.layers.remove(second)
    first.name = "Solid"
    assert blocked(tmx).bounds == (64, 0, 96, 32)
    first.name, first.offsety = "B", 10
    first.properties["collides"] = True
    assert blocked(tmx).bounds == (64, 10, 96, 42)
    tmx.add_layer(pytmx.TiledObjectGroup(tmx, fromstring(objects("Fence", rect(0, 0, 9, 9))), None))
    assert blocked(tmx).area == CELL + 81


def test_objects_may_be_moved_added_removed_and_marked(tmp_path):
    shapes = [rect(0, 0, 20, 20, tag("ellipse"), id=1), rect(50, 0, 9, 9, id=2)]
    tmx = opened(tmp_path, objects("Collision", *shapes), objects("A", rect(0, 90, 10, 20, gid=1, id=3)))
    walls, others = tmx.objectgroups
    del walls[1]
    walls[0].x = 30
    circle = blocked(tmx)
    assert (circle.bounds, circle.area) == ((30, 0, 50, 20), pytest.approx(314, abs=5))
    walls.append(pytmx.TiledObject(tmx, fromstring(rect(100, 0, 5, 5)), None))
    assert blocked(tmx).area == pytest.approx(circle.area + 25)
    walls.clear()
    others[0].type = "wall"
    others[0].y -= 5
    assert blocked(tmx).bounds == (0, 65, 10, 85)


def test_a_polygon_follows_its_position_or_its_points(tmp_path):
    tmx = opened(tmp_path, objects("Collision", poly([(0, 0), (10, 0), (0, 10)], x=5, y=5, id=1)))
    (triangle,) = tmx.objects
    triangle.x += 20
    assert blocked(tmx).bounds == (25, 5, 35, 15)
    triangle.points = [(50, 50), (70, 50), (50, 60)]
    assert blocked(tmx).bounds == (50, 50, 70, 60)


def test_the_properties_and_shapes_of_tiles_may_change(tmp_path):
    (tmp_path / "tiles.tsx").write_text(tileset(tag("tile", objects("", rect(0, 0, 8, 8)), id=0)))
    tiles = tag("tileset", firstgid=1, source="tiles.tsx")
    tmx = opened(tmp_path, layer("A", [[1, 2, 0, 0], [0] * 4, [0] * 4]), tiles=tiles)
    shaped, plain = tmx.layers[0].data[0][:2]
    tmx.set_tile_properties(plain, {"solid": True})
    tmx.tile_properties[shaped]["colliders"][0].width = 16
    assert blocked(tmx).area == CELL + 128
    tmx.tile_properties[shaped]["walkable"] = True
    assert blocked(tmx).area == CELL


def test_a_link_keeps_its_pointer_and_the_map_its_properties(tmp_path):
    ends = rect(0, 0, 10, 10, pointer("target", 2), type="link", id=1), rect(50, 50, 0, 0, id=2)
    tmx = opened(tmp_path, props(music="calm"), layer("Solid", ONE), objects("A", *ends))
    tmx.get_object_by_id(2).x = 70
    tmx.properties["lives"] = 3
    level = load_map(tmx)
    assert (level.links[0].b, level.properties) == ((70, 50), {"music": "calm", "lives": 3})
