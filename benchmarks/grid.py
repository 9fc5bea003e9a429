"""Times `Grid.find_path` beside other compiled pathfinders: `python -m benchmarks.grid [FOLDER]`."""

import argparse
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import trinav

from . import maps
from .peers import PEERS
from .timing import mean_us, path_us, print_table, seconds

RIVALS = ("pyastar2d", "tcod", "nano-astar")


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


def measure(name: str, blocked: maps.Blocked, pairs: list[tuple[maps.Cell, maps.Cell]]) -> Result:
    """Asks a new grid and each peer the same questions, once each."""
    level = trinav.Level.from_array(blocked)
    grids = []
    build = seconds(lambda: grids.append(trinav.Grid(level)))
    centres = [((x + 0.5, y + 0.5), (to_x + 0.5, to_y + 0.5)) for (x, y), (to_x, to_y) in pairs]
    ours = path_us(grids[0].find_path, centres)
    peers = {peer: mean_us(PEERS[peer](blocked), pairs) for peer in RIVALS if peer in PEERS}
    return Result(name, build * 1e3, ours, peers)


def results(folder: Path | None = None, queries: int = 200, size: int = 384) -> Iterator[Result]:
    """The figures for each generated kind of map, then for each Moving AI map in the folder."""
    for kind, make in maps.KINDS.items():
        blocked = make(size, 0)
        yield measure(f"{kind} {size}", blocked, maps.connected_pairs(blocked, queries))
    for file in sorted(folder.glob("*.map")) if folder else []:
        pairs = [(start, goal) for start, goal, _ in maps.read_scenarios(file.with_suffix(".map.scen"))]
        yield measure(file.stem, maps.read_movingai(file), pairs[:: max(len(pairs) // queries, 1)])


def main() -> None:
    """Prints the table."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, help="holds Moving AI .map and .map.scen files")
    parser.add_argument("--queries", type=int, default=200, help="about how many to ask on each map")
    parser.add_argument("--size", type=int, default=384, help="the side of the generated maps")
    options = parser.parse_args()
    print_table(
        ["Map", "Build, ms", "trinav, µs", *RIVALS, "× the fastest peer"],
        (
            [result.name, result.build_ms, result.trinav_us, *map(result.peer_us.get, RIVALS), result.ratio]
            for result in results(options.folder, options.queries, options.size)
        ),
    )


if __name__ == "__main__":
    main()
