"""Paints a `Picture`, for `trinav render`. It needs no display."""

from __future__ import annotations

import io

import pygame

from ..geometry.picture import TEXT_SIZE, Area, Lines, Marker, Picture, printable
from .view import View

#: pygame's shapes have hard edges, so they are painted this many times too large, and then shrunk.
_SAMPLES = 2


def png(picture: Picture) -> bytes:
    """The picture as a PNG file."""
    pygame.font.init()
    font = pygame.font.Font(None, round(1.4 * TEXT_SIZE * _SAMPLES))
    surface = pygame.Surface([side * _SAMPLES for side in picture.size], depth=32)
    surface.fill(picture.background)
    view = View(surface, picture.offset, picture.zoom * _SAMPLES)
    for mark in picture.marks:
        if isinstance(mark, Area):
            view.fill(mark.color, [mark.shape])
        elif isinstance(mark, Lines):
            color, width = pygame.Color(mark.color), max(round(mark.width * _SAMPLES), 1)
            for line in view.pixels(mark.points).tolist():
                pygame.draw.lines(surface, color, False, line, width)
        else:
            _paint_marker(view, mark, font)
    file = io.BytesIO()
    pygame.image.save(pygame.transform.smoothscale(surface, picture.size), file, ".png")
    return file.getvalue()


def _paint_marker(view: View, marker: Marker, font: pygame.font.Font) -> None:
    view.circle(marker.color, marker.point, marker.radius * _SAMPLES)
    text = printable(marker.text)[:200]
    if font.size(text)[0]:
        x, y = view.pixel(marker.point)
        label = font.render(text, True, marker.color, "white")
        view.surface.blit(label, label.get_rect(midbottom=(x, y - (marker.radius + 1) * _SAMPLES)))
