"""Raster: finds the cells and moves that walls close, in time that follows the walls' length.

A cell's flags are CLOSED, and `CUT << direction` for each of the moves east, south-east, south and
south-west that passes too near a corner although both of its ends are clear.
"""

from __future__ import annotations

import math

import numpy as np
from numpy.typing import NDArray

from .._core.buffers import Floats, as_floats, as_ints

CLOSED = 1
CUT = 2


class Raster:
    """A window of cells to draw walls on. With `solid`, all is blocked that the walls do not enclose."""

    def __init__(self, window: tuple[int, int, int, int], epsilon: float, solid: bool) -> None:
        self.left, self.top, self.right, self.bottom = window
        self.epsilon = epsilon
        self.stride = self.right - self.left + 1
        changes = np.zeros((self.bottom - self.top, self.stride), np.intc)
        changes[:, 0] = solid
        # Summed along a row, these give the number of reasons why each cell is closed.
        self.changes = as_ints(changes, np.intc)
        self.cuts = as_ints(np.zeros(changes.shape, np.uint8), np.uint8)

    def fill(self, rows: NDArray[np.float64]) -> None:
        """Closes the cells whose centres lie on the blocked side of the walls, which form whole rings."""
        walls: Floats = as_floats(rows)
        for at in range(0, len(walls), 4):
            self._wind(walls[at], walls[at + 1], walls[at + 2], walls[at + 3])

    def stroke(self, rows: NDArray[np.float64], clearance: float) -> None:
        """Closes the cells that the walls enter, and the cells and moves nearer to them than `clearance`."""
        walls: Floats = as_floats(rows)
        for at in range(0, len(walls), 4):
            self._enter(walls[at], walls[at + 1], walls[at + 2], walls[at + 3])
            # Up to half a cell of clearance comes with a cell's being all floor.
            if clearance > 0.5:
                self._widen(walls[at], walls[at + 1], walls[at + 2], walls[at + 3], clearance)
                self._cut(walls[at] - 0.5, walls[at + 1] - 0.5, clearance)

    def flags(self) -> NDArray[np.uint8]:
        """The flags of the window's cells."""
        reasons = np.asarray(self.changes).reshape(-1, self.stride).cumsum(axis=1, dtype=np.intc)
        flags: NDArray[np.uint8] = np.asarray(self.cuts).reshape(-1, self.stride) | (reasons > 0)
        return flags[:, : self.stride - 1]

    def _wind(self, a_x: float, a_y: float, b_x: float, b_y: float) -> None:
        for row in range(self._row(min(a_y, b_y) - 0.5), self._row(max(a_y, b_y) - 0.5)):
            x = a_x + (row + 0.5 - a_y) * (b_x - a_x) / (b_y - a_y)
            self.changes[(row - self.top) * self.stride + self._column(x - 0.5)] += 1 if b_y > a_y else -1

    def _enter(self, a_x: float, a_y: float, b_x: float, b_y: float) -> None:
        epsilon = self.epsilon
        low_x, high_x, low_y, high_y = min(a_x, b_x), max(a_x, b_x), min(a_y, b_y), max(a_y, b_y)
        upright = high_x - low_x <= 2 * epsilon
        flat = high_y - low_y <= 2 * epsilon
        # A wall on a line between cells closes those on its blocked side, however thin the obstacle is.
        if upright and not flat:
            low_x = high_x = a_x + (4 * epsilon if b_y > a_y else -4 * epsilon)
        elif flat and not upright:
            low_y = high_y = a_y + (-4 * epsilon if b_x > a_x else 4 * epsilon)
        for row in range(self._row(low_y + epsilon - 1), self._row(high_y - epsilon)):
            if not upright and not flat:
                slope = (b_x - a_x) / (b_y - a_y)
                top_x = a_x + (max(low_y, row + epsilon) - a_y) * slope
                bottom_x = a_x + (min(high_y, row + 1 - epsilon) - a_y) * slope
                low_x, high_x = min(top_x, bottom_x), max(top_x, bottom_x)
            self._close(row, low_x + epsilon - 1, high_x - epsilon)

    def _widen(self, a_x: float, a_y: float, b_x: float, b_y: float, clearance: float) -> None:
        """Closes the centres beside the wall and around its first end. The next wall has the other end."""
        across, down = b_x - a_x, b_y - a_y
        length = math.sqrt(across * across + down * down)
        for row in range(self._row(a_y - clearance - 0.5), self._row(a_y + clearance - 0.5)):
            drop = row + 0.5 - a_y
            half = math.sqrt(max(clearance * clearance - drop * drop, 0.0))
            self._close(row, a_x - half - 0.5, a_x + half - 0.5)
        if length == 0:
            return
        reach = clearance * math.fabs(across) / length
        for row in range(self._row(min(a_y, b_y) - reach - 0.5), self._row(max(a_y, b_y) + reach - 0.5)):
            # The row meets the rectangle along the wall where it is in both of the rectangle's strips.
            drop = row + 0.5 - a_y
            low, high = -1e300, 1e300
            if down != 0:
                middle, half = drop * across / down, clearance * length / math.fabs(down)
                low, high = middle - half, middle + half
            if across != 0:
                first, last = -drop * down / across, (length * length - drop * down) / across
                low, high = max(low, min(first, last)), min(high, max(first, last))
            self._close(row, a_x + low - 0.5, a_x + high - 0.5)

    def _cut(self, x: float, y: float, clearance: float) -> None:
        """Cuts the move nearest to a corner on each line of moves near it. Cell centres are whole here."""
        reach = clearance + 2
        if not (self.left - reach < x < self.right + reach and self.top - reach < y < self.bottom + reach):
            return
        for direction in range(4):
            move_x = 1 if direction < 2 else 2 - direction
            move_y = 1 if direction > 0 else 0
            squared = move_x * move_x + move_y * move_y
            middle = x - y * move_x if move_y else y
            half = clearance * math.sqrt(squared)
            first, last = int(math.floor(middle - half)), int(math.ceil(middle + half))  # noqa: RUF046
            for line in range(first + 1, last):
                column, row = line * move_y, line * (1 - move_y)
                along = int(math.floor(((x - column) * move_x + (y - row) * move_y) / squared))  # noqa: RUF046
                column += along * move_x
                row += along * move_y
                if self.left <= column < self.right and self.top <= row < self.bottom:
                    self.cuts[(row - self.top) * self.stride + column - self.left] |= CUT << direction

    def _close(self, row: int, low: float, high: float) -> None:
        """Closes the row's cells whose columns lie between the two."""
        if low < high:
            self.changes[(row - self.top) * self.stride + self._column(low)] += 1
            self.changes[(row - self.top) * self.stride + self._column(high)] -= 1

    def _row(self, y: float) -> int:
        """The first row after `y`, held to the window."""
        return int(min(max(y + 1, self.top), self.bottom))

    def _column(self, x: float) -> int:
        """The first column after `x`, held to the window and counted from its left."""
        column = int(min(max(x + 1, self.left), self.right))
        return column - self.left
