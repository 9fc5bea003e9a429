"""Formations: where each member of a group is to stand."""

from __future__ import annotations

import math
from collections import deque
from functools import partial
from typing import Any

import numpy as np

from .._core.arguments import Point, as_choice, as_points
from ..mesh.query.move_along_surface import SurfaceMover
from .spacing import Spacing

NAMES = ("keep", "line", "box", "loose")
#: In sizes: between neighbours in a close formation and in a loose one, and the widest gap inside one group.
_CLOSE, _LOOSE, _SCATTERED = 3.0, 6.0, 30.0


def as_formation(formation: Any, count: int) -> str | list[Point]:
    """Checks a formation: one of `NAMES`, or an offset for each member."""
    if isinstance(formation, str):
        return NAMES[as_choice(formation, "formation", NAMES)]
    offsets = as_points(formation, "formation")
    if len(offsets) != count:
        raise ValueError(f"formation has {len(offsets)} offsets for {count} agents; give one for each")
    return offsets


def offsets_for(formation: str | list[Point], starts: list[Point], goal: Point, size: float) -> list[Point]:
    """Each member's offset from the goal. A group that is scattered has no shape to keep, and forms a box."""
    if not isinstance(formation, str):
        return formation
    places = np.array(starts) @ (1, 1j)
    centre = places.mean()
    if formation == "keep" and _is_one_group(places, _SCATTERED * size):
        offsets = places - centre
    else:
        way = complex(*goal) - centre
        forward = way / abs(way) if way else 1
        width = len(places) if formation == "line" else math.ceil(math.sqrt(len(places)))
        seen = places / forward  # the real part is forward, and the imaginary part to the right
        offsets = np.zeros_like(places)
        # The foremost fill the front row, each row from left to right, so that no two paths cross.
        by_depth = np.argsort(-seen.real, kind="stable")
        for first in range(0, len(places), width):
            row = by_depth[first : first + width]
            across = np.arange(len(row)) - (len(row) - 1) / 2
            offsets[row[np.argsort(seen.imag[row], kind="stable")]] = -(first // width) + 1j * across
        offsets = (offsets - offsets.mean()) * forward * size * (_LOOSE if formation == "loose" else _CLOSE)
    return list(zip(offsets.real.tolist(), offsets.imag.tolist(), strict=True))


def fit_slots(mover: SurfaceMover, goal: Point, offsets: list[Point], size: float) -> list[Point]:
    """The places round a goal on the floor. Those in a wall or behind one move to the nearest room that is left."""
    slots = [(goal[0] + x, goal[1] + y) for x, y in offsets]
    taken = Spacing(2.05 * size)
    misfits = []
    for member in sorted(range(len(slots)), key=lambda member: math.hypot(*offsets[member])):
        slot = slots[member]
        joins = [goal, *taken.within(slot, 2)]
        if any(mover.cost(-1, *other, *slot) < math.inf for other in joins):
            taken.add(slot)
        else:
            misfits.append(member)
    free: list[Point] = []
    frontier, reached = deque([goal]), Spacing(size)
    steps = [
        (1.2 * size * math.cos(n * math.tau / 6), 1.2 * size * math.sin(n * math.tau / 6)) for n in range(6)
    ]
    for _ in range(40 * len(slots) if misfits else 0):
        if not frontier or len(free) == len(misfits):
            break
        x, y = point = frontier.popleft()
        if taken.is_free(x, y):
            taken.add(point)
            free.append(point)
        for run, rise in steps:
            if mover.slide(-1, x, y, x + run, y + rise) >= 0 and reached.is_free(mover.x, mover.y):
                onward = (mover.x, mover.y)
                reached.add(onward)
                frontier.append(onward)
    for member in reversed(misfits):
        place = min(free, key=partial(math.dist, slots[member]), default=goal)
        slots[member] = place
        if free:
            free.remove(place)
    return slots


def _is_one_group(places: Any, gap: float) -> bool:
    """Whether steps of at most `gap` join all the places."""
    distances = np.abs(places - places[0])
    left = np.arange(1, len(places))
    while len(left):
        is_near = distances[left] <= gap
        if not is_near.any():
            return False
        joined, left = left[is_near], left[~is_near]
        if len(left):
            distances[left] = np.abs(places[left, None] - places[joined[:256]]).min(axis=1)
    return True
