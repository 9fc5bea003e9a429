"""load_map: from a Tiled file to a Level."""

from __future__ import annotations

import dataclasses
import itertools
import warnings

import numpy as np
import shapely

from .._core.arguments import LARGEST, as_number
from ..errors import MapError, MapWarning
from ..features import Link, MapObject, Removable, Terrain, plain_name
from ..geometry.booleans import carve, joined, weld_groups
from ..geometry.parts import Bounds
from ..geometry.repair import repaired
from ..geometry.rings import Geometries
from ..level import Level
from ..report import Report
from .affine import stretch
from .files import Source, path_of
from .limits import place
from .links import read_link
from .model import Document
from .parts import TOUCHING, Parts
from .reader import read_document
from .rules import Choices, Collision, Names

_LEAST_SCALE, _MOST_SCALE = 1e-6, 1e6


def load_map(
    source: Source,
    collision: Collision = None,
    scale: float = 1,
    *,
    block: Names = (),
    ignore: Names = (),
    removable: Names = (),
) -> Level:
    """Reads a Tiled map. `source` is its path, or a `pytmx.TiledMap` with any changes that the game has made.

    What blocks is found from the usual marks, such as a layer named "Collision" or tiles with collision
    shapes; `print(level.report)` shows what was found. `block` names more layers or classes that block, and
    `ignore` names some that do not. `collision` replaces the marks: it is a list of the layers that block,
    or a function `(layer, name, class_name, properties)` that is shown each tile and object, and says
    whether it blocks. `scale` multiplies every coordinate.

    What blocks on the layers that `removable` names becomes obstacles, which a `World` can remove one by one.
    Where nothing on such a layer is marked, all of it blocks.

    Raises MapError for a map that cannot be used, and gives a MapWarning where it is not clear what blocks.
    """
    file, choices, scale = path_of(source), Choices(collision, block, ignore, removable), as_scale(scale)
    with place(file):
        document = read_document(source)
        choices.check(document)
        parts = Parts(document, choices)
        if unmarked := parts.idle_removable - choices.ignore.keys() - choices.block.keys():
            choices.block |= {plain: choices.removable[plain] for plain in unmarked}
            parts = Parts(document, choices)
        level = _assemble(document, parts, scale)
    for message in level.report.warnings:
        warnings.warn(f"{file}: {message}", MapWarning, stacklevel=2)
    return level


def as_scale(scale: float) -> float:
    """The `scale` argument, checked."""
    scale = as_number(scale, "scale", 0, False)
    if not _LEAST_SCALE <= scale <= _MOST_SCALE:
        raise ValueError(f"scale must be from {_LEAST_SCALE:g} to {_MOST_SCALE:g}, not {scale:g}")
    return scale


def _assemble(document: Document, parts: Parts, scale: float) -> Level:
    # Doors and terrain are welded along with the walls, so that no path slips between those either.
    groups = [parts.floor, parts.obstacles, *([door.shape] for door in parts.doors)]
    groups += [patch.shapes for patch in parts.patches]
    groups += [areas for areas, _ in parts.removables]
    bounds = _bounds(document, parts)
    reach = shapely.total_bounds(
        [shapely.box(*bounds), *itertools.chain(*groups), *(item.shape for item in parts.objects)]
    )
    if np.abs(reach).max() * scale > LARGEST:
        raise MapError(f"at a scale of {scale:g}, it reaches beyond the limit of ±{LARGEST:g} px")
    welded = weld_groups(groups, TOUCHING)
    is_traced = not parts.floor_layers and not any(len(group) for group in welded[1:])
    if is_traced:  # Cells alone stay valid at any scale, and need no tidying.
        walkable, overlays = stretch(scale, scale).shape(welded[0][0]), []
    else:
        floor, obstacles, *others = (_scaled(group, scale) for group in welded)
        overlays = [joined(group) for group in others]
        walkable = carve(floor, obstacles, TOUCHING * scale, pinned=overlays)
    first_removable = len(parts.doors) + len(parts.patches)
    doors, patches = overlays[: len(parts.doors)], overlays[len(parts.doors) : first_removable]
    sources = [source for _, source in parts.removables]
    scaled = {item: _scaled_object(item, scale) for item in (*parts.objects, *sources) if item}
    links = _links(parts, scale)
    report = parts.log.report()
    if walkable.is_empty:
        raise MapError(f"it has nothing left to walk on ({_why_empty(document, parts, report)})")
    left, top, right, bottom = (edge * scale for edge in bounds)
    width, height = document.layout.tile_size
    level = Level(
        walkable,
        bounds=(left, top, right, bottom),
        tile_size=(width * scale, height * scale),
        terrain=[
            Terrain(shape, patch.terrain.cost, patch.terrain.name)
            for patch, shape in zip(parts.patches, patches, strict=True)
            if not shape.is_empty
        ],
        links=links,
        doors=[
            dataclasses.replace(door, shape=shape)
            for door, shape in zip(parts.doors, doors, strict=True)
            if not shape.is_empty
        ],
        objects=[scaled[item] for item in parts.objects],
        properties=document.properties,
        report=report,
        removables=[
            Removable(shape, source and scaled[source])
            for source, shape in zip(sources, overlays[first_removable:], strict=True)
            if not shape.is_empty
        ],
    )
    level._tiling = document.layout.tiling(document.region).scaled(scale)
    return level


def _scaled(areas: Geometries, scale: float) -> Geometries:
    """Scaling comes before the overlays, because its rounding can push a vertex across an edge."""
    if scale == 1:
        return areas
    scaled: Geometries = shapely.transform(areas, stretch(scale, scale).points)
    for number in np.flatnonzero(~shapely.is_valid(scaled)):
        scaled[number] = repaired(scaled[number])
    return scaled


def _bounds(document: Document, parts: Parts) -> Bounds:
    """The box around the cells. It grows by whole tiles to hold a floor layer, so grids stay in step."""
    box = np.array(document.layout.bounds(document.region))
    if parts.floor_layers and parts.floor:
        tile = np.tile(document.layout.tile_size, 2) * (-1, -1, 1, 1)
        tiles = np.ceil((shapely.total_bounds(parts.floor) - box) / tile)
        box += tile * (np.maximum(tiles, 0) if document.region.size else tiles)
    left, top, right, bottom = box.tolist()
    return left, top, right, bottom


def _links(parts: Parts, scale: float) -> list[Link]:
    links = []
    for item in parts.objects:
        if plain_name(item.class_name) == "link":
            where = f'layer "{item.layer}": object {item.id}'
            with place(where):
                link = read_link(item, parts.by_id, scale)
            if link is None:
                parts.log.notes.append(f"{where} is of class link, but is no line and points at no object")
            else:
                links.append(link)
                parts.log.count("link", item.layer, "object", 'by the class "link"')
    return links


def _scaled_object(item: MapObject, scale: float) -> MapObject:
    if scale == 1:
        return item
    x, y = item.position
    return dataclasses.replace(
        item, position=(x * scale, y * scale), shape=stretch(scale, scale).shape(item.shape)
    )


def _why_empty(document: Document, parts: Parts, report: Report) -> str:
    if parts.floor_layers and not parts.floor:
        return f"{parts.floor_layers[0]} gives the floor, but holds no areas"
    if not parts.floor_layers and not document.region.size:
        return 'it is infinite and has no tiles; draw the floor on an object layer named "walkable"'
    return (
        "; ".join(map(str, report.blocking)) + "; to choose what blocks, pass ignore=[...] or collision=[...]"
    )
