"""Failures: the moves that one jumper has given up, and those that it is about to."""

from __future__ import annotations

from ...ledges.graph import Graph
from ...ledges.kinds import Gait, Matter
from ...ledges.parts import Transit

#: A move is given up once it has failed this often in a row.
_MOST_FAILURES = 3
#: A kind of move is given up once the game has ignored its button this often, and has never obeyed it.
_MOST_REFUSALS = 2


class Failures:
    """A *kind* of move is a gait, and whether it starts on a ladder. A *doubt* is a move that rehearsed badly."""

    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        #: Those that searches leave out, and the doubts that are tried all the same, as there is no other way.
        self.avoided: frozenset[Transit] = frozenset()
        self.dared: frozenset[Transit] = frozenset()
        self._doubts: frozenset[Transit] = frozenset()
        self._counts: dict[Transit, int] = {}
        #: By kind. It is None for one that has been obeyed.
        self._refusals: dict[tuple[int, bool], int | None] = {}

    def note_success(self, transit: Transit) -> None:
        self._counts.pop(transit, None)
        if not transit.is_gone:
            self._refusals[self._kind_of(transit)] = None

    def note_failure(self, transit: Transit) -> None:
        self._counts[transit] = self._counts.get(transit, 0) + 1
        if self._counts[transit] >= _MOST_FAILURES:
            self.give_up(transit)

    def note_refusal(self, transit: Transit) -> None:
        """The body did not even begin the move."""
        self.note_failure(transit)
        if transit.is_gone or (count := self._refusals.get(kind := self._kind_of(transit), 0)) is None:
            return
        self._refusals[kind] = count + 1
        if count + 1 >= _MOST_REFUSALS:
            ledges = self._graph.ledges
            moves = [each for ledge in ledges if ledge is not None for each in ledge.departures]
            if transit.gait == Gait.CLIMB:
                self.avoided |= {each for each in moves if ledges[each.target].matter == Matter.RUNG}
            elif transit.gait in (Gait.JUMP, Gait.DROP):
                self.avoided |= {each for each in moves if self._kind_of(each) == kind}

    def note_doubt(self, transit: Transit) -> None:
        self._doubts |= {transit} - self.dared
        self.give_up(transit)

    def give_up(self, transit: Transit) -> None:
        self.avoided |= {transit}

    def dare(self) -> bool:
        """Takes the doubts back into the searches, and says whether there were any."""
        doubts, self._doubts = self._doubts, frozenset()
        self.avoided, self.dared = self.avoided - doubts, self.dared | doubts
        return len(doubts) > 0

    def _kind_of(self, transit: Transit) -> tuple[int, bool]:
        return transit.gait, self._graph.ledges[transit.source].matter == Matter.RUNG
