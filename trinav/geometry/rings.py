"""Areas taken apart into flat arrays of vertices, for NumPy to work on, and put together again."""

from __future__ import annotations

from typing import Any

import numpy as np
import shapely
from numpy.typing import ArrayLike, NDArray

#: An array of shapely geometries.
Geometries = NDArray[np.object_]


class Rings:
    """The vertices of polygons and multipolygons, ring after ring, with no ring's first one repeated."""

    def __init__(self, areas: ArrayLike) -> None:
        self._count = len(np.asarray(areas))
        parts, self._area_of_part = shapely.get_parts(areas, return_index=True)
        rings, self._part_of_ring = shapely.get_rings(parts, return_index=True)
        points, ring = shapely.get_coordinates(rings, return_index=True)
        is_open = np.diff(ring, append=-1) == 0
        #: (n, 2), and the number of each one's ring.
        self.points: NDArray[np.float64] = points[is_open]
        self.ring: NDArray[np.intp] = ring[is_open]

    @property
    def area(self) -> NDArray[np.intp]:
        """The number of each vertex's area."""
        numbers: NDArray[np.intp] = self._area_of_part[self._part_of_ring[self.ring]]
        return numbers

    def following(self) -> NDArray[np.intp]:
        """The number of the vertex after each, around its ring."""
        following = np.arange(1, len(self.ring) + 1)
        following[np.diff(self.ring, append=-1) != 0] = np.flatnonzero(np.diff(self.ring, prepend=-1))
        return following

    def leaving(self) -> NDArray[np.float64]:
        """The vector from each vertex to the next."""
        return np.asarray(self.points[self.following()] - self.points)

    def keep(self, chosen: NDArray[np.bool_]) -> None:
        """Drops the other vertices, but for those of a ring that would be left with fewer than three."""
        chosen = chosen | (np.bincount(self.ring, chosen) < 3)[self.ring]
        self.points, self.ring = self.points[chosen], self.ring[chosen]

    def drop_repeats(self) -> None:
        self.keep(np.asarray(self.leaving().any(axis=1)))

    def areas(self) -> Geometries:
        """A multipolygon, or a polygon if it has just one part, for each area that was given."""
        rings = shapely.linearrings(self.points, indices=self.ring)
        filled, part = np.unique(self._part_of_ring, return_inverse=True)
        parts, area = shapely.polygons(rings, indices=part), self._area_of_part[filled]
        areas: Geometries = np.full(self._count, shapely.Polygon())
        is_alone = np.bincount(area)[area] == 1
        areas[area[is_alone]] = parts[is_alone]
        if not is_alone.all():
            shapely.multipolygons(parts[~is_alone], indices=area[~is_alone], out=areas)
        return areas


def as_complex(points: NDArray[np.float64]) -> NDArray[Any]:
    """Each point as one number, which NumPy can sort and compare."""
    return np.ascontiguousarray(points).view(np.complex128)[:, 0]
