"""Forbidden terrain stops the whole body."""

import math

import pytest
import shapely

import trinav

from ..oracle import VisibilityGraph, lengths_found, points_on
from .scene_oracle import TERRAINS, EditedWorld, filter_of, outline_of

LAVA = (40, 0, 20, 100)


@pytest.mark.parametrize("method", ["exact", "funnel", "centroid"])
@pytest.mark.parametrize(("gap", "fits"), [(1, False), (11.9, False), (12, True)])
@pytest.mark.parametrize("by_filter", [False, True])
def test_a_body_needs_a_gap_of_its_own_width(by_filter, gap, fits, method, room):
    world = trinav.World(room())
    for shape in [(40, 0, 20, 40), (40, 40 + gap, 20, 60)]:
        world.add_terrain(shape, 2 if by_filter else None, "lava")
    terrain = {"lava": None} if by_filter else None
    assert (world.find_path((10, 10), (90, 10), 6, method=method, terrain=terrain) is not None) == fits


def test_every_query_keeps_the_radius_from_it_and_sight_passes(room):
    world = trinav.World(room(terrain=[trinav.Terrain(shapely.box(40, 0, 60, 100), None, "lava")]))
    mesh, edge = world.navmesh(6), pytest.approx((34, 50), abs=0.01)
    assert mesh.nearest((38, 50)) == mesh.nearest((45, 50)) == edge
    assert mesh.raycast((10, 50), (90, 50)).point == edge
    assert mesh.slide((10, 50), (90, 50)) == edge
    assert mesh.find_path((10, 50), (39, 50)).points[-1] == edge
    assert world.reachable_area((10, 50), 500, 6).bounds == pytest.approx((6, 6, 34, 94), abs=0.01)
    assert all(abs(mesh.random_point()[0] - 50) > 15.99 for _ in range(100))
    assert world.would_block((0, 45, 30, 5), (10, 10), (10, 90), 6)
    assert not world.would_block((0, 45, 28, 5), (10, 10), (10, 90), 6)
    assert world.line_of_sight((10, 50), (90, 50))


def test_a_filter_that_allows_it_is_not_kept_away(room):
    world = trinav.World(room())
    world.add_terrain(LAVA, None, "water")
    assert world.navmesh(6).nearest((38, 50), terrain={"water": 1}) == (38, 50)
    assert world.find_path((10, 50), (90, 50), 6, terrain={"water": 1}).length == pytest.approx(80)


@pytest.mark.parametrize(("width", "fits"), [(12, True), (11, False)])
def test_a_bridge_must_be_as_wide_as_the_body(width, fits, room):
    world = trinav.World(room())
    world.add_terrain(LAVA, None, "water")
    mesh = world.navmesh(6)
    assert mesh.find_path((10, 50), (90, 50)) is None
    bridge = world.add_terrain((40, 44, 20, width), 1, "bridge")
    assert (mesh.find_path((10, 50), (90, 50)) is not None) == fits
    bridge.remove()
    assert mesh.find_path((10, 50), (90, 50)) is None


def test_a_mover_heeds_terrain_that_comes_after_it(room):
    world = trinav.World(room())
    world.add_terrain((0, 0, 1, 1), None, "lava").remove()
    world.add_terrain((0, 0, 1, 1), 2, "mud").remove()
    mesh = world.navmesh(6)
    mover = mesh._mover(filter_of(mesh, {"lava": 1, "mud": None}))
    assert mover.cost(-1, 10, 50, 90, 50) == pytest.approx(80)
    world.add_terrain(LAVA, None, "lava")
    assert mover.cost(-1, 10, 50, 90, 50) == pytest.approx(80)
    world.add_terrain((70, 53, 5, 5), 2, "mud")
    assert mover.cost(-1, 10, 50, 90, 50) == math.inf


@pytest.mark.parametrize("seed", range(12))
def test_the_floor_keeps_the_radius_from_what_shows_after_edits(seed):
    scene, radius = EditedWorld(seed), 1 + seed % 4
    for terrain in TERRAINS:
        scene.add_terrain(*terrain)
    mesh = scene.world.navmesh(radius)
    for _ in range(6):
        for _ in range(3):
            scene.edit()
        for terrain in [{"mud": 1}, {"water": 1, "mud": None}]:
            floor = scene.floor(terrain)
            outline = outline_of(mesh, terrain)
            assert floor.buffer(-0.998 * radius, quad_segs=32).buffer(1e-3).covers(outline)
            assert outline.buffer(1e-3).covers(floor.buffer(-1.42 * radius))
    points = points_on(outline, 6, seed)
    shortest = VisibilityGraph(outline).lengths(points, points)
    assert lengths_found(mesh, points, points, terrain=terrain) == pytest.approx(shortest, abs=1e-3)
