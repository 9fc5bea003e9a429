"""Writes an agent's `data`: all of it that is plain, with a mark in the place of each thing that is not."""

from __future__ import annotations

import contextlib
from collections import deque
from collections.abc import Callable, Mapping
from dataclasses import fields
from types import MappingProxyType
from typing import Any

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from ..features import MapObject
from .plain_data import (
    DEEPEST,
    SCALARS,
    NotPlainError,
    kind_of,
    write_collection,
    write_geometry,
    write_text,
    write_value,
)

#: Each kind of collection, and the plain type that holds its items.
_PLAIN_TYPES = {Mapping: dict, list: list, deque: list, tuple: tuple, set: set, frozenset: frozenset}
_SIMPLE = SCALARS | {float}
_MOST_LISTED = 5
#: A collection is written in each place that holds it. If those hold each other in turn, the places multiply.
_MOST_REPEATS = 100_000


class DataWriter:
    """It serves one save. `name_of` gives the name of one of the game's own objects, or None."""

    def __init__(self, name_of: Callable[[Any], str | None]) -> None:
        self._name_of = name_of
        #: Each kind of loss, with the first agent that had it.
        self._losses: dict[str, str] = {}
        self._agent_id = ""
        #: The collections that are being written, and those in a cycle, which are written only once.
        self._entered: set[int] = set()
        self._cycles = 0
        #: The collections that were met in one agent's data, and how often one was met again.
        self._seen: set[int] = set()
        self._repeats = 0

    def write(self, agent: Any) -> Any:
        data = agent.data
        if type(data) in _SIMPLE:
            return write_value(data, self._name_of)
        if (name := self._name_of(data)) is not None:
            return {"object": write_text(name)}
        if _is_owner(data, agent):
            return None
        self._agent_id = agent.id
        self._entered.clear()
        self._seen, self._repeats = set(), 0
        return self._write(data, 0)

    def warning(self) -> str | None:
        """What was not saved as it is, if anything."""
        if not self._losses:
            return None
        listed = [f"{loss} ({agent_id})" for loss, agent_id in self._losses.items()]
        more = f", and {len(listed) - _MOST_LISTED} more" if len(listed) > _MOST_LISTED else ""
        return (
            f"some of the agents' data is not plain: {', '.join(listed[:_MOST_LISTED])}{more}. The rest is saved. "
            'To keep an object, give it a name, as in save(objects={"name": it}), and pass the same to load()'
        )

    def _write(self, value: Any, depth: int, is_key: bool = False) -> Any:
        """A key of a dict, or an item of a set, must still be hashable when it is loaded."""
        kind = type(value)
        if kind in _SIMPLE:
            return write_value(value, self._name_of)
        plain = next((plain for each, plain in _PLAIN_TYPES.items() if issubclass(kind, each)), None)
        is_altered = kind is not plain and kind is not MappingProxyType
        if is_altered and (name := self._name_of(value)) is not None:
            return {"object": write_text(name)}
        if plain is None or (is_key and plain not in (tuple, frozenset)):
            return self._write_single(value, depth)
        if is_altered:
            self._losses.setdefault(f"a {kind.__name__} is saved as a {plain.__name__}", self._agent_id)
        is_repeat = id(value) in self._seen
        self._seen.add(id(value))
        self._repeats += is_repeat
        if id(value) in self._entered or depth >= DEEPEST or (is_repeat and self._repeats > _MOST_REPEATS):
            self._cycles += 1
            return self._leave_out(f"{kind.__name__} inside itself or too deep")
        self._entered.add(id(value))
        cycles, holds_keys = self._cycles, is_key or plain in (set, frozenset)
        if plain is dict:
            pairs = value.items()
            written = {
                "dict": [
                    [self._write(key, depth + 1, True), self._write(item, depth + 1)] for key, item in pairs
                ]
            }
        else:
            written = write_collection(plain, value, lambda item: self._write(item, depth + 1, holds_keys))
        if cycles == self._cycles:
            self._entered.remove(id(value))
        return written

    def _write_single(self, value: Any, depth: int) -> Any:
        """What is not written as a collection. A map's objects and shapes are written whole."""
        if isinstance(value, BaseGeometry) and _is_flat_and_finite(value):
            return {"shape": write_geometry(value)}
        if type(value) is MapObject and depth < DEEPEST:
            return {
                "map_object": [self._write(getattr(value, each.name), depth + 1) for each in fields(value)]
            }
        if not isinstance(value, Mapping):
            with contextlib.suppress(NotPlainError):
                return write_value(value, self._name_of)
        return self._leave_out(kind_of(value))

    def _leave_out(self, kind: str) -> dict[str, str]:
        self._losses.setdefault(f"a {kind} is left out", self._agent_id)
        return {"unsaved": kind}


def _is_flat_and_finite(geometry: BaseGeometry) -> bool:
    return not geometry.has_z and bool(np.isfinite(shapely.get_coordinates(geometry)).all())


def _is_owner(data: Any, agent: Any) -> bool:
    """Whether it is the game's own object for the agent, which the game makes anew after a load."""
    is_sprite = any(kind.__name__ == "Sprite" for kind in type(data).__mro__)
    return is_sprite or any(field is agent for field in getattr(data, "__dict__", {}).values())
