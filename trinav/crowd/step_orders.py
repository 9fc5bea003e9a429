"""Carries out the orders of steppers: gives each one that stands a field to follow, and reports how it fares."""

from __future__ import annotations

import math
from collections.abc import Iterable
from itertools import islice
from typing import Any, Literal

from .._core.arguments import Point
from ..grid.cells.blocked import Cell
from ..scheduling.scheduler import Scheduler
from .orders import Flee, Follow, GoTo, Patrol, Steer, Wander
from .states import State
from .step_bodies import has_met_body_at_goal, is_barred, update_covered
from .step_ground import Field
from .stepper import Stepper

#: Work is counted in the cells that a whole field covers: about this many for a step of the scheduler's.
_CELLS_PER_STEP = 8
#: What it counts for to list or look at one cell, to trace a route through one, and to find a path.
_LISTING_WORK, _TRACING_WORK, _PATH_WORK = 25, 200, 1500
#: About the most cells that are rated as places to flee to.
_MOST_RATED = 200
#: In seconds: how long a failed walk is rested from.
_RETRY = 0.5
#: One that has got no nearer for this many seconds, and for the time of this many steps, is stuck.
_PATIENCE, _PATIENT_STEPS = 3.0, 20


class StepOrders:
    """It lasts for one update, and begins no more work once it has done as much as the scheduler's budget allows."""

    def __init__(self, scheduler: Scheduler) -> None:
        self._cells_left = _CELLS_PER_STEP * scheduler._steps_an_update()

    def heed(self, stepper: Stepper) -> None:
        """Brings one that stands up to date. If that ends a walk, it starts on the next at once."""
        errand = stepper.errand
        self._heed(stepper)
        if stepper.errand is not errand and isinstance(stepper.order, GoTo | Patrol):
            self._heed(stepper, may_end=False)

    def _heed(self, stepper: Stepper, may_end: bool = True) -> None:
        order, errand = stepper.order, stepper.errand
        if stepper.services.time < errand.rests_until:
            return
        update_covered(stepper)
        if order is None:
            self._keep_post(stepper)
        elif isinstance(order, GoTo | Patrol):
            goal = order.goal if isinstance(order, GoTo) else order.points[stepper.next_point]
            has_arrived = self._walk(stepper, goal, getattr(order, "stopping_distance", 0.0))
            if has_arrived is not None and may_end:
                _end_walk(stepper, has_arrived)
        elif isinstance(order, Wander):
            self._wander(stepper, order)
        elif isinstance(order, Steer):
            self._steer(stepper, order.velocity)
        elif isinstance(order, Follow | Flee):
            task: Any = stepper.task
            if task.target.state == State.REMOVED:
                stepper.services.report("arrived" if isinstance(order, Flee) else "unreachable", stepper.body)
                stepper.take_next()
            elif isinstance(order, Follow) and (order.keep_away or order.in_sight):
                self._stand_off(stepper, order, task.target)
            elif isinstance(order, Follow):
                self._follow(stepper, order, task.target, order.stopping_distance)
            else:
                self._flee(stepper, order, (task.target.x, task.target.y))

    def _keep_post(self, stepper: Stepper) -> None:
        post, errand = stepper.post, stepper.errand
        if post is None or stepper.cell == post:
            errand.began = stepper.services.time
            return
        is_taken = stepper.board.posts.get(post) is not stepper
        if is_taken or (self._aim(stepper, stepper.cells.center(post), 0.0) and not errand.is_complete):
            stepper.leave_post()

    def _walk(self, stepper: Stepper, goal: Any, within: float) -> bool | None:
        """Gives True once it has arrived, False once it is as near as it can get, and None until then."""
        errand, cells = stepper.errand, stepper.cells
        is_point = isinstance(goal, tuple)
        if not self._aim(stepper, goal, within) or (field := errand.field) is None:
            return None
        is_there = stepper.cell in field.goals
        if is_point and within and math.dist(stepper.end, goal) <= within:
            gap = 0.0 if errand.is_complete else math.dist(cells.center(min(field.goals)), goal)
            if field.length(stepper.cell) + gap <= within + 1e-9:
                return True
        is_there = is_there or has_met_body_at_goal(stepper)
        if is_there or (is_point and not within and _has_joined_flock(stepper, field)):
            return errand.is_complete
        if errand.is_resting:
            errand.is_resting, errand.gained_at = False, stepper.services.time
        _watch_progress(stepper, field)
        return None

    def _aim(self, stepper: Stepper, goal: Any, within: float) -> bool:
        """Sees to its field, and says whether that is up to date. If not, it follows the old one meanwhile."""
        errand, cells = stepper.errand, stepper.cells
        field, shunned = errand.field, _shunned(stepper)
        is_same = field is not None and field.version == cells.version and errand.goal == goal
        if is_same and field and shunned == errand.shunned and field.cost(stepper.cell) < math.inf:
            return True
        if self._cells_left <= 0:
            return False
        if isinstance(goal, tuple):
            point, cell = goal, cells.grid.cell_at(goal)
            goals = frozenset([cell] if cell is not None and cells.is_open(cell) else cells.within(goal, 0))
        else:
            shape = getattr(goal, "shape", goal)
            point, goals = shape.centroid.coords[0], cells.cells_at(shape, within)
        field = self._field(stepper, goals, frozenset()) if goals else None
        errand.is_complete = field is not None and field.cost(stepper.cell) < math.inf
        if field is not None and errand.is_complete and not isinstance(goal, tuple):
            route = field.route(stepper.cell)
            point = cells.center(route[-1])
            self._cells_left -= _TRACING_WORK * len(route)
        self._cells_left -= _PATH_WORK
        path = stepper.path = cells.grid.find_path(
            stepper.end, point, True, links=cells.takes_links, **cells.options
        )
        if field is None or not errand.is_complete:
            last = (path.cells if path is not None else None) or [stepper.cell]
            field = self._field(stepper, frozenset(last[-1:]), frozenset())
        if shunned:
            goals = field.goals.difference(errand.covered) or field.goals
            detour = self._field(stepper, goals, shunned - goals.intersection(errand.covered))
            field = detour if detour.cost(stepper.cell) < math.inf else field
        if errand.goal != goal or field.cost(stepper.cell) > errand.least:
            errand.least = field.cost(stepper.cell)
        errand.field, errand.goal, errand.shunned = field, goal, shunned
        return True

    def _field(self, stepper: Stepper, goals: frozenset[Cell], shunned: frozenset[Cell]) -> Field:
        key = (Field, id(stepper.cells), stepper.cells.version, goals, shunned)
        field: Field | None = stepper.services.shared.get(key)
        if field is None:
            field = stepper.services.shared[key] = Field(stepper.cells, goals, shunned)
            self._cells_left -= field.size
        return field

    def _within(
        self, stepper: Stepper, point: Point, cost: float, shunned: Iterable[Cell] = ()
    ) -> dict[Cell, float]:
        near = stepper.cells.within(point, cost, shunned)
        self._cells_left -= _LISTING_WORK * len(near)
        return near

    def _stroll(self, stepper: Stepper, cell: Cell, cost: float, shunned: frozenset[Cell]) -> None:
        """Sets off to a cell close by, with a field that covers little more than the way there."""
        errand, cells = stepper.errand, stepper.cells
        errand.field = Field(cells, frozenset([cell]), shunned, cost + 3 * cells.cell_size)
        errand.is_resting, errand.gained_at, errand.goal = False, stepper.services.time, stepper.end
        stepper.path = cells.grid.find_path(stepper.end, cells.center(cell), links=False, **cells.options)
        # Finding the cells to shun has meant a look at everybody.
        self._cells_left -= _LISTING_WORK * (errand.field.size + len(stepper.board.holders)) + _PATH_WORK

    def _follow(self, stepper: Stepper, order: Follow, target: Any, within: float) -> None:
        errand, cells = stepper.errand, stepper.cells
        cell = cells.grid.cell_at((target.x, target.y))
        goal = cells.center(cell) if cell is not None and cells.is_open(cell) else (target.x, target.y)
        is_beside = cell == stepper.cell or cell in cells.moves(stepper.cell)
        if target.pilot is not None and is_beside:
            has_arrived: bool | None = True
            errand.goal, errand.field = goal, None
        else:
            has_arrived = self._walk(stepper, goal, within)
        if has_arrived is not None:
            _rest(stepper, "arrived" if has_arrived else "unreachable")
        elif (
            errand.told == "arrived"
            and math.dist(stepper.end, goal) > order.stopping_distance + 3 * cells.cell_size
        ):
            errand.told = ""

    def _stand_off(self, stepper: Stepper, order: Follow, target: Any) -> None:
        errand, cells, point = stepper.errand, stepper.cells, (target.x, target.y)
        most = max(order.stopping_distance, order.keep_away + 1.5 * cells.cell_size)

        def suits(cell: Cell) -> bool:
            centre = cells.center(cell)
            is_in_range = order.keep_away <= math.dist(centre, point) <= most
            return is_in_range and (not order.in_sight or stepper.services.sees(centre, point))

        if suits(stepper.cell):
            _rest(stepper, "arrived")
            errand.field = errand.goal = None
        elif (
            errand.field
            and _is_strolling(stepper)
            and not stepper.is_blocked
            and suits(min(errand.field.goals))
        ):
            return
        elif math.dist(stepper.end, point) >= order.keep_away:
            self._follow(stepper, order, target, 0.0)
        elif self._cells_left > 0:
            shunned = _firm_cells(stepper).union(cells.within(point, 0)) - {stepper.cell}
            near = self._within(stepper, stepper.end, min(2 * most, 32 * cells.cell_size), shunned)
            free = [cell for cell in sorted(near, key=near.__getitem__) if cell not in stepper.board.holders]
            if (cell := next(filter(suits, free), None)) is not None:
                self._stroll(stepper, cell, near[cell], shunned)
            else:
                errand.field, errand.rests_until = None, stepper.services.time + _RETRY

    def _wander(self, stepper: Stepper, order: Wander) -> None:
        errand, cells, random = stepper.errand, stepper.cells, stepper.services.random
        is_inside = math.dist(stepper.end, order.home) <= order.distance
        if _is_strolling(stepper):
            if not stepper.is_blocked:
                return
        elif not is_inside:
            if self._walk(stepper, order.home, order.distance) is None:
                return
        elif errand.field is None:
            if self._cells_left <= 0:
                return
            reach = min(2 * order.distance, 24 * cells.cell_size)
            shunned = _firm_cells(stepper).union(
                cell
                for cell in self._within(stepper, stepper.end, reach + 3 * cells.cell_size)
                if math.dist(cells.center(cell), order.home) > order.distance
            )
            near = self._within(stepper, stepper.end, reach, shunned)
            if spots := [cell for cell in near if cell not in stepper.board.holders]:
                cell = random.choice(spots)
                self._stroll(stepper, cell, near[cell], shunned)
                return
        stepper.begin_errand(max(order.pause * (0.5 + random.random()), 0.1))

    def _flee(self, stepper: Stepper, order: Flee, threat: Point) -> None:
        errand, cells = stepper.errand, stepper.cells
        gap = math.dist(stepper.end, threat)
        if gap >= order.distance:
            _rest(stepper, "arrived")
            errand.field = errand.goal = None
            if isinstance(order.threat, tuple):
                stepper.take_next()
            return
        if errand.told == "arrived" and gap < order.distance - 2 * cells.cell_size:
            errand.told = ""
        if _is_strolling(stepper) and not stepper.is_blocked and math.dist(threat, errand.goal) < gap / 2:
            return
        if self._cells_left <= 0:
            return
        # It looks three times as far as it must get, which keeps it out of dead ends.
        shunned = _firm_cells(stepper).union(cells.within(threat, 0))
        shunned -= {stepper.cell}
        near = self._within(
            stepper, stepper.end, min(3 * order.distance + cells.cell_size, 32 * cells.cell_size), shunned
        )
        from_threat = self._within(stepper, threat, gap + max(near.values(), default=0.0))

        def worth(cell: Cell) -> float:
            is_past_it = from_threat.get(cell, math.inf) < near[cell]
            return math.dist(cells.center(cell), threat) - 0.3 * near[cell] - is_past_it * 3 * order.distance

        best = max(islice(near, 0, None, len(near) // _MOST_RATED + 1), key=worth, default=stepper.cell)
        if best == stepper.cell:
            _rest(stepper, "unreachable")
            errand.rests_until = stepper.services.time + _RETRY
        else:
            self._stroll(stepper, best, near[best], shunned)
            errand.goal = threat

    def _steer(self, stepper: Stepper, velocity: Point) -> None:
        """Sets off to the neighbour that lies most nearly that way, if any is within about 65 degrees of it."""
        cells, holders, (x, y) = stepper.cells, stepper.board.holders, stepper.end
        angle, moves = math.atan2(velocity[1], velocity[0]), cells.moves(stepper.cell)
        cosines = {
            cell: math.cos(math.atan2(cells.center(cell)[1] - y, cells.center(cell)[0] - x) - angle)
            for cell in moves
            if any(velocity)
            and (cell not in holders or holders[cell].yields_to(stepper))
            and not is_barred(stepper, cell)
        }
        best = max(cosines, key=cosines.__getitem__, default=None)
        if best is not None and cosines[best] > 0.4:
            self._stroll(stepper, best, moves[best], frozenset())
        else:
            stepper.errand.field, stepper.errand.is_resting = None, True


def _is_strolling(stepper: Stepper) -> bool:
    field = stepper.field
    is_fresh = field is not None and field.is_local and field.version == stepper.cells.version
    return is_fresh and field is not None and 0 < field.cost(stepper.cell) < math.inf


def _end_walk(stepper: Stepper, has_arrived: bool) -> None:
    order, errand = stepper.order, stepper.errand
    _rest(stepper, "arrived" if has_arrived else "unreachable")
    if isinstance(order, Patrol):
        if len(set(order.points)) > 1:
            stepper.next_point = (stepper.next_point + 1) % len(order.points)
            stepper.begin_errand(max(order.pause, 0.0 if has_arrived else _RETRY))
    elif stepper.queue:
        stepper.take_next()
    elif has_arrived:
        stepper.task = None
        if isinstance(errand.goal, tuple) and errand.field and stepper.cell in errand.field.goals:
            stepper.post, stepper.board.posts[stepper.cell] = stepper.cell, stepper
        else:
            errand.field = None


def _rest(stepper: Stepper, kind: Literal["arrived", "unreachable"]) -> None:
    errand = stepper.errand
    errand.is_resting, errand.is_stuck, errand.began = True, False, stepper.services.time
    if errand.told != kind:
        errand.told = kind
        stepper.services.report(kind, stepper.body)


def _holders_ahead(stepper: Stepper, field: Field) -> list[Stepper | None]:
    """For each cell that leads nearer, the one who stands in it."""
    holders = [stepper.board.holders.get(cell) for _, cell in field.ways_on(stepper.cell)]
    return [holder if holder is not None and holder.origin is None else None for holder in holders]


def _has_joined_flock(stepper: Stepper, field: Field) -> bool:
    """Whether all that is between it and its goal's cell is those who have settled there."""
    if not isinstance(stepper.order, GoTo):
        return False
    ahead = _holders_ahead(stepper, field)
    return bool(ahead) and all(
        other is not None
        and other.errand.is_resting
        and isinstance(other.errand.goal, tuple)
        and stepper.cells.grid.cell_at(other.errand.goal) == stepper.cells.grid.cell_at(stepper.errand.goal)
        for other in ahead
    )


def _shunned(stepper: Stepper) -> frozenset[Cell]:
    """The cells to go round. They are chosen anew when it is held up by those who will not make way."""
    errand, holders = stepper.errand, stepper.board.holders
    is_outdated = not all(cell in holders or cell in errand.covered for cell in errand.shunned)
    is_outdated = is_outdated or not errand.shunned.issuperset(errand.covered)
    if not is_outdated and not (stepper.is_blocked and errand.field is not None):
        return errand.shunned
    if not is_outdated and errand.field is not None:
        ahead = _holders_ahead(stepper, errand.field)
        if all(other is None or other.yields_to(stepper) for other in ahead):
            return errand.shunned
    return _firm_cells(stepper)


def _firm_cells(stepper: Stepper) -> frozenset[Cell]:
    """The cells of those who will not make way for it."""
    holders = stepper.board.holders
    return frozenset(
        [cell for cell, other in holders.items() if other is not stepper and not other.yields_to(stepper)]
    ).union(stepper.errand.covered)


def _watch_progress(stepper: Stepper, field: Field) -> None:
    errand, now, speed = stepper.errand, stepper.services.time, stepper.body.speed
    cost = field.cost(stepper.cell)
    if cost < errand.least or speed == 0:
        errand.least, errand.gained_at = cost, now
    elif not errand.is_stuck and now - errand.gained_at > max(
        _PATIENCE, _PATIENT_STEPS * stepper.cells.cell_size / speed
    ):
        errand.is_stuck = True
        stepper.services.report("stuck", stepper.body)
