"""Joins the shapes of ladders into upright boxes."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Generator
from itertools import pairwise

import shapely

from ..geometry.parts import Bounds, polygons_of
from ..geometry.polygon import Polygon

#: So many shapes or strips are a slice of work.
_BATCH = 32


def columns_of(polygons: list[Polygon]) -> Generator[None, None, list[Bounds]]:
    """All is cut into upright strips. What touches within a strip is one, as is what is alike in adjoining strips."""
    spans: dict[tuple[float, float], list[tuple[float, float]]] = {}
    for count, polygon in enumerate(polygons):
        for left, top, right, bottom in _boxes_of(polygon):
            spans.setdefault((left, right), []).append((top, bottom))
        if count % _BATCH == 0:
            yield None
    sides = sorted({x for ends in spans for x in ends})
    strips: list[list[tuple[float, float]]] = [[] for _ in sides]
    for (left, right), heights in spans.items():
        for strip in range(bisect_left(sides, left), bisect_left(sides, right)):
            strips[strip] += heights
    boxes: list[Bounds] = []
    # The left side of each box that has come as far as this strip, by its top and bottom.
    begun: dict[tuple[float, float], float] = {}
    for count, (x, heights) in enumerate(zip(sides, strips, strict=True)):
        going_on = {span: begun.pop(span, x) for span in _joined(heights)}
        boxes += [(left, top, x, bottom) for (top, bottom), left in begun.items()]
        begun = going_on
        if count % _BATCH == 0:
            yield None
    return sorted(boxes)


def is_box(polygon: Polygon) -> bool:
    """Whether it is an upright rectangle."""
    xy = polygon.xy
    return len(xy) == 8 and (
        (xy[0] == xy[2] and xy[3] == xy[5] and xy[4] == xy[6] and xy[7] == xy[1])
        or (xy[1] == xy[3] and xy[2] == xy[4] and xy[5] == xy[7] and xy[6] == xy[0])
    )


def _boxes_of(polygon: Polygon) -> list[Bounds]:
    if is_box(polygon):
        return [polygon.bounds]
    shape, (_, top, _, bottom) = polygon.geometry, polygon.bounds
    if shape.area > 0.999 * shape.envelope.area:
        return [polygon.bounds]
    strips = [
        shapely.box(left, top, right, bottom) for left, right in pairwise(sorted(set(list(polygon.xy)[::2])))
    ]
    parts = shapely.get_parts([polygons_of(strip) for strip in shapely.intersection(shape, strips)])
    return [part.bounds for part in parts if not part.is_empty]


def _joined(spans: list[tuple[float, float]]) -> list[tuple[float, float]]:
    joined: list[tuple[float, float]] = []
    for top, bottom in sorted(spans):
        if joined and joined[len(joined) - 1][1] >= top:
            top, low = joined.pop()
            bottom = max(bottom, low)
        joined.append((top, bottom))
    return joined
