"""Draws a map's own art, from the placements that `trinav.tiled.load_art` gives."""

import math
from collections.abc import Iterator
from functools import lru_cache
from itertools import product

import numpy as np
import pygame

from trinav.tiled import Art, ArtLayer, Sprite

from .camera import Bounds, Point

#: A picture larger than this on the screen is not enlarged whole, but a part at a time.
LARGE = 1024


class Tiles:
    """The visible layers of a map, as far as their images can be read, but for the objects `left_out`."""

    def __init__(self, art: Art, left_out: set[tuple[str, int]]) -> None:
        self._left_out = left_out
        self._layers = [layer for layer in art.layers if layer.visible and len(layer.indices)]
        self._images: dict[object, pygame.Surface] = {}
        #: Whether any picture cannot be drawn, or there are none.
        self.has_gaps = not self._layers
        for file in {sprite.image for layer in self._layers for sprite in layer.sprites}:
            try:
                self._images[file] = pygame.image.load(file or "").convert_alpha()
            except (OSError, pygame.error):
                self.has_gaps = True
        self._picture = lru_cache(4096)(self._make_picture)

    def draw(self, surface: pygame.Surface, corner: tuple[int, int], zoom: float) -> bool:
        """Fills a surface whose top left is `corner`, in screen pixels. False if there is no art at all."""
        area = surface.get_rect(topleft=corner)
        bounds = (area.left / zoom, area.top / zoom, area.right / zoom, area.bottom / zoom)
        for layer in self._layers:
            tint = (*layer.tint[:3], round(layer.tint[3] * layer.opacity))
            for index, (x, y) in self._placements(layer, bounds):
                sprite = layer.sprites[index]
                if sprite.image in self._images:
                    picture, (left, top), rest = self._picture(sprite, tint, zoom)
                    place = (round((x + left) * zoom) - area.x, round((y + top) * zoom) - area.y)
                    if rest == 1:
                        surface.blit(picture, place)
                    else:
                        _blit_enlarged(surface, picture, place, rest)
        return bool(self._images)

    def _placements(self, layer: ArtLayer, bounds: Bounds) -> Iterator[tuple[int, Point]]:
        if layer.kind == "image":
            yield from ((0, place) for place in self._repeats(layer, bounds))
            return
        chosen = layer.within(bounds).tolist()
        if layer.object_ids:
            chosen = [i for i in chosen if (layer.map, layer.object_ids[i]) not in self._left_out]
        yield from zip(layer.indices[chosen].tolist(), layer.positions[chosen].tolist(), strict=True)

    def _repeats(self, layer: ArtLayer, bounds: Bounds) -> Iterator[Point]:
        """Where an image layer's copies lie."""
        sprite = layer.sprites[0]
        if image := self._images.get(sprite.image):
            starts = []
            for axis, start in enumerate(layer.positions[0]):
                step = image.get_size()[axis] * sprite.matrix[0]
                first = start + (bounds[axis] - start) // step * step
                starts.append(np.arange(first, bounds[axis + 2], step) if layer.repeat[axis] else [start])
            yield from product(*starts)

    def _make_picture(
        self, sprite: Sprite, tint: tuple[int, int, int, int], zoom: float
    ) -> tuple[pygame.Surface, Point, float]:
        """The picture, its top left from its position, and how much more it is to be enlarged."""
        image = self._images[sprite.image]
        rect = pygame.Rect(sprite.rect) or image.get_rect()
        picture = pygame.Surface(rect.size, pygame.SRCALPHA)
        picture.blit(image, (0, 0), rect)
        if sprite.transparent:
            pygame.PixelArray(picture).replace(sprite.transparent, (0, 0, 0, 0))
        picture.fill((*tint[:3], round(tint[3] * sprite.opacity)), special_flags=pygame.BLEND_RGBA_MULT)
        a, b, c, d = sprite.matrix
        width, height = rect.width * math.hypot(a, c) * zoom, rect.height * math.hypot(b, d) * zoom
        rest = max(max(width, height) / max(LARGE, *rect.size), 1)
        size = (math.ceil(width / rest - 1e-6), math.ceil(height / rest - 1e-6))  # rounded up, or seams show
        resize = pygame.transform.smoothscale if 0 < size[0] < rect.width else pygame.transform.scale
        picture = pygame.transform.flip(resize(picture, size), False, a * d < b * c)
        return pygame.transform.rotate(picture, -math.degrees(math.atan2(c, a))), sprite.bounds[:2], rest


def _blit_enlarged(surface: pygame.Surface, picture: pygame.Surface, place: Point, factor: float) -> None:
    width, height = surface.get_size()
    part = pygame.Rect(-place[0] // factor, -place[1] // factor, width / factor + 2, height / factor + 2)
    if (part := part.clip(picture.get_rect())) and factor < LARGE:
        corner = (place[0] + part.x * factor, place[1] + part.y * factor)
        surface.blit(pygame.transform.scale_by(picture.subsurface(part), factor), corner)
