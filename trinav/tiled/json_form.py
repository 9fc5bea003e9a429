"""Rewrites Tiled's JSON as the XML that Tiled would have saved, so that one reader serves both."""

from __future__ import annotations

import reprlib
from typing import Any, TypeAlias
from xml.etree.ElementTree import Element, SubElement

import numpy as np
from numpy.typing import NDArray

from ..errors import MapError
from . import limits

_Record: TypeAlias = dict[str, Any]

_LAYER_TAGS = {
    "tilelayer": "layer",
    "objectgroup": "objectgroup",
    "imagelayer": "imagelayer",
    "group": "group",
}
_PROPERTY_TYPES = {bool: "bool", int: "int", float: "float", dict: "class", list: "list"}


class ListedCells(Element):
    """A `data` or `chunk` element whose cells are already numbers, which are not worth turning into text."""

    #: A list from JSON, which is not yet checked, or an array of gids.
    gids: list[Any] | NDArray[np.uint32]


def as_xml(document: Any) -> Element:
    """The root element: a map, tileset, template or world, or `unknown`."""
    if not isinstance(document, dict):
        return Element("unknown")
    if "layers" in document and "orientation" in document:
        root = _element("map", document)
        root.extend([_tileset(tileset) for tileset in _records(document, "tilesets")])
        root.extend([_layer(layer, 0) for layer in _records(document, "layers")])
        return root
    if "object" in document:
        root = Element("template")
        if "tileset" in document:
            root.append(_tileset(_record(document, "tileset")))
        root.append(_object(_record(document, "object")))
        return root
    if "tilewidth" in document and document.get("type", "tileset") == "tileset":
        return _tileset(document)
    if document.get("type") == "world" or "maps" in document or "patterns" in document:
        root = _element("world", document)
        root.extend([Element("map", _attributes(each)) for each in _records(document, "maps")])
        root.extend([Element("pattern", _attributes(each)) for each in _records(document, "patterns")])
        return root
    return Element("unknown")


def project_as_xml(document: Any) -> Element:
    """An element with a `class` or an `enum` child for each of a project's custom types."""
    if not isinstance(document, dict) or document.get("type") in ("map", "tileset", "template", "world"):
        raise MapError("this is not a Tiled project")
    root = Element("project", _attributes(document))
    for custom in _records(document, "propertyTypes"):
        if custom.get("type") == "class":
            element = _element(
                "class", {"name": custom.get("name"), "properties": _records(custom, "members")}
            )
            if "useAs" in custom:
                element.set("useas", " ".join(_texts(custom, "useAs")))
        else:
            element = Element("enum", _attributes(custom))
            for label in _texts(custom, "values"):
                SubElement(element, "value").text = label
        root.append(element)
    return root


def object_types_as_xml(document: Any) -> Element:
    """An element with a `class` child for each of a list of object types."""
    root = Element("project")
    types = _records({"object types": document}, "object types")
    root.extend([_element("class", {**each, "useas": "object tile"}) for each in types])
    return root


def _tileset(tileset: _Record) -> Element:
    element = _element("tileset", tileset)
    _add_image(element, tileset)
    for key in ("tileoffset", "grid"):
        if key in tileset:
            element.append(_element(key, _record(tileset, key)))
    for tile in _tiles(tileset):
        child = _element("tile", tile)
        _add_image(child, tile)
        if tile.get("objectgroup"):
            child.append(_layer({**_record(tile, "objectgroup"), "type": "objectgroup"}, 0))
        element.append(child)
    return element


def _tiles(tileset: _Record) -> list[_Record]:
    if isinstance(tileset.get("tiles"), list):
        return _records(tileset, "tiles")
    # Before Tiled 1.2, tiles, their properties and the types of those were three tables keyed by id.
    tiles, values, types = (_record(tileset, key) for key in ("tiles", "tileproperties", "tilepropertytypes"))
    return [
        {**_record(tiles, key), "id": key, "properties": values.get(key), "propertytypes": types.get(key)}
        for key in {**tiles, **values}
    ]


def _layer(layer: _Record, depth: int) -> Element:
    limits.check(depth, limits.NESTING, "levels of group nesting")
    tag = _LAYER_TAGS.get(str(layer.get("type")))
    if tag is None:
        raise MapError(
            f'layer "{layer.get("name")}" is of the unknown type {reprlib.repr(layer.get("type"))}'
        )
    element = _element(tag, layer)
    _add_image(element, layer)
    element.extend([_layer(child, depth + 1) for child in _records(layer, "layers")])
    element.extend([_object(child) for child in _records(layer, "objects")])
    if tag == "layer":
        data = _cells("data", layer)
        data.extend([_cells("chunk", chunk) for chunk in _records(layer, "chunks")])
        element.append(data)
    return element


def _cells(tag: str, holder: _Record) -> Element:
    data = holder.get("data")
    if isinstance(data, list):
        listed = ListedCells(tag, _attributes(holder))
        listed.gids = data
        return listed
    element = Element(tag, _attributes(holder))
    element.text = data if isinstance(data, str) else None
    return element


def _object(obj: _Record) -> Element:
    element = _element("object", obj)
    for shape in ("ellipse", "capsule", "point"):
        if obj.get(shape):
            SubElement(element, shape)
    if obj.get("text") is not None:
        SubElement(element, "text")
    for shape in ("polygon", "polyline"):
        if obj.get(shape) is not None:
            points = " ".join(f"{point.get('x')},{point.get('y')}" for point in _records(obj, shape))
            SubElement(element, shape, points=points)
    return element


def _add_image(element: Element, holder: _Record) -> None:
    if holder.get("image"):
        keys = {
            "source": "image",
            "width": "imagewidth",
            "height": "imageheight",
            "trans": "transparentcolor",
        }
        SubElement(element, "image", _attributes({name: holder.get(key) for name, key in keys.items()}))


def _element(tag: str, record: _Record) -> Element:
    element = Element(tag, _attributes(record))
    if isinstance(record.get("properties"), dict):  # before Tiled 1.2
        types = _record(record, "propertytypes")
        entries = [{"name": k, "value": v, "type": types.get(k)} for k, v in record["properties"].items()]
    else:
        entries = _records(record, "properties")
    if entries:
        SubElement(element, "properties").extend([property_element("property", entry) for entry in entries])
    return element


def property_element(tag: str, entry: _Record, depth: int = 0) -> Element:
    """A `property`, or an `item` of a list. An entry that states no type has that of its value."""
    limits.check(depth, limits.NESTING, "levels of property nesting")
    value = entry.get("value")
    kind = entry.get("type") or _PROPERTY_TYPES.get(type(value), "string")
    custom_type = entry.get("propertytype") or entry.get("propertyType")  # as a map and a project spell it
    element = Element(tag, _attributes({**entry, "type": kind, "propertytype": custom_type}))
    if isinstance(value, dict):
        members = [property_element("property", {"name": k, "value": v}, depth + 1) for k, v in value.items()]
        SubElement(element, "properties").extend(members)
    elif isinstance(value, list):
        items = [item if isinstance(item, dict) and "value" in item else {"value": item} for item in value]
        element.extend([property_element("item", item, depth + 1) for item in items])
    return element


def _attributes(record: _Record) -> dict[str, str]:
    return {key: _text(value) for key, value in record.items() if isinstance(value, str | int | float)}


def _text(value: str | float) -> str:
    if isinstance(value, bool):
        return "true" if value else "false"
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def _record(holder: _Record, key: str) -> _Record:
    value = holder.get(key) or {}
    if not isinstance(value, dict):
        raise MapError(f'"{key}" must be a JSON object, not {reprlib.repr(value)}')
    return value


def _texts(holder: _Record, key: str) -> list[str]:
    values = holder.get(key) or []
    if not isinstance(values, list):
        raise MapError(f'"{key}" must be a list, not {reprlib.repr(values)}')
    return list(map(str, values))


def _records(holder: _Record, key: str) -> list[_Record]:
    values = holder.get(key) or []
    if not isinstance(values, list) or not all(isinstance(value, dict) for value in values):
        raise MapError(f'"{key}" must be a list of JSON objects, not {reprlib.repr(values)}')
    return values
