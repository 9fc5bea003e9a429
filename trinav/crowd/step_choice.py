"""Chooses the next cells of the steppers that stand.

This is priority inheritance with backtracking (PIBT; Okumura and others, 2022), with the swap rule of Okumura (2023).
"""

from __future__ import annotations

from ..grid.cells.blocked import Cell
from .step_bodies import bodies_in_way, is_barred
from .stepper import Stepper

#: The most steppers that one pushes in a row, and the most cells of a one-lane way that it looks along.
_LONGEST_PUSH, _LONGEST_LANE = 100, 200
#: The chance that one which is circling tries its cells in any order.
_WHIM = 0.5


class Round:
    """Each stepper chooses once. One that wants a taken cell has its holder choose first."""

    def __init__(self) -> None:
        self._chosen: set[Stepper] = set()

    def choose(self, stepper: Stepper, pusher: Stepper | None = None, depth: int = 0) -> bool:
        """Begins its step, if it is to take one, and says whether it leaves its cell."""
        if stepper in self._chosen or stepper.origin is not None or stepper.exit is not None:
            return False
        self._chosen.add(stepper)
        here, board, moves = stepper.cell, stepper.board, stepper.cells.moves(stepper.cell)
        onward, aside = _ranked(stepper, pusher)
        if onward and onward[0] not in moves:
            self._take_link(stepper, onward.pop(), depth)
            if stepper.cell != here or stepper.exit is not None:
                return stepper.cell != here
        partner = _swap_partner(stepper, onward[0]) if onward else None
        if partner is not None:
            wishes = aside[::-1] + (onward[::-1] if pusher else [])
        else:
            wishes = onward + aside if pusher else onward
        if stepper.errand.is_circling and stepper.services.random.random() < _WHIM:
            stepper.services.random.shuffle(wishes)
        for cell in wishes:
            if stepper.middle(cell) in board.middles or is_barred(stepper, cell):
                continue
            holder = board.holders.get(cell)
            if holder is None or (self._push(holder, stepper, depth) and cell not in board.holders):
                if stepper.middle(cell) in board.middles:
                    continue
                stepper.begin_step(cell)
                if partner is not None and pusher is None:
                    self._pull(partner, here)
                return True
        return False

    def _push(self, holder: Stepper, pusher: Stepper, depth: int) -> bool:
        return depth < _LONGEST_PUSH and holder.yields_to(pusher) and self.choose(holder, pusher, depth + 1)

    def _pull(self, partner: Stepper, cell: Cell) -> None:
        is_ready = partner not in self._chosen and partner.origin is None
        is_open = cell in partner.cells.moves(partner.cell) and not is_barred(partner, cell)
        if is_ready and is_open and partner.middle(cell) not in partner.board.middles:
            self._chosen.add(partner)
            partner.begin_step(cell)

    def _take_link(self, stepper: Stepper, cell: Cell, depth: int) -> None:
        """Its far end must be empty, so whoever stands there is sent off first."""
        holder, end = stepper.board.holders.get(cell), stepper.cells.center(cell)
        if holder is not None:
            self._push(holder, stepper, depth)
        elif cell not in stepper.board.leavers and not bodies_in_way(stepper, end, end):
            stepper.enter(stepper.cells.links(stepper.cell)[cell], cell)


def _ranked(stepper: Stepper, pusher: Stepper | None) -> tuple[list[Cell], list[Cell]]:
    """The cells that lead nearer to its goal, and its other neighbours, each with the best first."""
    field, here, holders = stepper.field, stepper.cell, stepper.board.holders
    draw = stepper.services.random.random
    ahead = None if pusher is None else pusher.field

    def rank(cost: float, cell: Cell) -> tuple[float, bool, bool, float, Cell]:
        is_in_the_way = ahead is not None and ahead.cost(cell) < ahead.cost(here)
        return (cost, is_in_the_way, cell in holders, draw(), cell)

    ways = [] if field is None else field.ways_on(here, stepper.came_from)
    onward = [each[-1] for each in sorted([rank(*way) for way in ways])]
    others = [
        rank(0.0 if field is None else round(step + field.cost(cell), 6), cell)
        for cell, step in stepper.cells.moves(here).items()
        if cell not in onward
    ]
    return onward, [each[-1] for each in sorted(others)]


def _swap_partner(stepper: Stepper, best: Cell) -> Stepper | None:
    """The one that it must back out of a one-lane way for, as the two are in the wrong order there."""
    here, holders = stepper.cell, stepper.board.holders
    if len(_exits(stepper, here, best)) > 1:
        return None
    other = holders.get(best)
    if other is not None and other.yields_to(stepper) and _must_swap(stepper, other, here, best):
        return other if other.origin is None and _has_fork(stepper, best, here) else None
    for cell in stepper.cells.moves(here):
        other = holders.get(cell)
        if other is not None and cell != best and other.field is not None and other.yields_to(stepper):
            is_coming = other.field.cost(here) < other.field.cost(cell)
            if is_coming and _must_swap(other, stepper, here, best) and _has_fork(stepper, best, here):
                return other
    return None


def _exits(stepper: Stepper, behind: Cell, cell: Cell) -> list[Cell]:
    """The ways on from a cell, but for niches in which somebody has settled."""
    moves, board = stepper.cells.moves, stepper.board
    return [
        other
        for other in moves(cell)
        if other != behind
        and not (other in board.posts and other in board.holders and len(moves(other)) == 1)
    ]


def _must_swap(pusher: Stepper, other: Stepper, behind: Cell, cell: Cell) -> bool:
    """Whether pushing the other along the lane that starts at `cell` would never get the two past each other."""
    field, lane = pusher.field, [behind, cell]
    if field is None or not field.cost(cell) < field.cost(behind):
        return False
    while len(lane) < _LONGEST_LANE and (other.field is None or field.cost(lane[-1]) < field.cost(lane[-2])):
        exits = _exits(pusher, lane[-2], lane[-1])
        if len(exits) > 1:
            return False
        if not exits:
            break
        lane.append(exits[0])
    behind, cell = lane[-2:]
    if other.field is None:  # it is content anywhere, so all that counts is the room beyond the pusher's goal
        costs = [field.cost(each) for each in lane]
        inside = sum([pusher.board.holders.get(each, pusher) is not pusher for each in lane[1:]])
        return inside > len(lane) - 1 - costs.index(min(costs))
    wants_out = other.field.cost(behind) < other.field.cost(cell)
    return wants_out and (behind in field.goals or field.cost(cell) < field.cost(behind))


def _has_fork(stepper: Stepper, behind: Cell, cell: Cell) -> bool:
    """Whether backing along a lane leads to a place where two can pass."""
    for _ in range(_LONGEST_LANE):
        exits = _exits(stepper, behind, cell)
        if len(exits) != 1:
            return bool(exits)
        behind, cell = cell, exits[0]
    return False
