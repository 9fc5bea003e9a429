"""Splits a map into its storeys, and finds the ramps and stairs between them."""

from __future__ import annotations

import dataclasses
import math
import reprlib
from collections import defaultdict
from typing import Any, NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from .._core.arguments import Point
from ..errors import MapError
from ..features import plain_name
from . import limits, marks
from .affine import shift
from .cells import Cells, Region
from .doors import exit_map
from .limits import place
from .model import Document, Layer, Storey, TmxObject
from .properties import EnumNumber, lookup
from .shaping import TOUCHING, Placed, Shaper
from .terrain import as_amount

#: The storey of the layers that name none.
GROUND = "ground"
RAMP_CLASSES = ("ramp", "stairs")


class Ramp(NamedTuple):
    """A way from one storey to another: an area, or the point or line of stairs that are not walked."""

    storeys: tuple[str, str]
    shape: BaseGeometry
    name: str


class Storeys(NamedTuple):
    """The maps of each storey, from the lowest up. Maps that name no storeys are all on the one named ""."""

    documents: dict[str, list[Document]]
    ramps: list[Ramp]

    def named(self, storey: str | None) -> list[Document]:
        """The maps of a storey, or else of the lowest."""
        if storey is None:
            return next(iter(self.documents.values()))
        if name := _find(storey, list(self.documents)):
            return self.documents[name]
        if "" in self.documents:
            raise MapError(f'it has no storey "{storey}", as none of its layers has the property storey')
        raise MapError(f'it has no storey "{storey}"; its storeys are: {", ".join(self.documents)}')


def as_storey(storey: str | int | None) -> str | None:
    """The `storey` argument, checked."""
    if isinstance(storey, bool) or not isinstance(storey, str | int | None):
        raise TypeError(f"storey must be the name or the number of a storey, not {reprlib.repr(storey)}")
    return None if storey is None else str(storey)


def split(documents: list[Document]) -> Storeys:
    """The storeys of one map, or of a world's maps."""
    names, default, of_layer = _assign(documents)
    if not names:
        return Storeys({"": documents}, [])
    storeys = Storeys({name: [] for name in names}, [])
    for document in documents:
        layers: defaultdict[str, list[Layer]] = defaultdict(list)
        for layer in document.layers:
            if layer in of_layer:
                layers[of_layer[layer]].append(layer)
        with place(document.place):
            _add(storeys, document, layers, default)
    return storeys


def storey_of(documents: list[Document]) -> dict[Layer, str]:
    """The storey of each layer but the groups. It is empty for maps that have no storeys."""
    return _assign(documents)[2]


def _assign(documents: list[Document]) -> tuple[list[str], str, dict[Layer, str]]:
    """The storeys from the lowest up, that of the layers which name none, and that of each layer."""
    stated = {layer: name for document in documents for layer, name in _stated(document).items()}
    if not any(stated.values()):
        return [], "", {}
    names, default = _names(stated)
    limits.check(len(names), limits.STOREYS, "storeys")
    return names, default, {layer: _find(name or default, names) or default for layer, name in stated.items()}


def _stated(document: Document) -> dict[Layer, str | None]:
    """The storey that each layer is said to be on."""
    stated: dict[Layer, str | None] = {}
    above: str | None = None
    for layer in reversed(document.layers):
        if layer.kind != "group":
            # As in grid-engine, a character layer also has the tile layers beneath it, down to the next.
            own = _inherited(layer, "ge_charlayer")
            above = own if own and layer.kind == "tiles" else above
            stated[layer] = _inherited(layer, "storey") or own or (above if layer.kind == "tiles" else None)
    return dict(reversed(stated.items()))


def _inherited(layer: Layer, name: str) -> str | None:
    values = (lookup(holder.properties, name) for holder in layer.with_groups() if holder.properties)
    return next(filter(None, map(_as_name, values)), None)


def _as_name(value: Any) -> str | None:
    if isinstance(value, EnumNumber) and value.label:
        return value.label
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        return None
    return f"{value:g}" if isinstance(value, float) else str(value).strip()


def _find(name: str, names: list[str]) -> str | None:
    return next((each for each in names if plain_name(each) == plain_name(name)), None)


def _names(stated: dict[Layer, str | None]) -> tuple[list[str], str]:
    """The storeys from the lowest up, and the one that takes the layers which name none."""
    spellings: dict[str, str] = {}
    for name in filter(None, stated.values()):
        spellings.setdefault(plain_name(name), name)
    names = list(spellings.values())
    default = _find(GROUND, names) or _find("0", names)
    # The ground may be drawn with tiles, with a picture, or only by the shapes of its walls.
    bottom = next((layer for layer in stated if layer.tiles or layer.kind == "image"), None)
    has_own_ground = bottom is not None and not stated[bottom] and (bottom.tiles or len(names) == 1)
    if not default and has_own_ground:
        names.insert(0, default := GROUND)
    heights = {name: 0 if plain_name(name) == GROUND else as_amount(name) for name in names}
    if not any(map(math.isnan, heights.values())):
        names.sort(key=heights.__getitem__)
    return names, default or names[0]


def _add(storeys: Storeys, document: Document, layers: dict[str, list[Layer]], default: str) -> None:
    """Adds one map's share of each storey, and its ramps."""
    names = list(storeys.documents)
    tiles = {name: _tiled_area(document, layers[name]) for name in names if name in layers}
    if not any(layer.tiles and not _is_collision(layer) for layer in layers.get(default, ())):
        is_drawn = default in layers and default == names[0]
        tiles |= {default: [_whole_area(document)]} if is_drawn else {}
    shaper = Shaper(document, limits.Quota(limits.SHAPE_VERTICES, "vertices in shapes"))
    ramps: list[Ramp] = []
    for name, own in layers.items():
        for layer in own:
            if len(names) > 1 and any(map(is_ramp, layer.objects)):
                with place(layer):
                    ramps += [
                        _ramp(placed, shaper, name, names, tiles)
                        for placed in shaper.place(layer)
                        if is_ramp(placed.obj)
                    ]
    storeys.ramps.extend(ramps)
    ids = {name: {obj.id for layer in own for obj in layer.objects} for name, own in layers.items()}
    for name, areas in tiles.items():
        groups = {group for layer in layers[name] for group in layer.with_groups()}
        storey = Storey(
            name,
            tuple(names),
            areas,
            [ramp.shape for ramp in ramps if name in ramp.storeys and ramp.shape.area],
            frozenset().union(*ids.values()) - ids[name],
        )
        own = [layer for layer in document.layers if layer in groups]
        storeys.documents[name].append(dataclasses.replace(document, layers=own, storey=storey))


def is_ramp(obj: TmxObject) -> bool:
    """Stairs that name another map are an exit."""
    return plain_name(obj.class_name) in RAMP_CLASSES and not exit_map(obj.class_name, obj.properties)


def _ramp(
    placed: Placed, shaper: Shaper, own: str, names: list[str], tiles: dict[str, list[BaseGeometry]]
) -> Ramp:
    obj, shape = placed.obj, placed.shape
    with place(obj):
        if placed.has_extent and isinstance(shape, shapely.Polygon):
            shape = shapely.union_all(shaper.area(placed))
        start, end = (_stated_end(obj, key, names) for key in ("from", "to"))
        touched = [name for name, areas in tiles.items() if shapely.dwithin(areas, shape, TOUCHING).any()]
        if not start:
            start = next((name for name in (own, *touched) if name in touched and name != end), own)
        if not end:
            at = names.index(start)
            others = [*names[at + 1 :], *reversed(names[:at])]
            end = next((name for name in others if name in touched), others[0])
        if start == end:
            raise MapError(f'it leads from the storey "{end}" to itself; name another in its property "to"')
    return Ramp((start, end), shape, obj.name)


def _stated_end(obj: TmxObject, key: str, names: list[str]) -> str | None:
    name = _as_name(lookup(obj.properties, key))
    if name and not _find(name, names):
        raise MapError(f'its property "{key}" is "{name}", but the storeys are: {", ".join(names)}')
    return name and _find(name, names)


def _is_collision(layer: Layer) -> bool:
    return marks.layer_meaning(layer.name) in (marks.Meaning.BLOCKS, marks.Meaning.WALLS)


def _whole_area(document: Document) -> BaseGeometry:
    region = document.region
    inside = np.ones((region.height, region.width), bool)
    return shift(*document.origin).shape(document.layout.area(inside, region))


def _tiled_area(document: Document, layers: list[Layer]) -> list[BaseGeometry]:
    """Where any of the layers has a tile."""
    by_offset: defaultdict[Point, list[Cells]] = defaultdict(list)
    for layer in layers:
        if layer.cells and layer.tiles:
            by_offset[layer.offset].append(layer.cells)
    areas = []
    for offset, all_cells in by_offset.items():
        region = Region.around([cells.region for cells in all_cells])
        inside = np.zeros((region.height, region.width), bool)
        for cells in all_cells:
            inside[region.overlap(cells.region)] |= cells.kinds != 0
        areas.append(shift(*offset).shape(document.layout.area(inside, region)))
    return areas
