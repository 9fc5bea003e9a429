"""Draws what paths are found on: a level or a mesh."""

from __future__ import annotations

import itertools
import math
from typing import Any

import numpy as np
import pygame
import shapely

from .._core.arguments import PointLike
from ..level import Level
from ..mesh.navmesh import NavMesh
from ..world.world import World
from .view import Color, View


def draw_level(
    surface: pygame.Surface,
    level: Level | World,
    offset: PointLike = (0, 0),
    zoom: float = 1,
    *,
    floor: Color = (222, 216, 200),
    wall: Color = (58, 62, 78),
    terrain: Color = (150, 178, 128),
    link: Color = (170, 90, 200),
    obstacle: Color = (176, 112, 56),
    forbidden: Color = (111, 127, 159),
    platform: Color = (138, 128, 112),
    ladder: Color = (227, 192, 120),
) -> None:
    """Draws the floor, walls, terrain, platforms, ladders, links and closed doors. A World shows its edits too."""
    view = View(surface, offset, zoom)
    if isinstance(level, World):
        floors = list(level.floors)
        blocking = [door.shape for door in level.doors.values() if not door.is_open]
        blocking += [each.shape for each in level.obstacles]
        terrains: list[Any] = [*level.level.terrain, *level.terrain]
        links = level.links
        platforms, ladders = [each.shape for each in level.platforms], [each.shape for each in level.ladders]
        level = level.level
    elif isinstance(level, Level):
        floors, platforms, ladders = [], [], []
        blocking = [door.shape for door in level.doors if not door.is_open]
        blocking += [each.shape for each in level.removables]
        terrains, links = list(level.terrain), level.links
    else:
        raise TypeError(f"level must be a trinav.Level or a trinav.World, not {level!r}")
    frame = shapely.box(*level.bounds)
    view.fill(floor, [frame])
    for is_forbidden, run in itertools.groupby(terrains, lambda each: each.cost == math.inf):
        view.fill(forbidden if is_forbidden else terrain, [each.shape for each in run])
    view.fill_around(wall, frame, [level.walkable])
    view.fill(floor, floors)
    view.fill(obstacle, blocking)
    view.fill(ladder, [*level.ladders, *ladders])
    view.fill(platform, [*level.platforms, *platforms])
    for each in links:
        if each.enabled:
            view.line(link, each.a, each.b, 1)
            view.circle(link, each.a, 5, 2)
            view.circle(link, each.b, 5, 2 if each.two_way else 0)


def draw_mesh(
    surface: pygame.Surface,
    mesh: NavMesh,
    offset: PointLike = (0, 0),
    zoom: float = 1,
    *,
    color: Color = (70, 130, 190),
) -> None:
    """Draws the edges of the mesh's triangles."""
    view = View(surface, offset, zoom)
    if not isinstance(mesh, NavMesh):
        raise TypeError(f"mesh must be a trinav.NavMesh, such as world.navmesh(radius), not {mesh!r}")
    shown = _triangles_in(view, mesh)
    pixels = view.pixels(shown)
    is_huge = (np.abs(pixels) > 1 << 13).any(axis=(1, 2))
    color = pygame.Color(color)
    for triangle in pixels[~is_huge].tolist():
        pygame.draw.lines(surface, color, True, triangle)
    for triangle in shown[is_huge].tolist():
        for corner in range(3):
            view.line(color, triangle[corner - 1], triangle[corner], 1)


def _triangles_in(view: View, mesh: NavMesh) -> Any:
    """Those of `mesh.triangles` that are in view, with no look at the rest."""
    contexts = mesh._contexts
    with contexts.scene.lock:
        filtered = contexts.context(contexts.usual_filter, False).filtered
        whole, lattice = filtered.mesh, filtered.mesh.lattice
        corners = lattice.to_units(np.array([[view.left, view.top], [view.right, view.bottom]]))
        box = corners.clip(1, (lattice.width - 1, lattice.height - 1)).astype(np.int64)
        found = np.array(sorted(whole.triangles_in(*box.ravel().tolist())), np.intp)
        found = found[np.isfinite(np.asarray(filtered.weights))[np.asarray(whole.kind)[found]]]
        return np.reshape(whole.pixels, (-1, 2))[np.reshape(whole.origin, (-1, 3))[found]]
