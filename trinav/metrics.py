"""The three classic distances. Each can be a grid search's `heuristic`."""

from __future__ import annotations

import math
from numbers import Integral

from ._core.arguments import PointLike, as_number, as_point

__all__ = ["euclidean", "manhattan", "octile"]


def manhattan(a: PointLike, b: PointLike, straight: float = 1) -> float:
    """The cost of the 4-way walk from `a` to `b`. Whole distances and an int cost give an int.

    >>> manhattan((1, 2), (4, 4))
    5
    """
    across, down = _spans(a, b)
    return _as_step(straight, "straight") * (across + down)


def octile(a: PointLike, b: PointLike, straight: float = 1, diagonal: float | None = None) -> float:
    """The cost of the 8-way walk from `a` to `b`. A diagonal step costs √2 straight ones, unless given.

    >>> octile((1, 2), (4, 4), 10, 14)
    38
    """
    across, down = _spans(a, b)
    straight = _as_step(straight, "straight")
    diagonal = math.sqrt(2) * straight if diagonal is None else _as_step(diagonal, "diagonal")
    return straight * abs(across - down) + diagonal * min(across, down)


def euclidean(a: PointLike, b: PointLike, straight: float = 1) -> float:
    """The cost of the straight line from `a` to `b`.

    >>> euclidean((1, 1), (5, 4))
    5.0
    """
    return _as_step(straight, "straight") * math.hypot(*_spans(a, b))


def _spans(a: PointLike, b: PointLike) -> tuple[float, float]:
    (a_x, a_y), (b_x, b_y) = as_point(a, "a"), as_point(b, "b")
    across, down = abs(b_x - a_x), abs(b_y - a_y)
    return (int(across), int(down)) if across.is_integer() and down.is_integer() else (across, down)


def _as_step(cost: object, name: str) -> float:
    number = as_number(cost, name, 0)
    return int(number) if isinstance(cost, Integral) else number
