"""Neighbourhood: those who are around one body, and the moves that leave them room.

Bodies move one after another, each seeing where the last ended. So the check here is a guarantee, whatever
chose the move: nobody is squeezed closer than their firmness allows, and nobody enters a wall.
"""

from __future__ import annotations

import math

from ..._core.buffers import Floats, Ints, floats, ints
from ..body import states
from ..body.body import Body
from ..body.path_following import ride, walk
from ..body.route import length
from ..body.states import State
from .spatial_hash import SpatialHash

_PILED, _TOUCH, _MOST_NEIGHBOURS = states.PILED, states.TOUCH, states.MOST_NEIGHBOURS
STEERED = State.STEERED
#: The limits of how many sizes beyond its rim a body looks, and how many neighbours it likes to see.
_LEAST_SIGHT, _MOST_SIGHT = 1.0, 4.5
_ENOUGH = 6
#: Its sight shrinks quickly in a throng, by this factor, and grows again slowly, by this many sizes.
_SHRINKING, _GROWING = 0.8, 0.5
#: A move that a wall turns into a neighbour is tried again at this share of its length.
_SHORTER = 0.3


class Neighbourhood:
    """Scratch memory, which `survey` fills for one body at a time."""

    def __init__(self, neighbours: SpatialHash) -> None:
        self.neighbours = neighbours
        self.count = self.standing = 0
        #: For each neighbour: its index, the way to it, its distance, and the sum of the two radii.
        self.other: Ints = ints(_MOST_NEIGHBOURS)
        self.run: Floats = floats(_MOST_NEIGHBOURS)
        self.rise: Floats = floats(_MOST_NEIGHBOURS)
        self.distance: Floats = floats(_MOST_NEIGHBOURS)
        self.apart: Floats = floats(_MOST_NEIGHBOURS)
        #: How close the two may come.
        self._least: Floats = floats(_MOST_NEIGHBOURS)
        #: How far the body can move, whichever way, without squeezing anybody too hard.
        self.slack = 0.0
        self.touching = self.is_piled = False

    def survey(self, body: Body, own: int) -> None:
        """Finds the neighbours. In a throng a body looks less far, which keeps the cost of a step level."""
        sight = min(max(body.steering.sight, _LEAST_SIGHT), _MOST_SIGHT)
        self.glance(body, own, sight)
        body.steering.sight = sight * _SHRINKING if self.count > _ENOUGH else sight + _GROWING

    def glance(self, body: Body, own: int, sight: float) -> None:
        """Finds those within that many sizes of a body's rim."""
        near = self.neighbours
        found = near.find(body.x, body.y, body.radius + sight * body.size, body.layer, _MOST_NEIGHBOURS)
        count = 0
        piled = False
        standing = 0
        is_steered = body.state == STEERED
        slack = gap = sight * body.size
        for index in range(found):
            other = near.found[index]
            if other == own:
                continue
            run = near.x[other] - body.x
            rise = near.y[other] - body.y
            distance = math.sqrt(run * run + rise * rise)
            apart = body.radius + near.radius[other]
            least = near.firmness[other] * apart
            if is_steered and (near.team[other] != body.team or self._is_firm(other)):
                least = apart
            slack = min(slack, distance - least)
            gap = min(gap, distance - apart)
            piled |= distance < _PILED * apart
            standing += near.standing[other]
            self.other[count] = other
            self.run[count] = run
            self.rise[count] = rise
            self.distance[count] = distance
            self.apart[count] = apart
            self._least[count] = least
            count += 1
        self.count = count
        self.standing = standing
        self.slack = slack
        self.is_piled = piled
        self.touching = gap < _TOUCH * body.size

    def move(self, body: Body, velocity_x: float, velocity_y: float, dt: float) -> None:
        """Moves at a velocity, as far as walls and the firmness of others allow."""
        x, y = body.x, body.y
        if body.straight and velocity_x == body.wish_x and velocity_y == body.wish_y:
            if body.stride < self.slack:
                walk(body, dt)
                return
            gap = length(body.route.aim_x - x, body.route.aim_y - y)
            share = min(body.stride / gap, 1.0)
            if self._fits(body, (body.route.aim_x - x) * share, (body.route.aim_y - y) * share):
                body.stride = gap * share
                walk(body, dt)
                return
        if body.is_held_up() and self._step_onto_aim(body, velocity_x, velocity_y, dt):
            return
        if length(velocity_x, velocity_y) * dt < self.slack:
            body.drift(velocity_x, velocity_y, dt)
            return
        for index in range(self.count):
            distance = self.distance[index]
            apart = self.apart[index]
            if distance >= _PILED * apart:
                closing = (velocity_x * self.run[index] + velocity_y * self.rise[index]) / distance
                excess = closing - 0.99 * max(distance - self._least[index], 0.0) / dt
                if excess > 0.0:
                    velocity_x -= excess * self.run[index] / distance
                    velocity_y -= excess * self.rise[index] / distance
        for _ in range(2):
            triangle = body.mover.slide(body.triangle, x, y, x + velocity_x * dt, y + velocity_y * dt)
            if triangle < 0 or self._fits(body, body.mover.x - x, body.mover.y - y):
                body.drift(velocity_x, velocity_y, dt)
                return
            velocity_x *= _SHORTER
            velocity_y *= _SHORTER
        body.velocity_x = body.velocity_y = 0.0

    def _is_firm(self, index: int) -> bool:
        other = self.neighbours.bodies[index]
        return other.is_firm()

    def _step_onto_aim(self, body: Body, velocity_x: float, velocity_y: float, dt: float) -> bool:
        """Stops on the waypoint where a move would overshoot it, and says whether it did.

        In a way that only just fits the body, the next waypoint can be seen from nowhere else.
        """
        if not (body.stride > 0.0 and body.route.sighted and body.route.active):
            return False
        run = body.route.aim_x - body.x
        rise = body.route.aim_y - body.y
        gap = length(run, rise)
        overshoots = (velocity_x * run + velocity_y * rise) * dt >= gap * gap
        if not (overshoots and self._fits(body, run, rise)):
            return False
        ride(body, gap)
        body.velocity_x = run / dt
        body.velocity_y = rise / dt
        return True

    def _fits(self, body: Body, run: float, rise: float) -> bool:
        """Whether a move squeezes nobody harder than is allowed."""
        for index in range(self.count):
            apart = self.apart[index]
            if self.distance[index] >= _PILED * apart:
                least = min(self.distance[index], self._least[index])
                if length(self.run[index] - run, self.rise[index] - rise) < least * (1.0 - 1e-12):
                    return False
        return True
