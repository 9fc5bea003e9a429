"""Whole queries, as sliced work: where the ends stand, what can be reached, and the legs between them."""

from __future__ import annotations

import itertools
import math

import numpy as np

from .._core.arguments import Point
from .._core.job import STRIDE, Work
from .._core.moments import NEVER
from ..features import Link
from ..path import Path
from .context import SearchContext
from .data import codes
from .dispatch import Dispatcher, borrow_dispatcher
from .query.point_location import Location
from .steiner_search import join_walks
from .terrain.link_table import LinkTable

EXACT, PROVISIONAL = codes.EXACT, codes.PROVISIONAL


class Planner:
    """One question's options, and what answering it has expanded so far."""

    def __init__(
        self, context: SearchContext, links: tuple[Link, ...], method: int = 0, shared: bool = False
    ) -> None:
        self.context = context
        #: The links that are switched on, and that the question allows.
        self.links = links
        self.method = method
        self.shared = shared
        self.explored_points: list[Point] | None = None
        #: The moment since which somebody has waited for the answer, if the work is sliced.
        self.asked = NEVER
        #: For the methods by triangles: the exact path, whose links they take. It is found if it is not given.
        self.route: Path | None = None
        self.expanded = 0
        self._dispatcher: Dispatcher | None = None  # while it searches
        self._mesh_version = -1

    def carry_on(self, links: tuple[Link, ...]) -> bool:
        """Readies `path` to go on after an edit, or says that it cannot. Its answer must then be checked."""
        before, self._mesh_version = self._mesh_version, self.context.filtered.version
        if self._dispatcher is None or (links and not self.links):
            return False
        return self._dispatcher.carry_on(before == self._mesh_version)

    def path(self, start: Point, goal: Point, partial: bool) -> Work[Path | None]:
        """What `NavMesh.find_path` gives."""
        work = self._path(start, goal, partial)
        if self.context.queries is not None:
            self.context.queries.add(work)
        return work

    def _path(self, start: Point, goal: Point, partial: bool) -> Work[Path | None]:
        shared_goal = goal if self.shared else None
        dispatcher = borrow_dispatcher(self.context, shared_goal)
        dispatcher.explored_points = self.explored_points
        dispatcher.asked = self.asked
        try:
            complete = self._snap(dispatcher.start, start)
            if not complete and not (partial and self.context.way_out.find(dispatcher.start, start)):
                return None
            if not (self._snap(dispatcher.goal, goal) and self._joins(dispatcher.start, dispatcher.goal)):
                complete = False
                reachable = self._reachable(dispatcher.start)
                if not (partial and (yield from _approach(dispatcher, dispatcher.goal, goal, reachable))):
                    return None
            if self.method == PROVISIONAL:
                return (yield from self._provisional(dispatcher, complete))
            if self.links and self.method != EXACT:
                return (yield from self._by_links(dispatcher, complete))
            yield from self._run(dispatcher, self.method, self.shared, math.inf, -1 if self.links else 0)
            return dispatcher.path(complete, False) if dispatcher.found else None
        finally:
            dispatcher.release(shared_goal)

    def nearest(self, start: Point, goals: list[Point]) -> Work[Path | None]:
        """The path to the cheapest goal. It tries them from the nearest in a straight line outward."""
        dispatcher = borrow_dispatcher(self.context, start)
        # An exact search is rooted at its goal. Running it backward lets the searches from one start share.
        here, there = dispatcher.goal, dispatcher.start
        try:
            nearest_point = self.context.nearest_point
            if not nearest_point.snap(here, start):
                return None
            places = nearest_point.places(there, goals, None if self.links else here)
            offsets = np.fromiter(itertools.chain.from_iterable(places), float).reshape(-1, 2) - here.point
            bounds = np.sqrt(offsets[:, 0] ** 2 + offsets[:, 1] ** 2) * self.context.filtered.least_weight
            by_links = self._link_table().cost_of_shortcut(here) if self.links else math.inf
            best: Path | None = None
            for row in np.argsort(bounds, kind="stable").tolist():
                limit = math.inf if best is None else best.cost
                if min(bounds[row], by_links) >= limit:
                    break
                if there.put(places[row]) and self._joins(here, there):
                    yield from self._run(dispatcher, EXACT, True, limit, 1 if self.links else 0)
                    path = dispatcher.path(True, True) if dispatcher.found else None
                    if path is not None and path.cost < limit:
                        best = path
            return best
        finally:
            dispatcher.release(start)

    def joins(self, starts: list[Point], goal: Point) -> list[bool]:
        """For each start, whether the goal can be reached from it."""
        location = self.context.location
        wanted = location.islands() if self._snap(location, goal) else set()
        return [self._snap(location, start) and bool(self._reachable(location) & wanted) for start in starts]

    def _snap(self, location: Location, point: Point) -> bool:
        return self.context.nearest_point.snap(location, point)

    def _link_table(self) -> LinkTable:
        self.context.links.switch_on(self.links)
        return self.context.links

    def _reachable(self, start: Location) -> set[int]:
        return self._link_table().reachable(start.islands()) if self.links else start.islands()

    def _joins(self, start: Location, goal: Location) -> bool:
        return start.is_joined_to(goal) or bool(self._reachable(start) & goal.islands())

    def _provisional(self, dispatcher: Dispatcher, complete: bool) -> Work[Path | None]:
        """It runs backward, which roots it at the start, so that it may stop part of the way."""
        start, goal = dispatcher.start.point, dispatcher.goal.point
        if not (dispatcher.goal.put(start) and dispatcher.start.put(goal)):
            return None
        if not self._joins(dispatcher.goal, dispatcher.start):
            return None
        yield from self._run(dispatcher, PROVISIONAL, False, math.inf, 1 if self.links else 0)
        return (
            dispatcher.path(complete and dispatcher.start.point == goal, True) if dispatcher.found else None
        )

    def _by_links(self, dispatcher: Dispatcher, complete: bool) -> Work[Path | None]:
        """Takes the links of the exact path, and finds each walk between them by the question's method."""
        if self.route is None:
            dispatcher.explored_points = None
            yield from self._run(dispatcher, EXACT, False, math.inf, -1)
            if not dispatcher.found:
                return None
            dispatcher.explored_points = self.explored_points
            self.route = dispatcher.path(True, False)
        route = self.route
        breaks = sorted(route.links)
        walks = []
        for before, last in itertools.pairwise([-1, *breaks, len(route._found) - 1]):
            start, goal = dispatcher.start, dispatcher.goal
            if not (
                start.put(route._found[before + 1])
                and goal.put(route._found[last])
                and start.is_joined_to(goal)
            ):
                return None
            yield from self._run(dispatcher, self.method, False, math.inf, 0)
            walks.append(dispatcher.path(True, False))
        return join_walks(walks, [route.links[index] for index in breaks], complete, self.context.tracer)

    def _run(self, dispatcher: Dispatcher, method: int, shared: bool, limit: float, way: int) -> Work[None]:
        before = self.expanded
        if way:
            self._link_table()
        used = dispatcher.begin(method, shared, limit, way) + 8 + self.context.unpaid_steps
        self.context.unpaid_steps = 0
        self._dispatcher, self._mesh_version = dispatcher, self.context.filtered.version
        while not dispatcher.done:
            yield used
            used = dispatcher.advance(STRIDE)
            self.expanded = before + dispatcher.expanded
        self._dispatcher = None
        self.expanded = before + dispatcher.expanded
        yield used


def _approach(dispatcher: Dispatcher, location: Location, point: Point, islands: set[int]) -> Work[bool]:
    """Moves a location to the place on those islands that is nearest to a point, and says if there is one."""
    dispatcher.begin_approach(location, point)
    while not (outcome := dispatcher.approach(location, islands, STRIDE)):
        yield STRIDE
    return outcome > 0
