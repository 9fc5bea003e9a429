"""GridSearch: one query, from its ends to its path, in moves that can stop and resume."""

from __future__ import annotations

from typing import Any

from .._core.arguments import Point
from ..scene.query_filter import QueryFilter
from ..scheduling.sliced_search import SlicedSearch
from .cells.blocked import Blocked
from .cells.endpoints import End
from .cells.links import Hop
from .context import Flood, GridContext
from .search.astar_jps import GridAStar
from .search.costs import MoveCosts
from .search.estimate import Heuristic
from .search.move_rules import TIGHTEST
from .search.path_builder import PathBuilder
from .search.route import first_break, without_loops

# After this many restarts, a search carries on through edits, and mends its route at the end.
_MOST_RESTARTS = 2
# After this many restarts and newly broken routes in all, it runs to its end at once, before another edit can come.
_MOST_SETBACKS = 12
# A detour leaves the route this many cells before a break, and joins it as many after.
_DETOUR = 6
# A search that may stop near a blocked goal looks at what it has reached after this many steps.
_GLANCE = 64
# A search with no landmarks takes turns with the work on them, of this many steps.
_TURN = 1000
_TIGHTEST = TIGHTEST


class GridSearch(SlicedSearch):
    """Places the ends, searches, and smooths. `Grid` fills in what was asked."""

    _context: GridContext
    _filter: QueryFilter
    _blocked: Blocked | None
    _goals: list[Point] | None  # in place of the goal, where any of several will do
    _estimate: int
    _heuristic: Heuristic | None
    _partial: bool
    _jumping: bool
    _smooth: bool
    _shared: bool
    _record: list[int] | None
    _breaks: int  # how often its route was found broken after further edits
    _broken_at: int  # the scene's version, the last time

    # The work in progress.
    _move_costs: MoveCosts
    _first: End
    _last: End
    _lasts: dict[int, End]  # by cell, the ends of `_goals`
    _complete: bool
    _is_outdated: bool  # it has carried on through an edit
    _stops_short: bool  # blocked cells keep it from the goal, so it looks for the closest cell
    _short_of: int  # the cell that they have kept it from, or -1
    _closest: int  # of the cells that it has reached, the nearest to the goal
    _closest_gap: float
    _glanced: int
    _stops: list[Any] | None  # the route so far, of a search that may have to mend it
    _gap_from: int  # the two places in `_stops` that the search at hand joins
    _gap_to: int
    _astar: GridAStar | None
    _flood: Flood | None
    _builder: PathBuilder | None
    # These are made once, as a grid uses one search for all its blocking queries.
    _own_builder: PathBuilder
    _own_first: End
    _own_last: End

    def explored(self) -> list[Point]:
        return [self._move_costs.layout.centre(cell) for cell in self._record] if self._record else []

    def _run(self, steps: int) -> int:
        used = SlicedSearch._run(self, steps)
        if used and self._restarts + self._breaks >= _MOST_SETBACKS:
            used += SlicedSearch._run(self, 1 << 40)
        return used

    def _check_unedited(self, version: int) -> None:
        if self._context.scene.version != version:
            SlicedSearch._check_unedited(self, version)

    def _is_disturbed(self) -> bool:
        """Where starting again might never end, the work in progress is kept."""
        context = self._context
        if self._restarts < _MOST_RESTARTS or context.move_costs(self._filter) is not self._move_costs:
            return True
        self._version, self._is_outdated, self._builder = self._scene.version, True, None
        if self._astar is not None and self._astar.estimate.landmarks is not None:
            self._astar.estimate.landmarks = context.ready_landmarks(self._move_costs)
        return False

    def _begin(self) -> int:
        context = self._context
        if context.lacks(self._filter):
            self._version = -1  # so that it begins again
            return context.prepare(_GLANCE, self._filter)
        context.work = 0
        self._move_costs = move_costs = context.move_costs(self._filter)
        self._is_outdated, self._short_of = False, -1
        if self._record is not None:
            self._record = []
        used = 4 - move_costs.walls.work // 12
        is_possible = self._place_ends()
        used += move_costs.walls.work // 12
        if not is_possible:
            self._finish(None)
        elif self._goes_direct():
            used += self._adopt()
        elif not self._shared or self._restarts or self._record is not None or not self._joins_flood():
            self._launch(
                self._first.cell, self._last.cell, self._partial and self._is_blocked(self._last.cell)
            )
        return used + context.take_work() + (100 if is_possible and not self._complete else 0)

    def _goes_direct(self) -> bool:
        """Where nothing can beat plain floor, a way with one bend at most needs no search."""
        move_costs = self._move_costs
        is_plain = not (move_costs.weighted or (self._filter.links and move_costs.links.hops))
        is_usual = self._blocked is None and self._record is None and self._goals is None
        if is_plain and is_usual and move_costs.can_jump and self._is_fastest_method():
            return self._context.trail.go_direct(move_costs.table, self._first.cell, self._last.cell)
        return False

    def _resume(self, steps: int) -> int:
        self._move_costs.select()
        if self._is_outdated and self._context.work:
            return min(self._context.take_work(), steps // 2)  # so that the search has its share too
        if self._builder is not None:
            if not self._builder.is_smooth:
                return self._builder.smooth(steps)
            self._finish(self._builder.path(self._complete))
            return 1
        return self._check() if self._astar is None and self._stops is not None else self._search(steps)

    def _release(self, is_broken: bool) -> None:
        if self._astar is not None:
            self._context.take_back(self._astar)
        elif is_broken and self._flood is not None:
            self._flood.astar = None
        self._astar = self._flood = self._builder = self._stops = None

    def _place_ends(self) -> bool:
        """Finds `first` and `last`, and gives whether there is a way between them."""
        move_costs = self._move_costs
        if move_costs.islands.is_empty():
            return False
        if self._goals is not None:
            return self._place_goals(self._goals)
        first, last = (
            move_costs.ends.place(self._start, self._goal, self._own_first),
            move_costs.ends.place(self._goal, self._start, self._own_last),
        )
        self._complete = first is not None and last is not None
        if not self._complete and not self._partial:
            return False
        if first is None:
            way = move_costs.way_out(self._start, True)
            if way is None:
                first = self._nearest(self._start, None)
            elif way:
                first = move_costs.ends.centre(way[len(way) - 1])
            if first is None:
                return False
        if self._blocked is not None:
            self._blocked.exempt(move_costs.layout, first.cell)
        island = move_costs.islands.of(first.cell)
        if last is None or move_costs.islands.of(last.cell) != island:
            reach = self._reach(island)
            if last is None or move_costs.islands.of(last.cell) not in reach:
                self._complete = False
                last = self._nearest(self._goal, reach) if self._partial else None
                if last is None:
                    return False
        self._first, self._last = first, last
        return self._partial or not self._is_blocked(last.cell)

    def _place_goals(self, goals: list[Point]) -> bool:
        move_costs = self._move_costs
        first = move_costs.ends.place(self._start, self._start)
        if first is None:
            return False
        if self._blocked is not None:
            self._blocked.exempt(move_costs.layout, first.cell)
        self._first, self._complete, self._lasts = first, True, {}
        reach = self._reach(move_costs.islands.of(first.cell))
        for goal in goals:
            last = move_costs.ends.place(goal, self._start)
            if (
                last is not None
                and move_costs.islands.of(last.cell) in reach
                and not self._is_blocked(last.cell)
            ):
                rival = self._lasts.get(last.cell)
                if rival is None or move_costs.leg_cost(last) < move_costs.leg_cost(rival):
                    self._last = self._lasts[last.cell] = last
        return bool(self._lasts)

    def _reach(self, island: int) -> set[int]:
        return self._move_costs.links.reachable(island) if self._filter.links else {island}

    def _is_blocked(self, cell: int) -> bool:
        return self._blocked is not None and self._blocked.has_cell(self._move_costs.layout, cell)

    def _nearest(self, point: Point, among: set[int] | None) -> End | None:
        move_costs, layout = self._move_costs, self._move_costs.layout
        cell = move_costs.islands.nearest(layout.plane_x(point[0]), layout.plane_y(point[1]), among)
        return move_costs.ends.centre(cell) if cell >= 0 else None

    def _joins_flood(self) -> bool:
        """Whether to use the goal's flood, which takes about a step for each cell nearer than the start."""
        self._flood = flood = self._context.flood(self._move_costs, self._last.cell, self._filter.links)
        if flood.astar is None:
            across, down = self._first.x - self._last.x, self._first.y - self._last.y
            if flood.spent < min(self._move_costs.islands.size, 8 * (across * across + down * down) + 1000):
                return False
            astar = self._context.lend()
            astar.reset(self._move_costs, self._filter.links, False, True)
            astar.start(self._last.cell, 0.0)
            flood.astar = astar
        return True

    def _launch(self, source: int, target: int, stops_short: bool) -> None:
        """Starts a search between two cells. Several goals are searched from, all at once, toward the source."""
        move_costs = self._move_costs
        self._stops_short = stops_short
        self._closest, self._glanced = -1, 0
        if self._astar is None:
            self._astar = self._context.lend()
        astar = self._astar
        record = [] if self._record is None and stops_short else self._record
        landmarks = self._context.ready_landmarks(move_costs) if self._is_fastest_method() else None
        is_backward, bound = self._goals is not None, 0.0
        if landmarks is not None and self._goals is None:
            # A landmark behind the cell that is aimed at draws the search together. One behind its source does not.
            ahead, behind = landmarks.bound(source, target), landmarks.bound(target, source)
            is_backward, bound = (
                behind > ahead and record is None and self._blocked is None,
                max(ahead, behind),
            )
        if is_backward:
            source, target = target, source
        astar.reset(move_costs, self._filter.links, self._jumping and not stops_short, is_backward)
        astar.blocked, astar.record, astar.estimate.landmarks = self._blocked, record, landmarks
        if self._blocked is not None:
            astar.mark_blocked()
        astar.aim(target)
        astar.guide(self._estimate, None if self._heuristic is None else self._ask_user)
        if self._goals is None:
            astar.estimate.drop_weak_bound(source, bound)
            astar.start(source, 0.0)
        else:
            for last in self._lasts.values():
                astar.start(last.cell, move_costs.leg_cost(last))

    def _is_fastest_method(self) -> bool:
        return self._jumping and self._estimate == _TIGHTEST

    def _ask_user(self, point: Point, goal: Point) -> float:
        assert self._heuristic is not None
        answer = self._heuristic(point, goal)
        self._check_unedited(self._version)
        self._move_costs.select()  # it may have asked with other keys
        return answer

    def _search(self, steps: int) -> int:
        if self._astar is not None:
            astar = self._astar
        elif self._flood is None or self._flood.astar is None:  # another search broke the flood
            self._drop_work(False)
            return 1
        else:
            astar = self._flood.astar
            astar.aim(self._first.cell)
        may_stop_short = self._astar is not None and self._stops_short
        is_unguided = (
            self._astar is not None and astar.estimate.landmarks is None and self._is_fastest_method()
        )
        before = astar.expanded
        used = astar.advance(
            min(steps, _GLANCE) if may_stop_short else min(steps // 2 + 1, _TURN) if is_unguided else steps
        )
        self._expanded += astar.expanded - before
        if self._flood is not None:
            self._flood.spent += used
        if is_unguided:
            used += self._context.pay_for_landmarks(self._move_costs, used)
        if astar.has_arrived():
            astar.trace(astar.target, self._context.trail)
            used += self._adopt()
        elif may_stop_short and (self._is_close_enough(astar) or astar.is_exhausted()):
            self._short_of = astar.target
            self._complete, self._last = False, self._move_costs.ends.centre(self._closest)
            astar.trace(self._closest, self._context.trail)
            used += self._adopt()
        elif astar.is_exhausted():
            self._give_up(astar)
        elif (
            is_unguided and self._restarts < _MOST_RESTARTS and self._context.has_landmarks(self._move_costs)
        ):
            self._launch(
                self._first.cell, self._last.cell, self._stops_short
            )  # most of its work is still ahead
        return used

    def _is_close_enough(self, astar: GridAStar) -> bool:
        """Notes the closest cell so far, and gives whether the goal is blocked and no other cell can be closer."""
        assert astar.record is not None
        for at in range(self._glanced, len(astar.record)):
            gap = self._gap(astar.record[at])
            if self._closest < 0 or gap < self._closest_gap - 1e-9:
                self._closest, self._closest_gap = astar.record[at], gap
        self._glanced = len(astar.record)
        if not (self._complete and self._is_blocked(astar.target)):
            return False
        # A large body is kept from the cells round the goal too. No cell beyond this window is nearer than its rim.
        layout = self._move_costs.layout
        left, right = (
            max(astar.target_x - layout.span_u, 0),
            min(astar.target_x + layout.span_u, layout.width - 1),
        )
        top, bottom = (
            max(astar.target_y - layout.span_v, 0),
            min(astar.target_y + layout.span_v, layout.height - 1),
        )
        for row in range(top, bottom + 1):
            for column in range(left, right + 1):
                cell = row * layout.width + column
                if self._gap(cell) < self._closest_gap - 1e-9 and not (
                    left < column < right and top < row < bottom and self._is_blocked(cell)
                ):
                    return False
        return True

    def _gap(self, cell: int) -> float:
        """The square of the distance from a cell's centre to the goal."""
        layout = self._move_costs.layout
        across = layout.centre_x(cell % layout.width, cell // layout.width) - layout.plane_x(self._goal[0])
        down = layout.centre_y(cell % layout.width, cell // layout.width) - layout.plane_y(self._goal[1])
        return across * across + down * down

    def _give_up(self, astar: GridAStar) -> None:
        """The search has run out of cells."""
        if self._is_outdated and (self._blocked is None or self._stops is not None):
            self._restarts += 1
            self._drop_work(False)
        elif self._blocked is not None:
            if self._partial:
                self._launch(self._first.cell, self._last.cell, True)
            else:
                self._finish(None)
        elif astar.jumping:
            # Jumps rely on telling costs apart, which rounding undoes where they differ by many magnitudes.
            self._jumping = False
            self._drop_work(False)
        else:
            raise RuntimeError(f"trinav lost the way from {self._start} to {self._goal}; please report this")

    def _adopt(self) -> int:
        """Takes the trail that was just found, as the route or as a detour in it."""
        trail = self._context.trail
        if self._goals is not None:
            self._last = self._lasts[trail.stops.items[trail.stops.size - 1]]
        if self._stops is not None:
            detour = trail.every_stop(self._move_costs.layout.width)
            self._stops = without_loops(
                self._stops[: self._gap_from] + detour + self._stops[self._gap_to + 1 :]
            )
        elif self._restarts >= _MOST_RESTARTS:
            self._stops = trail.every_stop(self._move_costs.layout.width)
        if self._astar is not None:
            self._context.take_back(self._astar)
        self._astar = None
        if self._is_outdated:
            return 1
        used = self._build()
        if not self._smooth:
            self._finish(self._own_builder.path(self._complete))
        return used

    def _check(self) -> int:
        """Makes the path if the route still holds after the edits, and else searches around its first break."""
        assert self._stops is not None
        move_costs = self._move_costs
        kept_last = self._last
        if not self._place_ends():
            self._finish(None)
            return 100
        if self._short_of == self._last.cell and move_costs.is_open(kept_last.cell):
            self._last, self._complete = kept_last, False
        self._stops = stops = without_loops([self._first.cell, *self._stops, self._last.cell])
        broken = first_break(move_costs, stops, self._blocked)
        if broken < 0:
            used = self._build()
            assert self._builder is not None
            # Smoothing cannot be left for later, when the route may be broken again.
            used += self._builder.smooth(1 << 40) if self._smooth else 0
            self._finish(self._builder.path(self._complete))
            return used
        self._breaks += self._broken_at != self._version
        self._broken_at = self._version
        self._gap_from = max(broken - _DETOUR, 0)
        self._gap_from += isinstance(stops[self._gap_from], Hop)
        island = move_costs.islands.of(stops[broken])
        self._gap_to, clear = len(stops) - 1, 0
        for at in range(broken + 1, len(stops)):
            stop = stops[at]
            is_usable = not isinstance(stop, Hop) and move_costs.is_open(stop) and not self._is_blocked(stop)
            clear = clear + 1 if is_usable and move_costs.islands.of(stop) == island else 0
            if clear == _DETOUR:
                self._gap_to = at
                break
        self._launch(stops[self._gap_from], stops[self._gap_to], False)
        return 8 + len(stops) // 2

    def _build(self) -> int:
        if self._stops is not None:
            self._context.trail.load(self._stops)
        self._builder = builder = self._own_builder
        return builder.trace(self._move_costs, self._context.trail, self._blocked, self._first, self._last)


def new_search() -> GridSearch:
    """One that has not been asked anything."""
    search = GridSearch.__new__(GridSearch)
    search._builder = search._stops = None
    search._own_builder = PathBuilder.__new__(PathBuilder)
    search._own_first, search._own_last = End.__new__(End), End.__new__(End)
    return search
