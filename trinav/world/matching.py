"""Matching: which door, link or removable of one level is which of the next."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import cached_property
from typing import Any, Generic, TypeAlias, TypeVar

import shapely
from shapely.geometry.base import BaseGeometry

from ..features import DoorPlan, Link
from ..scene.scene import Scene
from .ids import map_id

#: What tells where a thing lies, and how many before it lie just there.
Place: TypeAlias = tuple[Any, int]
#: A thing's place, and a name that tells it wherever it lies, or None. In one level, neither repeats.
Mark: TypeAlias = tuple[Place, Any]


_Thing = TypeVar("_Thing")


class Table(Generic[_Thing]):
    """The things of one kind that a world has from its map, and those that the game changed in earlier levels."""

    def __init__(self, is_saved: Callable[[_Thing], bool] = lambda _: True) -> None:
        """`is_saved` says whether a save lists a thing."""
        self._is_saved = is_saved
        self.present: list[_Thing] = []
        self.away: dict[Place, _Thing] = {}
        self._marks: Callable[[], Sequence[Mark]] = list

    def rows(self) -> list[tuple[Mark, _Thing]]:
        """Each of `present`, after its mark."""
        return list(zip(self._marks(), self.present, strict=True))

    def saved_rows(self) -> list[tuple[Mark, _Thing]]:
        """Those of `rows` that a save lists."""
        indices = [index for index, thing in enumerate(self.present) if self._is_saved(thing)]
        marks = self._marks() if indices else ()
        return [(marks[index], self.present[index]) for index in indices]

    def fill(self, things: list[_Thing], marks: Callable[[], Sequence[Mark]]) -> None:
        """Their marks are asked for only when they are needed, which in many games is never."""
        self.present, self._marks = things, marks

    def match(
        self, count: int, get_marks: Callable[[], Sequence[Mark]]
    ) -> tuple[list[_Thing | None], list[tuple[Mark, _Thing]]]:
        """The thing for each of `count` marks of the next level, or None; and the present ones that are left over.

        A thing matches by its place, or else by its name. One that is away has no name, because the levels that
        follow may be other maps. What a save lists chooses first, so that a load comes to the same result.
        """
        found: list[_Thing | None] = [None] * count
        if not self.present and not self.away:
            return found, []
        marks, rows = get_marks(), self.rows()
        places = {place: index for index, (place, _) in enumerate(marks)}
        names = {name: index for index, (_, name) in enumerate(marks) if name is not None}
        saved = _claim(found, [row for row in rows if self._is_saved(row[1])], places, 0)
        saved = _claim(found, saved, names, 1)
        for place, index in places.items() if self.away else ():
            returned = self.away.pop(place, None)
            found[index] = found[index] or returned
        others = _claim(found, [row for row in rows if not self._is_saved(row[1])], places, 0)
        return found, saved + _claim(found, others, names, 1)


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


def link_marks(links: Sequence[Link]) -> list[Mark]:
    """A link is known as a door is."""
    return named_marks([link_key(link) for link in links])


def link_key(link: Link) -> tuple[Any, ...]:
    """A link's place is its name, as its id has it, and its ends."""
    return link.name.rstrip(), link.a, link.b


class RemovableMarks:
    """The marks and the ids of a level's removables. A map may have thousands, so each is worked out on demand."""

    def __init__(self, scene: Scene) -> None:
        self._plans, self._patches, self._bounds = (
            scene.level.removables,
            scene.removables,
            scene.level.bounds,
        )

    def __call__(self) -> list[Mark]:
        return self._marks_and_parts[0]

    def id_of(self, index: int) -> str:
        return map_id(self._patches[index].bounds, self._plans[index].source, self._marks_and_parts[1][index])

    @cached_property
    def _marks_and_parts(self) -> tuple[list[Mark], list[int]]:
        """A part counts those before it that have the same id.

        Every map numbers its objects from 1, so a number counts only with the name, the class and the map's bounds.
        """
        sources = [each.source if each.source and each.source.id else None for each in self._plans]
        boxes = _boxes([each.shape for each in self._plans])
        parts = repeats([source.id if source else box for source, box in zip(sources, boxes, strict=True)])
        names = [
            source and (source.id, source.name, source.class_name, part, *self._bounds)
            for source, part in zip(sources, parts, strict=True)
        ]
        return list(zip(zip(boxes, repeats(boxes), strict=True), names, strict=True)), parts


def _boxes(shapes: list[BaseGeometry]) -> list[tuple[float, ...]]:
    return list(map(tuple, shapely.bounds(shapes).round(3).tolist())) if shapes else []
