"""What JSON takes is plain, a save is strict JSON, and whatever cannot be loaded is refused at the call."""

import collections
import copy
import enum
import itertools
import json
import math

import numpy as np
import pytest
import shapely

import trinav

Colour = enum.Enum("Colour", {"RED": "red"}, type=str)
Rank = enum.IntEnum("Rank", "LOW HIGH")
Pair = collections.namedtuple("Pair", "side number")


class Odd(float):
    def __float__(self):
        return 0.0


class FrozenDict(dict):
    def __hash__(self):
        return 1


def meadow():
    return trinav.World(trinav.Level.from_polygons((0, 0, 100, 100)))


def exact_whole(digits):
    assert abs(int(digits)) <= 2**53
    return int(digits)


def reloaded(world, objects=None):
    """Through JSON that is UTF-8, and has no number that another reader would refuse or round."""
    state = world.save(objects)
    text = json.dumps(state, allow_nan=False, ensure_ascii=False).encode("utf-8")
    assert repr(json.loads(text, parse_int=exact_whole)) == repr(state)
    return trinav.World.load(world.level, json.loads(text), objects)


VALUES = [
    (Colour.RED, "red"),
    (Rank.HIGH, 2),
    (np.str_("red"), "red"),
    (np.uint64(2**64 - 1), 2**64 - 1),
    (np.float32("-inf"), -math.inf),
    (np.longdouble(0.5), 0.5),
    (np.True_, True),
    (Odd(1.5), 1.5),
    (math.inf, math.inf),
    (-(10**5000), -(10**5000)),
    ("\ud83d\ude00 \udc80", "\ud83d\ude00 \udc80"),
]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(("value", "plain"), VALUES, ids=range(len(VALUES)))
def test_a_kind_of_string_or_number_loads_as_the_plain_one(value, plain):
    world = meadow()
    world.add_agent((20, 20), data=value, team=Pair(value, 1))
    world.add_agent((50, 50), data={value: [value, {value}]})
    first, second = reloaded(world).agents
    assert (first.data, type(first.data), first.team) == (plain, type(plain), (plain, 1))
    assert second.data == {plain: [plain, {plain}]}


def test_an_enum_keeps_its_type_in_a_copy_or_with_a_name():
    world = meadow()
    world.add_agent((20, 20), data=[Rank.LOW], team=Colour.RED)
    for other in copy.deepcopy(world), reloaded(world, {"\udc80": Rank.LOW, Colour.RED: Colour.RED}):
        assert other.agents[0].data[0] is Rank.LOW
        assert other.agents[0].team is Colour.RED


@pytest.mark.parametrize("name", [Colour.RED, np.str_("red"), "\udc80"])
def test_any_string_can_name_an_edit(name):
    world = meadow()
    things = [
        world.add_door((0, 0, 9, 9), name),
        world.add_terrain((0, 0, 9, 9), 2, name),
        world.add_link((5, 5), (50, 50), name=name),
    ]
    other = reloaded(world)
    assert [other.find(thing.id).name for thing in things] == [name] * 3


@pytest.mark.filterwarnings("error")
def test_what_the_map_gave_is_saved_whole(tmp_path):
    (tmp_path / "camp.tmx").write_text(
        """<map orientation="orthogonal" width="4" height="4" tilewidth="32" tileheight="32">
        <objectgroup name="Collision"><object id="9" x="0" y="0" width="8" height="8"/></objectgroup>
        <objectgroup name="Spawns"><object id="1" name="guard" x="40" y="40" width="20" height="10"><properties>
          <property name="post" type="object" value="9"/>
          <property name="team" type="int" propertytype="Team" value="1"/>
          <property name="flags" propertytype="Flags" value=""/>
          <property name="range" type="float" value="inf"/>
        </properties></object></objectgroup></map>""",
        encoding="utf-8",
    )
    world = trinav.World(trinav.load_map(tmp_path / "camp.tmx"))
    spawn = world.level.objects["guard"]
    world.add_agent((50, 50), data=spawn.properties, team=spawn.properties["team"])
    world.add_agent((90, 90), data=spawn)
    first, second = reloaded(world).agents
    assert first.data == second.data.properties == {"post": 9, "team": 1, "flags": "", "range": math.inf}
    assert (first.team, second.data.name, second.data.position) == (1, "guard", (50, 45))
    assert second.data.shape.equals(shapely.box(40, 40, 60, 50))


@pytest.mark.parametrize(
    "text",
    [
        "POINT EMPTY",
        "POLYGON EMPTY",
        "LINEARRING (0 0, 1 0, 0 1, 0 0)",
        "MULTIPOINT (EMPTY, (1 2))",
        "MULTIPOLYGON (EMPTY, ((0 0, 1 0, 0 1, 0 0)))",
        "GEOMETRYCOLLECTION (POINT EMPTY, LINESTRING EMPTY, LINEARRING (0 0, 1 0, 0 1, 0 0))",
    ],
)
def test_an_odd_shape_in_data_loads(text):
    world, shape = meadow(), shapely.from_wkt(text)
    world.add_agent((50, 50), data=shape)
    assert (
        shapely.get_coordinates(reloaded(world).agents[0].data).tolist()
        == shapely.get_coordinates(shape).tolist()
    )


def test_a_key_that_would_not_be_hashable_is_left_out():
    world = meadow()
    world.add_agent((50, 50), data=[{FrozenDict(a=1): 2}, {(FrozenDict(),)}, shapely.Point(math.nan, 0)])
    with pytest.warns(UserWarning, match="a FrozenDict is left out"):
        data = reloaded(world).agents[0].data
    assert repr(data) == "[{<unsaved FrozenDict>: 2}, {(<unsaved FrozenDict>,)}, <unsaved Point>]"


@pytest.mark.heavy
def test_data_whose_shared_parts_multiply_is_cut_short():
    world, data = meadow(), [1]
    for _ in range(40):
        data = [data, data]
    world.add_agent((50, 50), data={"maze": data, "bag": [3]})
    with pytest.warns(UserWarning, match="too deep"):
        assert trinav.World.load(world.level, world.save()).agents[0].data["bag"] == [3]


def test_too_many_radii_are_refused():
    world = meadow()
    for radii in range(4, 133), itertools.count(), itertools.repeat(6):
        with pytest.raises(ValueError, match="radii and sizes may have 128 different sizes"):
            trinav.World(world.level, radii=radii)
    with pytest.raises(ValueError, match="cannot load state: radii and sizes may have"):
        trinav.World.load(world.level, world.save() | {"radii": list(range(20_000))})
    assert trinav.World(world.level, radii=[5.5, 6, 9] * 500).save()["radii"] == [6, 9]


@pytest.mark.heavy
@pytest.mark.parametrize("kind", ["navmesh", "grid"])
def test_too_many_meshes_or_grids_at_once_are_refused(kind):
    world = meadow()
    ask = world.navmesh if kind == "navmesh" else lambda radius: world.grid(radius, 50)
    held = [ask(radius) for radius in range(4, 260)]
    with pytest.raises(ValueError, match="256 different"):
        ask(300)
    assert ask(4) is held[0]
    held.pop()
    assert ask(300).radius == 300


@pytest.mark.heavy
def test_a_save_with_a_size_for_each_of_thousands_of_agents_is_refused():
    world = meadow()
    world.add_agent((50, 50))
    state = world.save()
    agents = [state["agents"][0] | {"id": f"agent {n}", "options": {"radius": n}} for n in range(1, 20_000)]
    with pytest.raises(ValueError, match=r"\['agents'\]\[256\]: a world can have 256 different sizes"):
        trinav.World.load(world.level, state | {"ids": 20_000, "agents": agents})


@pytest.mark.parametrize("shape", [(100, 10, 1e12, 1e12), [(-1e12, -1e12), (1e12, 1e12)]])
def test_a_shape_that_reaches_past_the_limit_is_refused(shape):
    world = meadow()
    crate = world.add_obstacle((0, 0, 1e12, 5))
    for edit in world.add_obstacle, world.add_terrain, world.add_door, world.add_floor, crate.move_to:
        with pytest.raises(ValueError, match="reaches beyond"):
            edit(shape)
    assert reloaded(world).save() == world.save()
    assert crate.shape.bounds == (0, 0, 1e12, 5)
