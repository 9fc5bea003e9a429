"""Beams: the paths that go on into a triangle from the windows of one of its edges.

        apex            Each window gives a beam, which a border bends by Snell's law. Where two beams part,
     0 ..1.. 2          and at each end, a *fan* fills the shadow between them.
    /  fan| beam \\      Where a ray leaves the triangle is its *exit*: 0 at the edge's start, 1 at the apex
start-----+-------end   and 2 at the edge's end. A ray's direction is its cosine with the edge.
"""

from __future__ import annotations

import math

from ..data.triangulation import preceding
from . import tolerances
from .windows import Edge, Window, Windows

TINY = tolerances.TINY
#: A bent beam's rays part by at least this many radians, so that it has a source.
NARROWEST = 1e-5
#: A beam holds what is within this many lattice units of it, so that rounding leaves no gap between two.
MARGIN = 0.25


class Beam:
    """The points between two rays. Each is reached in a straight line from (x, y), where the cost is `cost`."""

    def __init__(self) -> None:
        self.x = self.y = self.cost = 0.0
        self.first_exit = self.last_exit = 0.0
        #: The rays' directions. They are zero if the beam goes all ways.
        self.right_x = self.right_y = self.left_x = self.left_y = 0.0
        self.right_offset = self.left_offset = 0.0

    def past_right(self, x: float, y: float) -> float:
        """How far a point is outside the right ray."""
        return self.right_y * x - self.right_x * y - self.right_offset

    def past_left(self, x: float, y: float) -> float:
        return self.left_x * y - self.left_y * x - self.left_offset


class Beams:
    """The first `count` beams are in use. They are all in one triangle, whose terrain has that `weight`."""

    def __init__(self, windows: Windows) -> None:
        self.windows = windows
        self.mesh = self.windows.mesh
        self.count = 0
        self.weight = 1.0
        self._beams: list[Beam] = []
        # The edge that is being entered; 1 if the triangle is on its left, or -1; and the apex, along and off it.
        self._edge = Edge()
        self._side = self._apex_along = self._apex_away = 0.0
        self._narrowest = self._slack = 0.0

    def begin(self, triangle: int) -> None:
        self.count = 0
        self.weight = self.windows.weight(triangle)

    def beam(self, number: int) -> Beam:
        return self._beams[number]

    def cheapest(self, x: float, y: float) -> int:
        """The number of the beam that reaches a point at the least cost, or -1 if none holds it."""
        best = -1
        least = 1e300
        for number in range(self.count):
            beam = self.beam(number)
            if beam.past_right(x, y) <= 0.0 and beam.past_left(x, y) <= 0.0:
                cost = self.cost_at(number, x, y)
                if cost < least:
                    best = number
                    least = cost
        return best

    def cost_at(self, number: int, x: float, y: float) -> float:
        beam = self.beam(number)
        return beam.cost + self.weight * math.sqrt((x - beam.x) * (x - beam.x) + (y - beam.y) * (y - beam.y))

    def add_source(self, x: float, y: float, cost: float) -> Beam:
        """Adds a beam that goes all ways."""
        if self.count == len(self._beams):
            self._beams.append(Beam())
        beam = self.beam(self.count)
        self.count += 1
        beam.x = x
        beam.y = y
        beam.cost = cost
        beam.right_x = beam.right_y = beam.left_x = beam.left_y = 0.0
        beam.right_offset = beam.left_offset = MARGIN
        return beam

    def add_through(self, half: int, only_fresh: bool) -> None:
        """Adds the beams that enter through a half-edge of the triangle."""
        self._edge = edge = self.windows.edge(half)
        self._side = 1.0 if half == edge.half else -1.0
        apex = 2 * self.mesh.origin[preceding(half)]
        x = self.mesh.xy[apex] - edge.x
        y = self.mesh.xy[apex + 1] - edge.y
        self._apex_along = x * edge.run + y * edge.rise
        self._apex_away = max(math.fabs(y * edge.run - x * edge.rise), 1e-9)
        self._narrowest = 0.1 * TINY / (edge.length + math.fabs(self._apex_along) + self._apex_away)
        self._slack = max(self.windows.slack(self.weight * min(edge.length, self._apex_away)), self.weight)
        before: Window | None = None
        was_wanted = False
        number = edge.window
        while number >= 0:
            window = self.windows.window(number)
            number = window.next
            if window.behind == half:
                continue
            is_wanted = window.is_fresh or not only_fresh
            if before is not None and window.first - before.last <= 4.0 * TINY:
                if is_wanted or was_wanted:
                    self._add_fan_before(window, self._cosine(before, before.last))
            else:
                if before is not None and was_wanted:
                    self._add_fan_after(before)
                if is_wanted:
                    self._add_fan_before(window, -1.0)
            if is_wanted:
                self._add_window(window, window.first, window.last)
            before = window
            was_wanted = is_wanted
        if before is not None and was_wanted:
            self._add_fan_after(before)

    def _cosine(self, window: Window, place: float) -> float:
        return min(max(window.slope_at(place) / self.weight, -1.0), 1.0)

    def _add_fan_before(self, window: Window, cosine: float) -> None:
        place = window.first
        own = self._cosine(window, place)
        if cosine < own:
            self._add(place, place, cosine, own, place, 0.0, window.cost_at(place))

    def _add_fan_after(self, window: Window) -> None:
        place = window.last
        self._add(place, place, self._cosine(window, place), 1.0, place, 0.0, window.cost_at(place))

    def _add_window(self, window: Window, first: float, last: float) -> None:
        """A bent beam is given the source where its two rays meet, and is halved until that fits its costs."""
        first_cosine = self._cosine(window, first)
        last_cosine = self._cosine(window, last)
        if window.weight == self.weight:
            self._add(first, last, first_cosine, last_cosine, window.along, window.away, window.cost)
            return
        at_first = window.cost_at(first)
        at_last = window.cost_at(last)
        if min(at_first, at_last) >= self.windows.limit and not first < window.along < last:
            return
        first_sine = math.sqrt(1.0 - first_cosine * first_cosine)
        last_sine = math.sqrt(1.0 - last_cosine * last_cosine)
        spread = max(last_cosine * first_sine - first_cosine * last_sine, NARROWEST)
        back = (last - first) * last_sine / spread
        along = first - back * first_cosine
        away = back * first_sine
        share = (at_first - window.cost) / max(at_first + at_last - 2.0 * window.cost, 1e-300)
        middle = first + min(max(share, 0.1), 0.9) * (last - first)
        one = at_first - self.weight * back
        two = window.cost_at(middle) - self.weight * math.sqrt(
            (middle - along) * (middle - along) + away * away
        )
        three = at_last - self.weight * math.sqrt((last - along) * (last - along) + away * away)
        # Too high a cost is only an error. One that is too low could be lowered again and again, in a loop.
        cost = max(one, two, three)
        if cost - min(one, two, three) > self._slack and last - first > 100.0 * TINY:
            self._add_window(window, first, middle)
            self._add_window(window, middle, last)
        else:
            self._add(first, last, first_cosine, last_cosine, along, away, cost)

    def _add(
        self,
        first: float,
        last: float,
        first_cosine: float,
        last_cosine: float,
        along: float,
        away: float,
        cost: float,
    ) -> None:
        """Adds the beam between the rays at two places. Its source is `away` behind the edge."""
        first_sine = math.sqrt(1.0 - first_cosine * first_cosine)
        last_sine = math.sqrt(1.0 - last_cosine * last_cosine)
        first_exit = self._exit(first, first_cosine, first_sine)
        last_exit = self._exit(last, last_cosine, last_sine)
        if last_exit - first_exit < self._narrowest:
            return
        edge = self._edge
        inward_x = -self._side * edge.rise
        inward_y = self._side * edge.run
        beam = self.add_source(
            edge.x + along * edge.run - away * inward_x, edge.y + along * edge.rise - away * inward_y, cost
        )
        beam.first_exit = first_exit
        beam.last_exit = last_exit
        if self._side < 0.0:
            first, last = last, first
            first_cosine, last_cosine = last_cosine, first_cosine
            first_sine, last_sine = last_sine, first_sine
        beam.left_x = first_cosine * edge.run + first_sine * inward_x
        beam.left_y = first_cosine * edge.rise + first_sine * inward_y
        beam.left_offset += beam.past_left(edge.x + first * edge.run, edge.y + first * edge.rise) + MARGIN
        beam.right_x = last_cosine * edge.run + last_sine * inward_x
        beam.right_y = last_cosine * edge.rise + last_sine * inward_y
        beam.right_offset += beam.past_right(edge.x + last * edge.run, edge.y + last * edge.rise) + MARGIN

    def _exit(self, place: float, cosine: float, sine: float) -> float:
        past_apex = cosine * self._apex_away - sine * (self._apex_along - place)
        if past_apex < 0.0:
            return place * sine / (place * sine - past_apex)
        rest = max(self._edge.length - place, 0.0) * sine
        return 2.0 - rest / (rest + past_apex) if past_apex > 0.0 else 1.0
