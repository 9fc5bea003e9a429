"""Ends: from a point that a user gave, to a place to stand and the cell that it joins."""

from __future__ import annotations

import math

from ..points import Point
from .board import Board
from .walls import Walls

_RAYS = 128
_MOST_PUSHES = 12


class End:
    """Where a path starts or stops.

    `point` is in pixels. `x` and `y` are the same place in cells, moved a hair off any wall that it lies on.
    """

    point: Point
    x: float
    y: float
    cell: int


class Ends:
    """Places ends on one board."""

    def __init__(self, board: Board, walls: Walls, radius: float) -> None:
        self.board = board
        self.walls = walls
        self.radius = radius
        self.hair = self.board.hair
        #: The place that is being worked on.
        self.x = self.y = 0.0

    def place(self, point: Point) -> End | None:
        """The end for a point. None if it is off the floor, or no open cell is in sight of it."""
        board = self.board
        self.x = x = board.cell_x(point[0])
        self.y = y = board.cell_y(point[1])
        if not (0 < x < board.width and 0 < y < board.height):
            return None
        column, row = int(x), int(y)
        cell = row * board.width + column
        if board.is_open(cell):
            self.x = min(max(x, column + 2 * self.hair), column + 1 - 2 * self.hair)
            self.y = min(max(y, row + 2 * self.hair), row + 1 - 2 * self.hair)
            if self.radius == 0 or self.walls.is_clear(self.x, self.y, column + 0.5, row + 0.5, True):
                return self._end(point, cell)
        elif not self._find_floor():
            return None
        x, y = self.x, self.y
        if not self._stand_clear():
            self.x, self.y = x, y
            cell = self._nearest_in_sight(False)
            return self.centre(cell) if cell >= 0 else None
        if self.x != x or self.y != y:
            point = (board.pixel_x(self.x), board.pixel_y(self.y))
        cell = self._nearest_in_sight(True)
        return self._end(point, cell) if cell >= 0 else None

    def centre(self, cell: int) -> End:
        """The end in the middle of an open cell."""
        self.x, self.y = cell % self.board.width + 0.5, cell // self.board.width + 0.5
        return self._end(self.board.centre(cell), cell)

    def _end(self, point: Point, cell: int) -> End:
        end = End.__new__(End)
        end.point, end.x, end.y, end.cell = point, self.x, self.y, cell
        return end

    def _find_floor(self) -> bool:
        """Whether the place is on the floor. One on a wall moves a hair to its free side."""
        walls, hair, x, y = self.walls, self.hair, self.x, self.y
        touching = []
        for slot in range(walls.gather(x, y, x, y, hair)):
            if walls.distance(walls.found[slot], x, y) < 2 * hair:
                touching.append(walls.found[slot])
        for wall in touching:
            a_x, a_y = walls.ends[4 * wall], walls.ends[4 * wall + 1]
            across, down = walls.ends[4 * wall + 2] - a_x, walls.ends[4 * wall + 3] - a_y
            length = math.sqrt(across * across + down * down)
            across, down = across / length, down / length
            # Keeping away from the wall's ends finds the floor in a sharp corner too.
            inset = min(length / 2, 1000 * hair, 0.1)
            along = min(max((x - a_x) * across + (y - a_y) * down, inset), length - inset)
            self.x, self.y = a_x + along * across - 5 * hair * down, a_y + along * down + 5 * hair * across
            if (
                0 < self.x < self.board.width
                and 0 < self.y < self.board.height
                and walls.is_free(self.x, self.y)
            ):
                return True
        return not touching and walls.is_free(x, y)

    def _stand_clear(self) -> bool:
        """Moves the place until it is a radius from every wall, and gives whether there was room for that."""
        walls, from_x, from_y = self.walls, self.x, self.y
        last_x = last_y = 0.0  # the direction of the last push
        for push in range(_MOST_PUSHES):
            nearest = self.radius
            away_x = away_y = 0.0
            for slot in range(walls.gather(self.x, self.y, self.x, self.y, self.radius)):
                wall = walls.found[slot]
                distance = walls.distance(wall, self.x, self.y)
                if distance == 0:
                    return False
                if distance < min(nearest, walls.margins[wall]):
                    nearest = distance
                    away_x, away_y = (self.x - walls.near_x) / distance, (self.y - walls.near_y) / distance
            if nearest == self.radius:
                return push == 0 or walls.is_clear(from_x, from_y, self.x, self.y, False)
            # Where this push would undo the last, slide along the last wall instead, out of the corner.
            sideways = last_x * away_y - last_y * away_x
            if last_x * away_x + last_y * away_y < 0 and math.fabs(sideways) > 0.05:
                self.x -= last_y * (self.radius - nearest) / sideways
                self.y += last_x * (self.radius - nearest) / sideways
            else:
                self.x += away_x * (self.radius - nearest)
                self.y += away_y * (self.radius - nearest)
            last_x, last_y = away_x, away_y
        return False

    def _nearest_in_sight(self, as_body: bool) -> int:
        """Looks through ever larger rings of cells, for as long as anything that far off can be seen."""
        board = self.board
        home_column, home_row = int(self.x), int(self.y)
        best, least = -1, 1e300
        horizon = 4
        for ring in range(max(board.width, board.height)):
            if ring - 0.5 > least:
                break
            if ring > horizon and best < 0:
                if not self._sees_beyond(horizon / 2.0):
                    break
                horizon *= 2
            for row in range(max(home_row - ring, 0), min(home_row + ring + 1, board.height)):
                stride = 1 if row == home_row - ring or row == home_row + ring else 2 * ring
                column = home_column - ring
                while column <= home_column + ring:
                    if 0 <= column < board.width and board.is_open(row * board.width + column):
                        across, down = column + 0.5 - self.x, row + 0.5 - self.y
                        distance = math.sqrt(across * across + down * down)
                        if distance < least and self.walls.is_clear(
                            self.x, self.y, column + 0.5, row + 0.5, as_body
                        ):
                            best, least = row * board.width + column, distance
                    column += stride
        return best

    def _sees_beyond(self, distance: float) -> bool:
        for ray in range(_RAYS):
            angle = ray * 6.283185307179586 / _RAYS
            to_x, to_y = self.x + distance * math.cos(angle), self.y + distance * math.sin(angle)
            if self.walls.is_clear(self.x, self.y, to_x, to_y, False):
                return True
        return False
