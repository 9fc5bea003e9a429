"""PathBuilder: from a route's cells to a path's turning points, smoothed on request."""

from __future__ import annotations

import math

from ..._core.arguments import Point
from ...features import Link
from ...path import Path, make_path
from ..cells.blocked import Blocked
from ..cells.endpoints import End
from ..cells.links import Hop
from .costs import MoveCosts
from .route import Route

_WORK_PER_STEP = 12


class PathBuilder:
    """A path in the making: `stretches` of points to walk, with one of `hops` between each and the next."""

    def trace(
        self, move_costs: MoveCosts, route: Route, blocked: Blocked | None, first: End, last: End
    ) -> int:
        """Stands in for `__init__`: makes the stretches, and gives the steps used."""
        self.move_costs = move_costs
        self.layout = self.move_costs.layout
        self.route = route
        self.blocked = blocked
        self.stretches: list[list[Point]] = []
        self.hops: list[Hop] = []
        #: The two ends of each stretch.
        self.ends: list[End] = []
        #: Smoothing goes through `stretches[stretch]`, has got to its point `at`, and has `kept` some so far.
        self.stretch = 0
        self.at = 1
        self.kept: list[Point] = []
        self._open(first)
        for stop in self.route.stops:
            if isinstance(stop, Hop):
                hop = stop
                self._close(hop.entrance)
                self.hops.append(hop)
                self._open(hop.exit)
            else:
                self._add(self.layout.centre(stop))
        self._close(last)
        return len(self.route.stops) // 2 + 1

    def _open(self, first: End) -> None:
        self.points: list[Point] = [first.point]  # the last stretch
        self.stretches.append(self.points)
        self.ends.append(first)

    def _close(self, last: End) -> None:
        """Ends the last stretch. One that stays in a single cell goes straight, if it can."""
        first = self.ends[len(self.ends) - 1]
        if first.cell == last.cell and self.move_costs.walls.is_clear(first.x, first.y, last.x, last.y, True):
            del self.points[1:]
        self._add(last.point)
        if len(self.points) > 1:
            self.points[len(self.points) - 1] = last.point
        self.ends.append(last)

    def smooth(self, steps: int) -> int:
        """Drops each turn that a clear line, no more costly, can cut off. Gives the steps used."""
        walls = self.move_costs.walls
        began = walls.work
        while not self.is_smooth() and walls.work - began < steps * _WORK_PER_STEP:
            points = self.stretches[self.stretch]
            walls.work += _WORK_PER_STEP
            if not self.kept:
                self.kept = [points[0]]
            if self.at < len(points):
                while len(self.kept) > 1 and self._can_skip(points[self.at]):
                    self.kept.pop()
                self.kept.append(points[self.at])
                self.at += 1
            else:
                self.stretches[self.stretch] = self.kept
                self.stretch, self.at, self.kept = self.stretch + 1, 1, []
        return (walls.work - began) // _WORK_PER_STEP + 1

    def is_smooth(self) -> bool:
        return self.stretch == len(self.stretches)

    def path(self, complete: bool) -> Path:
        move_costs = self.move_costs
        priced = (move_costs.weighted or move_costs.counts_moves) and not move_costs.entry_costs
        length = cost = 0.0
        for points in self.stretches:
            for step in range(1, len(points)):
                a_x, a_y = points[step - 1]
                b_x, b_y = points[step]
                length += math.sqrt((b_x - a_x) * (b_x - a_x) + (b_y - a_y) * (b_y - a_y))
                if priced:
                    cost += self._cost(points[step - 1], points[step], None) * move_costs.scale
        if not priced:
            cost = length
        points = self.stretches[0]
        links: dict[int, Link] | None = {} if self.hops else None
        if links is not None:
            for number, hop in enumerate(self.hops):
                links[len(points) - 1] = hop.link
                points += self.stretches[number + 1]
                cost += hop.length * move_costs.by_link if move_costs.counts_moves else hop.link.cost
        if move_costs.entry_costs:
            cost = self.route.cost(move_costs) * move_costs.scale
        if len(points) == 1:
            points.append(self.ends[1].point)
        path = make_path(points, length, cost, complete, links, None)
        path._route = self.route
        return path

    def _add(self, point: Point) -> None:
        """Appends a point, in place of the last one if the path runs straight on through that."""
        x, y = point
        slack = self.layout.epsilon * self.layout.cell_size
        count = len(self.points)
        last_x, last_y = self.points[count - 1]
        onward = math.fabs(x - last_x) + math.fabs(y - last_y)
        if onward > slack:
            if count > 1:
                before_x, before_y = self.points[count - 2]
                across, down = last_x - before_x, last_y - before_y
                longer = max(onward, math.fabs(across) + math.fabs(down))
                in_line = math.fabs(across * (y - last_y) - down * (x - last_x)) <= slack * longer / 4
                # Turning right back counts as a turn: else the length would depend on which tied path won.
                if in_line and across * (x - last_x) + down * (y - last_y) > 0:
                    self.points.pop()
            self.points.append(point)

    def _can_skip(self, point: Point) -> bool:
        """Whether the last point kept can be left out on the way to this one."""
        layout = self.layout
        count = len(self.kept)
        before, turn = self.kept[count - 2], self.kept[count - 1]
        a_x, a_y, b_x, b_y = (
            layout.plane_x(before[0]),
            layout.plane_y(before[1]),
            layout.plane_x(point[0]),
            layout.plane_y(point[1]),
        )
        if count == 2:
            end = self.ends[2 * self.stretch]
            a_x, a_y = end.x, end.y
        if self.at == len(self.stretches[self.stretch]) - 1:
            end = self.ends[2 * self.stretch + 1]
            b_x, b_y = end.x, end.y
        if not self.move_costs.walls.is_clear(a_x, a_y, b_x, b_y, True):
            return False
        if not (self.move_costs.weighted or self.move_costs.counts_moves or self.blocked is not None):
            return True
        direct = self._cost(before, point, self.blocked)
        return direct <= (self._cost(before, turn, None) + self._cost(turn, point, None)) * (1 + 1e-14)

    def _cost(self, a: Point, b: Point, blocked: Blocked | None) -> float:
        layout = self.layout
        return self.move_costs.line_cost(
            layout.plane_x(a[0]), layout.plane_y(a[1]), layout.plane_x(b[0]), layout.plane_y(b[1]), blocked
        )
