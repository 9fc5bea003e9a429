"""Meshes for upright boxes."""

import json
import math
from functools import partial

import pytest

import trinav

from ..oracle import VisibilityGraph, lengths_found, points_on
from .scene_oracle import EditedWorld, floor_for_box


@pytest.mark.parametrize("seed", range(12))
def test_paths_are_the_shortest_for_the_box_among_slanted_walls_and_after_edits(seed):
    scene = EditedWorld(seed, 6)
    size = (scene.rng.uniform(0.5, 9), scene.rng.uniform(0.5, 9))
    scene.add_door("gate")
    mesh = trinav.NavMesh(scene.world._zone.scene, size=size)  # the world would round the size up
    for _ in range(3):
        floor = floor_for_box(scene.floor(), *size)
        assert mesh.outline.symmetric_difference(floor).area < 0.02
        points = points_on(floor, 6, seed)
        shortest = VisibilityGraph(floor).lengths(points, points)
        found = lengths_found(
            mesh,
            points,
            points,
            terrain={"mud": 1} if "mud" in scene.world._zone.scene.terrain_names else None,
        )
        assert found == pytest.approx(shortest, abs=1e-3)
        for _ in range(4):
            scene.edit()


WINDING = ["...#####...", "...#####...", "...#...#...", "...#.#.#...", ".....#....."]


@pytest.mark.parametrize("tile", [0.3, 1, 12.5, 16, 33])
@pytest.mark.parametrize("extra", [(0, 0), (0.01, 0), (0, 0.01)])
def test_a_box_of_one_tile_and_no_more_walks_a_corridor_of_one_tile(extra, tile):
    world = trinav.World(trinav.Level.from_array([[cell == "#" for cell in row] for row in WINDING], tile))
    size = (tile * (1 + extra[0]), tile * (1 + extra[1]))
    path = world.navmesh(size=size).find_path((2.5 * tile, 4.5 * tile), (8.5 * tile, 4.5 * tile))
    if any(extra):
        assert path is None
    else:
        assert path.length == pytest.approx(10 * tile, rel=1e-5)


@pytest.mark.parametrize("barrier", ["obstacle", "lava", "wall"])
def test_a_box_of_one_tile_fits_a_door_and_a_gap_that_edits_leave(barrier):
    blocked = [[barrier == "wall" and x == 4 for x in range(9)]] * 7
    world, ends = trinav.World(trinav.Level.from_array(blocked, 16)), ((8, 56), (136, 56))
    mesh = world.navmesh(size=(16, 16))
    for y in (0, 64):
        if barrier == "wall":
            world.add_floor((64, 48, 16, 16))
        else:
            world.add_obstacle((64, y, 16, 48)) if barrier == "obstacle" else world.add_terrain(
                (64, y, 16, 48), None
            )
    assert mesh.find_path(*ends).length == pytest.approx(128)
    door = world.add_door((64, 48, 16, 16), "gate")
    assert mesh.find_path(*ends) is None
    assert mesh.find_path(*ends, opens=["gate"]).length == pytest.approx(128)
    door.open()
    assert mesh.find_path(*ends).length == pytest.approx(128)
    assert world.find_path(*ends, size=(4, 17)) is None
    assert world.find_path((30, 56), (110, 56), size=(40, 16)).length == pytest.approx(80)


def test_a_world_s_queries_take_a_size(room):
    world = trinav.World(room())
    assert world.navmesh(size=(23.5, 11.2)) is world.navmesh(size=[24, 12])
    assert world.navmesh(size=(24, 12)) is not world.navmesh(12)
    assert world.navmesh(size=(24, 12)).size == (24, 12)
    area = world.reachable_area((50, 50), 500, size=(24, 12))
    assert area.bounds == pytest.approx((12, 6, 88, 94), abs=1e-3)
    blocks = [
        world.would_block((0, 45, 80, 5), (50, 10), (50, 90), size=size) for size in [(24, 12), (12, 24)]
    ]
    assert blocks == [True, False]


def test_a_box_is_lifted_out_by_its_own_sides(room):
    world = trinav.World(room())
    world.add_obstacle((40, 40, 20, 20))
    assert world.navmesh(size=(30, 4)).nearest((42, 49)) == pytest.approx((42, 38), abs=1e-3)


def test_the_sizes_to_prepare_are_saved(room):
    world = trinav.World(room(), radii=[6], sizes=[(24, 12), (23.5, 12), (8, 8)])
    state = json.loads(json.dumps(world.save()))
    assert (state["radii"], state["sizes"]) == ([6], [[24, 12], [8, 8]])
    assert trinav.World.load(world.level, state).save() == state


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({"size": 16}, TypeError, r"\(width, height\)"),
        ({"size": (16, 0)}, ValueError, "above 0"),
        ({"size": (16, math.nan)}, ValueError, "finite"),
        ({"size": (16, 16), "radius": 8}, TypeError, "not both"),
    ],
)
def test_a_bad_size_is_refused(options, error, words, room):
    for make in (trinav.World(room()).navmesh, partial(trinav.NavMesh, room())):
        with pytest.raises(error, match=words):
            make(**options)


@pytest.mark.parametrize("sizes", [(24, 12), 5, [None], [(side, 5) for side in range(5, 500)]])
def test_bad_sizes_to_prepare_are_refused(sizes, room):
    with pytest.raises((TypeError, ValueError), match="sizes"):
        trinav.World(room(), sizes=sizes)


@pytest.mark.parametrize("size", [(1e-9, 1e-9), (1e-9, 50), (1e12, 1), (101, 101)])
def test_a_box_may_be_tiny_or_larger_than_the_map(size, room):
    mesh = trinav.NavMesh(room((40, 0, 5, 100)), size=size)
    assert (mesh.find_path((10, 50), (20, 50)) is None) == (size[0] > 100)
    assert mesh.find_path((10, 50), (80, 50)) is None
