"""Reads a map's file, and the tilesets and templates that it refers to, into a Document."""

from __future__ import annotations

import dataclasses
import functools
from pathlib import Path
from typing import Any, Literal, NamedTuple
from xml.etree.ElementTree import Element

from .._core.arguments import Point
from ..errors import MapError
from . import files, limits
from .cells import Region, read_cells
from .in_memory import InMemoryMap
from .layout import Layout, SkewedLayout, StaggeredLayout
from .limits import place
from .model import FLAGS, WHITE, Document, FlippedTile, Layer, Tile, TmxObject
from .parser import Parser, choice, colour, natural, number, switch
from .project import Project
from .properties import PropertyReader, merged
from .tilesets import Gids, Tileset, class_of, read_image

_KINDS: dict[str, Literal["tiles", "objects", "image", "group"]] = {
    "layer": "tiles",
    "objectgroup": "objects",
    "imagelayer": "image",
    "group": "group",
}
_FORMS = ("ellipse", "capsule", "point", "polygon", "polyline", "text")
_ORIENTATIONS = ("orthogonal", "isometric", "staggered", "hexagonal", "oblique")
#: Tiled's five automapping tiles are inside the program, so maps refer to them by no real file.
_BUILT_IN = (":/", "qrc:")
_PLAIN_OBJECT = TmxObject(0, "", "", {}, (), "rectangle", (0, 0), (0, 0), 0, (), None, True, 1.0)


class _Template(NamedTuple):
    obj: TmxObject
    gid: int
    root: Element


class Reading:
    """What the maps that are read together share: projects, the files of tilesets, and the limits."""

    def __init__(self, project: Path | None) -> None:
        self._named = Project(project.parent, project) if project else None
        self._nearest = functools.cache(lambda folder: Project(folder, None))
        self.read_tileset = functools.cache(lambda file: files.read(file, "tileset"))
        self.cells = limits.Quota(limits.LAYER_CELLS, "cells in all layers together")
        self.vertices = limits.Quota(limits.SHAPE_VERTICES, "vertices")
        self.property_count = limits.Quota(limits.PROPERTIES, "properties")

    def project_of(self, file: Path) -> Project:
        return self._named or self._nearest(file.parent)


def read_document(
    root: Element,
    file: Path,
    reading: Reading,
    *,
    name: str = "",
    origin: Point = (0.0, 0.0),
    in_memory: Any = None,
) -> Document:
    """The map whose element was read from `file`, with the changes made to the `pytmx.TiledMap` `in_memory`."""
    return _Reader(root, file, reading, origin, None if in_memory is None else InMemoryMap(in_memory)).read(
        name
    )


class _Reader:
    def __init__(
        self, root: Element, file: Path, reading: Reading, origin: Point, in_memory: InMemoryMap | None
    ) -> None:
        self._root, self._file, self._reading, self._origin = root, file, reading, origin
        self._in_memory = in_memory
        if in_memory:
            in_memory.update_map(self._root)
        self._project = reading.project_of(file)
        self._properties = PropertyReader(self._project)
        self._tileset_classes: list[str] = []
        self._parser = Parser()
        self._tilesets: dict[Path, Tileset] = {}
        self._templates: dict[Path, _Template] = {}
        self._template_tiles: dict[Path, FlippedTile] = {}
        self._object_tiles: dict[Tile, Tile] = {}
        self._layers: list[Layer] = []
        self._undecoded: list[tuple[Layer, Element, list[tuple[Region, Element]]]] = []

    def read(self, name: str) -> Document:
        root = self._root
        parsed = self._parser.parse(root)
        layout = _read_layout(root, parsed)
        infinite = switch(root, "infinite")
        if not infinite and min(parsed.width, parsed.height) <= 0:
            raise MapError(f"the map's size must be above 0, not {parsed.width} × {parsed.height} cells")
        region = Region.around([] if infinite else [Region(0, 0, parsed.width, parsed.height)])
        gids = self._read_tilesets(root, self._file)
        self._read_layers(root, None, gids, 0)
        # Only now, so that a map with too many cells is refused before any are unpacked.
        for layer, data, pieces in self._undecoded:
            with place(layer):
                layer.cells = read_cells(data, pieces, self._reading.cells)
                layer.tiles = {kind: gids.find(gid) for kind, gid in enumerate(layer.cells.gids) if kind}
        if infinite:
            region = Region.around([layer.cells.region for layer in self._layers if layer.cells])
        class_name = root.get("class", "")
        return Document(
            name,
            self._origin,
            layout,
            region,
            self._layers,
            self._properties.defaults(class_name, "map") | self._properties.own(root, class_name, "map"),
            parsed.renderorder,
            colour(root, "backgroundcolor"),
            [self._file, *self._tilesets, *self._templates, *self._project.files],
            self._tileset_classes,
            next(iter(self._project.files), None),
            self._project.warnings,
            infinite,
        )

    def _read_tilesets(self, root: Element, file: Path) -> Gids:
        tilesets: dict[int, Tileset | str] = {}
        for element in root.findall("tileset"):
            name = f'tileset "{element.get("source") or element.get("name", "")}"'
            with place(name):
                first_gid = natural(element, "firstgid", 1)
                try:
                    tilesets[first_gid] = self._read_tileset(element, file, first_gid)
                except files.MissingFileError as error:  # It matters only if a tile of it is used.
                    tilesets[first_gid] = (
                        f"{name}: {error}; put the file there, or correct its path in the map"
                    )
        return Gids(tilesets)

    def _read_tileset(self, element: Element, holder: Path, first_gid: int) -> Tileset:
        file, source = holder, element.get("source")
        if source and source.startswith(_BUILT_IN):
            element = Element("tileset", tilecount="5")
        elif source:
            file = files.beside(holder, source)
            if file in self._tilesets:
                return self._tilesets[file]
            element = self._reading.read_tileset(file)
            if element.get("source"):
                raise MapError("a tileset's own file cannot refer to another tileset")
        if self._in_memory and holder == self._file:
            self._in_memory.update_tileset(element, first_gid)
        tileset = Tileset(element, file, self._parser, self._properties, self._read_object)
        self._tileset_classes += tileset.class_names()
        if file != holder:
            self._tilesets[file] = tileset
        return tileset

    def _read_layers(self, holder: Element, group: Layer | None, gids: Gids, depth: int) -> None:
        limits.check(depth, limits.NESTING, "levels of group nesting")
        for element in holder:
            if element.tag in _KINDS:
                layer = Layer(
                    _KINDS[element.tag], element.get("name", ""), element.get("class", ""), group=group
                )
                with place(layer):
                    self._fill_layer(layer, element, gids)
                self._layers.append(layer)
                if layer.kind == "group":
                    self._read_layers(element, layer, gids, depth + 1)

    def _fill_layer(self, layer: Layer, element: Element, gids: Gids) -> None:
        parsed = self._parser.parse(element)
        group = layer.group or Layer("group", offset=self._origin)
        offset = number(element, "offsetx"), number(element, "offsety")
        if layer.kind == "image" and "offsetx" not in element.attrib:  # before Tiled 0.15
            offset = number(element, "x"), offset[1] + number(element, "y")
        layer.own_offset = offset
        layer.offset = group.offset[0] + offset[0], group.offset[1] + offset[1]
        layer.visible = group.visible and bool(parsed.visible)
        layer.opacity = group.opacity * _opacity(parsed, 1.0)
        tint = colour(element, "tintcolor") or WHITE
        red, green, blue, alpha = (a * b // 255 for a, b in zip(group.tint, tint, strict=True))
        layer.tint = red, green, blue, alpha
        layer.property_sources = (
            self._properties.own(element, layer.class_name, "layer"),
            self._properties.defaults(layer.class_name, "layer"),
        )
        layer.properties = merged(layer.property_sources)
        self._reading.property_count.add(sum(len(holder.properties) for holder in layer.with_groups()))
        if layer.kind == "tiles":
            self._find_cells(layer, element)
        elif layer.kind == "objects":
            layer.sorts_by_y = element.get("draworder") != "index"
            layer.objects = [self._read_object(obj, self._file, gids) for obj in element.findall("object")]
        elif layer.kind == "image":
            layer.image = read_image(element, self._file)
            layer.repeat = switch(element, "repeatx"), switch(element, "repeaty")

    def _find_cells(self, layer: Layer, element: Element) -> None:
        data = element.find("data")
        if data is None:
            return
        column, row = int(number(element, "x")), int(number(element, "y"))
        pieces = []
        for chunk in data.findall("chunk"):
            x, y = int(number(chunk, "x")), int(number(chunk, "y"))
            pieces.append(
                (Region(column + x, row + y, natural(chunk, "width"), natural(chunk, "height")), chunk)
            )
        is_blank = not (len(data) or (data.text or "").strip() or len(getattr(data, "gids", ())))
        if not pieces and not (is_blank and switch(self._root, "infinite")):
            width, height = (natural(element, key, natural(self._root, key)) for key in ("width", "height"))
            pieces.append((Region(column, row, width, height), data))
        for region, _ in pieces:
            self._reading.cells.add(Region.around([region]).size)
        self._undecoded.append((layer, data, pieces))

    def _read_object(self, element: Element, file: Path, gids: Gids | None = None) -> TmxObject:
        """An object in `file`. Without `gids` it is a tile's shape or a template, and shows no tile."""
        with place(f"object {element.get('id', '')}".strip()):
            base, tile = _PLAIN_OBJECT, None
            if source := element.get("template"):
                with place(f'template "{source}"'):
                    path = files.beside(file, source)
                    base = self._template(path).obj
                    tile = self._template_tile(path) if gids else None
            gid = natural(element, "gid")
            if gids and gid & ~FLAGS:
                tile = gids.find(gid)
            return self._merged(element, base, tile)

    def _merged(self, element: Element, base: TmxObject, tile: FlippedTile | None) -> TmxObject:
        """What the element does not set comes from its template, `base`, and after that from its tile."""
        parsed = self._parser.parse(element)
        shape = next((child for child in element if child.tag in _FORMS), None)
        points: tuple[Point, ...] = base.points
        if shape is not None:
            points = self._parser.points(shape) if shape.tag in ("polygon", "polyline") else ()
        class_name = class_of(element) or base.class_name
        own = self._properties.own(element, class_name or (tile.tile.class_name if tile else ""), "object")
        sources = (own, *base.property_sources[:1])
        if tile and tile.tile.class_name:
            tile = FlippedTile(self._as_object(tile.tile), tile.flags)
        of_tile = tile.tile.property_sources if tile else ()
        if class_name and not (tile and class_name == tile.tile.class_name):
            of_tile = of_tile[:-1]  # The object's class replaces the tile's.
            defaults = self._properties.defaults(class_name, "object")
            sources += ({key: defaults[key] for key in defaults if not any(key in each for each in of_tile)},)
        properties = merged(sources + of_tile)
        self._reading.vertices.add(len(points))
        self._reading.property_count.add(len(properties))
        size = parsed.width, parsed.height
        return TmxObject(
            id=parsed.id,
            name=parsed.name or base.name,
            class_name=class_name or (tile.tile.class_name if tile else ""),
            properties=properties,
            property_sources=sources,
            form=base.form if shape is None else shape.tag,
            position=(parsed.x, parsed.y),
            size=size if base is _PLAIN_OBJECT or min(size) > 0 else base.size,
            rotation=parsed.rotation if element.get("rotation") else base.rotation,
            points=points,
            tile=tile,
            visible=bool(parsed.visible) if element.get("visible") else base.visible,
            opacity=_opacity(parsed, base.opacity),
        )

    def _as_object(self, tile: Tile) -> Tile:
        """As in Tiled, an object that takes its tile's class has the defaults of that name's class for objects."""
        if tile not in self._object_tiles:
            sources = (*tile.property_sources[:-1], self._properties.defaults(tile.class_name, "object"))
            self._object_tiles[tile] = dataclasses.replace(
                tile, properties=merged(sources), property_sources=sources
            )
        return self._object_tiles[tile]

    def _template(self, file: Path) -> _Template:
        if file not in self._templates:
            root = files.read(file, "template")
            element = root.find("object")
            if element is None:
                raise MapError("it holds no object")
            if element.get("template"):
                raise MapError("a template cannot use a template, which could go on without end")
            self._templates[file] = _Template(self._read_object(element, file), natural(element, "gid"), root)
        return self._templates[file]

    def _template_tile(self, file: Path) -> FlippedTile | None:
        """The template's tile, whose gid counts in the template's own tileset and not in the map's."""
        template = self._templates[file]
        if template.gid & ~FLAGS and file not in self._template_tiles:
            self._template_tiles[file] = self._read_tilesets(template.root, file).find(template.gid)
        return self._template_tiles.get(file)


def _opacity(parsed: Any, default: float) -> float:
    return min(max(float(vars(parsed).get("opacity", default)), 0.0), 1.0)


def _read_layout(root: Element, parsed: Any) -> Layout:
    orientation = choice(root, "orientation", _ORIENTATIONS)
    size = parsed.tilewidth, parsed.tileheight
    if min(size) <= 0:
        raise MapError(f"the map's tile size must be above 0, not {size[0]} × {size[1]}")
    if orientation == "isometric":
        return SkewedLayout.isometric(size, parsed.height)
    if orientation == "orthogonal":
        return SkewedLayout.oblique(size, (0, 0))
    if orientation == "oblique":
        return SkewedLayout.oblique(size, (number(root, "skewx"), number(root, "skewy")))
    return StaggeredLayout(
        size,
        side=int(parsed.hexsidelength) if orientation == "hexagonal" else None,
        staggers_columns=choice(root, "staggeraxis", ("y", "x")) == "x",
        shifts_even=choice(root, "staggerindex", ("odd", "even")) == "even",
    )
