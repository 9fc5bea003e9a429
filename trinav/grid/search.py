"""GridSearch: one query, from its ends to its path, in steps that can stop and resume."""

from __future__ import annotations

from ..path import Path
from ..points import Point, as_number
from .ends import End
from .frontier import Frontier, Heuristic
from .route import Route
from .rules import Rules
from .workshop import Flood, Workshop


class GridSearch:
    """A query on a Grid, as `Grid.search` gives it. If the world is edited meanwhile, it starts afresh.

    Attributes:
        done: Whether `path` holds the answer.
        path: What `find_path` would give.
        expanded: How many nodes the search has expanded.
        restarts: How often an edit has made it start afresh.
    """

    done: bool
    path: Path | None
    expanded: int
    restarts: int

    # What was asked.
    workshop: Workshop
    start: Point
    goal: Point
    weights: tuple[float, ...] | None
    estimate: int
    heuristic: Heuristic | None
    partial: bool
    jumping: bool
    smooth: bool
    links: bool
    shared: bool
    record: list[int] | None

    # How far it has got. None of it holds unless `version` is the workshop's.
    version: int
    rules: Rules
    first: End
    last: End
    complete: bool
    frontier: Frontier | None
    flood: Flood | None
    route: Route | None

    def advance(self, steps: int) -> int:
        """Works until it is done or has used about `steps` steps, and gives the number that it used."""
        allowed = int(as_number(min(steps, 1e12), "steps", 0))
        with self.workshop.lock:
            return self.run(allowed)

    def explored(self) -> list[Point]:
        """Where the expanded nodes lie, in order. Empty unless the search was made with `record=True`."""
        return [self.rules.board.centre(cell) for cell in self.record] if self.record else []

    def close(self) -> None:
        """Gives up an unfinished search, and hands its scratch memory back."""
        with self.workshop.lock:
            self._drop_work()

    def __repr__(self) -> str:
        state = "searching" if not self.done else "no path" if self.path is None else "found"
        return f"<GridSearch {self.start} to {self.goal}, {state}, {self.expanded} nodes expanded>"

    def run(self, steps: int) -> int:
        """`advance`, for a caller that holds the lock."""
        used = 0
        try:
            while not self.done and used < steps:
                if self.version != self.workshop.version:
                    used += self._begin()
                elif self.route is None:
                    used += self._search(steps - used)
                elif self.smooth and not self.route.is_smooth():
                    used += self.route.smooth(steps - used)
                else:
                    used += 1
                    self.path = self.route.path(self.complete)
                    self.done = True
                    self._drop_work()
        except BaseException:
            if self.flood is not None:  # it may have stopped half way through a cell
                self.workshop.restart_searches()
            self._drop_work()
            raise
        return used

    def _drop_work(self) -> None:
        if self.frontier is not None:
            self.workshop.take_back(self.frontier)
        self.frontier = self.flood = self.route = None
        self.version = -1

    def _begin(self) -> int:
        workshop = self.workshop
        self.restarts += self.version >= 0
        self._drop_work()
        self.rules = rules = workshop.usual if self.weights is None else workshop.rules(self.weights)
        self.version = workshop.version
        self.expanded = 0
        if self.record is not None:
            self.record = []
        linked = self.links and rules.has_links
        if linked:
            rules.update_hops()
        began = rules.walls.work
        self.done = not self._place_ends(linked)
        used = 4 + (rules.walls.work - began) // 12
        if self.done:
            return used
        if not self.complete:
            used += 100
        first, last = self.first, self.last
        if self.shared and self.record is None:
            self.flood = workshop.flood(rules, last.cell, linked)
            if self._floods(self.flood, linked):
                return used
        self.frontier = frontier = workshop.lend()
        frontier.reset(rules, rules.leaving if linked else None, self.jumping)
        frontier.record = self.record
        frontier.aim(last.cell)
        frontier.guide(self.estimate, self.heuristic)
        frontier.start(first.cell)
        return used

    def _place_ends(self, linked: bool) -> bool:
        """Finds `first` and `last`, and gives whether there is a way between them."""
        rules = self.rules
        if not rules.islands.size:
            return False
        first, last = rules.ends.place(self.start, self.goal), rules.ends.place(self.goal, self.start)
        self.complete = first is not None and last is not None
        if not self.complete and not self.partial:
            return False
        if first is None:
            first = self._nearest(self.start, None)
            if first is None:
                return False
        island = rules.islands.of(first.cell)
        if last is None or rules.islands.of(last.cell) != island:
            reach = rules.ground.links.reach(island) if linked else {island}
            if last is None or rules.islands.of(last.cell) not in reach:
                self.complete = False
                last = self._nearest(self.goal, reach) if self.partial else None
                if last is None:
                    return False
        self.first, self.last = first, last
        return True

    def _nearest(self, point: Point, among: set[int] | None) -> End | None:
        rules = self.rules
        cell = rules.islands.nearest(rules.board.cell_x(point[0]), rules.board.cell_y(point[1]), among)
        return rules.ends.centre(cell) if cell >= 0 else None

    def _floods(self, flood: Flood, linked: bool) -> bool:
        """Whether to use the flood, which takes about a step for each cell nearer than the start."""
        if flood.frontier is None:
            across, down = self.first.x - self.last.x, self.first.y - self.last.y
            if flood.spent < min(self.rules.islands.size, 8 * (across * across + down * down) + 1000):
                return False
            frontier = self.workshop.lend()
            frontier.reset(self.rules, self.rules.arriving if linked else None, False)
            frontier.start(self.last.cell)
            flood.frontier = frontier
        return True

    def _search(self, steps: int) -> int:
        forward = self.frontier is None  # a flood's parents lead from the start to the goal
        if self.frontier is not None:
            frontier, near, far = self.frontier, self.last, self.first
        else:
            assert self.flood is not None
            assert self.flood.frontier is not None
            frontier, near, far = self.flood.frontier, self.first, self.last
            frontier.aim(near.cell)
        before = frontier.expanded
        used = frontier.advance(steps)
        self.expanded += frontier.expanded - before
        if self.flood is not None:
            self.flood.spent += used
        if frontier.is_settled(near.cell):
            route = Route(self.rules, near)
            used += route.trace(frontier, near.cell, forward)
            route.close(far)
            if not forward:
                route.reverse()
            self.route = route
        elif not frontier.heap.size:
            if not frontier.jumping:
                raise RuntimeError(
                    f"trinav lost the way from {self.start} to {self.goal}; please report this"
                )
            # Jumps rely on telling costs apart, which rounding undoes where they differ by many magnitudes.
            self.jumping = False
            self._drop_work()
        return used


def new_search(workshop: Workshop, start: Point, goal: Point) -> GridSearch:
    """A search that has done nothing. The caller fills in the rest of what was asked."""
    search = GridSearch.__new__(GridSearch)
    search.workshop, search.start, search.goal = workshop, start, goal
    search.done = search.shared = False
    search.path = search.record = search.frontier = None
    search.expanded = search.restarts = 0
    search.version = -1
    return search
