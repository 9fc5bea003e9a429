"""Dispatcher: one search between two locations, by any method. Blocking and sliced queries both run through it."""

from __future__ import annotations

import math

from .._core.arguments import Point
from .._core.compiled import allow_interrupt
from ..path import Path
from .context import SearchContext
from .data import codes
from .index.hub_labels import HubLabels
from .index.landmarks import LandmarkHeuristic
from .query.nearest_triangles import NearestTriangles
from .query.point_location import Location
from .query.polyline import Polyline
from .search.corner_astar import CornerAStar
from .search.refraction import Refraction
from .search.shared_goal import SharedGoal
from .search.triangle_astar import TriangleAStar

FAR = float("inf")
EXACT = codes.EXACT
CENTROID = codes.CENTROID

# What a dispatcher is doing.
DONE, CORNER_SEARCH, TRIANGLE_SEARCH, REFRACTION = range(4)


def borrow_dispatcher(context: SearchContext, goal: Point | None) -> Dispatcher:
    """An idle dispatcher: if there is one that last went to this goal, that one. `release` gives it back."""
    idle = context.idle
    if not idle:
        return Dispatcher(context)
    if goal is not None:
        for index in range(len(idle)):
            dispatcher: Dispatcher = idle[index]
            if dispatcher.shared_goal == goal:
                return idle.pop(index)  # type: ignore[no-any-return]
    return idle.pop()  # type: ignore[no-any-return]


class Dispatcher:
    """Put `start` and `goal` on one island, `begin`, and `advance` until `done`."""

    def __init__(self, context: SearchContext) -> None:
        self.context = context
        self.filtered = context.filtered
        self._nearby = NearestTriangles(context.filtered)
        self.start = Location(context.filtered, context.nearest_point.nearby)
        self.goal = Location(context.filtered, context.nearest_point.nearby)
        self.shared_goal: Point | None = None
        self.done = True
        #: Whether the finished search has a path. It lacks one only where that would cost more than the limit.
        self.found = False
        self.expanded = 0
        #: Where the expanded nodes are added, if it is not None.
        self.explored_points: list[Point] | None = None
        self.sharing = SharedGoal()
        self._stage = DONE
        self._polyline = Polyline()
        self._astar: CornerAStar | None = None
        self._bounds: LandmarkHeuristic | None = None
        self._triangle_astar: TriangleAStar | None = None
        self._refraction: Refraction | None = None
        self._bent_line: Path | None = None  # on terrain: the straight line, once it is bent at the borders
        self._try_straight = False
        # Whether the search has no heuristic, and whether it is kept for later searches.
        self._floods = self._resumes = False
        self._limit = self._tried_limit = self._straight = FAR  # in lattice units

    def release(self, shared_goal: Point | None) -> None:
        """Goes back to the idle dispatchers. Those that others may go on from are the last to be taken for new work."""
        idle = self.context.idle
        self.shared_goal = shared_goal
        self.explored_points = None
        if len(idle) == 6:
            del idle[4]
        if shared_goal is None:
            idle.append(self)
        else:
            idle.insert(0, self)

    def run(self, start: Point, goal: Point, method: int, common: int) -> Path | None:
        """The whole search at once. It gives None unless both ends can stand, and are joined.

        It shares work with other searches to the same goal if `common` is 1, and from the same start if -1.
        """
        if common < 0:
            start, goal = goal, start
        nearest_point = self.context.nearest_point
        if not (nearest_point.snap(self.start, start) and nearest_point.snap(self.goal, goal)):
            return None
        if not self.start.is_joined_to(self.goal):
            return None
        self.begin(method, common != 0, FAR)
        while not self.done:
            if self.advance(100_000) >= 100_000:
                allow_interrupt()
        return self.path(True, common < 0) if self.found else None

    def begin(self, method: int, shared: bool, limit: float) -> int:
        """Starts, and gives the steps used. With `shared`, it goes on from an earlier search to the same goal."""
        self.done = self.found = self._try_straight = False
        self.expanded = 0
        self._bent_line = None
        self._polyline.begin(self.filtered.mesh, self.start)
        if method != EXACT:
            return self._begin_triangle_search(method == CENTROID)
        ray = self.context.ray
        limit *= self.filtered.mesh.scale
        if ray.shoot(self.start, self.goal.x, self.goal.y) >= 0:
            if not self.filtered.weighted or ray.cost <= ray.length * self.filtered.least_weight * (
                1.0 + 1e-9
            ):
                self._finish_polyline()
                return 2
            # The straight line may be the best way once bent, but so may one that looks a little more costly.
            self._try_straight = True
            limit = min(limit, 1.25 * ray.cost)
        else:
            labels = self.context.index.labels
            if labels is not None and self._follow_labels(labels, shared):
                return labels.work
        self._limit = limit
        # On open ground nearly every path is close to straight, so a first try looks at nothing else.
        self._straight = ray.length
        guess = FAR if self.filtered.weighted else ray.length + self.context.index.usual_excess
        if shared:
            self.sharing.count(self.goal)
        self._floods = shared and self.sharing.floods and not self.context.index.is_dense
        self._resumes = self._floods or (shared and guess == FAR)
        return self._begin_corner_search(min(guess, limit))

    def advance(self, steps: int) -> int:
        if self._stage == CORNER_SEARCH and self._astar is not None:
            return self._advance_corner_search(self._astar, steps)
        if self._stage == TRIANGLE_SEARCH and self._triangle_astar is not None:
            return self._advance_triangle_search(self._triangle_astar, steps)
        if self._stage == REFRACTION and self._refraction is not None:
            return self._bend(self._refraction, steps)
        return 0

    def path(self, complete: bool, backward: bool) -> Path:
        """The finished search's path, or with `backward` the same from goal to start. Call it once."""
        polyline = self._polyline
        length = polyline.straighten()
        cost = self._cost(length) if self.filtered.weighted else length
        path = polyline.to_path(
            self.start.point, self.goal.point, length, cost, complete, self.context.tracer
        )
        if self._bent_line is not None and self._bent_line._cost < cost:
            path = self._bent_line
            path._complete = complete
        if backward:
            path._found.reverse()
        return path

    def begin_approach(self, location: Location, point: Point) -> None:
        """Starts to look for the place that is nearest to a point, on certain islands."""
        location.put(point)
        location.start_nearby(self._nearby, True)

    def approach(self, location: Location, islands: set[int], steps: int) -> int:
        """Looks on for about `steps` steps. Gives 1 once the location is there, -1 if there is no place, or 0."""
        for _ in range(2 * steps):
            triangle = self._nearby.next_triangle(FAR)
            if triangle < 0:
                return -1
            if self.filtered.is_open(triangle) and self.filtered.island(triangle) in islands:
                location.put_nearest_on(self._nearby.edge, self._nearby)
                return 1
        return 0

    def _cost(self, length: float) -> float:
        """What the polyline costs here: its length itself, where the two differ by rounding alone."""
        cost = self._polyline.price(self.context.ray, self.start)
        rounding = 1e-7 * length + self._polyline.count * self.filtered.mesh.unit
        return length if math.fabs(cost - length) <= rounding else cost

    def _follow_labels(self, labels: HubLabels, shared: bool) -> bool:
        """Takes the plain floor's shortest path, if nothing that has been added since makes that cost more."""
        polyline = self._polyline
        if labels.filtered is self.filtered:
            if not labels.join(self.start, self.goal, shared, polyline):
                return False
            self._finish_polyline()
        elif self.filtered.least_weight < 1.0 or not self._follow_plain_labels(labels, shared):
            polyline.begin(self.filtered.mesh, self.start)
            return False
        self.expanded = labels.expansion.count
        if self.explored_points is not None:
            for index in range(labels.expansion.count):
                self.explored_points.append(labels.filtered.mesh.point(labels.expansion.states[index] >> 1))
        return True

    def _follow_plain_labels(self, labels: HubLabels, shared: bool) -> bool:
        polyline = self._polyline
        if not (labels.start.put(self.start.point) and labels.goal.put(self.goal.point)):
            return False
        if labels.ray.shoot(labels.start, labels.goal.x, labels.goal.y) >= 0:
            return False
        polyline.begin(labels.filtered.mesh, self.start)
        if not labels.join(labels.start, labels.goal, shared, polyline):
            return False
        polyline.add_location(self.goal)
        length = polyline.straighten()
        labels.work += polyline.count
        if self._cost(length) > length:
            return False
        self._stage = DONE
        self.done = self.found = True
        return True

    def _begin_corner_search(self, limit: float) -> int:
        if self._astar is None:
            self._astar = CornerAStar(self.context.graph, self.context.expansion)
        measures = self.context.measures()
        if measures is None:
            self._bounds = None
        elif self._bounds is None or self._bounds.measures is not measures:
            self._bounds = LandmarkHeuristic(measures)
        self._stage = CORNER_SEARCH
        self._astar.explored_points = self.explored_points
        self._tried_limit = limit
        used = 0
        goes_on = self._floods or (self._resumes and self._astar.is_slim())
        if not (goes_on and self._astar.has_root(self.goal)):
            used = self._astar.begin(
                self.goal, self.start, FAR if self._resumes else limit, self.context.index.is_dense
            )
        used += self._astar.aim(self.start, limit, self._bounds, self._floods)
        self.sharing.spent += used
        return used

    def _advance_corner_search(self, astar: CornerAStar, steps: int) -> int:
        used = astar.advance(steps)
        self.sharing.spent += used
        self.expanded += astar.expanded
        astar.expanded = 0
        if astar.done:
            if astar.best_vertex >= 0:
                astar.add_turns(self._polyline)
                self._close_polyline()
            elif self._tried_limit < self._limit:
                excess = 4.0 * (self._tried_limit - self._straight)
                wider = self._straight + excess if 0.0 < excess < self._straight else FAR
                used += self._begin_corner_search(min(wider, self._limit))
            elif self._try_straight:
                self._try_straight = False
                self._close_polyline()
            else:
                self._stage = DONE
                self.done = True
        return used

    def _begin_triangle_search(self, by_centres: bool) -> int:
        if self._triangle_astar is None:
            self._triangle_astar = TriangleAStar(self.filtered)
        self._stage = TRIANGLE_SEARCH
        self._triangle_astar.explored_points = self.explored_points
        self._triangle_astar.begin(self.start, self.goal, by_centres)
        return 2

    def _advance_triangle_search(self, triangle_astar: TriangleAStar, steps: int) -> int:
        used = triangle_astar.advance(steps)
        self.expanded = triangle_astar.expanded
        if triangle_astar.done:
            triangle_astar.add_turns(self._polyline)
            self._close_polyline()
        return used + 1

    def _close_polyline(self) -> None:
        """Ends the polyline at the goal, and goes on to refract it where there is terrain."""
        if self.filtered.has_borders:
            self._polyline.add_location(self.goal)
            if self._refraction is None:
                self._refraction = Refraction(self.filtered, self._polyline, self.start)
            self._refraction.begin()
            self._stage = REFRACTION
        else:
            self._finish_polyline()

    def _bend(self, refraction: Refraction, steps: int) -> int:
        used = refraction.advance(steps)
        if refraction.done and self._try_straight:
            self._try_straight = False
            self._bent_line = self.path(True, False)
            self._polyline.begin(self.filtered.mesh, self.start)
            self._close_polyline()
        elif refraction.done:
            self._stage = DONE
            self.done = self.found = True
        return used

    def _finish_polyline(self) -> None:
        self._polyline.add_location(self.goal)
        self._stage = DONE
        self.done = self.found = True
