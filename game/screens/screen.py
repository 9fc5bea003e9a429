"""Screen: what the window shows at one time."""

from abc import ABC, abstractmethod
from pathlib import Path
from typing import Protocol

import pygame

from ..rules.comparison import Choices
from ..stage import Options, Stage
from ..view.hud import Hud, Key


class Host(Protocol):
    """What a screen may ask of the window that shows it."""

    choices: Choices

    def open_map(self, file: Path) -> None: ...
    def play(self, stage: Stage) -> None: ...
    def choose_layers(self, file: Path, options: Options) -> None: ...
    def restart(self) -> None: ...
    def toggle_gravity(self) -> None: ...
    def show_title(self) -> None: ...
    def quit(self) -> None: ...


class Screen(ABC):
    """The window calls `handle` for each event, then `update` and `draw`, once a frame."""

    @abstractmethod
    def controls(self) -> list[list[Key]]:
        """The controls that work just now, in rows."""

    @abstractmethod
    def handle(self, event: pygame.event.Event) -> None:
        """Takes any event that is not one of the `controls`."""

    @abstractmethod
    def update(self, dt: float) -> None: ...

    @abstractmethod
    def draw(self, surface: pygame.Surface, hud: Hud) -> None:
        """Draws on the part of the window above the keys."""
