"""SteinerSearch: the exact method where there is terrain or a link. It finds a route, and then refracts each walk."""

from __future__ import annotations

from typing import Any

from .._core.arguments import Point
from .._core.moments import NEVER
from ..features import Link
from ..path import Path, make_path
from .context import SearchContext
from .query.point_location import Location
from .query.polyline import Polyline
from .search.shared_goal import SharedGoal
from .terrain import steiner_astar
from .terrain.refraction import Refraction
from .terrain.steiner_astar import SteinerAStar
from .terrain.steiner_graph import SteinerGraph

FAR = float("inf")
BY_ARC = steiner_astar.PARENT_CODES[1]

#: On terrain, A* multiplies its estimates by this; and in a provisional search, by the second.
GREED, PROVISIONAL_GREED = 1.005, 1.15
#: A provisional search may stop once it has expanded this many nodes, and has a route of this many legs.
HORIZON, LEGS = 48, 12
#: A route may cost this many times what it does once it is refracted, apart from what happens at its ends.
ROUGHNESS = 1.02
#: A path that is shorter than this many spacings of the Steiner points is searched for again, with points that
#: divide its own length into this many parts.
SHORT = 2.0
FINE_PARTS = 10.0

#: About how many steps the landmarks' repair takes for each outdated node.
REPAIR_STEPS = 16
#: While the landmarks are good enough in a stream of edits, their upkeep gets one step for this many of searching.
UPKEEP_RATIO = 8
#: Ends are near each other within this many lattice units across and down, which is about an eighth of the level.
NEAR = 2**25

# What it is doing.
REPAIRING, SEARCHING, WALKING, REFRACTING = range(4)


def join_walks(walks: list[Path], links: list[Link], complete: bool, tracer: Any) -> Path:
    """One path, of walks with a link between each two."""
    points: list[Point] = []
    taken = {}
    length = cost = 0.0
    for index in range(len(walks)):
        walk: Path = walks[index]
        points += walk._found if walk._length or not links else walk._found[:1]
        length += walk._length
        cost += walk._cost
        if index < len(links):
            taken[len(points) - 1] = links[index]
            cost += links[index].cost
    return make_path(points, length, cost, complete, taken or None, tracer)


class SteinerSearch:
    """It is rooted at `goal`, so that searches to one goal can share their work."""

    def __init__(self, context: SearchContext, start: Location, goal: Location, sharing: SharedGoal) -> None:
        self.context = context
        self.done = True
        #: The result, from `start` to `goal`, or None if there is none under the limit.
        self.path: Path | None = None
        self.expanded = 0
        self.explored_points: list[Point] | None = None
        #: The moment since which somebody has waited for this search; NEVER if it runs to its end at once.
        self.asked = NEVER
        #: Whether it has carried on through an edit. It then also ends with no path if its route was broken.
        self.is_outdated = False
        #: Whether to take the first fair route, with the landmarks as they are, and leave it unrefracted. If that
        #: is long, `start` is moved to a point on the way.
        self.is_provisional = False
        self._start, self._goal, self._sharing = start, goal, sharing
        self._stage = REPAIRING
        self._coarse = self._astar = SteinerAStar(context.steiner_graph)
        self._fine: SteinerAStar | None = None
        self._polyline = Polyline()
        self._refraction = Refraction(context.filtered, self._polyline)
        self._walk_start = Location(context.filtered, context.nearest_point.nearby)
        self._shared = self._has_line = False
        self._way = self._patience = self._head_start = self._debt = self._version = self._aiming = 0
        self._horizon = HORIZON
        self._limit = FAR
        # The route so far: its walks and links; and of the walk in hand the first node, the arc after it, and the ends.
        self._walks: list[Path] = []
        self._links: list[Link] = []
        self._node = self._arc = -1
        self._ends = start.point, goal.point

    def begin(self, way: int, shared: bool, limit: float, line_cost: float) -> None:
        """`way` is as for SteinerAStar. `line_cost` is that of the straight line, in lattice units as `limit` is."""
        self.done = self.is_outdated = False
        self.path = None
        self.expanded = 0
        self._horizon = HORIZON
        self._way = way
        self._shared = shared
        self._has_line = line_cost < FAR
        graph = self._coarse.graph
        if graph.filtered.weighted:
            slack = graph.sweep.spacing * graph.sweep.usual_weight
            self._limit = min(ROUGHNESS * limit + slack, ROUGHNESS * line_cost)
        else:
            self._limit = min(limit, line_cost * (1.0 - 1e-7))
        self._patience = 2000 + graph.expected // 2
        # A short search needs no landmarks, so it gets a head start on their repair. A long repair is not begun.
        repair = REPAIR_STEPS * self.context.cost_landmarks.unchecked_count()
        self._debt = 0 if self.is_provisional else self._share_of_upkeep(repair)
        run = self._start.x - self._goal.x
        rise = self._start.y - self._goal.y
        self._head_start = repair // 4 if max(run, -run, rise, -rise) < NEAR else 0
        if repair > self._patience:
            self._patience = 0
        self._stage = REPAIRING

    def carry_on(self) -> bool:
        """Goes on after an edit, if it can, with what it has reached. The graph and the two ends must be up to date."""
        astar = self._coarse
        if self._stage != REPAIRING:
            if not astar.can_aim():
                return False
            self.is_outdated = True
            self.path = None
            self._astar = astar
            self._aiming = self._aim(False)
        return True

    def advance(self, steps: int) -> int:
        aiming, self._aiming = self._aiming, 0
        used = 0
        while not self.done and (used < steps or self._must_finish()):
            left = steps - used if used < steps else steps
            is_behind = self._version != self._coarse.graph.version or self._coarse.has_lost_landmarks()
            if self._stage == REPAIRING or is_behind:
                used += self._repair(left)
            elif self._stage == SEARCHING:
                used += self._search(left)
            elif self._stage == WALKING:
                used += self._begin_walk()
            elif self._refraction.done or self.is_provisional or not self.context.filtered.weighted:
                used += self._end_walk()
            else:
                used += self._refraction.advance(left)
        return used + aiming

    def _must_finish(self) -> bool:
        """A route that was checked after an edit is finished at once, as the next edit may break it."""
        is_refining = self._stage == SEARCHING and self._astar is not self._coarse
        return self.is_outdated and (self._stage > SEARCHING or is_refining)

    def _share_of_upkeep(self, repair: int) -> int:
        """The steps that it gives to the landmarks, for the searches before it since spare budget last came."""
        searched = self.context.searched_steps
        if not self._is_in_stream():
            return min(searched, self._patience)
        if not self._is_guided():
            return searched
        if repair == 0:
            return searched // UPKEEP_RATIO
        # Half a round would leave the landmarks of no use.
        return 2 * repair if searched > UPKEEP_RATIO * repair else 0

    def _is_in_stream(self) -> bool:
        return self.asked < self._coarse.graph.stream_since

    def _is_guided(self) -> bool:
        """Whether it may use the landmarks. In a stream of edits, they need only know of those before it was asked."""
        landmarks = self.context.cost_landmarks
        if self.is_provisional:
            return landmarks.is_built()
        return landmarks.is_ready() or (self._is_in_stream() and landmarks.holds_since(self.asked))

    def _repair(self, steps: int) -> int:
        """Repairs the landmarks after an edit, until that has cost about as much as a search without them.

        Where no spare budget has come to build or renew them, it gives that the steps of the searches before it.
        """
        landmarks = self.context.cost_landmarks
        self._stage = REPAIRING
        if self._head_start <= 0 and self._should_repair():
            used = 1 + landmarks.make_ready(min(steps, self._patience))
            self._patience -= used
            return used
        if self._debt > 0:
            self.context.searched_steps = 0
            used = landmarks.improve(min(steps, self._debt))
            self._debt = self._debt - used if used else 0
            if self._is_guided() and not landmarks.is_ready():  # a round is over
                self._debt = 0
            if used:
                return used
        astar = self._astar = self._coarse
        graph, sharing = astar.graph, self._sharing
        if self._shared:
            sharing.count(self._goal, graph.expected)
        # A flood pays only if later searches can go on from it.
        floods = self._shared and sharing.floods and not self._is_in_stream()
        used = 2
        may_go_on = self._shared and astar.greed <= GREED  # a provisional search's costs are too high
        if not (may_go_on and astar.has_root(self._goal, self._way) and (floods or astar.is_slim())):
            used += astar.begin(self._goal, self._way)
        sharing.spent += used
        return used + self._aim(floods)

    def _aim(self, floods: bool) -> int:
        astar = self._coarse
        self._version = astar.graph.version
        astar.greed = (
            PROVISIONAL_GREED if self.is_provisional else GREED if astar.graph.filtered.weighted else 1.0
        )
        astar.savings = self.context.shortcuts.savings
        astar.explored_points = self.explored_points
        landmarks = self.context.cost_landmarks if self._is_guided() else None
        used = astar.aim(self._start, self._limit, landmarks, floods)
        self._sharing.spent += used
        self._stage = SEARCHING
        return used

    def _should_repair(self) -> bool:
        return self._patience > 0 and self.context.cost_landmarks.is_built() and not self._is_guided()

    def _search(self, steps: int) -> int:
        astar = self._astar
        is_ahead = self._head_start > 0 and astar is self._coarse and self._should_repair()
        used = astar.advance(min(steps, self._head_start) if is_ahead else steps)
        self._head_start -= used
        self.expanded += astar.expanded
        astar.expanded = 0
        if astar is self._coarse:
            self._sharing.spent += used
            self.context.searched_steps += used
            self.context.cost_landmarks.searched += used
        if self.is_provisional and self.expanded >= self._horizon and not astar.done and not self.is_outdated:
            self._cut_short(astar)
        elif not astar.done:
            if is_ahead and self._head_start <= 0:
                self._stage = REPAIRING
        else:
            self._end_search(astar)
        return used

    def _cut_short(self, astar: SteinerAStar) -> None:
        node = astar.stop_short(LEGS)
        self._horizon = self.expanded + self.expanded // 3
        if node >= 0:
            key, mesh = astar.graph.nodes.keys[node], astar.graph.filtered.mesh
            x = mesh.left + (key >> 32) * mesh.unit
            self.done = not self._start.put((x, mesh.top + ((key >> 1) & 0x7FFFFFFF) * mesh.unit))
            self._has_line = False
            self._begin_route(node)

    def _end_search(self, astar: SteinerAStar) -> None:
        needs_check = self.is_outdated and astar is self._coarse and astar.best_node >= 0
        if needs_check and not astar.holds_route(self._goal):
            self.done = True
        elif astar.best_node >= 0 or self._has_line:
            self._begin_route(astar.best_node)
        else:
            self.done = True

    def _begin_route(self, node: int) -> None:
        """Takes the route from that node on, or for -1 the straight line."""
        self._walks, self._links = [], []
        self._has_line &= node >= 0
        self._node = node
        self._stage = WALKING

    def _begin_walk(self) -> int:
        """Puts the route up to its next link into the polyline."""
        astar, polyline, links = self._astar, self._polyline, self.context.links
        graph = astar.graph
        start = self._walk_start if self._links else self._start
        polyline.begin(graph.filtered.mesh, start)
        node = self._node
        if node >= 0 and not self._links:
            self._add_point(astar.target_gates[node])
        while node >= 0 and astar.parents[node] > BY_ARC:
            if node != self._node or not self._links:
                self._add_point(graph.nodes.keys[node])
            if astar.parents[node] < 0:
                self._add_point(astar.root_gates[node])
            elif graph.filtered.weighted:
                self._add_point(graph.gate(astar.parents[node], node))
            node = astar.parents[node]
        self._arc = -1 if node < 0 else BY_ARC - astar.parents[node]
        self._ends = start.point, self._goal.point if node < 0 else links.points[self._arc ^ 1]
        polyline.add(self._ends[1][0], self._ends[1][1], -1)
        self._stage = REFRACTING
        used = polyline.count >> 1
        return used + self._refraction.begin(start) if graph.filtered.weighted else used

    def _add_point(self, key: int) -> None:
        if key:
            x = key >> 32
            y = (key >> 1) & 0x7FFFFFFF
            self._astar.graph.sweep.borders.add_point(self._polyline, self._polyline.mesh.locate(x, y), x, y)

    def _end_walk(self) -> int:
        context, polyline, links = self.context, self._polyline, self.context.links
        cost = length = polyline.straighten()
        if context.filtered.weighted:
            cost = polyline.rounded(self._refraction.cost * polyline.mesh.unit, length)
        self._walks.append(polyline.to_path(self._ends[0], self._ends[1], length, cost, True, context.tracer))
        if self._arc >= 0:
            self._links.append(links.links[self._arc >> 1])
            self._node = self._astar.graph.end_nodes[self._arc]
            self._walk_start.put(links.points[self._arc])
            self._stage = WALKING
            return 6
        path: Path = (
            join_walks(self._walks, self._links, True, context.tracer) if self._links else self._walks[0]
        )
        if path._cost < (FAR if self.path is None else self.path._cost * (1.0 + 1e-7)):
            self.path = path
        if self._has_line and context.filtered.weighted:  # once both are refracted, either may be the cheaper
            self._begin_route(-1)
            return 4
        path = path if self.path is None else self.path
        length = path._length * polyline.mesh.scale
        is_short = 0.0 < length < SHORT * self._coarse.graph.sweep.spacing < FAR
        if is_short and self._astar is self._coarse and not (path._links or self.is_provisional):
            return self._look_closer(length, path._cost * polyline.mesh.scale)
        self.done = True
        return 4

    def _look_closer(self, length: float, cost: float) -> int:
        if self._fine is None:
            self._fine = SteinerAStar(SteinerGraph(self.context.filtered, None))
        astar = self._astar = self._fine
        astar.graph.empty(length / FINE_PARTS, 2.0 * length)
        astar.graph.sweep.usual_weight = FAR
        astar.savings = self._coarse.savings
        self._stage = SEARCHING
        return astar.begin(self._goal, 0) + astar.aim(self._start, cost * 1.005, None, False)
