"""Painter: changes the paint inside an outline, in place, and keeps no vertex that the borders do not need."""

from __future__ import annotations

import math

from ..._core.buffers import Ints, as_ints, grown, ints
from ..._core.stack import IndexSet, Stack
from ...scene import query_filter
from ..data import codes
from ..data.triangulation import Triangulation, following, preceding
from .constraint_insertion import ConstraintInserter
from .offset_outline import Outline
from .triangle_editor import TriangleEditor

ROCK, MARGIN, COVER, TERRAIN_SHIFT = codes.PAINTS
BANNED, SHORE = codes.BAN_PAINTS
BLOCKED, COVERED, PLAIN = query_filter.BLOCKED, query_filter.COVERED, query_filter.PLAIN
#: The widest that a sliver is, in lattice units.
SLIVER = 12.0


class Painter:
    """After any number of `paint` calls, `finish` sets the kinds and says what changed, and `forget` starts again."""

    def __init__(self, mesh: Triangulation) -> None:
        self.mesh = mesh
        self._editor = TriangleEditor(mesh)
        self._inserter = ConstraintInserter(self._editor)
        #: What changed: the triangles and their neighbours, the vertices, and the box that holds each new border.
        self.triangles = self._editor.triangles
        self.vertices = IndexSet()
        self.box: Ints = as_ints([0] * 4, "longlong")
        #: `finish` adds the triangles that are no longer blocked, and takes off those that now are.
        self.gain = 0
        #: The bits of paint that have changed anywhere. The caller sets it back to zero.
        self.changed = 0
        self._placed: Ints = ints(64)  # the vertex at each point of the outline
        self._edges = Stack()  # the half-edges that the outline runs along
        self._filled = IndexSet()
        self._windings = Stack()  # of each filled triangle
        self.forget()

    def forget(self) -> None:
        self.triangles.size = self.vertices.size = self._editor.removed.size = 0
        self.box[0] = self.box[1] = 0x7FFFFFFF
        self.box[2] = self.box[3] = 0

    def paint(self, outline: Outline, mask: int, value: int) -> None:
        """Sets the bits of `mask` to `value`, wherever the outline covers."""
        if not outline.count:
            return
        editor, met = self._editor, self._inserter.vertices
        editor.begin()
        met.size = first = 0
        if len(self._placed) < outline.count:
            self._placed = grown(self._placed, outline.count)
        for ring in range(outline.ends.size):
            self._insert_ring(outline, first, outline.ends.items[ring])
            first = outline.ends.items[ring]
        self._find_edges()
        self._fill()
        for index in range(self._filled.size):
            self._paint_triangle(self._filled.items[index], mask, value)
        for index in range(met.size):
            self._bound(met.items[index])
        for index in range(self._edges.size):
            beside = self.mesh.twin[self._edges.items[index]] // 3
            if mask == ROCK:
                self._paint_sliver(beside, ROCK, ROCK, mask, value)
            elif mask & BANNED and not value & BANNED:
                self._paint_sliver(beside, BANNED, BANNED, mask, value)
            elif value == SHORE:
                self._paint_sliver(beside, BANNED | SHORE, 0, mask, value)
            if value & (MARGIN | COVER | SHORE):
                self._paint_sliver(beside, ROCK | MARGIN | value, 0, mask, value)
            if value == COVER:  # also under rock, which may be dug away
                self._paint_sliver(beside, COVER, 0, mask, value)
        for index in range(self._edges.size):
            edge = self._edges.items[index]
            editor.add_flow(edge, -editor.flow[edge])
            editor.suspects.push(edge)
        editor.restore_delaunay()
        for index in range(met.size):
            editor.remove_if_spare(met.items[index], False)
        for index in range(met.size):
            editor.remove_if_spare(met.items[index], True)

    def ban(self, kinds: set[int], first: int, last: int) -> None:
        """Marks just those kinds of terrain as forbidden, in a range of the triangles."""
        mesh = self.mesh
        self._editor.begin()
        for triangle in range(first, last):
            kind = mesh.paint[triangle] >> TERRAIN_SHIFT
            if kind and mesh.origin[3 * triangle] >= 0:
                self._paint_triangle(triangle, BANNED, BANNED if kind in kinds else 0)
        self._editor.suspects.size = (
            0  # a flip could move a triangle out of its range; painting the shores flips
        )

    def finish(self) -> None:
        mesh, removed = self.mesh, self._editor.removed
        for index in range(removed.size):
            self.vertices.add(removed.items[index])
        for index in range(self.triangles.size):  # the neighbours that are added meanwhile keep their kinds
            triangle = self.triangles.items[index]
            paint = mesh.paint[triangle] if mesh.origin[3 * triangle] >= 0 else ROCK
            kind = (
                BLOCKED
                if paint & (ROCK | MARGIN)
                else COVERED
                if paint & (COVER | SHORE)
                else paint >> TERRAIN_SHIFT or PLAIN
            )
            self.gain += (kind != BLOCKED) - (mesh.kind[triangle] != BLOCKED)
            mesh.kind[triangle] = kind
            for edge in range(3 * triangle, 3 * triangle + 3):
                if mesh.origin[edge] >= 0:
                    self.vertices.add(mesh.origin[edge])
                if mesh.twin[edge] >= 0:
                    self.triangles.add(mesh.twin[edge] // 3)

    def _insert_ring(self, outline: Outline, first: int, end: int) -> None:
        """The vertices of a long ring go in from coarse to fine, because in order each would undo the last's flips."""
        inserter = self._inserter
        self._placed[first] = inserter.insert_vertex(outline.xy[2 * first], outline.xy[2 * first + 1], -1)
        stride = 1
        while 16 * stride < end - first:
            stride *= 2
        coarsest = stride
        while stride:
            at = first + stride
            while at < end:
                near = self._placed[at - stride]
                self._placed[at] = inserter.insert_vertex(outline.xy[2 * at], outline.xy[2 * at + 1], near)
                at += stride if stride == coarsest else 2 * stride
            stride >>= 1
        for at in range(first, end):
            inserter.insert_segment(self._placed[at], self._placed[at + 1 if at + 1 < end else first])

    def _find_edges(self) -> None:
        mesh, met = self.mesh, self._inserter.vertices
        self._edges.size = 0
        for index in range(met.size):
            first = edge = mesh.leaving[met.items[index]]
            while edge >= 0:
                if self._editor.flow[edge] > 0:
                    self._edges.push(edge)
                edge = mesh.twin[preceding(edge)]
                if edge == first:
                    break

    def _fill(self) -> None:
        """Floods from the left of each edge, over the triangles that the outline winds around."""
        mesh, filled, windings = self.mesh, self._filled, self._windings
        filled.size = windings.size = head = 0
        for index in range(self._edges.size):
            seed = self._edges.items[index] // 3
            winding = 0 if filled.has(seed) else self._winding(seed)
            if winding > 0:
                filled.add(seed)
                windings.push(winding)
            while head < filled.size:
                for edge in range(3 * filled.items[head], 3 * filled.items[head] + 3):
                    winding = windings.items[head] - self._editor.flow[edge]
                    if winding > 0 and mesh.twin[edge] >= 0 and filled.add(mesh.twin[edge] // 3):
                        windings.push(winding)
                head += 1

    def _winding(self, triangle: int) -> int:
        """Around the triangle's centre, whose coordinates are exact when they are tripled."""
        mesh = self.mesh
        a, b, c = mesh.origin[3 * triangle], mesh.origin[3 * triangle + 1], mesh.origin[3 * triangle + 2]
        y = mesh.xy[2 * a + 1] + mesh.xy[2 * b + 1] + mesh.xy[2 * c + 1]
        winding = 0
        for index in range(self._edges.size):
            edge = self._edges.items[index]
            tail, head = mesh.origin[edge], mesh.origin[following(edge)]
            rises = 3 * mesh.xy[2 * tail + 1] <= y
            if rises != (3 * mesh.xy[2 * head + 1] <= y):
                side = mesh.turn(tail, head, a) + mesh.turn(tail, head, b) + mesh.turn(tail, head, c)
                if rises == (side > 0):
                    winding += self._editor.flow[edge] if rises else -self._editor.flow[edge]
        return winding

    def _paint_sliver(self, seed: int, bits: int, left: int, mask: int, value: int) -> None:
        """Paints what rounding has left beside an outline: a sliver of rock is a wall, and one of floor is a gap.

        The sliver is made of triangles whose `bits` equal `left`.
        """
        mesh, sliver = self.mesh, self._filled
        sliver.size = head = 0
        if mesh.paint[seed] & bits == left:
            sliver.add(seed)
        while head < sliver.size:
            first = 3 * sliver.items[head]
            head += 1
            longest = 0.0
            for edge in range(first, first + 3):
                x, y = mesh.xy[2 * mesh.origin[edge]], mesh.xy[2 * mesh.origin[edge] + 1]
                if not (self.box[0] <= x <= self.box[2] and self.box[1] <= y <= self.box[3]):
                    return
                run = float(mesh.xy[2 * mesh.origin[following(edge)]] - x)
                rise = float(mesh.xy[2 * mesh.origin[following(edge)] + 1] - y)
                length = math.sqrt(run * run + rise * rise)
                longest = max(longest, length)
                if length > 2.0 * SLIVER and mesh.paint[mesh.twin[edge] // 3] & bits == left:
                    sliver.add(mesh.twin[edge] // 3)
            if (
                mesh.turn(mesh.origin[first], mesh.origin[first + 1], mesh.origin[first + 2])
                > SLIVER * longest
            ):
                return
        for index in range(sliver.size):
            self._paint_triangle(sliver.items[index], mask, value)

    def _paint_triangle(self, triangle: int, mask: int, value: int) -> None:
        paint = self.mesh.paint[triangle] & ~mask | value
        if paint & ROCK:
            paint &= ~MARGIN
        if paint & BANNED:
            paint &= ~SHORE
        if paint != self.mesh.paint[triangle]:
            self.changed |= paint ^ self.mesh.paint[triangle]
            self.mesh.paint[triangle] = paint
            self.triangles.add(triangle)
            for edge in range(3 * triangle, 3 * triangle + 3):
                self._inserter.vertices.add(self.mesh.origin[edge])
                self._editor.suspects.push(edge)

    def _bound(self, vertex: int) -> None:
        """The box never reaches the frame."""
        for axis in range(2):
            side = self.mesh.height if axis else self.mesh.width
            self.box[axis] = min(self.box[axis], max(self.mesh.xy[2 * vertex + axis] - 16, 1))
            self.box[2 + axis] = max(self.box[2 + axis], min(self.mesh.xy[2 * vertex + axis] + 16, side - 1))
