"""Facing: a direction as the name of a sprite's picture."""

from __future__ import annotations

import math
import reprlib

_NAMES = {
    2: ("right", "left"),
    4: ("right", "down", "left", "up"),
    8: ("right", "down_right", "down", "down_left", "left", "up_left", "up", "up_right"),
}
#: How far past the border between two names a direction must turn before the name changes, in degrees.
_MARGIN = {2: 20.0, 4: 20.0, 8: 16.0}


def facing_name(x: float, y: float, ways: int, last: str | None) -> str:
    """The name among that many for a direction. It stays `last` unless that is clearly wrong."""
    names = _NAMES[ways]
    angle, sector = math.degrees(math.atan2(y, x)), 360 / ways
    if last is not None:
        is_turning_about = x * x + y * y < 0.1
        off = abs(math.remainder(angle - names.index(last) * sector, 360))
        if is_turning_about or off <= sector / 2 + _MARGIN[ways]:
            return last
    return names[math.floor(angle / sector + 0.5) % ways]


def as_ways(ways: object) -> int:
    """Checks the number of ways that a sprite can face."""
    for count in _NAMES:
        if isinstance(ways, int) and ways == count:
            return count
    raise ValueError(f"ways must be 2, 4 or 8, not {reprlib.repr(ways)}")
