"""Outline: rings in pixels that are ready to be painted: grown by a body's outline, and clipped to a box.

A grown ring may cross itself. What it covers is wherever it winds around a point more often than it unwinds.
For a disc its corners are cut straight, at the radius from the vertex. For a box it is the exact Minkowski sum.
"""

from __future__ import annotations

import math

from ..._core.buffers import Floats, Ints, floats, grown
from ..._core.stack import Stack
from ...scene.body_outline import BodyOutline

#: Up to this cosine between two edges, their grown edges simply meet. That is within 1/4096 of the radius.
_NEARLY_STRAIGHT = 0.9991


class Outline:
    """Call `begin`, and then add rings, which have the inside on their left."""

    def __init__(self, body: BodyOutline) -> None:
        """If `body` is a box, a radius means that box, with its longer side made twice the radius by an even border."""
        width, height = body.size or (0.0, 0.0)
        self._is_box = body.size is not None
        self._inset_x, self._inset_y = body.radius - width / 2, body.radius - height / 2
        #: x and y of each point, ring after ring; and for each ring, the number of the point after its last.
        self.xy: Floats = floats(128)
        self.ends = Stack()
        self.count = 0
        #: Left, top, right and bottom of the clipping box, and of all the points.
        self._clip: Floats = floats(4)
        self.box: Floats = floats(4)
        self._first = 0  # of the ring that is being added

    def begin(self, left: float, top: float, right: float, bottom: float) -> None:
        self._clip[0], self._clip[1], self._clip[2], self._clip[3] = left, top, right, bottom
        self.box[0], self.box[1], self.box[2], self.box[3] = right, bottom, left, top
        self.count = self.ends.size = self._first = 0

    def add_box(self) -> None:
        """Adds the clipping box itself."""
        for corner in range(4):
            self._add(self._clip[2 if 0 < corner < 3 else 0], self._clip[3 if corner > 1 else 1])
        self._end_ring()

    def add_ring(self, xy: Floats, first: int, end: int, radius: float) -> None:
        """Adds the ring of the points from `first` up to `end`."""
        for at in range(first, end):
            if radius > 0.0:
                self._add_corner(
                    xy, at - 1 if at > first else end - 1, at, at + 1 if at + 1 < end else first, radius
                )
            else:
                self._add(xy[2 * at], xy[2 * at + 1])
        self._end_ring()

    def add_strip(self, xy: Floats, first: int, end: int, radius: float) -> None:
        """Adds the strip on the right of an open line, with the corner at its end.

        The last point only says where the line goes on to. The strip that starts at that corner fits this one.
        """
        last = end - 2
        self._add_beside(xy, first, first, radius)
        for at in range(first + 1, last):
            self._add_corner(xy, at - 1, at, at + 1, radius)
        run = xy[2 * last] - xy[2 * last - 2]
        rise = xy[2 * last + 1] - xy[2 * last - 1]
        if run * (xy[2 * last + 3] - xy[2 * last + 1]) > rise * (xy[2 * last + 2] - xy[2 * last]):
            self._add_corner(xy, last - 1, last, last + 1, radius)
            self._add_beside(xy, last, last, radius)
        else:
            self._add_beside(xy, last, last - 1, radius)
        for at in range(last, first - 1, -1):
            self._add(xy[2 * at], xy[2 * at + 1])
        self._end_ring()

    def meets(self, left: float, top: float, right: float, bottom: float) -> bool:
        """Whether it covers any of a box."""
        winding = 0
        first = 0
        for ring in range(self.ends.size):
            before = self.ends.items[ring] - 1
            for at in range(first, self.ends.items[ring]):
                ax, ay, bx, by = (
                    self.xy[2 * before],
                    self.xy[2 * before + 1],
                    self.xy[2 * at],
                    self.xy[2 * at + 1],
                )
                before = at
                if max(ay, by) < top or min(ay, by) > bottom:
                    continue
                # How far left of the edge the box's middle is, and the most that a corner can differ from that.
                side = (bx - ax) * (top + bottom - 2.0 * ay) - (by - ay) * (left + right - 2.0 * ax)
                reach = math.fabs(bx - ax) * (bottom - top) + math.fabs(by - ay) * (right - left)
                if math.fabs(side) <= reach and max(ax, bx) >= left and min(ax, bx) <= right:
                    return True
                if (2.0 * ay <= top + bottom) != (2.0 * by <= top + bottom) and (side > 0.0) == (by > ay):
                    winding += 1 if by > ay else -1
            first = self.ends.items[ring]
        return winding > 0

    def _add_corner(self, xy: Floats, before: int, at: int, after: int, radius: float) -> None:
        x, y = xy[2 * at], xy[2 * at + 1]
        in_x, in_y = x - xy[2 * before], y - xy[2 * before + 1]
        out_x, out_y = xy[2 * after] - x, xy[2 * after + 1] - y
        in_length = max(math.sqrt(in_x * in_x + in_y * in_y), 1e-300)
        out_length = max(math.sqrt(out_x * out_x + out_y * out_y), 1e-300)
        in_x, in_y, out_x, out_y = in_x / in_length, in_y / in_length, out_x / out_length, out_y / out_length
        sine = in_x * out_y - in_y * out_x
        cosine = min(max(in_x * out_x + in_y * out_y, -1.0), 1.0)
        has_room = cosine >= 0.0 and -2.0 * radius * sine <= (1.0 + cosine) * min(in_length, out_length)
        if self._is_box:
            self._add_box_corner(x, y, in_x, in_y, out_x, out_y, radius)
        elif cosine > _NEARLY_STRAIGHT if sine >= 0.0 else has_room:
            scale = radius / (1.0 + cosine)
            self._add(x + scale * (in_y + out_y), y - scale * (in_x + out_x))
        elif sine >= 0.0:
            ahead = radius * math.sqrt(0.5 - 0.5 * cosine) / (1.0 + math.sqrt(0.5 + 0.5 * cosine))
            self._add(x + radius * in_y + ahead * in_x, y - radius * in_x + ahead * in_y)
            self._add(x + radius * out_y - ahead * out_x, y - radius * out_x - ahead * out_y)
        else:
            self._add(x + radius * in_y, y - radius * in_x)
            self._add(x, y)
            self._add(x + radius * out_y, y - radius * out_x)

    def _add_box_corner(
        self, x: float, y: float, in_x: float, in_y: float, out_x: float, out_y: float, radius: float
    ) -> None:
        """The box touches each edge with one of its corners, and rolls from the one to the other."""
        corner, last = _touching_corner(in_x, in_y), _touching_corner(out_x, out_y)
        self._add_moved(x, y, corner, radius)
        if corner != last and in_x * out_y < in_y * out_x:  # in a hollow, by way of the vertex
            self._add(x, y)
            corner = (last + 3) & 3
        while corner != last:
            corner = (corner + 1) & 3
            self._add_moved(x, y, corner, radius)

    def _add_moved(self, x: float, y: float, corner: int, radius: float) -> None:
        """Adds a corner of the box around a point. They count leftward, from that with most x and least y."""
        half_width, half_height = max(radius - self._inset_x, 0.0), max(radius - self._inset_y, 0.0)
        self._add(
            x + half_width if corner < 2 else x - half_width,
            y + half_height if 0 < corner < 3 else y - half_height,
        )

    def _add_beside(self, xy: Floats, at: int, edge: int, radius: float) -> None:
        """Adds the point on the right of point `at`, as seen along the edge that starts at point `edge`."""
        run = xy[2 * edge + 2] - xy[2 * edge]
        rise = xy[2 * edge + 3] - xy[2 * edge + 1]
        if self._is_box:
            self._add_moved(xy[2 * at], xy[2 * at + 1], _touching_corner(run, rise), radius)
        else:
            length = max(math.sqrt(run * run + rise * rise), 1e-300)
            self._add(xy[2 * at] + radius * (rise / length), xy[2 * at + 1] - radius * (run / length))

    def _add(self, x: float, y: float) -> None:
        if 2 * self.count + 2 > len(self.xy):
            self.xy = grown(self.xy, 2 * self.count + 2)
        self.xy[2 * self.count] = x
        self.xy[2 * self.count + 1] = y
        self.count += 1

    def _end_ring(self) -> None:
        for side in range(4):
            self._clip_to(side)
        if self.count - self._first < 3:
            self.count = self._first
            return
        for slot in range(2 * self._first, 2 * self.count):
            self.box[slot & 1] = min(self.box[slot & 1], self.xy[slot])
            self.box[2 + (slot & 1)] = max(self.box[2 + (slot & 1)], self.xy[slot])
        self.ends.push(self.count)
        self._first = self.count

    def _clip_to(self, side: int) -> None:
        """Sutherland and Hodgman's clipping, for one side of the box. It keeps the winding inside the box."""
        axis = side & 1
        limit = self._clip[side]
        inward = 1.0 if side < 2 else -1.0
        first = at = self._first
        end = self.count
        while at < end and inward * (self.xy[2 * at + axis] - limit) >= 0.0:
            at += 1
        if at == end:
            return
        before = end - 1
        for at in range(first, end):
            was = inward * (self.xy[2 * before + axis] - limit)
            now = inward * (self.xy[2 * at + axis] - limit)
            if (was < 0.0) != (now < 0.0):
                inner, outer = (at, before) if was < 0.0 else (before, at)
                share = max(was, now) / math.fabs(was - now)
                across = self.xy[2 * inner + 1 - axis]
                across += share * (self.xy[2 * outer + 1 - axis] - across)
                self._add(across if axis else limit, limit if axis else across)
            if now >= 0.0:
                self._add(self.xy[2 * at], self.xy[2 * at + 1])
            before = at
        for slot in range(2 * (self.count - end)):
            self.xy[2 * first + slot] = self.xy[2 * end + slot]
        self.count -= end - first


def _touching_corner(run: float, rise: float) -> int:
    """The corner of a box that lies farthest to the right of a direction; of two, the later."""
    if run > 0.0 and rise >= 0.0:
        return 0
    if rise > 0.0:
        return 1
    return 2 if run < 0.0 else 3


def is_inside(xy: Floats, ends: Ints, x: float, y: float) -> bool:
    """Whether an odd number of rings go round a point. For one on an edge, it may say either."""
    crossings = first = 0
    for ring in range(len(ends)):
        before = ends[ring] - 1
        for at in range(first, ends[ring]):
            if (xy[2 * at + 1] > y) != (xy[2 * before + 1] > y):
                share = (y - xy[2 * at + 1]) / (xy[2 * before + 1] - xy[2 * at + 1])
                crossings += x < xy[2 * at] + share * (xy[2 * before] - xy[2 * at])
            before = at
        first = ends[ring]
    return crossings & 1 == 1
