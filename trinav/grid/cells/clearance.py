"""Clearance: the room that a body needs round its centre, on the plane."""

from __future__ import annotations

import math

from ...geometry.repair import THIN_WALL
from ...scene.body_outline import BodyOutline
from .cell_layout import CellLayout

#: What a wall is to the cells. It closes those that it enters; it lies exactly on their edges; it is the side of a
#: line that was drawn on their edges; or it is the side of something thin that lies along them.
SOLID, ON_EDGE, LINE, THIN = range(4)
#: How far a thin wall may reach into a tile, as a share of the tile. A body of three quarters of it still fits.
BAND = 0.125
# A line on a map that was scaled up is thicker than THIN_WALL. Up to this share of a tile, it is still a line.
_LINE_SHARE = 2.0**-7


class Clearance:
    """A disc or an upright box. It is a hair smaller than the body, so that one that just fits does fit."""

    def __init__(self, layout: CellLayout, outline: BodyOutline) -> None:
        self.hair = 4 * layout.epsilon
        #: A line stands for a wall of no width, so a box may overlap it by this much.
        self.slack = min(max(THIN_WALL / 2 / layout.cell_size, _LINE_SHARE), BAND) + self.hair
        self.is_box = outline.size is not None
        width, height = outline.size or (2 * outline.radius, 2 * outline.radius)
        width, height = width / layout.cell_size, height / layout.cell_size
        #: Whether the body may fit anywhere.
        self.has_room = width <= layout.plane_width - 1 and height <= layout.plane_height - 1
        if not self.has_room:
            width = height = 0.0
        self.half_width, self.half_height = max(width / 2 - self.hair, 0.0), max(height / 2 - self.hair, 0.0)
        #: Of the smallest disc round it, and the same without the hair.
        self.radius = self.half_width
        self.whole_radius = width / 2
        #: No wall further than this from a cell's centre, besides one cell, has any effect on that cell.
        self.reach = self.radius
        if self.is_box:
            self.radius = self.whole_radius = math.sqrt(width * width + height * height) / 2
            across, down = layout.span_u * layout.across_x, layout.span_v * layout.down_y
            self.reach = max(self.radius, math.sqrt(across * across + down * down) / 2)

    def extent(self, along_x: float, along_y: float, slack: float) -> float:
        """How far the box reaches along a vector, times that vector's length."""
        half_width, half_height = max(self.half_width - slack, 0.0), max(self.half_height - slack, 0.0)
        return half_width * math.fabs(along_x) + half_height * math.fabs(along_y)

    def sweeps(
        self, x: float, y: float, across: float, down: float, move_x: float, move_y: float, slack: float
    ) -> bool:
        """Whether the box, on its way from (0, 0) to a move's end, meets the wall from (x, y) along (across, down).

        Both are convex, so they miss each other only if a side of one of them parts the two.
        """
        x, y = x + (across - move_x) / 2, y + (down - move_y) / 2  # from middle to middle
        area = math.fabs(across * move_y - down * move_x) / 2
        return (
            math.fabs(x) <= self.extent(1, 0, slack) + (math.fabs(across) + math.fabs(move_x)) / 2
            and math.fabs(y) <= self.extent(0, 1, slack) + (math.fabs(down) + math.fabs(move_y)) / 2
            and math.fabs(x * down - y * across) <= self.extent(down, across, slack) + area
            and math.fabs(x * move_y - y * move_x) <= self.extent(move_y, move_x, slack) + area
        )
