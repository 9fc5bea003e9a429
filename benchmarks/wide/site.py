"""Site: one map in one state, and the ways to time a call on it."""

import itertools
import time
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import shapely

import trinav

from .. import maps
from ..loading import TILE, write_map
from ..timing import figure, seconds

RADIUS = 5
FRAME_MS = 16
KINDS = {"fields": maps.fields, "mine": maps.mine, "hexagons": maps.fields, **maps.KINDS}
STATES = ["plain", "terrain", "edited"]
HEXAGONAL = f'"hexagonal" staggeraxis="y" staggerindex="odd" hexsidelength="{TILE // 2}"'

#: What is timed: it takes a site and two points.
Ask = Callable[["Site", Any, Any], object]


class Timing(NamedTuple):
    """In ms."""

    mean: float
    worst: float = 0

    def __str__(self) -> str:
        is_late = self.worst > max(FRAME_MS, 2 * self.mean)
        return figure(self.mean) + (f" ({figure(self.worst)})" if is_late else "")


#: A row's name, which holds each call that it times as the reference spells it, and what measures it on one site.
Row = tuple[str, Callable[["Site"], Timing | None]]


class Site:
    """It builds whatever the rows need of it when they first do."""

    def __init__(self, folder: Path, kind: str, size: int, state: str, seed: int, patience: float) -> None:
        self.state, self.patience = state, patience
        self.rng = np.random.default_rng(seed)
        self.blocked = KINDS[kind](size, seed)
        cells = np.array(maps.connected_pairs(self.blocked, 10_000, seed))
        places = cells + self.rng.uniform(0.4, 0.6, cells.shape)
        if kind == "hexagons":
            places += np.stack([cells[..., 1] % 2 / 2, -cells[..., 1] / 4], axis=-1)
        self.pairs = (places * TILE).tolist()
        self.fresh_pairs = itertools.cycle(self.pairs)
        self.starts = [start for start, _ in self.pairs[:100]]
        self.file = write_map(folder / f"{size}{state}.tmx", self.blocked)
        text = self.file.read_text().replace("</map>", f"{self._features() * (state == 'terrain')}</map>")
        self.file.write_text(text.replace('"orthogonal"', HEXAGONAL) if kind == "hexagons" else text)
        self.level = trinav.load_map(self.file)

    @cached_property
    def world(self) -> trinav.World:
        world = trinav.World(self.level, radii=[RADIUS])
        if self.state == "edited":
            self._edit(world, 1000)
        return world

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

    def once(self, job: Callable[["Site"], object]) -> Timing:
        """Times one call."""
        return Timing(seconds(lambda: job(self)) * 1e3)

    def each(self, ask: Ask) -> Timing:
        """Times calls on new points. The first may build what the others need, so it is left out of the mean."""
        self.world  # noqa: B018
        worst = seconds(lambda: ask(self, *next(self.fresh_pairs)))
        while self.mesh.improve(1_000_000):  # as spare budget would, so that a row owes nothing to the last
            pass
        count, spent = 0, 0.0
        while not count or spent < self.patience:
            # Quick calls are timed in batches, as reading the clock takes longer than they do.
            batch = max(min(int(1e-3 * count / spent), count), 1) if spent else 1
            started = time.process_time()
            for a, b in itertools.islice(self.fresh_pairs, batch):
                ask(self, a, b)
            taken = time.process_time() - started
            count, spent, worst = count + batch, spent + taken, max(worst, taken)
        return Timing(spent / count * 1e3, worst * 1e3)

    def _blob(self, centre: Any, tiles: float) -> Any:
        turns = np.arange(7) * 2 * np.pi / 7 + self.rng.random()
        rays = np.column_stack([np.cos(turns), np.sin(turns)]) * self.rng.uniform(0.6, 1, (7, 1))
        return shapely.Polygon(centre + rays * tiles * TILE)

    def _features(self) -> str:
        """A Tiled layer with mud and paving on about a quarter of the map, and a link for each 2,000 tiles."""
        objects = []
        for centre, _ in itertools.islice(self.fresh_pairs, self.blocked.size // 200):
            name, cost = ("mud", 3) if self.rng.random() < 0.7 else ("paving", 0.6)
            points = " ".join(f"{x:.1f},{y:.1f}" for x, y in self._blob(centre, 5).exterior.coords[:-1])
            costs = f'<properties><property name="cost" type="float" value="{cost}"/></properties>'
            objects.append(f'<object name="{name}" x="0" y="0">{costs}<polygon points="{points}"/></object>')
        for a, b in itertools.islice(self.fresh_pairs, 1 + self.blocked.size // 2000):
            line = f'<polyline points="{a[0]},{a[1]} {b[0]},{b[1]}"/>'
            objects.append(f'<object class="link" x="0" y="0">{line}</object>')
        return f'<objectgroup name="Features">{"".join(objects)}</objectgroup>'

    def _edit(self, world: trinav.World, count: int) -> None:
        """One edit and one query of each kind in a frame. What stands at the end fills a small share of the map."""
        grid, standing = world.grid(RADIUS), []
        edits = [
            lambda a, b: world.add_obstacle((a[0] + 8, a[1] + 8, 14, 14)),
            lambda a, b: world.add_obstacle(self._blob(a, 1)),
            lambda a, b: world.add_terrain(self._blob(a, 3), 3, "mud"),
            lambda a, b: world.add_door((*a, 4, 32)),
            lambda a, b: world.add_link(a, b, 20 * TILE),
            lambda a, b: world.add_floor((a[0], b[1], TILE, TILE)),
        ]
        for a, b in itertools.islice(self.fresh_pairs, count):
            if len(standing) > self.blocked.size // 200:
                standing.pop(self.rng.integers(len(standing))).remove()
            elif handle := edits[self.rng.choice(6, p=[0.3, 0.25, 0.2, 0.1, 0.05, 0.1])](a, b):
                standing.append(handle)
            world.navmesh(RADIUS).contains(a)
            grid.contains(a)
            world.update(1 / 60)


def once(name: str, job: Callable[[Site], object]) -> Row:
    """A row for a job that is done one time."""
    return name, lambda site: site.once(job)


def mean(name: str, ask: Ask) -> Row:
    """A row for a call that takes up to two points."""
    return name, lambda site: site.each(ask)


def using(name: str, make: Callable[[Site], Any], ask: Callable[[Any, Any, Any], object]) -> Row:
    """A row for `ask(thing, a, b)`. The making of the thing is not timed, and it is removed afterwards if it can be."""

    def measure(site: Site) -> Timing:
        thing = make(site)
        timing = site.each(lambda _, a, b: ask(thing, a, b))
        if isinstance(thing, trinav.Obstacle | trinav.TerrainArea | trinav.Door | trinav.Link | trinav.Agent):
            thing.remove()
        return timing

    return name, measure
