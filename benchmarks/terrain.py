"""Times the navmesh on terrain, with links and among pillars: `python -m benchmarks.terrain`."""

import time
import tracemalloc
from collections.abc import Iterator, Sequence
from functools import partial
from importlib.util import find_spec

import numpy as np
from numpy.typing import NDArray

import trinav

from . import maps
from .timing import mean_us, path_us, print_table, seconds

TILE, RADIUS = 16, 5

Costs = NDArray[np.float64]
Point = tuple[float, float]
Row = Sequence[object]


def noise(size: int, width: float, seed: int) -> Costs:
    """Smooth random heights, with hills of about that width."""
    heights = np.random.default_rng(seed).normal(size=(size, size))
    fade = np.exp(-2 * (np.pi * width * np.fft.fftfreq(size)) ** 2)
    return np.asarray(np.fft.ifft2(np.fft.fft2(heights) * np.outer(fade, fade)).real)


def country(size: int, seed: int = 0) -> Costs:
    """Cliffs of infinite cost, woods of cost 2, swamps of cost 4, and roads of cost 0.5 every 24 tiles."""
    costs = np.ones((size, size))
    for layer, (width, share, cost) in enumerate([(3, 0.25, 2), (4, 0.12, 4), (3, 0.2, np.inf)]):
        if cost == np.inf:
            costs[8::24] = costs[:, 8::24] = 0.5
        heights = noise(size, width, 3 * seed + layer)
        costs[heights > np.quantile(heights, 1 - share)] = cost
    return costs


def hills(size: int, seed: int = 0) -> Costs:
    """A cost from 1 to 4 that changes a little from each tile to the next."""
    heights = noise(size, 5, seed)
    return np.asarray((1 + 3 * (heights - heights.min()) / np.ptp(heights)).round(2))


def level_of(costs: Costs, links: Sequence[trinav.Link] = ()) -> trinav.Level:
    """A level whose tiles have those costs."""
    terrain = [
        trinav.Terrain(trinav.Level.from_array(costs != cost, TILE).walkable, cost, str(cost))
        for cost in np.unique(costs).tolist()
        if cost not in (1, np.inf)
    ]
    return trinav.Level.from_array(np.isinf(costs), TILE, terrain=terrain, links=links)


def ladders(blocked: maps.Blocked, count: int) -> list[trinav.Link]:
    """Links over walls that are one tile thick."""
    walls = np.argwhere(blocked[:, 1:-1] & ~blocked[:, :-2] & ~blocked[:, 2:])
    picks = np.random.default_rng(0).permutation(walls)[:count].tolist()
    return [trinav.Link(centre((x, y)), centre((x + 2, y)), 3 * TILE) for y, x in picks]


def centre(cell: maps.Cell) -> Point:
    """A tile's centre, in pixels."""
    return (cell[0] + 0.5) * TILE, (cell[1] + 0.5) * TILE


def trips(blocked: maps.Blocked, count: int) -> list[tuple[Point, Point]]:
    """Random pairs of tile centres that are joined."""
    return [(centre(start), centre(goal)) for start, goal in maps.connected_pairs(blocked, count)]


def _pyastar2d_us(costs: Costs, count: int) -> float | None:
    if not find_spec("pyastar2d"):
        return None
    import pyastar2d

    weights = (costs / costs.min()).astype(np.float32)
    return mean_us(
        lambda start, goal: pyastar2d.astar_path(weights, start[::-1], goal[::-1], allow_diagonal=True),
        maps.connected_pairs(np.isinf(costs), count),
    )


def _megabytes(level: trinav.Level) -> float:
    tracemalloc.start()
    mesh = trinav.NavMesh(level, RADIUS)
    size = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    del mesh
    return size / 1e6


def _frames(level: trinav.Level, pairs: list[tuple[Point, Point]]) -> tuple[int, float]:
    """How many updates pass until each agent has its path, and the ms of the worst."""
    world = trinav.World(level, radii=[RADIUS])
    for start, goal in pairs:
        world.add_agent(start, radius=RADIUS).go_to(goal)
    times: list[float] = []
    while not times or world.scheduler.pending:
        times.append(seconds(partial(world.update, 1 / 60)))
    return len(times), max(times) * 1e3


def terrain_rows() -> Iterator[Row]:
    """Whole maps of terrain, beside pyastar2d on the same costs."""
    for make, size in [(country, 60), (country, 128), (country, 256), (country, 1000), (hills, 128)]:
        costs = make(size)
        count = 100 if size > 256 else 400
        level, pairs = level_of(costs), trips(np.isinf(costs), count)
        started = time.process_time()
        mesh = trinav.NavMesh(level, RADIUS)
        build = time.process_time() - started
        ours, peer = path_us(mesh.find_path, pairs), _pyastar2d_us(costs, count)
        starts, goal = [start for start, _ in pairs], pairs[0][1]
        apart = path_us(mesh.find_path, [(start, goal) for start in starts])
        shared = seconds(partial(mesh.find_paths, starts, goal)) * 1e6 / len(starts)
        figures = build * 1e3, _megabytes(level), ours, peer, peer and peer / ours, apart / shared
        yield f"{make.__name__} {size}", *figures, *_frames(level, pairs[:100])


def rooms_rows() -> Iterator[Row]:
    """A map of rooms with a little terrain or with links, beside the same map without."""
    blocked = maps.rooms(200)
    pairs, links = trips(blocked, 1000), ladders(blocked, 200)
    road = trinav.Terrain((*pairs[0][0], TILE, TILE), 0.5)
    teleports = [trinav.Link(*pair) for pair in trips(blocked, 1200)[1000:]]
    plain = 0.0
    for name, level in [
        ("Nothing", trinav.Level.from_array(blocked, TILE)),
        ("One tile of road", trinav.Level.from_array(blocked, TILE, terrain=[road])),
        ("200 ladders", trinav.Level.from_array(blocked, TILE, links=links)),
        ("200 teleports", trinav.Level.from_array(blocked, TILE, links=teleports)),
    ]:
        ours = path_us(trinav.NavMesh(level, RADIUS).find_path, pairs)
        plain = plain or ours
        yield name, ours, ours / plain, _megabytes(level)
    for edit, has_crate in ("one switched", False), ("and a crate moved", True):
        plain, ours = (_us_among_edits(blocked, some, pairs, has_crate) for some in ([], links))
        yield f"200 ladders, {edit} in each frame", ours, ours / plain, None


def _us_among_edits(
    blocked: maps.Blocked, links: list[trinav.Link], pairs: list[tuple[Point, Point]], has_crate: bool
) -> float:
    """The mean of one query a frame, while a crate moves or else while links are switched."""
    world = trinav.World(trinav.Level.from_array(blocked, TILE, links=links), radii=[RADIUS])
    crate = world.add_obstacle((20, 20, 8, 8)) if has_crate else None
    total = 0.0
    for turn, pair in enumerate(pairs):
        if crate is not None:
            crate.move_to((20 + turn % 40, 20, 8, 8))
        elif links:
            links[turn // 2 % len(links)].enabled = turn % 2 == 1
        world.update(1 / 60)
        total += path_us(world.navmesh(RADIUS).find_path, [pair])
    return total / len(pairs)


def pillar_rows() -> Iterator[Row]:
    """Regular rows of square pillars."""
    for size, period, width in (256, 4, 1), (256, 3, 1), (200, 2, 1):
        row = np.arange(size) % period < width
        blocked = row[:, None] & row
        level = trinav.Level.from_array(blocked, TILE)
        started = time.process_time()
        mesh = trinav.NavMesh(level, RADIUS)
        build = time.process_time() - started
        name = f"{size} × {size}, {width} in every {period}"
        yield name, build * 1e3, _megabytes(level), path_us(mesh.find_path, trips(blocked, 50))


def main() -> None:
    """Prints the three tables."""
    header = ["Build ms", "MB", "trinav µs"]
    more = ["pyastar2d µs", "Ratio", "Ratio of `find_paths`", "Frames for 100 orders", "Worst frame, ms"]
    print_table(["Map", *header, *more], terrain_rows())
    print_table(["Rooms, 200 × 200, with", "µs", "Times plain", "MB"], rooms_rows())
    print_table(["Pillars", *header], pillar_rows())


if __name__ == "__main__":
    main()
