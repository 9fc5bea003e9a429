"""FilteredMesh: the walls, corners and islands of a triangulation under one filter."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from ..._core.arguments import Point
from ..._core.buffers import Floats, Ints, as_floats, as_ints, grown, grown_sparse, ints, singles
from ..._core.job import Work
from ..._core.stack import IndexSet
from ...geometry.boxes import box_around
from ...scene.scene import Scene
from . import codes
from .islands import Islands
from .triangulation import Triangulation, following, preceding

IDLE, CORNER, FREE = codes.ROLES
FORBIDDEN = float("inf")

#: Classifying this many triangles or vertices takes about a step.
_CLASSIFIED_A_STEP = 6


class FilteredMesh:
    """The walls, corners and islands that follow from a cost for each kind of terrain."""

    def __init__(
        self, mesh: Triangulation, weights: tuple[float, ...], is_sliced: bool = False, others: Any = ()
    ) -> None:
        """With `is_sliced`, it must not be used until `advance` gives 0. It may take edits meanwhile.

        It shares the arrays of one of the `others` on that mesh, if one fits. That one must be refreshed first.
        """
        self.mesh = mesh
        self.set_weights(weights)
        #: If it follows a scene: the scene, the scene's version that it shows, and what brings it up to date.
        self.scene: Scene | None = None
        self.shown = -1
        self.source: Any = None
        #: Counts the edits. `changes` holds the boxes of the latest 256, at `version % 256`.
        self.version = 0
        self.changes: Ints = ints(4 * 256)
        #: The triangles that `find_touching` found.
        self.touching: Ints = ints(8)
        self._model: FilteredMesh | None = None
        self._triangles_left = self._vertices_left = 0  # to classify: the first so many, the triangles first
        self._is_reweighed = False
        for other in others:
            if self._fits(other):
                self._share(other)
                return
        self._allocate(is_sliced and len(mesh.kind) > codes.LARGE_MESH)
        if not is_sliced:
            self.classify_rest()

    def _fits(self, other: FilteredMesh) -> bool:
        """Whether the other has the same walls, and every border that this one needs.

        A border between equal costs only slows a search. On a large mesh that is better than a second set of arrays.
        """
        if other._model is not None or other._vertices_left or other.weighted != self.weighted:
            return False
        pairs = set(zip(other.weights, self.weights, strict=False))
        return (
            len(other.weights) == len(self.weights)
            and len(pairs) == len(set(other.weights))
            and (len(pairs) == len(set(self.weights)) or len(self.mesh.kind) > codes.LARGE_MESH)
            and all([(theirs == FORBIDDEN) == (own == FORBIDDEN) for theirs, own in pairs])  # noqa: C419
        )

    def _allocate(self, is_roomy: bool) -> None:
        """If it `is_roomy`, an edit need not copy the large arrays. Their spare pages cost nothing until then."""
        mesh = self.mesh
        self._model = None
        self._triangles_left, self._vertices_left = len(mesh.kind), len(mesh.leaving)
        vertices = len(mesh.leaving) * 3 // 2 if is_roomy else len(mesh.leaving)
        #: For each half-edge: 1 where it cannot be crossed.
        self.is_wall: Ints = as_ints(np.ones(len(mesh.origin), np.uint8), np.uint8)
        #: For each half-edge, what a sweep that enters through it meets: the far vertex's x and y, and the
        #: left and right exits. An exit is the half-edge that it enters, or ~itself where sight ends: at a
        #: wall or a change of cost. `dead_ends` adds a mark to the exits that lead into dead ends.
        #: Until an edit, it leaves out the blocked triangles that come after the last of the floor.
        count = len(mesh.kind)
        count = count * 3 // 2 if is_roomy else count - int((np.asarray(mesh.kind)[::-1] != 0).argmax())
        self.portals: Ints = grown(ints(0), 12 * count)
        #: For each vertex: its role; the first half-edge of its wedge of floor; and the vectors along the
        #: two walls that bound the wedge, which sweeps leftward from the first to the second.
        self.role: Ints = as_ints(np.zeros(len(mesh.leaving), np.uint8), np.uint8)
        self.wedge: Ints = grown(ints(0), vertices)
        self.walls: Ints = grown(ints(0), 4 * vertices)
        #: The same vectors at length 1.
        self.wall_directions: Floats = grown(singles(0), 4 * vertices)
        self._islands: Islands = Islands(mesh)

    def _share(self, model: FilteredMesh) -> None:
        self._model = model
        self.is_wall = model.is_wall
        self.portals = model.portals
        self.role = model.role
        self.wedge = model.wedge
        self._islands = model._islands
        self.share_walls(model)

    def set_weights(self, weights: tuple[float, ...]) -> None:
        """The caller must refresh each triangle whose own cost this changes."""
        self.weights: Floats = as_floats(weights)
        self._is_reweighed = True
        costs = {weight for weight in weights if weight < FORBIDDEN}
        self.least_weight = min(costs)
        #: False where every pixel that can be walked costs 1.
        self.weighted = len(costs) > 1
        #: Whether floors of different kinds may meet, so that there are vertices that are on no wall.
        self.has_borders = len([weight for weight in weights if weight < FORBIDDEN]) > 1

    def advance(self, steps: int) -> int:
        """Classifies triangles and vertices for about that many steps. Gives the number used: 0 if none was left."""
        most = min(_CLASSIFIED_A_STEP * steps, self._triangles_left + self._vertices_left)
        for _ in range(most):
            if self._triangles_left:
                self._triangles_left -= 1
                self._classify_triangle(self._triangles_left)
            else:
                self._vertices_left -= 1
                self._classify_vertex(self._vertices_left)
        return (most + _CLASSIFIED_A_STEP - 1) // _CLASSIFIED_A_STEP

    def classify_rest(self) -> None:
        self.advance(self._triangles_left + self._vertices_left)

    def use_only_in_places(self) -> None:
        """Readies one that is `is_sliced` for `classify_near` in place of `advance`, so that it takes little memory."""
        if self._triangles_left:
            self.portals = grown_sparse(ints(0), len(self.portals))
            self._triangles_left = len(self.mesh.kind)

    def classify_near(self, point: Point, reach: float) -> None:
        """Classifies enough for rays and moves within that many pixels of a point, across and down."""
        if self._triangles_left:
            for triangle in self.mesh.triangles_at(box_around([point], reach)):
                self._classify_triangle(triangle)

    def share_walls(self, other: FilteredMesh) -> None:
        """Saves memory, given a mesh that has the same floor and vertices. An edit of that outdates this one."""
        self.walls = other.walls
        self.wall_directions = other.wall_directions

    def catch_up(self) -> None:
        """Takes in the scene's latest edits, if it follows a scene. Edits wait until something needs them."""
        if self.scene is not None and self.shown != self.scene.version:
            self.source.catch_up()

    def refresh(self, triangles: IndexSet, vertices: IndexSet, box: Ints) -> None:
        """Takes in an edit that made, changed or removed these triangles and vertices, within this box."""
        if self._model is None:
            self._mend(triangles, vertices)
        elif not self._is_reweighed or self._fits(self._model):
            self._share(self._model)
        else:
            self._allocate(True)
            self.classify_rest()
        self._is_reweighed = False
        self.version += 1
        for index in range(4):
            self.changes[4 * (self.version % 256) + index] = box[index]

    def _mend(self, triangles: IndexSet, vertices: IndexSet) -> None:
        if len(self.is_wall) < len(self.mesh.origin):
            self.is_wall = grown(self.is_wall, len(self.mesh.origin), 1)[: len(self.mesh.origin)]
        if len(self.portals) < 4 * len(self.is_wall):
            self.portals = grown(self.portals, 4 * len(self.is_wall))
        if len(self.role) < len(self.mesh.leaving):
            self.role = grown(self.role, len(self.mesh.leaving))[: len(self.mesh.leaving)]
            self.wedge = grown(self.wedge, len(self.role))
            self.walls = grown(self.walls, 4 * len(self.role))
            self.wall_directions = grown(self.wall_directions, 4 * len(self.role))
        for index in range(triangles.size):
            self._classify_triangle(triangles.items[index])
        if self._triangles_left:
            self._vertices_left = len(self.role)
        else:
            for index in range(vertices.size):
                self._classify_vertex(vertices.items[index])
        self._islands.mend(self.is_wall, triangles)

    def weight(self, triangle: int) -> float:
        return self.weights[self.mesh.kind[triangle]]

    def is_open(self, triangle: int) -> bool:
        return self.weight(triangle) < FORBIDDEN

    def island(self, triangle: int) -> int:
        """A number that two triangles share exactly when one can walk between them."""
        if not self._islands.is_current:
            self._islands.renew(self.is_wall)
        return self._islands.numbers[triangle]

    def islands(self) -> Ints:
        """The island of each triangle."""
        self.island(0)
        return self._islands.numbers

    def number_in_slices(self) -> Work[None]:
        """Numbers the islands, or else the first search would, whatever its budget."""
        version = self.version
        for used in () if self._islands.is_current else self._islands.renew_in_slices(self.is_wall):
            yield used
            if self.version != version:
                break
        self.island(0)

    def beside(self, vertex: int) -> Point:
        """A point just inside a vertex's wedge. Where obstacles touch, the vertex itself is on two sides."""
        return self.inside(self.wedge[vertex])

    def inside(self, corner: int) -> Point:
        """A point just inside a half-edge's triangle, at the vertex where the half-edge starts."""
        mesh = self.mesh
        vertex = mesh.origin[corner]
        first = corner // 3 * 3
        run = rise = 0.0
        for edge in range(first, first + 3):
            run += mesh.xy[2 * mesh.origin[edge]] - mesh.xy[2 * vertex]
            rise += mesh.xy[2 * mesh.origin[edge] + 1] - mesh.xy[2 * vertex + 1]
        nudge = min(16.0 / math.sqrt(run * run + rise * rise), 1.0 / 3.0)
        x = mesh.left + (mesh.xy[2 * vertex] + run * nudge) * mesh.unit
        return (x, mesh.top + (mesh.xy[2 * vertex + 1] + rise * nudge) * mesh.unit)

    def pinch_at(self, triangle: int, x: int, y: int) -> int:
        """The triangle's half-edge that starts at a pinch within 2 × EPSILON of a point, or -1.

        A pinch is a vertex where two obstacles touch. A query from there may set off on either side, so
        whatever moves a body must stop it short of the pinch, with `inside`.
        """
        for first in range(3 * triangle, 3 * triangle + 3):
            run = self.mesh.xy[2 * self.mesh.origin[first]] - x
            rise = self.mesh.xy[2 * self.mesh.origin[first] + 1] - y
            if run * run + rise * rise <= 64:
                wedges = 0
                edge = first
                while True:
                    wedges += self.is_wall[edge] and self.is_open(edge // 3)
                    edge = self.mesh.twin[preceding(edge)]
                    if edge == first or edge < 0:
                        break
                if wedges > 1:
                    return first
        return -1

    def make_points(self, first: int, last: int) -> None:
        """Makes the tuples of the corners among a range of vertices, so that no query has to."""
        for vertex in range(first, last):
            if self.role[vertex]:
                self.mesh.point(vertex)

    def find_touching(self, triangle: int, x: int, y: int) -> int:
        """Puts the open triangles that hold a point into `touching`, given any that holds it, and counts them."""
        on_edge = -1
        for edge in range(3 * triangle, 3 * triangle + 3):
            vertex = self.mesh.origin[edge]
            if self.mesh.xy[2 * vertex] == x and self.mesh.xy[2 * vertex + 1] == y:
                return self._find_around(edge)
            if self.mesh.side(edge, x, y) == 0:
                on_edge = edge
        count = self._add_touching(0, triangle)
        if on_edge >= 0 and self.mesh.twin[on_edge] >= 0:
            count = self._add_touching(count, self.mesh.twin[on_edge] // 3)
        return count

    def _find_around(self, first: int) -> int:
        count = 0
        edge = first
        while True:
            count = self._add_touching(count, edge // 3)
            edge = self.mesh.twin[preceding(edge)]
            if edge == first or edge < 0:
                return count

    def _add_touching(self, count: int, triangle: int) -> int:
        if not self.is_open(triangle):
            return count
        if count == len(self.touching):
            self.touching = grown(self.touching, count + 1)
        self.touching[count] = triangle
        return count + 1

    def _classify_triangle(self, triangle: int) -> None:
        weight = self.weight(triangle)
        for edge in range(3 * triangle, 3 * triangle + 3):
            if weight == FORBIDDEN:
                self.is_wall[edge] = 1
                continue
            twin = self.mesh.twin[edge]  # the floor never reaches the frame
            beyond = self.weight(twin // 3)
            self.is_wall[edge] = beyond == FORBIDDEN
            exit_code = twin if beyond == weight else ~edge
            after = following(edge)
            before = preceding(edge)
            self.portals[4 * after] = self.mesh.xy[2 * self.mesh.origin[edge]]
            self.portals[4 * after + 1] = self.mesh.xy[2 * self.mesh.origin[edge] + 1]
            self.portals[4 * after + 2] = exit_code
            self.portals[4 * before + 3] = exit_code

    def _classify_vertex(self, vertex: int) -> None:
        """Finds the vertex's role. Where obstacles touch there are several wedges, and the widest counts."""
        self.role[vertex] = IDLE
        first = self.mesh.leaving[vertex]
        if first < 0:
            return
        walled = False
        edge = first
        while edge >= 0:
            if self.is_wall[edge]:
                walled = True
                if self.is_open(edge // 3) and self._classify_wedge(vertex, edge):
                    return
            edge = self.mesh.twin[preceding(edge)]
            if edge == first:
                break
        if not walled:
            self.role[vertex] = FREE
            self.wedge[vertex] = first
            for slot in range(4 * vertex, 4 * vertex + 4):
                self.walls[slot] = 0

    def _classify_wedge(self, vertex: int, first: int) -> bool:
        """Stores the wedge that starts at a wall, if paths can turn in it. Says if it is 180° or more."""
        mixed = False
        last = first
        while not self.is_wall[preceding(last)]:
            last = self.mesh.twin[preceding(last)]
            mixed |= self.weight(last // 3) != self.weight(first // 3)
        ahead = self.mesh.origin[following(first)]
        behind = self.mesh.origin[preceding(last)]
        juts = self.mesh.side(first, self.mesh.xy[2 * behind], self.mesh.xy[2 * behind + 1]) <= 0
        if juts or mixed:
            self.role[vertex] = FREE if mixed else CORNER
            self.wedge[vertex] = first
            self._store_wall(2 * vertex, ahead)
            self._store_wall(2 * vertex + 1, behind)
        return juts

    def _store_wall(self, state: int, far_end: int) -> None:
        run = self.mesh.xy[2 * far_end] - self.mesh.xy[state & ~1]
        rise = self.mesh.xy[2 * far_end + 1] - self.mesh.xy[state | 1]
        self.walls[2 * state] = run
        self.walls[2 * state + 1] = rise
        length = math.sqrt(float(run * run + rise * rise))
        self.wall_directions[2 * state] = run / length
        self.wall_directions[2 * state + 1] = rise / length
