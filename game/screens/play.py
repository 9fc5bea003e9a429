"""PlayScreen: the camera, controls and drawing that the heist and the sandbox share."""

from abc import abstractmethod
from functools import lru_cache, partial
from typing import Generic, TypeVar

import pygame

from ..rules.comparison import Comparison
from ..rules.play import Play
from ..stage import Stage
from ..view.backdrop import Backdrop
from ..view.camera import Camera, Point
from ..view.canvas import Canvas
from ..view.colours import GOLD, GREEN, GRID, MESH, PINK, RED, VIOLET, WHITE, WOOD
from ..view.effects import Effects
from ..view.hud import Hud, Key
from ..view.inspector import Inspector
from ..view.scenery import Scenery
from .comparing import comparison_keys
from .menu import Item, Menu
from .screen import Host, Screen

DIRECTIONS = {
    (-1, 0): {pygame.K_LEFT, pygame.K_a},
    (1, 0): {pygame.K_RIGHT, pygame.K_d},
    (0, -1): {pygame.K_UP, pygame.K_w},
    (0, 1): {pygame.K_DOWN, pygame.K_s},
}
ZOOM_IN = (pygame.K_PLUS, pygame.K_EQUALS, pygame.K_KP_PLUS)
ZOOM_OUT = (pygame.K_MINUS, pygame.K_KP_MINUS)
PAUSE = (pygame.K_ESCAPE, pygame.K_p)
#: The colour and the word of the effect for each kind of news.
BURSTS = {
    "gem": (PINK, "Gem!"),
    "slam": (WHITE, "SLAM"),
    "crate": (WOOD, ""),
    "dig": (WOOD, ""),
    "portal": (VIOLET, ""),
    "won": (GREEN, ""),
    "lost": (RED, ""),
}

AnyPlay = TypeVar("AnyPlay", bound=Play)


class PlayScreen(Screen, Generic[AnyPlay]):
    """A level being played. While `menu` is open, the game is paused."""

    def __init__(self, host: Host, stage: Stage, play: AnyPlay, lines: int) -> None:
        self.host, self.stage, self.play = host, stage, play
        self.menu: Menu | None = None
        self._lines = lines
        self._backdrop_of = lru_cache(4)(
            lambda name: Backdrop(stage.art_of(name), play.setting.of(name), stage.setting.is_heist)
        )
        self._shown = play.setting
        self.camera = self._new_camera()
        self._show_map()
        self._shows_walls = not stage.is_own
        self._held: set[int] = set()
        self._mouse: Point | None = None
        #: False while the button that is down was pressed on a menu.
        self._may_drag = False
        play.use_method(host.choices.mesh_method)

    @property
    def title(self) -> str:
        name = self.play.setting.name
        return name if name and not self.stage.is_own else self.stage.title

    @abstractmethod
    def game_keys(self) -> list[Key]: ...

    @abstractmethod
    def right_click(self, point: Point, is_drag: bool) -> None: ...

    @abstractmethod
    def draw_actors(self, canvas: Canvas) -> None: ...

    @abstractmethod
    def draw_status(self, hud: Hud) -> None: ...

    def draw_ground(self, canvas: Canvas) -> None:
        """Draws over the map, and under all else."""

    def controls(self) -> list[list[Key]]:
        restart = Key("R", "restart", (pygame.K_r,), self.host.restart)
        comparing = comparison_keys(self.comparison)
        if self.menu:
            resume = [Key("Esc", "resume", PAUSE, self._resume)] if self.menu.heading == "Paused" else []
            return [[*self.menu.controls(), restart, *resume], comparing]
        playing = [
            *self.game_keys(),
            Key("+", "", ZOOM_IN, lambda: self.camera.zoom_by(1)),
            Key("-", "zoom", ZOOM_OUT, lambda: self.camera.zoom_by(-1)),
            restart,
            Key("Esc", "pause", PAUSE, self._pause),
        ]
        if self.stage.options.flies:
            playing.append(Key("K", "jump", (pygame.K_k,), self.host.toggle_gravity))
        if self.play.atlas and not self.stage.is_own:
            playing.append(Key("J", "next map", (pygame.K_j,), self.play.skip_to_next_map))
        if not self.stage.is_own:
            comparing.append(Key("O", "walls", (pygame.K_o,), self._toggle_walls, self._shows_walls))
        if not (self.stage.is_own or self.stage.is_folder):
            choose = partial(self.host.choose_layers, self.stage.file, self.stage.options)
            comparing.append(Key("L", "layers", (pygame.K_l,), choose))
        return [playing, comparing]

    def handle(self, event: pygame.event.Event) -> None:
        if event.type == pygame.KEYDOWN:
            self._held.add(event.key)
        elif event.type == pygame.KEYUP:
            self._held.discard(event.key)
        elif self.menu:
            self._may_drag = False
            self.menu.handle(event)
        elif event.type == pygame.MOUSEWHEEL:
            self.camera.zoom_by(event.y)
        elif event.type == pygame.MOUSEBUTTONDOWN:
            self._may_drag = True
            self._point(event.pos, event.button == pygame.BUTTON_LEFT, event.button == pygame.BUTTON_RIGHT)
        elif event.type == pygame.MOUSEMOTION:
            left, _, right = (self._may_drag and is_down for is_down in event.buttons[:3])
            self._point(event.pos, left, right, is_drag=True)

    def update(self, dt: float) -> None:
        if not self.menu:
            pushes = [direction for direction, codes in DIRECTIONS.items() if codes & self._held]
            self.play.thief.steer(sum(x for x, _ in pushes), sum(y for _, y in pushes))
            self.play.update(dt)
            if self.play.setting.name != self._shown.name:
                self._show_map()
            self._inspector.record()
        self.comparison.update(0 if self.menu else dt, self._mouse and self.camera.to_map(self._mouse))
        while self.play.news:
            kind, point = self.play.news.pop()
            self.effects.burst(point, *BURSTS[kind])
        self.effects.update(dt)
        self._scenery.update(dt)
        self.camera.follow(self.play.thief.agent.position, dt)

    def draw(self, surface: pygame.Surface, hud: Hud) -> None:
        self.camera.resize(surface.get_size())
        canvas = Canvas(surface, self.camera, self.play.setting.size, self.play.time)
        self._backdrop_of(self._shown.name).draw(canvas, self._shows_walls)
        self.draw_ground(canvas)
        self._scenery.draw(canvas)
        self._inspector.draw_on_map(canvas)
        if not self.comparison.choices.is_on:
            self._draw_route(canvas)
        self.draw_actors(canvas)
        if ghost := self.comparison.ghost:
            canvas.walker("thief", ghost.position, ghost.faces_left, True, tint=GRID)
        door = self.play.barricades.door_near(self.play.thief.agent.position)
        if door and door.name not in self.play.barricades.slammed:
            canvas.label("Space", door.shape.centroid.coords[0], GOLD, lift=17)
        self.effects.draw(canvas)
        self.draw_status(hud)
        open_layers = self.play.setting.level.report.open_layers
        if self._shows_walls and open_layers:
            hud.footnote(f"Layers that block nothing: {', '.join(open_layers)}")
        self._inspector.draw_panels(hud)
        if self.menu:
            self.menu.draw_dialogue(hud)

    def _new_camera(self) -> Camera:
        setting = self.play.setting
        return Camera(setting.level.bounds, self.play.thief.agent.position, setting.size, self._lines)

    def _show_map(self) -> None:
        """Turns to the map that the player is in. From one storey to another, the view holds still."""
        if self._shown.name not in self.play.setting.storeys:
            view, self.camera = self.camera.view, self._new_camera()
            self.camera.resize(view)
        self._shown = self.play.setting
        self.comparison = Comparison(self.play, self.host.choices)
        self.effects = Effects()
        self._scenery = Scenery(self.play)
        self._inspector = Inspector(self.comparison)

    def _draw_route(self, canvas: Canvas) -> None:
        agent = self.play.leader
        if agent.state == "moving" and agent.path:
            canvas.route(agent.waypoints, agent.path.links.values(), MESH, 0.9)
            canvas.ring(agent.path.points[-1], 3, MESH)

    def _point(self, pixel: Point, is_left: bool, is_right: bool, is_drag: bool = False) -> None:
        if pixel[1] >= self.camera.view[1]:
            return  # on the keys
        self._mouse = pixel
        point = self.camera.to_map(pixel)
        if is_left and not is_drag:
            self.play.send(point)
            self.comparison.race_to(point)
            self.effects.ripple(point, WHITE)
        elif is_left:
            self.play.drag(point)
        elif is_right:
            self.right_click(point, is_drag)

    def _toggle_walls(self) -> None:
        self._shows_walls = not self._shows_walls

    def _pause(self) -> None:
        items = [
            Item("Resume", self._resume),
            Item("Restart", self.host.restart),
            Item("Title screen", self.host.show_title),
            Item("Quit", self.host.quit),
        ]
        self.menu = Menu(items, "Paused", GOLD, self.stage.title[:44])

    def _resume(self) -> None:
        self.menu = None
