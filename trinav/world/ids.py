"""Ids: numbered ones for what a game adds, and ones made from the map for what the map has.

Saves hold them, so the way that they are spelled must never change.
"""

from __future__ import annotations

import weakref
from collections import Counter
from typing import Any, TypeVar

from ..scene.scene import Scene

_Thing = TypeVar("_Thing")
#: The key of a world in its scene's `shared`.
WORLD = "world"


class Ids:
    """Numbers what is added to one world. No number is given twice."""

    def __init__(self) -> None:
        self.count = 0
        self.things: weakref.WeakValueDictionary[str, Any] = weakref.WeakValueDictionary()

    def number(self, thing: _Thing, kind: str) -> _Thing:
        self.count += 1
        self.name(thing, f"{kind} {self.count}")
        return thing

    def name(self, thing: Any, its_id: str) -> None:
        thing._id = its_id
        self.things[its_id] = thing


def name_removables(scene: Scene) -> None:
    """Gives the level's removable obstacles their ids: an object's from Tiled, and a tile's from its place."""
    uses: Counter[str] = Counter()
    for patch, removable in zip(scene.removables, scene.level.removables, strict=True):
        source, obstacle = removable.source, patch.owner()
        place = ",".join([f"{edge + 0.0:.3f}".rstrip("0").rstrip(".") for edge in patch.bounds])
        stem = f"map object {source.id}" if source is not None and source.id else f"map tile {place}"
        uses[stem] += 1
        if obstacle is not None and not obstacle._id and obstacle._scene is scene:
            obstacle._id = stem if uses[stem] == 1 else f"{stem} #{uses[stem]}"
