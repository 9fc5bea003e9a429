"""The figures of docs/methods.md, none of which is a time: `python -m benchmarks.methods [den520d.map]`."""

import argparse
import random
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

import trinav

from . import maps
from .timing import print_table

WORKED_EXAMPLE = Path(__file__).parents[1] / "assets" / "worked_example.tmx"
CELL_SIZES = (64, 32, 16, 8, 4, 2, 1)


class Sizing(NamedTuple):
    """Means over many queries, for one cell size. Excess is in per cent."""

    cell_size: int
    cells: int
    excess: float
    smooth_excess: float
    dijkstra_nodes: float
    astar_nodes: float
    jump_nodes: float


def sizings(queries: int = 200) -> Iterator[Sizing]:
    """How the grid fares between random points of the worked example as its cells shrink."""
    level = trinav.load_map(WORKED_EXAMPLE)
    mesh, rng = trinav.NavMesh(level), random.Random(0)
    pairs = [(mesh.random_point(rng), mesh.random_point(rng)) for _ in range(queries)]
    methods = ("dijkstra", "astar", "jump", "smooth")
    for size in CELL_SIZES:
        results = [
            trinav.compare(level, *pair, cell_size=size, methods=methods, record=False) for pair in pairs
        ]
        excess = [100 * np.mean([result[name].excess for result in results]) for name in methods[2:]]
        nodes = [np.mean([result[name].expanded for result in results]) for name in methods[:3]]
        yield Sizing(size, trinav.Grid(level, size).open.size, *excess, *nodes)


def detours(file: Path) -> Iterator[list[object]]:
    """For each method, how often and by how much it is longer, over a Moving AI map's scenarios."""
    level = trinav.Level.from_array(maps.read_movingai(file))
    pairs = np.array([query[:2] for query in maps.read_scenarios(file.with_suffix(".map.scen"))]) + 0.5
    results = [trinav.compare(level, *pair, record=False) for pair in pairs]
    for name in trinav.Comparison.METHODS:
        excess = np.array([result[name].excess for result in results])
        turns = np.mean([result[name].turns for result in results])
        nodes = np.mean([result[name].expanded for result in results])
        often = f"{np.mean(excess > 1e-9):.0%} of {len(pairs)}"
        yield [name, often, f"{excess.mean():.2%}", f"{excess.max():.1%}", turns, nodes]


def main() -> None:
    """Prints the tables."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "map", nargs="?", type=Path, help="a Moving AI .map file with its .map.scen beside it"
    )
    file = parser.parse_args().map
    if file:
        print_table(["Method", "Longer on", "Mean excess", "Worst", "Turns", "Nodes expanded"], detours(file))
    print_table(
        ["Cell, px", "Cells", "Excess, %", "Smoothed, %", "Dijkstra's nodes", "A*'s", "Jump's"], sizings()
    )


if __name__ == "__main__":
    main()
