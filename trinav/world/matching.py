"""Matching: which door, link or removable thing of one level is which of the next."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

import shapely
from shapely.geometry.base import BaseGeometry

from ..features import DoorPlan
from ..level import Level

_State = TypeVar("_State")
_Default = TypeVar("_Default")


class Mark(NamedTuple):
    """What a thing is known by."""

    #: Equal for the same thing in the same place.
    place: Hashable
    #: Tells it wherever it lies, unless it is None, or others have it too.
    name: Hashable


def match(old: Sequence[Mark], new: Sequence[Mark]) -> tuple[list[int | None], list[int]]:
    """For each new mark, the index of its old one or None; and the indices of the old ones that are left over."""
    by_place: dict[Hashable, list[int]] = {}
    for index in reversed(range(len(old))):
        by_place.setdefault(old[index].place, []).append(index)
    matches = [same.pop() if (same := by_place.get(mark.place)) else None for mark in new]
    left = {index for indices in by_place.values() for index in indices}
    old_counts, new_counts = Counter([mark.name for mark in old]), Counter([mark.name for mark in new])
    by_name = {old[index].name: index for index in left if old[index].name is not None}
    for index, mark in enumerate(new):
        if matches[index] is None and old_counts[mark.name] == new_counts[mark.name] == 1:
            matches[index] = by_name.get(mark.name)
    return matches, sorted(left.difference(matches))


class Absent(Generic[_State]):
    """The things that the game changed, and that have left the level. A later level may bring them back."""

    def __init__(self) -> None:
        self._states: dict[Hashable, list[_State]] = {}

    def __iter__(self) -> Iterator[_State]:
        return (state for states in self._states.values() for state in states)

    def items(self) -> list[tuple[Any, _State]]:
        """The place of each, with its state."""
        return [(place, state) for place, states in self._states.items() for state in states]

    def put(self, mark: Mark, state: _State) -> None:
        self._states.setdefault(mark.place, []).append(state)

    def take(self, mark: Mark, default: _Default) -> _State | _Default:
        states = self._states.pop(mark.place, None)
        if states is None:
            return default
        if len(states) > 1:
            self._states[mark.place] = states[1:]
        return states[0]


def door_plans(level: Level) -> list[DoorPlan]:
    """Those of which a world makes doors."""
    return [plan for plan in level.doors if not plan.shape.is_empty]


def door_marks(plans: Sequence[DoorPlan]) -> list[Mark]:
    """A door is known by its name, or by its place where that tells too little."""
    boxes = _boxes([plan.shape for plan in plans])
    return [Mark((plan.name, box), plan.name or None) for plan, box in zip(plans, boxes, strict=True)]


def link_marks(level: Level) -> list[Mark]:
    """A link is known as a door is."""
    return [Mark((link.name, link.a, link.b), link.name or None) for link in level.links]


def removable_marks(level: Level) -> list[Mark]:
    """Every map numbers its objects from 1, so an id counts only with the name, the class and the map's bounds."""
    sources = [each.source for each in level.removables]
    return [
        Mark(box, (source.id, source.name, source.class_name, level.bounds) if source and source.id else None)
        for source, box in zip(sources, _boxes([each.shape for each in level.removables]), strict=True)
    ]


def _boxes(shapes: list[BaseGeometry]) -> list[tuple[float, ...]]:
    return [tuple(box) for box in shapely.bounds(shapes).round(3).tolist()] if shapes else []
