"""Mirror: keeps an agent in step with a body that the game moves by `wanted_velocity`, with its own collisions."""

from __future__ import annotations

import math
from typing import Protocol

from .._core.arguments import Point
from .body.body import Body
from .body.route import length
from .clock import Clock

#: A body that got less than this share of its step along an axis was denied that axis.
_DENIED = 0.01
#: In pixels: a mesh is more lenient than the walls by less than this, and the game's collisions are not.
_EXACT = 0.02
#: In pixels: more than a Rect's rounding can put between the two bodies, and more than that of floats can.
_ROUNDING, _SAME = 1.5, 1e-9
#: This keeps `velocity * dt` from falling short of a whole number by rounding, which a Rect would cut off.
_NOT_SHORT = 1.0 + 2.0**-51
#: In radii: the longest slide that a denied body tries.
_LONGEST_SLIDE = 8.0


class Mover(Protocol):
    """The locomotion that a mirror belongs to."""

    body: Body

    def slide_goal(self) -> Point | None: ...

    def place_at(self, point: Point) -> Point | None: ...


class Axis:
    """The latest step, along x or along y."""

    def __init__(self, index: int) -> None:
        self.index = index
        #: Of the game's body: where it was, where it was sent, and where it got to.
        self.start = self.end = self.reported = 0.0
        #: Of the agent: how far it moved, where that took it, and where the game's report then put it.
        self.wish = self.went = self.placed = 0.0
        #: From a Rect's `center` to its true centre, which is half a pixel on where its side is odd.
        self.shift = 0.0

    def is_denied(self) -> bool:
        return math.fabs(self.reported - self.start) < _DENIED * math.fabs(self.end - self.start)

    def is_held_back(self) -> bool:
        """Whether it was denied the way that the agent still wants to go."""
        return self.is_denied() and self.wish * (self.end - self.start) > 0.0

    def send(self, is_whole: bool) -> None:
        self.start = self.reported
        self.end = _snapped(self.went - self.shift, is_whole)

    def place(self, side: float) -> None:
        """If the game's body got to where it was sent, the agent keeps its fraction. `side` is the Rect's, or 0."""
        self.shift = 0.5 if math.fmod(side, 2.0) == 1.0 else 0.0
        self.placed = (
            self.went if math.fabs(self.reported - self.end) <= _SAME else self.reported + self.shift
        )


class Slide:
    """A body presses along one axis, and moves along the other to find an opening.

    It first comes level with its waypoint. Then it tries each pixel on either side of that, ever farther out.
    """

    def __init__(self, pressed: Axis, free: Axis) -> None:
        self._pressed, self._free = pressed, free
        self._sign = math.copysign(1.0, self._pressed.wish)
        self._way = 0.0  # along the free axis, once it is level with its waypoint
        self._middle = self._reach = 0.0  # where that was, and how far from there it turns back
        self._allowance = 0.0  # how far its speed lets it go

    def goes_on(self) -> bool:
        """Hears how the latest step went."""
        if self._free.is_denied():
            self._turn_back()
        return self._pressed.is_denied() and self._pressed.wish * self._sign >= 0.0

    def send(self, mover: Mover, goal: Point, is_whole: bool) -> None:
        """Changes the step that the game's body is about to be given."""
        pressed, free = self._pressed, self._free
        if self._reach > _LONGEST_SLIDE * mover.body.size:
            return
        gap = _snapped(goal[free.index] - free.shift, is_whole) - free.start
        if self._way == 0.0 and math.fabs(gap) < _SAME:
            self._middle = free.start + gap
            self._choose_way(mover)
        if self._way != 0.0:
            if (free.start - self._middle) * self._way >= self._reach:
                self._turn_back()
            pixels = math.floor((free.start - self._middle) * self._way + _SAME) + 1.0
            gap = self._middle + self._way * pixels - free.start
        stride = length(pressed.wish, free.wish)
        self._allowance = min(self._allowance, 1.0) + stride
        most = math.floor(self._allowance) if is_whole else stride
        free.end = free.start + min(max(gap, -most), most)
        self._allowance -= math.fabs(free.end - free.start)
        if is_whole and (pressed.end - pressed.start) * self._sign < 1.0:
            pressed.end = pressed.start + self._sign
        pressed.went, free.went = pressed.end + pressed.shift, free.end + free.shift

    def _turn_back(self) -> None:
        self._way = -self._way
        self._reach *= 2.0

    def _choose_way(self, mover: Mover) -> None:
        """Away from the wall's corner, if the floor tells which way that is."""
        size = mover.body.size
        self._way = self._reach = 1.0
        for way in (1.0, -1.0):
            ahead, beside = self._pressed.start + self._sign * size, self._free.start + 0.5 * way * size
            if mover.place_at((ahead, beside) if self._free.index else (beside, ahead)) is not None:
                self._way, self._reach = way, size
                return


class Mirror:
    """In each frame the game asks for a velocity, moves its body, and reports where that ended up.

    A Rect holds whole pixels. It is given whole steps, and the agent keeps the fraction. A body that hangs on a corner
    is denied one axis. It is slid along the other, until the first is free.
    """

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._frame = -1  # in which the game last asked
        self._velocity: Point = (0.0, 0.0)
        self._x, self._y = Axis(0), Axis(1)
        self._has_report = self._is_whole = self._has_fractions = False
        self._slide: Slide | None = None

    def velocity(self, mover: Mover) -> Point:
        """What takes the game's body, in the latest update's time, to where it should be."""
        if self._frame == self._clock.frame:
            return self._velocity
        body, dt, x, y = mover.body, self._clock.dt, self._x, self._y
        x.wish, y.wish = body.moved_x * dt, body.moved_y * dt
        x.went, y.went = body.was_x + x.wish, body.was_y + y.wish
        is_in_step = self._has_report and length(x.placed - body.was_x, y.placed - body.was_y) <= _ROUNDING
        self._frame, self._has_report = self._clock.frame, False
        if not is_in_step or dt == 0.0:
            x.start, y.start, x.end, y.end = body.was_x, body.was_y, x.went, y.went
            self._velocity, self._slide = (body.moved_x, body.moved_y), None
            return self._velocity
        if self._slide is None or not self._slide.goes_on():
            self._slide = self._new_slide()
        x.send(self._is_whole)
        y.send(self._is_whole)
        if self._slide is not None:
            goal = mover.slide_goal()
            if goal is None:
                self._slide = None
            else:
                self._slide.send(mover, goal, self._is_whole)
        rate = _NOT_SHORT if self._is_whole else 1.0
        self._velocity = ((x.end - x.start) / dt * rate, (y.end - y.start) / dt * rate)
        return self._velocity

    def place(self, mover: Mover, point: Point) -> Point:
        """Hears where the game's body is, and gives the place for the agent."""
        body, x, y = mover.body, self._x, self._y
        x.reported, y.reported = point
        miss = length(x.reported - x.end, y.reported - y.end)
        is_near = miss <= length(x.end - x.start, y.end - y.start) + _ROUNDING
        self._has_report = is_near and self._frame == self._clock.frame
        if not self._has_report:  # it answers no step, so it is a teleport
            return point
        if x.reported != math.floor(x.reported) or y.reported != math.floor(y.reported):
            self._has_fractions, self._is_whole = True, False
        elif miss > _SAME and not (self._has_fractions or self._is_whole):
            self._is_whole = True
            if miss < _ROUNDING:  # it has only rounded its step, and nothing was denied
                x.start, y.start = x.end, y.end = point
        x.place(2.0 * (body.half_width or body.radius) if self._is_whole else 0.0)
        y.place(2.0 * (body.half_height or body.radius) if self._is_whole else 0.0)
        return (
            (body.x, body.y)
            if length(x.placed - body.x, y.placed - body.y) <= _SAME
            else (x.placed, y.placed)
        )

    def _new_slide(self) -> Slide | None:
        x, y = self._x, self._y
        if x.is_held_back() and not (y.is_held_back() and math.fabs(y.wish) > math.fabs(x.wish)):
            return Slide(x, y)
        return Slide(y, x) if y.is_held_back() else None


def _snapped(value: float, is_whole: bool) -> float:
    """A whole pixel for a Rect. For any other body, the half pixel that it all but lies on, as it does along a wall."""
    if is_whole:
        return math.floor(value + 0.5)
    half = math.floor(2.0 * value + 0.5) / 2.0
    return half if math.fabs(half - value) < _EXACT else value
