"""ConstrainedTriangulation: lines turned into triangles, in NumPy arrays, before they join a mesh."""

from __future__ import annotations

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from ..._core.buffers import as_ints
from ...geometry.parts import edges_of
from ..data.lattice import Array, keys_of, look_up
from ..data.triangulation import label_regions
from .triangulators import Triangulator


def snap_round(points: Array, ring_of: Array, shape: BaseGeometry) -> Array:
    """A shape's rings, in lattice units, as (n, 2, 2) segments between lattice points that meet only at their ends."""
    segments = points[np.flatnonzero(ring_of[:-1] == ring_of[1:])[:, None] + np.arange(2)]
    is_upright = (segments[:, 0] == segments[:, 1]).sum(axis=1) == 1
    # Rings of tiles need no rounding, and can touch only at their corners.
    if not (is_upright.all() and (points == np.floor(points)).all() and shape.is_valid):
        lines = shapely.multilinestrings(shapely.linestrings(points, indices=ring_of))
        segments = edges_of(shapely.get_parts(shapely.union_all(lines, grid_size=1)))
    return np.asarray(segments.astype(np.int64))


def ends_of(origin: Array) -> Array:
    """The two vertices of each half-edge, as an (n, 2) array."""
    return np.stack([origin, origin.reshape(-1, 3)[:, [1, 2, 0]].ravel()], axis=1)


def pair_up(keys: Array) -> Array:
    """For each key, where the one other key that equals it is, or -1."""
    order = np.argsort(keys)
    same = np.flatnonzero(keys[order[:-1]] == keys[order[1:]])
    twin = np.full(len(keys), -1)
    twin[order[same]], twin[order[same + 1]] = order[same + 1], order[same]
    return twin


class ConstrainedTriangulation:
    """A constrained triangulation of segments, which divide it into regions.

    The arrays mean what those of `Triangulation` do.
    """

    def __init__(self, segments: Array, triangulator: Triangulator) -> None:
        points = segments.reshape(-1, 2)
        _, firsts, numbers = np.unique(_locality(points), return_index=True, return_inverse=True)
        self.xy: Array = points[firsts]
        pairs = numbers.reshape(-1, 2)
        triangles = triangulator(self.xy, pairs).astype(np.intc)
        self.origin: Array = triangles[np.argsort(triangles.min(axis=1), kind="stable")].ravel()
        ends = ends_of(self.origin)
        self.twin = pair_up(keys_of(np.stack([np.minimum(*ends.T), np.maximum(*ends.T)], axis=1)))
        #: For each segment, the half-edges that run with it and against it; -1 where that side is outside.
        self.sides = look_up(keys_of(np.stack([pairs, pairs[:, ::-1]], axis=1)).ravel(), keys_of(ends))
        self.sides = self.sides.reshape(-1, 2)
        is_wall = self.twin < 0
        is_wall[self.sides[self.sides >= 0]] = True
        #: For each triangle, its region.
        self.region: Array = np.asarray(label_regions(as_ints(self.twin), as_ints(is_wall, np.uint8)))

    def samples(self) -> Array:
        """A point deep inside each region: the centre of the largest circle in any of its triangles."""
        x, y = self.xy[self.origin].astype(float).reshape(-1, 3, 2).T
        run, rise = x[[1, 2, 0]] - x[[2, 0, 1]], y[[1, 2, 0]] - y[[2, 0, 1]]
        facing = np.sqrt(run * run + rise * rise)  # the side that faces each vertex
        perimeter = facing.sum(axis=0)
        depth = (run[0] * rise[1] - run[1] * rise[0]) / perimeter
        deepest = np.full(self.region.max() + 1, -np.inf)
        np.maximum.at(deepest, self.region, depth)
        chosen = np.empty(len(deepest), int)
        winners = np.flatnonzero(depth == deepest[self.region])
        chosen[self.region[winners]] = winners
        shares = facing[:, chosen] / perimeter[chosen]
        return np.stack([(x[:, chosen] * shares).sum(axis=0), (y[:, chosen] * shares).sum(axis=0)], axis=1)

    def beside_segments(self, of_region: Array, outside: int) -> Array:
        """A value for each region, as it is on the left and on the right of each segment."""
        return np.where(self.sides >= 0, of_region[self.region[self.sides // 3]], outside)


def _locality(points: Array) -> Array:
    """A distinct key for each point, in strips across the map, so that neighbours lie close in memory."""
    shift = 28 - max(0, (len(points).bit_length() - 7) // 2)
    x, y = points[:, 0], points[:, 1]
    return np.asarray(((y >> shift) << (shift + 32)) + (x << shift) + (y & ((1 << shift) - 1)))
