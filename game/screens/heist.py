"""HeistScreen: gems, guards and their cones of view, winning and losing."""

import math
from functools import partial

import pygame

from ..files import LEVELS, SANDBOX
from ..rules.heist import Heist
from ..stage import Stage
from ..view import font, sprites
from ..view.camera import Point
from ..view.canvas import Canvas
from ..view.colours import DIM, GOLD, GREEN, INK, PINK, RED, WHITE, Colour
from ..view.hud import Hud, Key
from .menu import Item, Menu
from .play import PlayScreen
from .screen import Host

#: The colour of a guard's view in each mood, and the sign over its head.
MOODS = {"patrol": ((255, 240, 170), ""), "startled": (RED, "!"), "chase": (RED, "!"), "search": (GOLD, "?")}
HINT_SECONDS = 6
#: How long the last moment stays on show before the menu covers it.
LINGER = 0.7


class HeistScreen(PlayScreen[Heist]):
    """A level with something to steal."""

    def __init__(self, host: Host, stage: Stage) -> None:
        super().__init__(host, stage, Heist(stage.setting), lines=240)
        self._over_for = 0.0

    def game_keys(self) -> list[Key]:
        return [
            Key("Click", "move"),
            Key("WASD", "walk"),
            Key("Space", "slam door", (pygame.K_SPACE,), self.play.use_door),
            Key("Q / Right click", "drop crate", (pygame.K_q,), self.play.drop_crate),
        ]

    def right_click(self, point: Point, is_drag: bool) -> None:
        if not is_drag:
            self.play.drop_crate(toward=point)

    def update(self, dt: float) -> None:
        super().update(dt)
        if self.play.outcome and not self.menu:
            self._over_for += dt
            if self._over_for > LINGER:
                self.menu = self._ending()

    def draw_actors(self, canvas: Canvas) -> None:
        heist = self.play
        here, storeys = heist.thief.agent.map, heist.setting.storeys
        guards = [guard for guard in heist.guards if guard.agent.map == here]
        # What is on another storey shows through, in grey.
        for name in (name for name in storeys if name != heist.setting.name):
            for gem in heist.gems_in[name]:
                canvas.ring(gem, 3, PINK)
            for guard in (guard for guard in heist.guards if guard.agent.map == name):
                canvas.walker(guard.kind, guard.agent.position, math.cos(guard.facing) < 0, True, tint=WHITE)
        for place in heist.exits:
            canvas.sprite("exit", place, frame=not heist.gems_left)
            canvas.label("EXIT", place, DIM if heist.gems_left else GREEN, lift=11)
        for guard in guards:
            canvas.shape(guard.view, MOODS[guard.mood][0], alpha=72)
        for gem in heist.gems:
            pulse = math.sin(canvas.time * 3 + gem[0])
            canvas.sprite("glow", gem, int(canvas.time * 4))
            canvas.sprite("gem", gem, int(canvas.time * 8), lift=1.5 + pulse)
        actors = [("thief", heist.thief.agent, None), *((g.kind, g.agent, g.facing) for g in guards)]
        for sprite, agent, facing in sorted(actors, key=lambda actor: actor[1].position[1]):
            canvas.agent(sprite, agent, facing)
        for guard in guards:
            colour, sign = MOODS[guard.mood]
            canvas.label(sign, guard.agent.position, colour, 22 if guard.kind == "brute" else 13, size=1.5)
        goals = heist.gems_in if heist.gems_left else heist.exits_in
        for goal in (goal for name in storeys for goal in goals[name]):
            _point_at(canvas, goal, PINK if heist.gems_left else GREEN)

    def draw_status(self, hud: Hud) -> None:
        heist = self.play
        counts = {
            "gem": f"{heist.gem_count - heist.gems_left}/{heist.gem_count}",
            "crate": f"×{heist.barricades.crates_left}",
        }
        title = self.title[:28]
        x = font.width_of(title) + 18
        hud.panel(5, 5, x + 110, 20)
        hud.text(title, 12, 11, GOLD)
        for name, count in counts.items():
            icon = sprites.frames(name, hud.scale)[0]
            hud.surface.blit(icon, icon.get_rect(center=hud.pixels(x + 8, 15, 0, 0).topleft))
            hud.text(count, x + 19, 11)
            x += 42
        hud.text(_clock(heist.time), x, 11, DIM)
        if heist.time < HINT_SECONDS and not (self.menu or self.host.choices.is_on):
            hint = heist.setting.level.properties.get("hint", "Take the gems, then reach the exit.")
            hud.message(str(hint), hud.height - 8, GOLD)
        elif heist.gem_count and heist.has_exit and not heist.gems_left and not heist.outcome:
            hud.message("That is all of them. Run for the exit!", hud.height - 8, GREEN)

    def _ending(self) -> Menu:
        host, heist = self.host, self.play
        title = Item("Title screen", host.show_title)
        if heist.outcome == "lost":
            advice = "Slam a door or drop a crate behind you."
            return Menu([Item("Try again", host.restart), title], "Caught!", RED, advice)
        items = [Item("Play again", host.restart), title]
        if self.stage.file in LEVELS:
            after = [*LEVELS, SANDBOX][LEVELS.index(self.stage.file) + 1]
            text = "On to the sandbox" if after == SANDBOX else "Next level"
            items.insert(0, Item(text, partial(host.open_map, after)))
        seen = {0: "never seen", 1: "seen once"}.get(heist.alarms, f"seen {heist.alarms} times")
        return Menu(items, "Got away!", GREEN, f"In {_clock(heist.time)}, and {seen}.")


def _clock(seconds: float) -> str:
    return f"{int(seconds) // 60}:{int(seconds) % 60:02}"


def _point_at(canvas: Canvas, goal: Point, colour: Colour) -> None:
    """An arrow at the edge of the view, toward a goal that lies beyond it."""
    view, size = canvas.surface.get_rect(), canvas.thick(1)
    # The panels are along the top.
    clear = pygame.Rect(4 * size, view.height * 0.16, view.width - 8 * size, view.height * 0.84 - 4 * size)
    inside = clear.clipline(view.center, canvas.at(goal))
    if inside and not view.collidepoint(canvas.at(goal)):
        along = (pygame.Vector2(canvas.at(goal)) - view.center).normalize() * size
        corners = [inside[1] + along.rotate(turn) * reach for turn, reach in ((0, 2), (150, 8), (210, 8))]
        pygame.draw.polygon(canvas.surface, colour, corners)
        pygame.draw.polygon(canvas.surface, INK, corners, 2)
