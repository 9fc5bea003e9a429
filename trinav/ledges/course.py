"""Course: how to steer through one flight."""

from __future__ import annotations

from typing import Any

from .physique import Physique


class Stage:
    """A part of a flight between two heights, over which the same two walls are nearest."""

    def __init__(self, note: tuple[Any, ...]) -> None:
        #: When and at what height it ends, and what is then done with the jump button.
        self.seconds, self.y, self.button = note[1:4]
        self.begins = 0.0 if note[0] is None else note[0][1]
        #: The walls. Above `through`, platforms are to be dropped through.
        self.left, self.right, self.through = note[4:7]
        #: Whether it rises, and where the arc that it is on peaks.
        self.is_rising, self.peak_y = note[7:9]
        #: A body steers for the x between these two that is nearest to where it wants to land.
        self.aim_left = self.aim_right = 0.0
        self.next: Stage | None = None


def course_of(note: Any, physique: Physique) -> Stage:
    """The first stage of the flight that ends with a note of a `Sweep`. Each note begins with the one before it."""
    after: Stage | None = None
    # From between these two, at the start of the stage after, the rest of the flight can be made.
    left, right = note[4], note[5]
    aim_left, aim_right = left, right
    while True:
        stage = Stage(note)
        note = note[0]
        if stage.left > left:
            left = min(stage.left, right)
        if stage.right < right:
            right = max(stage.right, left)
        room = min(physique.clearance, 0.5 * (right - left))
        low = min(max(stage.left + room, left), right)
        high = max(min(stage.right - room, right), low)
        aim_left, aim_right = min(max(aim_left, low), high), min(max(aim_right, low), high)
        stage.aim_left, stage.aim_right, stage.next = aim_left, aim_right, after
        if note is None:
            return stage
        stride = physique.air_speed * (stage.seconds - note[1])
        left, right = max(left - stride, stage.left), min(right + stride, stage.right)
        after = stage
