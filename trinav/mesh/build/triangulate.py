"""Triangulates a whole floor."""

from __future__ import annotations

import numpy as np
import shapely

from ...scene.query_filter import BLOCKED, PLAIN
from ..data.lattice import Lattice
from ..data.triangulation import Triangulation
from .constrained_triangulation import ConstrainedTriangulation, snap_round
from .offset_outline import Outline
from .triangulators import Triangulator


def triangulate(floor: Outline, lattice: Lattice, triangulator: Triangulator) -> tuple[Triangulation, bool]:
    """The triangulation of a floor, and whether some wall in it was too thin to outlast the rounding."""
    frame = shapely.box(0, 0, lattice.width, lattice.height).exterior
    rings = (
        [] if floor.is_empty else shapely.linestrings(lattice.to_units(floor.points), indices=floor.ring_of)
    )
    cdt = ConstrainedTriangulation(snap_round(shapely.multilinestrings([frame, *rings])), triangulator)
    kinds = np.where(floor.covers(lattice.to_pixels(cdt.samples())), PLAIN, BLOCKED)
    mesh = Triangulation(lattice)
    order = np.argsort(kinds[cdt.region] == BLOCKED, kind="stable")  # the floor first, close in memory
    edges = (3 * order[:, None] + np.arange(3)).ravel()
    edge_of = np.full(len(edges) + 1, -1)  # the last is for the twin -1
    edge_of[edges] = np.arange(len(edges))
    pixels = lattice.restore(cdt.xy, floor.points)
    mesh.fill(cdt.xy, pixels, cdt.origin[edges], edge_of[cdt.twin[edges]], kinds[cdt.region[order]])
    return mesh, bool((cdt.beside_segments(kinds, -1) == PLAIN).all(axis=1).any())
