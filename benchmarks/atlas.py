"""Times an atlas of 200 maps of 40 by 40 tiles with 300 links: making it, routes, and villagers who cross it.

python -m benchmarks.atlas
"""

from __future__ import annotations

import argparse
import statistics
import time
from collections.abc import Iterator

import numpy as np

import trinav

from . import maps
from .timing import print_table

SIDE, TILE, COLUMNS, RADIUS, DT = 40, 16, 20, 6, 1 / 60


class Country:
    """Maps in rows, with doors between some neighbours, so that all are joined."""

    def __init__(self, count: int, links: int) -> None:
        self.rng = rng = np.random.default_rng(0)
        self.blocked = [maps.KINDS["rooms"](SIDE, seed) for seed in range(count)]
        self.levels = {str(n): trinav.Level.from_array(each, TILE) for n, each in enumerate(self.blocked)}
        pairs = [(n, n + 1) for n in range(count - 1) if (n + 1) % COLUMNS]
        down = [(n, n + COLUMNS) for n in range(count - COLUMNS)]
        pairs += down[::COLUMNS]
        pairs += [down[n] for n in rng.permutation(len(down))[: max(links - len(pairs), 0)]]
        self.links = [(self.place(a), self.place(b)) for a, b in pairs]

    def place(self, number: int | None = None) -> tuple[str, tuple[float, float]]:
        number = int(self.rng.integers(len(self.blocked))) if number is None else number
        y, x = self.rng.choice(np.argwhere(~self.blocked[number])).tolist()
        return str(number), ((x + 0.5) * TILE, (y + 0.5) * TILE)

    def atlas(self) -> trinav.Atlas:
        atlas = trinav.Atlas(self.levels, radii=[RADIUS])
        for a, b in self.links:
            atlas.add_link(a, b)
        return atlas


def frame_ms(atlas: trinav.Atlas) -> tuple[float, list[trinav.Event]]:
    """The time of one update, and its events."""
    started = time.process_time()
    events = atlas.update(DT)
    return 1000 * (time.process_time() - started), events


def rows(count: int, villagers: int, frames: int) -> Iterator[list[object]]:
    """Each job, with its mean and its worst time."""
    country = Country(count, 3 * count // 2)
    started = time.process_time()
    atlas = country.atlas()
    yield ["Making the atlas from its levels", 1000 * (time.process_time() - started), ""]
    crowd = []
    for _ in range(villagers):
        name, point = country.place()
        crowd.append(atlas[name].add_agent(point, RADIUS))
        crowd[-1].go_to(country.place())
    starts, times, set_off = {each: each.place for each in crowd}, [], 0
    for frame in range(frames):
        ms, events = frame_ms(atlas)
        times.append(ms)
        for event in events:
            if event.kind in ("arrived", "unreachable"):
                event.agent.go_to(country.place())
        if starts:
            starts, set_off = {each: was for each, was in starts.items() if each.place == was}, frame + 1
    yield [f"An update with {villagers} villagers, from the first", statistics.fmean(times), max(times)]
    yield ["Until the last of them has set off", "", 1000 * DT * set_off]
    ends = [(country.place(), country.place()) for _ in range(300)]
    for _ in range(2):
        times = []
        for start, goal in ends:
            started = time.perf_counter()
            atlas.find_route(start, goal, RADIUS)
            times.append(1000 * (time.perf_counter() - started))
    yield ["A route whose costs are known", statistics.median(times), max(times)]
    for agent in crowd:
        agent.remove()
    times = [frame_ms(atlas)[0] for _ in range(frames)][frames // 2 :]
    yield ["An update with nobody in any map", statistics.fmean(times), max(times)]


def main() -> None:
    """Prints the table."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--maps", type=int, default=200)
    parser.add_argument("--villagers", type=int, default=300)
    parser.add_argument("--frames", type=int, default=1800)
    options = parser.parse_args()
    print_table(
        ["Job", "Mean or median, ms", "Worst, ms"], rows(options.maps, options.villagers, options.frames)
    )


if __name__ == "__main__":
    main()
