"""Where tiles and objects lie. Collision shapes and drawing both go through these transforms."""

from __future__ import annotations

import functools
import math

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from .._core.arguments import Point
from .affine import IDENTITY, TRANSPOSE, Affine, shift, stretch, turn
from .layout import Layout, SkewedLayout
from .model import FLIP_DIAGONAL, FLIP_X, FLIP_Y, TURN_120, FlippedTile, Tile, TmxObject

#: A curve becomes a polygon around it that is at most this many pixels too large, where its sides allow.
_CURVE_ERROR = 0.25
_LEAST_SIDES, _MOST_SIDES = 16, 256


def tile_in_cell(flipped: FlippedTile, layout: Layout) -> Affine:
    """From a tile's own pixels to the map's, taking the cell's anchor as the origin."""
    size = layout.tile_size if flipped.tile.style.fills_cell else flipped.tile.rect[2:]
    return shift(0, -size[1]) @ _tile_in_box(flipped, size, layout)


def tile_as_object(obj: TmxObject, flipped: FlippedTile, layout: Layout, offset: Point) -> Affine:
    """From a tile's own pixels to the map's, for a tile object on a layer with this offset."""
    width, height = obj.size[0] or flipped.tile.rect[2], obj.size[1] or flipped.tile.rect[3]
    across, down = flipped.tile.style.alignment or layout.alignment
    aligned = shift(-across * width, -down * height) @ _tile_in_box(flipped, (width, height), layout)
    return _pivot(obj, layout.projection, offset) @ aligned


def object_shape(obj: TmxObject, layout: Layout, offset: Point) -> BaseGeometry:
    """The point, line or polygon of an object, or a tile object's rectangle. It may cross itself."""
    if obj.tile:
        return _rectangle(tile_as_object(obj, obj.tile, layout, offset), *obj.tile.tile.rect[2:])
    return _shape(obj, layout.projection, offset)


def tile_shapes(tile: Tile, shapes: tuple[TmxObject, ...]) -> list[BaseGeometry]:
    """Some of a tile's collision shapes, in the tile's own pixels."""
    projection, offset = IDENTITY, (0.0, 0.0)
    if grid := tile.style.isometric_grid:
        projection, offset = SkewedLayout.isometric(grid, 1).projection, (0.0, tile.rect[3] - grid[1])
    return [_shape(obj, projection, offset) for obj in shapes]


def _tile_in_box(flipped: FlippedTile, size: Point, layout: Layout) -> Affine:
    """Fits a tile to a box of this size, whose top left is the origin."""
    tile, flags = flipped
    width, height = tile.rect[2:]
    scale_x, scale_y = size[0] / width, size[1] / height
    if tile.style.keeps_aspect:
        scale_x = scale_y = min(scale_x, scale_y)
    x, y = size[0] / 2 + tile.style.offset[0] * scale_x, size[1] / 2 + tile.style.offset[1] * scale_y
    flip = stretch(-1 if flags & FLIP_X else 1, -1 if flags & FLIP_Y else 1)
    if layout.is_hexagonal:
        flip = turn((60 if flags & FLIP_DIAGONAL else 0) + (120 if flags & TURN_120 else 0)) @ flip
    elif flags & FLIP_DIAGONAL:
        flip @= TRANSPOSE
        overhang = (size[1] - size[0]) / 2  # the tile's bottom left stays where it was
        x, y = x + overhang, y + overhang
    return shift(x, y) @ flip @ stretch(scale_x, scale_y) @ shift(-width / 2, -height / 2)


def _pivot(obj: TmxObject, projection: Affine, offset: Point) -> Affine:
    """Turns an object on screen, and puts its origin in place."""
    x, y = projection.point(*obj.position)
    return Affine(*turn(obj.rotation)[:4], x + offset[0], y + offset[1])


def _shape(obj: TmxObject, projection: Affine, offset: Point) -> BaseGeometry:
    if obj.form == "rectangle" and all(obj.size) and not obj.rotation and projection == IDENTITY:
        x, y = (
            obj.position[0] + offset[0],
            obj.position[1] + offset[1],
        )  # the commonest shape, with no transform
        right, bottom = x + obj.size[0], y + obj.size[1]
        return shapely.polygons([(x, y), (right, y), (right, bottom), (x, bottom)])
    transform = _pivot(obj, projection, offset)
    if obj.form != "text":  # which stays upright on every map
        transform @= Affine(*projection[:4])
    if obj.form in ("rectangle", "text") and all(obj.size):
        return _rectangle(transform, *obj.size)
    points = transform.points(_own_points(obj))
    if len(points) == 1:
        return shapely.points(points[0])
    return (
        shapely.linestrings(points)
        if len(points) == 2 or obj.form == "polyline"
        else shapely.polygons(points)
    )


def _own_points(obj: TmxObject) -> NDArray[np.float64]:
    """The vertices of any object but a whole rectangle, from its (x, y), before any projection or rotation."""
    width, height = obj.size
    if obj.form in ("polygon", "polyline") and obj.points:
        return np.array(obj.points)
    if obj.form in ("polygon", "polyline", "point") or not (width or height):
        return np.zeros((1, 2))
    if not (width and height):
        return np.array([(0.0, 0.0), (width, height)])
    half = np.abs([width, height]) / 2
    radii = half if obj.form == "ellipse" else np.full(2, half.min())
    sides = math.pi * math.sqrt(radii.max() / (2 * _CURVE_ERROR))
    circle = _around_circle(math.ceil(min(max(sides, _LEAST_SIDES), _MOST_SIDES) / 4))
    # Measured in from the bounding box, so that the four sides that lie on it do so exactly.
    inset = (1 - np.abs(circle)) * radii
    points: NDArray[np.float64] = np.where(circle < 0, inset, 2 * half - inset) + np.minimum(
        (width, height), 0
    )
    return points


def _rectangle(transform: Affine, width: float, height: float) -> BaseGeometry:
    """Four corners are moved quicker one by one than as an array."""
    corners = (0.0, 0.0), (width, 0.0), (width, height), (0.0, height)
    return shapely.polygons([transform.point(u, v) for u, v in corners])


@functools.cache
def _around_circle(quarter: int) -> NDArray[np.float64]:
    """A polygon of `4 * quarter` sides around the unit circle: what touches the circle, touches it."""
    step = math.pi / 2 / quarter
    x = np.array([math.cos((corner + 0.5) * step) for corner in range(quarter)]) / math.cos(step / 2)
    y = x[::-1]
    return np.column_stack([np.r_[x, -y, -x, y], np.r_[y, x, -y, -x]])
