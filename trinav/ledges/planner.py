"""Planner: from two places to a path, at once or in slices."""

from __future__ import annotations

import math
from typing import Any, NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from .._core.arguments import Point
from .._core.job import Work
from ..path import Path
from .field import Field, Label
from .graph import Graph
from .parts import Ledge
from .survey import Survey
from .trail import Trail

NEVER = float("inf")
#: The steps of a slice, where the work is sliced.
SLICE = 128
#: How often a search starts again because of edits. After that, it does so only if they have cut the way it found.
_RESTARTS = 2
#: The steps in which a new graph is to be ready: about 25 ms.
_READY = 100_000


class Wishes(NamedTuple):
    """How to search. Only agents use more than `partial`."""

    partial: bool = False
    #: As `Field` takes them.
    is_wary: bool = False
    avoided: frozenset[Any] = frozenset()
    #: The goal, if that is a shape.
    shape: BaseGeometry | None = None


def built(graph: Graph, steps: float) -> Work[None]:
    """Does the graph's work that is due now. What later edits bring is left, so that this ends."""
    while not graph.has_ledges:
        yield graph.work(steps)
    graph.catch_up()
    due = graph.queued
    while graph.served < due:
        yield graph.work(steps)


class Planner:
    """Searches one graph. Its caller holds the lock."""

    def __init__(self, graph: Graph) -> None:
        self.graph, self.survey = graph, Survey(graph)
        #: A field takes longer to make than a search does, so one is kept.
        self.idle: Field | None = None

    def improve(self, steps: float) -> int:
        """Builds the graph and then its landmarks, for about that many steps. Gives the number used."""
        used = self.graph.work(steps)
        return used + (self.survey.work(steps - used) if used < steps else 0)

    def get_ready(self) -> None:
        """Builds the graph at once, and as many landmarks as there is time for."""
        self.survey.work(_READY - self.graph.work(NEVER))
        ledges = [ledge for ledge in self.graph.ledges if ledge is not None]
        if ledges:  # one search makes the memory that they all use
            first, last = ledges[0], ledges[len(ledges) - 1]
            self.find((first.left, first.y), (last.left, last.y), Wishes(True))

    def find(self, start: Point, goal: Point, wishes: Wishes) -> Path | None:
        if not self.graph.is_built():
            self.graph.work(NEVER)
        query = Query(self, start, goal, wishes)
        while not query.is_done:
            query.advance(NEVER)
        return query.path()

    def plan(self, start: Point, goal: Point, wishes: Wishes) -> Work[Path | None]:
        """`find` in slices."""
        graph, restarts = self.graph, 0
        while True:
            version = graph.scene.version
            if not graph.is_built():
                yield from built(graph, SLICE)
            graph.catch_up()
            query = Query(self, start, goal, wishes)
            while not query.is_done:
                yield query.advance(SLICE)
            if version == graph.scene.version or (restarts >= _RESTARTS and query.holds()):
                return query.path()
            restarts += 1


class Query:
    """One search, on a graph that has caught up with its scene."""

    def __init__(self, planner: Planner, start: Point, goal: Point, wishes: Wishes) -> None:
        self._start, self._end, self._wishes = start, goal, wishes
        self._begin(planner)

    def _begin(self, planner: Planner) -> None:
        graph, start, goal, wishes = planner.graph, self._start, self._end, self._wishes
        self._planner, self._graph = planner, graph
        self._source = graph.space.ledge_under(start[0], start[1])
        self._target = graph.space.ledge_under(goal[0], goal[1])
        self._label: Label | None = None
        self._is_complete, self.is_done = True, self._source is None
        if self._source is None:
            return
        self._x = self._source.nearest(start[0])
        self._field, planner.idle = planner.idle or Field(graph), None
        goals = [] if wishes.shape is None else ranges_at(graph, wishes.shape)
        if not goals and self._target is not None:
            goals = [(self._target, self._target.nearest(goal[0]), self._target.nearest(goal[0]))]
        self._aim(goals)

    def advance(self, steps: float) -> int:
        """Gives the steps used."""
        graph, source, target = self._graph, self._source, self._target
        assert source is not None
        used = self._field.advance(steps, source, self._x)
        if self._field.knows(source, self._x):
            self._label = self._field.best(source, self._x)
            if self._label is None and self._is_complete and self._wishes.partial and source.number >= 0:
                # The goal is the ground under it, if there is any.
                if target is not None:
                    self._end = graph.space.place_on(target, self._end[0], self._end[1])
                reached = graph.reached_from(source, False, self._wishes.avoided or None)
                near = graph.nearest_of(reached, self._end[0], self._end[1]) or source
                self._is_complete = False
                self._aim([(near, near.nearest(self._end[0]), near.nearest(self._end[0]))])
                return used + len(reached)
            self.is_done, self._planner.idle = True, self._field
        return used + self._planner.survey.earn(used)

    def holds(self) -> bool:
        """Whether the first move of its way is still there. An agent checks each later one as it comes to it."""
        self._graph.catch_up()
        label = self._label
        return label is None or (
            label.ledge.number >= 0 and (label.transit is None or self._graph.still_has(label.transit))
        )

    def path(self) -> Path | None:
        label, space = self._label, self._graph.space
        if label is None:
            return None
        last = label
        while last.onward is not None:
            last = last.onward
        first = space.place_on(label.ledge, self._start[0], self._start[1])
        end_y = space.place_on(last.ledge, self._end[0], self._end[1])[1]
        return Trail(self._graph, label, first, end_y).path(self._is_complete)

    def _aim(self, goals: list[tuple[Ledge, float, float]]) -> None:
        assert self._source is not None
        field, landmarks = self._field, self._planner.survey.landmarks()
        field.clear(self._wishes.is_wary, self._wishes.avoided, self._graph.rows)
        for ledge, left, right in goals:
            if field.head_for(self._source, self._x, ledge, left, landmarks if len(goals) == 1 else None):
                field.add_goal(ledge, left, right)


def ranges_at(graph: Graph, shape: BaseGeometry) -> list[tuple[Ledge, float, float]]:
    """Where a body stands in a shape, or else touches it."""
    physique = graph.physique
    wide, tall = physique.half_width + 2 * physique.lip, physique.half_height + 2 * physique.lip
    left, top, right, bottom = shape.bounds
    ranges = []
    for block in graph.space.near(left - wide, top - tall, right + wide, bottom + tall):
        for ledge in block.ledges:
            level = shapely.box(ledge.left - wide, ledge.y - tall, ledge.right + wide, ledge.y + tall)
            for part in shapely.get_parts(shape.intersection(level)):
                low, _, high, _ = part.bounds
                if not math.isnan(low):
                    ranges.append((ledge, ledge.nearest(low), ledge.nearest(high)))
    return ranges
