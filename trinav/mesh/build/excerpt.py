"""Copies the triangles at a box into a small mesh, for work that would take too long on the whole of a large one."""

from __future__ import annotations

from functools import cache

import numpy as np

from ...geometry.parts import Bounds
from ...scene.query_filter import BLOCKED
from ..data.codes import ROCK
from ..data.lattice import Array, keys_of, look_up
from ..data.triangulation import Triangulation
from .constrained_triangulation import ConstrainedTriangulation, pair_up
from .triangulators import choose_triangulator

#: Choosing one looks at the disk.
_triangulator = cache(lambda: choose_triangulator(None))


def excerpt(mesh: Triangulation, box: Bounds) -> tuple[Triangulation, Array]:
    """A mesh of the triangles that touch the box, with rock in the rest of the frame; and its *rim*.

    That is the half-edges of `mesh` along which it was cut out, with the excerpt on their left.
    """
    triangles = np.sort(np.fromiter(mesh.triangles_at(box), np.intp))
    edges = (3 * triangles[:, None] + np.arange(3)).ravel()
    origin, twin = np.asarray(mesh.origin)[edges], np.asarray(mesh.twin)[edges]
    beyond = _places(twin // 3, triangles, len(mesh.kind))
    inner_twin = np.where(beyond >= 0, 3 * beyond + twin % 3, -1)
    is_rim = (twin >= 0) & (inner_twin < 0)
    if not is_rim.any():
        return mesh, edges[is_rim]
    vertices = np.sort(origin)
    vertices = vertices[np.diff(vertices, prepend=-1) > 0]
    origin = _places(origin, vertices, len(mesh.leaving))
    xy = np.asarray(mesh.xy).reshape(-1, 2).take(vertices, axis=0)
    pixels = np.asarray(mesh.pixels).reshape(-1, 2).take(vertices, axis=0)
    slack = np.asarray(mesh.slack)[vertices]
    slack[origin[is_rim]] = 0  # so that painting never moves the rim

    frame = np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * (mesh.lattice.width, mesh.lattice.height)
    outer = origin[inner_twin < 0]
    corners = frame[look_up(keys_of(frame), keys_of(xy[outer])) < 0]
    rock = _beyond(xy[_ends(origin, np.flatnonzero(is_rim))], frame)
    outer = np.concatenate([outer, len(xy) + np.arange(len(corners))])
    xy = np.concatenate([xy, corners])
    origin = np.concatenate([origin, outer[look_up(keys_of(rock), keys_of(xy[outer]))]])
    twin = np.concatenate([inner_twin, np.full(len(rock), -1)])
    loose = np.flatnonzero(twin < 0)
    partner = pair_up(keys_of(np.sort(_ends(origin, loose))))
    twin[loose] = np.where(partner >= 0, loose[partner], -1)

    other = Triangulation(mesh.lattice)
    other.fill(
        xy,
        np.concatenate([pixels, mesh.lattice.to_pixels(corners)]),
        origin,
        twin,
        np.concatenate([np.asarray(mesh.kind)[triangles], np.full(len(rock) // 3, BLOCKED)]),
    )
    np.asarray(other.paint)[:] = ROCK
    np.asarray(other.paint)[: len(triangles)] = np.asarray(mesh.paint)[triangles]
    np.asarray(other.slack)[: len(slack)] = slack
    other.seed_on_demand(box)
    return other, edges[is_rim]


def _places(wanted: Array, numbers: Array, limit: int) -> Array:
    """Where each wanted number is among some distinct ones below the limit, or -1. It takes no pass over them all."""
    table = np.empty(limit, np.intc)
    table[numbers] = np.arange(len(numbers))
    places = table[wanted].clip(0, len(numbers) - 1)
    return np.where(numbers[places] == wanted, places, -1)


def _ends(origin: Array, edges: Array) -> Array:
    """The two vertices of each of those half-edges."""
    return np.stack([origin[edges], origin[edges - edges % 3 + (edges + 1) % 3]], axis=1)


def _beyond(rim: Array, frame: Array) -> Array:
    """Triangles that fill the frame on the right of the rim's segments, as x and y of one corner after another."""
    sides = np.stack([frame, frame[[1, 2, 3, 0]]], axis=1)
    cdt = ConstrainedTriangulation(np.concatenate([rim, sides]), _triangulator())
    is_beyond = np.zeros(len(cdt.region), bool)
    is_beyond[cdt.region[cdt.sides[: len(rim), 1] // 3]] = True
    return np.asarray(cdt.xy[cdt.origin[np.repeat(is_beyond[cdt.region], 3)]])
