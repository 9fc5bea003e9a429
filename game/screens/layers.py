"""LayersScreen: a list of a map's layers to tick, beside a picture of what then blocks."""

import contextlib

import pygame

from ..layers import LayerChoice
from ..view import font
from ..view.backdrop import Backdrop
from ..view.camera import Camera
from ..view.canvas import Canvas
from ..view.colours import DIM, EDGE, GOLD, GREEN, INK, NIGHT, PANEL, RED, WHITE
from ..view.hud import Hud, Key
from .screen import Host, Screen

WIDTH, ROW, TOP = 170, 14, 22
#: The most lines of a message that are shown.
MESSAGE_LINES = 4
#: So many lines of art fill the picture that all but a huge map fits.
LINES = 1440


class LayersScreen(Screen):
    """For a user's map that was refused or is in doubt."""

    def __init__(self, host: Host, choice: LayerChoice) -> None:
        assert choice.stage is not None
        self._host, self.choice = host, choice
        self.boxes: dict[str, pygame.Rect] = {}
        self._chosen = 0
        self._copied = ""
        setting = choice.stage.setting
        middle = setting.level.walkable.envelope.centroid.coords[0]
        self.camera = Camera(setting.level.bounds, middle, setting.size, LINES)
        self._backdrop = Backdrop(choice.stage.art, setting)

    def controls(self) -> list[list[Key]]:
        is_copied = self._copied == self.choice.line
        keys = [
            Key("Up", "", (pygame.K_UP,), lambda: self._move(-1)),
            Key("Down", "choose", (pygame.K_DOWN,), lambda: self._move(1)),
            Key("Space / Click", "tick", (pygame.K_SPACE,), self._toggle),
            Key("Wheel", "zoom"),
        ]
        if stage := self.choice.stage:
            keys += [
                Key("C", "copy the line", (pygame.K_c,), self._copy, is_copied),
                Key("Enter", "play", (pygame.K_RETURN, pygame.K_KP_ENTER), lambda: self._host.play(stage)),
            ]
        return [[*keys, Key("Esc", "title", (pygame.K_ESCAPE,), self._host.show_title)]]

    def handle(self, event: pygame.event.Event) -> None:
        if event.type == pygame.MOUSEWHEEL:
            self.camera.zoom_by(event.y)
        elif event.type == pygame.MOUSEMOTION and event.buttons[0]:
            (left, top), (width, height) = self.camera.offset, self.camera.view
            x, y = width / 2 - event.rel[0], height / 2 - event.rel[1]
            self.camera.centre = (left + x / self.camera.zoom, top + y / self.camera.zoom)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            for name, box in self.boxes.items():
                if box.collidepoint(event.pos):
                    self._chosen = self.choice.names.index(name)
                    self._toggle()

    def update(self, dt: float) -> None:
        """Nothing moves."""

    def draw(self, surface: pygame.Surface, hud: Hud) -> None:
        surface.fill(NIGHT)
        choice, width = self.choice, max(hud.width - 16, 40)
        message = " ".join(choice.message.removeprefix(f"{choice.file}: ").split())
        lines = [(line, GOLD if choice.stage else RED) for line in font.wrap(message[:600], width)][
            :MESSAGE_LINES
        ]
        if choice.stage:
            lines += [(line, GREEN) for line in font.wrap(choice.line, width)]
        # Room is kept for a message, so that the picture holds still from one tick to the next.
        bottom = hud.height - 11 * max(len(lines), MESSAGE_LINES) - 8
        for number, (line, colour) in enumerate(lines):
            hud.text(line, 8, bottom + 5 + 11 * number, colour)
        if area := hud.pixels(WIDTH, 0, max(hud.width - WIDTH, 0), max(bottom, 0)).clip(surface.get_rect()):
            self.camera.resize(area.size)
            self._backdrop.draw(Canvas(surface.subsurface(area), self.camera, 1, 0), show_walls=True)
        if not choice.stage:
            hud.text("Refused", (hud.width + WIDTH) / 2, bottom / 2, RED, align=0.5, size=3, outline=True)
        self._draw_list(hud, bottom)

    def _draw_list(self, hud: Hud, bottom: int) -> None:
        names = self.choice.names
        hud.panel(1, 1, WIDTH - 2, max(bottom - 1, 4))
        rows = max((bottom - TOP) // ROW, 1)
        first = self._chosen // rows * rows
        hud.text("Tick what blocks", 8, 8, GOLD)
        if len(names) > rows:
            hud.text(f"{self._chosen + 1} of {len(names)}", WIDTH - 8, 8, DIM, align=1)
        self.boxes = {}
        for number, name in enumerate(names[first : first + rows], first):
            y = TOP + ROW * (number - first)
            hud.fill(EDGE if number == self._chosen else PANEL, 4, y, WIDTH - 8, ROW)
            hud.panel(8, y + 3, 8, 8, DIM, GOLD if self.choice.is_ticked(name) else INK)
            hud.text(name[:20], 22, y + 3, WHITE)
            hud.text(str(self.choice.count(name) or ""), WIDTH - 8, y + 3, DIM, align=1)
            self.boxes[name] = hud.pixels(4, y, WIDTH - 8, ROW)

    def _move(self, step: int) -> None:
        self._chosen = (self._chosen + step) % max(len(self.choice.names), 1)

    def _toggle(self) -> None:
        if self.choice.names:
            self.choice.toggle(self.choice.names[self._chosen])
        if stage := self.choice.stage:
            self._backdrop = Backdrop(stage.art, stage.setting)

    def _copy(self) -> None:
        """Prints the line too, since there may be no clipboard."""
        self._copied = self.choice.line
        print(self._copied, flush=True)
        with contextlib.suppress(pygame.error):
            if hasattr(pygame.scrap, "put_text"):  # pygame-ce
                pygame.scrap.put_text(self._copied)
            else:
                pygame.scrap.init()
                pygame.scrap.put(pygame.SCRAP_TEXT, self._copied.encode())
