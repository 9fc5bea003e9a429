"""Physique: a jumper's size, speed and `Jumping` as plain numbers, with the margins that its plans keep."""

from __future__ import annotations

import math

from .._core.arguments import Point
from .jumping import Jumping

NEVER = float("inf")
#: A plan counts on this share of the speed in the air, and leaves this share of a jump's height unused. A game that
#: adds gravity before it moves, at 30 frames a second, loses nearly 9% of the default jump.
_AIR_SHARE, _SPARE_HEIGHT = 0.94, 0.095
#: The highest jump, in heights of the body. The number of flights grows with it.
_MOST_HEIGHTS = 100


class Physique:
    """It never changes. A limit that `Jumping` leaves out is infinite here."""

    def __init__(self, size: Point, speed: float, jumping: Jumping) -> None:
        width, height = size
        self.half_width, self.half_height = width / 2.0, height / 2.0
        self.speed = max(speed, 1e-9)
        self.air_speed = _AIR_SHARE * self.speed
        self.gravity, self.jump_speed = jumping.gravity, jumping.jump_speed
        self.climb_speed, self.air_jumps = jumping.climb_speed, jumping.air_jumps
        self.max_fall_speed = jumping.max_fall_speed or NEVER
        self.max_drop = NEVER if jumping.max_drop is None else jumping.max_drop
        self.jump_cut = 1.0 if jumping.jump_cut is None else jumping.jump_cut
        self.jump_height = self.jump_speed * self.jump_speed / (2.0 * self.gravity)
        if self.jump_height > _MOST_HEIGHTS * height:
            raise ValueError(
                f"this body jumps {self.jump_height:g} px, which is over {_MOST_HEIGHTS} times its height; "
                "give size, gravity and jump_speed in the same units"
            )
        self.spare_height = _SPARE_HEIGHT * self.jump_height
        #: How much sooner a jump peaks that is lower by `spare_height`.
        self.spare_time = (1.0 - math.sqrt(1.0 - _SPARE_HEIGHT)) * self.jump_speed / self.gravity
        #: Things that overlap by less than this only touch.
        self.epsilon = 1e-6 * max(width, height)
        #: The highest step that it walks over, and the least that its box rests on.
        self.lip = 0.04 * min(width, height)
        #: In the air, a slope counts as stairs that are no higher than this.
        self.stair = min(max(0.04 * self.jump_height, 0.08 * height), 0.25 * height)
        #: Moves begin and end on a ladder at heights this far apart. No wall fits between two.
        self.rung_gap = min(max(0.15 * self.jump_height, 0.4 * height), 0.9 * height)
        #: How far it keeps from walls and edges in the air, where there is room.
        self.clearance = max(self.speed / 30.0, 4.0 * self.lip)

    def fall_time(self, depth: float) -> float:
        """The seconds that it takes to fall that far from rest."""
        if depth <= 0.0:
            return 0.0
        limit = self.max_fall_speed
        if 2.0 * self.gravity * depth <= limit * limit:
            return math.sqrt(2.0 * depth / self.gravity)
        return depth / limit + limit / (2.0 * self.gravity)

    def rise_time(self, height: float) -> float:
        """The seconds that it takes to rise the last part of a jump."""
        return math.sqrt(2.0 * height / self.gravity) if height > 0.0 else 0.0

    def fall_depth(self, seconds: float) -> float:
        """The reverse of `fall_time`."""
        limit = self.max_fall_speed
        if self.gravity * seconds <= limit:
            return 0.5 * self.gravity * seconds * seconds
        return limit * (seconds - limit / (2.0 * self.gravity))
