"""Times edits, alone and in three games that make thousands of them.

python -m benchmarks.edits
"""

import gc
import random
import statistics
import time
import tracemalloc
from collections.abc import Callable, Iterator

import numpy as np
import shapely

import trinav

from . import maps
from .timing import print_table, seconds

TILE = 16
AGENTS = 200
Row = tuple[object, ...]
#: Makes a world, and the function that plays one frame's edits and says whether the game goes on.
Game = Callable[[random.Random], tuple[trinav.World, Callable[[], bool]]]


def single_edits() -> Iterator[Row]:
    """Each edit is followed by a query, so that the mesh has taken it in."""
    for side in (128, 512):
        blocked = maps.rooms(side)
        world = trinav.World(trinav.Level.from_array(blocked, TILE), radii=[6])
        yield (f"rooms {side}", *_single_edits_us(world, blocked))


def _single_edits_us(world: trinav.World, blocked: np.ndarray) -> list[float]:
    mesh, rng = world.navmesh(6), random.Random(1)
    places = [mesh.random_point(rng) for _ in range(500)]
    walls = iter(np.random.default_rng(1).permutation(np.argwhere(blocked)).tolist())
    door = world.add_door((*places[0], 48, 16))

    def come_and_go(add: Callable[[tuple[float, ...]], trinav.Obstacle | trinav.TerrainArea]) -> None:
        for x, y in places:
            thing = add((x - 10, y - 10, 20, 20))
            mesh.contains((x, y))
            thing.remove()
            mesh.contains((x, y))

    def swing() -> None:
        for place in places * 2:
            door.toggle()
            mesh.contains(place)

    def dig() -> None:
        for place in places[:100]:
            y, x = next(walls)
            world.add_floor((x * TILE, y * TILE, TILE, TILE))
            mesh.contains(place)

    jobs = [lambda: come_and_go(world.add_obstacle), lambda: come_and_go(world.add_terrain), swing]
    return [*(seconds(job, 3) / len(places) * 1e6 for job in jobs), seconds(dig, 3) / 100 * 1e6]


def miner(rng: random.Random) -> tuple[trinav.World, Callable[[], bool]]:
    """Miner: 5,000 tiles dug, 2 a frame"""
    rock = np.ones((300, 300), bool)
    rock[135:165, 135:165] = False
    world = trinav.World(trinav.Level.from_array(rock, TILE), radii=[6])
    x, y, way, dug = 150, 150, (1, 0), 0

    def play() -> bool:
        nonlocal x, y, way, dug
        wanted = dug + 2
        while dug < wanted:
            way = rng.choice([(1, 0), (-1, 0), (0, 1), (0, -1)]) if rng.random() < 0.25 else way
            x, y = min(max(x + way[0], 1), 298), min(max(y + way[1], 1), 298)
            if rock[y, x]:
                rock[y, x] = False
                world.add_floor((x * TILE, y * TILE, TILE, TILE))
                dug += 1
        return dug < 5000

    return world, play


def base_tiles(rng: random.Random) -> list[tuple[int, int, int, int]]:
    """2,000 tiles of wall, in straight runs."""
    tiles: dict[tuple[int, int], None] = {}
    while len(tiles) < 2000:
        x, y, (across, down) = (
            4 * rng.randrange(2, 46),
            4 * rng.randrange(2, 46),
            rng.choice([(1, 0), (0, 1)]),
        )
        tiles |= dict.fromkeys((x + at * across, y + at * down) for at in range(10))
    return [(x * TILE, y * TILE, TILE, TILE) for x, y in tiles][:2000]


def builder(rng: random.Random) -> tuple[trinav.World, Callable[[], bool]]:
    """Base builder: 2,000 walls, 1 a frame"""
    world, tiles = trinav.World(_field(), radii=[6]), base_tiles(rng)[::-1]
    return world, lambda: bool(world.add_obstacle(tiles.pop()) and tiles)


def tower_defence(rng: random.Random) -> tuple[trinav.World, Callable[[], bool]]:
    """Tower defence: `would_block` for all agents in each of 2,000 frames, and 200 towers"""
    world, frames = trinav.World(trinav.Level.from_array(maps.rooms(128), TILE), radii=[6]), iter(range(2000))
    goal = world.navmesh(6).random_point(rng)

    def play() -> bool:
        frame, tower = (
            next(frames),
            (TILE * rng.randrange(127), TILE * rng.randrange(127), 2 * TILE, 2 * TILE),
        )
        if not world.would_block(tower, world.positions, goal, 6) and frame % 10 == 0:
            world.add_obstacle(tower)
        return frame < 1999

    return world, play


def play_game(game: Game) -> Row:
    """It is played twice, since tracing memory slows it."""
    frames = _frames_ms(game)[1]
    gc.collect()
    tracemalloc.start()
    world = _frames_ms(game)[0]
    megabytes = tracemalloc.get_traced_memory()[0] / 1e6
    tracemalloc.stop()
    del world
    return game.__doc__, statistics.mean(frames), float(np.percentile(frames, 99)), max(frames), megabytes


def _frames_ms(game: Game) -> tuple[trinav.World, list[float]]:
    rng = random.Random(1)
    world, play = game(rng)
    mesh = world.navmesh(6)
    places = [mesh.random_point(rng) for _ in range(5 * AGENTS)]
    for place in places[:AGENTS]:
        world.add_agent(place).go_to(rng.choice(places))
    frames, goes_on = [], True
    while goes_on:
        started = time.process_time()
        goes_on = play()
        for event in world.update(1 / 60):
            event.agent.go_to(rng.choice(places))
        frames.append((time.process_time() - started) * 1000)
    return world, frames


def built_against_fixed() -> Iterator[Row]:
    """Queries among walls that were built in play, and among the same walls in a level."""
    rng = random.Random(1)
    tiles, built = base_tiles(rng), trinav.World(_field(), radii=[6])
    for tile in tiles:
        built.add_obstacle(tile)
    boxes = [shapely.box(x, y, x + width, y + height) for x, y, width, height in tiles]
    fixed = trinav.NavMesh(trinav.Level.from_polygons((0, 0, 200 * TILE, 200 * TILE), boxes), 6)
    pairs = [(fixed.random_point(rng), fixed.random_point(rng)) for _ in range(2000)]

    def query_us(mesh: trinav.NavMesh) -> float:
        return seconds(lambda: [mesh.find_path(*pair) for pair in pairs], 3) / len(pairs) * 1e6

    at_once = query_us(built.navmesh(6))
    for _ in range(600):
        built.update(1 / 60)
    yield at_once, query_us(built.navmesh(6)), query_us(fixed)


def _field() -> trinav.Level:
    return trinav.Level.from_array(np.zeros((200, 200)), TILE)


def main() -> None:
    """Prints the three tables."""
    print_table(
        ["µs, radius 6", "Add and remove a crate", "Terrain", "Open and close a door", "Dig a tile"],
        single_edits(),
    )
    print_table(
        ["Among 2,000 built walls, µs a query", "Ten seconds later", "As a level"], built_against_fixed()
    )
    header = ["With 200 agents walking", "Mean frame, ms", "99th percentile", "Worst", "MB"]
    print_table(header, map(play_game, (miner, builder, tower_defence)))


if __name__ == "__main__":
    main()
