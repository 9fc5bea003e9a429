"""The integer lattice that a mesh lives on, so that every orientation test is exact."""

from __future__ import annotations

import math
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ...geometry.parts import Bounds

Array: TypeAlias = NDArray[Any]

#: Lattice units along the longer side of a level, at most. With the frame around it, a coordinate stays under 2**30,
#: and a cross product fits in 64 bits.
UNITS = 2**28

#: Things that are nearer than this many units count as touching. It absorbs the rounding to the lattice.
EPSILON = 4.0


class Lattice:
    """Maps pixels to lattice units. A unit is a power of two, so whole pixels and their halves are lattice points.

    Point (0, 0) is the corner of a frame that lies one level's length outside the level on every side.
    """

    def __init__(self, bounds: Bounds) -> None:
        left, top, right, bottom = bounds
        #: The longer side of the level, in pixels.
        self.extent = max(right - left, bottom - top)
        resolution = 4 * math.ulp(max(map(abs, bounds)) + self.extent)
        self.unit = 2.0 ** math.ceil(math.log2(max(self.extent / UNITS, resolution)))
        margin = self.extent + 16 * self.unit
        self.left = math.floor((left - margin) / self.unit) * self.unit
        self.top = math.floor((top - margin) / self.unit) * self.unit
        #: The frame's size in lattice units.
        self.width = math.ceil((right + margin - self.left) / self.unit)
        self.height = math.ceil((bottom + margin - self.top) / self.unit)
        #: The level's bounds in lattice units, as two corners.
        self.level_box = self.nearest(np.reshape(bounds, (2, 2)))

    def to_units(self, pixels: Array) -> Array:
        """Points, with x and y on the last axis, in lattice units but not rounded."""
        return np.asarray((pixels - np.array([self.left, self.top])) / self.unit)

    def nearest(self, pixels: Array) -> Array:
        """The nearest lattice points, rounded as GEOS rounds."""
        return np.asarray(np.floor(self.to_units(pixels) + 0.5).astype(np.int64))

    def to_pixels(self, units: Array) -> Array:
        return np.asarray(units * self.unit + np.array([self.left, self.top]))

    def restore(self, units: Array, originals: Array) -> Array:
        """Lattice points in pixels. One that came from a point in `originals` gets that point's own digits."""
        pixels = self.to_pixels(units)
        source = look_up(keys_of(units), keys_of(self.nearest(originals)))
        pixels[source >= 0] = originals[source[source >= 0]]
        return pixels


def keys_of(pairs: Array) -> Array:
    """One integer for each pair of 32-bit integers on the last axis."""
    return np.asarray((pairs[..., 0].astype(np.int64) << 32) + pairs[..., 1])


def look_up(wanted: Array, keys: Array) -> Array:
    """Where each wanted key is in `keys`, or -1."""
    if not len(keys):
        return np.full(len(wanted), -1)
    order = np.argsort(keys, kind="stable")
    found = order[np.searchsorted(keys[order], wanted).clip(max=len(keys) - 1)]
    return np.where(keys[found] == wanted, found, -1)
