"""Chase: the ways to one target, which all who follow it with the same ledges share."""

from __future__ import annotations

from typing import Any

from ...ledges.field import Field
from ...ledges.graph import Graph
from ...ledges.parts import Ledge
from ...ledges.planner import SLICE, built
from ...scheduling.compound_search import CompoundSearch, Plan
from ..body.body import Body

NEVER = float("inf")
#: In seconds: how long a field is kept at least; how long a target must keep still for followers to settle beside it;
#: and after how long over nothing it counts as out of reach.
_FRESH, _STILL, _LOST = 0.1, 0.25, 1.5
#: How far a target may move along its ledge, in half widths, before the ways to it are found again.
_DRIFT = 8.0


class Chase:
    """It stands in for ledges in a request, whose search takes `field` as far as the followers have asked."""

    def __init__(self, graph: Graph, target: Body) -> None:
        self.graph, self.target = graph, target
        #: Whether a game's physics has moved one of its followers.
        self.is_wary = False
        #: The ground under the target, or the latest that there was, and the place on it.
        self.ledge: Ledge | None = None
        self.x, self.y = target.x, target.y
        #: None until the graph is ready for the first. `count` counts them.
        self.field: Field | None = None
        self.count = 0
        #: Counts the target's moves.
        self.moves = 0
        self.is_still = False
        #: The places from which the way is wanted.
        self.wanted: dict[Ledge, float] = {}
        self._goal: Ledge | None = None
        self._goal_x = self._seen_x = self._seen_y = self._rest_x = self._rest_y = NEVER
        self._age = self._rest = self._lost = 0.0
        self._version = self._field_version = -1
        self._is_due = True

    def look(self, dt: float) -> bool:
        """Reads the target's place, and says whether there is searching to do."""
        graph, target, physique = self.graph, self.target, self.graph.physique
        self._age += dt
        self._rest += dt
        if abs(target.x - self._rest_x) + abs(target.y - self._rest_y) > 0.5 * physique.half_width:
            self._rest_x, self._rest_y, self._rest = target.x, target.y, 0.0
            self.moves += 1
        self.is_still = self._rest >= _STILL
        if (
            target.x != self._seen_x
            or target.y != self._seen_y
            or self._version != graph.scene.version
            or self._lost
        ):
            self._seen_x, self._seen_y, self._version = target.x, target.y, graph.scene.version
            self._find_ground(dt)
        is_stale = self.ledge is not self._goal or self._field_version != self._version
        if self._age >= _FRESH and len(self.wanted) == 0 and self.field is not None:
            drift = abs(self.x - self._goal_x)
            self._is_due |= is_stale or drift > (
                physique.lip if self.is_still else _DRIFT * physique.half_width
            )
        return self._is_due or len(self.wanted) > 0

    def be_wary(self) -> None:
        self.is_wary = self._is_due = True
        self.field = None
        self.graph.be_wary()

    def search(self, _start: Any, _goal: Any, **_options: Any) -> CompoundSearch:
        return CompoundSearch(self._work())

    def _find_ground(self, dt: float) -> None:
        target = self.target
        ledge = self.graph.space.ledge_under(target.x, target.y)
        self._lost = 0.0 if ledge is not None else self._lost + dt + 1e-9
        if ledge is None and self._lost < _LOST and self.ledge is not None and self.ledge.number >= 0:
            ledge = self.ledge
        self.ledge, self.x, self.y = ledge, target.x, target.y
        if ledge is not None:
            self.x, self.y = self.graph.space.place_on(ledge, target.x, target.y)

    def _work(self) -> Plan:
        while self._is_due:
            was_wary = self.is_wary
            self._field_version = self.graph.scene.version
            yield from built(self.graph, SLICE)
            self._find_ground(0.0)
            self.field, self._goal, self._goal_x = Field(self.graph, self.is_wary), self.ledge, self.x
            if self.ledge is not None:
                self.field.add_goal(self.ledge, self.x, self.x)
            self.field.settle_for_near(self.x, self.y)
            self.count += 1
            self._age, self._is_due = 0.0, was_wary != self.is_wary
        while self.wanted and self.field is not None:
            ledge, x = next(iter(self.wanted.items()))
            yield self.field.advance(SLICE, ledge, x)
            if self.field.knows(ledge, self.wanted[ledge]):
                del self.wanted[ledge]
        return None
