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
from .landmarks import Landmarks
from .parts import Ledge
from .trail import Trail

#: The steps of a slice, where the work is sliced.
SLICE = 128
#: How often a search starts again because of edits. After that, it does so only if they have cut the way it found.
_RESTARTS = 2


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


def plan(
    graph: Graph, landmarks: Landmarks, start: Point, goal: Point, wishes: Wishes, steps: float
) -> Work[Path | None]:
    """It yields after about `steps` steps."""
    restarts = 0
    while True:
        version = graph.scene.version
        if not graph.is_built():
            yield from built(graph, steps)
        if landmarks.is_due and any(graph.ledges):
            yield from landmarks.add_one(graph, steps)
        graph.catch_up()
        source, target = graph.space.ledge_under(*start), graph.space.ledge_under(*goal)
        if source is None:
            return None
        goals = [] if wishes.shape is None else ranges_at(graph, wishes.shape)
        if not goals and target is not None:
            goals = [(target, target.nearest(goal[0]), target.nearest(goal[0]))]
        x, end, is_complete = source.nearest(start[0]), goal, True
        while True:
            field = _field(graph, source, x, goals, wishes, landmarks.fields(graph))
            while not field.knows(source, x):
                yield field.advance(steps, source, x)
            label = field.best(source, x)
            if label is not None or not (wishes.partial and is_complete) or source.number < 0:
                break
            # The goal is the ground under it, if there is any.
            end = goal if target is None else graph.space.place_on(target, goal[0], goal[1])
            reached = graph.reached_from(source, False, wishes.avoided or None)
            near = graph.nearest_of(reached, *end) or source
            goals, is_complete = [(near, near.nearest(end[0]), near.nearest(end[0]))], False
            yield len(reached)
        if version == graph.scene.version or (restarts >= _RESTARTS and _holds(graph, label)):
            return None if label is None else _path(graph, label, source, start, end, is_complete)
        restarts += 1


def _field(
    graph: Graph,
    source: Ledge,
    x: float,
    goals: list[tuple[Ledge, float, float]],
    wishes: Wishes,
    known: list[Field],
) -> Field:
    field = Field(graph, wishes.is_wary, wishes.avoided)
    for ledge, left, right in goals:
        if ledge.number < 0:
            continue
        if field.head_for(source, x, ledge, left, known if len(goals) == 1 else []):
            field.add_goal(ledge, left, right)
    return field


def _path(graph: Graph, label: Label, source: Ledge, start: Point, end: Point, is_complete: bool) -> Path:
    last, space = label, graph.space
    while last.onward is not None:
        last = last.onward
    first, end_y = space.place_on(source, start[0], start[1]), space.place_on(last.ledge, end[0], end[1])[1]
    return Trail(graph, label, first, end_y).path(is_complete)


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
