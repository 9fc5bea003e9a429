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
from .departures import Departures
from .kinds import Gait, Matter
from .layout import Layout
from .parts import Ledge, Transit, new_transit
from .physique import Physique
from .rows import Rows

RUNG, LINK = Matter.RUNG, Gait.LINK
NEVER = float("inf")
#: More boxes of one change than this are taken as one.
_MOST_BOXES = 64


class Graph:
    """Its caller holds the scene's lock. `catch_up` makes the ledges current, and `work` the transits."""

    def __init__(self, scene: Scene, physique: Physique, query_filter: QueryFilter) -> None:
        self.scene, self.physique, self._takes_links = scene, physique, query_filter.links
        self.layout = Layout(scene, physique, query_filter)
        self.space = self.layout.space
        self._departures = Departures(self.space)
        #: Of the flights that somebody has asked about.
        self._courses: dict[Transit, Stage] = {}
        self._first_layout: Job[None] | None = Job(self.layout.update())
        #: By number, with None in the gaps.
        self.ledges: list[Any] = []
        self.rows = Rows(self.space, self.ledges, False, 0)
        self._gaps: list[int] = []
        self._due: deque[Ledge] = deque()
        #: How many ledges have ever become due, and how many of those have had their turn.
        self.queued = self.served = 0
        self._links: dict[tuple[Any, int, int], Transit] = {}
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
            if self.has_links:
                self._find_links()

    def renew(self, ledge: Ledge) -> int:
        """Finds a ledge's departures if they are due, and gives the steps used. Those that are the same stay."""
        if not ledge.is_due or ledge.number < 0:
            return 1
        before = self._departures.work()
        old, kept = list(ledge.departures), []
        for transit in self._departures.of(ledge, self.is_wary, False):
            for other in old:
                if other.equals(transit):
                    self._courses.pop(other, None)
                    old.remove(other)
                    kept.append(other)
                    break
            else:
                kept.append(transit)
                self._attach(transit)
        for other in old:
            if other.gait == LINK:
                kept.append(other)
            else:
                self._detach(other)
        ledge.departures, ledge.is_due = tuple(kept), False
        return 8 + (self._departures.work() - before) // 2

    def still_has(self, transit: Transit) -> bool:
        if not transit.is_gone:
            self.renew(self.ledges[transit.source])
        return not transit.is_gone

    def course(self, transit: Transit) -> Stage | None:
        """How to steer through a flight. None if an edit has taken that away."""
        if not self.still_has(transit):
            return None
        if transit not in self._courses:
            source, y = self.ledges[transit.source], self.ledges[transit.target].y
            note = self._departures.retrace(source, transit, y, self.is_wary)
            if note is not None:
                self._courses[transit] = course_of(note, self.physique)
        return self._courses.get(transit)

    def flights_from(self, x: float, y: float, velocity: float, air_jumps: int) -> list[Transit]:
        """Where a body in the air can land. The `detail` of each is for `course_of`."""
        return self._departures.from_air(x, y, velocity, air_jumps, self.is_wary)

    def toward(self, ledge: Ledge, x: float) -> Ledge:
        """The ledge on which a walk from another toward an x ends."""
        side = 1 if x > ledge.right else -1
        while x > ledge.right if side > 0 else x < ledge.left:
            other = self.space.beside(ledge, side)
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
        for transit in [*ledge.departures, *ledge.arrivals]:
            self._drop(transit)
        self.ledges[ledge.number] = None
        self._gaps.append(ledge.number)
        ledge.number = -1

    def _attach(self, transit: Transit) -> None:
        """To its target."""
        target = self.ledges[transit.target]
        target.arrivals.append(transit)
        self.rows.note_change(transit.target, 1)
        self.version += 1

    def _detach(self, transit: Transit) -> None:
        transit.is_gone = True
        self._courses.pop(transit, None)
        self.ledges[transit.target].arrivals.remove(transit)
        self.rows.note_change(transit.target, -1)
        self.version += 1

    def _drop(self, transit: Transit) -> None:
        if not transit.is_gone:
            source = self.ledges[transit.source]
            at = source.departures.index(transit)
            source.departures = source.departures[:at] + source.departures[at + 1 :]
            self._detach(transit)

    def _find_links(self) -> None:
        old, self._links = self._links, {}
        for link in self.scene.links_on if self._takes_links else ():
            for is_back in range(1 + link.two_way):
                ends = (link.b, link.a) if is_back else (link.a, link.b)
                for count, transit in enumerate(self._link(link, ends[0], ends[1])):
                    key = link, is_back, count
                    other = old.get(key)
                    if (
                        other is not None
                        and not other.is_gone
                        and other.source == transit.source
                        and other.equals(transit)
                    ):
                        other.detail, transit = transit.detail, old.pop(key)
                    else:
                        source = self.ledges[transit.source]
                        source.departures += (transit,)
                        self._attach(transit)
                    self._links[key] = transit
        for other in old.values():
            self._drop(other)
        self.has_links = len(self._links) > 0

    def _link(self, link: Any, entry: Point, way_out: Point) -> list[Transit]:
        """It is entered on the ground under one end. A body comes out at the other, and falls or steers to a ledge."""
        space, physique, (x, y) = self.space, self.physique, way_out
        source, target = space.ledge_under(entry[0], entry[1]), space.ledge_under(x, y)
        if source is None:
            return []
        falls = []
        if target is not None:
            x = target.nearest(x)
            if target.matter == RUNG or y >= target.y_at(x) or not self._is_shaft(x, y, target.y):
                y = target.y_at(x)
            fall = new_transit(LINK, -1, target.number, physique.fall_time(target.y_at(x) - y), 0.0, None)
            fall.end_left = fall.end_right = x
            falls.append(fall)
        is_in_air = target is None or y < target.y - physique.lip
        if is_in_air and y < space.pit and self._has_room(x, y):
            flights = self.flights_from(x, y, 0.0, physique.air_jumps)
            falls += [each for each in flights if target is None or each.target != target.number]
        transits = []
        for fall in falls:
            seconds = link.cost / physique.speed + fall.seconds
            transit = new_transit(LINK, source.number, fall.target, seconds, NEVER, (link, (x, y)))
            transit.start_left = transit.start_right = source.nearest(entry[0])
            transit.end_left, transit.end_right, transit.is_tight = (
                fall.end_left,
                fall.end_right,
                fall.is_tight,
            )
            transits.append(transit)
        return transits

    def _has_room(self, x: float, y: float) -> bool:
        is_clear = not self.space.overlaps(x, y, Matter.SOLID) and not self.space.overlaps(
            x, y, Matter.HAZARD
        )
        return (
            is_clear
            and self.layout.outlines.is_open(x, y)
            and self.layout.outlines.is_bare(x, y, Matter.HAZARD)
        )

    def _is_shaft(self, x: float, top: float, bottom: float) -> bool:
        epsilon = self.physique.epsilon
        blocks = self.space.near(x + epsilon, top + epsilon, x - epsilon, bottom - epsilon)
        return len([block for block in blocks if block.matter != RUNG]) == 0


def _around(boxes: list[Bounds]) -> Bounds:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)
