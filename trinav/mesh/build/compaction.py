"""Renumbers a painted mesh so that the floor comes first and neighbours lie close in memory, which speeds queries."""

from __future__ import annotations

import numpy as np

from ..._core.job import STRIDE, Work
from ...scene.query_filter import PLAIN
from ..data.lattice import Array
from ..data.triangulation import Triangulation


def compacted(mesh: Triangulation) -> Work[Triangulation]:
    """An equal mesh with no dead slots. The mesh must not be edited meanwhile."""
    xy, corners = np.asarray(mesh.xy).reshape(-1, 2), np.asarray(mesh.origin).reshape(-1, 3)
    steps = 1 + len(corners) // 32
    is_open = np.asarray(mesh.kind) >= PLAIN
    low, high = mesh.lattice.level_box
    strips = 2 ** min(max((len(xy).bit_length() - 7) // 2, 0), 6)
    cells = ((xy - low) * (512, strips) // (high - low + 1)).clip(0, (511, strips - 1))
    places = (cells[:, 1] * 512 + cells[:, 0]).astype(np.uint16)
    yield steps
    is_on_floor = np.zeros(len(xy), bool)
    is_on_floor[corners[is_open]] = True
    vertices, vertex_of = _in_order(places, is_on_floor, np.asarray(mesh.leaving) >= 0)
    yield steps
    triangles, triangle_of = _in_order(places[corners[:, 0]], is_open, corners[:, 0] >= 0)
    yield steps
    origin = vertex_of[corners[triangles]].ravel()
    yield steps
    old_twin = np.asarray(mesh.twin).reshape(-1, 3)[triangles].ravel()
    twin = np.where(old_twin >= 0, old_twin + 3 * (triangle_of[old_twin // 3] - old_twin // 3), -1)
    yield steps
    other = Triangulation(mesh.lattice)
    other.fill(
        xy[vertices],
        np.asarray(mesh.pixels).reshape(-1, 2)[vertices],
        origin,
        twin,
        np.asarray(mesh.kind)[triangles],
    )
    np.asarray(other.paint)[:] = np.asarray(mesh.paint)[triangles]
    np.asarray(other.slack)[:] = np.asarray(mesh.slack)[vertices]
    yield steps
    for _ in other.seed_in_bands():
        yield STRIDE
    return other


def _in_order(places: Array, comes_first: Array, is_alive: Array) -> tuple[Array, Array]:
    """The living in their new order, and the new number of each. Keys of 16 bits sort in linear time."""
    living = np.flatnonzero(is_alive)
    order = living[np.argsort(np.where(comes_first, places, places | 0x8000)[living], kind="stable")]
    number_of = np.full(len(places), -1, np.intc)
    number_of[order] = np.arange(len(order))
    return order, number_of
