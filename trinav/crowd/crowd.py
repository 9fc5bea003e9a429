"""Crowd: all the bodies of a world, and the loops over them."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._core.buffers import Floats, as_floats
from . import codes
from .avoidance import Avoidance
from .body import Body
from .edit_reactions import Box, notice_closing, notice_opening
from .orders import chase, review
from .spatial_hash import SpatialHash
from .waypoints import length

IDLE, WALKING, CROSSING = codes.IDLE, codes.WALKING, codes.CROSSING
STEERED, REMOVED = codes.STEERED, codes.REMOVED
NEVER = float("inf")

_LONGEST_STEP = codes.LONGEST_STEP
#: An update is cut into ticks, so that no step among others is too long: at most this many for a few bodies,
#: and fewer for more, so that one slow frame does not cause a slower one.
_MOST_TICKS, _FEWEST_TICKS, _TICK_WORK = 1024, 4, 60000


class Crowd:
    """Python hears only of the bodies that have news."""

    def __init__(self) -> None:
        self._bodies: list[Body] = []
        self._has_removed = False
        self._agents: tuple[Any, ...] | None = None
        self._neighbours = SpatialHash()
        self._avoidance = Avoidance(self._neighbours)
        self._everyone = SpatialHash()  # for `near`, sorted on demand
        self._is_sorted = False
        self._has_jumped = False
        self._reporting: list[Body] = []
        self._asker = 0  # whose turn it is to ask for a path

    def add(self, body: Body) -> None:
        self._bodies.append(body)
        self._agents = None
        self.disturb()

    def disturb(self) -> None:
        """Hears that a body was moved or changed from outside."""
        self._is_sorted = False
        self._has_jumped = True

    def remove(self, body: Body) -> None:
        body.mode = REMOVED
        body.agent = body.leader = None
        self._agents = None
        self._has_removed = True
        self._is_sorted = False

    def bodies(self) -> list[Body]:
        """In the order in which they were added."""
        if self._has_removed:
            self._has_removed = False
            self._bodies = [body for body in self._bodies if body.mode != REMOVED]
        return self._bodies

    def agents(self) -> tuple[Any, ...]:
        if self._agents is None:
            self._agents = tuple([body.agent for body in self.bodies()])
        return self._agents

    def notice(self, closed: list[Box], opened: list[Box]) -> list[Body]:
        """Tells every body of edits, and gives those that have news."""
        for body in self.bodies():
            for box in closed:
                notice_closing(body, box)
            for box in opened:
                notice_opening(body, box)
        return [body for body in self._bodies if body.news]

    def prepare(self, most: int) -> list[Body]:
        """Brings followers up to date, and gives up to `most` bodies that want a path, each in its turn."""
        bodies = self.bodies()
        count = len(bodies)
        first = self._asker % max(count, 1)
        wanting: list[Body] = []
        for index in range(first, first + count):
            body = bodies[index if index < count else index - count]
            if body.target is not None:
                chase(body, body.target)
            if body.wants_path and not body.asking and body.mode != CROSSING and len(wanting) < most:
                wanting.append(body)
                self._asker = index + 1
        return wanting

    def step(self, dt: float) -> list[Body]:
        """Moves everybody for a time above zero, and gives those that have news."""
        solid: list[Body] = []
        fastest = haste = 0.0
        for body in self.bodies():
            body.was_x = body.x
            body.was_y = body.y
            if body.solid and body.mode != CROSSING:
                solid.append(body)
                fastest = max(fastest, _top_speed(body))
                if body.mode != IDLE and _top_speed(body) > haste * body.size:
                    haste = _top_speed(body) / body.size
            else:
                if body.mode != CROSSING:
                    self._act(body, -1, dt)
                self._sum_up(body, dt)
        most = min(max(_TICK_WORK // (len(solid) + 1), _FEWEST_TICKS), _MOST_TICKS) if len(solid) > 1 else 1
        ticks = int(min(haste * dt / _LONGEST_STEP + 1.0, most))
        for tick in range(ticks):
            self._avoidance.begin_tick(NEVER if ticks > 1 or self._has_jumped else fastest * dt)
            self._tick(solid, dt / ticks, dt if tick == ticks - 1 else 0.0)
        self._has_jumped = False
        self._is_sorted = False
        reporting, self._reporting = self._reporting, []
        return reporting

    def near(self, x: float, y: float, distance: float) -> list[Any]:
        """The agents whose centres are that near to a point, nearest first."""
        everyone = self._everyone
        if not self._is_sorted:
            self._is_sorted = True
            everyone.sort(list(self.bodies()))
        ranked = []
        for index in range(everyone.find(x, y, distance, everyone.count)):
            owner = everyone.found[index]
            gap = length(everyone.x[owner] - x, everyone.y[owner] - y)
            if gap <= distance:
                ranked.append((gap, owner))
        ranked.sort()
        return [everyone.bodies[owner].agent for _, owner in ranked]

    def pairs(self, velocities: bool) -> NDArray[np.float64]:
        """A new (n, 2) array of the positions, or of the velocities."""
        pairs = np.empty((len(self.bodies()), 2))
        flat: Floats = as_floats(pairs)
        slot = 0
        for body in self._bodies:
            flat[slot] = body.velocity_x if velocities else body.x
            flat[slot + 1] = body.velocity_y if velocities else body.y
            slot += 2
        return pairs

    def radii(self) -> NDArray[np.float64]:
        radii = np.empty(len(self.bodies()))
        flat: Floats = as_floats(radii)
        for slot, body in enumerate(self._bodies):
            flat[slot] = body.radius
        return radii

    def _tick(self, solid: list[Body], dt: float, frame: float) -> None:
        """Slow bodies sit out ticks until they are owed a full step. The last tick has the `frame`'s time."""
        self._neighbours.sort(solid)
        for index in range(len(solid)):
            body = solid[index]
            body.owed += dt
            if frame > 0.0 or (body.owed + dt) * _top_speed(body) > _LONGEST_STEP * body.size:
                if body.mode != CROSSING:
                    self._act(body, index, body.owed)
                    self._neighbours.note(index, body)
                body.owed = 0.0
            if frame > 0.0:
                self._sum_up(body, frame)

    def _act(self, body: Body, index: int, dt: float) -> None:
        body.rested += dt
        if body.mode == WALKING and body.on_route:
            body.intend(dt)
        else:
            body.wish_nothing()
            if body.mode == STEERED:
                _obey_steering(body, dt)
        if index < 0 or body.mode == CROSSING:
            body.walk(dt)
        else:
            self._avoidance.step(body, index, dt)
        if body.mode == WALKING:
            review(body, dt)

    def _sum_up(self, body: Body, dt: float) -> None:
        body.moved_x = (body.x - body.was_x) / dt
        body.moved_y = (body.y - body.was_y) / dt
        is_brisk = (
            body.moved_x * body.moved_x + body.moved_y * body.moved_y > 0.0025 * body.speed * body.speed
        )
        if is_brisk and (body.turn_rate == NEVER or body.mode == STEERED):
            body.facing_x = body.moved_x
            body.facing_y = body.moved_y
        if body.mode == CROSSING or (body.mode == IDLE and body.rested < dt and body.target is None):
            body.velocity_x = body.velocity_y = 0.0
        if body.news:
            self._reporting.append(body)


def _top_speed(body: Body) -> float:
    return length(body.steer_x, body.steer_y) if body.mode == STEERED else body.speed


def _obey_steering(body: Body, dt: float) -> None:
    run = body.steer_x - body.velocity_x
    rise = body.steer_y - body.velocity_y
    change = length(run, rise)
    lag = max(1.0 - body.acceleration * dt / change, 0.0) if change > 0.0 else 0.0
    body.wish_x = body.steer_x - run * lag
    body.wish_y = body.steer_y - rise * lag
    body.stride = length(body.wish_x, body.wish_y) * dt
