"""Ledges: paths in a side view, for one body."""

from __future__ import annotations

import math
from collections.abc import Iterable

import shapely
from shapely.geometry.base import BaseGeometry

from .._core.arguments import Point, PointLike, as_point
from .._core.read_only import read_only
from ..path import Path
from ..scene.query_filter import QueryFilter
from ..scene.scene import Scene
from ..scheduling.compound_search import CompoundSearch
from .graph import Graph
from .jumping import Jumping
from .kinds import Gait, Matter
from .parts import Ledge
from .physique import Physique
from .planner import Planner, Wishes

_WISHES = Wishes(False), Wishes(True)


@read_only("size", "speed", "jumping", cure="ask world.ledges() for others")
class Ledges:
    """Where a body can stand, and how it gets from one place to another. `World.ledges` gives them.

    They keep up with the world's edits. A place is that of the body's centre, and a point in the air means the
    ground under it.
    """

    def __init__(
        self, scene: Scene, size: Point, speed: float, jumping: Jumping, query_filter: QueryFilter
    ) -> None:
        self.size, self.speed, self.jumping = size, speed, jumping
        self._filter = query_filter
        self._graph = Graph(scene, Physique(size, speed, jumping), query_filter)
        self._planner, self._lock = Planner(self._graph), scene.lock

    def find_path(self, start: PointLike, goal: PointLike, *, partial: bool = False) -> Path | None:
        """The quickest path, or None. Its `cost` is in seconds, and its `moves` say how it is made.

        With `partial`, a goal that cannot be reached gives the path to the nearest place that can.
        """
        start, goal = as_point(start, "start"), as_point(goal, "goal")
        with self._lock:
            return self._planner.find(start, goal, _WISHES[1 if partial else 0])

    def ground_under(self, point: PointLike) -> Point | None:
        """Where the body would stand or hang for a point. None over a pit or a hazard, or in a wall."""
        x, y = as_point(point, "point")
        with self._lock:
            self._graph.catch_up()
            ledge = self._graph.space.ledge_under(x, y)
            return None if ledge is None else self._graph.space.place_on(ledge, x, y)

    def reachable(self, start: PointLike) -> BaseGeometry:
        """All that the body covers where it can get to stand or climb from a start, as a shapely area."""
        with self._lock:
            reached, (width, height) = self._reached(start, False), self.size
            gap = self._graph.physique.epsilon
            return shapely.union_all(
                [
                    shapely.box(
                        each.left - width / 2,
                        each.y - height / 2,
                        each.right + width / 2,
                        max(each.y_at(each.left), each.y_at(each.right)) + height / 2 + gap,
                    )
                    for each in reached
                ]
                or [shapely.Polygon()]
            )

    def floors(self) -> list[BaseGeometry]:
        """Each stretch of ground that the body can walk along, as a shapely line at the level of its feet."""
        with self._lock:
            self._graph.work(math.inf)
            return self._lines(self._graph.ledges)

    def unreachable(self, start: PointLike) -> list[BaseGeometry]:
        """Those of `floors` that the body cannot get to from a start."""
        with self._lock:
            reached = set(self._reached(start, False))
            return self._lines([each for each in self._graph.ledges if each not in reached])

    def traps(self, start: PointLike) -> list[BaseGeometry]:
        """Those of `floors` that the body can get to from a start, but from which it cannot get back."""
        with self._lock:
            back = set(self._reached(start, True))
            return self._lines([each for each in self._reached(start, False) if each not in back])

    def search(
        self,
        start: PointLike,
        goal: PointLike,
        *,
        partial: bool = False,
        shared: bool = False,
        wishes: Wishes | None = None,
    ) -> CompoundSearch:
        """What a `Scheduler` runs for a request: `find_path` in slices."""
        how = (wishes or Wishes())._replace(partial=bool(partial))
        return CompoundSearch(self._planner.plan(as_point(start, "start"), as_point(goal, "goal"), how))

    def improve(self, steps: int) -> int:
        """Spends about that many steps on finding moves, and gives the number used: 0 if none are due."""
        with self._lock:
            return self._planner.improve(steps)

    def __repr__(self) -> str:
        return f"<Ledges for a body of {self.size[0]:g} x {self.size[1]:g} px at {self.speed:g} px/s>"

    def __reduce__(self) -> str:
        raise TypeError("ledges cannot be copied or pickled; copy the world, and ask it for them")

    def _reached(self, start: PointLike, is_backward: bool) -> list[Ledge]:
        point, graph = as_point(start, "start"), self._graph
        graph.work(math.inf)
        ledge = graph.space.ledge_under(*point)
        return [] if ledge is None else graph.reached_from(ledge, is_backward)

    def _lines(self, ledges: Iterable[Ledge | None]) -> list[BaseGeometry]:
        """Joins those that one walks between, from left to right."""
        ordered = sorted(
            [each for each in ledges if each is not None and each.matter != Matter.RUNG],
            key=lambda each: (each.left, each.y),
        )
        waiting, lines, feet = {each.number: each for each in ordered}, [], self.size[1] / 2
        for first in ordered:
            ledge, points = waiting.pop(first.number, None), list[Point]()
            while ledge is not None:
                left = max(ledge.left, points[-1][0]) if points else ledge.left
                points += [(x, ledge.y_at(x) + feet) for x in (left, ledge.right)]
                walks = [waiting.get(each.target) for each in ledge.departures if each.gait == Gait.WALK]
                onward = []
                for other in walks:
                    if other is not None and (other.right > ledge.right or other.slope == ledge.slope == 0):
                        onward.append(other)
                farthest = max(onward, key=lambda each: each.right, default=None)
                for other in onward:
                    if other is farthest or other.slope == 0:
                        del waiting[other.number]
                ledge = farthest if farthest is not None and farthest.right > ledge.right else None
            if points:
                lines.append(shapely.LineString(points).simplify(self._graph.physique.epsilon))
        return lines


def graph_of(ledges: Ledges) -> Graph:
    """Its graph, which the rest of the library uses directly. A change of level brings another."""
    return ledges._graph


def get_ready(ledges: Ledges) -> None:
    """Builds them now."""
    ledges._planner.get_ready()


def move_to_scene(ledges: Ledges, scene: Scene) -> None:
    """They stay the same object, as the game may hold it."""
    ledges._graph = Graph(scene, ledges._graph.physique, ledges._filter)
    ledges._planner = Planner(ledges._graph)
