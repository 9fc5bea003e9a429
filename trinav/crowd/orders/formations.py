"""Formations: where each member of a group is to stand."""

from __future__ import annotations

import math
from functools import partial
from itertools import islice
from typing import Any

import numpy as np

from ..._core.arguments import Point, as_choice, as_points
from ...geometry.spacing import Spacing
from ..locomotion import Locomotion

NAMES = ("keep", "line", "box", "loose")
#: In spacings of a close formation: between neighbours in a loose one, and the widest gap inside one group.
_LOOSE, _SCATTERED = 2.0, 10.0
#: In widths: two places that are nearer than the first are one, and a place that is found keeps the second clear.
_APART, _CLEAR = 0.9, 1.025
#: How often a formation is moved to clear the walls, and how many places are looked at for each member.
_MOST_SHIFTS, _PLACES_EACH = 3, 40


def as_formation(formation: Any, count: int) -> str | list[Point]:
    """Checks a formation: one of `NAMES`, or an offset for each member."""
    if isinstance(formation, str):
        return NAMES[as_choice(formation, "formation", NAMES)]
    offsets = as_points(formation, "formation")
    if len(offsets) != count:
        raise ValueError(f"formation has {len(offsets)} offsets for {count} agents; give one for each")
    return offsets


def offsets_for(
    formation: str | list[Point], starts: list[Point], goal: Point, spacing: float
) -> list[Point]:
    """Each member's offset from the goal. A group that is scattered has no shape to keep, and forms a box."""
    if not isinstance(formation, str):
        return formation
    places = np.array(starts) @ (1, 1j)
    centre = places.mean()
    if formation == "keep" and _is_one_group(places, _SCATTERED * spacing):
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
        offsets = (offsets - offsets.mean()) * forward * spacing * (_LOOSE if formation == "loose" else 1.0)
    return list(zip(offsets.real.tolist(), offsets.imag.tolist(), strict=True))


def fit_slots(guide: Locomotion, goal: Point, offsets: list[Point]) -> list[Point]:
    """The places round a goal, which is a place itself. Those in a wall or behind one move to the nearest room.

    If the whole formation fits once it is moved away from the walls, it is moved and keeps its shape.
    """
    wanted = [(goal[0] + x, goal[1] + y) for x, y in offsets]
    slots = first = _fitting(guide, goal, wanted)
    moved = wanted
    for _ in range(_MOST_SHIFTS):
        if None not in slots:
            break
        ends = [
            (point, guide.place_toward(goal, point))
            for point, slot in zip(moved, slots, strict=True)
            if not slot
        ]
        (x, y), (end_x, end_y) = max(ends, key=lambda pair: math.dist(*pair))
        moved = [(each[0] + end_x - x, each[1] + end_y - y) for each in moved]
        slots = _fitting(guide, goal, moved)
    if None in slots:
        slots = first
    placed = [slot for slot in slots if slot is not None]
    free = _room(guide, goal, placed, len(slots) - len(placed))
    fitted = list(wanted)
    for member in sorted(range(len(slots)), key=lambda member: -math.dist(wanted[member], goal)):
        fitted[member] = slots[member] or min(free, key=partial(math.dist, wanted[member]), default=goal)
        if fitted[member] in free:
            free.remove(fitted[member])
    return fitted


def _fitting(guide: Locomotion, goal: Point, points: list[Point]) -> list[Point | None]:
    """The place at each point, or None where that is not joined to the goal by straight lines between places."""
    slots: list[Point | None] = [None] * len(points)
    taken = Spacing(_APART * guide.width)
    for member in sorted(range(len(points)), key=lambda member: math.dist(points[member], goal)):
        place = guide.place_at(points[member])
        if place is None or (guide.grain and not taken.is_free(*place)):
            continue
        if guide.line_cost(goal, place) < math.inf or any(
            guide.line_cost(other, place) < math.inf for other in taken.within(place, 2)
        ):
            slots[member] = place
            taken.add(place)
    return slots


def _room(guide: Locomotion, goal: Point, placed: list[Point], count: int) -> list[Point]:
    """Free places next to those that are taken: enough for `count` more to choose from, if there is room."""
    free: list[Point] = []
    taken = Spacing((_APART if guide.grain else _CLEAR) * guide.width)
    for place in placed:
        taken.add(place)
    for place in islice(
        guide.places_near([goal, *placed]), _PLACES_EACH * (len(placed) + count) if count else 0
    ):
        if taken.is_free(*place):
            taken.add(place)
            free.append(place)
            if len(free) >= count + len(placed) // 2:
                break
    return free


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
