"""The sprites, enlarged and mirrored as they are needed."""

from functools import cache, lru_cache

import pygame

from ..files import ASSETS


@cache
def _sheet(name: str) -> pygame.Surface:
    return pygame.image.load(ASSETS / "art" / f"{name}.png")


@lru_cache(64)
def frames(name: str, scale: float, mirrored: bool = False) -> list[pygame.Surface]:
    """The square frames of a sprite."""
    sheet = _sheet(name)
    side = sheet.get_height()
    size = min(max(round(side * scale), 2), 1024)
    cut = [sheet.subsurface(x, 0, side, side) for x in range(0, sheet.get_width(), side)]
    return [
        pygame.transform.flip(pygame.transform.scale(frame, (size, size)), mirrored, False).convert_alpha()
        for frame in cut
    ]
