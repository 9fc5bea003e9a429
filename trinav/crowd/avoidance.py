"""Avoidance: one body's step among its neighbours, from seeing them to settling beside them."""

from __future__ import annotations

import math

from . import codes
from .arrival import keep_post, settle, shares_goal
from .body import Body
from .lanes import keep_right, scout, veer
from .neighbourhood import Neighbourhood
from .right_of_way import claim, make_way, presses, work_loose
from .spatial_hash import SpatialHash
from .velocity_choice import VelocityChoice
from .waypoints import length

IDLE, WALKING, STEERED = codes.IDLE, codes.WALKING, codes.STEERED
_LONGEST_STEP, _PILED, _TOUCH, _PRESSING = codes.LONGEST_STEP, codes.PILED, codes.TOUCH, codes.PRESSING

#: How many sizes a body may go between two looks at its neighbours.
_COAST = 1.05
#: For how many beats a body at rest eases out of slight overlaps. Then it keeps still, however tight it is,
#: unless there is a pile somewhere that needs room to spread into.
_EASING = 12.0


class Avoidance:
    """Holds the scratch memory for one step at a time."""

    def __init__(self, neighbours: SpatialHash) -> None:
        self._neighbours = neighbours
        self._neighbourhood = Neighbourhood(neighbours)
        self._choice = VelocityChoice(self._neighbourhood)
        self._others_stride = 0.0
        self._has_piles = self._had_piles = False  # in this tick, and in the last
        self._shuffles = 0
        self._joining = False  # the body touches the flock at its goal
        self._overlaps = 0
        self._spread_x = self._spread_y = 0.0  # the sum of its overlaps, as a way out of them

    def begin_tick(self, others_stride: float) -> None:
        """Takes the farthest that anybody will move in it, which is infinite if bodies may have jumped."""
        self._others_stride = others_stride
        self._had_piles = self._has_piles
        self._has_piles = False

    def step(self, body: Body, own: int, dt: float) -> None:
        """Moves a body, which has set its wish and has the index `own`, for `dt` seconds."""
        if body.mode == WALKING:
            body.unscouted += body.stride
            if body.unscouted > 3.0 * body.size:
                scout(body, self._neighbours)
            if body.lean > 0.0 and body.stride <= _LONGEST_STEP * body.size:
                veer(body, body.lean)
        body.room -= body.stride + self._others_stride
        if body.room > 0.0 and body.coast > body.stride and (body.is_free or body.stride > 0.0):
            body.coast -= body.stride
            if body.is_free:
                body.walk(dt)
            else:
                body.drift(body.velocity_x, body.velocity_y, dt)
            return
        self._decide(body, own, dt)
        body.is_pressing = body.leader is not None or body.mode == STEERED or body.strain > _PRESSING
        if body.mode == WALKING:
            body.is_standing = body.rested * body.speed < 4.0 * body.size and not body.returning
        else:
            body.is_standing = body.stride == 0.0
        self._plan_coast(body)

    def _plan_coast(self, body: Body) -> None:
        """Where nobody can reach a body in its next few steps, it need not look around in them."""
        body.coast = 0.0
        if body.is_pressing or self._neighbourhood.touching:
            return
        if body.mode == WALKING and body.stride > 0.0:
            body.room = self._neighbourhood.slack - body.stride
            if body.is_free:
                body.coast = (_COAST if self._neighbourhood.count else 3.0 * _COAST) * body.size
            elif not body.mover.filtered.weighted and body.remaining() - body.beyond > 3.0 * body.size:
                body.coast = 0.7 * _COAST * body.size
        elif body.mode == IDLE and not (body.posted and (body.x != body.place_x or body.y != body.place_y)):
            body.room = self._neighbourhood.slack - body.size
            body.coast = body.size
            body.is_free = True

    def _decide(self, body: Body, own: int, dt: float) -> None:
        claim(body)
        self._neighbourhood.survey(body, own)
        self._has_piles |= self._neighbourhood.is_piled and not body.is_firm()
        body.is_free = self._neighbourhood.count == 0
        if self._neighbourhood.count == 0:
            body.strain = body.blocked = body.detour = 0.0
            body.walk(dt)
            keep_post(body, self._neighbourhood, dt)
            return
        if body.stride > _LONGEST_STEP * body.size:
            body.wish_x *= _LONGEST_STEP * body.size / body.stride
            body.wish_y *= _LONGEST_STEP * body.size / body.stride
            body.stride = _LONGEST_STEP * body.size
        if body.is_firm():
            self._neighbourhood.move(body, body.wish_x, body.wish_y, dt)
            return
        wish_x, wish_y = body.wish_x, body.wish_y
        self._joining = False
        self._overlaps = 0
        self._spread_x = self._spread_y = 0.0
        if self._neighbourhood.touching:
            self._meet(body)
        if body.stride > 0.0 or body.leader is not None:
            body.easing = 0.0
            if body.leader is None:
                work_loose(body, dt)
                keep_right(body, self._neighbourhood)
            if self._spread_x != 0.0 or self._spread_y != 0.0:
                self._add_spread(body)
            self._choice.choose(body, dt)
        else:
            self._spread(body, dt)
        self._feel_strain(body, wish_x, wish_y, dt)
        keep_post(body, self._neighbourhood, dt)
        if self._joining and body.mode == WALKING and body.route is not None:
            settle(body, body.route, self._neighbours, dt)

    def _meet(self, body: Body) -> None:
        """Deals with those whom it touches: makes way for the most pressing, and notes overlaps and flocks."""
        near = self._neighbours
        presser = -1
        rank = body.rank
        is_easing = (
            body.stride == 0.0
            and not body.posted
            and (self._had_piles or body.easing < _EASING * body.beat())
        )
        loosest = 0.98 if is_easing and not self._neighbourhood.is_piled else _PILED
        for index in range(self._neighbourhood.count):
            distance = self._neighbourhood.distance[index]
            apart = self._neighbourhood.apart[index]
            if distance - apart >= _TOUCH * body.size:
                continue
            if distance < _PILED * apart:
                self._shuffle(apart - distance)
                if distance == 0.0:
                    continue
            run = -self._neighbourhood.run[index] / distance
            rise = -self._neighbourhood.rise[index] / distance
            if distance < loosest * apart:
                self._overlaps += 1
                self._spread_x += (apart - distance) * run
                self._spread_y += (apart - distance) * rise
            other = self._neighbourhood.other[index]
            if near.pressure[other] < rank and presses(near.bodies[other], body, run, rise):
                presser = index
                rank = near.pressure[other]
            if near.standing[other] and body.stride > 0.0 and not self._joining:
                self._joining = shares_goal(body, near.bodies[other])
        if presser >= 0:
            distance = self._neighbourhood.distance[presser]
            run = -self._neighbourhood.run[presser] / distance
            make_way(
                body,
                near.bodies[self._neighbourhood.other[presser]],
                run,
                -self._neighbourhood.rise[presser] / distance,
            )

    def _shuffle(self, overlap: float) -> None:
        """Adds a nudge in ever new directions, or a pile on one spot or along one wall would never part."""
        self._shuffles = (self._shuffles + 1) % 1000
        self._spread_x += 0.3 * overlap * math.cos(2.4 * self._shuffles)
        self._spread_y += 0.3 * overlap * math.sin(2.4 * self._shuffles)

    def _add_spread(self, body: Body) -> None:
        scale = body.speed / max(length(self._spread_x, self._spread_y), body.size)
        body.wish_x += self._spread_x * scale
        body.wish_y += self._spread_y * scale
        body.straight = False

    def _spread(self, body: Body, dt: float) -> None:
        """Eases a body at rest out of its overlaps."""
        scale = 1.2 / max(body.beat(), dt * max(self._overlaps, 1.5))
        pace = length(self._spread_x, self._spread_y) * scale
        if pace < 0.01 * body.speed:
            body.velocity_x = body.velocity_y = 0.0
            return
        body.easing = 0.0 if self._had_piles else body.easing + dt
        scale *= min(min(body.speed, _LONGEST_STEP * body.size / dt) / pace, 1.0)
        body.posted = False
        self._neighbourhood.move(body, self._spread_x * scale, self._spread_y * scale, dt)

    def _feel_strain(self, body: Body, wish_x: float, wish_y: float, dt: float) -> None:
        wished = wish_x * wish_x + wish_y * wish_y
        denied = 0.0 if body.leader is None else 1.0
        if wished > 0.0:
            denied = min(max(1.0 - (body.velocity_x * wish_x + body.velocity_y * wish_y) / wished, 0.0), 1.0)
        body.strain += (denied - body.strain) * min(0.5 * dt * body.speed / body.size, 1.0)
