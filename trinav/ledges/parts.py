"""Blocks, ledges and transits: what the graph is made of.

All places here are those of the body's centre. So a block is a piece of an outline, grown by half the body on every
side, and the body is a point.
"""

from __future__ import annotations

from typing import Any

NEVER = float("inf")
#: Shared by the blocks that have no floor.
_NO_LEDGES: list[Ledge] = []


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
    #: Whether it is of a level edge that faces down.
    is_ceiling: bool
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
    block.matter, block.is_wall, block.is_ceiling = matter, False, False
    block.ladder = block.found_in = block.met_in = 0
    block.ledges = _NO_LEDGES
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
        self.departures: tuple[Transit, ...] = ()
        self.arrivals: list[Transit] = []
        #: Whether its departures are yet to be found, and the box within which an edit may change them.
        self.is_due = False
        self.seen_left = self.seen_top = self.seen_right = self.seen_bottom = 0.0
        #: The latest sweep that has landed on it, and its latest landing. Walking is quicker in the sweep `walked_in`.
        self.landed_in = self.landing = self.walked_in = 0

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
    #: While it is being found: the one that was found before it for the same ledge, or -1.
    earlier: int
    #: For a flight: a bit for each change of the button on its way, by which it is found again quickly.
    forks: int
    #: For a link: the Link, and where it comes out. For a flight of a sweep that keeps notes: its last note.
    detail: Any = None

    def covers(self, other: Transit, epsilon: float) -> bool:
        """Whether it is of the same kind and as quick, and has all the moves of another."""
        return (
            self.target == other.target
            and self.gait == other.gait
            and self.is_tight == other.is_tight
            and self.seconds == other.seconds
            and self.reach >= other.reach - epsilon
            and max(self.start_left - other.start_left, other.start_right - self.start_right) <= epsilon
            and max(self.end_left - other.end_left, other.end_right - self.end_right) <= epsilon
        )

    def equals(self, other: Transit) -> bool:
        return self.covers(other, 0.0) and other.covers(self, 0.0)


class Noted(Transit):
    """A transit with a `detail`. The others hold no object, so the garbage collector passes them by."""


def new_transit(gait: int, source: int, target: int, seconds: float, reach: float, detail: Any) -> Transit:
    """Its two ranges are yet to be set."""
    if detail is None:
        transit = Transit.__new__(Transit)
    else:
        transit = noted = Noted.__new__(Noted)
        noted.detail = detail
    transit.gait, transit.source, transit.target = gait, source, target
    transit.seconds, transit.reach = seconds, reach
    transit.is_tight = transit.is_gone = False
    return transit
