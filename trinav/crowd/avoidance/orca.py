"""Optimal reciprocal collision avoidance (van den Berg, Guy, Lin and Manocha, 2011).

Each neighbour and each wall rules out half of the plane of velocities. A body takes the velocity nearest to
its wish from what is left.
"""

from __future__ import annotations

import math

from ..._core.buffers import Floats, floats

#: Rules that leave no velocity are eased to this share, less this share of the speed. The third try allows rest.
_EASED, _EASED_BY, _TRIES = 0.4, 0.02, 3


class HalfPlanes:
    """Rules of the form `normal · velocity >= least`, for one body at a time."""

    def __init__(self, capacity: int) -> None:
        self.capacity = capacity
        self.count = 0
        self.normal_x: Floats = floats(capacity)
        self.normal_y: Floats = floats(capacity)
        self.least: Floats = floats(capacity)
        #: What `solve` chose.
        self.x = 0.0
        self.y = 0.0
        self._own_x = self._own_y = 0.0
        self._urgency = 1.0

    def begin(self, velocity_x: float, velocity_y: float, horizon: float) -> None:
        """Starts on a body with that velocity, which must touch nobody for `horizon` seconds."""
        self.count = 0
        self._own_x = velocity_x
        self._own_y = velocity_y
        self._urgency = 1.0 / horizon

    def add(self, normal_x: float, normal_y: float, least: float) -> None:
        if self.count < self.capacity:
            self.normal_x[self.count] = normal_x
            self.normal_y[self.count] = normal_y
            self.least[self.count] = least
            self.count += 1

    def avoid(
        self, x: float, y: float, velocity_x: float, velocity_y: float, apart: float, share: float
    ) -> None:
        """Keeps `apart` from a neighbour at the offset (x, y), by making `share` of the change that needs.

        The closing velocities that lead to a touch form a cone about the offset, with its tip cut off by a
        circle. The rule is the tangent where that outline is nearest to the present closing velocity.
        """
        closing_x = self._own_x - velocity_x
        closing_y = self._own_y - velocity_y
        squared = x * x + y * y
        if squared <= apart * apart:
            distance = math.sqrt(squared)
            normal_x = -x / distance
            normal_y = -y / distance
            change = (apart - distance) * self._urgency - normal_x * closing_x - normal_y * closing_y
        else:
            tip_x = closing_x - x * self._urgency
            tip_y = closing_y - y * self._urgency
            tip_squared = tip_x * tip_x + tip_y * tip_y
            along = tip_x * x + tip_y * y
            if along < 0.0 and along * along > apart * apart * tip_squared:
                distance = math.sqrt(tip_squared)
                normal_x = tip_x / distance
                normal_y = tip_y / distance
                change = apart * self._urgency - distance
            else:
                side = math.copysign(math.sqrt(squared - apart * apart), x * tip_y - y * tip_x)
                normal_x = (-x * apart - y * side) / squared
                normal_y = (x * side - y * apart) / squared
                change = -normal_x * closing_x - normal_y * closing_y
        self.add(normal_x, normal_y, normal_x * self._own_x + normal_y * self._own_y + share * change)

    def allow(self, x: float, y: float) -> bool:
        """Whether a velocity keeps every rule."""
        for rule in range(self.count):  # noqa: SIM110 (a generator would not compile to a C loop)
            if self.normal_x[rule] * x + self.normal_y[rule] * y < self.least[rule]:
                return False
        return True

    def solve(self, wish_x: float, wish_y: float, speed: float) -> None:
        """Sets `x` and `y` to the allowed velocity nearest to a wish, which must be within `speed`.

        Where the rules leave nothing, those that demand a move are eased until standing still keeps them.
        """
        for _ in range(_TRIES):
            if self._solve(wish_x, wish_y, speed):
                return
            for rule in range(self.count):
                self.least[rule] = min(self.least[rule], _EASED * self.least[rule] - _EASED_BY * speed)
        self.x = self.y = 0.0

    def _solve(self, wish_x: float, wish_y: float, speed: float) -> bool:
        self.x = wish_x
        self.y = wish_y
        for rule in range(self.count):
            broken = self.normal_x[rule] * self.x + self.normal_y[rule] * self.y < self.least[rule]
            if broken and not self._solve_on(rule, wish_x, wish_y, speed):
                return False
        return True

    def _solve_on(self, rule: int, wish_x: float, wish_y: float, speed: float) -> bool:
        """Takes the best velocity on one rule's border that keeps the earlier rules, if there is one."""
        least = self.least[rule]
        if least * least > speed * speed:
            return False
        foot_x = self.normal_x[rule] * least
        foot_y = self.normal_y[rule] * least
        run = self.normal_y[rule]
        rise = -self.normal_x[rule]
        high = math.sqrt(speed * speed - least * least)
        low = -high
        for earlier in range(rule):
            slope = self.normal_x[earlier] * run + self.normal_y[earlier] * rise
            lack = self.least[earlier] - self.normal_x[earlier] * foot_x - self.normal_y[earlier] * foot_y
            # Selections, not branches, which would be unpredictable. A parallel rule is taken as nearly so.
            slope = math.copysign(max(math.fabs(slope), 1e-9), slope)
            bound = (lack - 1e-9 * speed) / slope
            low = max(low, bound if slope > 0.0 else low)
            high = min(high, high if slope > 0.0 else bound)
        if low > high:
            return False
        along = min(max(wish_x * run + wish_y * rise, low), high)
        self.x = foot_x + along * run
        self.y = foot_y + along * rise
        return True
