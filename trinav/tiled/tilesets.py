"""Tilesets, and the finding of the tile that a gid stands for."""

from __future__ import annotations

import bisect
from collections.abc import Callable
from pathlib import Path
from xml.etree.ElementTree import Element

from ..errors import MapError
from . import files
from .limits import place
from .model import FLAGS, FlippedTile, Image, Tile, TileStyle, TmxObject
from .parser import Parser, choice, colour, natural, number
from .properties import PropertyReader, merged

_ALIGNMENTS = {
    "unspecified": None,
    "topleft": (0.0, 0.0),
    "top": (0.5, 0.0),
    "topright": (1.0, 0.0),
    "left": (0.0, 0.5),
    "center": (0.5, 0.5),
    "right": (1.0, 0.5),
    "bottomleft": (0.0, 1.0),
    "bottom": (0.5, 1.0),
    "bottomright": (1.0, 1.0),
}


def read_image(holder: Element, file: Path) -> Image:
    """The image of a tileset, tile or layer in `file`. It is opened only where its size is not stated."""
    element = holder.find("image")
    if element is None:
        return Image()
    path = files.beside(file, element.attrib["source"]) if element.get("source") else None
    size = int(number(element, "width")), int(number(element, "height"))
    if min(size) <= 0:
        size = (path and files.png_size(path)) or (0, 0)
    return Image(path, size, colour(element, "trans"))


def class_of(element: Element) -> str:
    """The class of a tile or an object, which most versions of Tiled save as its type."""
    return element.get("class") or element.get("type", "")


class Tileset:
    """A tileset, whose tiles are read as they are first used."""

    def __init__(
        self,
        element: Element,
        file: Path,
        parser: Parser,
        properties: PropertyReader,
        read_shape: Callable[[Element, Path], TmxObject],
    ) -> None:
        parsed = parser.parse(element)
        self._name = parsed.name or file.name
        self._file = file
        self._properties = properties
        self._read_shape = read_shape
        self._style = _read_style(element)
        self._image = read_image(element, file)
        self._size = (parsed.tilewidth, parsed.tileheight)
        self._margin, self._spacing = parsed.margin, parsed.spacing
        self._elements = {natural(tile, "id"): tile for tile in element.findall("tile")}
        self._tiles: dict[int, Tile] = {}
        is_sheet = element.find("image") is not None
        if min(*self._size, self._margin, self._spacing) < 0 or (is_sheet and 0 in self._size):
            raise MapError("its tile size must be above 0, and its margin and spacing at least 0")
        columns, rows = self._fit(self._image.size) if is_sheet else (0, 0)
        self._columns = max(columns or parsed.columns, 1)
        self._count = max(parsed.tilecount, columns * rows, max(self._elements, default=-1) + 1)
        self._count_is_unknown = is_sheet and not parsed.tilecount and not columns

    def has(self, tile_id: int) -> bool:
        """Whether the id is within the tileset, whose image may have grown since it was saved."""
        if tile_id >= self._count and self._image.file and (size := files.png_size(self._image.file)):
            columns, rows = self._fit(size)
            self._count = max(self._count, columns * rows)
        return tile_id < self._count or self._count_is_unknown

    def tile(self, tile_id: int) -> Tile:
        if tile_id not in self._tiles:
            with place(f'tile {tile_id} of tileset "{self._name}"'):
                self._tiles[tile_id] = self._read_tile(tile_id)
        return self._tiles[tile_id]

    def class_names(self) -> list[str]:
        """The classes of all its tiles and of their shapes."""
        tiles = self._elements.values()
        return [class_of(each) for tile in tiles for each in (tile, *tile.iterfind("objectgroup/object"))]

    def _fit(self, size: tuple[int, int]) -> tuple[int, int]:
        """How many columns and rows of tiles an image of this size holds."""
        room = self._spacing - self._margin
        columns, rows = (
            max(a + room, 0) // (b + self._spacing) for a, b in zip(size, self._size, strict=True)
        )
        return columns, rows

    def _read_tile(self, tile_id: int) -> Tile:
        element = self._elements.get(tile_id, Element("tile"))
        width, height = self._size
        if element.find("image") is None:
            image = self._image
            row, column = divmod(tile_id, self._columns)
            x = self._margin + column * (width + self._spacing)
            y = self._margin + row * (height + self._spacing)
        else:
            image = read_image(element, self._file)
            x, y = int(number(element, "x")), int(number(element, "y"))
            width = int(number(element, "width")) or image.size[0] or width
            height = int(number(element, "height")) or image.size[1] or height
        class_name, group = class_of(element), element.find("objectgroup")
        sources = (
            self._properties.own(element, class_name, "tile"),
            {} if group is None else self._properties.own(group),  # where Tiled before 1.1 could save them
            self._properties.defaults(class_name, "tile"),
        )
        return Tile(
            self._style,
            image,
            (x, y, max(width, 1), max(height, 1)),
            class_name,
            merged(sources),
            sources,
            tuple(self._read_shape(shape, self._file) for shape in element.iterfind("objectgroup/object")),
        )


def _read_style(tileset: Element) -> TileStyle:
    offset, grid = tileset.find("tileoffset"), tileset.find("grid")
    isometric_grid = None
    if grid is not None and grid.get("orientation") == "isometric":
        isometric_grid = number(grid, "width"), number(grid, "height")
        if min(isometric_grid) < 1:
            raise MapError("the width and height of its isometric grid must be at least 1")
    return TileStyle(
        (number(offset, "x"), number(offset, "y")),
        _ALIGNMENTS[choice(tileset, "objectalignment", tuple(_ALIGNMENTS))],
        choice(tileset, "tilerendersize", ("tile", "grid")) == "grid",
        choice(tileset, "fillmode", ("stretch", "preserve-aspect-fit")) != "stretch",
        isometric_grid,
    )


class Gids:
    """The tilesets of one map or template, by their first gids. For one that is missing, the error to raise."""

    def __init__(self, tilesets: dict[int, Tileset | str]) -> None:
        self._tilesets = tilesets
        self._firsts = sorted(tilesets)

    def find(self, gid: int) -> FlippedTile:
        """As in Tiled, a gid that removed tiles have left behind stands for a blank tile."""
        plain = gid & ~FLAGS
        rank = bisect.bisect_right(self._firsts, plain)
        if rank:
            first = self._firsts[rank - 1]
            tileset = self._tilesets[first]
            if isinstance(tileset, str):
                raise MapError(tileset)
            if rank < len(self._firsts) or tileset.has(plain - first):
                return FlippedTile(tileset.tile(plain - first), gid & FLAGS)
        return FlippedTile(Tile(_read_style(Element("tileset")), Image(), (0, 0, 1, 1), missing_gid=plain), 0)
