"""Meshes for upright boxes."""

import pytest

import trinav

from ..oracle import VisibilityGraph, lengths_found, points_on
from .scene_oracle import EditedWorld, floor_for_box


@pytest.mark.parametrize("seed", range(12))
def test_paths_are_the_shortest_for_the_box_among_slanted_walls_and_after_edits(seed):
    scene = EditedWorld(seed, 6)
    size = (scene.rng.uniform(0.5, 9), scene.rng.uniform(0.5, 9))
    scene.add_door("gate")
    mesh = trinav.NavMesh(scene.world._zone.scene, size=size)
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
