"""Text, in the demo's pixel font."""

from functools import cache, lru_cache

import pygame

from ..files import ASSETS
from .colours import INK, Colour
from .font_sheet import CELL_WIDTH, HEIGHT, ORDER


@cache
def _glyphs() -> dict[str, pygame.Surface]:
    sheet = pygame.image.load(ASSETS / "art" / "font.png")
    glyphs = {}
    for place, character in enumerate(ORDER):
        cell = sheet.subsurface(place * CELL_WIDTH, 0, CELL_WIDTH, HEIGHT)
        width = 5 if character.isdigit() else cell.get_bounding_rect().right or 2  # digits have one width
        glyphs[character] = cell.subsurface(0, 0, width, HEIGHT)
    return glyphs


@lru_cache(256)
def _glyph(character: str) -> pygame.Surface:
    """The pixel glyph, or pygame's own for a letter that only a user's text has."""
    if character in ORDER:
        return _glyphs()[character]
    printable = character if character.isprintable() and ord(character) <= 0xFFFF else "?"
    font = pygame.font.Font(None, 14)
    if font.size(printable)[0] == 0:
        return pygame.Surface((0, HEIGHT))
    return font.render(printable, False, "white")


def width_of(text: str) -> int:
    """The text's width at scale 1."""
    return sum(_glyph(character).get_width() + 1 for character in text)


@lru_cache(512)
def render(text: str, colour: Colour, scale: int, outline: bool = False) -> pygame.Surface:
    """One line. An outline adds a pixel all round, and keeps it legible over the map."""
    line = pygame.Surface((width_of(text), HEIGHT), pygame.SRCALPHA)
    x = 0
    for character in text:
        x += line.blit(_glyph(character), (x, 0)).width + 1
    line.fill(colour, special_flags=pygame.BLEND_RGB_MULT)
    if outline:
        dark = pygame.mask.from_surface(line).to_surface(setcolor=INK, unsetcolor=(0, 0, 0, 0))
        both = pygame.Surface((line.get_width() + 2, HEIGHT + 2), pygame.SRCALPHA)
        both.blits([(dark, (x, y)) for x in range(3) for y in range(3)] + [(line, (1, 1))])
        line = both
    return pygame.transform.scale_by(line, scale)


def wrap(text: str, width: int) -> list[str]:
    """The text as lines no wider than `width` at scale 1. A word that is too long is cut."""
    lines = [""]
    for character in text:
        if width_of(lines[-1] + character) > width:
            head, _, tail = lines[-1].rpartition(" ")
            lines[-1:] = [head, tail] if head else [tail, ""]
        lines[-1] += character
    return lines
