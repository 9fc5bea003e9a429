"""SnellSolver: finds where a chain of points that slide on straight tracks costs least, by Newton's method."""

from __future__ import annotations

import math

from ..._core.buffers import Floats, floats, grown

#: The fields of a point's row. It is at (X, Y) plus SHIFT times the unit vector (RUN, RISE), with SHIFT between LOW
#: and HIGH, which are both 0 for a point that is fixed. WEIGHT is that of the leg that arrives at it.
GIVEN = X, Y, RUN, RISE, LOW, HIGH, WEIGHT, SHIFT = tuple(range(8))
# The solver's own: the cost's first and second derivative, the mixed one with the point before, the longest move
# that is trusted, the move, and the shift before it.
SLOPE, CURVE, MIXED, TRUST, MOVE, BEFORE = range(8, 14)
ROW_LENGTH = FIELDS = 14

#: It stops after this many moves, or when one gains less than this share of the cost.
MOST_MOVES = 12
LEAST_GAIN = 2e-5


class SnellSolver:
    """At the least cost, each point obeys Snell's law or is at an end of its track."""

    def __init__(self) -> None:
        self.rows: Floats = floats(0)

    def reserve(self, count: int) -> None:
        if FIELDS * count > len(self.rows):
            self.rows = grown(self.rows, 2 * FIELDS * count)

    def solve(self, first: int, last: int) -> int:
        """Sets SHIFT for the points between two that are fixed. Gives the steps used."""
        first *= FIELDS
        last *= FIELDS
        cost = self._measure(first, last)
        passes = 1
        for _ in range(MOST_MOVES):
            gain = self._plan(first, last)
            if gain <= LEAST_GAIN * cost:
                break
            share = 1.0
            after = cost
            while after >= cost and share > 0.01:
                self._move(first, last, share)
                after = self._measure(first, last)
                share *= 0.3
                passes += 1
            if after >= cost:
                self._move(first, last, 0.0)
                break
            cost = after
        return passes * (last - first) // (8 * FIELDS)

    def _measure(self, first: int, last: int) -> float:
        """Gives the cost, and finds its derivatives."""
        cost = 0.0
        row = first + FIELDS
        while row <= last:
            back = row - FIELDS
            x = self._place(row, 0) - self._place(back, 0)
            y = self._place(row, 1) - self._place(back, 1)
            length = math.sqrt(x * x + y * y + 1.0)
            weight = self.rows[row + WEIGHT]
            cost += weight * length
            pull = weight / length
            stiffness = pull / (length * length)
            across = x * self.rows[row + RISE] - y * self.rows[row + RUN]
            across_back = x * self.rows[back + RISE] - y * self.rows[back + RUN]
            self.rows[row + SLOPE] = pull * (x * self.rows[row + RUN] + y * self.rows[row + RISE])
            self.rows[back + SLOPE] -= pull * (x * self.rows[back + RUN] + y * self.rows[back + RISE])
            self.rows[row + CURVE] = stiffness * across * across + 1e-4 * pull
            self.rows[back + CURVE] += stiffness * across_back * across_back + 1e-4 * pull
            self.rows[row + MIXED] = -stiffness * across * across_back
            self.rows[row + TRUST] = length
            self.rows[back + TRUST] = max(self.rows[back + TRUST], length)
            row += FIELDS
        return cost

    def _plan(self, first: int, last: int) -> float:
        """Solves the three-diagonal system for the moves. Gives about twice what they should gain."""
        self.rows[first + MOVE] = self.rows[last + MOVE] = self.rows[first + CURVE] = 0.0
        row = first + FIELDS
        while row < last:  # CURVE becomes 1 over the pivot, or 0 for a point that stays
            slope = self.rows[row + SLOPE]
            self.rows[row + BEFORE] = self.rows[row + SHIFT]
            factor = self.rows[row + MIXED] * self.rows[row - FIELDS + CURVE]
            pivot = self.rows[row + CURVE] - factor * self.rows[row + MIXED]
            stays = self.rows[row + SHIFT] == self.rows[row + (LOW if slope > 0.0 else HIGH)]
            self.rows[row + CURVE] = 0.0 if stays or pivot <= 0.0 else 1.0 / pivot
            self.rows[row + MOVE] = -slope - factor * self.rows[row - FIELDS + MOVE]
            row += FIELDS
        gain = 0.0
        while row > first + FIELDS:
            onward = self.rows[row + MIXED] * self.rows[row + MOVE]
            row -= FIELDS
            move = (self.rows[row + MOVE] - onward) * self.rows[row + CURVE]
            trust = 0.5 * self.rows[row + TRUST]
            low = max(self.rows[row + LOW] - self.rows[row + SHIFT], -trust)
            move = min(max(move, low), self.rows[row + HIGH] - self.rows[row + SHIFT], trust)
            self.rows[row + MOVE] = move
            gain += math.fabs(move * self.rows[row + SLOPE])
        return gain

    def _move(self, first: int, last: int, share: float) -> None:
        row = first + FIELDS
        while row < last:
            shift = self.rows[row + BEFORE] + share * self.rows[row + MOVE]
            if shift < self.rows[row + LOW] + 16.0:
                shift = self.rows[row + LOW]
            elif shift > self.rows[row + HIGH] - 16.0:
                shift = self.rows[row + HIGH]
            self.rows[row + SHIFT] = shift
            row += FIELDS

    def _place(self, row: int, axis: int) -> float:
        return self.rows[row + X + axis] + self.rows[row + SHIFT] * self.rows[row + RUN + axis]
