"""Jumping: the numbers by which a body rises, falls and climbs."""

from __future__ import annotations

import operator
import reprlib
from dataclasses import dataclass

from .._core.arguments import Point, PointLike, as_number
from ..scene.body_outline import as_outline

#: Each one multiplies the moves that there are to try.
MOST_AIR_JUMPS = 8


@dataclass(frozen=True)
class Jumping:
    """How a body moves in a side view, in pixels and seconds. Down is +y, and all of these are positive.

    Attributes:
        gravity: How much faster it falls each second.
        jump_speed: How fast it leaves the ground. It rises `jump_speed ** 2 / (2 * gravity)`. With 0, it cannot jump.
        climb_speed: On ladders. With 0, it cannot climb.
        air_jumps: How often it can jump again before it lands.
        max_fall_speed: It never falls faster.
        max_drop: It plans no move that ends farther below its start.
        jump_cut: The share of its upward speed that is kept when jump is let go. With None, all jumps are alike.
    """

    gravity: float = 1500
    jump_speed: float = 570
    climb_speed: float = 100
    air_jumps: int = 0
    max_fall_speed: float | None = None
    max_drop: float | None = None
    jump_cut: float | None = None

    def __post_init__(self) -> None:
        for name in "gravity", "jump_speed", "climb_speed", "max_fall_speed", "max_drop", "jump_cut":
            value = getattr(self, name)
            if value is not None or name in ("gravity", "jump_speed", "climb_speed"):
                may_be_zero = name not in ("gravity", "max_fall_speed")
                object.__setattr__(self, name, as_number(value, name, 0, may_be_zero))
        if self.jump_cut is not None and self.jump_cut > 1:
            raise ValueError(f"jump_cut is a share, from 0 to 1, not {self.jump_cut:g}")
        try:
            object.__setattr__(self, "air_jumps", operator.index(self.air_jumps))
        except TypeError:
            raise TypeError(f"air_jumps must be a whole number, not {reprlib.repr(self.air_jumps)}") from None
        if not 0 <= self.air_jumps <= MOST_AIR_JUMPS:
            raise ValueError(f"air_jumps must be from 0 to {MOST_AIR_JUMPS}, not {self.air_jumps}")


def as_size(size: PointLike) -> Point:
    """A jumper's width and height."""
    box = as_outline(0.0, size).size
    if box is None:
        raise TypeError("a jumper is a box; give its size, as in size=(12, 26)")
    return box


def as_jumping(jumping: object, name: str = "jumping") -> Jumping:
    """The value itself, if it is one."""
    if not isinstance(jumping, Jumping):
        raise TypeError(f"{name} must be a trinav.Jumping, such as Jumping(), not {reprlib.repr(jumping)}")
    return jumping
