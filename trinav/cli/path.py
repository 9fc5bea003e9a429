"""trinav path: one method's path, or the table of them all."""

from __future__ import annotations

import argparse
import math
from typing import Any

import shapely

from .._core.arguments import Point
from ..comparison import Comparison, Outcome, compare
from ..grid import Grid
from ..ledges.ledges import Ledges
from ..level import Level
from ..mesh.data import codes
from ..mesh.navmesh import NavMesh
from ..path import Path
from .common import Answer, counted, load, number, open_floor, read_point, spelled, with_doors_shut
from .jumper import body_data, body_line, is_side_view, ledges_of

METHODS = Comparison.METHODS


def run(options: argparse.Namespace) -> Answer:
    """Finds the path."""
    is_side, level = is_side_view(options), load_for_search(options)
    start, goal = read_point(options.start, level), read_point(options.goal, level)
    if is_side:
        return jump(level, ledges_of(level, options, options.open_doors), start, goal, options)[1]
    if not options.compare:
        return describe(level, start, goal, find(level, start, goal, options), options)
    table = compare(
        level, start, goal, options.radius, cell_size=options.cell_size, record=False, partial=options.partial
    )
    answer = describe(level, start, goal, table[options.method].path, options)
    data = answer.data | {"methods": [_row(outcome) for outcome in table.values()]}
    return Answer(data, [*str(table).split("\n"), *answer.lines[: not answer.is_ok]], answer.is_ok)


def load_for_search(options: argparse.Namespace) -> Level:
    """The map, with its doors as the options have them."""
    level = load(options)
    return level if options.open_doors or options.view == "side" else with_doors_shut(level)


def find(level: Level, start: Point, goal: Point, options: argparse.Namespace) -> Path | None:
    """The path by the chosen method."""
    if options.method in codes.METHODS:
        return NavMesh(level, options.radius, wait=False).find_path(
            start, goal, options.partial, options.method
        )
    smooth = options.method == "smooth"
    grid = Grid(level, options.cell_size, options.radius)
    return grid.find_path(start, goal, options.partial, "jump" if smooth else options.method, smooth=smooth)


def describe(
    level: Level, start: Point, goal: Point, path: Path | None, options: argparse.Namespace
) -> Answer:
    """A line of figures and then the points, or else why there is no path."""
    data = {
        "start": start,
        "goal": goal,
        "method": options.method,
        "radius": options.radius,
        **_figures(path),
    }
    if path is None:
        reason = _why_not(level, start, goal, options)
        return Answer(data | {"reason": reason}, [f"No path: {reason}"], is_ok=False)
    cost = "" if math.isclose(path.cost, path.length) else f", cost {number(path.cost)}"
    heading = "Path" if path.complete else "Partial path"
    lines = [f"{heading} of length {number(path.length)}{cost}, with {counted(path.turns, 'turn')}"]
    links = path.links
    for index, point in enumerate(path.points):
        lines.append(spelled(point) + ("  (by a link)" if index - 1 in links else ""))
    return Answer(data, lines, path.complete)


def jump(
    level: Level, ledges: Ledges, start: Point, goal: Point, options: argparse.Namespace
) -> tuple[Path | None, Answer]:
    """The path in a side view, and its moves or else why there is none."""
    path = ledges.find_path(start, goal, partial=options.partial)
    moves = [] if path is None else path.moves or []
    data = {"start": start, "goal": goal, **body_data(ledges), **_figures(path)}
    data["moves"] = [move._asdict() for move in moves]
    if path is None:
        reason = f"no way leads from {spelled(start)} to {spelled(goal)}{_door_hint(level, options)}"
        for name, point in ("goal", goal), ("start", start):
            if ledges.ground_under(point) is None:
                reason = f"the {name}, {spelled(point)}, has no ground under it that the body can stand on"
        return None, Answer(data | {"reason": reason}, [f"No path: {reason}", body_line(ledges)], is_ok=False)
    lines = [
        f"{'Path' if path.complete else 'Partial path'} of {number(path.cost)} s, in {counted(len(moves), 'move')}",
        body_line(ledges),
        *[f"{kind} from {spelled(a)} to {spelled(b)}, {number(seconds)} s" for kind, a, b, seconds in moves],
    ]
    return path, Answer(data, lines, path.complete)


def _figures(path: Path | None) -> dict[str, Any]:
    names = ("points", "length", "cost", "turns")
    if path is None:
        return dict.fromkeys(names) | {"complete": False, "links": []}
    return {name: getattr(path, name) for name in names} | {
        "complete": path.complete,
        "links": sorted(path.links),
    }


def _row(outcome: Outcome) -> dict[str, Any]:
    excess = None if outcome.excess == math.inf else outcome.excess  # JSON has no infinity
    effort = {"excess": excess, "expanded": outcome.expanded, "time_ms": outcome.time_ms}
    return {"method": outcome.method, **_figures(outcome.path), **effort}


def _why_not(level: Level, start: Point, goal: Point, options: argparse.Namespace) -> str:
    for name, point in (("start", start), ("goal", goal)):
        if not shapely.intersects_xy(open_floor(level), *point):
            is_on_map = shapely.intersects_xy(shapely.box(*level.bounds), *point)
            return f"the {name}, {spelled(point)}, is {'blocked' if is_on_map else 'off the map'}"
    body = f" for radius {number(options.radius)}" if options.radius else ""
    cells = "" if options.method in codes.METHODS else " on the grid"
    return f"no way leads from {spelled(start)} to {spelled(goal)}{body}{cells}{_door_hint(level, options)}"


def _door_hint(level: Level, options: argparse.Namespace) -> str:
    has_shut_doors = not options.open_doors and not all(door.is_open for door in level.doors)
    return "; the map has closed doors, which --open-doors opens" if has_shut_doors else ""
