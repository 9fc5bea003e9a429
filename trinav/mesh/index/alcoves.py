"""Alcoves: flips a copy of the triangles so that as much of the floor as can be is dead ends.

The alcoves of a jagged wall lead nowhere, but in an ordinary triangulation they open onto the room
through many edges. Here each is closed off by a single edge, its *lid*, and so are alcoves between lids. A sweep that
skips dead ends then sees a few long lids in place of every bump:

    #################          #################
    ##  ####    ##  #          ##__####____##  #
     #   #       #  #           #___#_______#  #

The thin triangles that this makes suit nothing else, so only the labels use the copy.
"""

from __future__ import annotations

import numpy as np

from ..._core.buffers import Ints, as_ints, ints
from ...scene.query_filter import PLAIN
from ..data.triangulation import Triangulation, following, preceding


class Alcoves:
    """Cuts ears off the *core*, the floor that is not yet behind a lid, until it has none left."""

    def __init__(self, plain: Triangulation) -> None:
        self.mesh = plain.copy_to_flip()
        self._core: Ints = as_ints(np.asarray(plain.kind) >= PLAIN, np.uint8)
        # The vertices to try, as a ring. First in, first out keeps the lids' nesting shallow.
        living = np.asarray(plain.leaving) >= 0
        self._queue: Ints = as_ints(np.argsort(~living, kind="stable"))
        self._is_queued: Ints = as_ints(living, np.uint8)
        self._head = 0
        self.waiting = int(np.count_nonzero(living))
        self._round: Ints = ints(len(living))  # for each vertex, the latest round in which a neighbour went
        self._left_in_round = self.waiting
        self._rounds = 1

    def advance(self, steps: int) -> int:
        """Tries about that many vertices. The work is over when none is `waiting`."""
        used = 1
        while self.waiting and used < steps:
            if self._left_in_round == 0:
                self._left_in_round = self.waiting
                self._rounds += 1
            vertex = self._queue[self._head]
            self._head = (self._head + 1) % len(self._queue)
            self.waiting -= 1
            self._left_in_round -= 1
            self._is_queued[vertex] = 0
            if self._round[vertex] == self._rounds:
                self._enqueue(vertex)  # its neighbour has just gone, and cutting both would make a long fan
            else:
                self._try_vertex(vertex)
            used += 1
        return used

    def _try_vertex(self, vertex: int) -> None:
        first = edge = self.mesh.leaving[vertex]
        while True:
            if self._core[edge // 3] and self._is_rim(edge) and self._is_ear(edge):
                self._cut_ear(edge)
                break
            edge = self.mesh.twin[preceding(edge)]
            if edge == first or edge < 0:
                break

    def _is_rim(self, edge: int) -> bool:
        return not self._core[self.mesh.twin[edge] // 3]

    def _is_ear(self, first: int) -> bool:
        """Whether the wedge that starts at a rim edge is convex, with nothing in the way of a lid across it."""
        last = first
        while not self._is_rim(preceding(last)):
            last = self.mesh.twin[preceding(last)]
        if last == first:
            return not self._is_rim(following(first))
        tip = self.mesh.origin[first]
        right = self.mesh.origin[following(first)]
        left = self.mesh.origin[preceding(last)]
        if self.mesh.turn(tip, right, left) <= 0:
            return False
        edge = first
        while edge != last:
            if self.mesh.turn(right, left, self.mesh.origin[preceding(edge)]) >= 0:
                return False
            edge = self.mesh.twin[preceding(edge)]
        return True

    def _cut_ear(self, first: int) -> None:
        """Flips the spokes of an ear's fan away until one triangle is left, and takes that out of the core."""
        edge = first
        while not self._is_rim(preceding(first)):
            spoke = self.mesh.twin[preceding(edge)]
            right = self.mesh.origin[following(edge)]
            if (
                self.mesh.turn(right, self.mesh.origin[following(spoke)], self.mesh.origin[preceding(spoke)])
                > 0
            ):
                self.mesh.flip(spoke)
                if edge != first:
                    edge = following(self.mesh.twin[edge])
            else:
                edge = spoke
        self._core[first // 3] = 0
        self._enqueue(self.mesh.origin[following(first)])
        self._enqueue(self.mesh.origin[preceding(first)])

    def _enqueue(self, vertex: int) -> None:
        self._round[vertex] = self._rounds
        if not self._is_queued[vertex]:
            self._is_queued[vertex] = 1
            self._queue[(self._head + self.waiting) % len(self._queue)] = vertex
            self.waiting += 1
