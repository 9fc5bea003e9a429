"""LocalSearch: A* over a small visibility graph, for what the mesh does not know: bodies that stand.

Each body is a disc that the walker's centre must keep out of, or pay a toll to cross. The nodes are the corners
of the walls nearby, and a ring of points round each disc. An edge is tried only when it would shorten a way.
"""

from __future__ import annotations

import math

from ..._core.arguments import Point
from ..._core.buffers import Floats, Ints, floats, ints
from ..body.body import Body

NEVER = float("inf")

_MOST_DISCS, _MOST_NODES, _MOST_CORNERS = 192, 1024, 400
#: A ring is an octagon whose sides clear the disc.
_RING = 1.12
#: What trying an edge against the walls counts for, where trying it against one disc counts for 1.
_RAY_WORK = 40
#: So much of that work is one of the scheduler's steps.
WORK_A_STEP = 100


class LocalSearch:
    """Scratch memory for one search at a time. Node 0 is where the body stood when it began."""

    def __init__(self) -> None:
        self.discs = self.count = 0
        self._discs: Floats = floats(4 * _MOST_DISCS)  # x, y, the radius squared, and the toll
        self.x: Floats = floats(_MOST_NODES)
        self.y: Floats = floats(_MOST_NODES)
        #: The cost of the best way to each node so far, and the node before it on that way.
        self.cost: Floats = floats(_MOST_NODES)
        self._parent: Ints = ints(_MOST_NODES)
        self._estimate: Floats = floats(_MOST_NODES)  # of what is left; infinite once the node is closed
        #: It only grows. Whoever has a budget takes differences.
        self.work = 0

    def begin(self, body: Body) -> None:
        self._mover = body.mover
        self.discs = self.count = 0
        self.add_node(body.x, body.y)
        self.cost[0] = 0.0

    def add_disc(self, x: float, y: float, radius: float, toll: float) -> bool:
        """Says whether there was room for it. The start is never inside a disc: one that holds it is shrunk."""
        if self.discs == _MOST_DISCS:
            return False
        run = x - self.x[0]
        rise = y - self.y[0]
        slot = 4 * self.discs
        self._discs[slot] = x
        self._discs[slot + 1] = y
        self._discs[slot + 2] = min(radius * radius, 0.98 * (run * run + rise * rise))
        self._discs[slot + 3] = toll
        self.discs += 1
        return True

    def add_node(self, x: float, y: float) -> int:
        """Gives its number, or -1 if there is no room for more."""
        if self.count == _MOST_NODES:
            return -1
        self.x[self.count] = x
        self.y[self.count] = y
        self.cost[self.count] = NEVER
        self._parent[self.count] = -1
        self._estimate[self.count] = 0.0
        self.count += 1
        return self.count - 1

    def add_corners(self, distance: float) -> bool:
        """Adds the corners of the walls that are that near, the nearest first. Says whether that was all of them."""
        mover = self._mover
        walls = mover.walls_near(-1, self.x[0], self.y[0], distance)
        self.work += _RAY_WORK * walls
        for wall in range(min(walls, _MOST_CORNERS)):
            x, y = mover.walls[4 * wall], mover.walls[4 * wall + 1]
            # Coming along the wall keeps the node on this side of a pinch.
            mover.arrive(0.5 * (x + mover.walls[4 * wall + 2]), 0.5 * (y + mover.walls[4 * wall + 3]), x, y)
            if self.toll(mover.x, mover.y, mover.x, mover.y) < NEVER:
                self.add_node(mover.x, mover.y)
            end_x, end_y = mover.walls[4 * wall + 2], mover.walls[4 * wall + 3]
            run = end_x - self.x[0]
            rise = end_y - self.y[0]
            if run * run + rise * rise > distance * distance:  # the wall that starts there may not be listed
                mover.arrive(0.5 * (x + end_x), 0.5 * (y + end_y), end_x, end_y)
                self.add_node(mover.x, mover.y)
        return walls <= _MOST_CORNERS

    def add_ring(self, x: float, y: float, radius: float) -> None:
        """Adds the free points round a disc. Those in a wall move onto it, which finds a gap that only just fits."""
        mover = self._mover
        for step in range(8):
            ring_x = x + _RING * radius * math.cos(0.25 * math.pi * step)
            ring_y = y + _RING * radius * math.sin(0.25 * math.pi * step)
            if self.toll(ring_x, ring_y, ring_x, ring_y) > 0.0:
                continue
            self.work += _RAY_WORK
            if mover.slide(-1, x, y, ring_x, ring_y) >= 0:
                ring_x, ring_y = mover.x, mover.y
            elif mover.locate(-1, ring_x, ring_y) < 0:
                continue
            if self.toll(ring_x, ring_y, ring_x, ring_y) == 0.0:
                self.add_node(ring_x, ring_y)

    def aim(self, x: float, y: float, rate: float) -> None:
        """Makes the search prefer nodes near a point. Without this, nodes are closed from the start outward."""
        for node in range(self.count):
            run = self.x[node] - x
            rise = self.y[node] - y
            self._estimate[node] = rate * math.sqrt(run * run + rise * rise)

    def close_next(self, limit: float) -> int:
        """Closes the most promising node, and gives it; or -1 if none has a cost and an estimate below the limit."""
        node = -1
        least = limit
        for other in range(self.count):
            if self.cost[other] + self._estimate[other] < least:
                node = other
                least = self.cost[other] + self._estimate[other]
        if node >= 0:
            self._estimate[node] = NEVER
            self.work += 2 * self.count
            for other in range(self.count):
                if self._estimate[other] < NEVER:
                    self._relax(node, other, min(self.cost[other], limit - self._estimate[other]))
        return node

    def way_to(self, node: int) -> list[Point]:
        """From the start."""
        points = []
        while node >= 0:
            points.append((self.x[node], self.y[node]))
            node = self._parent[node]
        points.reverse()
        return points

    def toll(self, x: float, y: float, end_x: float, end_y: float) -> float:
        """The sum of the tolls of the discs that a straight line meets."""
        run = end_x - x
        rise = end_y - y
        scale = 1.0 / max(run * run + rise * rise, 1e-200)
        total = 0.0
        for disc in range(self.discs):
            off_x = self._discs[4 * disc] - x
            off_y = self._discs[4 * disc + 1] - y
            share = min(max((off_x * run + off_y * rise) * scale, 0.0), 1.0)
            off_x -= share * run
            off_y -= share * rise
            if off_x * off_x + off_y * off_y < self._discs[4 * disc + 2]:
                total += self._discs[4 * disc + 3]
                if total == NEVER:
                    self.work += disc
                    return total
        self.work += self.discs
        return total

    def _relax(self, node: int, other: int, limit: float) -> None:
        x, y, end_x, end_y = self.x[node], self.y[node], self.x[other], self.y[other]
        cost = self.cost[node]
        least = math.sqrt((end_x - x) * (end_x - x) + (end_y - y) * (end_y - y))
        least *= self._mover.filtered.least_weight
        if cost + least >= limit:
            return
        cost += self.toll(x, y, end_x, end_y)
        if cost + least >= limit:
            return
        self.work += _RAY_WORK
        cost += self._mover.cost(-1, x, y, end_x, end_y)
        if cost < limit:
            self.cost[other] = cost
            self._parent[other] = node
