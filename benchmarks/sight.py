"""Times sight and reach: `python -m benchmarks.sight [MOVINGAI_FOLDER]`.

Each call is made from Python, and gives its shapely result. The eyes are random points of the floor.
"""

import argparse
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np
import pygame

import trinav
import trinav.pygame

from . import maps
from .peers import PEERS
from .timing import mean_us, print_table, seconds

TILE, RADIUS, DT = 16, 6, 1 / 60
Point = tuple[float, float]


def each_us(ask: Callable[[Point], object], points: list[Point]) -> float:
    """The mean µs of a call for each point, in the best of three runs."""

    def job() -> None:
        for point in points:
            ask(point)

    return seconds(job, 3) / len(points) * 1e6


def query_row(name: str, blocked: maps.Blocked) -> list[object]:
    """Views, reaches and random points on one map."""
    world, rng = trinav.World(trinav.Level.from_array(blocked, TILE)), np.random.default_rng(0)
    mesh = world.navmesh()
    points = [mesh.random_point(rng) for _ in range(5000)]
    world.visible_area(points[0])
    row = [
        each_us(world.visible_area, points),
        each_us(lambda point: world.visible_area(point, 12 * TILE, point[0], 90), points),
        each_us(lambda point: mesh.random_point(rng, near=point, within=12 * TILE), points),
        each_us(partial(world.reachable_area, cost=12 * TILE), points[:200]),
    ]
    height, width = blocked.shape
    for x, y in rng.integers(0, (width, height), (blocked.size // 150, 2)).tolist():
        world.add_terrain((x * TILE, y * TILE, 4 * TILE, 4 * TILE), 3)
    return [name, *row, each_us(partial(world.reachable_area, cost=12 * TILE), points[:200])]


def frame_row(name: str, frame: Callable[[int], object], frames: int = 600) -> list[object]:
    """The mean and the worst ms of a frame."""
    times = []
    for number in range(frames):
        started = time.process_time()
        frame(number)
        times.append(1000 * (time.process_time() - started))
    return [name, float(np.mean(times)), max(times)]


def frame_rows() -> Iterator[list[object]]:
    """100 guards turn on the spot in a town that fills the screen, while a cart moves through it."""
    world = trinav.World(trinav.Level.from_array(maps.town(80)[:45], TILE), radii=[RADIUS])
    screen, rng = pygame.Surface((1280, 720)), np.random.default_rng(0)
    eyes = [world.navmesh(RADIUS).random_point(rng) for _ in range(100)]
    cart = world.add_obstacle((0, 4, 24, 16))
    world.visible_area(eyes[0])

    def frame(number: int, draws: bool) -> None:
        cart.move_to((2 * number, 4, 24, 16))
        for index, eye in enumerate(eyes):
            cone = world.visible_area(eye, 12 * TILE, 37 * index + number, 90)
            if draws:
                trinav.pygame.draw_shape(screen, cone)

    yield frame_row("100 cones", partial(frame, draws=False))
    yield frame_row("100 cones, drawn", partial(frame, draws=True))


def crowd_row() -> list[object]:
    """500 sheep wander, and 500 flee from ten wolves that wander too. The first frame, with all the orders, counts."""
    world = trinav.World(trinav.Level.from_array(maps.town(160), TILE), radii=[RADIUS])
    mesh, rng = world.navmesh(RADIUS), np.random.default_rng(0)
    wolves = [world.add_agent(mesh.random_point(rng), RADIUS, 60) for _ in range(10)]
    for wolf in wolves:
        wolf.wander(wolf.position, 400, pause=0)
    for number in range(1000):
        if number % 2:
            sheep = world.add_agent(mesh.random_point(rng), RADIUS, 80)
            sheep.wander(sheep.position, 120)
        else:
            wolf = wolves[number // 2 % 10]
            world.add_agent(mesh.random_point(rng, near=wolf.position, within=300), RADIUS, 80).flee(
                wolf, 200
            )
    return frame_row("1,000 agents wander and flee", lambda _: world.update(DT))


def main() -> None:
    """Prints the tables."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, nargs="?", help="holds den520d.map and Aurora.map")
    folder = parser.parse_args().folder
    levels = {kind: make(256, 0) for kind, make in maps.KINDS.items()}
    if folder:
        levels = {name: maps.read_movingai(folder / f"{name}.map") for name in ("den520d", "Aurora")} | levels
        if "pyastar2d" in PEERS:
            pairs = [row[:2] for row in maps.read_scenarios(folder / "den520d.map.scen")]
            print(
                f"pyastar2d on den520d: {mean_us(PEERS['pyastar2d'](levels['den520d']), pairs):.0f} µs a query"
            )
    print_table(
        ["Map", "Whole view, µs", "Cone, µs", "Random point, µs", "Reach, µs", "Reach with mud, µs"],
        (query_row(name, blocked) for name, blocked in levels.items()),
    )
    print_table(["Frame", "Mean, ms", "Worst, ms"], [*frame_rows(), crowd_row()])


if __name__ == "__main__":
    main()
