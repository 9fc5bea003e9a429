"""Blocks, ledges and transits: what the graph is made of.

All places here are those of the body's centre. So a block is a piece of an outline, grown by half the body on every
side, and the body is a point.
"""

from __future__ import annotations

from typing import Any

NEVER = float("inf")


class Block:
    """One edge of an outline, or a short piece of a slanted one. Flights avoid its box; bodies collide with its shape.

    ____
    |    \\      The shape of a piece that slopes down to the right:
    |     \\     its top is level as far as `peak_x`,
     \\     |    and its bottom from `trough_x` on.
      \\____|
    """

    left: float
    top: float
    right: float
    bottom: float
    slope: float
    peak_x: float
    trough_x: float
    matter: int
    #: The part of its top that can be stood on, where nothing covers it. If none, the first is the greater.
    floor_left: float
    floor_right: float
    #: For a rung or the top of a ladder: that ladder's number. Otherwise 0.
    ladder: int
    #: Whether it is of the level's walls, and so not inside them.
    is_wall: bool
    ledges: list[Ledge]
    #: The latest look-up, and the latest leg of a flight, that have met it.
    found_in: int
    met_in: int

    def top_at(self, x: float) -> float:
        return self.top + max(self.slope * (x - self.peak_x), 0.0)

    def bottom_at(self, x: float) -> float:
        return self.bottom - max(self.slope * (self.trough_x - x), 0.0)

    def left_at(self, y: float) -> float:
        if self.slope > 0.0:
            return max(self.left, self.trough_x - (self.bottom - y) / self.slope)
        return max(self.left, self.peak_x + (y - self.top) / self.slope) if self.slope < 0.0 else self.left

    def right_at(self, y: float) -> float:
        if self.slope < 0.0:
            return min(self.right, self.trough_x - (self.bottom - y) / self.slope)
        return min(self.right, self.peak_x + (y - self.top) / self.slope) if self.slope > 0.0 else self.right


def new_block(left: float, top: float, right: float, bottom: float, matter: int) -> Block:
    """A level one, with no floor."""
    block = Block.__new__(Block)
    block.left, block.top, block.right, block.bottom = left, top, right, bottom
    block.slope = block.peak_x = block.trough_x = 0.0
    block.floor_left, block.floor_right = NEVER, -NEVER
    block.matter, block.is_wall = matter, False
    block.ladder = block.found_in = block.met_in = 0
    block.ledges = []
    return block


class Ledge:
    """A stretch of a block's top that nothing covers. Along it, the body moves freely at its speed."""

    def __init__(self, block: Block, left: float, right: float) -> None:
        self.left, self.right, self.y = left, right, block.top
        self.slope, self.peak_x = block.slope, block.peak_x
        self.matter, self.ladder = block.matter, block.ladder
        #: Where the body falls off each end, or infinity if a wall stops it.
        self.left_brink, self.right_brink = -NEVER, NEVER
        #: Its place in the graph's list, or -1 once it is gone.
        self.number = -1
        self.departures: list[Transit] = []
        self.arrivals: list[Transit] = []
        #: Whether its departures are yet to be found, and the box within which an edit may change them.
        self.is_due = False
        self.seen_left = self.seen_top = self.seen_right = self.seen_bottom = 0.0
        #: The latest sweep that has landed on it, and those landings. Walking is quicker in the sweep `walked_in`.
        self.landed_in = self.walked_in = 0
        self.landings: list[Transit] = []

    def y_at(self, x: float) -> float:
        return self.y + max(self.slope * (x - self.peak_x), 0.0)

    def nearest(self, x: float) -> float:
        return min(max(x, self.left), self.right)


class Transit:
    """All the moves of one kind along one way between two ledges, which take the same time.

    One can start at any x of the first range and end at any x of the second, if the two are within `reach`.
    """

    gait: int
    #: The numbers of the two ledges.
    source: int
    target: int
    start_left: float
    start_right: float
    end_left: float
    end_right: float
    reach: float
    seconds: float
    #: Whether it is a flight that is not careful, so that a body that is steered once a frame may miss it.
    is_tight: bool
    is_gone: bool
    #: For a link: the Link, and where it comes out. For a flight: its `Course`, once somebody has needed that.
    detail: Any

    def time_between(self, start: float, end: float, speed: float) -> float:
        """From an x on the first ledge to one on the second, with the walks."""
        takeoff = min(max(start, self.start_left), self.start_right)
        landing = min(max(end, self.end_left), self.end_right)
        walk = abs(start - takeoff) + abs(end - landing) + max(abs(takeoff - landing) - self.reach, 0.0)
        return self.seconds + walk / speed

    def beats(self, other: Transit, speed: float) -> bool:
        """Whether it is as quick for every move of another. The time is convex, so the extreme moves decide."""
        most, reach = other.seconds + 1e-9, other.reach
        if self.seconds > most or (self.is_tight and not other.is_tight):
            return False
        for side in range(2):
            start = other.start_right if side else other.start_left
            end = other.end_right if side else other.end_left
            if (
                self.time_between(start, max(other.end_left, start - reach), speed) > most
                or self.time_between(start, min(other.end_right, start + reach), speed) > most
                or self.time_between(max(other.start_left, end - reach), end, speed) > most
                or self.time_between(min(other.start_right, end + reach), end, speed) > most
            ):
                return False
        return True

    def equals(self, other: Transit) -> bool:
        return (
            self.target == other.target
            and self.gait == other.gait
            and self.is_tight == other.is_tight
            and self.seconds == other.seconds
            and self.start_left == other.start_left
            and self.start_right == other.start_right
            and self.end_left == other.end_left
            and self.end_right == other.end_right
        )


def new_transit(gait: int, source: int, target: int, seconds: float, reach: float) -> Transit:
    """Its two ranges are yet to be set."""
    transit = Transit.__new__(Transit)
    transit.gait, transit.source, transit.target = gait, source, target
    transit.seconds, transit.reach = seconds, reach
    transit.is_tight = transit.is_gone = False
    transit.detail = None
    return transit
