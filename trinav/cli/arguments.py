"""The command line."""

from __future__ import annotations

import argparse
import re
from collections.abc import Callable, Sequence
from pathlib import Path

from ..version import __version__
from . import check, path, render
from .common import Answer

_POINT = "X,Y in pixels, or the name of an object"
_NAME_OPTIONS = {
    "--block": ("NAME", "a layer, class, object or property that blocks, besides the usual marks"),
    "--ignore": ("NAME", "a layer, class, object or property that does not block"),
    "--floor": ("LAYER", "a layer outside which nobody walks"),
    "--collision": ("LAYER", "a layer that blocks, in place of the usual marks"),
    "--platforms": ("NAME", "in a side view, a layer, class, object or property of one-way platforms"),
    "--ladders": ("NAME", "the same, of ladders"),
    "--hazards": ("NAME", "the same, of what must not be touched"),
}
_JUMP_OPTIONS = {
    "--speed": "how fast it runs, in pixels a second",
    "--gravity": "in pixels a second, each second",
    "--jump-speed": "how fast it leaves the ground",
    "--climb-speed": "on ladders",
    "--max-fall-speed": "it never falls faster",
    "--max-drop": "it makes no move that ends farther below its start",
    "--jump-cut": "the share of its upward speed that is kept when jump is let go",
}
_EXIT_CODES = "Exit codes: 0 all is well; 1 no path, or check found a fault; 2 an error."


def parse(arguments: Sequence[str]) -> argparse.Namespace:
    """The options, with the subcommand's function as `run`."""
    parser = argparse.ArgumentParser(
        prog="trinav", description="See a Tiled map as trinav sees it.", epilog=_EXIT_CODES
    )
    parser.add_argument("--version", action="version", version=f"trinav {__version__}")
    parser.add_argument("--json", action="store_true", help="print the answer as JSON")
    commands = parser.add_subparsers(title="commands", required=True, metavar="COMMAND")

    def command(name: str, run: Callable[[argparse.Namespace], Answer], text: str) -> argparse.ArgumentParser:
        sub = commands.add_parser(name, help=text, description=f"{text.capitalize()}.", epilog=_EXIT_CODES)
        sub.set_defaults(run=run)
        _add_shared(sub)
        return sub

    sub = command(
        "check", check.run, "show what blocks, and find what cannot be reached in a map or a folder"
    )
    add = sub.add_argument
    add("--from", dest="start", metavar="POINT", help=f"where to start: {_POINT}; in a folder, a map's name")
    add("--exits", metavar="MODULE:FUNCTION", help="for a folder, a function that reads each exit")
    _add_body(sub, "--body", "--size")

    sub = command("path", path.run, "find a path, or compare every method's")
    sub.add_argument("start", metavar="START", help=_POINT)
    sub.add_argument("goal", metavar="GOAL", help=_POINT)
    sub.add_argument("--compare", action="store_true", help="print a table of all the methods")
    _add_search(sub)
    _add_body(sub, "--body", "--size")

    sub = command("render", render.run, "draw the polygons, mesh, grid or ledges, and any path")
    add = sub.add_argument
    add("-o", "--output", type=Path, required=True, metavar="FILE", help="an .svg or a .png file")
    add("--path", nargs=2, metavar=("START", "GOAL"), help=f"draw a path; each end is {_POINT}")
    add("--hide", action="append", default=[], choices=render.PARTS, help="leave a part out; may be repeated")
    add("--size", type=int, default=1400, metavar="PIXELS", help="the picture's longer side (default: 1400)")
    _add_search(sub)
    _add_body(sub, "--body")
    # argparse takes -5,3 for an option, unless it starts with a space.
    return parser.parse_args(
        [f" {word}" if re.fullmatch(r"-[^-,]\S*,.*", word) else word for word in arguments]
    )


def _add_shared(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "map",
        type=Path,
        metavar="MAP",
        help="a .tmx, .tmj or .json map, or a .world; for check, a folder too",
    )
    for option, (metavar, text) in _NAME_OPTIONS.items():
        add(option, action="append", metavar=metavar, help=f"{text}; may be repeated")
    add("--hitbox", metavar="MODULE:FUNCTION", help="a function that gives each blocking object's shape")
    add("--project", type=Path, metavar="FILE", help="the .tiled-project file (default: the nearest)")
    add("--storey", metavar="NAME", help="the storey to load (default: the lowest)")
    add("--view", choices=("top", "side"), help="whether the map is seen from above or from the side")
    add("--scale", type=float, default=1, help="enlarge the map's coordinates by this factor")
    add("--radius", type=float, default=0, help="the agent's radius in pixels (default: 0)")
    add("--json", action="store_true", default=argparse.SUPPRESS, help="print the answer as JSON")


def _add_body(parser: argparse.ArgumentParser, *size: str) -> None:
    add = parser.add_argument_group(
        "the body in a side view (default: one that suits the tiles)"
    ).add_argument
    add(*size, metavar="WIDTH,HEIGHT", help="its box, in pixels")
    for option, text in _JUMP_OPTIONS.items():
        add(option, type=float, metavar="N", help=text)
    add("--air-jumps", type=int, metavar="N", help="how often it can jump again before it lands")


def _add_search(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--method", choices=path.METHODS, default="exact", help="how to search (default: exact)")
    add("--cell-size", type=float, metavar="PIXELS", help="the grid's cell size (default: a tile)")
    add("--partial", action="store_true", help="where there is no path, come as near as can be")
    add("--open-doors", action="store_true", help="go through doors that the map has closed")
