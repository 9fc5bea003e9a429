"""trinav render: a picture of the polygons, the mesh and the grid or the ledges, and any path."""

from __future__ import annotations

import argparse
from collections.abc import Callable, Iterator
from itertools import pairwise

import numpy as np
import shapely
from numpy.typing import NDArray

from .._core.arguments import Point
from ..geometry.parts import polygons_of
from ..geometry.picture import Area, Lines, Mark, Marker, Picture
from ..grid import Grid
from ..ledges.trail import trail_of
from ..level import Level
from ..mesh.navmesh import NavMesh
from ..path import Path
from .common import Answer, forbidden_ground, read_point
from .jumper import is_side_view, ledges_of
from .path import describe, find, jump, load_for_search

PARTS = ("mesh", "grid", "ledges", "objects")

_SIZES = range(64, 6001)
_MARGIN = 20
#: Cells smaller than this in the picture are not ruled, since the lines would hide everything else.
_SMALLEST_RULED = 4

_WALL, _FLOOR, _TERRAIN, _DOOR, _LINK = "#3a3e4e", "#f6f3ea", "#c5ddb0", "#b07038", "#9a4fc0"
_FORBIDDEN, _PLATFORM, _LADDER, _LEDGE = "#6f7f9f", "#8a8070", "#e3c078", "#009e73"
_GRID, _CLOSED, _MESH, _PATH, _OBJECT = "#efd9b4", "#e69f00", "#56a4d9", "#c4300a", "#1c2030"


def run(options: argparse.Namespace) -> Answer:
    """Writes the picture. It is written even where there is no path."""
    encode = _encoder(options.output.suffix.lower())
    if options.size not in _SIZES:
        raise ValueError(f"--size must be from {_SIZES[0]} to {_SIZES[-1]}, not {options.size}")
    is_side, level = is_side_view(options), load_for_search(options)
    ends = [read_point(end, level) for end in options.path or ()]
    ledges = ledges_of(level, options, options.open_doors) if is_side else None
    path, answer = None, Answer({}, [])
    if ends and ledges is not None:
        path, answer = jump(level, ledges, ends[0], ends[1], options)
    elif ends:
        path = find(level, ends[0], ends[1], options)
        answer = describe(level, ends[0], ends[1], path, options)
    lines = _lines_of(path)
    picture = _frame(level, options.size, options.map.name, [y for line in lines for _, y in line])
    picture.marks += _ground(level)
    if ledges is None and "grid" not in options.hide:
        picture.marks += _cells(Grid(level, options.cell_size, options.radius), picture.zoom)
    if ledges is None and "mesh" not in options.hide:
        triangles = NavMesh(level, options.radius, wait=False).triangles
        picture.marks.append(Lines("mesh", triangles[:, [0, 1, 2, 0]], _MESH))
    if ledges is not None and "ledges" not in options.hide:
        picture.marks.append(
            Lines("ledges", _steps([list(line.coords) for line in ledges.floors()]), _LEDGE, 3)
        )
    picture.marks += _features(level, "objects" not in options.hide)
    if path is not None:
        picture.marks.append(Lines("path", _steps(lines), _PATH, 3))
        picture.marks += [Marker(point, _PATH, radius=3) for point in path.points]
    picture.marks += [Marker(end, _PATH, radius=6) for end in ends]
    options.output.write_bytes(encode(picture))
    width, height = picture.size
    return Answer(
        {"output": str(options.output), "width": width, "height": height, **answer.data},
        [f"Wrote {options.output}, {width} x {height} px", *answer.lines[:1]],
        answer.is_ok,
    )


def _encoder(suffix: str) -> Callable[[Picture], bytes]:
    if suffix == ".svg":
        return Picture.svg
    if suffix != ".png":
        raise ValueError(f"the output's name must end in .svg or .png, not {suffix!r}")
    try:
        from ..pygame.picture import png
    except ModuleNotFoundError:
        raise ValueError("a PNG needs pygame: run `pip install pygame-ce`, or write an .svg file") from None
    return png


def _frame(level: Level, size: int, title: str, heights: list[float]) -> Picture:
    """It has room for a path that jumps above the map."""
    left, top, right, bottom = level.bounds
    top = min([top, *heights])
    zoom = (size - 2 * _MARGIN) / max(right - left, bottom - top)
    width, height = (round(span * zoom) + 2 * _MARGIN for span in (right - left, bottom - top))
    return Picture((width, height), (left - _MARGIN / zoom, top - _MARGIN / zoom), zoom, "white", title)


def _ground(level: Level) -> Iterator[Mark]:
    yield Area("walls", shapely.box(*level.bounds), _WALL)
    yield Area("floor", level.walkable, _FLOOR)
    if level.terrain:
        terrain = shapely.union_all([each.shape for each in level.terrain])
        yield Area("terrain", polygons_of(terrain.intersection(level.walkable)), _TERRAIN)
    if not (forbidden := forbidden_ground(level)).is_empty:
        yield Area("forbidden", polygons_of(forbidden.intersection(level.walkable)), _FORBIDDEN)
    for name, shapes, color in ("ladders", level.ladders, _LADDER), ("platforms", level.platforms, _PLATFORM):
        if shapes:
            yield Area(name, polygons_of(shapely.union_all(shapes)), color)


def _cells(grid: Grid, zoom: float) -> Iterator[Mark]:
    """The lines between open cells, and a darker line around them all."""
    if not grid._context.current_layout().is_square:
        yield from _tiles(grid, zoom)
        return
    is_open = np.pad(grid.open, 1)
    parts: list[tuple[str, np.ufunc, str]] = [("grid-edge", np.not_equal, _CLOSED)]
    if grid.cell_size * zoom >= _SMALLEST_RULED:
        parts.insert(0, ("grid", np.logical_and, _GRID))
    for name, is_drawn, color in parts:
        across = _runs(is_drawn(is_open[:-1], is_open[1:]))
        down = _runs(is_drawn(is_open[:, :-1], is_open[:, 1:]).T)[..., ::-1]
        yield Lines(name, np.concatenate([across, down]) * grid.cell_size + grid.origin, color)


def _tiles(grid: Grid, zoom: float) -> Iterator[Mark]:
    """The same for cells that are not square, side by side."""
    centres = np.reshape(
        [grid.center(cell) for cell in (np.argwhere(grid.open)[:, ::-1] + grid.first_cell).tolist()],
        (-1, 1, 1, 2),
    )
    corners = np.subtract(grid.corners((0, 0)), grid.center((0, 0)))
    sides = (centres + np.stack([corners, np.roll(corners, -1, axis=0)], axis=1)).reshape(-1, 2, 2)
    middles = np.round(sides.mean(axis=1) / grid.cell_size + 0.1234, 3)
    _, firsts, uses = np.unique(middles, axis=0, return_index=True, return_counts=True)
    if grid.cell_size * zoom >= _SMALLEST_RULED:
        yield Lines("grid", sides[firsts[uses > 1]], _GRID)
    yield Lines("grid-edge", sides[firsts[uses == 1]], _CLOSED)


def _runs(rows: NDArray[np.bool_]) -> NDArray[np.float64]:
    """The two (x, y) ends of each run of true values, in rows that have a false one added at each end."""
    return np.argwhere(rows[:, 1:] != rows[:, :-1])[:, ::-1].reshape(-1, 2, 2).astype(float)


def _features(level: Level, with_objects: bool) -> Iterator[Mark]:
    for door in level.doors:
        yield Area("door", door.shape, "#e6cdb0" if door.is_open else _DOOR)
    for link in level.links:
        yield Lines("link", np.array([[link.a, link.b]]), _LINK)
        yield from (Marker(end, _LINK) for end in (link.a, link.b))
    for thing in level.objects if with_objects else ():
        if thing.name and not thing.blocks and thing.class_name.lower() != "link":
            yield Marker(thing.position, _OBJECT, thing.name, 3)


def _lines_of(path: Path | None) -> list[list[Point]]:
    """Jumps are arcs, and links are left out."""
    if path is None:
        return []
    trail, links = trail_of(path), path.links
    lines = list(map(list, pairwise(path.points))) if trail is None else trail.lines()
    return [line for number, line in enumerate(lines) if number not in links]


def _steps(lines: list[list[Point]]) -> NDArray[np.float64]:
    return np.reshape(np.array([step for line in lines for step in pairwise(line)], float), (-1, 2, 2))
