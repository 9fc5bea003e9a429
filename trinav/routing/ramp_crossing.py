"""Moves the points at which a way crosses its ramps, from the few that the graph has to the best ones."""

from __future__ import annotations

import math
from collections.abc import Generator
from typing import Any

from .._core.arguments import Point
from ..path import Path
from .network import Crossing
from .route import Way

#: An end of a path that has moved by no more than this many pixels is where it was asked for.
_UNMOVED = 1e-3
#: The most rounds over all the ramps of a way, and the share of two legs' cost that a move must save for another.
_MOST_ROUNDS, _WORTH_A_ROUND = 8, 2e-6
#: The shares of the way to a better point that are tried, if walls or terrain make that point worse.
_SHARES = (1.0, 0.5, 0.25, 0.1)


def is_on_ramps(path: Path, start: Point | None, end: Point | None) -> bool:
    """Whether a path starts and ends just at those points. None stands for anywhere."""
    if start is not None and math.dist(path[0], start) > _UNMOVED:
        return False
    return end is None or math.dist(path[-1], end) <= _UNMOVED


def straighten(way: Way) -> Generator[Any, Any, None]:
    """Each crossing moves toward the straight line between the corners before and after it, while that pays."""
    for _ in range(_MOST_ROUNDS):
        has_gained = False
        for index, crossing in enumerate(way.crossings):
            if crossing.landing is not None:
                has_gained |= yield from _move(way, index)
        if not has_gained:
            return


def _move(way: Way, index: int) -> Generator[Any, Any, bool]:
    crossing, (first, second) = way.crossings[index], way.paths[index : index + 2]
    assert crossing.landing is not None
    (x, y), cost = crossing.a, first.cost + second.cost
    before, after = (
        _turn_before(first.points, first, crossing),
        _turn_before(second.points[::-1], second, crossing),
    )
    best = crossing.landing.between(before, after)
    saving = (
        math.dist(before, (x, y))
        + math.dist((x, y), after)
        - math.dist(before, best)
        - math.dist(best, after)
    )
    for share in _SHARES if saving > _WORTH_A_ROUND * cost else ():
        point = (x + share * (best[0] - x), y + share * (best[1] - y))
        legs = yield from _through(crossing, first[0], point, second[-1])
        if legs is not None and legs[0].cost + legs[1].cost < cost:
            way.paths[index : index + 2] = legs
            way.crossings[index] = crossing._replace(a=legs[0][-1], b=legs[0][-1])
            return True
    return False


def _turn_before(points: list[Point], path: Path, crossing: Crossing) -> Point:
    """The last corner before the ramp's point. The turns of a grid's path on the ramp itself are no corners."""
    if path.cells is None or crossing.landing is None:
        return points[-2]
    return next((point for point in reversed(points) if not crossing.landing.holds(point)), points[0])


def _through(
    crossing: Crossing, start: Point, point: Point, end: Point
) -> Generator[Any, Any, list[Path] | None]:
    """The two legs by a point, or by the nearest at which the body has room in both maps."""
    for _ in range(2):
        first = yield crossing.source, start, point, False
        second = None if first is None else (yield crossing.target, first[-1], end, False)
        if second is None or crossing.landing is None:
            return None
        if is_on_ramps(second, first[-1], None):
            return [first, second] if crossing.landing.holds(first[-1]) else None
        point = second[0]
    return None
