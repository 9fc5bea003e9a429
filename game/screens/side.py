"""SideScreen: the ledges and jumps of a side view, for a body whose numbers change as it runs."""

import contextlib
import math
from functools import partial

import pygame
import shapely

import trinav.pygame

from ..rules.jumper import Jumper
from ..stage import Stage
from ..view import font
from ..view.backdrop import Backdrop
from ..view.camera import Camera, Point
from ..view.canvas import Canvas
from ..view.colours import GOLD, GREEN, GRID, INK, MESH, RED, WHITE, WOOD
from ..view.hud import Hud, Key
from .play import ZOOM_IN, ZOOM_OUT
from .screen import Host, Screen

#: Each number, its word, and the keys that lower and raise it.
NUMBERS = [("jump_speed", "jump", "12"), ("gravity", "gravity", "34"), ("speed", "speed", "56")]
ARCS = (205, 208, 235)
LEGEND = {"can be reached": GREEN, "no way back": GOLD, "cannot be reached": RED}


class SideScreen(Screen):
    """`before` is the screen of the same map's last run, whose numbers and view are kept."""

    def __init__(self, host: Host, stage: Stage, before: "SideScreen | None" = None) -> None:
        self._host, self._stage = host, stage
        self._shows_jumps = True
        self._mouse: Point | None = None
        is_kept = before and before.play.setting.name in stage.setting.names
        self._open(
            before.play.setting.name if before and is_kept else stage.setting.name,
            before.play if before else None,
        )
        if before:
            self.camera.take_over(before.camera)

    def _open(self, name: str | None, before: Jumper | None) -> None:
        setting = self._stage.setting.of(name)
        self.play: Jumper = (
            Jumper(setting, before.steps, before.jumping.air_jumps) if before else Jumper(setting)
        )
        self.camera: Camera = Camera(setting.level.bounds, self.play.agent.position, setting.size, lines=360)
        self._backdrop = Backdrop(self._stage.art_of(name), setting)

    def controls(self) -> list[list[Key]]:
        numbers = [
            Key(cap, text, (ord(cap),), partial(self.play.change, name, by))
            for name, word, caps in NUMBERS
            for cap, text, by in zip(caps, ("", word), (-1, 1), strict=True)
        ]
        keys = [
            Key("Click", "go"),
            Key("Right click", "put"),
            Key("T", "jumps", (pygame.K_t,), self._toggle_jumps, self._shows_jumps),
            Key("+", "", ZOOM_IN, lambda: self.camera.zoom_by(1)),
            Key("-", "zoom", ZOOM_OUT, lambda: self.camera.zoom_by(-1)),
            *([Key("J", "next map", (pygame.K_j,), self._next_map)] if self._stage.setting.atlas else []),
            Key("Esc", "title", (pygame.K_ESCAPE,), self._host.show_title),
        ]
        numbers.append(Key("7", "air jumps", (pygame.K_7,), self.play.next_air_jumps))
        others = [Key("C", "fly and compare", (pygame.K_c,), self._host.toggle_gravity)]
        if not self._stage.is_folder:
            choose = partial(self._host.choose_layers, self._stage.file, self._stage.options)
            others.append(Key("L", "layers", (pygame.K_l,), choose))
        return [keys, numbers + others]

    def handle(self, event: pygame.event.Event) -> None:
        if event.type == pygame.MOUSEWHEEL:
            self.camera.zoom_by(event.y)
        elif event.type == pygame.MOUSEMOTION:
            self._mouse = event.pos
        elif event.type == pygame.MOUSEBUTTONDOWN and event.pos[1] < self.camera.view[1]:
            if event.button == pygame.BUTTON_LEFT:
                self.play.agent.go_to(self.camera.to_map(event.pos))
            elif event.button == pygame.BUTTON_RIGHT:
                self.play.put(self.camera.to_map(event.pos))

    def update(self, dt: float) -> None:
        self.play.update(dt)
        self.camera.follow(self.play.agent.position, dt)

    def draw(self, surface: pygame.Surface, hud: Hud) -> None:
        play, level = self.play, self.play.setting.level
        self.camera.resize(surface.get_size())
        canvas = Canvas(surface, self.camera, play.size[1] / 14, play.time)
        self._backdrop.draw(canvas, show_walls=True)
        for shapes, colour in (level.ladders, GRID), (level.platforms, WOOD):
            for shape in shapes:
                canvas.shape(shape, colour, 110)
        if self._shows_jumps:
            self._draw_jumps(canvas)
        for lines, colour in zip((play.floors, play.traps, play.unreachable), LEGEND.values(), strict=True):
            for line in lines:
                points = [canvas.at(point) for point in shapely.get_coordinates(line).tolist()]
                pygame.draw.lines(surface, INK, False, points, canvas.thick(1.5) + 2)
                pygame.draw.lines(surface, colour, False, points, canvas.thick(1.5))
        self._draw_path(canvas)
        x, y = play.agent.position
        canvas.walker(
            "thief",
            (x, y + play.size[1] / 4),
            math.cos(math.radians(play.agent.heading)) < 0,
            play.agent.action != "stand",
        )
        self._draw_status(hud)

    def _draw_jumps(self, canvas: Canvas) -> None:
        camera = self.camera
        trinav.pygame.draw_ledges(
            canvas.surface, self.play.ledges, camera.offset, camera.zoom, color=WOOD, arcs=ARCS
        )

    def _draw_path(self, canvas: Canvas) -> None:
        """The body's own, or else the one to the cursor."""
        agent = self.play.agent
        path = agent.path if agent.state == "moving" else None
        if path is None and self._mouse:
            path = self.play.ledges.find_path(agent.position, self.camera.to_map(self._mouse), partial=True)
        if path:
            for colour, width in (INK, canvas.thick(1.4) + 2), (MESH, canvas.thick(1.4)):
                trinav.pygame.draw_path(
                    canvas.surface, path, self.camera.offset, self.camera.zoom, color=colour, width=width
                )
            canvas.label(
                f"{path.cost:.1f} s", path.points[-1], MESH if path.complete else RED, lift=8, size=1
            )

    def _draw_status(self, hud: Hud) -> None:
        play, jumping = self.play, self.play.jumping
        lines = [
            ((play.setting.name or self._stage.title)[:40], GOLD),
            (f"jump {jumping.jump_speed:.0f}, gravity {jumping.gravity:.0f}, speed {play.speed:.0f}", WHITE),
            (
                f"{jumping.jump_speed**2 / 2 / jumping.gravity:.0f} px high, air jumps: {jumping.air_jumps}",
                WHITE,
            ),
        ]
        traps, unreachable = len(play.traps), len(play.unreachable)
        counts = max(len(play.floors) - traps - unreachable, 0), traps, unreachable
        lines += [
            (f"{text}: {count}", colour) for (text, colour), count in zip(LEGEND.items(), counts, strict=True)
        ]
        hud.panel(5, 5, max(font.width_of(text) for text, _ in lines) + 14, 11 * len(lines) + 8)
        for number, (text, colour) in enumerate(lines):
            hud.text(text, 12, 10 + 11 * number, colour)

    def _toggle_jumps(self) -> None:
        self._shows_jumps = not self._shows_jumps

    def _next_map(self) -> None:
        names = self._stage.setting.names
        at = names.index(self.play.setting.name)
        for name in names[at + 1 :] + names[:at]:
            with contextlib.suppress(ValueError):  # The body can stand nowhere in it.
                self._open(name, self.play)
                return
