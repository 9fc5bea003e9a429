"""trinav check --view side: the ledges that a jumping body cannot reach, or cannot leave."""

from __future__ import annotations

import argparse
from collections.abc import Sequence
from typing import Any

import shapely
from shapely.geometry.base import BaseGeometry

from .._core.arguments import Point
from ..ledges.ledges import Ledges
from ..level import Level
from .common import STARTS, Answer, load, read_point, report_lines, section, spelled
from .jumper import body_data, body_line, ledges_of

#: With no start given, the best of this many of the longest ledges is taken.
_MOST_TRIED = 8
#: The two ends of a ledge.
Ends = dict[str, Point]


def run(options: argparse.Namespace) -> Answer:
    """Checks the map, with its doors open."""
    level = load(options)
    ledges = ledges_of(level, options, opens=True)
    floors = ledges.floors()
    start, start_name = start_in(level, ledges, options.start)
    unreachable, traps = faults(ledges, [] if start is None else [start], [])
    data: dict[str, Any] = {
        "map": str(options.map),
        "bounds": level.bounds,
        **level.report.as_dict(),
        **body_data(ledges),
        "ledges": len(floors),
        "start": start,
        "unreachable": unreachable,
        "traps": traps,
        "ok": bool(floors) and not (unreachable or traps),
    }
    lines = [
        *report_lines(options.map, level, "open"),
        body_line(ledges),
        f"Ledges: {len(floors) or 'none, as the body can stand nowhere'}",
        *section(f"Ledges that cannot be reached from {start_name}", list(map(worded, unreachable))),
        *section("Ledges that cannot be left for the start again", list(map(worded, traps))),
    ]
    return Answer(data, lines, data["ok"])


def faults(ledges: Ledges, starts: Sequence[Point], exits: Sequence[Point]) -> tuple[list[Ends], list[Ends]]:
    """The ledges that no start leads to, and those that lead neither back to it nor to an exit."""
    missed = [set(ledges.unreachable(start)) for start in starts]
    unreachable = ledges.unreachable(starts[0]) if starts else ledges.floors()
    traps = dict.fromkeys(line for start in starts for line in ledges.traps(start))
    return (
        [_ends(line) for line in unreachable if all(line in each for each in missed)],
        [
            _ends(line)
            for line in traps
            if not any(ledges.find_path(_middle(ledges, line), to) for to in exits)
        ],
    )


def start_in(level: Level, ledges: Ledges, given: str | None) -> tuple[Point | None, str]:
    """The given point, or the player, or else the place from which there are the fewest faults; and its name."""
    if given is not None:
        point = ledges.ground_under(read_point(given, level))
        if point is None:
            raise ValueError(f"--from {given.strip()} has no ground under it that the body can stand on")
        return point, given.strip()
    for word in STARTS:
        for thing in (*level.objects.named(word), *level.objects.of_class(word)):
            if point := ledges.ground_under(thing.position):
                return point, thing.name or word
    longest = sorted(ledges.floors(), key=lambda line: -line.length)[:_MOST_TRIED]
    places = [place for line in longest if (place := ledges.ground_under(_middle(ledges, line)))]
    best = min(places, key=lambda at: len(ledges.unreachable(at)) + len(ledges.traps(at)), default=None)
    return best, spelled(best) if best else "anywhere"


def worded(ledge: dict[str, Any]) -> str:
    """One of `faults`, for people."""
    return f"from {spelled(ledge['from'])} to {spelled(ledge['to'])}"


def _middle(ledges: Ledges, line: BaseGeometry) -> Point:
    x, y = shapely.get_coordinates(shapely.line_interpolate_point(line, 0.5, normalized=True))[0].tolist()
    return x, y - ledges.size[1] / 2


def _ends(line: BaseGeometry) -> Ends:
    return {"from": line.coords[0], "to": line.coords[-1]}
