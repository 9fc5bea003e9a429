"""ReachFlood: Dijkstra's search up to a cost, which outlines what is in view of each place where paths turn.

A place can be reached if it is in view of the start, a corner, a sample of a border or the exit of a link, and
near enough for the cost that is left there. So the reachable area is the union of those views. A large
area has far fewer to unite once its interior is taken as whole triangles.
"""

from __future__ import annotations

import math

from ..._core.compiled import allow_interrupt
from ...features import Link
from ..data.triangulation import following, preceding
from ..query.fan import Fan
from ..query.nearest_point import NearestPoint
from ..query.point_location import Location
from ..search.triangular_expansion import TriangularExpansion
from . import reach_nodes
from .reach_interior import ReachInterior
from .reach_nodes import ReachNodes
from .view_outlines import ViewOutlines, share_hit
from .visibility_polygon import trace_edge

PLACE, VERTEX, SAMPLE = reach_nodes.KINDS
HALF_TURN = 4.0 * math.atan(1.0)
#: A corner's view takes in this many radians more than its shadow, so that it overlaps its parent's.
OVERLAP = 1e-6
#: A sample's view is left out if those of its neighbours fall short of it by less than this share of the limit.
SHORTFALL = 0.002
#: At this coarseness, paths enter a terrain by under a thousandth of their reach, and that is left out.
SHALLOW = 64.0
#: Where there are samples, the sides of an arc fall short of it by up to this share of the limit.
SAG = 0.0012
#: The interior is looked for in a flood of more nodes than this.
FEW_NODES = 48


class ReachFlood:
    """Node 0 is the start. The entrance of arc n is node 2n + 1, and its exit is the next."""

    def __init__(self, nearest_point: NearestPoint) -> None:
        self.filtered = filtered = nearest_point.filtered
        self.mesh = filtered.mesh
        self.nodes = ReachNodes(filtered)
        self.interior = ReachInterior(self.nodes)
        self.start = Location(filtered, nearest_point.nearby)
        self._nearest_point = nearest_point
        self._end = Location(filtered, nearest_point.nearby)
        self._fan = Fan(filtered)
        self._expansion = TriangularExpansion(filtered)
        self.outlines = ViewOutlines(self._expansion)
        self._arc_costs: list[float] = []
        self._by_length = False

    def run(self, limit: float, links: tuple[Link, ...], by_length: bool) -> None:
        """Fills `outlines` and `interior` from `start`, which must be on the floor.

        `by_length` makes all terrain cost 1, and leaves the interior to the outlines.
        """
        nodes = self.nodes
        nodes.clear(limit * self.mesh.scale)
        self.outlines.clear()
        self.interior.clear()
        self._by_length = by_length
        nodes.offer(nodes.add(PLACE, self.start.triangle, self.start.x, self.start.y), 0.0, 0, 0.0)
        self._arc_costs = []
        for link in links:
            if link.cost < limit:
                self._add_arc(link, False)
                if link.two_way:
                    self._add_arc(link, True)
        ends = 2 * len(self._arc_costs)
        looks = 0
        while True:
            node = nodes.pop()
            if node < 0:
                break
            if node <= ends and node & 1:
                nodes.offer(node + 1, nodes.costs[node] + self._arc_costs[node >> 1], node, 0.0)
            else:
                self._look_from(node, True)
            looks += 1
            if looks % 4096 == 0:
                allow_interrupt()
        for node in range(nodes.count if nodes.count > FEW_NODES and not by_length else 0):
            if nodes.costs[node] < nodes.limit and nodes.kinds[node] != SAMPLE:
                part = nodes.parts[node]
                self.interior.grow_from(node, part if nodes.kinds[node] == PLACE else part // 3)
        for node in range(nodes.count):
            if (
                nodes.costs[node] < nodes.limit
                and nodes.kinds[node] != SAMPLE
                and not (node <= ends and node & 1)
            ):
                self._look_from(node, False)
        for index in range(0, nodes.blocks.size, 2):
            self._outline_block(nodes.blocks.items[index], nodes.blocks.items[index + 1])

    def _add_arc(self, link: Link, is_backward: bool) -> None:
        end = self._end
        if self._nearest_point.snap(end, link.b if is_backward else link.a):
            triangle = end.triangle
            x = end.x
            y = end.y
            if self._nearest_point.snap(end, link.a if is_backward else link.b):
                self.nodes.add(PLACE, triangle, x, y)
                self.nodes.add(PLACE, end.triangle, end.x, end.y)
                self._arc_costs.append(link.cost * self.mesh.scale)

    def _weight(self, edge: int) -> float:
        return 1.0 if self._by_length else self.filtered.weight(edge // 3)

    def _look_from(self, node: int, spreads: bool) -> None:
        """Looks into each terrain that a node touches, either to spread the flood or to outline the view."""
        nodes = self.nodes
        fan = self._fan
        fan.begin(nodes.xy[2 * node], nodes.xy[2 * node + 1])
        if nodes.kinds[node] == VERTEX:
            self._fill_fan_at_vertex(node)
        elif nodes.kinds[node] == SAMPLE:
            edge = nodes.side_beyond(node)
            fan.add(following(edge))
            fan.add(preceding(edge))
            if spreads:
                self._walk_along(edge, node)
        else:
            for index in range(self.filtered.find_touching(nodes.parts[node], fan.x, fan.y)):
                triangle = self.filtered.touching[index]
                fan.add_triangle(triangle)
                for edge in range(3 * triangle, 3 * triangle + 3):
                    if self.mesh.side(edge, fan.x, fan.y) == 0:
                        self._walk_along(edge, node)
        fan.sort()
        index = 0
        while index < fan.count:
            weight = self._weight(fan.edges[index])
            radius = (nodes.limit - nodes.costs[node]) / weight
            self._expansion.begin_trace(fan.x, fan.y, radius, self._by_length)
            is_needed = False
            while index < fan.count and self._weight(fan.edges[index]) == weight:
                edge = fan.edges[index]
                traced = self._expansion.cone_count
                trace_edge(self._expansion, fan, edge)
                if spreads:
                    nodes.offer_vertex(edge, node, weight)
                    nodes.offer_vertex(following(edge), node, weight)
                elif nodes.kinds[node] != SAMPLE and not self._by_length:
                    self._shorten_cones(node, weight, edge, traced)
                is_needed = is_needed or not (spreads or self._are_in_interior(edge, traced))
                index += 1
            if spreads:
                self._spread(node, weight)
            elif radius >= 1.0 and is_needed:
                if nodes.blocks.size:
                    self.outlines.allow_sag(SAG * nodes.limit / (radius * weight))
                self.outlines.add(fan.x, fan.y, radius)

    def _fill_fan_at_vertex(self, node: int) -> None:
        """Takes the triangles of its wedge. In one terrain, it takes only those that the parent cannot see all of."""
        nodes = self.nodes
        first = nodes.parts[node]
        parent = nodes.parents[node]
        # A sample's view may be left out, so nothing relies on it.
        takes_all = nodes.kinds[parent] == SAMPLE
        edge = first
        while True:
            takes_all = takes_all or self._weight(edge) != self._weight(first)
            if self.filtered.is_wall[preceding(edge)] or self.mesh.twin[preceding(edge)] == first:
                break
            edge = self.mesh.twin[preceding(edge)]
        last = edge
        back = self._angle(first, nodes.xy[2 * parent] - self._fan.x, nodes.xy[2 * parent + 1] - self._fan.y)
        right = 0.0
        edge = first
        while takes_all or self.filtered.is_wall[first]:
            left = self._angle(first, self._fan.ray_x(preceding(edge)), self._fan.ray_y(preceding(edge)))
            if takes_all or left > back + HALF_TURN - OVERLAP or right < back - HALF_TURN + OVERLAP:
                self._fan.add(following(edge))
                self._walk_along(edge, node)
                self._walk_along(preceding(edge), node)
            if edge == last:
                break
            right = left
            edge = self.mesh.twin[preceding(edge)]

    def _angle(self, edge: int, x: int, y: int) -> float:
        """Leftward from a half-edge that starts at the eye to a direction, from 0 up to a whole turn."""
        run = self._fan.ray_x(following(edge))
        rise = self._fan.ray_y(following(edge))
        angle = math.atan2(float(run * y - rise * x), float(run * x + rise * y))
        return angle + 2.0 * HALF_TURN if angle < 0.0 else angle

    def _is_border(self, edge: int) -> bool:
        return not self.filtered.is_wall[edge] and self._weight(edge) != self._weight(self.mesh.twin[edge])

    def _walk_along(self, edge: int, node: int) -> None:
        if self._is_border(edge):
            self.nodes.offer_samples(edge, 0.0, 1.0, node, self._weight(edge))

    def _spread(self, node: int, weight: float) -> None:
        """Walks to the vertices, samples and entrances in the cones that were just traced."""
        nodes = self.nodes
        expansion = self._expansion
        for slot in range(0, 5 * expansion.cone_count, 5):
            edge = expansion.cones[slot]
            x = self._fan.ray_x(edge)
            y = self._fan.ray_y(edge)
            run = self._fan.ray_x(following(edge)) - x
            rise = self._fan.ray_y(following(edge)) - y
            first = share_hit(expansion.cones[slot + 1], expansion.cones[slot + 2], x, y, run, rise)
            last = share_hit(expansion.cones[slot + 3], expansion.cones[slot + 4], x, y, run, rise)
            if first == 0.0:
                nodes.offer_vertex(edge, node, weight)
            if last == 1.0:
                nodes.offer_vertex(following(edge), node, weight)
            if self._is_border(edge):
                nodes.offer_samples(edge, first, last, node, weight)
        for entrance in range(1, 2 * len(self._arc_costs), 2):
            x = nodes.xy[2 * entrance]
            y = nodes.xy[2 * entrance + 1]
            cost = nodes.cost_to(node, x, y, weight)
            if cost < nodes.limit and cost < nodes.costs[entrance] and self._is_in_view(x, y):
                nodes.offer(entrance, cost, node, weight)

    def _is_in_view(self, x: int, y: int) -> bool:
        expansion = self._expansion
        run = x - self._fan.x
        rise = y - self._fan.y
        for slot in range(0, 5 * expansion.cone_count, 5):
            if (
                expansion.cones[slot + 1] * rise >= expansion.cones[slot + 2] * run
                and run * expansion.cones[slot + 4] >= rise * expansion.cones[slot + 3]
                and self.mesh.side(expansion.cones[slot], x, y) >= 0
            ):
                return True
        return False

    def _shorten_cones(self, node: int, weight: float, fan_edge: int, first: int) -> None:
        """Ends the cones from `first` on where other views do better. Views that overlap less unite faster."""
        expansion = self._expansion
        kept = 5 * first
        for slot in range(5 * first, 5 * expansion.cone_count, 5):
            end = fan_edge
            while end != expansion.cones[slot] and not self._is_outdone(node, weight, end, slot):
                end = self._next_in_cone(end, slot)
            if kept and expansion.cones[kept - 5] == end and self.outlines.adjoin(kept // 5 - 1, slot // 5):
                kept -= 5
            else:
                expansion.cones[kept + 1] = expansion.cones[slot + 1]
                expansion.cones[kept + 2] = expansion.cones[slot + 2]
            expansion.cones[kept] = end
            expansion.cones[kept + 3] = expansion.cones[slot + 3]
            expansion.cones[kept + 4] = expansion.cones[slot + 4]
            kept += 5
        expansion.cone_count = kept // 5

    def _next_in_cone(self, edge: int, slot: int) -> int:
        """The half-edge that a cone's right side crosses after this one."""
        entry = self.mesh.twin[edge]
        x = self._fan.ray_x(preceding(entry))
        y = self._fan.ray_y(preceding(entry))
        passes_left = self._expansion.cones[slot + 1] * y <= self._expansion.cones[slot + 2] * x
        return preceding(entry) if passes_left else following(entry)

    def _are_in_interior(self, fan_edge: int, first: int) -> bool:
        """Whether the cones from `first` on pass through nothing else."""
        for slot in range(5 * first, 5 * self._expansion.cone_count, 5):
            edge = fan_edge
            while self.interior.triangles.has(edge // 3) and edge != self._expansion.cones[slot]:
                edge = self._next_in_cone(edge, slot)
            if not self.interior.triangles.has(edge // 3):
                return False
        return self.interior.triangles.has(fan_edge // 3)

    def _is_outdone(self, node: int, weight: float, edge: int, slot: int) -> bool:
        """Whether all of an edge that is in a cone is cheaper by way of one of its ends (Xin and Wang's filter)."""
        expansion = self._expansion
        x = self._fan.ray_x(edge)
        y = self._fan.ray_y(edge)
        run = self._fan.ray_x(following(edge)) - x
        rise = self._fan.ray_y(following(edge)) - y
        length = math.sqrt(float(run * run + rise * rise))
        # The better way may be a sample's view that is left out, so the margin is above what that can lose.
        margin = 16.0 * weight + (
            (2.0 * SHORTFALL + SAG) * self.nodes.limit if self.nodes.blocks.size else 0.0
        )
        for side in range(2):
            share = share_hit(
                expansion.cones[slot + 1 + 2 * side], expansion.cones[slot + 2 + 2 * side], x, y, run, rise
            )
            hit_x = x + share * run
            hit_y = y + share * rise
            direct = self.nodes.costs[node] + weight * math.sqrt(hit_x * hit_x + hit_y * hit_y)
            walk = weight * length * (share if side else 1.0 - share)
            if self.nodes.vertex_cost(edge if side else following(edge)) + walk + margin < direct:
                return True
        return False

    def _outline_block(self, start: int, size: int) -> None:
        """Outlines each run of samples that were reached and look to the same side."""
        nodes = self.nodes
        first = start
        while first < start + size:
            last = first
            if nodes.costs[first] < nodes.limit and nodes.coarseness(nodes.side_beyond(first)) < SHALLOW:
                while (
                    last + 1 < start + size
                    and nodes.costs[last + 1] < nodes.limit
                    and nodes.side_beyond(last + 1) == nodes.side_beyond(first)
                ):
                    last += 1
                self._look_from(first, False)
                if last > first:
                    self._look_from(last, False)
                    self._outline_between(first, last)
            first = last + 1

    def _outline_between(self, first: int, last: int) -> None:
        """As Douglas and Peucker simplify a line, it keeps the sample that adds most, until none adds enough."""
        nodes = self.nodes
        weight = self._weight(nodes.side_beyond(first))
        span = nodes.cost_to(first, nodes.xy[2 * last], nodes.xy[2 * last + 1], weight) - nodes.costs[first]
        # The two circles meet in a notch. Lengths are in cost, along and across the border from the first.
        one = nodes.limit - nodes.costs[first]
        other = nodes.limit - nodes.costs[last]
        along = min(max((span * span + one * one - other * other) / (2.0 * span), -one), span + other)
        if other > one + span:
            along = span - other
        elif one > other + span:
            along = one
        across = math.sqrt(
            max(max(one * one - along * along, other * other - (span - along) * (span - along)), 0.0)
        )
        best = -1
        most = SHORTFALL * nodes.limit * nodes.coarseness(nodes.side_beyond(first))
        for node in range(first + 1, last):
            offset = along - span * (node - first) / (last - first)
            gain = nodes.limit - nodes.costs[node] - math.sqrt(offset * offset + across * across)
            if gain > most:
                best = node
                most = gain
        if best < 0 and last > first + 1 and one + other < span:
            best = (first + last) >> 1
        if best >= 0:
            self._look_from(best, False)
            self._outline_between(first, best)
            self._outline_between(best, last)
