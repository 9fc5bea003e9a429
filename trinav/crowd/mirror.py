"""Mirror: keeps an agent in step with a body that the game moves by `wanted_velocity`, with its own collisions."""

from __future__ import annotations

import math
from typing import Protocol

from .._core.arguments import Point
from ..scene.body_outline import BodyOutline
from .body.body import Body
from .clock import Clock

#: A body that got less than this share of its step along an axis was denied that axis.
_DENIED = 0.01
#: In pixels: a mesh is more lenient than the walls by less than this, and the game's collisions are not.
_EXACT = 0.02
#: In pixels: more than rounding can put between the two bodies. A larger gap means that one of them was moved.
_ROUNDING = 1.5
#: This keeps `velocity * dt` from falling short of a whole number by rounding, which a Rect would cut off.
_NOT_SHORT = 1.0 + 2.0**-51
#: In radii: how far a denied body slides to one side before it gives up.
_FARTHEST_SLIDE = 4.0


class Mover(Protocol):
    """The locomotion that a mirror belongs to."""

    body: Body

    @property
    def outline(self) -> BodyOutline: ...

    def slide_goal(self) -> Point | None: ...

    def place_at(self, point: Point) -> Point | None: ...


class Mirror:
    """In each frame the game asks for a velocity, moves its body, and reports where that ended up.

    A Rect holds whole pixels. It is given whole steps, and the agent keeps the fraction. A body that hangs on a corner
    is denied one axis. It is slid along the other, until the first is free.
    """

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._frame = -1  # in which the game last asked
        self._velocity: Point = (0.0, 0.0)
        #: Where the game's body was when it asked, the step that it was given, and where the agent went.
        self._start: Point = (0.0, 0.0)
        self._step: Point = (0.0, 0.0)
        self._went: Point = (0.0, 0.0)
        #: The game's answer, and the place that this gave the agent.
        self._reported: Point | None = None
        self._placed: Point = (0.0, 0.0)
        self._is_whole = self._has_fractions = False
        self._slide: _Slide | None = None

    def velocity(self, mover: Mover) -> Point:
        """What takes the game's body, in the latest update's time, to where it should be."""
        body, dt = mover.body, self._clock.dt
        if self._frame == self._clock.frame:
            return self._velocity
        reported, self._reported, self._frame = self._reported, None, self._clock.frame
        was, wish = (body.was_x, body.was_y), (body.moved_x * dt, body.moved_y * dt)
        self._went = (was[0] + wish[0], was[1] + wish[1])
        if reported is None or math.dist(self._placed, was) > _ROUNDING or not dt:
            self._start, self._step, self._slide = was, wish, None
            self._velocity = (body.moved_x, body.moved_y)
            return self._velocity
        shift = self._shift(mover)
        end = [_snapped(self._went[axis] - shift[axis], self._is_whole) for axis in (0, 1)]
        self._heed_denial(mover, reported, wish)
        if (slide := self._slide) is not None:
            end = slide.next_end(mover, reported, end, shift, math.hypot(*wish), self._is_whole)
            self._went = (end[0] + shift[0], end[1] + shift[1])
        self._start, self._step = reported, (end[0] - reported[0], end[1] - reported[1])
        rate = _NOT_SHORT if self._is_whole else 1.0
        self._velocity = (self._step[0] / dt * rate, self._step[1] / dt * rate)
        return self._velocity

    def place(self, mover: Mover, point: Point) -> Point:
        """Hears where the game's body is, and gives the place for the agent."""
        start, step = self._start, self._step
        end = (start[0] + step[0], start[1] + step[1])
        if self._frame != self._clock.frame or math.dist(point, end) > math.hypot(*step) + _ROUNDING:
            self._reported = None  # it answers no step, so it is a teleport
            return point
        self._reported = point
        self._has_fractions |= not (point[0].is_integer() and point[1].is_integer())
        was_whole = self._is_whole
        self._is_whole = not self._has_fractions and (was_whole or math.dist(point, end) > 1e-9)
        if self._is_whole and not was_whole and math.dist(point, end) < _ROUNDING:
            end, self._step = point, (0.0, 0.0)  # it has only rounded its step, and nothing was denied
        shift = self._shift(mover)
        x, y = [
            self._went[axis] if abs(point[axis] - end[axis]) <= 1e-9 else point[axis] + shift[axis]
            for axis in (0, 1)
        ]
        here = (mover.body.x, mover.body.y)
        self._placed = here if math.dist((x, y), here) <= 1e-9 else (x, y)
        return self._placed

    def _shift(self, mover: Mover) -> Point:
        """From a Rect's `center` to its true centre, which is half a pixel on where its side is odd."""
        outline = mover.outline
        width, height = outline.size or (2.0 * outline.radius, 2.0 * outline.radius)
        return (0.5 * (width % 2 == 1), 0.5 * (height % 2 == 1)) if self._is_whole else (0.0, 0.0)

    def _heed_denial(self, mover: Mover, reported: Point, wish: Point) -> None:
        """Begins a slide or ends it, by how the latest step went."""
        start, step, slide = self._start, self._step, self._slide
        denied = [
            step[axis] != 0.0 and abs(reported[axis] - start[axis]) < _DENIED * abs(step[axis])
            for axis in (0, 1)
        ]
        if mover.slide_goal() is None:
            self._slide = None
        elif slide is not None and denied[slide.axis] and wish[slide.axis] * slide.sign >= 0.0:
            if denied[1 - slide.axis]:
                slide.turn_back()
        else:
            axes = [axis for axis in (0, 1) if denied[axis] and wish[axis] * step[axis] > 0.0]
            axis = max(axes, key=lambda each: abs(wish[each]), default=None)
            self._slide = None if axis is None else _Slide(axis, math.copysign(1.0, wish[axis]))


def _snapped(value: float, is_whole: bool) -> float:
    """A whole pixel for a Rect. For any other body, the half pixel that it all but lies on, as it does along a wall."""
    if is_whole:
        return float(math.floor(value + 0.5))
    half = round(2.0 * value) / 2.0
    return half if abs(half - value) < _EXACT else value


class _Slide:
    """A body presses along `axis`, the way of `sign`, and moves along the other axis to find an opening.

    It first comes level with its waypoint. Then it tries each pixel on either side of that, ever farther out.
    """

    def __init__(self, axis: int, sign: float) -> None:
        self.axis, self.sign = axis, sign
        self._way = 0.0  # along the other axis, once it is level with its waypoint
        self._middle = self._reach = 0.0  # where that was, and how far from there it turns back
        self._allowance = 0.0  # how far its speed lets it go

    def turn_back(self) -> None:
        self._way = -self._way
        self._reach *= 2.0

    def next_end(
        self, mover: Mover, start: Point, end: list[float], shift: Point, stride: float, is_whole: bool
    ) -> list[float]:
        """Where the game's body should go in place of `end`."""
        axis, other, goal = self.axis, 1 - self.axis, mover.slide_goal()
        if goal is None or self._reach > 2.0 * _FARTHEST_SLIDE * mover.body.size:
            return end
        self._allowance = min(self._allowance, 1.0) + stride
        most = math.floor(self._allowance) if is_whole else stride
        level = _snapped(goal[other] - shift[other], is_whole)
        gap = level - start[other]
        if not self._way and abs(gap) < 1e-9:
            self._middle = level
            self._way, self._reach = self._open_side(mover, start)
        if self._way:
            if (start[other] - self._middle) * self._way >= self._reach:
                self.turn_back()
            gap = self._way * (math.floor(self._way * (start[other] - self._middle) + 1e-6) + 1.0)
            gap += self._middle - start[other]
        move = min(max(gap, -most), most)
        self._allowance -= abs(move)
        end[other] = start[other] + move
        if is_whole and (end[axis] - start[axis]) * self.sign < 1.0:
            end[axis] = start[axis] + self.sign
        return end

    def _open_side(self, mover: Mover, point: Point) -> Point:
        """The way that leads from the wall's corner, and how far to try it at first."""
        size = mover.body.size
        for way in 1.0, -1.0:
            probe = [0.0, 0.0]
            probe[self.axis], probe[1 - self.axis] = self.sign * size, way * 0.5 * size
            if mover.place_at((point[0] + probe[0], point[1] + probe[1])) is not None:
                return way, size
        return 1.0, 1.0
