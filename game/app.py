"""App: the window, the loop, and the change from one screen or map to the next."""

import math
from pathlib import Path

import pygame

from .files import ASSETS
from .layers import LayerChoice
from .rules.comparison import Choices
from .rules.sandbox import Sandbox
from .screens.heist import HeistScreen
from .screens.layers import LayersScreen
from .screens.sandbox import SandboxScreen
from .screens.screen import Screen
from .screens.side import SideScreen
from .screens.title import TitleScreen
from .stage import Options, Stage, one_line
from .view import sprites
from .view.colours import GOLD, GREEN, RED, Colour
from .view.hud import Hud, KeyBar

WINDOW = (1280, 720)
FPS = 60
#: The most seconds that one frame simulates, so that nothing jumps after a slow frame.
LONGEST_STEP = 1 / 20
#: Seconds between checks of the map's files.
WATCH_EVERY = 0.15
#: How long an error or a warning about a map is shown.
NOTICE_SECONDS = 12


class App:
    """Opens the window on a map, or on the title screen. `options` are for maps that are dropped on it."""

    screen: Screen

    def __init__(self, stage: Stage | None, options: Options, size: tuple[int, int] = WINDOW) -> None:
        self.stage = stage
        self.choices = Choices()
        self.is_running = True
        self.notice = ""
        self._notice_seconds = self._until_watch = 0.0
        self._notice_colour = RED
        self._options = options
        self._key_bar = KeyBar()
        pygame.display.init()
        pygame.font.init()
        pygame.display.set_caption("trinav")
        pygame.display.set_mode(size, pygame.RESIZABLE)
        pygame.display.set_icon(sprites.frames("gem", 2)[0])
        self._show(self.stage)
        self._show_warnings()

    @property
    def window(self) -> pygame.Surface:
        surface = pygame.display.get_surface()
        assert surface is not None
        return surface

    def run(self, frames: int | None = None) -> None:
        """Plays until the player quits, or for a number of frames as fast as they can be drawn."""
        clock = pygame.time.Clock()
        left = math.inf if frames is None else frames
        while self.is_running and left > 0:
            left -= 1
            self.frame(min(clock.tick(FPS) / 1000, LONGEST_STEP) if frames is None else 1 / FPS)

    def frame(self, dt: float) -> None:
        self.update(dt)
        self.draw()
        pygame.display.flip()

    def update(self, dt: float) -> None:
        for event in pygame.event.get():
            self._handle(event)
        self._watch(dt)
        self.screen.update(dt)
        self._notice_seconds -= dt
        if self._notice_seconds <= 0:
            self.notice = ""

    def draw(self) -> None:
        window = self.window
        keys = self._key_bar.render(window, self.screen.controls())
        height = max(window.get_height() - keys.get_height(), 1)
        window.blit(keys, (0, height))
        view = window.subsurface(0, 0, window.get_width(), height)
        hud = Hud(view, Hud.scale_for(window))
        self.screen.draw(view, hud)
        if self.notice:
            hud.message(self.notice, hud.height - 44, self._notice_colour)

    def open_map(self, file: Path) -> None:
        """Plays a map, or lists its layers if it is refused or in doubt. If that cannot help, says why."""
        before = self.stage
        usual = Options(budget_steps=self._options.budget_steps)
        self._try_map(file, usual if file.parent == ASSETS else self._options, NOTICE_SECONDS)
        can_choose = file.parent != ASSETS and not file.is_dir()
        if can_choose and (self.stage is before or (self.stage and self.stage.warnings)):
            self.choose_layers(file, self._options)

    def choose_layers(self, file: Path, options: Options) -> None:
        """Opens the list of a map's layers, unless no choice of them would make the map usable."""
        try:
            self.show_layers(LayerChoice(file, options))
        except ValueError as error:
            self._notify(str(error), NOTICE_SECONDS, RED)

    def show_layers(self, choice: LayerChoice) -> None:
        self.screen, self.stage, self.notice = LayersScreen(self, choice), None, ""
        self.draw()

    def play(self, stage: Stage) -> None:
        try:
            self._show(stage)
        except ValueError as error:  # The floor has no room for the player.
            self._notify(str(error), NOTICE_SECONDS, RED)

    def restart(self) -> None:
        self._show(self.stage, keep_view=True)

    def toggle_gravity(self) -> None:
        """Changes a side view from jumping to flying with the comparison on, or back."""
        if self.stage:
            flies = self.choices.is_on = not self.stage.options.flies
            self.stage.options = self.stage.options._replace(flies=flies)
            self.play(self.stage)

    def show_title(self) -> None:
        self._show(None)

    def quit(self) -> None:
        self.is_running = False

    def _handle(self, event: pygame.event.Event) -> None:
        if event.type == pygame.QUIT:
            self.quit()
        elif event.type == pygame.DROPFILE:
            self.open_map(Path(event.file))
        elif event.type == pygame.KEYDOWN:
            for key in (key for row in self.screen.controls() for key in row):
                if key.action and event.key in key.codes:
                    key.action()
                    return
        self.screen.handle(event)

    def _watch(self, dt: float) -> None:
        self._until_watch -= dt
        if self.stage and self._until_watch <= 0:
            self._until_watch = WATCH_EVERY
            if self.stage.was_saved():
                self._try_map(
                    self.stage.file, self.stage.options, math.inf, f"Reloaded {self.stage.file.name}"
                )

    def _try_map(self, file: Path, options: Options, error_seconds: float, success: str = "") -> None:
        try:
            stage = Stage(file, options)
            is_same = self.stage is not None and self.stage.file == file
            self._show(stage, keep_view=is_same, play=self._carried_over(stage) if is_same else None)
        except ValueError as error:  # trinav.MapError is one
            self._notify(str(error), error_seconds, RED)
        else:
            self._notify(success, 2, GREEN)
            self._show_warnings()

    def _carried_over(self, stage: Stage) -> Sandbox | None:
        """The sandbox that is being played, moved to the stage. A heist starts again, as its map says who is where."""
        if not isinstance(self.screen, SandboxScreen) or stage.setting.is_heist:
            return None
        play = self.screen.play
        if not play.can_change_to(stage.setting):
            return None
        play.change_setting(stage.setting)
        return play

    def _show_warnings(self) -> None:
        if self.stage and self.stage.warnings:
            self._notify(f"Warning: {'. '.join(self.stage.warnings)}", NOTICE_SECONDS, GOLD)

    def _show(self, stage: Stage | None, keep_view: bool = False, play: Sandbox | None = None) -> None:
        if stage is None:
            self.screen, self.notice = TitleScreen(self), ""
        elif stage.options.view == "side" and not stage.options.flies:
            before = self.screen if keep_view else None
            self.screen = SideScreen(self, stage, before if isinstance(before, SideScreen) else None)
        else:
            screen = HeistScreen(self, stage) if stage.setting.is_heist else SandboxScreen(self, stage, play)
            if keep_view and isinstance(self.screen, HeistScreen | SandboxScreen):
                screen.camera.take_over(self.screen.camera)
            self.screen = screen
        self.stage = stage
        self.draw()  # lays the screen out, so that the next click is converted correctly

    def _notify(self, text: str, seconds: float, colour: Colour) -> None:
        self.notice, self._notice_seconds, self._notice_colour = one_line(text), seconds, colour
