"""Custom properties of every type. pytmx refuses classes, lists, and names such as `width` and `type`."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any
from xml.etree.ElementTree import Element

from ..features import plain_name
from . import limits
from .model import Properties
from .project import Project


class ObjectId(int):
    """The value of an object property: the id of the object that it points at, or 0."""


class EnumNumber(int):
    """The value of an enum that is saved as a number. `label` is its name, where the project gives one."""

    label: str | None = None


class NoFlags(str):
    """The empty value of an enum of flags, of which none is set."""

    label = "none"


class Unset(str):
    """An empty value that nobody filled in: a file, a colour, or a class's default that an export wrote out."""


_CONTAINERS = ("class", "list")
_CASTS: dict[str, Callable[[str], Any]] = {
    "int": lambda text: int(text or 0),
    "float": lambda text: float(text or 0),
    "object": lambda text: ObjectId(text or 0),
    "bool": lambda text: plain_name(text) not in ("false", "no", "0", ""),
}


class PropertyReader:
    """Reads the properties of one map, with the class defaults and enums of its project."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._defaults: dict[tuple[str, str], Properties] = {}
        self._members = limits.Quota(limits.PROPERTIES, "members of class properties")

    def own(self, holder: Element, class_name: str = "", use: str = "", depth: int = 0) -> Properties:
        """The properties that an element sets, given its class. A class becomes a dict, and a list a list."""
        return {
            entry.get("name", ""): self._value(entry, class_name, use, depth)
            for entries in holder.findall("properties")
            for entry in entries.findall("property")
        }

    def defaults(self, class_name: str, use: str, depth: int = 0) -> Properties:
        """What a class gives to a "map", "layer", "object", "tile" or "property". Do not change the dict."""
        if (class_name, use) not in self._defaults:
            members = self.own(self._project.members(class_name, use), depth=depth)
            # An empty default is a member that nobody filled in, so it must not be read as a flag.
            self._defaults[class_name, use] = {name: value for name, value in members.items() if value != ""}
        return self._defaults[class_name, use]

    def _value(self, entry: Element, class_name: str, use: str, depth: int) -> Any:
        limits.check(depth, limits.NESTING, "levels of property nesting")
        kind, custom_type = entry.get("type", "string"), entry.get("propertytype", "")
        text = entry.get("value", entry.text or "")
        needs_member = class_name and (use == "property" or not text)
        member = self._project.member(class_name, use, entry.get("name", "")) if needs_member else None
        if member is not None and use == "property":
            # JSON does not state the types of a class property's members.
            custom_type = custom_type or member.get("propertytype", "")
            if kind not in _CONTAINERS and member.get("type") not in _CONTAINERS:
                kind = member.get("type", kind)
        if kind == "class":
            members = self.defaults(custom_type, "property", depth + 1) | self.own(
                entry, custom_type, "property", depth + 1
            )
            self._members.add(_size(members))
            return members
        if kind == "list":
            return [self._value(item, "", "", depth + 1) for item in entry.findall("item")]
        try:
            value = _CASTS.get(kind, str)(text)
        except ValueError:
            return text  # Tiled, too, opens a map whose value does not fit its type.
        if custom_type and kind == "int":
            value = EnumNumber(value)
            value.label = self._project.enum_label(custom_type, value)
        if value != "":
            return value
        if kind in ("file", "color") or (member is not None and not member.get("value")):
            return Unset()
        return NoFlags() if custom_type else value


def merged(sources: tuple[Properties, ...]) -> Properties:
    """One dict of all the sources, where the earlier ones win."""
    return {name: value for source in reversed(sources) for name, value in source.items()}


def lookup(properties: Mapping[str, Any], name: str) -> Any:
    """The value of the property with this plain name, or None."""
    found = next((value for key, value in properties.items() if plain_name(key) == name), None)
    return None if isinstance(found, Unset) else found


def _size(members: Properties) -> int:
    return sum(1 + _size(value) if isinstance(value, dict) else 1 for value in members.values())
