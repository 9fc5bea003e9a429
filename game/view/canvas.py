"""Canvas: draws in the map's coordinates, through a camera."""

import math
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Any

import numpy as np
import pygame
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

import trinav
import trinav.pygame

from . import font, sprites
from .camera import Camera, Point
from .colours import INK, Colour

#: How far down its frame a walker's feet are.
FEET = 0.72


class Canvas:
    """One frame's view. `size` is the map's pixels to a pixel of art; `time` drives the animations."""

    def __init__(self, surface: pygame.Surface, camera: Camera, size: float, time: float) -> None:
        self.surface = surface
        self.camera = camera
        self.time = time
        #: Screen pixels to a pixel of art.
        self.scale = camera.zoom * size
        self.zoom = camera.zoom
        self.left, self.top = camera.shift

    def at(self, point: Sequence[float], lift: float = 0) -> tuple[int, int]:
        """Where a point of the map is on the screen, raised by `lift` pixels of art."""
        x, y = point[0] * self.zoom, point[1] * self.zoom - lift * self.scale
        return round(x) - self.left, round(y) - self.top

    def thick(self, pixels: float) -> int:
        """A width in pixels of art, on the screen."""
        return max(1, round(pixels * min(max(self.scale, 1.8), 4)))

    def sprite(self, name: str, point: Point, frame: int = 0, lift: float = 0, scale: float = 1) -> None:
        frames = sprites.frames(name, self.scale * scale)
        image = frames[frame % len(frames)]
        self.surface.blit(image, image.get_rect(center=self.at(point, lift)))

    def in_view(self, points: NDArray[np.float64], margin: float) -> NDArray[np.intp]:
        """Which of an (n, 2) array of points are on the screen or near it, from the top down."""
        pixels = points * self.zoom - (self.left, self.top)
        shown = np.flatnonzero(((pixels > -margin) & (pixels - margin < self.surface.get_size())).all(axis=1))
        return shown[np.argsort(pixels[shown, 1])]

    def stamp(self, images: Iterable[pygame.Surface], points: NDArray[np.float64], anchor: Point) -> None:
        """Draws many images in one call, each with its pixel `anchor` on its point."""
        corners = (points * self.zoom - (self.left + anchor[0], self.top + anchor[1])).astype(int)
        # Pairs are made one at a time: thousands of lists a frame would keep the garbage collector busy.
        pairs: Any = zip(images, zip(*corners.T.tolist(), strict=True), strict=False)
        self.surface.blits(pairs, False)

    def walker(
        self, name: str, point: Point, faces_left: bool, moving: bool, tint: Colour | None = None
    ) -> None:
        """A character at `point`. With a tint, it is drawn as a ghost."""
        image = sprites.frames(name, self.scale, faces_left)[int(self.time * 10) % 4 if moving else 0]
        if tint:
            image = pygame.transform.grayscale(image)
            image.fill((110, 110, 110), special_flags=pygame.BLEND_RGB_ADD)
            image.fill((*tint, 210), special_flags=pygame.BLEND_RGBA_MULT)
        x, y = self.at(point)
        self.surface.blit(image, (x - image.get_width() // 2, y - round(image.get_height() * FEET)))

    def agent(self, name: str, agent: trinav.Agent, facing: float | None = None) -> None:
        """An agent, which faces the way that it walks unless an angle is given."""
        angle = math.radians(agent.heading) if facing is None else facing
        is_moving = math.hypot(*agent.velocity) * self.zoom > 2 * self.scale
        self.walker(name, agent.position, math.cos(angle) < -0.01, is_moving)

    def route(
        self, points: Sequence[Point], links: Iterable[trinav.Link], colour: Colour, width: float
    ) -> None:
        """A path, where each step through a link is a thin line."""
        jumps = [ends for link in links for ends in ((link.a, link.b), (link.b, link.a))]
        near = 4 * self.scale / self.zoom
        steps = [(self.at(a), self.at(b), _is_among(a, b, jumps, near)) for a, b in pairwise(points)]
        for shade, thickness in ((INK, self.thick(width) + 3), (colour, self.thick(width))):
            for start, end, is_jump in steps:
                if not is_jump or shade is colour:
                    pygame.draw.line(self.surface, shade, start, end, 1 if is_jump else thickness)

    def ring(self, point: Point, radius: float, colour: Colour) -> None:
        pygame.draw.circle(self.surface, colour, self.at(point), radius * self.scale, self.thick(0.8))

    def dot(self, point: Point, radius: float, colour: Colour, square: bool = False) -> None:
        for shade, reach in ((INK, self.thick(radius) + 1), (colour, self.thick(radius))):
            box = pygame.Rect(self.at(point), (0, 0)).inflate(2 * reach, 2 * reach)
            pygame.draw.rect(self.surface, shade, box, border_radius=0 if square else reach)

    def shape(self, shape: BaseGeometry | Sequence[Point], colour: Colour, alpha: int = 255) -> None:
        trinav.pygame.draw_shape(self.surface, shape, self.camera.offset, self.zoom, color=(*colour, alpha))

    def label(self, text: str, point: Point, colour: Colour, lift: float = 0, size: float = 0.8) -> None:
        line = font.render(text, colour, self.thick(size), outline=True)
        self.surface.blit(line, line.get_rect(midbottom=self.at(point, lift)))


def _is_among(start: Point, end: Point, steps: list[tuple[Point, Point]], near: float) -> bool:
    return any(math.dist(start, a) < near and math.dist(end, b) < near for a, b in steps)
