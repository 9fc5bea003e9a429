"""Occupancy: the cells and moves that the floor's edges and the obstacles close, for one size of body."""

from __future__ import annotations

import numpy as np

from ..._core.buffers import as_ints, ints
from ...geometry.polygon import Polygon
from .doors import Doors
from .floor_union import FloorUnion
from .pages import unclaimed
from .raster import CLOSED, Raster
from .wall_index import FLOOR, WallIndex

# In `floor`, beside a raster's flags: no floor is known to lie in the cell.
_NO_FLOOR = 32


class Occupancy:
    """Each cell counts the obstacles that close it, so one comes and goes with no look at the others."""

    def __init__(self, raster: Raster, floor: Polygon, clearance: float) -> None:
        self.raster = raster
        self.layout = self.raster.layout
        self.clearance = clearance
        count = self.layout.count
        #: As a Raster gives them.
        self.flags = as_ints(np.full(count, CLOSED, np.uint8), np.uint8)
        #: The flags that the floor's walls give, and _NO_FLOOR.
        self.floor = as_ints(np.full(count, _NO_FLOOR, np.uint8), np.uint8)
        #: For each cell and each of its `bits` flags, the number of obstacles that set it, other than doors.
        self.bits = 5 if clearance > (0.5 if self.layout.is_square else 0.0) else 1
        self.covers = as_ints(unclaimed(self.bits * count, np.intc))
        self.walls = WallIndex(self.layout, self.flags, clearance)
        self.doors = Doors(self.flags)
        #: By key: the outline and its walls.
        self.obstacles: dict[int, tuple[Polygon, list[int]]] = {}
        #: The chunks of 32 × 32 cells in which something has changed, and for each chunk the window around that.
        self.changed: list[int] = []
        self.chunk_columns = (self.layout.width + 31) >> 5
        self.windows = ints(4 * self.chunk_columns * ((self.layout.height + 31) >> 5))
        #: Whether a body of this size may fit anywhere.
        self.has_room = clearance <= min(self.layout.plane_width, self.layout.plane_height) / 2 - 0.5
        if self.has_room:
            self._lay(floor)

    def _lay(self, floor: Polygon) -> None:
        raster = self.raster
        raster.load(floor, True)
        self._add_walls(FLOOR)
        raster.fill(True)
        self._mark_floor(0, 0)
        raster.stroke(self.clearance)
        self._mark_floor(255, 255)
        for cell in range(self.layout.count):
            self.flags[cell] = self.floor[cell] & 31 | self.floor[cell] >> 5

    def block(self, key: int, polygon: Polygon, door: str | None) -> None:
        """Adds an obstacle. `door` is its name, if keys open it."""
        self._cover(polygon, door, 1)
        self.obstacles[key] = (polygon, self._add_walls(key))
        if door is not None:
            self.walls.doors[key] = door

    def unblock(self, key: int) -> None:
        """Removes the obstacle, if there is one."""
        if key in self.obstacles:
            polygon, walls = self.obstacles.pop(key)
            self._cover(polygon, self.walls.doors.pop(key, None), -1)
            for wall in walls:
                self.walls.remove(wall)

    def add_floor(self, polygon: Polygon) -> None:
        if self.has_room:
            self._add_floor(polygon)

    def _add_floor(self, polygon: Polygon) -> None:
        raster, walls, layout = self.raster, self.walls, self.layout
        raster.load(polygon, True)
        FloorUnion(walls, raster).join()
        # A cell that has some floor, and that no wall enters, is all floor.
        raster.load(polygon, False)
        raster.fill(False)
        raster.stroke(0.0)
        self._mark_floor(31, 0)
        raster.clip(self.clearance)
        left, top, right, bottom = raster.left, raster.top, raster.right, raster.bottom
        for row in range(top, bottom):
            for column in range(left, right):
                self.floor[row * layout.width + column] &= _NO_FLOOR
        walls.floor_only = True
        self.draw_walls(left, top, right, bottom)
        walls.floor_only = False
        self._mark_floor(255, 255)
        for row in range(top, bottom):
            for column in range(left, right):
                self._update(column, row)

    def note_change(self, column: int, row: int) -> None:
        chunk = (row >> 5) * self.chunk_columns + (column >> 5)
        at = 4 * chunk
        if not self.windows[at + 2]:
            self.changed.append(chunk)
            self.windows[at], self.windows[at + 1], self.windows[at + 3] = column, row, 0
        self.windows[at], self.windows[at + 1] = min(self.windows[at], column), min(self.windows[at + 1], row)
        self.windows[at + 2] = max(self.windows[at + 2], column + 1)
        self.windows[at + 3] = max(self.windows[at + 3], row + 1)

    def take_changes(self) -> list[tuple[int, int, int, int]]:
        """Windows (left, top, right, bottom), one in a chunk, around all changes since the last call."""
        windows = []
        for chunk in self.changed:
            at = 4 * chunk
            windows.append(
                (self.windows[at], self.windows[at + 1], self.windows[at + 2], self.windows[at + 3])
            )
            self.windows[at + 2] = 0
        self.changed = []
        return windows

    def draw_walls(self, left: int, top: int, right: int, bottom: int) -> None:
        """Strokes, on the raster and within a window, the walls that the index does not pass over."""
        raster = self.raster
        raster.unclip()
        raster.left, raster.top = max(left, raster.left), max(top, raster.top)
        raster.right, raster.bottom = min(right, raster.right), min(bottom, raster.bottom)
        self._load_walls_near(left - 1, top - 1, right, bottom)
        raster.stroke(self.clearance)
        raster.unclip()

    def _add_walls(self, owner: int) -> list[int]:
        raster = self.raster
        added = []
        for at in range(0, 4 * raster.wall_count, 4):
            wall = self.walls.add(
                raster.walls[at], raster.walls[at + 1], raster.walls[at + 2], raster.walls[at + 3], owner
            )
            if owner:
                added.append(wall)
        return added

    def _load_walls_near(self, left: int, top: int, right: int, bottom: int) -> None:
        """Loads the walls within the clearance of the cells between these four corner cells."""
        layout, walls = self.layout, self.walls
        x = (layout.centre_x(left, top) + layout.centre_x(right, bottom)) / 2
        y = (layout.centre_y(left, top) + layout.centre_y(right, bottom)) / 2
        across = (
            (right - left) * abs(layout.across_x) + (bottom - top) * abs(layout.down_x)
        ) / 2 + self.clearance
        down = (
            (right - left) * abs(layout.across_y) + (bottom - top) * abs(layout.down_y)
        ) / 2 + self.clearance
        self.raster.wall_count = 0
        for slot in range(walls.gather_box(x - across, y - down, x + across, y + down)):
            at = 4 * walls.found[slot]
            self.raster.load_wall(walls.ends[at], walls.ends[at + 1], walls.ends[at + 2], walls.ends[at + 3])

    def _mark_floor(self, kept: int, taken: int) -> None:
        """In each cell that was drawn on, keeps some bits of `floor`, and takes some of those drawn."""
        raster = self.raster
        for at in range(0, raster.collect(), 4):
            start = raster.runs[at] * self.layout.width
            for cell in range(start + raster.runs[at + 1], start + raster.runs[at + 2]):
                self.floor[cell] = self.floor[cell] & kept | raster.runs[at + 3] & taken

    def _cover(self, polygon: Polygon, door: str | None, change: int) -> None:
        raster = self.raster
        raster.load(polygon, False)
        raster.fill(False)
        raster.stroke(self.clearance)
        for at in range(0, raster.collect(), 4):
            row, flags = raster.runs[at], raster.runs[at + 3]
            for column in range(raster.runs[at + 1], raster.runs[at + 2]):
                cell = row * self.layout.width + column
                if door is None:
                    for bit in range(self.bits):
                        self.covers[cell * self.bits + bit] += change * (flags >> bit & 1)
                elif change > 0:
                    self.doors.add(door, cell, flags)
                else:
                    self.doors.remove(door, cell, flags)
                    self.note_change(column, row)
                self._update(column, row)

    def _update(self, column: int, row: int) -> None:
        cell = row * self.layout.width + column
        flags = self.floor[cell] & 31 | self.floor[cell] >> 5
        for bit in range(self.bits):
            flags |= (self.covers[cell * self.bits + bit] > 0) << bit
        has_door = self.doors.under[cell] != 0
        if has_door:
            flags = self.doors.lay_over(cell, flags)
        if flags != self.flags[cell] or has_door:
            self.flags[cell] = flags
            self.note_change(column, row)
