"""Times side views of 200 by 100 tiles: the graph, queries beside pyastar2d, an edit, and 1,000 chasers.

It also builds the graph of such a level of 500 by 500 tiles in play.

python -m benchmarks.ledges
"""

from __future__ import annotations

import math
import random
import statistics
import time
import tracemalloc
from collections.abc import Callable, Iterator
from types import SimpleNamespace

import numpy as np
from numpy.typing import NDArray

import trinav
from tests.ledges.levels import generate, level_of

from .timing import mean_us, print_table, seconds

WIDE, TALL, LARGE, TILE, DT = 200, 100, 500, 16, 1 / 60
BODY = {"size": (12, 26), "speed": 160, "jumping": trinav.Jumping()}
#: Which tiles are solid, and the level.
Tiles = tuple[NDArray[np.bool_], trinav.Level]


def scattered(wide: int, tall: int) -> Tiles:
    """A floor, and a short slab for every 50 tiles anywhere in the air."""
    chance, blocked = random.Random(0), np.zeros((tall, wide), bool)
    blocked[-1] = True
    for _ in range(wide * tall // 50):
        x, y = chance.randrange(wide), chance.randrange(3, tall - 3)
        blocked[y, x : x + chance.randint(3, 9)] = True
    return blocked, trinav.Level.from_array(blocked, TILE)


def storeys(wide: int, tall: int) -> Tiles:
    """Long floors five tiles apart, with holes, crates and some walls."""
    chance, blocked = random.Random(0), np.zeros((tall, wide), bool)
    for y in range(tall - 1, 4, -5):
        blocked[y] = True
        for _ in range(wide // 25):
            x = chance.randrange(wide)
            blocked[y, x : x + 3] = y == tall - 1
            blocked[y - chance.choice([1, 2, 4]) : y, chance.randrange(wide)] = True
    return blocked, trinav.Level.from_array(blocked, TILE)


def rubble(wide: int, tall: int) -> Tiles:
    """Slabs, pillars, one-way platforms and spikes, and a ladder for every 450 tiles."""
    rows = generate(1, wide, tall)
    return np.array([[cell == "#" for cell in row] for row in rows]), level_of(rows)


def places_in(blocked: NDArray[np.bool_]) -> list[tuple[float, float]]:
    """On each solid tile that has room above it."""
    tiles = np.argwhere(blocked[2:] & ~blocked[1:-1] & ~blocked[:-2]).tolist()
    return [((x + 0.5) * TILE, (y + 2) * TILE - 13) for y, x in tiles]


def column(make: Callable[[int, int], Tiles]) -> Iterator[float]:
    """The figures of one kind of level, in the order of `ROWS`."""
    import pyastar2d

    (blocked, level), chance = make(WIDE, TALL), random.Random(1)
    places, builds, firsts = places_in(blocked), [], []
    for world in [trinav.World(level) for _ in range(5)]:
        builds.append(seconds(lambda: world.ledges(**BODY)))  # noqa: B023
        ledges = world.ledges(**BODY)
        firsts.append(mean_us(ledges.find_path, [chance.sample(places, 2) for _ in range(50)]))
    yield from (1000 * min(builds), statistics.median(firsts))
    ledges.improve(10**9)
    pairs = [chance.sample(places, 2) for _ in range(500)]
    yield mean_us(ledges.find_path, pairs)
    weights = np.where(blocked, np.inf, 1).astype(np.float32)
    cells = [[(int(y // TILE), int(x // TILE)) for x, y in pair] for pair in pairs]
    yield mean_us(lambda a, b: pyastar2d.astar_path(weights, a, b), cells)
    crates = [(x, y - 3, 16, 16) for x, y in chance.sample(places, 20)]
    yield 1000 * seconds(lambda: [(world.add_obstacle(box), ledges.improve(10**9)) for box in crates]) / 20
    world = trinav.World(level)
    tracemalloc.start()
    world.ledges(**BODY).improve(10**9)
    yield tracemalloc.get_traced_memory()[0] / 2**20
    tracemalloc.stop()
    yield from chase(world, places)
    yield from in_play(*make(LARGE, LARGE))


def in_play(blocked: NDArray[np.bool_], level: trinav.Level) -> Iterator[float]:
    """The updates until a body that is added in play has its path, and the longest of them."""
    world, places, times = trinav.World(level), places_in(blocked), []
    world.update(DT)
    request = world.scheduler.request(world.ledges(**BODY), places[0], places[-1], partial=True)
    while not request.done:
        started = time.process_time()
        world.update(DT)
        times.append(1000 * (time.process_time() - started))
    yield from (len(times), max(times))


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
    *("The graph, ms", "One of the first 50 queries, µs", "A later query, µs", "pyastar2d, µs"),
    *("An edit, ms", "Memory, MB"),
    *("1,000 chasers: the mean frame, ms", "The 99th percentile, ms", "The worst frame, ms"),
    *("500 x 500 in play: updates until the first path", "The worst of those, ms"),
)


def main() -> None:
    """Prints the table."""
    columns = [list(column(make)) for make in (storeys, scattered, rubble)]
    print_table(["", "Storeys", "Scattered", "Rubble"], zip(ROWS, *columns, strict=True))


if __name__ == "__main__":
    main()
