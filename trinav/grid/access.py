"""What agents that step use of a grid, besides its public methods. The caller holds the world's lock."""

from __future__ import annotations

from typing import Any

from .._core.arguments import Point
from ..path import Path
from .context import GridContext
from .grid import Grid
from .search.route import Route
from .sliced_search import GridSearch


def context_of(grid: Grid) -> GridContext:
    """It is another after a change of level."""
    return grid._context


def route_of(path: Path) -> Route:
    """Of a path that a grid has just found, and whose `cells` nobody has read."""
    route: Route = path._route
    return route


def search_nearest(grid: Grid, start: Point, goals: list[Point], options: dict[str, Any]) -> GridSearch:
    """The same query as `Grid.find_nearest`, to be advanced a little at a time."""
    search = grid.search(start, start, **{**options, "partial": False})
    search._goals = goals
    return search
