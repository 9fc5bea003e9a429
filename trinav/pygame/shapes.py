"""Draws a filled shape, such as a visible or a reachable area."""

from __future__ import annotations

import pygame
import shapely
from shapely.geometry.base import BaseGeometry

from .._core.arguments import PointLike
from ..geometry.parts import simple_parts
from ..geometry.shapes import Shape, as_geometry
from .view import Color, View

#: A shape that reaches farther than this many pixels beyond the surface is cut first, since pygame fills it all.
_FAR_OFF = 512


def draw_shape(
    surface: pygame.Surface,
    shape: Shape,
    offset: PointLike = (0, 0),
    zoom: float = 1,
    *,
    color: Color = (255, 220, 90, 96),
) -> None:
    """Fills a shape's areas, but not their holes. A colour with an alpha lets what is under it show through."""
    view = View(surface, offset, zoom)
    color = pygame.Color(color)
    geometry = shape if isinstance(shape, BaseGeometry) else as_geometry(shape, "shape")
    left, top, right, bottom = geometry.bounds
    if not (left <= view.right and right >= view.left and top <= view.bottom and bottom >= view.top):
        return  # an empty shape too, whose bounds are NaN
    beyond = max(view.left - left, view.top - top, right - view.right, bottom - view.bottom) * view.zoom
    if beyond > _FAR_OFF:
        polygons = list(view.clipped([geometry]))
    elif isinstance(geometry, shapely.Polygon):
        polygons = [geometry]
    else:
        polygons = [part for part in simple_parts(geometry) if isinstance(part, shapely.Polygon)]
    x, y = view.pixel((max(left, view.left), max(top, view.top)))
    end_x, end_y = view.pixel((min(right, view.right), min(bottom, view.bottom)))
    corner = int(x), int(y)
    # The shape is painted on a clear sheet, so that each pixel is blended once, and holes can be cleared.
    sheet = pygame.Surface((int(end_x) - corner[0] + 1, int(end_y) - corner[1] + 1), pygame.SRCALPHA)
    on_sheet = View(sheet, (view.left + corner[0] / view.zoom, view.top + corner[1] / view.zoom), view.zoom)
    if len(polygons) == 1 and not shapely.get_num_interior_rings(polygons[0]):
        on_sheet.fill_ring(sheet, color, polygons[0])
    elif polygons:
        on_sheet.paint(sheet, polygons, color, (0, 0, 0, 0))
    surface.blit(sheet, corner)
