"""Targets: what agents follow and flee from, each as a body that compiled code can read."""

from __future__ import annotations

import reprlib
import weakref
from collections.abc import Callable
from typing import Any

from .._core.arguments import Point, as_point
from .body import transitions
from .body.body import Body
from .body.states import State

#: A target's speed is not worked out over a shorter time than this, in seconds.
_LEAST_TIME = 1e-6
_REMOVED = int(State.REMOVED)


class Target:
    """An agent's own body, or one that stands in for a point or for one of the game's objects."""

    def __init__(self, body: Body, source: object = None) -> None:
        self.body = body
        #: The game's object, which its place is read from in each update.
        self.source = source
        #: For a point in an atlas: the name of its map.
        self.map: str | None = None
        #: What reads it, given the frame's time, if an agent tracks it. The body is then that agent's.
        self.reader: Callable[[float], None] | None = None

    @classmethod
    def at(cls, point: Point, source: object = None) -> Target:
        body = Body()
        body.solid = False
        body.x, body.y = point
        return cls(body, source)

    @property
    def position(self) -> Point:
        return (self.body.x, self.body.y)

    @property
    def is_gone(self) -> bool:
        return self.body.state == _REMOVED


class Targets:
    """The game's objects that some order names. Each has one stand-in, however many heed it."""

    def __init__(self) -> None:
        self._by_id: weakref.WeakValueDictionary[int, Target] = weakref.WeakValueDictionary()

    def of(self, source: object, start: Point | None = None) -> Target:
        """It lasts as long as a task holds it. With `start`, the object is not read before the next update."""
        target = self._by_id.get(id(source))
        if target is None:
            target = self._by_id[id(source)] = Target.at(start or position_of(source), source)
        return target

    def find(self, source: object) -> Target | None:
        return self._by_id.get(id(source))

    def track(self, source: object, body: Body, reader: Callable[[float], None]) -> Target:
        """Has an agent's body stand for an object, for as long as the result is held, or until `forget`."""
        target = self.find(source)
        if target is None or target.body is not body:
            target = self._by_id[id(source)] = Target(body, source)
        target.reader = reader
        return target

    def forget(self, target: Target) -> None:
        target.reader = None
        if self.find(target.source) is target:
            del self._by_id[id(target.source)]

    def refresh(self, dt: float) -> None:
        for target in list(self._by_id.values()) if self._by_id else ():
            if target.reader is not None:
                target.reader(dt)
                continue
            body = target.body
            try:
                x, y = position_of(target.source)
            except Exception:
                # Its followers give up, so that the error does not come back in every frame.
                transitions.remove(body)
                self.forget(target)
                raise
            if dt > _LEAST_TIME:
                body.moved_x, body.moved_y = (x - body.x) / dt, (y - body.y) / dt
            body.x, body.y = x, y


def has_position(thing: object) -> bool:
    """Whether it is something that can be followed, and not a point."""
    return type(thing) is not tuple and any(
        hasattr(thing, name) for name in ("position", "pos", "rect", "center", "agent")
    )


def position_of(source: Any) -> Point:
    """Where one of the game's objects is."""
    for name in ("position", "pos"):
        if hasattr(source, name):
            return as_point(getattr(source, name), f"the followed target's {name}")
    if hasattr(source, "center") or hasattr(source, "rect"):
        return as_point(getattr(source, "rect", source).center, "the followed target's centre")
    raise TypeError(
        f"follow() needs an agent, or something with a position, pos or rect, not {reprlib.repr(source)}; "
        "use go_to() for a point"
    )
