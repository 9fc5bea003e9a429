"""Times NavMesh beside its peers, and prints the table of targets.

python -m benchmarks.paths [FOLDER] [--polyanya PROGRAM] [--only PART ...]
"""

import argparse
import gc
import math
import random
import statistics
import tracemalloc
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cache, partial
from pathlib import Path

import numpy as np

import trinav

from . import grid, maps, polyanya
from .peers import PEERS
from .timing import mean_us, path_us, print_table, seconds

Pairs = list[tuple[tuple[float, float], tuple[float, float]]]
Row = tuple[object, ...]

#: Each side gets this many runs, and its best counts. Every run of trinav's is on a mesh that is newly built.
RUNS = 3


@dataclass
class Bench:
    """The parts of the benchmark. Each yields the rows of its own table, and adds to the table of targets."""

    folder: Path | None
    program: Path | None
    targets: list[Row] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.names = sorted(file.stem for file in self.folder.glob("*.map")) if self.folder else []
        self.polyanya_us = cache(self._polyanya_us)

    def movingai(self) -> Iterator[Row]:
        """Map | Search | trinav µs | Polyanya µs | Ratio | pyastar2d µs | tcod µs | python-pathfinding µs"""
        ratios = {}
        for name in self.names:
            blocked, pairs = self._read(name)
            level = trinav.Level.from_array(blocked)
            ours = min(path_us((mesh := trinav.NavMesh(level)).find_path, pairs) for _ in range(RUNS))
            ratios[name] = self.polyanya_us(name) / ours
            cells = [(tuple(map(int, start)), tuple(map(int, goal))) for start, goal in pairs]
            yield (
                name,
                _search_of(mesh),
                ours,
                self.polyanya_us(name),
                ratios[name],
                *_peers_us(blocked, cells),
            )
        self._add_ratios("`NavMesh.find_path`, Moving AI maps, to Polyanya", "20×; 1× on each", ratios)

    def generated(self) -> Iterator[Row]:
        """384 × 384 | Radius | Search | Build ms | trinav µs | pyastar2d µs | Ratio | tcod µs | pathfinding µs"""
        ratios = {}
        for kind, make in maps.KINDS.items():
            blocked = make(384, 1)
            cells = maps.connected_pairs(blocked, 500)
            fastest, *others = _peers_us(blocked, cells)
            for radius in (0, 0.4):
                meshes = []
                build = seconds(
                    lambda: meshes.append(trinav.NavMesh(trinav.Level.from_array(blocked), radius))
                )
                ours = path_us(meshes[0].find_path, _centres(cells))
                ratios[kind, radius] = fastest / ours
                yield kind, radius, _search_of(meshes[0]), build * 1e3, ours, fastest, fastest / ours, *others
        caves = f"caves {ratios['cave', 0]:.0f}×, and {ratios['cave', 0.4]:.0f}× with a radius"
        worst = min(ratios, key=ratios.get)
        self.targets.append(
            (
                "The same, generated maps, to pyastar2d",
                "100× on caves",
                f"{caves}; least {ratios[worst]:.0f}× ({worst[0]})",
            )
        )

    def obstacles(self) -> Iterator[Row]:
        """Map with 50 obstacles | trinav µs | Polyanya µs, bare map | Ratio"""
        ratios = {}
        for name in self.names:
            blocked, pairs = self._read(name)
            world, rng = trinav.World(trinav.Level.from_array(blocked), radii=[0]), random.Random(0)
            mesh = world.navmesh(0)
            for x, y in [mesh.random_point(rng) for _ in range(50)]:
                world.add_obstacle((x - 1, y - 1, 2, 2))
            pairs = [pair for pair in pairs if mesh.island(pair[0]) == mesh.island(pair[1]) is not None]
            while mesh.improve(10_000):  # as a world does in its spare budget
                pass
            ours = path_us(mesh.find_path, pairs)
            ratios[name] = self.polyanya_us(name) / ours
            yield name, ours, self.polyanya_us(name), ratios[name]
        self._add_ratios("With 50 obstacles, to Polyanya on the bare map", "1×", ratios)

    def grids(self) -> Iterator[Row]:
        """Map | Grid µs | Ratio to the fastest peer"""
        ratios = {}
        for result in grid.results(self.folder):
            ratios[result.name] = result.ratio
            yield result.name, result.trinav_us, result.ratio
        self._add_ratios("`Grid.find_path`, to the fastest of pyastar2d, tcod and nano-astar", "5×", ratios)

    def building(self) -> Iterator[Row]:
        """Map | Small: ms | Ten times the area: ms | Ratio"""
        if "brc202d" in self.names:
            blocked, pairs = self._read("brc202d")
            query = mean_us(
                PEERS["pyastar2d"](blocked), [(tuple(map(int, a)), tuple(map(int, b))) for a, b in pairs]
            )
            build = seconds(lambda: trinav.NavMesh(trinav.Level.from_array(blocked)), RUNS) * 1e6
            measured = f"{build / query:.0f} ({build / 1e3:.0f} ms)"
            self.targets.append(
                ("Array to ready `NavMesh`, `brc202d`, in pyastar2d queries", "100", measured)
            )
        growth = {}
        for size in (128, 400):
            for kind, make in maps.KINDS.items():
                arrays = make(size, 1), make(round(size * 10**0.5), 1)
                times = [
                    seconds(lambda a=array: trinav.NavMesh(trinav.Level.from_array(a)), 2) for array in arrays
                ]
                growth[name := f"{kind} from {size} × {size}"] = times[1] / times[0]
                yield name, times[0] * 1e3, times[1] * 1e3, growth[name]
        times = [seconds(lambda n=count: trinav.NavMesh(maps.round_trees(n)), 2) for count in (500, 5000)]
        yield "round trees from 500", times[0] * 1e3, times[1] * 1e3, times[1] / times[0]
        worst = max(growth, key=growth.get)
        measured = f"trees {times[1] / times[0]:.0f}×; median {statistics.median(growth.values()):.0f}×"
        self.targets.append(
            ("Build time at 10× the area", "20×", f"{measured}; most {growth[worst]:.0f}× ({worst})")
        )

    def memory(self) -> Iterator[Row]:
        """Map | MB of a ready mesh, after its queries"""
        used = {}
        for name in {"brc202d", "Aurora"} & {*self.names}:
            blocked, pairs = self._read(name)
            level = trinav.Level.from_array(blocked)
            trinav.NavMesh(level, wait=False)  # so that no import is counted
            gc.collect()
            tracemalloc.start()
            path_us((mesh := trinav.NavMesh(level)).find_path, pairs)
            gc.collect()
            used[name] = tracemalloc.get_traced_memory()[0] / 1e6
            tracemalloc.stop()
            del mesh
            yield name, used[name]
        if len(used) == 2:
            measured = f"{used['brc202d']:.1f} MB, {used['Aurora']:.0f} MB"
            self.targets.append(("Memory of a ready mesh: `brc202d`, `Aurora`", "4 MB, 100 MB", measured))

    def batches(self) -> Iterator[Row]:
        """Map | Search | 1,000 starts: separate ms | Ratio of `find_paths` | Ratio of `find_nearest`"""
        levels = {f"{kind} 384": trinav.Level.from_array(make(384, 2)) for kind, make in maps.KINDS.items()}
        levels["cave 900"] = trinav.Level.from_array(maps.cave(900, 2))
        levels["1,000 round trees"] = maps.round_trees(1000)
        if "random512-10-0" in self.names:
            levels["random512-10-0"] = trinav.Level.from_array(self._read("random512-10-0")[0])
        least = {True: np.inf, False: np.inf}
        for name, level in levels.items():
            mesh, rng = trinav.NavMesh(level), random.Random(1)
            points = [mesh.random_point(rng) for _ in range(3000)]
            largest = statistics.mode(map(mesh.island, points))
            one, *many = [point for point in points if mesh.island(point) == largest][:1001]
            separate = seconds(lambda: [mesh.find_path(point, one) for point in many])
            together = separate / seconds(partial(mesh.find_paths, many, one))
            nearest = separate / seconds(partial(mesh.find_nearest, one, many))
            labelled = "labels" in _search_of(mesh)
            least[labelled] = min(least[labelled], together, nearest)
            yield name, _search_of(mesh), separate * 1e3, together, nearest
        measured = f"least {least[True]:.1f}× with labels, {least[False]:.1f}× without"
        self.targets.append(("1,000 starts or goals, to separate queries", "1×; 5× without labels", measured))

    def edits(self) -> Iterator[Row]:
        """Cave | Rebuild ms | Add a crate and ask: ms | Remove it and ask: ms | Rebuild ÷ the slower"""
        times = {}
        for size in (126, 400):
            blocked = maps.cave(size, 3)
            level = trinav.Level.from_array(blocked)
            rebuild = seconds(partial(trinav.NavMesh, level))
            world, rng = trinav.World(level, radii=[0]), random.Random(0)
            mesh, pairs = world.navmesh(0), _centres(maps.connected_pairs(blocked, 200))
            adding, removing = [], []
            for (x, y), pair in zip([mesh.random_point(rng) for _ in pairs], pairs, strict=True):
                crates = []
                adding.append(
                    _with_query(lambda: crates.append(world.add_obstacle((x, y, 1, 1))), mesh, pair)
                )
                removing.append(_with_query(crates[0].remove, mesh, pair[::-1]))
            times[size] = max(statistics.mean(adding), statistics.mean(removing))
            yield (
                size,
                rebuild * 1e3,
                statistics.mean(adding) * 1e3,
                statistics.mean(removing) * 1e3,
                rebuild / times[size],
            )
        measured = f"1/{rebuild / times[400]:.0f}; {times[400] / times[126]:.1f}×"
        self.targets.append(
            ("A crate and a query, to a rebuild; and to a tenth of the area", "1/100; 2×", measured)
        )

    def _read(self, name: str) -> tuple[maps.Blocked, Pairs]:
        """A map, and the queries of its `.centres` file or else about 500 from its scenarios."""
        blocked = maps.read_movingai(self.folder / f"{name}.map")
        if (file := self.folder / f"{name}.centres").exists():
            return blocked, [((a, b), (c, d)) for a, b, c, d in np.loadtxt(file)[:, :4].tolist()]
        scenarios = maps.read_scenarios(self.folder / f"{name}.map.scen")
        return blocked, _centres(
            [(start, goal) for start, goal, _ in scenarios[:: 1 + len(scenarios) // 500]]
        )

    def _polyanya_us(self, name: str) -> float:
        if not (self.folder / f"{name}.centres").exists():
            return math.nan
        if self.program is None:
            return polyanya.estimated_us(self.folder, name)
        return polyanya.measured_us(self.program, self.folder, name, RUNS)

    def _add_ratios(self, job: str, target: str, ratios: dict[str, float]) -> None:
        ratios = {name: ratio for name, ratio in ratios.items() if not math.isnan(ratio)}
        if ratios.keys() - {"arena"}:
            worst = min(ratios, key=ratios.get)
            mean = statistics.geometric_mean(ratio for name, ratio in ratios.items() if name != "arena")
            self.targets.append((job, target, f"{mean:.1f}×; least {ratios[worst]:.1f}× (`{worst}`)"))


def _centres(cells: list[tuple[maps.Cell, maps.Cell]]) -> Pairs:
    return [((sx + 0.5, sy + 0.5), (gx + 0.5, gy + 0.5)) for (sx, sy), (gx, gy) in cells]


def _search_of(mesh: trinav.NavMesh) -> str:
    return repr(mesh).split("by ")[1].rstrip(">")


def _peers_us(blocked: maps.Blocked, cells: list[tuple[maps.Cell, maps.Cell]]) -> list[float | None]:
    """The slower a peer is, the fewer of the queries it gets."""
    strides = {"pyastar2d": 2, "tcod": 10, "python-pathfinding": 150}
    return [
        mean_us(PEERS[name](blocked), cells[stride // 2 :: stride]) if name in PEERS else None
        for name, stride in strides.items()
    ]


def _with_query(edit: Callable[[], object], mesh: trinav.NavMesh, pair: tuple[object, object]) -> float:
    return seconds(lambda: (edit(), mesh.find_path(*pair)))


PARTS = ["movingai", "generated", "obstacles", "grids", "building", "memory", "batches", "edits"]


def main() -> None:
    """Runs the parts that the command line names."""
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument(
        "folder",
        nargs="?",
        type=Path,
        help="Moving AI maps, with .scen files; for Polyanya, .centres and .mesh too",
    )
    parser.add_argument(
        "--polyanya", type=Path, help="its scenariorunner; without it, its times are estimated"
    )
    parser.add_argument(
        "--only", nargs="+", choices=PARTS, default=PARTS, metavar="PART", help=", ".join(PARTS)
    )
    options = parser.parse_args()
    if "pyastar2d" not in PEERS:
        parser.error('the peers are missing; pip install -e ".[bench]"')
    bench = Bench(options.folder, options.polyanya)
    for name in options.only:
        part = getattr(bench, name)
        print_table(part.__doc__.split(" | "), part())
    print_table(["Job", "Target", "Measured"], bench.targets)
    if bench.names and options.polyanya is None:
        print("\nPolyanya's times are estimated from pyastar2d's.")


if __name__ == "__main__":
    main()
