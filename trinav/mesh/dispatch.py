"""Dispatcher: one search between two locations, by any method. Blocking and sliced queries both run through it."""

from __future__ import annotations

from .._core.arguments import Point
from .._core.compiled import allow_interrupt
from .._core.moments import NEVER
from ..features import Link
from ..path import Path
from .context import SearchContext
from .data import codes
from .index.hub_labels import HubLabels
from .index.landmarks import LandmarkHeuristic
from .query.nearest_triangles import NearestTriangles
from .query.point_location import Location
from .query.polyline import Polyline
from .search.corner_astar import CornerAStar
from .search.shared_goal import SharedGoal
from .search.triangle_astar import TriangleAStar
from .steiner_search import SteinerSearch
from .terrain.refraction import Refraction
from .terrain.steiner_sweep import length_of

FAR = float("inf")
EXACT = codes.EXACT
CENTROID = codes.CENTROID
PROVISIONAL = codes.PROVISIONAL

#: On terrain, the plain floor's path is taken if it costs at most this many times the least.
NEAR_ENOUGH = 1.004
#: It is not tried if the links have more ends than this.
FEW_ENDS = 16
#: A provisional search with no landmarks takes the rest of the way to cost this many times what usual ground does.
PROVISIONAL_PULL = 1.2
#: Such a search takes no links, so it gives up if one may shorten the way to this share.
LINK_GAIN = 0.8

# What a dispatcher is doing.
DONE, CORNER_SEARCH, PLAIN_SEARCH, STEINER_SEARCH, TRIANGLE_SEARCH, REFRACTION = range(6)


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
        #: The moment since which somebody has waited for a sliced search.
        self.asked = NEVER
        self.sharing = SharedGoal()
        self._stage = DONE
        self._polyline = Polyline()
        self._astar: CornerAStar | None = None
        self._bounds: LandmarkHeuristic | None = None
        self._triangle_astar: TriangleAStar | None = None
        self._refraction: Refraction | None = None
        self._plain: Dispatcher | None = None  # on the plain floor
        self._steiner: SteinerSearch | None = None
        self._path: Path | None = None  # the result, unless that is still in the polyline
        self._shared = self._is_provisional = False
        self._way = 0
        # Whether the search has no heuristic, and whether it is kept for later searches.
        self._floods = self._resumes = False
        self._limit = self._tried_limit = self._straight = self._line_cost = FAR  # in lattice units

    def release(self, shared_goal: Point | None) -> None:
        """Goes back to the idle dispatchers. Those that others may go on from are the last to be taken for new work."""
        idle = self.context.idle
        self.shared_goal = shared_goal
        self.explored_points = None
        self.asked = NEVER
        if len(idle) == 6:
            del idle[4]
        if shared_goal is None:
            idle.append(self)
        else:
            idle.insert(0, self)

    def run(self, start: Point, goal: Point, method: int, common: int, by_links: bool) -> Path | None:
        """The whole search at once. It gives None unless both ends can stand, and are joined on foot.

        It shares work with other searches to the same goal if `common` is 1, and from the same start if -1.
        """
        if common < 0:
            start, goal = goal, start
        context = self.context
        self.start.fetch(start, goal)
        if not (
            context.nearest_point.snap(self.start, start) and context.nearest_point.snap(self.goal, goal)
        ):
            return None
        if not self.start.is_joined_to(self.goal):
            return None
        self.begin(method, common != 0, FAR, (1 if common < 0 else -1) if by_links else 0)
        while not self.done:
            if self.advance(100_000) >= 100_000:
                allow_interrupt()
        return self.path(True, common < 0) if self.found else None

    def begin(self, method: int, shared: bool, limit: float, way: int) -> int:
        """Starts, and gives the steps used. With `shared`, it goes on from an earlier search to the same goal.

        The exact method takes links toward `goal` if `way` is -1, away from it if 1, and none if 0.
        """
        self.done = self.found = False
        self.expanded = 0
        self._path = None
        self._polyline.begin(self.filtered.mesh, self.start)
        self._is_provisional = method == PROVISIONAL
        if method != EXACT and not (self._is_provisional and self._has_guide(way)):
            if way and self._needs_links():
                self._finish(None)
                return 2
            return self._begin_triangle_search(method == CENTROID)
        labels = self.context.index.labels
        if labels is not None and labels.filtered is self.filtered:
            labels.lists.fetch(self.start.triangle, self.goal.triangle)
        ray = self.context.ray
        is_clear = ray.shoot(self.start, self.goal.x, self.goal.y) >= 0
        self._limit = limit * self.filtered.mesh.scale
        self._shared = shared
        self._way = way
        self._straight = ray.length
        if way or self.filtered.weighted:
            self._line_cost = ray.cost if is_clear else FAR
            return self._begin_weighted()
        if is_clear:
            self._finish_polyline()
            return 2
        if labels is None:
            return self._begin_first_try()
        if labels.filtered is not self.filtered:
            return self._begin_plain_search()
        if labels.join(self.start, self.goal, shared, self._polyline):
            self._finish_polyline()
            self._note_labels(labels)
            return labels.work
        return self._begin_first_try()

    def advance(self, steps: int) -> int:
        if self._stage == CORNER_SEARCH and self._astar is not None:
            return self._advance_corner_search(self._astar, steps)
        if self._stage == PLAIN_SEARCH and self._plain is not None:
            return self._advance_plain_search(self._plain, steps)
        if self._stage == STEINER_SEARCH and self._steiner is not None:
            return self._advance_steiner_search(self._steiner, steps)
        if self._stage == TRIANGLE_SEARCH and self._triangle_astar is not None:
            return self._advance_triangle_search(self._triangle_astar, steps)
        if self._stage == REFRACTION and self._refraction is not None:
            return self._bend(self._refraction, steps)
        return 0

    def carry_on(self, has_same_mesh: bool) -> bool:
        """Readies the search to go on after an edit, or says that it cannot. Its path must then be checked."""
        if self._stage != STEINER_SEARCH or self._steiner is None:
            return has_same_mesh and self._stage != PLAIN_SEARCH
        start, goal, ray = self.start, self.goal, self.context.ray
        if not (start.put(start.point) and goal.put(goal.point)):
            return False
        line_cost = ray.cost if ray.shoot(start, goal.x, goal.y) >= 0 else FAR
        return line_cost <= self._line_cost * (1.0 + 1e-9) and self._steiner.carry_on()

    def path(self, complete: bool, backward: bool) -> Path:
        """The finished search's path, or with `backward` the same from goal to start. Call it once."""
        path = self._path
        if path is None:
            path = self._to_path(self.filtered.weighted)
        path._complete = complete
        if backward:
            path._found.reverse()
            if path._links:
                path._links = _mirrored(path._links, len(path._found) - 2)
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

    def _has_guide(self, way: int) -> bool:
        """Whether the exact method has an index for this search, so that it is quicker than one over triangles."""
        if way or self.filtered.weighted:
            self.context.catch_up()
            return self.context.cost_landmarks.is_built()
        return self.context.index.labels is not None or self.context.index.landmarks is not None

    def _needs_links(self) -> bool:
        """Whether a path on foot might lead away from a far better one, as judged by straight lines."""
        start, goal, links = self.start, self.goal, self.context.links
        most = LINK_GAIN * length_of(start.x - goal.x, start.y - goal.y)
        for arc in range(links.count):
            walks = links.distance(arc, start.x, start.y) + links.distance(arc ^ 1, goal.x, goal.y)
            if links.is_usable(arc & ~1) and walks + links.costs[arc] < most:
                return True
        return not start.is_joined_to(goal)

    def _to_path(self, is_priced: bool) -> Path:
        polyline = self._polyline
        cost = length = polyline.straighten()
        if is_priced:
            cost = polyline.rounded(polyline.price(self.context.ray, self.start), length)
        return polyline.to_path(self.start.point, self.goal.point, length, cost, True, self.context.tracer)

    def _note_labels(self, labels: HubLabels) -> None:
        self.expanded = labels.expansion.count
        if self.explored_points is not None:
            for index in range(labels.expansion.count):
                self.explored_points.append(labels.filtered.mesh.point(labels.expansion.states[index] >> 1))

    def _begin_weighted(self) -> int:
        """With little terrain and few links, the plain floor's path is tried first."""
        context = self.context
        if not self._way and self._line_cost <= self._straight * self.filtered.least_weight * (1.0 + 1e-9):
            self._finish_polyline()
            return 2
        used = context.catch_up()
        has_many_links = (
            self._way != 0 and context.links.count > FEW_ENDS and context.cost_landmarks.is_built()
        )
        if has_many_links or context.shortcuts.savings == FAR or context.steiner_graph.is_rough:
            return used + self._begin_live_search()
        return used + self._begin_plain_search()

    def _begin_plain_search(self) -> int:
        context = self.context.plain()
        if context is None:
            return self._begin_live_search()
        if self._plain is None or self._plain.context is not context:
            self._plain = Dispatcher(context)
            self._plain._polyline = self._polyline
        plain = self._plain
        plain.explored_points = self.explored_points
        used = plain._begin_between(self.start.point, self.goal.point, self._shared)
        self._stage = PLAIN_SEARCH
        return used + self._advance_plain_search(plain, 0) if plain.done else used

    def _begin_between(self, start: Point, goal: Point, shared: bool) -> int:
        if self.start.put(start) and self.goal.put(goal) and self.start.is_joined_to(self.goal):
            return self.begin(EXACT, shared, FAR, 0)
        self.done = True
        self.found = False
        return 1

    def _advance_plain_search(self, plain: Dispatcher, steps: int) -> int:
        """Takes the plain floor's shortest path, if nothing that lies on that floor can make another cheaper."""
        used = 0 if plain.done else plain.advance(steps)
        self.expanded = plain.expanded
        if not plain.done:
            return used
        if plain.found:
            is_clear = self.filtered.weighted and self.context.shortcuts.is_clear(self._polyline)
            path = self._to_path(not is_clear and self.context.graph is not self.context.index.graph)
            used += len(path._found)
            if self._is_cheapest(path, plain):
                self._finish(path)
                return used
        self._polyline.begin(self.filtered.mesh, self.start)
        return used + self._begin_live_search()

    def _is_cheapest(self, path: Path, plain: Dispatcher) -> bool:
        if not (self._way or self.filtered.weighted):
            return path._cost <= path._length
        mesh, shortcuts = self.filtered.mesh, self.context.shortcuts
        cost = path._cost * mesh.scale
        if self._way and shortcuts.cost_by_links(self.context.links, self.start, self.goal) < cost:
            return False
        # The cost is near enough the least if no path that touches cheap terrain is shorter than this.
        enough = cost / (NEAR_ENOUGH if self.filtered.weighted else 1.0)
        if enough > path._length * mesh.scale:
            return False
        enough += shortcuts.savings
        tries = 0 if self.context.index.labels is None else 2
        for patch in range(shortcuts.count if enough > path._length * mesh.scale else 0):
            if shortcuts.length_through(patch, self.start, self.goal) < enough:
                if not tries:
                    return False
                tries -= 1
                x = mesh.left + shortcuts.patches[3 * patch] * mesh.unit
                inside = (x, mesh.top + shortcuts.patches[3 * patch + 1] * mesh.unit)
                length = plain._length(self.start.point, inside) + plain._length(self.goal.point, inside)
                if length * mesh.scale - 2.0 * shortcuts.patches[3 * patch + 2] < enough:
                    return False
        return True

    def _length(self, start: Point, goal: Point) -> float:
        """The length of the shortest path, where labels give that at once; or else 0."""
        self.explored_points = None
        self._begin_between(start, goal, True)
        return self._polyline.straighten() if self.done and self.found else 0.0

    def _begin_live_search(self) -> int:
        if not (self._way or self.filtered.weighted):
            return self._begin_first_try()
        if self._steiner is None:
            self._steiner = SteinerSearch(self.context, self.start, self.goal, self.sharing)
        self._steiner.explored_points = self.explored_points
        self._steiner.asked = self.asked
        self._steiner.is_provisional = self._is_provisional
        self._steiner.begin(self._way, self._shared, self._limit, self._line_cost)
        self._stage = STEINER_SEARCH
        return 2

    def _advance_steiner_search(self, steiner: SteinerSearch, steps: int) -> int:
        used = steiner.advance(steps)
        self.expanded = steiner.expanded
        if not steiner.done:
            return used
        is_lost = steiner.path is None and self._limit == FAR and not steiner.is_outdated
        if is_lost and self.start.is_joined_to(self.goal):
            return used + self._begin_triangle_search(False)  # rounding in a sliver has broken the route
        self._finish(steiner.path)
        return used

    def _begin_first_try(self) -> int:
        """On open ground nearly every path is close to straight, so a first try looks at nothing else."""
        guess = self._straight + self.context.index.usual_excess
        if self._shared:
            self.sharing.count(self.goal, len(self.filtered.role))
        self._floods = self._shared and self.sharing.floods and not self.context.index.is_dense
        self._resumes = self._floods or (self._shared and guess == FAR)
        return self._begin_corner_search(min(guess, self._limit))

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
                used += self._close_polyline()
            elif self._tried_limit < self._limit:
                excess = 4.0 * (self._tried_limit - self._straight)
                wider = self._straight + excess if 0.0 < excess < self._straight else FAR
                used += self._begin_corner_search(min(wider, self._limit))
            else:
                self._finish(None)
        return used

    def _begin_triangle_search(self, by_centres: bool) -> int:
        if self._triangle_astar is None:
            self._triangle_astar = TriangleAStar(self.filtered)
        self._stage = TRIANGLE_SEARCH
        self._triangle_astar.explored_points = self.explored_points
        pull = self.filtered.least_weight
        if self._is_provisional:
            pull = PROVISIONAL_PULL * (
                self.context.steiner_graph.sweep.usual_weight if self.filtered.weighted else 1.0
            )
        self._triangle_astar.begin(self.start, self.goal, by_centres, pull)
        return 2

    def _advance_triangle_search(self, triangle_astar: TriangleAStar, steps: int) -> int:
        used = triangle_astar.advance(steps)
        self.expanded = triangle_astar.expanded
        if triangle_astar.done:
            triangle_astar.add_turns(self._polyline)
            used += self._close_polyline()
        return used + 1

    def _close_polyline(self) -> int:
        """Ends the polyline at the goal, and goes on to refract it where there is terrain."""
        if self._is_provisional or not self.filtered.has_borders:
            self._finish_polyline()
            return 0
        self._polyline.add_location(self.goal)
        if self._refraction is None:
            self._refraction = Refraction(self.filtered, self._polyline)
        self._stage = REFRACTION
        used = self._refraction.begin(self.start)
        ray = self.context.ray
        if ray.shoot(self.start, self.goal.x, self.goal.y) >= 0 and ray.cost < self._refraction.cost:
            self._polyline.count = 1
            self._polyline.add_location(self.goal)
            used += self._refraction.begin(self.start)
        return used

    def _bend(self, refraction: Refraction, steps: int) -> int:
        used = refraction.advance(steps)
        if refraction.done:
            self._stage = DONE
            self.done = self.found = True
        return used

    def _finish_polyline(self) -> None:
        self._polyline.add_location(self.goal)
        self._stage = DONE
        self.done = self.found = True

    def _finish(self, path: Path | None) -> None:
        self._path = path
        self._stage = DONE
        self.done = True
        self.found = path is not None


def _mirrored(links: dict[int, Link], last: int) -> dict[int, Link]:
    return {last - index: links[index] for index in sorted(links, reverse=True)}
