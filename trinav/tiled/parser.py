"""Has pytmx parse a map's elements. This is its only importer.

pytmx is given one element at a time, cut down to the attributes that it gets right. That keeps it away from
the forms that it refuses or misreads, and lets an error name its place.
"""

from __future__ import annotations

import functools
import logging
import math
import os
import reprlib
import string
import warnings
from typing import Any
from xml.etree.ElementTree import Element, SubElement

from ..errors import MapError
from . import limits
from .model import Colour

_LAYER = ("name", "opacity", "visible")
_ATTRIBUTES = {
    "map": ("orientation", "renderorder", "width", "height", "tilewidth", "tileheight", "hexsidelength"),
    "tileset": ("name", "tilewidth", "tileheight", "spacing", "margin", "tilecount", "columns"),
    "layer": _LAYER,
    "objectgroup": _LAYER,
    "imagelayer": _LAYER,
    "group": _LAYER,
    "object": ("id", "name", "x", "y", "width", "height", "rotation", "opacity", "visible"),
}


@functools.cache
def _pytmx() -> Any:
    """Imports pytmx quietly. It imports pygame, which prints a banner, and logs an error if there is none."""
    variable = "PYGAME_HIDE_SUPPORT_PROMPT"
    was_set = variable in os.environ
    logger = logging.getLogger("pytmx.util_pygame")
    was_disabled, logger.disabled = logger.disabled, True
    os.environ.setdefault(variable, "1")
    try:
        with warnings.catch_warnings(action="ignore"):
            import pytmx.pytmx
    finally:
        logger.disabled = was_disabled
        if not was_set:
            os.environ.pop(variable, None)
    return pytmx.pytmx


class Parser:
    """Gives pytmx's object for each element of one map."""

    def __init__(self) -> None:
        self._pytmx = _pytmx()
        # TiledMap() resets this switch for the whole process, and the game may be relying on it.
        allowed = self._pytmx.TiledElement.allow_duplicate_names
        self._map = self._pytmx.TiledMap(invert_y=False, allow_duplicate_names=allowed)

    def parse(self, element: Element) -> Any:
        """The TiledMap, TiledTileset, TiledObject or layer, with no children, cells or properties."""
        given = {key: text for key in _ATTRIBUTES[element.tag] if (text := element.get(key))}
        try:
            parsed = self._construct(Element(element.tag, given))
        except (ValueError, OverflowError):
            key = next((key for key, text in given.items() if not self._is_valid(key, text)), "size")
            raise _bad_value(element, key) from None
        for key in given:
            value = getattr(parsed, key)
            if not isinstance(value, str) and not abs(value) <= limits.NUMBER:
                raise _bad_value(element, key)
        return parsed

    def points(self, shape: Element) -> tuple[tuple[float, float], ...]:
        """The points of a `polygon` or `polyline` element."""
        text = shape.get("points", "")
        limits.check(text.count(","), limits.SHAPE_VERTICES, "vertices")
        bare = Element("object")
        SubElement(bare, "polygon", points=text)
        try:
            points = tuple(getattr(self._construct(bare), "points", ()))
        except ValueError:
            raise _bad_value(shape, "points") from None
        for x, y in points:
            if not (abs(x) <= limits.NUMBER and abs(y) <= limits.NUMBER):
                raise MapError(
                    f"its point {x},{y} is not finite, or is beyond the limit of ±{limits.NUMBER:g}"
                )
        return points

    def _construct(self, bare: Element) -> Any:
        match bare.tag:
            case "object":
                return self._pytmx.TiledObject(self._map, bare, None)
            case "map":
                return self._map.parse_xml(bare)
            case "tileset":
                return self._pytmx.TiledTileset(self._map, bare)
            case "objectgroup":
                return self._pytmx.TiledObjectGroup(self._map, bare, None)
            case "layer":
                bare.set("width", "1")
                SubElement(bare, "data", encoding="base64").text = ""
                return self._pytmx.TiledTileLayer(self._map, bare)
            case _:  # pytmx leaves an image layer's numbers as text, so that too is parsed as a group
                return self._pytmx.TiledGroupLayer(self._map, bare)

    def _is_valid(self, key: str, text: str) -> bool:
        try:
            value = self._pytmx.types[key](text)
        except ValueError:
            return False
        return not isinstance(value, float) or math.isfinite(value)


def number(element: Element | None, key: str, default: float = 0.0) -> float:
    """A numeric attribute that pytmx drops, or refuses when it has a fraction."""
    if element is None or not element.get(key):
        return default
    try:
        value = float(element.attrib[key])
    except ValueError:
        raise _bad_value(element, key) from None
    if not abs(value) <= limits.NUMBER:
        raise _bad_value(element, key)
    return value


def natural(element: Element, key: str, default: int = 0) -> int:
    """An attribute that is an unsigned 32-bit integer, such as a gid."""
    text = element.get(key, "").strip()
    if text and not (text.isdecimal() and len(text) <= 10 and int(text) < 2**32):
        raise MapError(f"{key}={reprlib.repr(text)} must be a whole number from 0 to 4294967295")
    return int(text) if text else default


def switch(element: Element, key: str) -> bool:
    """An attribute that is 1 in XML, or true in JSON."""
    return element.get(key) in ("1", "true")


def choice(element: Element, key: str, options: tuple[str, ...]) -> str:
    """An attribute that must be one of `options`, of which the first is the default."""
    value = element.get(key) or options[0]
    if value not in options:
        raise MapError(f"{key}={reprlib.repr(value)} is not supported; use one of: {', '.join(options)}")
    return value


def colour(element: Element, key: str) -> Colour | None:
    """An attribute of the form #RRGGBB or #AARRGGBB, as (r, g, b, a). Like Tiled, this ignores a bad one."""
    digits = element.get(key, "").removeprefix("#")
    if len(digits) not in (6, 8) or digits.strip(string.hexdigits):
        return None
    alpha, red, green, blue = bytes.fromhex(digits.rjust(8, "f"))
    return red, green, blue, alpha


def _bad_value(element: Element, key: str) -> MapError:
    value = reprlib.repr(element.get(key))
    return MapError(f"{key}={value} is malformed, not finite, or beyond the limit of ±{limits.NUMBER:g}")
