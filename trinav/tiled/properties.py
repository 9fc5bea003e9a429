"""Custom properties of every type. pytmx refuses classes, lists, and names such as `width` and `type`."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any
from xml.etree.ElementTree import Element

from ..features import plain_name
from . import limits


class ObjectId(int):
    """The value of an object property: the id of the object that it points at, or 0."""


_TRUTHS = {"true": True, "false": False}
_CASTS: dict[str, Callable[[str], Any]] = {
    "int": lambda text: int(text or 0),
    "float": lambda text: float(text or 0),
    "object": lambda text: ObjectId(text or 0),
    "bool": lambda text: plain_name(text) not in ("false", "0", ""),
}


def read_properties(holder: Element, depth: int = 0) -> dict[str, Any]:
    """An element's properties. A class becomes a dict of the members that are set, and a list a list."""
    return {
        entry.get("name", ""): _value(entry, depth)
        for entries in holder.findall("properties")
        for entry in entries.findall("property")
    }


def _value(entry: Element, depth: int) -> Any:
    limits.check(depth, limits.NESTING, "levels of property nesting")
    kind = entry.get("type", "string")
    if kind == "class":
        return read_properties(entry, depth + 1)
    if kind == "list":
        return [_value(item, depth + 1) for item in entry.findall("item")]
    text = entry.get("value", entry.text or "")
    try:
        return _CASTS.get(kind, str)(text)
    except ValueError:
        return text  # Tiled, too, opens a map whose value does not fit its type.


def lookup(properties: Mapping[str, Any], name: str) -> Any:
    """The value of the property with this plain name, or None."""
    return next((value for key, value in properties.items() if plain_name(key) == name), None)


def truth(value: Any) -> bool | None:
    """What a boolean, 0 or 1, or the string "true" or "false" says. Other values say nothing."""
    if isinstance(value, str):
        return _TRUTHS.get(plain_name(value))
    return bool(value) if type(value) in (bool, int) and value in (0, 1) else None
