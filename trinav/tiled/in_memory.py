"""Writes the present state of a `pytmx.TiledMap` into the XML that was read from its file.

The file is still needed, because pytmx drops groups, templates, ellipses and the types of properties.
"""

from __future__ import annotations

import contextlib
import copy
import itertools
import math
import numbers
import struct
from collections import defaultdict, deque
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any
from xml.etree.ElementTree import Element, SubElement

import numpy as np
from numpy.typing import NDArray

from ..errors import MapError
from . import json_form
from .limits import place
from .model import FLIP_DIAGONAL, FLIP_X, FLIP_Y
from .parser import natural, number

_LAYER_TAGS = {
    "TiledGroupLayer": "group",
    "TiledTileLayer": "layer",
    "TiledImageLayer": "imagelayer",
    "TiledObjectGroup": "objectgroup",
}
#: The attributes that are taken from memory, each with its value where the file leaves it out.
_MAP = {"width": 0, "height": 0, "tilewidth": 0, "tileheight": 0}
_TILESET = {"name": "", "firstgid": 0, "tilewidth": 0, "tileheight": 0, "tilecount": 0, "columns": 0}
_LAYER = {"name": "", "class": "", "visible": 1, "opacity": 1, "offsetx": 0, "offsety": 0}
_TILE = {"type": "", "class": ""}
_OBJECT = {"id": 0, "name": "", **_TILE, "x": 0, "y": 0, "width": 0, "height": 0, "rotation": 0, "visible": 1}
#: What pytmx adds to the properties of tiles and tile objects.
_NOT_PROPERTIES = {*_TILE, "id", "x", "y", "width", "height", "source", "trans", "frames", "colliders"}
_NOT_PROPERTIES |= {"probability", "terrain"}
#: The types of property that pytmx holds as plainer ones.
_HELD_AS = {"object": "int", "file": "string", "color": "string"}


class InMemoryMap:
    """A `pytmx.TiledMap`, which the game may have changed since it was loaded."""

    def __init__(self, tmx: Any) -> None:
        self._tmx = tmx
        #: Tiled's gid, with its flags, for each of pytmx's own.
        self._gids = np.zeros(tmx.maxgid, np.uint32)
        for gid, variants in tmx.gidmap.items():
            for own, flags in variants:
                bits = itertools.compress((FLIP_X, FLIP_Y, FLIP_DIAGONAL), flags or ())
                self._gids[own] = gid + sum(bits)

    def update_map(self, root: Element) -> None:
        """Changes, adds and removes the layers, cells, objects and properties of the map's element."""
        tmx = self._tmx
        _set_attributes(root, vars(tmx), _MAP)
        _set_properties(root, tmx.properties)
        saved = {natural(element, "firstgid", 1) for element in root.findall("tileset")}
        for tileset in tmx.tilesets:
            if tileset.firstgid not in saved:
                _set_attributes(SubElement(root, "tileset"), vars(tileset), _TILESET)
        parents = {child: parent for parent in (root, *root.iter("group")) for child in parent}
        saved_objects = [
            obj for layer in parents if layer.tag == "objectgroup" for obj in layer.findall("object")
        ]
        # pytmx lists the collision shapes of an embedded tileset as layers too. Those have no parent here.
        layers = [
            (layer, element)
            for kind, tag in _LAYER_TAGS.items()
            for layer, element in _paired(
                [each for each in tmx.layers if _is_a(each, kind)], root.iter(tag), tag
            )
            if element in parents or not _is_in_tileset(root, element)
        ]
        kept = {element for _, element in layers}
        for element, parent in parents.items():
            if element.tag in ("layer", "imagelayer", "objectgroup") and element not in kept:
                parent.remove(element)
        for layer, element in layers:
            if element not in parents:
                root.append(element)
            _set_attributes(element, vars(layer), _LAYER)
            _set_properties(element, layer.properties)
            if element.tag == "layer":
                with place(f'layer "{layer.name}"'):
                    self._set_cells(element, layer.data)
        self._set_objects([pair for pair in layers if pair[1].tag == "objectgroup"], saved_objects)

    def update_tileset(self, root: Element, first_gid: int) -> None:
        """Changes the classes, properties and collision shapes of a tileset's tiles."""
        end = min(
            (each.firstgid for each in self._tmx.tilesets if each.firstgid > first_gid), default=math.inf
        )
        elements = {natural(tile, "id"): tile for tile in root.findall("tile")}
        tiles: dict[int, Mapping[str, Any]] = {tile_id: {} for tile_id in elements}
        for own, values in self._tmx.tile_properties.items():
            if first_gid <= (gid := self._tmx.tiledgidmap.get(own, 0)) < end:
                tiles[gid - first_gid] = values
        for tile_id, values in tiles.items():
            element = elements[tile_id] if tile_id in elements else SubElement(root, "tile", id=str(tile_id))
            custom = {entry.get("name") for entry in element.iterfind("properties/property")}
            _set_attributes(element, values, {key: "" for key in _TILE if key not in custom})
            _set_properties(element, values, _NOT_PROPERTIES)
            shapes, group = values.get("colliders", ()), element.find("objectgroup")
            if shapes or group is not None:
                group = SubElement(element, "objectgroup") if group is None else group
                self._set_objects([(shapes, group)], group.findall("object"))

    def _set_cells(self, element: Element, rows: Sequence[Sequence[int]]) -> None:
        width = len(rows[0]) if len(rows) else 0
        if any(len(row) != width for row in rows):
            raise MapError("the rows of its data are not all of one length")
        data = json_form.ListedCells("data")
        data.gids = self._tiled_gids(rows, width)
        _remove(element, "data")
        element.attrib.update(width=str(width), height=str(len(rows)))
        element.append(data)

    def _tiled_gids(self, rows: Sequence[Sequence[int]], width: int) -> NDArray[np.uint32]:
        pack = struct.Struct(f"={width}I").pack  # twice as quick as NumPy, from lists
        with contextlib.suppress(IndexError, struct.error):
            return self._gids.take(np.frombuffer(b"".join(itertools.starmap(pack, rows)), np.uint32))
        raise MapError(
            "it holds a value that is not one of this TiledMap's gids; get one from its register_gid"
        )

    def _set_objects(self, layers: Sequence[tuple[Any, Element]], saved: list[Element]) -> None:
        """Objects are paired across all the layers, since the game may have moved one to another layer."""
        pairs = iter(_paired([obj for layer, _ in layers for obj in layer], saved, "object"))
        for layer, holder in layers:
            _remove(holder, "object")
            for obj, element in itertools.islice(pairs, len(layer)):
                with place(f'layer "{holder.get("name", "")}": object {obj.id}'):
                    self._set_object(element, obj)
                holder.append(element)

    def _set_object(self, element: Element, obj: Any) -> None:
        values = dict(vars(obj))
        inherited: Mapping[str, Any] = {}
        if obj.gid:
            element.set("gid", str(self._tiled_gids([[obj.gid]], 1)[0]))
            inherited = self._tmx.tile_properties.get(obj.gid, {})
            values["y"] += obj.height if self._tmx.invert_y else 0
        else:
            element.attrib.pop("gid", None)
        if "points" in values:
            _set_points(element, obj)
        _set_attributes(element, values, _OBJECT)
        own = {entry.get("name") for entry in element.iterfind("properties/property")}
        copied = {key for key in inherited if key not in own and obj.properties.get(key) is inherited[key]}
        _set_properties(element, obj.properties, copied | _NOT_PROPERTIES if obj.gid else ())


def _is_a(layer: Any, kind: str) -> bool:
    return any(base.__name__ == kind for base in type(layer).__mro__)


def _is_in_tileset(root: Element, element: Element) -> bool:
    return element in root.iterfind("tileset/tile/objectgroup")


def _paired(items: list[Any], elements: Iterable[Element], tag: str) -> list[tuple[Any, Element]]:
    """Each item with the element that it was read from, or with a new one. Old maps have no ids."""
    unused = dict.fromkeys(elements)
    saved = {each: (natural(each, "id"), each.get("name", ""), number(each, "x")) for each in unused}
    now = [(vars(item).get("id", 0), item.name or "", vars(item).get("x", 0)) for item in items]
    found: dict[int, Element] = {}
    for length in (3, 2, 1):  # by id, name and x; then by id and name; then by id
        waiting: defaultdict[tuple[Any, ...], deque[Element]] = defaultdict(deque)
        for element in unused:
            waiting[saved[element][:length]].append(element)
        for index, key in enumerate(now):
            if index not in found and waiting[key[:length]]:
                found[index] = waiting[key[:length]].popleft()
                del unused[found[index]]
    originals = {key[0]: element for element, key in saved.items() if key[0] and tag == "object"}
    return [
        (item, found[index] if index in found else copy.deepcopy(originals.get(now[index][0], Element(tag))))
        for index, item in enumerate(items)
    ]


def _remove(holder: Element, *tags: str) -> None:
    holder[:] = [child for child in holder if child.tag not in tags]


def _set_attributes(element: Element, values: Mapping[str, Any], defaults: Mapping[str, Any]) -> None:
    """Sets only those that differ, so that the others still come from an object's template."""
    for key, default in defaults.items():
        value = default if values.get(key) is None else values[key]
        if isinstance(default, str) or not isinstance(value, numbers.Real):
            if value != element.get(key, str(default)):
                element.set(key, str(value))
        elif key == "visible":
            if key in element.attrib or not value:
                element.set(key, "1" if value else "0")
        elif not math.isclose(value, number(element, key, default), rel_tol=1e-12, abs_tol=1e-9):
            element.set(key, repr(float(value)).removesuffix(".0"))


def _set_points(element: Element, obj: Any) -> None:
    """Points are absolute in pytmx. If the game changed only `x` and `y`, the shape moves with those."""
    tag = "polygon" if obj.closed else "polyline"
    shape = next((child for child in element if child.tag in ("polygon", "polyline")), Element(tag))
    points = np.array([(x, y) for x, y in obj.points], float).reshape(-1, 2)
    saved = np.array(shape.get("points", "").replace(",", " ").split(), float).reshape(-1, 2)
    if not np.array_equal(points, saved + np.array([number(element, "x"), number(element, "y")])):
        saved = points - (obj.x, obj.y)
    _remove(element, "polygon", "polyline", "ellipse", "capsule", "point")
    SubElement(element, tag, points=" ".join(f"{x},{y}" for x, y in saved.tolist()))


def _set_properties(holder: Element, values: Mapping[str, Any], left_alone: Collection[str] = ()) -> None:
    saved = {entry.get("name", ""): entry for entry in holder.iterfind("properties/property")}
    entries = {name: saved[name] for name in left_alone if name in saved}
    for name, value in values.items():
        if name not in left_alone:
            entries[name] = entry = json_form.property_element(
                "property", {"name": name, "value": _plain(value)}
            )
            if name in saved and saved[name].get("propertytype"):
                entry.set("propertytype", saved[name].attrib["propertytype"])
            if name in saved and _HELD_AS.get(kind := saved[name].get("type", "")) == entry.get("type"):
                entry.set("type", kind)
    _remove(holder, "properties")
    if entries:
        SubElement(holder, "properties").extend(entries.values())


def _plain(value: Any) -> Any:
    """A property's value as JSON would have it. pytmx gives None for an empty value."""
    if _is_a(value, "TiledClassType"):
        return {key: _plain(member) for key, member in vars(value).items() if key != "name"}
    if isinstance(value, np.generic):
        return value.item()
    if value is None:
        return ""
    return value if isinstance(value, str | int | float | dict | list) else repr(value)
