"""Times each call of the referee's games, on large maps: `python -m benchmarks.refereed [--size N] [--games N]`.

The referee does not judge them here, as its own geometry is for small maps. Each world has the default budget, is
told of no radius beforehand, and has had one update. Making a level and loading a save are not timed.
"""

import argparse
import gc
import itertools
import random
import time
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cache
from typing import Any
from unittest import mock

import numpy as np

import trinav
from tests.referee import generate, stage
from tests.referee.game import WORLD, Call, Game
from tests.referee.maps import TILE, Map

from . import maps
from .frames import COLLECTIONS, Clock, patches
from .timing import print_table

#: Seconds of play after a game's last call.
AFTERWARD = 3


def marsh(size: int, seed: int) -> maps.Blocked:
    """Large lakes with ragged shores, and reeds between them."""
    return patches(size, 14, 0.3, seed) | (np.random.default_rng(seed).random((size, size)) < 0.015)


def ruins(size: int, seed: int) -> maps.Blocked:
    """Rooms whose walls have crumbled, among rubble."""
    return (maps.rooms(size, seed) & ~patches(size, 3, 0.3, seed)) | patches(size, 1.5, 0.04, seed + 1)


def orchard(size: int, seed: int) -> maps.Blocked:
    """Trees in rows, of which some are missing, and hedges."""
    trees = np.zeros((size, size), bool)
    trees[::5, ::7] = True
    return (trees & ~patches(size, 9, 0.3, seed)) | maps.fields(size, seed) & patches(size, 30, 0.4, seed)


KINDS = {"marsh": marsh, "ruins": ruins, "orchard": orchard}


@cache
def drawn(kind: str, size: int, seed: int) -> maps.Blocked:
    """Games share a few maps of each kind."""
    return KINDS[kind](size, seed)


@dataclass(frozen=True, repr=False)
class LargeMap(Map):
    """What the generator of games needs of a map."""

    blocked: maps.Blocked = field(default_factory=lambda: np.zeros((1, 1), bool))
    cells = None

    @property
    def box(self) -> tuple[int, ...]:
        return (0, 0, TILE * self.blocked.shape[1], TILE * self.blocked.shape[0])

    def spots(self, marks: str = ".") -> list[tuple[int, int]]:
        """Up to a thousand of them."""
        cells = np.argwhere(self.blocked.T if marks == "#" else ~self.blocked.T)
        chosen = np.random.default_rng(0).permutation(cells)[:1000]
        return [(x, y) for x, y in (chosen * TILE + TILE // 2).tolist()]

    def level(self) -> trinav.Level:
        terrain = [trinav.Terrain(*each) for each in self.terrain]
        links = [trinav.Link(*each) for each in self.links]
        return trinav.Level.from_array(self.blocked, TILE, terrain=terrain, links=links)


def play(game: Game, clocks: dict[str, Clock]) -> None:
    """Gives each call to the clock that has its name."""
    names: dict[str, Any] = {WORLD: trinav.World(game.map.level()), **stage.FUNCTIONS}
    names[WORLD].update(0.01)
    last = max(call.frames[-1] for call in game.calls if call.method != "cross")
    left = AFTERWARD
    for frame, dt in enumerate(itertools.cycle(game.frame_times)):
        names["frame"] = frame
        for call in game.calls:
            if frame in call.frames and not call.answers and not make(call, names, clocks):
                return
        clocks["update"](names[WORLD].update, dt)
        left -= dt * (frame > last)
        if left < 0:
            return


def make(call: Call, names: dict[str, Any], clocks: dict[str, Clock]) -> bool:
    """Says whether the game can go on: a body may be refused a place."""
    if call.method == "replace_level":
        clocks[call.method](names[WORLD].replace_level, call.args[0].level())
    elif call.method == "reload":
        exec(call.source, names)
        names[WORLD].update(0.01)
    else:
        try:
            clocks[call.method](exec, compile(call.source, "<game>", "exec"), names)
        except ValueError:
            if call.method not in ("add_agent", "position="):
                raise
            return False
    return True


def row(kind: str, size: int, seeds: range) -> list[object]:
    """Plays the games on one kind of map."""

    def make_map(rng: random.Random) -> LargeMap:
        return LargeMap(kind, (), blocked=drawn(kind, size, rng.randrange(3)))

    worst: dict[str, tuple[float, int]] = defaultdict(lambda: (0.0, 0))
    limit, late = 8 if size <= 500 else 16, 0
    for seed in seeds:
        clocks: dict[str, Clock] = defaultdict(Clock)
        game = generate.generate(seed, make_map)
        gc.collect()
        play(game, clocks)
        late += max(clock.worst_ms for clock in clocks.values()) > limit
        for name, clock in clocks.items():
            worst[name] = max(worst[name], (clock.worst_ms, seed))
    ranked = sorted(worst.items(), key=lambda item: item[1], reverse=True)
    calls = [f"`{name}` {ms:.1f} (game {seed})" for name, (ms, seed) in ranked]
    return [kind.title(), f"{late} of {len(seeds)} over {limit} ms", ", ".join(calls[:3])]


def main() -> None:
    """Prints the table."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", type=int, default=500)
    parser.add_argument("--first", type=int, default=0, help="the seed of the first game")
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--kinds", nargs="+", choices=KINDS, default=list(KINDS))
    options = parser.parse_args()
    seeds = range(options.first, options.first + options.games)
    gc.callbacks.append(COLLECTIONS)
    with mock.patch("time.perf_counter", time.process_time):  # so other programs take none of the budget
        rows = (row(kind, options.size, seeds) for kind in options.kinds)
        print_table(["Map", "Games with a late call", "The slowest calls, ms"], rows)


if __name__ == "__main__":
    main()
