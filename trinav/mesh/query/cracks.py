"""Finds where a line slips between two walls that are close together."""

from __future__ import annotations

import math
from itertools import pairwise

import numpy as np
import shapely

from ..._core.arguments import Point
from ..data.filtered_mesh import FilteredMesh
from .move_along_surface import SurfaceMover

#: A gap counts as narrower than another if it is below this share of it, so that a corridor is not its own crack.
_NARROWER = 0.99


def passes_a_crack(bare: FilteredMesh, way: list[Point], radius: float) -> bool:
    """Whether a walk passes a gap that is narrower than the room at its start, counted up to `radius` each way."""
    mover = SurfaceMover(bare)
    length = sum(math.dist(a, b) for a, b in pairwise(way))
    count = mover.walls_near(-1, *way[0], length + 2 * radius)
    if not (count and length):
        return False
    line, walls = (
        shapely.LineString(way),
        shapely.linestrings(np.reshape(mover.walls[: 4 * count], (-1, 2, 2))),
    )
    room = 2 * _NARROWER * min(shapely.distance(shapely.Point(way[0]), walls).min(), radius)
    walls = walls[shapely.dwithin(line, walls, room)]
    ones, others = shapely.STRtree(walls).query(walls, "dwithin", room)
    gaps = shapely.shortest_line(walls[ones], walls[others])
    gaps = gaps[(shapely.length(gaps) > 0) & shapely.intersects(gaps, line)]
    # Two walls that face away from each other are the sides of one thin thing, and a short wall joins two others.
    middles = shapely.centroid(gaps)
    is_clear = shapely.distance(middles, shapely.multilinestrings(walls)) > shapely.length(gaps) / 4
    return any(mover.locate(-1, x, y) >= 0 for x, y in shapely.get_coordinates(middles[is_clear]).tolist())
