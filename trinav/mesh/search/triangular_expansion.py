"""TriangularExpansion: finds the corners in view of a point, by sweeping a narrowing cone through the triangles.

A path that wraps around a corner arrives and leaves on lines that only touch the obstacle there. Those
lines fill two wedges, one along each wall, which are the corner's two *sides*:

      .       .
        .   .           A path that arrives heading into a side must leave within it, bent toward its wall.
    0     v     1       A *state* is 2 * vertex + side.
        # # #           A direction's *bend* is 1010 + 1000 times its cosine with that side's wall. A path is
      # # # # #         taut only where the bend that it leaves with is at least the one that it came with.

Cones are open: a corner exactly behind another is not seen, since the path through both is as short. That
keeps a staircase's edges few, and stops sight where two obstacles touch.
"""

from __future__ import annotations

import math

from ..._core.buffers import Floats, Ints, as_ints, floats, grown, ints
from ..data import codes
from ..data.filtered_mesh import FilteredMesh
from ..data.triangulation import following, preceding
from ..query.point_location import Location

IDLE, CORNER, FREE = codes.ROLES
DEAD_END = codes.DEAD_END


class TriangularExpansion:
    """Each look fills the first `count` entries of `states`, `costs` and `bends`."""

    def __init__(self, filtered: FilteredMesh) -> None:
        self.filtered = filtered
        self.mesh = filtered.mesh
        self.count = 0
        self.states: Ints = ints(64)  # the state in which a path from the eye arrives
        self.costs: Floats = floats(64)  # its weighted length, in lattice units
        self.bends: Ints = ints(64)  # the bend with which it arrives, rounded down; 1 at a free vertex
        #: The steps of work that the latest look took.
        self.work = 0
        #: While `bounding`, `box` is left, top, right and bottom of all that the latest look passed over.
        self.bounding = False
        self.box: Ints = as_ints([0] * 4, "longlong")
        #: After `begin_trace`, the cones that `trace` has followed to their ends, from right to left. Each is the
        #: half-edge where it ends, and the x and y of its right and left rays.
        self.cones: Ints = as_ints([], "longlong")
        self.cone_count = 0
        self._is_tracing = False
        #: For each triangle, the range of tour numbers in the dead end behind it; see `dead_ends`.
        self.tour: Ints = ints(0)
        self._wanted = -1  # the tour number that a dead end must hold to be entered; -1 enters all
        # Whether sight keeps to a box, which is measured along a unit vector.
        self._is_narrow = self._next_is_narrow = False
        self._ahead_x = self._ahead_y = self._behind = self._beyond = self._aside = 0.0
        self._eye_x = 0
        self._eye_y = 0
        self._room = 64
        self._seen: Ints = ints(64)  # vertices in view that are not yet sorted into `states`
        self._seen_count = 0
        self._stack: Ints = as_ints([0] * 192, "longlong")  # half-edge entered, left ray's x and y

    def look_from_location(self, location: Location, other_triangle: int) -> None:
        """Looks all round. Given the triangle of the path's other end, it skips dead ends that lack that."""
        self._begin(location.x, location.y)
        self._wanted = self.tour[2 * other_triangle] if other_triangle >= 0 else -1
        if location.strictly_inside:
            for edge in range(3 * location.triangle, 3 * location.triangle + 3):
                self._see(self.mesh.origin[edge])
                self._sweep_whole(edge)
            self._sort_seen(self.filtered.weight(location.triangle))
        else:
            self._look_from_edge(location)

    def take_states(self, eye_x: int, eye_y: int, count: int) -> None:
        """Stands in for a look over plain floor, whose `states` the caller has written."""
        self._begin(eye_x, eye_y)
        self._measure(count, 1.0)

    def narrow(self, eye_x: int, eye_y: int, x: int, y: int, reach: float) -> None:
        """Keeps the next look to where a path from its eye to (x, y) that is at most `reach` units long can run.

        That is an ellipse, and sight ends at the first edge that lies beyond a side of the box around it.
        """
        run = float(x - eye_x)
        rise = float(y - eye_y)
        distance = math.sqrt(run * run + rise * rise)
        if 0.0 < distance < reach < 1e300:
            self._ahead_x = run / distance
            self._ahead_y = rise / distance
            self._behind = (distance - reach) / 2.0
            self._beyond = (distance + reach) / 2.0
            self._aside = math.sqrt(reach * reach - distance * distance) / 2.0
            self._next_is_narrow = True

    def begin_trace(self, x: int, y: int, reach: float) -> None:
        """Starts to collect `cones` from an eye. One may end at any edge that is more than `reach` units away.

        An expansion that traces is used for nothing else.
        """
        self._begin(x, y)
        self.cone_count = 0
        self.bounding = self._is_tracing = True
        self._is_narrow = reach < 1e300
        self._ahead_x = 1.0
        self._behind = -reach
        self._beyond = self._aside = reach

    def trace(self, edge: int, right_x: int, right_y: int, left_x: int, left_y: int) -> None:
        """Follows the cone between two rays through a half-edge of a triangle at the eye."""
        if right_x * left_y > right_y * left_x:
            self._sweep(self._exit(edge), right_x, right_y, left_x, left_y)

    def _look_from_edge(self, location: Location) -> None:
        """Looks through each triangle that touches a location on an edge or a vertex."""
        for index in range(location.touching()):
            triangle = self.filtered.touching[index]
            for edge in range(3 * triangle, 3 * triangle + 3):
                if self.mesh.side(edge, location.x, location.y) > 0:
                    self._see(self.mesh.origin[edge])
                    self._sweep_whole(edge)
                    after = following(edge)
                    if self._exit(after) < 0 and self.mesh.side(after, location.x, location.y) == 0:
                        self._see(self.mesh.origin[after])
            self._sort_seen(self.filtered.weight(triangle))

    def look_from_state(self, state: int) -> None:
        """Looks where a path in that state may go on to, from right to left."""
        vertex = state >> 1
        self._begin(self.mesh.xy[2 * vertex], self.mesh.xy[2 * vertex + 1])
        self._wanted = -1
        edge = self.filtered.wedge[vertex]
        last_weight = -1.0
        while True:
            weight = self.filtered.weight(edge // 3)
            self._look_through(state, following(edge), weight != last_weight)
            self._sort_seen(weight)
            last_weight = weight
            if self.filtered.is_wall[preceding(edge)]:
                break
            edge = self.mesh.twin[preceding(edge)]
            if edge == self.filtered.wedge[vertex]:
                break
        self._drop_outside(state)

    def leaving_bend(self, state: int, target: int) -> int:
        """The bend with which a path leaves a state for a vertex, rounded up; the most there is at a free vertex."""
        vertex = state >> 1
        if self.filtered.role[vertex] == FREE:
            return 2047
        x = float(self.mesh.xy[2 * target] - self.mesh.xy[2 * vertex])
        y = float(self.mesh.xy[2 * target + 1] - self.mesh.xy[2 * vertex + 1])
        return self._bend(state, x, y, math.sqrt(x * x + y * y)) + 1

    def _begin(self, x: int, y: int) -> None:
        self._eye_x = self.box[0] = self.box[2] = x
        self._eye_y = self.box[1] = self.box[3] = y
        self.count = self._seen_count = 0
        self.work = 1
        self._is_narrow = self._next_is_narrow
        self._next_is_narrow = False

    def _look_through(self, state: int, edge: int, with_right: bool) -> None:
        """Looks through the far half-edge of one triangle at the eye, as far as the state's side allows."""
        right = self.mesh.origin[edge]
        left = self.mesh.origin[following(edge)]
        right_in = self._may_leave(state, right)
        left_in = self._may_leave(state, left)
        if right_in and with_right:
            self._see(right)
        if right_in and left_in:
            self._sweep_whole(edge)
        elif right_in or left_in:
            self._sweep_to_limit(state, edge, right if right_in else left, left if right_in else right)
        if left_in:
            self._see(left)

    def _sweep_to_limit(self, state: int, edge: int, inner: int, outer: int) -> None:
        """Sweeps from a vertex in the state's side to the side's limit: the other wall's line, prolonged."""
        leftward = 1 - 2 * (state & 1)
        limit_x = -self.filtered.walls[2 * (state ^ 1)]
        limit_y = -self.filtered.walls[2 * (state ^ 1) + 1]
        inner_x = self.mesh.xy[2 * inner] - self._eye_x
        inner_y = self.mesh.xy[2 * inner + 1] - self._eye_y
        # A corner on the limit counts, so the open cone is made wider by the least angle that fits.
        stretch = 0x40000000 // max(limit_x, -limit_x, limit_y, -limit_y)
        x = limit_x * stretch - leftward * ((limit_y > 0) - (limit_y < 0))
        y = limit_y * stretch + leftward * ((limit_x > 0) - (limit_x < 0))
        outer_x = self.mesh.xy[2 * outer] - self._eye_x
        outer_y = self.mesh.xy[2 * outer + 1] - self._eye_y
        if inner_x * limit_y == inner_y * limit_x:
            pass  # the inner vertex is the limit
        elif leftward * (x * outer_y - y * outer_x) <= 0:
            self._sweep_whole(edge)
        elif leftward > 0:
            self._sweep(self._exit(edge), inner_x, inner_y, x, y)
        else:
            self._sweep(self._exit(edge), x, y, inner_x, inner_y)

    def _exit(self, edge: int) -> int:
        return self.filtered.portals[4 * (edge - 2 if edge % 3 == 2 else edge + 1) + 2]

    def _sweep_whole(self, edge: int) -> None:
        after = edge - 2 if edge % 3 == 2 else edge + 1
        right = 2 * self.mesh.origin[edge]
        left = 2 * self.mesh.origin[after]
        self._sweep(
            self.filtered.portals[4 * after + 2],
            self.mesh.xy[right] - self._eye_x,
            self.mesh.xy[right + 1] - self._eye_y,
            self.mesh.xy[left] - self._eye_x,
            self.mesh.xy[left + 1] - self._eye_y,
        )

    def _sweep(self, edge: int, right_x: int, right_y: int, left_x: int, left_y: int) -> None:
        """Follows the cone between two rays from a portal's exit. A vertex inside the cone splits it in two."""
        eye_x = self._eye_x
        eye_y = self._eye_y
        depth = 0
        while True:
            if edge >= DEAD_END:
                edge = self._enter_dead_end(edge - DEAD_END)
            if edge >= 0:
                x = self.filtered.portals[4 * edge] - eye_x
                y = self.filtered.portals[4 * edge + 1] - eye_y
                if right_x * y <= right_y * x:
                    edge = self.filtered.portals[4 * edge + 2]
                elif x * left_y <= y * left_x:
                    edge = self.filtered.portals[4 * edge + 3]
                else:
                    if depth == 3 * self._room:
                        self.reserve(2 * self._room)
                    self._stack[depth] = edge
                    self._stack[depth + 1] = left_x
                    self._stack[depth + 2] = left_y
                    depth += 3
                    left_x = x
                    left_y = y
                    edge = self._unless_outside(self.filtered.portals[4 * edge + 3])
                continue
            if self.bounding:
                if not self._is_tracing:
                    self._bound(self.mesh.origin[~edge])
                    self._bound(self.mesh.origin[following(~edge)])
                else:
                    self._add_cone(~edge, right_x, right_y, left_x, left_y)
            if depth == 0:
                break
            depth -= 3
            edge = self._stack[depth]
            self._see(self.mesh.origin[edge + 2 if edge % 3 == 0 else edge - 1])
            right_x = left_x
            right_y = left_y
            left_x = self._stack[depth + 1]
            left_y = self._stack[depth + 2]
            edge = self._unless_outside(self.filtered.portals[4 * edge + 2])

    def _add_cone(self, edge: int, right_x: int, right_y: int, left_x: int, left_y: int) -> None:
        slot = 5 * self.cone_count
        if slot + 5 > len(self.cones):
            self.cones = grown(self.cones, slot + 320)
        self.cones[slot] = edge
        self.cones[slot + 1] = right_x
        self.cones[slot + 2] = right_y
        self.cones[slot + 3] = left_x
        self.cones[slot + 4] = left_y
        self.cone_count += 1

    def _unless_outside(self, edge: int) -> int:
        if (
            self._is_narrow
            and 0 <= edge < DEAD_END
            and self._sides_passed(edge) & self._sides_passed(following(edge))
        ):
            return ~self.mesh.twin[edge] if self._is_tracing else -1
        return edge

    def _sides_passed(self, edge: int) -> int:
        """A bit for each side of the box that a half-edge starts beyond."""
        x = float(self.mesh.xy[2 * self.mesh.origin[edge]] - self._eye_x)
        y = float(self.mesh.xy[2 * self.mesh.origin[edge] + 1] - self._eye_y)
        along = self._ahead_x * x + self._ahead_y * y
        across = self._ahead_x * y - self._ahead_y * x
        lengthwise = (along < self._behind) + 2 * (along > self._beyond)
        return lengthwise + 4 * (across > self._aside) + 8 * (across < -self._aside)

    def _enter_dead_end(self, edge: int) -> int:
        if self._wanted < 0:
            return edge
        slot = 2 * (edge // 3)
        return edge if (self.tour[slot] <= self._wanted) & (self._wanted < self.tour[slot + 1]) else -1

    def _see(self, vertex: int) -> None:
        if self.count + self._seen_count == self._room:
            self.reserve(2 * self._room)
        self._seen[self._seen_count] = vertex
        self._seen_count += 1

    def _sort_seen(self, weight: float) -> None:
        """Keeps those of the vertices in view at which a path from the eye can turn."""
        count = self.count
        eye_x = self._eye_x
        eye_y = self._eye_y
        for index in range(self._seen_count):
            vertex = self._seen[index]
            x = self.mesh.xy[2 * vertex] - eye_x
            y = self.mesh.xy[2 * vertex + 1] - eye_y
            if self.filtered.role[vertex] == FREE:
                self.states[count] = 2 * vertex
                count += faces_wedge(self.filtered, vertex, x, y)
            else:
                side = self._side(vertex, x, y)
                self.states[count] = 2 * vertex + side
                count += (self.filtered.role[vertex] == CORNER) & (side >= 0)
        self._measure(count, weight)
        for index in range(self._seen_count if self.bounding else 0):
            self._bound(self._seen[index])
        self.work += self._seen_count >> 3
        self._seen_count = 0

    def _measure(self, count: int, weight: float) -> None:
        """Gives costs and bends to the new states, of which there are then `count` in all."""
        for index in range(self.count, count):
            state = self.states[index]
            run = float(self.mesh.xy[state & ~1] - self._eye_x)
            rise = float(self.mesh.xy[state | 1] - self._eye_y)
            length = math.sqrt(run * run + rise * rise)
            self.costs[index] = length * weight
            self.bends[index] = (
                1 if self.filtered.role[state >> 1] == FREE else self._bend(state, run, rise, length)
            )
        self.count = count

    def _drop_outside(self, state: int) -> None:
        count = 0
        for index in range(self.count):
            if self._may_leave(state, self.states[index] >> 1):
                self.states[count] = self.states[index]
                self.costs[count] = self.costs[index]
                self.bends[count] = self.bends[index]
                count += 1
        self.count = count

    def _may_leave(self, state: int, target: int) -> bool:
        x = self.mesh.xy[2 * target] - self._eye_x
        y = self.mesh.xy[2 * target + 1] - self._eye_y
        return self.filtered.role[state >> 1] == FREE or self._side(state >> 1, x, y) == state & 1

    def _side(self, vertex: int, x: int, y: int) -> int:
        """The side of a corner that a direction lies in, or a negative number for neither."""
        first = self.filtered.walls[4 * vertex] * y - self.filtered.walls[4 * vertex + 1] * x
        second = self.filtered.walls[4 * vertex + 2] * y - self.filtered.walls[4 * vertex + 3] * x
        if first | second == 0:  # along a straight wall
            return int(self.filtered.walls[4 * vertex] * x + self.filtered.walls[4 * vertex + 1] * y < 0)
        return (first | second >= 0) + 2 * (-first | -second >= 0) - 1

    def _bend(self, state: int, x: float, y: float, length: float) -> int:
        along = (
            self.filtered.wall_directions[2 * state] * x + self.filtered.wall_directions[2 * state + 1] * y
        )
        return int(1000.0 * along / length + 1010.0)

    def _bound(self, vertex: int) -> None:
        for axis in range(2):
            self.box[axis] = min(self.box[axis], self.mesh.xy[2 * vertex + axis])
            self.box[2 + axis] = max(self.box[2 + axis], self.mesh.xy[2 * vertex + axis])

    def reserve(self, room: int) -> None:
        """Makes room for that many states, which must be more than it has room for."""
        self.states = grown(self.states, room)
        self.costs = grown(self.costs, room)
        self.bends = grown(self.bends, room)
        self._seen = grown(self._seen, room)
        self._stack = grown(self._stack, 3 * room)
        self._room = room


def faces_wedge(filtered: FilteredMesh, vertex: int, x: int, y: int) -> bool:
    """Whether a line that arrives at a free vertex in that direction comes through its wedge."""
    first_x = filtered.walls[4 * vertex]
    first_y = filtered.walls[4 * vertex + 1]
    second_x = filtered.walls[4 * vertex + 2]
    second_y = filtered.walls[4 * vertex + 3]
    if first_x * second_y > first_y * second_x:
        return first_x * y <= first_y * x and second_x * y >= second_y * x
    return first_x * y <= first_y * x or second_x * y >= second_y * x
