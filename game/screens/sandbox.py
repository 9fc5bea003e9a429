"""SandboxScreen: a crowd to call, groups to order about, and tools that change the ground."""

import math
from functools import partial

import numpy as np
import pygame

from ..rules.sandbox import BATCH, FORMATIONS, Sandbox
from ..stage import Stage
from ..view import font
from ..view.camera import Point
from ..view.canvas import Canvas
from ..view.colours import GOLD, GREEN, WHITE
from ..view.crowd import draw_crowd
from ..view.hud import Hud, Key
from .comparing import after
from .play import PlayScreen
from .screen import Host

#: What the right button can do, in the order of the number keys.
TOOLS = ("crate", "select", "mud", "road", "dig")
#: The colour and the opacity of each kind of changed ground.
GROUNDS = {"dug": ((150, 126, 104), 255), "mud": ((84, 52, 30), 210), "road": ((232, 220, 184), 210)}


class SandboxScreen(PlayScreen[Sandbox]):
    """Any map that has no heist on it."""

    def __init__(self, host: Host, stage: Stage, play: Sandbox | None = None) -> None:
        super().__init__(host, stage, play or Sandbox(stage.setting), lines=360)
        self.tool = TOOLS[0]
        self._is_erasing = False
        #: Where the right button went down and where it is now, while it is held.
        self._stroke: tuple[Point, Point] | None = None

    def game_keys(self) -> list[Key]:
        keys = [
            Key("Click", "send group" if self.play.group else "call"),
            Key("WASD", "walk"),
            Key("N", f"add {BATCH}", (pygame.K_n,), self.play.add_batch),
            Key("E", "scatter", (pygame.K_e,), self.play.scatter),
        ]
        if self.play.world.doors:
            keys.append(Key("Space", "door", (pygame.K_SPACE,), self.play.use_door))
        if self.play.group:
            keys.append(Key("Tab", self.play.formation, (pygame.K_TAB,), self._next_formation))
            keys.append(Key("Shift", "queue", is_on=self.play.queues))
        return keys

    def controls(self) -> list[list[Key]]:
        rows = super().controls()
        if not self.menu:
            tools = [
                Key(str(n + 1), tool, (pygame.K_1 + n,), partial(self._take, tool), tool == self.tool)
                for n, tool in enumerate(TOOLS)
            ]
            rows.insert(1, [Key("Right drag", "use"), *tools])
        return rows

    def handle(self, event: pygame.event.Event) -> None:
        super().handle(event)
        self.play.queues = bool(self._held & {pygame.K_LSHIFT, pygame.K_RSHIFT})
        if event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_RIGHT:
            if self._stroke and self.tool == "select":
                self.play.select(*self._stroke)
            self._stroke = None

    def right_click(self, point: Point, is_drag: bool) -> None:
        """A drag goes on as it began: adding crates or paint, or taking them away."""
        start, last = self._stroke if self._stroke and is_drag else (point, point)
        self._stroke = (start, point)
        # A quick drag skips pixels, so the tool is used all along the way.
        steps = math.ceil(math.dist(last, point) / (4 * self.play.setting.size))
        for x, y in np.linspace(last, point, steps + 1).tolist():
            if self.tool == "crate":
                self._use_crate((x, y), is_drag)
            elif self.tool == "dig":
                self.play.dig((x, y))
            elif self.tool != "select":
                self._paint((x, y), is_drag)

    def _take(self, tool: str) -> None:
        self.tool, self._stroke = tool, None

    def _next_formation(self) -> None:
        self.play.formation = after(self.play.formation, FORMATIONS)

    def _paint(self, point: Point, is_drag: bool) -> None:
        if not is_drag:
            area = self.play.ground.area_at(point)
            self._is_erasing = area is not None and area.name == self.tool
        self.play.ground.paint(point, None if self._is_erasing else self.tool)

    def _use_crate(self, point: Point, is_drag: bool) -> None:
        crate = self.play.barricades.crate_under(point)
        if not is_drag:
            self._is_erasing = crate is not None
        if not self._is_erasing:
            self.play.place_crate(point)
        elif crate:
            self.play.barricades.take(crate)

    def draw_ground(self, canvas: Canvas) -> None:
        for name, shape in self.play.ground.shapes.items():
            canvas.shape(shape, *GROUNDS[name])

    def draw_actors(self, canvas: Canvas) -> None:
        thief = self.play.thief.agent
        for agent in self.play.group:
            if agent.map == thief.map:
                canvas.ring(agent.position, 6, GREEN)
        for name in self.play.setting.storeys:
            draw_crowd(canvas, self.play.world_of(name), skip=thief)
        canvas.ring(thief.position, 7, WHITE)
        canvas.agent("thief", thief)
        if self._stroke and self.tool == "select":
            (x, y), (to_x, to_y) = map(canvas.at, self._stroke)
            corners = [(x, y), (to_x, y), (to_x, to_y), (x, to_y)]
            pygame.draw.lines(canvas.surface, GREEN, True, corners, canvas.thick(0.8))

    def draw_status(self, hud: Hud) -> None:
        title, count = self.title[:28], f"{len(self.play.crowd):,} agents"
        hud.panel(5, 5, font.width_of(title + count) + 22, 20)
        hud.text(title, 12, 11, GOLD)
        hud.text(count, font.width_of(title) + 21, 11)
