"""Finds the cells of a jam, and who is in it."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import islice

from ..body.body import Body
from .escorts import Escort
from .others import Others, can_be_escorted
from .states import TIRED, Heeded, Mode
from .stepper import Stepper

#: A jam has at most this many cells and members, and ends this many moves beyond the farthest of those.
_MOST_CELLS, _MOST_MEMBERS, _MARGIN = 512, 128, 48
#: It takes in no more open floor than this many cells, and this many more for each member that is not on it.
_ROOM, _ROOM_EACH = 4, 2
#: A throng on open floor does better step by step than by a plan. So a jam takes in no more of it than this many.
_MOST_IN_THE_OPEN = 10
#: A jam with a large stepper has at most this many members, who stand on its path or in this many cells round it.
_MOST_SHUNTED, _NEAR = 5, 32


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
                if count >= _MOST_MEMBERS or (holder and (holder.parts > 1 or not _can_join(holder, first))):
                    continue
                region.steppers += [] if holder is None else [holder]
                region.escorts += [Escort(body, other, first) for body in walkers.get(other, ())]
                farthest = distances[cell]
            distances[other] = distances[cell] + 1
            region.cells.append(other)
    return region


def involves_large(first: Stepper) -> bool:
    """Whether it is large, or the one in its way is."""
    ahead = [first.other_in(cell) for cell in first.guide.cells()[1:2]]
    return any(each is not None and each.parts > 1 for each in (first, *ahead))


def region_of_few(first: Stepper, others: Others) -> Region | None:
    """It takes in the nearest of those who are going or are in the way; and after a plan has failed, of anybody."""
    near = list(islice(places_of(first, lambda each: _can_join(each, first), others), _NEAR))
    path = first.guide.cells()[:_MARGIN]
    in_the_way = [each for cell in path for each in _holders(first, cell) if _can_join(each, first)]
    around = [each for cell in near for each in _holders(first, cell)]
    needed = [
        each
        for each in around
        if each in in_the_way or each.trip.mode == Mode.GOING or first.trip.failed_plans
    ]
    steppers = list(dict.fromkeys([first, *needed, *[each for each in in_the_way if each.origin < 0]]))
    is_throng = len(steppers) > _MOST_SHUNTED and first.trip.wasted < TIRED
    if len(steppers) == 1 or is_throng or first.cell in first.board.bookings:
        return None
    return Region([first.cell], steppers[:_MOST_SHUNTED])


def places_of(stepper: Stepper, may_pass: Callable[[Stepper], bool], others: Others) -> Iterator[int]:
    """The cells that it can get to, the nearest first."""
    places, distances = [stepper.cell], {stepper.cell: 0}
    for cell in places:
        yield cell
        for other in stepper.cells.neighbours(cell) if distances[cell] < _MARGIN else ():
            if other not in distances:
                distances[other] = distances[cell] + 1
                is_free = others.covering(stepper, other, Heeded.STANDING) is None
                places += [other] * (is_free and all(map(may_pass, _holders(stepper, other))))


def _holders(stepper: Stepper, cell: int) -> list[Stepper]:
    """The others who hold any of the cells that it would take there."""
    holders = map(stepper.board.holder, stepper.cells.cells_under(cell))
    return [each for each in holders if each not in (None, stepper)]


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
    return not is_busy and not stepper.stands_firm(first)
