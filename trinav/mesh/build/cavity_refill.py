"""Updates a triangulation after an edit: takes out the triangles that it touches, and fills the cavity."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from ...scene.query_filter import BLOCKED
from ..data.lattice import Array, keys_of, look_up
from ..data.triangulation import Triangulation
from .constrained_triangulation import ConstrainedTriangulation, snap_round
from .layers import Layers
from .triangulators import Triangulator

_OUTSIDE = -1


class Change(NamedTuple):
    """What an edit did: the triangles and vertices to look at again, and the box in which the floor changed."""

    triangles: Array
    vertices: Array
    box: tuple[int, int, int, int]


def refill(mesh: Triangulation, boxes: Array, layers: Layers, triangulator: Triangulator) -> Change:
    """Brings a triangulation in line with layers that have changed only inside some (k, 4) boxes, in pixels.

    The triangles that touch the boxes are taken out, and the cavity is filled from the layers' own outlines,
    so no rounding builds up however many edits follow. Rarely, rounding makes the filling miss the cavity's
    rim. The cavity then grows, at worst to the whole frame, where nothing can miss.
    """
    lattice = mesh.lattice
    corners = lattice.nearest(boxes.reshape(-1, 2, 2)) + np.array([[-4], [4]])
    dirty = corners.clip(0, (lattice.width, lattice.height)).reshape(-1, 4)
    cavity = np.array(sorted(set().union(*(mesh.triangles_in(*box) for box in dirty.tolist()))))
    for _ in range(4):
        hole = _Cavity(mesh, cavity)
        if hole.fill(dirty, layers, triangulator):
            return hole.splice(dirty)
        beyond = np.asarray(mesh.twin)[hole.rim]
        cavity = np.union1d(cavity, beyond[beyond >= 0] // 3)
    hole = _Cavity(mesh, np.flatnonzero(np.asarray(mesh.origin)[::3] >= 0))
    whole = np.array([[0, 0, lattice.width, lattice.height]])
    if not hole.fill(whole, layers, triangulator):
        raise AssertionError("the frame's own filling does not fit it")
    return hole.splice(whole)


class _Cavity:
    """A cavity in a triangulation, and the triangles that are to fill it."""

    def __init__(self, mesh: Triangulation, cavity: Array) -> None:
        self.mesh = mesh
        self.cavity = cavity
        self.edges = (3 * cavity[:, None] + np.arange(3)).ravel()
        origin, kind = np.asarray(mesh.origin), np.asarray(mesh.kind)
        tails = origin[self.edges]
        heads = tails.reshape(-1, 3)[:, [1, 2, 0]].ravel()
        segments = np.asarray(mesh.xy).reshape(-1, 2)[np.stack([tails, heads], axis=1)]
        beyond = np.asarray(mesh.twin)[self.edges] // 3
        on_rim = ~self._is_in_cavity(beyond)
        self.rim = self.edges[on_rim]
        self.old_vertices = np.unique(tails)
        self._rim_segments = segments[on_rim]
        self._rim_kinds = kind[self.rim // 3]
        self._old_borders = segments[~on_rim & (kind[self.edges // 3] > kind[beyond])]

    def fill(self, dirty: Array, layers: Layers, triangulator: Triangulator) -> bool:
        """Works out the new triangles, and says whether they fit the rim."""
        borders, border_kinds = self._find_borders(dirty, layers, triangulator)
        segments = np.concatenate([self._rim_segments, borders])
        if not shapely.is_simple(_as_lines(segments)):
            return False
        self._cdt = cdt = ConstrainedTriangulation(segments, triangulator)
        rim_kinds = np.stack([self._rim_kinds, np.full(len(self.rim), _OUTSIDE)], axis=1)
        wanted = np.concatenate([rim_kinds, border_kinds])
        kinds = np.full(cdt.region.max() + 1, _OUTSIDE)
        kinds[cdt.region[cdt.sides[cdt.sides >= 0] // 3]] = wanted[cdt.sides >= 0]
        self._kinds = kinds[cdt.region]
        return bool((cdt.beside_segments(kinds, _OUTSIDE) == wanted).all())

    def _find_borders(self, dirty: Array, layers: Layers, triangulator: Triangulator) -> tuple[Array, Array]:
        """The segments inside the cavity that have different kinds of ground to left and right, and those kinds."""
        lattice = self.mesh.lattice
        # A border is in a dirty box or was there before, so the outlines that matter meet one of these.
        middles = self._old_borders.sum(axis=1) // 2
        probes = np.concatenate([dirty, np.hstack([middles - 4, middles + 4])])
        self._outlines = layers.segments_meeting(lattice.to_pixels(probes.reshape(-1, 2, 2)).reshape(-1, 4))
        lines = lattice.to_units(self._outlines)
        if (lines % 1).any():
            # Unrounded, an outline that ends at a vertex of the rim may cross the rim just beside it. So the
            # outlines are first snapped to those vertices alone, each given as a tiny segment.
            specks = self._rim_segments[:, :1] + np.array([[0.0], [0.01]])
            lines = snap_round(_as_lines(np.concatenate([specks, lines])))
        segments = snap_round(_as_lines(np.concatenate([self._rim_segments, lines])))
        cdt = ConstrainedTriangulation(segments, triangulator)
        samples = cdt.samples()
        in_frame = ((samples > 0) & (samples < (lattice.width, lattice.height))).all(axis=1)
        samples = lattice.to_pixels(samples)
        inside = in_frame & self._is_in_cavity(
            np.array([self.mesh.locate_pixel(*at) for at in samples.tolist()])
        )
        kinds = np.full(len(samples), _OUTSIDE)
        kinds[inside] = layers.kinds_at(samples[inside])
        beside = cdt.beside_segments(kinds, _OUTSIDE)
        is_border = (beside[:, 0] != beside[:, 1]) & (beside.min(axis=1) != _OUTSIDE)
        return segments[is_border], beside[is_border]

    def splice(self, dirty: Array) -> Change:
        """Puts the new triangles in the place of the old."""
        mesh, cdt = self.mesh, self._cdt
        kept = np.flatnonzero(self._kinds != _OUTSIDE)
        mesh.make_room(len(kept) - len(self.cavity), len(cdt.xy))
        vertex_of, moved = self._renew_vertices()
        origin, twin, kind = np.asarray(mesh.origin), np.asarray(mesh.twin), np.asarray(mesh.kind)
        beyond = twin[self.rim]
        origin[self.edges] = twin[self.edges] = -1
        kind[self.cavity] = BLOCKED
        mesh.dead_triangles.extend(self.cavity[::-1].tolist())
        triangles = _take(mesh.dead_triangles, len(kept))
        edges = (3 * triangles[:, None] + np.arange(3)).ravel()
        cdt_edges = (3 * kept[:, None] + np.arange(3)).ravel()
        edge_of = np.full(len(cdt.origin) + 1, -1)  # the last is for the twin -1
        edge_of[cdt_edges] = edges
        kind[triangles] = self._kinds[kept]
        origin[edges] = vertex_of[cdt.origin[cdt_edges]]
        twin[edges] = edge_of[cdt.twin[cdt_edges]]
        rim = edge_of[cdt.sides[: len(self.rim), 0]]
        twin[rim] = beyond
        twin[beyond[beyond >= 0]] = rim[beyond >= 0]
        np.asarray(mesh.leaving)[origin[edges]] = edges
        (left, top), (right, bottom) = cdt.xy.min(axis=0).tolist(), cdt.xy.max(axis=0).tolist()
        mesh.update_seeds(left, top, right, bottom, int(triangles[0]))
        changed = np.concatenate([dirty.reshape(-1, 2), moved])
        return Change(
            np.concatenate([self.cavity, triangles, beyond[beyond >= 0] // 3]),
            np.concatenate([self.old_vertices, vertex_of]),
            (*changed.min(axis=0).tolist(), *changed.max(axis=0).tolist()),
        )

    def _renew_vertices(self) -> tuple[Array, Array]:
        """Gives the mesh's vertex for each of the filling's, and the places where one came or went."""
        mesh, places = self.mesh, self._cdt.xy
        xy = np.asarray(mesh.xy).reshape(-1, 2)
        old = look_up(keys_of(places), keys_of(xy[self.old_vertices]))
        gone = np.delete(self.old_vertices, old[old >= 0])
        moved = np.concatenate([xy[gone], places[old < 0]])
        np.asarray(mesh.leaving)[gone] = -1
        mesh.dead_vertices.extend(gone[::-1].tolist())
        vertex_of = self.old_vertices[old]
        new = vertex_of[old < 0] = _take(mesh.dead_vertices, int((old < 0).sum()))
        xy[new] = places[old < 0]
        np.asarray(mesh.pixels).reshape(-1, 2)[new] = mesh.lattice.restore(
            xy[new], self._outlines.reshape(-1, 2)
        )
        for vertex in new.tolist():
            mesh.points[vertex] = None
        return vertex_of, moved

    def _is_in_cavity(self, triangles: Array) -> Array:
        places = np.searchsorted(self.cavity, triangles)
        return np.asarray(self.cavity[np.minimum(places, len(self.cavity) - 1)] == triangles)


def _as_lines(segments: Array) -> BaseGeometry:
    return shapely.multilinestrings(shapely.linestrings(segments.astype(float)))


def _take(free: list[int], count: int) -> Array:
    """Takes that many numbers off the end of a list."""
    taken = free[len(free) - count :]
    del free[len(free) - count :]
    return np.array(taken[::-1], int)
