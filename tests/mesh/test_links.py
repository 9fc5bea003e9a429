import itertools
import math
import random

import numpy as np
import pytest
import shapely

import trinav
from benchmarks import maps
from benchmarks.terrain import TILE, ladders, trips

from ..oracle import VisibilityGraph, points_on, tile_level
from ..scenes import Scene, steps_of


@pytest.mark.parametrize("method", ["exact", "funnel", "centroid"])
def test_a_free_teleport_is_taken_even_with_the_goal_in_plain_sight(method, room):
    link = trinav.Link((13, 14), (90, 85))
    path = trinav.NavMesh(room(links=[link])).find_path((10, 10), (90, 90), method=method)
    assert path.points == [(10, 10), (13, 14), (90, 85), (90, 90)]
    assert (path.links, path.length, path.cost) == ({1: link}, 10, 10)
    assert path.point_at(6) == (90, 86)
    assert ((13, 14), (90, 85)) in path.corridor.portals


def test_a_one_way_link_leads_one_way_and_can_be_switched_off(room):
    link = trinav.Link((40, 50), (60, 50), cost=7, two_way=False)
    mesh = trinav.NavMesh(room((45, 0, 10, 100), links=[link]))
    assert mesh.find_path((10, 50), (90, 50)).cost == 67
    assert mesh.find_path((40, 50), (60, 50)).points == [(40, 50), (60, 50)]
    assert mesh.find_path((90, 50), (10, 50)) is None
    assert mesh.find_path((10, 50), (90, 50), links=False) is None
    assert mesh.find_path((10, 50), (200, 50), partial=True).points[-1] == (100, 50)
    link.enabled = False
    assert mesh.find_path((10, 50), (90, 50)) is None
    link.enabled = True
    assert mesh.find_path((10, 50), (90, 50)).cost == 67


def test_a_link_s_end_moves_clear_of_the_wall_and_an_obstacle_on_it_closes_it(room):
    scene = Scene(room((45, 0, 10, 100), links=[trinav.Link((45, 50), (55, 50))]))
    mesh = trinav.NavMesh(scene, 5)
    assert np.array(mesh.find_path((10, 50), (90, 50)).points)[:, 0] == pytest.approx(
        [10, 40, 60, 90], abs=0.01
    )
    assert mesh.would_block((50, 40, 20, 20), [(10, 50)], (90, 50))
    scene.add_obstacle(shapely.box(50, 40, 70, 60))
    assert mesh.find_path((10, 50), (90, 50)) is None


@pytest.mark.parametrize("seed", range(4))
def test_paths_with_links_equal_brute_force(seed):
    floor, rng = tile_level(seed, density=0.4).walkable, random.Random(seed)
    points = points_on(floor, 22, seed)
    links = [
        trinav.Link(points[n], points[n + 1], rng.choice([0, 5, 40]), n % 4 == 0) for n in range(0, 12, 2)
    ]
    least = least_by_links(VisibilityGraph(floor).lengths(points, points), links)
    mesh = trinav.NavMesh(trinav.Level.from_polygons(floor, links=links))
    for row, column in itertools.product(range(8, 22), repeat=2):
        path = mesh.find_path(points[row], points[column])
        assert (path.cost if path else math.inf) == pytest.approx(least[row, column], abs=1e-5)
        if path:
            assert path.cost == pytest.approx(path.length + sum(link.cost for link in path.links.values()))
    for row in range(12, 17):
        path = mesh.find_nearest(points[row], points[17:])
        assert (path.cost if path else math.inf) == pytest.approx(least[row, 17:].min(), abs=1e-5)


def least_by_links(walks, links):
    """Link n joins the points 2n and 2n + 1, and `walks` has the least cost on foot between each two points."""
    least = np.array(walks)
    for number, link in enumerate(links):
        for a, b in [(2 * number, 2 * number + 1), (2 * number + 1, 2 * number)][: 1 + link.two_way]:
            least[a, b] = min(least[a, b], link.cost if link.enabled else math.inf)
    for middle in range(len(least)):
        least = np.minimum(least, least[:, [middle]] + least[[middle]])
    return least


@pytest.mark.heavy
@pytest.mark.parametrize(("count", "has_terrain"), [(3, False), (14, False), (3, True), (14, True)])
def test_paths_stay_cheapest_while_links_are_switched_and_added_and_an_obstacle_moves(count, has_terrain):
    blocked, rng = maps.rooms(45, count), random.Random(count)
    points = [point for pair in trips(blocked, count + 10) for point in pair]
    terrain = [trinav.Terrain((100, 0, 30, 700), 0.4), trinav.Terrain((300, 200, 300, 300), 3)][
        : 2 * has_terrain
    ]
    world = trinav.World(
        trinav.Level.from_array(blocked, TILE, terrain=terrain), radii=[3], budget_steps=3000
    )
    mesh, wall, links = world.navmesh(3), world.add_obstacle((0, 0, 1, 1)), []
    for turn in range(10):
        while len(links) < min(count, count - 3 + turn):
            links.append(
                world.add_link(*points[2 * len(links) :][:2], rng.choice([0, 60, 300]), rng.random() < 0.6)
            )
        for link in rng.sample(links, len(links) // 3):
            link.enabled = not link.enabled
        wall.move_to((rng.randrange(30) * TILE, rng.randrange(45) * TILE - 1, 20 * TILE, 2))
        for _ in range(turn % 3 * 10):
            world.update(1 / 60)
        walks = [mesh.find_paths(points, goal, links=False) for goal in points]
        least = least_by_links([[path.cost if path else math.inf for path in row] for row in walks], links)
        for one in range(len(points) - 4, len(points)):
            for paths, expected in [
                ([mesh.find_path(points[one], goal) for goal in points], least[one]),
                (mesh.find_paths(points[one], points), least[one]),
                (mesh.find_paths(points, points[one]), least[:, one]),
                ([mesh.find_nearest(points[one], points[:-4])], [least[one, :-4].min()]),
            ]:
                found = [path.cost if path else math.inf for path in paths]
                assert found == pytest.approx(list(expected), rel=0.01 if has_terrain else 1e-6)
                for path in filter(None, paths):
                    for at, link in path.links.items():
                        ends = path.points[at], path.points[at + 1]
                        assert ends == (link.a, link.b) or (link.two_way and ends == (link.b, link.a))


@pytest.mark.heavy
def test_many_ladders_add_little_work_while_they_are_switched():
    blocked = maps.rooms(120)
    links, pairs = ladders(blocked, 100), trips(blocked, 100)
    plain = steps_of(trinav.NavMesh(trinav.Level.from_array(blocked, TILE), 5), pairs)
    mesh, steps = trinav.NavMesh(trinav.Level.from_array(blocked, TILE, links=links), 5), 0
    for link, pair in zip(links, pairs, strict=True):
        link.enabled = False
        steps += steps_of(mesh, [pair])
        link.enabled = True
    assert steps < 5 * plain
