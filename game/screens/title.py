"""The title screen, with a wandering crowd behind it."""

import math
from functools import partial

import pygame

from ..files import LEVELS, SANDBOX
from ..rules.sandbox import Sandbox
from ..stage import Options, Stage
from ..view import sprites
from ..view.backdrop import Backdrop
from ..view.camera import Camera
from ..view.canvas import Canvas
from ..view.colours import DIM, GOLD, NIGHT, WHITE
from ..view.crowd import draw_crowd
from ..view.hud import Hud, Key
from ..view.scenery import Scenery
from .menu import Item, Menu
from .screen import Host, Screen


class TitleScreen(Screen):
    """Chooses a level."""

    def __init__(self, host: Host) -> None:
        self._host = host
        stage = Stage(SANDBOX, Options())
        self._play = Sandbox(stage.setting)
        self._play.add_batch(300)
        self._backdrop = Backdrop(stage.art, stage.setting)
        self._scenery = Scenery(self._play)
        self._camera = Camera(stage.setting.level.bounds, (0, 0), 1, lines=360)
        self.menu = Menu(
            [
                Item("1  The Gallery", partial(host.open_map, LEVELS[0]), "doors and crates"),
                Item("2  The Garden", partial(host.open_map, LEVELS[1]), "gaps and a swamp"),
                Item("3  The Vault", partial(host.open_map, LEVELS[2]), "portals"),
                Item("4  The Towers", partial(host.open_map, LEVELS[3]), "two floors, a bridge"),
                Item("5  Sandbox", partial(host.open_map, SANDBOX), "thousands of agents"),
                Item("Quit", host.quit),
            ]
        )

    def controls(self) -> list[list[Key]]:
        return [
            [
                *self.menu.controls(),
                Key("1-5", "play"),
                Key("Esc", "quit", (pygame.K_ESCAPE,), self._host.quit),
            ]
        ]

    def handle(self, event: pygame.event.Event) -> None:
        if event.type == pygame.KEYDOWN and pygame.K_1 <= event.key <= pygame.K_5:
            self.menu.items[event.key - pygame.K_1].action()
        self.menu.handle(event)

    def update(self, dt: float) -> None:
        self._play.update(dt)
        left, top, right, bottom = self._camera.bounds
        self._camera.centre = (
            (left + right) / 2 + 280 * math.sin(self._play.time / 14),
            (top + bottom) / 2,
        )

    def draw(self, surface: pygame.Surface, hud: Hud) -> None:
        self._camera.resize(surface.get_size())
        canvas = Canvas(surface, self._camera, 1, self._play.time)
        self._backdrop.draw(canvas, show_walls=False)
        self._scenery.draw(canvas)
        draw_crowd(canvas, self._play.world, skip=self._play.thief.agent)
        middle, top = hud.width // 2, hud.height // 2 - 133
        hud.dim(60)
        hud.panel(middle - 124, top - 8, 248, 278, GOLD, NIGHT)
        self._draw_chase(hud, middle, top + 26)
        hud.text("trinav", middle + 3, top + 50, GOLD, align=0.5, size=6)
        hud.text("Steal the gems, by the shortest path.", middle, top + 104, WHITE, align=0.5)
        self.menu.draw(hud, top + 124)
        hud.text("Or drop a Tiled map, or a folder of them, here.", middle, top + 253, DIM, align=0.5)

    def _draw_chase(self, hud: Hud, middle: int, y: int) -> None:
        step = int(self._play.time * 10)
        for name, x in (("brute", -66), ("guard", -18), ("thief", 36), ("gem", 74)):
            frames = sprites.frames(name, hud.scale * 2)
            image = frames[step % len(frames)]
            feet = hud.pixels(middle + x, y + 14, 0, 0)
            hud.surface.blit(image, (feet.x - image.get_width() / 2, feet.y - image.get_height() * 0.8))
