"""Rows for the way from a file to a world, and for the commands."""

import os
import subprocess
import sys
import time
from collections.abc import Iterator

import shapely

import trinav

from ..loading import TILE
from .site import RADIUS, Row, Site, Timing, mean, once, using


def loading() -> Iterator[Row]:
    """From a file to a world."""
    yield once("load_map", lambda s: trinav.load_map(s.file))
    yield once("load_map, removable walls", lambda s: trinav.load_map(s.file, removable=["Collision"]))
    yield once("load_art", lambda s: trinav.tiled.load_art(s.file))
    yield once("Level.from_array", lambda s: trinav.Level.from_array(s.blocked, TILE))
    yield once("Level.from_polygons, 100 discs", _from_polygons)
    yield once("NavMesh, wait=False", lambda s: trinav.NavMesh(s.level, RADIUS, wait=False))
    yield once("NavMesh", lambda s: trinav.NavMesh(s.level, RADIUS))
    yield using(
        "NavMesh.improve, 4,000 steps",
        lambda s: trinav.NavMesh(s.level, RADIUS, wait=False),
        lambda mesh, a, b: mesh.improve(4000),
    )
    yield once("Grid", lambda s: trinav.Grid(s.level, radius=RADIUS))
    yield once("World", lambda s: trinav.World(s.level))
    yield mean("World.navmesh", lambda s, a, b: s.world.navmesh(RADIUS))
    yield mean("World.grid, Grid.improve", lambda s, a, b: s.world.grid(RADIUS).improve(4000))
    yield mean("Terrain, Link", lambda s, a, b: (trinav.Terrain((*a, 32, 32)), trinav.Link(a, b)))
    yield mean("Report.as_dict", lambda s, a, b: s.level.report.as_dict())
    yield using(
        "level.objects.get, level.objects.named, level.objects.of_class",
        lambda s: s.level.objects,
        lambda objects, a, b: (objects.get("player"), objects.named("mud"), objects.of_class("link")),
    )
    yield using(
        "ArtLayer.within",
        lambda s: trinav.tiled.load_art(s.file).layers[0],
        lambda layer, a, b: layer.within((*a, a[0] + 1280, a[1] + 720)),
    )


def _from_polygons(site: Site) -> trinav.Level:
    return trinav.Level.from_polygons(site.level.walkable, shapely.buffer(shapely.points(site.starts), 9))


def commands() -> Iterator[Row]:
    """Whole processes, Python's start included."""
    yield "python -c pass", lambda s: _process("-c", "pass")
    yield "python -c 'import shapely'", lambda s: _process("-c", "import shapely")
    yield "python -c 'import trinav'", lambda s: _process("-c", "import trinav")
    yield "trinav check", lambda s: _command(s, "check")
    yield "trinav path", lambda s: _command(s, "path", *(f"{x},{y}" for x, y in s.pairs[0]))
    yield "trinav render, SVG", lambda s: _command(s, "render", "-o", s.file.with_suffix(".svg"))
    yield "trinav render, PNG", lambda s: _command(s, "render", "-o", s.file.with_suffix(".png"))
    yield "trinav-demo, to its first frame", lambda s: _process("-m", "game", s.file, "--frames", "1")


def _command(site: Site, name: str, *arguments: object) -> Timing | None:
    if site.state == "edited":
        return None
    return _process("-m", "trinav", name, site.file, "--radius", RADIUS, *arguments)


def _process(*arguments: object) -> Timing:
    """The quicker of two runs, as the first may have to write the bytecode that an installed copy has."""
    settings = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    times = []
    for _ in range(2):
        started = time.perf_counter()
        done = subprocess.run([sys.executable, *map(str, arguments)], capture_output=True, env=settings)
        times.append(time.perf_counter() - started)
        if done.returncode not in (0, 1) or b"Traceback" in done.stderr:
            raise RuntimeError(done.stderr.decode())
    return Timing(min(times) * 1e3)
