"""WallIndex: the exact edges of the floor and of what stands on it, looked up by place.

Cells answer for the moves between their centres. These answer for the rest: a path's ends, and smoothing.
"""

from __future__ import annotations

import math

import numpy as np

from ..._core.buffers import Ints, as_ints, floats, grown, ints
from ...scene.query_filter import QueryFilter
from .cell_layout import CellLayout
from .clearance import BAND, LINE, Clearance

#: The owner of the floor's own walls. Any other is the key of a patch.
FLOOR = 0
_BUCKET = 8.0  # cells along a bucket's side
_FAR = 1e300
_LINE, _BAND = LINE, BAND


class WallIndex:
    """Directed segments in a grid of buckets. Together they form rings, with the free side as in Raster."""

    def __init__(self, layout: CellLayout, flags: Ints, body: Clearance) -> None:
        self.layout = layout
        self.flags = flags
        self.epsilon = self.layout.epsilon
        self.body = body
        self.columns = int(self.layout.plane_width / _BUCKET) + 1
        self.rows = int(self.layout.plane_height / _BUCKET) + 1
        #: (ax, ay, bx, by) for each wall.
        self.ends = floats(4 * 16)
        self.owners = as_ints(np.zeros(16), np.longlong)
        #: As ThinWalls gives them, and whether any wall has been thin, so that an open cell may not be all floor.
        self.roles = ints(16)
        self.has_thin = False
        #: The name of each owner that is a door.
        self.doors: dict[int, str] = {}
        self.count = 0
        self.spare_walls: list[int] = []
        #: Each bucket's first entry, or -1. An entry is (wall, next entry).
        self.heads = ints(self.columns * self.rows, -1)
        self.entries = ints(2 * 16)
        self.entry_count = 0
        self.spare_entry = -1
        #: The answers of `_cover` and of `gather`. `listed` is 1 for a wall only while it is gathered.
        self.buckets = ints(self.columns * self.rows)
        self.found = ints(16)
        self.listed = ints(16)
        #: The answer of `distance`.
        self.near_x = self.near_y = 0.0
        #: The ray of `_gather_eastward`.
        self.ray_y = self.ray_end = 0.0
        #: The last wall that was in the way, which is likely to be in the way again, or -1.
        self.blocker = -1
        #: While this is set, the walls of obstacles and terrain are passed over.
        self.floor_only = False
        #: So are those of the doors that these keys open, and those of these owners.
        self.keys: QueryFilter | None = None
        self.ignored: set[int] | None = None
        #: Counts the buckets and walls looked at.
        self.work = 0

    def select(self, keys: QueryFilter | None) -> None:
        self.keys, self.blocker = keys, -1

    def ignore(self, owners: set[int] | None) -> None:
        self.ignored, self.blocker = owners, -1

    def remove(self, wall: int) -> None:
        at = 4 * wall
        for slot in range(
            self._cover(self.ends[at], self.ends[at + 1], self.ends[at + 2], self.ends[at + 3], 0)
        ):
            before, entry = -1, self.heads[self.buckets[slot]]
            while self.entries[2 * entry] != wall:
                before, entry = entry, self.entries[2 * entry + 1]
            if before < 0:
                self.heads[self.buckets[slot]] = self.entries[2 * entry + 1]
            else:
                self.entries[2 * before + 1] = self.entries[2 * entry + 1]
            self.entries[2 * entry + 1] = self.spare_entry
            self.spare_entry = entry
        self.spare_walls.append(wall)
        self.blocker = -1

    def gather_box(self, left: float, top: float, right: float, bottom: float) -> int:
        """Puts into `found` each wall whose own box meets this one, and gives how many."""
        middle = (top + bottom) / 2
        count = 0
        for slot in range(self.gather(left, middle, right, middle, bottom - middle)):
            at = 4 * self.found[slot]
            a_x, a_y, b_x, b_y = self.ends[at], self.ends[at + 1], self.ends[at + 2], self.ends[at + 3]
            if (
                max(left - max(a_x, b_x), min(a_x, b_x) - right, top - max(a_y, b_y), min(a_y, b_y) - bottom)
                <= 0
            ):
                self.found[count] = self.found[slot]
                count += 1
        return count

    def gather(self, a_x: float, a_y: float, b_x: float, b_y: float, margin: float) -> int:
        """Puts into `found` each wall that may be within `margin` of a segment, and gives how many."""
        count = 0
        for slot in range(self._cover(a_x, a_y, b_x, b_y, margin)):
            entry = self.heads[self.buckets[slot]]
            while entry >= 0:
                wall = self.entries[2 * entry]
                if not self.listed[wall] and not (self.floor_only and self.owners[wall]):
                    self.listed[wall] = 1
                    self.found[count] = wall
                    count += 1
                entry = self.entries[2 * entry + 1]
        for slot in range(count):
            self.listed[self.found[slot]] = 0
        self.work += count
        return count if self.keys is None and self.ignored is None else self._pass_over(count)

    def _pass_over(self, count: int) -> int:
        """Leaves in `found` the walls that count, and gives how many."""
        kept = 0
        for slot in range(count):
            owner = self.owners[self.found[slot]]
            if not owner or not (
                (self.ignored is not None and owner in self.ignored)
                or (self.keys is not None and self.keys.passes(self.doors.get(owner)))
            ):
                self.found[kept] = self.found[slot]
                kept += 1
        return kept

    def distance(self, wall: int, x: float, y: float) -> float:
        """From a point to a wall, whose nearest point is left in `near_x` and `near_y`."""
        at = 4 * wall
        return self.distance_to(self.ends[at], self.ends[at + 1], self.ends[at + 2], self.ends[at + 3], x, y)

    def slack(self, wall: int) -> float:
        """How far a box may overlap the wall."""
        return self.body.slack if self.roles[wall] == _LINE else 0.0

    def is_clear(self, a_x: float, a_y: float, b_x: float, b_y: float, as_body: bool) -> bool:
        """Whether a segment touches no wall, and for a body, whether it has room too."""
        if (
            self.blocker >= 0
            and not self.floor_only
            and self._blocks(self.blocker, a_x, a_y, b_x, b_y, as_body)
        ):
            return False
        for slot in range(self.gather(a_x, a_y, b_x, b_y, self.body.radius if as_body else 0)):
            if self._blocks(self.found[slot], a_x, a_y, b_x, b_y, as_body):
                self.blocker = self.found[slot]
                return False
        return True

    def is_free(self, x: float, y: float) -> bool:
        """Whether a point is on free floor. On a wall, it may go either way."""
        layout = self.layout
        if not (0 < x < layout.plane_width and 0 < y < layout.plane_height):
            return False
        count = self._gather_eastward(x, y)
        depth = 1 if self.ray_end == _FAR else 0
        for slot in range(count):
            depth += self._depth_behind(self.found[slot], x)
        return depth <= 0

    def owners_at(self, x: float, y: float) -> set[int]:
        """The obstacles that have a point inside them or on their outline."""
        owners = set()
        if 0 < x < self.layout.plane_width and 0 < y < self.layout.plane_height:
            depths: dict[int, int] = {}
            for slot in range(self._gather_eastward(x, y)):
                owner = self.owners[self.found[slot]]
                depths[owner] = depths.get(owner, 0) + self._depth_behind(self.found[slot], x)
            for owner, depth in depths.items():
                if depth > 0:
                    owners.add(owner)
            for slot in range(self.gather(x, y, x, y, self.epsilon)):
                if self.distance(self.found[slot], x, y) < 2 * self.epsilon:
                    owners.add(self.owners[self.found[slot]])
        return owners - {FLOOR}

    def _gather_eastward(self, x: float, y: float) -> int:
        """Gathers the walls along a ray, which ends at the first place that is known to be free, if there is one."""
        row = int(y)
        self.ray_y = y = min(max(y, row + 2 * self.epsilon), row + 1 - 2 * self.epsilon)
        column, width = int(x), self.layout.plane_width
        while column < width and not self._is_well_inside_open_cell(max(column + 0.5, x), y):
            column += 1
        self.ray_end = column + 0.5 if column < width else _FAR
        return self.gather(x, y, column + 0.5, y, 0)

    def _depth_behind(self, wall: int, x: float) -> int:
        """1 if the ray from `x` leaves something through the wall, -1 if it enters something, and else 0."""
        at, y = 4 * wall, self.ray_y
        a_x, a_y, b_x, b_y = self.ends[at], self.ends[at + 1], self.ends[at + 2], self.ends[at + 3]
        if (a_y > y) != (b_y > y) and x < a_x + (y - a_y) * (b_x - a_x) / (b_y - a_y) <= self.ray_end:
            return -1 if b_y > a_y else 1
        return 0

    def crosses(
        self, a_x: float, a_y: float, b_x: float, b_y: float, c_x: float, c_y: float, d_x: float, d_y: float
    ) -> bool:
        """Whether each of two segments has its ends on opposite sides of the other."""
        return self._parts(a_x, a_y, b_x, b_y, c_x, c_y, d_x, d_y) and self._parts(
            c_x, c_y, d_x, d_y, a_x, a_y, b_x, b_y
        )

    def _is_well_inside_open_cell(self, x: float, y: float) -> bool:
        layout = self.layout
        if layout.is_square and not self.has_thin:
            row, column = int(y), int(x)
            return not self.flags[row * layout.width + column] & 1
        cell = layout.cell_at(x, y)
        if cell < 0 or self.flags[cell] & 1:
            return False
        column, row = layout.found_u, layout.found_v
        way_out = layout.way_out(x - layout.centre_x(column, row), y - layout.centre_y(column, row))
        return way_out < (1 - 5 * _BAND if self.has_thin else 0.99)

    def _blocks(self, wall: int, a_x: float, a_y: float, b_x: float, b_y: float, as_body: bool) -> bool:
        at = 4 * wall
        c_x, c_y, d_x, d_y = self.ends[at], self.ends[at + 1], self.ends[at + 2], self.ends[at + 3]
        margin = max(self.body.radius if as_body else 0.0, self.epsilon / 4)
        if (
            min(a_x, b_x) - margin > max(c_x, d_x)
            or max(a_x, b_x) + margin < min(c_x, d_x)
            or min(a_y, b_y) - margin > max(c_y, d_y)
            or max(a_y, b_y) + margin < min(c_y, d_y)
        ):
            return False
        if as_body and self.body.is_box:
            return self.body.sweeps(
                c_x - a_x, c_y - a_y, d_x - c_x, d_y - c_y, b_x - a_x, b_y - a_y, self.slack(wall)
            )
        return (
            self.crosses(a_x, a_y, b_x, b_y, c_x, c_y, d_x, d_y)
            or self.distance_to(a_x, a_y, b_x, b_y, c_x, c_y) < margin
            or self.distance_to(a_x, a_y, b_x, b_y, d_x, d_y) < margin
            or self.distance_to(c_x, c_y, d_x, d_y, a_x, a_y) < margin
            or self.distance_to(c_x, c_y, d_x, d_y, b_x, b_y) < margin
        )

    def _parts(
        self, a_x: float, a_y: float, b_x: float, b_y: float, c_x: float, c_y: float, d_x: float, d_y: float
    ) -> bool:
        """Whether c and d lie on opposite sides of the line through a and b."""
        across, down = b_x - a_x, b_y - a_y
        return (across * (c_y - a_y) - down * (c_x - a_x)) * (across * (d_y - a_y) - down * (d_x - a_x)) < 0

    def distance_to(self, a_x: float, a_y: float, b_x: float, b_y: float, x: float, y: float) -> float:
        across, down = b_x - a_x, b_y - a_y
        along = (x - a_x) * across + (y - a_y) * down
        squared = across * across + down * down
        share = 0.0 if along <= 0 else 1.0 if along >= squared else along / squared
        self.near_x, self.near_y = a_x + share * across, a_y + share * down
        return math.sqrt((x - self.near_x) * (x - self.near_x) + (y - self.near_y) * (y - self.near_y))

    def add(self, a_x: float, a_y: float, b_x: float, b_y: float, owner: int) -> int:
        if self.spare_walls:
            wall = self.spare_walls.pop()
        else:
            wall = self.count
            if wall == len(self.listed):
                self.ends = grown(self.ends, 8 * wall)
                self.owners = grown(self.owners, 2 * wall)
                self.roles = grown(self.roles, 2 * wall)
                self.found = grown(self.found, 2 * wall)
                self.listed = grown(self.listed, 2 * wall)
            self.count += 1
        at = 4 * wall
        self.ends[at], self.ends[at + 1], self.ends[at + 2], self.ends[at + 3] = a_x, a_y, b_x, b_y
        self.owners[wall] = owner
        for slot in range(self._cover(a_x, a_y, b_x, b_y, 0)):
            entry = self.spare_entry
            if entry >= 0:
                self.spare_entry = self.entries[2 * entry + 1]
            else:
                entry = self.entry_count
                if 2 * entry == len(self.entries):
                    self.entries = grown(self.entries, 4 * entry)
                self.entry_count += 1
            self.entries[2 * entry] = wall
            self.entries[2 * entry + 1] = self.heads[self.buckets[slot]]
            self.heads[self.buckets[slot]] = entry
        return wall

    def _cover(self, a_x: float, a_y: float, b_x: float, b_y: float, margin: float) -> int:
        """Lists the buckets near a segment in `buckets`. Those on the rim stand for all that lies beyond."""
        margin += 4 * self.epsilon
        low, high = min(a_y, b_y), max(a_y, b_y)
        count = 0
        for row in range(self._bucket(low - margin, self.rows), self._bucket(high + margin, self.rows) + 1):
            top_x, bottom_x = a_x, b_x
            if high - low > 1:
                top = max(low, row * _BUCKET - margin) if row > 0 else low
                bottom = min(high, (row + 1) * _BUCKET + margin) if row < self.rows - 1 else high
                top_x = a_x + (top - a_y) * (b_x - a_x) / (b_y - a_y)
                bottom_x = a_x + (bottom - a_y) * (b_x - a_x) / (b_y - a_y)
            first = self._bucket(min(top_x, bottom_x) - margin, self.columns)
            for column in range(first, self._bucket(max(top_x, bottom_x) + margin, self.columns) + 1):
                self.buckets[count] = row * self.columns + column
                count += 1
        self.work += count
        return count

    def _bucket(self, position: float, count: int) -> int:
        return int(min(max(position / _BUCKET, 0.0), count - 1.0))
