"""BodyOutline: the ground that a body covers, as one value. A world has a mesh and a grid for each."""

from __future__ import annotations

import math
import reprlib
from functools import lru_cache
from typing import NamedTuple

from .._core.arguments import Point, PointLike, as_number, as_point

#: Each query on a world makes an outline and rounds it, which takes longer than a short search. So many are kept.
_MOST_CACHED = 256


class BodyOutline(NamedTuple):
    """A disc or an upright box, centred on the body's position. `as_outline` makes one from a user's arguments."""

    #: A disc's radius. For a box it is half the longer side.
    radius: float = 0.0
    #: A box's width and height. None for a disc.
    size: Point | None = None

    @classmethod
    def of_box(cls, width: float, height: float) -> BodyOutline:
        return cls(max(width, height) / 2, (width, height))

    @property
    def inner_radius(self) -> float:
        """Of the largest disc inside it."""
        return self.radius if self.size is None else min(self.size) / 2

    @property
    def outer_radius(self) -> float:
        """Of the smallest disc around it."""
        return self.radius if self.size is None else math.sqrt(self.size[0] ** 2 + self.size[1] ** 2) / 2

    @lru_cache(_MOST_CACHED)  # noqa: B019
    def rounded(self, tile_size: Point | None) -> BodyOutline:
        """Slightly larger, so that similar bodies share a mesh. A box still fits as many tiles as it did."""
        if self.size is None:
            return BodyOutline(_rounded_up(self.radius))
        sides = [_rounded_up(side) for side in self.size]
        for axis, tile in enumerate(tile_size or ()):
            sides[axis] = min(sides[axis], max(math.ceil(self.size[axis] / tile - 1e-9), 1) * tile)
        return BodyOutline.of_box(*sides)

    def __str__(self) -> str:
        return f"radius {self.radius:g}" if self.size is None else f"size {self.size[0]:g} x {self.size[1]:g}"


_disc = lru_cache(_MOST_CACHED)(BodyOutline)


def as_outline(radius: float | BodyOutline, size: PointLike = None) -> BodyOutline:
    """Checks a call's `radius` and `size`. Inside the library, an outline may be passed in place of the radius."""
    outline = radius if isinstance(radius, BodyOutline) else _disc(as_number(radius, "radius", 0.0))
    if size is None:
        return outline
    if outline.radius:
        raise TypeError("give radius for a round body or size for a box, but not both")
    return as_box(size, "size")


def as_box(size: PointLike, name: str) -> BodyOutline:
    """Checks a width and height. `name` is what the error calls them."""
    try:
        width, height = as_point(size, name)
    except TypeError:
        cure = "; use its .size" if hasattr(size, "colliderect") else ""
        raise TypeError(
            f"{name} must be a pair of numbers, (width, height), not {reprlib.repr(size)}{cure}"
        ) from None
    if min(width, height) <= 0:
        raise ValueError(f"the width and height in {name} must be above 0, not {reprlib.repr(size)}")
    return BodyOutline.of_box(width, height)


def _rounded_up(length: float) -> float:
    """To a whole number from 4 on, and to one of four sizes in each halving below."""
    step = min(2.0 ** (max(math.frexp(length)[1], -30) - 3), 1.0)
    return max(math.ceil(length / step - 1e-9), length > 0) * step
