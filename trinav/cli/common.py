"""What the subcommands share: their answer, their map, and points as users write them."""

from __future__ import annotations

import argparse
import dataclasses
import itertools
import math
import pkgutil
import re
import sys
import warnings
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from .._core.arguments import Point, as_point
from ..errors import MapWarning
from ..geometry.parts import polygons_of
from ..geometry.picture import printable
from ..level import Level
from ..tiled import load_map

#: A check starts from the first object that has one of these as its name or class.
STARTS = ("player", "start", "spawn")
#: How many entries of a list are printed. JSON has them all.
_MOST_SHOWN = 15


class Answer(NamedTuple):
    """One result, for programs and for people."""

    data: dict[str, Any]
    lines: list[str]
    is_ok: bool = True


def load(options: argparse.Namespace) -> Level:
    """The map that the options name. Its warnings go to stderr."""
    with warnings.catch_warnings(action="ignore", category=MapWarning):
        level = load_map(
            options.map,
            options.collision,
            options.scale,
            block=options.block,
            ignore=options.ignore,
            floor=options.floor,
            hitbox=named_function(options.hitbox, "--hitbox"),
            project=options.project,
            storey=options.storey,
            view=options.view,
            platforms=options.platforms,
            ladders=options.ladders,
            hazards=options.hazards,
        )
    for message in level.report.warnings:
        print_problem(f"warning: {options.map}: {message}")
    return level


def named_function(name: str | None, option: str) -> Callable[..., Any] | None:
    """The function that "module:function" names. The module may be in the working folder."""
    if name is None:
        return None
    sys.path.append("")
    try:
        function: Callable[..., Any] = pkgutil.resolve_name(name)
    except (ImportError, AttributeError, ValueError) as error:
        raise ValueError(f"{option} {name} names no function ({error}); write MODULE:FUNCTION") from None
    finally:
        sys.path.remove("")
    if not callable(function):
        raise ValueError(f"{option} {name} names no function; write MODULE:FUNCTION")
    return function


def print_problem(message: str) -> None:
    """Prints one line to stderr, with the command's options in place of `load_map`'s arguments."""
    print(f"trinav: {printable(_with_options(' '.join(message.split())))}", file=sys.stderr)


def _with_options(message: str) -> str:
    message = re.sub(r"(\w+)=\[\.\.\.\]", r"--\1 NAME", message)
    return re.sub(r'view="(\w+)"', r"--view \1", message).replace("project=", "--project FILE")


def report_lines(file: Path, level: Level, word: str) -> list[str]:
    """The map's size and the share of it that is floor, which `word` describes, and then its report."""
    left, top, right, bottom = level.bounds
    share = open_floor(level).area / ((right - left) * (bottom - top))
    return [
        f"{file}: {number(right - left)} x {number(bottom - top)} px, {share:.0%} {word}",
        *_with_options(str(dataclasses.replace(level.report, warnings=()))).split("\n"),
    ]


def section(heading: str, entries: Sequence[str]) -> list[str]:
    """A list under a heading that counts it."""
    lines = [f"{heading}: {len(entries) or 'none'}", *(f"  {entry}" for entry in entries[:_MOST_SHOWN])]
    if rest := entries[_MOST_SHOWN:]:
        lines.append(f"  and {counted(len(rest), 'other')}, which --json lists")
    return lines


def with_doors_shut(level: Level) -> Level:
    """The level as a World first has it: its closed doors are walls."""
    shut = [door.shape for door in level.doors if not door.is_open]
    if not shut:
        return level
    return Level(
        polygons_of(level.walkable.difference(shapely.union_all(shut))),
        bounds=level.bounds,
        tile_size=level.tile_size,
        terrain=level.terrain,
        links=level.links,
        doors=level.doors,
        objects=level.objects,
    )


def open_floor(level: Level) -> BaseGeometry:
    """The floor less what is forbidden, such as a river."""
    forbidden = forbidden_ground(level)
    return level.walkable if forbidden.is_empty else polygons_of(level.walkable.difference(forbidden))


def forbidden_ground(level: Level) -> BaseGeometry:
    """Where the topmost terrain is forbidden."""
    ground: BaseGeometry = shapely.Polygon()
    for is_forbidden, run in itertools.groupby(level.terrain, lambda terrain: terrain.cost == math.inf):
        if is_forbidden or not ground.is_empty:
            area = shapely.union_all([terrain.shape for terrain in run])
            ground = polygons_of(ground.union(area) if is_forbidden else ground.difference(area))
    return ground


def read_point(text: str, level: Level) -> Point:
    """The point that "X,Y" or an object's name stands for."""
    try:
        x, y = map(float, text.strip(" ()").split(","))
    except ValueError:
        if text.strip() and (thing := level.objects.get(text)):
            return thing.position
        names = list(dict.fromkeys(thing.name for thing in level.objects if thing.name))
        listed = ", ".join(names[:20]) + (", ..." if names[20:] else "")
        raise ValueError(
            f'"{text.strip()}" is neither X,Y nor the name of an object; the map has: {listed or "no names"}'
        ) from None
    return as_point((x, y), f"the point {text.strip()}")


def number(value: float) -> str:
    """A coordinate or a length, with no more digits than are of use."""
    return f"{value + 0:.3g}" if 0 < abs(value) < 1 else f"{value + 0:.2f}".rstrip("0").rstrip(".")


def spelled(point: Point) -> str:
    """A point as the command takes it."""
    return ",".join(map(number, point))


def counted(count: int, noun: str) -> str:
    """Such as "1 turn" or "2,000 turns"."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
