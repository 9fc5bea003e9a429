"""A map as it has been read: templates applied, groups flattened, and nothing yet placed or marked as blocking."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from .._core.arguments import Point
from ..geometry.parts import Bounds
from .cells import Cells, Region
from .layout import Layout

Colour: TypeAlias = tuple[int, int, int, int]
Properties: TypeAlias = dict[str, Any]
WHITE = (255, 255, 255, 255)

#: The high bits of a gid. On a hexagonal map the last two turn the tile by 60° and 120°.
FLIP_X, FLIP_Y, FLIP_DIAGONAL, TURN_120 = 1 << 31, 1 << 30, 1 << 29, 1 << 28
FLAGS = FLIP_X | FLIP_Y | FLIP_DIAGONAL | TURN_120


class Image(NamedTuple):
    """An image file, which need not exist. The size is (0, 0) where it is unknown."""

    file: Path | None = None
    size: tuple[int, int] = (0, 0)
    transparent: Colour | None = None


@dataclass(frozen=True)
class TileStyle:
    """What a tileset says about the placing of all its tiles."""

    offset: Point
    #: Where a tile object's (x, y) is, as fractions of its size; None leaves that to the map's orientation.
    alignment: Point | None
    fills_cell: bool
    keeps_aspect: bool
    #: The size of the isometric grid that the collision shapes are drawn on, if they are.
    isometric_grid: Point | None


@dataclass(frozen=True, eq=False)
class Tile:
    """One tile of a tileset."""

    style: TileStyle
    image: Image
    #: (x, y, width, height) in the image.
    rect: tuple[int, int, int, int]
    class_name: str = ""
    properties: Properties = field(default_factory=dict)
    #: Where `properties` come from: the tile, the group of its shapes, and last its class.
    property_sources: tuple[Properties, ...] = ()
    shapes: tuple[TmxObject, ...] = ()
    #: Of a blank that stands in for a tile past the end of the tilesets, that tile's gid.
    missing_gid: int = 0


class FlippedTile(NamedTuple):
    """What a gid stands for."""

    tile: Tile
    flags: int


@dataclass(frozen=True, eq=False)
class TmxObject:
    """An object, of an object layer or among a tile's collision shapes."""

    id: int
    name: str
    class_name: str
    properties: Properties
    #: Where `properties` come from, apart from the tile: the object, its template, and its own class.
    property_sources: tuple[Properties, ...]
    #: "rectangle", "ellipse", "capsule", "polygon", "polyline", "point" or "text".
    form: str
    position: Point
    size: Point
    rotation: float
    #: Of a polygon or polyline, from `position`.
    points: tuple[Point, ...]
    tile: FlippedTile | None
    visible: bool
    opacity: float

    @property
    def has_extent(self) -> bool:
        """Whether it has a length or an area to block by, which points and text do not."""
        if self.tile:
            return True
        if self.form in ("polygon", "polyline"):
            return any(point != self.points[0] for point in self.points)
        return self.form not in ("point", "text") and any(self.size)

    def __str__(self) -> str:
        return f'object {self.id} "{self.name}"' if self.name else f"object {self.id}"


@dataclass(eq=False)
class Layer:
    """A layer or a group. Its offset, visibility, opacity and tint include those of the groups around it."""

    kind: Literal["tiles", "objects", "image", "group"]
    name: str = ""
    class_name: str = ""
    properties: Properties = field(default_factory=dict)
    #: Where `properties` come from: the layer, and its class.
    property_sources: tuple[Properties, ...] = ()
    group: Layer | None = None
    offset: Point = (0.0, 0.0)
    #: The offset as it was saved, without the groups'.
    own_offset: Point = (0.0, 0.0)
    visible: bool = True
    opacity: float = 1.0
    tint: Colour = WHITE
    cells: Cells | None = None
    #: The tile of each kind of cell but the empty kind, 0.
    tiles: dict[int, FlippedTile] = field(default_factory=dict)
    objects: list[TmxObject] = field(default_factory=list)
    sorts_by_y: bool = False
    image: Image = field(default_factory=Image)
    repeat: tuple[bool, bool] = (False, False)

    def with_groups(self) -> list[Layer]:
        """The layer, then the groups around it from the inside out."""
        return [self, *self.group.with_groups()] if self.group else [self]

    def __str__(self) -> str:
        return f'{"group" if self.kind == "group" else "layer"} "{self.name}"'


class Storey(NamedTuple):
    """One storey of a map."""

    name: str
    #: All the storeys, from the lowest up.
    names: tuple[str, ...]
    #: Its floor: where it has tiles, and the areas of the ramps that lead to it.
    tiles: list[BaseGeometry]
    ramps: list[BaseGeometry]
    #: The ids of the objects on the map's other storeys.
    other_ids: frozenset[int]


@dataclass(frozen=True)
class Document:
    """A whole map, or one storey of it."""

    #: In a world, its path from the world's folder without the suffix, and where its own (0, 0) lies. The layers'
    #: offsets include `origin`.
    name: str
    origin: Point
    layout: Layout
    #: The map's cells; of an infinite map, the region that bounds those in use.
    region: Region
    #: In drawing order, each group before what it holds.
    layers: list[Layer]
    properties: Properties
    render_order: str
    background: Colour | None
    #: The map, and the tilesets, templates and project that it uses.
    files: list[Path]
    #: The classes of the tilesets' tiles and of their shapes, whether or not the map places them.
    tileset_classes: list[str]
    #: The project's file, if it was named or the map has used it, and why defaults may be missing.
    project: Path | None
    project_warnings: list[str]
    is_infinite: bool
    storey: Storey | None = None

    @cached_property
    def bounds(self) -> Bounds:
        """The box around the cells."""
        (left, top, right, bottom), (x, y) = self.layout.bounds(self.region), self.origin
        return left + x, top + y, right + x, bottom + y

    @property
    def place(self) -> str | None:
        """What a message calls it, if it is one of a world's."""
        return f'map "{self.name}{self.files[0].suffix}"' if self.name else None

    def corner_cells(self) -> NDArray[np.float64]:
        """The centres of the cells at the corners of the region."""
        column, row, width, height = self.region
        columns, rows = np.meshgrid([column, column + width - 1], [row, row + height - 1])
        anchors = self.layout.anchors(columns.ravel(), rows.ravel())
        return np.asarray(anchors + self.layout.cell.centroid.coords[0] + self.origin)

    def class_names(self) -> list[str]:
        """Every class in the map and its tilesets, once."""
        placed = [layer.class_name for layer in self.layers]
        placed += [obj.class_name for layer in self.layers for obj in layer.objects]
        return [name for name in dict.fromkeys(placed + self.tileset_classes) if name]
