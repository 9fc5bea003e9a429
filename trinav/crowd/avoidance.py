"""Avoidance: one body's step among its neighbours.

Bodies move one after another, each seeing where the last ended. So the final check of a step is a guarantee,
whatever went before it: nobody is squeezed closer than `_FIRMNESS` allows, and nobody enters a wall.
"""

from __future__ import annotations

import math

from ..buffers import Floats, floats
from . import codes
from .body import Body
from .manners import claim, is_firm, make_way, presses, veer, work_loose
from .neighbours import Neighbours
from .orca import HalfPlanes
from .orders import go_back
from .route import length
from .settling import settle, shares_goal

IDLE, WALKING, STEERED = codes.IDLE, codes.WALKING, codes.STEERED

#: The longest step among others, in sizes.
LONGEST_STEP = 0.7
_LONGEST_STEP = LONGEST_STEP
#: As shares of two bodies' radii: the least distance between them; what strain takes off the distance that
#: they try to keep; and the distance below which they were put on top of each other, and simply drift apart.
_FIRMNESS = 0.8
_SQUEEZE = 0.15
_PILED = 0.7
#: In sizes: the limits of how far beyond its rim a body looks, and the gap that counts as touching.
_LEAST_SIGHT, _MOST_SIGHT = 1.0, 5.0
_TOUCH = 0.5
#: How many beats ahead a body avoids collisions.
_HORIZON = 4.0
#: How many neighbours a body likes to have in sight, and the most that it heeds.
_COMPANY = 8
_MOST_NEIGHBOURS = 128


class Avoidance:
    """Holds the scratch memory for one step at a time."""

    def __init__(self, neighbours: Neighbours) -> None:
        self.neighbours = neighbours
        self._planes = HalfPlanes(_MOST_NEIGHBOURS + 32)
        self._count = 0  # of `neighbours.found`, without the body itself
        #: For each of those, the way to it and its distance.
        self._run: Floats = floats(_MOST_NEIGHBOURS)
        self._rise: Floats = floats(_MOST_NEIGHBOURS)
        self._distance: Floats = floats(_MOST_NEIGHBOURS)
        self._slack = 0.0  # how far the body can move without squeezing anybody too hard
        self._touching = False
        self._joining = False  # it touches the flock at its goal
        self._spread_x = self._spread_y = 0.0  # the sum of its overlaps, as a way out of them

    def step(self, body: Body, entry: int, dt: float) -> None:
        """Moves a body, which has set its wish, for `dt` seconds."""
        claim(body)
        self._survey(body, entry)
        if self._count == 0:
            body.strain = body.blocked = body.detour = 0.0
            body.walk(dt)
            self._keep_post(body, dt)
            return
        if body.stride > _LONGEST_STEP * body.size:
            body.wish_x *= _LONGEST_STEP * body.size / body.stride
            body.wish_y *= _LONGEST_STEP * body.size / body.stride
            body.stride = _LONGEST_STEP * body.size
        if is_firm(body):
            self._move(body, body.wish_x, body.wish_y, dt)
            return
        wish_x, wish_y = body.wish_x, body.wish_y
        self._joining = False
        self._spread_x = self._spread_y = 0.0
        if self._touching:
            self._meet(body, entry)
        if body.stride > 0.0 or body.leader is not None:
            self._weave(body, dt)
        else:
            self._spread(body, dt)
        self._feel_strain(body, wish_x, wish_y, dt)
        self._keep_post(body, dt)
        if self._joining and body.mode == WALKING and body.route is not None:
            settle(body, body.route, self.neighbours, dt)

    def _survey(self, body: Body, entry: int) -> None:
        """Finds the neighbours. In a throng a body looks less far, which keeps the cost of a step level."""
        near = self.neighbours
        sight = min(max(body.sight, _LEAST_SIGHT), _MOST_SIGHT)
        looking = sight if body.stride > 0.0 or body.posted else _LEAST_SIGHT
        found = near.find(body.x, body.y, body.radius + looking * body.size, _MOST_NEIGHBOURS)
        count = 0
        slack = gap = body.size
        for index in range(found):
            other = near.found[index]
            if other == entry:
                continue
            run = near.x[other] - body.x
            rise = near.y[other] - body.y
            distance = math.sqrt(run * run + rise * rise)
            apart = body.radius + near.radius[other]
            slack = min(slack, distance - _FIRMNESS * apart)
            gap = min(gap, distance - apart)
            near.found[count] = other
            self._run[count] = run
            self._rise[count] = rise
            self._distance[count] = distance
            count += 1
        self._count = count
        self._slack = slack
        self._touching = gap < _TOUCH * body.size
        body.sight = sight * 0.8 if count > _COMPANY else sight + 0.25 if body.stride > 0.0 else sight

    def _meet(self, body: Body, entry: int) -> None:
        """Deals with those whom it touches: makes way for the most pressing, and notes overlaps and flocks."""
        near = self.neighbours
        presser = -1
        rank = body.rank
        for index in range(self._count):
            distance = self._distance[index]
            apart = body.radius + near.radius[near.found[index]]
            if distance - apart >= _TOUCH * body.size:
                continue
            if distance == 0.0:  # any direction will do, so long as each body takes its own
                self._spread_x += apart * math.cos(2.4 * near.owner[entry])
                self._spread_y += apart * math.sin(2.4 * near.owner[entry])
                continue
            run = -self._run[index] / distance
            rise = -self._rise[index] / distance
            if distance < (_PILED if body.posted or body.stride > 0.0 else 0.98) * apart:
                self._spread_x += (apart - distance) * run
                self._spread_y += (apart - distance) * rise
            other = near.body(near.found[index])
            if other.rank < rank and presses(other, body, run, rise):
                presser = index
                rank = other.rank
            if body.stride > 0.0 and not self._joining:
                self._joining = shares_goal(body, other)
        if presser >= 0:
            distance = self._distance[presser]
            other = near.body(near.found[presser])
            make_way(body, other, -self._run[presser] / distance, -self._rise[presser] / distance)

    def _weave(self, body: Body, dt: float) -> None:
        """Takes the velocity nearest to the wish that meets nobody soon."""
        near = self.neighbours
        planes = self._planes
        beat = body.beat()
        if body.leader is None:
            work_loose(body, dt)
            self._keep_right(body)
        if self._spread_x != 0.0 or self._spread_y != 0.0:
            self._add_spread(body)
        planes.begin(body.velocity_x, body.velocity_y, _HORIZON * beat)
        squeeze = 1.0 - _SQUEEZE * body.strain
        queueing = False
        for index in range(self._count):
            other = near.found[index]
            apart = body.radius + near.radius[other]
            if self._distance[index] < _PILED * apart:
                continue
            moving = near.velocity_x[other] != 0.0 or near.velocity_y[other] != 0.0
            queueing |= moving
            planes.avoid(
                self._run[index],
                self._rise[index],
                near.velocity_x[other],
                near.velocity_y[other],
                apart * squeeze,
                0.5 if moving else 1.0,
            )
        body.patience = max(body.patience, 150.0 * beat if queueing else 30.0 * beat)
        if planes.allow(body.wish_x, body.wish_y) and body.straight and body.stride < self._slack:
            body.walk(dt)
            return
        speed = min(body.speed, _LONGEST_STEP * body.size / dt)
        if body.leader is None and body.acceleration * dt < speed:
            speed = min(speed, length(body.velocity_x, body.velocity_y) + body.acceleration * dt)
        if not body.is_clear_for(speed * dt):
            self._heed_walls(body, speed * dt, dt)
        scale = min(speed / max(length(body.wish_x, body.wish_y), 1e-300), 1.0)
        planes.solve(body.wish_x * scale, body.wish_y * scale, speed)
        self._move(body, planes.x, planes.y, dt)

    def _keep_right(self, body: Body) -> None:
        """Veers from those who come the other way in its lane."""
        near = self.neighbours
        pace = length(body.wish_x, body.wish_y)
        if pace == 0.0:
            return
        ahead_x = body.wish_x / pace
        ahead_y = body.wish_y / pace
        slope = 0.0
        for index in range(self._count):
            ahead = self._run[index] * ahead_x + self._rise[index] * ahead_y
            right = self._rise[index] * ahead_x - self._run[index] * ahead_y
            apart = body.radius + near.radius[near.found[index]]
            if ahead <= 0.0 or not -apart < right < 0.6 * apart or ahead > body.rank:
                continue
            other = near.body(near.found[index])
            if other.mode == WALKING and other.on_route:
                run = other.aim_x - other.x
                rise = other.aim_y - other.y
                if run * ahead_x + rise * ahead_y < -0.5 * length(run, rise):
                    slope = max(slope, (apart + right) / max(ahead, apart))
        if slope > 0.0:
            veer(body, slope)

    def _add_spread(self, body: Body) -> None:
        scale = body.speed / max(length(self._spread_x, self._spread_y), body.size)
        body.wish_x += self._spread_x * scale
        body.wish_y += self._spread_y * scale
        body.straight = False

    def _spread(self, body: Body, dt: float) -> None:
        """Eases a body at rest out of its overlaps."""
        scale = 0.5 / (max(body.beat(), dt) * max(0.25 * self._count, 1.0))
        pace = length(self._spread_x, self._spread_y) * scale
        if pace < 0.004 * body.speed:
            body.velocity_x = body.velocity_y = 0.0
            return
        scale *= min(min(body.speed, _LONGEST_STEP * body.size / dt) / pace, 1.0)
        body.posted = False
        self._move(body, self._spread_x * scale, self._spread_y * scale, dt)

    def _heed_walls(self, body: Body, stride: float, dt: float) -> None:
        """Adds a rule for each wall within a stride, and notes how far off the nearest is."""
        walker = body.walker
        body.triangle = walker.locate(body.triangle, body.x, body.y)
        if body.triangle < 0:
            return
        # Beside a wall there is no clear disc to be had, so it is not worth looking far for one.
        reach = 3.0 * body.size if body.clearance > stride else 2.0 * stride
        clearance = reach
        for wall in range(walker.walls_near(body.triangle, body.x, body.y, reach)):
            x = body.x - walker.walls[4 * wall]
            y = body.y - walker.walls[4 * wall + 1]
            run = walker.walls[4 * wall + 2] - walker.walls[4 * wall]
            rise = walker.walls[4 * wall + 3] - walker.walls[4 * wall + 1]
            span = length(run, rise)
            along = (x * run + y * rise) / span
            across = (run * y - rise * x) / span
            clearance = min(clearance, length(across, max(-along, along - span, 0.0)))
            # Beyond a wall's end its line forbids too much, and sliding deals with the corner.
            if 0.01 * body.size < along < span - 0.01 * body.size and -0.01 * body.size < across < stride:
                self._planes.add(-rise / span, run / span, -max(across, 0.0) / dt)
        body.clear_x = body.x
        body.clear_y = body.y
        body.clearance = clearance

    def _move(self, body: Body, velocity_x: float, velocity_y: float, dt: float) -> None:
        """Moves at a velocity, as far as walls and the firmness of others allow."""
        x, y = body.x, body.y
        if body.straight and velocity_x == body.wish_x and velocity_y == body.wish_y:
            gap = length(body.aim_x - x, body.aim_y - y)
            share = min(body.stride / gap, 1.0)
            if self._fits(body, (body.aim_x - x) * share, (body.aim_y - y) * share):
                body.stride = gap * share
                body.walk(dt)
                return
        if length(velocity_x, velocity_y) * dt < self._slack:
            body.drift(velocity_x, velocity_y, dt)
            return
        for index in range(self._count):
            distance = self._distance[index]
            apart = body.radius + self.neighbours.radius[self.neighbours.found[index]]
            if distance >= _PILED * apart:
                closing = (velocity_x * self._run[index] + velocity_y * self._rise[index]) / distance
                excess = closing - 0.99 * max(distance - _FIRMNESS * apart, 0.0) / dt
                if excess > 0.0:
                    velocity_x -= excess * self._run[index] / distance
                    velocity_y -= excess * self._rise[index] / distance
        for _ in range(2):
            triangle = body.walker.slide(body.triangle, x, y, x + velocity_x * dt, y + velocity_y * dt)
            if triangle >= 0 and self._fits(body, body.walker.x - x, body.walker.y - y):
                body.drift(velocity_x, velocity_y, dt)
                return
            velocity_x *= 0.3
            velocity_y *= 0.3
        body.velocity_x = body.velocity_y = 0.0

    def _fits(self, body: Body, run: float, rise: float) -> bool:
        """Whether a move squeezes nobody harder than is allowed."""
        for index in range(self._count):
            apart = body.radius + self.neighbours.radius[self.neighbours.found[index]]
            if self._distance[index] >= _PILED * apart:
                least = min(self._distance[index], _FIRMNESS * apart)
                if length(self._run[index] - run, self._rise[index] - rise) < least * (1.0 - 1e-12):
                    return False
        return True

    def _feel_strain(self, body: Body, wish_x: float, wish_y: float, dt: float) -> None:
        wished = wish_x * wish_x + wish_y * wish_y
        denied = 0.0 if body.leader is None else 1.0
        if wished > 0.0:
            denied = min(max(1.0 - (body.velocity_x * wish_x + body.velocity_y * wish_y) / wished, 0.0), 1.0)
        body.strain += (denied - body.strain) * min(0.5 * dt * body.speed / body.size, 1.0)

    def _keep_post(self, body: Body, dt: float) -> None:
        """Sends a body that gave way back to its place, once nobody has walked by for a while."""
        if not body.posted or body.mode != IDLE:
            return
        body.calm += dt
        if body.x == body.place_x and body.y == body.place_y:
            if body.calm > 200.0 * body.beat():
                body.returns = 0
            return
        for index in range(self._count):
            other = self.neighbours.body(self.neighbours.found[index])
            if other.stride > 0.0 and not other.returning:
                body.calm = 0.0
        if body.calm > 6.0 * body.beat() and not body.pinned:
            go_back(body)
