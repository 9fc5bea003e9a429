"""ThinWalls: finds the walls that lie along the edges between tiles, and cuts the moves that they stop.

Such a wall closes no cell. Both of its ends lie in the BAND round one line of edges, and the far side of what it
bounds runs close behind it. So a fence leaves its two tiles open, and a crate that juts into a tile closes it.
"""

from __future__ import annotations

import math

import numpy as np

from ..._core.buffers import as_floats, as_ints
from ..._core.stack import Stack
from .clearance import BAND, LINE, ON_EDGE, SOLID, THIN
from .jump_table import DIRECTIONS
from .raster import Raster
from .wall_index import WallIndex

_SOLID, _ON_EDGE, _LINE, _THIN, _BAND = SOLID, ON_EDGE, LINE, THIN, BAND
# A wall is probed at these shares of its length, where no map would have two others join it from behind.
_PROBE, _OTHER_PROBE = 0.4371, 0.7919
# Where rounding errors are larger than this, both sides of a line might seem to lie exactly on an edge.
_COARSE = 1e-5
# Two lines are parallel if the sine of their angle is below the first. A wall that was drawn by hand may stray from
# its edge by the second. The tip of a spike does neither.
_PARALLEL, _STRAYING = 0.1, 0.2
# Where thin walls meet, their ends jut out past each other, in a chain of up to this many short walls.
_MOST_CAPS = 8


class ThinWalls:
    """A wall's role depends only on the other walls of its owner."""

    def __init__(self, walls: WallIndex, raster: Raster) -> None:
        self.walls, self.raster = walls, raster
        self.layout = self.walls.layout
        layout = self.layout
        #: From a difference in u, and in v, to a distance on the plane.
        self.pitch_u = 1 / math.sqrt(layout.u_x * layout.u_x + layout.u_y * layout.u_y)
        self.pitch_v = 1 / math.sqrt(layout.v_x * layout.v_x + layout.v_y * layout.v_y)
        #: For each pair of a hexagon's sides: its two corners on the plane, and the direction that leads through it.
        corners = np.array(layout.tiling.corners) / layout.cell_size
        self.corners = as_floats(corners)
        moves = (corners[:3] + corners[1:4]) @ [[layout.u_x, layout.v_x], [layout.u_y, layout.v_y]]
        self.directions = as_ints(
            [DIRECTIONS.index((round(u), round(v))) for u, v in moves.tolist() if layout.is_hexagonal]
        )
        #: The answers of `_find_edge`. The edge is the line at u or at v = `line`, by `side`, or on hexagons the
        #: `side` of a cell, from 0 to 5. The wall runs from `first` to `last` along it, in edges, and lies up to
        #: `depth` from it on the plane. That distance changes by `drift`, and the band reaches to `band`.
        self.side = self.column = self.row = 0
        self.line = self.first = self.last = self.depth = self.drift = self.band = 0.0

    def classify(self, batch: Stack) -> None:
        """Sets the role of each of these walls, which must all be in the index."""
        if self.set_roles(batch, 0, batch.size):
            self.add_caps(batch)

    def set_roles(self, batch: Stack, first: int, most: int) -> bool:
        """The first part of `classify`, for at most so many walls. Gives whether any is thin."""
        walls = self.walls
        has_thin = False
        for index in range(first, min(first + most, batch.size)):
            role = walls.roles[batch.items[index]] = self._role(batch.items[index])
            has_thin |= role >= _LINE
        walls.has_thin |= has_thin
        return has_thin

    def add_caps(self, batch: Stack) -> None:
        for _ in range(_MOST_CAPS):
            if not self._add_caps(batch):
                break

    def _add_caps(self, batch: Stack) -> bool:
        """Gives whether there were any."""
        walls, has_caps = self.walls, False
        for index in range(batch.size):
            wall = batch.items[index]
            if walls.roles[wall] == _SOLID and self._is_cap(wall):
                walls.roles[wall], has_caps = _LINE if self.depth <= walls.body.slack else _THIN, True
        return has_caps

    def cut(self, wall: int) -> None:
        """Cuts the moves through the edges that the wall runs along, and past the corners that it reaches."""
        if not self._find_edge(wall):
            return
        raster, layout = self.raster, self.layout
        if layout.is_hexagonal:
            if self.last > 2 * _BAND and self.first < 1 - 2 * _BAND:
                direction = (self.directions[self.side % 3] + 4 * (self.side // 3)) & 7
                column, row = self.column, self.row
                if direction >= 4:  # which the other cell keeps
                    column, row = column + (direction == 7) - (direction == 4), row - (direction > 4)
                raster.cut_tile(column, row, direction & 3)
            return
        band = _BAND + self.walls.body.hair
        lines, places = (layout.height, layout.width) if self.side else (layout.width, layout.height)
        line = int(min(max(self.line, -1.0), lines + 1.0))
        first = int(min(max(self.first, 0.0), places))
        for place in range(first, int(min(max(self.last + 2, 0.0), places))):
            column, row = (place, line) if self.side else (line, place)
            if self.last > place + band and self.first < place + 1 - band:
                raster.cut_tile(column - 1 + self.side, row - self.side, 2 * self.side)
            if self.first - band <= place <= self.last + band:
                raster.cut_tile(column - 1, row - 1, 1)
                raster.cut_tile(column, row - 1, 3)

    def _role(self, wall: int) -> int:
        body = self.walls.body
        if not self._find_edge(wall):
            return _SOLID
        if self.depth <= body.hair and body.hair < _COARSE:
            return _ON_EDGE
        length = self._length(wall)
        if self.depth <= body.slack and self.drift <= _PARALLEL * length:
            return _LINE
        if self.drift > _STRAYING * length or length < self.band:
            return _SOLID
        return _THIN if self._is_backed(wall, _PROBE) or self._is_backed(wall, _OTHER_PROBE) else _SOLID

    def _length(self, wall: int) -> float:
        walls, at = self.walls, 4 * wall
        across, down = walls.ends[at + 2] - walls.ends[at], walls.ends[at + 3] - walls.ends[at + 1]
        return math.sqrt(across * across + down * down)

    def _find_edge(self, wall: int) -> bool:
        """Whether the wall lies in the band round some edges. Of two such, it takes the nearer."""
        layout, walls, at = self.layout, self.walls, 4 * wall
        a_x, a_y, b_x, b_y = walls.ends[at], walls.ends[at + 1], walls.ends[at + 2], walls.ends[at + 3]
        self.depth = 1e300
        if layout.is_hexagonal:
            self._try_hexagon(a_x, a_y, b_x, b_y)
        else:
            # A body of several tiles has its cells shifted against the tiles.
            by_u, by_v = (layout.span_u - 1) / 2.0, (layout.span_v - 1) / 2.0
            a_u, a_v = layout.u_at(a_x, a_y) + by_u, layout.v_at(a_x, a_y) + by_v
            b_u, b_v = layout.u_at(b_x, b_y) + by_u, layout.v_at(b_x, b_y) + by_v
            line = math.floor(a_u + 0.5)
            if self._try(0, a_u - line, b_u - line, self.pitch_u, a_v, b_v):
                self.line = line
            line = math.floor(a_v + 0.5)
            if self._try(1, a_v - line, b_v - line, self.pitch_v, a_u, b_u):
                self.line = line
        return self.depth < 1e300

    def _try_hexagon(self, a_x: float, a_y: float, b_x: float, b_y: float) -> None:
        layout = self.layout
        if layout.cell_at((a_x + b_x) / 2, (a_y + b_y) / 2) < 0:
            return
        self.column, self.row = layout.found_u, layout.found_v
        x, y = layout.centre_x(self.column, self.row), layout.centre_y(self.column, self.row)
        a_x, a_y, b_x, b_y = a_x - x, a_y - y, b_x - x, b_y - y
        # A side's line runs on into the next cell, so a wall on it is on an edge only as far as the corner.
        beyond = max(layout.way_out(a_x, a_y), layout.way_out(b_x, b_y)) - 1
        for side in range(6 if beyond <= 2 * _BAND else 0):
            sign, at = 0.5 - side // 3, 2 * (side % 3)
            normal_x, normal_y = sign * layout.normals[at], sign * layout.normals[at + 1]
            x, y = self.corners[2 * side], self.corners[2 * side + 1]
            across, down = self.corners[(2 * side + 2) % 12] - x, self.corners[(2 * side + 3) % 12] - y
            squared = across * across + down * down
            self._try(
                side,
                a_x * normal_x + a_y * normal_y - 0.5,
                b_x * normal_x + b_y * normal_y - 0.5,
                1 / math.sqrt(normal_x * normal_x + normal_y * normal_y),
                ((a_x - x) * across + (a_y - y) * down) / squared,
                ((b_x - x) * across + (b_y - y) * down) / squared,
            )
        self.depth = max(self.depth, beyond / 8)

    def _try(
        self, side: int, a_off: float, b_off: float, pitch: float, a_along: float, b_along: float
    ) -> bool:
        """Takes an edge if it is the best so far. The wall's ends are this far off it, in tiles of `pitch`."""
        depth = max(math.fabs(a_off), math.fabs(b_off)) * pitch
        if depth > _BAND * pitch + self.walls.body.hair or depth >= self.depth:
            return False
        self.side, self.depth, self.band = side, depth, _BAND * pitch
        self.drift = math.fabs(a_off - b_off) * pitch
        self.first, self.last = min(a_along, b_along), max(a_along, b_along)
        return True

    def _is_backed(self, wall: int, share: float) -> bool:
        """Whether a parallel wall of the same owner lies behind a place on this one, within the band's width."""
        walls, at = self.walls, 4 * wall
        across, down = walls.ends[at + 2] - walls.ends[at], walls.ends[at + 3] - walls.ends[at + 1]
        x, y = walls.ends[at] + share * across, walls.ends[at + 1] + share * down
        depth = 2 * (self.band + walls.body.hair) / self._length(wall)
        to_x, to_y = x + depth * down, y - depth * across
        for slot in range(walls.gather(x, y, to_x, to_y, 0)):
            other, at = walls.found[slot], 4 * walls.found[slot]
            a_x, a_y, b_x, b_y = walls.ends[at], walls.ends[at + 1], walls.ends[at + 2], walls.ends[at + 3]
            turn = math.fabs(across * (b_y - a_y) - down * (b_x - a_x))
            if (
                other != wall
                and walls.owners[other] == walls.owners[wall]
                and turn <= _PARALLEL * self._length(wall) * self._length(other)
                and walls.crosses(x, y, to_x, to_y, a_x, a_y, b_x, b_y)
            ):
                return True
        return False

    def _is_cap(self, wall: int) -> bool:
        """Whether it is the end of a thin wall: short, within the band, and joined to a thin wall."""
        walls, at = self.walls, 4 * wall
        a_x, a_y, b_x, b_y = walls.ends[at], walls.ends[at + 1], walls.ends[at + 2], walls.ends[at + 3]
        if self._length(wall) > 3 * _BAND * max(self.pitch_u, self.pitch_v) or not self._find_edge(wall):
            return False
        for slot in range(walls.gather(a_x, a_y, b_x, b_y, 0)):
            other, at = walls.found[slot], 4 * walls.found[slot]
            is_before = walls.ends[at + 2] == a_x and walls.ends[at + 3] == a_y
            is_after = walls.ends[at] == b_x and walls.ends[at + 1] == b_y
            if (
                (is_before or is_after)
                and walls.owners[other] == walls.owners[wall]
                and walls.roles[other] >= _LINE
            ):
                return True
        return False
