"""`hitbox=`: the game's own shape for each blocking object."""

import pytest
import shapely

from trinav import load_map

from .maps import objects, rect, write

pytestmark = pytest.mark.filterwarnings("error::trinav.MapWarning")


@pytest.fixture
def file(tmp_path):
    trees = objects("Trees", rect(0, 64, 32, 64, gid=1, id=1), rect(64, 64, 32, 64, gid=1, id=2, name="old"))
    return write(
        tmp_path, trees, objects("Collision", rect(120, 0, 8, 8, id=3)), objects("A", rect(0, 0, 9, 9, id=4))
    )


def trunk(thing):
    left, _, right, bottom = thing.shape.bounds
    return (left + 6, bottom - 12, right - left - 12, 12) if thing.layer == "Trees" else None


@pytest.mark.parametrize("scale", [1, 3])
def test_it_is_asked_once_for_each_blocking_object_in_the_level_s_coordinates(file, scale):
    asked = []
    level = load_map(
        file, scale=scale, block="Trees", hitbox=lambda thing: asked.append(thing.id) or trunk(thing)
    )
    trunks = [shapely.box(x * scale + 6, 64 * scale - 12, (x + 32) * scale - 6, 64 * scale) for x in (0, 64)]
    walls = shapely.union_all([*trunks, shapely.box(120 * scale, 0, 128 * scale, 8 * scale)])
    assert shapely.box(*level.bounds).difference(walls).symmetric_difference(level.walkable).area < 1e-9
    assert asked == [1, 2, 3]
    assert level.objects["old"].shape.area == 32 * 64 * scale**2


def test_it_shapes_removables(file):
    level = load_map(file, removable="Trees", hitbox=trunk)
    assert [each.shape.bounds for each in level.removables] == [(6, 52, 26, 64), (70, 52, 90, 64)]


@pytest.mark.parametrize(
    ("shape", "area"),
    [([], 0), (shapely.Point(1, 1), 0), ([(0, 0), (9, 0), (0, 8)], 36), ([(0, 0, 2, 2), (5, 5, 3, 3)], 13)],
)
def test_it_may_give_any_shape_several_or_none(file, shape, area):
    level = load_map(file, block="Trees", hitbox=lambda thing: shape)
    assert level.walkable.area == 128 * 96 - area
    assert level.objects["old"].blocks is bool(area)


def test_what_is_no_function_or_no_shape_is_refused(file):
    with pytest.raises(TypeError, match="hitbox must be a function"):
        load_map(file, hitbox=(0, 0, 8, 8))
    with pytest.raises(TypeError, match='hitbox= gave no shape for object 1 on layer "Trees"'):
        load_map(file, block="Trees", hitbox=lambda thing: True)
