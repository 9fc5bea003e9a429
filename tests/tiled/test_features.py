"""Terrain, doors and links, as a map marks them."""

import math

import pytest
import shapely

from trinav import MapError, load_map

from .maps import layer, objects, pointer, poly, props, rect, tag, tileset, write


def load(folder, *parts, scale=1, **options):
    return load_map(write(folder, objects("Collision"), *parts, **options), scale=scale)


def summary(level):
    return [(terrain.name, terrain.cost, terrain.shape.area) for terrain in level.terrain]


def test_cost_on_layers_tiles_and_objects_becomes_terrain_from_the_bottom_up(tmp_path):
    tiles = tileset(tag("tile", props(cost=0.5), id=1, type="road"), tag("tile", props(Cost="4"), id=2))
    zones = objects(
        "Zones",
        rect(0, 0, 10, 10, props(cost=7), name="lava", type="hot"),
        rect(0, 0, 20, 20, props(cost=6), type="hot"),
        rect(0, 0, 30, 30),
        rect(20, 0, 30, 30),
    )
    level = load(
        tmp_path,
        layer("Swamp", [[1, 1, 1, 0], [2, 2, 0, 0], [3, 0, 0, 0]], props(cost=3)),
        tag("group", props(cost=2), zones, name="Rough"),
        tiles=tiles,
    )
    assert summary(level) == [
        ("Swamp", 3, 3072),
        ("road", 0.5, 2048),
        ("Swamp", 4, 1024),
        ("lava", 7, 100),
        ("hot", 6, 400),
        ("Rough", 2, 1500),
    ]
    assert shapely.get_num_coordinates(level.terrain[0].shape) == 5
    assert level.walkable.area == 12 * 1024
    assert 'layer Swamp: 2 cells, "road" at cost 0.5' in str(level.report)


def test_terrain_follows_offsets_and_scale(tmp_path):
    level = load(tmp_path, layer("Water", [[0, 1, 0, 0]] * 3, props(cost=math.inf), offsetx=4), scale=2)
    assert (level.terrain[0].shape.bounds, level.terrain[0].cost) == ((72, 0, 136, 192), math.inf)


@pytest.mark.parametrize("cost", ["5 gold", "", 0, -3, True, math.nan, 1e300, 10**400])
def test_a_cost_that_is_meant_for_something_else_is_only_noted(tmp_path, cost):
    level = load(tmp_path, objects("Shop", rect(0, 0, 9, 9, props(cost=cost), name="sword", id=4)))
    assert level.terrain == ()
    assert 'object 4 "sword" is not terrain' in level.report.notes[0]
    assert "cost" in level.objects["sword"].properties


def test_what_cannot_be_walked_on_is_not_terrain(tmp_path):
    priced = props(cost=50)
    things = [
        rect(5, 5, 0, 0, priced),
        rect(5, 5, 9, 9, priced, type="wall"),
        rect(5, 5, 9, 9, priced, tag("text")),
    ]
    assert load(tmp_path, objects("Shop", *things), layer("Solid", [[1, 0, 0, 0]] * 3, priced)).terrain == ()


def test_doors_are_kept_apart_from_the_walls(tmp_path):
    shaped = tileset(tag("tile", objects("", rect(0, 8, 32, 4)), id=0, type="door"))
    doors = objects(
        "Colliders",
        rect(0, 0, 10, 20, name="gate", type="Door"),
        rect(20, 0, 10, 20, props(open=True), class_="door", id=9),
        rect(64, 64, 32, 32, props(open="false"), name="hatch", gid=1),
        poly([(0, 0), (0, 50)], form="polyline", name="beam", type="door", x=50),
        rect(5, 5, 0, 0, type="door", id=11),
    )
    level = load(tmp_path, doors, tiles=shaped, scale=2)
    assert level.walkable.area == 4 * 12 * 1024
    assert [(door.name, door.is_open) for door in level.doors] == [
        ("gate", False),
        ("door 9", True),
        ("hatch", False),
        ("beam", False),
    ]
    assert [door.shape.bounds for door in level.doors[:3]] == [
        (0, 0, 20, 40),
        (40, 0, 60, 40),
        (128, 80, 192, 88),
    ]
    assert level.doors[3].shape.area > 0
    assert "object 11 is of class door, but has no size" in level.report.notes[0]


def test_lines_and_pointers_become_links(tmp_path):
    stairs = poly(
        [(0, 0), (9, 9), (40, 0)], props(cost=5, two_way=False), form="polyline", type="link", x=5, y=6
    )
    portal = rect(0, 0, 10, 10, pointer("key", 3), pointer("Target", 2), type="LINK", name="portal")
    hero = rect(0, 0, 10, 10, pointer("target", 0), type="link", id=8)
    ends = objects("Ends", rect(100, 80, 0, 0, id=2), rect(1, 1, 0, 0, id=3), offsety=-10)
    level = load(tmp_path, objects("Colliders", stairs, portal, hero), ends, scale=2)
    assert [(link.a, link.b, link.cost, link.two_way, link.name) for link in level.links] == [
        ((10, 12), (90, 12), 10, False, ""),
        ((10, 10), (200, 140), 0, True, "portal"),
    ]
    assert (level.walkable.area, level.terrain) == (4 * 12 * 1024, ())
    assert "object 8 is of class link, but is no line" in level.report.notes[0]


@pytest.mark.parametrize(
    ("link", "words"),
    [
        (rect(0, 0, 9, 9, pointer("to", 77), type="link", id=1), "points at object 77"),
        (rect(0, 0, 9, 0, props(cost=-1), type="link", id=1), "at least 0, not -1"),
        (rect(0, 0, 9, 0, props(cost="dear"), type="link", id=1), "not 'dear'"),
    ],
)
def test_a_broken_link_is_refused(tmp_path, link, words):
    with pytest.raises(MapError, match=f'map.tmx: layer "Links": object 1: .*{words}'):
        load(tmp_path, objects("Links", link))


def test_a_price_on_a_tile_object_is_not_terrain_but_its_layer_s_cost_is(tmp_path):
    boots = rect(0, 32, 10, 10, props(cost=150), gid=1)
    level = load(tmp_path, objects("Shop", boots), objects("Mud", props(cost=2), boots))
    assert summary(level) == [("Mud", 2, 100)]
    assert "taken as a price" in level.report.notes[0]
