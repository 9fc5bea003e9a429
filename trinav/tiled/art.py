"""load_art: what it takes to draw a map as Tiled does, with no graphics library."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ..geometry.parts import Bounds
from ..geometry.shapes import as_bounds
from . import placement
from .affine import Affine, shift, stretch
from .cells import Cells
from .files import FilePath, Source, path_of, project_path
from .limits import place
from .loader import as_scale
from .model import Colour, Document, Image, Layer
from .reader import Reading
from .storeys import storey_of
from .worlds import read_maps

_RUN = 32


@dataclass(frozen=True)
class Sprite:
    """A part of an image, flipped, turned and scaled in one way.

    With `matrix` (a, b, c, d), the point (u, v) of `rect`, counted from its top left, is drawn at
    (a u + b v, c u + d v) plus the position that a layer gives.
    """

    #: The file need not exist. None for an image that is embedded, or a tile that has been removed.
    image: Path | None
    #: (x, y, width, height) in the image. An image layer whose size is unknown has (0, 0, 0, 0).
    rect: tuple[int, int, int, int]
    #: The (r, g, b) that is to be left out, if any.
    transparent: tuple[int, int, int] | None
    matrix: tuple[float, float, float, float]
    opacity: float = 1.0

    @property
    def bounds(self) -> Bounds:
        """(left, top, right, bottom) of what is drawn, from the position."""
        width, height = self.rect[2:]
        corners = Affine(*self.matrix).points([(0, 0), (width, 0), (0, height), (width, height)])
        left, top, right, bottom = np.r_[corners.min(axis=0), corners.max(axis=0)].tolist()
        return left, top, right, bottom


@dataclass(frozen=True, eq=False)
class ArtLayer:
    """One layer's pictures, in drawing order: `sprites[indices[i]]` is drawn at `positions[i]`."""

    name: str
    #: "tiles", "objects" or "image".
    kind: str
    #: These three include the effect of the groups around the layer.
    visible: bool
    opacity: float
    tint: Colour
    sprites: tuple[Sprite, ...] = field(repr=False)
    indices: NDArray[np.int32] = field(repr=False)
    #: An (n, 2) array.
    positions: NDArray[np.float64] = field(repr=False)
    #: On an object layer, the id and the class of each picture's object. Hidden objects are left out.
    object_ids: tuple[int, ...] = field(default=(), repr=False)
    object_classes: tuple[str, ...] = field(default=(), repr=False)
    #: Whether an image layer repeats across, and down.
    repeat: tuple[bool, bool] = (False, False)
    #: In a world, the name of its map, as a `MapObject` has it.
    map: str = ""
    #: The name of its storey, in a map that has any.
    storey: str | None = None

    def within(self, bounds: Bounds) -> NDArray[np.intp]:
        """Each `i` whose picture reaches into (left, top, right, bottom), in drawing order."""
        bounds = as_bounds(bounds)
        if not len(self.indices):
            return np.empty(0, np.intp)
        runs = np.flatnonzero(_meet(self._run_boxes, bounds))
        band = (runs[:, None] * _RUN + np.arange(_RUN)).ravel()
        band = band[band < len(self.indices)]
        return band[_meet(self._placed(band), bounds)]

    def _placed(self, chosen: NDArray[np.intp] | slice) -> NDArray[np.float64]:
        """The left, top, right and bottom of those pictures, as four rows."""
        x, y = self.positions[chosen].T
        return np.asarray(self._boxes.take(self.indices[chosen], axis=1) + np.array([x, y, x, y]))

    @cached_property
    def _run_boxes(self) -> NDArray[np.float64]:
        """The same for each `_RUN` pictures together. Tiles that are drawn one after another lie close."""
        placed, starts = self._placed(slice(None)), np.arange(0, len(self.indices), _RUN)
        return np.vstack(
            [np.minimum.reduceat(placed[:2], starts, 1), np.maximum.reduceat(placed[2:], starts, 1)]
        )

    @cached_property
    def _boxes(self) -> NDArray[np.float64]:
        return np.array([sprite.bounds for sprite in self.sprites]).T.copy()


def _meet(boxes: NDArray[np.float64], bounds: Bounds) -> NDArray[np.bool_]:
    left, top, right, bottom = bounds
    return np.asarray((boxes[0] < right) & (boxes[1] < bottom) & (boxes[2] > left) & (boxes[3] > top))


@dataclass(frozen=True, eq=False, repr=False)
class Art:
    """A map's pictures, in the same coordinates as its level."""

    #: From the bottom up, hidden ones too. In a world, one map's come after another's.
    layers: tuple[ArtLayer, ...]
    #: (left, top, right, bottom) of the map's cells.
    bounds: Bounds
    #: (r, g, b, a), or None where the map sets none.
    background: Colour | None
    #: All that the map depends on: its own file first, then tilesets, templates and images.
    files: tuple[Path, ...]

    def __repr__(self) -> str:
        return f"<Art of {self.files[0].name}, layers: {', '.join(layer.name for layer in self.layers)}>"


def load_art(source: Source, scale: float = 1, *, project: FilePath | None = None) -> Art:
    """Reads where each tile, tile object and image layer of a map or a world is drawn. A bad one raises MapError."""
    file, scale = path_of(source), as_scale(scale)
    with place(file):
        maps = read_maps(source, Reading(project_path(project)))
        storeys = storey_of(maps.documents)
    layers = tuple(
        _art_layer(document, layer, scale, storeys.get(layer))
        for document in maps.documents
        for layer in document.layers
        if layer.kind != "group"
    )
    images = [sprite.image for layer in layers for sprite in layer.sprites if sprite.image]
    left, top, right, bottom = (edge * scale for edge in maps.bounds)
    background = next(filter(None, (document.background for document in maps.documents)), None)
    return Art(layers, (left, top, right, bottom), background, tuple(dict.fromkeys(maps.files + images)))


class _Pictures:
    """Gathers a layer's sprites, each once."""

    def __init__(self, scale: float) -> None:
        self._zoom = stretch(scale, scale)
        self.sprites: dict[Sprite, int] = {}
        self._rows: list[tuple[float, float, float]] = []

    def add(
        self, image: Image, rect: tuple[int, int, int, int], transform: Affine, opacity: float = 1
    ) -> None:
        a, b, c, d, x, y = self._zoom @ transform
        transparent = image.transparent[:3] if image.transparent else None
        sprite = Sprite(image.file, rect, transparent, (a, b, c, d), opacity)
        self._rows.append((self.sprites.setdefault(sprite, len(self.sprites)), x, y))

    def arrays(self) -> tuple[NDArray[np.int32], NDArray[np.float64]]:
        """The sprite and the position of each picture that was added."""
        rows = np.array(self._rows).reshape(-1, 3)
        return rows[:, 0].astype(np.int32), rows[:, 1:]


def _art_layer(document: Document, layer: Layer, scale: float, storey: str | None) -> ArtLayer:
    layout = document.layout
    pictures = _Pictures(scale)
    for flipped in layer.tiles.values():
        transform = shift(*layer.offset) @ placement.tile_in_cell(flipped, layout)
        pictures.add(flipped.tile.image, flipped.tile.rect, transform)
    objects = [(obj, obj.tile) for obj in layer.objects if obj.tile and obj.visible]
    if layer.sorts_by_y:
        objects.sort(key=lambda pair: layout.projection.point(*pair[0].position)[1])
    for obj, flipped in objects:
        transform = placement.tile_as_object(obj, flipped, layout, layer.offset)
        pictures.add(flipped.tile.image, flipped.tile.rect, transform, obj.opacity)
    if layer.image.file:
        pictures.add(layer.image, (0, 0, *layer.image.size), shift(*layer.offset))
    indices, positions = pictures.arrays()
    if layer.cells:
        kinds, anchors = _placed_cells(document, layer.cells)
        indices, positions = indices[kinds - 1], positions[kinds - 1] + anchors * scale
    return ArtLayer(
        layer.name,
        layer.kind,
        layer.visible,
        layer.opacity,
        layer.tint,
        tuple(pictures.sprites),
        indices,
        positions,
        tuple(obj.id for obj, _ in objects),
        tuple(obj.class_name for obj, _ in objects),
        layer.repeat,
        document.name,
        storey,
    )


def _placed_cells(document: Document, cells: Cells) -> tuple[NDArray[np.int32], NDArray[np.float64]]:
    """The kind and the anchor of each cell in use, in drawing order."""
    rows, columns = np.nonzero(cells.kinds)
    kinds = cells.kinds[rows, columns].astype(np.int32)
    rows, columns = rows + cells.region.row, columns + cells.region.column
    order = document.layout.draw_order(columns, rows, document.render_order)
    return kinds[order], document.layout.anchors(columns[order], rows[order])
