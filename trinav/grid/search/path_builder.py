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
from .route import Route, Trail

_WORK_PER_STEP = 12


class PathBuilder:
    """A path in the making. Its `points` are stretches to walk, with a hop between each and the next."""

    #: Of the stretch at hand: where it begins, and the place of that among the points, or among those kept.
    first: End
    opening: int
    #: The stretch's latest point, which is not yet among the points, and the one before it, if it `has_left` that.
    x: float
    y: float
    before_x: float
    before_y: float
    has_left: bool
    #: Smoothing has got to the point `at`, and has kept some points and hops so far.
    kept: list[Point]
    kept_hops: dict[int, Hop]

    def trace(
        self, move_costs: MoveCosts, trail: Trail, blocked: Blocked | None, first: End, last: End
    ) -> int:
        """Stands in for `__init__`: makes the points, and gives the steps used."""
        self.move_costs, self.blocked, self.last = move_costs, blocked, last
        self.layout = layout = move_costs.layout
        self.points: list[Point] = []
        #: By the place of the point from which each leaves.
        self.hops: dict[int, Hop] | None = None
        self.at, self.is_smooth = 0, False
        self._open(first)
        for at in range(trail.stops.size):
            cell = trail.stops.items[at]
            if cell < 0:
                hop = trail.hops[-1 - cell]
                self._close(hop.entrance)
                self.hops = self.hops or {}
                self.hops[len(self.points) - 1] = hop
                self._open(hop.exit)
            else:
                column, row = cell % layout.width, cell // layout.width
                self._add(layout.pixel_x(column, row), layout.pixel_y(column, row))
        self._close(last)
        self.first, self.opening = first, 0
        self.route = route = Route.__new__(Route)
        route.layout, route.points, route.hops = layout, self.points, self.hops
        route.first, route.last = first.cell, last.cell
        return trail.stops.size // 2 + 1

    def _open(self, first: End) -> None:
        self.first, self.opening, self.has_left = first, len(self.points), False
        self.x, self.y = first.point
        self.points.append(first.point)

    def _add(self, x: float, y: float) -> None:
        """Goes on to a point. The latest becomes a turn, unless the path runs straight on through it."""
        slack = self.layout.epsilon * self.layout.cell_size
        onward = math.fabs(x - self.x) + math.fabs(y - self.y)
        if onward > slack:
            is_turn = True
            if self.has_left:
                across, down = self.x - self.before_x, self.y - self.before_y
                both = onward + math.fabs(across) + math.fabs(down)
                in_line = math.fabs(across * (y - self.y) - down * (x - self.x)) <= slack * both / 6
                # Turning right back counts as a turn: else the length would depend on which tied path won.
                is_turn = not in_line & (across * (x - self.x) + down * (y - self.y) > 0)
                if is_turn:
                    self.points.append((self.x, self.y))
            if is_turn:
                self.before_x, self.before_y = self.x, self.y
            self.x, self.y, self.has_left = x, y, True

    def _close(self, last: End) -> None:
        """Ends the stretch. One that stays in a single cell goes straight, if it can."""
        first = self.first
        if first.cell == last.cell and self.move_costs.walls.is_clear(first.x, first.y, last.x, last.y, True):
            del self.points[self.opening :]
            self._open(first)
        self._add(last.point[0], last.point[1])
        if self.has_left:
            self.points.append(last.point)

    def smooth(self, steps: int) -> int:
        """Drops each turn that a clear line, no more costly, can cut off. Gives the steps used."""
        walls = self.move_costs.walls
        began = walls.work
        if not self.at:
            self.kept, self.kept_hops = [], {}
        while not self.is_smooth and walls.work - began < steps * _WORK_PER_STEP:
            walls.work += _WORK_PER_STEP
            point, hop = self.points[self.at], self.hops.get(self.at) if self.hops else None
            self.at += 1
            self.is_smooth = self.at == len(self.points)
            end = self.last if self.is_smooth else None if hop is None else hop.entrance
            while len(self.kept) > self.opening + 1 and self._can_skip(point, end):
                self.kept.pop()
            self.kept.append(point)
            if hop is not None:
                self.kept_hops[len(self.kept) - 1] = hop
                self.first, self.opening = hop.exit, len(self.kept)
        if self.is_smooth:
            self.points, self.hops = self.kept, self.kept_hops or None
        return (walls.work - began) // _WORK_PER_STEP + 1

    def path(self, complete: bool) -> Path:
        move_costs, points = self.move_costs, self.points
        priced = (move_costs.weighted or move_costs.counts_moves) and not move_costs.entry_costs
        length = cost = 0.0
        a_x, a_y = points[0]
        for at in range(len(points) - 1):
            b_x, b_y = points[at + 1]
            if self.hops is None or at not in self.hops:
                length += math.sqrt((b_x - a_x) * (b_x - a_x) + (b_y - a_y) * (b_y - a_y))
                if priced:
                    cost += self._cost(points[at], points[at + 1], None) * move_costs.scale
            a_x, a_y = b_x, b_y
        if not priced:
            cost = length
        links: dict[int, Link] | None = None
        if self.hops is not None:
            links = {}
            for place, hop in self.hops.items():
                links[place] = hop.link
                cost += hop.length * move_costs.by_link if move_costs.counts_moves else hop.link.cost
        if move_costs.entry_costs:
            cost = self.route.cost(move_costs) * move_costs.scale
        if len(points) == 1:
            points.append(self.last.point)
        path = make_path(points, length, cost, complete, links, None)
        path._route = self.route
        return path

    def _can_skip(self, point: Point, end: End | None) -> bool:
        """Whether the last point kept can be left out on the way to this one, which may be a stretch's `end`."""
        layout = self.layout
        count = len(self.kept)
        before, turn = self.kept[count - 2], self.kept[count - 1]
        a_x, a_y, b_x, b_y = (
            layout.plane_x(before[0]),
            layout.plane_y(before[1]),
            layout.plane_x(point[0]),
            layout.plane_y(point[1]),
        )
        if count == self.opening + 2:
            a_x, a_y = self.first.x, self.first.y
        if end is not None:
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
