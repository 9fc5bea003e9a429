"""WallIndex: the exact edges of the floor and of what stands on it, looked up by place.

Cells answer for the moves between their centres. These answer for the rest: a path's ends, and smoothing.
"""

from __future__ import annotations

import math

from ..._core.buffers import Ints, floats, grown, ints
from .cell_layout import CellLayout

_BUCKET = 8.0  # cells along a bucket's side
_FAR = 1e300


class WallIndex:
    """Directed segments in a grid of buckets. Together they form rings, with the free side as in Raster."""

    def __init__(self, layout: CellLayout, flags: Ints, clearance: float) -> None:
        self.layout = layout
        self.flags = flags
        self.epsilon = self.layout.epsilon
        #: The most that any wall keeps bodies away by.
        self.clearance = clearance
        self.columns = int(self.layout.plane_width / _BUCKET) + 1
        self.rows = int(self.layout.plane_height / _BUCKET) + 1
        #: (ax, ay, bx, by) for each wall.
        self.ends = floats(4 * 16)
        #: How far from each wall a centre stays.
        self.margins = floats(16)
        self.is_floor = ints(16)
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
        #: The last wall that was in the way, which is likely to be in the way again, or -1.
        self.blocker = -1
        #: While this is set, the walls of obstacles and terrain are passed over.
        self.floor_only = False
        #: Counts the buckets and walls looked at.
        self.work = 0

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
                if not self.listed[wall] and (not self.floor_only or self.is_floor[wall]):
                    self.listed[wall] = 1
                    self.found[count] = wall
                    count += 1
                entry = self.entries[2 * entry + 1]
        for slot in range(count):
            self.listed[self.found[slot]] = 0
        self.work += count
        return count

    def distance(self, wall: int, x: float, y: float) -> float:
        """From a point to a wall, whose nearest point is left in `near_x` and `near_y`."""
        at = 4 * wall
        return self.distance_to(self.ends[at], self.ends[at + 1], self.ends[at + 2], self.ends[at + 3], x, y)

    def is_clear(self, a_x: float, a_y: float, b_x: float, b_y: float, as_body: bool) -> bool:
        """Whether a segment touches no wall, and for a body, whether it keeps every wall's margin too."""
        if (
            self.blocker >= 0
            and not self.floor_only
            and self._blocks(self.blocker, a_x, a_y, b_x, b_y, as_body)
        ):
            return False
        for slot in range(self.gather(a_x, a_y, b_x, b_y, self.clearance if as_body else 0)):
            if self._blocks(self.found[slot], a_x, a_y, b_x, b_y, as_body):
                self.blocker = self.found[slot]
                return False
        return True

    def is_free(self, x: float, y: float) -> bool:
        """Whether a point is on free floor. On a wall, it may go either way."""
        layout = self.layout
        if not (0 < x < layout.plane_width and 0 < y < layout.plane_height):
            return False
        row = int(y)
        y = min(max(y, row + 2 * self.epsilon), row + 1 - 2 * self.epsilon)
        # Count the walls from here to the east, up to the first place that is known to be free or blocked.
        column = int(x)
        while column < layout.plane_width and not self._is_well_inside_open_cell(max(column + 0.5, x), y):
            column += 1
        depth = 0 if column < layout.plane_width else 1
        end = column + 0.5 if column < layout.plane_width else _FAR
        for slot in range(self.gather(x, y, column + 0.5, y, 0)):
            at = 4 * self.found[slot]
            a_x, a_y, b_x, b_y = self.ends[at], self.ends[at + 1], self.ends[at + 2], self.ends[at + 3]
            if (a_y > y) != (b_y > y) and x < a_x + (y - a_y) * (b_x - a_x) / (b_y - a_y) <= end:
                depth -= 1 if b_y > a_y else -1
        return depth <= 0

    def crosses(
        self, a_x: float, a_y: float, b_x: float, b_y: float, c_x: float, c_y: float, d_x: float, d_y: float
    ) -> bool:
        """Whether each of two segments has its ends on opposite sides of the other."""
        return self._parts(a_x, a_y, b_x, b_y, c_x, c_y, d_x, d_y) and self._parts(
            c_x, c_y, d_x, d_y, a_x, a_y, b_x, b_y
        )

    def _is_well_inside_open_cell(self, x: float, y: float) -> bool:
        layout = self.layout
        if layout.is_square:
            row, column = int(y), int(x)
            return not self.flags[row * layout.width + column] & 1
        cell = layout.cell_at(x, y)
        if cell < 0 or self.flags[cell] & 1:
            return False
        column, row = layout.found_u, layout.found_v
        return layout.way_out(x - layout.centre_x(column, row), y - layout.centre_y(column, row)) < 0.99

    def _blocks(self, wall: int, a_x: float, a_y: float, b_x: float, b_y: float, as_body: bool) -> bool:
        at = 4 * wall
        c_x, c_y, d_x, d_y = self.ends[at], self.ends[at + 1], self.ends[at + 2], self.ends[at + 3]
        margin = max(self.margins[wall] if as_body else 0.0, self.epsilon / 4)
        if (
            min(a_x, b_x) - margin > max(c_x, d_x)
            or max(a_x, b_x) + margin < min(c_x, d_x)
            or min(a_y, b_y) - margin > max(c_y, d_y)
            or max(a_y, b_y) + margin < min(c_y, d_y)
        ):
            return False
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

    def add(self, a_x: float, a_y: float, b_x: float, b_y: float, margin: float, is_floor: bool) -> int:
        if self.spare_walls:
            wall = self.spare_walls.pop()
        else:
            wall = self.count
            if wall == len(self.listed):
                self.ends = grown(self.ends, 8 * wall)
                self.margins = grown(self.margins, 2 * wall)
                self.is_floor = grown(self.is_floor, 2 * wall)
                self.found = grown(self.found, 2 * wall)
                self.listed = grown(self.listed, 2 * wall)
            self.count += 1
        at = 4 * wall
        self.ends[at], self.ends[at + 1], self.ends[at + 2], self.ends[at + 3] = a_x, a_y, b_x, b_y
        self.margins[wall] = margin
        self.is_floor[wall] = is_floor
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
