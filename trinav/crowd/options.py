"""The settings of an agent, each checked when it is set."""

from __future__ import annotations

import math
import reprlib
from collections.abc import Callable, Hashable, Iterable, Mapping
from functools import cache
from types import MappingProxyType
from typing import Any, Generic, TypeVar

from .._core.arguments import Point, as_choice, as_number
from ..ledges.jumping import Jumping, as_jumping
from ..scene.body_outline import as_outline
from ..scene.query_filter import Keys, TerrainCosts

_Value = TypeVar("_Value")

METHODS = ("exact", "funnel", "centroid", "grid", "steps")


class Option(Generic[_Value]):
    """An attribute of an agent that is also a keyword of `add_agent`. Setting it goes through a check."""

    def __init__(self, default: object, check: Callable[[Any, str], _Value], meaning: str) -> None:
        self.default = default
        self.check = check
        self.__doc__ = meaning

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name
        OPTIONS[name] = self

    def __get__(self, agent: Any, owner: type | None = None) -> _Value:
        value: Any = self if agent is None else agent._options[self.name]
        return value  # type: ignore[no-any-return]

    def __set__(self, agent: Any, value: _Value) -> None:
        agent._set(self.name, self.check(value, self.name))


#: Each of `Agent`'s options, by name.
OPTIONS: dict[str, Option[Any]] = {}


@cache
def _defaults() -> dict[str, Any]:
    return {name: each.check(each.default, name) for name, each in OPTIONS.items()}


def with_defaults(given: Mapping[str, Any]) -> dict[str, Any]:
    """Every option, checked."""
    options = _defaults().copy()
    for name, value in given.items():
        if name not in OPTIONS:
            raise TypeError(f"an agent has no option {name!r}; its options are: {', '.join(OPTIONS)}")
        options[name] = OPTIONS[name].check(value, name)
    if (box := options["size"]) is not None:
        radius = options["radius"]
        is_implied = radius in (OPTIONS["radius"].default, max(box) / 2)
        options["radius"] = as_outline(0.0 if is_implied else radius, box).radius
    return options


def flag(value: Any, _name: str) -> bool:
    """Any value, by its truth."""
    return bool(value)


def amount(value: Any, name: str) -> float:
    """A number that is not negative."""
    return as_number(value, name, 0)


def size(value: Any, _name: str) -> Point | None:
    """A width and a height above zero, or None."""
    return None if value is None else as_outline(0.0, value).size


def jumping(value: Any, name: str) -> Jumping | None:
    """A `Jumping`, or None."""
    return None if value is None else as_jumping(value, name)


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
    if value is True or isinstance(value, tuple):
        return value
    if not isinstance(value, Iterable):
        raise TypeError(f'opens must be door names, as in {{"gate"}}, or True, not {reprlib.repr(value)}')
    return frozenset(value) or ()


def method(value: Any, name: str) -> str:
    """One of `METHODS`."""
    return METHODS[as_choice(value, name, METHODS)]


def costs(value: Any, _name: str) -> TerrainCosts | None:
    """A read-only copy, since a change in place would go unnoticed. The scene checks what is in it."""
    if value is not None and not isinstance(value, Mapping):
        raise TypeError(
            f'terrain must map names to costs, as in {{"water": None}}, not {reprlib.repr(value)}'
        )
    return None if value is None else MappingProxyType(dict(value))


def way_of(options: Mapping[str, Any]) -> str:
    """The name of the way of moving that those options choose."""
    if options["jumping"] is not None:
        return "jumping"
    return "stepping" if options["method"] == "steps" else "walking"
