"""Strides: how far a game's body really goes in a frame at a velocity, along one axis and in one direction."""

from __future__ import annotations

import math

#: A mean is over about this many of the latest frames.
_MEMORY = 30.0
#: What is added to a step before it is cut to whole pixels, if it is rounded to the nearest, or up.
_NEAREST, _UP = 0.5, 1.0 - 1e-9


class Strides:
    """Speeds and distances here are never negative."""

    def __init__(self) -> None:
        #: By how much the body outruns its velocity on the whole. That comes of steps that are cut to whole pixels,
        #: and of the order in which a game adds gravity and moves.
        self.drift = self.samples = 0.0
        #: Whether rounding tells its steps better than the drift does.
        self.is_whole = False
        self._bias = self._drift_error = self._down_error = self._nearest_error = self._up_error = 0.0

    def note(self, speed: float, moved: float, dt: float) -> None:
        step = speed * dt
        self._drift_error += _squared(step + self.drift * dt - moved)
        self._down_error += _squared(math.floor(step) - moved)
        self._nearest_error += _squared(math.floor(step + _NEAREST) - moved)
        self._up_error += _squared(math.floor(step + _UP) - moved)
        least = min(self._down_error, self._nearest_error, self._up_error)
        self.is_whole = least < self._drift_error - 1e-6 and moved == math.floor(moved)
        self._bias = 0.0 if least == self._down_error else _NEAREST if least == self._nearest_error else _UP
        self.samples = min(self.samples + 1.0, _MEMORY)
        self.drift += (moved / dt - speed - self.drift) / self.samples

    def speed_at(self, speed: float, frame: float) -> float:
        """How fast it really goes. `frame` is the length of all frames, or 0 if they differ."""
        if self.is_whole and frame > 0.0:
            return math.floor(speed * frame + self._bias) / frame
        return max(speed + self.drift, 0.0)


def _squared(value: float) -> float:
    return value * value
