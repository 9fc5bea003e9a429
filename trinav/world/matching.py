"""Matching: which door, link or removable of one level is which of the next."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from typing import Any, Generic, Protocol, TypeAlias, TypeVar

import shapely
from shapely.geometry.base import BaseGeometry

from ..features import DoorPlan, Link
from ..level import Level

#: What tells where a thing lies, and how many before it lie just there.
Place: TypeAlias = tuple[Any, int]
#: A thing's place, and a name that tells it wherever it lies, or None. In one level, neither repeats.
Mark: TypeAlias = tuple[Place, Any]


class Changeable(Protocol):
    """A door, link or removable, as a world has it."""

    @property
    def is_changed(self) -> bool: ...


_Thing = TypeVar("_Thing", bound=Changeable)


class Table(Generic[_Thing]):
    """The things of one kind that a world has from its map, and those that the game changed in earlier levels."""

    def __init__(self) -> None:
        self.present: list[tuple[Mark, _Thing]] = []
        self.away: dict[Place, _Thing] = {}

    def match(self, marks: Sequence[Mark]) -> tuple[list[_Thing | None], list[tuple[Mark, _Thing]]]:
        """The thing for each mark of the next level, or None; and the present ones that are left over.

        A thing matches by its place, or else by its name. One that is away has no name, because the levels that
        follow may be other maps. What the game has changed chooses first, so a save needs to hold no more.
        """
        found: list[_Thing | None] = [None] * len(marks)
        if not self.present and not self.away:
            return found, []
        places = {place: index for index, (place, _) in enumerate(marks)}
        names = {name: index for index, (_, name) in enumerate(marks) if name is not None}
        changed = _claim(found, [row for row in self.present if row[1].is_changed], places, 0)
        for place, index in places.items() if self.away else ():
            if found[index] is None:
                found[index] = self.away.pop(place, None)
        changed = _claim(found, changed, names, 1)
        others = _claim(found, [row for row in self.present if not row[1].is_changed], places, 0)
        return found, changed + _claim(found, others, names, 1)


def _claim(
    found: list[_Thing | None], rows: list[tuple[Mark, _Thing]], indices: Mapping[Any, int], part: int
) -> list[tuple[Mark, _Thing]]:
    """Puts each thing where that part of its mark belongs, if nothing is there yet. Gives the other rows."""
    left = []
    for row in rows:
        index = indices.get(row[0][part])
        if index is None or found[index] is not None:
            left.append(row)
        else:
            found[index] = row[1]
    return left


def repeats(keys: Sequence[Hashable]) -> list[int]:
    """For each key, how many before it are equal to it."""
    if len(set(keys)) == len(keys):
        return [0] * len(keys)
    counts: Counter[Hashable] = Counter()
    numbers = []
    for key in keys:
        numbers.append(counts[key])
        counts[key] += 1
    return numbers


def named_marks(keys: Sequence[tuple[Any, ...]]) -> list[Mark]:
    """Of doors or links, whose keys begin with their names. A name that is empty or repeats tells nothing."""
    counts = Counter([key[0] for key in keys])
    return [
        ((key, nth), key[0] if key[0] and counts[key[0]] == 1 else None)
        for key, nth in zip(keys, repeats(keys), strict=True)
    ]


def door_marks(plans: Sequence[DoorPlan]) -> list[Mark]:
    """A door's place is its name and its box."""
    boxes = _boxes([plan.shape for plan in plans])
    return named_marks([(plan.name, box) for plan, box in zip(plans, boxes, strict=True)])


def link_key(link: Link) -> tuple[Any, ...]:
    """A link's place is its name, as its id has it, and its ends."""
    return link.name.rstrip(), link.a, link.b


def removable_marks(level: Level) -> tuple[list[Mark], list[int]]:
    """Their marks, and for each how many before it have the same id.

    Every map numbers its objects from 1, so a number counts only with the name, the class and the map's bounds.
    """
    sources = [each.source if each.source and each.source.id else None for each in level.removables]
    boxes = _boxes([each.shape for each in level.removables])
    parts = repeats([source.id if source else box for source, box in zip(sources, boxes, strict=True)])
    names = [
        source and (source.id, source.name, source.class_name, part, *level.bounds)
        for source, part in zip(sources, parts, strict=True)
    ]
    return list(zip(zip(boxes, repeats(boxes), strict=True), names, strict=True)), parts


def _boxes(shapes: list[BaseGeometry]) -> list[tuple[float, ...]]:
    return list(map(tuple, shapely.bounds(shapes).round(3).tolist())) if shapes else []
