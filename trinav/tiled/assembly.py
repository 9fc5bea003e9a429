"""Joins the parts of one map, or of a world's maps, into a Level."""

from __future__ import annotations

import dataclasses
import itertools
from collections import Counter
from collections.abc import Callable
from typing import TypeAlias

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from .._core.arguments import LARGEST
from ..errors import MapError
from ..features import Link, MapObject, Removable, Terrain, plain_name
from ..geometry.booleans import carve, joined, weld_groups
from ..geometry.parts import Bounds
from ..geometry.repair import repaired
from ..geometry.rings import Geometries
from ..geometry.shapes import Shape, as_geometries
from ..geometry.tiling import Tiling
from ..level import Level
from ..report import Finding, Report
from .affine import stretch
from .limits import place
from .links import read_link, target_id
from .model import Document, Properties
from .parts import Parts, Patch, Reshape
from .shaping import TOUCHING
from .worlds import box_around

#: Gives the shape that an object blocks by, in the level's coordinates, or None to keep the map's.
Hitbox: TypeAlias = Callable[[MapObject], Shape | None]
#: A warning that several maps of a world give names this many of them.
_MOST_NAMED = 3


def assemble(
    maps: list[Parts],
    properties: Properties,
    scale: float,
    hitbox: Hitbox | None,
    is_exit: Callable[[MapObject], object] | None = None,
) -> Level:
    """The level. Each of `maps` must not yet be finished. A door that `is_exit` closes nothing."""
    reshape = hitbox and _reshape_with(hitbox, scale)
    for parts, is_overlapped in zip(maps, _are_overlapped([parts.document for parts in maps]), strict=True):
        with place(parts.document.place):
            parts.finish(reshape, is_overlapped)
    doors = [
        door
        for parts in maps
        for door, item in parts.doors.items()
        if not (is_exit and is_exit(_scaled_object(item, scale)))
    ]
    patches = sorted(
        (patch for parts in maps for patch in parts.patches), key=lambda patch: patch.terrain.rank
    )
    removables = [each for parts in maps for each in parts.removables]
    objects = [item for parts in maps for item in parts.objects]
    bounds = box_around([_bounds(parts) for parts in [each for each in maps if _has_ground(each)] or maps])
    groups = [[door.shape] for door in doors] + [patch.shapes for patch in patches]
    walkable, overlays = _overlay(maps, groups + [each.areas for each in removables], bounds, scale)
    shapes = iter(overlays)
    scaled = {
        item: _scaled_object(item, scale)
        for item in (*objects, *(each.source for each in removables))
        if item
    }
    links = [link for parts in maps for link in _links(parts, scale)]
    report = _report(maps)
    if walkable.is_empty:
        raise MapError(f"it has nothing left to walk on ({_why_empty(maps[0], report)})")
    left, top, right, bottom = (edge * scale for edge in bounds)
    tile_size, tiling = _tiles([parts.document for parts in maps])
    enlarge = stretch(scale, scale).shape
    level = Level(
        walkable,
        bounds=(left, top, right, bottom),
        tile_size=(tile_size[0] * scale, tile_size[1] * scale),
        doors=[
            dataclasses.replace(door, shape=shape)
            for door, shape in zip(doors, shapes, strict=False)
            if not shape.is_empty
        ],
        terrain=[
            _terrain(patch, shape)
            for patch, shape in zip(patches, shapes, strict=False)
            if not shape.is_empty
        ],
        removables=[
            Removable(shape, source and scaled[source], blocks_sight)
            for (_, source, blocks_sight), shape in zip(removables, shapes, strict=True)
            if not shape.is_empty
        ],
        links=links,
        objects=[scaled[item] for item in objects],
        properties=properties,
        report=report,
        platforms=[enlarge(area) for parts in maps for area in parts.fixtures.platforms],
        ladders=[enlarge(area) for parts in maps for area in parts.fixtures.ladders],
    )
    level._tiling = tiling.scaled(scale)
    return level


def _overlay(
    maps: list[Parts], others: list[list[BaseGeometry]], bounds: Bounds, scale: float
) -> tuple[BaseGeometry, list[BaseGeometry]]:
    """The floor less the walls, and each of the other groups of areas as one area. All are scaled."""
    floors, walls = (
        [area for parts in maps for area in getattr(parts, name)] for name in ("floor", "obstacles")
    )
    # Doors and terrain are welded along with the walls, so that no path slips between those either.
    groups = [floors, walls, *others]
    objects = (item.shape for parts in maps for item in parts.objects)
    reach = shapely.total_bounds([shapely.box(*bounds), *itertools.chain(*groups), *objects])
    if np.abs(reach).max() * scale > LARGEST:
        raise MapError(f"at a scale of {scale:g}, it reaches beyond the limit of ±{LARGEST:g} px")
    if len(maps) == len(floors) == 1 and not (maps[0].floor_layers or walls or others):
        return stretch(scale, scale).shape(
            floors[0]
        ), []  # Cells alone stay valid at any scale, and need no tidying.
    by_id = {key: error for parts in maps for key, (_, error) in parts.errors.items()}
    errors = [[by_id.get(id(area), 0.0) for area in group] for group in groups] if by_id else None
    floor, obstacles, *rest = (_scaled(group, scale) for group in weld_groups(groups, TOUCHING, errors))
    overlays = [joined(group) for group in rest]
    return carve(floor, obstacles, TOUCHING * scale, pinned=overlays), overlays


def _reshape_with(hitbox: Hitbox, scale: float) -> Reshape:
    def reshape(item: MapObject) -> list[BaseGeometry] | None:
        given = hitbox(_scaled_object(item, scale))
        if given is None:
            return None
        try:
            shapes = as_geometries(given, "shape")
        except (TypeError, ValueError) as error:
            raise type(error)(
                f'hitbox= gave no shape for object {item.id} on layer "{item.layer}": {error}'
            ) from None
        return [
            shapely.transform(shape, lambda points: points / scale) for shape in shapes if not shape.is_empty
        ]

    return reshape


def _are_overlapped(documents: list[Document]) -> list[bool]:
    """Whether each map's box shares some area with another's."""
    if len(documents) == 1:
        return [False]
    boxes = shapely.box(
        *(np.array([each.bounds for each in documents]) + TOUCHING * np.array([1, 1, -1, -1])).T
    )
    hits = np.bincount(shapely.STRtree(boxes).query(boxes)[0], minlength=len(boxes))
    return list(hits > 1)


def _scaled(areas: Geometries, scale: float) -> Geometries:
    """Scaling comes before the overlays, because its rounding can push a vertex across an edge."""
    if scale == 1:
        return areas
    scaled: Geometries = shapely.transform(areas, stretch(scale, scale).points)
    for number in np.flatnonzero(~shapely.is_valid(scaled)):
        scaled[number] = repaired(scaled[number])
    return scaled


def _has_ground(parts: Parts) -> bool:
    return bool(parts.document.region.size or (parts.floor_layers and parts.floor))


def _bounds(parts: Parts) -> Bounds:
    """The box around the cells. It grows by whole tiles to hold a floor layer, so grids stay in step."""
    document = parts.document
    box = np.array(document.bounds)
    if parts.floor_layers and parts.floor:
        tile = np.tile(document.layout.tile_size, 2) * (-1, -1, 1, 1)
        tiles = np.ceil((shapely.total_bounds(parts.floor) - box) / tile)
        box += tile * (np.maximum(tiles, 0) if document.region.size else tiles)
    left, top, right, bottom = box.tolist()
    return left, top, right, bottom


def _tiles(documents: list[Document]) -> tuple[tuple[float, float], Tiling]:
    """The size and the places of the level's tiles. A world has those of its map with the smallest ones."""
    first = min(
        documents,
        key=lambda each: (each.layout.tile_size[0] * each.layout.tile_size[1], not each.region.size),
    )
    layout = first.layout
    if len(documents) == 1 and first.origin == (0, 0):
        return layout.tile_size, layout.tiling(first.region)
    # Cell (0, 0) is brought to the world's origin, in steps of two cells so that staggered rows keep their parity.
    zero, across, down = layout.anchors(np.array([0, 2, 0]), np.array([0, 0, 2]))
    steps = np.array([across - zero, down - zero]) / (2 if layout.is_orthogonal else 1)
    x, y = (first.origin - np.floor(np.array(first.origin) @ np.linalg.inv(steps) + 1e-9) @ steps).tolist()
    centres = np.concatenate(
        [each.corner_cells() for each in documents if each.region.size] or [np.empty((0, 2))]
    )
    tiling = layout.tiling(layout.region_around(centres - (x, y)))
    return layout.tile_size, tiling._replace(centre=(tiling.centre[0] + x, tiling.centre[1] + y))


def _terrain(patch: Patch, shape: BaseGeometry) -> Terrain:
    name, cost, blocks_sight, _ = patch.terrain
    return Terrain(shape, 1 if cost is None else cost, name, blocks_sight=blocks_sight)


def _links(parts: Parts, scale: float) -> list[Link]:
    links, storey = [], parts.document.storey
    for item in parts.objects:
        if plain_name(item.class_name) == "link":
            where = f'layer "{item.layer}": object {item.id}'
            if storey and target_id(item) in storey.other_ids:
                parts.log.notes.append(f"{where} is a link to another storey, which only an atlas has")
                continue
            with place(parts.document.place), place(where):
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


def _report(maps: list[Parts]) -> Report:
    """A world's layers of one name are counted together, and a note or a warning names its maps."""
    has_walls = any(parts.log.says_where_to_walk() for parts in maps)
    reports = [parts.log.report(parts.document.project_warnings, has_walls) for parts in maps]
    counts: Counter[Finding] = Counter()
    for finding in (finding for report in reports for finding in report.findings):
        counts[dataclasses.replace(finding, count=0)] += finding.count
    places = [parts.document.place for parts in maps]
    projects = dict.fromkeys(str(parts.document.project) for parts in maps if parts.document.project)
    storey = maps[0].document.storey
    return Report(
        tuple(dataclasses.replace(finding, count=count) for finding, count in counts.items()),
        with_places(places, [report.notes for report in reports]),
        tuple(dict.fromkeys(name for report in reports for name in report.open_layers)),
        with_places(places, [report.warnings for report in reports]),
        ", ".join(projects) or None,
        storey.names if storey else (),
        storey.name if storey else None,
    )


def with_places(places: list[str | None], messages: list[tuple[str, ...]]) -> tuple[str, ...]:
    """Each message once, after the places that give it."""
    given_by: dict[str, list[str]] = {}
    for name, some in zip(places, messages, strict=True):
        for message in some:
            given_by.setdefault(message, []).extend([name] if name else [])
    for names in given_by.values():
        if len(names) > _MOST_NAMED:
            names[_MOST_NAMED:] = [f"and {len(names) - _MOST_NAMED} more"]
    return tuple(
        f"{', '.join(names)}: {message}" if names else message for message, names in given_by.items()
    )


def _why_empty(parts: Parts, report: Report) -> str:
    if parts.floor_layers and not parts.floor:
        return f"{parts.floor_layers[0]} gives the floor, but holds no areas"
    if (storey := parts.document.storey) and not parts.floor:
        return f'the storey "{storey.name}" has no tiles, and no layer named "walkable"'
    if not parts.floor_layers and not parts.document.region.size:
        return 'it is infinite and has no tiles; draw the floor on an object layer named "walkable"'
    blocking = {finding.layer for finding in report.blocking}
    layers = (layer for layer in parts.document.layers if layer.name in blocking)
    classes = dict.fromkeys(
        tile.class_name for layer in layers for tile, _ in layer.tiles.values() if tile.class_name
    )
    listing = f". The classes of those tiles are: {', '.join(classes)}" if classes else ""
    return (
        "; ".join(map(str, report.blocking))
        + f"; to choose what blocks, pass ignore=[...] or collision=[...]{listing}"
    )
