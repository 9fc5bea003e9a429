"""Leg: one search between two spots, by any method. Blocking and sliced queries both run through it."""

from __future__ import annotations

import math

from ..compiled import allow_interrupt
from ..path import Path
from ..points import Point
from . import codes
from .corridors import CorridorSearch
from .labels import Labels
from .landmarks import Bounds
from .refraction import Refraction
from .ripple import Ripple
from .route import Route
from .router import Router
from .sharing import Sharing
from .spot import Spot
from .wavefront import Wavefront

FAR = float("inf")
EXACT = codes.EXACT
CENTROID = codes.CENTROID

# What a leg is doing.
DONE, SPREADING, THREADING, BENDING = range(4)


def borrow_leg(router: Router, goal: Point | None) -> Leg:
    """An idle leg: if there is one that last went to this goal, that one. `release` gives it back."""
    legs = router.idle_legs
    if not legs:
        return Leg(router)
    if goal is not None:
        for index in range(len(legs)):
            leg: Leg = legs[index]
            if leg.shared_goal == goal:
                return legs.pop(index)  # type: ignore[no-any-return]
    return legs.pop()  # type: ignore[no-any-return]


class Leg:
    """Put `start` and `goal` on joined ground, `begin`, and `advance` until `done`."""

    def __init__(self, router: Router) -> None:
        self.router = router
        self.ground = router.ground
        self._ripple = Ripple(router.ground)
        self.start = Spot(router.ground, router.standing.ripple)
        self.goal = Spot(router.ground, router.standing.ripple)
        self.shared_goal: Point | None = None
        self.done = True
        #: Whether the finished search has a path. It lacks one only where that would cost more than the limit.
        self.found = False
        self.expanded = 0
        #: Where the expanded nodes are added, if it is not None.
        self.trail: list[Point] | None = None
        self.sharing = Sharing()
        self._stage = DONE
        self._route = Route()
        self._wavefront: Wavefront | None = None
        self._bounds: Bounds | None = None
        self._corridors: CorridorSearch | None = None
        self._refraction: Refraction | None = None
        self._rival: Path | None = None  # on terrain: the straight line, once it is bent at the borders
        self._try_straight = False
        # Whether the wavefront spreads evenly, and whether it is kept for later searches.
        self._floods = self._resumes = False
        self._limit = self._tried_limit = self._straight = FAR  # in steps

    def release(self, shared_goal: Point | None) -> None:
        """Goes back to the idle legs. Those that others may go on from are the last to be taken for new work."""
        legs = self.router.idle_legs
        self.shared_goal = shared_goal
        self.trail = None
        if len(legs) == 6:
            del legs[4]
        if shared_goal is None:
            legs.append(self)
        else:
            legs.insert(0, self)

    def run(self, start: Point, goal: Point, method: int, common: int) -> Path | None:
        """The whole search at once. It gives None unless both ends can stand, and are joined.

        It shares work with other searches to the same goal if `common` is 1, and from the same start if -1.
        """
        if common < 0:
            start, goal = goal, start
        standing = self.router.standing
        if not (standing.stand(self.start, start) and standing.stand(self.goal, goal)):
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
        self._rival = None
        self._route.begin(self.ground.mesh, self.start)
        if method != EXACT:
            return self._begin_threading(method == CENTROID)
        ray = self.router.ray
        limit *= self.ground.mesh.scale
        if ray.shoot(self.start, self.goal.x, self.goal.y) >= 0:
            if not self.ground.weighted or ray.cost <= ray.length * self.ground.least_weight * (1.0 + 1e-9):
                self._finish_route()
                return 2
            # The straight line may be the best way once bent, but so may one that looks a little dearer.
            self._try_straight = True
            limit = min(limit, 1.25 * ray.cost)
        else:
            labels = self.router.index.labels
            if labels is not None and self._follow_labels(labels, shared):
                return labels.work
        self._limit = limit
        # On open ground nearly every path is close to straight, so a first try looks at nothing else.
        self._straight = ray.length
        guess = FAR if self.ground.weighted else ray.length + self.router.index.usual_excess
        if shared:
            self.sharing.count(self.goal)
        self._floods = shared and self.sharing.floods and not self.router.index.is_dense
        self._resumes = self._floods or (shared and guess == FAR)
        return self._begin_spreading(min(guess, limit))

    def advance(self, steps: int) -> int:
        if self._stage == SPREADING and self._wavefront is not None:
            return self._spread(self._wavefront, steps)
        if self._stage == THREADING and self._corridors is not None:
            return self._thread(self._corridors, steps)
        if self._stage == BENDING and self._refraction is not None:
            return self._bend(self._refraction, steps)
        return 0

    def path(self, complete: bool, backward: bool) -> Path:
        """The finished search's path, or with `backward` the same from goal to start. Call it once."""
        route = self._route
        length = route.straighten()
        cost = self._cost(length) if self.ground.weighted else length
        path = route.to_path(self.start.point, self.goal.point, length, cost, complete, self.router.tracer)
        if self._rival is not None and self._rival._cost < cost:
            path = self._rival
            path._complete = complete
        if backward:
            path._found.reverse()
        return path

    def begin_approach(self, spot: Spot, point: Point) -> None:
        """Starts to look for the place that is nearest to a point, on certain islands."""
        spot.put(point)
        spot.start_ripple(self._ripple, True)

    def approach(self, spot: Spot, islands: set[int], steps: int) -> int:
        """Looks on for about `steps` steps. Gives 1 once the spot is there, -1 if there is no place, or 0."""
        for _ in range(2 * steps):
            triangle = self._ripple.spread(FAR)
            if triangle < 0:
                return -1
            if self.ground.is_open(triangle) and self.ground.island(triangle) in islands:
                spot.put_nearest_on(self._ripple.edge, self._ripple)
                return 1
        return 0

    def _cost(self, length: float) -> float:
        """What the route costs here: its length itself, where the two differ by rounding alone."""
        cost = self._route.price(self.router.ray, self.start)
        rounding = 1e-7 * length + self._route.count * self.ground.mesh.step
        return length if math.fabs(cost - length) <= rounding else cost

    def _follow_labels(self, labels: Labels, shared: bool) -> bool:
        """Takes the plain floor's shortest path, if nothing that has been added since makes that dearer."""
        route = self._route
        if labels.ground is self.ground:
            if not labels.join(self.start, self.goal, shared, route):
                return False
            self._finish_route()
        elif self.ground.least_weight < 1.0 or not self._follow_plain_labels(labels, shared):
            route.begin(self.ground.mesh, self.start)
            return False
        self.expanded = labels.sight.count
        if self.trail is not None:
            for index in range(labels.sight.count):
                self.trail.append(labels.ground.mesh.point(labels.sight.states[index] >> 1))
        return True

    def _follow_plain_labels(self, labels: Labels, shared: bool) -> bool:
        route = self._route
        if not (labels.start.put(self.start.point) and labels.goal.put(self.goal.point)):
            return False
        if labels.ray.shoot(labels.start, labels.goal.x, labels.goal.y) >= 0:
            return False
        route.begin(labels.ground.mesh, self.start)
        if not labels.join(labels.start, labels.goal, shared, route):
            return False
        route.add_spot(self.goal)
        length = route.straighten()
        labels.work += route.count
        if self._cost(length) > length:
            return False
        self._stage = DONE
        self.done = self.found = True
        return True

    def _begin_spreading(self, limit: float) -> int:
        if self._wavefront is None:
            self._wavefront = Wavefront(self.router.graph, self.router.sight)
        measures = self.router.measures()
        if measures is None:
            self._bounds = None
        elif self._bounds is None or self._bounds.measures is not measures:
            self._bounds = Bounds(measures)
        self._stage = SPREADING
        self._wavefront.trail = self.trail
        self._tried_limit = limit
        used = 0
        goes_on = self._floods or (self._resumes and self._wavefront.is_slim())
        if not (goes_on and self._wavefront.has_root(self.goal)):
            used = self._wavefront.begin(
                self.goal, self.start, FAR if self._resumes else limit, self.router.index.is_dense
            )
        used += self._wavefront.aim(self.start, limit, self._bounds, self._floods)
        self.sharing.spent += used
        return used

    def _spread(self, wavefront: Wavefront, steps: int) -> int:
        used = wavefront.advance(steps)
        self.sharing.spent += used
        self.expanded += wavefront.expanded
        wavefront.expanded = 0
        if wavefront.done:
            if wavefront.best_vertex >= 0:
                wavefront.add_turns(self._route)
                self._close_route()
            elif self._tried_limit < self._limit:
                excess = 4.0 * (self._tried_limit - self._straight)
                wider = self._straight + excess if 0.0 < excess < self._straight else FAR
                used += self._begin_spreading(min(wider, self._limit))
            elif self._try_straight:
                self._try_straight = False
                self._close_route()
            else:
                self._stage = DONE
                self.done = True
        return used

    def _begin_threading(self, by_centres: bool) -> int:
        if self._corridors is None:
            self._corridors = CorridorSearch(self.ground)
        self._stage = THREADING
        self._corridors.trail = self.trail
        self._corridors.begin(self.start, self.goal, by_centres)
        return 2

    def _thread(self, corridors: CorridorSearch, steps: int) -> int:
        used = corridors.advance(steps)
        self.expanded = corridors.expanded
        if corridors.done:
            corridors.add_turns(self._route)
            self._close_route()
        return used + 1

    def _close_route(self) -> None:
        """Ends the route at the goal, and goes on to bend it where the ground has terrain."""
        if self.ground.has_borders:
            self._route.add_spot(self.goal)
            if self._refraction is None:
                self._refraction = Refraction(self.ground, self._route, self.start)
            self._refraction.begin()
            self._stage = BENDING
        else:
            self._finish_route()

    def _bend(self, refraction: Refraction, steps: int) -> int:
        used = refraction.advance(steps)
        if refraction.done and self._try_straight:
            self._try_straight = False
            self._rival = self.path(True, False)
            self._route.begin(self.ground.mesh, self.start)
            self._close_route()
        elif refraction.done:
            self._stage = DONE
            self.done = self.found = True
        return used

    def _finish_route(self) -> None:
        self._route.add_spot(self.goal)
        self._stage = DONE
        self.done = self.found = True
