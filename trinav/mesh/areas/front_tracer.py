"""FrontTracer: joins the points where the outline crosses one triangle's edges, along the fronts of its beams.

The triangle is halved into convex *cells* until the outline is simple in each. A cell is a leftward ring of
corners and crossings, and each line that cuts it is crossed once for both halves. So the outline is closed and
does not cross itself, whatever the beams say.
"""

from __future__ import annotations

import math

from ..._core.stack import Stack
from .beams import Beam, Beams
from .outline_points import OutlinePoints

#: Cells are cut at this share of their length. At a half, the cuts would run through the vertices of tile maps.
CUT = 0.4871
#: The outline keeps this share of its allowed error away from a cell's sides, so that two parts never coincide.
BEND = 0.01
#: After each so many cuts in one triangle its allowed error doubles, so that no scene takes long.
MANY_CUTS = 4096


class FrontTracer:
    """Each item of `ring` is twice a point's number, plus 1 if the way on to the next point is reached."""

    def __init__(self, beams: Beams, points: OutlinePoints) -> None:
        self.beams = beams
        self.points = points
        #: The rings of the cells that are being traced. The current one starts at `_first`, and ends the stack.
        self.ring = Stack()
        self._first = 0
        # The same for the beams that reach into each cell, and for those whose fronts may cross the current one.
        self._lit, self._fronts = Stack(), Stack()
        self._first_lit = self._cuts = 0
        self._cut_x = self._cut_y = 0.0
        self._limit = self._sag = 0.0  # the latter as a length
        self._left = self._top = self._right = self._bottom = self._centre_x = self._centre_y = 0.0
        # The direction in which the outline of a simple cell faces, or a cut; and the span that `_span` found.
        self._out_x = self._out_y = self._near = self._far = 0.0

    def trace(self, sag: float) -> None:
        """Takes the triangle in `ring`, with all its beams. The outline's costs may be out by `sag`."""
        self._limit = self.beams.windows.limit
        self._sag = max(sag / self.beams.weight, 1.0)
        self._lit.size = self._cuts = 0
        for number in range(self.beams.count):
            self._lit.push(number)
        self._trace_cell(0, 0)

    def _trace_cell(self, first: int, outer_lit: int) -> None:
        ring = self.ring
        self._first = first
        self._first_lit = first_lit = self._lit.size
        self._measure()
        is_open = self._sort_beams(outer_lit)
        leave = enter = -1
        count = 0
        for index in range(first, ring.size):
            if (ring.items[index] ^ ring.items[self._before(index)]) & 1:
                count += 1
                if ring.items[index] & 1:
                    enter = ring.items[index] >> 1
                else:
                    leave = ring.items[index] >> 1
        if not is_open or max(self._right - self._left, self._bottom - self._top) < self._sag:
            if count:
                self._join_straight()
        elif count == 2 and self._face_away_from(leave, enter):
            self._follow(leave, enter, self._beam_at(leave), self._beam_at(enter))
            self._bend_off_side(leave)
        elif count or self._may_hold_ring():
            self._halve()
        self._lit.size = first_lit
        ring.size = first

    def _before(self, index: int) -> int:
        return index - 1 if index > self._first else self.ring.size - 1

    def _x(self, index: int) -> float:
        return self.points.xs[self.ring.items[index] >> 1]

    def _y(self, index: int) -> float:
        return self.points.ys[self.ring.items[index] >> 1]

    def _measure(self) -> None:
        self._left = self._right = self._x(self._first)
        self._top = self._bottom = self._y(self._first)
        for index in range(self._first + 1, self.ring.size):
            self._left = min(self._left, self._x(index))
            self._right = max(self._right, self._x(index))
            self._top = min(self._top, self._y(index))
            self._bottom = max(self._bottom, self._y(index))

    def _radius(self, beam: Beam) -> float:
        return (self._limit - beam.cost) / self.beams.weight

    def _sort_beams(self, outer_lit: int) -> bool:
        """Keeps those of the outer cell's beams that reach this one. Says whether the outline may be in it."""
        self._fronts.size = 0
        for slot in range(outer_lit, self._first_lit):
            beam = self.beams.beam(self._lit.items[slot])
            radius = self._radius(beam)
            run = max(self._left - beam.x, beam.x - self._right, 0.0)
            rise = max(self._top - beam.y, beam.y - self._bottom, 0.0)
            if radius <= 0.0 or run * run + rise * rise >= radius * radius:
                continue
            past_right = past_left = past_front = 0
            # How near the cell is along the beam's middle. The box alone says too little of a slanted cell.
            run = 0.5 * (beam.right_x + beam.left_x)
            rise = 0.5 * (beam.right_y + beam.left_y)
            nearest = radius
            for index in range(self._first, self.ring.size):
                x = self._x(index)
                y = self._y(index)
                nearest = min(nearest, (x - beam.x) * run + (y - beam.y) * rise)
                past_right += beam.past_right(x, y) > 0.0
                past_left += beam.past_left(x, y) > 0.0
                past_front += (x - beam.x) * (x - beam.x) + (y - beam.y) * (y - beam.y) > radius * radius
            if past_right + past_left + past_front == 0:
                return False
            if nearest < radius and max(past_right, past_left) < self.ring.size - self._first:
                self._lit.push(self._lit.items[slot])
                if past_front:
                    self._fronts.push(self._lit.items[slot])
        return self._fronts.size > 0

    def _face_away_from(self, leave: int, enter: int) -> bool:
        """Whether all fronts face away from the line between two crossings."""
        points = self.points
        return self._all_face(points.ys[enter] - points.ys[leave], points.xs[leave] - points.xs[enter])

    def _all_face(self, x: float, y: float) -> bool:
        """Whether the cost rises in one direction at all fronts. Then each line that way meets the outline once."""
        length = math.sqrt(x * x + y * y)
        if length == 0.0:
            return False
        self._out_x = x / length
        self._out_y = y / length
        for slot in range(self._fronts.size):
            beam = self.beams.beam(self._fronts.items[slot])
            if (
                beam.right_x * x + beam.right_y * y <= 1e-6 * length
                or beam.left_x * x + beam.left_y * y <= 0.0
            ):
                for index in range(self._first, self.ring.size):
                    if (self._x(index) - beam.x) * x + (self._y(index) - beam.y) * y < 0.0:
                        return False
        return True

    def _may_hold_ring(self) -> bool:
        """For a cell with no crossings. An island is around a source, and a hole is between three fronts."""
        is_reached = self.ring.items[self._first] & 1
        for slot in range(0 if is_reached else self._fronts.size):
            beam = self.beams.beam(self._fronts.items[slot])
            is_source = beam.right_x == beam.right_y == 0.0
            if is_source and self._left <= beam.x <= self._right and self._top <= beam.y <= self._bottom:
                return True
        if self._fronts.size < 3 or not is_reached:
            return False
        beam = self.beams.beam(self._fronts.items[0])
        x = 0.5 * (self._left + self._right) - beam.x
        return not self._all_face(x, 0.5 * (self._top + self._bottom) - beam.y)

    def _aim_cut(self) -> None:
        """Sets the line to cut along: across the cell's length, or down a gap between two fronts."""
        ring = self.ring
        is_wide = self._right - self._left > self._bottom - self._top
        self._cut_x = self._left + CUT * (self._right - self._left)
        self._cut_y = self._top + CUT * (self._bottom - self._top)
        self._out_x = 1.0 if is_wide else 0.0
        self._out_y = 1.0 - self._out_x
        gaps = 0
        x = y = run = rise = 0.0
        for index in range(self._first, ring.size):
            before = self._before(index)
            if ring.items[index] & ~ring.items[before] & ring.items[self._before(before)] & 1:
                gaps += 1
                run = 0.5 * (self._x(index) + self._x(before)) - x
                rise = 0.5 * (self._y(index) + self._y(before)) - y
                x += run
                y += rise
        length = math.sqrt(run * run + rise * rise)
        least = most = 0.0
        for index in range(self._first, ring.size if gaps == 2 and length > self._sag else 0):
            aside = ((self._x(index) - x) * rise - (self._y(index) - y) * run) / length
            least = min(least, aside)
            most = max(most, aside)
        if min(-least, most) > 0.1 * self._sag:
            self._cut_x = x
            self._cut_y = y
            self._out_x = rise / length
            self._out_y = -run / length

    def _past_cut(self, index: int) -> float:
        return (self._x(index) - self._cut_x) * self._out_x + (self._y(index) - self._cut_y) * self._out_y

    def _halve(self) -> None:
        ring, points = self.ring, self.points
        self._cuts += 1
        if self._cuts % MANY_CUTS == 0:
            self._sag *= 2.0
        self._aim_cut()
        # The ring passes the cut on its way to the item `up`, at the point `start`, and back at `down` and `end`.
        up = down = start = end = -1
        for index in range(self._first, ring.size):
            before = self._before(index)
            was = self._past_cut(before)
            now = self._past_cut(index)
            if (was > 0.0) != (now > 0.0):
                share = min(max(was / (was - now), 1e-6), 1.0 - 1e-6)
                x = self._x(before) + share * (self._x(index) - self._x(before))
                point = points.add(x, self._y(before) + share * (self._y(index) - self._y(before)))
                if now > 0.0:
                    up = index
                    start = point
                else:
                    down = index
                    end = point
        starts_in = ring.items[self._before(up)] & 1
        ends_in = ring.items[self._before(down)] & 1
        run = points.xs[end] - points.xs[start]
        rise = points.ys[end] - points.ys[start]
        length = max(math.sqrt(run * run + rise * rise), 1e-9)
        for slot in range(self._first_lit, self._lit.size):
            beam = self.beams.beam(self._lit.items[slot])
            if self._span(beam, points.xs[start], points.ys[start], run / length, rise / length, 0.0, length):
                points.add_span(self._near, self._far)
        crossing = points.count
        count = points.cross(start, end, length, starts_in == 1, ends_in == 1, 0.1 * self._sag)
        first, size, first_lit = self._first, ring.size, self._first_lit
        self._copy_arc(first, size, 2 * end + ends_in, down, up, 2 * start + starts_in)
        for index in range(count):
            ring.push(2 * (crossing + index) + ((starts_in + index + 1) & 1))
        self._trace_cell(size, first_lit)
        self._copy_arc(first, size, 2 * start + starts_in, up, down, 2 * end + ends_in)
        for index in range(count):
            ring.push(2 * (crossing + count - 1 - index) + ((ends_in + index + 1) & 1))
        self._trace_cell(size, first_lit)

    def _copy_arc(self, first: int, size: int, head: int, index: int, stop: int, tail: int) -> None:
        """Starts a new ring with the items of the last from `index` up to `stop`, between two more."""
        self.ring.push(head)
        while index != stop:
            self.ring.push(self.ring.items[index])
            index = index + 1 if index + 1 < size else first
        self.ring.push(tail)

    def _span(self, beam: Beam, x: float, y: float, run: float, rise: float, near: float, far: float) -> bool:
        """Whether a beam reaches any of a line between two distances from a point. Sets `_near` and `_far`."""
        radius = self._radius(beam)
        aside = (beam.y - y) * run - (beam.x - x) * rise
        if math.fabs(aside) >= radius:
            return False
        middle = (beam.x - x) * run + (beam.y - y) * rise
        half = math.sqrt((radius - aside) * (radius + aside))
        self._near = max(near, middle - half)
        self._far = min(far, middle + half)
        self._keep_inside(beam.past_right(x, y), beam.right_y * run - beam.right_x * rise)
        self._keep_inside(beam.past_left(x, y), beam.left_x * rise - beam.left_y * run)
        return self._near < self._far

    def _keep_inside(self, past: float, slope: float) -> None:
        if slope > 0.0:
            self._far = min(self._far, -past / slope)
        elif slope < 0.0:
            self._near = max(self._near, -past / slope)
        elif past > 0.0:
            self._far = self._near

    def _beam_at(self, point: int) -> int:
        return self.beams.cheapest(self.points.xs[point], self.points.ys[point])

    def _tilt(self, number: int, point: int, run: float, rise: float) -> float:
        """How far a line from a point goes along the beam that is there."""
        beam = self.beams.beam(number)
        x = self.points.xs[point] - beam.x
        y = self.points.ys[point] - beam.y
        return math.fabs(x * run + y * rise) / max(math.sqrt(x * x + y * y), 1e-9)

    def _follow(self, start: int, end: int, start_beam: int, end_beam: int) -> None:
        """Joins two points of a simple cell's outline, through as many more as it needs."""
        points = self.points
        points.nexts[start] = end
        run = points.xs[end] - points.xs[start]
        rise = points.ys[end] - points.ys[start]
        if math.fabs(run * self._out_y - rise * self._out_x) < self._sag:
            return
        if min(start_beam, end_beam) >= 0 and abs(start_beam - end_beam) < 2:
            # An arc sags by a quarter of its tilt, and the notch between two by up to half.
            tilt = max(self._tilt(start_beam, start, run, rise), self._tilt(end_beam, end, run, rise))
            if tilt < (4.0 if start_beam == end_beam else 2.0) * self._sag:
                return
        x = points.xs[start] + 0.5 * run
        y = points.ys[start] + 0.5 * rise
        self._span_cell(x, y)
        out = self._near
        high = self._far
        best = -1
        for slot in range(self._first_lit, self._lit.size):
            if self._span(self.beams.beam(self._lit.items[slot]), x, y, self._out_x, self._out_y, out, high):
                best = self._lit.items[slot]
                out = self._far
        middle = points.add(x + out * self._out_x, y + out * self._out_y)
        self._follow(start, middle, start_beam, best)
        self._follow(middle, end, best, end_beam)
        if (
            math.fabs(out) < 0.25 * self._sag
            and points.nexts[start] == middle
            and points.nexts[middle] == end
        ):
            points.nexts[start] = end
            points.nexts[middle] = -1

    def _span_cell(self, x: float, y: float) -> None:
        """Sets `_near` and `_far` to just inside the cell, on the outward line through a point."""
        near = far = 0.0
        run = self._x(self.ring.size - 1) - x
        rise = self._y(self.ring.size - 1) - y
        aside = rise * self._out_x - run * self._out_y
        out = run * self._out_x + rise * self._out_y
        for index in range(self._first, self.ring.size):
            was_aside = aside
            was_out = out
            aside = (self._y(index) - y) * self._out_x - (self._x(index) - x) * self._out_y
            out = (self._x(index) - x) * self._out_x + (self._y(index) - y) * self._out_y
            if (aside > 0.0) != (was_aside > 0.0):
                meets = was_out + (out - was_out) * was_aside / (was_aside - aside)
                near = min(near, meets)
                far = max(far, meets)
        margin = BEND * min(far - near, self._sag)
        self._near = near + margin
        self._far = far - margin

    def _join_straight(self) -> None:
        """Cuts off the parts of the ring that are not reached, if the cell's centre is; or else those that are."""
        ring = self.ring
        self._find_centre()
        number = self.beams.cheapest(self._centre_x, self._centre_y)
        is_in = number >= 0 and self.beams.cost_at(number, self._centre_x, self._centre_y) < self._limit
        for index in range(self._first, ring.size):
            other = self._before(index)
            if ring.items[index] & 1 == is_in != ring.items[other] & 1:
                while ring.items[self._before(other)] & 1 != is_in:
                    other = self._before(other)
                leave = ring.items[other if is_in else index] >> 1
                self.points.nexts[leave] = ring.items[index if is_in else other] >> 1
                self._bend_off_side(leave)

    def _find_centre(self) -> None:
        self._centre_x = self._centre_y = 0.0
        for index in range(self._first, self.ring.size):
            self._centre_x += self._x(index) / (self.ring.size - self._first)
            self._centre_y += self._y(index) / (self.ring.size - self._first)

    def _bend_off_side(self, start: int) -> None:
        """If a straight part of the outline runs along the cell's side, it is bent a little into the cell."""
        points = self.points
        end = points.nexts[start]
        for index in range(self._first, self.ring.size):
            one = self.ring.items[index] >> 1
            other = self.ring.items[self._before(index)] >> 1
            if min(one, other) == min(start, end) and max(one, other) == max(start, end):
                self._find_centre()
                run = self._centre_x - 0.5 * (points.xs[start] + points.xs[end])
                rise = self._centre_y - 0.5 * (points.ys[start] + points.ys[end])
                share = 1.0 - BEND * self._sag / (math.fabs(run) + math.fabs(rise) + self._sag)
                middle = points.add(self._centre_x - share * run, self._centre_y - share * rise)
                points.nexts[start] = middle
                points.nexts[middle] = end
