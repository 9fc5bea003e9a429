"""Arithmetic on upright boxes."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from .parts import Bounds


def box_around(points: Iterable[Sequence[float]], pad: float = 0.0) -> Bounds:
    """The least that holds the points, with that much to spare on every side."""
    xs, ys = zip(*points, strict=True)
    return (min(xs) - pad, min(ys) - pad, max(xs) + pad, max(ys) + pad)


def padded(box: Bounds, pad: float) -> Bounds:
    """The box with each side moved outward by that much."""
    return (box[0] - pad, box[1] - pad, box[2] + pad, box[3] + pad)


def united(one: Bounds, other: Bounds) -> Bounds:
    """The least that holds both."""
    return box_around([one[:2], one[2:], other[:2], other[2:]])


def overlap(one: Bounds, other: Bounds) -> Bounds:
    """What the first has within the second: a box with no area on the second's edge, if they are apart."""
    left, top, right, bottom = (
        min(max(one[side], other[side % 2]), other[2 + side % 2]) for side in range(4)
    )
    return (left, top, right, bottom)


def holds(outer: Bounds, inner: Bounds) -> bool:
    """Whether no part of the second is outside the first."""
    return outer[0] <= inner[0] and outer[1] <= inner[1] and outer[2] >= inner[2] and outer[3] >= inner[3]


def area_of(box: Bounds) -> float:
    """Its width times its height."""
    return (box[2] - box[0]) * (box[3] - box[1])
