"""The union of some triangles, against shapely's."""

import numpy as np
import pytest
import shapely

from trinav.mesh.build.triangulate import triangulate
from trinav.mesh.build.triangulators import choose_triangulator
from trinav.mesh.query.triangle_union import TriangleUnion

from ...oracle import polygon_level, tile_level


@pytest.mark.parametrize("make", [polygon_level, tile_level])
@pytest.mark.parametrize("share", [0, 0.3, 0.7, 0.9, 1])
def test_any_choice_of_triangles_gives_a_valid_area_with_its_pinches_and_holes(make, share):
    mesh = triangulate(make(1), choose_triangulator(None))
    floor = np.flatnonzero(mesh.kind).astype(np.intc)
    chosen = floor[np.random.default_rng(0).random(len(floor)) < share]
    corners = mesh.lattice.to_pixels(np.reshape(mesh.xy, (-1, 2))[np.reshape(mesh.origin, (-1, 3))[chosen]])
    area, expected = TriangleUnion(mesh).of(chosen), shapely.union_all(shapely.polygons(corners))
    assert area.is_valid
    assert area.symmetric_difference(expected).area < 1e-9
    assert area.length == pytest.approx(expected.length)
