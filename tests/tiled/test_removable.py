import pytest

import trinav

from .maps import layer, objects, props, rect, tag, write

WEST, EAST = (16, 48), (112, 48)
ROW = [[0, 1, 0, 0]] * 3


def trees(*children):
    return objects(
        "Trees", *children, *[rect(32, 32 * k, 32, 32, id=k + 1, name=f"oak {k}") for k in range(3)]
    )


@pytest.mark.parametrize(
    "wood",
    [
        trees(),
        trees(props(collides=True)),
        layer("Trees", ROW),
        layer("Trees", ROW, props(collides=True)),
        tag("group", layer("Oaks", ROW), name="Trees"),
    ],
)
@pytest.mark.parametrize("scale", [1, 2])
def test_each_tree_can_be_felled(tmp_path, wood, scale):
    file = write(tmp_path, wood, objects("Collision", rect(120, 0, 8, 8, id=9)))
    world = trinav.World(trinav.load_map(file, scale=scale, removable=["trees"]))
    ends = [(x * scale, y * scale) for x, y in (WEST, EAST)]
    assert len(world.obstacles) == 3
    assert world.find_path(*ends) is None
    assert world.obstacle_at((124 * scale, 4 * scale)) is None
    tree = world.obstacle_at((48 * scale, 48 * scale))
    assert tree.shape.bounds == (32 * scale, 32 * scale, 64 * scale, 64 * scale)
    if "objectgroup" in wood:
        assert tree.source is world.level.objects["oak 1"]
    else:
        assert tree.source is None
    tree.remove()
    assert world.find_path(*ends, radius=6).length == 96 * scale


def test_a_wall_under_a_tree_stays(tmp_path):
    file = write(tmp_path, trees(), layer("Collision", ROW))
    world = trinav.World(trinav.load_map(file, removable=["Trees"]))
    for tree in world.obstacles:
        tree.remove()
    assert world.find_path(WEST, EAST) is None


def test_a_layer_that_the_map_lacks_is_named(tmp_path):
    with pytest.raises(ValueError, match="Bushes"):
        trinav.load_map(write(tmp_path, trees()), removable=["Bushes"])


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("wood", [trees(), layer("Trees", ROW)])
def test_a_map_needs_no_other_marks(tmp_path, wood):
    assert len(trinav.load_map(write(tmp_path, wood), removable=["Trees"]).removables) == 3
