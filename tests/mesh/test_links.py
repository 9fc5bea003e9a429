import itertools
import math
import random

import numpy as np
import pytest
import shapely

import trinav

from ..oracle import VisibilityGraph, points_on, tile_level
from ..scenes import Scene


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
    least = VisibilityGraph(floor).lengths(points, points)
    links = [
        trinav.Link(points[n], points[n + 1], rng.choice([0, 5, 40]), n % 4 == 0) for n in range(0, 12, 2)
    ]
    for number, link in enumerate(links):
        for a, b in [(2 * number, 2 * number + 1), (2 * number + 1, 2 * number)][: 1 + link.two_way]:
            least[a, b] = min(least[a, b], link.cost)
    for middle in range(len(points)):
        least = np.minimum(least, least[:, [middle]] + least[[middle]])
    mesh = trinav.NavMesh(trinav.Level.from_polygons(floor, links=links))
    for row, column in itertools.product(range(8, 22), repeat=2):
        path = mesh.find_path(points[row], points[column])
        assert (path.cost if path else math.inf) == pytest.approx(least[row, column], abs=1e-5)
        if path:
            assert path.cost == pytest.approx(path.length + sum(link.cost for link in path.links.values()))
    for row in range(12, 17):
        path = mesh.find_nearest(points[row], points[17:])
        assert (path.cost if path else math.inf) == pytest.approx(least[row, 17:].min(), abs=1e-5)
