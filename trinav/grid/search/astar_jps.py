"""GridAStar: Dijkstra's search, A* and jump point search, which can stop and resume.

The usual search jumps over plain floor under a built-in estimate. It is *compact*: its nodes are those of its
`JumpLists`, and it queues them in a ring of buckets, each half a move wide. A bucket has no order, so a node may
be expanded twice, and the target is settled only when its bucket is empty. Any other search has cells and a heap.
"""

from __future__ import annotations

import numpy as np

from ..._core.buffers import as_floats, as_ints, floats, grown, ints
from ..._core.heap import Heap
from ..cells.blocked import Blocked, moves_past
from ..cells.cell_layout import CellLayout
from ..cells.jump_table import DIRECTIONS, JumpTable
from ..cells.links import Hop
from ..cells.pages import unclaimed
from .blocked_marks import BlockedMarks
from .costs import MoveCosts
from .estimate import LEAN, Estimate, Heuristic
from .jump_lists import JumpLists
from .move_rules import MANHATTAN, NONE, TIGHTEST
from .route import Trail

# Keys that are further ahead than so many buckets wait in the heap.
_BUCKETS = 512
_LAST_VISIT = 2_000_000_000
_LAST_ENTRY = 1_000_000_000
_MANHATTAN, _NONE, _TIGHTEST, _LEAN = MANHATTAN, NONE, TIGHTEST, LEAN
_NO_KEY = 1e308
_SURELY_LESS = 1 - 1e-13
_WORK_PER_STEP = 16


class GridAStar:
    """The scratch memory of one search. Starting another costs nothing, however large the grid."""

    table: JumpTable
    move_costs: MoveCosts

    def __init__(self, layout: CellLayout, claim: bool) -> None:
        """With `claim`, the memory is taken now, and not a page at a time in the middle of some frame."""
        self.layout = layout
        # Sixteen bytes a node, seen two ways, so that it is one cache line:
        #   costs[2 * node]       the least cost so far
        #   notes[4 * node + 2]   the parent node, or -1 at the source, or -2 - n after `taken[n]`
        #   notes[4 * node + 3]   `visit`, plus 16 once expanded, plus the direction of arrival (8: any)
        nodes = np.full(2 * layout.count, 0.0) if claim else unclaimed(2 * layout.count, np.float64)
        self.costs = as_floats(nodes)
        self.notes = as_ints(nodes.view(np.intc))
        self.visit = 0
        self.heap = Heap()
        #: The best entry of the last expansion, or -1. It is often the next to be expanded, and then skips the heap.
        self.held, self.held_key = -1, 0.0
        #: For the neighbours that gain from one expansion: the direction, the cost, and the key in the heap.
        self.gainers, self.gains, self.keys = ints(8), floats(8), floats(8)
        self.direction_x = as_ints([x for x, _ in DIRECTIONS])
        self.direction_y = as_ints([y for _, y in DIRECTIONS])
        self.taken: list[Hop] = []
        self.lists = JumpLists(layout, claim)
        #: Each bucket's latest entry. An entry is a node and the entry before it, at twice its number less
        #: `first_entry`. Those up to that number are of earlier searches, and stand for none.
        self.heads, self.entries = ints(_BUCKETS), ints(4096)
        self.first_entry = self.last_entry = self.waiting = 0
        #: The bucket that is being emptied, the key at which it begins, and the width of each.
        self.bucket = 0
        self.base = self.width = self.per_width = 0.0
        #: Where the estimate is the octile distance, which is worked out here: its two factors. Otherwise 0.
        self.by_longer = self.by_shorter = 0.0
        #: Cells to treat as walls.
        self.blocked: Blocked | None = None
        #: The cells beside those, where jumps stop.
        self.marks: BlockedMarks | None = None
        #: No cell is reached at a higher cost.
        self.limit = 0.0
        self.estimate = Estimate()
        #: The work of putting a cell on the heap.
        self.open_work = 3
        #: The expanded cells, where they are wanted.
        self.record: list[int] | None = None
        self.jumping = self.is_compact = self.has_links = self.is_backward = self.reopens = False
        #: How much of a move's cost is set by the terrain of the cell that is expanded.
        self.own_share = 0.5
        #: The cell to stop at, and its node.
        self.target = self.target_x = self.target_y = self.goal = self.expanded = self.work = 0

    def reset(self, move_costs: MoveCosts, links: bool, jumping: bool, is_backward: bool) -> None:
        """Forgets the last search. Call `aim`, `guide` if there is a heuristic, and `start`.

        A search that `is_backward` starts where the way ends.
        """
        if self.visit > _LAST_VISIT:
            np.asarray(self.notes).fill(0)
            self.visit = 0
        self.visit += 32
        self.move_costs, self.table = move_costs, move_costs.table
        self.has_links, self.is_backward = links, is_backward
        self.own_share = 0.5 if not move_costs.entry_costs else 1.0 if is_backward else 0.0
        if self.taken:
            self.taken = []
        self.jumping = jumping and move_costs.can_jump
        self.held, self.held_key = -1, _NO_KEY
        self.heap.size = self.expanded = 0
        self.record = self.blocked = None
        self.estimate.clear()
        self.lists.marks, self.open_work = None, 3
        self.is_compact = self.lists.is_compact = False
        self.reopens = self.jumping
        self.limit = 1e300

    def mark_blocked(self) -> None:
        """Makes junctions of the cells beside the blocked ones. A search that jumps needs that."""
        assert self.blocked is not None
        if self.marks is None:
            self.marks = BlockedMarks(self.table)
        self.marks.mark(self.blocked, self.table)
        self.lists.marks = self.marks

    def aim(self, target: int) -> None:
        """Sets the cell to stop at. Without a heuristic or jumps, it may change in mid-search."""
        self.target = self.goal = self.lists.target = target
        self.target_x = self.lists.target_x = target % self.table.width
        self.target_y = self.lists.target_y = target // self.table.width

    def guide(self, estimate: int, heuristic: Heuristic | None) -> None:
        """Chooses a built-in estimate, or the user's own."""
        self.estimate.aim(self.move_costs, self.target, estimate, heuristic, self.has_links, self.is_backward)
        # Only an estimate that is too high, or an uneven one, finds a better way to an expanded cell. That way is
        # taken where jumps depend on it, and for the estimates that may be safe but uneven.
        self.reopens |= self.estimate.is_guided and estimate != _MANHATTAN
        self.open_work = 3 if heuristic is None else 4 * _WORK_PER_STEP
        is_plain = self.blocked is None and self.record is None and not self.move_costs.weighted
        if self.jumping and is_plain and estimate != _NONE and estimate != _MANHATTAN:
            self._make_compact(estimate)

    def _make_compact(self, estimate: int) -> None:
        self.is_compact = self.lists.is_compact = True
        self.goal = self.lists.node_at(self.target)
        if self.last_entry > _LAST_ENTRY:
            self.heads, self.last_entry = ints(_BUCKETS), 0
        self.first_entry, self.waiting = self.last_entry, 0
        self.base, self.width = -_NO_KEY, self.move_costs.least_move / 2
        self.per_width = 1 / max(self.width, 1e-290)
        straight, diagonal = self.move_costs.moves[0], self.move_costs.moves[1]
        is_square = straight == self.move_costs.moves[2] and diagonal == self.move_costs.moves[3]
        is_simple = estimate == _TIGHTEST and self.estimate.is_simple and self.estimate.landmarks is None
        self.by_longer = straight * _LEAN if is_square and is_simple else 0.0
        self.by_shorter = (diagonal - straight) * _LEAN

    def start(self, source: int, cost: float) -> None:
        """There may be several sources."""
        self._reach(source % self.table.width, source // self.table.width, cost, -1, 8)

    def is_exhausted(self) -> bool:
        return not self.heap.size and (not self.waiting if self.is_compact else self.held < 0)

    def has_arrived(self) -> bool:
        """Whether the target's parents lead back along the best path."""
        return self._is_settled(self.goal)

    def _is_settled(self, node: int) -> bool:
        return self.notes[4 * node + 3] >= self.visit + 16

    def trace(self, cell: int, trail: Trail) -> None:
        """Gives the trail the way between a source and a settled cell, in the order in which it is walked."""
        trail.clear()
        width = self.table.width
        x, y, heading = cell % width, cell // width, 0
        node = self.lists.node_at(cell)
        while (parent := self.notes[4 * node + 2]) != -1:
            if parent < 0:
                hop = self.taken[-2 - parent]
                trail.stops.push(y * width + x)
                trail.add_hop(hop.back if self.is_backward else hop)
                x, y, heading = hop.entrance.cell % width, hop.entrance.cell // width, 0
                node = self.lists.node_at(hop.entrance.cell)
            else:
                # From the parent, a sweep went this far, and a straight jump did the rest.
                across, down = x - self._column(parent), y - self._row(parent)
                if self.table.diagonal:
                    swept = min(abs(across), abs(down))
                    swept_x, swept_y = swept if across > 0 else -swept, swept if down > 0 else -swept
                else:
                    swept_x, swept_y = 0, down
                heading = self._turn(trail, heading, y * width + x, across - swept_x, down - swept_y)
                x, y, node = x - across, y - down, parent
                heading = self._turn(trail, heading, (y + swept_y) * width + x + swept_x, swept_x, swept_y)
        trail.stops.push(y * width + x)
        if not self.is_backward:
            trail.reverse()

    def _turn(self, trail: Trail, heading: int, cell: int, across: int, down: int) -> int:
        """Adds the cell if the leg that ends there has a length, and another heading. Gives the new heading."""
        now = (across > 0) - (across < 0) + 3 * ((down > 0) - (down < 0))
        trail.stops.push(cell)
        trail.stops.size -= (now == 0) | (now == heading)  # a branch here would be hard to predict
        return now + heading * (now == 0)

    def _column(self, node: int) -> int:
        return self.lists.places[4 * node] if self.is_compact else node % self.table.width

    def _row(self, node: int) -> int:
        return self.lists.places[4 * node + 1] if self.is_compact else node // self.table.width

    def advance(self, steps: int) -> int:
        """Expands nodes until it has arrived, nothing is queued, or about `steps` steps are used."""
        self.work = 0
        if self.jumping:
            self.lists.follow(self.move_costs)
        if self.is_compact:
            self._empty_buckets(steps * _WORK_PER_STEP)
        else:
            self._empty_heap(steps * _WORK_PER_STEP)
        return self.work // _WORK_PER_STEP + 1

    def _empty_buckets(self, most_work: int) -> None:
        visit, goal = self.visit, self.goal
        while self.work < most_work and (self.heads[self.bucket] > self.first_entry or self._fill_bucket()):
            at = 2 * (self.heads[self.bucket] - self.first_entry)
            node, self.heads[self.bucket] = self.entries[at], self.entries[at + 1]
            self.waiting -= 1
            self.work += 6
            cost = self.costs[2 * node]
            if not self._is_settled(node) and (
                self.notes[4 * goal + 3] < visit or cost + self._estimate_at(node) < self.costs[2 * goal]
            ):
                self._expand_node(node, cost)

    def _fill_bucket(self) -> bool:
        """Moves on to the next bucket that holds something. Gives False if it has arrived, or there is none."""
        while self.heads[self.bucket] <= self.first_entry:
            end = self.base + self.width
            if self.heap.size and self.heap.keys[0] <= end:
                self._make_room(1)
                self._enter(self.heap.pop(), self.bucket)
            elif self.notes[4 * self.goal + 3] >= self.visit and (
                self.costs[2 * self.goal] <= end or self.is_exhausted()
            ):
                self.notes[4 * self.goal + 3] = self.visit + 16
                return False
            elif self.waiting:
                bucket = (self.bucket + 1) & (_BUCKETS - 1)
                while self.heads[bucket] <= self.first_entry and not self.heap.size:
                    bucket, end = (bucket + 1) & (_BUCKETS - 1), end + self.width
                self.bucket, self.base = bucket, end
            elif self.heap.size:
                self.base = self.heap.keys[0] - self.width / 4  # keys that tie with it differ by a hair
            else:
                return False
        return True

    def _expand_node(self, node: int, cost: float) -> None:
        arrival = self.notes[4 * node + 3] & 15
        self.notes[4 * node + 3] += 16
        self.expanded += 1
        first = self._kept_list(node, arrival)
        if first < 0 or self._passes_target(first):
            x, y = self.lists.places[4 * node], self.lists.places[4 * node + 1]
            cell = y * self.table.width + x
            self.lists.fetch(cell)
            if self.table.turns[cell] != 255:
                first = self.lists.make(x, y, arrival, node if first < 0 and arrival != 8 else 0)
            else:
                first = self.lists.list_moves(cell, self.move_costs.moves_from(cell))
                if self.table.linked[cell] and self.has_links:
                    self._hop(cell, cost)
        after, visit = self.lists.numbers[4 * first + 4], self.visit
        self.work += self.lists.numbers[4 * first + 5]
        if 2 * (self.last_entry - self.first_entry + after - first) > len(self.entries):
            self._make_room(after - first)
        for slot in range(first + 2, after):
            other, onward = self.lists.numbers[4 * slot], cost + self.lists.costs[2 * slot + 1]
            if (self.notes[4 * other + 3] < visit) | (onward < self.costs[2 * other] * _SURELY_LESS):
                self._open(other, onward, node, self.lists.numbers[4 * slot + 1])
                key = onward + self._estimate_at(other)
                ahead = (key - self.base) * self.per_width
                if ahead < _BUCKETS:
                    buckets = int(max(ahead, 0.0))
                    self._enter(other, (self.bucket + buckets) & (_BUCKETS - 1))
                else:
                    self.heap.push(key, other)

    def _kept_list(self, node: int, arrival: int) -> int:
        """-1 if there is none."""
        first = self.lists.places[4 * node + 2 + (arrival >> 1 & 1)] - self.lists.first_mark
        while first >= 0 and self.lists.numbers[4 * first + 6] != arrival:
            first = self.lists.numbers[4 * first + 7] - self.lists.first_mark
        return first

    def _passes_target(self, first: int) -> bool:
        """Whether a kept list's jumps may come to the target, so that it does not hold for this search."""
        at = 4 * first
        return (
            (self.lists.numbers[at] <= self.target_x)
            & (self.lists.numbers[at + 1] <= self.target_y)
            & (self.target_x <= self.lists.numbers[at + 2])
            & (self.target_y <= self.lists.numbers[at + 3])
        )

    def _estimate_at(self, node: int) -> float:
        x, y = self.lists.places[4 * node], self.lists.places[4 * node + 1]
        if self.by_longer > 0:
            across, down = abs(x - self.target_x), abs(y - self.target_y)
            return max(across, down) * self.by_longer + min(across, down) * self.by_shorter
        return self.estimate.of(y * self.table.width + x, x, y)

    def _make_room(self, count: int) -> None:
        size = 2 * (self.last_entry - self.first_entry + count + 1)
        if size > len(self.entries):
            self.entries = grown(self.entries, 2 * size)

    def _enter(self, node: int, bucket: int) -> None:
        self.last_entry += 1
        self.waiting += 1
        at = 2 * (self.last_entry - self.first_entry)
        self.entries[at], self.entries[at + 1] = node, self.heads[bucket]
        self.heads[bucket] = self.last_entry

    def _empty_heap(self, most_work: int) -> None:
        while (
            (self.heap.size or self.held >= 0) and self.work < most_work and not self._is_settled(self.goal)
        ):
            cell = self.held
            if cell < 0 or (self.heap.size and self.heap.keys[0] < self.held_key):
                if cell >= 0:
                    self.heap.push(self.held_key, cell)
                cell = self.heap.pop()
            self.held, self.held_key = -1, _NO_KEY
            self.work += 6
            if not self._is_settled(cell):
                self._expand_cell(cell)

    def _expand_cell(self, cell: int) -> None:
        table = self.table
        arrival, cost = self.notes[4 * cell + 3] & 15, self.costs[2 * cell]
        self.notes[4 * cell + 3] += 16
        self.expanded += 1
        if self.record is not None:
            self.record.append(cell)
        x, y = cell % table.width, cell // table.width
        moves = table.moves[cell] if self.move_costs.keys is None else self.move_costs.moves_from(cell)
        is_beside = False
        if self.lists.marks is not None:
            is_beside = self.lists.marks.cells[cell] != 0
            if is_beside:
                moves = moves_past(table.layout, self.lists.marks.around(cell, table), moves)
        elif self.blocked is not None:
            moves = self.blocked.allowed(table.layout, x, y, moves)
        if not self.jumping or table.turns[cell] == 255 or is_beside:  # no jumps, or a junction
            self._move_each_way(cell, x, y, cost, moves)
        elif cell != self.target:
            self._reach_all(self.lists.make(x, y, arrival, 0), cell, cost)
        if table.linked[cell] and self.has_links:
            self._hop(cell, cost)

    def _reach_all(self, first: int, parent: int, cost: float) -> None:
        """Jumps stop at terrain borders, so all their moves have the parent's weight."""
        lists, width = self.lists, self.table.width
        weight = self.move_costs.weights[self.table.kinds[parent]] if self.move_costs.weighted else 1.0
        self.work += lists.numbers[4 * first + 5] * (1 if lists.marks is None else 3)
        for slot in range(first + 2, lists.numbers[4 * first + 4]):
            cell, onward = lists.numbers[4 * slot], cost + weight * lists.costs[2 * slot + 1]
            if self._is_better(cell, onward):
                self._open(cell, onward, parent, lists.numbers[4 * slot + 1])
                self._hold_or_push(cell, onward + self.estimate.of(cell, cell % width, cell // width))

    def _move_each_way(self, cell: int, x: int, y: int, cost: float, moves: int) -> None:
        """In three passes with few branches, so that the loads from memory for all neighbours overlap."""
        visit, count = self.visit, 0
        own = (
            self.own_share * self.move_costs.weights[self.table.kinds[cell]]
            if self.move_costs.weighted
            else 0.0
        )
        share = 1 - self.own_share
        for direction in range(8):
            other = cell + self.table.offsets[direction]
            weight = (
                own + share * self.move_costs.weights[self.table.kinds[other]]
                if self.move_costs.weighted
                else 1.0
            )
            onward = cost + self.move_costs.moves[direction] * weight
            is_gain = (self.notes[4 * other + 3] < visit) | (onward < self.costs[2 * other] * _SURELY_LESS)
            self.gainers[count], self.gains[count] = direction, onward
            count += moves >> direction & is_gain & (onward <= self.limit)
        for at in range(count):
            direction = self.gainers[at]
            other = cell + self.table.offsets[direction]
            self.keys[at] = self.gains[at] + self.estimate.of(
                other, x + self.direction_x[direction], y + self.direction_y[direction]
            )
        for at in range(count):
            other = cell + self.table.offsets[self.gainers[at]]
            if self.reopens or not self._is_settled(other):
                self._open(other, self.gains[at], cell, self.gainers[at])
                self._hold_or_push(other, self.keys[at])
        self.work += 4

    def _hop(self, cell: int, cost: float) -> None:
        for hop in self.move_costs.links.leaving.get(cell, ()):
            other = hop.exit.cell
            x, y = other % self.table.width, other // self.table.width
            if (hop.back.is_on if self.is_backward else hop.is_on) and not (
                self.blocked is not None and self.blocked.has(self.table.layout, x, y)
            ):
                self.taken.append(hop)
                self.work += 4
                self._reach(x, y, cost + self.move_costs.hop_cost(hop), -1 - len(self.taken), 8)

    def _reach(self, x: int, y: int, cost: float, parent: int, arrival: int) -> None:
        cell = y * self.table.width + x
        node = self.lists.node_at(cell)
        if self._is_better(node, cost):
            self._open(node, cost, parent, arrival)
            self.heap.push(cost + self.estimate.of(cell, x, y), node)

    def _open(self, node: int, cost: float, parent: int, arrival: int) -> None:
        self.costs[2 * node] = cost
        self.notes[4 * node + 2] = parent
        self.notes[4 * node + 3] = self.visit + arrival
        self.work += self.open_work

    def _hold_or_push(self, cell: int, key: float) -> None:
        if key < self.held_key:
            cell, key, self.held, self.held_key = self.held, self.held_key, cell, key
        if cell >= 0:
            self.heap.push(key, cell)

    def _is_better(self, node: int, cost: float) -> bool:
        return cost <= self.limit and (
            self.notes[4 * node + 3] < self.visit
            or (cost < self.costs[2 * node] * _SURELY_LESS and (self.reopens or not self._is_settled(node)))
        )
