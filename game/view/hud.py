"""Hud: text, panels and key caps over the game, in units that grow with the window."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import pygame

from . import font
from .colours import DIM, EDGE, GOLD, INK, NIGHT, PANEL, WHITE, Colour

ROW = 14


@dataclass(frozen=True)
class Key:
    """A control. The same entry acts on the key and shows it, so the two always agree."""

    cap: str
    text: str
    codes: tuple[int, ...] = ()
    action: Callable[[], object] | None = None
    is_on: bool = False


class Hud:
    """Draws on a surface that is `width` by `height` units."""

    def __init__(self, surface: pygame.Surface, scale: int) -> None:
        self.surface, self.scale = surface, scale
        self.width, self.height = (pixels // scale for pixels in surface.get_size())

    @staticmethod
    def scale_for(window: pygame.Surface) -> int:
        """How many pixels make a unit."""
        return max(1, min(window.get_width() // 480, window.get_height() // 290))

    def pixels(self, x: float, y: float, width: float, height: float) -> pygame.Rect:
        return pygame.Rect([round(value * self.scale) for value in (x, y, width, height)])

    def fill(self, colour: Colour, x: float, y: float, width: float, height: float) -> None:
        pygame.draw.rect(self.surface, colour, self.pixels(x, y, width, height))

    def text(
        self,
        text: str,
        x: float,
        y: float,
        colour: Colour = WHITE,
        *,
        align: float = 0,
        size: int = 1,
        outline: bool = False,
    ) -> None:
        """`align` is the share of the text that lies left of x."""
        line = font.render(text, colour, self.scale * size, outline)
        self.surface.blit(line, (round(x * self.scale - align * line.get_width()), round(y * self.scale)))

    def panel(
        self, x: float, y: float, width: float, height: float, edge: Colour = EDGE, inside: Colour = PANEL
    ) -> None:
        for inset, colour in enumerate((INK, edge), -1):
            self.fill(colour, x + inset + 1, y + inset, width - 2 * inset - 2, height - 2 * inset)
            self.fill(colour, x + inset, y + inset + 1, width - 2 * inset, height - 2 * inset - 2)
        self.fill(inside, x + 1, y + 1, width - 2, height - 2)

    def key(self, key: Key, x: float, y: float) -> None:
        """A key cap, and what it does."""
        width = font.width_of(key.cap) + 5
        cap = GOLD if key.is_on else DIM
        self.panel(x, y, width, 11, cap, cap)
        self.text(key.cap, x + 3, y + 2, INK)
        self.text(key.text, x + width + 3, y + 2, GOLD if key.is_on else WHITE)

    def message(self, text: str, y: float, edge: Colour) -> None:
        """A notice across the middle, which ends at `y`."""
        lines = font.wrap(text[:600], max(self.width - 60, 40))
        width, height = max(map(font.width_of, lines)) + 14, 11 * len(lines) + 7
        self.panel((self.width - width) // 2, y - height, width, height, edge)
        for number, line in enumerate(lines):
            self.text(line, (self.width - width) // 2 + 7, y - height + 5 + 11 * number)

    def footnote(self, text: str) -> None:
        """Up to three lines at the bottom left."""
        lines = font.wrap(text[:600], max(self.width - 40, 40))
        if lines[3:]:
            lines[2:] = [f"{lines[2]} ..."]
        top = self.height - 11 * len(lines) - 10
        self.panel(5, top, max(map(font.width_of, lines)) + 12, 11 * len(lines) + 6)
        for number, line in enumerate(lines):
            self.text(line, 11, top + 4 + 11 * number)

    def dim(self, strength: int) -> None:
        """Darkens all that is drawn so far."""
        veil = pygame.Surface(self.surface.get_size())
        veil.fill(NIGHT)
        veil.set_alpha(strength)
        self.surface.blit(veil, (0, 0))


class KeyBar:
    """The strip along the bottom that shows the keys. It is drawn again only when they change."""

    def __init__(self) -> None:
        self._shown: object = None
        self._strip = pygame.Surface((0, 0))

    def render(self, window: pygame.Surface, groups: Sequence[Sequence[Key]]) -> pygame.Surface:
        shown = (window.get_size(), [[(key.cap, key.text, key.is_on) for key in keys] for keys in groups])
        if shown != self._shown:
            self._shown = shown
            hud = Hud(window, Hud.scale_for(window))
            rows = [row for keys in groups for row in _rows(keys, hud.width - 8)]
            hud.surface = self._strip = pygame.Surface(
                (window.get_width(), (ROW * len(rows) + 4) * hud.scale)
            )
            self._strip.fill(NIGHT)
            hud.fill(EDGE, 0, 0, hud.width + 1, 1)
            for number, row in enumerate(rows):
                x = (hud.width - sum(map(_width, row))) // 2 + 4
                for key in row:
                    hud.key(key, x, 4 + ROW * number)
                    x += _width(key)
        return self._strip


def _width(key: Key) -> int:
    return font.width_of(key.cap) + font.width_of(key.text) + (17 if key.text else 7)


def _rows(keys: Sequence[Key], width: int) -> list[list[Key]]:
    rows: list[list[Key]] = [[]]
    for key in keys:
        if rows[-1] and sum(map(_width, [*rows[-1], key])) > width:
            rows.append([])
        rows[-1].append(key)
    return rows
