"""Jams: where steppers cannot sort themselves out step by step, all their moves are planned together.

The plan is a script of cells for each, and a booking of each cell for its visitors in order. So it holds at any
speeds. No other stepper may enter a cell that is still booked.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from itertools import islice, pairwise
from typing import Any, TypeAlias

from ..._core.arguments import Point
from ...scheduling.compound_search import CompoundSearch, Plan
from ...scheduling.request import Request, SearchOptions
from . import pebbles, shunting
from .escorts import Escort
from .jam_region import Region, places_of
from .states import Mode
from .stepper import Stepper
from .traffic import Traffic

Member: TypeAlias = Stepper | Escort

#: It is given up if nobody has moved for this many seconds, and for the time of this many steps.
_PATIENCE, _PATIENT_STEPS = 1.0, 4.0
#: The seconds before one of its steppers may call for another plan: as a rule, and if there was none.
REST, LONG_REST = 0.1, 4.0
#: What looking at a cell counts for, in the scheduler's steps.
_LOOK = 20
#: The rank of a member that may end anywhere.
_NO_WISH = 2
#: How many cells a stepper may be shunted to.
_MOST_PLACES = 160


class Jam:
    """Stands in for a grid in a request. Its members stand still until that is answered."""

    def __init__(self, traffic: Traffic, region: Region) -> None:
        self._traffic, self._region = traffic, region
        self._first = region.steppers[0]
        self._bookings = self._first.board.bookings
        self._request: Request | None = None
        #: By node of the puzzle, its cell; and by pebble, its member.
        self._cells: list[int] = []
        self._planned: list[Member] = []
        self._solution: pebbles.Solution | None = None
        self._moves_left, self._moved_at = 0, traffic.time
        for stepper in region.steppers:
            stepper.jam, stepper.yields_to, stepper.forced = self, None, []
        for escort in region.escorts:
            escort.jam = self
            escort.wait()
        self._bookings.update({cell: [self._first] for cell in region.cells})

    @property
    def is_waiting(self) -> bool:
        """Whether its plan is still being made."""
        return self._request is not None

    def ask(self, request: Callable[..., Request]) -> None:
        """`request` is a locomotion's."""
        finder: Any = self
        self._request = request(SearchOptions(finder, {}), (0.0, 0.0), (0.0, 0.0), self, self._start)

    def search(self, _start: Point, _goal: Point, **_options: Any) -> CompoundSearch:
        return CompoundSearch(self._plan())

    def goes_on(self) -> bool:
        """Moves its walkers on, and gives it up if it has ended or is getting nowhere. Call it in each update."""
        now, region = self._traffic.time, self._region
        if not all(escort.go_on() for escort in region.escorts):
            self.cancel()
        members: list[Member] = [*[each for each in region.steppers if each.jam is self], *region.escorts]
        left = sum([len(member.script) for member in members])
        if self._request is not None or left != self._moves_left:
            self._moves_left, self._moved_at = left, now
        elif not left and all(escort.is_done() for escort in region.escorts):
            self.cancel()
        elif now - self._moved_at > _PATIENCE:
            slowest = min(
                [speed for each in members if (speed := min(each.body.speed, each.body.pace))] or [math.inf]
            )
            if now - self._moved_at > _PATIENT_STEPS * self._first.cells.pitch / slowest:
                self.cancel(_PATIENCE, has_failed=True)
        return bool(region.cells)

    def cancel(self, rest: float = REST, has_failed: bool = False) -> None:
        """Leaves its members to themselves."""
        region, bookings = self._region, self._bookings
        if self._request is not None:
            self._request.cancel()
            self._request = None
        for cell in region.cells:
            if cell in bookings and bookings[cell][0].jam is self:
                del bookings[cell]
        for stepper in region.steppers:
            if stepper.jam is self:
                stepper.leave_jam(self._traffic.time + rest, has_failed)
        for escort in region.escorts:
            escort.release()
        region.cells, region.steppers, region.escorts, self._planned = [], [], [], []

    def _plan(self) -> Plan:
        region = self._region
        cells = self._cells = region.cells[:1]
        nodes, inside = {cells[0]: 0}, set(region.cells)
        kinds = list(dict.fromkeys(stepper.cells for stepper in region.steppers))
        neighbours: list[list[int]] = []
        for cell in cells:
            # On a diagonal, one that steps would pass too near to a walker in the cell beside it.
            allowed = [kind.neighbours(cell, not region.escorts) for kind in kinds]
            others = [
                other for other in allowed[0] if other in inside and all(other in each for each in allowed)
            ]
            for other in others:
                if other not in nodes:
                    nodes[other] = len(cells)
                    cells.append(other)
            neighbours.append([nodes[other] for other in others])
            yield _LOOK * len(kinds)
        members: list[Member] = [*region.steppers, *region.escorts]
        members = self._planned = [member for member in members if member.cell in nodes]
        if len(members) >= len(cells):
            return None
        wishes = [each.wish(nodes) if isinstance(each, Escort) else _wish(each, nodes) for each in members]
        yield _LOOK * len(members)
        goals, taken = [0] * len(members), set[int]()
        for index in sorted(range(len(members)), key=wishes.__getitem__):
            goals[index] = pebbles.way_to_hole(neighbours, wishes[index][2], taken)[-1]
            taken.add(goals[index])
            yield _LOOK + len(taken)
        starts = [nodes[member.cell] for member in members]
        if goals != starts:
            moves = self._spread_out(neighbours, starts)
            self._solution = yield from pebbles.solve(neighbours, starts, moves, goals)
        return None

    def _spread_out(self, neighbours: list[list[int]], starts: list[int]) -> list[tuple[int, int]]:
        """Walkers may be squeezed into one cell. This gives the moves, as (pebble, node), after which none are."""
        moves, inside = [], dict[int, list[int]]()
        for pebble, node in enumerate(starts):
            inside.setdefault(node, []).append(pebble)
        while crowded := [node for node, each in inside.items() if len(each) > 1]:
            way = pebbles.way_to_hole(neighbours, crowded[0], set(inside))
            way = way[max([index for index, node in enumerate(way) if node in crowded]) :]
            for node, onward in reversed(list(pairwise(way))):
                centre = self._first.centre(self._cells[onward])
                bodies = {pebble: self._planned[pebble].body for pebble in inside[node]}
                pebble = min([(math.dist((body.x, body.y), centre), each) for each, body in bodies.items()])[
                    1
                ]
                inside[node].remove(pebble)
                inside.setdefault(onward, []).append(pebble)
                moves.append((pebble, onward))
        return moves

    def _start(self, _request: Request) -> None:
        self._request = None
        visitors = self._write_scripts()
        if visitors is None:
            self.cancel(LONG_REST, has_failed=True)
            return
        for cell in self._region.cells:
            del self._bookings[cell]
        self._bookings.update({cell: each[::-1] for cell, each in visitors.items() if each})
        self._region.cells = list(visitors)
        for stepper in self._region.steppers:
            stepper.trip.wasted, stepper.trip.least = 0, math.inf
            stepper.trip.plans += bool(stepper.script)
            if not stepper.script:
                stepper.leave_jam(self._traffic.time + REST, False)

    def _write_scripts(self) -> dict[int, list[Member]] | None:
        """Gives each cell's visitors in order, or None if there is no plan."""
        solution, cells, members = self._solution, self._cells, self._planned
        if solution is None:
            return None
        for pebble, (member, way) in enumerate(zip(members, solution.ways, strict=True)):
            # A stepper holds its first cell already. A walker books it, unless it is only leaving it to another.
            is_booked = isinstance(member, Escort) and solution.stayers[way[0]] == pebble
            member.script = [cells[node] for node in way[not is_booked :]][::-1]
            if not is_booked:
                solution.visitors[way[0]].remove(pebble)
        return {
            cell: [members[pebble] for pebble in visitors]
            for cell, visitors in zip(cells, solution.visitors, strict=True)
        }


class Shunt(Jam):
    """A jam of a few steppers, of which some are large. It books its cells only once it has a plan."""

    _moves: list[tuple[int, int, int]] | None = None

    def _plan(self) -> Plan:
        steppers, floors, bits = self._region.steppers, [], dict[int, int]()
        for stepper in steppers:
            cells, centres = stepper.cells, {}
            for cell in islice(places_of(stepper, steppers.__contains__, self._traffic.others), _MOST_PLACES):
                centres[cell] = stepper.centre(cell)
                yield 2 * _LOOK
            floor: shunting.Floor = {}
            for cell, centre in centres.items():
                others = [each for each in cells.neighbours(cell) if each in centres]
                taken = sum([bits.setdefault(part, 1 << len(bits)) for part in cells.cells_under(cell)])
                floor[cell] = taken, [(each, math.dist(centre, centres[each])) for each in others]
                yield 2 * _LOOK
            floors.append(floor)
        goals, ends, paths = {}, 0, 0
        for index, (stepper, floor) in enumerate(zip(steppers, floors, strict=True)):
            rank, count, goal = _wish(stepper, {cell: cell for cell in floor})
            if rank < _NO_WISH and not floor[goal][0] & ends:
                goals[index], ends = goal, ends | floor[goal][0]
                for cell in stepper.guide.cells()[: count + 1]:
                    paths |= floor[cell][0]
        self._moves = yield from shunting.solve(floors, [each.cell for each in steppers], goals, paths)
        return None

    def _write_scripts(self) -> dict[int, list[Member]] | None:
        visitors: dict[int, list[Member]] = {}
        for index, start, end in self._moves or ():
            stepper = self._region.steppers[index]
            stepper.script.insert(0, end)
            for part in set(stepper.cells.cells_under(end)).difference(stepper.cells.cells_under(start)):
                visitors.setdefault(part, []).append(stepper)
        is_free = self._bookings.keys() & visitors <= set(self._region.cells)
        return visitors if visitors and is_free else None


def _wish(stepper: Stepper, nodes: dict[int, int]) -> tuple[int, int, int]:
    """A rank, the moves to the node that it wants, and that node: where its path ends, or leaves the jam."""
    trip, guide = stepper.trip, stepper.guide
    if guide.is_empty or not (trip.mode == Mode.GOING or trip.has_post):
        return _NO_WISH, 0, nodes[stepper.cell]
    stop = guide.head
    while stop < guide.last and guide.cell(stop + 1) in nodes and guide.length(stop) > trip.within:
        stop += 1
    return int(stop < guide.last or trip.target is not None), stop - guide.head, nodes[guide.cell(stop)]
