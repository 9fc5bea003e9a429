"""Ids: numbered ones for what a game adds, and ones made from the map for what the map has.

Saves hold them, so the way that they are spelled must never change.
"""

from __future__ import annotations

import weakref

from .._core.handle import Handle, give_id
from ..features import Link, MapObject
from ..geometry.parts import Bounds


class Ids:
    """Numbers what is added to one world. No number is given twice."""

    def __init__(self) -> None:
        self.count = 0
        self._things: weakref.WeakValueDictionary[str, Handle | Link] = weakref.WeakValueDictionary()

    def next(self, noun: str) -> str:
        self.count += 1
        return f"{noun} {self.count}"

    def add(self, thing: Handle | Link) -> None:
        self._things[thing.id] = thing

    def name(self, thing: Handle, its_id: str) -> None:
        give_id(thing, its_id)
        self._things[its_id] = thing

    def find(self, its_id: str) -> Handle | Link | None:
        thing = self._things.get(its_id)
        return None if thing is None or thing.removed or thing.id != its_id else thing


def map_id(bounds: Bounds, source: MapObject | None, nth: int) -> str:
    """Of a removable: an object's is from Tiled, and a tile's from its place. `nth` counts those that are alike."""
    if source is not None and source.id:
        stem = f"map object {source.id}"
    else:
        stem = "map tile " + ",".join([f"{edge + 0.0:.3f}".rstrip("0").rstrip(".") for edge in bounds])
    return f"{stem} #{nth + 1}" if nth else stem
