"""Where a body goes when an obstacle lands on it."""

from __future__ import annotations

import math

import shapely

from ..mesh.navmesh import NavMesh
from ..points import Point
from ..scene import Scene, TerrainCosts


def way_out(scene: Scene, mesh: NavMesh, point: Point, terrain: TerrainCosts | None) -> Point | None:
    """The nearest place to stand that is not behind a wall, or failing that the nearest of all."""
    nearest = mesh.nearest(point, terrain=terrain)
    # Both points are a radius from any wall, so a wall fits between them only if they are two radii apart.
    if nearest is None or (distance := math.dist(point, nearest)) <= 2 * mesh.radius:
        return nearest
    shapely.prepare(scene.level.walkable)
    if scene.level.walkable.covers(shapely.LineString([point, nearest])):
        return nearest
    centre = shapely.Point(point)
    for reach in (2 * distance, 8 * distance, 32 * distance):
        bounds = (point[0] - reach, point[1] - reach, point[0] + reach, point[1] + reach)
        rooms = shapely.get_parts(scene.floor_within(bounds).buffer(-0.99 * mesh.radius))
        if not len(rooms):
            break
        blocked = shapely.union_all(scene.obstacles.near(bounds)).buffer(mesh.radius)
        free = min(rooms, key=centre.distance).difference(blocked)
        if not free.is_empty:
            return mesh.nearest(shapely.shortest_line(free, centre).coords[0], terrain=terrain)
    return nearest
