"""What a level holds besides its floor: terrain, links, doors and named objects."""

from __future__ import annotations

import math
import weakref
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Protocol

from shapely.geometry.base import BaseGeometry

from .points import Point, PointLike, as_number, as_point
from .shapes import Shape, as_area


def as_cost(cost: float | None, name: str) -> float:
    """A terrain cost: above zero, with None and infinity both meaning forbidden."""
    return (
        math.inf if cost is None or cost is math.inf or cost == math.inf else as_number(cost, name, 0, False)
    )


class Terrain:
    """Ground where each pixel walked counts `cost` times. A cost of None or `math.inf` forbids it.

    Queries and agents can give the terrain another cost by its `name`.
    """

    def __init__(self, shape: Shape, cost: float | None = 3, name: str = "") -> None:
        if not isinstance(name, str):
            raise TypeError(f"a terrain's name must be a string, not {name!r}")
        self.shape: BaseGeometry = as_area(shape, "a terrain's shape")
        self.cost = as_cost(cost, "a terrain's cost")
        self.name = name

    def __repr__(self) -> str:
        return f"<Terrain {self.name!r}, cost {self.cost:g}, {self.shape.area:g} px²>"


class _LinkWatcher(Protocol):
    def link_switched(self, link: Link) -> None: ...


class Link:
    """A way from `a` to `b` that is not walked: a teleport, a ladder, a jump.

    `cost` replaces the distance between the ends. Setting `enabled` switches the link on or off for every
    mesh, grid and world that is built on its level.
    """

    def __init__(
        self, a: PointLike, b: PointLike, cost: float = 0, two_way: bool = True, name: str = ""
    ) -> None:
        self.a = as_point(a, "a link's end a")
        self.b = as_point(b, "a link's end b")
        self.cost = as_number(cost, "a link's cost", 0)
        self.two_way = bool(two_way)
        self.name = name
        self._enabled = True
        self._watchers: weakref.WeakSet[_LinkWatcher] = weakref.WeakSet()

    @property
    def enabled(self) -> bool:
        """Whether paths may use the link."""
        return self._enabled

    @enabled.setter
    def enabled(self, enabled: bool) -> None:
        if bool(enabled) != self._enabled:
            self._enabled = bool(enabled)
            for watcher in list(self._watchers):
                watcher.link_switched(self)

    def __reduce__(self) -> tuple[Any, ...]:
        return Link, (self.a, self.b, self.cost, self.two_way, self.name), {"_enabled": self._enabled}

    def __repr__(self) -> str:
        name = f" {self.name!r}" if self.name else ""
        arrow = "<->" if self.two_way else "->"
        return f"<Link{name} {self.a} {arrow} {self.b}, cost {self.cost:g}{'' if self._enabled else ', off'}>"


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


@dataclass(frozen=True, eq=False)
class DoorPlan:
    """A door as the map has it. A `World` makes an obstacle of it that the game can open and close."""

    name: str
    shape: BaseGeometry = field(repr=False)
    is_open: bool = False
