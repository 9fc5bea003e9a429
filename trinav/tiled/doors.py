"""Tells the doors that shut from those that lead to another map."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any

from ..features import plain_name
from . import marks
from .files import MAP_SUFFIXES
from .properties import lookup

#: A property names a map if its name is one of these words, with any of the `_LEADING` words.
_MAP_WORDS = frozenset(("map", "level", "scene", "world", "mapname", "levelname"))
#: These need a `_LEADING` word: a door's `room` is the one that it is in.
_PLACE_WORDS = frozenset(("room", "location", "stage", "dungeon"))
_LEADING = frozenset(
    ("dest", "destination", "target", "to", "go", "goto", "next", "new", "exit", "leads", "warp")
)
_NAMING = frozenset(("name", "file", "filename", "path", "id", "key"))
_JOINED = frozenset(lead + word for lead in _LEADING for word in _MAP_WORDS | _PLACE_WORDS)
_MAP_FILE = re.compile(rf"\w({'|'.join(map(re.escape, (*MAP_SUFFIXES, '.world')))})\b", re.IGNORECASE)


def exit_map(class_name: str, properties: Mapping[str, Any]) -> str | None:
    """The map that an exit, a door or stairs lead to, if they name one."""
    kind = plain_name(class_name)
    if kind not in ("exit", "door", "stairs"):
        return None
    value = lookup(properties, "map")
    # On a door, a number is more often the level of its lock.
    return (
        str(value) if kind != "door" and type(value) in (str, int) and value != "" else _named_map(properties)
    )


def is_exit(class_name: str, properties: Mapping[str, Any]) -> bool:
    """Whether an object leads to another map, or is an exit to somewhere in its own."""
    leads_on = plain_name(class_name) == "exit" and lookup(properties, "to") is not None
    return leads_on or exit_map(class_name, properties) is not None


def _named_map(properties: Mapping[str, Any]) -> str | None:
    """The value by which an object names another map, if it does."""
    for name, value in properties.items():
        if isinstance(value, dict) and (found := _named_map(value)):
            return found
        if isinstance(value, str) and (_MAP_FILE.search(value) or (_is_text(value) and _is_for_map(name))):
            return value
    return None


def _is_text(value: str) -> bool:
    """Old maps save every value as a string, numbers too."""
    return marks.truth(value) is None and not re.fullmatch(r"\s*([-+]?\d*\.?\d+)?\s*", value)


def _is_for_map(name: str) -> bool:
    words = set(marks.words(name))
    rest = words - _LEADING - _NAMING
    return len(rest) == 1 and rest <= _MAP_WORDS | _JOINED | (_PLACE_WORDS if words & _LEADING else set())
