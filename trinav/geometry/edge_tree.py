"""EdgeTree: tests points and moving bodies against the edges of an area. It takes one quick pass to build."""

from __future__ import annotations

import math

from .._core.arguments import Point
from .._core.buffers import Floats, Ints, floats, ints
from .flat_rings import successors

FAR = float("inf")
#: The edges under a leaf. Those that follow each other in the rings lie close together, so nothing is sorted.
_LEAF = 8


class EdgeTree:
    """A binary tree of boxes. Node 1 is the root, and node n has the children 2n and 2n + 1."""

    def __init__(self, xy: Floats, ends: Ints) -> None:
        """The rings are as `rings_of` gives them."""
        self._xy = xy
        self._after: Ints = successors(ends)
        self._first_leaf = 1
        while self._first_leaf * _LEAF < len(self._after):
            self._first_leaf *= 2
        # For each node: its left and top, and the negatives of its right and bottom.
        self._boxes: Floats = floats(8 * self._first_leaf, FAR)
        self._found: Ints = ints(self._first_leaf)  # the leaves that `_find` found
        self._measure()

    def holds(self, x: float, y: float) -> bool:
        """Whether the point is in the area. On an edge it may say either."""
        is_inside = False
        for index in range(self._find(x, y, -self._boxes[6] + 1.0, y, 0.0)):
            for edge in range(self._found[index], min(self._found[index] + _LEAF, len(self._after))):
                ax, ay = self._xy[2 * edge] - x, self._xy[2 * edge + 1] - y
                bx, by = self._xy[2 * self._after[edge]] - x, self._xy[2 * self._after[edge] + 1] - y
                if (ay > 0.0) != (by > 0.0) and (ax * by > ay * bx) == (by > 0.0):
                    is_inside = not is_inside
        return is_inside

    def meets(self, x: float, y: float, end_x: float, end_y: float, reach: Floats) -> bool:
        """Whether a body overlaps or crosses an edge on a straight move.

        `reach` has a box's half width and half height, how far the centre keeps from edges, and how far from vertices.
        """
        run, rise = end_x - x, end_y - y
        for index in range(self._find(x, y, end_x, end_y, max(reach[0], reach[1], reach[2], reach[3]))):
            for edge in range(self._found[index], min(self._found[index] + _LEAF, len(self._after))):
                ax, ay = self._xy[2 * edge] - x, self._xy[2 * edge + 1] - y
                bx, by = self._xy[2 * self._after[edge]] - x, self._xy[2 * self._after[edge] + 1] - y
                if _box_meets(ax, ay, bx, by, run, rise, reach[0], reach[1]) or (
                    reach[2] > 0.0
                    and (
                        _gap(ax, ay, run, rise) < reach[3] * reach[3]
                        or _gap(-ax, -ay, bx - ax, by - ay) < reach[2] * reach[2]
                        or _gap(run - ax, rise - ay, bx - ax, by - ay) < reach[2] * reach[2]
                    )
                ):
                    return True
        return False

    def nearest(self, x: float, y: float, hint: float) -> Point:
        """The nearest point of an edge. It looks as far as `hint` first, which must be above 0."""
        least, best_x, best_y = FAR, x, y
        while True:
            for index in range(self._find(x, y, x, y, hint)):
                for edge in range(self._found[index], min(self._found[index] + _LEAF, len(self._after))):
                    ax, ay = self._xy[2 * edge], self._xy[2 * edge + 1]
                    run, rise = self._xy[2 * self._after[edge]] - ax, self._xy[2 * self._after[edge] + 1] - ay
                    gap = _gap(x - ax, y - ay, run, rise)
                    if gap < least:
                        share = _share(x - ax, y - ay, run, rise)
                        least, best_x, best_y = gap, ax + share * run, ay + share * rise
            if least <= hint * hint:
                return (best_x, best_y)
            hint *= 2.0

    def _measure(self) -> None:
        for edge in range(len(self._after)):
            slot = 4 * (self._first_leaf + edge // _LEAF)
            for axis in range(2):
                one, other = self._xy[2 * edge + axis], self._xy[2 * self._after[edge] + axis]
                self._boxes[slot + axis] = min(self._boxes[slot + axis], one, other)
                self._boxes[slot + 2 + axis] = min(self._boxes[slot + 2 + axis], -one, -other)
        for slot in range(4 * self._first_leaf - 1, 3, -1):
            below = slot + (slot & ~3)
            self._boxes[slot] = min(self._boxes[below], self._boxes[below + 4])

    def _find(self, x: float, y: float, end_x: float, end_y: float, reach: float) -> int:
        """Puts the first edge of each leaf that is about that near to a line into `_found`, and counts them."""
        left, right = min(x, end_x) - reach, max(x, end_x) + reach
        top, bottom = min(y, end_y) - reach, max(y, end_y) + reach
        count, node = 0, 1
        while node:
            slot = 4 * node
            if (
                self._boxes[slot] <= right
                and self._boxes[slot + 1] <= bottom
                and -self._boxes[slot + 2] >= left
                and -self._boxes[slot + 3] >= top
            ):
                if node < self._first_leaf:
                    node *= 2
                    continue
                self._found[count] = (node - self._first_leaf) * _LEAF
                count += 1
            while node & 1:
                node >>= 1
            node += node > 0
        return count


def _box_meets(
    ax: float, ay: float, bx: float, by: float, run: float, rise: float, half_x: float, half_y: float
) -> bool:
    """Whether no line separates an edge from a box that moves from the origin. Touching is not meeting."""
    if min(ax, bx) >= max(run, 0.0) + half_x or max(ax, bx) <= min(run, 0.0) - half_x:
        return False
    if min(ay, by) >= max(rise, 0.0) + half_y or max(ay, by) <= min(rise, 0.0) - half_y:
        return False
    width = half_x * math.fabs(rise) + half_y * math.fabs(run)
    one, other = run * ay - rise * ax, run * by - rise * bx
    if (run != 0.0 or rise != 0.0) and (min(one, other) >= width or max(one, other) <= -width):
        return False
    width = half_x * math.fabs(by - ay) + half_y * math.fabs(bx - ax)
    one = (by - ay) * ax - (bx - ax) * ay
    other = one + (bx - ax) * rise - (by - ay) * run
    return min(one, other) < width and max(one, other) > -width


def _share(x: float, y: float, run: float, rise: float) -> float:
    """How far along a segment from the origin its nearest point to another is, from 0 to 1."""
    along, squared = x * run + y * rise, run * run + rise * rise
    return 0.0 if along <= 0.0 else 1.0 if along >= squared else along / squared


def _gap(x: float, y: float, run: float, rise: float) -> float:
    """The square of the distance from a point to a segment that starts at the origin."""
    share = _share(x, y, run, rise)
    return (x - share * run) * (x - share * run) + (y - share * rise) * (y - share * rise)
