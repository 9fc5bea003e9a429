"""Place: a point in one of an atlas's maps."""

from __future__ import annotations

import reprlib
from typing import Any, NamedTuple

from ._core.arguments import as_point
from .features import as_text


class Place(NamedTuple):
    """The name of a map, and a point in it. Any pair of the two will do where a place is asked for."""

    map: str
    point: Any


def is_place(value: Any) -> bool:
    """Whether it is meant as a place, and not as a point or a shape."""
    return isinstance(value, tuple | list) and len(value) == 2 and isinstance(value[0], str)


def as_place(value: Any, name: str) -> Place:
    """Checks a place. `name` is what the error calls it."""
    if not is_place(value):
        raise TypeError(
            f'{name} must be a map\'s name and a point, as in ("inn", (40, 80)), not {reprlib.repr(value)}'
        )
    return Place(as_text(value[0], name), as_point(value[1], f"the point of {name}"))
