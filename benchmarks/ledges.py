"""Times side views of 200 by 100 tiles: the graph, queries beside pyastar2d, an edit, and 1,000 chasers.

python -m benchmarks.ledges
"""

from __future__ import annotations

import math
import random
import statistics
import time
from collections.abc import Iterator
from types import SimpleNamespace

import numpy as np
from numpy.typing import NDArray

import trinav

from .timing import mean_us, print_table, seconds

WIDE, TALL, TILE, DT = 200, 100, 16, 1 / 60
BODY = {"size": (12, 26), "speed": 160, "jumping": trinav.Jumping()}


def scattered() -> NDArray[np.bool_]:
    """A floor, and 400 short slabs anywhere in the air."""
    chance, blocked = random.Random(0), np.zeros((TALL, WIDE), bool)
    blocked[-1] = True
    for _ in range(400):
        x, y = chance.randrange(WIDE), chance.randrange(3, TALL - 3)
        blocked[y, x : x + chance.randint(3, 9)] = True
    return blocked


def storeys() -> NDArray[np.bool_]:
    """Long floors five tiles apart, with holes, crates and some walls."""
    chance, blocked = random.Random(0), np.zeros((TALL, WIDE), bool)
    for y in range(TALL - 1, 4, -5):
        blocked[y] = True
        for _ in range(8):
            x = chance.randrange(WIDE)
            blocked[y, x : x + 3] = y == TALL - 1
            blocked[y - chance.choice([1, 2, 4]) : y, chance.randrange(WIDE)] = True
    return blocked


def column(blocked: NDArray[np.bool_]) -> Iterator[float]:
    """The figures of one level, in the order of `ROWS`."""
    import pyastar2d

    level, chance = trinav.Level.from_array(blocked, TILE), random.Random(1)
    tiles = np.argwhere(blocked[2:] & ~blocked[1:-1] & ~blocked[:-2]).tolist()
    places = [((x + 0.5) * TILE, (y + 2) * TILE - 13) for y, x in tiles]
    worlds = [trinav.World(level) for _ in range(5)]
    yield 1000 * min(seconds(lambda: world.ledges(**BODY)) for world in worlds)  # noqa: B023
    world = worlds[0]
    ledges, pairs = world.ledges(**BODY), [chance.sample(places, 2) for _ in range(500)]
    yield mean_us(ledges.find_path, [chance.sample(places, 2) for _ in range(50)])
    yield mean_us(ledges.find_path, pairs)
    weights = np.where(blocked, np.inf, 1).astype(np.float32)
    cells = [[(int(y // TILE), int(x // TILE)) for x, y in pair] for pair in pairs]
    yield mean_us(lambda a, b: pyastar2d.astar_path(weights, a, b), cells)
    crates = [(x, y - 3, 16, 16) for x, y in chance.sample(places, 20)]
    yield 1000 * seconds(lambda: [(world.add_obstacle(box), ledges.improve(10**9)) for box in crates]) / 20
    yield from chase(worlds[1], places)


def chase(world: trinav.World, places: list[tuple[float, float]]) -> Iterator[float]:
    """The mean and the worst frame, after a player who runs about the level and jumps as they do."""
    chance, player = random.Random(2), SimpleNamespace(position=places[-1])
    runner = world.add_agent(player.position, **BODY)
    runner.patrol(chance.sample(places, 20))
    for place in chance.choices(places, k=1000):
        world.add_agent(place, **BODY).follow(player)
    times = []
    for _ in range(900):
        player.position = runner.position
        started = time.process_time()
        world.update(DT)
        times.append(1000 * (time.process_time() - started))
    yield statistics.fmean(times)
    yield sorted(times)[math.ceil(0.99 * len(times))]
    yield max(times)


ROWS = (
    *(
        "The graph, ms",
        "One of the first 50 queries, µs",
        "A later query, µs",
        "pyastar2d, µs",
        "An edit, ms",
    ),
    *("1,000 chasers: the mean frame, ms", "The 99th percentile, ms", "The worst frame, ms"),
)


def main() -> None:
    """Prints the table."""
    print_table(["", "Storeys", "Scattered"], zip(ROWS, column(storeys()), column(scattered()), strict=True))


if __name__ == "__main__":
    main()
