"""GridSearch: one query, from its ends to its path, in steps that can stop and resume."""

from __future__ import annotations

from ..points import Point
from ..query_filter import QueryFilter
from ..sliced_search import SlicedSearch
from .ends import End
from .frontier import Frontier, Heuristic
from .route import Route
from .rules import Rules
from .workshop import Flood, Workshop


class GridSearch(SlicedSearch):
    """Places the ends, searches, and smooths. `Grid` fills in what was asked."""

    _workshop: Workshop
    _filter: QueryFilter
    _estimate: int
    _heuristic: Heuristic | None
    _partial: bool
    _jumping: bool
    _smooth: bool
    _shared: bool
    _record: list[int] | None

    # The work in progress.
    _rules: Rules
    _first: End
    _last: End
    _complete: bool
    _frontier: Frontier | None
    _flood: Flood | None
    _route: Route | None

    def explored(self) -> list[Point]:
        return [self._rules.board.centre(cell) for cell in self._record] if self._record else []

    def _begin(self) -> int:
        workshop = self._workshop
        self._rules = rules = workshop.rules(self._filter)
        if self._record is not None:
            self._record = []
        linked = rules.has_links and self._filter.links
        if linked:
            rules.update_hops()
        began = rules.walls.work
        is_possible = self._place_ends(linked)
        used = 4 + (rules.walls.work - began) // 12
        if not is_possible:
            self._finish(None)
            return used
        if not self._complete:
            used += 100
        first, last = self._first, self._last
        if self._shared and self._record is None:
            self._flood = workshop.flood(rules, last.cell, linked)
            if self._floods(self._flood, linked):
                return used
        self._frontier = frontier = workshop.lend()
        frontier.reset(rules, rules.leaving if linked else None, self._jumping)
        frontier.record = self._record
        frontier.aim(last.cell)
        frontier.guide(self._estimate, self._heuristic)
        frontier.start(first.cell)
        return used

    def _resume(self, steps: int) -> int:
        if self._route is None:
            return self._search(steps)
        if self._smooth and not self._route.is_smooth():
            return self._route.smooth(steps)
        self._finish(self._route.path(self._complete))
        return 1

    def _release(self, is_broken: bool) -> None:
        if self._frontier is not None:
            self._workshop.take_back(self._frontier)
        elif is_broken and self._flood is not None:
            self._flood.frontier = None
        self._frontier = self._flood = self._route = None

    def _place_ends(self, linked: bool) -> bool:
        """Finds `first` and `last`, and gives whether there is a way between them."""
        rules = self._rules
        if not rules.islands.size:
            return False
        first, last = rules.ends.place(self._start, self._goal), rules.ends.place(self._goal, self._start)
        self._complete = first is not None and last is not None
        if not self._complete and not self._partial:
            return False
        if first is None:
            cell = rules.ends.way_out(self._start)
            if cell == -1:
                return False
            first = rules.ends.centre(cell) if cell >= 0 else self._nearest(self._start, None)
            assert first is not None
        island = rules.islands.of(first.cell)
        if last is None or rules.islands.of(last.cell) != island:
            reach = rules.ground.links.graph.reachable({island}) if linked else {island}
            if last is None or rules.islands.of(last.cell) not in reach:
                self._complete = False
                last = self._nearest(self._goal, reach) if self._partial else None
                if last is None:
                    return False
        self._first, self._last = first, last
        return True

    def _nearest(self, point: Point, among: set[int] | None) -> End | None:
        rules = self._rules
        cell = rules.islands.nearest(rules.board.cell_x(point[0]), rules.board.cell_y(point[1]), among)
        return rules.ends.centre(cell) if cell >= 0 else None

    def _floods(self, flood: Flood, linked: bool) -> bool:
        """Whether to use the flood, which takes about a step for each cell nearer than the start."""
        if flood.frontier is None:
            across, down = self._first.x - self._last.x, self._first.y - self._last.y
            if flood.spent < min(self._rules.islands.size, 8 * (across * across + down * down) + 1000):
                return False
            frontier = self._workshop.lend()
            frontier.reset(self._rules, self._rules.arriving if linked else None, False)
            frontier.start(self._last.cell)
            flood.frontier = frontier
        return True

    def _search(self, steps: int) -> int:
        forward = self._frontier is None  # a flood's parents lead from the start to the goal
        if self._frontier is not None:
            frontier, near, far = self._frontier, self._last, self._first
        elif self._flood is None or self._flood.frontier is None:  # another search broke the flood
            self._drop_work(False)
            return 1
        else:
            frontier, near, far = self._flood.frontier, self._first, self._last
            frontier.aim(near.cell)
        before = frontier.expanded
        used = frontier.advance(steps)
        self._check_unedited(self._version)
        self._expanded += frontier.expanded - before
        if self._flood is not None:
            self._flood.spent += used
        if frontier.is_settled(near.cell):
            route = Route(self._rules, near)
            used += route.trace(frontier, near.cell, forward)
            route.close(far)
            if not forward:
                route.reverse()
            self._route = route
        elif not frontier.heap.size:
            if not frontier.jumping:
                raise RuntimeError(
                    f"trinav lost the way from {self._start} to {self._goal}; please report this"
                )
            # Jumps rely on telling costs apart, which rounding undoes where they differ by many magnitudes.
            self._jumping = False
            self._drop_work(False)
        return used
