"""Triangulates a level's floor: at once with one of the libraries, or in slices. All else is painted into that."""

from __future__ import annotations

import copy

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from ..._core.job import STRIDE, Work
from ...geometry.flat_rings import rings_of
from ...level import Level
from ...scene.query_filter import BLOCKED, PLAIN
from ..data.lattice import Lattice
from ..data.triangulation import Triangulation
from .compaction import compacted
from .constrained_triangulation import ConstrainedTriangulation, snap_round
from .ring_inserter import RingInserter
from .triangulators import Triangulator

#: Reading this many coordinates from shapely takes about a step.
_COORDINATES_A_STEP = 16


def triangulate(level: Level, triangulator: Triangulator) -> Triangulation:
    """If a wall is too thin to outlast the rounding to the lattice, all walls are made slightly thicker."""
    lattice = _lattice_for(level)
    mesh, lost_a_wall = _triangulate(level.walkable, lattice, triangulator)
    return _with_thicker_walls(level, lattice, triangulator) if lost_a_wall else mesh


def triangulate_in_slices(level: Level, triangulator: Triangulator) -> Work[Triangulation]:
    """The same floor as `triangulate` gives. It uses the library only for a level with such thin walls."""
    lattice, (xy, ends) = _lattice_for(level), rings_of(level.walkable)
    inserter = RingInserter(lattice, xy, ends)
    yield STRIDE + len(xy) // _COORDINATES_A_STEP
    for stage in inserter.insert_vertices, inserter.insert_segments, inserter.fill:
        while used := stage(STRIDE):
            yield used
    if inserter.has_lost_a_wall():
        return _with_thicker_walls(level, lattice, triangulator)
    return (yield from compacted(inserter.mesh))


def _lattice_for(level: Level) -> Lattice:
    return Lattice(shapely.total_bounds([shapely.box(*level.bounds), level.walkable]).tolist())


def _with_thicker_walls(level: Level, lattice: Lattice, triangulator: Triangulator) -> Triangulation:
    floor = level.walkable.buffer(-3 * lattice.unit, join_style="mitre", mitre_limit=1.2)
    return _triangulate(floor, lattice, triangulator)[0]


def _triangulate(
    floor: BaseGeometry, lattice: Lattice, triangulator: Triangulator
) -> tuple[Triangulation, bool]:
    frame = shapely.box(0, 0, lattice.width, lattice.height).exterior
    rings = shapely.get_rings(shapely.get_parts(shapely.orient_polygons(floor)))
    points, ring_of = shapely.get_coordinates(rings, return_index=True)
    units = np.concatenate([frame.coords, lattice.to_units(points)])
    segments = snap_round(units, np.concatenate([[0] * len(frame.coords), ring_of + 1]), floor)
    cdt = ConstrainedTriangulation(segments, triangulator)
    samples = lattice.to_pixels(cdt.samples())
    floor = copy.copy(floor)  # preparing takes memory, which the level should not keep
    shapely.prepare(floor)
    kinds = np.where(shapely.contains_xy(floor, samples), PLAIN, BLOCKED)
    mesh = Triangulation(lattice)
    order = np.argsort(kinds[cdt.region] == BLOCKED, kind="stable")  # the floor first, close in memory
    edges = (3 * order[:, None] + np.arange(3)).ravel()
    edge_of = np.full(len(edges) + 1, -1)  # the last is for the twin -1
    edge_of[edges] = np.arange(len(edges))
    pixels = lattice.restore(cdt.xy, points)
    mesh.fill(cdt.xy, pixels, cdt.origin[edges], edge_of[cdt.twin[edges]], kinds[cdt.region[order]])
    list(mesh.seed_in_bands())
    return mesh, bool((cdt.beside_segments(kinds, -1) == PLAIN).all(axis=1).any())
