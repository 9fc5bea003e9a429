"""Route: from a finished search's cells to a path's turning points, smoothed on request."""

from __future__ import annotations

import math

from ..features import Link
from ..path import Path, make_path
from ..points import Point
from .ends import End
from .frontier import Frontier
from .rules import Rules

_WORK_PER_STEP = 12


class Route:
    """A path in the making: `stretches` of points to walk, with one of `links` between each and the next."""

    def __init__(self, rules: Rules, first: End) -> None:
        self.rules = rules
        self.board = self.rules.board
        self.points: list[Point] = [first.point]  # the last stretch
        self.stretches = [self.points]
        self.links: list[Link] = []
        #: The two ends of each stretch.
        self.ends = [first]
        #: Smoothing goes through `stretches[stretch]`, has got to its point `at`, and has `kept` some so far.
        self.stretch = 0
        self.at = 1
        self.kept: list[Point] = []

    def trace(self, frontier: Frontier, cell: int, forward: bool) -> int:
        """Follows parents from a cell, and gives the steps used. `forward` is the way that it is walked."""
        board = self.board
        width = board.width
        count = 0
        heading = 0
        self._add(board.centre(cell))
        while frontier.parent(cell) != -1:
            parent = frontier.parent(cell)
            count += 1
            if parent < 0:
                link, entrance, exit_ = self.rules.hops[-2 - parent]
                near, far = (entrance, exit_) if forward else (exit_, entrance)
                self.close(near)
                self.points = [far.point]
                self.stretches.append(self.points)
                self.links.append(link)
                self.ends.append(far)
                parent, heading = far.cell, 0
            elif frontier.jumping:
                self._add(
                    board.centre(
                        self._bend(parent, cell % width - parent % width, cell // width - parent // width)
                    )
                )
            else:
                heading = parent - cell
            cell = parent
            if not heading or frontier.parent(cell) < 0 or frontier.parent(cell) - cell != heading:
                self._add(board.centre(cell))
                count += 8
        return count // 16 + 1

    def close(self, last: End) -> None:
        """Ends the last stretch. One that stays in a single cell goes straight, if it can."""
        first = self.ends[len(self.ends) - 1]
        if first.cell == last.cell and self.rules.walls.is_clear(first.x, first.y, last.x, last.y, True):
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
        walls = self.rules.walls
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
        rules = self.rules
        priced = rules.weighted or rules.counts_steps
        length = cost = 0.0
        for points in self.stretches:
            for step in range(1, len(points)):
                a_x, a_y = points[step - 1]
                b_x, b_y = points[step]
                length += math.sqrt((b_x - a_x) * (b_x - a_x) + (b_y - a_y) * (b_y - a_y))
                if priced:
                    cost += self._cost(points[step - 1], points[step]) * rules.scale
        if not priced:
            cost = length
        points = self.stretches[0]
        links: dict[int, Link] | None = {} if self.links else None
        if links is not None:
            for number, link in enumerate(self.links):
                links[len(points) - 1] = link
                points += self.stretches[number + 1]
                cost += rules.link_cost(link.cost) if rules.counts_steps else link.cost
        if len(points) == 1:
            points.append(self.ends[1].point)
        return make_path(points, length, cost, complete, links, None)

    def _bend(self, parent: int, across: int, down: int) -> int:
        """The cell where a sweep from `parent` gave way to a straight jump."""
        if not self.board.diagonal:
            return parent + down * self.board.width
        swept = min(max(across, -across), max(down, -down))
        return parent + (swept if across > 0 else -swept) + (swept if down > 0 else -swept) * self.board.width

    def _add(self, point: Point) -> None:
        """Appends a point, in place of the last one if the path runs straight on through that."""
        x, y = point
        slack = self.board.hair * self.board.cell_size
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
        board = self.board
        count = len(self.kept)
        before, turn = self.kept[count - 2], self.kept[count - 1]
        a_x, a_y, b_x, b_y = (
            board.cell_x(before[0]),
            board.cell_y(before[1]),
            board.cell_x(point[0]),
            board.cell_y(point[1]),
        )
        if count == 2:
            end = self.ends[2 * self.stretch]
            a_x, a_y = end.x, end.y
        if self.at == len(self.stretches[self.stretch]) - 1:
            end = self.ends[2 * self.stretch + 1]
            b_x, b_y = end.x, end.y
        if not self.rules.walls.is_clear(a_x, a_y, b_x, b_y, True):
            return False
        if not (self.rules.weighted or self.rules.counts_steps):
            return True
        return self._cost(before, point) <= (self._cost(before, turn) + self._cost(turn, point)) * (1 + 1e-14)

    def _cost(self, a: Point, b: Point) -> float:
        board = self.board
        return self.rules.line_cost(
            board.cell_x(a[0]), board.cell_y(a[1]), board.cell_x(b[0]), board.cell_y(b[1])
        )
