"""Times `Grid.find_path` beside other compiled pathfinders: `python -m benchmarks.grid [FOLDER] [--jps2 PROGRAM]`."""

import argparse
import random
import statistics
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

import trinav

from . import maps, warthog
from .peers import PEERS
from .timing import mean_us, path_us, print_table, seconds

RIVALS = ("pyastar2d", "tcod", "nano-astar")
#: Against JPS2, each side gets this many runs, and its best counts.
RUNS = 3
#: What a grid has answered before it counts as in use.
OTHER_QUERIES = 3000

Pairs = list[tuple[maps.Cell, maps.Cell]]


class Result(NamedTuple):
    """One map's mean µs a query."""

    name: str
    build_ms: float
    trinav_us: float
    peer_us: dict[str, float]

    @property
    def ratio(self) -> float | None:
        """How many times faster trinav is than the fastest peer, if any is installed."""
        return min(self.peer_us.values()) / self.trinav_us if self.peer_us else None


def measure(name: str, blocked: maps.Blocked, pairs: Pairs) -> Result:
    """Asks a new grid and each peer the same questions, once each."""
    level = trinav.Level.from_array(blocked)
    grids = []
    build = seconds(lambda: grids.append(trinav.Grid(level)))
    ours = path_us(grids[0].find_path, _centres(pairs))
    peers = {peer: mean_us(PEERS[peer](blocked), pairs) for peer in RIVALS if peer in PEERS}
    return Result(name, build * 1e3, ours, peers)


def scenes(
    folder: Path | None, queries: int, size: int, **others: Callable[[int, int], maps.Blocked]
) -> Iterator[tuple[str, maps.Blocked, Pairs]]:
    """Each generated kind of map, then each Moving AI map in the folder, with about that many queries."""
    for kind, make in {**maps.KINDS, **others}.items():
        blocked = make(size, 0)
        yield f"{kind} {size}", blocked, maps.connected_pairs(blocked, queries)
    for file in sorted(folder.glob("*.map")) if folder else []:
        pairs = [(start, goal) for start, goal, _ in maps.read_scenarios(file.with_suffix(".map.scen"))]
        yield file.stem, maps.read_movingai(file), pairs[:: max(len(pairs) // queries, 1)]


def results(folder: Path | None = None, queries: int = 200, size: int = 384) -> Iterator[Result]:
    """The figures for each of the scenes."""
    return (measure(*scene) for scene in scenes(folder, queries, size))


def jps2_rows(program: Path, folder: Path | None, queries: int, size: int) -> Iterator[list[object]]:
    """Times new grids, and one that has answered many other queries since its last edit, as in a game."""
    ratios = []
    for name, blocked, pairs in scenes(folder, queries, size, fields=maps.fields, mine=maps.mine):
        level, centres = trinav.Level.from_array(blocked), _centres(pairs)
        new = min(path_us(trinav.Grid(level).find_path, centres) for _ in range(RUNS))
        grid, rng = trinav.Grid(level), random.Random(0)
        places = (np.argwhere(~blocked)[:, ::-1] + 0.5).tolist()
        for _ in range(OTHER_QUERIES):
            grid.find_path(rng.choice(places), rng.choice(places))
        used = path_us(grid.find_path, centres)
        lengths = [grid.find_path(*pair).length for pair in centres]
        theirs = warthog.measured_us(program, blocked, pairs, lengths, RUNS)
        ratios.append((theirs / new, theirs / used))
        yield [name, theirs, new, used, *ratios[-1]]
    yield ["Geometric mean", None, None, None, *map(statistics.geometric_mean, zip(*ratios, strict=True))]


def _centres(pairs: Pairs) -> list[tuple[tuple[float, float], tuple[float, float]]]:
    return [((x + 0.5, y + 0.5), (to_x + 0.5, to_y + 0.5)) for (x, y), (to_x, to_y) in pairs]


def main() -> None:
    """Prints the table."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, help="holds Moving AI .map and .map.scen files")
    parser.add_argument("--queries", type=int, default=200, help="about how many to ask on each map")
    parser.add_argument("--size", type=int, default=384, help="the side of the generated maps")
    parser.add_argument("--jps2", type=Path, help="Warthog's program; it is then the only peer")
    options = parser.parse_args()
    if options.jps2:
        header = ["Map", "JPS2, µs", "New grid, µs", "In use, µs", "Ratio, new", "Ratio, in use"]
        print_table(header, jps2_rows(options.jps2, options.folder, options.queries, options.size))
        return
    print_table(
        ["Map", "Build, ms", "trinav, µs", *RIVALS, "× the fastest peer"],
        (
            [result.name, result.build_ms, result.trinav_us, *map(result.peer_us.get, RIVALS), result.ratio]
            for result in results(options.folder, options.queries, options.size)
        ),
    )


if __name__ == "__main__":
    main()
