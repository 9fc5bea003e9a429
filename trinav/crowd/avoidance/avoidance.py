"""Avoidance: one body's step among its neighbours. It sees them, and calls on the stages that they make necessary."""

from __future__ import annotations

import math

from ..body import states
from ..body.body import Body
from ..body.path_following import walk
from ..body.route import length, line_distance
from ..body.states import News, State, Trip
from ..body.transitions import enter_link
from .arrival import is_at_goal_of, keep_post, rest_against, rest_worn_out, settle
from .detours import Detours, is_among_few, is_obstacle
from .lanes import keep_right, scout, veer
from .neighbourhood import Neighbourhood
from .right_of_way import claim, has_range, is_one_lane, is_rival, make_way, presses, stands_firm, work_loose
from .spatial_hash import SpatialHash
from .velocity_choice import VelocityChoice

HELD, ARRIVED, STEERED = State.HELD, State.ARRIVED, State.STEERED
JAMMED, TO_GOAL = News.JAMMED, Trip.TO_GOAL
NEVER = float("inf")
_LONGEST_STEP, _PILED, _TOUCH, _PRESSING = states.LONGEST_STEP, states.PILED, states.TOUCH, states.PRESSING
_STUCK_TIME, _MOST_SETBACKS = states.STUCK_TIME, states.MOST_SETBACKS

#: How many sizes a body may go between two decisions: in the open, and in a throng.
_COAST, _CLOSE_COAST = 1.05, 0.7
#: For how many beats a body at rest eases out of slight overlaps. Then it keeps still, however tight it is,
#: unless there is a pile somewhere that needs room to spread into.
_EASING = 12.0
#: A pile may have no room to spread into. Its bodies try for this many beats, times the root of the crowd's number.
_PARTING = 60.0
#: Two that have got nowhere for this many beats are in a deadlock. A jam is reported once in this many.
_DEADLOCK, _JAM_INTERVAL = 30.0, 2.0
#: In sizes: how often a body scouts for a crowd, and how near its end it no longer leans away from one.
_SCOUT_EVERY, _NO_LEAN = 5.0, 4.0
#: With nobody in sight, a decision serves this many times as long.
_ALONE = 3.0
#: In sizes: the clearance below which it is between walls, and how near a corner it decides in every step.
_BETWEEN_WALLS, _BY_CORNER = 2.9, 3.0
#: As shares of two radii: how near its line another is in the way, and below which those at rest ease apart.
_IN_THE_WAY, _LOOSEST = 0.92, 0.98
#: The share of an overlap that a nudge moves a body by, and the angle between nudges, which never repeats.
_NUDGE, _GOLDEN_ANGLE = 0.3, 2.4
#: The share of an overlap that is undone in a beat; at most, that of this many in a step; and the share of its
#: speed below which a body keeps still instead.
_SPREADING, _FEWEST_OVERLAPS, _SLOWEST = 1.2, 1.5, 0.01
#: The share by which the strain catches up in a beat.
_STRAIN_RATE = 0.5


class Avoidance:
    """Holds the scratch memory for one step at a time."""

    def __init__(self, neighbours: SpatialHash, detours: Detours) -> None:
        self._detours = detours
        self._neighbours = neighbours
        self._neighbourhood = Neighbourhood(neighbours)
        self._choice = VelocityChoice(self._neighbourhood)
        self._has_piles = self._had_piles = False  # in this tick, and in the last
        self._shuffles = 0
        self._is_parting = False  # the body is in a pile, and still tries to get out of it
        self._joining = False  # the body touches the flock at its goal
        self._overlaps = 0
        self._spread_x = self._spread_y = 0.0  # the sum of its overlaps, as a way out of them

    def begin_tick(self) -> None:
        self._had_piles = self._has_piles
        self._has_piles = False

    def step(self, body: Body, own: int, dt: float) -> None:
        """Moves a body, which has set its wish and has the index `own`, for `dt` seconds."""
        if body.stride > 0.0 and body.state != STEERED:
            body.steering.unscouted += body.stride
            if body.steering.unscouted > _SCOUT_EVERY * body.size:
                scout(body, self._neighbours)
            if body.steering.lean > 0.0 and body.stride <= _LONGEST_STEP * body.size:
                if body.remaining() < body.route.stop_short + _NO_LEAN * body.size:
                    body.steering.lean = 0.0
                else:
                    veer(body, body.steering.lean)
        steering = body.steering
        steering.room -= body.stride
        steering.coasted += dt
        # One that crawls, or is only gathering speed, must decide as often as one at full speed.
        worn = body.stride if steering.is_free else body.speed * dt
        if steering.coast > worn and self._coast(body, own, dt):
            steering.coast -= worn
            return
        self._decide(body, own, dt)
        is_pressing = steering.leader is not None or body.state == STEERED or steering.strain > _PRESSING
        body.pressure = steering.rank if is_pressing else NEVER
        steering.coast = steering.coasted = 0.0
        self._plan_coast(body, is_pressing)

    def _coast(self, body: Body, own: int, dt: float) -> bool:
        """Takes a step by the last decision, if that still can be done."""
        if body.steering.is_free:
            if body.steering.room > 0.0:
                walk(body, dt)
            elif body.stride == 0.0 or body.steering.coasted * body.speed > _COAST * body.size:
                return False
            else:
                self._neighbourhood.glance(body, own, 1.01 * body.stride / body.size)
                self._neighbourhood.move(body, body.wish_x, body.wish_y, dt)
        elif body.stride == 0.0:
            return False
        elif body.steering.room > 0.0:
            body.drift(body.velocity_x, body.velocity_y, dt)
        else:
            self._neighbourhood.glance(body, own, length(body.velocity_x, body.velocity_y) * dt / body.size)
            self._neighbourhood.move(body, body.velocity_x, body.velocity_y, dt)
        return True

    def _plan_coast(self, body: Body, is_pressing: bool) -> None:
        """A decision serves for a few steps, and for fewer in a throng."""
        steering, goal = body.steering, body.goal
        if body.stride > 0.0 and body.state != STEERED:
            is_close = is_pressing or self._neighbourhood.touching
            steering.room = self._neighbourhood.slack - body.stride
            if steering.is_free:
                coast = _COAST if self._neighbourhood.count else _ALONE * _COAST
                steering.coast = (_CLOSE_COAST if is_close else coast) * body.size
            elif is_pressing and steering.clearance < _BETWEEN_WALLS * body.size:
                return  # between walls, a demand for room must pass through a plug faster than that fills up
            elif (
                not body.mover.filtered.weighted
                and body.remaining() - body.route.beyond > _BY_CORNER * body.size
            ):
                steering.coast = (_CLOSE_COAST if is_close else _COAST) * body.size
        elif is_pressing:
            return
        elif body.is_standing() and not (
            goal.returns > 0 and (body.x != goal.post_x or body.y != goal.post_y)
        ):
            steering.room = self._neighbourhood.slack - body.size
            if self._neighbourhood.standing == self._neighbourhood.count and self._overlaps == 0:
                steering.room = max(
                    steering.room, body.size
                )  # among others at rest, a glance now and then will do
            steering.coast = body.size
            steering.is_free = True

    def _decide(self, body: Body, own: int, dt: float) -> None:
        neighbourhood, steering = self._neighbourhood, body.steering
        claim(body)
        neighbourhood.survey(body, own)
        self._is_parting = neighbourhood.is_piled and (
            body.progress.blocked <= _PARTING * math.sqrt(self._neighbours.count) * body.beat()
        )
        self._has_piles |= self._is_parting and not body.is_firm()
        self._joining = False
        self._overlaps = 0
        steering.is_free = neighbourhood.count == 0
        if neighbourhood.count == 0:
            steering.strain = body.progress.blocked = body.progress.sidestep = 0.0
            walk(body, dt)
            keep_post(body, neighbourhood, dt)
            return
        if body.stride > _LONGEST_STEP * body.size:
            body.wish_x *= _LONGEST_STEP * body.size / body.stride
            body.wish_y *= _LONGEST_STEP * body.size / body.stride
            body.stride = _LONGEST_STEP * body.size
        if body.is_firm():
            neighbourhood.move(body, body.wish_x, body.wish_y, dt)
            return
        wish_x, wish_y = body.wish_x, body.wish_y
        self._spread_x = self._spread_y = 0.0
        if neighbourhood.touching:
            self._meet(body)
        if body.stride > 0.0 or steering.leader is not None:
            steering.easing = 0.0
            if steering.leader is None:
                work_loose(body, steering.coasted)
                keep_right(body, neighbourhood)
            if self._spread_x != 0.0 or self._spread_y != 0.0:
                self._add_spread(body)
            self._choice.choose(body, dt)
        else:
            self._spread(body, dt)
        self._feel_strain(body, wish_x, wish_y, steering.coasted)
        if not body.is_going():
            keep_post(body, neighbourhood, dt)
        elif body.is_worn_out() and body.route.trip == TO_GOAL and body.is_held_up():
            rest_worn_out(body, neighbourhood)
        elif self._joining:
            settle(body, self._neighbours, steering.coasted)
        elif neighbourhood.standing > 0 or (steering.strain > _PRESSING and body.age >= body.progress.jam_at):
            self._heed_blockers(body)

    def _heed_blockers(self, body: Body) -> None:
        """Finds who is in the way, and calls for a detour, a rest or the solving of a jam."""
        neighbourhood, near, progress = self._neighbourhood, self._neighbours, body.progress
        gap = body.remaining() - body.route.beyond
        gap = min(gap, max(gap + body.route.beyond - body.route.stop_short, 0.0))
        first = firm = -1  # the nearest in the way, and one that it touches who will not move
        for index in range(neighbourhood.count):
            run, rise, apart = neighbourhood.run[index], neighbourhood.rise[index], neighbourhood.apart[index]
            if run * body.ahead_x + rise * body.ahead_y <= 0.0:
                continue
            if (
                line_distance(0.0, 0.0, gap * body.ahead_x, gap * body.ahead_y, run, rise)
                >= _IN_THE_WAY * apart
            ):
                continue
            is_close = neighbourhood.distance[index] < apart + body.size
            if is_close and (first < 0 or neighbourhood.distance[index] < neighbourhood.distance[first]):
                first = index
            if near.standing[neighbourhood.other[index]]:
                other = near.bodies[neighbourhood.other[index]]
                if is_obstacle(other, body):
                    self._detours.request(body)
                    if is_close and stands_firm(other, body):
                        firm = index
        if firm >= 0:
            other = near.bodies[neighbourhood.other[firm]]
            # If one with the same goal has found no way on, a whole horde need not wait for its own searches.
            has_no_way = progress.dead_ends > 0 or (other.state == HELD and is_rival(other, body))
            if _stands_on_link(other, body):
                enter_link(body)
            elif has_no_way and body.is_held_up():
                rest_against(body, other)
        elif first >= 0 and body.age >= progress.jam_at and body.steering.strain > _PRESSING:
            other = near.bodies[neighbourhood.other[first]]
            progress.jam_at = body.age + _JAM_INTERVAL * body.beat()
            is_deadlock = progress.stalled > _DEADLOCK * body.beat() and is_among_few(body, near)
            if not stands_firm(other, body) and (is_deadlock or is_one_lane(body, other)):
                progress.blocker = other
                body.news |= JAMMED
            elif other.team != body.team and progress.stalled > _STUCK_TIME and is_one_lane(body, other):
                # Neither will ever make way.
                body.goal.setbacks = max(body.goal.setbacks, _MOST_SETBACKS)

    def _meet(self, body: Body) -> None:
        """Deals with those whom it touches: makes way for the most pressing, and notes overlaps and flocks."""
        near, neighbourhood = self._neighbours, self._neighbourhood
        presser = -1
        rank = body.steering.rank
        is_easing = (
            body.stride == 0.0
            and body.goal.returns <= 0
            and (self._had_piles or body.steering.easing < _EASING * body.beat())
        )
        loosest = _LOOSEST if is_easing and not neighbourhood.is_piled else _PILED
        is_near_end = body.stride > 0.0 and body.route.final
        for index in range(neighbourhood.count):
            distance = neighbourhood.distance[index]
            apart = neighbourhood.apart[index]
            if distance - apart >= _TOUCH * body.size:
                continue
            if distance < _PILED * apart:
                if self._is_parting:
                    self._shuffle(apart - distance)
                if distance == 0.0 or not self._is_parting:
                    continue
            run = -neighbourhood.run[index] / distance
            rise = -neighbourhood.rise[index] / distance
            other = neighbourhood.other[index]
            if distance < _PILED * apart or (distance < loosest * apart and self._eases_from(body, other)):
                share = min(2.0 * near.mass[other] / (body.mass + near.mass[other]), 1.0)
                self._overlaps += 1
                self._spread_x += share * (apart - distance) * run
                self._spread_y += share * (apart - distance) * rise
            if near.pressure[other] < rank and presses(near.bodies[other], body, run, rise):
                presser = index
                rank = near.pressure[other]
            if is_near_end and near.settled[other] and not self._joining:
                self._joining = is_at_goal_of(near.bodies[other], body)
        if presser >= 0:
            distance = neighbourhood.distance[presser]
            run = -neighbourhood.run[presser] / distance
            rise = -neighbourhood.rise[presser] / distance
            make_way(body, near.bodies[neighbourhood.other[presser]], run, rise)

    def _eases_from(self, body: Body, other: int) -> bool:
        """Whether a body at rest moves out of a slight overlap. It is not edged out of range by one."""
        if self._neighbours.team[other] != body.team or not self._neighbours.standing[other]:
            return False
        return not (body.state == ARRIVED and has_range(body))

    def _shuffle(self, overlap: float) -> None:
        """Adds a nudge in ever new directions, or a pile on one spot or along one wall would never part."""
        self._shuffles = (self._shuffles + 1) % 1000
        self._spread_x += _NUDGE * overlap * math.cos(_GOLDEN_ANGLE * self._shuffles)
        self._spread_y += _NUDGE * overlap * math.sin(_GOLDEN_ANGLE * self._shuffles)

    def _add_spread(self, body: Body) -> None:
        scale = body.speed / max(length(self._spread_x, self._spread_y), body.size)
        x = body.wish_x + self._spread_x * scale
        y = body.wish_y + self._spread_y * scale
        scale = body.speed / max(length(x, y), body.speed)
        body.wish_x = x * scale
        body.wish_y = y * scale
        body.straight = False

    def _spread(self, body: Body, dt: float) -> None:
        """Eases a body at rest out of its overlaps."""
        scale = _SPREADING / max(body.beat(), dt * max(self._overlaps, _FEWEST_OVERLAPS))
        pace = length(self._spread_x, self._spread_y) * scale
        if pace < _SLOWEST * body.speed:
            body.velocity_x = body.velocity_y = 0.0
            self._overlaps = 0
            return
        body.steering.easing = 0.0 if self._had_piles else body.steering.easing + dt
        body.progress.blocked += dt * self._is_parting
        scale *= min(min(body.speed, _LONGEST_STEP * body.size / dt) / pace, 1.0)
        body.goal.returns = 0
        self._neighbourhood.move(body, self._spread_x * scale, self._spread_y * scale, dt)

    def _feel_strain(self, body: Body, wish_x: float, wish_y: float, dt: float) -> None:
        wished = wish_x * wish_x + wish_y * wish_y
        denied = 0.0 if body.steering.leader is None else 1.0
        if wished > 0.0:
            denied = min(max(1.0 - (body.velocity_x * wish_x + body.velocity_y * wish_y) / wished, 0.0), 1.0)
        body.steering.strain += (denied - body.steering.strain) * min(
            _STRAIN_RATE * dt * body.speed / body.size, 1.0
        )


def _stands_on_link(other: Body, body: Body) -> bool:
    """Whether another covers the start of the link that a body makes for. It is then entered from beside it."""
    route = body.route
    is_on_aim = length(route.aim_x - other.x, route.aim_y - other.y) < body.radius + other.radius
    return is_on_aim and route.is_link(route.next) and body.cost_to(route.aim_x, route.aim_y) < NEVER
