"""Renumbers a painted mesh so that the floor comes first and neighbours lie close in memory, which speeds queries."""

from __future__ import annotations

import numpy as np

from ..._core.buffers import Ints, as_ints, ints
from ..._core.job import STRIDE, Work
from ...scene import query_filter
from ..data.triangulation import Triangulation

PLAIN = query_filter.PLAIN
#: The places along each strip of the level.
_COLUMNS = 512
#: A pass over this many triangles or vertices takes about STRIDE steps.
_RANGE = 2048


def compacted(mesh: Triangulation) -> Work[Triangulation]:
    """An equal mesh with no dead slots. The mesh must not be edited meanwhile."""
    sorter, triangles, vertices = _Sorter(mesh), len(mesh.kind), len(mesh.leaving)
    passes = [
        (sorter.count_triangles, triangles),
        (sorter.count_vertices, vertices),
        (sorter.make_room, 1),
        (sorter.move_vertices, vertices),
        (sorter.number_triangles, triangles),
        (sorter.move_triangles, triangles),
    ]
    for work, count in passes:
        for first in range(0, count, _RANGE):
            work(first, min(first + _RANGE, count))
            yield 1 + STRIDE * min(count - first, _RANGE) // _RANGE
    for _ in sorter.other.seed_in_bands():
        yield STRIDE
    return sorter.other


class _Sorter:
    """A counting sort by place, in strips across the level. What is off the floor comes after all that is on it."""

    def __init__(self, mesh: Triangulation) -> None:
        self.other = Triangulation(mesh.lattice)
        self._mesh = mesh
        box: list[int] = mesh.lattice.level_box.ravel().tolist()
        self._left, self._top, self._right, self._bottom = box
        self._strips = 1 << min(max(len(mesh.leaving).bit_length() - 7, 0) // 2, 6)
        # For each vertex and triangle: its key, and later its new number. A vertex first has 1 if it is on the floor.
        self._vertex_of: Ints = as_ints(np.zeros(len(mesh.leaving), np.intc))
        self._triangle_of: Ints = as_ints(np.zeros(len(mesh.kind), np.intc))
        # For each key: how many have it, and later the number for the next of those.
        self._next_vertex: Ints = ints(2 * _COLUMNS * self._strips)
        self._next_triangle: Ints = ints(2 * _COLUMNS * self._strips)

    def count_triangles(self, first: int, last: int) -> None:
        mesh = self._mesh
        for triangle in range(first, last):
            if mesh.origin[3 * triangle] >= 0:
                is_open = mesh.kind[triangle] >= PLAIN
                key = self._triangle_of[triangle] = self._key(mesh.origin[3 * triangle], is_open)
                self._next_triangle[key] += 1
                for edge in range(3 * triangle, 3 * triangle + 3):
                    self._vertex_of[mesh.origin[edge]] |= is_open

    def count_vertices(self, first: int, last: int) -> None:
        for vertex in range(first, last):
            if self._mesh.leaving[vertex] >= 0:
                key = self._vertex_of[vertex] = self._key(vertex, self._vertex_of[vertex] != 0)
                self._next_vertex[key] += 1

    def make_room(self, _first: int, _last: int) -> None:
        self.other.allot(_add_up(self._next_vertex), _add_up(self._next_triangle))

    def move_vertices(self, first: int, last: int) -> None:
        mesh, other = self._mesh, self.other
        for vertex in range(first, last):
            if mesh.leaving[vertex] >= 0:
                key = self._vertex_of[vertex]
                number = self._vertex_of[vertex] = self._next_vertex[key]
                self._next_vertex[key] += 1
                other.slack[number] = mesh.slack[vertex]
                for axis in range(2):
                    other.xy[2 * number + axis] = mesh.xy[2 * vertex + axis]
                    other.pixels[2 * number + axis] = mesh.pixels[2 * vertex + axis]

    def number_triangles(self, first: int, last: int) -> None:
        mesh = self._mesh
        for triangle in range(first, last):
            if mesh.origin[3 * triangle] >= 0:
                key = self._triangle_of[triangle]
                number = self._triangle_of[triangle] = self._next_triangle[key]
                self._next_triangle[key] += 1
                self.other.kind[number] = mesh.kind[triangle]
                self.other.paint[number] = mesh.paint[triangle]

    def move_triangles(self, first: int, last: int) -> None:
        mesh, other = self._mesh, self.other
        for edge in range(3 * first, 3 * last):
            if mesh.origin[edge] >= 0:
                number, twin = 3 * self._triangle_of[edge // 3] + edge % 3, mesh.twin[edge]
                vertex = other.origin[number] = self._vertex_of[mesh.origin[edge]]
                other.twin[number] = 3 * self._triangle_of[twin // 3] + twin % 3 if twin >= 0 else -1
                other.leaving[vertex] = max(other.leaving[vertex], number)

    def _key(self, vertex: int, is_on_floor: bool) -> int:
        x = min(max(self._mesh.xy[2 * vertex], self._left), self._right) - self._left
        y = min(max(self._mesh.xy[2 * vertex + 1], self._top), self._bottom) - self._top
        strip = y * self._strips // (self._bottom - self._top + 1) + (0 if is_on_floor else self._strips)
        return strip * _COLUMNS + x * _COLUMNS // (self._right - self._left + 1)


def _add_up(counts: Ints) -> int:
    """Puts in place of each the sum of those before it, and gives the sum of all."""
    total = 0
    for key in range(len(counts)):
        counts[key], total = total, total + counts[key]
    return total
