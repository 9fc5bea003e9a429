"""Whole queries, as steppers: where the ends stand, what can be reached, and the legs between them."""

from __future__ import annotations

import math
from dataclasses import dataclass, field
from functools import partial as bind
from itertools import chain

import numpy as np

from ..features import Link
from ..path import Path
from ..points import Point
from .codes import EXACT
from .leg import Leg, borrow_leg
from .links import LinkNet
from .router import Router
from .spot import Spot
from .stepper import STRIDE, Stepper, finish


@dataclass
class Query:
    """One question's options, and what answering it has expanded so far."""

    router: Router
    #: The links that are switched on, and that the question allows.
    links: tuple[Link, ...] = ()
    method: int = 0
    shared: bool = False
    trail: list[Point] | None = None
    expanded: int = field(default=0, init=False)

    def path(self, start: Point, goal: Point, partial: bool) -> Stepper[Path | None]:
        """What `NavMesh.find_path` gives."""
        shared_goal = goal if self.shared else None
        leg = borrow_leg(self.router, shared_goal)
        leg.trail = self.trail
        try:
            net = yield from LinkNet.of(self.router, self.links)
            stand = self.router.standing.stand
            complete = stand(leg.start, start)
            if not complete and not (partial and self.router.way_out.stand_anywhere(leg.start, start)):
                return None
            reachable = net.reachable(leg.start.islands())
            if not (stand(leg.goal, goal) and leg.goal.islands() & reachable):
                complete = False
                if not (partial and (yield from _approach(leg, leg.goal, goal, reachable))):
                    return None
            if net.arcs:
                return (
                    yield from self._by_links(net, leg, leg.start.point, leg.goal.point, complete, math.inf)
                )
            yield from self._run(leg, self.shared, math.inf)
            return leg.path(complete, False) if leg.found else None
        finally:
            leg.release(shared_goal)

    def nearest(self, start: Point, goals: list[Point]) -> Stepper[Path | None]:
        """The path to the cheapest goal. It tries them from the nearest in a straight line outward."""
        leg = borrow_leg(self.router, start)
        try:
            standing = self.router.standing
            if not standing.stand(leg.start, start):
                return None
            here = leg.start.point
            net = yield from LinkNet.of(self.router, self.links)
            places = standing.places(leg.goal, goals, None if net.arcs else leg.start)
            bounds = net.least_costs(here, np.fromiter(chain.from_iterable(places), float).reshape(-1, 2))
            best: Path | None = None
            for row in np.argsort(bounds, kind="stable").tolist():
                limit = math.inf if best is None else best.cost
                if bounds[row] >= limit:
                    break
                if net.arcs:
                    path = yield from self._by_links(net, leg, here, places[row], True, limit)
                else:
                    path = yield from self._walk(leg, here, places[row], limit)
                if path is not None and path.cost < limit:
                    best = path
            return best
        finally:
            leg.release(start)

    def joins_all(self, starts: list[Point], goal: Point) -> bool:
        """Whether the goal can be reached from each of the starts."""
        net = finish(LinkNet.of(self.router, self.links))
        spot, stand = self.router.spot, self.router.standing.stand
        wanted = spot.islands() if stand(spot, goal) else set()
        return all(stand(spot, start) and net.reachable(spot.islands()) & wanted for start in starts)

    def _by_links(
        self, net: LinkNet, leg: Leg, start: Point, goal: Point, complete: bool, limit: float
    ) -> Stepper[Path | None]:
        return net.path(start, goal, complete, limit, bind(self._walk, leg), self.method)

    def _walk(self, leg: Leg, start: Point, goal: Point, limit: float) -> Stepper[Path | None]:
        """The path between two places to stand, with no links; None may stand for one that costs over `limit`."""
        # An exact search is rooted at its goal. Running it backward lets the walks from one start share.
        backward = self.method == EXACT
        one, other = (leg.goal, leg.start) if backward else (leg.start, leg.goal)
        if not (one.put(start) and other.put(goal) and one.is_joined_to(other)):
            return None
        yield from self._run(leg, True, limit)
        return leg.path(True, backward) if leg.found else None

    def _run(self, leg: Leg, shared: bool, limit: float) -> Stepper[None]:
        before = self.expanded
        used = leg.begin(self.method, shared, limit) + 8
        while not leg.done:
            yield used
            used = leg.advance(STRIDE)
            self.expanded = before + leg.expanded
        self.expanded = before + leg.expanded
        yield used


def _approach(leg: Leg, spot: Spot, point: Point, islands: set[int]) -> Stepper[bool]:
    """Moves a spot to the place on those islands that is nearest to a point, and says if there is one."""
    leg.begin_approach(spot, point)
    while not (outcome := leg.approach(spot, islands, STRIDE)):
        yield STRIDE
    return outcome > 0
