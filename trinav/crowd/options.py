"""The settings of an agent, each checked when it is set."""

from __future__ import annotations

import math
import reprlib
from collections.abc import Callable, Hashable, Iterable, Mapping
from types import MappingProxyType
from typing import Any, Generic, TypeVar

from .._core.arguments import as_choice, as_number
from ..scene.query_filter import Keys, TerrainCosts

_Value = TypeVar("_Value")

METHODS = ("exact", "funnel", "centroid", "grid", "steps")


class Option(Generic[_Value]):
    """An attribute that is read like any other. Setting it goes through a check and the agent's `_set`."""

    def __init__(self, check: Callable[[Any, str], _Value], changes_paths: bool = False) -> None:
        self.check = check
        self.changes_paths = changes_paths

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name
        self.__doc__ = f"See `{name}` under the attributes of {owner.__name__}."

    def __get__(self, agent: Any, owner: type | None = None) -> _Value:
        value: Any = self if agent is None else agent._settings[self.name]
        return value  # type: ignore[no-any-return]

    def __set__(self, agent: Any, value: _Value) -> None:
        agent._set(self, self.check(value, self.name))


def flag(value: Any, _name: str) -> bool:
    """Any value, by its truth."""
    return bool(value)


def amount(value: Any, name: str) -> float:
    """A number that is not negative."""
    return as_number(value, name, 0)


def limit(value: Any, name: str) -> float | None:
    """A number above zero, or None for no limit."""
    unlimited = value is None or (isinstance(value, float) and value == math.inf)
    return None if unlimited else as_number(value, name, 0, False)


def mass(value: Any, name: str) -> float:
    """A number above zero."""
    return as_number(value, name, 1e-12)


def label(value: Any, name: str) -> Hashable:
    """Anything that can be a key of a dict."""
    try:
        hash(value)
    except TypeError:
        raise TypeError(
            f"{name} must be a name, a number or another hashable value, not {reprlib.repr(value)}"
        ) from None
    hashable: Hashable = value
    return hashable


def keys(value: Any, _name: str) -> Keys:
    """True, or door names that cannot change. The scene checks the names."""
    if isinstance(value, str):
        return (value,)
    if value is None or value is False:
        return ()
    if isinstance(value, tuple) or not isinstance(value, Iterable):
        return value
    return frozenset(value) or ()


def method(value: Any, name: str) -> str:
    """One of `METHODS`."""
    return METHODS[as_choice(value, name, METHODS)]


def costs(value: Any, _name: str) -> TerrainCosts | None:
    """A read-only copy, since a change in place would go unnoticed. The scene checks what is in it."""
    return MappingProxyType(dict(value)) if isinstance(value, Mapping) else value
