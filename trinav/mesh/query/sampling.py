"""Snapshot: a mesh's open triangles at one moment, for drawing and for picking random places."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import cached_property

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from ..._core.arguments import Point
from ...geometry.parts import Bounds
from ...geometry.repair import repaired
from ..data.filtered_mesh import FilteredMesh
from ..data.lattice import Array
from .point_location import Location
from .triangle_union import TriangleUnion


def try_points(location: Location, bounds: Bounds, draw: Callable[[], float]) -> Point | None:
    """The first of a few random points in a box that is a place to stand, or None."""
    left, top, right, bottom = bounds
    for _ in range(48):
        point = (left + float(draw()) * (right - left), top + float(draw()) * (bottom - top))
        if location.put(point):
            return point
    return None


class Snapshot:
    """Holds `triangles`, a read-only (n, 3, 2) array in pixels, and works out the rest when asked."""

    def __init__(self, filtered: FilteredMesh) -> None:
        is_open = np.isfinite(np.asarray(filtered.weights))[np.asarray(filtered.mesh.kind)]
        corners = np.asarray(filtered.mesh.origin).reshape(-1, 3)[is_open]
        self.triangles: Array = np.asarray(filtered.mesh.pixels).reshape(-1, 2)[corners]
        self.triangles.flags.writeable = False
        self._mesh, self._is_open = filtered.mesh, is_open

    @cached_property
    def outline(self) -> BaseGeometry:
        if not len(self.triangles):
            return shapely.Polygon()
        # Only on the lattice are the triangles sure not to overlap.
        lattice, corners = self._mesh.lattice, self.triangles.reshape(-1, 2)
        union = TriangleUnion(self._mesh).of(np.flatnonzero(self._is_open).astype(np.intc).data)
        union = union.geoms[0] if len(union.geoms) == 1 else union
        return repaired(
            shapely.transform(union, lambda points: lattice.restore(lattice.nearest(points), corners))
        )

    def random_point(self, draw: Callable[[], float]) -> Point:
        """A point with equal areas equally likely, given a source of numbers from 0 to 1."""
        row = self._running_areas.searchsorted(draw() * self._running_areas[-1])
        (ax, ay), (bx, by), (cx, cy) = self.triangles[row].tolist()
        away, across = math.sqrt(draw()), float(draw())
        return (ax + away * (bx - ax + across * (cx - bx)), ay + away * (by - ay + across * (cy - by)))

    @cached_property
    def _running_areas(self) -> Array:
        (ax, ay), (bx, by) = (self.triangles[:, 1:] - self.triangles[:, :1]).transpose(1, 2, 0)
        return np.cumsum(np.abs(ax * by - ay * bx))
