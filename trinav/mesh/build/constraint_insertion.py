"""ConstraintInserter: makes the vertices and segments of an outline into vertices and edges of a mesh.

Where a segment crosses a fixed edge, both are bent to the nearest lattice point. Whatever comes within SNAP of a
vertex goes through that vertex, so shapes that touch leave no gap, and painting a shape twice changes nothing.
"""

from __future__ import annotations

import math

from ..._core.stack import IndexSet, Stack
from ..data.triangulation import following, preceding
from .triangle_editor import TriangleEditor

#: In lattice units.
SNAP = 3.0
#: A new vertex is dropped from a border that it is this near to going straight in. It exceeds two snaps.
SLACK = 8
#: A segment that comes no nearer to its end in this many tries follows the edges that are there.
_MOST_TRIES = 64


class ConstraintInserter:
    """The outline is in the editor's `flow`. `vertices` holds all that it meets, until the caller empties it."""

    def __init__(self, editor: TriangleEditor) -> None:
        self.editor = editor
        self.mesh = self.editor.mesh
        self.vertices = IndexSet()
        self._targets = Stack()
        self._crossed = Stack()  # the two ends of each edge that the latest walk crossed

    def insert_vertex(self, x: float, y: float, near: int) -> int:
        """The vertex at a point in pixels, which must be inside the frame. `near` is a vertex near it, or -1."""
        mesh = self.mesh
        at_x = mesh.lattice_x(x)
        at_y = mesh.lattice_y(y)
        triangle = (
            mesh.locate(at_x, at_y) if near < 0 else mesh.locate_from(mesh.leaving[near] // 3, at_x, at_y)
        )
        vertex = self._vertex_near(triangle, at_x, at_y)
        if vertex < 0:
            vertex = mesh.new_vertex(x, y)
            mesh.slack[vertex] = SLACK
            edge = 3 * triangle
            while edge < 3 * triangle + 3 and mesh.side(edge, at_x, at_y) != 0:
                edge += 1
            if edge < 3 * triangle + 3:
                self.editor.split_edge(edge, vertex)
            else:
                self.editor.split_triangle(triangle, vertex)
            self.editor.restore_delaunay()
            self._attract_edges(vertex)
        self.vertices.add(vertex)
        return vertex

    def insert_segment(self, start: int, end: int) -> None:
        targets = self._targets
        targets.size = 0
        targets.push(end)
        nearest = self._squared(start, end)
        tries = 0
        while targets.size:
            target = targets.items[targets.size - 1]
            if start == target:
                targets.size -= 1
                continue
            if tries == _MOST_TRIES:
                self._walk(start, end, True)
                start = self._follow_edges(start, end)
                targets.size = 1
                continue
            tries += 1
            stop = self._walk(start, target, False)
            if stop == target:
                self._connect(start, target)
                start = target
                if self._squared(start, end) < nearest:
                    nearest = self._squared(start, end)
                    tries = 0
            elif stop != start:
                self.vertices.add(stop)
                targets.push(stop)

    def _vertex_near(self, triangle: int, x: int, y: int) -> int:
        """The nearest vertex within SNAP of a point, among those of its triangle and the three beside it, or -1."""
        mesh = self.mesh
        best = -1
        least = int(SNAP * SNAP) + 1
        for index in range(6):
            edge = 3 * triangle + (index >> 1)
            if index & 1 and mesh.twin[edge] >= 0:
                edge = preceding(mesh.twin[edge])
            run = mesh.xy[2 * mesh.origin[edge]] - x
            rise = mesh.xy[2 * mesh.origin[edge] + 1] - y
            if run * run + rise * rise < least:
                least = run * run + rise * rise
                best = mesh.origin[edge]
        return best

    def _attract_edges(self, vertex: int) -> None:
        """Bends the fixed edges that pass close by a new vertex through it."""
        mesh = self.mesh
        first = spoke = mesh.leaving[vertex]
        while True:
            edge = following(spoke)
            is_fixed = mesh.twin[edge] >= 0 and self.editor.is_fixed(edge)
            if is_fixed and self._is_beside(vertex, mesh.origin[edge], mesh.origin[following(edge)], SNAP):
                self.editor.bend(edge)
            spoke = mesh.twin[preceding(spoke)]
            if spoke == first:
                break
        self.editor.restore_delaunay()

    def _walk(self, start: int, target: int, through_all: bool) -> int:
        """Gives the first vertex that the segment must go through, or `start` if it is to be tried again.

        With `through_all`, only a vertex that is exactly on the segment stops it, and is put last in `_crossed`.
        """
        mesh = self.mesh
        self._crossed.size = 0
        spoke = mesh.leaving[start]
        while True:
            right = mesh.origin[following(spoke)]
            left = mesh.origin[preceding(spoke)]
            turn = mesh.turn(start, right, target)
            if turn >= 0 and mesh.turn(start, left, target) < 0:
                break
            spoke = mesh.twin[preceding(spoke)]
        stop = right
        if turn == 0 and not through_all:
            beyond = mesh.origin[preceding(mesh.twin[spoke])]
            if self._is_beside(left, start, right, SNAP):
                return left
            return beyond if self._is_beside(beyond, start, right, SNAP) else right
        edge = following(spoke)
        while turn != 0:
            if not through_all:
                if self._is_beside(right, start, target, SNAP):
                    return right
                if self._is_beside(left, start, target, SNAP):
                    return left
                if self.editor.is_fixed(edge):
                    return self._cross(right, left, start, target)
            self._crossed.push(right)
            self._crossed.push(left)
            back = mesh.twin[edge]
            stop = mesh.origin[preceding(back)]
            turn = mesh.turn(start, target, stop)
            if turn > 0:
                left = stop
                edge = following(back)
            else:
                right = stop
                edge = preceding(back)
        if through_all:
            self._crossed.push(stop)
            self._crossed.push(stop)
        return stop

    def _cross(self, right: int, left: int, start: int, target: int) -> int:
        """Puts a vertex where the segment crosses a fixed edge. Gives what `_walk` does."""
        mesh = self.mesh
        before = float(mesh.turn(start, target, right))
        share = before / (before - float(mesh.turn(start, target, left)))
        x = mesh.xy[2 * right] + share * (mesh.xy[2 * left] - mesh.xy[2 * right])
        y = mesh.xy[2 * right + 1] + share * (mesh.xy[2 * left + 1] - mesh.xy[2 * right + 1])
        x = mesh.left + math.floor(x + 0.5) * mesh.unit
        y = mesh.top + math.floor(y + 0.5) * mesh.unit
        vertex = self.insert_vertex(x, y, right if share < 0.5 else left)
        edge = self.editor.edge_between(right, left)
        if edge >= 0 and self.editor.is_fixed(edge) and self._is_beside(vertex, right, left, 2.0 * SNAP):
            self._bend_through(right, left, vertex, 0)
            self.editor.restore_delaunay()
        return start if vertex == target else vertex

    def _bend_through(self, tail: int, head: int, vertex: int, depth: int) -> bool:
        """Bends an edge through a vertex that is just beside it, and first any edges that pass between the two.

        Where another vertex is between them, it bends through that one, and says no.
        """
        mesh = self.mesh
        if mesh.turn(tail, head, vertex) < 0:
            tail, head = head, tail
        edge = self.editor.edge_between(tail, head)
        if edge < 0 or mesh.twin[edge] < 0 or depth == 32:
            return False
        apex = mesh.origin[preceding(edge)]
        past_head = mesh.turn(head, apex, vertex) <= 0
        past_tail = mesh.turn(apex, tail, vertex) <= 0
        if past_head != past_tail:
            end = head if past_head else tail
            if not (
                self._is_beside(vertex, end, apex, 2.0 * SNAP)
                and self._bend_through(end, apex, vertex, depth + 1)
            ):
                return False
            between = self.editor.edge_between(end, apex)
            if not self.editor.can_flip(between):
                return False
            self.editor.flip(between)
            edge = self.editor.edge_between(tail, head)
            apex = vertex
        self.editor.bend(edge)
        self.vertices.add(apex)
        return apex == vertex

    def _connect(self, start: int, target: int) -> None:
        """Flips the crossed edges out of the way, in any order that works, and runs the outline along the gap."""
        mesh, editor, queue = self.mesh, self.editor, self._crossed
        at = 0
        while queue.size:
            at = at if at < queue.size else 0
            edge = editor.edge_between(queue.items[at], queue.items[at + 1])
            if editor.can_flip(edge):
                one = queue.items[at] = mesh.origin[preceding(edge)]
                other = queue.items[at + 1] = mesh.origin[preceding(mesh.twin[edge])]
                editor.flip(edge)
                editor.suspects.push(preceding(edge))
                if float(mesh.turn(start, target, one)) * float(mesh.turn(start, target, other)) >= 0.0:
                    queue.size -= 2
                    queue.items[at] = queue.items[queue.size]
                    queue.items[at + 1] = queue.items[queue.size + 1]
                    continue
            at += 2
        editor.add_flow(editor.edge_between(start, target), 1)
        editor.restore_delaunay()

    def _follow_edges(self, start: int, end: int) -> int:
        """Runs the outline along the nearer ends of the crossed edges, and gives the vertex that it got to."""
        mesh, crossed = self.mesh, self._crossed
        here = start
        for at in range(0, crossed.size, 2):
            right, left = crossed.items[at], crossed.items[at + 1]
            onward = right if -mesh.turn(start, end, right) < mesh.turn(start, end, left) else left
            if onward != here:
                self.editor.add_flow(self.editor.edge_between(here, onward), 1)
                self.vertices.add(onward)
                here = onward
        return here

    def _is_beside(self, vertex: int, one: int, other: int, distance: float) -> bool:
        """Whether a vertex is within that distance of a segment, and nearer to each end than the other end is."""
        squared = self._squared(one, other)
        offset = float(self.mesh.turn(one, other, vertex))
        if offset * offset > distance * distance * squared:
            return False
        return self._squared(one, vertex) < squared and self._squared(other, vertex) < squared

    def _squared(self, one: int, other: int) -> int:
        run = self.mesh.xy[2 * one] - self.mesh.xy[2 * other]
        rise = self.mesh.xy[2 * one + 1] - self.mesh.xy[2 * other + 1]
        return run * run + rise * rise
