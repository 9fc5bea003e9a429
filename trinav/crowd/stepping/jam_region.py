"""Finds the cells of a jam, and who is in it."""

from __future__ import annotations

import math
from dataclasses import dataclass, field

from ..body.body import Body
from .escorts import Escort
from .others import Others, can_be_escorted
from .states import TIRED, Heeded
from .stepper import Stepper

#: A jam has at most this many cells and members, and ends this many moves beyond the farthest of those.
_MOST_CELLS, _MOST_MEMBERS, _MARGIN = 512, 128, 48
#: It takes in no more open floor than this many cells, and this many more for each member that is not on it.
_ROOM, _ROOM_EACH = 4, 2
#: A throng on open floor does better step by step than by a plan. So a jam takes in no more of it than this many.
_MOST_IN_THE_OPEN = 10


@dataclass
class Region:
    """Its cells are all joined."""

    cells: list[int]
    steppers: list[Stepper]
    escorts: list[Escort] = field(default_factory=list)


def region_round(first: Stepper, others: Others) -> Region | None:
    """Those who make no way count as walls. It gives None in a throng, unless the stepper is getting nowhere."""
    region, booked, walkers = (
        Region([first.cell], [first]),
        first.board.bookings,
        _walkers_by_cell(first, others),
    )
    region.escorts += [Escort(body, first.cell, first) for body in walkers.get(first.cell, ())]
    distances, room, farthest, in_the_open = {first.cell: 0}, 0, 0, 0
    for cell in region.cells:
        count = len(region.steppers) + len(region.escorts)
        needy = count if region.escorts else count - in_the_open + first.trip.failed_plans
        if (
            room > _ROOM + _ROOM_EACH * needy
            or len(distances) >= _MOST_CELLS
            or distances[cell] > farthest + _MARGIN
        ):
            break
        neighbours = first.cells.neighbours(cell)
        is_open = sum([other in distances for other in neighbours]) > 1
        room += is_open
        in_the_open += is_open and first.other_in(cell) is not None
        if in_the_open > _MOST_IN_THE_OPEN:
            return region if first.trip.wasted >= TIRED or region.escorts else None
        for other in neighbours:
            if other in distances or other in booked or _is_covered(first, other, others):
                continue
            holder = first.other_in(other)
            if holder is not None or other in walkers:
                if count >= _MOST_MEMBERS or (holder is not None and not _can_join(holder, first)):
                    continue
                region.steppers += [] if holder is None else [holder]
                region.escorts += [Escort(body, other, first) for body in walkers.get(other, ())]
                farthest = distances[cell]
            distances[other] = distances[cell] + 1
            region.cells.append(other)
    return region


def _walkers_by_cell(first: Stepper, others: Others) -> dict[int, list[Body]]:
    found: dict[int, list[Body]] = {}
    for body in others.near(first, math.sqrt(_MOST_CELLS) * 2.0 * first.cells.pitch):
        if can_be_escorted(body, first):
            found.setdefault(first.cells.place_at((body.x, body.y)), []).append(body)
    return found


def _is_covered(first: Stepper, cell: int, others: Others) -> bool:
    body = others.covering(first, cell, Heeded.STANDING)
    return body is not None and not can_be_escorted(body, first)


def _can_join(stepper: Stepper, first: Stepper) -> bool:
    is_busy = stepper.jam is not None or (stepper.forced and stepper.yields_to is None)
    return stepper.parts == 1 and not is_busy and not stepper.stands_firm(first)
