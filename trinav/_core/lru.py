"""A least-recently-used cache in a plain dict, whose order is the order of use."""

from __future__ import annotations

from typing import Any, TypeVar

_Value = TypeVar("_Value")


def keep(cache: dict[Any, _Value], key: Any, value: _Value, most: int) -> _Value | None:
    """Stores the value as the newest, and gives the one that was dropped for it, if any was."""
    cache.pop(key, None)
    cache[key] = value
    return cache.pop(next(iter(cache))) if len(cache) > most else None
