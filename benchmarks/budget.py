"""Shows how well `Scheduler.update` keeps to its budget: `python -m benchmarks.budget [Aurora.map]`.

It queues long requests all at once, and times each update until they are done, in the CPU time of its thread.
"""

import argparse
import gc
import math
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np

import trinav

from . import maps
from .timing import print_table

Pair = tuple[tuple[float, float], tuple[float, float]]


def long_pairs(blocked: maps.Blocked, count: int) -> list[Pair]:
    """The farthest apart of many random pairs of cell centres."""
    pairs = sorted(maps.connected_pairs(blocked, 10 * count), key=lambda pair: -math.dist(*pair))[:count]
    return [((sx + 0.5, sy + 0.5), (gx + 0.5, gy + 0.5)) for (sx, sy), (gx, gy) in pairs]


def rows(blocked: maps.Blocked, count: int, budget_ms: float) -> Iterator[list[object]]:
    """A row for each way of searching."""
    level, pairs = trinav.Level.from_array(blocked), long_pairs(blocked, count)
    mesh, grid = trinav.NavMesh(level), trinav.Grid(level)
    for name, finder, method in [
        ("mesh, exact", mesh, "exact"),
        ("mesh, exact, no index yet", trinav.NavMesh(level, wait=False), "exact"),
        ("mesh, funnel", mesh, "funnel"),
        ("grid, jump", grid, "jump"),
        ("grid, astar", grid, "astar"),
    ]:
        scheduler = trinav.Scheduler(budget_ms)
        requests = [scheduler.request(finder, start, goal, method=method) for start, goal in pairs]
        times = []
        gc.collect()  # or Python's full collection, which the setting up has made due, falls in some update
        while scheduler.pending:
            started = time.thread_time()
            scheduler.update()
            times.append(1000 * (time.thread_time() - started))
        assert all(request.path is not None for request in requests)
        within = np.mean(np.array(times) <= 1.25 * budget_ms)
        yield [name, len(times), *map(float, np.percentile(times, [50, 99, 100])), f"{within:.1%}"]


def main() -> None:
    """Prints the table."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("map", type=Path, nargs="?", help="a Moving AI map; by default, a generated cave")
    parser.add_argument("--requests", type=int, default=200)
    parser.add_argument("--budget-ms", type=float, default=0.5)
    options = parser.parse_args()
    blocked = maps.read_movingai(options.map) if options.map else maps.cave(768)
    header = ["Search", "Updates", "Median, ms", "99th percentile, ms", "Worst, ms", "Within 1.25 × budget"]
    print_table(header, rows(blocked, options.requests, options.budget_ms))


if __name__ == "__main__":
    main()
