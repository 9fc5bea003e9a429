"""What a level holds besides its floor: terrain, links, doors and named objects."""

from __future__ import annotations

import math
import reprlib
import textwrap
import unicodedata
import weakref
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Protocol, SupportsIndex, overload

import numpy as np
from shapely.geometry.base import BaseGeometry

from ._core.arguments import Point, PointLike, as_number, as_point
from ._core.read_only import read_only
from .geometry.shapes import Shape, as_area


def plain_name(name: str) -> str:
    """A name as it is compared: without regard to case, surrounding spaces, or how accents are encoded."""
    return unicodedata.normalize("NFC", name.strip().casefold())


def as_text(text: str, name: str) -> str:
    """The text as a plain string, even if it is a NumPy string or a member of an enum."""
    if not isinstance(text, str):
        raise TypeError(f"{name} must be a string, not {reprlib.repr(text)}")
    return str.__str__(text)


def as_cost(cost: float | None, name: str) -> float:
    """A terrain cost: above zero, with None and infinity both meaning forbidden."""
    if cost is None or (isinstance(cost, float | np.floating) and cost == math.inf):
        return math.inf
    return as_number(cost, name, 0, False)


@read_only("shape", "cost", "name", cure="give a query or an agent other costs with terrain={name: cost}")
@read_only("blocks_sight", cure="make another Terrain")
class Terrain:
    """Ground where each pixel walked counts `cost` times. A cost of None or `math.inf` forbids it.

    Queries and agents can give the terrain another cost by its `name`. With `blocks_sight`, such as tall grass,
    it hides what is in it or behind it from all who stand outside it.
    """

    def __init__(
        self, shape: Shape, cost: float | None = 3, name: str = "", *, blocks_sight: bool = False
    ) -> None:
        self.shape: BaseGeometry = as_area(shape, "a terrain's shape")
        if self.shape.is_empty:
            raise ValueError(f"a terrain's shape encloses no area: {reprlib.repr(shape)}")
        self.cost = as_cost(cost, "a terrain's cost")
        self.name = as_text(name, "a terrain's name")
        self.blocks_sight = bool(blocks_sight)

    def __setstate__(self, state: dict[str, Any]) -> None:
        # Levels that 0.2.0 pickled have no `blocks_sight`.
        self.__dict__.update({"blocks_sight": False, **state})

    def __repr__(self) -> str:
        return f"<Terrain {self.name!r}, cost {self.cost:g}, area {self.shape.area:g}>"


class _LinkWatcher(Protocol):
    def link_switched(self, link: Link) -> None: ...

    def remove_link(self, link: Link) -> None: ...


class _Watchers(dict[int, weakref.ref[_LinkWatcher]]):
    """By their `id`, since two that are equal must both be told."""

    __slots__ = ()

    def alive(self) -> list[_LinkWatcher]:
        return [watcher for reference in list(self.values()) if (watcher := reference()) is not None]


@read_only("a", "b", "cost", "two_way", "name", cure="make a Link for each case, and set their enabled")
class Link:
    """A way from `a` to `b` that is not walked: a teleport, a ladder, a jump.

    `cost` replaces the distance between the ends. Setting `enabled` switches the link on or off for every
    mesh, grid and world that is built on its level. A link from `world.links` switches in that world alone.
    """

    _id = ""  # of one that a world added
    _is_added = _removed = False  # by a world's `add_link`, and by `remove`

    def __init__(
        self, a: PointLike, b: PointLike, cost: float = 0, two_way: bool = True, name: str = ""
    ) -> None:
        self.a = as_point(a, "a link's end a")
        self.b = as_point(b, "a link's end b")
        self.cost = as_number(cost, "a link's cost", 0)
        self.two_way = bool(two_way)
        self.name = as_text(name, "a link's name")
        self._enabled = True
        self._watchers = _Watchers()

    @property
    def id(self) -> str:
        """What `World.find` knows it by. It is the same after a save and a load."""
        numbers = ",".join([repr(number).removesuffix(".0") for number in (*self.a, *self.b, self.cost)])
        return self._id or f"map link {numbers} {'<->' if self.two_way else '->'} {self.name}".rstrip()

    @property
    def enabled(self) -> bool:
        """Whether paths may use the link."""
        return self._enabled

    @enabled.setter
    def enabled(self, enabled: bool) -> None:
        if enabled and self._removed:
            raise ValueError("this link was removed; make another with world.add_link()")
        self._switch(bool(enabled))

    @property
    def removed(self) -> bool:
        """Whether `remove` has been called."""
        return self._removed

    def remove(self) -> None:
        """Takes a link that `World.add_link` made out of its world. A second call does nothing."""
        if not self._is_added:
            raise ValueError(
                "this link is part of a level, so it cannot be removed; set its enabled to False"
            )
        self._enabled, self._removed = False, True
        for watcher in self._watchers.alive():
            watcher.remove_link(self)

    def _switch(self, enabled: bool) -> None:
        has_changed, self._enabled = enabled != self._enabled, enabled
        for watcher in self._watchers.alive():
            # A world's link may differ from this one, after a change of level.
            if has_changed or isinstance(watcher, WorldLink):
                watcher.link_switched(self)

    def __reduce__(self) -> tuple[Any, ...]:
        added = {"_id": self._id, "_is_added": True, "_removed": self._removed} if self._is_added else {}
        return (
            Link,
            (self.a, self.b, self.cost, self.two_way, self.name),
            {"_enabled": self._enabled, **added},
        )

    def __repr__(self) -> str:
        name = f" {self.name!r}" if self.name else ""
        arrow = "<->" if self.two_way else "->"
        return f"<Link{name} {self.a} {arrow} {self.b}, cost {self.cost:g}{'' if self._enabled else ', off'}>"


class WorldLink(Link):
    """A level's link, as one world has it. It equals that link, and follows its `enabled` until its own is set."""

    origin: Link
    _hash: int
    _is_own: bool

    def __init__(self, origin: Link) -> None:
        vars(self).update(
            a=origin.a,
            b=origin.b,
            cost=origin.cost,
            two_way=origin.two_way,
            name=origin.name,
            origin=origin,
            _enabled=origin.enabled,
            _is_own=False,
            _hash=hash(origin),
            _watchers=_Watchers(),
        )
        watch_link(origin, self)

    @property
    def enabled(self) -> bool:
        """Whether this world's paths may use the link."""
        return self._enabled

    @enabled.setter
    def enabled(self, enabled: bool) -> None:
        self._is_own = True
        self._switch(bool(enabled))

    @property
    def is_changed(self) -> bool:
        """Whether a later level has to heed it."""
        return self._is_own or not self._enabled

    @property
    def switch_state(self) -> tuple[bool, bool]:
        """Whether it is on, and whether this world has set that."""
        return self._enabled, self._is_own

    def take_over(self, state: tuple[bool, bool] | None) -> None:
        """Goes on with the `switch_state` of the link that it matches in the world's previous level, if any."""
        is_on, self._is_own = state or (True, False)
        self._switch(is_on and (self._is_own or self.origin.enabled))

    def link_switched(self, link: Link) -> None:
        if not self._is_own:
            self._switch(link.enabled)

    remove_link = link_switched

    def __getattr__(self, name: str) -> Any:
        """Fields that the game gave to the level's link."""
        if name.startswith("_") or name == "origin":
            raise AttributeError(name)
        return getattr(self.origin, name)

    def __eq__(self, other: object) -> bool:
        return self.origin == (other.origin if isinstance(other, WorldLink) else other)

    def __hash__(self) -> int:
        return self._hash

    def __reduce__(self) -> tuple[Any, ...]:
        return WorldLink, (self.origin,), {"_enabled": self._enabled, "_is_own": self._is_own}


def mark_as_added(link: Link, its_id: str) -> Link:
    """Makes it one of a world's own, which can be removed."""
    link._id, link._is_added = its_id, True
    return link


def watch_link(link: Link, watcher: _LinkWatcher) -> None:
    """Tells `watcher` each time that the link is set or removed, for as long as something else holds it."""
    watchers = link._watchers
    for key, reference in list(watchers.items()) if watchers else ():
        if reference() is None:
            watchers.pop(key, None)
    watchers[id(watcher)] = weakref.ref(watcher)


def unwatch_link(link: Link, watcher: _LinkWatcher) -> None:
    """The reverse of `watch_link`."""
    link._watchers.pop(id(watcher), None)


@dataclass(frozen=True, eq=False)
class MapObject:
    """An object from the map, such as a spawn point, in the same coordinates as paths."""

    name: str
    #: The object's class in Tiled, which older versions call its type.
    class_name: str
    #: The point itself, or the middle of the shape.
    position: Point
    properties: Mapping[str, Any] = field(default_factory=dict)
    shape: BaseGeometry | None = field(default=None, repr=False)
    layer: str = ""
    id: int = 0
    #: Whether the object itself was taken as blocking.
    blocks: bool = False
    #: In a `.world`, its map's path from that file's folder, without the suffix. Ids are unique only within a map.
    map: str = ""


class MapObjects(tuple[MapObject, ...]):
    """A map's objects in order, which can also be found by name or class, in any letter case.

    `objects["player"]` is the first of that name, and `objects.of_class("guard")` is all of that class.
    """

    def named(self, name: str) -> MapObjects:
        """All the objects with this name."""
        return MapObjects(self._by_name.get(plain_name(as_text(name, "name")), ()))

    @cached_property
    def _by_name(self) -> dict[str, list[MapObject]]:
        index: dict[str, list[MapObject]] = {}
        for item in self:
            index.setdefault(plain_name(item.name), []).append(item)
        return index

    def of_class(self, class_name: str) -> MapObjects:
        """All the objects of this class."""
        wanted = plain_name(as_text(class_name, "class_name"))
        return MapObjects(item for item in self if plain_name(item.class_name) == wanted)

    def get(self, name: str) -> MapObject | None:
        """The first object with this name, or None. One that is spelled just so comes before the others."""
        return min(self.named(name), key=lambda item: item.name != name, default=None)

    @overload
    def __getitem__(self, key: str | SupportsIndex) -> MapObject: ...
    @overload
    def __getitem__(self, key: slice) -> tuple[MapObject, ...]: ...
    def __getitem__(self, key: str | SupportsIndex | slice) -> MapObject | tuple[MapObject, ...]:
        if not isinstance(key, str):
            return super().__getitem__(key)
        if (item := self.get(key)) is None:
            names = ", ".join(dict.fromkeys(item.name for item in self if item.name)) or "none"
            raise KeyError(f'the level has no object named "{key}"; it has: {names}')
        return item

    def __contains__(self, key: object) -> bool:
        return bool(self.named(key)) if isinstance(key, str) else super().__contains__(key)

    def __repr__(self) -> str:
        counts = Counter(item.name or item.class_name or "unnamed" for item in self)
        names = [name if count == 1 else f"{name} × {count}" for name, count in counts.items()]
        listing = textwrap.shorten(", ".join(names), 300, placeholder=" ...")
        return f"<{len(self)} map object{'' if len(self) == 1 else 's'}{': ' if self else ''}{listing}>"


@dataclass(frozen=True, eq=False)
class DoorPlan:
    """A door as the map has it. A `World` makes an obstacle of it that the game can open and close."""

    name: str
    shape: BaseGeometry = field(repr=False)
    is_open: bool = False
    #: False for one that can be seen through while it is closed, such as a gate of bars.
    blocks_sight: bool = True


@dataclass(frozen=True, eq=False)
class Removable:
    """A tile or an object that blocks until a `World` removes it. `shape` is the area that it blocks."""

    shape: BaseGeometry = field(repr=False)
    #: None for a tile in a cell.
    source: MapObject | None = None
    blocks_sight: bool = True
