"""View: a surface seen through a camera, and the shapes that are drawn through it."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, TypeAlias

import numpy as np
import pygame
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from .._core.arguments import Point, PointLike, as_number, as_point
from ..geometry.parts import simple_parts

#: Anything that `pygame.Color` takes.
Color: TypeAlias = Any


class View:
    """Everything is clipped before pygame sees it, because its fills take as long off the screen as on it."""

    def __init__(self, surface: pygame.Surface, offset: PointLike, zoom: float) -> None:
        if not isinstance(surface, pygame.Surface):
            raise TypeError(f"the first argument must be the pygame.Surface to draw on, not {surface!r}")
        self.surface = surface
        self.left, self.top = as_point(offset, "offset")
        self.zoom = as_number(zoom, "zoom", 0, False)
        self.right = self.left + surface.get_width() / self.zoom
        self.bottom = self.top + surface.get_height() / self.zoom

    def pixel(self, point: Point) -> Point:
        return ((point[0] - self.left) * self.zoom, (point[1] - self.top) * self.zoom)

    def pixels(self, points: NDArray[np.float64]) -> NDArray[np.float64]:
        return (points - (self.left, self.top)) * self.zoom

    def shows(self, lows: NDArray[np.float64], highs: NDArray[np.float64]) -> NDArray[np.bool_]:
        """For the top left and bottom right corners of boxes, which of them are in view."""
        across = (highs[:, 0] >= self.left) & (lows[:, 0] <= self.right)
        return across & (highs[:, 1] >= self.top) & (lows[:, 1] <= self.bottom)

    def line(self, color: Color, a: Point, b: Point, width: int) -> None:
        (x, y), (end_x, end_y) = self.pixel(a), self.pixel(b)
        first, last = 0.0, 1.0
        for start, end, size in zip((x, y), (end_x, end_y), self.surface.get_size(), strict=True):
            if start == end:
                if not -width <= start <= size + width:
                    return
            else:
                shares = ((-width - start) / (end - start), (size + width - start) / (end - start))
                first, last = max(first, min(shares)), min(last, max(shares))
        if first <= last:
            ends = [(x + (end_x - x) * share, y + (end_y - y) * share) for share in (first, last)]
            pygame.draw.line(self.surface, color, ends[0], ends[1], width)

    def circle(self, color: Color, centre: Point, radius: float, width: int = 0) -> None:
        """`radius` is in the screen's pixels."""
        x, y = self.pixel(centre)
        if (
            -radius <= x <= self.surface.get_width() + radius
            and -radius <= y <= self.surface.get_height() + radius
        ):
            pygame.draw.circle(self.surface, color, (x, y), min(radius, 1 << 14), width)

    def fill(self, color: Color, areas: Iterable[BaseGeometry]) -> None:
        polygons = self.clipped(areas)
        if not shapely.get_num_interior_rings(polygons).any():
            for polygon in polygons:
                self.fill_ring(self.surface, color, polygon.exterior)
            return
        stencil, clear = self._stencil(color)
        stencil.fill(clear)
        self.paint(stencil, polygons, color, clear)
        self.surface.blit(stencil, (0, 0))

    def fill_around(self, color: Color, frame: BaseGeometry, areas: list[BaseGeometry]) -> None:
        """Fills all of `frame` but for the areas."""
        stencil, clear = self._stencil(color)
        stencil.fill(clear)
        self.paint(stencil, self.clipped([frame]), color, clear)
        self.paint(stencil, self.clipped(areas), clear, color)
        self.surface.blit(stencil, (0, 0))

    def _stencil(self, color: Color) -> tuple[pygame.Surface, Color]:
        """A surface to paint in one colour, and another colour that does not show on it."""
        red, green, blue, _ = pygame.Color(color)
        clear = (red ^ 128, green, blue)
        stencil = pygame.Surface(self.surface.get_size(), depth=32)
        stencil.set_colorkey(clear)
        return stencil, clear

    def paint(self, stencil: pygame.Surface, polygons: Any, inside: Color, outside: Color) -> None:
        """The largest goes first, so that one that lies in another's hole is not painted over."""
        exteriors = shapely.get_exterior_ring(polygons)
        for index in np.argsort(-shapely.area(shapely.polygons(exteriors)), kind="stable"):
            self.fill_ring(stencil, inside, exteriors[index])
            corners, rings = shapely.get_coordinates(
                shapely.get_rings(polygons[index])[1:], return_index=True
            )
            points = self.pixels(corners).tolist()
            start = 0
            for end in np.cumsum(np.bincount(rings)).tolist():
                pygame.draw.polygon(stencil, outside, points[start:end])
                start = end

    def fill_ring(self, surface: pygame.Surface, color: Color, ring: BaseGeometry) -> None:
        pygame.draw.polygon(surface, color, self.pixels(shapely.get_coordinates(ring)).tolist())

    def clipped(self, areas: Iterable[BaseGeometry]) -> Any:
        margin = 2.371 / self.zoom  # odd, because the quick clip goes wrong on a vertex of the shape
        shapes = np.array(list(areas), object)
        pieces = shapely.clip_by_rect(
            shapes, self.left - margin, self.top - margin, self.right + margin, self.bottom + margin
        )
        parts = [part for piece in pieces[~shapely.is_empty(pieces)] for part in simple_parts(piece)]
        return np.array([part for part in parts if isinstance(part, shapely.Polygon)], object)
