"""The funnel algorithm, which pulls a path taut through a row of portals."""

from __future__ import annotations

import math
from collections.abc import Iterable

from ..._core.arguments import Point, PointLike, as_point
from ..._core.buffers import Floats, Ints, floats, grown, ints


class FunnelTree:
    """Shortest paths from one start, as a tree whose nodes are never changed.

    A funnel is three of its nodes: the two ends of the latest portal, and the apex where their paths part.
    So a search can keep a funnel for each of many corridors, and extend any of them by one vertex.

        left ___
                `--.___ apex ------- start
        right ___.--'
    """

    def __init__(self) -> None:
        self.count = 0
        self.xy: Floats = floats(128)
        self.lengths: Floats = floats(64)  # of the path from the start
        self.parents: Ints = ints(64)
        self.tags: Ints = ints(64)  # whatever the caller knows the point by
        #: What the latest node's path wraps around last: 1 the left chain, -1 the right one, 0 neither.
        self.wrapped = 0

    def begin(self, x: float, y: float) -> None:
        """Makes the start, which is node 0."""
        self.count = 0
        self._add(-1, x, y, -1)

    def extend(self, apex: int, left: int, right: int, x: float, y: float, tag: int) -> int:
        """The node for a point that lies beyond a funnel's portal."""
        self.wrapped = 0
        if self._is_at(apex, x, y):
            return apex
        self.wrapped = 1
        if self._is_at(left, x, y):
            return left
        if self._is_at(right, x, y):
            self.wrapped = -1
            return right
        parent = self._tangent(apex, left, x, y, 1.0)
        if parent == apex:
            parent = self._tangent(apex, right, x, y, -1.0)
            self.wrapped = 0 if parent == apex else -1
        return self._add(parent, x, y, tag)

    def _tangent(self, apex: int, node: int, x: float, y: float, outward: float) -> int:
        """The last node of a chain that the path to a point bends outward around, or else the apex."""
        while node != apex:
            parent = self.parents[node]
            run = self.xy[2 * node] - self.xy[2 * parent]
            rise = self.xy[2 * node + 1] - self.xy[2 * parent + 1]
            if outward * (run * (y - self.xy[2 * node + 1]) - rise * (x - self.xy[2 * node])) > 0.0:
                break
            node = parent
        return node

    def _is_at(self, node: int, x: float, y: float) -> bool:
        return self.xy[2 * node] == x and self.xy[2 * node + 1] == y

    def _add(self, parent: int, x: float, y: float, tag: int) -> int:
        node = self.count
        if node == len(self.parents):
            self.xy = grown(self.xy, 4 * node)
            self.lengths = grown(self.lengths, 2 * node)
            self.tags = grown(self.tags, 2 * node)
            self.parents = grown(self.parents, 2 * node)
        self.xy[2 * node] = x
        self.xy[2 * node + 1] = y
        self.parents[node] = parent
        self.tags[node] = tag
        self.lengths[node] = 0.0
        if parent >= 0:
            run = x - self.xy[2 * parent]
            rise = y - self.xy[2 * parent + 1]
            self.lengths[node] = self.lengths[parent] + math.sqrt(run * run + rise * rise)
        self.count += 1
        return node


def funnel(start: PointLike, goal: PointLike, portals: Iterable[tuple[PointLike, PointLike]]) -> list[Point]:
    """The shortest path from `start` to `goal` that passes through each portal in turn.

    A portal is a pair of points, (left, right). Which side you call left does not matter, as long as it is
    the same throughout. Between one portal and the next, the way must be open and convex.

    >>> funnel((0, 0), (4, 0), [((2, 1), (2, 3))])
    [(0.0, 0.0), (2.0, 1.0), (4.0, 0.0)]
    """
    first = as_point(start, "start")
    last = as_point(goal, "goal")
    lefts = [first]
    rights = [first]
    for portal in portals:
        try:
            one, other = portal
        except (TypeError, ValueError):
            raise TypeError(f"a portal must be a pair of points, not {portal!r}") from None
        lefts.append(as_point(one, "a portal's end"))
        rights.append(as_point(other, "a portal's end"))
    if _area([*rights, last, *reversed(lefts)]) < 0.0:
        lefts, rights = rights, lefts
    tree = FunnelTree()
    tree.begin(first[0], first[1])
    apex = left = right = 0
    for index in range(1, len(lefts)):
        node = tree.extend(apex, left, right, lefts[index][0], lefts[index][1], -1)
        if tree.wrapped < 0:
            apex = node if node == right else tree.parents[node]
        left = node
        node = tree.extend(apex, left, right, rights[index][0], rights[index][1], -1)
        if tree.wrapped > 0:
            apex = node if node == left else tree.parents[node]
        right = node
    node = tree.parents[tree.extend(apex, left, right, last[0], last[1], -1)]
    points = [last]
    while node > 0:
        points.append((tree.xy[2 * node], tree.xy[2 * node + 1]))
        node = tree.parents[node]
    return _turning_points([first, *reversed(points)])


def _area(ring: list[Point]) -> float:
    """Twice the area of a ring, positive where the inside is on its left."""
    x, y = ring[0]
    area = 0.0
    for index in range(1, len(ring) - 1):
        area += (ring[index][0] - x) * (ring[index + 1][1] - y) - (ring[index][1] - y) * (
            ring[index + 1][0] - x
        )
    return area


def _turning_points(points: list[Point]) -> list[Point]:
    """Without the points that lie straight between their neighbours, as portals of no width can leave them."""
    kept = points[:1]
    for index in range(1, len(points) - 1):
        if _area([kept[len(kept) - 1], points[index], points[index + 1]]) != 0.0:
            kept.append(points[index])
    return [*kept, points[len(points) - 1]]
