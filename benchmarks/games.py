"""Plays the example games by scripted input, and times each frame: `python -m benchmarks.games`.

A frame is the input, the game's own update and the drawing, which goes to memory. The garbage collector is on, as
in any game. Each game has a process of its own. Memory is the resident size, which is read on Linux only.
"""

import argparse
import importlib
import math
import os
import random
import tempfile
import time
from array import array
from collections.abc import Callable, MutableSequence
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np
import pygame

import trinav

from .timing import print_table

FPS = 60
MINUTE = 60 * FPS
ARROWS = (pygame.K_RIGHT, pygame.K_LEFT, pygame.K_UP, pygame.K_DOWN)


class Player:
    """Plays one game at random. The method with the game's name gives its input for a frame."""

    def __init__(self, name: str) -> None:
        self.module: Any = importlib.import_module(f"examples.{name}")
        self.game = self.module.Game()
        self.size = getattr(self.module, "SIZE", None) or self.game.world.level.size
        self.rng = random.Random(1)

    def stealth(self, frame: int) -> None:
        """Walks, runs, throws stones and takes cover."""
        rng, thief = self.rng, self.game.thief
        if frame % 900 == 0:
            thief.position = (rng.randrange(64, 700), 272)
        if frame % 45 == 0:
            for key in (*ARROWS, pygame.K_LSHIFT):
                self._key(key, rng.random() < 0.4)
            if rng.random() < 0.3:
                self._click([value + rng.uniform(-60, 60) for value in thief.position])
            self._key(pygame.K_SPACE, rng.random() < 0.2)

    def skirmish(self, frame: int) -> None:
        """Takes the castle, and then marches about in each formation."""
        siege = {0: (580, 380), 900: (710, 300), 1800: (880, 300)}
        if frame in siege or (frame > 2700 and frame % 300 == 0):
            self._drag((0, 0), self.size)
            self._key(self.rng.choice(list(self.module.FORMATIONS)))
            self._key(pygame.K_LSHIFT, frame not in siege and self.rng.random() < 0.3)
            self._click(siege.get(frame) or self._anywhere(), pygame.BUTTON_RIGHT)
            for _ in range(30 - len(self.game.army("blue"))):
                self.game.recruit("blue", (60, self.rng.randrange(200, 400)), self.rng.random() < 0.4)

    def survivors(self, frame: int) -> None:
        """Runs, mostly to the right, blasts the horde and never dies."""
        self.game.health = 100
        if frame % 120 == 0:
            for key in (*ARROWS, pygame.K_SPACE):
                self._key(key, self.rng.random() < (0.75 if key == pygame.K_RIGHT else 0.25))

    def colony(self, frame: int) -> None:
        """Marks rock and trees, plans walls, and saves and loads once a minute."""
        if frame % 60 == 0:
            self._click(self._anywhere(), pygame.BUTTON_RIGHT)
        if frame % 240 == 0:
            x, y = self._anywhere()
            self._drag((x, y), (400, y))
        if frame % MINUTE == MINUTE // 2:
            self._key(pygame.K_F5)
        if frame % MINUTE == MINUTE // 2 + FPS:
            self._key(pygame.K_F9)

    def tactics(self, frame: int) -> None:
        """Advances and strikes, in one battle after another."""
        game, rng = self.game, self.rng
        if frame % 30:
            return
        if not game.army("blue") or not game.army("red"):
            self.game = self.module.Game()
        elif rng.random() < 0.25:
            self._key(pygame.K_SPACE)
        else:
            self._click(rng.choice(game.army("blue")).position)
            if game.moves:
                self._click(game.grid.center(max(rng.choices(list(game.moves), k=3))))
            self._click(rng.choice(game.army("red")).position)

    def village(self, frame: int) -> None:
        """Strolls, talks and rings the bell, and turns up somewhere else every ten seconds."""
        game = self.game
        if frame % 600 == 0:
            game.map, game.player.center = self.rng.choice(list(game.spots.values()))
        if frame % 45 == 0:
            for key in (*ARROWS, pygame.K_SPACE):
                self._key(key, self.rng.random() < 0.4)
        if frame % MINUTE == MINUTE // 2:
            self._key(pygame.K_b)

    def platformer(self, frame: int) -> None:
        """Runs, jumps, climbs and breaks crates, and starts from a coin's place every five seconds."""
        if frame % 300 == 0:
            self.game.player.put(self.rng.choice(self.game.places("coin")))
        if frame % 20 == 0:
            for key in (*ARROWS, pygame.K_SPACE, pygame.K_x):
                self._key(key, self.rng.random() < 0.4)

    def _anywhere(self) -> tuple[int, int]:
        return self.rng.randrange(int(self.size[0])), self.rng.randrange(int(self.size[1]))

    def _key(self, key: int, is_down: bool = True) -> None:
        self.game.handle(pygame.event.Event(pygame.KEYDOWN if is_down else pygame.KEYUP, key=key))

    def _click(self, point: Any, button: int = pygame.BUTTON_LEFT) -> None:
        self.game.handle(pygame.event.Event(pygame.MOUSEBUTTONDOWN, pos=point, button=button))

    def _drag(self, start: Any, end: Any) -> None:
        self._click(start)
        self.game.handle(pygame.event.Event(pygame.MOUSEBUTTONUP, pos=end, button=pygame.BUTTON_LEFT))


def megabytes() -> float:
    """The memory that this process has now."""
    status = Path("/proc/self/statm")
    return (
        int(status.read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6 if status.exists() else math.nan
    )


def timed(function: Callable[..., Any], times: MutableSequence[float]) -> Callable[..., Any]:
    """The function, which now adds the ms of each call to `times`."""

    def call(*arguments: Any) -> Any:
        started = time.thread_time()
        result = function(*arguments)
        times.append(1000 * (time.thread_time() - started))
        return result

    return call


def play(name: str, minutes: int) -> list[object]:
    """One game's row."""
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    pygame.display.init()
    pygame.font.init()
    player = Player(name)
    screen, font = pygame.display.set_mode(player.size), pygame.font.Font(None, 24)
    updates, frames = array("d"), array("d")
    memory = []

    def one_frame(frame: int) -> None:
        getattr(player, name)(frame)
        player.game.update(1 / FPS)
        player.game.draw(screen, font)

    kind = trinav.Atlas if hasattr(player.game, "atlas") else trinav.World
    kind.update = timed(kind.update, updates)  # type: ignore[method-assign]
    timed_frame = timed(one_frame, frames)
    with tempfile.TemporaryDirectory() as folder:
        player.module.SAVE = Path(folder, "save.json")
        for frame in range(minutes * MINUTE):
            timed_frame(frame)
            if frame + 1 in (MINUTE, minutes * MINUTE // 2, minutes * MINUTE):
                memory.append(f"{megabytes():.0f}")
    figures = [f"{np.mean(ms):.2f}, {np.percentile(ms, 99):.1f}, {max(ms):.1f}" for ms in (updates, frames)]
    return [name.title(), *figures, sum(ms > 1000 / FPS for ms in frames), ", ".join(memory)]


def main() -> None:
    """Prints the table."""
    names = ["stealth", "skirmish", "survivors", "colony", "tactics", "village", "platformer"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", nargs="+", choices=names, default=names)
    parser.add_argument("--minutes", type=int, default=10)
    options = parser.parse_args()

    def row(name: str) -> list[object]:
        with ProcessPoolExecutor(1) as process:
            return process.submit(play, name, options.minutes).result()

    print_table(
        [
            "Game",
            "`update`, ms: mean, 99th percentile, worst",
            "Whole frame",
            "Late frames",
            "MB: after a minute, half way, at the end",
        ],
        map(row, options.games),
    )


if __name__ == "__main__":
    main()
