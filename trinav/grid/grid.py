"""Grid: paths, ranges and views over a map's tiles, or over squares of any size."""

from __future__ import annotations

import reprlib
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .. import metrics
from .._core.arguments import Point, PointLike, as_choice, as_number, as_point, as_points
from .._core.compiled import allow_interrupt, warn_if_interpreted
from ..level import Level
from ..path import Path
from ..scene.body_outline import BodyOutline, as_outline
from ..scene.query_filter import Keys, TerrainCosts, as_filter
from ..scene.scene import Scene
from .areas import costs_to_goals, costs_within, neighbours_of
from .cells.blocked import Blocked, Cell, Cells, as_cell
from .cells.raster import CLOSED
from .context import GridContext
from .search.estimate import Heuristic
from .search.move_rules import EUCLIDEAN, MANHATTAN, NONE, OCTILE, TIGHTEST
from .sliced_search import GridSearch, new_search

METHODS = ("jump", "astar", "dijkstra")
_ESTIMATES = {"manhattan": MANHATTAN, "octile": OCTILE, "euclidean": EUCLIDEAN}
_TIGHTEST = TIGHTEST
# A blocking search checks for Ctrl-C after this many steps.
_SLICE = 200_000
#: More moves than any grid is wide.
_ANY_MOVES = 2**30


class Grid:
    """Cells over a level, and the shortest paths between them. Points are pixels, and cells are (x, y) numbers.

    A cell is open where all of it is floor and its centre is `radius` from every wall. Moves keep that
    clearance and cut no corner. A thin wall along an edge stops only the moves that meet it.
    A grid has at most 33,554,432 cells.

    Args:
        level: What `load_map` or `Level.from_array` gives.
        cell_size: Gives square cells of that many pixels. Without it, the cells are the map's own tiles, or 1/128 of
            a level that has none.
        radius: Of the body that walks.
        diagonal: False allows only the four straight moves. Hexagons always have six.
        costs: Of a straight and of a diagonal move, such as (10, 14). `path.cost` then counts in these.
        entry_costs: A move costs what the entered cell does, and not the mean of its two cells.
        size: (width, height) of a body that is an upright box, in place of `radius`. On upright tiles it takes
            as many as it needs. Its cell is then the top left one, and `center` is the middle of them all.
    """

    def __init__(
        self,
        level: Level | Scene,
        cell_size: float | None = None,
        radius: float | BodyOutline = 0,
        diagonal: bool = True,
        costs: tuple[float, float] | None = None,
        *,
        entry_costs: bool = False,
        size: PointLike | None = None,
    ) -> None:
        scene = Scene.of(level)
        side = None if cell_size is None else as_number(cell_size, "cell_size", 0, False)
        outline = as_outline(radius, size)
        moves = as_costs(costs)
        warn_if_interpreted()
        self._idle: GridSearch | None = None  # the search of the last blocking query, which serves the next
        with scene.lock:
            self._context = GridContext(scene, side, outline, bool(diagonal), moves, bool(entry_costs))

    @property
    def level(self) -> Level:
        """The level that the grid was built on."""
        return self._built().scene.level

    @property
    def radius(self) -> float:
        """How far paths keep from walls. For a box, it is half the longer side."""
        outline: BodyOutline = self._built().outline
        return outline.radius

    @property
    def size(self) -> Point | None:
        """(width, height) of the body, if it is a box."""
        outline: BodyOutline = self._built().outline
        return outline.size

    @property
    def diagonal(self) -> bool:
        """Whether there are diagonal moves."""
        return self._built().diagonal

    @property
    def costs(self) -> tuple[float, float] | None:
        """Of a straight and of a diagonal move, or None if costs are in pixels."""
        return self._built().costs

    @property
    def entry_costs(self) -> bool:
        """Whether a move costs what the entered cell does."""
        return self._built().entry_costs

    @property
    def cell_size(self) -> float:
        """A square cell's side, or the lesser of a tile's width and height, in pixels."""
        return self._built().layout.cell_size

    @property
    def origin(self) -> Point:
        """The top left corner of the box around the cells, in pixels."""
        context = self._built()
        with context.lock:
            layout = context.current_layout()
            return (layout.origin_x, layout.origin_y)

    @property
    def first_cell(self) -> Cell:
        """The cell at `open[0, 0]`. It is (0, 0), unless the map is infinite or has grown up or to the left."""
        context = self._built()
        with context.lock:
            layout = context.current_layout()
            return (layout.first_x, layout.first_y)

    @property
    def open(self) -> NDArray[np.bool_]:
        """A new array in which `open[y, x]` says whether a path may use that cell now."""
        context = self._built()
        with context.lock:
            table = context.move_costs(context.usual_filter).table
            is_open: NDArray[np.bool_] = table.layout.by_tile(table.flags) & CLOSED == 0
            return is_open

    def cell_at(self, point: PointLike) -> Cell | None:
        """The cell that holds a point, be it open or closed. None outside the grid."""
        context = self._built()
        x, y = as_point(point, "point")
        with context.lock:
            cell = context.current_layout().cell_at_pixel(x, y)
            return context.layout.tile(cell) if cell >= 0 else None

    def center(self, cell: Cell) -> Point:
        """The middle of a cell, in pixels."""
        x, y = as_cell(cell, "cell")
        return self._built().layout.tile_centre(x, y)

    def corners(self, cell: Cell) -> list[Point]:
        """The four or six corners of a cell, or of all the tiles that a box takes there, in order, as a polygon."""
        x, y = self.center(cell)
        layout = self._context.layout
        return [
            (x + across * layout.span_u, y + down * layout.span_v) for across, down in layout.tiling.corners
        ]

    def neighbors(self, cell: Cell, *, terrain: TerrainCosts | None = None, opens: Keys = ()) -> list[Cell]:
        """The cells that one move leads to. A closed cell has none, and links do not count."""
        context = self._built()
        x, y = as_cell(cell, "cell")
        with context.lock:
            return neighbours_of(
                context.move_costs(as_filter(context.usual_filter, terrain, True, opens)), x, y
            )

    def contains(self, point: PointLike, *, terrain: TerrainCosts | None = None, opens: Keys = ()) -> bool:
        """Whether a point lies in an open cell."""
        context = self._built()
        x, y = as_point(point, "point")
        with context.lock:
            move_costs = context.move_costs(as_filter(context.usual_filter, terrain, True, opens))
            cell = move_costs.layout.cell_at_pixel(x, y)
            return cell >= 0 and move_costs.is_open(cell)

    def nearest(
        self, point: PointLike, *, terrain: TerrainCosts | None = None, opens: Keys = ()
    ) -> Point | None:
        """The centre of the point's own cell if that is open, or else the nearest open one. None if all are closed.

        From under an obstacle or forbidden terrain it crosses nothing else, and is None if that leaves no room.
        """
        context = self._built()
        x, y = as_point(point, "point")
        with context.lock:
            move_costs = context.move_costs(as_filter(context.usual_filter, terrain, True, opens))
            cell = move_costs.nearest((x, y))
            return move_costs.layout.centre(cell) if cell >= 0 else None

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
        blocked: Cells = None,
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
            blocked: Cells to treat as walls, as a set or as an array like `open`. The start's own is exempt.
        """
        lock = self._built().lock
        lock.acquire()  # `with` would look up and call two Python methods
        try:
            search = new_search() if self._idle is None else self._idle
            self._idle = None
            self._ask(search, start, goal, partial, method, heuristic, smooth, terrain, links, opens)
            search._blocked = self._as_blocked(blocked, False)
            path = self._finish(search)
            if heuristic is None and blocked is None:  # or it would keep the game's objects alive
                self._idle = search
            return path
        finally:
            lock.release()

    def find_nearest(
        self,
        start: PointLike,
        goals: Iterable[PointLike],
        *,
        smooth: bool = False,
        terrain: TerrainCosts | None = None,
        links: bool = True,
        opens: Keys = (),
        blocked: Cells = None,
    ) -> Path | None:
        """The path to whichever goal is the cheapest to walk to, or None if none can be reached."""
        search = new_search()
        self._ask(search, start, start, False, "jump", None, smooth, terrain, links, opens)
        search._goals, search._blocked = as_points(goals, "goals"), self._as_blocked(blocked, False)
        with self._context.lock:
            return self._finish(search)

    def reachable(
        self,
        start: PointLike,
        cost: float,
        *,
        terrain: TerrainCosts | None = None,
        links: bool = True,
        opens: Keys = (),
        blocked: Cells = None,
    ) -> dict[Cell, float]:
        """The cost of each cell that is no more than `cost` from the start's, cheapest first."""
        context = self._built()
        point, most = as_point(start, "start"), _as_limit(cost, "cost")
        query_filter = as_filter(context.usual_filter, terrain, links, opens)
        avoided = self._as_blocked(blocked, False)
        with context.lock:
            return costs_within(context, query_filter, point, most, avoided)

    def distances(
        self,
        goals: PointLike | Iterable[PointLike],
        *,
        terrain: TerrainCosts | None = None,
        links: bool = True,
        opens: Keys = (),
        blocked: Cells = None,
    ) -> NDArray[np.float64]:
        """An array like `open` of the cost from each cell to the nearest goal's, or inf where there is no way.

        The goals' own cells are exempt from `blocked`.
        """
        context = self._built()
        points = as_points(goals, "goals")
        query_filter = as_filter(context.usual_filter, terrain, links, opens)
        avoided = self._as_blocked(blocked, False)
        with context.lock:
            return costs_to_goals(context.move_costs(query_filter), query_filter.links, points, avoided)

    def field_of_view(
        self, point: PointLike, distance: float | None = None, *, moves: int | None = None
    ) -> NDArray[np.bool_]:
        """An array like `open` of the cells that can be seen from the point's, with the walls that bound the view.

        `distance` is in pixels, from centre to centre, and `moves` is a range in moves over open ground. On a grid
        of over 262,144 cells the array is read-only, which lets a small view cost no more there.
        """
        context = self._built()
        x, y = as_point(point, "point")
        most = 1e100 if distance is None else _as_limit(distance, "distance")
        most_moves = _ANY_MOVES if moves is None else int(min(_as_limit(moves, "moves"), _ANY_MOVES))
        with context.lock:
            sight = context.sight()
            layout = sight.layout
            return sight.view(
                layout.plane_x(x), layout.plane_y(y), most / layout.cell_size, most_moves, context.diagonal
            )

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
        blocked: Cells = None,
        record: bool = False,
        shared: bool = False,
    ) -> GridSearch:
        """The same query as `find_path`, to be advanced a little at a time, as a Scheduler does.

        `record=True` keeps what `explored()` gives. `shared=True` says that other searches have the same
        goal: once that pays, one search from the goal serves them all, with paths of the same cost.
        """
        search = new_search()
        self._ask(search, start, goal, partial, method, heuristic, smooth, terrain, links, opens)
        search._record = [] if record else None
        search._shared = bool(shared) and heuristic is None and blocked is None
        search._blocked = self._as_blocked(blocked, True)
        return search

    def improve(self, steps: int) -> int:
        """A grid's upkeep is paid for by its own queries, so this uses no steps."""
        return 0

    def __reduce__(self) -> tuple[Any, ...]:
        raise TypeError("a Grid cannot be pickled or copied; keep its Level, and build the grid again")

    def __repr__(self) -> str:
        context = self._built()
        with context.lock:
            layout = context.current_layout()
        cells = f"cells of {layout.cell_size:g} px" if context.tiles.is_square else "tiles"
        ways = 6 if layout.is_hexagonal else 8 if self.diagonal else 4
        return f"<Grid {layout.columns} × {layout.rows} {cells}, {ways}-way, {context.outline}>"

    def _become(self, other: Grid) -> None:
        """Takes the place of a grid with the same options, on a world's next level."""
        self._context, self._idle = other._context, None

    def _built(self) -> GridContext:
        if self._context is None:
            raise TypeError("this Grid was not built; its subclass must call super().__init__(level)")
        return self._context

    def _as_blocked(self, blocked: Cells, copy: bool) -> Blocked | None:
        if blocked is None:
            return None
        with self._context.lock:
            return Blocked(blocked, self._context.current_layout(), copy)

    def _finish(self, search: GridSearch) -> Path | None:
        # A direct way is found as the search begins, and is then spared the loop that can stop and resume.
        search._version = self._context.scene.version
        search._begin()
        while not search._done:
            search._run(_SLICE)
            if not search._done:
                allow_interrupt()
        path, search._path = search._path, None
        return path

    def _ask(
        self,
        search: GridSearch,
        start: PointLike,
        goal: PointLike,
        partial: bool,
        method: str,
        heuristic: Heuristic | str | None,
        smooth: bool,
        terrain: TerrainCosts | None,
        links: bool,
        opens: Keys,
    ) -> None:
        search._ask(self._built().scene, as_point(start, "start"), as_point(goal, "goal"))
        search._context = self._context
        search._filter = as_filter(self._context.usual_filter, terrain, links, opens)
        search._partial, search._smooth, search._shared = partial, smooth, False
        search._record = search._astar = search._flood = search._goals = search._blocked = None
        search._breaks = search._broken_at = 0
        choice = as_choice(method, "a grid's method", METHODS)
        search._jumping, search._estimate, search._heuristic = choice == 0, _TIGHTEST, None
        if heuristic is not None:
            search._estimate, search._heuristic = _as_estimate(heuristic)
        if choice == 2:
            search._estimate, search._heuristic = NONE, None


def _as_limit(number: Any, name: str) -> float:
    return 1e100 if isinstance(number, float) and number == float("inf") else as_number(number, name, 0)


def as_costs(costs: Any) -> tuple[float, float] | None:
    """The `costs` argument, checked."""
    if costs is None:
        return None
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
