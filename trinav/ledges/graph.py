"""Graph: the ledges of a scene for one body, and the transits between them. An edit redoes those that it touches."""

from __future__ import annotations

from collections import deque
from typing import Any

from .._core.arguments import Point
from .._core.job import Job, finish
from ..geometry.parts import Bounds
from ..scene.query_filter import QueryFilter
from ..scene.scene import Scene
from .course import Stage, course_of
from .kinds import Gait, Matter
from .layout import Layout
from .parts import Ledge, Transit, new_transit
from .physique import Physique
from .sweep import Flight, Sweep

SOLID, PLATFORM, RUNG = Matter.SOLID, Matter.PLATFORM, Matter.RUNG
WALK, CLIMB, LINK, JUMP, FALL, DROP = Gait.WALK, Gait.CLIMB, Gait.LINK, Gait.JUMP, Gait.FALL, Gait.DROP
NEVER = float("inf")
#: More boxes of one change than this are taken as one.
_MOST_BOXES = 64


class Graph:
    """Its caller holds the scene's lock. `catch_up` makes the ledges current, and `work` the transits."""

    def __init__(self, scene: Scene, physique: Physique, query_filter: QueryFilter) -> None:
        self.scene, self.physique, self._takes_links = scene, physique, query_filter.links
        self.layout = Layout(scene, physique, query_filter)
        self.space = self.layout.space
        self._sweep = Sweep(self.space)
        self._first_layout: Job[None] | None = Job(self.layout.update())
        #: By number, with None in the gaps.
        self.ledges: list[Any] = []
        self._gaps: list[int] = []
        self._due: deque[Ledge] = deque()
        #: How many ledges have ever become due, and how many of those have had their turn.
        self.queued = self.served = 0
        self._links: dict[tuple[Any, int], Transit] = {}
        self.has_links = False
        #: Whether it has careful flights too, which only those need whom a game's physics moves.
        self.is_wary = False
        #: Counts the changes of its ledges and transits.
        self.version = 0
        self._scene_version = -1

    @property
    def has_ledges(self) -> bool:
        """Whether the first layout is done."""
        return self._first_layout is None

    def is_built(self) -> bool:
        return self._scene_version == self.scene.version and self.served == self.queued

    def catch_up(self) -> None:
        if self._scene_version == self.scene.version:
            return
        if self._first_layout is not None:
            self._first_layout.advance(NEVER)
            self._first_layout = None
            self._take_layout()
        if self.layout.outlines.version != self.scene.version:
            finish(self.layout.update())
            self._take_layout()
        self._scene_version = self.scene.version
        self._find_links()

    def work(self, steps: float) -> int:
        """Builds for about that many steps, and gives the number used: 0 if nothing is due."""
        used = 0
        if self._first_layout is not None:
            used = self._first_layout.advance(steps)
            if not self._first_layout.done:
                return used
        self.catch_up()
        while self.served < self.queued and used < steps:
            self.served += 1
            used += self.renew(self._due.popleft())
        return used

    def be_wary(self) -> None:
        if not self.is_wary:
            self.is_wary = True
            for ledge in self.ledges:
                if ledge is not None:
                    self._make_due(ledge)

    def renew(self, ledge: Ledge) -> int:
        """Finds a ledge's departures if they are due, and gives the steps used. Those that are the same stay."""
        if not ledge.is_due or ledge.number < 0:
            return 1
        before = self._sweep.work
        old, kept = ledge.departures, []
        for transit in self._departures(ledge, False):
            for other in old:
                if other.equals(transit):
                    other.detail = None
                    old.remove(other)
                    kept.append(other)
                    break
            else:
                kept.append(transit)
                target = self.ledges[transit.target]
                target.arrivals.append(transit)
                self.version += 1
        for other in old:
            if other.gait == LINK:
                kept.append(other)
            else:
                other.is_gone = True
                self.ledges[other.target].arrivals.remove(other)
                self.version += 1
        ledge.departures, ledge.is_due = kept, False
        return 8 + (self._sweep.work - before) // 3

    def still_has(self, transit: Transit) -> bool:
        if not transit.is_gone:
            self.renew(self.ledges[transit.source])
        return not transit.is_gone

    def course(self, transit: Transit) -> Stage | None:
        """How to steer through a flight. None if an edit has taken that away."""
        if not self.still_has(transit):
            return None
        if transit.detail is None:
            for other in self._departures(self.ledges[transit.source], True):
                if other.equals(transit):
                    transit.detail = course_of(other.detail, self.physique)
        return transit.detail

    def flights_from(self, x: float, y: float, velocity: float, air_jumps: int) -> list[Transit]:
        """Where a body in the air can land. The `detail` of each is for `course_of`."""
        physique = self.physique
        self._sweep.begin(-1, 0, True)
        for is_careful in range(1 + self.is_wary):
            self._sweep.is_careful = is_careful > 0
            self._sweep.launch(
                FALL, x, x, Flight(y, 0.0, min(velocity, physique.max_fall_speed), air_jumps), -NEVER
            )
        return self._sweep.finish()

    def beside(self, ledge: Ledge, side: int) -> Ledge | None:
        """The ledge onto which one walks off an end of another: the left with -1, and the right with 1."""
        for other in self._neighbours(ledge):
            if other.matter != RUNG and (other.right > ledge.right if side > 0 else other.left < ledge.left):
                return other
        return None

    def toward(self, ledge: Ledge, x: float) -> Ledge:
        """The ledge on which a walk from another toward an x ends."""
        side = 1 if x > ledge.right else -1
        while x > ledge.right if side > 0 else x < ledge.left:
            other = self.beside(ledge, side)
            if other is None:
                break
            ledge = other
        return ledge

    def reached_from(self, start: Ledge, is_backward: bool, avoided: Any = None) -> list[Ledge]:
        """Itself first. `avoided` holds transits that are not taken."""
        is_seen = bytearray(len(self.ledges))
        is_seen[start.number] = 1
        reached = [start]
        for ledge in reached:
            for transit in ledge.arrivals if is_backward else ledge.departures:
                number = transit.source if is_backward else transit.target
                if not is_seen[number] and (avoided is None or transit not in avoided):
                    is_seen[number] = 1
                    reached.append(self.ledges[number])
        return reached

    def nearest_of(self, ledges: list[Any], x: float, y: float) -> Ledge | None:
        best, least = None, NEVER
        for ledge in ledges:
            if ledge is not None:
                run, rise = ledge.nearest(x) - x, ledge.y - y
                if run * run + rise * rise < least:
                    best, least = ledge, run * run + rise * rise
        return best

    def _take_layout(self) -> None:
        layout = self.layout
        gone = set(layout.removed)
        for ledge in layout.removed:
            if ledge.number >= 0:
                self._retire(ledge)
        boxes = layout.touched if len(layout.touched) <= _MOST_BOXES else [_around(layout.touched)]
        for left, top, right, bottom in boxes:
            for ledge in self.ledges:
                if ledge is None or ledge.seen_left > right or ledge.seen_right < left:
                    continue
                if ledge.seen_top <= bottom and ledge.seen_bottom >= top:
                    self._make_due(ledge)
        for ledge in layout.added:
            if ledge not in gone:
                if not self._gaps:
                    self._gaps.append(len(self.ledges))
                    self.ledges.append(None)
                ledge.number = self._gaps.pop()
                self.ledges[ledge.number] = ledge
                self._make_due(ledge)
        self.version += len(boxes) + len(layout.added) > 0
        layout.added.clear()
        layout.removed.clear()
        layout.touched.clear()

    def _make_due(self, ledge: Ledge) -> None:
        if not ledge.is_due:
            ledge.is_due = True
            self._due.append(ledge)
            self.queued += 1

    def _retire(self, ledge: Ledge) -> None:
        for transit in ledge.departures + ledge.arrivals:
            self._drop(transit)
        self.ledges[ledge.number] = None
        self._gaps.append(ledge.number)
        ledge.number = -1

    def _drop(self, transit: Transit) -> None:
        if not transit.is_gone:
            transit.is_gone = True
            self.ledges[transit.source].departures.remove(transit)
            self.ledges[transit.target].arrivals.remove(transit)
            self.version += 1

    def _find_links(self) -> None:
        old, self._links = self._links, {}
        for link in self.scene.links_on if self._takes_links else ():
            for is_back in range(1 + link.two_way):
                transit = self._link(link, link.b if is_back else link.a, link.a if is_back else link.b)
                if transit is None:
                    continue
                other = old.get((link, is_back))
                if (
                    other is not None
                    and not other.is_gone
                    and other.source == transit.source
                    and other.equals(transit)
                ):
                    other.detail, transit = transit.detail, old.pop((link, is_back))
                else:
                    self.ledges[transit.source].departures.append(transit)
                    self.ledges[transit.target].arrivals.append(transit)
                    self.version += 1
                self._links[link, is_back] = transit
        for other in old.values():
            self._drop(other)
        self.has_links = len(self._links) > 0

    def _link(self, link: Any, entry: Point, way_out: Point) -> Transit | None:
        """It is entered on the ground under one end. A body comes out at the other, and falls to the ground."""
        source, target = (
            self.space.ledge_under(entry[0], entry[1]),
            self.space.ledge_under(way_out[0], way_out[1]),
        )
        if source is None or target is None:
            return None
        x = target.nearest(way_out[0])
        y = target.y_at(x)
        if target.matter != RUNG and way_out[1] < y and self._is_shaft(x, way_out[1], target.y):
            y = way_out[1]
        seconds = link.cost / self.physique.speed + self.physique.fall_time(target.y_at(x) - y)
        transit = new_transit(LINK, source.number, target.number, seconds, NEVER)
        transit.start_left = transit.start_right = source.nearest(entry[0])
        transit.end_left = transit.end_right = x
        transit.detail = link, (x, y)
        return transit

    def _is_shaft(self, x: float, top: float, bottom: float) -> bool:
        epsilon = self.physique.epsilon
        blocks = self.space.near(x + epsilon, top + epsilon, x - epsilon, bottom - epsilon)
        return len([block for block in blocks if block.matter != RUNG]) == 0

    def _neighbours(self, ledge: Ledge) -> list[Ledge]:
        """Those onto which one walks from it."""
        space, lip = self.space, self.physique.lip + self.physique.epsilon
        tall = self.physique.stair + lip
        found = []
        for index in range(space.look(ledge.left - lip, ledge.y - tall, ledge.right + lip, ledge.y + tall)):
            block = space.found[index]
            for other in block.ledges:
                left, right = max(ledge.left, other.left), min(ledge.right, other.right)
                if other is not ledge and left <= right + lip and abs(other.y - ledge.y) <= tall:
                    high, low = (other, ledge) if other.y < ledge.y else (ledge, other)
                    # Where the higher one comes down farthest.
                    x = max(left, right) if high.slope > 0.0 else min(left, right)
                    if high.y_at(x) >= (low.y if high.slope != 0.0 else low.y_at(x)) - lip:
                        found.append(other)
        return found

    def _departures(self, ledge: Ledge, keeps_notes: bool) -> list[Transit]:
        physique, sweep = self.physique, self._sweep
        transits: list[Transit] = []
        sweep.begin(ledge.number, ledge.ladder if ledge.matter == RUNG else 0, keeps_notes)
        left_brink, right_brink = ledge.left_brink, ledge.right_brink
        ledge.walked_in = sweep.count
        for other in self._neighbours(ledge):
            transits.append(self._step(WALK, ledge, other, 0.0))
            if other.left < ledge.left:
                left_brink = -NEVER
            if other.right > ledge.right:
                right_brink = NEVER
            if other.slope != 0.0 or ledge.slope != 0.0:
                self._mark_floor(other, 1 if other.right > ledge.right else -1)
        is_dropped_from = ledge.matter == PLATFORM and ledge.ladder == 0
        if ledge.matter == RUNG:
            is_dropped_from = self._add_climbs(ledge, transits)
            if self._add_crossing(ledge, ledge.left, transits):
                left_brink = -NEVER
            if self._add_crossing(ledge, ledge.right, transits):
                right_brink = NEVER
        for is_careful in range(1 + self.is_wary):
            sweep.is_careful = is_careful > 0
            self._launch(ledge, left_brink, right_brink, is_dropped_from)
        for transit in sweep.finish():
            transit.start_left = ledge.nearest(transit.start_left)
            transit.start_right = ledge.nearest(transit.start_right)
            transit.reach += physique.lip if transit.gait == FALL else 0.0
            transits.append(transit)
        near = physique.rung_gap + physique.stair
        ledge.seen_left, ledge.seen_right = (
            min(sweep.left, ledge.left - near),
            max(sweep.right, ledge.right + near),
        )
        ledge.seen_top, ledge.seen_bottom = min(sweep.top, ledge.y - near), max(sweep.bottom, ledge.y + near)
        return transits

    def _launch(self, ledge: Ledge, left_brink: float, right_brink: float, is_dropped_from: bool) -> None:
        physique, sweep = self.physique, self._sweep
        if left_brink > -NEVER:
            self._fall(ledge, left_brink)
        if right_brink < NEVER:
            self._fall(ledge, right_brink)
        if is_dropped_from:
            below = ledge.y + physique.lip + (physique.stair if ledge.slope != 0.0 else 0.0)
            sweep.launch(DROP, ledge.left, ledge.right, Flight(ledge.y, 0.0, 0.0, physique.air_jumps), below)
        if physique.jump_speed > 0.0:
            flight = sweep.jump_from(ledge.y, 0.0, physique.air_jumps)
            flight.spare_height += max(ledge.y_at(ledge.left), ledge.y_at(ledge.right)) - ledge.y
            sweep.launch(JUMP, ledge.left, ledge.right, flight, -NEVER)

    def _fall(self, ledge: Ledge, brink: float) -> None:
        flight = Flight(ledge.y_at(brink), 0.0, 0.0, self.physique.air_jumps)
        self._sweep.launch(FALL, brink, brink, flight, -NEVER)

    def _mark_floor(self, first: Ledge, side: int) -> None:
        """Spares the sweep its landings on the stairs of a slope that can be walked, which is quicker."""
        sweep, physique = self._sweep, self.physique
        farthest = physique.speed * 3.0 * physique.jump_speed / physique.gravity
        ledge: Ledge | None = first
        while ledge is not None and abs(ledge.left - first.left) <= farthest:
            if ledge.matter != SOLID:  # a one-way slope may run above the floor that it began on
                return
            ledge.walked_in = sweep.count
            sweep.left, sweep.right = min(sweep.left, ledge.left), max(sweep.right, ledge.right)
            sweep.top, sweep.bottom = min(sweep.top, ledge.y), max(sweep.bottom, ledge.y)
            ledge = self.beside(ledge, side)

    def _add_climbs(self, rung: Ledge, transits: list[Transit]) -> bool:
        """Says whether it is the lowest, with no ground at it."""
        space, physique = self.space, self.physique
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
        space, physique = self.space, self.physique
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
        transit = new_transit(gait, source.number, target.number, seconds + gap / self.physique.speed, gap)
        transit.start_left, transit.start_right = source.nearest(target.left), source.nearest(target.right)
        transit.end_left, transit.end_right = target.nearest(source.left), target.nearest(source.right)
        return transit


def _around(boxes: list[Bounds]) -> Bounds:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)
