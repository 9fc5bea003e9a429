"""Follows the exits of an atlas's maps to where they lead."""

from __future__ import annotations

import math
import posixpath
import reprlib
from collections import defaultdict
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, TypeAlias

import shapely

from .._core.arguments import LARGEST, Point, as_point
from ..features import MapObject, plain_name
from ..level import Level
from .doors import exit_map
from .files import MAP_SUFFIXES
from .properties import ObjectId, lookup
from .terrain import as_amount

#: A function of (map_name, map_object) that gives (map_name, where), or None for what is no exit.
Exits: TypeAlias = Callable[[str, MapObject], Any]
#: Where walls cut an exit apart, a piece is a way out if it has this share of the largest one's area.
_LEAST_PIECE = 0.25


class Passage(NamedTuple):
    """A link between two places, each a map's name and a point."""

    a: tuple[str, Point]
    b: tuple[str, Point]
    cost: float
    two_way: bool
    name: str
    #: The object that it is made of, as a message names it.
    source: str


class Fault(NamedTuple):
    """An exit, ramp or link that cannot be used."""

    map: str
    source: str
    reason: str

    def __str__(self) -> str:
        return f"{self.map}: {self.source} {self.reason}"


class _NowhereError(Exception):
    """An exit leads to no place."""


class ExitReader:
    """Reads exits by the documented convention, or by the caller's function."""

    def __init__(
        self, storeys: Mapping[str, Mapping[str, Level]], function: Exits | None, scale: float
    ) -> None:
        """`storeys` has the levels of each file, by their names in the atlas."""
        self._storeys, self._function, self._scale = storeys, function, scale
        self._file_of = {name: file for file, levels in storeys.items() for name in levels}
        self._names = {plain_name(name): name for name in self._file_of}
        self._by_stem: defaultdict[str, list[str]] = defaultdict(list)
        for name in self._file_of:
            self._by_stem[plain_name(posixpath.basename(name))].append(name)
        self.passages: list[Passage] = []
        self.faults: list[Fault] = []
        for levels in storeys.values():
            for name, level in levels.items():
                for item in level.objects:
                    try:
                        self._read(name, level, item)
                    except _NowhereError as error:
                        self.faults.append(Fault(name, described(item, "exit"), str(error)))

    def _read(self, here: str, level: Level, item: MapObject) -> None:
        target = self._asked(self._function, here, item) if self._function else _stated(item)
        if target is None:
            return
        text, where = target
        there = self._map(here, text) if text else self._file_of[here]
        arrival = self._arrival(here, item, there, where)
        # In another convention, a cost may be a price.
        cost = 0 if self._function else as_amount(lookup(item.properties, "cost")) * self._scale
        self.passages += [
            Passage(
                (here, point),
                arrival,
                cost if 0 <= cost <= LARGEST else 0,
                False,
                item.name,
                described(item, "exit"),
            )
            for point in _on_floor(level, item)
        ]

    def _asked(self, function: Exits, here: str, item: MapObject) -> tuple[str, Any] | None:
        given = function(here, item)
        if not given:
            return None
        what = f'exits= gave {reprlib.repr(given)} for {described(item, "object")} of "{here}"'
        if not (isinstance(given, tuple | list) and len(given) == 2 and isinstance(given[0], str)):
            raise TypeError(f'{what}; it must give a place such as ("inn", (40, 80)), or None')
        name, where = given
        if isinstance(where, str | None) or callable(where):
            return name, where
        try:
            return name, as_point(where, "its point")
        except (TypeError, ValueError) as error:
            raise type(error)(f"{what}: {error}") from None

    def _map(self, here: str, text: str) -> str:
        """A name is a path from the exit's own folder, or from the atlas's, or is that of just one map."""
        path = text.strip().replace("\\", "/")
        stem, suffix = posixpath.splitext(path)
        for each in (path, stem) if suffix.lower() in (*MAP_SUFFIXES, ".world") else (path,):
            beside = posixpath.normpath(posixpath.join(posixpath.dirname(here), each))
            # What a function gives is a place, so the atlas's own names come first.
            for name in (each, beside) if self._function else (beside, each):
                if found := name if name in self._file_of else self._names.get(plain_name(name)):
                    return found
            if len(alike := self._by_stem.get(plain_name(posixpath.basename(each)), [])) == 1:
                return alike[0]
        raise _NowhereError(f'leads to the map "{text}", which is not in the atlas')

    def _arrival(self, here: str, source: MapObject, there: str, where: Any) -> tuple[str, Point]:
        if isinstance(where, tuple):
            return there, where
        file = self._file_of[there]
        levels = self._storeys[file] if there == file else {there: self._storeys[file][there]}
        items = [
            (name, item) for name, level in levels.items() for item in level.objects if item is not source
        ]
        if where is None:
            found = [pair for pair in items if self._leads_to(*pair, self._file_of[here])]
            if len(found) > 1:
                found = [pair for pair in found if source.name and pair[1].name == source.name]
            missing = f'has no property "to", and "{there}" has not just one exit that leads back'
        elif callable(where):
            found = [pair for pair in items if where(pair[1])]
            missing = f'leads to no object of "{there}"'
        elif isinstance(where, ObjectId):
            found = [pair for pair in items if pair[1].id == where]
            missing = f'leads to object {where}, which "{there}" lacks'
        else:
            found = [pair for pair in items if plain_name(pair[1].name) == plain_name(where)]
            missing = f'leads to "{where}", but "{there}" has no object of that name'
        if not found:
            raise _NowhereError(missing)
        name, item = found[0]
        return name, _on_floor(levels[name], item)[0]

    def _leads_to(self, here: str, item: MapObject, file: str) -> bool:
        target = self._asked(self._function, here, item) if self._function else _stated(item, quiet=True)
        try:
            return target is not None and self._file_of[self._map(here, target[0] or here)] == file
        except _NowhereError:
            return False


def described(item: MapObject, noun: str) -> str:
    """An object as a message names it."""
    return f'{noun} "{item.name}" (id {item.id})' if item.name else f"{noun} {item.id}"


def _stated(item: MapObject, quiet: bool = False) -> tuple[str, str | ObjectId | None] | None:
    """The map and the object that the convention's properties name. The map is "" for the exit's own."""
    name = exit_map(item.class_name, item.properties) if item.class_name else None
    if name is None and plain_name(item.class_name) != "exit":
        return None
    value = lookup(item.properties, "to")
    where = value if isinstance(value, ObjectId) else str(value)
    if value in (None, "") or value == name or (isinstance(value, ObjectId) and not value):
        if name is None and not quiet:
            raise _NowhereError('has no property "map"')
        return None if name is None else (name, None)
    return name or "", where


def _on_floor(level: Level, item: MapObject) -> list[Point]:
    """A point on each piece of floor that an object covers, the largest first; or else its middle."""
    if not isinstance(item.shape, shapely.Polygon):
        return [item.position]
    floor = (
        shapely.make_valid(shapely.clip_by_rect(level.walkable, *item.shape.bounds))
        if item.shape.area
        else None
    )
    pieces = shapely.get_parts(shapely.intersection(floor, shapely.make_valid(item.shape))) if floor else []
    largest = max((piece.area for piece in pieces), default=0)
    if not largest or math.isclose(largest, item.shape.area):
        return [item.position]
    kept = sorted(
        (piece for piece in pieces if piece.area >= _LEAST_PIECE * largest), key=lambda piece: -piece.area
    )
    return [(point.x, point.y) for point in shapely.point_on_surface(kept)]
