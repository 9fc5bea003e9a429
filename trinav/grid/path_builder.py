"""PathBuilder: from a finished search's cells to a path's turning points, smoothed on request."""

from __future__ import annotations

import math

from .._core.arguments import Point
from ..features import Link
from ..path import Path, make_path
from .astar_jps import GridAStar
from .costs import MoveCosts
from .endpoints import End

_WORK_PER_STEP = 12


class PathBuilder:
    """A path in the making: `stretches` of points to walk, with one of `links` between each and the next."""

    def __init__(self, move_costs: MoveCosts, first: End) -> None:
        self.move_costs = move_costs
        self.table = self.move_costs.table
        self.points: list[Point] = [first.point]  # the last stretch
        self.stretches = [self.points]
        self.links: list[Link] = []
        #: The two ends of each stretch.
        self.ends = [first]
        #: Smoothing goes through `stretches[stretch]`, has got to its point `at`, and has `kept` some so far.
        self.stretch = 0
        self.at = 1
        self.kept: list[Point] = []

    def trace(self, astar: GridAStar, cell: int, forward: bool) -> int:
        """Follows parents from a cell, and gives the steps used. `forward` is the way that it is walked."""
        table = self.table
        width = table.width
        count = 0
        heading = 0
        self._add(table.centre(cell))
        while astar.parent(cell) != -1:
            parent = astar.parent(cell)
            count += 1
            if parent < 0:
                link, entrance, exit_ = self.move_costs.hops[-2 - parent]
                near, far = (entrance, exit_) if forward else (exit_, entrance)
                self.close(near)
                self.points = [far.point]
                self.stretches.append(self.points)
                self.links.append(link)
                self.ends.append(far)
                parent, heading = far.cell, 0
            elif astar.jumping:
                self._add(
                    table.centre(
                        self._bend(parent, cell % width - parent % width, cell // width - parent // width)
                    )
                )
            else:
                heading = parent - cell
            cell = parent
            if not heading or astar.parent(cell) < 0 or astar.parent(cell) - cell != heading:
                self._add(table.centre(cell))
                count += 8
        return count // 16 + 1

    def close(self, last: End) -> None:
        """Ends the last stretch. One that stays in a single cell goes straight, if it can."""
        first = self.ends[len(self.ends) - 1]
        if first.cell == last.cell and self.move_costs.walls.is_clear(first.x, first.y, last.x, last.y, True):
            del self.points[1:]
        self._add(last.point)
        if len(self.points) > 1:
            self.points[len(self.points) - 1] = last.point
        self.ends.append(last)

    def reverse(self) -> None:
        for points in self.stretches:
            points.reverse()
        self.stretches.reverse()
        self.links.reverse()
        self.ends.reverse()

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
        priced = move_costs.weighted or move_costs.counts_moves
        length = cost = 0.0
        for points in self.stretches:
            for step in range(1, len(points)):
                a_x, a_y = points[step - 1]
                b_x, b_y = points[step]
                length += math.sqrt((b_x - a_x) * (b_x - a_x) + (b_y - a_y) * (b_y - a_y))
                if priced:
                    cost += self._cost(points[step - 1], points[step]) * move_costs.scale
        if not priced:
            cost = length
        points = self.stretches[0]
        links: dict[int, Link] | None = {} if self.links else None
        if links is not None:
            for number, link in enumerate(self.links):
                links[len(points) - 1] = link
                points += self.stretches[number + 1]
                cost += move_costs.link_cost(link.cost) if move_costs.counts_moves else link.cost
        if len(points) == 1:
            points.append(self.ends[1].point)
        return make_path(points, length, cost, complete, links, None)

    def _bend(self, parent: int, across: int, down: int) -> int:
        """The cell where a sweep from `parent` gave way to a straight jump."""
        if not self.table.diagonal:
            return parent + down * self.table.width
        swept = min(max(across, -across), max(down, -down))
        return parent + (swept if across > 0 else -swept) + (swept if down > 0 else -swept) * self.table.width

    def _add(self, point: Point) -> None:
        """Appends a point, in place of the last one if the path runs straight on through that."""
        x, y = point
        slack = self.table.epsilon * self.table.cell_size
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
        table = self.table
        count = len(self.kept)
        before, turn = self.kept[count - 2], self.kept[count - 1]
        a_x, a_y, b_x, b_y = (
            table.cell_x(before[0]),
            table.cell_y(before[1]),
            table.cell_x(point[0]),
            table.cell_y(point[1]),
        )
        if count == 2:
            end = self.ends[2 * self.stretch]
            a_x, a_y = end.x, end.y
        if self.at == len(self.stretches[self.stretch]) - 1:
            end = self.ends[2 * self.stretch + 1]
            b_x, b_y = end.x, end.y
        if not self.move_costs.walls.is_clear(a_x, a_y, b_x, b_y, True):
            return False
        if not (self.move_costs.weighted or self.move_costs.counts_moves):
            return True
        return self._cost(before, point) <= (self._cost(before, turn) + self._cost(turn, point)) * (1 + 1e-14)

    def _cost(self, a: Point, b: Point) -> float:
        table = self.table
        return self.move_costs.line_cost(
            table.cell_x(a[0]), table.cell_y(a[1]), table.cell_x(b[0]), table.cell_y(b[1])
        )
