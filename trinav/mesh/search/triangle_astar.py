"""TriangleAStar: A* over triangles, which keeps one corridor for each and a funnel through it."""

from __future__ import annotations

import math

from ..._core.arguments import Point
from ..._core.buffers import Floats, Ints, floats, grown_sparse, ints
from ..._core.heap import Heap
from ..data.filtered_mesh import FilteredMesh
from ..data.triangulation import following, preceding
from ..query.point_location import Location
from ..query.polyline import Polyline
from .funnel import FunnelTree


class TriangleAStar:
    """Ranks corridors by their funnels or, `by_centres`, by the distances between their triangles' centres.

    By funnels, a corridor that ends in a triangle ranks by the triangle's vertex with the least funnel length
    from the start plus distance to the goal. Terrain scales that length by the corridor's mean cost.
    """

    def __init__(self, filtered: FilteredMesh) -> None:
        self.filtered = filtered
        self.mesh = filtered.mesh
        self.done = True
        self.expanded = 0
        #: Where the centres of expanded triangles are added, if it is not None.
        self.explored_points: list[Point] | None = None
        self._tree = FunnelTree()
        self._open = Heap()
        self._number = 0  # of the search; it goes up by two
        self._marks: Ints = ints(
            0
        )  # for each triangle: `_number` once it is reached, and one more once expanded
        self._goal_marks: Ints = ints(0)  # `_number` for those that hold the goal
        self._by_centres = False
        self._goal_x = self._goal_y = self._pull = 0.0
        self._goal_node = 0

    def begin(self, start: Location, goal: Location, by_centres: bool, pull: float) -> None:
        """Starts a search between two locations that are joined. `pull` is the estimated cost of a unit of the rest."""
        self._reset()
        self._by_centres = by_centres
        self._pull = pull
        self._goal_x = goal.x
        self._goal_y = goal.y
        for index in range(goal.touching()):
            self._goal_marks[self.filtered.touching[index]] = self._number
        self._tree.begin(start.x, start.y)
        self._goal_node = 0
        touching = start.touching()
        for index in range(touching):
            triangle = self.filtered.touching[index]
            self._marks[triangle] = self._number + 1
            self._walked[2 * triangle] = self._walked[2 * triangle + 1] = 0.0
            self.done |= self._goal_marks[triangle] == self._number
        for index in range(0 if self.done else touching):
            triangle = self.filtered.touching[index]
            self._note(triangle)
            for edge in range(3 * triangle, 3 * triangle + 3):
                right = self._extend(0, 0, 0, self.mesh.origin[edge])
                self._reach(edge, 0, self._extend(0, 0, 0, self.mesh.origin[following(edge)]), right)

    def advance(self, steps: int) -> int:
        used = 0
        while used < steps and not self.done:
            used += 1
            triangle = self._open.pop()
            if self._marks[triangle] == self._number:
                self._marks[triangle] += 1
                self._note(triangle)
                self._expand(triangle)
        return used

    def add_turns(self, polyline: Polyline) -> None:
        """Adds the corners of the finished search's path, in order."""
        first = polyline.count
        node = self._tree.parents[self._goal_node]
        while node > 0:
            polyline.add_vertex(self._tree.tags[node])
            node = self._tree.parents[node]
        polyline.reverse_from(first)

    def _reset(self) -> None:
        count = len(self.mesh.kind)
        if len(self._marks) < count or self._number > 0x7FFFFFF0:
            count += count // 8  # for the triangles that edits add
            # Their pages cost nothing until a search comes to them.
            self._goal_marks = grown_sparse(ints(0), count)
            self._ranks: Floats = grown_sparse(floats(0), count)
            # The distance between centres along the corridor: plain, and weighted by terrain.
            self._walked: Floats = grown_sparse(floats(0), 2 * count)
            # The half-edge entered; the funnel's apex, left and right there; the node of the far vertex, or
            # of the goal; and the chain that its path wraps.
            self._corridors: Ints = grown_sparse(ints(0), 6 * count)
            self._marks = grown_sparse(ints(0), count)
            self._number = 0
        self._number += 2
        self._open.size = 0
        self.expanded = 0
        self.done = False

    def _expand(self, triangle: int) -> None:
        edge = self._corridors[6 * triangle]
        apex = self._corridors[6 * triangle + 1]
        left = self._corridors[6 * triangle + 2]
        right = self._corridors[6 * triangle + 3]
        far = self._corridors[6 * triangle + 4]
        wrapped = self._corridors[6 * triangle + 5]
        if self._goal_marks[triangle] == self._number:
            self._goal_node = far
            self.done = True
        else:
            self._reach(following(edge), self._tree.parents[far] if wrapped < 0 else apex, far, right)
            self._reach(preceding(edge), self._tree.parents[far] if wrapped > 0 else apex, left, far)

    def _reach(self, leaving: int, apex: int, left: int, right: int) -> bool:
        """Extends a corridor through a half-edge, if that makes the best one yet to the triangle beyond."""
        edge = self.mesh.twin[leaving]
        triangle = edge // 3
        if self.filtered.is_wall[leaving] or self._marks[triangle] > self._number:
            return False
        plain = self._walked[2 * (leaving // 3)]
        weighted = self._walked[2 * (leaving // 3) + 1]
        if self._by_centres or self.filtered.weighted:
            stride = self._to_centre(triangle, self._centre(leaving // 3, 0), self._centre(leaving // 3, 1))
            plain += stride
            weighted += stride * (self.filtered.weight(triangle) + self.filtered.weight(leaving // 3)) / 2.0
        is_goal = self._goal_marks[triangle] == self._number
        if is_goal:
            far = self._tree.extend(apex, left, right, self._goal_x, self._goal_y, -1)
        else:
            far = self._extend(apex, left, right, self.mesh.origin[preceding(edge)])
        if self._by_centres:
            rank = weighted + self._to_centre(triangle, self._goal_x, self._goal_y) * self._pull
        else:
            scale = weighted / plain if plain > 0.0 else 1.0
            rank = self._rank(far, scale)
            if not is_goal:
                rank = min(rank, self._rank(left, scale), self._rank(right, scale))
        if self._marks[triangle] == self._number and self._ranks[triangle] <= rank:
            return False
        self._marks[triangle] = self._number
        self._ranks[triangle] = rank
        self._walked[2 * triangle] = plain
        self._walked[2 * triangle + 1] = weighted
        self._corridors[6 * triangle] = edge
        self._corridors[6 * triangle + 1] = apex
        self._corridors[6 * triangle + 2] = left
        self._corridors[6 * triangle + 3] = right
        self._corridors[6 * triangle + 4] = far
        self._corridors[6 * triangle + 5] = self._tree.wrapped
        self._open.push(rank, triangle)
        return True

    def _extend(self, apex: int, left: int, right: int, vertex: int) -> int:
        return self._tree.extend(
            apex, left, right, self.mesh.xy[2 * vertex], self.mesh.xy[2 * vertex + 1], vertex
        )

    def _rank(self, node: int, scale: float) -> float:
        run = self._tree.xy[2 * node] - self._goal_x
        rise = self._tree.xy[2 * node + 1] - self._goal_y
        return self._tree.lengths[node] * scale + math.sqrt(run * run + rise * rise) * self._pull

    def _centre(self, triangle: int, axis: int) -> float:
        total = 0.0
        for edge in range(3 * triangle, 3 * triangle + 3):
            total += self.mesh.xy[2 * self.mesh.origin[edge] + axis]
        return total / 3.0

    def _to_centre(self, triangle: int, x: float, y: float) -> float:
        run = self._centre(triangle, 0) - x
        rise = self._centre(triangle, 1) - y
        return math.sqrt(run * run + rise * rise)

    def _note(self, triangle: int) -> None:
        self.expanded += 1
        if self.explored_points is not None:
            x = self.mesh.left + self._centre(triangle, 0) * self.mesh.unit
            self.explored_points.append((x, self.mesh.top + self._centre(triangle, 1) * self.mesh.unit))
