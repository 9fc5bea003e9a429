"""compare: one query, put to every method, with the answers side by side."""

from __future__ import annotations

import math
import time
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, ClassVar, Protocol, runtime_checkable

from ._core.arguments import Point, PointLike, as_number, as_point
from .grid import Grid
from .level import Level
from .mesh.data import codes
from .mesh.navmesh import NavMesh
from .path import Path
from .scene.body_outline import as_outline
from .scheduling.pathfinder import Pathfinder

_MESH_METHODS = codes.METHODS
_GRID_METHODS = ("jump", "astar", "dijkstra", "smooth")
# Ctrl-C is noticed after this many steps.
_SLICE = 100_000


@runtime_checkable
class _World(Protocol):
    def navmesh(self, radius: Any) -> NavMesh: ...

    def grid(self, radius: Any, cell_size: float | None) -> Grid: ...


@dataclass(frozen=True)
class Outcome:
    """What one method gave. Where it found no path, `length`, `cost`, `excess` and `turns` are None."""

    method: str
    path: Path | None
    length: float | None
    cost: float | None
    #: How much more the path costs than the exact method's, as a fraction: 0.05 is 5% more.
    excess: float | None
    turns: int | None
    #: How many nodes the search expanded: corners, triangles or cells.
    expanded: int
    time_ms: float
    #: Where those nodes lie, in the order of their expansion.
    explored: list[Point] = field(repr=False)


class Comparison(dict[str, Outcome]):
    """Each method's `Outcome`, by the method's name. It prints as a table."""

    #: The navmesh's three methods, the grid's three, and "smooth", which is "jump" with `smooth=True`.
    METHODS: ClassVar[tuple[str, ...]] = _MESH_METHODS + _GRID_METHODS

    def __repr__(self) -> str:
        rows = [("method", "length", "cost", "excess", "turns", "expanded", "time, ms")]
        for each in self.values():
            if each.path is None:
                found = ("no path", "", "", "")
            else:
                excess = "" if each.excess is None else f"{each.excess:z.2%}"
                found = (f"{each.length:.6g}", f"{each.cost:.6g}", excess, str(each.turns))
            rows.append((each.method, *found, f"{each.expanded:,}", f"{each.time_ms:.3f}"))
        columns = list(zip(*rows, strict=True))
        if all(each.cost == each.length for each in self.values()):
            del columns[2]
        widths = [max(map(len, column)) for column in columns]
        return "\n".join(
            "  ".join([name.ljust(widths[0]), *map(str.rjust, figures, widths[1:])])
            for name, *figures in zip(*columns, strict=True)
        )


def compare(
    level: Level | _World,
    start: PointLike,
    goal: PointLike,
    radius: float = 0,
    *,
    size: PointLike = None,
    cell_size: float | None = None,
    methods: Iterable[str] = Comparison.METHODS,
    record: bool = True,
    **options: Any,
) -> Comparison:
    """Finds the path with each method, and measures each against the exact one.

    Args:
        level: A Level, or a World, whose own meshes and grids are used, with their edits. For a level, the
            last two of each that were built are kept, so that a call in every frame builds nothing.
        start: A point.
        goal: A point.
        radius: Of the body that walks.
        size: Of a box that walks, in place of a radius.
        cell_size: Of the grid. Without it, the cells are the map's tiles.
        methods: Some of `Comparison.METHODS`, in the order wanted.
        record: False leaves `explored` empty, which is quicker.
        options: `partial`, `terrain`, `links` and `opens`, as for `find_path`.
    """
    if not isinstance(level, Level | _World):
        raise TypeError(f"level must be a trinav.Level or a trinav.World, not {type(level).__name__}")
    names = list(methods) if isinstance(methods, Iterable) and not isinstance(methods, str) else [methods]
    for name in names:
        if name not in Comparison.METHODS:
            raise ValueError(f"there is no method {name!r}; the methods are: {', '.join(Comparison.METHODS)}")
    if unknown := options.keys() - {"partial", "terrain", "links", "opens"}:
        raise TypeError(f"compare() has no option {min(unknown)!r}; to choose methods, pass methods=[...]")
    ends = as_point(start, "start"), as_point(goal, "goal")
    body = as_outline(radius, size)
    side = None if cell_size is None else as_number(cell_size, "cell_size", 0, False)
    mesh = _mesh_of(level, body) if isinstance(level, Level) else level.navmesh(body)
    shortest = mesh.find_path(*ends, **options)
    comparison = Comparison()
    for name in names:
        finder: Pathfinder = mesh
        if name in _GRID_METHODS:
            finder = _grid_of(level, side, body) if isinstance(level, Level) else level.grid(body, side)
        choice: dict[str, Any] = {"smooth": True} if name == "smooth" else {"method": name}
        comparison[name] = _measure(name, finder, ends, options | choice, record, shortest)
    return comparison


_mesh_of = lru_cache(maxsize=2)(NavMesh)
_grid_of = lru_cache(maxsize=2)(Grid)


def _measure(
    name: str,
    finder: Pathfinder,
    ends: tuple[Point, Point],
    options: dict[str, Any],
    record: bool,
    shortest: Path | None,
) -> Outcome:
    # The search that counts nodes also warms the caches, so that the order of the methods does not affect the times.
    search = finder.search(*ends, record=record, **options)
    while not search.done:
        search.advance(_SLICE)
    started = time.perf_counter()
    path = finder.find_path(*ends, **options)
    effort = search.expanded, (time.perf_counter() - started) * 1000, search.explored()
    if path is None:
        return Outcome(name, None, None, None, None, None, *effort)
    return Outcome(name, path, path.length, path.cost, _excess(path, shortest), path.turns, *effort)


def _excess(path: Path, shortest: Path | None) -> float | None:
    if shortest is None:
        return None
    if math.isclose(path.cost, shortest.cost, rel_tol=1e-12):
        return 0.0
    return path.cost / shortest.cost - 1 if shortest.cost else math.inf
