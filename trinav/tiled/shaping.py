"""Shaper: the valid areas that a map's tiles and objects cover, and how far Tiled's rounding may have moved them."""

from __future__ import annotations

import functools
import math
from dataclasses import dataclass, field

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from .._core.arguments import LARGEST, Point
from ..errors import MapError
from ..geometry.repair import THIN_WALL, are_sound, areas_of, wall_thickness
from ..geometry.rings import Geometries
from . import limits, placement
from .affine import Affine
from .limits import place
from .model import Document, FlippedTile, Layer, Tile, TmxObject
from .rules import LayerRules

#: Shapes this near, in the map's pixels, are meant to touch. That allows for the rounding of small numbers.
TOUCHING = 1 / 64
#: Tiled saves this many significant digits of each number.
_DIGITS = 6
#: An object whose numbers are all smaller is within this error, which is allowed for in what it touches.
_FINELY_SAVED, _FINE_ERROR = 1000, 0.002


@dataclass
class Placed:
    """An object in its place on the map."""

    obj: TmxObject
    shape: BaseGeometry
    middle: Point
    has_extent: bool
    #: Whether the shape is a valid area already.
    is_sound: bool
    blocks: bool = False
    #: What it blocks.
    areas: list[BaseGeometry] = field(default_factory=list)


class Shaper:
    """Makes the areas of one map, in its own pixels."""

    def __init__(self, document: Document, vertices: limits.Quota) -> None:
        self._layout = document.layout
        self._vertices = vertices
        self._thickness = max(wall_thickness(document.bounds), THIN_WALL)
        self._tile_shapes = functools.cache(placement.tile_shapes)
        #: What a blocking tile covers, from its cell's anchor; None where that is just its cell.
        self.footprint = functools.cache(self._footprint)

    def place(self, layer: Layer) -> list[Placed]:
        """The objects of a layer."""
        shapes = np.empty(len(layer.objects), object)
        for number, obj in enumerate(layer.objects):
            with place(obj):
                shapes[number] = placement.object_shape(obj, self._layout, layer.offset)
        self._vertices.add(int(shapely.get_num_coordinates(shapes).sum()))
        has_extent = (shapely.length(shapes) > 0) & np.array([obj.has_extent for obj in layer.objects], bool)
        return list(
            map(Placed, layer.objects, shapes, _middles(shapes), has_extent.tolist(), self._are_sound(shapes))
        )

    def area(self, placed: Placed) -> list[BaseGeometry]:
        """The object's own shape."""
        return [placed.shape] if placed.is_sound else self.areas([placed.shape])

    def areas(self, shapes: list[BaseGeometry]) -> list[BaseGeometry]:
        """Each shape as a valid area. A line becomes a thin wall."""
        if not np.abs(shapely.bounds(shapes)).max() <= LARGEST:
            raise MapError(f"a shape reaches beyond the limit of ±{LARGEST:g} px")
        return list(areas_of(shapes, self._thickness, epsilon=self._thickness / 2))

    def fill_areas(self, rules: LayerRules, objects: list[Placed]) -> None:
        """Gives each the areas that it blocks by. They are checked in one call, which is far quicker."""
        shapes = []
        for placed in objects:
            with place(placed.obj):
                shapes += [(placed, shape) for shape in self._body(rules, placed)]
        is_sound = self._are_sound(np.array([shape for _, shape in shapes], object))
        for (placed, shape), sound in zip(shapes, is_sound, strict=True):
            with place(placed.obj):
                placed.areas += [shape] if sound else self.areas([shape])

    def rounding_error(self, obj: TmxObject, layer: Layer) -> float:
        """How far a vertex of the object may lie from where it was drawn, in pixels; 0 where TOUCHING covers it."""
        (x, y), (width, height), (across, down) = obj.position, obj.size, layer.own_offset
        extent = max(abs(width), abs(height), *(max(abs(u), abs(v)) for u, v in obj.points))
        position, offset = max(abs(x), abs(y)), max(abs(across), abs(down))
        if max(position, extent, offset) < _FINELY_SAVED:
            return 0.0
        a, b, c, d, _, _ = self._layout.projection
        stretch = math.hypot(abs(a) + abs(b), abs(c) + abs(d))
        turned = extent * math.radians(_half_digit(abs(obj.rotation))) if obj.rotation % 90 else 0
        error = stretch * (_half_digit(position) + _half_digit(extent) + _half_digit(offset) + turned)
        return error + _FINE_ERROR

    def _footprint(self, flipped: FlippedTile, shapes: tuple[TmxObject, ...]) -> BaseGeometry | None:
        if not shapes:
            return None
        transform = placement.tile_in_cell(flipped, self._layout)
        areas = self.areas(self._placed_shapes(flipped.tile, shapes, transform))
        is_whole = (areas[0] if len(areas) == 1 else shapely.union_all(areas)).equals(self._layout.cell)
        return None if is_whole else shapely.GeometryCollection(areas)

    def _body(self, rules: LayerRules, placed: Placed) -> list[BaseGeometry]:
        """The shapes that an object blocks by: its tile's collision shapes, or else its own shape."""
        obj = placed.obj
        if not (obj.tile and (shapes := rules.solid_shapes(obj.tile.tile))):
            return [placed.shape]
        transform = placement.tile_as_object(obj, obj.tile, self._layout, rules.layer.offset)
        return self._placed_shapes(obj.tile.tile, shapes, transform)

    def _placed_shapes(
        self, tile: Tile, shapes: tuple[TmxObject, ...], transform: Affine
    ) -> list[BaseGeometry]:
        placed = [transform.shape(shape) for shape in self._tile_shapes(tile, shapes)]
        self._vertices.add(sum(int(shapely.get_num_coordinates(shape)) for shape in placed))
        return placed

    def _are_sound(self, shapes: Geometries) -> list[bool]:
        """Whether each is a valid area already."""
        if not len(shapes):
            return []
        is_near = (np.abs(shapely.bounds(shapes)) <= LARGEST).all(axis=1)
        return list(is_near & are_sound(shapes, self._thickness / 2))


def _half_digit(value: float) -> float:
    """Half of the last digit that Tiled saves of a number this large. One with more digits was not rounded."""
    if not value or float(f"{value:.{_DIGITS}g}") != value:
        return 0.0
    return float(0.5 * 10.0 ** (math.floor(math.log10(value)) + 1 - _DIGITS))


def _middles(shapes: Geometries) -> list[Point]:
    """A polygon's centre, or a point inside where the centre is not; the point halfway along a line."""
    middles = shapely.centroid(shapes)
    is_line = shapely.get_type_id(shapes) == shapely.GeometryType.LINESTRING
    middles[is_line] = shapely.line_interpolate_point(shapes[is_line], 0.5, normalized=True)
    is_outside = ~is_line & ~shapely.intersects(shapes, middles)
    middles[is_outside] = shapely.point_on_surface(shapes[is_outside])
    return [(x, y) for x, y in shapely.get_coordinates(middles).tolist()]
