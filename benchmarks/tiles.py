"""Times a grid on terrain, with links, in tile games and under edits: `python -m benchmarks.tiles [MAP]`."""

import argparse
import itertools
import statistics
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np

import trinav

from . import grid_maps, maps
from .timing import mean_us, path_us, print_table, seconds

Row = list[object]


def centres(blocked: maps.Blocked, count: int = 300) -> list[Any]:
    """Pairs of points between which there is a way."""
    return list((np.array(maps.connected_pairs(blocked, count)) + 0.5).tolist())


def on_terrain(sizes: Sequence[int] = (60, 128, 256)) -> Iterator[Row]:
    """Queries beside pyastar2d's on the same costs."""
    import pyastar2d

    def row(
        name: str, level: trinav.Level, blocked: maps.Blocked, cost: grid_maps.Costs
    ) -> tuple[Row, float]:
        weights = np.where(blocked, np.inf, cost / cost.min()).astype(np.float32)
        ours = path_us(trinav.Grid(level).find_path, centres(blocked))
        theirs = mean_us(
            lambda a, b: pyastar2d.astar_path(weights, a[::-1], b[::-1], allow_diagonal=True),
            maps.connected_pairs(blocked, 300),
        )
        return [name, ours, theirs, theirs / ours], theirs / ours

    ratios = []
    for size in sizes:
        blocked, cost = grid_maps.country(size)
        figures, ratio = row(f"country {size}", grid_maps.weighted_level(blocked, cost), blocked, cost)
        ratios.append(ratio)
        yield figures
    yield ["Their geometric mean", None, None, statistics.geometric_mean(ratios)]
    cost = np.random.default_rng(1).uniform(0.5, 5, (100, 100))
    tiles = [trinav.Terrain((x, y, 1, 1), float(each)) for (y, x), each in np.ndenumerate(cost)]
    yield row(
        "Another cost on each of 100 × 100 tiles",
        trinav.Level.from_array(cost < 0, terrain=tiles),
        cost < 0,
        cost,
    )[0]


def with_features(size: int = 200) -> Iterator[Row]:
    """What a road, links and units add to a query among rooms."""
    blocked = maps.rooms(size)
    pairs = centres(blocked)
    plain = trinav.Grid(trinav.Level.from_array(blocked))
    usual = path_us(plain.find_path, pairs)
    yield ["Nothing", usual, 1.0]
    units = {plain.cell_at(start) for start, _ in centres(blocked, 400)[300:]}
    among_units = path_us(lambda a, b: plain.find_path(a, b, blocked=units), pairs)
    yield ["100 blocked cells", among_units, among_units / usual]
    features: dict[str, dict[str, Any]] = {
        "One tile of road": {"terrain": [trinav.Terrain((1, 1, 1, 1), 0.5)]},
        "200 ladders": {"links": grid_maps.ladders(blocked, 200)},
        "200 teleports": {
            "links": [trinav.Link(b, a, 3) for (a, _), (_, b) in itertools.pairwise(pairs[:201])]
        },
    }
    for name, options in features.items():
        grid = trinav.Grid(trinav.Level.from_array(blocked, **options))
        took = path_us(grid.find_path, pairs)
        yield [name, took, took / usual]
        if grid.level.links:
            took = _while_switching(grid, pairs)
            yield [f"{name}, one switched before each query", took, took / usual]


def _while_switching(grid: trinav.Grid, pairs: list[Any]) -> float:
    links = itertools.cycle(grid.level.links)

    def ask(start: Any, goal: Any) -> Any:
        link = next(links)
        link.enabled = not link.enabled
        return grid.find_path(start, goal)

    return path_us(ask, pairs)


def beside_tcod(blocked: maps.Blocked) -> Iterator[Row]:
    """A view and a field. tcod's view gets an array that was cropped beforehand."""
    import tcod

    grid, is_open = trinav.Grid(trinav.Level.from_array(blocked)), ~blocked
    cells = [start for start, _ in maps.connected_pairs(blocked, 1000)]
    points = [(grid.center(cell), 20) for cell in cells]
    crops = [
        (is_open[max(y - 20, 0) : y + 21, max(x - 20, 0) : x + 21].copy(), (min(y, 20), min(x, 20)))
        for x, y in cells
    ]
    grid.field_of_view(*points[0])
    ours = mean_us(grid.field_of_view, points)
    method = tcod.constants.FOV_SYMMETRIC_SHADOWCAST
    theirs = mean_us(lambda crop, eye: tcod.map.compute_fov(crop, eye, 20, True, method), crops)
    yield ["field_of_view, 20 cells", ours, theirs, theirs / ours]

    def field(x: int, y: int) -> None:
        distances = tcod.path.maxarray(blocked.shape)
        distances[y, x] = 0
        tcod.path.dijkstra2d(distances, is_open.view(np.int8), 10, 14, out=distances)

    ours, theirs = mean_us(lambda point, _: grid.distances(point), points[:40]), mean_us(field, cells[:40])
    yield ["distances", ours, theirs, theirs / ours]


def by_size(size: int) -> Row:
    """Building, and the jobs that should not follow the size of the map."""
    blocked = maps.forest(size)
    world = trinav.World(trinav.Level.from_array(blocked))
    hilly = grid_maps.weighted_level(*grid_maps.country(size))
    builds = [seconds(world.grid) * 1e3, seconds(lambda: trinav.Grid(hilly)) * 1e3]
    grid, pairs = world.grid(), centres(blocked[:64, :64])
    grid.field_of_view((0, 0), 1)

    def crate(place: Any, other: Any) -> None:
        obstacle = world.add_obstacle((*place, 1.25, 1.25))
        grid.contains(other)
        obstacle.remove()
        grid.contains(other)

    jobs = [lambda a, _: grid.field_of_view(a, 8), lambda a, _: grid.reachable(a, 6), crate]
    return [f"{size} × {size}", *builds, *(mean_us(job, pairs) for job in jobs)]


def under_edits(size: int = 256) -> Iterator[Row]:
    """The frames of 100 searches under a budget of 1 ms, while a cart moves in each."""
    blocked, cost = grid_maps.country(size)
    world, pairs = trinav.World(grid_maps.weighted_level(blocked, cost), budget_ms=1), centres(blocked, 100)
    for method in ("jump", "astar"):
        requests = [world.scheduler.request(world.grid(), *pair, method=method) for pair in pairs]
        cart, frames = world.add_obstacle((0, 8, 1, 1)), list[float]()
        while not all(request.done for request in requests):
            cart.move_to((len(frames) % size, 8, 1, 1))
            started = time.process_time()
            world.update(1 / 60)
            frames.append((time.process_time() - started) * 1e3)
        cart.remove()
        yield [method, len(frames), statistics.mean(frames), max(frames)]


def main() -> None:
    """Prints the tables."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("map", nargs="?", type=Path, help="a Moving AI .map file, to compare with tcod on")
    file = parser.parse_args().map
    print_table(["Map", "trinav, µs", "pyastar2d, µs", "Ratio"], on_terrain())
    print_table(["Rooms of 200 × 200, with", "µs a query", "× plain"], with_features())
    print_table(
        ["Job", "trinav, µs", "tcod, µs", "Ratio"],
        beside_tcod(maps.read_movingai(file) if file else maps.cave(256)),
    )
    print_table(
        ["Cells", "Build, ms", "With terrain, ms", "View of 8, µs", "Range of 6, µs", "Crate on and off, µs"],
        map(by_size, (100, 316, 1000)),
    )
    print_table(["Search", "Frames", "Mean, ms", "Worst, ms"], under_edits())


if __name__ == "__main__":
    main()
