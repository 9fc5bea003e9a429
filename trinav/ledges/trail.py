"""Trail: a way of labels from one place, as a Path and as its moves."""

from __future__ import annotations

import math
from typing import Any, Literal, NamedTuple

from .._core.arguments import Point
from ..path import Path, make_path
from .field import Label
from .graph import Graph
from .kinds import Gait, Matter

RUNG = Matter.RUNG
WALK, CLIMB, LINK, JUMP = Gait.WALK, Gait.CLIMB, Gait.LINK, Gait.JUMP
_KINDS: tuple[Any, ...] = tuple([gait.name.lower() for gait in Gait])
#: An arc is drawn with a point this often, in seconds.
_ARC_STEP = 1 / 60


class Move(NamedTuple):
    """One part of a path in a side view. Its ends are places of the body's centre."""

    kind: Literal["walk", "jump", "fall", "drop", "climb", "link"]
    start: Point
    end: Point
    seconds: float


class Trail:
    """`end_y` is where it ends if that is on a ladder, which may be between two rungs."""

    def __init__(
        self, graph: Graph, first: Label, start: Point, end_y: float, has_legs: bool = False
    ) -> None:
        self._graph, self.first, self.end_y = graph, first, end_y
        self.points, self._start = [start], start
        #: For each line between two points: its gait, its seconds, and its transit if it is a flight or a link.
        #: Few callers need them, so they are left out unless it `has_legs`.
        self.legs: list[tuple[int, float, Any]] = []
        self._has_legs = has_legs
        self._gait = -1
        self._x, self._y = start
        self._slope = self._leg_seconds = self.seconds = self.length = 0.0
        self._follow(first)

    def path(self, is_complete: bool) -> Path:
        links = None
        if self._graph.has_links:
            links = {number: leg[2].detail[0] for number, leg in enumerate(self._legs()) if leg[0] == LINK}
        return make_path(self.points, self.length, self.seconds, is_complete, links or None, self)

    def moves(self) -> list[Move]:
        moves: list[Move] = []
        for (gait, seconds, _), start, end in zip(self._legs(), self.points, self.points[1:], strict=False):
            if gait == WALK and moves and moves[len(moves) - 1].kind == "walk":
                before = moves.pop()
                start, seconds = before.start, before.seconds + seconds
            moves.append(Move(_KINDS[gait], start, end, seconds))
        return moves

    def lines(self) -> list[list[Point]]:
        """Points along each leg. A flight that an edit has taken away is a straight line."""
        lines = []
        with self._graph.scene.lock:
            self._graph.catch_up()
            for (gait, _, transit), start, end in zip(
                self._legs(), self.points, self.points[1:], strict=False
            ):
                lines.append([start, *(self._arc(transit, start, end) if gait >= JUMP else ()), end])
        return lines

    def _legs(self) -> list[tuple[int, float, Any]]:
        return Trail(self._graph, self.first, self._start, self.end_y, True).legs

    def _arc(self, transit: Any, start: Point, end: Point) -> list[Point]:
        physique, stage = self._graph.physique, self._graph.course(transit)
        points, x, now = [], start[0], 0.0
        while stage is not None:
            aim = min(max(end[0], stage.aim_left), stage.aim_right)
            depth = stage.y - stage.peak_y
            peak = stage.seconds + (
                physique.rise_time(depth) if stage.is_rising else -physique.fall_time(depth)
            )
            while now < stage.seconds:
                then = min(now + max(_ARC_STEP, transit.seconds / 256), stage.seconds)
                x += min(max(aim - x, physique.speed * (now - then)), physique.speed * (then - now))
                depth = (
                    0.5 * physique.gravity * (peak - then) ** 2
                    if then < peak
                    else physique.fall_depth(then - peak)
                )
                points.append((x, stage.peak_y + depth))
                now = then
            stage = stage.next
        return points

    def _follow(self, label: Label) -> None:
        if label.ledge.matter == RUNG and label.transit is not None:
            self._climb(label.ledge.y)
        while True:
            ledge, transit, onward = label.ledge, label.transit, label.onward
            x = label.takeoff(self._x)
            if transit is None and ledge.matter == RUNG:
                self._climb(
                    self.end_y if abs(self.end_y - ledge.y) <= self._graph.physique.rung_gap else ledge.y
                )
            self._walk(x, self._y if ledge.matter == RUNG else ledge.y_at(x), ledge.slope)
            if transit is None or onward is None:
                break
            x = min(
                max(onward.takeoff(x), transit.end_left, x - transit.reach),
                transit.end_right,
                x + transit.reach,
            )
            if transit.gait == WALK:
                self._walk(x, onward.ledge.y_at(x), ledge.slope)
            elif transit.gait == CLIMB:
                self._climb(onward.ledge.y)
            else:
                self._add(transit.gait, x, onward.ledge.y_at(x), transit.seconds, transit)
            label = onward
        if len(self.points) == 1:
            self._add(WALK, self._x, self._y, 0.0, None)

    def _walk(self, x: float, y: float, slope: float) -> None:
        if abs(x - self._x) > self._graph.physique.epsilon:
            if self._gait == WALK and slope == self._slope:
                self._take_back()
            self._add(WALK, x, y, abs(x - self._x) / self._graph.physique.speed, None)
            self._slope = slope

    def _climb(self, y: float) -> None:
        if abs(y - self._y) > self._graph.physique.epsilon:
            if self._gait == CLIMB:
                self._take_back()
            self._add(CLIMB, self._x, y, abs(y - self._y) / self._graph.physique.climb_speed, None)

    def _take_back(self) -> None:
        """Drops the last leg, which the next one goes on with."""
        x, y = self.points.pop()
        self._x, self._y = self.points[len(self.points) - 1]
        self.seconds -= self._leg_seconds
        if self._has_legs:
            self.legs.pop()
        self.length -= math.sqrt((x - self._x) * (x - self._x) + (y - self._y) * (y - self._y))

    def _add(self, gait: int, x: float, y: float, seconds: float, transit: Any) -> None:
        if gait != LINK:
            self.length += math.sqrt((x - self._x) * (x - self._x) + (y - self._y) * (y - self._y))
        self.points.append((x, y))
        if self._has_legs:
            self.legs.append((gait, seconds, transit))
        self._gait, self._x, self._y, self._leg_seconds = gait, x, y, seconds
        self.seconds += seconds


def trail_of(path: Path) -> Trail | None:
    """Of a path that was found among ledges, and has not been pickled."""
    return path._tracer if isinstance(path._tracer, Trail) else None
