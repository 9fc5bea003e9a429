"""LinkSearch: A* over the links' ends. The walks between them are ordinary searches, made only when needed."""

from __future__ import annotations

import heapq
import itertools
import math
from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeAlias

import numpy as np

from .._core.arguments import Point
from .._core.lru import keep
from .._core.stepper import Stepper
from ..features import Link
from ..path import Path, make_path
from ..scene.link_graph import LinkGraph
from .context import SearchContext
from .data.lattice import Array

#: Finds the path between two places with no links. It may give None for one that costs more than a limit.
Walk: TypeAlias = Callable[[Point, Point, float], Stepper[Path | None]]

_START = _GOAL = -1


class End(NamedTuple):
    """Where a body stands at one end of a link."""

    point: Point
    islands: set[int]


class LinkSearch:
    """The links of one context, as its mesh is now."""

    def __init__(self, context: SearchContext, graph: LinkGraph[End]) -> None:
        self.arcs = arcs = graph.arcs
        self.reachable = graph.reachable
        self._context = context
        self._entrances = np.reshape([arc.entrance.point for arc in arcs], (-1, 2))
        self._exits = np.reshape([arc.exit.point for arc in arcs], (-1, 2))
        self._costs = np.array([arc.link.cost for arc in arcs])
        self._walks: dict[tuple[int, int, int], Path | None] = {}

    @classmethod
    def of(cls, context: SearchContext, links: tuple[Link, ...]) -> Stepper[LinkSearch]:
        """The search over those links, which the context keeps until its mesh changes."""
        if context.link_cache is None or context.link_cache[0] != context.filtered.version:
            context.link_cache = context.filtered.version, {}
        searches: dict[tuple[Link, ...], LinkSearch] = context.link_cache[1]
        if (link_search := searches.get(links)) is None:
            location, snap = context.location, context.nearest_point.snap
            graph: LinkGraph[End] = LinkGraph(
                lambda point: End(location.point, location.islands()) if snap(location, point) else None,
                lambda end: end.islands,
            )
            for link in links:
                graph.add(link)
                yield 16
            link_search = cls(context, graph)
            keep(searches, links, link_search, 4)
        return link_search

    def least_costs(self, start: Point, goals: Array) -> Array:
        """For each goal, a cost that no path to it from `start` is below."""
        straight = self._straight(start, goals)
        if not self.arcs:
            return straight
        return np.asarray(np.minimum(straight, (self._straight(start, self._entrances) + self._costs).min()))

    def path(
        self, start: Point, goal: Point, complete: bool, limit: float, walk: Walk, method: int
    ) -> Stepper[Path | None]:
        """The cheapest path, or None if there is none under `limit`.

        A node is the exit of an arc. A walk to another is queued at the cost of a straight line, and is
        walked, and queued again at its real cost, only if that gets to the front.
        """
        last_legs = self._straight(goal, self._exits)
        onward = self._costs + np.minimum(last_legs, (self._costs + last_legs).min())
        came: dict[int, tuple[int, Path]] = {}
        tickets = itertools.count()
        # Each entry: bound on the whole cost, ticket, cost so far, from, to, and the walk once it is known.
        queue: list[tuple[float, int, float, int, int, Path | None]] = []

        steps: dict[int, Iterator[tuple[float, int]]] = {}  # from each node, the lowest bound first

        def queue_next(node: int, cost: float) -> None:
            for bound, target in steps[node]:
                if target not in came:
                    heapq.heappush(queue, (bound, next(tickets), cost, node, target, None))
                    break

        def spread(node: int, cost: float) -> None:
            here = start if node == _START else self.arcs[node].exit.point
            direct = math.dist(here, goal) * self._context.filtered.least_weight
            steps[node] = _in_order(
                cost + np.append(direct, self._straight(here, self._entrances) + onward), limit
            )
            queue_next(node, cost)

        spread(_START, 0.0)
        while queue and queue[0][0] <= limit:
            _, _, cost, node, target, leg = heapq.heappop(queue)
            yield 8
            if leg is None:
                queue_next(node, cost)
            if target in came:
                continue
            if leg is None:
                leg = yield from self._leg(start, goal, node, target, limit - cost, walk, method)
                if leg is not None:
                    bound = cost + leg.cost + (0.0 if target == _GOAL else float(onward[target]))
                    limit = min(limit, bound) if target == _GOAL else limit
                    heapq.heappush(queue, (bound, -next(tickets), cost + leg.cost, node, target, leg))
                continue
            came[target] = node, leg
            if target == _GOAL:
                return self._join(came, cost, complete)
            spread(target, cost + self.arcs[target].link.cost)
            yield 96 + len(self.arcs) // 16
        return None

    def _leg(
        self, start: Point, goal: Point, node: int, target: int, limit: float, walk: Walk, method: int
    ) -> Stepper[Path | None]:
        here = start if node == _START else self.arcs[node].exit.point
        there = goal if target == _GOAL else self.arcs[target].entrance.point
        if node == _START or target == _GOAL:
            return (yield from walk(here, there, limit))
        if (method, node, target) not in self._walks:
            self._walks[method, node, target] = yield from walk(here, there, math.inf)
        return self._walks[method, node, target]

    def _join(self, came: dict[int, tuple[int, Path]], cost: float, complete: bool) -> Path:
        node, leg = came[_GOAL]
        stages: list[tuple[Path, Link | None]] = [(leg, None)]
        while node != _START:
            link = self.arcs[node].link
            node, leg = came[node]
            stages.append((leg, link))
        points: list[Point] = []
        links = {}
        for leg, next_link in reversed(stages):
            points += leg._found if leg.length or len(stages) == 1 else leg._found[:1]
            if next_link is not None:
                links[len(points) - 1] = next_link
        return make_path(
            points, sum(leg.length for leg, _ in stages), cost, complete, links or None, self._context.tracer
        )

    def _straight(self, point: Point, others: Array) -> Array:
        return np.asarray(
            np.sqrt((others[:, 0] - point[0]) ** 2 + (others[:, 1] - point[1]) ** 2)
            * self._context.filtered.least_weight
        )


def _in_order(bounds: Array, limit: float) -> Iterator[tuple[float, int]]:
    """The bounds under a limit, lowest first, each with its target. The first is the goal's, then each arc's.

    Few are ever asked for, so they are picked one at a time and not sorted.
    """
    while bounds[row := int(bounds.argmin())] < limit:
        yield float(bounds[row]), row + _GOAL
        bounds[row] = math.inf
