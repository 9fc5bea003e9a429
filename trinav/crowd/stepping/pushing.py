"""Knock-backs, which move a stepper by whole cells along the straight line."""

from __future__ import annotations

import math
from itertools import pairwise
from typing import Any

from ..._core.arguments import Point
from .others import Others
from .states import Heeded
from .stepper import Stepper

_FASTEST = 1e100


def push_at_once(stepper: Stepper, offset: Point, others: Others) -> bool:
    """Puts it in the last free cell before a wall or a firm body. Says whether it has moved."""
    cells, start = stepper.cells, stepper.present_cell()
    end = start
    for before, cell in pairwise([start, *_way(stepper, start, offset)]):
        other = stepper.other_in(cell)
        if other is not None and (other.stands_firm(stepper) or other.body.team != stepper.body.team):
            break
        if others.bars_move(stepper, before, cells.direction(before, cell), Heeded.FIRM):
            break
        if (
            stepper.has_room(cells, stepper.board, cell)
            and others.covering(stepper, cell, Heeded.ANY) is None
        ):
            end = cell
    if end != start:
        stepper.stand(cells, stepper.board, end)
    return end != start


def push_over_time(stepper: Stepper, offset: Point, seconds: float) -> None:
    """It finishes its step first. What is left of an earlier push is added."""
    x, y = stepper.centre(stepper.cell)
    if (earlier := rest_of_push(stepper)) is not None:
        offset = (offset[0] + earlier[0][0] - x, offset[1] + earlier[0][1] - y)
        stepper.forced = []
    if way := _way(stepper, stepper.cell, offset):
        points = [(stepper.body.x, stepper.body.y), (x, y), *map(stepper.centre, way)]
        length = sum([math.dist(*pair) for pair in pairwise(points)])
        # One that a wall will stop goes as fast as it would have without that.
        length += max(math.hypot(*offset) - math.dist((x, y), points[-1]) - stepper.cells.pitch, 0.0)
        _set_off(stepper, way, min(length / seconds, _FASTEST))


def rest_of_push(stepper: Stepper) -> tuple[Point, float] | None:
    """Where a push that is under way will end, and its speed."""
    if not stepper.push_speed:
        return None
    return stepper.centre(stepper.forced[0] if stepper.forced else stepper.cell), stepper.push_speed


def go_on(stepper: Stepper, end: Point, speed: float) -> None:
    """The reverse of `rest_of_push`, as far as the cells now allow."""
    x, y = stepper.centre(stepper.cell)
    way = _way(stepper, stepper.cell, (end[0] - x, end[1] - y))
    if stepper.exit < 0 and (way or stepper.origin >= 0):
        _set_off(stepper, way, speed)


def saved(stepper: Stepper) -> dict[str, Any]:
    """What is left of a push, as part of its agent's record."""
    if (rest := rest_of_push(stepper)) is None:
        return {}
    offset = [rest[0][0] - stepper.body.x, rest[0][1] - stepper.body.y]
    return {"push": {"offset": offset, "seconds": math.hypot(*offset) / rest[1]}}


def load(stepper: Stepper, offset: Point, seconds: float) -> None:
    """The reverse of `saved`."""
    if seconds and (speed := min(math.hypot(*offset) / seconds, _FASTEST)):
        go_on(stepper, (stepper.body.x + offset[0], stepper.body.y + offset[1]), speed)


def _set_off(stepper: Stepper, way: list[int], speed: float) -> None:
    stepper.forced, stepper.push_speed, stepper.yields_to = way[::-1], speed, None


def _way(stepper: Stepper, start: int, offset: Point) -> list[int]:
    """The cells along an offset, up to the first wall or closed door."""
    cells = stepper.cells
    cells.toward(start, *offset)
    way = cells.trail_from(start)
    for index, (before, cell) in enumerate(pairwise([start, *way])):
        if cells.needs_key(before, cells.direction(before, cell)):
            return way[:index]
    return way
