"""Times an endless world, which moves a window of 96 x 64 tiles along with `replace_level`.

python -m benchmarks.windows
"""

import gc
import random
import statistics
import time
import tracemalloc
from collections.abc import Iterator

import numpy as np

import trinav

from . import maps
from .timing import print_table

TILE, WIDTH, HEIGHT = 16, 96, 64
#: The tiles that the window moves at a time.
STRIDE = 16


def window(land: maps.Blocked, column: int) -> trinav.Level:
    """The land repeats for ever."""
    blocked = land[:HEIGHT].take(range(column, column + WIDTH), axis=1, mode="wrap")
    return trinav.Level.from_array(blocked, TILE, origin=(column * TILE, 0))


def travel(land: maps.Blocked, agents: int, moves: int) -> Iterator[tuple[float, float, float]]:
    """For each move, the ms of making the level, of replacing it, and of the worst of the next ten updates."""
    rng, world = random.Random(1), trinav.World(window(land, 0), radii=[6])
    mesh = world.navmesh(6)
    for move in range(1, moves + 1):
        for agent in world.agents:
            if agent.position[0] < move * STRIDE * TILE:
                agent.remove()
        for _ in range(agents - len(world.agents)):
            world.add_agent(mesh.random_point(rng)).go_to(mesh.random_point(rng))
        world.update(1 / 60)
        clock = [time.process_time()]
        level = window(land, move * STRIDE)
        clock.append(time.process_time())
        world.replace_level(level)
        clock.append(time.process_time())
        for _ in range(10):
            world.update(1 / 60)
            clock.append(time.process_time())
        making, replacing, *updates = (np.diff(clock) * 1000).tolist()
        yield making, replacing, max(updates)


def megabytes(land: maps.Blocked, agents: int, moves: int) -> list[float]:
    """What is in use after 10 moves, and after all."""
    sizes = []
    tracemalloc.start()
    for move, _ in enumerate(travel(land, agents, moves), 1):
        if move in (10, moves):
            gc.collect()
            sizes.append(tracemalloc.get_traced_memory()[0] / 1e6)
    tracemalloc.stop()
    return sizes


def rows() -> Iterator[tuple[object, ...]]:
    """Each journey is made twice, since tracing memory slows it."""
    for make, agents in (maps.town, 50), (maps.cave, 50), (maps.forest, 50), (maps.town, 500):
        land = make(160)
        making, replacing, updates = zip(*travel(land, agents, 50), strict=True)
        times = statistics.mean(making), statistics.mean(replacing), max(replacing), statistics.mean(updates)
        yield (f"{make.__name__}, {agents} agents", *times, *megabytes(land, agents, 50))


def main() -> None:
    """Prints the table."""
    header = ["96 × 64 tiles", "from_array, ms", "replace_level, ms", "Worst", "Slowest update after it, ms"]
    print_table([*header, "MB after 10 moves", "After 50"], rows())


if __name__ == "__main__":
    main()
