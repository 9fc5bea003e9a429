"""Windows: the least cost found so far at every point of the edges that a flood has come to.

As in continuous Dijkstra (Mitchell, Mount and Papadimitriou, 1987), an edge is cut into *windows*. All of one
window is reached by straight lines from one source, so its costs need no samples.
"""

from __future__ import annotations

import math

from ..._core.buffers import Floats, Ints, floats, grown, ints
from ..._core.heap import Heap
from ..data.filtered_mesh import FilteredMesh
from ..data.triangulation import following
from . import tolerances

FAR = float("inf")
TINY, NOISE = tolerances.TINY, tolerances.NOISE
SLACK, MOST_SLACK = tolerances.SLACK, tolerances.MOST_SLACK
#: Windows and edges are kept for the next flood, unless there are more than this.
MOST_KEPT = 20_000


class Window:
    """The part of an edge from `first` to `last`. Its source is at `along` on the edge's line, and `away` from it."""

    def __init__(self) -> None:
        self.first = self.last = self.along = self.away = 0.0
        #: The cost at the source, and that of each unit of the way from it.
        self.cost = self.weight = 0.0
        #: The half-edge whose triangle the paths come from, or -1 if they run along a border.
        self.behind = -1
        #: Whether it has yet to be spread.
        self.is_fresh = False
        #: The number of the edge's next window, or -1.
        self.next = -1

    def cost_at(self, place: float) -> float:
        run = place - self.along
        return self.cost + self.weight * math.sqrt(run * run + self.away * self.away)

    def slope_at(self, place: float) -> float:
        """How fast the cost rises along the edge. At the source itself, it is the slope inside the window."""
        run = place - self.along
        distance = math.sqrt(run * run + self.away * self.away)
        if distance < 0.01 * TINY:
            return self.weight if 2.0 * place < self.first + self.last else -self.weight
        return self.weight * run / distance

    def least(self) -> float:
        return self.cost_at(min(max(self.along, self.first), self.last))


class Edge:
    """An edge of the mesh. It starts at (x, y) and runs as `half`, the lower of its two half-edges."""

    def __init__(self) -> None:
        self.half = -1
        self.x = self.y = self.length = 0.0
        #: Its direction, at length 1.
        self.run = self.rise = 0.0
        #: The weight of its cheaper side, and whether the other is dearer but can be walked.
        self.weight = 0.0
        self.is_border = False
        #: The number of its first window, or -1.
        self.window = -1
        #: The least cost of its fresh windows.
        self.key = FAR
        #: For the outline: the first of the points where that crosses it, and their count; -1 until they are known.
        self.crossing = self.crossings = -1


class Windows:
    """Costs and places are in lattice units."""

    def __init__(self, filtered: FilteredMesh) -> None:
        self.filtered = filtered
        self.mesh = filtered.mesh
        self.limit = 0.0
        #: Whether terrain costs count, and whether the flood has come to a border where they do.
        self.is_weighted = self.is_rough = False
        self._edges: list[Edge] = []
        self._windows: list[Window] = []
        self._edge_count = self._window_count = 0
        self._numbers: Ints = ints(0)  # of the edge of each lower half-edge, if it has one
        self._queue = Heap()
        self._offered = Window()
        # Where the offered window does better: the first place, the last, and the most that it gains between.
        self._wins: Floats = floats(48)
        self._win_slots = 0

    def clear(self, limit: float, is_weighted: bool) -> None:
        self.limit = limit
        self.is_weighted = is_weighted
        self.is_rough = False
        self._edge_count = self._window_count = self._queue.size = 0
        if len(self._numbers) < len(self.mesh.origin):
            self._numbers = grown(self._numbers, len(self.mesh.origin))

    def release(self) -> None:
        """Frees what a large flood needed."""
        if len(self._windows) > MOST_KEPT:
            del self._windows[MOST_KEPT:]
            del self._edges[MOST_KEPT:]

    def weight(self, triangle: int) -> float:
        weight = self.filtered.weights[self.mesh.kind[triangle]]
        return weight if self.is_weighted or weight == FAR else 1.0

    def window(self, number: int) -> Window:
        return self._windows[number]

    def edge(self, half: int) -> Edge:
        """The edge of a half-edge of the floor."""
        half = min(half, self.mesh.twin[half])
        if self._numbers[half] < self._edge_count:
            edge = self._edges[self._numbers[half]]
            if edge.half == half:
                return edge
        if self._edge_count == len(self._edges):
            self._edges.append(Edge())
        edge = self._edges[self._edge_count]
        self._numbers[half] = self._edge_count
        self._edge_count += 1
        tail = 2 * self.mesh.origin[half]
        head = 2 * self.mesh.origin[following(half)]
        edge.half = half
        edge.x = float(self.mesh.xy[tail])
        edge.y = float(self.mesh.xy[tail + 1])
        run = self.mesh.xy[head] - edge.x
        rise = self.mesh.xy[head + 1] - edge.y
        edge.length = math.sqrt(run * run + rise * rise)
        edge.run = run / edge.length
        edge.rise = rise / edge.length
        one = self.weight(half // 3)
        other = self.weight(self.mesh.twin[half] // 3)
        edge.weight = min(one, other)
        edge.is_border = edge.weight < max(one, other) < FAR
        edge.window = edge.crossings = -1
        edge.key = FAR
        return edge

    def slack(self, walk: float) -> float:
        """The error that is allowed in a triangle that costs so much to cross."""
        rough = min(SLACK * walk, MOST_SLACK * self.limit) if self.is_rough else 0.0
        return max(rough, NOISE * self.limit)

    def reaches(self, corner: int) -> bool:
        """Whether the vertex where a half-edge starts is within the limit."""
        edge = self.edge(corner)
        place = 0.0 if corner == edge.half else edge.length
        number = edge.window
        while number >= 0:
            window = self.window(number)
            if window.first - 1.0 <= place <= window.last + 1.0 and window.cost_at(place) < self.limit:
                return True
            number = window.next
        return False

    def pop(self) -> Edge | None:
        """The edge with the cheapest fresh window."""
        while self._queue.size:
            key = self._queue.keys[0]
            edge = self._edges[self._queue.pop()]
            if key == edge.key:
                edge.key = FAR
                return edge
        return None

    def offer(
        self, edge: Edge, behind: int, first: float, last: float, x: float, y: float, cost: float
    ) -> None:
        """Walks to a part of an edge from a source at (x, y), through the triangle of the half-edge `behind`."""
        new = self._offered
        new.along = along = (x - edge.x) * edge.run + (y - edge.y) * edge.rise
        new.away = math.fabs((y - edge.y) * edge.run - (x - edge.x) * edge.rise)
        new.cost = cost
        new.weight = weight = self.weight(behind // 3)
        new.behind = behind
        if weight == edge.weight:
            if new.away < TINY and first < along < last:
                self._lower(edge, first, along)
                first = along
            self._lower(edge, first, last)
            return
        # Past the critical angle, it is cheaper to meet the border sooner and follow it on its cheap side.
        critical = new.away * edge.weight / math.sqrt(weight * weight - edge.weight * edge.weight)
        low = min(max(along - critical, first), last)
        high = min(max(along + critical, first), last)
        self._lower(edge, low, high)
        low_cost = new.cost_at(low)
        high_cost = new.cost_at(high)
        if low > first or low < TINY:
            self._follow_border(edge, low, low_cost, 0.0)
        if high < last or high > edge.length - TINY:
            self._follow_border(edge, high, high_cost, edge.length)

    def _follow_border(self, edge: Edge, start: float, cost: float, end: float) -> None:
        new = self._offered
        new.along = start
        new.away = 0.0
        new.cost = cost
        new.weight = edge.weight
        new.behind = -1
        self._lower(edge, min(start, end), max(start, end))

    def _lower(self, edge: Edge, first: float, last: float) -> None:
        """Gives the offered window each part between two places where it gains enough."""
        new = self._offered
        new.first = first
        new.last = last
        if last - first < TINY or new.least() >= self.limit:
            return
        self.is_rough = self.is_rough or edge.is_border
        slack = max(self.slack(edge.weight * edge.length), TINY * edge.weight)
        self._win_slots = 0
        place = first
        number = edge.window
        while number >= 0 and place < last:
            old = self.window(number)
            if old.last > place:
                self._win_gap(place, min(old.first, last))
                if old.first < last:
                    self._compare(old, max(place, old.first), min(old.last, last), 0.02 * slack)
                place = old.last
            number = old.next
        self._win_gap(place, last)
        for slot in range(0, self._win_slots, 3):
            if self._wins[slot + 2] > slack and self._wins[slot + 1] - self._wins[slot] >= TINY:
                self._insert(edge, self._wins[slot], self._wins[slot + 1], 0.25 * slack / new.weight)

    def _win_gap(self, first: float, last: float) -> None:
        self._win(first, last, FAR if last - first > 4.0 * TINY else 0.0)

    def _win(self, first: float, last: float, gain: float) -> None:
        if first >= last:
            return
        slot = self._win_slots
        if slot and self._wins[slot - 2] == first:
            self._wins[slot - 2] = last
            self._wins[slot - 1] = max(self._wins[slot - 1], gain)
            return
        if slot + 3 > len(self._wins):
            self._wins = grown(self._wins, slot + 3)
        self._wins[slot] = first
        self._wins[slot + 1] = last
        self._wins[slot + 2] = gain
        self._win_slots += 3

    def _gain(self, old: Window, place: float) -> float:
        return old.cost_at(place) - self._offered.cost_at(place)

    def _compare(self, old: Window, first: float, last: float, precision: float) -> None:
        """Where the gain turns from rising to falling, or back, each side is compared by itself."""
        at_first = self._gain(old, first)
        at_last = self._gain(old, last)
        low = first
        high = last
        low_slope = old.slope_at(low) - self._offered.slope_at(low)
        high_slope = old.slope_at(high) - self._offered.slope_at(high)
        if low_slope * high_slope < 0.0 and (at_first > 0.0) == (at_last > 0.0) != (low_slope > 0.0):
            bound = min(math.fabs(at_first), math.fabs(at_last)) + precision
            while (high - low) * max(
                math.fabs(low_slope), math.fabs(high_slope)
            ) > bound and high - low > TINY:
                middle = 0.5 * (low + high)
                gain = self._gain(old, middle)
                if (gain > 0.0) != (at_first > 0.0) and math.fabs(gain) > 50.0 * precision:
                    self._compare_ends(old, first, middle, at_first, gain, precision)
                    self._compare_ends(old, middle, last, gain, at_last, precision)
                    return
                bound = max(math.fabs(gain), 25.0 * precision)
                slope = old.slope_at(middle) - self._offered.slope_at(middle)
                if (slope > 0.0) == (low_slope > 0.0):
                    low = middle
                    low_slope = slope
                else:
                    high = middle
                    high_slope = slope
        elif low_slope > 0.0 > high_slope and max(at_first, at_last) > 0.0:
            # The ends say too little of what is gained between them.
            middle = 0.5 * (first + last)
            gain = self._gain(old, middle)
            self._compare_ends(old, first, middle, at_first, gain, precision)
            first = middle
            at_first = gain
        self._compare_ends(old, first, last, at_first, at_last, precision)

    def _compare_ends(
        self, old: Window, first: float, last: float, at_first: float, at_last: float, precision: float
    ) -> None:
        """Takes the gain to change its sign once at most. The place is found by the Illinois method."""
        if (at_first > 0.0) == (at_last > 0.0):
            if at_first > 0.0:
                self._win(first, last, max(at_first, at_last))
            return
        kept = first
        kept_gain = at_first
        place = last
        gain = at_last
        for _ in range(40):
            if math.fabs(gain) <= precision:
                break
            onward = place + (kept - place) * gain / (gain - kept_gain)
            onward_gain = self._gain(old, onward)
            if (onward_gain > 0.0) == (gain > 0.0):
                kept_gain *= 0.5
            else:
                kept = place
                kept_gain = gain
            place = onward
            gain = onward_gain
        if at_first > 0.0:
            self._win(first, place, at_first)
        else:
            self._win(place, last, at_last)

    def _insert(self, edge: Edge, first: float, last: float, sliver: float) -> None:
        """Puts a part of the offered window into an edge's list. It takes over the slivers that it would leave."""
        new = self._offered
        before = -1
        after = edge.window
        while after >= 0:
            old = self.window(after)
            if old.first >= last:
                break
            if old.last > first:
                if new.first - TINY <= old.first < first < old.first + max(sliver, TINY):
                    first = old.first
                if new.last + TINY >= old.last > last > old.last - max(sliver, TINY):
                    last = old.last
                if old.first < first and old.last > last:
                    old.next = self._copy(old, last, old.last, old.next)
                elif old.last > last:
                    old.first = last
                    break
                old.last = first
            if old.first < first:
                before = after
            after = old.next
        new.is_fresh = True
        number = self._copy(new, first, last, after)
        if before < 0:
            edge.window = number
        else:
            self.window(before).next = number
        key = self.window(number).least()
        if key < edge.key and not self.filtered.is_wall[edge.half]:
            edge.key = key
            self._queue.push(key, self._numbers[edge.half])

    def _copy(self, model: Window, first: float, last: float, after: int) -> int:
        if self._window_count == len(self._windows):
            self._windows.append(Window())
        window = self.window(self._window_count)
        window.first = first
        window.last = last
        window.along = model.along
        window.away = model.away
        window.cost = model.cost
        window.weight = model.weight
        window.behind = model.behind
        window.is_fresh = model.is_fresh
        window.next = after
        self._window_count += 1
        return self._window_count - 1
