"""A level's floor as the mesh's own editor triangulates it."""

import numpy as np
import pytest
import shapely

import trinav
from trinav._core.job import Job, finish
from trinav.mesh.build.triangulate import triangulate_in_slices
from trinav.mesh.build.triangulators import choose_triangulator

from ...oracle import polygon_level, tile_level
from .test_painting import assert_sound


def floor_of(mesh):
    corners = np.reshape(mesh.pixels, (-1, 2))[np.reshape(mesh.origin, (-1, 3))[np.flatnonzero(mesh.kind)]]
    return shapely.polygons(corners)


@pytest.mark.parametrize("make", [polygon_level, tile_level])
@pytest.mark.parametrize("seed", range(8))
def test_the_triangles_cover_just_the_floor_and_need_no_library(make, seed):
    level = make(seed)
    mesh = finish(triangulate_in_slices(level, None))
    assert_sound(mesh)
    triangles = floor_of(mesh)
    assert shapely.area(triangles).sum() == pytest.approx(level.walkable.area, rel=1e-6)
    assert shapely.covers(level.walkable.buffer(1e-4), triangles).all()


def test_a_wall_that_is_thinner_than_the_lattice_stays():
    level = trinav.Level(shapely.box(0, 0, 100, 100) - shapely.box(50, 10, 50 + 1e-9, 90))
    mesh = finish(triangulate_in_slices(level, choose_triangulator(None)))
    assert not shapely.intersects_xy(floor_of(mesh), 50, 50).any()


@pytest.mark.heavy
def test_no_slice_is_long():
    level = trinav.Level.from_array(np.random.default_rng(0).random((200, 200)) < 0.06, 16)
    job, slices = Job(triangulate_in_slices(level, None)), []
    while not job.done:
        slices.append(job.advance(1))
    assert max(slices) < 2000 < sum(slices) / 20
