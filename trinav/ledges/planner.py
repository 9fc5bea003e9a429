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
from .kinds import Matter
from .parts import Ledge
from .trail import Trail

#: The steps of a slice, where the work is sliced.
SLICE = 128
#: How often a search starts again because of edits. After that, it does so only if they have cut the way it found.
_RESTARTS = 2
_RUNG = int(Matter.RUNG)


class Wishes(NamedTuple):
    """How to search. Only agents use more than `partial`."""

    partial: bool = False
    #: As `Field` takes them.
    is_wary: bool = False
    avoided: frozenset[Any] = frozenset()
    #: The goal, if that is a shape.
    shape: BaseGeometry | None = None


def place_on(ledge: Ledge, x: float, y: float, rung_gap: float) -> Point:
    """Where on a ledge a point means. On a ladder, that may be between two rungs."""
    x = ledge.nearest(x)
    return (x, y if ledge.matter == _RUNG and abs(y - ledge.y) <= 0.5 * rung_gap else ledge.y_at(x))


def built(graph: Graph, steps: float) -> Work[None]:
    """Does the graph's work that is due now. What later edits bring is left, so that this ends."""
    while not graph.has_ledges:
        yield graph.work(steps)
    graph.catch_up()
    due = graph.queued
    while graph.served < due:
        yield graph.work(steps)


def plan(graph: Graph, start: Point, goal: Point, wishes: Wishes, steps: float) -> Work[Path | None]:
    """It yields after about `steps` steps."""
    restarts = 0
    while True:
        version = graph.scene.version
        yield from built(graph, steps)
        graph.catch_up()
        source = graph.space.ledge_under(*start)
        if source is None:
            return None
        target = graph.space.ledge_under(*goal)
        goals = [] if wishes.shape is None else ranges_at(graph, wishes.shape)
        if not goals and target is not None:
            goals = [(target, target.nearest(goal[0]), target.nearest(goal[0]))]
        x, end = source.nearest(start[0]), goal
        label = yield from _search(graph, source, x, goals, wishes, steps)
        is_complete = label is not None
        if label is None and wishes.partial and source.number >= 0:
            # The goal is the ground under it, if there is any.
            end = goal if target is None else place_on(target, *goal, graph.physique.rung_gap)
            reached = graph.reached_from(source, False, wishes.avoided or None)
            near = graph.nearest_of(reached, *end) or source
            yield len(reached)
            goals = [(near, near.nearest(end[0]), near.nearest(end[0]))] if near.number >= 0 else []
            label = yield from _search(graph, source, x, goals, wishes, steps)
        if version == graph.scene.version or (restarts >= _RESTARTS and _holds(graph, label)):
            break
        restarts += 1
    if label is None:
        return None
    last = label
    while last.onward is not None:
        last = last.onward
    gap = graph.physique.rung_gap
    return Trail(graph, label, place_on(source, *start, gap), place_on(last.ledge, *end, gap)[1]).path(
        is_complete
    )


def _search(
    graph: Graph,
    source: Ledge,
    x: float,
    goals: list[tuple[Ledge, float, float]],
    wishes: Wishes,
    steps: float,
) -> Work[Label | None]:
    field = Field(graph, wishes.is_wary, wishes.avoided)
    field.head_for(x)
    for goal in goals:
        field.add_goal(*goal)
    while not field.knows(source, x):
        yield field.advance(steps, source, x)
    return field.best(source, x)


def _holds(graph: Graph, label: Label | None) -> bool:
    """Whether the first move of a way is still there. An agent checks each later one as it comes to it."""
    graph.catch_up()
    return label is None or (
        label.ledge.number >= 0 and (label.transit is None or graph.still_has(label.transit))
    )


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
