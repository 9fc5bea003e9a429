"""Times every public call and command, on a small map, a large one, and one of ten times that area.

python -m benchmarks.wide [--kind town] [--seed 7] [--only WORD]
"""

import argparse
import itertools
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

import trinav

from . import maps
from .loading import TILE, write_map
from .timing import print_table, seconds

os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1")
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed copy has its bytecode

SIZES = [(30, 20), (300, 300), (949, 949)]
RADIUS = 5
#: A quick call is repeated for about this many seconds.
PATIENCE = 0.1

#: The name of a row, and what measures its ms on one map.
Row = tuple[str, Callable[["Site"], float | None]]


class Site:
    """One map, with whatever the rows have needed of it so far."""

    def __init__(self, folder: Path, kind: str, seed: int, width: int, height: int) -> None:
        self.blocked = maps.KINDS[kind](width, seed)[:height]
        self.file = write_map(folder / f"{width}.tmx", self.blocked)
        self.level = trinav.load_map(self.file)
        self.rng = np.random.default_rng(seed)
        cells = maps.connected_pairs(self.blocked, 10_000, seed)
        self.pairs = ((np.array(cells) + self.rng.uniform(0.35, 0.65, (len(cells), 2, 2))) * TILE).tolist()
        self.fresh_pairs = itertools.cycle(self.pairs)
        self.starts = [start for start, _ in self.pairs[:100]]

    @cached_property
    def world(self) -> trinav.World:
        return trinav.World(self.level, radii=[RADIUS])

    @cached_property
    def mesh(self) -> trinav.NavMesh:
        return self.world.navmesh(RADIUS)

    @cached_property
    def grid(self) -> trinav.Grid:
        return self.world.grid(RADIUS)

    @cached_property
    def path(self) -> trinav.Path | None:
        return self.mesh.find_path(*self.pairs[0], partial=True)

    @cached_property
    def screen(self) -> Any:
        import pygame

        return pygame.Surface((1280, 720))

    def each(self, ask: Callable[["Site", Any, Any], object]) -> float:
        """The mean ms of `ask(site, a, b)` on new points, after one call to build what it needs."""
        ask(self, *next(self.fresh_pairs))
        count, started = 0, time.process_time()
        while (spent := time.process_time() - started) < PATIENCE:
            for a, b in itertools.islice(self.fresh_pairs, count // 4 + 1):
                ask(self, a, b)
                count += 1
        return spent / count * 1e3


def once(name: str, job: Callable[[Site], object]) -> Row:
    """A row for a job that is done one time."""
    return name, lambda site: seconds(lambda: job(site)) * 1e3


def mean(name: str, ask: Callable[[Site, Any, Any], object]) -> Row:
    """A row for a call that takes up to two points."""
    return name, lambda site: site.each(ask)


def building() -> Iterator[Row]:
    """From a file to a world."""
    yield once("load_map", lambda s: trinav.load_map(s.file))
    yield once("tiled.load_art", lambda s: trinav.tiled.load_art(s.file))
    yield once("Level.from_array", lambda s: trinav.Level.from_array(s.blocked, TILE))
    yield once("NavMesh(wait=False)", lambda s: trinav.NavMesh(s.level, RADIUS, wait=False))
    yield once("World(radii=[5]), with its index", lambda s: s.world)
    yield once("world.grid", lambda s: s.grid)
    yield once("mesh.triangles, the first time", lambda s: s.mesh.triangles)
    yield once("mesh.outline, the first time", lambda s: s.mesh.outline)
    yield once("world.line_of_sight, the first time", lambda s: s.world.line_of_sight(*s.pairs[0]))


def queries() -> Iterator[Row]:
    """The questions that change nothing."""
    for method in ("exact", "funnel", "centroid"):
        yield mean(f"mesh.find_path, {method}", lambda s, a, b, m=method: s.mesh.find_path(a, b, method=m))
    yield mean("mesh.find_path, partial", lambda s, a, b: s.mesh.find_path(a, (-50, b[1]), partial=True))
    yield mean("world.find_path", lambda s, a, b: s.world.find_path(a, b, RADIUS))
    yield mean("mesh.find_paths, 100 starts", lambda s, a, b: s.mesh.find_paths(s.starts, b))
    yield mean("mesh.find_nearest, 100 goals", lambda s, a, b: s.mesh.find_nearest(a, s.starts))
    yield mean("mesh.contains", lambda s, a, b: s.mesh.contains(a))
    yield mean("mesh.nearest", lambda s, a, b: s.mesh.nearest((a[0], b[1])))
    yield mean("mesh.raycast", lambda s, a, b: s.mesh.raycast(a, b))
    yield mean("mesh.slide", lambda s, a, b: s.mesh.slide(a, (a[0] + 20, a[1] + 10)))
    yield mean("mesh.random_point", lambda s, a, b: s.mesh.random_point(s.rng))
    yield mean("world.line_of_sight", lambda s, a, b: s.world.line_of_sight(a, b))
    yield mean(
        "world.would_block", lambda s, a, b: s.world.would_block((*a, 20, 20), s.starts[:4], b, RADIUS)
    )
    yield mean("path.point_at", lambda s, a, b: s.path.point_at(a[0]))
    yield mean("path.corridor", lambda s, a, b: s.path.corridor)
    for method in ("jump", "astar", "dijkstra"):
        yield mean(f"grid.find_path, {method}", lambda s, a, b, m=method: s.grid.find_path(a, b, method=m))
    yield mean("grid.find_path, smooth", lambda s, a, b: s.grid.find_path(a, b, smooth=True))
    yield mean("grid.find_path, partial", lambda s, a, b: s.grid.find_path(a, (-50, b[1]), partial=True))
    yield mean("grid.open", lambda s, a, b: s.grid.open)
    yield mean("compare", lambda s, a, b: trinav.compare(s.world, a, b, radius=RADIUS))
    yield mean("scheduler.request, to its end", _request)


def _request(site: Site, start: Any, goal: Any) -> None:
    scheduler = trinav.Scheduler()
    request = scheduler.request(site.mesh, start, goal)
    while not request.done:
        scheduler.update()


def crowds() -> Iterator[Row]:
    """Agents that all walk, each to a goal of its own."""
    yield mean("add_agent and remove", lambda s, a, b: s.world.add_agent(a, RADIUS).remove())
    for count in (1, 100, 1000, 10_000):
        yield f"world.update, crowd of {count:,}", lambda s, n=count: _with_crowd(s, n, _update)
    yield (
        "world.agents_near, 1,000 agents",
        lambda s: _with_crowd(s, 1000, lambda s, a, b: s.world.agents_near(a, 50)),
    )
    yield "world.positions, 1,000 agents", lambda s: _with_crowd(s, 1000, lambda s, a, b: s.world.positions)


def _update(site: Site, *_: object) -> None:
    site.world.update(1 / 60)


def _with_crowd(site: Site, count: int, ask: Callable[[Site, Any, Any], object]) -> float | None:
    if count > 2 * np.count_nonzero(~site.blocked):
        return None  # they would not fit
    world = site.world
    for start, goal in site.pairs[:count]:
        world.add_agent(start, RADIUS, speed=20).go_to(goal)
    world.scheduler.budget_ms = 1000
    world.update(1 / 60)
    while world.scheduler.pending:
        world.update(0)
    world.scheduler.budget_ms = 2
    taken = site.each(ask)
    for agent in world.agents:
        agent.remove()
    return taken


def drawing() -> Iterator[Row]:
    """A window of 1,280 × 720, which scrolls."""
    import trinav.pygame as debug

    def camera(site: Site, point: Any) -> tuple[float, float]:
        return (site.pairs[0][0][0] - 640 + point[0] % 64, site.pairs[0][0][1] - 360 + point[1] % 64)

    yield mean("draw_level", lambda s, a, b: debug.draw_level(s.screen, s.world, camera(s, a)))
    yield mean("draw_mesh", lambda s, a, b: debug.draw_mesh(s.screen, s.mesh, camera(s, a)))
    yield mean("draw_grid", lambda s, a, b: debug.draw_grid(s.screen, s.grid, camera(s, a)))
    yield mean("draw_path", lambda s, a, b: debug.draw_path(s.screen, s.path, camera(s, a)))
    yield (
        "draw_agents, 1,000 agents",
        lambda s: _with_crowd(s, 1000, lambda s, a, b: debug.draw_agents(s.screen, s.world, camera(s, a))),
    )


def edits() -> Iterator[Row]:
    """Each edit is made to two meshes and a grid."""
    yield mean("add_obstacle and remove", lambda s, a, b: s.world.add_obstacle((*a, 20, 20)).remove())
    yield mean("The same, with mesh.find_path", _after_edit(lambda s, a, b: s.mesh.find_path(a, b)))
    yield mean("The same, with grid.find_path", _after_edit(lambda s, a, b: s.grid.find_path(a, b)))
    yield mean("The same, with mesh.random_point", _after_edit(lambda s, a, b: s.mesh.random_point(s.rng)))
    yield mean("add_floor", lambda s, a, b: s.world.add_floor((a[0], b[1], 32, 32)))
    yield mean("mesh.find_path, before the index is rebuilt", lambda s, a, b: s.mesh.find_path(a, b))


def _after_edit(ask: Callable[[Site, Any, Any], object]) -> Callable[[Site, Any, Any], None]:
    def job(site: Site, a: Any, b: Any) -> None:
        crate = site.world.add_obstacle((a[0], b[1], 20, 20))
        ask(site, a, b)
        crate.remove()

    return job


def commands() -> Iterator[Row]:
    """Whole processes, Python's start included."""
    _process("-c", "import trinav.cli, game.main")
    yield "python -c pass", lambda s: _process("-c", "pass")
    yield "python -c 'import shapely'", lambda s: _process("-c", "import shapely")
    yield "python -c 'import trinav'", lambda s: _process("-c", "import trinav")
    yield "trinav check", lambda s: _command(s, "check")
    yield "trinav path", lambda s: _command(s, "path", *(f"{x},{y}" for x, y in s.pairs[0]))
    yield "trinav render, SVG", lambda s: _command(s, "render", "-o", s.file.with_suffix(".svg"))
    yield "trinav render, PNG", lambda s: _command(s, "render", "-o", s.file.with_suffix(".png"))
    yield "trinav-demo, to its first frame", lambda s: _process("-m", "game", s.file, "--frames", "1")


def _command(site: Site, name: str, *arguments: object) -> float:
    return _process("-m", "trinav", name, site.file, "--radius", RADIUS, *arguments)


def _process(*arguments: object) -> float:
    started = time.perf_counter()
    done = subprocess.run([sys.executable, *map(str, arguments)], capture_output=True, text=True)
    if done.returncode not in (0, 1) or "Traceback" in done.stderr:
        raise RuntimeError(done.stderr)
    return (time.perf_counter() - started) * 1e3


def main() -> None:
    """Prints the table."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kind", choices=maps.KINDS, default="town", help="of map")
    parser.add_argument("--seed", type=int, default=7)
    parser.add_argument("--only", default="", metavar="WORD", help="time the rows that hold this word")
    options = parser.parse_args()
    rows = itertools.chain(building(), queries(), crowds(), drawing(), edits(), commands())
    with tempfile.TemporaryDirectory() as folder:
        sites = [Site(Path(folder), options.kind, options.seed, *size) for size in SIZES]
        print_table(
            [f"ms, on a {options.kind} map, radius {RADIUS}", *(f"{w} × {h}" for w, h in SIZES)],
            ([name, *map(measure, sites)] for name, measure in rows if options.only in name),
        )


if __name__ == "__main__":
    main()
