"""Occupancy: the cells and moves that the floor's edges and the obstacles close, for one size of body."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from ..._core.buffers import as_ints, ints
from ..._core.compiled import allow_interrupt
from ..._core.stack import Stack
from ...geometry.polygon import Polygon
from ...scene.body_outline import BodyOutline
from .clearance import LINE, ON_EDGE, Clearance
from .doors import Doors
from .floor_union import FloorUnion
from .pages import unclaimed
from .raster import CLOSED, Raster
from .thin_walls import ThinWalls
from .wall_index import FLOOR, WallIndex

# In `floor`, beside a raster's flags: no floor is known to lie in the cell.
_NO_FLOOR = 32
# A large outline is drawn in parts of this many walls, each of which takes about a step.
_WALLS_AT_ONCE = 512
_ON_EDGE, _LINE = ON_EDGE, LINE


class Occupancy:
    """Each cell counts the obstacles that close it, so one comes and goes with no look at the others."""

    def __init__(self, raster: Raster, outline: BodyOutline) -> None:
        self.raster = raster
        self.layout = self.raster.layout
        self.body, self.point = Clearance(self.layout, outline), Clearance(self.layout, BodyOutline())
        count = self.layout.count
        #: As a Raster gives them.
        self.flags = as_ints(np.full(count, CLOSED, np.uint8), np.uint8)
        #: The flags that the floor's walls give, and _NO_FLOOR.
        self.floor = as_ints(np.full(count, _NO_FLOOR, np.uint8), np.uint8)
        #: For each cell, the number of obstacles that close it, other than doors. Once one has cut a move, the
        #: second has the same for each of a cell's four cuts.
        self.covers = as_ints(unclaimed(count, np.intc))
        self.cut_covers = ints(0)
        self.walls = WallIndex(self.layout, self.flags, self.body)
        self.thin_walls = ThinWalls(self.walls, raster)
        #: The walls that are being worked on.
        self.batch = Stack()
        self.doors = Doors(self.flags)
        #: By key: the outline and its walls.
        self.obstacles: dict[int, tuple[Polygon, list[int]]] = {}
        #: The chunks of 32 × 32 cells in which something has changed, and for each chunk the window around that.
        self.changed: list[int] = []
        self.chunk_columns = (self.layout.width + 31) >> 5
        self.windows = ints(4 * self.chunk_columns * ((self.layout.height + 31) >> 5))

    def lay(self, floor: Polygon) -> Iterator[int]:
        """Opens the cells of the level's floor. It pauses now and then, and gives the steps used."""
        if not self.body.has_room:
            return
        yield from self._draw(floor, FLOOR)
        self.batch = Stack()
        while self.raster.has_drawing():
            yield self._mark_floor(255, 255)
        self._take_floor()
        yield self.layout.count // 256

    def _draw(self, polygon: Polygon, owner: int) -> Iterator[int]:
        """Adds the walls to the index, makes them the batch, and draws what they close."""
        self.batch.size = 0
        for first in range(0, len(polygon.xy) // 2, _WALLS_AT_ONCE):
            yield self._fill_part(polygon, owner, first)
        while owner == FLOOR and self.raster.has_drawing():
            yield self._mark_floor(0, 0)
        has_thin = False
        for first in range(0, self.batch.size, _WALLS_AT_ONCE):
            has_thin |= self.thin_walls.set_roles(self.batch, first, _WALLS_AT_ONCE)
            yield min(_WALLS_AT_ONCE, self.batch.size - first) // 4
        if has_thin:
            self.thin_walls.add_caps(self.batch)
        for first in range(0, self.batch.size, _WALLS_AT_ONCE):
            began = self.raster.work
            self._stroke(False, first, min(first + _WALLS_AT_ONCE, self.batch.size))
            yield min(_WALLS_AT_ONCE, self.batch.size - first) // 4 + (self.raster.work - began) // 4

    def _take_floor(self) -> None:
        for cell in range(self.layout.count):
            self.flags[cell] = self.floor[cell] & 31 | self.floor[cell] >> 5

    def block(self, key: int, polygon: Polygon, door: str | None) -> None:
        """Adds an obstacle. `door` is its name, if keys open it."""
        for _ in self.blocking(key, polygon, door):
            pass

    def blocking(self, key: int, polygon: Polygon, door: str | None) -> Iterator[int]:
        """`block`, which pauses now and then, and gives the steps used."""
        if self.body.has_room:
            yield from self._draw(polygon, key)
            self.obstacles[key] = (polygon, self._listed_batch())
            while self.raster.has_drawing():
                yield self._cover(door, 1)
            if door is not None:
                self.walls.doors[key] = door

    def _listed_batch(self) -> list[int]:
        walls = []
        for index in range(self.batch.size):
            walls.append(self.batch.items[index])
        return walls

    def unblock(self, key: int) -> None:
        """Removes the obstacle, if there is one."""
        if key in self.obstacles:
            polygon, walls = self.obstacles.pop(key)
            self.raster.load(polygon, False)
            self.batch.size = 0
            for wall in walls:
                self.batch.push(wall)
            self.raster.fill(False)
            self._stroke(False, 0, self.batch.size)
            door = self.walls.doors.pop(key, None)
            while self.raster.has_drawing():
                self._cover(door, -1)
            for wall in walls:
                self.walls.remove(wall)

    def add_floor(self, polygon: Polygon) -> None:
        if self.body.has_room:
            self._add_floor(polygon)

    def _add_floor(self, polygon: Polygon) -> None:
        raster, walls, layout = self.raster, self.walls, self.layout
        raster.load(polygon, True)
        self.batch.size = 0
        FloorUnion(walls, raster).join(self.batch)
        self.thin_walls.classify(self.batch)
        # A cell whose centre is on the floor, and that no wall enters, is all floor.
        raster.load(polygon, False)
        raster.fill(False)
        raster.touch(self.point)
        while raster.has_drawing():
            self._mark_floor(31, 0)
        raster.clip(self.body.reach)
        left, top, right, bottom = raster.left, raster.top, raster.right, raster.bottom
        for row in range(top, bottom):
            for column in range(left, right):
                self.floor[row * layout.width + column] &= _NO_FLOOR
        walls.floor_only = True
        self.draw_walls(left, top, right, bottom, False)
        walls.floor_only = False
        while raster.has_drawing():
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

    def draw_walls(self, left: int, top: int, right: int, bottom: int, seals: bool) -> None:
        """Strokes, on the raster and within a window, the walls that the index does not pass over.

        Nothing is filled. `seals` makes up for that: a wall on an edge then stops the moves into what it bounds.
        """
        raster = self.raster
        raster.unclip()
        raster.left, raster.top = max(left, raster.left), max(top, raster.top)
        raster.right, raster.bottom = min(right, raster.right), min(bottom, raster.bottom)
        self._gather_near(left - 1, top - 1, right, bottom)
        self._stroke(seals, 0, self.batch.size)
        raster.unclip()

    def _fill_part(self, polygon: Polygon, owner: int, first: int) -> int:
        """Adds some of its walls to the drawing, the index and the batch. Gives the steps used."""
        raster = self.raster
        raster.load_part(polygon, owner == FLOOR, first, _WALLS_AT_ONCE)
        raster.fill(owner == FLOOR)
        for at in range(0, 4 * raster.wall_count, 4):
            self.batch.push(
                self.walls.add(
                    raster.walls[at], raster.walls[at + 1], raster.walls[at + 2], raster.walls[at + 3], owner
                )
            )
        return raster.wall_count // 2

    def _stroke(self, seals: bool, first: int, after: int) -> None:
        walls = self.walls
        for index in range(first, after):
            wall = self.batch.items[index]
            at, role = 4 * wall, walls.roles[wall]
            self.raster.stroke(
                walls.ends[at], walls.ends[at + 1], walls.ends[at + 2], walls.ends[at + 3], role, self.body
            )
            if role >= (_ON_EDGE if seals else _LINE):
                self.thin_walls.cut(wall)
            if index & 4095 == 4095:
                allow_interrupt()

    def _gather_near(self, left: int, top: int, right: int, bottom: int) -> None:
        """Makes a batch of the walls that may affect the cells between these four corner cells."""
        layout, walls = self.layout, self.walls
        x = (layout.centre_x(left, top) + layout.centre_x(right, bottom)) / 2
        y = (layout.centre_y(left, top) + layout.centre_y(right, bottom)) / 2
        across = (
            (right - left) * abs(layout.across_x) + (bottom - top) * abs(layout.down_x)
        ) / 2 + self.body.reach
        down = (
            (right - left) * abs(layout.across_y) + (bottom - top) * abs(layout.down_y)
        ) / 2 + self.body.reach
        self.batch.size = 0
        for slot in range(walls.gather_box(x - across, y - down, x + across, y + down)):
            self.batch.push(walls.found[slot])

    def _mark_floor(self, kept: int, taken: int) -> int:
        """In a band of the drawing, keeps some bits of `floor`, and takes some of those drawn. Gives the steps used."""
        raster, began = self.raster, self.raster.work
        for at in range(0, raster.collect(), 4):
            start = raster.runs[at] * self.layout.width
            for cell in range(start + raster.runs[at + 1], start + raster.runs[at + 2]):
                self.floor[cell] = self.floor[cell] & kept | raster.runs[at + 3] & taken
        return (raster.work - began) // 32

    def _cover(self, door: str | None, change: int) -> int:
        """Counts a band of the obstacle that is drawn in or out. Gives the steps used."""
        raster, began = self.raster, self.raster.work
        for at in range(0, raster.collect(), 4):
            row, flags = raster.runs[at], raster.runs[at + 3]
            if flags > 1 and not len(self.cut_covers):
                self.cut_covers = as_ints(unclaimed(4 * self.layout.count, np.intc))
            for column in range(raster.runs[at + 1], raster.runs[at + 2]):
                cell = row * self.layout.width + column
                if door is None:
                    self.covers[cell] += change * (flags & 1)
                    for bit in range(4 if flags > 1 else 0):
                        self.cut_covers[4 * cell + bit] += change * (flags >> bit + 1 & 1)
                elif change > 0:
                    self.doors.add(door, cell, flags)
                else:
                    self.doors.remove(door, cell, flags)
                    self.note_change(column, row)
                self._update(column, row)
        return (raster.work - began) // 32

    def _update(self, column: int, row: int) -> None:
        cell = row * self.layout.width + column
        flags = self.floor[cell] & 31 | self.floor[cell] >> 5 | (self.covers[cell] > 0)
        for bit in range(4 if len(self.cut_covers) else 0):
            flags |= (self.cut_covers[4 * cell + bit] > 0) << bit + 1
        has_door = self.doors.under[cell] != 0
        if has_door:
            flags = self.doors.lay_over(cell, flags)
        if flags != self.flags[cell] or has_door:
            self.flags[cell] = flags
            self.note_change(column, row)
