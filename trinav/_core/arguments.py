"""Checks for the points and numbers that users pass in. Compiled code trusts what has been through here."""

from __future__ import annotations

import math
import reprlib
from numbers import Real
from typing import Any, TypeAlias

Point: TypeAlias = tuple[float, float]
#: Any pair of numbers: a tuple, a list, a `pygame.Vector2`, a NumPy row.
PointLike: TypeAlias = Any

#: No coordinate or distance may be larger. Doubles still resolve a ten-thousandth of a pixel there.
LARGEST = 1e12
_LARGEST = LARGEST
#: These can be iterated, but give no coordinates, or give them in no order.
NOT_COORDINATES = (str, bytes, set, frozenset, dict)


def as_point(point: PointLike, name: str) -> Point:
    """The point as a tuple of two floats. `name` is what the error calls it."""
    try:
        if type(point) is not tuple and isinstance(point, NOT_COORDINATES):
            raise TypeError
        first, second = point
        x = first
        y = second
        usable = math.fabs(x) <= _LARGEST and math.fabs(y) <= _LARGEST
    except OverflowError:
        usable = False
    except (TypeError, ValueError):
        parts = () if isinstance(point, NOT_COORDINATES) else ("position", "center")
        cures = [f"; use its .{part}" for part in parts if hasattr(point, part)]
        problem = f"{name} must be a pair of numbers, (x, y), not {reprlib.repr(point)}"
        raise TypeError(problem + "".join(cures[:1])) from None
    if not usable:
        raise ValueError(f"{name} must be finite and within ±{LARGEST:g}, not {reprlib.repr(point)}")
    if type(point) is tuple and type(first) is float and type(second) is float:
        return point
    return (float(x), float(y))


def as_points(points: Any, name: str) -> list[Point]:
    """Any number of points as a list. A single point gives a list of one."""
    if hasattr(points, "tolist"):
        points = points.tolist()
    try:
        items = list(points)
    except TypeError:
        raise TypeError(f"{name} must be a list of (x, y) points, not {reprlib.repr(points)}") from None
    if items and isinstance(items[0], Real):
        return [as_point(points if isinstance(points, NOT_COORDINATES) else items, name)]
    label = f"each of {name}"
    return [as_point(item, label) for item in items]


def as_number(value: Any, name: str, least: float = -1e12, inclusive: bool = True) -> float:
    """The value as a finite float that is at least `least`, or above it where `inclusive` is false."""
    try:
        number = value
        usable = math.fabs(number) <= _LARGEST
    except OverflowError:
        usable = False
    except (TypeError, ValueError):
        raise TypeError(f"{name} must be a number, not {reprlib.repr(value)}") from None
    if not usable:
        raise ValueError(f"{name} must be finite and within ±{LARGEST:g}, not {reprlib.repr(value)}")
    if number < least or (number == least and not inclusive):
        raise ValueError(f"{name} must be {'at least' if inclusive else 'above'} {least:g}, not {value}")
    return float(number)


def as_choice(value: Any, name: str, choices: tuple[str, ...]) -> int:
    """The value's place among `choices`."""
    if isinstance(value, str):
        for number in range(len(choices)):
            if value == choices[number]:
                return number
    listing = " or ".join(", ".join([f'"{choice}"' for choice in choices]).rsplit(", ", 1))
    raise ValueError(f"{name} must be {listing}, not {reprlib.repr(value)}")
