"""Triangulates a level's floor, with one of the libraries. All else is painted into that."""

from __future__ import annotations

import copy

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from ...level import Level
from ...scene.query_filter import BLOCKED, PLAIN
from ..data.lattice import Lattice
from ..data.triangulation import Triangulation
from .constrained_triangulation import ConstrainedTriangulation, snap_round
from .triangulators import Triangulator


def triangulate(level: Level, triangulator: Triangulator) -> Triangulation:
    """If a wall is too thin to outlast the rounding to the lattice, all walls are made slightly thicker."""
    lattice = Lattice(shapely.total_bounds([shapely.box(*level.bounds), level.walkable]).tolist())
    mesh, lost_a_wall = _triangulate(level.walkable, lattice, triangulator)
    if lost_a_wall:
        floor = level.walkable.buffer(-3 * lattice.unit, join_style="mitre", mitre_limit=1.2)
        mesh, _ = _triangulate(floor, lattice, triangulator)
    return mesh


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
