"""Spacing: points in square cells, to keep new ones a distance from them."""

from __future__ import annotations

import math

from .._core.arguments import Point


class Spacing:
    """A cell's side is that distance."""

    def __init__(self, distance: float) -> None:
        self._distance = distance
        self._cells: dict[tuple[int, int], list[Point]] = {}

    def add(self, point: Point) -> None:
        self._cells.setdefault((self._line(point[0]), self._line(point[1])), []).append(point)

    def within(self, point: Point, cells: int) -> list[Point]:
        """Those in the point's cell, and up to that many cells from it."""
        column, row = self._line(point[0]), self._line(point[1])
        points: list[Point] = []
        for x in range(column - cells, column + cells + 1):
            for y in range(row - cells, row + cells + 1):
                points.extend(self._cells.get((x, y), ()))
        return points

    def is_free(self, x: float, y: float) -> bool:
        column, row = self._line(x), self._line(y)
        for index in range(4, 13):  # its own cell comes first, as that most often settles it
            others = self._cells.get((column + index % 3 - 1, row + index // 3 % 3 - 1))
            if others is not None:
                for other_x, other_y in others:
                    if (
                        math.sqrt((other_x - x) * (other_x - x) + (other_y - y) * (other_y - y))
                        < self._distance
                    ):
                        return False
        return True

    def _line(self, coordinate: float) -> int:
        line = int(math.floor(min(max(coordinate / self._distance, -1e18), 1e18)))  # noqa: RUF046 (C's floor gives a double)
        return line  # noqa: RET504 (the typed local makes it a C cast)
