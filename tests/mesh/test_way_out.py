"""A body that something lands on crosses only what covers it."""

import math

import pytest
import shapely

import trinav

from ..oracle import VisibilityGraph, points_on
from .scene_oracle import DOORS, TERRAINS, EditedWorld, filter_of, outline_of


def way_out(world, point, radius=6, **options):
    mesh = world.navmesh(radius)
    return mesh._way_out(point, filter_of(mesh, **options))


@pytest.fixture
def world(room):
    return trinav.World(room())


@pytest.mark.parametrize("radius", [0, 6])
@pytest.mark.parametrize("barrier", ["obstacle", "door", "river"])
@pytest.mark.parametrize("cover", ["building", "fire"])
@pytest.mark.parametrize("overlap", [0, 10])
def test_the_way_out_leads_away_from_a_barrier(overlap, cover, barrier, radius, world):
    strip, shape = (70, 0, 2, 100), (20, 0, 50 + overlap, 100)
    if barrier == "river":
        world.add_terrain(strip, None, "river")
    else:
        world.add_door(strip) if barrier == "door" else world.add_obstacle(strip)
    world.add_obstacle(shape) if cover == "building" else world.add_terrain(shape, None, "fire")
    assert way_out(world, (70 - radius, 50), radius)[-1] == pytest.approx((20 - radius, 50), abs=0.01)


def test_a_key_opens_the_way_out(world):
    world.add_door((70, 0, 2, 100), "gate")
    world.add_obstacle((20, 0, 50, 100))
    assert way_out(world, (64, 50), opens=["gate"])[-1] == pytest.approx((76, 50), abs=0.01)
    assert way_out(world, (64, 50))[-1] == pytest.approx((14, 50), abs=0.01)


@pytest.mark.parametrize("edge", [60, 64, 70])
def test_a_crack_beside_a_door_is_no_way_out(edge, room):
    world = trinav.World(room((70, 0, 1, 50)))
    world.add_door((70, 51, 1, 49))
    world.add_obstacle((0, 0, edge, 100))
    assert way_out(world, (64, 50.5)) is None
    assert world.find_path((64, 50.5), (90, 50), 6, partial=True) is None


@pytest.mark.parametrize("point", [(45, 45), (47.5, 44.5), (43, 47)])
@pytest.mark.parametrize(("opening", "gets_out"), [((44, 45), False), ((41, 49), True)])
def test_a_body_leaves_a_closet_that_is_too_small_by_its_open_side_but_not_by_a_crack(
    opening, gets_out, point, room
):
    inside = shapely.box(41, 41, 49, 49).union(shapely.box(48, opening[0], 51, opening[1]))
    world = trinav.World(room(shapely.box(40, 40, 50, 50).difference(inside)))
    assert (way_out(world, point, 10) is not None) == gets_out


def test_a_body_that_is_wedged_against_a_wall_slides_out_sideways(world):
    world.add_obstacle((60, 30, 31, 50))
    assert way_out(world, (94, 50))[-1][1] == pytest.approx(25, abs=2.5)


def test_only_the_block_that_holds_the_body_is_crossed_but_a_goal_may_lie_under_many(world):
    for x in (20, 40, 60):
        for y in (20, 40, 60):
            world.add_obstacle((x, y, 20, 20))
    mesh = world.navmesh(6)
    assert mesh.nearest((45, 50)) is None
    assert mesh._place_outside((45, 50), filter_of(mesh)) == pytest.approx((14, 50), abs=0.01)


@pytest.mark.parametrize("point", [(55, 55), (50, 50)])
def test_a_fire_of_many_tiles_is_walked_out_of_as_one(point, world):
    world.add_terrain((70, 0, 5, 100), None, "river")
    for x in range(20, 70, 10):
        for y in range(0, 100, 10):
            world.add_terrain((x, y, 10, 10), None, "fire")
    assert way_out(world, point)[-1] == pytest.approx((14, point[1]), abs=0.01)


def test_the_mover_tells_forbidden_terrain_from_obstacles(world):
    world.add_terrain((20, 20, 40, 40), None)
    world.add_obstacle((50, 50, 30, 30))
    mesh = world.navmesh(6)
    mover = mesh._mover(filter_of(mesh))
    points = [(30, 30), (16, 30), (10, 10), (55, 55), (70, 70), (1, 90)]
    assert [mover.is_on_forbidden(*point) for point in points] == [True, True, False, False, False, False]


@pytest.mark.parametrize("seed", range(16))
def test_the_way_out_is_the_shortest_that_crosses_only_what_covers_the_body(seed):
    """The body stands on the floor, and then one or two things land on it."""
    scene, radius = EditedWorld(seed), seed // 2 % 4
    for terrain in TERRAINS:
        scene.add_terrain(*terrain)
    for name in DOORS[:2]:
        scene.add_door(name)
    world, opens = scene.world, ["red"][: seed % 3]
    mesh = world.navmesh(radius)
    for round_ in range(4):
        scene.edit()
        before = outline_of(mesh, opens=opens)
        for point in points_on(before, 1, seed + round_):
            covers = []
            for _ in range(scene.rng.randint(1, 2)):
                x, y, width, height = (scene.rng.uniform(1, 30) for _ in range(4))
                box = (point[0] - x, point[1] - y, x + width, y + height)
                is_fire = scene.rng.random() < 0.5
                covers.append(world.add_terrain(box, None, "fire") if is_fire else world.add_obstacle(box))
            after, way = outline_of(mesh, opens=opens), way_out(world, point, radius, opens=opens)
            least = _shortest_walk(before, point, after)
            if way is None:
                assert least == math.inf
            else:
                line = shapely.LineString(way)
                assert way[0] == point
                assert before.buffer(1e-3).covers(line)
                assert after.distance(shapely.Point(way[-1])) < 1e-3
                assert line.length == pytest.approx(least, abs=0.01)
            for cover in covers:
                cover.remove()


def _shortest_walk(floor, start, goal_area):
    """It ends at the foot of the start, or of a corner, on an edge of the area."""
    graph = VisibilityGraph(floor, 1e-4)
    rings = shapely.get_rings(shapely.get_parts(goal_area))
    edges = [
        shapely.LineString(pair) for ring in rings for pair in zip(ring.coords, ring.coords[1:], strict=False)
    ]
    sources = [start, *(node[0] for node in graph.nodes)]
    least = math.inf
    for walked, source in sorted(zip(graph.lengths([start], sources)[0], sources, strict=True)):
        if walked < least and edges:
            lines = shapely.shortest_line(shapely.Point(source), edges)
            for line in lines[shapely.covers(graph.floor, lines)]:
                if line.length < least - walked:
                    inside = goal_area.intersection(shapely.Point(line.coords[1]).buffer(1e-3))
                    least = min(least, graph.length(start, inside.point_on_surface().coords[0]))
    return least
