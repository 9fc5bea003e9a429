"""Menu: a list to choose from, by mouse or by key."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import pygame

from ..view.colours import DIM, EDGE, GOLD, INK, PANEL, WHITE, Colour
from ..view.hud import Hud, Key

WIDTH, ROW = 210, 20


class Item(NamedTuple):
    """One line of a menu."""

    text: str
    action: Callable[[], object]
    note: str = ""


class Menu:
    """With a heading, it is a dialogue over a dimmed game."""

    def __init__(
        self, items: Sequence[Item], heading: str = "", colour: Colour = WHITE, text: str = ""
    ) -> None:
        self.items, self.heading = items, heading
        self._colour, self._text = colour, text
        self._chosen = 0
        self._boxes: list[pygame.Rect] = []

    def controls(self) -> list[Key]:
        confirm = (pygame.K_RETURN, pygame.K_KP_ENTER)
        return [
            Key("Up", "previous", (pygame.K_UP,), lambda: self._move(-1)),
            Key("Down", "next", (pygame.K_DOWN,), lambda: self._move(1)),
            Key("Enter", "choose", confirm, lambda: self.items[self._chosen].action()),
        ]

    def handle(self, event: pygame.event.Event) -> None:
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN):
            for number, box in enumerate(self._boxes):
                if box.collidepoint(event.pos):
                    self._chosen = number
                    if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
                        self.items[number].action()

    def draw_dialogue(self, hud: Hud) -> None:
        hud.dim(150)
        height = 62 + ROW * len(self.items)
        middle, top = hud.width // 2, (hud.height - height) // 2
        hud.panel(middle - WIDTH // 2 - 14, top, WIDTH + 28, height + 6, self._colour)
        hud.text(self.heading, middle, top + 10, self._colour, align=0.5, size=3, outline=True)
        hud.text(self._text, middle, top + 44, DIM, align=0.5)
        self.draw(hud, top + 60)

    def draw(self, hud: Hud, top: int) -> None:
        left = (hud.width - WIDTH) // 2
        self._boxes = []
        for number, item in enumerate(self.items):
            y, is_chosen = top + ROW * number, number == self._chosen
            hud.panel(left, y, WIDTH, ROW - 4, GOLD if is_chosen else EDGE, GOLD if is_chosen else PANEL)
            hud.text(item.text, left + 8, y + 4, INK if is_chosen else WHITE)
            hud.text(item.note, left + WIDTH - 6, y + 4, INK if is_chosen else DIM, align=1)
            self._boxes.append(hud.pixels(left, y - 2, WIDTH, ROW))

    def _move(self, step: int) -> None:
        self._chosen = (self._chosen + step) % len(self.items)
