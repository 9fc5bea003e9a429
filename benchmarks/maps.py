"""Maps to time: generated ones, and the Moving AI collection. Each is `blocked[y, x]`."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
import shapely
from numpy.typing import NDArray

import trinav

Blocked = NDArray[np.bool_]
Cell = tuple[int, int]


def cave(size: int, seed: int = 0) -> Blocked:
    """Winding caverns, grown by a cellular automaton."""
    blocked = np.random.default_rng(seed).random((size, size)) < 0.45
    for _ in range(5):
        padded = np.pad(blocked, 1, constant_values=True).astype(np.int8)
        blocked = sum(padded[y : y + size, x : x + size] for y in range(3) for x in range(3)) >= 5
    return blocked


def rooms(size: int, seed: int = 0) -> Blocked:
    """Rooms of many sizes, made by cutting the map in two again and again, with a door in each cut."""
    rng = np.random.default_rng(seed)
    blocked = np.zeros((size, size), bool)
    doors = np.zeros_like(blocked)
    waiting = [(blocked, doors)]
    while waiting:
        area, gaps = waiting.pop()
        if area.shape[0] < area.shape[1]:
            area, gaps = area.T, gaps.T
        if len(area) >= 20:
            cut = rng.integers(7, len(area) - 7)
            area[cut] = True
            for door in rng.integers(0, area.shape[1] - 2, 1 + area.shape[1] // 32):
                gaps[cut, door : door + 3] = True
            waiting += [(area[:cut], gaps[:cut]), (area[cut + 1 :], gaps[cut + 1 :])]
    return blocked & ~doors


def forest(size: int, seed: int = 0) -> Blocked:
    """Open ground with scattered trees, one to three cells wide."""
    rng = np.random.default_rng(seed)
    blocked = np.zeros((size, size), bool)
    for x, y, width in rng.integers((0, 0, 1), (size, size, 4), (size * size // 100, 3)):
        blocked[y : y + width, x : x + width] = True
    return blocked


def town(size: int, seed: int = 0) -> Blocked:
    """Houses with annexes along straight streets, and a few empty lots."""
    rng = np.random.default_rng(seed)
    blocked = np.zeros((size, size), bool)
    for top in range(0, size, 20):
        for left in range(0, size, 20):
            for _ in range(rng.choice([0, 1, 2, 2, 3])):
                x, y, width, height = rng.integers((3, 3, 5, 5), (9, 9, 12, 12))
                blocked[top + y : top + y + height, left + x : left + x + width] = True
    return blocked


def fields(size: int, seed: int = 0) -> Blocked:
    """Farmland: hedges at any angle around fields of about 400 cells, with gaps in them."""
    rng = np.random.default_rng(seed)
    middles = shapely.multipoints(rng.random((3 + size * size // 400, 2)) * size)
    blocked = np.zeros((size, size), bool)
    for hedge in shapely.voronoi_polygons(middles, only_edges=True).geoms:
        along = np.arange(0, hedge.length, 0.3)
        along = along[np.abs(along - rng.uniform(0, 1.3 * hedge.length)) > 2.5]
        cells = shapely.get_coordinates(shapely.line_interpolate_point(hedge, along)).astype(int)
        x, y = cells[((cells >= 0) & (cells < size)).all(axis=1)].T
        blocked[y, x] = True
    return blocked


def mine(size: int, seed: int = 0) -> Blocked:
    """Solid rock, with winding tunnels that branch from each other and end in chambers."""
    rng = np.random.default_rng(seed)
    blocked = np.ones((size, size), bool)
    dug = [np.full(2, size / 2)]
    for _ in range(3 + size * size // 500):
        turns = rng.uniform(0, 2 * np.pi) + np.cumsum(rng.normal(0, 0.2, 60))
        way = dug[rng.integers(len(dug))] + np.cumsum(np.column_stack([np.cos(turns), np.sin(turns)]), axis=0)
        way = np.clip(way, 4, size - 5)
        for x, y in way.astype(int).tolist():
            blocked[y : y + 2, x : x + 2] = False
        blocked[y - 3 : y + 4, x - 3 : x + 4] = False
        dug.append(way[-1])
    return blocked


#: The kinds in the tables of paths, edits and sight.
KINDS: dict[str, Callable[[int, int], Blocked]] = {
    "cave": cave,
    "rooms": rooms,
    "forest": forest,
    "town": town,
}


def round_trees(count: int, seed: int = 0) -> trinav.Level:
    """Twelve-sided trees on open ground, at the same density whatever their number."""
    rng = np.random.default_rng(seed)
    side = 100 * count**0.5
    trees = shapely.buffer(
        shapely.points(rng.random((count, 2)) * side), rng.uniform(8, 16, count), quad_segs=3
    )
    return trinav.Level.from_polygons(shapely.box(0, 0, side, side), trees)


def connected_pairs(blocked: Blocked, count: int, seed: int = 0) -> list[tuple[Cell, Cell]]:
    """Random pairs of (x, y) cells in the largest connected part of the floor."""
    largest = max(shapely.get_parts(trinav.Level.from_array(blocked).walkable), key=lambda part: part.area)
    cells = np.argwhere(~blocked)[:, ::-1]
    cells = cells[np.random.default_rng(seed).integers(len(cells), size=8 * count)]
    cells = cells[shapely.contains_xy(largest, cells + 0.5)][: 2 * count].tolist()
    return [(tuple(start), tuple(goal)) for start, goal in zip(cells[::2], cells[1::2], strict=False)]


def read_movingai(file: Path) -> Blocked:
    """A Moving AI `.map` file."""
    rows = file.read_text(encoding="ascii").split()[7:]
    return np.array([np.frombuffer(row.encode(), np.uint8) for row in rows]) != ord(".")


def read_scenarios(file: Path) -> list[tuple[Cell, Cell, float]]:
    """The start, goal and shortest 8-way length of each query in a Moving AI `.scen` file."""
    rows = [line.split()[-5:] for line in file.read_text(encoding="ascii").splitlines()[1:] if line.strip()]
    return [((int(sx), int(sy)), (int(gx), int(gy)), float(length)) for sx, sy, gx, gy, length in rows]
