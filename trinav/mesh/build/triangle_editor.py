"""TriangleEditor: the local changes to a constrained Delaunay triangulation: split, flip, bend and collapse.

An edge is *fixed* where the paint differs across it, or where an outline that is being painted runs along it.
Every test of validity is exact, so no triangle is ever flat or turned over.
"""

from __future__ import annotations

import math

from ..._core.buffers import Ints, grown, grown_sparse, ints
from ..._core.stack import IndexSet, Stack
from ..data.triangulation import Triangulation, following, preceding


class TriangleEditor:
    """It notes what it changes in `triangles` and `removed`, which the caller empties."""

    def __init__(self, mesh: Triangulation) -> None:
        self.mesh = mesh
        #: For each half-edge: how often the outline runs along it, less how often it runs against it.
        self.flow: Ints = ints(0)
        #: The triangles that were made, changed or removed, and the vertices that were removed.
        self.triangles = IndexSet()
        self.removed = Stack()
        #: The half-edges that may not be Delaunay.
        self.suspects = Stack()
        self._rim: Ints = ints(
            16
        )  # for each triangle of a new fan: its slot, first vertex, neighbour and paint

    def begin(self) -> None:
        self.mesh.own_arrays()
        if len(self.flow) < len(self.mesh.origin):
            self.flow = grown_sparse(self.flow, len(self.mesh.origin) * 3 // 2)

    def is_fixed(self, edge: int) -> bool:
        twin = self.mesh.twin[edge]
        return twin < 0 or self.flow[edge] != 0 or self.mesh.paint[edge // 3] != self.mesh.paint[twin // 3]

    def add_flow(self, edge: int, amount: int) -> None:
        self.flow[edge] += amount
        if self.mesh.twin[edge] >= 0:
            self.flow[self.mesh.twin[edge]] -= amount

    def edge_between(self, tail: int, head: int) -> int:
        """The half-edge from one vertex to another, or -1."""
        edge = self._spoke_to(tail, head)
        if edge == -2:
            edge = self._spoke_to(head, tail)
            return self.mesh.twin[edge] if edge >= 0 else -1
        return edge

    def split_triangle(self, triangle: int, vertex: int) -> None:
        """Joins a new vertex to the corners of the triangle that it is strictly inside."""
        for index in range(3):
            self._note_rim(index, 3 * triangle + index, triangle if index == 0 else self._new_triangle())
        self._make_fan(vertex, 3)

    def split_edge(self, edge: int, vertex: int) -> None:
        """Adds a new vertex that is exactly on an edge."""
        back = self.mesh.twin[edge]
        flow = self.flow[edge]
        self._note_rim(0, following(edge), edge // 3)
        self._note_rim(1, preceding(edge), self._new_triangle())
        self._note_rim(2, following(back), back // 3)
        self._note_rim(3, preceding(back), self._new_triangle())
        self._make_fan(vertex, 4)
        self.add_flow(3 * self._rim[4] + 1, flow)
        self.add_flow(3 * self._rim[12] + 1, -flow)

    def can_flip(self, edge: int) -> bool:
        """Whether the edge is not fixed, and its two triangles form a convex shape."""
        if self.is_fixed(edge):
            return False
        mesh = self.mesh
        left = mesh.origin[preceding(edge)]
        right = mesh.origin[preceding(mesh.twin[edge])]
        return (
            mesh.turn(right, mesh.origin[following(edge)], left) > 0
            and mesh.turn(left, mesh.origin[edge], right) > 0
        )

    def flip(self, edge: int) -> None:
        back = self.mesh.twin[edge]
        self.flow[edge] = self.flow[preceding(back)]
        self.flow[back] = self.flow[preceding(edge)]
        self.flow[preceding(edge)] = self.flow[preceding(back)] = 0
        self.mesh.flip(edge)
        self.triangles.add(edge // 3)
        self.triangles.add(back // 3)
        self.suspects.push(edge)
        self.suspects.push(following(edge))
        self.suspects.push(back)
        self.suspects.push(following(back))

    def bend(self, edge: int) -> None:
        """Moves what runs along a half-edge to the other two sides of its triangle, which must be a sliver."""
        flow = self.flow[edge]
        self.add_flow(edge, -flow)
        self.add_flow(following(edge), -flow)
        self.add_flow(preceding(edge), -flow)
        self.mesh.paint[edge // 3] = self.mesh.paint[self.mesh.twin[edge] // 3]
        self.triangles.add(edge // 3)
        self.suspects.push(edge)

    def restore_delaunay(self) -> None:
        """Flips the suspects, and the edges that this makes suspect, until no flip would clearly help."""
        while self.suspects.size:
            edge = self.suspects.pop()
            if self.mesh.origin[edge] >= 0 and not self.is_fixed(edge) and self._is_illegal(edge):
                self.flip(edge)

    def remove_if_spare(self, vertex: int, on_border: bool) -> None:
        """Removes a vertex that no border meets or, with `on_border`, one at which a border goes straight on."""
        mesh = self.mesh
        first = edge = mesh.leaving[vertex]
        one = other = -1
        while edge >= 0:
            if self.is_fixed(edge):
                if other >= 0 or not on_border:
                    return
                other = one
                one = mesh.origin[following(edge)]
            edge = mesh.twin[preceding(edge)]
            if edge == first:
                if one < 0 or (other >= 0 and self._is_between(vertex, one, other)):
                    self._remove(vertex, one, other)
                return

    def _remove(self, vertex: int, one: int, other: int) -> None:
        """Flips away the spokes that can go, and collapses one of the rest: on a border, one of its own two."""
        mesh = self.mesh
        edge = mesh.leaving[vertex]
        stop = -1
        while edge != stop:
            if self.can_flip(edge):
                onward = following(mesh.twin[edge])  # the spoke before it, which the flip leaves in place
                self.flip(edge)
                self.suspects.push(preceding(edge))
                edge = onward
                stop = -1
            else:
                stop = edge if stop < 0 else stop
                edge = mesh.twin[preceding(edge)]
        while True:
            target = mesh.origin[following(edge)]
            if (one < 0 or target in (one, other)) and self._can_collapse(edge):
                self._collapse(edge)
                break
            edge = mesh.twin[preceding(edge)]
            if edge == stop:
                break
        self.restore_delaunay()

    def _can_collapse(self, spoke: int) -> bool:
        mesh = self.mesh
        target = mesh.origin[following(spoke)]
        edge = mesh.twin[preceding(spoke)]
        while mesh.twin[preceding(edge)] != spoke:
            if mesh.turn(target, mesh.origin[following(edge)], mesh.origin[preceding(edge)]) <= 0:
                return False
            edge = mesh.twin[preceding(edge)]
        return True

    def _collapse(self, spoke: int) -> None:
        """Moves a half-edge's first vertex onto its second, which removes the two triangles beside it."""
        mesh = self.mesh
        vertex = mesh.origin[spoke]
        target = mesh.origin[following(spoke)]
        back = mesh.twin[spoke]
        first = edge = mesh.twin[preceding(spoke)]
        last = mesh.twin[following(back)]
        while edge != following(back):
            mesh.origin[edge] = target
            self.triangles.add(edge // 3)
            for side in range(edge // 3 * 3, edge // 3 * 3 + 3):
                self.suspects.push(side)
            edge = mesh.twin[preceding(edge)]
        mesh.join(first, mesh.twin[following(spoke)])
        mesh.join(last, mesh.twin[preceding(back)])
        mesh.leaving[target] = first
        mesh.leaving[mesh.origin[following(first)]] = following(first)
        mesh.leaving[mesh.origin[last]] = last
        mesh.leaving[vertex] = -1
        mesh.dead_vertices.append(vertex)
        mesh.latest = first // 3
        self.removed.push(vertex)
        self._kill(spoke // 3)
        self._kill(back // 3)

    def _kill(self, triangle: int) -> None:
        for edge in range(3 * triangle, 3 * triangle + 3):
            self.mesh.origin[edge] = self.mesh.twin[edge] = -1
        self.mesh.dead_triangles.append(triangle)
        self.triangles.add(triangle)

    def _is_between(self, vertex: int, one: int, other: int) -> bool:
        """Whether the vertex is within its slack of the segment between two others."""
        mesh = self.mesh
        run = float(mesh.xy[2 * other] - mesh.xy[2 * one])
        rise = float(mesh.xy[2 * other + 1] - mesh.xy[2 * one + 1])
        along = run * (mesh.xy[2 * vertex] - mesh.xy[2 * one]) + rise * (
            mesh.xy[2 * vertex + 1] - mesh.xy[2 * one + 1]
        )
        squared = run * run + rise * rise
        slack = mesh.slack[vertex] * math.sqrt(squared)
        return -slack < along < squared + slack and math.fabs(float(mesh.turn(one, other, vertex))) < slack

    def _is_illegal(self, edge: int) -> bool:
        """Whether the far vertex is inside the triangle's circle, by more than rounding could explain."""
        mesh = self.mesh
        far = 2 * mesh.origin[preceding(mesh.twin[edge])]
        a = 2 * mesh.origin[edge]
        b = 2 * mesh.origin[following(edge)]
        c = 2 * mesh.origin[preceding(edge)]
        ax, ay = mesh.xy[a] - mesh.xy[far], mesh.xy[a + 1] - mesh.xy[far + 1]
        bx, by = mesh.xy[b] - mesh.xy[far], mesh.xy[b + 1] - mesh.xy[far + 1]
        cx, cy = mesh.xy[c] - mesh.xy[far], mesh.xy[c + 1] - mesh.xy[far + 1]
        first = float(ax * ax + ay * ay) * float(bx * cy - by * cx)
        second = float(bx * bx + by * by) * float(cx * ay - cy * ax)
        third = float(cx * cx + cy * cy) * float(ax * by - ay * bx)
        return first + second + third > 1e-14 * (math.fabs(first) + math.fabs(second) + math.fabs(third))

    def _spoke_to(self, tail: int, head: int) -> int:
        """As `edge_between`, but it gives -2 where it meets the frame first."""
        first = edge = self.mesh.leaving[tail]
        while self.mesh.origin[following(edge)] != head:
            edge = self.mesh.twin[preceding(edge)]
            if edge == first or edge < 0:
                return -1 if edge == first else -2
        return edge

    def _new_triangle(self) -> int:
        triangle = self.mesh.new_triangle()
        if len(self.flow) < len(self.mesh.origin):
            self.flow = grown(self.flow, len(self.mesh.origin))
        return triangle

    def _note_rim(self, index: int, edge: int, triangle: int) -> None:
        self._rim[4 * index] = triangle
        self._rim[4 * index + 1] = self.mesh.origin[edge]
        self._rim[4 * index + 2] = self.mesh.twin[edge]
        self._rim[4 * index + 3] = self.mesh.paint[edge // 3]

    def _make_fan(self, vertex: int, count: int) -> None:
        mesh = self.mesh
        for index in range(count):
            after = 4 * ((index + 1) % count)
            triangle = self._rim[4 * index]
            outer = self._rim[4 * index + 2]
            first = 3 * triangle
            mesh.origin[first] = self._rim[4 * index + 1]
            mesh.origin[first + 1] = self._rim[after + 1]
            mesh.origin[first + 2] = vertex
            mesh.paint[triangle] = self._rim[4 * index + 3]
            mesh.join(first, outer)
            mesh.join(first + 1, 3 * self._rim[after] + 2)
            self.flow[first] = -self.flow[outer] if outer >= 0 else 0
            self.flow[first + 1] = self.flow[first + 2] = 0
            mesh.leaving[mesh.origin[first]] = first
            self.triangles.add(triangle)
            self.suspects.push(first)
        mesh.leaving[vertex] = 3 * self._rim[0] + 2
        mesh.latest = self._rim[0]
