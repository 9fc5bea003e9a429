"""One list of names serves all the levels in a folder, and a slip in a name is still caught."""

import pytest

from trinav import MapError, MapWarning, load_map

from .maps import layer, objects, props, rect, write

pytestmark = pytest.mark.filterwarnings("error::trinav.MapWarning")

WALL = objects("Collision", rect(0, 0, 10, 10))
OPEN = 128 * 96 - 100
ROW = [[0] * 4, [0] * 4, [1] * 4]


@pytest.fixture
def first(tmp_path):
    """A level that lacks what the last one has, with files between them that are no sound maps."""
    (tmp_path / "2.tmx").write_text("<map")
    (tmp_path / "2.json").write_text("[1, 2]")
    things = (
        rect(50, 0, 5, 5, type="corn"),
        rect(60, 0, 5, 5, name="shell"),
        rect(70, 0, 5, 5, props(tall=True)),
    )
    write(tmp_path, WALL, layer("Maize", ROW), objects("Things", *things), name="3.tmx")
    return write(tmp_path, WALL, name="1.tmx")


@pytest.mark.parametrize("name", ["Maize", "corn", "shell", "tall"])
@pytest.mark.parametrize("option", ["block", "ignore", "platforms", "ladders", "hazards"])
def test_a_name_that_only_another_level_has_is_noted(first, option, name):
    level = load_map(first, view="side", **{option: [name]})
    assert level.walkable.area == OPEN
    assert f'nothing named "{name}"' in str(level.report)


@pytest.mark.parametrize("options", [{"collision": ["Collision", "Maize"]}, {"removable": "Maize"}])
def test_so_is_a_layer(first, options):
    assert load_map(first, **options).walkable.area == OPEN


@pytest.mark.parametrize("options", [{"block": ["corn", "Maze"]}, {"removable": "corn"}])
def test_a_name_that_no_level_has_is_refused(first, options):
    with pytest.raises(MapError, match=r'no layer (or class "Maze"|"corn")'):
        load_map(first, **options)


@pytest.mark.parametrize("option", ["collision", "floor"])
def test_a_level_with_none_of_its_walls_or_floor_is_refused(first, option):
    with pytest.raises(MapError, match='no layer "Maize"'):
        load_map(first, **{option: ["Maize"]})


def test_a_slip_in_the_level_itself_gives_a_warning(first):
    write(first.parent, WALL, layer("Maise", ROW), name=first.name)
    with pytest.warns(MapWarning, match='no "Maize", but it has "maise"'):
        load_map(first, block="Maize")
    assert load_map(first, block=["Maize", "Maise"]).walkable.area == OPEN - 128 * 32
