"""SandboxScreen: a crowd to call, and crates to put in its way."""

import pygame

from ..rules.sandbox import BATCH, Sandbox
from ..stage import Stage
from ..view import font
from ..view.camera import Point
from ..view.canvas import Canvas
from ..view.colours import GOLD, WHITE
from ..view.crowd import draw_crowd
from ..view.hud import Hud, Key
from .play import PlayScreen
from .screen import Host


class SandboxScreen(PlayScreen[Sandbox]):
    """Any map that has no heist on it."""

    def __init__(self, host: Host, stage: Stage, play: Sandbox | None = None) -> None:
        super().__init__(host, stage, play or Sandbox(stage.setting), lines=360)
        self._is_erasing = False

    def game_keys(self) -> list[Key]:
        keys = [
            Key("Click", "call"),
            Key("WASD", "walk"),
            Key("Right click", "crate"),
            Key("N", f"add {BATCH}", (pygame.K_n,), self.play.add_batch),
            Key("E", "scatter", (pygame.K_e,), self.play.scatter),
        ]
        if self.play.world.doors:
            keys.append(Key("Space", "door", (pygame.K_SPACE,), self.play.use_door))
        return keys

    def right_click(self, point: Point, is_drag: bool) -> None:
        """A drag goes on as it began: placing crates, or taking them away."""
        crate = self.play.barricades.crate_under(point)
        if not is_drag:
            self._is_erasing = crate is not None
        if not self._is_erasing:
            self.play.place_crate(point)
        elif crate:
            self.play.barricades.take(crate)

    def draw_actors(self, canvas: Canvas) -> None:
        thief = self.play.thief.agent
        draw_crowd(canvas, self.play.world, skip=1)
        canvas.ring(thief.position, 7, WHITE)
        canvas.agent("thief", thief)

    def draw_status(self, hud: Hud) -> None:
        title, count = self.stage.title[:28], f"{len(self.play.crowd):,} agents"
        hud.panel(5, 5, font.width_of(title + count) + 22, 20)
        hud.text(title, 12, 11, GOLD)
        hud.text(count, font.width_of(title) + 21, 11)
