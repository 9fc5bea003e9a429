"""Direct queries under a filter whose context would take long to make.

Each is asked of an excerpt around its points. The answer tells how far away the floor could matter to it, and if
that is beyond the excerpt, it is asked again of a larger one, and at last of the whole floor.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from itertools import pairwise
from typing import TypeVar

import numpy as np

from .._core.arguments import Point
from .._core.job import finish
from ..features import Link
from ..geometry.boxes import area_of, box_around, holds, padded, united
from ..geometry.parts import Bounds
from ..path import Path
from ..scene.query_filter import QueryFilter
from .areas.reach import Reach
from .context import SearchContext
from .context_cache import ContextCache
from .floors import EVERYWHERE
from .planner import Planner

_Answer = TypeVar("_Answer")

#: The first excerpt is for a path that costs this many times the straight line's length.
_USUAL_COST = 1.3


class LocalQueries:
    """The caller holds the scene's lock."""

    def __init__(self, contexts: ContextCache, query_filter: QueryFilter) -> None:
        self._contexts, self._filter = contexts, query_filter
        self._floors = contexts.floors()
        scene = self._floors.scene
        self._links: tuple[Link, ...] = scene.links_on if query_filter.links else ()
        self._least_weight = min(scene.weights(query_filter))

    def path(self, start: Point, goal: Point, partial: bool, method: int) -> Path | None:
        """What `NavMesh.find_path` gives."""

        def extent(context: SearchContext, path: Path | None) -> Bounds:
            box = box_around([start, goal])
            if path is not None:
                box = united(box, self._ways(path[0], path[-1], path.cost))
            if path is None or not path.complete:
                box = united(box, self._why_incomplete(context, start, goal, partial, path))
            return box

        return self._answer(
            [start, goal],
            self._ellipse(start, goal, _USUAL_COST * math.dist(start, goal)),
            lambda context: finish(Planner(context, self._links, method).path(start, goal, partial)),
            extent,
        )

    def nearest(self, start: Point, goals: list[Point]) -> Path | None:
        """What `NavMesh.find_nearest` gives."""
        distance = min([math.dist(start, goal) for goal in goals], default=0.0)
        return self._answer(
            [start, *goals],
            box_around([start], _USUAL_COST * distance / self._least_weight),
            lambda context: finish(Planner(context, self._links, 0, True).nearest(start, goals)),
            lambda _, path: EVERYWHERE if path is None else self._within_cost(path[0], path.cost),
        )

    def way_out(self, point: Point) -> list[Point] | None:
        """What `WayOut.find` gives."""

        def ask(context: SearchContext) -> list[Point] | None:
            return context.way_out.find(context.location, point)  # type: ignore[no-any-return]

        return self._answer([point], box_around([point]), ask, lambda _, way: _within_length(way))

    def area(self, start: Point, cost: float) -> object:
        """What `World.reachable_area` gives."""
        box = self._within_cost(start, cost)
        return self._answer(
            [start],
            box,
            lambda context: Reach(context.nearest_point).area(start, cost, self._links),
            lambda *_: box,
        )

    def _answer(
        self,
        points: list[Point],
        box: Bounds,
        ask: Callable[[SearchContext], _Answer],
        extent: Callable[[SearchContext, _Answer], Bounds],
    ) -> _Answer:
        """`points` are the query's own, and `extent` gives the box that an answer depends on."""
        self._contexts.want(self._filter)
        while (window := self._floors.window(box)) is not None:
            ends = [end for link in self._links_at(window) for end in (link.a, link.b)]
            context = self._contexts.local_context(self._filter, window, points + ends)
            answer = ask(context)
            needed = extent(context, answer)
            if holds(window, needed):
                return answer
            box = self._floors.wider(window, needed)
        return ask(self._contexts.context(self._filter, False))

    def _why_incomplete(
        self, context: SearchContext, start: Point, goal: Point, partial: bool, path: Path | None
    ) -> Bounds:
        """The box that shows that no path gets nearer to the goal."""
        location, snap = context.location, context.nearest_point.snap
        box = box_around([start])
        if snap(location, goal):
            goal = location.point
        elif not partial:
            return box
        if not snap(location, start):
            if not partial:
                return box
            box = _within_length(context.way_out.find(location, start))
            if path is None:
                return EVERYWHERE
        context.links.switch_on(self._links)
        reached = context.links.reachable(location.islands())
        # Either all that the start leads to is within the excerpt, or all other floor as near to the goal is.
        near = box_around([goal], (0.0 if path is None else math.dist(goal, path[-1])) + self._floors.reach)
        filtered = context.filtered
        others = {
            filtered.island(each) for each in filtered.mesh.triangles_at(near) if filtered.is_open(each)
        }
        own, beside = _box_of(context, reached, box), _box_of(context, others - reached, near)
        proofs = [self._with_links(own, 0.0), EVERYWHERE if self._links_at(beside) else united(box, beside)]
        return min(proofs, key=area_of)

    def _ways(self, start: Point, goal: Point, cost: float) -> Bounds:
        """A box that holds all ways between two points at up to that cost."""
        if self._links_at(box_around([start], cost / self._least_weight)):
            return self._within_cost(start, cost)
        return self._ellipse(start, goal, cost)

    def _ellipse(self, start: Point, goal: Point, cost: float) -> Bounds:
        """The same for ways on foot."""
        (ax, ay), (bx, by), length = start, goal, cost / self._least_weight
        width, height = (math.sqrt(max(length * length - side * side, 0.0)) for side in (by - ay, bx - ax))
        return ((ax + bx - width) / 2, (ay + by - height) / 2, (ax + bx + width) / 2, (ay + by + height) / 2)

    def _within_cost(self, start: Point, cost: float) -> Bounds:
        """A box that holds all ways from a point at up to that cost."""
        length = cost / self._least_weight
        return self._with_links(box_around([start], length), length)

    def _with_links(self, box: Bounds, length: float) -> Bounds:
        """The box, widened to hold all that is within that length of the links that can be reached from it."""
        count = 0
        while len(links := self._links_at(box)) > count:
            count = len(links)
            box = united(box, box_around([end for link in links for end in (link.a, link.b)], length))
        return box

    def _links_at(self, box: Bounds) -> list[Link]:
        box = padded(box, 2.0 * self._floors.reach)  # a body may stand that far from a link's end
        return [link for link in self._links if holds(box, link.a * 2) or holds(box, link.b * 2)]


def _within_length(way: list[Point] | None) -> Bounds:
    """A box that holds all ways from the same start that are no longer."""
    return EVERYWHERE if way is None else box_around(way[:1], sum(math.dist(*leg) for leg in pairwise(way)))


def _box_of(context: SearchContext, islands: set[int], box: Bounds) -> Bounds:
    """The box, widened to hold those islands."""
    if not islands:
        return box
    mesh = context.filtered.mesh
    is_on = np.isin(np.asarray(context.filtered.islands())[: len(mesh.kind)], list(islands))
    points = np.reshape(mesh.pixels, (-1, 2))[np.reshape(mesh.origin, (-1, 3))[is_on].ravel()]
    return united(box, (*points.min(axis=0).tolist(), *points.max(axis=0).tolist()))
