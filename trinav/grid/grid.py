"""Grid: paths over square cells."""

from __future__ import annotations

import reprlib
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .. import metrics
from .._core.arguments import Point, PointLike, as_choice, as_number, as_point
from .._core.compiled import allow_interrupt, warn_if_interpreted
from ..level import Level
from ..path import Path
from ..scene.query_filter import Keys, TerrainCosts, as_filter
from ..scene.scene import Scene
from .astar_jps import EUCLIDEAN, MANHATTAN, NONE, OCTILE, TIGHTEST, Heuristic
from .context import GridContext
from .raster import CLOSED
from .sliced_search import GridSearch

METHODS = ("jump", "astar", "dijkstra")
_ESTIMATES = {"manhattan": MANHATTAN, "octile": OCTILE, "euclidean": EUCLIDEAN}
# A blocking search checks for Ctrl-C after this many steps.
_SLICE = 200_000


class Grid:
    """Square cells over a level, and the shortest 8-way or 4-way paths between them.

    A cell is open where all of it is floor and its centre is `radius` from every wall. Moves keep that
    clearance and cut no corner. A grid has at most 33,554,432 cells.

    Args:
        level: What `load_map` or `Level.from_array` gives.
        cell_size: In pixels. It defaults to a tile's shorter side, or to 1/128 of a level without tiles.
        radius: Of the body that walks.
        diagonal: False allows only the four straight moves.
        costs: Of a straight and of a diagonal move, such as (10, 14). `path.cost` then counts in these.
    """

    def __init__(
        self,
        level: Level | Scene,
        cell_size: float | None = None,
        radius: float = 0,
        diagonal: bool = True,
        costs: tuple[float, float] | None = None,
    ) -> None:
        scene = Scene.of(level)
        size = (
            _default_size(scene.level) if cell_size is None else as_number(cell_size, "cell_size", 0, False)
        )
        radius = as_number(radius, "radius", 0)
        steps = None if costs is None else _as_costs(costs)
        warn_if_interpreted()
        with scene.lock:
            self._context = GridContext(scene, size, radius, bool(diagonal), steps)
            scene.watch(self._context)

    @property
    def level(self) -> Level:
        """The level that the grid was built on."""
        return self._context.scene.level

    @property
    def radius(self) -> float:
        """How far paths keep from walls."""
        return self._context.radius

    @property
    def diagonal(self) -> bool:
        """Whether there are diagonal moves."""
        return self._context.diagonal

    @property
    def cell_size(self) -> float:
        """A cell's side, in pixels."""
        return self._context.layout.cell_size

    @property
    def origin(self) -> Point:
        """The top left corner of the cell `open[0, 0]`, in pixels."""
        return self._context.layout.origin

    @property
    def open(self) -> NDArray[np.bool_]:
        """A new array in which `open[y, x]` says whether a path may use that cell now."""
        with self._context.lock:
            flags = self._context.usual.filtered.flags[self._context.layout.whole.cells]
            is_open: NDArray[np.bool_] = flags & CLOSED == 0
            return is_open

    def find_path(
        self,
        start: PointLike,
        goal: PointLike,
        partial: bool = False,
        method: str = "jump",
        heuristic: Heuristic | str | None = None,
        smooth: bool = False,
        *,
        terrain: TerrainCosts | None = None,
        links: bool = True,
        opens: Keys = (),
    ) -> Path | None:
        """The cheapest path by way of cell centres, or None if an end is off the floor or there is no way.

        Args:
            start: A point. One in a closed cell joins the nearest open cell in sight.
            goal: Likewise.
            partial: Instead of None, give the path to the nearest cell that can be reached.
            method: "jump", "astar" or "dijkstra". Their paths cost the same; "jump" is the fastest.
            heuristic: A function of `trinav.metrics`, its name, or your own `f(point, goal)` in the units
                of `path.cost`. The default is the tightest that keeps the path shortest.
            smooth: Leave out the turns that a clear straight line can cut off at no higher cost.
            terrain: Other costs for terrain, by name, as in `{"swamp": 1, "water": None}`. None forbids.
            links: False keeps the path off all links.
            opens: The names of the closed doors that the path may pass, or True for all.
        """
        search = self._ask(start, goal, partial, method, heuristic, smooth, terrain, links, opens)
        with self._context.lock:
            search._run(_SLICE)
            while not search._done:
                allow_interrupt()
                search._run(_SLICE)
        return search._path

    def search(
        self,
        start: PointLike,
        goal: PointLike,
        partial: bool = False,
        method: str = "jump",
        heuristic: Heuristic | str | None = None,
        smooth: bool = False,
        *,
        terrain: TerrainCosts | None = None,
        links: bool = True,
        opens: Keys = (),
        record: bool = False,
        shared: bool = False,
    ) -> GridSearch:
        """The same query as `find_path`, to be advanced a little at a time, as a Scheduler does.

        `record=True` keeps what `explored()` gives. `shared=True` says that other searches have the same
        goal: once that pays, one search from the goal serves them all, with paths of the same cost.
        """
        search = self._ask(start, goal, partial, method, heuristic, smooth, terrain, links, opens)
        search._record = [] if record else None
        search._shared = bool(shared) and heuristic is None
        return search

    def improve(self, steps: int) -> int:
        """A grid has no index to build, so this uses no steps."""
        return 0

    def __reduce__(self) -> tuple[Any, ...]:
        raise TypeError("a Grid cannot be pickled or copied; keep its Level, and build the grid again")

    def __repr__(self) -> str:
        layout = self._context.layout
        return (
            f"<Grid {layout.width - 2} × {layout.height - 2} cells of {layout.cell_size:g} px, "
            f"{8 if self.diagonal else 4}-way, radius {self.radius:g}>"
        )

    def _ask(
        self,
        start: PointLike,
        goal: PointLike,
        partial: bool,
        method: str,
        heuristic: Heuristic | str | None,
        smooth: bool,
        terrain: TerrainCosts | None,
        links: bool,
        opens: Keys,
    ) -> GridSearch:
        if self._context is None:
            raise TypeError("this Grid was not built; its subclass must call super().__init__(level)")
        search = GridSearch.__new__(GridSearch)
        search._ask(self._context.scene, as_point(start, "start"), as_point(goal, "goal"))
        search._context = self._context
        search._filter = as_filter(self._context.usual_filter, terrain, links, opens)
        search._partial, search._smooth, search._shared = partial, smooth, False
        search._record = search._astar = search._flood = None
        search._jumping = as_choice(method, "a grid's method", METHODS) == 0
        search._estimate, search._heuristic = (
            (TIGHTEST, None) if heuristic is None else _as_estimate(heuristic)
        )
        if method == "dijkstra":
            search._estimate, search._heuristic = NONE, None
        return search


def _default_size(level: Level) -> float:
    left, top, right, bottom = level.bounds
    return float(min(level.tile_size)) if level.tile_size else max(right - left, bottom - top) / 128


def _as_costs(costs: Any) -> tuple[float, float]:
    try:
        straight, diagonal = costs
    except (TypeError, ValueError):
        raise TypeError(
            f"costs must be (straight, diagonal), such as (10, 14), not {reprlib.repr(costs)}"
        ) from None
    return as_number(straight, "a straight step's cost", 0, False), as_number(
        diagonal, "a diagonal step's cost", 0, False
    )


def _as_estimate(heuristic: Any) -> tuple[int, Heuristic | None]:
    """A built-in estimate, which is scaled to the moves' costs, or else the user's function."""
    for name, estimate in _ESTIMATES.items():
        if heuristic is getattr(metrics, name) or (isinstance(heuristic, str) and heuristic == name):
            return estimate, None
    if not callable(heuristic):
        raise (ValueError if isinstance(heuristic, str) else TypeError)(
            f'heuristic must be "manhattan", "octile", "euclidean" or a function of two points, '
            f"not {reprlib.repr(heuristic)}"
        )
    return NONE, heuristic
