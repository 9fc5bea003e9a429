"""Departures: finds the transits that start on one ledge."""

from __future__ import annotations

from typing import Any

from .flights import Flights
from .kinds import Gait, Matter
from .parts import Ledge, Transit, new_transit
from .space import Space
from .sweep import Sweep

SOLID, PLATFORM, RUNG = Matter.SOLID, Matter.PLATFORM, Matter.RUNG
WALK, CLIMB, JUMP, FALL, DROP = Gait.WALK, Gait.CLIMB, Gait.JUMP, Gait.FALL, Gait.DROP
NEVER = float("inf")
#: The falls off both ends of a ledge meet the same blocks, and are swept as one, if it is no longer than so many cells.
_NARROW = 3.0


class Departures:
    """For those who are wary, it finds careful flights as well as tight ones."""

    def __init__(self, space: Space) -> None:
        self._space, self._physique = space, space.physique
        self._sweep = Sweep(space)
        self._flights = Flights(self._sweep, space)

    def work(self) -> int:
        """Counts the blocks that its flights have met."""
        return self._sweep.work

    def from_air(self, x: float, y: float, velocity: float, air_jumps: int, is_wary: bool) -> list[Transit]:
        """For a body that is on no ledge. Each has its notes."""
        self._sweep.begin(-1, 0, True)
        self._flights.limit(-1, NEVER, 0.0)
        for is_careful in range(1 + is_wary):
            self._sweep.is_careful = is_careful > 0
            self._flights.fall(FALL, x, x, y, min(velocity, self._physique.max_fall_speed), air_jumps, -NEVER)
        return self._sweep.landings.finish()

    def retrace(self, ledge: Ledge, transit: Transit, y: float, is_wary: bool) -> Any:
        """The last note of one of a ledge's flights, which ends at that height. It first sweeps only near that one."""
        physique, sweep = self._physique, self._sweep
        sweep.begin(ledge.number, ledge.ladder if ledge.matter == RUNG else 0, True)
        sweep.is_careful = not transit.is_tight
        self._flights.limit(transit.forks, y, ledge.right - ledge.left)
        room = 2.0 * physique.clearance
        left, right = ledge.nearest(transit.start_left - room), ledge.nearest(transit.start_right + room)
        if transit.gait == JUMP:
            self._flights.jump(ledge, left, right)
        elif transit.gait == DROP:
            self._drop(ledge, left, right)
        else:
            self._fall(ledge, ledge.left_brink, ledge.right_brink)
        for is_whole in range(2):
            for other in self.of(ledge, is_wary, True) if is_whole else self._landings(ledge):
                if other.covers(transit, physique.epsilon):
                    return other.detail
        return None

    def of(self, ledge: Ledge, is_wary: bool, keeps_notes: bool) -> list[Transit]:
        """It also sets the box within which an edit may change them."""
        physique, sweep = self._physique, self._sweep
        transits: list[Transit] = []
        sweep.begin(ledge.number, ledge.ladder if ledge.matter == RUNG else 0, keeps_notes)
        self._flights.limit(-1, NEVER, 0.0)
        left_brink, right_brink = ledge.left_brink, ledge.right_brink
        ledge.walked_in, is_on_floor = sweep.landings.count, False
        for other in self._space.neighbours(ledge):
            transits.append(self._step(WALK, ledge, other, 0.0))
            if other.left < ledge.left:
                left_brink = -NEVER
            if other.right > ledge.right:
                right_brink = NEVER
            is_on_floor |= other.matter != RUNG and other.left <= ledge.left and other.right >= ledge.right
            if other.slope != 0.0 or ledge.slope != 0.0:
                self._mark_floor(other, 1 if other.right > ledge.right else -1)
        is_dropped_from = ledge.matter == PLATFORM and ledge.ladder == 0
        if ledge.matter == RUNG:
            is_dropped_from = self._add_climbs(ledge, transits)
            if self._add_crossing(ledge, ledge.left, transits):
                left_brink = -NEVER
            if self._add_crossing(ledge, ledge.right, transits):
                right_brink = NEVER
        # From a rung that is level with a floor, the floor's flights serve.
        for is_careful in range(0 if is_on_floor and ledge.matter == RUNG else 1 + is_wary):
            sweep.is_careful = is_careful > 0
            self._fall(ledge, left_brink, right_brink)
            if is_dropped_from:
                self._drop(ledge, ledge.left, ledge.right)
            if physique.jump_speed > 0.0:
                self._flights.jump(ledge, ledge.left, ledge.right)
        transits += self._landings(ledge)
        near = physique.rung_gap + physique.stair
        sweep.take_in(ledge.left - near, ledge.y - near, ledge.right + near, ledge.y + near)
        ledge.seen_left, ledge.seen_top = sweep.left, sweep.top
        ledge.seen_right, ledge.seen_bottom = sweep.right, sweep.bottom
        return transits

    def _fall(self, ledge: Ledge, left_brink: float, right_brink: float) -> None:
        if ledge.slope == 0.0 and right_brink - left_brink <= _NARROW * self._space.side:
            self._flights.fall_off(left_brink, right_brink, ledge.y)
            return
        for brink in left_brink, right_brink:
            if abs(brink) < NEVER:
                self._flights.fall_off(brink, brink, ledge.y_at(brink))

    def _drop(self, ledge: Ledge, left: float, right: float) -> None:
        physique = self._physique
        below = ledge.y + physique.lip + (physique.stair if ledge.slope != 0.0 else 0.0)
        self._flights.fall(DROP, left, right, ledge.y, 0.0, physique.air_jumps, below)

    def _landings(self, ledge: Ledge) -> list[Transit]:
        """A fall starts where the ledge ends, just short of its brink."""
        transits = self._sweep.landings.finish()
        for transit in transits:
            transit.start_left = ledge.nearest(transit.start_left)
            transit.start_right = ledge.nearest(transit.start_right)
            transit.reach += self._physique.lip if transit.gait == FALL else 0.0
        return transits

    def _mark_floor(self, first: Ledge, side: int) -> None:
        """Spares the sweep its landings on the stairs of a slope that can be walked, which is quicker."""
        sweep, physique = self._sweep, self._physique
        farthest = physique.speed * 3.0 * physique.jump_speed / physique.gravity
        ledge: Ledge | None = first
        while ledge is not None and abs(ledge.left - first.left) <= farthest:
            if ledge.matter != SOLID:  # a one-way slope may run above the floor that it began on
                return
            ledge.walked_in = sweep.landings.count
            sweep.take_in(ledge.left, ledge.y, ledge.right, ledge.y)
            ledge = self._space.beside(ledge, side)

    def _add_climbs(self, rung: Ledge, transits: list[Transit]) -> bool:
        """Says whether it is the lowest, with no ground at it."""
        space, physique = self._space, self._physique
        gap = physique.rung_gap + physique.epsilon
        is_lowest = len(transits) == 0
        for index in range(space.look(rung.left, rung.y - gap, rung.right, rung.y + gap)):
            block = space.found[index]
            if block.matter == RUNG and block.ladder == rung.ladder and block.top != rung.y:
                for other in block.ledges:
                    if other.left <= rung.right and other.right >= rung.left:
                        transits.append(
                            self._step(CLIMB, rung, other, abs(other.y - rung.y) / physique.climb_speed)
                        )
                        is_lowest = is_lowest and other.y < rung.y
        return is_lowest

    def _add_crossing(self, rung: Ledge, x: float, transits: list[Transit]) -> bool:
        """Onto a ladder that adjoins one end of a rung, whose own rungs are at other heights. Says if there is one."""
        space, physique = self._space, self._physique
        gap, count = physique.rung_gap, len(transits)
        for index in range(space.look(x, rung.y - gap, x, rung.y + gap)):
            block = space.found[index]
            for other in block.ledges:
                if block.matter == RUNG and block.ladder != rung.ladder and other.nearest(x) == x:
                    transits.append(
                        self._step(WALK, rung, other, abs(other.y - rung.y) / physique.climb_speed)
                    )
        return len(transits) > count

    def _step(self, gait: int, source: Ledge, target: Ledge, seconds: float) -> Transit:
        """Straight across, where the two overlap or all but meet."""
        gap = max(source.left - target.right, target.left - source.right, 0.0)
        transit = new_transit(
            gait, source.number, target.number, seconds + gap / self._physique.speed, gap, None
        )
        transit.start_left, transit.start_right = source.nearest(target.left), source.nearest(target.right)
        transit.end_left, transit.end_right = target.nearest(source.left), target.nearest(source.right)
        return transit
