"""Draws the pictures of methods.md with matplotlib: `python -m docs.draw_methods`."""

from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
import shapely
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure
from matplotlib.ticker import NullLocator

import trinav
from benchmarks.methods import CELL_SIZES, WORKED_EXAMPLE, sizings

FOLDER = Path(__file__).parent / "images"
# Blue and orange stay apart for colour-blind readers.
BLUE, PALE_BLUE, ORANGE, PALE_ORANGE = "#0072b2", "#d3e8f5", "#d55e00", "#f5c99b"
INK, GREY, PALE_GREY = "#30343b", "#8a9099", "#d9dce0"

LEVEL = trinav.load_map(WORKED_EXAMPLE)
ENDS = LEVEL.objects["start"].position, LEVEL.objects["goal"].position
MESH = trinav.NavMesh(LEVEL)


def panels(count: int) -> tuple[Figure, list[Axes]]:
    """A row of views of the worked example."""
    figure, row = plt.subplots(1, count, figsize=(3.7 * count, 3.35), layout="constrained")
    left, top, right, bottom = LEVEL.bounds
    obstacles = shapely.get_parts(shapely.box(*LEVEL.bounds) - LEVEL.walkable)
    for axes in row:
        axes.set(xlim=(left, right), ylim=(bottom, top), xticks=[], yticks=[], aspect=1)
        axes.add_collection(PolyCollection([each.exterior.coords for each in obstacles], color=INK, zorder=3))
        axes.plot(*zip(*ENDS, strict=True), "o", color=INK, markerfacecolor="white", zorder=6)
    return figure, list(row)


def draw_outcome(axes: Axes, title: str, outcome: trinav.Outcome, colour: str) -> None:
    """The path, under its figures."""
    axes.plot(*zip(*outcome.path, strict=True), ".-", color=colour, linewidth=2, markersize=8, zorder=5)
    figures = f"+{outcome.excess:.1%}, {outcome.turns} turn{'s' * (outcome.turns != 1)}"
    axes.set_title(f"{title}\n{figures}, {outcome.expanded:,} nodes", fontsize=10)


def draw_cells(axes: Axes, size: float, explored: list[tuple[float, float]]) -> None:
    """The grid, with its closed cells in grey and the expanded ones in orange."""
    shades = trinav.Grid(LEVEL, size).open.astype(int)
    for x, y in explored:
        shades[int(y // size), int(x // size)] = 2
    rows, columns = np.array(shades.shape) + 1
    colours = ListedColormap([GREY, "white", PALE_ORANGE])
    edges = np.arange(columns) * size, np.arange(rows) * size
    axes.pcolormesh(
        *edges,
        shades,
        cmap=colours,
        vmin=0,
        vmax=2,
        edgecolor=PALE_GREY,
        linewidth=size / 100,
        antialiased=True,
    )


def mesh_methods() -> Figure:
    """Each navmesh method's path, corridor and portals."""
    figure, row = panels(3)
    results = trinav.compare(LEVEL, *ENDS, methods=["centroid", "funnel", "exact"])
    for axes, (name, outcome) in zip(row, results.items(), strict=True):
        corridor = outcome.path.corridor
        axes.add_collection(PolyCollection(corridor.triangles, color=PALE_BLUE))
        axes.add_collection(PolyCollection(MESH.triangles, facecolor="none", edgecolor=GREY, linewidth=0.5))
        axes.add_collection(LineCollection(corridor.portals, color=BLUE, linewidth=1, linestyle="--"))
        axes.plot(*zip(*outcome.explored, strict=True), "D", color=ORANGE, markersize=4, zorder=7)
        draw_outcome(axes, f'"{name}"', outcome, BLUE)
    return figure


def grid_methods() -> Figure:
    """What each grid method expands."""
    figure, row = panels(3)
    results = trinav.compare(LEVEL, *ENDS, methods=["dijkstra", "astar", "jump"])
    for axes, (name, outcome) in zip(row, results.items(), strict=True):
        draw_cells(axes, 32, outcome.explored)
        draw_outcome(axes, f'"{name}"', outcome, ORANGE)
    return figure


def cell_sizes() -> Figure:
    """The grid path and its smoothed form, at three cell sizes."""
    figure, row = panels(3)
    for axes, size in zip(row, (64, 32, 8), strict=True):
        jump, smooth = trinav.compare(LEVEL, *ENDS, cell_size=size, methods=["jump", "smooth"]).values()
        draw_cells(axes, size, [])
        draw_outcome(axes, "", smooth, BLUE)
        draw_outcome(axes, "", jump, ORANGE)
        axes.set_title(f"{size} px cells\n+{jump.excess:.1%}, or +{smooth.excess:.1%} smoothed", fontsize=10)
    return figure


def error_and_cost() -> Figure:
    """The mean excess and the mean nodes expanded, against the cell size."""
    figure, (error, cost) = plt.subplots(1, 2, figsize=(11.1, 3.6), layout="constrained")
    _, _, excess, smoothed, dijkstra, astar, jump = zip(*sizings(), strict=True)
    error.plot(CELL_SIZES, excess, "o-", color=ORANGE, label="8-way path")
    error.plot(CELL_SIZES, smoothed, "s-", color=BLUE, label="smoothed")
    error.set(ylim=0, title="Longer than the exact path, %")
    cost.plot(CELL_SIZES, dijkstra, "^-", color=GREY, label='"dijkstra"')
    cost.plot(CELL_SIZES, astar, "s-", color=BLUE, label='"astar"')
    cost.plot(CELL_SIZES, jump, "o-", color=ORANGE, label='"jump"')
    cost.set(yscale="log", title="Nodes expanded")
    for axes in (error, cost):
        axes.set(xscale="log", xlabel="cell size, px")
        axes.set_xticks(CELL_SIZES, map(str, CELL_SIZES))
        axes.xaxis.set_minor_locator(NullLocator())
        axes.invert_xaxis()
        axes.grid(color=PALE_GREY)
        axes.legend(frameon=False)
        axes.spines[["top", "right"]].set_visible(False)
    return figure


if __name__ == "__main__":
    for draw in (mesh_methods, grid_methods, cell_sizes, error_and_cost):
        draw().savefig(
            FOLDER / f"{draw.__name__.replace('_', '-')}.png", dpi=100, metadata={"Software": None}
        )
