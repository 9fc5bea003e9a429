"""The body that jumps in a side view, as the options give it."""

from __future__ import annotations

import argparse
import dataclasses
from typing import Any

from .._core.arguments import Point, as_point
from ..ledges.jumping import Jumping
from ..ledges.ledges import Ledges
from ..level import Level
from ..world.world import World
from .common import number, spelled

#: The default body suits tiles of this height, and is scaled to the map's.
_TILE, _SIZE, _SPEED = 32, (12, 26), 160
_SCALED = ("gravity", "jump_speed", "climb_speed")
_JUMPING = tuple(field.name for field in dataclasses.fields(Jumping))
#: The options that a side view has no use for, with their defaults.
_FROM_ABOVE = {"radius": 0, "method": "exact", "compare": False, "cell_size": None}


def is_side_view(options: argparse.Namespace) -> bool:
    """It refuses the options of the other view."""
    is_side: bool = options.view == "side"
    for name, default in (_FROM_ABOVE if is_side else dict.fromkeys(["body", "speed", *_JUMPING])).items():
        if getattr(options, name, default) != default:
            cure = "is not for --view side, where --body gives the size" if is_side else "is for --view side"
            raise ValueError(f"--{name.replace('_', '-')} {cure}")
    return is_side


def ledges_of(level: Level, options: argparse.Namespace, opens: bool) -> Ledges:
    """With `opens`, the body goes through closed doors."""
    scale = (level.tile_size or (_TILE, _TILE))[1] / _TILE
    numbers = {name: getattr(Jumping, name) * scale for name in _SCALED}
    numbers |= {name: given for name in _JUMPING if (given := getattr(options, name)) is not None}
    size = (_SIZE[0] * scale, _SIZE[1] * scale) if options.body is None else _read_size(options.body)
    speed = _SPEED * scale if options.speed is None else options.speed
    return World(level).ledges(size, speed, Jumping(**numbers), opens=opens)


def body_data(ledges: Ledges) -> dict[str, Any]:
    """For JSON."""
    return {"size": ledges.size, "speed": ledges.speed, "jumping": dataclasses.asdict(ledges.jumping)}


def body_line(ledges: Ledges) -> str:
    """As the options that would give it."""
    jumping = ledges.jumping
    shown = [name for name in _JUMPING if name in _SCALED or getattr(jumping, name) != getattr(Jumping, name)]
    numbers = " ".join(f"--{name.replace('_', '-')} {number(getattr(jumping, name))}" for name in shown)
    height = number(jumping.jump_speed**2 / (2 * jumping.gravity))
    return f"Body: --body {spelled(ledges.size)} --speed {number(ledges.speed)} {numbers}, which jumps {height} px high"


def _read_size(text: str) -> Point:
    try:
        width, height = map(float, text.lower().replace("x", ",").split(","))
    except ValueError:
        raise ValueError(f"--body {text.strip()} is not WIDTH,HEIGHT in pixels") from None
    return as_point((width, height), "--body")
