"""MoveRules: what a move in each direction costs on plain floor, and the estimates that follow from that."""

from __future__ import annotations

import itertools
import math

from ..._core.buffers import as_floats
from ..cells.cell_layout import CellLayout
from ..cells.jump_table import DIRECTIONS

#: The estimates that are built in.
NONE, TIGHTEST, MANHATTAN, OCTILE, EUCLIDEAN = range(5)


class MoveRules:
    """Costs inside the grid are in `costs` if those are given, and else in units of `cell_size`."""

    def __init__(
        self, layout: CellLayout, diagonal: bool, costs: tuple[float, float] | None, entry_costs: bool
    ) -> None:
        self.entry_costs = entry_costs
        self.counts_moves = costs is not None
        #: From a cost here to a path's.
        self.scale = 1.0 if self.counts_moves else layout.cell_size
        spans = [
            math.hypot(u * layout.across_x + v * layout.down_x, u * layout.across_y + v * layout.down_y)
            for u, v in DIRECTIONS[:4]
        ]
        # Sums of lengths with 30 binary places are exact, so paths of one length tie, whatever their order.
        lengths = [round(span * 2**30) / 2**30 for span in spans]
        all_ways = [0, 2, 3] if layout.is_hexagonal else [0, 1, 2, 3]
        ways = all_ways if diagonal or layout.is_hexagonal else [0, 2]
        moves = lengths
        if costs is not None:
            moves = [costs[0]] * 4 if layout.is_hexagonal else [*costs, *costs]
        if len(ways) == 2:
            moves = [moves[0], moves[0] + moves[2], moves[2], moves[0] + moves[2]]
        #: By direction.
        self.moves = as_floats(moves * 2)
        self.least_move = min(moves[way] for way in ways)
        #: What a link costs for each `cell_size` of its own cost.
        self.by_link = 1.0 if costs is None else costs[0]
        #: With other costs, zigzags tie with or beat straight runs, and jumps would pass them by.
        self.can_jump = not layout.is_hexagonal and (
            not diagonal or costs is None or costs[0] < costs[1] < 2 * costs[0]
        )
        #: Eight numbers for each estimate, which is the sum of |a u + b v| over its four pairs (a, b).
        terms = [[0.0] * 8 for _ in range(5)]
        terms[TIGHTEST] = terms[OCTILE] = _terms(moves, ways)
        terms[MANHATTAN] = _terms(moves, [0, 2])
        if len(ways) == 2:
            terms[OCTILE] = _terms(
                lengths if costs is None else [costs[0], 1.41421356 * costs[0]] * 2, all_ways
            )
        self.terms = as_floats(terms)
        #: The Euclidean estimate is this times the straight line.
        self.by_line = min(moves[way] / spans[way] for way in ways)


def _terms(moves: list[float], ways: list[int]) -> list[float]:
    """The cost of the cheapest way over open floor, as a sum of absolute values, which needs no branch.

    That cost is the greatest of the linear functions that equal the cost of two moves and exceed that of none. Those
    are the corners of a symmetric polygon, and half of each of its sides is a term.
    """
    found: dict[float, tuple[float, float]] = {}
    for (first, second), sign in itertools.product(itertools.combinations(ways, 2), (1, -1)):
        (u, v), (other_u, other_v) = DIRECTIONS[first], DIRECTIONS[second]
        area = u * other_v - v * other_u
        a = (moves[first] * other_v - sign * moves[second] * v) / area
        b = (sign * moves[second] * u - moves[first] * other_u) / area
        if all(
            abs(a * DIRECTIONS[way][0] + b * DIRECTIONS[way][1]) <= moves[way] * (1 + 1e-13) for way in ways
        ):
            x, y = (a, b) if (b, a) > (0, 0) else (-a, -b)
            found[round(math.atan2(y, x), 12)] = (x, y)
    corners = [found[angle] for angle in sorted(found)]
    sides = itertools.pairwise([*corners, (-corners[0][0], -corners[0][1])])
    return [*((end - start) / 2 for side in sides for start, end in zip(*side, strict=True)), *[0.0] * 8][:8]
