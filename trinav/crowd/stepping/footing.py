"""Finds a stepper a cell to stand in: when it is added, put or loaded, and when an edit closes its own."""

from __future__ import annotations

import math
from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from ..._core.arguments import Point
from ...scene.scene import Patch, Scene
from .board import Board
from .cells import Cells
from .stepper import Stepper

#: How many ways out from under something are tried, where others are in the way.
_MOST_TRIES = 16


class Stance(NamedTuple):
    """Where a stepper is, in pixels, which outlast any change of the cells."""

    position: Point
    #: The middle of the cell that it holds.
    cell: Point
    #: During a step: the middle of the cell that it comes from, and how much is done.
    origin: Point | None = None
    share: float = 0.0
    #: The far end of the link at which it waits.
    exit: Point | None = None


def stance_of(stepper: Stepper) -> Stance:
    """It can be read even after the cells have been renumbered."""
    position = (stepper.body.x, stepper.body.y)
    if stepper.cell < 0:
        return Stance(position, position)
    origin, exit_ = (None if cell < 0 else stepper.centre(cell) for cell in (stepper.origin, stepper.exit))
    return Stance(position, stepper.centre(stepper.cell), origin, stepper.share, exit_)


def keep_stance(stepper: Stepper, cells: Cells, board: Board, stance: Stance, is_loaded: bool) -> bool:
    """Puts it back just as it was, and says whether the cells and the others allow that.

    One that `is_loaded` may have come in from another map, so it finishes a step that is half done from anywhere.
    """
    cell, origin, far = (
        _cell_centred_on(cells, point) for point in (stance.cell, stance.origin, stance.exit)
    )
    if not cells.is_open(cell):
        return False
    if stance.origin is not None:
        direction = -1 if origin < 0 else cells.direction(origin, cell)
        if direction < 0 or not (cells.allows(origin, direction) or (is_loaded and stance.share >= 0.5)):
            return False
        return _resume_step(stepper, cells, board, origin, cell, stance.share)
    if not stepper.is_unheld(cells, board, cell):
        return False
    stepper.stand(cells, board, cell)
    if cells.is_open(far) and stepper.has_room(cells, board, far):
        stepper.hold_exit(far)
        stepper.body.x, stepper.body.y = stance.position
    return True


def stand_near(stepper: Stepper, cells: Cells, board: Board, point: Point) -> bool:
    """Puts it in the free cell that is nearest to a point. If there is none, nothing has changed."""
    return _stand_from(stepper, cells, board, cells.nearest(point), point)


def get_out(stepper: Stepper, cells: Cells, board: Board, scene: Scene, stance: Stance) -> bool:
    """Finds it a cell, across only what covers it. It is lifted out of an obstacle, and walks out of terrain."""
    point = stance.cell if stance.exit is not None else stance.position
    if stance.origin is not None and _walk_on(stepper, cells, board, scene, stance):
        return True
    way = _way_out(cells, point)
    if not way:
        return stand_near(stepper, cells, board, point)
    first = len(way) - 1
    while first > 0 and not _is_solid(cells, scene, way[first - 1]):
        first -= 1
    if first == len(way) - 1 or not stepper.is_unheld(cells, board, way[first]):
        return _lift_out(stepper, cells, board, way[-1], point)
    stepper.stand(cells, board, way[first])
    stepper.forced = way[:first:-1]
    return True


def find_other_way(stepper: Stepper, scene: Scene, is_barred: Callable[[int, int], bool]) -> bool:
    """For one whose way out of terrain somebody blocks. Says whether it has found one on which no move is barred."""
    cells, cell, (x, y) = stepper.cells, stepper.cell, stepper.centre(stepper.cell)
    beside = [cells.at(x + run, y + rise) for run, rise in cells.straight_steps()]
    ways, shunned = [[cell, other] for other in beside if cells.is_open(other)], frozenset[int]()
    for _ in range(_MOST_TRIES):
        way = ways.pop() if ways else _way_out(cells, (x, y), shunned)
        if not way or way[0] != cell:
            break
        barred = [move[1] for move in pairwise(way) if is_barred(*move) or _is_solid(cells, scene, *move)]
        if not barred:
            stepper.forced = way[:0:-1]
            return True
        if not ways and shunned.issuperset(barred):
            break
        shunned = shunned.union(barred)
    return False


def _lift_out(stepper: Stepper, cells: Cells, board: Board, end: int, point: Point) -> bool:
    """Puts it by the end of its way out. If others fill all the room there, it tries other ways."""
    shunned = frozenset[int]()
    while not _stand_from(stepper, cells, board, end, point):
        shunned |= {end}
        way = cells.way_out(point, shunned)
        if not way or way[-1] in shunned or len(shunned) == _MOST_TRIES:
            return False
        end = way[-1]
    return True


def _way_out(cells: Cells, point: Point, shunned: frozenset[int] | None = None) -> list[int] | None:
    """It begins in the point's own cell, even if only a part of that is covered."""
    way, cell = cells.way_out(point, shunned), _cell_centred_on(cells, point)
    return [cell, *way] if way and cell >= 0 and cells.direction(cell, way[0]) >= 0 else way


def _walk_on(stepper: Stepper, cells: Cells, board: Board, scene: Scene, stance: Stance) -> bool:
    """Has one that only terrain is in the way of go on with its step, or turn back from terrain that is still ahead."""
    cell, origin = _cell_centred_on(cells, stance.cell), _cell_centred_on(cells, stance.origin)
    share = stance.share
    if min(cell, origin) < 0 or cells.direction(origin, cell) < 0 or _is_solid(cells, scene, origin, cell):
        return False
    here = cells.way_out(stance.position)
    if here == [origin] or (cells.is_open(origin) and share < 0.5):
        cell, origin, share = origin, cell, 1.0 - share
    way = _way_out(cells, cells.centre(cell))
    if not (here and way and way[0] == cell) or any(_is_solid(cells, scene, each) for each in way[:-1]):
        return False
    if not _resume_step(stepper, cells, board, origin, cell, share):
        return False
    stepper.forced = way[:0:-1]
    return True


def doors_at(cells: Cells, scene: Scene, *way: int) -> list[Patch]:
    """The closed doors that it may open, in a cell or on a step between two."""
    area = _swept(cells, way)
    near = scene.closed_doors.near(area.bounds)
    return [patch for patch in near if cells.filter.passes(patch.door) and patch.shape.intersects(area)]


def _resume_step(stepper: Stepper, cells: Cells, board: Board, origin: int, cell: int, share: float) -> bool:
    if not stepper.is_unheld(cells, board, cell):
        return False
    stepper.stand(cells, board, cell)
    stepper.resume_step(origin, min(share, 1.0))
    return True


def _stand_from(stepper: Stepper, cells: Cells, board: Board, first: int, point: Point) -> bool:
    for ring in cells.flood([first] if first >= 0 else []):
        if free := [cell for cell in ring if stepper.has_room(cells, board, cell)]:
            stepper.stand(cells, board, min(free, key=lambda cell: math.dist(cells.centre(cell), point)))
            return True
    return False


def _cell_centred_on(cells: Cells, point: Point | None) -> int:
    cell = -1 if point is None else cells.at(*point)
    return cell if point and cell >= 0 and math.dist(cells.centre(cell), point) < 1e-6 * cells.pitch else -1


def _is_solid(cells: Cells, scene: Scene, *way: int) -> bool:
    """Whether an obstacle or a wall is in a cell, or on a step between two, and not terrain alone."""
    if not len(scene.terrain):
        return True
    area = _swept(cells, way)
    near = scene.obstacles.near(area.bounds)
    if any(not cells.filter.passes(patch.door) and patch.shape.intersects(area) for patch in near):
        return True
    return not (scene.level.walkable.covers(area) or scene.floor_within(area.bounds).covers(area))


def _swept(cells: Cells, way: tuple[int, ...]) -> BaseGeometry:
    """What a stepper covers in a cell, or on a step between two, less a hair."""
    if (
        len(way) > 1 and len(cells.straight_steps()) == 6
    ):  # the hull of two hexagons takes in parts of two more
        return shapely.union_all([_swept(cells, (cell,)) for cell in way])
    corners = [corner for cell in way for corner in cells.corners(cell)]
    return shapely.MultiPoint(corners).convex_hull.buffer(-1e-3 * cells.pitch)
