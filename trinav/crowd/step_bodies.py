"""How steppers keep clear of the agents that do not step: they wait for those that move, and go round the others."""

from __future__ import annotations

import math

from .._core.arguments import Point
from ..grid.cells.blocked import Cell
from .body import Body
from .route import line_distance
from .stepper import Stepper

#: As shares of the two radii: the gap that a step must leave if it is to begin, and the gap at which it halts.
_ROOMY, _TIGHT = 0.9, 0.8
#: How many cells away it sees those who stand, once one is in its way, and the seconds between two looks.
_SIGHT, _LOOK = 8, 0.2


def bodies_in_way(stepper: Stepper, start: Point, end: Point, share: float = _ROOMY) -> list[Body]:
    """Those that a straight move would run into. It may always move away from one."""
    (x, y), (to_x, to_y) = start, end
    return [
        body
        for body in _bodies_near(stepper, start, math.dist(start, end))
        if line_distance(x, y, to_x, to_y, body.x, body.y) < share * _apart(stepper, body)
        and (start == end or (body.x - x) * (to_x - x) + (body.y - y) * (to_y - y) > 0)
    ]


def is_barred(stepper: Stepper, cell: Cell) -> bool:
    """Whether a body is in the way of the step to a neighbour."""
    return bool(bodies_in_way(stepper, stepper.end, stepper.cells.center(cell)))


def is_halted(stepper: Stepper, share: float) -> bool:
    """Whether a body has come into the way of a step, up to that share of it. It turns back from one that stands."""
    here, there = stepper.point_at(min(stepper.share, 1.0)), stepper.point_at(min(share, 1.0))
    bodies = [] if here == there else bodies_in_way(stepper, here, there, _TIGHT)
    if any(map(_stands, bodies)) and not bodies_in_way(stepper, here, stepper.start, _TIGHT):
        stepper.turn_back()
    return bool(bodies)


def has_met_body_at_goal(stepper: Stepper) -> bool:
    """Whether it is held up by one that stands on its goal, so that it can get no nearer."""
    return any(_takes_goal(stepper, body) for _, body in _blockers(stepper))


def update_covered(stepper: Stepper) -> None:
    """Forgets the cells that bodies have left. If it is held up, it notes those on which bodies stand."""
    errand, now = stepper.errand, stepper.services.time
    if now < errand.looks_at or not (errand.covered or stepper.is_blocked):
        return
    errand.looks_at = now + _LOOK
    covered = errand.covered = {
        cell: (body, place)
        for cell, (body, place) in errand.covered.items()
        if body in _bodies_near(stepper, place, 0.0) and math.dist(place, (body.x, body.y)) < body.size
    }
    if not (blockers := _blockers(stepper)):
        return
    known = {body for body, _ in covered.values()}
    found = [
        (cell, body)
        for body in _bodies_near(stepper, stepper.end, _SIGHT * stepper.cells.cell_size)
        if body not in known and _stands(body) and not _takes_goal(stepper, body)
        for cell in _cells_under(stepper, body)
        if cell != stepper.cell and cell not in covered
    ]
    # One that stands between cells may bar a step and cover neither end.
    for cell, body in found or blockers:
        covered[cell] = body, (body.x, body.y)


def _blockers(stepper: Stepper) -> list[tuple[Cell, Body]]:
    """Each cell that leads nearer, with each body that stands in the way there. It is empty unless it is held up."""
    field, cells = stepper.errand.field, stepper.cells
    if field is None or not stepper.is_blocked or not stepper.services.has_free_agents:
        return []
    return [
        (cell, body)
        for _, cell in field.ways_on(stepper.cell)
        if cell in cells.moves(stepper.cell)
        for body in bodies_in_way(stepper, stepper.end, cells.center(cell))
        if _stands(body)
    ]


def _bodies_near(stepper: Stepper, point: Point, distance: float) -> list[Body]:
    own, services = stepper.body, stepper.services
    if not (own.solid and services.has_free_agents):
        return []
    return services.crowd.solid_near(point[0], point[1], distance + own.size, own.layer)


def _apart(stepper: Stepper, body: Body) -> float:
    """The sum of the radii. A stepper takes one cell, however large it is."""
    return min(stepper.body.size, 0.5 * stepper.cells.cell_size) + body.radius


def _stands(body: Body) -> bool:
    return math.hypot(body.moved_x, body.moved_y) <= 0.05 * body.speed


def _covers(stepper: Stepper, body: Body, cell: Cell) -> bool:
    place, cells = (body.x, body.y), stepper.cells
    is_near = math.dist(cells.center(cell), place) < _ROOMY * _apart(stepper, body)
    return is_near or cells.grid.cell_at(place) == cell


def _takes_goal(stepper: Stepper, body: Body) -> bool:
    field = stepper.errand.field
    return field is not None and all(_covers(stepper, body, cell) for cell in field.goals)


def _cells_under(stepper: Stepper, body: Body) -> list[Cell]:
    cell = stepper.cells.grid.cell_at((body.x, body.y))
    under = [] if cell is None else [cell]
    seen = set(under)
    for cell in under:
        onward = [other for other in stepper.cells.moves(cell) if other not in seen]
        seen.update(onward)
        under.extend([other for other in onward if _covers(stepper, body, other)])
    return under
