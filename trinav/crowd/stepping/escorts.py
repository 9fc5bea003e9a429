"""Escorts: a walker that is caught in a jam of steppers takes part in its plan, and walks from cell to cell."""

from __future__ import annotations

import math
from itertools import pairwise
from typing import Any

from ..body import transitions
from ..body.body import Body
from ..body.states import State, Trip
from .stepper import Stepper

#: In steps from the middle of its cell: where a walker has left the cell before, and where it may go on to the next.
_INSIDE, _THERE = 0.55, 0.3
#: The most points along its route, half a step apart, that are looked at.
_FARTHEST = 256


class Escort:
    """It stays at the top of a cell's booking until it has left that cell. `sample` is any stepper of the jam."""

    def __init__(self, body: Body, cell: int, sample: Stepper) -> None:
        self.body, self.cell = body, cell
        self.jam: Any = None
        self.script: list[int] = []
        self._cells, self._board = sample.cells, sample.board
        #: The cells whose bookings it holds, and the point that it is walking to.
        self._held: list[int] = []
        self._aim = (body.x, body.y)
        self._order = self._present_order()
        #: It has not been told to walk anywhere yet.
        self._is_fresh = True
        self._wish = self._way_on()

    def wish(self, nodes: dict[int, int]) -> tuple[int, int, int]:
        """As `_wish` gives it for a stepper."""
        way, end = self._wish
        if end in nodes:
            return 0, len(way), nodes[end]
        cell, moves = self.cell, 0
        while moves < len(way) and way[moves] in nodes:
            cell, moves = way[moves], moves + 1
        return 1 if way else 2, moves, nodes[cell]

    def wait(self) -> None:
        """Stands still, or goes on to the point that it was sent to."""
        body = self.body
        transitions.step_aside(body, [(body.x, body.y), self._aim])
        body.progress.jam_at = math.inf

    def go_on(self) -> bool:
        """Sends it to its next cell once that is free. Says False if the game has taken it out of the jam."""
        body, bookings = self.body, self._board.bookings
        if self._order != self._present_order() or body.is_firm() or body.push_time:
            return False
        gap = math.dist((body.x, body.y), self._aim) / self._cells.pitch
        if body.route.trip != Trip.ASIDE or (not body.route.active and gap > _THERE):
            if gap > 1.0 + _INSIDE or body.cost_to(*self._aim) == math.inf:
                return False
            self.wait()
        if len(self._held) > 1 and gap < _INSIDE:
            cell = self._held.pop(0)
            bookings[cell].pop()
            if not bookings[cell]:
                del bookings[cell]
        if self.script and (gap < _THERE or self._is_fresh) and self._may_enter(self.script[-1]):
            return self._walk_to(self.script.pop())
        return True

    def is_done(self) -> bool:
        return not self.script and len(self._held) < 2

    def release(self) -> None:
        body, self.jam = self.body, None
        body.progress.jam_at = body.age
        if body.route.trip == Trip.ASIDE:
            transitions.end_trip(body)

    def _may_enter(self, cell: int) -> bool:
        return self._board.bookings[cell][-1] is self and not self._board.is_held(cell)

    def _walk_to(self, cell: int) -> bool:
        body, aim = self.body, self._cells.centre(cell)
        way = [(body.x, body.y), aim]
        if body.cost_to(*aim) == math.inf:
            way.insert(1, self._cells.centre(self.cell))
            if body.cost_to(*way[1]) == math.inf or body.mover.cost(-1, *way[1], *aim) == math.inf:
                return False
        transitions.step_aside(body, way)
        self.cell, self._aim, self._is_fresh = cell, aim, False
        self._held.append(cell)
        return True

    def _present_order(self) -> tuple[object, ...]:
        body = self.body
        goal, has_order = body.goal, body.state not in (State.IDLE, State.REMOVED, State.CROSSING)
        return (
            has_order or body.state,
            goal.target or goal.shape or (goal.x, goal.y),
            body.layer,
            body.radius,
        )

    def _way_on(self) -> tuple[list[int], int]:
        """The cells along its route, and the one that it means to end in, or -1."""
        body, cells = self.body, self._cells
        goal, route = body.goal, body.route
        if body.state not in (State.WALKING, State.HELD):
            return [], cells.at(goal.post_x, goal.post_y) if goal.returns > 0 else -1
        is_point = goal.target is None and goal.shape is None and not goal.within
        points = route.points_from(route.next) if route.active and route.trip == Trip.TO_GOAL else []
        way = [self.cell]
        for (x, y), (to_x, to_y) in pairwise([(body.x, body.y), *points]):
            count = int(min(2.0 * math.dist((x, y), (to_x, to_y)) / cells.pitch, _FARTHEST)) + 1
            spacing = min(1.0 / count, 0.5 * cells.pitch / max(math.dist((x, y), (to_x, to_y)), 1e-9))
            along = [
                cells.at(x + (to_x - x) * n * spacing, y + (to_y - y) * n * spacing) for n in range(count + 1)
            ]
            way += [cell for cell in along if cells.is_open(cell)]
            if len(way) > _FARTHEST:
                break
        return list(dict.fromkeys(way))[1:], cells.at(goal.x, goal.y) if is_point else -1
