"""Lower bounds on walking distance, from the distances to a few landmarks.

If a is 90 from a landmark and b is 20, then a is at least 70 from b. Obstacles only make ways longer, so the
bounds of the plain floor hold for a mesh with any obstacles on it.
"""

from __future__ import annotations

import math

import numpy as np

from ..buffers import Floats, Ints, as_ints, floats, grown, singles
from ..points import Point
from . import codes
from .ground import Ground
from .heuristic import Heuristic
from .ray import Ray
from .ripple import Ripple
from .sight import Sight
from .spot import Spot

#: Landmarks on each island. The loops below spell it out, so that the compiler can unroll them.
COUNT = 16

FAR = float("inf")
CORNER = codes.CORNER


class Landmarks:
    """Measures any point of the plain floor against the landmarks of its island."""

    def __init__(self, ground: Ground, islands: list[int]) -> None:
        self.ground = ground
        #: For each vertex, the length of some way to each landmark: the shortest, wherever a path can go on.
        self.distances: Floats = singles(COUNT * len(ground.role), FAR)
        #: 1 for the corners whose `distances` are the shortest, whether or not a path can go on.
        self.is_measured: Ints = as_ints(np.zeros(len(ground.role)), np.uint8)
        #: For each of the given islands and each landmark: x and y in steps, and how far it can see.
        self.places: Floats = floats(3 * COUNT * len(islands))
        #: What single precision may have added to a difference of two distances.
        self.slack = 0.0
        #: The result of `measure`, and the steps that it took.
        self.measured: Floats = floats(COUNT)
        self.work = 0
        slots = np.full(max(islands) + 1, -1)
        slots[islands] = range(len(islands))
        self._slots: Ints = as_ints(slots)  # each island's place in `islands`, or -1
        self._spot = Spot(ground, Ripple(ground))
        self._sight = Sight(ground)
        self._ray = Ray(ground)

    def place(self, slot: int, landmark: int, spot: Spot) -> None:
        """Puts a landmark of the island at that place in the list."""
        sight = self._sight
        sight.bounding = True
        sight.look_from_spot(spot, -1)
        sight.bounding = False
        run = float(max(spot.x - sight.box[0], sight.box[2] - spot.x))
        rise = float(max(spot.y - sight.box[1], sight.box[3] - spot.y))
        place = 3 * (16 * slot + landmark)
        self.places[place] = spot.x
        self.places[place + 1] = spot.y
        self.places[place + 2] = math.sqrt(run * run + rise * rise) + 1.0

    def measure(self, point: Point) -> bool:
        """Measures a point in pixels. Says no where its island has no landmarks, or its island is unclear."""
        spot = self._spot
        self.work = 1
        if not spot.put(point) or spot.is_on_vertex():
            return False
        island = self.ground.island(spot.triangle)
        if island >= len(self._slots) or self._slots[island] < 0:
            return False
        sight = self._sight
        sight.look_from_spot(spot, -1)
        self.work += sight.work + (sight.count >> 3)
        for landmark in range(16):
            self.measured[landmark] = self._straight_to(3 * (16 * self._slots[island] + landmark))
        for index in range(sight.count):
            row = 16 * (sight.states[index] >> 1)
            cost = sight.costs[index]
            for landmark in range(16):
                self.measured[landmark] = min(self.measured[landmark], self.distances[row + landmark] + cost)
        return True

    def measure_corners(self, first: int, last: int) -> int:
        """Measures the corners among a range of vertices, and gives the steps that this took."""
        work = 1
        for vertex in range(first, last):
            if self.ground.role[vertex] and self.measure(self.ground.beside(vertex)):
                self.is_measured[vertex] = 1
                work += self.work
                for landmark in range(
                    16
                ):  # with the way from the point beside it, so that errors do not add up
                    self.distances[16 * vertex + landmark] = self.measured[landmark] + 18.0
        return work

    def _straight_to(self, place: int) -> float:
        run = self.places[place] - self._spot.x
        rise = self.places[place + 1] - self._spot.y
        if run * run + rise * rise > self.places[place + 2] * self.places[place + 2]:
            return FAR
        x = int(self.places[place])
        y = int(self.places[place + 1])
        return FAR if self._ray.shoot(self._spot, x, y) < 0 else math.sqrt(run * run + rise * rise)


class Measures:
    """The true distances from the landmarks to the vertices of one ground, each measured when first needed."""

    def __init__(self, landmarks: Landmarks, ground: Ground) -> None:
        self.landmarks = landmarks
        self.ground = ground
        self.distances: Floats = singles(0)  # COUNT for each vertex; the first is negative if there are none
        self.positions: Ints = as_ints(
            [], "longlong"
        )  # where each vertex was then, since edits reuse numbers

    def measure(self, vertex: int) -> int:
        mesh = self.ground.mesh
        if vertex >= len(self.positions):
            self.distances = grown(self.distances, COUNT * len(mesh.leaving))
            self.positions = grown(self.positions, len(mesh.leaving), -1)[: len(mesh.leaving)]
        self.positions[vertex] = (mesh.xy[2 * vertex] << 32) + mesh.xy[2 * vertex + 1]
        landmarks = self.landmarks
        if self._is_plain_corner(vertex):
            for slot in range(16 * vertex, 16 * vertex + 16):
                self.distances[slot] = landmarks.distances[slot]
            return 0
        known = landmarks.measure(self.ground.beside(vertex))
        for landmark in range(16):
            self.distances[16 * vertex + landmark] = landmarks.measured[landmark] if known else -1.0
        return landmarks.work

    def _is_plain_corner(self, vertex: int) -> bool:
        """Whether the plain floor has the same corner under the same number, and has measured it."""
        if vertex >= len(self.landmarks.is_measured) or not self.landmarks.is_measured[vertex]:
            return False
        plain = self.landmarks.ground.mesh
        position = (plain.xy[2 * vertex] << 32) + plain.xy[2 * vertex + 1]
        return self.ground.role[vertex] == CORNER and position == self.positions[vertex]


class Bounds(Heuristic):
    """The ALT heuristic."""

    def __init__(self, measures: Measures) -> None:
        self.measures = measures
        self.mesh = measures.ground.mesh
        self.work = 0
        self._target: Floats = floats(COUNT)

    def aim(self, target: Spot) -> bool:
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
