"""Jams: where steppers cannot sort themselves out step by step, all their moves are planned together.

The plan is a script of cells for each, and a booking of each cell for its visitors in order. So it holds at any
speeds. Nobody else may enter a cell that is still booked.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from itertools import chain
from typing import Any

from ..._core.arguments import Point
from ...scheduling.compound_search import CompoundSearch, Plan
from ...scheduling.request import Request, SearchOptions
from . import pebbles
from .cells import Cells
from .states import TIRED, Heeded, Mode
from .stepper import Stepper
from .traffic import Traffic

#: A jam has at most this many cells and steppers, and ends this many moves beyond the farthest of those.
_MOST_CELLS, _MOST_MEMBERS, _MARGIN = 1024, 128, 48
#: It takes in no more open floor than this many cells, and this many more for each stepper.
_ROOM, _ROOM_EACH = 8, 2
#: A throng on open floor does better step by step than by a plan. So a jam takes in no more of it than this many.
_MOST_IN_THE_OPEN = 10
#: It is given up if nobody has moved for this many seconds, and for the time of this many steps.
_PATIENCE, _PATIENT_STEPS = 1.5, 4.0
#: The seconds before one of its steppers may call for another plan: as a rule, and if there was none.
_REST, _LONG_REST = 0.5, 4.0
#: What looking at a cell counts for, in the scheduler's steps.
_LOOK = 40


class Jam:
    """Stands in for a grid in a request. Its steppers stand still until that is answered."""

    def __init__(self, traffic: Traffic, cells: list[int], members: list[Stepper]) -> None:
        self._traffic, self._board = traffic, members[0].board
        self._cells, self._members = cells, members
        #: The different ways in which its steppers see the cells.
        self._kinds = list(dict.fromkeys(member.cells for member in self._members))
        self._request: Request | None = None
        self._solution: pebbles.Solution | None = None
        #: By cell, its node in the puzzle; and by pebble, its stepper.
        self._nodes: dict[int, int] = {}
        self._planned: list[Stepper] = []
        self._moves_left, self._moved_at = 0, traffic.time
        for member in self._members:
            member.jam = self
        self._board.bookings.update(dict.fromkeys(self._cells, members[:1]))

    def ask(self, request: Callable[..., Request]) -> None:
        """`request` is a locomotion's."""
        finder: Any = self
        self._request = request(SearchOptions(finder, {}), (0.0, 0.0), (0.0, 0.0), self, self._start)

    def search(self, _start: Point, _goal: Point, **_options: Any) -> CompoundSearch:
        return CompoundSearch(self._plan())

    def goes_on(self) -> bool:
        """Gives it up if it has ended or is getting nowhere."""
        now, members = self._traffic.time, [member for member in self._members if member.jam is self]
        left = sum([len(member.script) for member in members])
        if self._request is not None or left != self._moves_left:
            self._moves_left, self._moved_at = left, now
        elif now - self._moved_at > _PATIENCE or not members:
            step = max([each.length / each.speed() for each in members if each.speed()], default=0.0)
            if now - self._moved_at > _PATIENT_STEPS * step or not members:
                self.cancel()
        return bool(self._members)

    def cancel(self, rest: float = _REST) -> None:
        """Leaves its steppers to themselves."""
        if self._request is not None:
            self._request.cancel()
            self._request = None
        bookings = self._board.bookings
        for cell in self._cells:
            if cell in bookings and bookings[cell][0].jam is self:
                del bookings[cell]
        for member in self._members:
            if member.jam is self:
                member.leave_jam(self._traffic.time + rest)
        self._cells, self._members, self._planned = [], [], []

    def _plan(self) -> Plan:
        cells = self._cells[:1]
        nodes = self._nodes = {cells[0]: 0}
        neighbours: list[list[int]] = []
        inside = set(self._cells)
        for cell in cells:
            others = [other for other in _neighbours(self._kinds, cell) if other in inside]
            for other in others:
                if other not in nodes:
                    nodes[other] = len(cells)
                    cells.append(other)
            neighbours.append([nodes[other] for other in others])
            yield _LOOK
        members = self._planned = [member for member in self._members if member.cell in nodes]
        wishes = []
        for member in members:
            wishes.append(_wish(member, nodes))
            yield _LOOK + wishes[-1][1]
        goals, taken = [0] * len(members), set[int]()
        for index in sorted(range(len(members)), key=wishes.__getitem__):
            goals[index] = _nearest_free(neighbours, wishes[index][2], taken)
            yield _LOOK + len(taken)
        starts = [nodes[member.cell] for member in members]
        self._solution = None if goals == starts else (yield from pebbles.solve(neighbours, starts, goals))
        return None

    def _start(self, _request: Request) -> None:
        solution, bookings, cells = self._solution, self._board.bookings, list(self._nodes)
        self._request = None
        if solution is None:
            self.cancel(_LONG_REST)
            return
        for cell in self._cells:
            del bookings[cell]
        for member, way in zip(self._planned, solution.ways, strict=True):
            member.script = [cells[node] for node in way[:0:-1]]
            del solution.visitors[way[0]][0]
        for cell, visitors in zip(cells, solution.visitors, strict=True):
            if visitors:
                bookings[cell] = [self._planned[pebble] for pebble in reversed(visitors)]
        for member in self._members:
            member.trip.wasted, member.trip.least = 0, math.inf
            if not member.script:
                member.leave_jam(self._traffic.time + _REST)


def jam_round(traffic: Traffic, first: Stepper) -> Jam | None:
    """The cells round a stepper, and all who are in them. Those who make no way count as walls."""
    cells, members, booked = [first.cell], [first], first.board.bookings
    distances, room, farthest, in_the_open = {first.cell: 0}, 0, 0, 0
    for cell in cells:
        is_roomy = room > _ROOM + _ROOM_EACH * len(members)
        if is_roomy or len(cells) >= _MOST_CELLS or distances[cell] > farthest + _MARGIN:
            break
        others = first.cells.neighbours(cell)
        is_open = sum([other in distances for other in others]) > 1
        room += is_open
        in_the_open += is_open and first.other_in(cell) is not None
        if in_the_open > _MOST_IN_THE_OPEN:
            if first.trip.wasted >= TIRED:
                break
            first.leave_jam(traffic.time + _LONG_REST)
            return None
        for other in others:
            if (
                other in distances
                or other in booked
                or traffic.others.covering(first, other, Heeded.STANDING)
            ):
                continue
            if (holder := first.other_in(other)) is not None:
                if len(members) == _MOST_MEMBERS or not _can_join(holder, first):
                    continue
                members.append(holder)
                farthest = distances[cell]
            distances[other] = distances[cell] + 1
            cells.append(other)
    return Jam(traffic, cells, members)


def _can_join(stepper: Stepper, first: Stepper) -> bool:
    return stepper.parts == 1 and stepper.jam is None and not (stepper.forced or stepper.stands_firm(first))


def _neighbours(kinds: list[Cells], cell: int) -> list[int]:
    """Those that all may step to."""
    found = kinds[0].neighbours(cell)
    for kind in kinds[1:]:
        allowed = kind.neighbours(cell)
        found = [other for other in found if other in allowed]
    return found


def _wish(stepper: Stepper, nodes: dict[int, int]) -> tuple[int, int, int]:
    """A rank, the moves to the node that it wants, and that node: where its path ends, or leaves the jam."""
    trip, guide = stepper.trip, stepper.guide
    if guide.is_empty or not (trip.mode == Mode.GOING or trip.has_post):
        return 2, 0, nodes[stepper.cell]
    stop = guide.head
    while stop < guide.last and guide.cell(stop + 1) in nodes and guide.length(stop) > trip.within:
        stop += 1
    return int(stop < guide.last or trip.target is not None), stop - guide.head, nodes[guide.cell(stop)]


def _nearest_free(neighbours: list[list[int]], start: int, taken: set[int]) -> int:
    """Takes it, too."""
    ring, seen = [start], {start}
    while not (free := [node for node in ring if node not in taken]):
        ring = [node for node in chain(*[neighbours[each] for each in ring]) if node not in seen]
        ring = list(dict.fromkeys(ring))
        seen.update(ring)
    taken.add(free[0])
    return free[0]
