"""GridSearch: one query, from its ends to its path, in moves that can stop and resume."""

from __future__ import annotations

from .._core.arguments import Point
from ..scene.query_filter import QueryFilter
from ..scheduling.sliced_search import SlicedSearch
from .astar_jps import GridAStar, Heuristic
from .context import Flood, GridContext
from .costs import MoveCosts
from .endpoints import End
from .path_builder import PathBuilder


class GridSearch(SlicedSearch):
    """Places the ends, searches, and smooths. `Grid` fills in what was asked."""

    _context: GridContext
    _filter: QueryFilter
    _estimate: int
    _heuristic: Heuristic | None
    _partial: bool
    _jumping: bool
    _smooth: bool
    _shared: bool
    _record: list[int] | None

    # The work in progress.
    _move_costs: MoveCosts
    _first: End
    _last: End
    _complete: bool
    _astar: GridAStar | None
    _flood: Flood | None
    _builder: PathBuilder | None

    def explored(self) -> list[Point]:
        return [self._move_costs.table.centre(cell) for cell in self._record] if self._record else []

    def _begin(self) -> int:
        context = self._context
        self._move_costs = move_costs = context.move_costs(self._filter)
        if self._record is not None:
            self._record = []
        linked = move_costs.has_links and self._filter.links
        if linked:
            move_costs.update_hops()
        began = move_costs.walls.work
        is_possible = self._place_ends(linked)
        used = 4 + (move_costs.walls.work - began) // 12
        if not is_possible:
            self._finish(None)
            return used
        if not self._complete:
            used += 100
        first, last = self._first, self._last
        if self._shared and self._record is None:
            self._flood = context.flood(move_costs, last.cell, linked)
            if self._floods(self._flood, linked):
                return used
        self._astar = astar = context.lend()
        astar.reset(move_costs, move_costs.leaving if linked else None, self._jumping)
        astar.record = self._record
        astar.aim(last.cell)
        astar.guide(self._estimate, self._heuristic)
        astar.start(first.cell)
        return used

    def _resume(self, steps: int) -> int:
        if self._builder is None:
            return self._search(steps)
        if self._smooth and not self._builder.is_smooth():
            return self._builder.smooth(steps)
        self._finish(self._builder.path(self._complete))
        return 1

    def _release(self, is_broken: bool) -> None:
        if self._astar is not None:
            self._context.take_back(self._astar)
        elif is_broken and self._flood is not None:
            self._flood.astar = None
        self._astar = self._flood = self._builder = None

    def _place_ends(self, linked: bool) -> bool:
        """Finds `first` and `last`, and gives whether there is a way between them."""
        move_costs = self._move_costs
        if not move_costs.islands.size:
            return False
        first, last = (
            move_costs.ends.place(self._start, self._goal),
            move_costs.ends.place(self._goal, self._start),
        )
        self._complete = first is not None and last is not None
        if not self._complete and not self._partial:
            return False
        if first is None:
            cell = move_costs.ends.way_out(self._start)
            if cell == -1:
                return False
            first = move_costs.ends.centre(cell) if cell >= 0 else self._nearest(self._start, None)
            assert first is not None
        island = move_costs.islands.of(first.cell)
        if last is None or move_costs.islands.of(last.cell) != island:
            reach = move_costs.filtered.links.graph.reachable({island}) if linked else {island}
            if last is None or move_costs.islands.of(last.cell) not in reach:
                self._complete = False
                last = self._nearest(self._goal, reach) if self._partial else None
                if last is None:
                    return False
        self._first, self._last = first, last
        return True

    def _nearest(self, point: Point, among: set[int] | None) -> End | None:
        move_costs = self._move_costs
        cell = move_costs.islands.nearest(
            move_costs.table.cell_x(point[0]), move_costs.table.cell_y(point[1]), among
        )
        return move_costs.ends.centre(cell) if cell >= 0 else None

    def _floods(self, flood: Flood, linked: bool) -> bool:
        """Whether to use the flood, which takes about a step for each cell nearer than the start."""
        if flood.astar is None:
            across, down = self._first.x - self._last.x, self._first.y - self._last.y
            if flood.spent < min(self._move_costs.islands.size, 8 * (across * across + down * down) + 1000):
                return False
            astar = self._context.lend()
            astar.reset(self._move_costs, self._move_costs.arriving if linked else None, False)
            astar.start(self._last.cell)
            flood.astar = astar
        return True

    def _search(self, steps: int) -> int:
        forward = self._astar is None  # a flood's parents lead from the start to the goal
        if self._astar is not None:
            astar, near, far = self._astar, self._last, self._first
        elif self._flood is None or self._flood.astar is None:  # another search broke the flood
            self._drop_work(False)
            return 1
        else:
            astar, near, far = self._flood.astar, self._first, self._last
            astar.aim(near.cell)
        before = astar.expanded
        used = astar.advance(steps)
        self._check_unedited(self._version)
        self._expanded += astar.expanded - before
        if self._flood is not None:
            self._flood.spent += used
        if astar.is_settled(near.cell):
            builder = PathBuilder(self._move_costs, near)
            used += builder.trace(astar, near.cell, forward)
            builder.close(far)
            if not forward:
                builder.reverse()
            self._builder = builder
        elif not astar.heap.size:
            if not astar.jumping:
                raise RuntimeError(
                    f"trinav lost the way from {self._start} to {self._goal}; please report this"
                )
            # Jumps rely on telling costs apart, which rounding undoes where they differ by many magnitudes.
            self._jumping = False
            self._drop_work(False)
        return used
