"""Whole queries, as steppers: where the ends stand, what can be reached, and the legs between them."""

from __future__ import annotations

import math
from dataclasses import dataclass, field
from functools import partial as bind
from itertools import chain

import numpy as np

from .._core.arguments import Point
from .._core.stepper import STRIDE, Stepper, finish
from ..features import Link
from ..path import Path
from .context import SearchContext
from .data.codes import EXACT
from .dispatch import Dispatcher, borrow_dispatcher
from .link_search import LinkSearch
from .query.point_location import Location


@dataclass
class Planner:
    """One question's options, and what answering it has expanded so far."""

    context: SearchContext
    #: The links that are switched on, and that the question allows.
    links: tuple[Link, ...] = ()
    method: int = 0
    shared: bool = False
    explored_points: list[Point] | None = None
    expanded: int = field(default=0, init=False)

    def path(self, start: Point, goal: Point, partial: bool) -> Stepper[Path | None]:
        """What `NavMesh.find_path` gives."""
        shared_goal = goal if self.shared else None
        dispatcher = borrow_dispatcher(self.context, shared_goal)
        dispatcher.explored_points = self.explored_points
        try:
            link_search = yield from LinkSearch.of(self.context, self.links)
            snap = self.context.nearest_point.snap
            complete = snap(dispatcher.start, start)
            if not complete and not (partial and self.context.way_out.snap_anywhere(dispatcher.start, start)):
                return None
            reachable = link_search.reachable(dispatcher.start.islands())
            if not (snap(dispatcher.goal, goal) and dispatcher.goal.islands() & reachable):
                complete = False
                if not (partial and (yield from _approach(dispatcher, dispatcher.goal, goal, reachable))):
                    return None
            if link_search.arcs:
                return (
                    yield from self._by_links(
                        link_search,
                        dispatcher,
                        dispatcher.start.point,
                        dispatcher.goal.point,
                        complete,
                        math.inf,
                    )
                )
            yield from self._run(dispatcher, self.shared, math.inf)
            return dispatcher.path(complete, False) if dispatcher.found else None
        finally:
            dispatcher.release(shared_goal)

    def nearest(self, start: Point, goals: list[Point]) -> Stepper[Path | None]:
        """The path to the cheapest goal. It tries them from the nearest in a straight line outward."""
        dispatcher = borrow_dispatcher(self.context, start)
        try:
            nearest_point = self.context.nearest_point
            if not nearest_point.snap(dispatcher.start, start):
                return None
            here = dispatcher.start.point
            link_search = yield from LinkSearch.of(self.context, self.links)
            places = nearest_point.places(
                dispatcher.goal, goals, None if link_search.arcs else dispatcher.start
            )
            bounds = link_search.least_costs(
                here, np.fromiter(chain.from_iterable(places), float).reshape(-1, 2)
            )
            best: Path | None = None
            for row in np.argsort(bounds, kind="stable").tolist():
                limit = math.inf if best is None else best.cost
                if bounds[row] >= limit:
                    break
                if link_search.arcs:
                    path = yield from self._by_links(link_search, dispatcher, here, places[row], True, limit)
                else:
                    path = yield from self._walk(dispatcher, here, places[row], limit)
                if path is not None and path.cost < limit:
                    best = path
            return best
        finally:
            dispatcher.release(start)

    def joins(self, starts: list[Point], goal: Point) -> list[bool]:
        """For each start, whether the goal can be reached from it."""
        link_search = finish(LinkSearch.of(self.context, self.links))
        location, snap = self.context.location, self.context.nearest_point.snap
        wanted = location.islands() if snap(location, goal) else set()
        return [
            snap(location, start) and bool(link_search.reachable(location.islands()) & wanted)
            for start in starts
        ]

    def _by_links(
        self,
        link_search: LinkSearch,
        dispatcher: Dispatcher,
        start: Point,
        goal: Point,
        complete: bool,
        limit: float,
    ) -> Stepper[Path | None]:
        return link_search.path(start, goal, complete, limit, bind(self._walk, dispatcher), self.method)

    def _walk(self, dispatcher: Dispatcher, start: Point, goal: Point, limit: float) -> Stepper[Path | None]:
        """The path between two places to stand, with no links; None may stand for one that costs over `limit`."""
        # An exact search is rooted at its goal. Running it backward lets the walks from one start share.
        backward = self.method == EXACT
        one, other = (dispatcher.goal, dispatcher.start) if backward else (dispatcher.start, dispatcher.goal)
        if not (one.put(start) and other.put(goal) and one.is_joined_to(other)):
            return None
        yield from self._run(dispatcher, True, limit)
        return dispatcher.path(True, backward) if dispatcher.found else None

    def _run(self, dispatcher: Dispatcher, shared: bool, limit: float) -> Stepper[None]:
        before = self.expanded
        used = dispatcher.begin(self.method, shared, limit) + 8
        while not dispatcher.done:
            yield used
            used = dispatcher.advance(STRIDE)
            self.expanded = before + dispatcher.expanded
        self.expanded = before + dispatcher.expanded
        yield used


def _approach(dispatcher: Dispatcher, location: Location, point: Point, islands: set[int]) -> Stepper[bool]:
    """Moves a location to the place on those islands that is nearest to a point, and says if there is one."""
    dispatcher.begin_approach(location, point)
    while not (outcome := dispatcher.approach(location, islands, STRIDE)):
        yield STRIDE
    return outcome > 0
