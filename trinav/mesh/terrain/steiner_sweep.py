"""SteinerSweep: finds the edges of the Steiner graph at one point, by triangular expansion.

The graph's nodes are the corners, the vertices of terrain borders, the ends of links, and *Steiner points*, which
divide each border edge into equal parts. An edge joins two nodes that see each other over ground of one cost.
Edges that no cheapest path needs are left out:

- one that does not touch the corner at its end, but leads into the obstacle;
- one that leaves a border at so flat an angle that it is cheaper to go along the border's cheap side first;
- one that is hardly shorter than the way through the nodes beside it.
"""

from __future__ import annotations

import math

from ..._core.buffers import Floats, Ints, as_ints, floats, grown, ints
from ..data import codes
from ..data.filtered_mesh import FilteredMesh
from ..data.triangulation import following, preceding
from ..query.point_location import Location
from ..search.triangular_expansion import faces_wedge
from .borders import Borders
from .link_table import LinkTable

IDLE, CORNER, FREE = codes.ROLES
DEAD_END = codes.DEAD_END
FAR = float("inf")

#: A border edge has at most this many parts, and none is shorter than this many units.
MOST_PARTS = 1024
LEAST_PART = 64.0
#: An edge is left out if the way through the nodes beside it costs at most this many times as much.
STRETCH = 1.002
#: A strip is thin if its width is under this share of the distance between the nodes on its far side.
THIN = 0.5


class SteinerSweep:
    """Each look fills the first `count` entries of `keys` and `costs`. A node may be among them twice."""

    def __init__(self, filtered: FilteredMesh, links: LinkTable | None) -> None:
        self.filtered = filtered
        self.mesh = filtered.mesh
        self.borders = Borders(filtered)
        #: The most that Steiner points are apart, in lattice units.
        self.spacing = FAR
        #: The weight of the usual piece of ground.
        self.usual_weight = 1.0
        #: Steiner points that are farther from the eye than this may be left out.
        self.reach = FAR
        self.count = 0
        self.keys: Ints = as_ints([0] * 64, "longlong")  # as in NodeTable
        self.costs: Floats = floats(64)
        #: The gate that the way to each leads through, as a key; 0 where it is straight.
        self.gates: Ints = as_ints([0] * 64, "longlong")
        #: The steps that the latest look took, and left, top, right and bottom of all that it passed over.
        self.work = 0
        self.box: Ints = ints(4)
        self._links = links
        self._has_ends = self._finds_gates = False
        self._eye_x = self._eye_y = 0
        self._eye_corner = -1  # the eye's vertex, if edges must touch it
        self._weight = 1.0  # of the ground that the look is passing over
        # The borders at the eye: how many there are, and for the first two x and y of the next node along
        # each, as seen from the eye, what going there costs, and the weight of the costly side.
        self._border_count = 0
        self._rides: Floats = floats(8)
        # What is in view, from right to left: x and y from the eye, and the role; and the distance.
        self._seen: Ints = ints(3 * 64)
        self._lengths: Floats = floats(64)
        self._seen_count = 0
        self._gates: Ints = ints(3 * 24)  # x, y and the border
        self._gate_count = 0
        self._stack: Ints = ints(192)  # half-edge entered, left ray's x and y

    def look_from_location(self, location: Location) -> None:
        """Looks all round from an end of a query.

        That may be much nearer to a border than to any of its nodes. So it also looks on from *gates* in each such
        border: the nearest point, and those at the critical angle.
        """
        self._begin(location.x, location.y)
        self._finds_gates = True
        self._look_all_round(location.triangle)
        self._finds_gates = False
        for gate in range(0, 3 * self._gate_count, 3):
            first = self.count
            self._eye_x = self._gates[gate]
            self._eye_y = self._gates[gate + 1]
            edge = self._gates[gate + 2]
            cost = self._weight_of(edge) * length_of(self._eye_x - location.x, self._eye_y - location.y)
            self._look_in(self.mesh.twin[edge] // 3)
            for index in range(first, self.count):
                self.costs[index] += cost
                self.gates[index] = (self._eye_x << 32) | (self._eye_y << 1)
        self.work += 2 * self._gate_count

    def look_from_node(self, key: int) -> None:
        """Looks where a path may go on to. A node that an edit has done away with sees nothing."""
        x = key >> 32
        y = (key >> 1) & 0x7FFFFFFF
        triangle = self.mesh.locate(x, y)
        self._begin(x, y)
        corner = self.borders.corner_at(triangle, x, y)
        if key & 1:
            if self.filtered.find_touching(triangle, x, y):
                self._look_all_round(self.filtered.touching[0])
        elif corner >= 0:
            self._look_from_vertex(self.mesh.origin[corner])
        elif self.filtered.is_open(triangle):
            border = self.borders.border_at(triangle, x, y)
            if border >= 0 and self._part_at_eye(border) >= 0:
                self._note_border(border, 1)
                self._note_border(border, -1)
                self._look_in(triangle)
                self._look_in(self.mesh.twin[border] // 3)

    def _begin(self, x: int, y: int) -> None:
        self._eye_x = self.box[0] = self.box[2] = x
        self._eye_y = self.box[1] = self.box[3] = y
        self._eye_corner = -1
        self._finds_gates = False
        self._has_ends = self._links is not None and self._links.count > 0
        self.count = self._seen_count = self._border_count = self._gate_count = 0
        self.work = 3

    def _look_all_round(self, triangle: int) -> None:
        border = self.borders.border_at(triangle, self._eye_x, self._eye_y)
        if border >= 0 and self.borders.corner_at(triangle, self._eye_x, self._eye_y) < 0:
            self._look_in(triangle)
            self._look_in(self.mesh.twin[border] // 3)
        else:
            for index in range(self.filtered.find_touching(triangle, self._eye_x, self._eye_y)):
                self._look_in(self.filtered.touching[index])

    def _look_from_vertex(self, vertex: int) -> None:
        if self.filtered.role[vertex] == IDLE:
            return
        if self.filtered.role[vertex] == CORNER:
            self._eye_corner = vertex
        first = self.filtered.wedge[vertex]
        edge = first
        while not self.filtered.is_wall[first]:
            if self.borders.is_border(edge):
                self._note_border(edge, 1)
            edge = self.mesh.twin[preceding(edge)]
            if edge == first:
                break
        while True:
            self._look_in(edge // 3)
            if self.filtered.is_wall[preceding(edge)]:
                break
            edge = self.mesh.twin[preceding(edge)]
            if edge == first:
                break

    def _note_border(self, edge: int, direction: int) -> None:
        if self._border_count < 2:
            parts = self._parts(edge)
            x = direction * float(self._along(edge, 1, 1, 0) - self._along(edge, 0, 1, 0)) / parts
            y = direction * float(self._along(edge, 1, 1, 1) - self._along(edge, 0, 1, 1)) / parts
            here = self._weight_of(edge)
            beyond = self._weight_of(self.mesh.twin[edge])
            slot = 4 * self._border_count
            self._rides[slot] = x
            self._rides[slot + 1] = y
            self._rides[slot + 2] = min(here, beyond) * math.sqrt(x * x + y * y)
            self._rides[slot + 3] = max(here, beyond)
        self._border_count += 1

    def _look_in(self, triangle: int) -> None:
        """Looks through one triangle that the eye touches."""
        self._weight = self._weight_of(3 * triangle)
        if self._has_ends:
            self._see_ends(triangle, 0, 0, 0, 0)
        for edge in range(3 * triangle, 3 * triangle + 3):
            if self._is_at_eye(edge):
                self._see_along(edge)
                continue
            right = self.mesh.origin[edge]
            left = self.mesh.origin[following(edge)]
            if not self._is_at_eye(preceding(edge)):
                self._see_vertex(right)
            right_x = self.mesh.xy[2 * right] - self._eye_x
            right_y = self.mesh.xy[2 * right + 1] - self._eye_y
            left_x = self.mesh.xy[2 * left] - self._eye_x
            left_y = self.mesh.xy[2 * left + 1] - self._eye_y
            corner = self._eye_corner
            if corner < 0 or self._touches(corner, right_x, right_y) or self._touches(corner, left_x, left_y):
                self._sweep(self._exit(edge), right_x, right_y, left_x, left_y)
            self._keep_seen()

    def _is_at_eye(self, edge: int) -> bool:
        return self.mesh.side(edge, self._eye_x, self._eye_y) <= 0 or self.borders.passes(
            edge, self._eye_x, self._eye_y
        )

    def _see_along(self, edge: int) -> None:
        """Sees the next node in each direction along a half-edge that the eye is on."""
        weight = self._weight
        parts = 1
        before = 0
        after = 1
        if self.borders.is_border(edge):
            self._weight = min(weight, self._weight_of(self.mesh.twin[edge]))
            parts = self._parts(edge)
            part = self._part_at_eye(edge)
            if part >= 0:
                before = part - 1
                after = part + 1
            else:
                place = self.mesh.share_along(edge, self._eye_x, self._eye_y) * parts
                before = int(min(max(place, 0.0), parts - 1.0))
                after = before + 1
        for index in range(2):
            part = after if index else before
            if 0 < part < parts:
                x = self._along(edge, part, parts, 0) - self._eye_x
                self._see(x, self._along(edge, part, parts, 1) - self._eye_y, FREE)
            elif part == 0 or part == parts:
                self._see_vertex(self.mesh.origin[following(edge) if part else edge])
            self._keep_seen()
        self._weight = weight

    def _part_at_eye(self, edge: int) -> int:
        """After how many of a border's parts the eye is, or -1 if it is inside one."""
        parts = self._parts(edge)
        place = self.mesh.share_along(edge, self._eye_x, self._eye_y) * parts
        part = int(min(max(place + 0.5, 0.0), float(parts)))
        is_there = self._along(edge, part, parts, 0) == self._eye_x
        return part if is_there and self._along(edge, part, parts, 1) == self._eye_y else -1

    def _sweep(self, edge: int, right_x: int, right_y: int, left_x: int, left_y: int) -> None:
        """Follows the open cone between two rays from a portal's exit, as far as the cost stays the same."""
        depth = 0
        passed = 0
        while True:
            while edge >= 0:
                passed += 1
                edge &= DEAD_END - 1
                if self._has_ends:
                    self._see_ends(edge // 3, right_x, right_y, left_x, left_y)
                x = self.filtered.portals[4 * edge] - self._eye_x
                y = self.filtered.portals[4 * edge + 1] - self._eye_y
                is_right = right_x * y <= right_y * x
                if not is_right and x * left_y > y * left_x:
                    if depth == len(self._stack):
                        self._stack = grown(self._stack, 2 * depth)
                    self._stack[depth] = edge
                    self._stack[depth + 1] = left_x
                    self._stack[depth + 2] = left_y
                    depth += 3
                    left_x = x
                    left_y = y
                edge = self.filtered.portals[4 * edge + 3 - is_right]
            self._bound(self.mesh.origin[~edge])
            self._bound(self.mesh.origin[following(~edge)])
            if not self.filtered.is_wall[~edge]:
                self._see_border(~edge, right_x, right_y, left_x, left_y)
            if depth == 0:
                break
            depth -= 3
            edge = self._stack[depth]
            self._see_vertex(self.mesh.origin[preceding(edge)])
            right_x = left_x
            right_y = left_y
            left_x = self._stack[depth + 1]
            left_y = self._stack[depth + 2]
            edge = self.filtered.portals[4 * edge + 2]
        self.work += passed >> 4

    def _see_border(self, edge: int, right_x: int, right_y: int, left_x: int, left_y: int) -> None:
        """Sees the Steiner points of a border that are inside a cone."""
        parts = self._parts(edge)
        has_gates = self._finds_gates or self._gate_count > 0  # a way leads through one at most
        if self._weight_of(self.mesh.twin[edge]) < self._weight and not has_gates:
            self._see_across(edge, parts, right_x, right_y, left_x, left_y)
        if parts == 1 and not self._finds_gates:
            return
        if self.reach < FAR and self.mesh.distance(edge, self._eye_x, self._eye_y) > self.reach:
            return
        tail_x = float(self._along(edge, 0, 1, 0) - self._eye_x)
        tail_y = float(self._along(edge, 0, 1, 1) - self._eye_y)
        run = (self._along(edge, 1, 1, 0) - self._eye_x - tail_x) / parts
        rise = (self._along(edge, 1, 1, 1) - self._eye_y - tail_y) / parts
        across = right_x * rise - right_y * run
        first = (right_y * tail_x - right_x * tail_y) / across if across > 0.0 else 0.0
        # What going one part along the border costs, in units of this ground.
        ride = math.sqrt(run * run + rise * rise) * self._weight_of(self.mesh.twin[edge]) / self._weight
        is_costly_side = self._weight_of(self.mesh.twin[edge]) < self._weight
        if self._finds_gates:
            across = left_x * rise - left_y * run
            last = (left_y * tail_x - left_x * tail_y) / across if across > 0.0 else parts
            self._find_gates(edge, max(first / parts, 0.0), min(last / parts, 1.0))
        lowest = int(min(max(first, 1.0), float(parts)))
        for part in range(lowest, parts):
            x = self._along(edge, part, parts, 0) - self._eye_x
            y = self._along(edge, part, parts, 1) - self._eye_y
            if x * left_y <= y * left_x:
                break
            if right_x * y > right_y * x and x * x + y * y < self.reach * self.reach:
                role = FREE
                if is_costly_side:
                    toward = 1.0 if x * run + y * rise < 0.0 else -1.0
                    if ride + length_of(x + toward * run, y + toward * rise) < length_of(x, y):
                        role = IDLE
                self._see(x, y, role)

    def _see_across(
        self, edge: int, parts: int, right_x: int, right_y: int, left_x: int, left_y: int
    ) -> None:
        """Over a thin, costly strip, sees the two nearest nodes through gates: straight edges would run along in it."""
        run = self._along(edge, 1, 1, 0) - self._along(edge, 0, 1, 0)
        rise = self._along(edge, 1, 1, 1) - self._along(edge, 0, 1, 1)
        length = length_of(run, rise)
        height = self.mesh.side(edge, self._eye_x, self._eye_y) / length
        if height * parts > THIN * length:
            return
        place = self.mesh.share_along(edge, self._eye_x, self._eye_y) * parts
        cheap = self._weight_of(self.mesh.twin[edge])
        across = math.sqrt(self._weight * self._weight - cheap * cheap)
        spread = height * cheap / across * parts / length  # from the foot to the critical angle, in parts
        for side in range(2 if 0.0 <= place < parts else 0):
            part = int(place) + side
            gate = place + spread if side else place - spread
            x = int(self._along(edge, 0, 1, 0) + gate / parts * run + 0.5) - self._eye_x
            y = int(self._along(edge, 0, 1, 1) + gate / parts * rise + 0.5) - self._eye_y
            is_before = gate < part if side else gate > part
            if is_before and right_x * y > right_y * x and x * left_y > y * left_x:
                key = (self._along(edge, part, parts, 0) << 32) | (self._along(edge, part, parts, 1) << 1)
                self._add(key, height * across + math.fabs(part - place) * length / parts * cheap)
                self.gates[self.count - 1] = ((x + self._eye_x) << 32) | ((y + self._eye_y) << 1)

    def _find_gates(self, edge: int, first: float, last: float) -> None:
        """Notes where to cross a border that is near the eye. The shares from `first` to `last` of it are in view."""
        run = self._along(edge, 1, 1, 0) - self._along(edge, 0, 1, 0)
        rise = self._along(edge, 1, 1, 1) - self._along(edge, 0, 1, 1)
        length = length_of(run, rise)
        height = self.mesh.side(edge, self._eye_x, self._eye_y) / length
        if height > self.spacing:
            return
        ratio = min(self._weight_of(self.mesh.twin[edge]) / self._weight, 0.8)
        spread = height * ratio / math.sqrt(1.0 - ratio * ratio) / length
        foot = self.mesh.share_along(edge, self._eye_x, self._eye_y)
        for direction in range(-1, 2):
            share = foot + direction * spread
            if first < share < last and 3 * self._gate_count < len(self._gates):
                gate = 3 * self._gate_count
                self._gates[gate] = int(self._along(edge, 0, 1, 0) + share * run + 0.5)
                self._gates[gate + 1] = int(self._along(edge, 0, 1, 1) + share * rise + 0.5)
                self._gates[gate + 2] = edge
                self._gate_count += 1

    def _see_ends(self, triangle: int, right_x: int, right_y: int, left_x: int, left_y: int) -> None:
        """Sees the ends of links that are in a triangle and in a closed cone."""
        links = self._links
        entry = -1 if links is None else links.first_in[triangle]
        while entry >= 0 and links is not None:
            key = links.keys[links.entries[3 * entry]]
            x = (key >> 32) - self._eye_x
            y = ((key >> 1) & 0x7FFFFFFF) - self._eye_y
            is_inside = right_x * y >= right_y * x and x * left_y >= y * left_x
            if is_inside and (self._eye_corner < 0 or self._touches(self._eye_corner, x, y)):
                self._add(key, length_of(x, y) * self._weight)
            entry = links.entries[3 * entry + 1]

    def _see_vertex(self, vertex: int) -> None:
        x = self.mesh.xy[2 * vertex] - self._eye_x
        y = self.mesh.xy[2 * vertex + 1] - self._eye_y
        role = self.filtered.role[vertex]
        self._bound(vertex)
        if (role == CORNER and not self._touches(vertex, x, y)) or (
            role == FREE and not faces_wedge(self.filtered, vertex, x, y)
        ):
            role = IDLE
        if x | y:
            self._see(x, y, role)

    def _see(self, x: int, y: int, role: int) -> None:
        slot = self._seen_count
        if slot == len(self._lengths):
            self._seen = grown(self._seen, 6 * slot)
            self._lengths = grown(self._lengths, 2 * slot)
        self._seen[3 * slot] = x
        self._seen[3 * slot + 1] = y
        self._seen[3 * slot + 2] = role
        self._lengths[slot] = length_of(x, y) if role != IDLE else 0.0
        self._seen_count += 1

    def _keep_seen(self) -> None:
        """Makes edges of those nodes in view that a cheapest path may need."""
        if self._seen_count > 1 and self.filtered.weighted:
            self._thin_out(0, self._seen_count, 1)
            self._thin_out(self._seen_count - 1, -1, -1)
        for slot in range(self._seen_count):
            x = self._seen[3 * slot]
            y = self._seen[3 * slot + 1]
            cost = self._lengths[slot] * self._weight
            if self._seen[3 * slot + 2] != IDLE and not self._is_needless(x, y, cost):
                self._add(((x + self._eye_x) << 32) | ((y + self._eye_y) << 1), cost)
        self.work += self._seen_count >> 3
        self._seen_count = 0

    def _thin_out(self, slot: int, end: int, direction: int) -> None:
        """Leaves out each free node that is nearly as near by way of those before it, each of which sees the next."""
        way = FAR
        x = y = 0
        while slot != end:
            length = self._lengths[slot]
            if self._seen[3 * slot + 2] != FREE:
                way = FAR
            else:
                if way < STRETCH * length:
                    way += length_of(self._seen[3 * slot] - x, self._seen[3 * slot + 1] - y)
                if way < STRETCH * length and length > self._lengths[slot - direction]:
                    self._seen[3 * slot + 2] = IDLE
                else:
                    way = length
                x = self._seen[3 * slot]
                y = self._seen[3 * slot + 1]
            slot += direction

    def _is_needless(self, x: int, y: int, cost: float) -> bool:
        if self._eye_corner >= 0:
            return not self._touches(self._eye_corner, x, y)
        if self._border_count == 2 and self._weight == self._rides[3]:
            for slot in range(0, 8, 4):
                onward = length_of(x - self._rides[slot], y - self._rides[slot + 1])
                if self._rides[slot + 2] + self._weight * onward < cost:
                    return True
        return False

    def _add(self, key: int, cost: float) -> None:
        if self.count == len(self.keys):
            self.costs = grown(self.costs, 2 * self.count)
            self.gates = grown(self.gates, 2 * self.count)
            self.keys = grown(self.keys, 2 * self.count)
        self.keys[self.count] = key
        self.gates[self.count] = 0
        self.costs[self.count] = cost
        self.count += 1

    def _touches(self, corner: int, x: int, y: int) -> bool:
        """Whether the line through a corner in that direction has both its walls on one side."""
        first = self.filtered.walls[4 * corner] * y - self.filtered.walls[4 * corner + 1] * x
        second = self.filtered.walls[4 * corner + 2] * y - self.filtered.walls[4 * corner + 3] * x
        return (first | second >= 0) | (-first | -second >= 0)

    def _parts(self, edge: int) -> int:
        run = self._along(edge, 1, 1, 0) - self._along(edge, 0, 1, 0)
        length = length_of(run, self._along(edge, 1, 1, 1) - self._along(edge, 0, 1, 1))
        # What a crossing loses grows with the weight, and with the square of the spacing.
        weight = max(self._weight_of(edge), self._weight_of(self.mesh.twin[edge]))
        length *= math.sqrt(min(max(weight / self.usual_weight, 1.0), 4.0))
        return int(min(length / max(self.spacing, LEAST_PART) + 1.0, float(MOST_PARTS)))

    def _along(self, edge: int, part: int, parts: int, axis: int) -> int:
        """The x (axis 0) or y (axis 1) after so many of a half-edge's parts. Its twin has the same points."""
        tail = self.mesh.xy[2 * self.mesh.origin[edge] + axis]
        head = self.mesh.xy[2 * self.mesh.origin[edge - 2 if edge % 3 == 2 else edge + 1] + axis]
        return int(float(tail * (parts - part) + head * part) / parts)

    def _exit(self, edge: int) -> int:
        return self.filtered.portals[4 * (edge + 2 if edge % 3 == 0 else edge - 1) + 3]

    def _weight_of(self, edge: int) -> float:
        return self.filtered.weights[self.mesh.kind[edge // 3]]

    def _bound(self, vertex: int) -> None:
        self.box[0] = min(self.box[0], self.mesh.xy[2 * vertex])
        self.box[1] = min(self.box[1], self.mesh.xy[2 * vertex + 1])
        self.box[2] = max(self.box[2], self.mesh.xy[2 * vertex])
        self.box[3] = max(self.box[3], self.mesh.xy[2 * vertex + 1])


def length_of(x: float, y: float) -> float:
    """The length of a vector."""
    return math.sqrt(1.0 * x * x + 1.0 * y * y)
