"""Scene: a level and the edits made to it since, which all the meshes and grids of one world share."""

from __future__ import annotations

import signal
import threading
import weakref
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Literal, Protocol

import shapely
from shapely.geometry.base import BaseGeometry

from ..features import Link
from ..geometry.booleans import joined, weld_groups
from ..geometry.box_index import BoxIndex
from ..geometry.parts import Bounds, polygons_of
from ..geometry.repair import least_width
from ..level import Level
from .query_filter import PLAIN, QueryFilter


@dataclass(frozen=True)
class Edit:
    """One change, which the scene already shows when its watchers are told."""

    #: "block": obstacle `key` now stands on `shape`. "unblock": it no longer does.
    #: "floor": `shape` became walkable. "link": a link was switched, and `shape` holds its two ends.
    kind: Literal["block", "unblock", "floor", "link"]
    shape: BaseGeometry
    key: int = -1


class Watcher(Protocol):
    """Something that is built on a scene and keeps up with it."""

    def edited(self, edit: Edit) -> None: ...


class Scene:
    """The floor is the level's, plus `floors`, less `obstacles`. Watchers are told of each edit at once."""

    def __init__(self, level: Level) -> None:
        if not isinstance(level, Level):
            raise TypeError(f"level must be a trinav.Level, as load_map() gives, not {type(level).__name__}")
        self.level = level
        self.obstacles: BoxIndex[BaseGeometry] = BoxIndex()
        self.floors: BoxIndex[BaseGeometry] = BoxIndex()
        #: Counts the edits, so that work in progress can tell that it is out of date.
        self.version = 0
        #: Held during each edit, and during each query of anything that is built on the scene.
        self.lock = threading.RLock()
        #: Where the watchers keep what they have in common.
        self.shared: weakref.WeakValueDictionary[Any, Any] = weakref.WeakValueDictionary()
        kinds: dict[tuple[str, float], int] = {}
        #: The kind of each of `level.terrain`.
        self.terrain_kinds = [
            kinds.setdefault((t.name, t.cost), PLAIN + 1 + len(kinds)) for t in level.terrain
        ]
        #: For the level's own costs, with links.
        self.usual_filter = QueryFilter(tuple(kinds), {}, True)
        self._watchers: list[weakref.ref[Watcher]] = []
        self._next_key = 0
        for link in level.links:
            link._watchers.add(self)

    @classmethod
    def of(cls, source: Level | Scene) -> Scene:
        """A world's scene as it is, or a new one for a mesh or grid that stands alone."""
        return source if isinstance(source, Scene) else cls(source)

    def watch(self, watcher: Watcher) -> None:
        """Tells `watcher` of each edit, in the order of watching, for as long as something else holds it."""
        self._watchers.append(weakref.ref(watcher))

    def floor_within(self, bounds: Bounds | None = None) -> BaseGeometry:
        """The walkable ground inside `bounds`, or all of it, with no regard to obstacles."""
        if bounds is None:
            pieces = [self.level.walkable, *(shape for _, shape in self.floors.items())]
        else:
            pieces = list(
                shapely.intersection([self.level.walkable, *self.floors.near(bounds)], shapely.box(*bounds))
            )
        pieces = [polygons_of(piece) for piece in pieces]
        if len(pieces) == 1:
            return pieces[0]
        # Floor that replaces a slanted wall meets the old floor only to within rounding, and must leave no seam.
        tolerance = least_width(self.level.bounds) / 4
        return joined(weld_groups([pieces], tolerance)[0])

    def add_obstacle(self, shape: BaseGeometry) -> int:
        """Blocks a valid area that is not empty, and gives the key that removes it."""
        with self.lock, uninterrupted():
            key = self._new_key()
            self.obstacles.add(key, shape)
            self._announce(Edit("block", shape, key))
            return key

    def remove_obstacle(self, key: int) -> None:
        with self.lock, uninterrupted():
            self._announce(Edit("unblock", self.obstacles.pop(key), key))

    def add_floor(self, shape: BaseGeometry) -> None:
        """Makes a valid area that is not empty walkable."""
        left, top, right, bottom = self.level.bounds
        reach = max(right - left, bottom - top)
        if not shapely.box(left - reach, top - reach, right + reach, bottom + reach).covers(shape.envelope):
            raise ValueError(f"new floor must stay within {reach:g} px, the level's own size, of the level")
        with self.lock, uninterrupted():
            key = self._new_key()
            self.floors.add(key, shape)
            self._announce(Edit("floor", shape, key))

    def link_switched(self, link: Link) -> None:
        with self.lock, uninterrupted():
            self._announce(Edit("link", shapely.MultiPoint([link.a, link.b])))

    def _new_key(self) -> int:
        self._next_key += 1
        return self._next_key

    def _announce(self, edit: Edit) -> None:
        self.version += 1
        self._watchers = [reference for reference in self._watchers if reference() is not None]
        for reference in list(self._watchers):
            if (watcher := reference()) is not None:
                watcher.edited(edit)


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Holds back Ctrl-C, which would leave an edit half made, until the edit is over."""
    handler = signal.getsignal(signal.SIGINT)
    if threading.current_thread() is not threading.main_thread() or not callable(handler):
        yield
        return
    held: list[Any] = []
    signal.signal(signal.SIGINT, lambda *arguments: held.append(arguments))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)
        if held:
            handler(*held[0])
