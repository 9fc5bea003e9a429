"""Lower bounds on walking distance, from the distances to a few landmarks.

If a is 90 from a landmark and b is 20, then a is at least 70 from b. Obstacles only make ways longer, so the
bounds of the plain floor hold for a mesh with any obstacles on it.
"""

from __future__ import annotations

import math

import numpy as np

from ..._core.arguments import Point
from ..._core.buffers import Floats, Ints, as_ints, floats, grown, singles
from ..data import codes
from ..data.filtered_mesh import FilteredMesh
from ..query.nearest_triangles import NearestTriangles
from ..query.point_location import Location
from ..query.raycast import Ray
from ..search.heuristic import Heuristic
from ..search.triangular_expansion import TriangularExpansion

#: Landmarks on each island. The loops below spell it out, so that the compiler can unroll them.
COUNT = 16

FAR = float("inf")
CORNER = codes.CORNER


class Landmarks:
    """Measures any point of the plain floor against the landmarks of its island."""

    def __init__(self, filtered: FilteredMesh, islands: list[int]) -> None:
        self.filtered = filtered
        #: For each vertex, the length of some way to each landmark: the shortest, wherever a path can go on.
        self.distances: Floats = singles(COUNT * len(filtered.role), FAR)
        #: 1 for the corners whose `distances` are the shortest, whether or not a path can go on.
        self.is_measured: Ints = as_ints(np.zeros(len(filtered.role)), np.uint8)
        #: For each of the given islands and each landmark: x and y in lattice units, and how far it can see.
        self.places: Floats = floats(3 * COUNT * len(islands))
        #: What single precision may have added to a difference of two distances.
        self.slack = 0.0
        #: The result of `measure`, and the steps that it took.
        self.measured: Floats = floats(COUNT)
        self.work = 0
        slots = np.full(max(islands) + 1, -1)
        slots[islands] = range(len(islands))
        self._slots: Ints = as_ints(slots)  # each island's place in `islands`, or -1
        self._location = Location(filtered, NearestTriangles(filtered))
        self._expansion = TriangularExpansion(filtered)
        self._ray = Ray(filtered)

    def place(self, slot: int, landmark: int, location: Location) -> None:
        """Puts a landmark of the island at that place in the list."""
        expansion = self._expansion
        expansion.bounding = True
        expansion.look_from_location(location, -1)
        expansion.bounding = False
        run = float(max(location.x - expansion.box[0], expansion.box[2] - location.x))
        rise = float(max(location.y - expansion.box[1], expansion.box[3] - location.y))
        place = 3 * (16 * slot + landmark)
        self.places[place] = location.x
        self.places[place + 1] = location.y
        self.places[place + 2] = math.sqrt(run * run + rise * rise) + 1.0

    def measure(self, point: Point) -> bool:
        """Measures a point in pixels. Says no where its island has no landmarks, or its island is unclear."""
        location = self._location
        self.work = 1
        if not location.put(point) or location.is_on_vertex():
            return False
        island = self.filtered.island(location.triangle)
        if island >= len(self._slots) or self._slots[island] < 0:
            return False
        expansion = self._expansion
        expansion.look_from_location(location, -1)
        self.work += expansion.work + (expansion.count >> 3)
        for landmark in range(16):
            self.measured[landmark] = self._straight_to(3 * (16 * self._slots[island] + landmark))
        for index in range(expansion.count):
            row = 16 * (expansion.states[index] >> 1)
            cost = expansion.costs[index]
            for landmark in range(16):
                self.measured[landmark] = min(self.measured[landmark], self.distances[row + landmark] + cost)
        return True

    def measure_corners(self, first: int, last: int) -> int:
        """Measures the corners among a range of vertices, and gives the steps that this took."""
        work = 1
        for vertex in range(first, last):
            if self.filtered.role[vertex] and self.measure(self.filtered.beside(vertex)):
                self.is_measured[vertex] = 1
                work += self.work
                for landmark in range(
                    16
                ):  # with the way from the point beside it, so that errors do not add up
                    self.distances[16 * vertex + landmark] = self.measured[landmark] + 18.0
        return work

    def _straight_to(self, place: int) -> float:
        run = self.places[place] - self._location.x
        rise = self.places[place + 1] - self._location.y
        if run * run + rise * rise > self.places[place + 2] * self.places[place + 2]:
            return FAR
        x = int(self.places[place])
        y = int(self.places[place + 1])
        return FAR if self._ray.shoot(self._location, x, y) < 0 else math.sqrt(run * run + rise * rise)


class VertexDistances:
    """The true distances from the landmarks to the vertices of one filtered mesh, each measured when first needed."""

    def __init__(self, landmarks: Landmarks, filtered: FilteredMesh) -> None:
        self.landmarks = landmarks
        self.filtered = filtered
        self.distances: Floats = singles(0)  # COUNT for each vertex; the first is negative if there are none
        self.positions: Ints = as_ints(
            [], "longlong"
        )  # where each vertex was then, since edits reuse numbers

    def measure(self, vertex: int) -> int:
        mesh = self.filtered.mesh
        if vertex >= len(self.positions):
            self.distances = grown(self.distances, COUNT * len(mesh.leaving))
            self.positions = grown(self.positions, len(mesh.leaving), -1)[: len(mesh.leaving)]
        self.positions[vertex] = (mesh.xy[2 * vertex] << 32) + mesh.xy[2 * vertex + 1]
        landmarks = self.landmarks
        if self._is_plain_corner(vertex):
            for slot in range(16 * vertex, 16 * vertex + 16):
                self.distances[slot] = landmarks.distances[slot]
            return 0
        known = landmarks.measure(self.filtered.beside(vertex))
        for landmark in range(16):
            self.distances[16 * vertex + landmark] = landmarks.measured[landmark] if known else -1.0
        return landmarks.work

    def _is_plain_corner(self, vertex: int) -> bool:
        """Whether the plain floor has the same corner under the same number, and has measured it."""
        if vertex >= len(self.landmarks.is_measured) or not self.landmarks.is_measured[vertex]:
            return False
        plain = self.landmarks.filtered.mesh
        position = (plain.xy[2 * vertex] << 32) + plain.xy[2 * vertex + 1]
        return self.filtered.role[vertex] == CORNER and position == self.positions[vertex]


class LandmarkHeuristic(Heuristic):
    """The ALT heuristic."""

    def __init__(self, measures: VertexDistances) -> None:
        self.measures = measures
        self.mesh = measures.filtered.mesh
        self.work = 0
        self._target: Floats = floats(COUNT)

    def aim(self, target: Location) -> bool:
        landmarks = self.measures.landmarks
        known = landmarks.measure(target.point)
        for landmark in range(16):
            self._target[landmark] = landmarks.measured[landmark]
        self.work += landmarks.work
        return known

    def at_least(self, vertex: int) -> float:
        position = (self.mesh.xy[2 * vertex] << 32) + self.mesh.xy[2 * vertex + 1]
        if vertex >= len(self.measures.positions) or self.measures.positions[vertex] != position:
            self.work += self.measures.measure(vertex)
        if self.measures.distances[16 * vertex] < 0.0:
            return 0.0
        most = 0.0
        for landmark in range(16):
            most = max(
                most, math.fabs(self._target[landmark] - self.measures.distances[16 * vertex + landmark])
            )
        return max(most - self.measures.landmarks.slack, 0.0)
