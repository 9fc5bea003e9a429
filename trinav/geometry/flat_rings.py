"""The rings of an area as flat arrays, with no shapely object for each: a large level has thousands."""

from __future__ import annotations

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from .._core.buffers import Floats, Ints, as_floats, as_ints, ints


def rings_of(area: BaseGeometry) -> tuple[Floats, Ints]:
    """x and y of each vertex, with no ring's first one repeated; and for each ring, the vertex after its last."""
    xy = as_floats(shapely.get_coordinates(area))
    ends = ints(len(xy) // 8 + 1)
    count = _open_rings(xy, ends)
    if count > 0:
        return xy[: 2 * ends[count - 1]], ends[:count]
    points, ring = shapely.get_coordinates(shapely.get_rings(shapely.get_parts(area)), return_index=True)
    is_kept = np.diff(ring, append=-1) == 0
    return as_floats(points[is_kept]), as_ints(np.cumsum(np.unique(ring[is_kept], return_counts=True)[1]))


def successors(ends: Ints) -> Ints:
    """For each vertex, the next one of its ring."""
    last = np.asarray(ends) - 1
    after = np.arange(1, last[len(last) - 1] + 2, dtype=np.intc)
    after[last] = np.concatenate([[0], last[: len(last) - 1] + 1])
    return as_ints(after)


def _open_rings(xy: Floats, ends: Ints) -> int:
    """A ring ends where its first point comes again. Gives their number, or 0 if repeated points leave a doubt."""
    count = kept = first = 0
    x = y = 0.0
    for at in range(0, len(xy), 2):
        if count + kept == 0 or xy[at] != x or xy[at + 1] != y:
            if kept == first:
                x, y = xy[at], xy[at + 1]
            xy[2 * kept], xy[2 * kept + 1] = xy[at], xy[at + 1]
            kept += 1
        elif kept - first < 3:
            return 0
        else:
            first = ends[count] = kept
            count += 1
    return count if kept == first else 0
