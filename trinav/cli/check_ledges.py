"""trinav check --view side: the ledges that a jumping body cannot reach, or cannot leave."""

from __future__ import annotations

import argparse
import dataclasses
from typing import Any

import shapely
from shapely.geometry.base import BaseGeometry

from .._core.arguments import Point, as_point
from ..ledges.jumping import Jumping
from ..ledges.ledges import Ledges
from ..level import Level
from ..world.world import World
from .common import STARTS, Answer, load, number, read_point, report_lines, section, spelled

#: The default body suits tiles of this height, and is scaled to the map's.
_TILE, _SIZE, _SPEED = 32, (12, 26), 160
_SCALED = ("gravity", "jump_speed", "climb_speed")
#: With no start given, the best of this many of the longest ledges is taken.
_MOST_TRIED = 8


def run(options: argparse.Namespace) -> Answer:
    """Checks the map, with its doors open."""
    level = load(options)
    ledges = _ledges(level, options)
    floors = ledges.floors()
    start, start_name = _start(level, ledges, floors, options.start)
    unreachable, traps = (floors, []) if start is None else (ledges.unreachable(start), ledges.traps(start))
    jumping = ledges.jumping
    data: dict[str, Any] = {
        "map": str(options.map),
        "bounds": level.bounds,
        **level.report.as_dict(),
        "size": ledges.size,
        "speed": ledges.speed,
        "jumping": dataclasses.asdict(jumping),
        "ledges": len(floors),
        "start": start,
        "unreachable": list(map(_ends, unreachable)),
        "traps": list(map(_ends, traps)),
        "ok": bool(floors) and not (unreachable or traps),
    }
    numbers = " ".join(f"--{name.replace('_', '-')} {number(getattr(jumping, name))}" for name in _SCALED)
    height = number(jumping.jump_speed**2 / (2 * jumping.gravity))
    lines = [
        *report_lines(options.map, level, "open"),
        f"Body: --size {spelled(ledges.size)} --speed {number(ledges.speed)} {numbers}, which jumps {height} px high",
        f"Ledges: {len(floors) or 'none, as the body can stand nowhere'}",
        *section(f"Ledges that cannot be reached from {start_name}", _worded(data["unreachable"])),
        *section("Ledges that cannot be left for the start again", _worded(data["traps"])),
    ]
    return Answer(data, lines, data["ok"])


def _ledges(level: Level, options: argparse.Namespace) -> Ledges:
    scale = (level.tile_size or (_TILE, _TILE))[1] / _TILE
    usual = {name: getattr(Jumping, name) * scale for name in _SCALED} | {"speed": _SPEED * scale}
    numbers = {name: usual[name] if (given := getattr(options, name)) is None else given for name in usual}
    speed = numbers.pop("speed")
    size = (_SIZE[0] * scale, _SIZE[1] * scale) if options.size is None else _read_size(options.size)
    return World(level).ledges(size, speed, Jumping(**numbers, air_jumps=options.air_jumps or 0), opens=True)


def _read_size(text: str) -> Point:
    try:
        width, height = map(float, text.lower().replace("x", ",").split(","))
    except ValueError:
        raise ValueError(f"--size {text.strip()} is not WIDTH,HEIGHT in pixels") from None
    return as_point((width, height), "--size")


def _start(
    level: Level, ledges: Ledges, floors: list[BaseGeometry], given: str | None
) -> tuple[Point | None, str]:
    if given is not None:
        point = ledges.ground_under(read_point(given, level))
        if point is None:
            raise ValueError(f"--from {given.strip()} has no ground under it that the body can stand on")
        return point, given.strip()
    for word in STARTS:
        for thing in (*level.objects.named(word), *level.objects.of_class(word)):
            if point := ledges.ground_under(thing.position):
                return point, thing.name or word
    longest = sorted(floors, key=lambda line: -line.length)[:_MOST_TRIED]
    middles = (
        shapely.get_coordinates(shapely.line_interpolate_point(longest, 0.5, normalized=True))
        if longest
        else ()
    )
    places = [place for x, y in middles if (place := ledges.ground_under((x, y - ledges.size[1] / 2)))]
    best = min(places, key=lambda at: len(ledges.unreachable(at)) + len(ledges.traps(at)), default=None)
    return best, spelled(best) if best else "anywhere"


def _ends(line: BaseGeometry) -> dict[str, Point]:
    return {"from": line.coords[0], "to": line.coords[-1]}


def _worded(ledges: list[dict[str, Point]]) -> list[str]:
    return [f"from {spelled(each['from'])} to {spelled(each['to'])}" for each in ledges]
